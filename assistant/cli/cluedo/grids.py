"""The detective grid in a terminal: whole, or in fewer rows for a short screen."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from assistant.cli.output import add_row, console, laid_out, text
from assistant.cluedo.paper import Paper
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.setup import ENVELOPE, Setup
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words import game as words
from assistant.cluedo.words.entries import label
from assistant.words.language import _

NARROWEST_COLUMN = 4
# A card's code, and enough of its name to know it by.
NARROWEST_NAME = 14
GAP = 2


def fitted_grid(findings: Findings | Paper, rows: int) -> list[RenderableType]:
    """The fullest form that takes no more than these rows, or else the shortest."""
    may_fit_whole = len(findings.game.setup.deck.cards) < rows
    for layout in (grid, _in_halves) if may_fit_whole else (_in_halves,):
        if (parts := layout(findings)) and len((laid := laid_out(*parts)).lines) <= rows:
            return [laid]
    return _by_category(findings)


def grid(findings: Findings | Paper, room: int = 0) -> list[RenderableType]:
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
        # On a short screen the top of the whole grid scrolls away, and its headings with it.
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


def _row_name(findings: Findings | Paper, card: Card, width: int | None = None) -> Text:
    """A suspect who does not fit the width goes by the surname."""
    holds, name = findings.holds(ENVELOPE, card), label(card)
    if width and card.category == 0 and cell_len(name) > width - len("cod "):
        name = name.split()[-1]
    code = text(f"{findings.game.setup.deck.code(card):<3} ", "cyan")
    return Text.assemble(code, text(name, "bold green" if holds else "dim" if holds is False else ""))


def _cell(findings: Findings | Paper, owner: str, card: Card) -> Text:
    holds = findings.holds(owner, card)
    if holds is None:
        return text(words.open_cell(findings, owner, card), "bold yellow" if owner == ENVELOPE else "")
    return text("✓", "bold green") if holds else text("·", "dim")


def _in_halves(findings: Findings | Paper) -> list[RenderableType]:
    """The rooms stand beside the suspects and the weapons. Nothing, if there are too many owners for that."""
    setup, room = findings.game.setup, (console().width - GAP) // 2
    width = min(5, (room - NARROWEST_NAME) // len(setup.owners))
    if width < 3:
        return []
    headings = [text(_initials(setup, owner, width - 1), "bold") for owner in setup.owners]
    halves = [Table.grid(), Table.grid()]
    for half in halves:
        half.add_column(width=room - width * len(headings), no_wrap=True)
        for _heading in headings:
            half.add_column(justify="right", width=width, no_wrap=True)
    for half, name, cards in zip([halves[0], *halves], words.category_names(), setup.deck.categories, strict=True):
        add_row(half, text(name, "bold underline"), *headings)
        for card in cards:
            cells = [_cell(findings, owner, card) for owner in setup.owners]
            for cell in cells if width < NARROWEST_COLUMN else ():
                cell.plain = cell.plain.strip(">%")
            add_row(half, _row_name(findings, card, half.columns[0].width), *cells)
    return [_side_by_side(halves)]


def _initials(setup: Setup, owner: str, width: int) -> str:
    """The start of its name; where another starts alike, with the number of its seat."""
    names = {other: _("Env.") if other == ENVELOPE else words.heading(other) for other in setup.owners}
    starts = {other: set_cell_size(name, width).rstrip() for other, name in names.items()}
    if list(starts.values()).count(starts[owner]) == 1 or owner not in setup.players:
        return starts[owner]
    seat = str(setup.players.index(owner) + 1)
    return set_cell_size(owner, width - len(seat)).rstrip() + seat


def _by_category(findings: Findings | Paper) -> list[RenderableType]:
    """A column for each category: each card with its owner, or else its odds of being in the envelope."""
    room, columns = (console().width - 2 * GAP) // 3, []
    for name, cards in zip(words.category_names(), findings.game.setup.deck.categories, strict=True):
        columns.append(column := Table.grid())
        column.add_column(width=max(4, room - 6), no_wrap=True)
        column.add_column(justify="right", width=6, no_wrap=True)
        add_row(column, text(name, "bold underline"), text(_("Env."), "bold"))
        for card in cards:
            owner = findings.owner(card)
            place = (
                _cell(findings, ENVELOPE, card)
                if owner in (None, ENVELOPE)
                else text(f" {words.heading(str(owner))}", "dim")
            )
            add_row(column, _row_name(findings, card, column.columns[0].width), place)
    return [_side_by_side(columns), text(_('Type "sheet" for every player\'s column.'), "dim")]


def _side_by_side(tables: Sequence[Table]) -> Table:
    together = Table.grid(padding=(0, GAP))
    together.add_row(*tables)
    return together
