"""The tables of one tab, and the games of one table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from assistant.journal.names import fold
from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.cells import Cell, Grid, Row, filled
from assistant.wizard.sheets.dates import Written, date_in, date_of_a_cell
from assistant.wizard.sheets.final_scores import find_final_scores
from assistant.wizard.sheets.headings import any_role_of, name_and_role, role_of
from assistant.wizard.sheets.layouts import BID_AND_TRICKS, Form, Layout, find_layout
from assistant.wizard.sheets.rounds import is_a_footer, round_number

_ABOUT_THE_FILE = re.compile(
    r"export|genere|generat|print|updat|download|modifi|imprim|\bmise? a jour|telecharg|erstellt|gedruckt|aktualisiert"
)
"""A date beside such a word is when the file was made, not when the game was played."""


class Piece(NamedTuple):
    """One game's rows."""

    layout: Layout
    date: Written | None
    has_a_date: bool
    """It may have one that cannot be read."""


class Tables(NamedTuple):
    pieces: list[Piece]
    unread: list[tuple[int, int]]
    """The first and the last row of each other table."""


def layouts_in(grid: Grid) -> list[Layout]:
    return [layout] if (layout := find_layout(grid)) else find_final_scores(grid)


def tables_of(grid: Grid, tab_name: str) -> Tables:
    """Where tables tell more and less, those that tell less are summaries, and are not read."""
    found = [(part, layouts_in(part)) for part in _parts(grid)]
    best = min((layout.form for _part, layouts in found for layout in layouts), default=None)
    layouts: list[Layout] = []
    unread = []
    for part, own in found:
        if own and own[0].form == best:
            layouts = _joined(layouts, own)
        elif any(map(_has_figures, part)):
            unread.append((part[0][0].row, part[-1][0].row))
    titles = {row[0].row: _day_of_play(row) for row in grid if _is_a_title(row)}
    pieces = []
    for layout in layouts:
        body = [row for row in layout.rows if row[0].row not in titles]
        for role in ("date", "game"):
            body = list(_filled_down(body, layout.shared[role])) if role in layout.shared else body
        for rows in _games_of(replace(layout, rows=body)):
            pieces.append(_dated(replace(layout, rows=rows), titles, tab_name))
    return Tables(pieces, unread)


def _has_figures(row: Row) -> bool:
    return any(cell.whole_number is not None or BID_AND_TRICKS.fullmatch(cell.text) for cell in row)


def _date_in(row: Row) -> Written | None:
    return next(filter(None, (date_in(cell.text) for cell in filled(row))), None)


def _day_of_play(title: Row) -> Written | None:
    is_of_the_file = any(_ABOUT_THE_FILE.search(fold(cell.text)) for cell in title)
    return None if is_of_the_file else _date_in(title)


def _is_a_title(row: Row) -> bool:
    """As in "Game 2", or "Saturday 7 May 2026"."""
    cells = filled(row)
    names_a_game = len(cells) == 1 and role_of(cells[0].text.split()[0]) == "game"
    return names_a_game or (len(cells) <= 3 and not _has_figures(row) and bool(_date_in(row)))


def _is_wordy(row: Row) -> bool:
    return not _has_figures(row) and len(filled(row)) > 1 and not _date_in(row)


def _is_a_heading(row: Row) -> bool:
    roles = (any_role_of(cell.text) or (name_and_role(cell.text) or "  ")[1] for cell in filled(row))
    return _is_wordy(row) and any(role in ("round", "player", "bid", "date", "game") for role in roles)


def _parts(grid: Grid) -> Iterator[Grid]:
    """A table ends where headings follow its figures. The words just above those belong to the next."""
    start, headings, has_figures = 0, list[list[str]](), False
    for index, row in enumerate(grid):
        if _has_figures(row):
            has_figures = bool(headings)
        elif _is_a_heading(row) and not _is_about_a_player(row, headings):
            texts = [cell.text for cell in row]
            stands_alone = not any(map(_is_wordy, grid[index - 1 : index] + grid[index + 1 : index + 2]))
            if has_figures and not (texts in headings and stands_alone):
                end = index - _is_wordy(grid[index - 1])
                yield grid[start:end]
                start, headings, has_figures = end, [], False
            headings.append(texts)
    yield grid[start:]


def _is_about_a_player(row: Row, headings: Sequence[list[str]]) -> bool:
    """A row without figures may hold a name that is also a heading's word. New headings have more than one such."""
    return bool(headings) and len(filled(row)) < 3 and sum(bool(any_role_of(cell.text)) for cell in row) < 2


def _joined(layouts: list[Layout], more: list[Layout]) -> list[Layout]:
    """Headings that are only repeated, as at the top of a page, start no new game."""
    if layouts and len(more) == 1 and more[0].form != Form.FINAL_SCORES:
        last, new = layouts[-1], more[0]
        if (last.shared, last.players) == (new.shared, new.players):
            return [*layouts[:-1], replace(last, rows=last.rows + new.rows)]
    return layouts + more


def _filled_down(rows: Grid, column: int) -> Iterator[Row]:
    """A date or a game's number may be written only where it changes."""
    above = ""
    for row in rows:
        if not (cell := row[column]).text:
            yield [*row[:column], cell._replace(text=above), *row[column + 1 :]]
        else:
            above = above if is_a_footer(cell.text) or not _has_figures(row) else cell.text
            yield row


def _games_of(layout: Layout) -> list[Grid]:
    if layout.form == Form.FINAL_SCORES:
        if layout.players:
            return [[row] for row in layout.rows]
        return [game for rows in _by_game_and_date(layout) for game in _until_a_name_returns(rows, layout)]
    games: list[Grid] = []
    for rows in _by_game_and_date(layout):
        if games and _goes_on_past_midnight(games[-1], rows, layout):
            games[-1] += rows
        else:
            games += _until_the_rounds_restart(rows, layout)
    return games


def _by_game_and_date(layout: Layout) -> list[Grid]:
    """A row of totals or of remarks stays with the rows above it."""
    groups: dict[tuple[str, object], Grid] = {}
    key: tuple[str, object] = "", ""
    for row in layout.rows:
        game, date = (row[layout.shared[role]].text if role in layout.shared else "" for role in ("game", "date"))
        is_played = _round_of(row, layout) is not None if "round" in layout.shared else _has_figures(row)
        if is_played and not is_a_footer(game) and not is_a_footer(date):
            key = game, date_of_a_cell(date) or date
        groups.setdefault(key, []).append(row)
    games = [rows for rows in groups.values() if any(map(_has_figures, rows))]
    # The game that such a row belongs to would be imported without that player.
    if games[1:] and not layout.players and (alone := next((rows[0] for rows in games if not rows[1:]), None)):
        cell = alone[layout.shared.get("date", layout.shared.get("game", 0))]
        raise cell.fault("Cell {cell}: no other row has this row's date and game. Is it mistyped?")
    return games or [layout.rows]


def _round_of(row: Row, layout: Layout) -> int | None:
    return round_number(row[layout.shared["round"]]) if "round" in layout.shared else None


def _goes_on_past_midnight(before: Grid, rows: Grid, layout: Layout) -> bool:
    rounds, later = (
        [number for row in part if (number := _round_of(row, layout)) is not None] for part in (before, rows)
    )
    named = {row[layout.shared["game"]].text for row in (before[0], rows[0]) if "game" in layout.shared} - {""}
    return bool(rounds and later) and len(named) < 2 and min(later) >= max(rounds) and min(later) > min(rounds)


def _until_the_rounds_restart(rows: Grid, layout: Layout) -> list[Grid]:
    """Rows that are sorted by player restart too, and are one game."""
    numbered = [(index, number) for index, row in enumerate(rows) if (number := _round_of(row, layout)) is not None]
    restarts = [(index, number) for (_above, before), (index, number) in pairwise(numbered) if number < before]
    if not restarts or any(number != numbered[0][1] for _index, number in restarts):
        return [rows]
    games = [rows[start:end] for start, end in pairwise([0, *(index for index, _number in restarts), len(rows)])]
    if not layout.players:
        names = ({fold(row[layout.shared["player"]].text) for row in game if _has_figures(row)} for game in games)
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


def _dated(layout: Layout, titles: Mapping[int, Written | None], tab_name: str) -> Piece:
    """By its column; or else by the nearest title above it; or else by the tab's name."""
    if written := _date_cell(layout):
        return Piece(layout, date_of_a_cell(written.text), has_a_date=True)
    above = [date for row, date in titles.items() if date and layout.rows and row < layout.rows[0][0].row]
    date = above[-1] if above else date_in(tab_name)
    return Piece(layout, date, bool(date))


def _date_cell(layout: Layout) -> Cell | None:
    if "date" in layout.shared:
        return next((cell for row in layout.rows if (cell := row[layout.shared["date"]]).text), None)
    heading = layout.headings[-1][layout.shared.get("total", 0)]
    return heading if layout.form == Form.FINAL_SCORES and date_in(heading.text) else None
