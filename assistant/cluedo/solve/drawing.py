"""Deals that fit a game: all of them where they are few, or else an even draw.

A deal is a path through the tables. At each card, every move has a share of a line, as long as the ways to finish
after it. If 6 ways finish after Ann takes the card and 2 after Bob does, Ann has 0 to 6 and Bob 6 to 8. A random
point on that line picks a move so that every deal is as likely. To list the deals instead, deal number 7 takes the
point 7, which is Bob's, and goes on as number 1 among the deals in which he has the card.
"""

from typing import NamedTuple

import numpy as np

from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.layers import plan_of
from assistant.cluedo.solve.model import bits
from assistant.cluedo.solve.search import position_of
from assistant.cluedo.solve.tables import ANY_CARD, START, Array, Move, Tables, Ways

SEED = 1949


class Deals(NamedTuple):
    holders: Array
    """By card, then by deal: an index into `Setup.owners`."""
    complete: bool
    """These are all the deals, not a draw."""


def draw(game: Game, most: int) -> Deals:
    """At most so many deals. The same game gives the same ones."""
    plan = plan_of(position_of(game.setup, game.facts))
    assert plan, "some deal fits every game that loads"
    few = most // budgets.COST_OF_LISTING_IF_EVERYONE_ANSWERS if game.setup.everyone_answers else most
    return draw_from(Tables(plan), most, SEED, few)


def draw_from(tables: Tables, most: int, seed: int, few: int | None = None) -> Deals:
    """All the deals if there are no more than `few` (by default `most`), or else `most` even draws."""
    finishing = tables.ways_to_finish(np.float64, by_last_card=False)
    total = int(finishing[0][START][ANY_CARD][0])
    complete = total <= (few or most)
    size = total if complete else most
    holders = np.zeros((len(tables.plan.position.cards), size), np.int8)
    for holder, held in enumerate(tables.plan.marks.has):
        holders[list(bits(held))] = holder
    paths = _Paths(size, None if complete else np.random.default_rng(seed))
    for card, blocks, later in zip(tables.plan.cards, tables.layers, finishing[1:], strict=True):
        for name, deals in [(name, np.flatnonzero(paths.blocks == name)) for name in blocks]:
            if len(deals):
                moves = [move for move in blocks[name].moves if move.block in later]
                moves.sort(key=lambda move: move.holder)
                holders[card, deals] = paths.advance(deals, moves, later)
    return Deals(holders, complete)


class _Paths:
    """Where each deal stands in the tables. All go forward together, a card at a time."""

    def __init__(self, size: int, rng: np.random.Generator | None) -> None:
        """Without `rng`, the deals are listed."""
        self.rng = rng
        self.blocks, self.places = np.full(size, START, np.int64), np.zeros(size, np.int64)
        self.numbers = np.arange(size, dtype=np.float64)
        """When listing: which of the ways to finish from its state each deal is."""

    def advance(self, deals: Array, moves: list[Move], finishing: dict[int, Ways]) -> Array:
        """Pick a move for each of these deals, which stand in one block. Gives the holders who take the card."""
        here = self.places[deals]
        onward = np.array([move.places[here] for move in moves])
        shares = np.array([finishing[move.block][ANY_CARD][row] for move, row in zip(moves, onward, strict=True)])
        ends = shares.cumsum(axis=0)
        points = self.rng.random(len(deals)) * ends[-1] if self.rng else self.numbers[deals]
        choices = (ends <= points).sum(axis=0)
        chosen = choices, np.arange(len(deals))
        self.numbers[deals] = points - (ends[chosen] - shares[chosen])
        self.places[deals] = onward[chosen]
        self.blocks[deals] = np.array([move.block for move in moves])[choices]
        takers: Array = np.array([move.holder for move in moves])[choices]
        return takers
