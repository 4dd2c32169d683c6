"""A layout's records, sorted into rounds."""

import re
from dataclasses import dataclass, field

from assistant.journal.names import fold
from assistant.journal.refusal import Refusal, Unreadable
from assistant.wizard.sheets.layouts.headings import role_of
from assistant.wizard.sheets.layouts.layout import Layout, Record, round_number
from assistant.wizard.sheets.read.cells import Cell, Grid, Row

PLAINLY_TOTALS = ("total", "summe", "gesamt")
FOOTERS = ("average", "mean", "rank", "place", "moyenne", "rang", "classement", "schnitt", "durchschnitt", "platz")


@dataclass
class SheetRound:
    label: int
    records: dict[str, Record] = field(default_factory=dict)
    guessed: set[str] = field(default_factory=set)
    """Players whose miss may as well have been in the other direction."""

    @property
    def first_cell(self) -> Cell:
        record = next(iter(self.records.values()))
        return record.get("round", record["bid"])

    def figures(self, role: str) -> dict[str, int]:
        found = {player: record[role].number() for player, record in self.records.items() if role in record}
        return {player: figure for player, figure in found.items() if figure is not None}

    @property
    def extras(self) -> list[tuple[str, int]]:
        """Penalties and bonuses, each with its player."""
        penalties = [(player, -abs(points)) for player, points in self.figures("penalty").items()]
        return [(player, points) for player, points in [*self.figures("adjust").items(), *penalties] if points]

    @property
    def with_figures(self) -> list[str]:
        return [player for player, record in self.records.items() if record["bid"].text or record["tricks"].text]

    def shared(self, role: str) -> Cell | None:
        """What the round's rows say in this column. They must agree."""
        cells = [record[role] for record in self.records.values() if role in record and record[role].text]
        for cell in cells:
            if fold(cell.text) != fold(cells[0].text):
                raise cell.fault("Cell {cell} disagrees with {other}, in the same round.", other=cells[0].place)
        return cells[0] if cells else None


@dataclass
class Sheet:
    rounds: list[SheetRound] = field(default_factory=list)
    totals: list[tuple[int, Record]] = field(default_factory=list)
    """Each with the number of rounds above it."""
    skipped: list[int] = field(default_factory=list)
    """Rows of remarks."""

    @property
    def is_our_export(self) -> bool:
        """Then it lists every round, and says whether the game has ended."""
        return "ended" in next(iter(self.rounds[0].records.values()))


def sorted_into_rounds(layout: Layout) -> Sheet:
    sheet, rounds, spelling, label = Sheet(), dict[int, SheetRound](), dict[str, str](), 0
    in_totals, first_number = False, _first_number(layout)
    for row, records in zip(layout.rows, layout.records(), strict=True):
        first = records[0]
        named = first.get("round", first["bid"]._replace(text=""))
        number = None if (written := round_number(named)) is None else written + 1 - first_number
        if number and row is layout.rows[-1] and _adds_up_every_column(row, layout.rows[:-1]):
            number = None
        in_totals = not number and (_is_totals(row, layout) or (in_totals and not named.text and "round" in first))
        if in_totals or (not number and _is_remark(records, named, layout, spelling)):
            # Points without a round or a label are totals too.
            sheet.totals += [(len(rounds), record) for record in records if in_totals or not named.text]
            sheet.skipped += [] if in_totals else [row[0].row]
            in_totals = in_totals and not layout.players
            continue
        if named.text and not number:
            raise named.fault('Cell {cell}: expected the number of a round, and found "{text}".', text=named.text[:40])
        if number:
            label = number
        elif layout.players and "round" in first:
            raise named.fault("Cell {cell}: this row has figures, and no round. Number it, or call it Total.")
        elif layout.players or not label or ("round" not in first and _name(first, spelling) in rounds[label].records):
            label += 1
        for record in records:
            _file(record, rounds.setdefault(label, SheetRound(label)), spelling)
    if not rounds:
        raise Unreadable("The sheet has headings, and no rounds under them.")
    sheet.rounds = sorted(rounds.values(), key=lambda played: played.label)
    if sheet.is_our_export:
        _note_guesses(sheet.rounds)
    _clear_unplayed(sheet.rounds)
    _clear_absences(sheet.rounds)
    return sheet


def _first_number(layout: Layout) -> int:
    """Programs may count from 0. On a pad, a round 0 has no bids, only totals of nothing."""
    first = next(layout.records(), [])
    is_zero = bool(first) and "round" in first[0] and round_number(first[0]["round"]) == 0
    return 0 if is_zero and any(record["tricks"].whole_number or record["bid"].whole_number for record in first) else 1


def is_a_footer(text: str) -> bool:
    return fold(text).strip(" :") in FOOTERS or role_of(text) == "total"


def _is_totals(row: list[Cell], layout: Layout) -> bool:
    """A player may be called Final, but is not taken for one called Total."""
    names = (layout.shared.get("player"), layout.shared.get("dealer"))
    labels = [cell for cell in row if cell.column not in names or fold(cell.text) in PLAINLY_TOTALS]
    return any(role_of(cell.text) == "total" for cell in labels)


def _adds_up_every_column(row: Row, above: Grid) -> bool:
    """As a spreadsheet's own row of totals does, which so has a figure under Round and yet is no round."""
    sums = (cell.whole_number == sum(other[cell.column].whole_number or 0 for other in above) for cell in _figures(row))
    return any(fold(cell.text) in PLAINLY_TOTALS for cell in row) and all(sums)


def _figures(row: Row) -> Row:
    return [cell for cell in row if cell.whole_number is not None]


def _is_remark(records: list[Record], named: Cell, layout: Layout, spelling: dict[str, str]) -> bool:
    """Of a row without a round's number: is it a note, or a footer such as the winner or the ranks?"""
    cells = [record[role] for record in records for role in ("bid", "tricks")]
    if named.text:
        # A round whose number is spoiled has its figures, or is the last one and has its bids.
        has_no_bids = any(record["bid"].whole_number is None and record["bid"].text for record in records)
        return has_no_bids or all(cell.whole_number is None for cell in cells) or is_a_footer(named.text)
    is_player = not layout.players and fold(records[0]["player"].text) in spelling
    return not is_player and all(cell.whole_number is None for cell in cells)


def check_has_a_name(record: Record) -> None:
    if not (cell := record["player"]).text or (cell.is_broken and "ended" not in record):
        raise cell.fault("Cell {cell}: the player's name is missing.")


def _file(record: Record, played: SheetRound, spelling: dict[str, str]) -> None:
    check_has_a_name(record)
    if (player := _name(record, spelling)) in played.records:
        earlier = played.records[player]["bid"].row
        raise record.get("round", record["bid"]).fault(
            "Cell {cell}: round {round} of {player} is already in row {row}.",
            round=played.label,
            player=player,
            row=earlier,
        )
    played.records[player] = record


def _note_guesses(rounds: list[SheetRound]) -> None:
    for played in rounds:
        for player, record in played.records.items():
            if record["tricks"].text.endswith("?"):
                record["tricks"] = record["tricks"]._replace(text=record["tricks"].text[:-1])
                played.guessed.add(player)


def _clear_unplayed(rounds: list[SheetRound]) -> None:
    """Templates fill the rounds still to come with 0 or -. Our own export, with its "ended", never does."""
    for played in reversed(rounds[1:]):
        cells = [(record, role) for record in played.records.values() for role in ("bid", "tricks")]
        if any(record[role].text not in ("", "0", "-", "–") or "ended" in record for record, role in cells):
            return
        for record, role in cells:
            record[role] = record[role]._replace(text="")


def _clear_absences(rounds: list[SheetRound]) -> None:
    """Scorers strike out the cells of someone who is not playing."""
    for record in (record for played in rounds for record in played.records.values()):
        if all(re.fullmatch(r"[-–—/xX]*", record[role].text) for role in ("bid", "tricks")):
            record |= {role: record[role]._replace(text="") for role in ("bid", "tricks")}


def second_game(cell: Cell) -> Refusal:
    return cell.fault("Cell {cell}: a second game starts here. Tell the games apart by a column headed Game or Round.")


def _name(record: Record, spelling: dict[str, str]) -> str:
    return spelling.setdefault(fold(record["player"].text), record["player"].text)
