"""The games of one table: where each starts, and which rows are none."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import add, eq, sub

from assistant.journal.names import fold
from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.infer.rounds import is_a_footer
from assistant.wizard.sheets.layouts.layout import Form, Layout, has_figures, round_number
from assistant.wizard.sheets.layouts.players import BEYOND_CHANCE, RULES, is_a_name, whose
from assistant.wizard.sheets.read.cells import Cell, Grid, Row
from assistant.wizard.sheets.read.dates import date_of_a_cell

AS_ABOVE = "as above"
"""What an empty cell is taken to mean."""
_TELL_GAMES_APART = ("game", "stage", "table", "date")


def games_of(layout: Layout) -> list[Grid]:
    rows = _without_summaries(layout) if layout.form == Form.FINAL_SCORES else layout.rows
    is_a_row_a_game = layout.form == Form.FINAL_SCORES and bool(layout.players)
    if "date" in layout.shared and not is_a_row_a_game:
        _check_dates([row[layout.shared["date"]] for row in rows if has_figures(row)])
    for role in layout.shared.keys() & _TELL_GAMES_APART:
        rows = list(_filled_down(rows, layout.shared[role], is_sure=is_a_row_a_game))
    if "game" in layout.shared:
        # A family's list may have all the games that it plays.
        rows = [row for row in rows if fold(row[layout.shared["game"]].text).strip("*? ") == "wizard"] or rows
    if is_a_row_a_game:
        return [[row] for row in rows]
    games: list[Grid] = []
    for alike in _by_game_and_date(replace(layout, rows=rows)):
        if layout.form == Form.FINAL_SCORES:
            games += _until_a_name_returns(alike, layout.shared["player"])
        elif games and _goes_on_past_midnight(games[-1], alike, layout):
            games[-1] += alike
        else:
            games += _until_the_rounds_restart(alike, layout)
    return _without_derived_rows(games, layout) if layout.form == Form.FINAL_SCORES else games


def _without_derived_rows(games: list[Grid], layout: Layout) -> list[Grid]:
    """Whatever it is called, a last row that always follows from those above it is no player's."""
    player, total = layout.shared["player"], layout.shared["total"]
    last_rows = defaultdict[str, list[tuple[Row, list[float]]]](list)
    for *above, last in filter(None, games):
        scores = [figure for row in above if (figure := row[total].figure) is not None]
        if len(scores) >= FEWEST_PLAYERS and not last[player].meant and "ended" not in layout.shared:
            last_rows[last[player].text].append((last, scores))
    times, derived = Counter(row[player].text for rows in games for row in rows), set()
    for name, own in last_rows.items():
        rules = (rule for rule in RULES if all(row[total].figure == round(rule(scores), 2) for row, scores in own))
        if len(own) == times[name] and (fitting := list(rules)):
            if len(own) >= BEYOND_CHANCE:
                derived.add(name)
            elif sum in fitting:
                raise whose(own[0][0][player], own[0][0][total])
    return [[row for row in rows if row[player].text not in derived] for rows in games]


def _without_summaries(layout: Layout) -> Grid:
    """A row is left out only if it is empty, is called a summary, or follows from the games above it."""
    if "ended" in layout.shared:
        return layout.rows
    if not layout.players:
        named = (row for row in layout.rows if row[layout.shared["player"]].text or row[layout.shared["total"]].text)
        cells = ((row, row[layout.shared["player"]]) for row in named)
        return [row for row, name in cells if name.meant or (is_a_name(name.text) and not is_a_footer(row[0].text))]
    kept, above = list[Row](), _GamesAbove([own["total"] for own in layout.players.values()])
    for row in layout.rows:
        labels = [row[layout.shared[role]].text for role in ("date", "game", "count") if role in layout.shared]
        is_named = any(map(date_of_a_cell, labels)) or any(label.isdecimal() for label in labels)
        is_a_summary = is_a_footer(row[0].text) or not is_a_name(row[0].text) or (not is_named and above.lead_to(row))
        if not is_a_summary and any(row[column].text for column in above.columns):
            kept.append(row)
            above.add(row)
    return kept


class _GamesAbove:
    """Each player's running total and best score, kept up row by row."""

    def __init__(self, columns: Sequence[int]) -> None:
        self.columns, self._count = columns, 0
        self._best = self._sums = (0,) * len(columns)
        self._counts_by_sums = {self._sums: 0}
        """After how many games the running totals first stood so."""

    def add(self, row: Row) -> None:
        scores = self._scores(row)
        self._best = tuple(map(max, self._best, scores)) if self._count else scores
        self._sums = tuple(map(add, self._sums, scores))
        self._count += 1
        self._counts_by_sums.setdefault(self._sums, self._count)

    def lead_to(self, row: Row) -> bool:
        """Is it the sum of the last few games, each player's best, or figures such as means, which are no scores?"""
        scores = self._scores(row)
        games_summed = self._count - self._counts_by_sums.get(tuple(map(sub, self._sums, scores)), self._count)
        in_tens = [figure % 10 == 0 for column in self.columns if (figure := row[column].figure) is not None]
        is_all_but_a_slip = self._count > 1 and sum(map(eq, scores, self._sums)) >= max(2, len(scores) - 1)
        is_a_sum = games_summed > 1 or (games_summed == 1 and bool(row[0].text)) or (is_all_but_a_slip and all(scores))
        return is_a_sum or (self._count > 1 and scores == self._best) or 2 * sum(in_tens) <= len(in_tens)

    def _scores(self, row: Row) -> tuple[int, ...]:
        return tuple(row[column].whole_number or 0 for column in self.columns)


def _filled_down(rows: Grid, column: int, *, is_sure: bool) -> Iterator[Row]:
    """A date or a game's number may be written only where it changes. If not, an empty cell may be of either game."""
    texts = [row[column].text for row in rows if has_figures(row)]
    is_on_every_row, above = any(one == other != "" for one, other in pairwise(texts)), ""
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        if (cell := row[column]).text:
            above = above if is_a_footer(cell.text) or not _has_a_player(row, column) else cell.text
        elif is_on_every_row and not is_sure and below and below[column].text not in ("", above) and has_figures(row):
            raise _of_which_game(cell)
        yield row if cell.text else [*row[:column], cell._replace(text=above, meant=AS_ABOVE), *row[column + 1 :]]


def _check_dates(cells: Row) -> None:
    """One that cannot be read, among those that can, would cut its game in two."""
    times = Counter(cell.text for cell in cells if cell.text and not is_a_footer(cell.text))
    odd = [cell for cell in cells if times[cell.text] == 1 and not date_of_a_cell(cell.text)]
    if odd and any(count > 1 and date_of_a_cell(text) for text, count in times.items()):
        raise odd[0].fault('Cell {cell}: expected a date, and found "{text}".', text=odd[0].text[:40])


def _has_a_player(row: Row, column: int) -> bool:
    return has_figures(row) or bool(date_of_a_cell(row[column].text))


def _of_which_game(cell: Cell) -> Exception:
    return cell.fault("Cell {cell}: this row may belong to either of two games. Number them in a column headed Game.")


def _by_game_and_date(layout: Layout) -> list[Grid]:
    """A row of totals or of remarks stays with the rows above it."""
    columns = [layout.shared[role] for role in _TELL_GAMES_APART if role in layout.shared]
    groups: dict[tuple[object, ...], Grid] = {}
    key: tuple[object, ...] = ()
    for row in layout.rows:
        texts = [row[column].text for column in columns]
        is_played = layout.form == Form.FINAL_SCORES or round_of(row, layout) is not None or has_figures(row)
        if is_played and not any(is_a_footer(text) for text in [*texts, *_round_label(row, layout)]):
            key = tuple(date_of_a_cell(text) or text for text in texts)
        groups.setdefault(key, []).append(row)
    games = [rows for rows in groups.values() if layout.form == Form.FINAL_SCORES or any(map(has_figures, rows))]
    # The game that such a row belongs to would be imported without that player.
    if games[1:] and not layout.players and (alone := next((rows[0] for rows in games if not rows[1:]), None)):
        cell = min((alone[i] for i in columns), key=lambda c: sum(row[c.column].text == c.text for row in layout.rows))
        raise cell.fault("Cell {cell}: no other row has this row's date and game. Is it mistyped?")
    return games or [layout.rows]


def _round_label(row: Row, layout: Layout) -> list[str]:
    return [row[layout.shared["round"]].text] if "round" in layout.shared else []


def round_of(row: Row, layout: Layout) -> int | None:
    return round_number(row[layout.shared["round"]]) if "round" in layout.shared else None


def _goes_on_past_midnight(before: Grid, rows: Grid, layout: Layout) -> bool:
    rounds, later = ([n for row in part if (n := round_of(row, layout)) is not None] for part in (before, rows))
    named = {row[layout.shared["game"]].text for row in (before[0], rows[0]) if "game" in layout.shared} - {""}
    return bool(rounds and later) and len(named) < 2 and min(later) >= max(rounds) and min(later) > min(rounds)


def _until_the_rounds_restart(rows: Grid, layout: Layout) -> list[Grid]:
    """Rows that are sorted by player restart too, and are one game."""
    numbered = [(index, number) for index, row in enumerate(rows) if (number := round_of(row, layout)) is not None]
    restarts = [(index, number) for (_above, before), (index, number) in pairwise(numbered) if number < before]
    if not restarts or any(number != numbered[0][1] for _index, number in restarts):
        return [rows]
    for (_above, before), (index, number), (_below, after) in zip(numbered, numbered[1:], numbered[2:], strict=False):
        if number < before and after == before + 2 and layout.players:  # The rounds go on below it.
            raise _of_which_game(rows[index][layout.shared["round"]])
    games = [rows[start:end] for start, end in pairwise([0, *(index for index, _number in restarts), len(rows)])]
    if layout.players:
        return games
    names = [[fold(row[layout.shared["player"]].text) for row in game if has_figures(row)] for game in games]
    if any(len(set(players)) < FEWEST_PLAYERS for players in names):
        return [rows]
    for last in (game[-1] for game in games[:-1] if has_figures(game[-1]) and round_of(game[-1], layout) is None):
        if not any(is_a_footer(cell.text) for cell in last) and last[layout.shared["round"]].text:
            raise _of_which_game(last[layout.shared["round"]])
    return games


def _until_a_name_returns(rows: Grid, column: int) -> list[Grid]:
    """An evening may have had two games. Someone who is listed between them may have played either."""
    games: list[dict[object, Row]] = [{}]
    for row in rows:
        if row[column].is_broken and len(rows) > len({each[column].text for each in rows}):
            raise row[column].fault("Cell {cell}: the player's name is missing.")
        if (name := fold(row[column].text) or row[column]) in games[-1]:
            games.append({})
        games[-1][name] = row
    for one, other in pairwise(games):
        (last_name, last), first = next(reversed(one.items())), next(iter(other.values()))
        is_parted = first[0].row > last[0].row + 1
        if len(other) < FEWEST_PLAYERS or (last_name not in other and len(one) > FEWEST_PLAYERS and not is_parted):
            raise _of_which_game((first if len(other) < FEWEST_PLAYERS else last)[column])
    return [list(game.values()) for game in games if game]
