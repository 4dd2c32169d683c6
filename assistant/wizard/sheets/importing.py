"""From a spreadsheet to a journal, with all that was inferred and every slip of the scorer."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from assistant.journal.lines import listed
from assistant.journal.names import fold
from assistant.journal.refusal import Ambiguous, Refusal, Unreadable, located
from assistant.journal.remedies import Choose
from assistant.wizard.journal import replay
from assistant.wizard.notation.grammar import names_of, write_entry
from assistant.wizard.notation.header import read_players
from assistant.wizard.opening import NewGame
from assistant.wizard.rules.card_names import is_a_wizard, read_typed_trump
from assistant.wizard.rules.entries import Adjust, Bids, Cloud, Entry, Leave, Tricks, Trump, Variants
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.schedules import standard_schedule
from assistant.wizard.rules.variants import NAMES, own_schedule, read_variants
from assistant.wizard.sheets.attendance import Attendance
from assistant.wizard.sheets.cells import grids, is_workbook
from assistant.wizard.sheets.layouts import Layout, find_layout
from assistant.wizard.sheets.rounds import (
    Sheet,
    SheetRound,
    sorted_into_rounds,
)
from assistant.wizard.sheets.schedules import named_schedule, sheets_schedule
from assistant.wizard.sheets.slips import Slip, slips, starting_totals


@dataclass(frozen=True)
class Imported:
    lines: list[str]
    game: Game
    inferred: frozenset[str]
    """Keys such as "schedule" and "bomb", for each of which `words.review.imported` has a sentence."""
    slips: list[Slip]
    skipped: list[int]
    ignored: list[str]
    """The rows and the columns that were not read."""


def import_sheet(
    data: bytes,
    *,
    tab: str | None = None,
    schedule: str | None = None,
    dealer: str | None = None,
    variants: Sequence[str] = (),
) -> Imported:
    sheet = sorted_into_rounds(_layout(data, tab))
    attendance = Attendance(sheet)
    chosen = read_variants(variants)

    def read(*, cloud_included: bool) -> Imported:
        imported = _Importer(attendance, chosen, cloud_included, starts={}).run(schedule, dealer)
        if attendance.is_stated or not (starts := starting_totals(sheet, imported.game)):
            return imported
        return _Importer(attendance, chosen, cloud_included, starts).run(schedule, dealer)

    if not _has_cloud(sheet):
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


def _layout(data: bytes, tab: str | None) -> Layout:
    found = grids(data)
    if tab is not None and is_workbook(data):
        found = {tab: found[names_of(tuple(found)).find(tab)]}
    layouts = {name: layout for name, grid in found.items() if (layout := find_layout(grid))}
    if not layouts:
        raise Unreadable(
            'Found no headings. Expected "round, player, bid, tricks", or a column of bids and one of tricks for each'
            " player, in English, French or German."
        )
    if len(layouts) > 1 and is_workbook(data):
        raise Ambiguous("Several sheets hold a game: {names}. Pick one.", names=list(layouts)).remedied_by(
            Choose("sheet")
        )
    return next(iter(layouts.values()))


class _Importer:
    def __init__(
        self, attendance: Attendance, variants: frozenset[str], cloud_included: bool, starts: Mapping[str, int]
    ) -> None:
        self.attendance, self.sheet, self.starts = attendance, attendance.sheet, starts
        self.variants, self.cloud_included = variants, cloud_included
        with located(line=self.sheet.rounds[0].first_cell.row):
            self.players = read_players(attendance.founders)
        self.inferred = {"cloud-included"} if cloud_included else set[str]()

    def run(self, given_schedule: str | None, given_dealer: str | None) -> Imported:
        if given_schedule:
            schedule = named_schedule(given_schedule, self.sheet, len(self.players))
        else:
            schedule = sheets_schedule(self.sheet, len(self.players), unchecked="unchecked" in self.variants)
            self.inferred |= set() if self.sheet.rounds[0].shared("cards") else {"schedule"}
        for extra in self.sheet.rounds[len(schedule) :]:
            if extra.figures("bid"):
                raise extra.first_cell.fault("The schedule ends before round {round}.", round=extra.label)
        has_own_rounds = own_schedule(self._variants_of(self.sheet.rounds[0], frozenset()), len(self.players))
        goes_without_saying = tuple(schedule) == standard_schedule(len(self.players)) and not has_own_rounds
        header = NewGame(
            self.players,
            dealer=given_dealer or self._dealer(),
            schedule=None if goes_without_saying else listed(schedule),
        ).lines(self._date())
        self._infer_variants(schedule)
        late: set[int] = set()
        while True:
            rows = [*((None, line) for line in header), *self._body(late)]
            try:
                game = replay([line for _, line in rows])
                break
            except Refusal as refusal:
                played = rows[(refusal.line or 1) - 1][0]
                refusal.line = played.first_cell.row if played else None
                # A variant may have been changed between a round's bids and its tricks.
                if not played or not played.shared("variants") or played.label in late:
                    raise
                late.add(played.label)
        lines = [line for _, line in rows]
        if not game.finished and self._is_over(game):
            lines.append("end")
        game = replay(lines)
        return Imported(
            lines,
            game,
            frozenset(self.inferred),
            sorted(slips(self.sheet, game)),
            self.sheet.skipped,
            self.sheet.ignored,
        )

    def _date(self) -> datetime.date | None:
        cells = [record["date"] for record in self.sheet.rounds[0].records.values() if "date" in record]
        if not cells or not cells[0].text:
            return None
        dates = set()
        for pattern in ("%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y"):
            with suppress(ValueError):
                dates.add(datetime.datetime.strptime(cells[0].text.split()[0], pattern).date())
        if len(dates) != 1:
            self.inferred.add("no-date")
        return dates.pop() if len(dates) == 1 else None

    def _dealer(self) -> str | None:
        """From a column that names the dealer, or that marks the dealer's row."""
        records = self.sheet.rounds[0].records
        cells = {player: record["dealer"] for player, record in records.items() if "dealer" in record}
        if self._moves(1) and (cell := self.sheet.rounds[0].shared("dealer")):
            return self._dealer_before_the_moves(cell.text)
        names = names_of(self.players)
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

    def _body(self, late: set[int]) -> Iterator[tuple[SheetRound, str]]:
        in_force: frozenset[str] = frozenset()
        for number, played in enumerate(self.sheet.rounds, 1):
            variants = self._variants_of(played, in_force)
            with located(line=played.first_cell.row):
                entries = self._entries(played)
            moves = self._moves(number)
            # Someone may have had a penalty for a misdeal, and then left before the bidding.
            gone = [p for p in played.records if write_entry(Leave(p)) in moves and p not in played.with_figures]
            early = [entry for entry in entries if isinstance(entry, Adjust) and entry.player in gone]
            entries = [entry for entry in entries if entry not in early]
            penalties = [write_entry(replace(entry, before_bids=True)) for entry in early]
            yield from ((played, line) for line in [*penalties, *moves])
            lines = ["", f"round {number}", *map(write_entry, entries)] if entries else []
            if variants != in_force:
                bids = 2 + sum(isinstance(entry, Trump | Bids) for entry in entries)
                lines.insert(bids if played.label in late else 0, write_entry(Variants(variants)))
                in_force = variants
            yield from ((played, line) for line in lines)
            if len(played.figures("bid")) < len(self.attendance.tables[number - 1]) or not played.figures("tricks"):
                yield from ((played, line) for line in self._moves(number + 1))
                return

    def _moves(self, number: int) -> list[str]:
        return self.attendance.moves(number - 1, self.starts) if number <= len(self.sheet.rounds) else []

    def _variants_of(self, played: SheetRound, in_force: frozenset[str]) -> frozenset[str]:
        names: Iterable[str] = in_force
        if cell := played.shared("variants"):
            names = [cell.text] if NAMES.exactly(cell.text) else cell.text.replace(",", " ").split()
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
        entries += [Tricks(tuple(tricks.items()))] if tricks else []
        extras = [*played.figures("adjust").items(), *((p, -abs(n)) for p, n in played.figures("penalty").items())]
        return entries + [Adjust(player, points, before_bids=not bids) for player, points in extras if points]

    def _is_over(self, game: Game) -> bool:
        if self.sheet.is_our_export:
            return bool(self.sheet.rounds[0].shared("ended"))
        if len(game.rounds) == len(self.sheet.rounds):
            self.inferred.add("end")
        else:
            self.inferred.add("open")
        return "end" in self.inferred
