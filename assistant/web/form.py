"""What a page sends."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qs

from assistant.journal.lines import check_one_line, date, number, split_lines
from assistant.journal.refusal import Illegal, Unreadable
from assistant.journal.set_up import renamings
from assistant.words.language import N_

T = TypeVar("T")

MOST_SEATS = 10
OUT_OF_DATE = N_("This screen is out of date. Open it again.")
"""For a field that the page fills in by itself."""


class Seats(NamedTuple):
    named: dict[str, str]
    """By the number of their row; rows left empty are missing."""
    chosen: str | None
    """The player who is marked: me, or the dealer."""

    @property
    def players(self) -> list[str]:
        return list(self.named.values())

    def in_place_of(self, players: Sequence[str]) -> dict[str, str]:
        """What each of the players, whose names were in the rows, is called now."""
        return renamings(players, [self.named.get(str(seat), "") for seat in range(MOST_SEATS)])


class Form:
    """The fields of a query or a posted form."""

    def __init__(self, encoded: str) -> None:
        self._fields = parse_qs(encoded)

    def texts(self, name: str) -> list[str]:
        values = self._fields.get(name, [])
        for value in values:
            check_one_line(value)
        return [value for value in values if value.strip()]

    def lines(self, name: str) -> list[str]:
        """Those of a text area that are not empty."""
        lines = [line for value in self._fields.get(name, []) for line in split_lines(value) if line.strip()]
        for line in lines:
            check_one_line(line)
        return lines

    def whole(self, name: str) -> str:
        """Unchecked, for a field that has limits of its own."""
        return "".join(self._fields.get(name, [])[:1])

    def without(self, name: str) -> dict[str, list[str]]:
        return {other: values for other, values in self._fields.items() if other != name}

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def chosen(self, name: str) -> str:
        if not self.text(name):
            raise Unreadable("Something is still to be chosen.")
        return self.text(name)

    def number(self, name: str, if_missing: str = OUT_OF_DATE) -> int:
        """`if_missing` tells the player what is still to be tapped."""
        if not self.text(name):
            raise Unreadable(if_missing)
        return number(self.text(name).strip())

    def date(self, name: str) -> datetime.date | None:
        return date(self.text(name)) if self.text(name) else None

    def picks(self, name: str, options: Sequence[T]) -> list[T]:
        """Players are sent by seat, so that no name is read twice."""
        by_place = {str(place): option for place, option in enumerate(options)}
        return [by_place[value] for value in self.texts(name) if value in by_place]

    def pick(self, name: str, options: Sequence[T], if_missing: str = OUT_OF_DATE) -> T:
        if not (picked := self.picks(name, options)):
            raise Unreadable(if_missing)
        return picked[0]

    def seats(self) -> Seats:
        """The players of a new game's form."""
        named = {seat: name for seat in map(str, range(MOST_SEATS)) if (name := self.text(f"name-{seat}"))}
        if not named:
            raise Illegal("Type the players' names.")
        if self.text("chosen").isdecimal() and self.text("chosen") not in named:
            raise Illegal("The seat that you chose has no name.")
        return Seats(named, named.get(self.text("chosen")))
