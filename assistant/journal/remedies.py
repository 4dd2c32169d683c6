"""Ways out of a refusal, as values. Each front end shows them its own way: as a flag, a number or a button."""

from dataclasses import dataclass


class Remedy:
    """A game adds its own kinds, such as turning a variant on."""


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
