"""What is said beside the grid, and after an entry."""

from collections.abc import Sequence
from itertools import permutations

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from assistant.cli.cluedo.grids import grid
from assistant.cli.hints import hint
from assistant.cli.output import add_row, say, show, table, text
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.deck import Card, Deck
from assistant.cluedo.rules.entries import Stands
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.progress import NoteInstead, NoteReturn
from assistant.cluedo.rules.reach import NameRooms
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words import game as words
from assistant.cluedo.words import grounds as grounds_words
from assistant.cluedo.words.entries import clause, label
from assistant.journal.changes import Change
from assistant.journal.names import fold
from assistant.language import _


def sheet(findings: Findings, *, details: bool = False) -> list[RenderableType]:
    return [*grid(findings), "", *([text(words.deals(findings), "dim")] if details else []), *summary(findings)]


def status(findings: Findings) -> Text:
    """In a line or two, to leave room for the grid above it."""
    best = [_("Likeliest: {cards} ({odds}).", odds=odds, cards=cards) for odds, cards in words.likeliest(findings, 1)]
    return text(" ".join([words.verdict(findings), *best]), "bold green" if findings.solved else "dim")


def summary(findings: Findings) -> list[RenderableType]:
    game = findings.game
    parts: list[RenderableType] = [clause(fact) for fact in findings.open_clauses]
    if game.progress.out:
        parts.append(_("Out after a wrong accusation: {players}.", players=list(game.progress.out)))
    parts += words.who_has_left(game)
    parts.append(text(words.extent(findings), "dim"))
    if likeliest := words.likeliest(findings):
        parts += [_("Likeliest:"), *(f"{odds:>6}  {cards}" for odds, cards in likeliest)]
    return [*parts, text(words.verdict(findings), "bold green" if findings.solved else "bold")]


def after_entry(play: CluedoPlay, change: Change[Game], *, brief: bool = False) -> list[Text]:
    """What was understood, and only what is newly known. Brief, it leaves the crosses to the grid."""
    said = play.added(change)
    news = words.news(play.news(change), said[-1])
    learnt = [*news.found, *([] if brief else news.rest)]
    if not any(news) and not isinstance(change.after.game.entry(len(change.after.lines)), Stands):
        learnt = [_("No new mark on the grid.")]
    return [
        *(text(line, "bold green") for line in news.headline),
        *(text(line, "bold") for line in said),
        *map(text, play.mended(change)),
        *(text(f"  {line}") for line in learnt),
        *afterthoughts(play, change),
    ]


def afterthoughts(play: CluedoPlay, change: Change[Game]) -> list[Text]:
    """What the player should look into."""
    offers = [
        grounds_words.may_forget_again(player) + " " + _('For that, add the line "forgetful {player}".', player=player)
        for player in play.who_forgot(change)
    ]
    return [text(line, "yellow") for line in (*play.warnings(change), *offers)]


def checks(play: CluedoPlay, *, at_the_prompt: bool = False) -> list[Text]:
    """What to ask again before an accusation."""
    found = play.grounds()
    lines = [text(line, "bold cyan") for line in grounds_words.told(found, play.game)]
    how = _('Note the answer with "confirm NAME", or "confirm NAME --has-one".')
    if at_the_prompt:
        how = _('Note the answer as "NAME has none", or "NAME has one". "confirm" notes that nobody has any.')
    return [*lines, text(how, "dim")] if found and found.checks else lines


def say_edit(play: CluedoPlay, change: Change[Game]) -> None:
    news = words.news(play.news(change))
    say(*news.headline, style="bold green")
    say(*(f"  {line}" for line in (*news.found, *news.rest)))
    show(*afterthoughts(play, change), *checks(play))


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
