"""What the asker would be shown for a hypothesis, in many deals at once. Cards go by their place in the deck.

A refuter who holds two of the cards has a choice, so a *trial* is a deal together with an order of preference for
the three categories. Every array here has a column for each trial.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.drawing import SEED, Deals
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.solve.tables import Array

Asked = tuple[int, int, int]
"""A suspect, a weapon and a room."""

# A refuter who shows the first card in one of these orders, each as often, picks evenly among their cards.
ORDERS = np.array(list(permutations(range(3))), np.int16)


class Outcome(NamedTuple):
    """Something that differs between trials, such as the answer or the solution, as a number below `kinds`."""

    numbers: Array
    kinds: int

    def renumbered(self) -> "Outcome":
        """Without the kinds that occur in no trial."""
        occurring, numbers = np.unique(self.numbers, return_inverse=True)
        return Outcome(numbers, len(occurring))


class Answers:
    def __init__(self, game: Game, asker: str, deals: Deals) -> None:
        setup = game.setup
        self.trials_a_deal = len(ORDERS) if deals.complete else 1
        """Listed deals are tried in every order. Drawn ones take the orders in turn."""
        self.holders = np.repeat(deals.holders, len(ORDERS), axis=1) if deals.complete else deals.holders
        self.trials = self.holders.shape[1]
        self.categories = np.array([card.category for card in setup.deck.cards])
        self.preference = ORDERS[np.arange(self.trials) % len(ORDERS)].T.copy()
        """By category: 0 for the one that a refuter would show first, then 1 and 2."""
        answering = game.answering(asker)
        self.nobody = len(answering)
        """The turn of those who never answer: the asker, the envelope and the table."""
        turn_of = [answering.index(owner) if owner in answering else self.nobody for owner in setup.owners]
        self.turns = np.array(turn_of, np.int16)[self.holders]
        """By card: when its holder answers, from 0."""
        self._ranks, self._answer_of_rank = self._ranked_cards()
        self._refuters = [self._numbered_refuters(turns) for turns in self.turns] if setup.everyone_answers else []

    def first(self, asked: Asked) -> Outcome:
        """Where the first refuter ends the turn: who shows which card, or that nobody does."""
        suspect, weapon, room = asked
        lowest = np.minimum(np.minimum(self._ranks[suspect], self._ranks[weapon]), self._ranks[room])
        return Outcome(self._answer_of_rank.take(lowest), self.nobody * 3 + 1)

    def _ranked_cards(self) -> tuple[Array, Array]:
        """A rank for each card, so that the lowest of three is the one shown; and the answer that each rank means.

        A rank has three digits in base 3, the first of which may be larger: the holder's turn, their preference, and
        the category. If Bob answers first with the weapon (1) and the room (2), and prefers the room, the ranks are
        0·1·1 and 0·0·2; Cyd's suspect (0) is 1·2·0. The room is lowest. The asker does not see the preference, so the
        answer is the other two digits, 0·2: Bob shows the room.
        """
        rank_of_silence = self.nobody * 9
        ranks = self.turns * 9 + self.preference[self.categories] * 3 + self.categories[:, None]
        ranks = np.where(self.turns == self.nobody, rank_of_silence, ranks).astype(np.uint8)
        every_rank = np.arange(rank_of_silence + 1)
        turn, category = every_rank // 9, every_rank % 3
        return ranks, turn * 3 + category

    def shown(self, asked: Asked) -> list[Array]:
        """Where everyone answers: is each card shown? Not if its holder has one of the others and prefers that."""
        turns, shown = [self.turns[card] for card in asked], []
        for own in range(3):
            is_shown = turns[own] != self.nobody
            for other in {0, 1, 2} - {own}:
                is_shown &= (turns[own] != turns[other]) | (self.preference[own] < self.preference[other])
            shown.append(is_shown)
        return shown

    def everyone(self, asked: Asked, shown: list[Array]) -> Outcome:
        """Where everyone answers: a digit for each card, which is who showed it, or 0 if nobody did."""
        numbers: Array = np.zeros(self.trials, np.int32)
        kinds = 1
        for card, is_shown in zip(asked, shown, strict=True):
            refuter = self._refuters[card]
            numbers, kinds = numbers * refuter.kinds + refuter.numbers * is_shown, kinds * refuter.kinds
        return Outcome(numbers, kinds)

    def _numbered_refuters(self, turns: Array) -> Outcome:
        """A card's holder, from 1, among only those who may show it: fewer kinds of answer need fewer deals."""
        possible, place = np.unique(turns, return_inverse=True)
        return Outcome(place + 1, int((possible != self.nobody).sum()) + 1)


def as_held_now(findings: Findings, deals: Deals) -> Deals:
    """In each deal, a card that was shared out goes at random to one of those who may have got it."""
    game, setup = findings.game, findings.game.setup
    if not game.progress.shares:
        return deals
    givers = [setup.owners.index(share.entry.player) for share in game.progress.shares]
    holders, rng = deals.holders.copy(), np.random.default_rng(SEED)
    for card, row in zip(setup.deck.cards, holders, strict=True):
        takers = [player for player in game.at_the_table if game.sharing.may_have_got(player, card)]
        takers = [player for player in takers if game.sharing.was_seen_with(player, card)] or takers
        if takers:
            shared = np.isin(row, givers)
            row[shared] = rng.choice([setup.owners.index(player) for player in takers], shared.sum())
    return deals._replace(holders=holders)
