"""A file's tabs. A CSV, TSV or JSON file has one, without a name."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from assistant.journal.encoding import decode
from assistant.journal.refusal import Unreadable, located, too_large
from assistant.wizard.sheets.read.json_rows import looks_like_json, rows_of_json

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
    if looks_like_json(text):
        return Tab("", [partial(iter, rows_of_json(text))])
    return Tab("", [partial(_csv_rows, text, separator) for separator in ";\t,|"])


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        with located(line=reader.line_num):
            raise Unreadable(
                "A cell has more than {most} characters. Perhaps a quotation mark is not closed.",
                most=csv.field_size_limit(),
            ) from None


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
