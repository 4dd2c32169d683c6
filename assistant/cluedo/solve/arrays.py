"""Carrying out a plan with arrays, for large counts.

The deals in which Bob takes a card are, over all states, the ways to reach a state times the ways to finish from
where his move leads.

Solutions are counted in the same sweep. The ways to reach a state are split by the first card that the envelope took,
and the ways to finish by the last that it will take, and the two meet where it takes the middle one. If 3 ways reach
a state with Plum in the envelope, it takes the Rope, and 5 ways finish from there with the Hall, then Plum, Rope and
Hall gain 15 deals.
"""

from collections import Counter
from typing import Any

import numpy as np

from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.layers import Tally
from assistant.cluedo.solve.model import THE_ENVELOPE
from assistant.cluedo.solve.tables import ANY_CARD, START, Array, Block, Move, Tables, Ways, in_all

FLOATS_ARE_EXACT_BELOW = 2**53


def tally_with_arrays(tables: Tables) -> Tally:
    tally = _exact_tally(tables)
    for group in tables.twins:
        # Pooling forgets which twin took a card, but each has it in as many deals as the others.
        for by_holder in tally.placed:
            share = sum(by_holder[holder] for holder in group) // len(group)
            for holder in group:
                by_holder[holder] = share
    return tally


def _exact_tally(tables: Tables) -> Tally:
    """Exact counts, in the cheapest numbers that hold them."""
    rough = _tally(tables, np.float64)
    if rough.deals < FLOATS_ARE_EXACT_BELOW:
        return rough
    if rough.deals <= budgets.TWO_PASSES_SUFFICE:
        return _mended(rough, _tally(tables, np.uint64))
    if tables.moves > budgets.MOST_MOVES_WITH_LONG_NUMBERS:
        raise PastBudget
    return _tally(tables, object)


def _mended(rough: Tally, wrapped: Tally) -> Tally:
    """Floats get a count's first bits right, and integers that wrap round its last 64.

    In decimal: the number that is about 12,340, give or take 40, and ends in 57 is 12,357.
    """

    def exact(about: int, last_bits: int) -> int:
        error = (last_bits - about + 2**63) % 2**64 - 2**63
        return about + error

    return Tally(
        exact(rough.deals, wrapped.deals),
        [list(map(exact, *by_holder)) for by_holder in zip(rough.placed, wrapped.placed, strict=True)],
        {cards: exact(deals, wrapped.solutions[cards]) for cards, deals in rough.solutions.items()},
    )


def _tally(tables: Tables, kind: Any) -> Tally:
    """One sweep back for the ways to finish, and one forward for the rest, in numbers of this kind."""
    finishing = tables.ways_to_finish(kind, by_last_card=True)
    by_last_card = {card: int(ways[0]) for card, ways in finishing[0].get(START, {}).items()}
    # An envelope that lacks one card or none has no middle card to take: the last one tells the solution.
    solutions = Counter(by_last_card if tables.missing <= 1 else {})
    reaching = {START: {ANY_CARD: np.array([1, 0], kind)}}
    placed = []
    for card, blocks, later in zip(tables.plan.cards, tables.layers, finishing[1:], strict=True):
        placing = _Placing(card, len(tables.plan.position.holders), later)
        for name, ways in reaching.items():
            placing.leave(blocks[name], ways)
        placed.append(placing.by_holder)
        solutions.update(placing.by_solution)
        reaching = placing.reaching
    return Tally(sum(by_last_card.values()), placed, dict(solutions))


class _Placing:
    """One card of the forward sweep. It adds up what the moves out of each block give."""

    def __init__(self, card: int, holders: int, finishing: dict[int, Ways]) -> None:
        self.card = 1 << card
        self.finishing = finishing
        """The ways to finish from the next layer, by the envelope's last card."""
        self.finishing_in_all = {block: in_all(ways) for block, ways in finishing.items()}
        self.by_holder = [0] * holders
        """Deals in which each holder has this card."""
        self.by_solution = Counter[int]()
        """Deals in which this is the envelope's middle card."""
        self.reaching: dict[int, Ways] = {}
        """The ways to reach the next layer, by the envelope's first card."""

    def leave(self, block: Block, reaching: Ways) -> None:
        """Make every move out of a block, whose states are reached in these ways."""
        reaching_in_all = in_all(reaching)
        for move in block.moves_into(self.finishing):
            self.by_holder[move.holder] += _deals(reaching_in_all, move, self.finishing_in_all[move.block])
            if move.holder != THE_ENVELOPE:
                self._carry(reaching, move)
            elif block.missing == 3:
                self._carry({self.card: reaching_in_all}, move)
            else:
                if block.missing == 2:
                    self._meet(reaching, move)
                # From the middle card on, the first one is no longer needed.
                self._carry({ANY_CARD: reaching_in_all}, move)

    def _meet(self, reaching: Ways, move: Move) -> None:
        """The envelope takes its middle card, so each first card and each last one make a solution."""
        for first, so_far in reaching.items():
            for last, rest in self.finishing[move.block].items():
                self.by_solution[first | self.card | last] += _deals(so_far, move, rest)

    def _carry(self, reaching: Ways, move: Move) -> None:
        """Whatever reaches a state also reaches the state that the move leads to."""
        later = self.reaching.setdefault(move.block, {})
        for first, so_far in reaching.items():
            if first not in later:
                later[first] = np.zeros_like(self.finishing_in_all[move.block])
            np.add.at(later[first], move.places, so_far[:-1])


def _deals(reaching: Array, move: Move, finishing: Array) -> int:
    """The ways to reach each state, times the ways to finish after the move, summed."""
    before, after = reaching[:-1], finishing.take(move.places)
    # einsum, because BLAS would start threads for a product too small to gain from them.
    return int(np.einsum("i,i", before, after) if before.dtype != object else before @ after)
