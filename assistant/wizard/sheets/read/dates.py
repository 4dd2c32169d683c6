"""Dates as people write them in a cell, a title or a tab's name."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from assistant.journal.names import fold
from assistant.journal.refusal import Unsure
from assistant.words.language import _

Order = Literal["day-first", "month-first"]
ORDERS: tuple[Order, ...] = ("day-first", "month-first")

_MONTHS = (
    "january janvier januar janner",
    "february fevrier februar",
    "march mars marz maerz mrz",
    "april avril",
    "may mai",
    "june juin juni",
    "july juillet juli",
    "august aout",
    "september septembre",
    "october octobre oktober",
    "november novembre",
    "december decembre dezember",
)
_YEAR = r"(?:19|20)\d\d"
_YEAR_FIRST = re.compile(rf"(?<!\d)({_YEAR})(?:[-/._ ](\d\d?)[-/._ ](\d\d?)|(\d\d)(\d\d))(?!\d)")
_YEAR_LAST = re.compile(rf"(?<![\d/])(\d\d?)([-/._ ])(\d\d?)\2({_YEAR}|\d\d)(?![\d/])")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_MONTH, _ITS_YEAR = r"(?P<month>[a-z]{3,})", rf",? '?(?P<year>{_YEAR}|\d\d)(?![\d:])"
_NAMED = (re.compile(rf"\b{_DAY} (?:of )?{_MONTH}{_ITS_YEAR}"), re.compile(rf"\b{_MONTH} {_DAY}{_ITS_YEAR}"))
_SPREADSHEETS_FIRST_DAY = datetime.date(1899, 12, 30)
# Wizard came out in 1984.
FIRST_YEAR = 1980


class Written(NamedTuple):
    """What a date means by each order. Most mean the same, or nothing by one of them."""

    day_first: datetime.date | None
    month_first: datetime.date | None

    @property
    def is_ambiguous(self) -> bool:
        return None not in self and self.day_first != self.month_first

    def read(self, order: Order | None) -> datetime.date | None:
        if self.is_ambiguous:
            return None if order is None else self[ORDERS.index(order)]
        return self.day_first or self.month_first


def which_order(example: Written) -> Unsure:
    day, month = (f"{example.day_first:{part}}" for part in ("%d", "%m"))
    readings = (
        _("The day comes first: day {day} of month {month}", day=int(day), month=int(month)),
        _("The month comes first: day {day} of month {month}", day=int(month), month=int(day)),
    )
    return Unsure(
        "In this file's dates, the day and the month could be either way round, as in {one}/{other}.",
        one=day,
        other=month,
    ).between("dates", dict(zip(ORDERS, readings, strict=True)))


def order_of(dates: Iterable[Written]) -> Order | None:
    """One such as 14/05/26 tells it for the whole file, unless another tells the opposite."""
    told: set[Order] = {"day-first" if date.day_first else "month-first" for date in dates if None in date}
    return told.pop() if len(told) == 1 else None


@lru_cache(maxsize=256)
def date_in(text: str) -> Written | None:
    if (found := _YEAR_FIRST.search(text)) and (date := _date(*filter(None, found.groups()))):
        return Written(date, date)
    if found := _YEAR_LAST.search(text):
        one, between, other, year = found.groups()
        day_first, month_first = _date(year, other, one), _date(year, one, other)
        if day_first or month_first:
            # Where dates have dots, the day comes first.
            return Written(day_first, day_first if day_first and between == "." else month_first)
    words = fold(text.replace(".", " ").replace("/", " "))
    for found in (found for pattern in _NAMED for found in pattern.finditer(words)):
        months = [number for number, names in enumerate(_MONTHS, 1) if f" {found['month']}" in f" {names}"]
        if len(months) == 1 and (date := _date(found["year"], str(months[0]), found["day"])):
            return Written(date, date)
    return None


def date_of_a_cell(text: str) -> Written | None:
    """In a column of dates, it may also be a spreadsheet's count of days, or a program's count of seconds."""
    if days := re.fullmatch(r"([3-5]\d{4})([.,]\d+)?", text):
        date = _SPREADSHEETS_FIRST_DAY + datetime.timedelta(days=int(days[1]))
    elif seconds := re.fullmatch(r"(1\d{9})(\d{3})?", text):
        date = datetime.date.fromtimestamp(int(seconds[1]))
    else:
        return date_in(text)
    return Written(date, date)


def _date(year: str, month: str, day: str) -> datetime.date | None:
    whole_year = int(year) if len(year) == 4 else FIRST_YEAR + (int(year) - FIRST_YEAR) % 100
    try:
        return datetime.date(whole_year, int(month), int(day))
    except ValueError:
        return None
