"""What can be written on the pad."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

Figures = tuple[tuple[str, int], ...]
"""A number for each of some players."""


@dataclass(frozen=True)
class Entry:
    line: int = field(default=0, kw_only=True, compare=False)
    round: int = field(default=0, kw_only=True, compare=False)
    """The round that it belongs to, once it is in a game."""


@dataclass(frozen=True)
class Heading(Entry):
    number: int


@dataclass(frozen=True)
class Trump(Entry):
    colour: str


@dataclass(frozen=True)
class Bids(Entry):
    figures: Figures


@dataclass(frozen=True)
class Tricks(Entry):
    figures: Figures


@dataclass(frozen=True)
class Cloud(Entry):
    player: str
    change: int


@dataclass(frozen=True)
class Adjust(Entry):
    player: str
    points: int


@dataclass(frozen=True)
class Variants(Entry):
    variants: frozenset[str]


@dataclass(frozen=True)
class End(Entry):
    pass


def renamed(entry: Entry, name: Callable[[str], str]) -> Entry:
    match entry:
        case Bids(figures) | Tricks(figures):
            return replace(entry, figures=tuple((name(player), figure) for player, figure in figures))
        case Cloud(player) | Adjust(player):
            return replace(entry, player=name(player))
    return entry
