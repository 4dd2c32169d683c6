"""Every game in a file, and all else that is in it."""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from assistant.journal.names import Names, fold
from assistant.journal.refusal import Ambiguous, Choose, Refusal, Unreadable
from assistant.wizard.journal import replay
from assistant.wizard.rules.game import Game
from assistant.wizard.sheets.infer.importing import Given, Imported, import_rounds
from assistant.wizard.sheets.infer.results import import_result
from assistant.wizard.sheets.layouts.final_scores import is_a_bare_list
from assistant.wizard.sheets.layouts.headings import role_of
from assistant.wizard.sheets.layouts.layout import HEADINGS_WITHIN, Form
from assistant.wizard.sheets.layouts.missing_headings import likeliest_headings, what_is_lacking
from assistant.wizard.sheets.read.cells import Grid, grid_of
from assistant.wizard.sheets.read.dates import AmbiguousDates, Order, order_of
from assistant.wizard.sheets.read.tabs import Reading, Tab, tab_of_a_text
from assistant.wizard.sheets.read.workbooks import is_workbook, tabs_of_a_workbook
from assistant.wizard.sheets.tables import Piece, check_number_of_games, layouts_in, tables_of

# Enough to hold the headings and some rows under them. A tab that has no game is read no further.
FIRST_ROWS = HEADINGS_WITHIN + 20
MOST_TABS_EXPLAINED = 5
_OF_A_SEASON = re.compile(r"classement|standing|ranking|leader|league|season|saison|total|recap|summary|rangliste")


Pieces = list[tuple[str, Piece]]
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
    other_rows: dict[str, list[int]] = field(default_factory=dict)
    """By tab."""
    repeated: int = 0
    """Final scores of games whose rounds are in the file too."""
    left_out: int = 0
    """Final scores of other games, where only one game was wanted."""

    def only_game(self) -> Imported:
        """One game's rounds are that, even beside a list of earlier results."""
        if len(in_full := [found for found in self.games if not found.game.result]) == 1:
            self.left_out, self.games = len(self.games) - 1, in_full
        if len(self.games) + len(self.refused) > 1:
            tabs = list(dict.fromkeys(game.tab for game in self.games))
            raise Ambiguous("This file holds {count} games.", count=len(self.games) + len(self.refused)).remedied_by(
                Choose("into", "FOLDER"), *([Choose("sheet")] if tabs != [""] else [])
            )
        return self.games[0]


def read_file(data: bytes, given: Given, *, may_drop_a_date: bool = False) -> Contents:
    """Refused unless it has a game. With `may_drop_a_date`, a single game may go without an ambiguous date."""
    contents = Contents()
    pieces = [(tab.name, piece) for tab in _tabs(data, given, contents) for piece in _pieces(tab, contents)]
    pieces = _without(pieces, contents, _is_a_template, Refusal("Nothing has been played in it."))
    league_table = Refusal("Its totals may be a whole season's. If they are one game's, give it a date.")
    pieces = _without(pieces, contents, _may_be_a_league_table, league_table)
    check_number_of_games(len(pieces))
    dates = [piece.date for _tab, piece in pieces if piece.date]
    order = given.dates or order_of(dates)
    can_do_without = may_drop_a_date and len(pieces) == 1 and pieces[0][1].layout.form != Form.FINAL_SCORES
    if not order and not can_do_without and (ambiguous := [date for date in dates if date.is_ambiguous]):
        raise AmbiguousDates(ambiguous[0])
    for tab, piece in pieces:
        try:
            contents.games.append(replace(_imported(piece, order, given), tab=tab))
        except Refusal as refusal:
            if refusal.line is None and len(pieces) > 1 and piece.layout.rows:
                refusal.line = piece.layout.rows[0][0].row
            contents.refused.append(_in_tab(tab, refusal))
    if not contents.games:
        raise _no_game(contents)
    _drop_repeated_results(contents)
    return contents


def _tabs(data: bytes, given: Given, contents: Contents) -> list[Tab]:
    if not is_workbook(data):
        return [tab_of_a_text(data)]
    tabs = {tab.name: tab for tab in tabs_of_a_workbook(data)}
    if given.tab is not None:
        return [tabs.get(given.tab) or tabs[Names({name: [name] for name in tabs}).find(given.tab)]]
    contents.hidden_tabs = [tab.name for tab in tabs.values() if tab.is_hidden]
    return [tab for tab in tabs.values() if not tab.is_hidden]


def _pieces(tab: Tab, contents: Contents) -> list[Piece]:
    tops: dict[Reading, Grid] = {}
    unreadable = None
    for reading in tab.readings:
        try:
            tops[reading] = grid_of(reading(), FIRST_ROWS)
        except Refusal as refusal:
            unreadable = refusal
    # With the wrong separator, a remark may look like headings.
    for reading, top in sorted(tops.items(), key=lambda item: -len(likeliest_headings(item[1])[0])):
        try:
            if layouts_in(top) and (tables := tables_of(grid_of(reading()), tab.name)).pieces:
                contents.other_tables += [(tab.name, *rows) for rows in tables.unread]
                contents.other_rows |= {tab.name: tables.left_out} if tables.left_out else {}
                return tables.pieces
        except Refusal as refusal:
            contents.refused.append(_in_tab(tab.name, refusal))
            return []
    contents.other_tabs[tab.name] = unreadable or what_is_lacking(list(tops.values()))
    return []


def _without(pieces: Pieces, contents: Contents, is_no_game: Callable[[str, Piece], bool], why: Refusal) -> Pieces:
    """Where the file has nothing else, they are what it was opened for."""
    kept = [(tab, piece) for tab, piece in pieces if not is_no_game(tab, piece)]
    with_a_game = {tab for tab, _piece in kept}
    for tab, piece in pieces if kept else ():
        if tab not in with_a_game:
            contents.other_tabs[tab] = why
        elif piece.layout.rows and is_no_game(tab, piece):
            contents.other_tables.append((tab, piece.layout.rows[0][0].row, piece.layout.rows[-1][0].row))
    return kept or pieces


def _is_a_template(tab: str, piece: Piece) -> bool:
    return piece.layout.is_blank


def _may_be_a_league_table(tab: str, piece: Piece) -> bool:
    is_one_evening = piece.date or role_of(tab.partition(" ")[0]) == "game"
    is_a_list = piece.layout.form == Form.FINAL_SCORES and is_a_bare_list(piece.layout)
    return is_a_list and (not is_one_evening or bool(_OF_A_SEASON.search(fold(tab))))


def _imported(piece: Piece, order: Order | None, given: Given) -> Imported:
    date = piece.date.read(order) if piece.date else None
    read = import_result if piece.layout.form == Form.FINAL_SCORES else import_rounds
    imported = read(piece.layout, date, given)
    remarks = {"ambiguous-date" if piece.date else "no-date"} if piece.has_a_date and not date else set()
    doubts = {"other-date": piece.other_date, "future": date and date > datetime.date.today()}
    remarks |= {doubt for doubt, holds in doubts.items() if holds}
    return replace(imported, inferred=imported.inferred | remarks, row=piece.layout.rows[0][0].row)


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
    for index, result in [(index, found.game) for index, found in games.items() if found.game.result]:
        if in_full[totals(result), result.date]:
            del games[index]
        elif undated := in_full[totals(result), None]:
            del games[index]
            found = games[other := undated.pop(0)]
            lines = [found.lines[0], f"date {result.date}", *found.lines[1:]]
            games[other] = replace(found, lines=lines, game=replay(lines), inferred=found.inferred - {"no-date"})
    contents.repeated, contents.games = len(contents.games) - len(games), list(games.values())
