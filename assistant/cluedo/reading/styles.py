"""Ways of asking, and how likely a player's questions are in each of them.

Say that Bob asks for the Rope. In a deal where he holds it and one other weapon, a player who names an own card 20% of
the time does so with a chance of 0.2 / 2. In a deal where he does not hold it and suspects four weapons, the chance is
0.8 / 4. So for that style the second deal weighs twice as much as the first.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from assistant.cluedo.reading.grids import CAREFUL, CASUAL, Grids, categories_of, mask_of, solutions_among
from assistant.cluedo.rules.deck import ROOM, Card
from assistant.cluedo.rules.entries import Accusation
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.tables import Array

OWN_RATES = (0.02, 0.2, 0.45, 0.7)
"""How often a player may name a card of their own, where they hold one of that category."""
MOSTLY = 0.85
"""How often a player who has a habit keeps to it."""
FREE_ROOMS = 0.5
"""On a board: how often a player asks in a room that they chose, rather than in the one that the dice gave."""
KEENNESS = 3
"""A keen player names a card this many times as often for each player who is known not to hold it."""


class Style(NamedTuple):
    own: float | None
    """One of `OWN_RATES`. None for a player who names any card at random."""
    hides: bool
    """Once a category is solved, they name their own cards in it."""
    returns: bool
    """They ask again for a card that they were not shown."""
    grid: int
    """CAREFUL or CASUAL."""
    keen: bool = False
    """They go after the cards on which others have passed, and do not wait to be certain."""


GRIDS, EITHER = (CAREFUL, CASUAL), (False, True)
KEEN = Style(0.2, hides=True, returns=False, grid=CAREFUL, keen=True)
"""So does anyone who follows this program's advice."""
STYLES = [
    *(Style(*habits) for habits in product(OWN_RATES, EITHER, EITHER, GRIDS)),
    KEEN,
    *(Style(None, hides=False, returns=False, grid=grid) for grid in GRIDS),
]


class Habits(NamedTuple):
    """What is expected of a stranger. Each figure but `slip` is a share of players."""

    own: tuple[float, ...]
    """For each of `OWN_RATES`."""
    at_random: float
    hides: float
    returns: float
    careful: float
    slip: float
    """How often anyone acts against their own grid: names a card that it rules out, or knows and does not accuse."""
    keen: float = 0
    """The other shares are among the rest."""

    def shares(self) -> Array:
        """By style."""
        return np.array([self.keen if style.keen else (1 - self.keen) * self._share(style) for style in STYLES])

    def _share(self, style: Style) -> float:
        grid = _share_of(self.careful, has_it=style.grid == CAREFUL)
        if style.own is None:
            return self.at_random * grid
        hides, returns = _share_of(self.hides, has_it=style.hides), _share_of(self.returns, has_it=style.returns)
        return (1 - self.at_random) * self.own[OWN_RATES.index(style.own)] * hides * returns * grid


def _share_of(habit: float, *, has_it: bool) -> float:
    return habit if has_it else 1 - habit


STRANGERS = Habits(
    own=(0.67, 0.04, 0.19, 0.10), at_random=0.3, hides=0.23, returns=0.25, careful=0.35, slip=0.02, keen=0.08
)
"""Fitted by `python -m benchmarks.habits`."""


class Conduct:
    """All that one player has done, seen in each of their views."""

    def __init__(self, grids: Grids) -> None:
        self.grids, self.setup, self.categories = grids, grids.setup, categories_of(grids.setup)
        self.judged = grids.questions[-budgets.QUESTIONS_JUDGED :]
        last_turn = self.judged[-1].line if self.judged else 0
        end = max(entry.line for entry in grids.told.entries) if grids.told.entries else 0
        *self.before, after, now = grids.after([*(turn.line - 1 for turn in self.judged), last_turn, end])
        player = self.setup.owners[grids.seat]
        self.accusations = [e for e in grids.told.entries if isinstance(e, Accusation) and e.accuser == player]
        has_won = any(accusation.right for accusation in self.accusations)
        self.knew = (solutions_among(after.suspected, self.setup) == 1) & bool(self.judged and not has_won)
        """By grid, then by view: they knew the solution at the end of their last turn, and yet did not name it."""
        self.solutions_left = solutions_among(now.suspected, self.setup)
        """By grid, then by view."""

    def likelihood(self, slip: float) -> Array:
        """By style, then by view: how much likelier it all is than from a player who acts at random."""
        views, hand = len(self.grids.hand), self.grids.hand
        of_questions = np.ones((len(OWN_RATES), len(EITHER), len(EITHER), len(GRIDS), views))
        of_the_keen = np.where(self.knew[CAREFUL], slip, 1)
        for turn, grid in zip(self.judged, self.before, strict=True):
            by_holders = grid.by_holders()
            earlier = [card for each in self.grids.questions if each.line < turn.line for card in each.cards]
            for card in turn.cards:
                of_questions *= self._of_naming(card, grid.suspected, mask_of(earlier, self.setup), slip)
                of_the_keen *= self._of_naming_keenly(card, by_holders, slip)
        of_questions *= np.where(self.knew, slip, 1)
        by_style = np.concatenate([of_questions.reshape(-1, views), [of_the_keen], np.where(self.knew, slip, 1)])
        for accusation in self.accusations:
            # To accuse a card in one's own hand is rarer than any other slip.
            by_style *= np.where(hand & mask_of(accusation.cards, self.setup), slip / 2, 1)
        return by_style

    def _of_naming(self, card: Card, suspected: Array, named_before: int, slip: float) -> Array:
        """By own rate, hiding, returning, grid and view."""
        category, named = self.categories[card.category], mask_of([card], self.setup)
        own, suspected = self.grids.hand & category, suspected & category
        afresh, again = _picking(named, suspected), suspected & named_before
        returning = np.where(again, MOSTLY * _picking(named, again) + (1 - MOSTLY) * afresh, afresh)
        another = (1 - slip) * np.array([afresh, returning]) + slip * _picking(named, category & ~own)

        usual = np.array(OWN_RATES)[:, None, None] * np.ones(suspected.shape)
        hiding = np.where(np.bitwise_count(suspected) == 1, MOSTLY, usual)
        rate = np.stack([usual, hiding], axis=1)[:, :, None] * (own != 0)

        return self._against_chance(card, another, rate)

    def _of_naming_keenly(self, card: Card, by_holders: list[Array], slip: float) -> Array:
        """By view."""
        category, named = self.categories[card.category], mask_of([card], self.setup)
        own, counts = self.grids.hand & category, [np.bitwise_count(cards & category) for cards in by_holders]
        weights = [float(KEENNESS) ** -holders for holders in range(len(by_holders))]
        of_the_named = sum(weight * (cards & named != 0) for weight, cards in zip(weights, by_holders, strict=True))
        of_all = sum(weight * count for weight, count in zip(weights, counts, strict=True))
        another = (1 - slip) * of_the_named / np.maximum(of_all, weights[-1]) + slip * _picking(named, category & ~own)
        return self._against_chance(card, another, np.where(sum(counts) == 1, MOSTLY, KEEN.own or 0) * (own != 0))

    def _against_chance(self, card: Card, another: Array, own_rate: Array) -> Array:
        """`another` is the chance that they name this card if they do not name one of their own."""
        category, named = self.categories[card.category], mask_of([card], self.setup)
        own = _picking(named, self.grids.hand & category)
        against_chance: Array = (another + own_rate * (own - another)) * category.bit_count()
        if card.category == ROOM and self.setup.board:
            return FREE_ROOMS * against_chance + 1 - FREE_ROOMS
        return against_chance


def _picking(card: int, among: Array) -> Array:
    """The chance that an even pick gives this card."""
    chance: Array = ((among & card) != 0) / np.maximum(1, np.bitwise_count(among))
    return chance
