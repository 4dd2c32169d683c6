"""A layout's records, sorted into rounds; and the schedule that their figures fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from assistant.table.names import fold
from assistant.table.refusal import Refusal, Unreadable
from assistant.wizard.journal import TOURNAMENT
from assistant.wizard.sheets.cells import Cell
from assistant.wizard.sheets.layouts import Layout, Record, role_of


@dataclass
class SheetRound:
    label: int
    records: dict[str, Record] = field(default_factory=dict)

    @property
    def first_cell(self) -> Cell:
        record = next(iter(self.records.values()))
        return record.get("round", record["bid"])

    def figures(self, role: str) -> dict[str, int]:
        found = {player: record[role].number() for player, record in self.records.items() if role in record}
        return {player: figure for player, figure in found.items() if figure is not None}

    def shared(self, role: str) -> Cell | None:
        """What the round's rows say in this column. They must agree."""
        cells = [record[role] for record in self.records.values() if role in record and record[role].text]
        for cell in cells:
            if fold(cell.text) != fold(cells[0].text):
                raise cell.fault("Cell {cell} disagrees with {other}, in the same round.", other=cells[0].place)
        return cells[0] if cells else None


@dataclass
class Sheet:
    players: list[str] = field(default_factory=list)
    rounds: list[SheetRound] = field(default_factory=list)
    totals: list[Record] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    """Rows of remarks."""


def sorted_into_rounds(layout: Layout) -> Sheet:
    sheet, rounds, spelling, label = Sheet(), dict[int, SheetRound](), dict[str, str](), 0
    games = set[str]()
    for row, records in zip(layout.rows, layout.records(), strict=True):
        first = records[0]
        named = first.get("round", first["bid"]._replace(text=""))
        has_figures = any(record[role].text for record in records for role in ("bid", "tricks"))
        number = _round_number(named)
        if not number and any(role_of(cell.text) == "total" for cell in row):
            sheet.totals += records
            continue
        if not has_figures and not number and (layout.players or not first["player"].text or named.text):
            # Points without a round are a totals row that has no label.
            sheet.totals += [] if named.text else records
            sheet.skipped.append(row[0].row)
            continue
        if named.text and not number:
            raise named.fault('Cell {cell}: expected the number of a round, and found "{text}".', text=named.text[:40])
        if number:
            label = number
        elif layout.players and "round" in first:
            raise named.fault("Cell {cell}: this row has figures, and no round. Number it, or call it Total.")
        elif layout.players or not label or ("round" not in first and _name(first, spelling) in rounds[label].records):
            label += 1
        games |= {first["game"].text} - {""} if "game" in first else set()
        if len(games) > 1:
            raise first["game"].fault("Cell {cell}: a second game starts here. Put each game in its own sheet.")
        for record in records:
            if not record["player"].text:
                raise record["player"].fault("Cell {cell}: the player's name is missing.")
            player, played = _name(record, spelling), rounds.setdefault(label, SheetRound(label))
            if player in played.records:
                earlier = played.records[player]["bid"].row
                raise named.fault(
                    "Round {round} of {player} is already in row {row}.", round=label, player=player, row=earlier
                )
            played.records[player] = record
    if not rounds:
        raise Unreadable("The sheet has headings, and no rounds under them.")
    sheet.rounds = sorted(rounds.values(), key=lambda played: played.label)
    sheet.players = list(sheet.rounds[0].records)
    for played in sheet.rounds:
        for player, record in played.records.items():
            if player not in sheet.players:
                raise record["player"].fault(
                    "Cell {cell}: {player} is not in the first round. Check the name.", player=player
                )
    return sheet


def _round_number(cell: Cell) -> int | None:
    """From "3", "#3", "R3" or "Manche 3"."""
    return cell._replace(text=re.sub(r"^([^\W\d]+\.? ?|#)", "", cell.text)).whole_number


def _name(record: Record, spelling: dict[str, str]) -> str:
    return spelling.setdefault(fold(record["player"].text), record["player"].text)


def check_numbering(rounds: Sequence[SheetRound], *, has_cards: bool) -> list[int] | None:
    """Refuse a gap. Rounds labelled 1, 3, 5 are numbered by their cards, which are then returned."""
    labels = [played.label for played in rounds]
    if labels == list(range(1, len(labels) + 1)):
        return None
    steps = {b - a for a, b in pairwise(labels)}
    if (
        not has_cards
        and len(labels) > 2
        and (tuple(labels) == TOURNAMENT[: len(labels)] or (len(steps) == 1 and steps != {1}))
    ):
        return labels
    expected, found = next((n, played) for n, played in enumerate(rounds, 1) if played.label != n)
    raise found.first_cell.fault(
        "Expected round {expected}, and found round {number}. Is a row missing?", expected=expected, number=found.label
    )


def likely_schedule(rounds: Sequence[SheetRound], players: int) -> list[int]:
    """Cards a round, from the tricks: a usual schedule if one fits, with at most one trick a round bombed."""
    sums = [sum(won.values()) for played in rounds if len(won := played.figures("tricks")) == players]

    def misfits(schedule: Sequence[int]) -> list[int]:
        return [index for index, total in enumerate(sums) if schedule[index] - total not in (0, 1)]

    usual = [schedule for schedule in _usual_schedules(len(rounds), sums) if len(schedule) >= len(rounds)]
    # One slip in the standard game can look like a rarer schedule, so those need more evidence.
    closest = min(usual, key=lambda schedule: len(misfits(schedule)) + (0 if schedule is usual[0] else 0.5))
    if not misfits(closest):
        return closest
    if len(misfits(closest)) * 3 <= len(sums):
        index = misfits(closest)[0]
        raise rounds[index].first_cell.fault(
            "Round {round} seems to have {cards} cards, and its tricks add up to {total}. Mend the row, or give"
            " --schedule, or keep it with --variant unchecked.",
            round=index + 1,
            cards=closest[index],
            total=sums[index],
        )
    if len(sums) < len(rounds) and rounds[len(sums)].figures("bid"):
        raise Refusal("Cannot tell how many cards the last round has. Give --schedule.")
    return sums


def _usual_schedules(rounds: int, sums: Sequence[int]) -> Iterator[list[int]]:
    yield list(range(1, rounds + 1))
    yield list(TOURNAMENT)
    for first in (sums[0], sums[0] + 1) if sums else ():
        for step in (2, 3, -1, -2, 0, 1):
            yield [cards for index in range(rounds) if (cards := first + step * index) > 0]
    for peak in (max(sums), max(sums) + 1) if sums else ():
        yield [*range(1, peak), *range(peak, 0, -1)]
        yield [*range(1, peak + 1), *range(peak, 0, -1)]
