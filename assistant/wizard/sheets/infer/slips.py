"""Checking the scorer's own points and totals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.journal.names import fold
from assistant.journal.refusal import Unreadable
from assistant.wizard.rules.game import Game
from assistant.wizard.sheets.infer.rounds import Sheet
from assistant.wizard.sheets.read.cells import Cell
from assistant.words.language import N_

FEWEST_TO_BE_A_RULE = 3


class Slip(NamedTuple):
    cell: Cell
    player: str
    right: int


class OtherScoring(Unreadable):
    def __init__(self, example: Cell) -> None:
        super().__init__(
            N_(
                "This game is not scored as Wizard is, with 20 and 10 a trick for an exact bid, and -10 a trick for a"
                " miss: see cell {cell}. It is not imported. To score its bids and tricks as Wizard all the same,"
                " remove its points and totals."
            ),
            cell=example.place,
        )


def check_scored_as_wizard(sheet: Sheet, game: Game) -> None:
    """A scorer slips now and then. Where most of the exact bids or most of the misses differ, it is the rule."""
    found = [_read_as_it_fits(sheet, game, role).slips for role in ("points", "total")]
    slipped = {slip.cell for of_a_column in found for slip in of_a_column}
    agrees: dict[bool, list[bool]] = {True: [], False: []}
    for row, played in zip(sheet.rounds, game.rounds, strict=False):
        for seat in played.seated:
            record = row.records.get(game.players[seat], {})
            written = [record[role] for role in ("points", "total") if role in record]
            if cells := [cell for cell in written if cell.whole_number is not None]:
                agrees[played.is_exact(seat)].append(not slipped.issuperset(cells))
    for checks in (agrees[True], agrees[False], agrees[True] + agrees[False]):
        if checks.count(False) >= FEWEST_TO_BE_A_RULE and checks.count(False) > 2 * checks.count(True):
            raise OtherScoring(min(slipped))


def slips(sheet: Sheet, game: Game) -> Iterator[Slip]:
    """The cells where the sheet's own arithmetic goes wrong; not those that only carry an earlier slip on."""
    for role in ("points", "total"):
        yield from _read_as_it_fits(sheet, game, role).slips
    yield from _totals_slips(sheet, game)


def starting_totals(sheet: Sheet, game: Game) -> dict[str, int]:
    """What the running totals give newcomers to start from, where that is not 0."""
    starts = {}
    for reading in (_read_as_it_fits(sheet, game, role) for role in ("points", "total")):
        for cell, player, right in reading.slips if reading.is_running else ():
            first = next(played for played in sheet.rounds if player in played.with_figures)
            if player not in game.founders and cell in first.records[player].values() and cell.whole_number is not None:
                starts[player] = cell.whole_number - right
    return starts


class _Reading(NamedTuple):
    slips: list[Slip]
    is_running: bool


def _read_as_it_fits(sheet: Sheet, game: Game, role: str) -> _Reading:
    """Whatever its heading, a column holds what most of its figures agree with: points, or running totals."""
    pairs = list(zip(sheet.rounds, game.rounds, game.running_totals, strict=False))

    def column(seat: int, player: str) -> list[tuple[Cell, int, int]]:
        """Each cell, with the right points and the right total."""
        return [
            (row.records[player][role], played.points[seat] or 0, totals[seat])
            for row, played, totals in pairs
            if seat in played.seated and role in row.records.get(player, ())
        ]

    columns = {player: column(seat, player) for seat, player in enumerate(game.players)}
    as_points = [
        Slip(cell, player, points)
        for player, cells in columns.items()
        for cell, points, _total in cells
        if cell.has_a_value and cell.whole_number != points
    ]
    as_totals = [slip for player, cells in columns.items() for slip in _running_slips(player, cells)]
    is_running = len(as_totals) < len(as_points) or (len(as_totals) == len(as_points) and role == "total")
    return _Reading(as_totals if is_running else as_points, is_running)


def _totals_slips(sheet: Sheet, game: Game) -> Iterator[Slip]:
    seats = {fold(player): seat for seat, player in enumerate(game.players)}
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
        if cell.has_a_value and (written is None or written - total not in (0, carried)):
            yield Slip(cell, player, total)
        carried = carried if written is None else written - total
