"""Writing rows for a spreadsheet, in which people's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from assistant.journal.names import CONTROL
from assistant.words.language import convention

CSV, WORKBOOK = "text/csv", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# What a spreadsheet would take for a formula, a number or a date, and the mark that says "this is text".
NOT_TEXT = re.compile(r"[-=+@'0-9.]|(?i:true|false|vrai|faux)$")
_NOT_IN_XML = re.compile(r"[\ud800-\udfff\ufffe\uffff]")
LONGEST_TAB_NAME = 31
WIDEST_COLUMN = 40

Rows = Sequence[Sequence[object]]


def separator_for(file_name: str) -> str:
    return "\t" if file_name.lower().endswith(".tsv") else convention("between the cells of a CSV file", ",")


def as_csv(rows: Iterable[Sequence[object]], separator: str) -> bytes:
    """UTF-8 with a byte-order mark, which Excel needs to read accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_in_csv, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _in_csv(cell: object) -> object:
    if isinstance(cell, float):
        return str(cell).replace(".", convention("decimal mark", "."))
    return f"'{cell}" if isinstance(cell, str) and NOT_TEXT.match(cell) else cell


def as_workbook(tabs: Mapping[str, Rows]) -> bytes:
    from openpyxl import Workbook  # Slow to import.
    from openpyxl.utils import get_column_letter

    book, data = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for name, rows in tabs.items():
        sheet = book.create_sheet(name[:LONGEST_TAB_NAME])
        for row in rows:
            sheet.append(list(map(_in_a_workbook, row)))
        for cell in (cell for cells in sheet.iter_rows() for cell in cells if cell.data_type in ("f", "e")):
            cell.data_type = "s"
        for number, column in enumerate(zip(*rows, strict=True), 1):
            widest = max(len(str(cell or "")) for cell in column)
            sheet.column_dimensions[get_column_letter(number)].width = min(WIDEST_COLUMN, widest + 3)
        sheet.freeze_panes = "A2"
    book.save(data)
    return data.getvalue()


def _in_a_workbook(cell: object) -> object:
    """A workbook knows text from formulas; only a name's own apostrophe needs another, for import."""
    if not isinstance(cell, str):
        return cell
    return _NOT_IN_XML.sub("?", CONTROL.sub("?", f"'{cell}" if cell.startswith("'") else cell))
