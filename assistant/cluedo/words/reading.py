"""The reading of the table as a report."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.words.entries import label, labels
from assistant.cluedo.words.game import category_names, verdict
from assistant.words.figures import percent
from assistant.words.language import _, ngettext, together
from assistant.words.report import Exhibit, Lead, Note, Part, Report, Section, Table

if TYPE_CHECKING:  # The reading needs numpy.
    from assistant.cluedo.reading.reading import Reading
    from assistant.cluedo.reading.reasons import Clue, Manner


def report(reading: Reading) -> Report:
    title, findings = _("Reading the table: an estimate"), reading.findings
    if findings.solved:
        return Report(title, [Lead(verdict(findings))])
    exact = {each.cards: each.odds for each in findings.solutions}
    rows = [[labels(cards), percent(odds), percent(exact[cards])] for cards, odds in reading.solutions[:3]]
    odds: list[Part] = [Table([_("Likeliest"), _("Estimate"), _("Exact")], rows)]
    odds += map(partial(_open_cards, reading), category_names(), findings.game.setup.deck.categories)
    learning = Note(_("Reveal the hands after a game, and the next one starts from what it showed of each player."))
    caution = _("It goes by what the others choose to ask, and a bluff can fool it. It makes no mark on the grid.")
    sections = [Section("", odds), Section(_("How the others ask"), [*manners(reading), learning])]
    return Report(title, [Note(caution), *reasons(reading)], sections)


def _open_cards(reading: Reading, name: str, cards: Sequence[Card]) -> Exhibit:
    """Those that may be in the envelope, the likeliest first. A terminal has one line for them."""
    possible = sorted(filter(reading.envelope.get, cards), key=lambda card: -reading.envelope[card])
    rows = [[label(c), percent(reading.envelope[c]), percent(reading.findings.odds(ENVELOPE, c))] for c in possible]
    line = _("{category}: {cards}", category=name, cards=[f"{card} {estimate}" for card, estimate, _exact in rows])
    return Exhibit("sections.table", Table([name, _("Estimate"), _("Exact")], rows), [line])


def reasons(reading: Reading) -> list[str]:
    from assistant.cluedo.reading.reasons import clues, would_have_accused

    said = [_clue(clue) for clue in clues(reading)]
    if silent := would_have_accused(reading):
        said.append(
            ngettext(
                "{players} has not accused, which tells against the deals in which they would know.",
                "{players} have not accused, which tells against the deals in which they would know.",
                len(silent),
                players=together(silent),
            )
        )
    return [*said, *about_the_forgetful(reading)] or [_("The questions so far give little away.")]


def about_the_forgetful(reading: Reading) -> list[str]:
    forgetful = list(dict.fromkeys(fact.owner for fact in reading.findings.game.doubtful_passes))
    return [_("The estimate counts the passes of {players} as likely.", players=forgetful)] if forgetful else []


def _clue(clue: Clue) -> str:
    values, times = {"player": clue.player, "card": label(clue.card)}, len(clue.turns)
    match clue.kind:
        case "unrefuted":
            return _("{player} has asked for {card} {times} times, and nobody showed it.", times=times, **values)
        case "returns":
            return _("{player} has asked for {card} {times} times, and seems to suspect it.", times=times, **values)
        case "asked":
            return _("{player} asked for {card} once, and seems not to hold it.", **values)
        case "holds" if times > 1:
            return _("{player} has named {card} {times} times, and may well hold it.", times=times, **values)
        case "holds":
            return _("{player} has named {card}, and may well hold it.", **values)
        case "dropped":
            refuters = [show.player for show in clue.turns[-1].shows]
            return _("{player} stopped asking for {card} after an answer from {others}.", others=refuters, **values)
    return _("{player} has never asked for {card}, and may well hold it.", **values)


def manners(reading: Reading) -> list[str]:
    from assistant.cluedo.reading.reasons import manners

    return [_manner(each) for each in manners(reading)]


def _manner(manner: Manner) -> str:
    said = {
        "avoids own": _("{player} seems to leave their own cards out of their questions.", player=manner.player),
        "names own": _("{player} seems to name their own cards often.", player=manner.player),
        "random": _("{player} seems to ask at random.", player=manner.player),
        "unclear": _("It is too early to tell how {player} asks.", player=manner.player),
    }[manner.kind]
    if games := manner.earlier_games:
        return said + " " + ngettext("This counts {n} earlier game.", "This counts {n} earlier games.", games)
    return said
