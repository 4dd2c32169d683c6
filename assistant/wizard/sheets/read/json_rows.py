"""Rows in JSON. A list of lists is the rows themselves, and a list of objects has its keys for headings."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from assistant.journal.lines import split_lines
from assistant.journal.refusal import Refusal, Unreadable, located
from assistant.wizard.sheets.read.cells import check_size

# A club may hold seasons, those evenings, and so on down to a player's round. That is six.
MOST_LEVELS = 10

_NOT_BLANK = re.compile(r"\S")

Record = dict[str, object]


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*[\[{]|{\s*")', "\n".join(_lines(text))))


def rows_of_json(text: str) -> list[list[object]]:
    try:
        found = _values(text)
        items = found[0] if len(found) == 1 and isinstance(found[0], list) else found
        if all(isinstance(item, list) for item in items):
            return [list(map(_cell, item)) for item in items]
        return _under_headings(record for item in items for record in _flattened(item, {}, level=1))
    except (ValueError, RecursionError) as error:
        with located(line=getattr(error, "lineno", None)):
            raise Unreadable("This starts like JSON, and is damaged or cut short.") from None


def _lines(text: str) -> list[str]:
    """Comments, and the fences that a chat puts around JSON, are left blank. The lines keep their numbers."""
    return ["" if line.lstrip().startswith(("//", "#", "```")) else line for line in split_lines(text)]


def _values(text: str) -> list[Any]:
    """One, or one on each line."""
    text, decoder, values, end = "\n".join(_lines(text)), json.JSONDecoder(), [], 0
    while start := _NOT_BLANK.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        values.append(value)
    return values


def _flattened(item: object, around: Record, level: int) -> Iterator[Record]:
    """Games may hold rounds, and rounds players. Each innermost object is a row, with what is said around it."""
    if level > MOST_LEVELS:
        raise Refusal("In JSON, lists of objects may lie at most {levels} deep.", levels=MOST_LEVELS)
    if not isinstance(item, dict):
        yield around | {"?": _cell(item)}
        return
    lists = [key for key, value in item.items() if isinstance(value, list) and value and isinstance(value[0], dict)]
    inner = max(lists, key=lambda key: len(json.dumps(item[key], ensure_ascii=False)), default=None)
    record = around | {key: _cell(value) for key, value in item.items() if key != inner}
    if inner is None:
        yield record
    for each in item.get(inner, ()):
        yield from _flattened(each, record, level + 1)


def _under_headings(records: Iterable[Record]) -> list[list[object]]:
    """The size is checked as they come: each row repeats what is around it, so a small file can hold a vast table."""
    kept: list[Record] = []
    headings: Record = {}
    for record in records:
        kept.append(record)
        headings |= record
        check_size(len(kept), len(headings))
    return [list(headings), *([record.get(key) for key in headings] for record in kept)]


def _cell(value: object) -> object:
    return "…" if isinstance(value, list | dict) else value
