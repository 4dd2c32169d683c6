"""Refusals, the only errors that people are meant to see, and their remedies, which each front end shows its way."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from assistant.words.language import N_, _


class Remedy:
    """A game adds its own kinds, such as turning a variant on."""


class Way(Remedy, ABC):
    """One that the game can carry out itself."""

    @abstractmethod
    def words(self) -> str: ...


@dataclass(frozen=True)
class Choose(Remedy):
    """Say something that was left open, such as the trump or the sheet of a workbook."""

    option: str
    value: str = ""


@dataclass(frozen=True)
class See(Remedy):
    """Look at the "log" or the "review"."""

    view: str


@dataclass(frozen=True)
class EditLine(Remedy):
    line: int | None = None


@dataclass(frozen=True)
class DropLine(Remedy):
    line: int | None = None


@dataclass(frozen=True)
class Force(Remedy):
    """Make the change anyway, and mend the line that it breaks next."""

    line: int


@dataclass(frozen=True)
class ChangeSetUp(Remedy):
    """Give the game what it was started without."""

    example: str
    """A line that would do it."""


@dataclass(frozen=True)
class OtherGame(Remedy):
    """Open the journal as the game that it is."""

    game: str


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


class Unsure(Ambiguous):
    """A file can be read in several ways, and only its owner knows which is meant."""

    option: str
    choices: Mapping[str, str]
    """In words, by the option's value."""

    def between(self, option: str, choices: Mapping[str, str]) -> Self:
        self.option, self.choices = option, choices
        return self.remedied_by(Choose(option, "|".join(choices)))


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


class located:
    """Give a place to the refusals raised inside, unless they know theirs.

    A class, since it is entered for every line of every journal, and a generator is slower.
    """

    def __init__(self, *, line: int | None = None, file: object = None) -> None:
        self.line, self.file = line, file

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Refusal) and error.line is None:
            error.line = self.line
        if isinstance(error, Refusal) and error.file is None and self.file is not None:
            error.file = str(self.file)


@contextmanager
def before_any_journal() -> Iterator[None]:
    """For the lines of a game that is not saved yet: a refusal has no line to point to, and none to edit."""
    try:
        yield
    except Refusal as refusal:
        refusal.line, refusal.remedies = None, ()
        raise
