"""A ranking as a table whose columns can be sorted."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from assistant.journal.names import Names, fold
from assistant.words.language import _
from assistant.words.report import Link, Table

BY_NAME = "player"


class OfAPlayer(Protocol):
    @property
    def player(self) -> str: ...


R = TypeVar("R", bound=OfAPlayer)


class Column(NamedTuple, Generic[R]):
    key: str
    """By which that order is asked for."""
    heading: str
    text: Callable[[R], str]
    merit: Callable[[R], Any]
    """The greatest comes first."""


def sortable(columns: Sequence[Column[R]], rows: Sequence[R], place: Callable[[R], int], order: str) -> Table:
    """The `rows` are in the order of the first column. In any other, each player keeps their place's number."""
    keys = (BY_NAME, *(column.key for column in columns))
    chosen = keys.index(Names.of(keys).find(order)) if order else 1
    if keys[chosen] == BY_NAME:
        rows = sorted(rows, key=lambda row: fold(row.player))
    else:
        rows = sorted(rows, key=columns[chosen - 1].merit, reverse=True)
    return Table(
        [Link(_("Player"), order=BY_NAME), *(Link(column.heading, order=column.key) for column in columns)],
        [[Link(f"{place(row)}. {row.player}", row.player), *(column.text(row) for column in columns)] for row in rows],
        stressed=chosen,
    )
