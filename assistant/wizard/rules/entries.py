"""What can be written on the pad."""

from dataclasses import dataclass, field
from typing import Literal

Figures = tuple[tuple[str, int], ...]
"""A number for each of some players."""


@dataclass(frozen=True)
class _Written:
    line: int = field(default=0, kw_only=True, compare=False)
    round: int = field(default=0, kw_only=True, compare=False)
    """The round that it belongs to, once it is in a game; for a Join or a Leave, the first in which it holds."""


@dataclass(frozen=True)
class Heading(_Written):
    number: int


@dataclass(frozen=True)
class Trump(_Written):
    colour: str


@dataclass(frozen=True)
class Bids(_Written):
    figures: Figures
    remark: Literal["", "as played", "corrected"] = ""
    """Bids "as played" stand though a variant bars them. Secret ones were "corrected" after the bidding."""


@dataclass(frozen=True)
class Tricks(_Written):
    figures: Figures
    guessed: frozenset[str] = frozenset()
    """Players of whom it is known only by how much they missed, as on a paper pad, and not in which direction."""


@dataclass(frozen=True)
class Result(_Written):
    """A whole game, of which only the totals are known."""

    figures: Figures
    exact: Figures = ()
    """How many bids those made whose totals are level, for the tie-break."""


@dataclass(frozen=True)
class Cloud(_Written):
    player: str
    change: int


@dataclass(frozen=True)
class Adjust(_Written):
    player: str
    points: int
    before_bids: bool = False
    """It is for the round in progress, even if nobody has bid in that yet, as after a misdeal."""


@dataclass(frozen=True)
class Join(_Written):
    player: str
    after: str | None = None
    points: int = 0
    """What a newcomer starts from."""


@dataclass(frozen=True)
class Leave(_Written):
    player: str


@dataclass(frozen=True)
class Variants(_Written):
    variants: frozenset[str]


@dataclass(frozen=True)
class End(_Written):
    pass


Entry = Heading | Trump | Bids | Tricks | Result | Cloud | Adjust | Join | Leave | Variants | End
