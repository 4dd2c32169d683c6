"""From one game's rounds to a journal, with all that was inferred and every slip of the scorer."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.journal.lines import listed
from assistant.journal.names import LONGEST_NAME, Names, fold
from assistant.journal.refusal import Choose, Refusal, located
from assistant.journal.set_up import A_FINAL, LABELS, TITLE, label_lines
from assistant.wizard.journal import replay
from assistant.wizard.notation.header import chosen_schedule, read_players
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.opening import NewGame
from assistant.wizard.rules.card_names import is_a_wizard, read_typed_trump
from assistant.wizard.rules.entries import Adjust, Bids, Cloud, Entry, Leave, Tricks, Trump, Variants
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.scorer import Barred
from assistant.wizard.rules.seating import standard_schedule
from assistant.wizard.rules.variants import NAMES, own_schedule, read_variants
from assistant.wizard.sheets.infer.attendance import Attendance
from assistant.wizard.sheets.infer.paper import put_bids_first, work_out_the_tricks
from assistant.wizard.sheets.infer.rounds import Sheet, SheetRound, sorted_into_rounds
from assistant.wizard.sheets.infer.schedules import named_schedule, sheets_schedule
from assistant.wizard.sheets.infer.slips import Slip, check_scored_as_wizard, slips, starting_totals
from assistant.wizard.sheets.layouts.headings import NOTHING
from assistant.wizard.sheets.layouts.layout import Form, Layout, Record
from assistant.wizard.sheets.read.cells import Cell
from assistant.wizard.sheets.read.dates import Order
from assistant.words.language import _

ALLOW_ANY_ORDER = frozenset({"cloud", "witch", "secret-prediction", "unchecked"})


@dataclass(frozen=True)
class Given:
    """What a player has said that the file does not."""

    tab: str | None = None
    schedule: str | None = None
    dealer: str | None = None
    variants: Sequence[str] = ()
    event: str = ""
    dates: Order | None = None
    layout: str | None = None
    points: str | None = None
    """Of a pad of points alone: "running" for totals, or "each" for each round's own."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Roles, by a column's heading or its letter."""

    def answered(self, option: str, value: Any) -> "Given":
        if option != "column":
            return replace(self, **{option: value})
        heading, _sign, role = value.rpartition("=")
        return replace(self, columns={**self.columns, heading: role})


@dataclass(frozen=True)
class Imported:
    lines: list[str]
    game: Game
    inferred: frozenset[str] = frozenset()
    """Keys such as "schedule" and "bomb", for each of which `words.imports` has a sentence."""
    slips: Sequence[Slip] = ()
    skipped: Sequence[int] = ()
    """The rows that were not read."""
    absent: Sequence[tuple[str, Cell]] = ()
    """Players whose cell for this game has no score."""
    date_cell: Cell | None = None
    tab: str = ""
    row: int = 0
    """Where it starts."""
    identity: str = ""
    """Of an export: the game's stamp, and the digest of its scores when it was written."""


def variants_in(text: str) -> list[str]:
    """One whole name, or else a name a word."""
    return [text] if NAMES.exactly(text) else text.replace(",", " ").split()


def identity_in(first: Record) -> str:
    return first["identity"].text if "identity" in first and "ended" in first else ""


def _place_in_a_tournament(first: Record) -> str:
    """As a title, by which an event's final is known."""
    stage, game, table = (
        first[role].text.replace("#", "") if role in first else "" for role in ("stage", "game", "table")
    )
    if final := next(filter(A_FINAL.fits, (stage, game, table)), None):
        return final
    return _("Game {game}, table {table}", game=stage or game, table=table) if table and (stage or game) else ""


def opening_lines(chosen: NewGame, date: datetime.date | None, first: Record) -> list[str]:
    """With the title and the event that the game's first row has."""
    title, event = (first[role].text.replace("#", "")[:LONGEST_NAME] if role in first else "" for role in LABELS)
    title = title or _place_in_a_tournament(first)[:LONGEST_NAME]
    return [*replace(chosen, event=chosen.event or event).lines(date), *label_lines(TITLE, title)]


def import_rounds(layout: Layout, date: datetime.date | None, given: Given) -> Imported:
    sheet, inferred = sorted_into_rounds(layout), set()
    if layout.form == Form.NO_TRICKS:
        players = len(sheet.rounds[0].with_figures)
        work_out_the_tricks(sheet, chosen_schedule(given.schedule, players) if given.schedule else None)
        inferred.add("tricks")
    elif layout.form == Form.ONE_CELL and put_bids_first(sheet):
        inferred.add("tricks-first")
    imported = _likeliest_reading(Attendance(sheet), date, given)
    check_scored_as_wizard(sheet, imported.game)
    if "bomb" in imported.inferred and not given.variants:
        _check_no_tricks_are_unread(layout, imported.game)
    identity = identity_in(next(iter(sheet.rounds[0].records.values())))
    return replace(imported, inferred=imported.inferred | inferred, identity=identity)


def _check_no_tricks_are_unread(layout: Layout, game: Game) -> None:
    """A misspelt heading would lose its player, and the Bomb would be blamed for their tricks."""
    missing = [played.cards - sum(filter(None, played.tricks)) for played in game.rounds]
    for heading, role in layout.columns if layout.players else ():
        figures = [row[heading.column].whole_number for row in layout.rows[: len(missing)]]
        if role == NOTHING and figures == missing and "bomb" not in fold(heading.text):
            unread = heading.fault("Cell {cell}: this column is not understood, and has the tricks that are missing.")
            raise unread.remedied_by(Choose("variant", "bomb"))


def _likeliest_reading(attendance: Attendance, date: datetime.date | None, given: Given) -> Imported:
    def read(*, cloud_included: bool) -> Imported:
        imported = _Importer(attendance, given, cloud_included, starts={}).run(date)
        if attendance.is_stated or not (starts := starting_totals(attendance.sheet, imported.game)):
            return imported
        return _Importer(attendance, given, cloud_included, starts).run(date)

    if attendance.sheet.is_our_export or not _has_cloud(attendance.sheet):
        return read(cloud_included=False)
    # Some scorers write the bid as made, and some as the Cloud left it: their own points tell which.
    readings, fault = [], None
    for included in (False, True):
        try:
            readings.append(read(cloud_included=included))
        except Refusal as refusal:
            fault = fault or refusal
    if fault and not readings:
        raise fault
    return min(readings, key=lambda reading: len(reading.slips))


def _has_cloud(sheet: Sheet) -> bool:
    return any(change for played in sheet.rounds for change in played.figures("cloud").values())


def _cloud_steps(change: int) -> list[int]:
    """With the Witch, one player may take the Cloud twice."""
    return [change // 2] * 2 if abs(change) == 2 else [change] if change else []


class _Importer:
    def __init__(self, attendance: Attendance, given: Given, cloud_included: bool, starts: Mapping[str, int]) -> None:
        self.attendance, self.sheet, self.starts = attendance, attendance.sheet, starts
        self.given, self.variants, self.cloud_included = given, read_variants(given.variants), cloud_included
        with located(line=self.sheet.rounds[0].first_cell.row):
            self.players = read_players(attendance.founders)
        self.inferred = {"cloud-included"} if cloud_included else set[str]()

    def run(self, date: datetime.date | None) -> Imported:
        if self.given.schedule:
            schedule = named_schedule(self.given.schedule, self.sheet, len(self.players))
        else:
            schedule = sheets_schedule(self.sheet, len(self.players), unchecked="unchecked" in self.variants)
            self.inferred |= set() if self.sheet.rounds[0].shared("cards") else {"schedule"}
        for extra in self.sheet.rounds[len(schedule) :]:
            if extra.figures("bid"):
                raise extra.first_cell.fault("The schedule ends before round {round}.", round=extra.label)
        first = self.sheet.rounds[0]
        has_own_rounds = self.sheet.is_our_export or own_schedule(
            self._variants_of(first, frozenset()), len(self.players)
        )
        goes_without_saying = tuple(schedule) == standard_schedule(len(self.players)) and not has_own_rounds
        chosen = NewGame(
            self.players,
            dealer=self.given.dealer or self._dealer(),
            schedule=None if goes_without_saying else listed(schedule),
            event=self.given.event,
        )
        header = opening_lines(chosen, date, next(iter(first.records.values())))
        self._infer_variants(schedule)
        tries = Counter[int]()
        standing: set[tuple[int, str]] = set()
        while True:
            rows = [*((None, line) for line in header), *self._body(tries)]
            rows = [(of, line + " as played" * bool(of and (of.label, line) in standing)) for of, line in rows]
            try:
                game = replay([line for _, line in rows])
                break
            except Refusal as refusal:
                played, line = rows[(refusal.line or 1) - 1]
                # A column of variants holds what was played, so a barred bid stands.
                if isinstance(refusal, Barred) and played and tries[played.label]:
                    standing.add((played.label, line))
                    continue
                refusal.line = played.first_cell.row if played else None
                # A variant may have been changed between a round's bids and its tricks.
                if not played or not played.shared("variants") or tries[played.label] > self.sheet.is_our_export:
                    raise
                tries[played.label] += 1
        lines = [line for _, line in rows]
        if not game.finished and self._is_over(game):
            game = replay(lines := [*lines, "end"])
        return Imported(
            lines,
            game,
            frozenset(self.inferred),
            sorted(slips(self.sheet, game)),
            self.sheet.skipped,
            self.attendance.absences,
        )

    def _dealer(self) -> str | None:
        """From a column that names the dealer, or that marks the dealer's row."""
        records = self.sheet.rounds[0].records
        cells = {player: record["dealer"] for player, record in records.items() if "dealer" in record}
        if self._moves(1) and (cell := self.sheet.rounds[0].shared("dealer")):
            return self._dealer_before_the_moves(cell.text)
        names = Names.of(self.players)
        named = {found for cell in cells.values() for found in names.exactly(cell.text)}
        marked = {player for player, cell in cells.items() if re.fullmatch(r"x|1|\*|yes|oui|ja|true", fold(cell.text))}
        dealers = named or marked or {found for cell in cells.values() for found in names.matching(cell.text)}
        if len(dealers) == 1:
            return dealers.pop()
        self.inferred.add("dealer")
        return None

    def _dealer_before_the_moves(self, dealt: str) -> str | None:
        """The set-up's dealer left before the first round, perhaps, and the deal went to the next seat."""
        for founder in self.players:
            with suppress(Refusal):
                game = replay([*NewGame(self.players, founder).lines(None), *self._moves(1)])
                if game.players[game.begun[0].dealer] == dealt:
                    return founder
        return None

    def _infer_variants(self, schedule: Sequence[int]) -> None:
        if any(played.shared("variants") for played in self.sheet.rounds):
            return
        won = [played.figures("tricks") for played in self.sheet.rounds]
        for index, (tricks, cards) in enumerate(zip(won, schedule, strict=False)):
            if tricks and sum(tricks.values()) == cards - 1:
                if "bomb" not in self.variants:
                    self.attendance.check_nobody_is_missing(index)
                self.inferred.add("bomb")
        if _has_cloud(self.sheet):
            self.inferred |= {"cloud"} if self.cloud_included else {"cloud", "cloud-excluded"}
        self.variants |= self.inferred & {"bomb", "cloud"}

    def _body(self, tries: Counter[int]) -> Iterator[tuple[SheetRound, str]]:
        in_force: frozenset[str] = frozenset()
        next_moves = self._moves(1)
        for number, played in enumerate(self.sheet.rounds, 1):
            variants = self._variants_of(played, in_force)
            with located(line=played.first_cell.row):
                entries = self._entries(played)
            moves, next_moves = next_moves, self._moves(number + 1)
            # Someone may have had a penalty for a misdeal, and then left before the bidding.
            gone = [p for p in played.records if write_entry(Leave(p)) in moves and p not in played.with_figures]
            early = [entry for entry in entries if isinstance(entry, Adjust) and entry.player in gone]
            entries = [entry for entry in entries if entry not in early]
            penalties = [write_entry(replace(entry, before_bids=True)) for entry in early]
            yield from ((played, line) for line in [*penalties, *moves])
            lines = ["", f"round {number}", *map(write_entry, entries)] if entries else []
            if tries[played.label] > 1:
                # Its variants changed more often than an export tells. Any that its figures need hold meanwhile.
                is_the_end = (
                    played is self.sheet.rounds[-1]
                    and played.figures("tricks")
                    and played.with_figures == list(played.figures("bid"))
                )
                lines = [
                    write_entry(Variants(ALLOW_ANY_ORDER)),
                    *lines,
                    *([] if is_the_end else [write_entry(Variants(variants))]),
                ]
            elif variants != in_force:
                bids = 2 + sum(isinstance(entry, Trump | Bids) for entry in entries)
                lines.insert(bids if tries[played.label] else 0, write_entry(Variants(variants)))
            in_force = variants
            yield from ((played, line) for line in lines)
            if len(played.figures("bid")) < len(self.attendance.tables[number - 1]) or not played.figures("tricks"):
                yield from ((played, line) for line in next_moves)
                return

    def _moves(self, number: int) -> list[str]:
        return self.attendance.moves(number - 1, self.starts) if number <= len(self.sheet.rounds) else []

    def _variants_of(self, played: SheetRound, in_force: frozenset[str]) -> frozenset[str]:
        names: Iterable[str] = in_force
        if cell := played.shared("variants"):
            names = variants_in(cell.text)
        with located(line=played.first_cell.row):
            return read_variants([*self.variants, *names])

    def _entries(self, played: SheetRound) -> list[Entry]:
        cloud, bids, tricks = played.figures("cloud"), played.figures("bid"), played.figures("tricks")
        if self.cloud_included:
            bids = {player: bid - cloud.get(player, 0) for player, bid in bids.items()}
        entries: list[Entry] = []
        if (cell := played.shared("trump")) and is_a_wizard(cell.text):
            self.inferred.add("no-colour")
        elif cell:
            entries.append(Trump(read_typed_trump(cell.text)))
        entries += [Bids(tuple(bids.items()))] if bids else []
        entries += [Cloud(player, step) for player, change in cloud.items() for step in _cloud_steps(change)]
        entries += [Tricks(tuple(tricks.items()), frozenset(played.guessed))] if tricks else []
        return entries + [Adjust(player, points, before_bids=not bids) for player, points in played.extras]

    def _is_over(self, game: Game) -> bool:
        if self.sheet.is_our_export:
            return bool(self.sheet.rounds[0].shared("ended"))
        if len(game.rounds) == len(self.sheet.rounds):
            self.inferred.add("end")
        else:
            self.inferred.add("open")
        return "end" in self.inferred
