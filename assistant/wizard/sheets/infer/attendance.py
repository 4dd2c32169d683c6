"""Who plays each round of a sheet. A player without figures in a round that was scored was away."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from assistant.journal.lines import items
from assistant.journal.names import fold
from assistant.journal.refusal import Choose, Refusal
from assistant.wizard.notation.header import MOST_ROUNDS
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.rules.entries import Join, Leave
from assistant.wizard.rules.seating import FEWEST_PLAYERS, MOST_SEATS
from assistant.wizard.sheets.infer.rounds import Sheet, SheetRound
from assistant.wizard.sheets.read.cells import Cell

# As difflib measures it: "Bbo" is 0.67 like "Bob".
ALIKE = 0.6


class Attendance:
    def __init__(self, sheet: Sheet) -> None:
        _check_limits(sheet)
        self.sheet = sheet
        self.is_stated = any(played.shared("moves") for played in sheet.rounds)
        """The sheet says who joins and leaves, as our export does."""
        self.tables: list[list[str]] = []
        """The players of each round, in the order of the sheet."""
        for played in sheet.rounds:
            self.tables.append(self._table_of(played))
        self._check_filled()
        if not self.is_stated:
            self._check_names()

    def _table_of(self, played: SheetRound) -> list[str]:
        if played.figures("tricks") and len(played.with_figures) >= FEWEST_PLAYERS:
            return played.with_figures
        if not self.tables:
            return list(played.records)
        return list(dict.fromkeys([*self.tables[-1], *played.with_figures]))

    @property
    def founders(self) -> list[str]:
        if not self.is_stated:
            return self.tables[0]
        first_round, moves = self.sheet.rounds[0], self.moves(0, {})

        def came_later(player: str) -> bool:
            own = [
                move.removeprefix(player) for move in moves if move.startswith((f"{player} joins", f"{player} leaves"))
            ]
            return bool(own) and own[0].startswith(" joins")

        return [player for player in first_round.records if not came_later(player)]

    def moves(self, index: int, starts: Mapping[str, int]) -> list[str]:
        """The journal's lines for those who join and leave before this round. `starts` are newcomers' totals."""
        if self.is_stated:
            return items(cell.text) if (cell := self.sheet.rounds[index].shared("moves")) else []
        return list(map(write_entry, self._inferred_moves(index, starts))) if index else []

    def _inferred_moves(self, index: int, starts: Mapping[str, int]) -> Iterator[Join | Leave]:
        """Those who leave go first, as far as two stay: a table that grew for a moment might have no round left."""
        before, now = self.tables[index - 1], self.tables[index]
        leaving, seated = [player for player in before if player not in now], list(before)
        for place, player in enumerate(now):
            if player in before:
                continue
            while leaving and len(seated) > FEWEST_PLAYERS:
                seated.remove(leaver := leaving.pop(0))
                yield Leave(leaver)
            if player not in _newcomers(self.tables, index):
                yield Join(player)
            else:
                # Rows in the order of the bidding start elsewhere in each round, and are still clockwise.
                neighbours = [other for other in [*now[place:], *now[:place]] if other in seated]
                yield Join(player, neighbours[-1] if neighbours else None, starts.get(player, 0))
            seated.append(player)
        yield from map(Leave, leaving)

    @property
    def absences(self) -> list[tuple[str, Cell]]:
        """The first empty cell of each."""
        scored = [played for played in self.sheet.rounds if played.figures("tricks") and not self.is_stated]
        return [
            (player, record["bid"])
            for index, played in enumerate(scored)
            for player, record in played.records.items()
            if player not in played.with_figures and (not index or player in scored[index - 1].with_figures)
        ]

    def check_nobody_is_missing(self, index: int) -> None:
        """For a round that is a trick short. A forgotten row is likelier than an absence in the Bomb's round."""
        nearby = [player for table in self.tables[max(0, index - 1) : index + 2] for player in table]
        if missing := [player for player in nearby if player not in self.tables[index]]:
            raise _nothing_for(missing[0], self.sheet.rounds[index], "tricks").remedied_by(Choose("variant", "bomb"))

    def _check_filled(self) -> None:
        """Only the last round that has figures may be unfinished."""
        rounds = self.sheet.rounds
        last = max((index for index, played in enumerate(rounds) if played.with_figures), default=-1)
        for index, played in enumerate(rounds[: last + 1]):
            # Only an export can tell that the bids are still secret.
            of_the_last = ("tricks",) if self.sheet.is_our_export else ("bid", "tricks")
            needed = ("bid", "tricks") if index < last else of_the_last if played.figures("tricks") else ()
            for player, role in ((player, role) for player in self.tables[index] for role in needed):
                if player not in played.figures(role):
                    raise _nothing_for(player, played, role)

    def _check_names(self) -> None:
        """A misspelt name would be one player leaving and another joining."""
        for index, played in enumerate(self.sheet.rounds[1:], 1):
            without_a_row = {fold(player): player for player in self.tables[index - 1] if player not in played.records}
            for player in _newcomers(self.tables, index):
                same_first_name = [other for other in without_a_row if other.split()[0] == fold(player).split()[0]]
                if alike := get_close_matches(fold(player), without_a_row, cutoff=ALIKE) or same_first_name:
                    raise played.records[player]["player"].fault(
                        "Cell {cell}: is {player} the same as {other}? If so, write the name alike. If not, give"
                        " {other} a row without figures in this round.",
                        player=player,
                        other=without_a_row[alike[0]],
                    )


def _check_limits(sheet: Sheet) -> None:
    """The game would refuse these too, but only after a long wait."""
    played = [each for each in sheet.rounds if each.with_figures]
    if played[MOST_ROUNDS:]:
        raise played[MOST_ROUNDS].first_cell.fault("A game has at most {most} rounds.", most=MOST_ROUNDS)
    players: set[str] = set()
    for each in played:
        players.update(each.with_figures)
        if len(players) > MOST_SEATS:
            raise each.first_cell.fault("A game has at most {most} different players.", most=MOST_SEATS)


def _newcomers(tables: Sequence[list[str]], index: int) -> list[str]:
    return [player for player in tables[index] if not any(player in tables[earlier] for earlier in range(index))]


def _nothing_for(player: str, played: SheetRound, role: str) -> Refusal:
    if player not in played.records:
        return played.first_cell.fault("Round {round} has no row for {player}.", round=played.label, player=player)
    return played.records[player][role].fault("Cell {cell} is empty. Write 0 if {player} had none.", player=player)
