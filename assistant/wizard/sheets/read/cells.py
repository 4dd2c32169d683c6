"""A sheet's cells, as text that knows its place."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from assistant.journal.names import tidy
from assistant.journal.refusal import Refusal, Unreadable
from assistant.words.language import N_
from assistant.words.spreadsheet import NOT_TEXT

# A thousand games, with a row for each player and round.
MOST_ROWS = 75_000
MOST_COLUMNS = 200
MOST_CELLS = 1_000_000
LAST_ROW = 2**20
LARGEST_UNPACKED = 10 * 1024 * 1024
"""Of the parts of a workbook that are read: pictures and tabs that are too large do not count."""

_NUMBER = re.compile(r"[-+]?\d{1,6}(\.\d{0,2}|(\.\d+)?[eE]\+?0?[0-5])?")
_AS_IN_ACCOUNTS = re.compile(r"\( ?([\d.]+) ?\)|([\d.]+) ?-")
_PLAIN_SUM = re.compile(r"=[-+]?\d{1,6}([-+]\d{1,6}){0,20}")


class Formula(str):
    """A workbook's formula whose value was not saved with it."""


class Cell(NamedTuple):
    row: int
    """From 1, as a spreadsheet shows it."""
    column: int
    text: str
    is_formula: bool = False

    @property
    def letters(self) -> str:
        first, last = divmod(self.column, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}"

    @property
    def place(self) -> str:
        return f"{self.letters}{self.row}"

    @property
    def has_a_value(self) -> bool:
        return self.whole_number is not None if self.is_formula else bool(self.text)

    def number(self) -> int | None:
        """None if it is empty."""
        self.check_has_a_value()
        if (number := self.whole_number) is None and self.text:
            raise self.fault('Cell {cell}: expected a whole number, and found "{text}".', text=self.text[:40])
        return number

    def check_has_a_value(self) -> None:
        if self.is_formula and not self.has_a_value:
            raise self.fault(
                "Cell {cell} has the formula {text}, and its value was not saved with it. Open the workbook in a"
                " spreadsheet program, and save it again.",
                text=self.text[:40],
            )

    @property
    def whole_number(self) -> int | None:
        """In any format that a spreadsheet gives one, such as 3,00 or (10); but "1,000" could be two numbers."""
        return _whole_number(self.text)

    def fault(self, message: str, /, **values: object) -> Refusal:
        refusal = Unreadable(message, cell=self.place, **values)
        refusal.line = self.row
        return refusal


@lru_cache(maxsize=1024)
def _whole_number(written: str) -> int | None:
    text = re.sub("[−–] ?", "-", written).replace(",", ".")
    if _PLAIN_SUM.fullmatch(formula := text.replace(" ", "")):
        return sum(map(int, re.findall(r"[-+]?\d+", formula)))
    if negative := _AS_IN_ACCOUNTS.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    return int(float(text)) if _NUMBER.fullmatch(text) and float(text).is_integer() else None


Row = list[Cell]
Grid = list[Row]
"""The rows that hold anything, all of one width."""


def filled(row: Row) -> Row:
    return [cell for cell in row if cell.text]


class TooLarge(Refusal):
    def __init__(self) -> None:
        message = N_("A sheet has at most {rows} rows, {columns} columns and {cells} cells, in {size} MB unpacked.")
        super().__init__(
            message, rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS, size=LARGEST_UNPACKED // 2**20
        )


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise TooLarge


def grid_of(rows: Iterable[Iterable[object]], only_the_first: int | None = None) -> Grid:
    found: dict[int, list[object]] = {}
    width = characters = 0
    for number, row in enumerate(rows, 1):
        values = list(row)
        while values and values[-1] in (None, ""):
            values.pop()
        width = max(width, len(values))
        # A workbook, like JSON, keeps a text once, however many cells show it.
        characters += sum(len(value) for value in values if isinstance(value, str))
        if characters > LARGEST_UNPACKED or number > LAST_ROW:
            raise TooLarge
        if any(_text(value) for value in values):
            found[number] = values
        check_size(len(found), width)
        if len(found) == only_the_first:
            break
    return [
        [
            Cell(number, column, _text(value), isinstance(value, Formula))
            for column, value in enumerate(values + [None] * (width - len(values)))
        ]
        for number, values in found.items()
    ]


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    text = "" if value is None else tidy(str(value))
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        return text[2:-1]
    return text[1:] if text.startswith("'") and NOT_TEXT.match(text[1:]) else text
