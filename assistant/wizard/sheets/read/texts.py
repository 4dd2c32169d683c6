"""A CSV, TSV or JSON file, as one tab without a name."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from assistant.journal.refusal import Refusal, Unreadable, located
from assistant.wizard.sheets.read.cells import Rows, Tab, check_size

# A club may hold seasons, those evenings, and so on down to a player's round. That is six.
MOST_LEVELS = 10

Record = Mapping[str, object]


def tab_of_a_text(text: str) -> Tab:
    if not re.match(r'\s*(\[\s*[\[{]|{\s*")', text):
        return Tab("", [partial(_csv_rows, text, separator) for separator in ";\t,|"])
    values = _json_values(text)
    items = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    if all(isinstance(item, list) for item in items):
        return _tab_of([list(map(_cell, item)) for item in items])
    return tab_of_records(record for item in items for record in _flattened(item, {}, level=1))


def _csv_rows(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from enumerate(reader, 1)
    except csv.Error:
        with located(line=reader.line_num):
            raise Unreadable(
                "A cell has more than {most} characters. Perhaps a quotation mark is not closed.",
                most=csv.field_size_limit(),
            ) from None


def _json_values(text: str) -> list[Any]:
    """One, or one on each line."""
    decoder, values, end, not_blank = json.JSONDecoder(), [], 0, re.compile(r"\S")
    try:
        while start := not_blank.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        with located(line=getattr(error, "lineno", None)):
            raise Unreadable("This starts like JSON, and is damaged or cut short.") from None
    return values


def _flattened(item: object, around: Record, level: int) -> Iterator[Record]:
    """Games may hold rounds, and rounds players. Each innermost object is a row, with what is said around it."""
    if level > MOST_LEVELS:
        raise Refusal("In JSON, lists of objects may lie at most {levels} deep.", levels=MOST_LEVELS)
    fields: dict[Any, Any] = item if isinstance(item, dict) else {"?": item}
    lists = [key for key, value in fields.items() if isinstance(value, list) and value and isinstance(value[0], dict)]
    inner = max(lists, key=lambda key: len(json.dumps(fields[key], ensure_ascii=False)), default=None)
    record = {**around, **{key: _cell(value) for key, value in fields.items() if key != inner}}
    if inner is None:
        yield record
    for each in fields.get(inner, ()):
        yield from _flattened(each, record, level + 1)


def tab_of_records(records: Iterable[Record]) -> Tab:
    """Their keys are the headings. The size is checked as they come, since a small file can hold a vast table."""
    kept, headings = list[Record](), dict[str, object]()
    for record in records:
        kept.append(record)
        headings |= record
        check_size(len(kept), len(headings))
    return _tab_of([list(headings), *([record.get(key) for key in headings] for record in kept)])


def _tab_of(rows: Sequence[Sequence[object]]) -> Tab:
    return Tab("", [partial(enumerate, rows, 1)])


def _cell(value: object) -> object:
    return "…" if isinstance(value, list | dict) else value
