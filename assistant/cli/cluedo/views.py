"""What is said beside the grid, the advice, and how Cluedo's remedies are offered."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from assistant.cli.cluedo.grids import grid
from assistant.cli.output import add_row, hint, table, text
from assistant.cli.reports import EXHIBITS
from assistant.cluedo.analysis import CallTheAssistant
from assistant.cluedo.explain.grounds import Grounds
from assistant.cluedo.outcome import MarkForgetful
from assistant.cluedo.paper import Paper
from assistant.cluedo.rules.deck import Card, Deck
from assistant.cluedo.rules.progress import NoteInstead, NoteReturn
from assistant.cluedo.rules.reach import NameRooms, Reach
from assistant.cluedo.rules.ways import WayToPlay
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words import game as words
from assistant.cluedo.words import grounds as grounds_words
from assistant.cluedo.words.entries import clause, label, labels
from assistant.journal.names import fold
from assistant.words.figures import decimal, percent
from assistant.words.language import _

if TYPE_CHECKING:  # The adviser needs numpy.
    from assistant.cluedo.advice.adviser import Advice
    from assistant.cluedo.advice.information import Hypothesis


def sheet(findings: Findings | Paper, *, details: bool = False) -> list[RenderableType]:
    counted = [text(words.deals(findings), "dim")] if details and isinstance(findings, Findings) else []
    return [*grid(findings), "", *counted, *summary(findings)]


def status(findings: Findings | Paper) -> Text:
    """In a line or two, to leave room for the grid above it."""
    if isinstance(findings, Paper):
        return text(words.way_line(findings.game.way or WayToPlay.FAIR_PLAY), "dim")
    best = [_("Likeliest: {cards} ({odds}).", odds=odds, cards=cards) for odds, cards in words.likeliest(findings, 1)]
    return text(" ".join([words.verdict(findings), *best]), "bold green" if findings.solved else "dim")


def summary(findings: Findings | Paper) -> list[RenderableType]:
    if isinstance(findings, Paper):
        return [*words.notes_of_one(findings), status(findings)]
    game = findings.game
    parts: list[RenderableType] = [clause(fact) for fact in findings.open_clauses]
    if game.progress.out:
        parts.append(_("Out after a wrong accusation: {players}.", players=list(game.progress.out)))
    parts += [*words.who_has_left(game), *words.about_the_way(game)]
    parts.append(text(words.extent(findings), "dim"))
    if likeliest := words.likeliest(findings):
        parts += [_("Likeliest:"), *(f"{odds:>6}  {cards}" for odds, cards in likeliest)]
    return [*parts, text(words.verdict(findings), "bold green" if findings.solved else "bold")]


def checks(found: Grounds | None, *, at_the_prompt: bool = False) -> list[Text]:
    """The steps from one solution to the accusation. The check is folded until it is my turn."""
    if not found:
        return []
    said = [text(line, "bold") for line in grounds_words.on_their_word(found)]
    if found.game.is_my_turn:
        return [*said, *map(text, grounds_words.ask_first(found)), *the_check(found, at_the_prompt=at_the_prompt)]
    folded = _("On your turn, check it before you accuse.") + " " + _('"advise" shows how.')
    return [*said, text(folded, "cyan")] if found.check else said


def the_check(found: Grounds, *, at_the_prompt: bool = False) -> list[Text]:
    if not found.check:
        return []
    how = _('Then "confirm" if nobody has one, or "confirm NAME --has-one". To do without, "confirm --skip".')
    if at_the_prompt:
        how = _('Then type "confirm" if nobody has one, or "NAME has one", or "skip".')
    said = [_("Check before you accuse."), *grounds_words.check(found.solutions[0], found.game)]
    return [text(" ".join(said), "bold cyan"), text(how, "dim")]


EXHIBITS["cluedo/grounds.steps"] = checks


@hint.register
def _mark_forgetful(remedy: MarkForgetful) -> str:
    return _('For that, add the line "forgetful {player}".', player=remedy.player)


@hint.register
def _call_the_assistant(remedy: CallTheAssistant) -> str:
    return _('To give that up, use "way assistant". The result will say so.')


@hint.register
def _note_instead(remedy: NoteInstead) -> str:
    return _('For part of a hand, write "{owner} has …".', owner=remedy.owner)


@hint.register
def _note_return(remedy: NoteReturn) -> str:
    return _('If they are back, first add the line "{player} returns".', player=remedy.player)


@hint.register
def _name_rooms(remedy: NameRooms) -> str:
    return _('At the prompt, type them as in "reach hall study". The option for that is --room.')


def misleading_names(deck: Deck) -> list[str]:
    """Keys never change, so in Super Cluedo "rose" is not Mademoiselle Rose."""
    return [
        _(
            'In this edition, "{key}" means {card}. For {other}, type "{code}".',
            key=card.key,
            card=card,
            other=other,
            code=deck.code(other),
        )
        for card, other in permutations(deck.cards, 2)
        if card.key in fold(str(other)).split() and card.key not in fold(str(card)).split()
    ]


def card_list(cards: Sequence[tuple[str, Card]]) -> Table:
    listing = table(_("Code"), _("Key"), _("Name"), _("Other names"), left=4)
    for code, card in cards:
        others = [name for name in dict.fromkeys(card.all_names[1:]) if name not in (str(card), card.face)]
        add_row(listing, code, card.key, label(card), ", ".join(others))
    return listing


def advice(given: Advice, reach: Reach, *, details: bool = False) -> list[RenderableType]:
    """The answer comes last, where a short screen still shows it."""
    (verdict, *estimate), grounds = advice_words.accusation(given), given.grounds
    if grounds and given.findings.solved:
        return [text(verdict, "bold green"), *advice_words.asking_the_solution(given), *the_check(grounds)]
    listings = [(_("The most informative"), given.suggestions[:5])] if details else []
    parts = list[RenderableType]()
    for title, hypotheses in [*listings, advice_words.listing(given)]:
        parts += [_hypotheses(title, hypotheses, given, details), ""] if hypotheses else []
    if given.route:
        parts.append(text(" ".join([advice_words.my_place(given), *advice_words.about_the_way(given, reach)])))
        parts += [text(f"  {line}", "dim") for line in advice_words.by_roll(given.route)]
    parts.append(text(" ".join(advice_words.recommendation(given)), "bold"))
    if given.route and (move := given.route.walk):
        way = {"steps": move.steps, "room": given.findings.game.setup.deck.code(move.room)}
        parts.append(text(_('At the prompt, "{steps} to {room}" notes that you are on your way.', **way), "dim"))
    parts += [" ".join(advice_words.about_the_question(given))] if given.recommended else []
    parts += [text(verdict, "bold"), *estimate] if details or not given.accusing_is_far_off else []
    return [*parts, *grounds_words.on_their_word(grounds), *the_check(grounds)] if grounds else parts


def _hypotheses(title: str, hypotheses: Sequence[Hypothesis], given: Advice, details: bool) -> Table:
    listing = table(title, _("Solutions left"), *([_("Bits"), _("Settles")] if details else []))
    for hypothesis in hypotheses:
        more = [decimal(hypothesis.bits, 2), percent(hypothesis.solves)] if details else []
        add_row(listing, labels(hypothesis.cards), advice_words.solutions_left(hypothesis, given.findings), *more)
    return listing
