"""The tabs of an xlsx workbook. Each is read only when it is asked for, so that none stands in another's way."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from typing import Any

from assistant.journal.refusal import Refusal, Unreadable
from assistant.wizard.sheets.read.cells import LARGEST_UNPACKED, Formula
from assistant.wizard.sheets.read.tabs import Tab

LARGEST_WORKBOOK = 20 * 1024 * 1024
LARGE_TAB = 1024 * 1024

_NEVER_READ = re.compile(r"xl/(media|drawings|embeddings|pivotCache|externalLinks)/|xl/calcChain|.*\.bin$")
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
# It stands in for a tab that is too large to unpack, and is refused as that tab would be.
_TOO_WIDE = (
    b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    b'<sheetData><row r="1"><c r="ZZ1"><v>1</v></c></row></sheetData></worksheet>'
)


def is_workbook(data: bytes) -> bool:
    """Of any age: the older kind is recognised in order to be refused."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def tabs_of_a_workbook(data: bytes) -> list[Tab]:
    from openpyxl import load_workbook  # Slow to import.

    with _reading():
        parts = _parts(data)
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)

        def sheets(*, data_only: bool) -> list[Any]:
            file = io.BytesIO(packed.getvalue())
            return list(load_workbook(file, read_only=True, data_only=data_only, keep_links=False).worksheets)

        values = sheets(data_only=True)
        formulas = sheets(data_only=False) if any(map(_FORMULA.search, parts.values())) else [None] * len(values)
    return [
        Tab(sheet.title, [partial(_rows, sheet, its_formulas)], is_hidden=sheet.sheet_state != "visible")
        for sheet, its_formulas in zip(values, formulas, strict=True)
    ]


def _parts(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not _NEVER_READ.match(member.filename)]
        members.sort(key=lambda member: member.file_size)
        parts, large = {}, [m for m in members if m.filename.startswith("xl/worksheets/") and m.file_size > LARGE_TAB]
        while sum(member.file_size for member in members) > LARGEST_UNPACKED:
            if not large:
                raise Refusal(
                    "Unpacked, this workbook is larger than the limit of {size} kB.", size=LARGEST_UNPACKED // 1024
                )
            members.remove(largest := large.pop())
            parts[largest.filename] = _TOO_WIDE
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # With the other methods, zipfile unpacks without a bound.
            with archive.open(member) as file:
                parts[member.filename] = file.read(member.file_size)
        return parts


def _rows(sheet: Any, formulas: Any) -> Iterator[list[object]]:
    for either in filter(None, [sheet, formulas]):
        either.reset_dimensions()  # Files often claim a size that they do not have.
    rows = zip(sheet.iter_rows(), formulas.iter_rows(values_only=True) if formulas else repeat(()), strict=False)
    while True:
        with _reading():
            if not (row := next(rows, None)):
                return
        cells, written = row
        yield list(map(_value, cells, written or repeat(None)))


def _value(cell: Any, written: object) -> object:
    """A formula that came to an empty text has the type "str", and one that was never worked out has not."""
    if cell.value is None and written is not None and cell.data_type != "str":
        return Formula(getattr(written, "text", written))
    return cell.value


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refusal:
        raise
    except Exception:  # A damaged file surfaces as any of a dozen errors, from zipfile, XML or openpyxl.
        raise Unreadable("Cannot open this workbook. Save it as xlsx or CSV, without a password.") from None
