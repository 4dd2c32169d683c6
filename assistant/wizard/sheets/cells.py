"""The cells of a CSV, TSV or xlsx file, as text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from assistant.journal.encoding import decode
from assistant.journal.names import tidy
from assistant.journal.refusal import Refusal, Unreadable, located, too_large
from assistant.spreadsheet import NOT_TEXT

LARGEST_SHEET = 2 * 1024 * 1024
LARGEST_UNPACKED = 10 * 1024 * 1024
MOST_ROWS = 5000
MOST_COLUMNS = 200


class Cell(NamedTuple):
    row: int
    """From 1, as a spreadsheet shows it."""
    column: int
    text: str

    @property
    def place(self) -> str:
        first, last = divmod(self.column, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}{self.row}"

    def number(self) -> int | None:
        """None if it is empty."""
        if self.text and self.whole_number is None:
            raise self.fault('Cell {cell}: expected a whole number, and found "{text}".', text=self.text[:40])
        return self.whole_number

    @property
    def whole_number(self) -> int | None:
        """In any format that a spreadsheet gives one, such as 3,00 or 3E+00; but "1,000" could be two numbers."""
        text = re.sub("[−–] ?", "-", self.text).replace(",", ".")
        if not re.fullmatch(r"[-+]?\d{1,6}(\.\d{0,2}|(\.\d+)?[eE]\+?0?[0-5])?", text):
            return None
        return int(float(text)) if float(text).is_integer() else None

    def fault(self, message: str, /, **values: object) -> Refusal:
        refusal = Unreadable(message, cell=self.place, **values)
        refusal.line = self.row
        return refusal


Grid = list[list[Cell]]
"""The rows that hold anything, all of one width."""


def grids(data: bytes) -> dict[str, Grid]:
    """The ways to read the file: each sheet of a workbook by its name, or the text by each separator."""
    if len(data) > LARGEST_SHEET:
        raise too_large(LARGEST_SHEET)
    if is_workbook(data):
        return _workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("Cannot open this workbook. Save it as xlsx or CSV, without a password.")
    text, found = decode(data), {}
    for separator in ";\t,|":
        with suppress(csv.Error):
            found[separator] = _grid(
                csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
            )
    return found


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _workbook(data: bytes) -> dict[str, Grid]:
    from openpyxl import load_workbook  # Slow to import.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise Refusal(
                    "Unpacked, this workbook is larger than the limit of {size} kB.", size=LARGEST_UNPACKED // 1024
                )
        with warnings.catch_warnings(action="ignore"):
            found = {}
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # Files often claim a size that they do not have.
                found[sheet.title] = _grid(sheet.iter_rows(values_only=True))
            return found
    except Refusal:
        raise
    except Exception:  # A damaged file surfaces as any of a dozen errors, from zipfile, XML or openpyxl.
        raise Unreadable("Cannot open this workbook. Save it as xlsx or CSV, without a password.") from None


def _grid(rows: Iterable[Iterable[object]]) -> Grid:
    texts: dict[int, list[str]] = {}
    for number, row in enumerate(rows, 1):
        values = list(row)
        while values and values[-1] in (None, ""):
            values.pop()
        if len(texts) >= MOST_ROWS or len(values) > MOST_COLUMNS or number > 2**20:
            with located(line=number):
                raise Refusal(
                    "A sheet has at most {rows} rows and {columns} columns.", rows=MOST_ROWS, columns=MOST_COLUMNS
                )
        if any(cells := list(map(_text, values))):
            texts[number] = cells
    width = max(map(len, texts.values()), default=0)
    return [
        [Cell(number, column, text) for column, text in enumerate(row + [""] * (width - len(row)))]
        for number, row in texts.items()
    ]


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    text = "" if value is None else tidy(str(value))
    if quoted := re.fullmatch('="(.*)"', text):
        return quoted[1]
    return text[1:] if text.startswith("'") and NOT_TEXT.match(text[1:]) else text
