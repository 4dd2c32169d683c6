"""The scorepad, and how Wizard's remedies are offered."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from assistant.cli.output import add_row, hint, table, text
from assistant.cli.reports import EXHIBITS
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.variants import TurnOn
from assistant.wizard.secrecy import ShowBids
from assistant.wizard.words import game as words
from assistant.wizard.words import pad as pad_words
from assistant.wizard.words.pad import Cell, Row
from assistant.wizard.words.prospects import near_the_end
from assistant.words.figures import signed
from assistant.words.language import _


def scores(game: Game) -> list[RenderableType]:
    parts: list[RenderableType] = [pad(game), legend(game), ""]
    if game.variants:
        parts.append(words.variants(game.variants))
    return [*parts, words.standings(game), *(text(line, "bold") for line in words.situation(game)), *near_the_end(game)]


def pad(game: Game, last: int | None = None) -> Group:
    """A row a round, or the `last` few: each player's bid/tricks and running total."""
    if game.result:
        return Group()
    rows = pad_words.rows(game)[-last:] if last else pad_words.rows(game)
    return Group(*(_part_of_the_pad(game, rows, seats) for seats in pad_words.side_by_side(game.seating.circle)))


def _part_of_the_pad(game: Game, rows: Sequence[Row], seats: Sequence[int]) -> Table:
    sheet = table("#", _("Cards"), *game.names(seats), "+/-", left=0)
    if len(seats) > 4:
        sheet.padding = (0, 0)
    width = max((len(cell.total) for row in rows for cell in row.cells), default=0)
    for played, cells in rows:
        balance = "" if played.waiting or played.overbid is None else signed(played.overbid)
        drawn = [_cell(played, cells[seat], width) for seat in seats]
        add_row(sheet, played.number, played.cards, *drawn, text(balance, "dim"))
    return sheet


def _cell(played: Round, cell: Cell, width: int) -> Text:
    style = "dim" if not played.complete else "green" if cell.is_exact else "red"
    total = text(f" {cell.total:>{width}}", "bold" if cell.figures else "dim")
    return Text.assemble(text(cell.figures, style), total, text(cell.extra and f"\n{cell.extra}", "yellow"))


def legend(game: Game) -> Text:
    balance = _("+/- is how far the bids were over or under the cards.")
    return text(" ".join([*pad_words.legend(game), *([] if game.result else [balance])]), "dim")


EXHIBITS["wizard/review.pad"] = lambda shown: [pad(*shown), legend(shown.game)]


@hint.register
def _turn_on(remedy: TurnOn) -> str:
    return _('Use "wizard variants --on {variant} --from {round}".', variant=remedy.variant, round=remedy.round)


@hint.register
def _show_bids(remedy: ShowBids) -> str:
    return _("To show them all the same, add --force.")
