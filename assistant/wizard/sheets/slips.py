"""Checking the scorer's own points and totals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.journal.names import fold
from assistant.wizard.rules.game import Game
from assistant.wizard.sheets.cells import Cell
from assistant.wizard.sheets.rounds import Sheet


class Slip(NamedTuple):
    cell: Cell
    player: str
    right: int


def slips(sheet: Sheet, game: Game) -> Iterator[Slip]:
    """The cells where the sheet's own arithmetic goes wrong; not those that only carry an earlier slip on."""
    pairs = list(zip(sheet.rounds, game.rounds, game.running_totals, strict=False))

    def column(role: str, player: str) -> list[tuple[Cell, int, int]]:
        """Each cell, with the right points and the right total."""
        seat = sheet.players.index(player)
        return [
            (row.records[player][role], r.points[seat] or 0, totals[seat])
            for row, r, totals in pairs
            if role in row.records[player]
        ]

    for role in ("points", "total"):
        columns = {player: column(role, player) for player in sheet.players}
        as_points = [
            Slip(cell, player, points)
            for player, cells in columns.items()
            for cell, points, _ in cells
            if cell.text and cell.whole_number != points
        ]
        as_totals = [slip for player, cells in columns.items() for slip in _running_slips(player, cells)]
        # Whatever its heading, a column holds what most of its figures agree with.
        yield from min((as_points, as_totals) if role == "points" else (as_totals, as_points), key=len)
    yield from _totals_slips(sheet, game)


def _totals_slips(sheet: Sheet, game: Game) -> Iterator[Slip]:
    seats = {fold(player): seat for seat, player in enumerate(sheet.players)}
    for rounds_above, record in sheet.totals:
        if (seat := seats.get(fold(player := record["player"].text))) is None:
            continue
        total = (game.running_totals[rounds_above - 1] if 0 < rounds_above < len(game.rounds) else game.totals)[seat]
        written = [record[role] for role in ("points", "total") if role in record and record[role].text]
        # A cell merged over a player's columns keeps its figure in the first of them.
        merged = [record["bid"]] if not written and not record["tricks"].text else []
        bids = sum(played.announced[seat] or 0 for played in game.rounds)
        yield from (Slip(cell, player, total) for cell in written if cell.whole_number not in (None, total))
        yield from (Slip(cell, player, total) for cell in merged if cell.whole_number not in (None, total, bids))


def _running_slips(player: str, cells: Sequence[tuple[Cell, int, int]]) -> Iterator[Slip]:
    carried = 0
    for cell, _, total in cells:
        written = cell.whole_number
        if cell.text and (written is None or written - total not in (0, carried)):
            yield Slip(cell, player, total)
        carried = carried if written is None else written - total
