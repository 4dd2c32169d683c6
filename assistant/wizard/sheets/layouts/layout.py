"""Finding a table's headings, and reading its rows as one record for each player and round."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from assistant.journal.names import fold
from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.layouts.headings import OWN, SCORES, name_and_role, role_of, roles_of
from assistant.wizard.sheets.read.cells import Cell, Grid, Row, filled
from assistant.wizard.sheets.read.dates import date_in

HEADINGS_WITHIN = 40
BID_AND_TRICKS = re.compile(r"(\d\d?) ?[/|:\\-] ?(\d\d?)(?: ?[=(→ ] ?([-+−–]?\d+)\)?)?")
"""As in "1/1", "2/0=-20" or "1-1 (30)"."""

Record = dict[str, Cell]
"""One player's cells of one row, by role."""


def has_figures(row: Row) -> bool:
    return any(cell.whole_number is not None or BID_AND_TRICKS.fullmatch(cell.text) for cell in row)


class Form(IntEnum):
    """What a table tells, from the most to the least."""

    COLUMNS = 0
    ONE_CELL = 1
    """Bid and tricks stand together, in a column whose role is "both"."""
    NO_TRICKS = 2
    FINAL_SCORES = 3


@dataclass(frozen=True)
class Layout:
    rows: Grid
    """Those below the headings."""
    shared: dict[str, int]
    """Columns by role."""
    players: dict[str, dict[str, int]]
    """Each player's own columns; empty if the sheet has a row for each player and round."""
    headings: Grid
    of_other_games: frozenset[int] = frozenset()
    """Columns that other layouts read."""

    @property
    def form(self) -> Form:
        roles = next(iter(self.players.values()), self.shared)
        if "both" in roles:
            return Form.ONE_CELL
        return Form.FINAL_SCORES if "bid" not in roles else Form.COLUMNS if "tricks" in roles else Form.NO_TRICKS

    @property
    def ignored(self) -> list[str]:
        """The columns that hold something and are not read: by their headings, or else by their letters."""
        used = {
            *self.of_other_games,
            *self.shared.values(),
            *(column for own in self.players.values() for column in own.values()),
        }
        unread = {cell.column: cell for row in self.rows for cell in row if cell.text and cell.column not in used}
        above = {column: " ".join(row[column].text for row in self.headings if row).strip() for column in unread}
        return list(dict.fromkeys(above[column] or unread[column].letters for column in sorted(unread)))

    @property
    def is_blank(self) -> bool:
        """As a template is, for the next evening."""
        roles = ("bid", "tricks", "both") if self.form != Form.FINAL_SCORES else SCORES
        columns = [own[role] for own in (self.shared, *self.players.values()) for role in roles if role in own]
        cells = (row[column] for row in self.rows for column in columns)
        return not any(re.search("[1-9]", cell.text) and cell.has_a_value for cell in cells)

    def records(self) -> Iterator[list[Record]]:
        """Row by row."""
        for row in self.rows:
            shared = {role: row[column] for role, column in self.shared.items()}
            records = [
                shared | {"player": _named(row[0], name)} | {role: row[column] for role, column in own.items()}
                for name, own in self.players.items()
            ]
            yield list(map(_with_bid_and_tricks, records or [shared]))


def _named(cell: Cell, name: str) -> Cell:
    return Cell(cell.row, cell.column, name)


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


def find_layout(grid: Grid) -> Layout | None:
    """Of rounds, with their bids."""
    for index, row in enumerate(grid[:HEADINGS_WITHIN]):
        roles, rows = roles_of(row), grid[index + 1 :]
        above, below = grid[index - 1] if index else [], rows[0] if rows else []
        has_results = "tricks" in roles or bool(SCORES & set(roles))
        if "tricks" not in roles and (layout := _in_one_cell(row, roles, rows)):
            return layout
        if roles.count("bid") == 1 and "player" in roles and has_results:
            return _long(row, roles, _body(rows, row))
        if roles.count("bid") > 1 and has_results and (named := _names_above(row, roles, above, rows)):
            return _wide(named, [above, row], _body(rows, row, above))
        if roles.count("bid") == 1 and has_results and (named := _names_below(row, roles, below)):
            return _wide(named, [row, below], _body(rows[1:], row, below))
        named = [
            (c, *found) for c, role in zip(row, roles, strict=True) if not role and (found := name_and_role(c.text))
        ]
        if sum(role == "bid" for _, _, role in named) > 1:
            return _wide(named, [row], _body(rows, row))
    return None


def _long(headings: Row, roles: list[str | None], rows: Grid) -> Layout:
    columns = _once_each([(cell, role) for cell, role in zip(headings, roles, strict=True) if role])
    columns.pop("place", None)  # Only final scores have a use for it.
    return Layout(rows, _numbered(columns), {}, [headings])


def _in_one_cell(headings: Row, roles: list[str | None], rows: Grid) -> Layout | None:
    if any(BID_AND_TRICKS.fullmatch(cell.text) for cell in headings) or not rows or len(filled(headings)) < 2:
        return None

    def holds_both(cell: Cell) -> bool:
        return bool(BID_AND_TRICKS.fullmatch(cell.text)) and not date_in(cell.text)

    candidates = [c for c, role in zip(headings, roles, strict=True) if c.text and (not role or role in OWN)]
    # Without a heading for the rounds, this may be a title that stands above the real headings.
    first_rows = rows[:2] if "round" in roles else rows[:1]
    if not any(holds_both(row[heading.column]) for heading in candidates for row in first_rows):
        return None
    pairs = [heading for heading in candidates if any(holds_both(row[heading.column]) for row in rows)]
    if "player" in roles:
        roles = ["both" if cell in pairs else role for cell, role in zip(headings, roles, strict=True)]
        return _long(headings, roles, _body(rows, headings)) if len(pairs) == 1 and "bid" not in roles else None
    players = {heading.text: {"both": heading.column} for heading in pairs}
    is_head_to_head = any(row[0].text in players for row in rows) and not roles[0]
    if len(players) < FEWEST_PLAYERS or is_head_to_head:
        return None
    check_no_name_twice(pairs)
    return Layout(_body(rows, headings), _shared([headings], {cell.column for cell in pairs}), players, [headings])


def check_no_name_twice(names: Row) -> None:
    for index, name in enumerate(names):
        if any(fold(name.text) == fold(other.text) for other in names[:index]):
            raise name.fault(
                "Cell {cell}: {player} has a second column. If these are two games, put one below the other.",
                player=name.text,
            )


Named = list[tuple[Cell, str, str]]
"""Heading cells, each with its player and its role."""


def _body(rows: Grid, *headings: Row) -> Grid:
    """Without the headings, where they are repeated further down."""
    repeated = [[cell.text for cell in row] for row in headings]
    return [row for row in rows if [cell.text for cell in row] not in repeated]


def _names_above(row: list[Cell], roles: list[str | None], above: list[Cell], rows: Grid) -> Named:
    """Each run of different headings belongs to the one name that stands over it."""
    runs: list[dict[str, Cell]] = []
    for cell, role in zip(row, roles, strict=True):
        if role and role in OWN:
            if not runs or role in runs[-1]:
                runs.append({})
            runs[-1][role] = cell
    named: Named = []
    for run in runs:
        names = {above[cell.column].text for cell in run.values() if above} - {""}
        if len(names) == 1:
            named += [(cell, min(names), role) for role, cell in run.items()]
        elif "bid" in run and any(below[run["bid"].column].text for below in rows):
            raise run["bid"].fault("Cell {cell}: cannot tell whose column this is. Put the player's name above it.")
    return named


def _names_below(row: list[Cell], roles: list[str | None], below: list[Cell]) -> Named:
    """A heading such as "Bids" spans the names under it."""
    named: Named = []
    spanning = None
    for cell, role, name in zip(row, roles, below, strict=False):
        spanning = role if cell.text else spanning
        if spanning and spanning in OWN and name.text and not name.text.lstrip("-").isdecimal():
            named.append((name, name.text, spanning))
    return named if sum(role == "bid" for _, _, role in named) > 1 else []


def _wide(named: Named, headings: list[list[Cell]], rows: Grid) -> Layout:
    spelling: dict[str, str] = {}
    columns: dict[str, list[tuple[Cell, str]]] = {}
    for cell, name, role in named:
        columns.setdefault(spelling.setdefault(fold(name), name), []).append((cell, role))
    # "Total bids" and the like are the scorer's own checks, not a player.
    players = {name: _once_each(own) for name, own in columns.items() if role_of(name) != "total"}
    has_tricks = any("tricks" in own for own in players.values())
    for name, own in players.items():
        if "bid" not in own or not own.keys() & ({"tricks"} if has_tricks else SCORES):
            raise columns[name][0][0].fault(
                "Cell {cell}: {player} needs a column of bids and one of tricks.", player=name
            )
    return Layout(rows, _shared(headings, {cell.column for cell, _, _ in named}), _playing(players, rows), headings)


def _shared(headings: Grid, taken: set[int]) -> dict[str, int]:
    """The columns of a wide sheet that are no player's own."""
    shared = _numbered(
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


def _playing(players: dict[str, dict[str, int]], rows: Grid) -> dict[str, dict[str, int]]:
    """Without a template's unused columns, and without columns that only add up the others."""
    counted = {name: own.get("tricks", own["bid"]) for name, own in players.items()}
    won = {name: [row[column].whole_number or 0 for row in rows] for name, column in counted.items()}
    halves = [sum(column) / 2 for column in zip(*won.values(), strict=True)]
    playing = {
        name: own
        for name, own in players.items()
        if any(row[own["bid"]].text or row[counted[name]].text for row in rows)
        and (won[name] != halves or sum(map(bool, halves)) < 3)
    }
    return playing if len(playing) >= FEWEST_PLAYERS else players


def _numbered(columns: dict[str, int]) -> dict[str, int]:
    """A column such as "#" numbers the rounds, unless another does."""
    return {"round": columns["count"]} | columns if "count" in columns else columns


def _once_each(headings: list[tuple[Cell, str]]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for cell, role in headings:
        # "Points" and "Score" side by side: the figures will tell which is the running total.
        role = "total" if role == "points" and role in columns else role
        if columns.setdefault(role, cell.column) != cell.column:
            raise cell.fault('Cell {cell}: another column already means "{text}". Rename one.', text=cell.text)
    return columns
