"""Refusals: the only errors that people are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Self

from assistant.journal.remedies import Remedy
from assistant.language import N_, _


class Refusal(Exception):
    """Something cannot be done. `str()` says why, in the reader's language.

    `line` is the journal line at fault and `file` its file, where there is one. The text names no command or
    button: what can be done about it is in `remedies`.
    """

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values
        self.line: int | None = None
        self.file: str | None = None
        self.remedies: tuple[Remedy, ...] = ()

    @cached_property
    def lines(self) -> list[int]:
        """Other lines of the journal that its text speaks of."""
        return []

    def remedied_by(self, *remedies: Remedy) -> Self:
        self.remedies += remedies
        return self

    def __str__(self) -> str:
        return _(self.message, **self.values)

    def is_like(self, other: "Refusal") -> bool:
        """The same fault, at the same place."""
        return (self.message, self.values, self.line) == (other.message, other.values, other.line)


class Unreadable(Refusal):
    """The text has no meaning: bad grammar, or a name that nothing has."""


class Ambiguous(Refusal):
    """The text has several meanings."""


class Illegal(Refusal):
    """The text is understood, and the rules forbid it."""


class Stale(Refusal):
    """The journal is no longer the one that the change was made for."""

    def __init__(self) -> None:
        super().__init__(N_("The game has changed meanwhile. Look at it again, then retry."))


class Taken(Refusal):
    """Something already has the name that a new journal was to get."""


def too_large(most_bytes: int) -> Refusal:
    return Refusal("The file is larger than the limit of {size} kB.", size=most_bytes // 1024)


@contextmanager
def located(*, line: int | None = None, file: object = None) -> Iterator[None]:
    """Give a place to the refusals raised inside, unless they know theirs."""
    try:
        yield
    except Refusal as refusal:
        if refusal.line is None:
            refusal.line = line
        if refusal.file is None and file is not None:
            refusal.file = str(file)
        raise


@contextmanager
def before_any_journal() -> Iterator[None]:
    """For the lines of a game that is not saved yet: a refusal has no line to point to, and none to edit."""
    try:
        yield
    except Refusal as refusal:
        refusal.line, refusal.remedies = None, ()
        raise
