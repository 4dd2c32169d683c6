"""The second solver: how many deals fit, for each card and owner and for each solution?

Cards are placed one at a time, and partial deals that can be finished in the same ways are merged into one
state. Ways to reach a state, times ways to finish from it, give exact counts without listing any deal.
`layers` plans a count, and `dictionaries` or `arrays` carries it out.
"""

import sys
from dataclasses import dataclass

from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.dictionaries import tally_with_dictionaries
from assistant.cluedo.solve.layers import Plan, Tally, plan_of
from assistant.cluedo.solve.model import THE_ENVELOPE, Position, PositionSolver, bits


@dataclass(frozen=True)
class Count:
    deals: int
    by_card: dict[str, dict[str, int]]
    by_solution: dict[tuple[str, ...], int]
    """Only the solutions that some deal has."""


class CountingSolver(PositionSolver):
    """`problem.getSolution()` gives a `Count` of all the solutions, or None if there are none."""

    def solve(self, position: Position) -> Count | None:
        return count(position)


def count(position: Position) -> Count | None:
    plan = plan_of(position)
    return carry_out(plan) if plan else None


def carry_out(plan: Plan) -> Count | None:
    """The count is the same either way. Importing numpy takes longer than most counts."""
    if plan.size > (budgets.WORTH_ARRAYS if "numpy" in sys.modules else budgets.WORTH_IMPORTING_NUMPY):
        from assistant.cluedo.solve.arrays import tally_with_arrays
        from assistant.cluedo.solve.tables import Tables

        tally = tally_with_arrays(Tables(plan, pooled=True))
    else:
        tally = tally_with_dictionaries(plan)
    return _by_name(tally, plan) if tally.deals else None


def _by_name(tally: Tally, plan: Plan) -> Count:
    """A tally covers the open cards. Each of the others is with its owner in every deal."""
    position, has = plan.position, plan.marks.has
    placed = dict(zip(plan.cards, tally.placed, strict=True))
    by_card = {}
    for card, key in enumerate(position.cards):
        by_holder = placed.get(card) or [tally.deals * (held >> card & 1) for held in has]
        by_card[key] = {holder.name: deals for holder, deals in zip(position.holders, by_holder, strict=True)}
    by_solution = {
        tuple(position.cards[card] for card in bits(cards | has[THE_ENVELOPE])): deals
        for cards, deals in sorted(tally.solutions.items())
        if deals
    }
    return Count(tally.deals, by_card, by_solution)
