"""A player's way of missing bids, where it is beyond chance.

A round's *lean* is +1 for a bid that was too high, -1 for one too low, and 0 otherwise. Everyone leans in some rounds:
at a table that is over-bid, somebody must. So a habit has to show twice: in the player's own rounds, and against what
the others did in the same place.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from statistics import fmean, variance
from typing import Literal, NamedTuple

from assistant.wizard.records.outcomes import LEANS, Outcome

When = Literal["always", "as dealer", "in long rounds", "when over-bid", "when under-bid"]

LONG_ROUND = 8
"""Cards."""
FEWEST_ROUNDS = 10
BEYOND_CHANCE = 2.6
"""Standard errors. Five occasions are tried, each in two directions, and together they may err once in twenty."""


class Bid(NamedTuple):
    """One player's, in one round."""

    lean: int
    table: Mapping[str, int]
    """Everyone's lean."""
    cards: int
    deals: bool
    balance: int
    """The table's: +1 if it is over-bid, and -1 if under-bid."""


OCCASIONS: dict[When, Callable[[Bid], bool]] = {
    "always": lambda bid: True,
    "as dealer": lambda bid: bid.deals,
    "in long rounds": lambda bid: bid.cards >= LONG_ROUND,
    "when over-bid": lambda bid: bid.balance > 0,
    "when under-bid": lambda bid: bid.balance < 0,
}


class Habit(NamedTuple):
    when: When
    too_high: int
    too_low: int
    rounds: int
    """Of that kind."""


class Habits:
    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        self._bids: dict[str, list[Bid]] = defaultdict(list)
        for outcome in outcomes:
            for player, bid in _bids_in(outcome):
                self._bids[player].append(bid)

    def of(self, player: str) -> Habit | None:
        """The clearest one, if any. Beside someone who bids too low, all would seem to bid too high."""
        first_sight = self._at_first_sight
        if (own := first_sight.get(player, 0)) < BEYOND_CHANCE:
            return None
        clearer = {other for other, clearness in first_sight.items() if clearness > own}
        clearness, habit = self._clearest(player, not_compared={player, *clearer})
        return habit if clearness >= BEYOND_CHANCE else None

    @cached_property
    def _at_first_sight(self) -> dict[str, float]:
        return {player: self._clearest(player, not_compared={player})[0] for player in self._bids}

    def _clearest(self, player: str, not_compared: Set[str]) -> tuple[float, Habit | None]:
        """With its distance from chance, in standard errors."""
        found: list[tuple[float, Habit]] = []
        for when, applies in OCCASIONS.items():
            own = list(filter(applies, self._bids[player]))
            high, low = (sum(bid.lean == lean for bid in own) for lean in (1, -1))
            if len(own) < FEWEST_ROUNDS or abs(alone := (high - low) / math.sqrt(high + low or 1)) < BEYOND_CHANCE:
                continue
            compared = (self._against_other_dealers if when == "as dealer" else _against_the_table)(own, not_compared)
            if alone * compared > 0:
                found.append((min(abs(alone), abs(compared)), Habit(when, high, low, len(own))))
        return max(found, default=(0, None))

    def _against_other_dealers(self, own: Sequence[Bid], not_compared: Set[str]) -> float:
        """A dealer bids last, and some variants force their hand."""
        others = (bids for other, bids in self._bids.items() if other not in not_compared)
        mine, theirs = [bid.lean for bid in own], [bid.lean for bids in others for bid in bids if bid.deals]
        if len(theirs) < FEWEST_ROUNDS or not (spread := variance([*mine, *theirs])):
            return 0
        return (fmean(mine) - fmean(theirs)) / math.sqrt(spread * (1 / len(mine) + 1 / len(theirs)))


def _against_the_table(own: Sequence[Bid], not_compared: Set[str]) -> float:
    """As if each round's difference could as well have had the other sign."""
    differences = []
    for bid in own:
        if others := [lean for player, lean in bid.table.items() if player not in not_compared]:
            differences.append(bid.lean - fmean(others))
    return sum(differences) / math.sqrt(sum(each**2 for each in differences) or 1)


def _bids_in(outcome: Outcome) -> Iterator[tuple[str, Bid]]:
    parts = [part for part in outcome.parts if part.leans]
    own_rounds = {part.player: zip(part.cards, part.turns, strict=True) for part in parts}
    for number, marks in enumerate(zip(*(part.leans for part in parts), strict=True)):
        leans = {part.player: LEANS[mark] for part, mark in zip(parts, marks, strict=True) if mark in LEANS}
        for player, lean in leans.items():
            cards, turn = next(own_rounds[player])
            yield player, Bid(lean, leans, cards, turn == len(leans), LEANS[parts[0].balances[number]])
