"""Deals that are not all equally likely. These are estimates: no mark and none of the exact odds depend on them.

A deal in which a forgetful player held a card and passed all the same is unlikely, but not impossible. Few of the deals
that fit may keep to all their passes, so those are drawn apart, and each of the two draws stands for its own deals.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assistant.cluedo.explain.grounds import believing
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.drawing import Deals, draw
from assistant.cluedo.solve.findings import deduce
from assistant.cluedo.solve.tables import Array

FORGETS = 0.1
"""How often a forgetful player passes when they should show a card. Chosen, not fitted."""


class Weighed(NamedTuple):
    holders: Array
    """By card, then by deal, as in `Deals`."""
    weights: Array
    """They add up to 1."""

    def evenly(self, size: int) -> Deals:
        """So many equally likely deals: each is repeated as often as its weight says."""
        points = (np.arange(size) + 0.5) / size
        return Deals(self.holders[:, np.searchsorted(self.weights.cumsum(), points)], complete=False)


def weighed(game: Game, most: int) -> Weighed:
    """Up to twice `most` deals, by how likely the forgetful players' passes are in each."""
    believed = believing(game)
    (kept, each_kept), (others, each_other) = _drawn(believed, most), _drawn(game, most)
    others = others[:, _broken(believed.facts, others, game.setup) > 0]
    passes = game.doubtful_passes
    slips = _broken(passes, kept, game.setup), np.maximum(1, _broken(passes, others, game.setup))
    fewest = min(np.concatenate(slips))
    weights = np.concatenate([each_kept * FORGETS ** (slips[0] - fewest), each_other * FORGETS ** (slips[1] - fewest)])
    return Weighed(np.concatenate([kept, others], axis=1), weights / weights.sum())


def _drawn(game: Game, most: int) -> tuple[Array, float]:
    """The deals' holders, and how many of the deals that fit each one stands for."""
    if not (fitting := deduce(game, numpy_loaded=True).deals):
        raise PastBudget
    holders = draw(game, most).holders
    return holders, fitting / holders.shape[1]


def _broken(facts: Sequence[Fact], holders: Array, setup: Setup) -> Array:
    """For each deal, how many of the facts are false in it."""
    broken = np.zeros(holders.shape[1], np.int32)
    for fact in facts:
        held = holders[[setup.deck.cards.index(card) for card in fact.cards]] == setup.owners.index(fact.owner)
        broken += (
            ~held.any(axis=0) if fact.holds == "one" else held.any(axis=0) if fact.holds == "none" else held.all(axis=0)
        )
    return broken
