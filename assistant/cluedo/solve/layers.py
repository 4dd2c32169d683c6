"""The plan of a count: an order for the open cards, and each holder's states as they are placed.

A holder's state stands for all its partial hands that can be finished in the same ways.
"""

import random
from contextlib import suppress
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.model import Holder, Position, bits
from assistant.cluedo.solve.search import Marks, Search

DEAD = -1


class Moves(NamedTuple):
    """One holder's next state, by its present one, if it passes the card by or takes it."""

    passing: list[int]
    taking: list[int]


@dataclass(frozen=True)
class Plan:
    position: Position
    marks: Marks
    cards: list[int]
    """The open cards, in the order in which they are placed."""
    layers: list[list[Moves]]
    """By card, then by holder. All start and end in state 0."""

    @property
    def size(self) -> int:
        """A bound on the number of states."""
        return sum(prod(len(moves.passing) for moves in layer) for layer in self.layers)

    @property
    def twins(self) -> list[list[int]]:
        """Groups of players of whom the same is known, as at the opening."""
        hands = list(zip(*self.layers, strict=True))
        groups = [[other for other in range(1, len(hands)) if hands[other] == hand] for hand in hands]
        return [
            group for holder, group in enumerate(groups) if len(group) >= budgets.FEWEST_TWINS and group[0] == holder
        ]


class Tally(NamedTuple):
    """What carrying out a plan gives."""

    deals: int
    placed: list[list[int]]
    """Deals by open card, in the plan's order, then by holder."""
    solutions: dict[int, int]
    """Deals by the mask of the envelope's open cards."""


def plan_of(position: Position) -> Plan | None:
    """The plan for what the plain rules leave open; None if they already show that no deal fits."""
    marks = Search(position).start
    return marks and plan(position, marks)


def plan(position: Position, marks: Marks) -> Plan | None:
    """The plan for the cards that the marks leave open; None if some hand cannot be filled."""
    holders = [_open_part(*hand) for hand in zip(position.holders, marks.may, marks.has, strict=True)]
    best = _plan_in_order(position, marks, holders, _order(holders, 0))
    if not best or any(len(holder.clauses) > budgets.CLAUSES_OF_A_QUICK_PLAN for holder in holders):
        return best
    # A large count is worth trying other orders for, each a little further from the greedy one.
    for attempt in range(1, min(budgets.OTHER_ORDERS, best.size // budgets.STATES_AN_ORDER_IS_WORTH) + 1):
        with suppress(PastBudget):
            other = _plan_in_order(position, marks, holders, _order(holders, attempt))
            best = other if other and other.size < best.size else best
    return best


def _plan_in_order(position: Position, marks: Marks, holders: list[Holder], cards: list[int]) -> Plan | None:
    hands = [_hand_states(holder, cards) for holder in holders]
    if cards and not all(hand[0].passing for hand in hands):
        return None
    return Plan(position, marks, cards, [list(layer) for layer in zip(*hands, strict=True)])


def _open_part(holder: Holder, may: int, has: int) -> Holder:
    held = has.bit_count()
    clauses: list[int] = []
    for clause in sorted({clause & may for clause in holder.clauses if not clause & has}, key=int.bit_count):
        if not any(shorter & clause == shorter for shorter in clauses):
            clauses.append(clause)
    barred = [barred & ~has for barred in holder.barred if barred & may == barred]
    return Holder(holder.name, holder.least - held, holder.most - held, may & ~has, clauses, barred)


def _order(holders: list[Holder], attempt: int) -> list[int]:
    """Greedily, the card that leaves the fewest clauses half placed."""
    clauses = [clause for holder in holders for clause in holder.clauses + holder.barred]
    left = 0
    for holder in holders:
        left |= holder.may
    touching = {card: [clause for clause in clauses if clause >> card & 1] for card in bits(left)}

    rng = random.Random(attempt)
    whim = {card: rng.random() * attempt / budgets.OTHER_ORDERS * 2 for card in touching}

    def cost(card: int) -> float:
        return whim[card] + sum(
            (clause & left == clause) - 1 / (clause & left).bit_count() for clause in touching[card]
        )

    order = []
    while left:
        order.append(min(bits(left), key=cost))
        left ^= 1 << order[-1]
    return order


def _hand_states(holder: Holder, cards: list[int]) -> list[Moves]:
    """Forwards, list the states as (cards held, clauses unmet, bars still open); backwards, merge them."""
    State = tuple[int, int, int]
    states: set[State] = {(0, (1 << len(holder.clauses)) - 1, (1 << len(holder.barred)) - 1)}
    steps: list[dict[State, tuple[State | None, State | None]]] = []
    left, size = holder.may, 0
    for card in cards:
        left &= ~(1 << card)
        met, last_chance = _containing(holder.clauses, card, left)
        spared, completed = _containing(holder.barred, card, left)
        allowed, at_least = holder.may >> card & 1, holder.least - left.bit_count()
        step = {}
        for held, unmet, bars in states:
            passes = held >= at_least and not unmet & last_chance
            takes = allowed and held < holder.most and not bars & completed
            step[held, unmet, bars] = (
                (held, unmet, bars & ~spared) if passes else None,
                (held + 1, unmet & ~met, bars) if takes else None,
            )
        steps.append(step)
        states = {state for pair in step.values() for state in pair if state}
        if (size := size + len(states)) > budgets.MOST_HAND_STATES:
            raise PastBudget

    layers = []
    number: dict[State | None, int] = dict.fromkeys(states, 0)
    for step in reversed(steps):
        merged: dict[tuple[int, int], int] = {}
        earlier: dict[State | None, int] = {}
        for state, (passing, taking) in step.items():
            future = number.get(passing, DEAD), number.get(taking, DEAD)
            if future != (DEAD, DEAD):
                earlier[state] = merged.setdefault(future, len(merged))
        layers.append(Moves([future[0] for future in merged], [future[1] for future in merged]))
        number = earlier
    return layers[::-1]


def _containing(clauses: list[int], card: int, left: int) -> tuple[int, int]:
    """The clauses that hold the card, and those of them that hold no later one, as masks of clauses."""
    holding = ending = 0
    for index, clause in enumerate(clauses):
        if clause >> card & 1:
            holding |= 1 << index
            if not clause & left:
                ending |= 1 << index
    return holding, ending
