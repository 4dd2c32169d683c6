"""Numbers and places as people read them."""

import datetime

from assistant.journal.refusal import Refusal
from assistant.words.language import _, convention


def percent(odds: float | None) -> str:
    """Never 0% or 100% unless it is certain."""
    if odds is None:
        return "?"
    if 0 < odds < 0.01:
        return "<1%"
    return ">99%" if 0.99 < odds < 1 else f"{odds:.0%}"


def whole(number: int) -> str:
    return f"{number:,}".replace(",", convention("between thousands", ","))


def decimal(number: float, places: int = 1) -> str:
    return f"{round(number, places) + 0.0:.{places}f}".replace(".", convention("decimal mark", "."))


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def placed(refusal: Refusal) -> str:
    """FILE:LINE: what is wrong."""
    place = ":".join(str(part) for part in (refusal.file, refusal.line) if part is not None)
    return f"{place}: {refusal}" if refusal.file else str(refusal)


def day(date: datetime.date) -> str:
    layout = convention("a date, from its {year}, {month} and {day}", "{year}-{month}-{day}")
    return layout.format(year=date.year, month=f"{date.month:02}", day=f"{date.day:02}")


def day_in_words(date: datetime.date, *, with_the_year: bool = True) -> str:
    """As in "24 December 2026"."""
    months = convention(
        "the months", "January, February, March, April, May, June, July, August, September, October, November, December"
    )
    number = convention("the first of a month", "1") if date.day == 1 else date.day
    layout = convention("a {day} of a {month}, which is a word", "{day} {month}")
    in_the_year = layout.format(day=number, month=months.split(", ")[date.month - 1])
    return f"{in_the_year} {date.year}" if with_the_year else in_the_year


def day_seen_from(today: datetime.date, date: datetime.date) -> str:
    near = {0: _("Today"), 1: _("Yesterday")}
    return near.get((today - date).days) or day_in_words(date, with_the_year=date.year != today.year)
