"""The tables of one tab, and the date of each game in them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from assistant.journal.names import fold
from assistant.journal.refusal import Refusal
from assistant.wizard.sheets.games import games_of, round_of
from assistant.wizard.sheets.layouts.finding import layout_in
from assistant.wizard.sheets.layouts.headings import any_role_of, role_of, roles_named_in
from assistant.wizard.sheets.layouts.layout import AWAY, Column, Form, Layout, has_figures
from assistant.wizard.sheets.read.cells import Cell, Grid, Row, filled
from assistant.wizard.sheets.read.dates import Written, date_in, date_of_a_cell

MOST_GAMES = 10_000

_ABOUT_THE_FILE = re.compile(
    r"\b(export(e|ed|iert)?|generated|genere|print(ed)?|updated?|download(ed)?|modified|modifie|imprime|mise? a jour"
    r"|telecharge|erstellt|gedruckt|aktualisiert)\b"
)
"""A date beside such a word is when the file was made, not when the game was played."""


class SheetGame(NamedTuple):
    """One game's rows."""

    layout: Layout
    date: Written | None
    date_cell: Cell | None = None
    other_date: Written | None = None
    """A title's, where the tab's name has another."""


class Tables(NamedTuple):
    games: list[SheetGame]
    unread: list[tuple[int, int]]
    """The first and the last row of each other table."""
    left_out: list[Cell]
    """The first cell of each row that is no game of Wizard, such as a month's totals."""
    columns: list[Column]


def check_number_of_games(games: int) -> None:
    if games > MOST_GAMES:
        raise Refusal("A file holds at most {games} games. Split it into several.", games=MOST_GAMES)


def tables_of(grid: Grid, tab_name: str, chosen: str | None) -> Tables:
    """Where tables tell more and less, those that tell less are summaries, and are not read."""
    found = _tables(list(_with_whole_headings(grid)), chosen)
    best = min((layout.form for _part, layout in found if layout), default=None)
    layouts: list[Layout] = []
    unread = []
    for part, own in found:
        if own and own.form == best:
            _join(layouts, own)
        elif any(map(has_figures, part)):
            unread.append((part[0][0].row, part[-1][0].row))
    titles = {row[0].row: _day_of_play(row) for row in grid if _is_a_title(row)}
    games, left_out = [], list[Cell]()
    for layout in layouts:
        body = [row for row in layout.rows if row[0].row not in titles or _is_of_a_game(row, layout)]
        own_games = games_of(replace(layout, rows=body))
        games += [replace(layout, rows=rows) for rows in own_games]
        read = {row[0][:2] for rows in own_games for row in rows}
        left_out += [filled(row)[0] for row in body if has_figures(row) and row[0][:2] not in read]
    check_number_of_games(len(games))
    dated_titles = [(row, date) for row, date in titles.items() if date]
    dated = [_dated(game, dated_titles, date_in(tab_name), is_alone=len(games) == 1) for game in games]
    return Tables(dated, unread, left_out, [column for layout in layouts for column in layout.columns])


def _with_whole_headings(grid: Grid) -> Iterator[Row]:
    """Where the players change, the new names may be written without "Date" or "Round" in front of them."""
    corner = ""
    for row, below in pairwise([*grid, []]):
        if any_role_of(row[0].text) in ("date", "game", "round", "count") and _is_wordy(row):
            corner = row[0].text
        elif corner and not row[0].text and _is_wordy(row) and _names_the_figures(row, below):
            yield [row[0]._replace(text=corner), *row[1:]]
            continue
        yield row


def _names_the_figures(row: Row, below: Row) -> bool:
    above_figures = [row[cell.column].text for cell in below[1:] if has_figures([cell])]
    return bool(above_figures) and not roles_named_in(row) and not any(map(AWAY.fullmatch, above_figures))


def _tables(grid: Grid, chosen: str | None) -> list[tuple[Grid, Layout | None]]:
    """A remark may look like headings: if the rounds go on below it, it was none."""
    found: list[tuple[Grid, Layout | None]] = []
    for part in _parts(grid):
        layout, (rows, above) = layout_in(part, chosen), found[-1] if found else ([], None)
        if layout or not above or not _goes_on(rows, above, part):
            found.append((part, layout))
        else:
            rows += part
            above.rows.extend(row for row in part if not _is_a_heading(row))
    return found


def _goes_on(rows: Grid, layout: Layout, part: Grid) -> bool:
    last = next((number for row in reversed(layout.rows) if (number := round_of(row, layout))), 1)
    first = next((round_of(row, layout) for row in part if has_figures(row)), None)
    follows_at_once = bool(layout.rows) and part[0][0].row == rows[-1][0].row + 1
    return layout.form != Form.FINAL_SCORES and (follows_at_once or (first or 0) >= last)


def _date_in(row: Row) -> Written | None:
    return next(filter(None, (date_in(cell.text) for cell in filled(row))), None)


def _day_of_play(title: Row) -> Written | None:
    is_of_the_file = any(_ABOUT_THE_FILE.search(fold(cell.text)) for cell in title)
    return None if is_of_the_file else _date_in(title)


def _is_a_title(row: Row) -> bool:
    """As in "Game 2", or "Saturday 7 May 2026"."""
    cells = filled(row)
    names_a_game = len(cells) == 1 and role_of(cells[0].text.split()[0]) == "game"
    return names_a_game or (len(cells) <= 3 and not has_figures(row) and bool(_date_in(row)))


def _is_of_a_game(row: Row, layout: Layout) -> bool:
    """A date and scores that cannot be read look like a title."""
    own = [layout.shared.get("player"), *(column for each in layout.players.values() for column in each.values())]
    return "date" in layout.shared and any(
        row[column].text for column in own if column is not None and not date_in(row[column].text)
    )


def _is_wordy(row: Row) -> bool:
    return not has_figures(row) and len(filled(row)) > 1 and not _date_in(row)


def _is_a_heading(row: Row) -> bool:
    return _is_wordy(row) and bool(roles_named_in(row) & {"round", "player", "bid", "date", "game"})


def _parts(grid: Grid) -> Iterator[Grid]:
    """A table ends where headings follow its figures. The words just above those belong to the next."""
    start, headings, below_figures = 0, list[list[str]](), False
    for index, row in enumerate(grid):
        if has_figures(row):
            below_figures = bool(headings)
        elif _is_a_heading(row) and not _is_about_a_player(row, headings):
            texts = [cell.text for cell in row]
            stands_alone = not any(map(_is_wordy, grid[index - 1 : index] + grid[index + 1 : index + 2]))
            if below_figures and not (texts in headings and stands_alone):
                end = index - _is_wordy(grid[index - 1])
                yield grid[start:end]
                start, headings, below_figures = end, [], False
            headings.append(texts)
    yield grid[start:]


def _is_about_a_player(row: Row, headings: Sequence[list[str]]) -> bool:
    """A row without figures may hold a name that is also a heading's word. New headings have more than one such."""
    return bool(headings) and len(filled(row)) < 3 and sum(bool(any_role_of(cell.text)) for cell in row) < 2


def _join(layouts: list[Layout], new: Layout) -> None:
    """Headings that are only repeated, as at the top of a page, start no new game."""
    last = layouts[-1] if layouts and new.form != Form.FINAL_SCORES else None
    if last and (last.shared, last.players) == (new.shared, new.players):
        last.rows.extend(new.rows)
    else:
        layouts.append(new)


def _dated(
    layout: Layout, titles: Sequence[tuple[int, Written]], of_the_tab: Written | None, *, is_alone: bool
) -> SheetGame:
    """By its column; or else by the nearest title above it; or else by the tab's name.

    For a tab's only game the name comes before the title, which is often copied along from the evening before.
    """
    cells = [row[layout.shared["date"]] for row in layout.rows if "date" in layout.shared]
    if written := filled(cells):
        return SheetGame(layout, date_of_a_cell(written[0].text), written[0])
    above = bisect_left(titles, layout.rows[0][0].row, key=lambda title: title[0]) if layout.rows else 0
    title = titles[above - 1][1] if above else None
    if title and of_the_tab and is_alone and not set(title) & set(of_the_tab) - {None}:
        return SheetGame(layout, of_the_tab, other_date=title)
    return SheetGame(layout, title or of_the_tab, None if "ended" in layout.shared else next(iter(cells), None))
