"""The games of one table: where each starts, and which rows are none."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from assistant.journal.names import fold
from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.infer.rounds import is_a_footer, round_number
from assistant.wizard.sheets.layouts.final_scores import without_summaries
from assistant.wizard.sheets.layouts.layout import Form, Layout, has_figures
from assistant.wizard.sheets.read.cells import Grid, Row
from assistant.wizard.sheets.read.dates import date_of_a_cell

_OF_A_GAME = ("game", "table", "date")


def games_of(layout: Layout) -> list[Grid]:
    rows = without_summaries(layout) if layout.form == Form.FINAL_SCORES else layout.rows
    for role in layout.shared.keys() & _OF_A_GAME:
        rows = list(_filled_down(rows, layout.shared[role]))
    if "game" in layout.shared:
        # A family's list may have all the games that it plays.
        rows = [row for row in rows if fold(row[layout.shared["game"]].text) == "wizard"] or rows
    return _split(replace(layout, rows=rows))


def _filled_down(rows: Grid, column: int) -> Iterator[Row]:
    """A date or a game's number may be written only where it changes."""
    above = ""
    for row in rows:
        if not (cell := row[column]).text:
            yield [*row[:column], cell._replace(text=above), *row[column + 1 :]]
        else:
            above = above if is_a_footer(cell.text) or not has_figures(row) else cell.text
            yield row


def _split(layout: Layout) -> list[Grid]:
    if layout.form == Form.FINAL_SCORES:
        if layout.players:
            return [[row] for row in layout.rows]
        return [game for rows in _by_game_and_date(layout) for game in _until_a_name_returns(rows, layout) if game]
    games: list[Grid] = []
    for rows in _by_game_and_date(layout):
        if games and _goes_on_past_midnight(games[-1], rows, layout):
            games[-1] += rows
        else:
            games += _until_the_rounds_restart(rows, layout)
    return games


def _by_game_and_date(layout: Layout) -> list[Grid]:
    """A row of totals or of remarks stays with the rows above it."""
    groups: dict[tuple[object, ...], Grid] = {}
    key: tuple[object, ...] = "", "", ""
    for row in layout.rows:
        game, table, date = (row[layout.shared[role]].text if role in layout.shared else "" for role in _OF_A_GAME)
        is_played = round_of(row, layout) is not None if "round" in layout.shared else has_figures(row)
        if is_played and not is_a_footer(game) and not is_a_footer(date):
            key = game, table, date_of_a_cell(date) or date
        groups.setdefault(key, []).append(row)
    games = [rows for rows in groups.values() if any(map(has_figures, rows))]
    # The game that such a row belongs to would be imported without that player.
    if games[1:] and not layout.players and (alone := next((rows[0] for rows in games if not rows[1:]), None)):
        cell = alone[next(layout.shared[role] for role in reversed(_OF_A_GAME) if role in layout.shared)]
        raise cell.fault("Cell {cell}: no other row has this row's date and game. Is it mistyped?")
    return games or [layout.rows]


def round_of(row: Row, layout: Layout) -> int | None:
    return round_number(row[layout.shared["round"]]) if "round" in layout.shared else None


def _goes_on_past_midnight(before: Grid, rows: Grid, layout: Layout) -> bool:
    rounds, later = (
        [number for row in part if (number := round_of(row, layout)) is not None] for part in (before, rows)
    )
    named = {row[layout.shared["game"]].text for row in (before[0], rows[0]) if "game" in layout.shared} - {""}
    return bool(rounds and later) and len(named) < 2 and min(later) >= max(rounds) and min(later) > min(rounds)


def _until_the_rounds_restart(rows: Grid, layout: Layout) -> list[Grid]:
    """Rows that are sorted by player restart too, and are one game."""
    numbered = [(index, number) for index, row in enumerate(rows) if (number := round_of(row, layout)) is not None]
    restarts = [(index, number) for (_above, before), (index, number) in pairwise(numbered) if number < before]
    if not restarts or any(number != numbered[0][1] for _index, number in restarts):
        return [rows]
    games = [rows[start:end] for start, end in pairwise([0, *(index for index, _number in restarts), len(rows)])]
    if not layout.players:
        names = ({fold(row[layout.shared["player"]].text) for row in game if has_figures(row)} for game in games)
        if any(len(players) < FEWEST_PLAYERS for players in names):
            return [rows]
    return games


def _until_a_name_returns(rows: Grid, layout: Layout) -> list[Grid]:
    """An evening may have had two games."""
    games: list[Grid] = [[]]
    for row in rows:
        column = layout.shared["player"]
        if row[column].text and any(fold(row[column].text) == fold(other[column].text) for other in games[-1][-40:]):
            games.append([])
        games[-1].append(row)
    return games
