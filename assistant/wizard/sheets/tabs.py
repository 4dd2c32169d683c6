"""A file's tabs. A CSV, TSV or JSON file has one, without a name."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from assistant.journal.encoding import decode
from assistant.journal.refusal import Unreadable, located, too_large
from assistant.wizard.sheets.cells import MOST_COLUMNS, TooLarge

LARGEST_TEXT = 2 * 1024 * 1024

Reading = Callable[[], Iterable[Iterable[object]]]
"""It gives the rows, from the first, each time that it is called."""


class Tab(NamedTuple):
    name: str
    readings: Sequence[Reading]
    """A text has one for each separator."""
    is_hidden: bool = False


def tab_of_a_text(data: bytes) -> Tab:
    if len(data) > LARGEST_TEXT:
        raise too_large(LARGEST_TEXT)
    text = _decoded(data)
    if re.match(r'\s*(\[\s*[\[{]|{\s*")', text):
        return Tab("", [partial(iter, _json_rows(text))])
    return Tab("", [partial(_csv_rows, text, separator) for separator in ";\t,|"])


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        with located(line=reader.line_num):
            raise Unreadable("A quotation mark is not closed.") from None


# Excel for Mac


_LETTER = "[a-zà-öø-ÿœ]"
_AT_HOME = re.compile(
    rf"(?<={_LETTER}|[A-Z])[àáâãäåæçèéêëìíîïñòóôõöøùúûüÿœß]|[àáâäçèéêíîóôöú](?=[a-z])|\bà\b"  # In a word.
    rf"|\b[ÀÁÂÄÅÇÈÉÊÎÓÔÖØÜŒŠŽ](?=[A-Za-z])|(?<=[A-Z]{{2}})[ÀÂÄÇÈÉÊËÎÏÔÖÜ]|(?<=[A-Z])[ÄÇÈÉÊËÏÖÜ](?=[A-Z])"  # Capitals.
    rf"|(?<=[aeiou])[šž]|[šž](?=[aeiou])|(?<=\b[A-Za-z])’|’(?=s\b)|(?<![A-Za-z])[–—«“]|[»”°€\xa0]"
)


def _decoded(data: bytes) -> str:
    """Mac Roman and Windows-1252 have the same letters under other numbers. The wrong one makes Zoé "ZoŽ" or "ZoÈ"."""
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return decode(data)
    if b"\0" in data:
        return decode(data)
    as_mac = data.decode("mac-roman")
    try:
        as_windows = decode(data)
    except Unreadable:
        return as_mac
    has_old_line_ends = b"\r" in data and b"\n" not in data
    return as_mac if _strangers(as_mac) < _strangers(as_windows) + has_old_line_ends else as_windows


def _strangers(text: str) -> int:
    """How many signs stand where no word of a Western language has them."""
    return sum(not sign.isascii() for sign in _AT_HOME.sub("", text))


# JSON


def _json_rows(text: str) -> list[list[object]]:
    """A list of lists is the rows themselves. A list of objects has its keys for headings."""
    try:
        found = _json_values(text)
        items = found[0] if len(found) == 1 and isinstance(found[0], list) else found
        if all(isinstance(item, list) for item in items):
            return [list(map(_json_cell, item)) for item in items]
        records = [record for item in items for record in _flattened(item, {})]
    except (ValueError, RecursionError) as error:
        with located(line=getattr(error, "lineno", None)):
            raise Unreadable("This starts like JSON, and is damaged or cut short.") from None
    headings = list(dict.fromkeys(key for record in records for key in record))
    if len(headings) > MOST_COLUMNS:
        raise TooLarge
    return [list(headings), *([record.get(key) for key in headings] for record in records)]


def _json_values(text: str) -> list[Any]:
    """One, or one on each line."""
    try:
        return [json.loads(text)]
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def _flattened(item: object, around: dict[str, object]) -> Iterator[dict[str, object]]:
    """Games may hold rounds, and rounds players. Each innermost object is a row, with what is said around it."""
    if not isinstance(item, dict):
        yield around | {"?": _json_cell(item)}
        return
    lists = [key for key, value in item.items() if isinstance(value, list) and value and isinstance(value[0], dict)]
    inner = max(lists, key=lambda key: len(str(item[key])), default=None)
    record = around | {key: _json_cell(value) for key, value in item.items() if key != inner}
    if inner is None:
        yield record
    for each in item.get(inner, ()):
        yield from _flattened(each, record)


def _json_cell(value: object) -> object:
    return "…" if isinstance(value, list | dict) else value
