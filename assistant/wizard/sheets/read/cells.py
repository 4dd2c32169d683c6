"""A sheet's cells, as text that knows its place."""

import datetime
import re
from collections.abc import Callable, Iterable, Sequence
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
MOST_CHARACTERS = 10_000_000

_NUMBER = re.compile(r"[-+]?\d{1,6}(\.\d*|(\.\d+)?[eE]\+?0?[0-5])?")
_WITH_THOUSANDS = re.compile(r"([-+]?[1-9])[ .'’](\d{3})")
_AS_IN_ACCOUNTS = re.compile(r"\( ?([\d. ]+?) ?\)|([\d. ]+?) ?-")
_NO_VALUE = re.compile(r"=.+|#[A-ZÀ-Ü/0]+[!?]?|Err:\d+")

Rows = Iterable[tuple[int, Sequence[object]]]
"""Each with its number. Empty ones may be missing."""


class Tab(NamedTuple):
    name: str
    readings: Sequence[Callable[[], Rows]]
    """A text has one for each separator."""
    is_hidden: bool = False


class Cell(NamedTuple):
    row: int
    """From 1, as a spreadsheet shows it."""
    column: int
    text: str
    meant: str = ""
    """What a player has said that it is, such as the role of its column; or `AS_ABOVE`."""

    @property
    def letters(self) -> str:
        first, last = divmod(self.column, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}"

    @property
    def place(self) -> str:
        return f"{self.letters}{self.row}"

    @property
    def is_broken(self) -> bool:
        """An error such as #REF!, or a formula whose value was not saved with it."""
        return bool(_NO_VALUE.fullmatch(self.text))

    @property
    def has_a_value(self) -> bool:
        return bool(self.text) and not self.is_broken

    @property
    def figure(self) -> float | None:
        """In any format that a spreadsheet gives one, such as 3,00 or 1 200 or (10)."""
        return _figure(self.text)

    @property
    def whole_number(self) -> int | None:
        return int(figure) if (figure := _figure(self.text)) is not None and figure.is_integer() else None

    def number(self) -> int | None:
        """None if it is empty."""
        if self.text.startswith("="):
            raise self.fault(
                "Cell {cell} has the formula {text}, and its value was not saved with it. Open the workbook in a"
                " spreadsheet program, and save it again.",
                text=self.text[:40],
            )
        if (number := self.whole_number) is None and self.text:
            raise self.fault('Cell {cell}: expected a whole number, and found "{text}".', text=self.text[:40])
        return number

    def fault(self, message: str, /, **values: object) -> Refusal:
        refusal = Unreadable(message, cell=self.place, **values)
        refusal.line = self.row
        return refusal


@lru_cache(maxsize=1024)
def _figure(written: str) -> float | None:
    text = re.sub("[−–] ?", "-", written).replace(",", ".")
    if negative := _AS_IN_ACCOUNTS.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    if thousands := _WITH_THOUSANDS.fullmatch(text):
        text = thousands[1] + thousands[2]
    return float(text) if _NUMBER.fullmatch(text) else None


Row = list[Cell]
Grid = list[Row]
"""The rows that hold anything, all of one width."""


def filled(row: Row) -> Row:
    return [cell for cell in row if cell.text]


class TooLarge(Refusal):
    def __init__(self) -> None:
        message = N_("A sheet has at most {rows} rows, {columns} columns and {cells} cells, with {letters} characters.")
        super().__init__(message, rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS, letters=MOST_CHARACTERS)


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise TooLarge


def grid_of(rows: Rows, only_the_first: int | None = None) -> Grid:
    found: dict[int, list[str]] = {}
    width = characters = 0
    for number, row in rows:
        # A workbook, like JSON, keeps a text once, however many cells show it.
        if (characters := characters + sum(len(value) for value in row if isinstance(value, str))) > MOST_CHARACTERS:
            raise TooLarge
        texts = list(map(_text, row))
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            found[number], width = texts, max(width, len(texts))
            check_size(len(found), width)
        if len(found) == only_the_first:
            break
    padded = ((number, texts + [""] * (width - len(texts))) for number, texts in found.items())
    return [[Cell(number, column, text) for column, text in enumerate(texts)] for number, texts in padded]


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    text = "" if value is None else tidy(str(value))
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        return text[2:-1]
    return text[1:] if text.startswith("'") and NOT_TEXT.match(text[1:]) else text
