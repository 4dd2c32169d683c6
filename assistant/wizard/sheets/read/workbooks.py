"""The tabs of an xlsx, xls or ods workbook. An error or a formula without its value never comes as an empty cell."""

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
from assistant.wizard.sheets.read.cells import MOST_COLUMNS, Rows, Tab

LARGEST_UNPACKED = 50 * 1024 * 1024
ZIP, OLDER_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_NEVER_READ = re.compile(r"xl/(media|drawings|embeddings|pivotCache|externalLinks)/|xl/calcChain|Pictures/|.*\.bin$")
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office", "text")
)


def tabs_of_a_workbook(data: bytes) -> list[Tab]:
    if data.startswith(OLDER_EXCEL):
        return _xls_tabs(data)
    from defusedxml import ElementTree  # openpyxl too parses with it, if it is there.

    with _reading(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {part.filename: part for part in archive.infolist() if not _NEVER_READ.match(part.filename)}
        if any(name.endswith(".iwa") for name in parts):
            raise Unreadable("This is a file of Apple's Numbers. In Numbers, export it to Excel or CSV.")
        if sum(part.file_size for part in parts.values()) > LARGEST_UNPACKED:
            raise Refusal(
                "Unpacked, this workbook is larger than the limit of {size} kB.", size=LARGEST_UNPACKED // 1024
            )
        if {part.compress_type for part in parts.values()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise zipfile.BadZipFile  # With the other methods, zipfile unpacks without a bound.
        unpacked = {name: archive.open(part).read(part.file_size) for name, part in parts.items()}
        if "content.xml" in parts:
            return _ods_tabs(ElementTree.fromstring(unpacked["content.xml"]))
        return _xlsx_tabs(data, has_formulas=any(map(_FORMULA.search, unpacked.values())))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Refusal, ModuleNotFoundError):
        raise
    except Exception:  # A damaged file surfaces as any of a dozen errors, from zipfile, XML or the readers.
        raise Unreadable("Cannot open this workbook. Save it as xlsx or CSV, without a password.") from None


def _xlsx_tabs(data: bytes, *, has_formulas: bool) -> list[Tab]:
    from openpyxl import load_workbook

    def sheets(*, data_only: bool) -> list[Any]:
        return list(load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False).worksheets)

    both = zip(sheets(data_only=True), sheets(data_only=False) if has_formulas else repeat(None), strict=False)
    return [
        Tab(sheet.title, [partial(_xlsx_rows, sheet, other)], sheet.sheet_state != "visible") for sheet, other in both
    ]


def _xlsx_rows(sheet: Any, formulas: Any) -> Rows:
    def value(cell: Any, written: object) -> object:
        """A formula that came to an empty text has the type "str", and one that was never worked out has not."""
        return getattr(written, "text", written) if cell.value is None and cell.data_type != "str" else cell.value

    with _reading():
        for either in filter(None, [sheet, formulas]):
            either.reset_dimensions()  # Files often claim a size that they do not have.
        rows = zip(sheet.iter_rows(), formulas.iter_rows(values_only=True) if formulas else repeat(()), strict=False)
        for number, (cells, written) in zip(range(1, 2**20 + 1), rows, strict=False):
            if cells:
                yield number, list(map(value, cells, written or repeat(None)))


def _xls_tabs(data: bytes) -> list[Tab]:
    import xlrd

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return f"{cell.value:.15g}" if cell.ctype == xlrd.XL_CELL_NUMBER else cell.value

    def rows(sheet: Any) -> Rows:
        with _reading():
            yield from enumerate((list(map(value, row)) for row in sheet.get_rows()), 1)

    with _reading():
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ragged_rows=True)
    return [Tab(sheet.name, [partial(rows, sheet)], bool(sheet.visibility)) for sheet in book.sheets()]


def _ods_tabs(content: Any) -> list[Tab]:
    """Read here, since python-calamine gives an error as an empty cell, which would mean that the player was away."""
    styles = content.iterfind(f".//*[@{_TABLE}display='false']/..")
    hidden = {value for style in styles for key, value in style.items() if key.endswith("}name")}
    return [
        Tab(table.get(f"{_TABLE}name", ""), [partial(_ods_rows, table)], table.get(f"{_TABLE}style-name") in hidden)
        for table in content.iter(f"{_TABLE}table")
    ]


def _ods_rows(table: Any) -> Rows:
    number = 1
    with _reading():
        for row in table.iter(f"{_TABLE}table-row"):
            values: list[str] = []
            for cell in row:
                values += [_ods_value(cell)] * min(
                    int(cell.get(f"{_TABLE}number-columns-repeated", 1)), MOST_COLUMNS + 1
                )
            times = int(row.get(f"{_TABLE}number-rows-repeated", 1))
            yield from zip(range(number, number + times * any(values)), repeat(values))
            number += times


def _ods_value(cell: Any) -> str:
    for space in cell.iter(f"{_TEXT}s"):
        space.text = " "
    shown = " ".join("".join(paragraph.itertext()) for paragraph in cell.findall(f"{_TEXT}p"))
    if "error" in cell.attrib.values():
        return shown or "#N/A"
    formula = (
        "" if cell.get(f"{_OFFICE}value-type") or len(cell) else cell.get(f"{_TABLE}formula", "").removeprefix("of:")
    )
    return str(cell.get(f"{_OFFICE}date-value", "")[:10] or cell.get(f"{_OFFICE}value") or shown or formula)
