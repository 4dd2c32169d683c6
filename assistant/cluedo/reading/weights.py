"""Deals that are not all equally likely. These are estimates: no mark and none of the exact odds depend on them.

A deal in which a forgetful player held a card and passed all the same is unlikely, but not impossible. They may have
forgotten each time afresh. Or the card is stuck behind another, and then the fifth pass says no more than the first.

Few of the deals that fit may keep to all the passes, so those are drawn apart, and each draw stands for its own deals.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assistant.cluedo.explain.grounds import beliefs
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Fact, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.drawing import Deals, draw
from assistant.cluedo.solve.findings import deduce
from assistant.cluedo.solve.tables import Array

FORGETS = 0.1
"""How often a forgetful player passes when they should show a card. Chosen, not fitted."""
STUCK = 0.7
"""How often one of their cards is out of their sight all game. `python -m benchmarks.forgetful` shows the effect."""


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
    """Up to twice `most` deals, by how likely the forgetful players' answers are in each."""
    holders, stand_for = _drawn(game, most)
    for believed, _forgot in beliefs(game)[:1]:
        kept, kept_stand_for = _drawn(believed, most)
        are_others = ~_keep_to(believed.facts, holders, game.setup)
        holders = np.concatenate([kept, holders[:, are_others]], axis=1)
        stand_for = np.concatenate([kept_stand_for, stand_for[are_others]])
    logs = np.log(stand_for) + sum(_log_likelihood(player, game, holders) for player in game.setup.forgetful)
    weights = np.exp(logs - logs.max())
    return Weighed(holders, weights / weights.sum())


def _drawn(game: Game, most: int) -> tuple[Array, Array]:
    """The deals' holders, and how many of the deals that fit each one stands for."""
    if not (fitting := deduce(game).deals):
        raise PastBudget
    holders = draw(game, most).holders
    return holders, np.full(holders.shape[1], fitting / holders.shape[1])


def _keep_to(facts: Sequence[Fact], holders: Array, setup: Setup) -> Array:
    """For each deal, whether all the facts are true in it."""
    true = np.ones(holders.shape[1], bool)
    for fact in facts:
        held = holders[_places(fact.cards, setup)] == setup.owners.index(fact.owner)
        true &= held.any(axis=0) if fact.holds == "one" else ~(held.any if fact.holds == "none" else held.all)(axis=0)
    return true


def _log_likelihood(player: str, game: Game, holders: Array) -> Array:
    """Of this player's answers, in each deal. As a logarithm, since a long game can have hundreds of false passes."""
    held = holders == game.setup.owners.index(player)

    def only_one_of(cards: Sequence[Card]) -> tuple[list[int], Array]:
        """For each of the cards and each deal, whether the player holds that one and none of the others."""
        places = _places(cards, game.setup)
        return places, held[places] & (held[places].sum(axis=0) == 1)

    false_passes, excused, may_be_stuck = np.zeros(held.shape[1]), np.zeros(held.shape), held.copy()
    for turn in (entry for entry in game.entries if isinstance(entry, Suggestion)):
        if player in game.passed(turn):
            places, alone = only_one_of(turn.cards)
            false_passes += held[places].any(axis=0)
            excused[places] += alone
        elif player in (shown := dict(turn.shows)):
            places, alone = only_one_of([card] if (card := shown[player]) else turn.may_have_named(game.setup.deck))
            may_be_stuck[places] &= ~alone

    afresh = np.log(1 - STUCK) + false_passes * np.log(FORGETS)
    each_card = np.log(STUCK / np.maximum(1, held.sum(axis=0))) + (false_passes - excused) * np.log(FORGETS)
    logs: Array = np.logaddexp.reduce([afresh, *np.where(may_be_stuck, each_card, -np.inf)])
    return logs


def _places(cards: Sequence[Card], setup: Setup) -> list[int]:
    return [setup.deck.place[card] for card in cards]
