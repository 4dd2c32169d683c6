"""The detective grid, and what is said after an entry."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from assistant.cli.hints import hint
from assistant.cli.output import add_row, console, say, table, text
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.game import Game, NoteInstead
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words import game as words
from assistant.cluedo.words.entries import clause, label
from assistant.figures import percent
from assistant.journal.changes import Change
from assistant.journal.refusal import Refusal
from assistant.language import _

NARROWEST_COLUMN = 4


def sheet(findings: Findings) -> list[RenderableType]:
    return [*grid(findings), "", *summary(findings)]


def summary(findings: Findings, *, brief: bool = False) -> list[RenderableType]:
    """Brief, it leaves room on a small screen for the grid above it."""
    game = findings.game
    if brief:
        best = [_("Likeliest: {cards} ({odds}).", odds=o, cards=c) for o, c in words.likeliest(findings, 1)]
        return [text(" ".join([words.verdict(findings), *best]), "bold green" if findings.solved else "dim")]
    parts: list[RenderableType] = [clause(fact) for fact in findings.open_clauses]
    if game.progress.out:
        parts.append(_("Out after a wrong accusation: {players}.", players=list(game.progress.out)))
    parts.append(text(words.extent(findings), "dim"))
    if likeliest := words.likeliest(findings):
        parts += [_("Likeliest:"), *(f"{odds:>6}  {cards}" for odds, cards in likeliest)]
    return [*parts, text(words.verdict(findings), "bold green" if findings.solved else "bold")]


def grid(findings: Findings, room: int = 0) -> list[RenderableType]:
    """The table, and a key to any names that had to be cut."""
    setup, room = findings.game.setup, room or console().width
    deck, owners = setup.deck, setup.owners
    longest = max(cell_len(_row_name(findings, card).plain) for card in deck.cards)
    card_width = max(8, min(longest, 27, room - len(owners) * (NARROWEST_COLUMN + 1)))
    width = max(NARROWEST_COLUMN, min(12, (room - card_width) // len(owners) - 1))
    names = [words.heading(owner) for owner in owners]
    if cell_len(names[0]) > width:
        names[0] = _("Env.")
    headings = _fitted(names, width)

    sheet = Table.grid()
    sheet.add_column(width=card_width, no_wrap=True)
    for heading in headings:
        sheet.add_column(justify="right", width=1 + max(min(width, 6), cell_len(heading)), no_wrap=True)
    add_row(sheet, "", *(text(heading, "bold") for heading in headings))
    add_row(sheet, text(_("Cards held"), "dim"), *(text(words.size(findings.size(o)), "dim") for o in owners))
    for name, cards in zip(words.category_names(), deck.categories, strict=True):
        # On a short screen the top of the grid scrolls away, and its headings with it.
        again = headings if console().is_terminal and console().height < len(deck.cards) + 14 else ()
        add_row(sheet, text(name, "bold underline"), *(text(heading, "dim") for heading in again))
        for card in cards:
            add_row(sheet, _row_name(findings, card), *(_cell(findings, owner, card) for owner in owners))
    key = [f"{short} = {name}" for short, name in zip(headings, names, strict=True) if short != name]
    return [sheet, *([text(", ".join(key), "dim")] if key else [])]


def _fitted(names: Sequence[str], width: int) -> list[str]:
    """Column headings: cut where too long, and numbered by seat where that makes two alike."""
    cut = [name if cell_len(name) <= width else set_cell_size(name, width - 1).rstrip() + "…" for name in names]
    return [
        name if cut.count(name) == 1 else set_cell_size(f"{seat}:{name}", width).rstrip()
        for seat, name in enumerate(cut)
    ]


def _row_name(findings: Findings, card: Card) -> Text:
    holds = findings.holds(ENVELOPE, card)
    code = text(f"{findings.game.setup.deck.code(card):<3} ", "cyan")
    return Text.assemble(code, text(label(card), "bold green" if holds else "dim" if holds is False else ""))


def _cell(findings: Findings, owner: str, card: Card) -> Text:
    holds = findings.holds(owner, card)
    if holds is None:
        return text(percent(findings.odds(owner, card)), "bold yellow" if owner == ENVELOPE else "")
    return text("✓", "bold green") if holds else text("·", "dim")


def entry_lines(play: CluedoPlay, change: Change[Game]) -> list[str]:
    """What was understood, then only what is newly known."""
    said, news = play.in_words(change.after).get(len(change.after.lines), ""), words.news(play.news(change))
    news = [sentence for sentence in news if sentence != said] if news else [_("No new mark on the grid.")]
    return [said, *(f"  {sentence}" for sentence in news)]


def say_edit(play: CluedoPlay, change: Change[Game]) -> None:
    say(*(f"  {sentence}" for sentence in words.news(play.news(change))))


@hint.register
def _note_instead(remedy: NoteInstead) -> str:
    return _('For part of a hand, write "{owner} has …".', owner=remedy.owner)


def repair_list(refusal: Refusal) -> list[str]:
    """Empty if the refusal offers none."""
    lines = [f"  {number:>3}. {repair}" for number, repair in enumerate(words.repairs(refusal), 1)]
    return [words.repairs_heading(), *lines] if lines else []


def card_list(cards: Sequence[tuple[str, Card]]) -> Table:
    listing = table(_("Code"), _("Key"), _("Name"), _("Other names"), left=4)
    for code, card in cards:
        others = [name for name in dict.fromkeys(card.all_names[1:]) if name not in (str(card), card.face)]
        add_row(listing, code, card.key, label(card), ", ".join(others))
    return listing
