"""Every game in a file, and all else that is in it."""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from assistant.journal.encoding import decode
from assistant.journal.names import Names, fold
from assistant.journal.refusal import Ambiguous, Choose, Refusal, Unreadable, Unsure
from assistant.wizard.journal import replay
from assistant.wizard.rules.game import Game
from assistant.wizard.sheets.games import AS_ABOVE
from assistant.wizard.sheets.infer.importing import Given, Imported, import_rounds
from assistant.wizard.sheets.infer.results import import_points, import_result
from assistant.wizard.sheets.layouts.finding import HEADINGS_WITHIN, layout_in, likeliest_headings, why_no_layout
from assistant.wizard.sheets.layouts.headings import A_PLAYER, NOTHING, any_role_of, role_of, roles_of
from assistant.wizard.sheets.layouts.layout import Column, Form, has_figures
from assistant.wizard.sheets.read.cells import Cell, Grid, Tab, filled, grid_of
from assistant.wizard.sheets.read.dates import Order, order_of, which_order
from assistant.wizard.sheets.read.texts import tab_of_a_text
from assistant.wizard.sheets.read.workbooks import OLDER_EXCEL, ZIP, tabs_of_a_workbook
from assistant.wizard.sheets.tables import SheetGame, check_number_of_games, tables_of

# Enough to hold the headings and some rows under them. A tab that has no game is read no further.
FIRST_ROWS = HEADINGS_WITHIN + 20
MOST_TABS_EXPLAINED = 5
_OF_A_SEASON = re.compile(r"classement|standing|ranking|leader|league|season|saison|total|recap|summary|rangliste")


GamesByTab = list[tuple[str, SheetGame]]
"""Each with the name of its tab."""


@dataclass
class Contents:
    games: list[Imported] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    """Of games that cannot be read."""
    other_tabs: dict[str, Refusal] = field(default_factory=dict)
    """Why each holds no game."""
    hidden_tabs: list[str] = field(default_factory=list)
    other_tables: list[tuple[str, int, int]] = field(default_factory=list)
    """The tab, and the first and the last row."""
    other_rows: dict[str, list[Cell]] = field(default_factory=dict)
    """By tab."""
    columns: list[Column] = field(default_factory=list)
    headings: list[Column] = field(default_factory=list)
    """The likeliest, of tabs that gave no game."""
    meant: dict[str, Column] = field(default_factory=dict)
    """The headings to which a player has given a meaning, by what they called each."""
    repeated: int = 0
    """Final scores of games whose rounds are in the file too."""
    left_out: int = 0
    """Final scores of other games, where only one game was wanted."""

    @property
    def why_no_game(self) -> Refusal | None:
        return None if self.games else _no_game(self)

    def only_game(self) -> Imported:
        """One game's rounds are that, even beside a list of earlier results."""
        if why := self.why_no_game:
            raise why
        if len(in_full := [found for found in self.games if not found.game.result]) == 1:
            self.left_out, self.games = len(self.games) - 1, in_full
        if len(self.games) + len(self.refused) > 1:
            tabs = list(dict.fromkeys(game.tab for game in self.games))
            raise Ambiguous("This file holds {count} games.", count=len(self.games) + len(self.refused)).remedied_by(
                Choose("into", "FOLDER"), *([Choose("sheet")] if tabs != [""] else [])
            )
        return self.games[0]


def tabs_of(data: bytes) -> list[Tab]:
    return tabs_of_a_workbook(data) if data.startswith((ZIP, OLDER_EXCEL)) else [tab_of_a_text(decode(data))]


def read_tabs(tabs: Sequence[Tab], given: Given, *, may_drop_a_date: bool = False) -> Contents:
    """It raises `Unsure` where it must ask. With `may_drop_a_date`, a single game may go without an ambiguous date."""
    contents = Contents()
    games = [(tab.name, game) for tab in _wanted(tabs, given, contents) for game in _games_in(tab, given, contents)]
    games = _without(games, contents, _is_a_template, Refusal("Nothing has been played in it."))
    league_table = Refusal("Its totals may be a whole season's. If they are one game's, give it a date.")
    games = _without(games, contents, _may_be_a_league_table, league_table)
    check_number_of_games(len(games))
    dates = [game.date for _tab, game in games if game.date]
    order = given.dates or order_of(dates)
    can_do_without = may_drop_a_date and len(games) == 1 and games[0][1].layout.form != Form.FINAL_SCORES
    if not order and not can_do_without and (ambiguous := [date for date in dates if date.is_ambiguous]):
        raise which_order(ambiguous[0])
    for tab, game in games:
        try:
            if dates:
                _check_is_no_other_row(game)
            contents.games.append(replace(_imported(game, order, given), tab=tab))
        except Unsure:
            raise
        except Refusal as refusal:
            if refusal.line is None and len(games) > 1 and game.layout.rows:
                refusal.line = game.layout.rows[0][0].row
            contents.refused.append(_in_tab(tab, refusal))
    _drop_repeated_results(contents)
    return contents


def _wanted(tabs: Sequence[Tab], given: Given, contents: Contents) -> Sequence[Tab]:
    named = {tab.name: tab for tab in tabs}
    if given.tab is not None and "" not in named:
        return [named.get(given.tab) or named[Names({name: [name] for name in named}).find(given.tab)]]
    contents.hidden_tabs = [tab.name for tab in tabs if tab.is_hidden]
    return [tab for tab in tabs if not tab.is_hidden]


def _games_in(tab: Tab, given: Given, contents: Contents) -> list[SheetGame]:
    tops, unreadable, refused = [], None, len(contents.refused)
    for reading in tab.readings:
        try:
            tops.append((_as_meant(grid_of(reading(), FIRST_ROWS), given.columns, contents), reading))
        except Refusal as refusal:
            unreadable = refusal
    # With the wrong separator, a remark may look like headings.
    for top, reading in sorted(tops, key=lambda each: -len(likeliest_headings(each[0])[0])):
        try:
            if not _may_hold_a_game(top, given):
                continue
            grid = _as_meant(grid_of(reading()), given.columns, contents)
            if (tables := tables_of(grid, tab.name, given.layout)).games:
                contents.other_tables += [(tab.name, *rows) for rows in tables.unread]
                contents.other_rows |= {tab.name: tables.left_out} if tables.left_out else {}
                contents.columns += tables.columns
                return tables.games
        except Unsure:
            raise
        except Refusal as refusal:
            contents.refused.append(_in_tab(tab.name, refusal))
            break
    roles, headings = likeliest_headings(*(top for top, _reading in tops))
    contents.headings += map(Column, filled(headings), (role or NOTHING for role in roles_of(filled(headings))))
    if len(contents.refused) == refused:
        contents.other_tabs[tab.name] = unreadable or why_no_layout(roles, headings)
    return []


def _may_hold_a_game(first_rows: Grid, given: Given) -> bool:
    """What the first rows leave open, the others may settle."""
    try:
        return layout_in(first_rows, given.layout) is not None
    except Unsure:
        return True


def _as_meant(grid: Grid, meanings: Mapping[str, str], contents: Contents) -> Grid:
    """With the roles that a player has given to headings, and without the columns that are to be left out."""
    if not meanings:
        return grid
    by_heading = {fold(key): key for key in meanings}
    headings = likeliest_headings(grid)[1]
    names = next((cell.column for cell in headings if any_role_of(cell.text) == "player"), 0)
    by_letter = {cell: key for cell in headings if (key := by_heading.get(cell.letters.lower()))}
    meant, left_out = [], set[int]()
    for row in grid:
        keys = {cell: key for cell in row if (key := by_heading.get(fold(cell.text)) or by_letter.get(cell))}
        contents.meant |= {key: Column(cell, meanings[key]) for cell, key in keys.items()}
        roles = {cell.column: meanings[key] for cell, key in keys.items()}
        if has_figures(row):  # The players are down the side, or each has a row.
            if roles.get(names) == NOTHING:
                continue
            roles = {column: role for column, role in roles.items() if role == A_PLAYER}
        left_out |= {column for column, role in roles.items() if role == NOTHING}
        meant.append(
            [
                cell._replace(text="") if cell.column in left_out else cell._replace(meant=roles.get(cell.column, ""))
                for cell in row
            ]
        )
    return meant


def _without(
    games: GamesByTab, contents: Contents, is_no_game: Callable[[str, SheetGame], bool], why: Refusal
) -> GamesByTab:
    """Where the file has nothing else, they are what it was opened for."""
    kept = [(tab, game) for tab, game in games if not is_no_game(tab, game)]
    with_a_game = {tab for tab, _game in kept}
    for tab, game in games if kept else ():
        if tab not in with_a_game:
            contents.other_tabs[tab] = why
        elif game.layout.rows and is_no_game(tab, game):
            contents.other_tables.append((tab, game.layout.rows[0][0].row, game.layout.rows[-1][0].row))
    return kept or games


def _is_a_template(tab: str, game: SheetGame) -> bool:
    return game.layout.is_blank


def _may_be_a_league_table(tab: str, game: SheetGame) -> bool:
    is_one_evening = game.date or role_of(tab.partition(" ")[0]) == "game"
    is_a_list = game.layout.form == Form.FINAL_SCORES and game.layout.is_a_bare_list
    return is_a_list and (not is_one_evening or bool(_OF_A_SEASON.search(fold(tab))))


def _check_is_no_other_row(game: SheetGame) -> None:
    """Among dated games, words in place of the date may as well be "Carried over"."""
    cell = game.date_cell
    is_a_row = game.layout.form == Form.FINAL_SCORES and game.layout.players
    if is_a_row and cell and re.fullmatch(r"[^\d]*[^\W\d]{2}[^\d]*", cell.text):
        raise cell.fault('Cell {cell}: expected a date, and found "{text}".', text=cell.text[:40])


def _imported(game: SheetGame, order: Order | None, given: Given) -> Imported:
    date = game.date.read(order) if game.date else None
    read = {Form.FINAL_SCORES: import_result, Form.POINTS_ALONE: import_points}.get(game.layout.form, import_rounds)
    imported = read(game.layout, date, given)
    remarks = {"ambiguous-date" if game.date else "no-date"} if (game.date or game.date_cell) and not date else set()
    doubts: dict[str, object] = {"other-date": game.other_date, "future": date and date > datetime.date.today()}
    doubts["date-above"] = date and game.date_cell and game.date_cell.meant == AS_ABOVE
    remarks |= {doubt for doubt, holds in doubts.items() if holds}
    row = game.layout.rows[0][0].row
    return replace(imported, inferred=imported.inferred | remarks, row=row, date_cell=game.date_cell)


def _in_tab(tab: str, refusal: Refusal) -> Refusal:
    if not tab:
        return refusal
    placed = Unreadable("Tab “{tab}”: {why}", tab=tab, why=refusal).remedied_by(*refusal.remedies)
    placed.line = refusal.line
    return placed


def _no_game(contents: Contents) -> Refusal:
    reasons = contents.refused or [_in_tab(tab, why) for tab, why in contents.other_tabs.items()]
    if contents.hidden_tabs and not contents.refused:
        hidden = Refusal("Hidden tabs are read only if they are named: {tabs}.", tabs=contents.hidden_tabs)
        reasons.append(hidden.remedied_by(Choose("sheet")))
    different = list({str(reason): reason for reason in reasons}.values())
    if len(different) == 1:
        return different[0]
    told = "\n".join(map(str, different[:MOST_TABS_EXPLAINED])) + "\n…" * (len(different) > MOST_TABS_EXPLAINED)
    remedies = dict.fromkeys(remedy for reason in different for remedy in reason.remedies)
    return Unreadable("No game in this file could be read.\n{reasons}", reasons=told).remedied_by(*remedies)


def _drop_repeated_results(contents: Contents) -> None:
    """A list of results may repeat the games of the other tabs, and have the date that one of those lacks."""

    def totals(game: Game) -> frozenset[tuple[str, int]]:
        return frozenset(zip(map(fold, game.players), game.totals, strict=True))

    games = dict(enumerate(contents.games))
    in_full: dict[object, list[int]] = defaultdict(list)
    for index, found in games.items():
        in_full[totals(found.game), found.game.date] += [] if found.game.result else [index]
    scored = {totals(found.game) for found in games.values() if not found.game.result}
    for index, result in [(index, found.game) for index, found in games.items() if found.game.result]:
        if in_full[totals(result), result.date] or (not result.date and totals(result) in scored):
            del games[index]
        elif undated := in_full[totals(result), None]:
            del games[index]
            found = games[other := undated.pop(0)]
            lines = [found.lines[0], f"date {result.date}", *found.lines[1:]]
            games[other] = replace(found, lines=lines, game=replay(lines), inferred=found.inferred - {"no-date"})
    contents.repeated, contents.games = len(contents.games) - len(games), list(games.values())
