"""What every layout gives: the role of each column, and the rows as one record for each player and round."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from assistant.journal.names import fold
from assistant.wizard.sheets.layouts.headings import A_PLAYER, NOTHING, OWN, SCORES, roles_of
from assistant.wizard.sheets.read.cells import Cell, Grid, Row

OF_A_GAME = ("date", "game", "table", "count", "event", "title", "dealer", "variants", "ended", "identity")
BID_AND_TRICKS = re.compile(r"(\d\d?) ?[/|:\\-] ?(\d\d?)(?: ?[=(→ ] ?([-+−–]?\d+)\)?)?")
"""As in "1/1", "2/0=-20" or "1-1 (30)"."""
AWAY = re.compile(r"(?i)[-–—/x.]*|n/?a|abs\w*\.?")
"""In place of a score."""

Record = dict[str, Cell]
"""One player's cells of one row, by role."""


def has_figures(row: Row) -> bool:
    return any(cell.whole_number is not None or BID_AND_TRICKS.fullmatch(cell.text) for cell in row)


def round_number(cell: Cell) -> int | None:
    """From "3", "#3", "Manche 3", "3rd" or "3 cards"."""
    if (number := cell.whole_number) is not None:
        return number
    found = re.fullmatch(r"(?:[^\W\d]+\.? ?|#)?(\d+)\.? ?[^\W\d]*", cell.text)
    return cell._replace(text=found[1]).whole_number if found else None


class Form(IntEnum):
    """What a table tells, from the most to the least."""

    COLUMNS = 0
    ONE_CELL = 1
    """Bid and tricks stand together, in a column whose role is "both"."""
    NO_TRICKS = 2
    POINTS_ALONE = 3
    FINAL_SCORES = 4


DERIVED = "derived"


class Column(NamedTuple):
    heading: Cell
    role: str

    @property
    def key(self) -> str:
        """By which it is given another role."""
        return self.heading.text or self.heading.letters


@dataclass(frozen=True)
class Layout:
    rows: Grid
    """Those below the headings."""
    shared: dict[str, int]
    """Columns by role."""
    players: dict[str, dict[str, int]]
    """Each player's own columns; empty if the sheet has a row for each player and round."""
    headings: Grid
    derived: Sequence[int] = ()
    """Columns that follow from the players' own."""

    @property
    def form(self) -> Form:
        roles = next(iter(self.players.values()), self.shared)
        if "both" in roles:
            return Form.ONE_CELL
        if "bid" in roles:
            return Form.COLUMNS if "tricks" in roles else Form.NO_TRICKS
        return Form.POINTS_ALONE if "round" in self.shared else Form.FINAL_SCORES

    @cached_property
    def columns(self) -> list[Column]:
        """Each that holds something."""
        roles = dict.fromkeys(self.derived, DERIVED) | {column: role for role, column in self.shared.items()}
        for own in self.players.values():
            roles |= {column: role if len(own) > 1 else A_PLAYER for role, column in own.items()}
        used = sorted({index for row in self.rows for index, cell in enumerate(row) if cell.text} | roles.keys())
        return [Column(self._heading(index), roles.get(index, NOTHING)) for index in used]

    def _heading(self, index: int) -> Cell:
        cells = [row[index] for row in self.headings if row]
        return next((cell for cell in reversed(cells) if cell.text), cells[-1])

    @property
    def is_a_bare_list(self) -> bool:
        """Of names and totals, with nothing to say that they are one game's rather than a whole season's."""
        return not (self.players or self.shared.keys() & {"date", "game", "ended", "round", "stage"})

    @property
    def is_blank(self) -> bool:
        """As a template is, for the next evening."""
        roles = ("bid", "tricks", "both") if self.form < Form.POINTS_ALONE else SCORES
        columns = [own[role] for own in (self.shared, *self.players.values()) for role in roles if role in own]
        cells = (row[column] for row in self.rows for column in columns)
        return not any(re.search("[1-9]", cell.text) and (cell.has_a_value or "date" in self.shared) for cell in cells)

    def records(self) -> Iterator[list[Record]]:
        """Row by row."""
        for row in self.rows:
            shared = {role: row[column] for role, column in self.shared.items()}
            records = [
                shared
                | {"player": row[min(own.values())]._replace(text=name)}
                | {role: row[column] for role, column in own.items()}
                for name, own in self.players.items()
            ]
            yield list(map(_with_bid_and_tricks, records or [shared]))


def _with_bid_and_tricks(record: Record) -> Record:
    """Without a column of tricks, the score stands in for them until they are worked out."""
    if both := record.get("both"):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", both.text):
            raise both.fault(
                "Cell {cell}: the spreadsheet has turned a bid and its tricks into the date {text}. Make the column"
                " one of text, and type it again.",
                text=both.text,
            )
        found = BID_AND_TRICKS.fullmatch(both.text)
        texts = found.groups("") if found else (both.text.removesuffix("/"), "", "")
        parts = {role: both._replace(text=text) for role, text in zip(("bid", "tricks", "points"), texts, strict=True)}
        return parts | record
    if "bid" in record and "tricks" not in record:
        score = record.get("points") or record["total"]
        return record | {"tricks": score if record["bid"].whole_number is not None else score._replace(text="")}
    return record


class Top(NamedTuple):
    """A row that may be a table's headings."""

    above: Row
    headings: Row
    roles: Sequence[str | None]
    rows: Grid
    """Those below it."""

    @property
    def has_results(self) -> bool:
        return not {"tricks", *SCORES}.isdisjoint(self.roles)

    def columns(self, *wanted: str) -> dict[str, int]:
        return {role: self.roles.index(role) for role in wanted if role in self.roles}

    def figures(self, column: int) -> list[int]:
        return [number for row in self.rows if (number := row[column].whole_number) is not None]

    def counts_up(self, role: str) -> bool:
        """A column "Rounds" may only say how many a game had."""
        numbers = {round_number(row[self.roles.index(role)]) for row in self.rows if role in self.roles}
        return 1 in numbers or {2, 3} <= numbers

    def body(self, *more_headings: Row) -> Grid:
        """Without the headings, where they are repeated further down."""
        repeated = [[cell.text for cell in row] for row in (self.headings, *more_headings)]
        return [row for row in self.rows if [cell.text for cell in row] not in repeated]


def mostly_tens(figures: Sequence[int]) -> bool:
    """Wizard's totals go in tens, unlike a year, the minutes that it took, or the money in the pot."""
    return bool(figures) and 2 * sum(figure % 10 == 0 for figure in figures) >= len(figures)


def check_is_a_heading(cell: Cell) -> None:
    """An error in place of a name or a heading would take its column with it."""
    if cell.is_broken:
        raise cell.fault('Cell {cell}: expected a heading or a name, and found "{text}".', text=cell.text[:40])


def check_no_name_twice(names: Row) -> None:
    for index, name in enumerate(names):
        if any(fold(name.text) == fold(other.text) for other in names[:index]):
            raise name.fault(
                "Cell {cell}: {player} has a second column. If these are two games, put one below the other.",
                player=name.text,
            )


def shared_columns(headings: Grid, taken: set[int]) -> dict[str, int]:
    """The columns of a wide sheet that are no player's own."""
    shared = numbered(
        {
            role: cell.column
            for row in headings
            for cell, role in zip(row, roles_of(row), strict=True)
            if cell.column not in taken and role and role not in (*OWN, "player", "place")
        }
    )
    if "round" not in shared and 0 not in {*taken, *shared.values()} and not any(row[0].text for row in headings):
        shared["round"] = 0
    return shared


def numbered(columns: dict[str, int]) -> dict[str, int]:
    """A column such as "#" numbers the rounds, unless another does."""
    return {"round": columns["count"]} | columns if "count" in columns else columns


def once_each(headings: list[tuple[Cell, str]]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for cell, role in headings:
        # "Points" and "Score" side by side: the figures will tell which is the running total.
        role = "total" if role == "points" and role in columns else role
        if columns.setdefault(role, cell.column) != cell.column:
            raise cell.fault('Cell {cell}: another column already means "{text}". Rename one.', text=cell.text)
    return columns
