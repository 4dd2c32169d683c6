"""Tables that have only each game's totals."""

import re
from collections.abc import Sequence
from operator import add, sub

from assistant.journal.names import fold
from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.infer.rounds import is_a_footer
from assistant.wizard.sheets.layouts.headings import SCORES, any_role_of, roles_of
from assistant.wizard.sheets.layouts.layout import HEADINGS_WITHIN, Layout, check_no_name_twice
from assistant.wizard.sheets.read.cells import Cell, Grid, Row
from assistant.wizard.sheets.read.dates import date_in, date_of_a_cell

Roles = Sequence[str | None]

_OF_A_GAME = ("date", "game", "table", "count", "event", "title", "dealer", "variants", "ended", "identity")
_NOBODYS = re.compile(
    r"(sous |sub ?|grand )?(total|totaux|somme|summe|gesamt|moyenne|average)\b.*|pot|cagnotte|kasse|stakes?"
    r"|duration|duree|dauer|minutes?|year|annee|jahr|meilleur|ecart|margin"
)
"""What a list has beside its players."""


def find_final_scores(grid: Grid) -> list[Layout]:
    """A row for each player and game, or a row for each game, or a column for each."""
    for index, headings in enumerate(grid[:HEADINGS_WITHIN]):
        roles, rows = roles_of(headings), grid[index + 1 :]
        # A column "Rounds" may only say how many a game had.
        numbers_rounds = "round" in roles and 1 in _figures(headings[roles.index("round")], rows)
        if numbers_rounds or "bid" in roles:
            return []
        for find in (_a_row_a_player, _a_column_a_game, _numbered_seats, _a_row_a_game):
            if layouts := find(headings, roles, rows):
                return layouts
    return []


def is_a_bare_list(layout: Layout) -> bool:
    """Of names and totals, with nothing to say that they are one game's rather than a whole season's."""
    return not (layout.players or layout.of_other_games or layout.shared.keys() & {"date", "game", "ended"})


def _a_row_a_player(headings: Row, roles: Roles, rows: Grid) -> list[Layout]:
    # Of "Score" and "Points" side by side, the first is the game's, and the other the league's.
    total = next((cell for cell, role in zip(headings, roles, strict=True) if role in SCORES), None)
    if not total or "player" not in roles or not (figures := _figures(total, rows)):
        return []
    layout = Layout(rows, _columns(roles, (*_OF_A_GAME, "player", "place")) | {"total": total.column}, {}, [headings])
    is_a_league_table = is_a_bare_list(layout) and bool(layout.ignored)
    return [layout] if not is_a_league_table and ("ended" in roles or _mostly_tens(figures)) else []


def _a_column_a_game(headings: Row, roles: Roles, rows: Grid) -> list[Layout]:
    days = [cell for cell in headings[1:] if date_in(cell.text) and _figures(cell, rows)]
    if (headings[0].text and "player" not in roles) or not _mostly_tens([n for d in days for n in _figures(d, rows)]):
        return []
    names, others = roles.index("player") if "player" in roles else 0, frozenset(day.column for day in days)
    return [Layout(rows, {"player": names, "total": day.column}, {}, [headings], others) for day in days]


def _numbered_seats(headings: Row, roles: Roles, rows: Grid) -> list[Layout]:
    """As in "Date, Player 1, Score 1, Player 2, Score 2"."""
    seats: dict[str, dict[str, int]] = {}
    for cell in headings:
        found = re.fullmatch(r"(\D+?)[ _#]*(\d\d?)", cell.text)
        if found and (role := any_role_of(found[1])) in ("player", *SCORES):
            seats.setdefault(found[2], {})["player" if role == "player" else "total"] = cell.column
    if len(seats) < FEWEST_PLAYERS or any(len(own) < 2 for own in seats.values()):
        return []
    return [Layout(rows, _columns(roles, _OF_A_GAME), seats, [headings])]


def _a_row_a_game(headings: Row, roles: Roles, rows: Grid) -> list[Layout]:
    shared = _columns(roles, _OF_A_GAME)
    if not headings[0].text and rows and date_in(rows[0][0].text):
        shared = {"date": 0} | shared
    names = [cell for cell in headings if cell.text and not any_role_of(cell.text) and _is_a_name(cell.text)]
    names = [name for name in names if (figures := _figures(name, rows)) and _mostly_tens(figures)]
    if not shared.keys() & {"date", "game"} or "player" in roles or len(names) < FEWEST_PLAYERS:
        return []
    check_no_name_twice(names)
    return [Layout(rows, shared, {name.text: {"total": name.column} for name in names}, [headings])]


def without_summaries(layout: Layout) -> Grid:
    """The rows that are games, or players of one: not a month's totals, the best scores, or an empty evening."""
    totals = [own["total"] for own in layout.players.values()] or [layout.shared["total"]]
    has_dates = "date" in layout.shared and any(date_of_a_cell(row[layout.shared["date"]].text) for row in layout.rows)
    kept: Grid = []
    above = _GamesAbove(totals)
    for row in layout.rows:
        date = row[layout.shared["date"]].text if has_dates else None
        is_labelled = is_a_footer(row[0].text) or (date and not re.search(r"\d", date))
        if layout.players:
            is_empty = not any(row[column].text for column in totals)
            is_left_out = is_empty or (not date and not row[0].text and above.are_summed_up_by(row))
        else:
            is_left_out = not _is_a_name(row[layout.shared["player"]].text) and "ended" not in layout.shared
        if not is_left_out and (not is_labelled or "ended" in layout.shared):
            kept.append(row)
            above.add(row)
    return kept


class _GamesAbove:
    """Each player's running total and best score, kept up row by row."""

    def __init__(self, columns: Sequence[int]) -> None:
        self._columns, self._count = columns, 0
        self._best = self._sums = (0,) * len(columns)
        self._counts_by_sums = {self._sums: 0}
        """After how many games the running totals first stood so."""

    def add(self, row: Row) -> None:
        scores = self._scores(row)
        self._best = tuple(map(max, self._best, scores)) if self._count else scores
        self._sums = tuple(map(add, self._sums, scores))
        self._count += 1
        self._counts_by_sums.setdefault(self._sums, self._count)

    def are_summed_up_by(self, row: Row) -> bool:
        """Is it the sum of the last few games, or each player's best or mean?"""
        scores = self._scores(row)
        games_before = self._counts_by_sums.get(tuple(map(sub, self._sums, scores)), self._count)
        is_a_sum = self._count - games_before > 1
        cells = [row[column] for column in self._columns]
        has_decimals = any(cell.text[-1:].isdigit() and cell.whole_number is None for cell in cells)
        return self._count > 1 and (is_a_sum or scores == self._best or has_decimals or not _mostly_tens(scores))

    def _scores(self, row: Row) -> tuple[int, ...]:
        return tuple(row[column].whole_number or 0 for column in self._columns)


def _is_a_name(text: str) -> bool:
    return not _NOBODYS.fullmatch(fold(text))


def _columns(roles: Roles, wanted: Sequence[str]) -> dict[str, int]:
    return {role: roles.index(role) for role in wanted if role in roles}


def _figures(heading: Cell, rows: Grid) -> list[int]:
    return [number for row in rows if (number := row[heading.column].whole_number) is not None]


def _mostly_tens(figures: Sequence[int]) -> bool:
    """Wizard's totals go in tens, unlike a year, the minutes that it took, or the money in the pot."""
    return 2 * sum(figure % 10 == 0 for figure in figures) >= len(figures)
