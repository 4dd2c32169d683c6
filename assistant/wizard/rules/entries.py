"""What can be written on the pad."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

Figures = tuple[tuple[str, int], ...]
"""A number for each of some players."""


@dataclass(frozen=True)
class Entry:
    line: int = field(default=0, kw_only=True, compare=False)
    round: int = field(default=0, kw_only=True, compare=False)
    """The round that it belongs to, once it is in a game; for a Join or a Leave, the first in which it holds."""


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
    guessed: frozenset[str] = frozenset()
    """Players of whom it is known only by how much they missed, as on a paper pad, and not in which direction."""


@dataclass(frozen=True)
class Result(Entry):
    """A whole game, of which only the totals are known."""

    figures: Figures


@dataclass(frozen=True)
class Cloud(Entry):
    player: str
    change: int


@dataclass(frozen=True)
class Adjust(Entry):
    player: str
    points: int
    before_bids: bool = False
    """It is for the round in progress, even if nobody has bid in that yet, as after a misdeal."""


@dataclass(frozen=True)
class Join(Entry):
    player: str
    after: str | None = None
    points: int = 0
    """What a newcomer starts from."""


@dataclass(frozen=True)
class Leave(Entry):
    player: str


@dataclass(frozen=True)
class Variants(Entry):
    variants: frozenset[str]


@dataclass(frozen=True)
class End(Entry):
    pass


def renamed(entry: Entry, name: Callable[[str], str]) -> Entry:
    match entry:
        case Tricks(figures, guessed):
            return replace(entry, figures=_renamed(figures, name), guessed=frozenset(map(name, guessed)))
        case Bids(figures) | Result(figures):
            return replace(entry, figures=_renamed(figures, name))
        case Cloud(player) | Adjust(player) | Leave(player):
            return replace(entry, player=name(player))
        case Join(player, after):
            return replace(entry, player=name(player), after=after and name(after))
    return entry


def _renamed(figures: Figures, name: Callable[[str], str]) -> Figures:
    return tuple((name(player), figure) for player, figure in figures)
