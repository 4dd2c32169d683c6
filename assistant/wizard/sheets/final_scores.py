"""Tables that have only each game's totals."""

from collections.abc import Mapping, Sequence

from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.cells import Cell, Grid, Row
from assistant.wizard.sheets.dates import date_in
from assistant.wizard.sheets.headings import SCORES, any_role_of, roles_of
from assistant.wizard.sheets.layouts import HEADINGS_WITHIN, Layout, long_layout
from assistant.wizard.sheets.rounds import is_a_footer

_OF_A_GAME = ("date", "game", "count", "event", "title")


def find_final_scores(grid: Grid) -> list[Layout]:
    """A row for each player and game, or a row for each game, or a column for each."""
    for index, headings in enumerate(grid[:HEADINGS_WITHIN]):
        roles = roles_of(headings)
        rows = [row for row in grid[index + 1 :] if not any(is_a_footer(cell.text) for cell in row[:1])]
        if {"round", "bid"} & set(roles):
            return []
        if "player" in roles and SCORES & set(roles) and _lists_games(layout := long_layout(headings, roles, rows)):
            return [layout]
        if layouts := _a_column_a_game(headings, roles, rows) or _a_row_a_game(headings, roles, rows):
            return layouts
    return []


def _lists_games(layout: Layout) -> bool:
    """A season's own league table has players and points too, and wins or games beside them."""
    totals = _figures(layout.headings[0][total_column(layout.shared)], layout.rows)
    is_a_list = bool(layout.shared.keys() & {"date", "game"}) or not (layout.ignored or "tricks" in layout.shared)
    return is_a_list and bool(totals) and ("ended" in layout.shared or _mostly_tens(totals))


def total_column(columns: Mapping[str, int]) -> int:
    """Of "Score" and "Points" side by side, the first is the game's, and the other the league's."""
    return min(columns[role] for role in SCORES & columns.keys())


def _a_column_a_game(headings: Row, roles: list[str | None], rows: Grid) -> list[Layout]:
    days = [cell for cell in headings[1:] if date_in(cell.text)]
    days = [day for day in days if _figures(day, rows)]
    if (headings[0].text and "player" not in roles) or not _mostly_tens([n for d in days for n in _figures(d, rows)]):
        return []
    names = roles.index("player") if "player" in roles else 0
    others = frozenset(day.column for day in days)
    return [Layout(rows, {"player": names, "total": day.column}, {}, [headings], others) for day in days]


def _a_row_a_game(headings: Row, roles: list[str | None], rows: Grid) -> list[Layout]:
    shared = {role: cell.column for cell, role in zip(headings, roles, strict=True) if role and role in _OF_A_GAME}
    if not headings[0].text and rows and date_in(rows[0][0].text):
        shared = {"date": 0} | shared
    names = [cell for cell in headings if cell.text and not any_role_of(cell.text) and _figures(cell, rows)]
    names = [name for name in names if _mostly_tens(_figures(name, rows))]
    if not shared.keys() & {"date", "game"} or "player" in roles or len({name.text for name in names}) < FEWEST_PLAYERS:
        return []
    if twice := next((name for index, name in enumerate(names) if name.text in [n.text for n in names[:index]]), None):
        raise twice.fault('Cell {cell}: another column already means "{text}". Rename one.', text=twice.text)
    players = {name.text: {"total": name.column} for name in names}
    played = [row for row in rows if any(row[name.column].text for name in names)]
    return [Layout(played, shared, players, [headings])]


def _figures(heading: Cell, rows: Grid) -> list[int]:
    return [number for row in rows if (number := row[heading.column].whole_number) is not None]


def _mostly_tens(figures: Sequence[int]) -> bool:
    """Wizard's totals go in tens, unlike a year, the minutes that it took, or the money in the pot."""
    return 2 * sum(figure % 10 == 0 for figure in figures) >= len(figures)
