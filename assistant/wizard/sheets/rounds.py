"""A layout's records, sorted into rounds; and the schedule that their figures fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from assistant.journal.names import fold
from assistant.journal.refusal import Refusal, Unreadable
from assistant.journal.remedies import Choose
from assistant.wizard.rules.schedules import TOURNAMENTS
from assistant.wizard.sheets.cells import Cell
from assistant.wizard.sheets.layouts import Layout, Record, role_of

FOOTERS = ("average", "mean", "rank", "place", "moyenne", "rang", "classement", "schnitt", "durchschnitt", "platz")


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
    ignored: list[str] = field(default_factory=list)

    @property
    def is_our_export(self) -> bool:
        """Then it lists every round, and says whether the game has ended."""
        return "ended" in next(iter(self.rounds[0].records.values()))


def sorted_into_rounds(layout: Layout) -> Sheet:
    sheet, rounds, spelling, label = Sheet(ignored=layout.ignored), dict[int, SheetRound](), dict[str, str](), 0
    games, in_totals = set[str](), False
    for row, records in zip(layout.rows, layout.records(), strict=True):
        first = records[0]
        named = first.get("round", first["bid"]._replace(text=""))
        number = _round_number(named)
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
        games |= {first["game"].text} - {""} if "game" in first else set()
        if len(games) > 1:
            raise _second_game(first["game"])
        for record in records:
            _file(record, rounds.setdefault(label, SheetRound(label)), spelling)
    if not rounds:
        raise Unreadable("The sheet has headings, and no rounds under them.")
    sheet.rounds = sorted(rounds.values(), key=lambda played: played.label)
    _clear_unplayed(sheet.rounds)
    _clear_absences(sheet.rounds)
    return sheet


def _is_totals(row: list[Cell], layout: Layout) -> bool:
    """A player may be called Final, but is not taken for one called Total."""
    names = (layout.shared.get("player"), layout.shared.get("dealer"))
    labels = [cell for cell in row if cell.column not in names or fold(cell.text) in ("total", "summe", "gesamt")]
    return any(role_of(cell.text) == "total" for cell in labels)


def _is_remark(records: list[Record], named: Cell, layout: Layout, spelling: dict[str, str]) -> bool:
    """Of a row without a round's number: is it a note, or a footer such as the winner or the ranks?"""
    cells = [record[role] for record in records for role in ("bid", "tricks")]
    if named.text:
        return any(cell.whole_number is None for cell in cells) or fold(named.text).strip(" :") in FOOTERS
    is_player = not layout.players and fold(records[0]["player"].text) in spelling
    return not is_player and all(cell.whole_number is None for cell in cells)


def _file(record: Record, played: SheetRound, spelling: dict[str, str]) -> None:
    if not record["player"].text:
        raise record["player"].fault("Cell {cell}: the player's name is missing.")
    if (player := _name(record, spelling)) in played.records:
        earlier = played.records[player]["bid"].row
        raise record["bid"].fault(
            "Round {round} of {player} is already in row {row}.", round=played.label, player=player, row=earlier
        )
    played.records[player] = record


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


def _second_game(cell: Cell) -> Refusal:
    return cell.fault("Cell {cell}: a second game starts here. Put each game in its own sheet.")


def _round_number(cell: Cell) -> int | None:
    """From "3", "#3", "Manche 3", "3rd" or "3 cards"."""
    found = re.fullmatch(r"(?:[^\W\d]+\.? ?|#)?(\d+)\.? ?[^\W\d]*", cell.text)
    return cell._replace(text=found[1] if found else cell.text).whole_number


def _name(record: Record, spelling: dict[str, str]) -> str:
    return spelling.setdefault(fold(record["player"].text), record["player"].text)


def check_numbering(rounds: Sequence[SheetRound], *, has_cards: bool) -> list[int] | None:
    """Refuse a gap. Rounds labelled 1, 3, 5 are numbered by their cards, which are then returned."""
    labels = [played.label for played in rounds]
    if labels == list(range(1, len(labels) + 1)):
        return None
    steps = {b - a for a, b in pairwise(labels)}
    starts_a_tournament = any(tuple(labels) == schedule[: len(labels)] for schedule in TOURNAMENTS.values())
    if not has_cards and len(labels) > 2 and (starts_a_tournament or (len(steps) == 1 and steps != {1})):
        return labels
    expected, found = next((n, played) for n, played in enumerate(rounds, 1) if played.label != n)
    raise found.first_cell.fault(
        "Expected round {expected}, and found round {number}. Is a row missing?", expected=expected, number=found.label
    )


def likely_schedule(rounds: Sequence[SheetRound], players: int) -> list[int]:
    """Cards a round, from the tricks: a usual schedule if one fits, with at most one trick a round bombed."""
    sums = [sum(won.values()) for played in rounds if (won := played.figures("tricks"))]

    def misfits(schedule: Sequence[int]) -> list[int]:
        return [index for index, total in enumerate(sums) if schedule[index] - total not in (0, 1)]

    def bombs(schedule: Sequence[int]) -> int:
        return sum(cards - total == 1 for cards, total in zip(schedule, sums, strict=False))

    usual = [schedule for schedule in _usual_schedules(len(rounds), players, sums) if len(schedule) >= len(rounds)]
    # One slip can look like a rarer schedule with many Bombs, so both count against a schedule too.
    closest = min(usual, key=lambda s: len(misfits(s)) + 0.4 * bombs(s) + (0 if s is usual[0] else 0.7))
    closest = usual[0] if bombs(closest) * 2 > len(sums) else closest
    restart = next((index for index in range(3, len(sums) - 1) if sums[index : index + 2] == [1, 2]), None)
    if restart and sums[restart - 1] > 2 and "round" not in next(iter(rounds[0].records.values())):
        raise _second_game(rounds[restart].first_cell)
    if not misfits(closest):
        return closest
    if len(misfits(closest)) * 2 < len(sums):
        index = misfits(closest)[0]
        misfit = rounds[index].first_cell.fault(
            "Round {round} seems to have {cards} cards, and its tricks add up to {total}. Mend the row, give the"
            " schedule, or leave the game unchecked.",
            round=index + 1,
            cards=closest[index],
            total=sums[index],
        )
        raise misfit.remedied_by(Choose("schedule"), Choose("variant", "unchecked"))
    if len(sums) < len(rounds) and rounds[len(sums)].figures("bid"):
        raise Refusal("Cannot tell how many cards the last round has.").remedied_by(Choose("schedule"))
    return sums


def tournaments(players: int) -> list[list[int]]:
    """This table's own, and that of a table of four, which sheets have for any table."""
    return [list(TOURNAMENTS[size]) for size in (players, 4) if size in TOURNAMENTS]


def _usual_schedules(rounds: int, players: int, sums: Sequence[int]) -> Iterator[list[int]]:
    yield list(range(1, rounds + 1))
    yield from tournaments(players)
    for first in (sums[0], sums[0] + 1) if sums else ():
        for step in (2, 3, -1, -2, 0, 1):
            yield [cards for index in range(rounds) if (cards := first + step * index) > 0]
    for peak in (max(sums), max(sums) + 1) if sums else ():
        yield [*range(1, peak), *range(peak, 0, -1)]
        yield [*range(1, peak + 1), *range(peak, 0, -1)]
