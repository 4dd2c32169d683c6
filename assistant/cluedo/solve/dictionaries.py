"""Carrying out a plan with dictionaries: for small counts, which then need no numpy.

Two kinds of number are packed into one integer here, because Python adds two integers far faster than two lists.
In decimal, for the sake of the examples:

- A *state* has a field for each holder's own state. With the envelope in state 1, Ann in 0 and Bob in 2, it is 201.
  Fields never overlap, so a state is the sum of its parts.
- The ways to finish *by solution* have a slot for each solution: see `_Slots`.
"""

from typing import NamedTuple

from assistant.cluedo.solve.layers import DEAD, Moves, Plan, Tally
from assistant.cluedo.solve.model import THE_ENVELOPE

START = END = 0
"""Every holder starts and ends in its state 0."""

Ways = dict[int, int]
"""A number of ways for each state."""
Steps = dict[int, int]
"""The next state if one holder takes the card, for each state in which they can."""


class _Layer(NamedTuple):
    """The states before one card is placed."""

    reaching: Ways
    steps: dict[int, Steps]
    """By the holder who takes the card."""


class _Finishing(NamedTuple):
    """The ways to finish from each state of a layer."""

    in_all: Ways
    by_solution: Ways
    """In slots."""


def tally_with_dictionaries(plan: Plan) -> Tally:
    """One sweep forward for the ways to reach each state, and one back for the rest."""
    layers, deals = _sweep_forward(plan)
    slots = _Slots(plan, deals)
    finishing = _Finishing({END: 1}, {END: 1})
    placed = []
    for card, layer in zip(plan.cards[::-1], layers[::-1], strict=True):
        finishing, by_holder = _step_back(layer, finishing, slots.shift(card), len(plan.position.holders))
        placed.append(by_holder)
    return Tally(deals, placed[::-1], slots.unpack(finishing.by_solution[START]))


def _sweep_forward(plan: Plan) -> tuple[list[_Layer], int]:
    """Each card's layer, and the ways to reach the end, which are the deals."""
    field_width = max((len(moves.passing) for layer in plan.layers for moves in layer), default=1).bit_length()
    reaching, layers = {START: 1}, []
    for moves in plan.layers:
        steps = _steps(moves, list(reaching), field_width)
        layers.append(_Layer(reaching, steps))
        following: Ways = {}
        for own_steps in steps.values():
            for state, next_state in own_steps.items():
                following[next_state] = following.get(next_state, 0) + reaching[state]
        reaching = following
    return layers, reaching.get(END, 0)


def _steps(layer: list[Moves], states: list[int], field_width: int) -> dict[int, Steps]:
    """First everyone passes the card by. A taker's next state differs from that one in a single field, their own.

    It goes holder by holder, not state by state: a few long comprehensions are far quicker than many short ones.
    """
    one_field = (1 << field_width) - 1
    dead_field = -1 << len(layer) * field_width  # So far below zero that a state with it is negative.
    all_pass, takers = [0] * len(states), {}
    for holder, moves in enumerate(layer):
        shift = holder * field_width
        passes, takes = ([dead_field if n == DEAD else n << shift for n in following] for following in moves)
        fields = [(state >> shift) & one_field for state in states]
        all_pass = [so_far + passes[own] for so_far, own in zip(all_pass, fields, strict=True)]
        if max(moves.taking) != DEAD:
            takers[holder] = fields, [taking - passing for taking, passing in zip(takes, passes, strict=True)]
    return {
        holder: {
            state: next_state
            for state, passed, own in zip(states, all_pass, fields, strict=True)
            if (next_state := passed + more_by_taking[own]) >= 0
        }
        for holder, (fields, more_by_taking) in takers.items()
    }


def _step_back(layer: _Layer, later: _Finishing, shift: int, holders: int) -> tuple[_Finishing, list[int]]:
    """The ways to finish from a layer's states, and the deals in which each holder has its card."""
    reaching, (later_in_all, later_by_solution) = layer.reaching, later
    in_all, by_solution = dict.fromkeys(reaching, 0), dict.fromkeys(reaching, 0)
    by_holder = [0] * holders
    for holder, steps in layer.steps.items():
        for state, next_state in steps.items():
            if ways := later_in_all[next_state]:
                slots = later_by_solution[next_state]
                in_all[state] += ways
                by_solution[state] += slots << shift if holder == THE_ENVELOPE else slots
                by_holder[holder] += reaching[state] * ways
    return _Finishing(in_all, by_solution), by_holder


class _Slots:
    """A count for each solution, side by side in one integer, so that one addition adds them all.

    Each card has an offset, and a solution's slot is the sum of its cards' offsets. With Plum 0 and Green 1, Rope 0
    and Knife 2, the slots are Plum-Rope 0, Green-Rope 1, Plum-Knife 2 and Green-Knife 3. A way to finish starts in
    slot 0, and moves up by the offset of each card that it gives to the envelope. With two digits a slot, 00_00_07_05
    is 5 ways with Plum and 7 with Green; if the envelope also takes the Knife, they shift to 07_05_00_00.
    """

    def __init__(self, plan: Plan, deals: int) -> None:
        self.width = deals.bit_length()
        """Bits in a slot. No count exceeds the deals, so none spills into the next."""
        self.solutions = [0]
        """By slot, the mask of the envelope's open cards."""
        self.offsets: dict[int, int] = {}
        for cards in _candidates_from_the_end(plan):
            self.offsets |= {card: index * len(self.solutions) for index, card in enumerate(cards)}
            self.solutions = [earlier | 1 << card for card in cards for earlier in self.solutions]

    def shift(self, card: int) -> int:
        """By how many bits the counts move up when the envelope takes this card."""
        return self.offsets.get(card, 0) * self.width

    def unpack(self, packed: int) -> dict[int, int]:
        one_slot = (1 << self.width) - 1
        return {cards: (packed >> slot * self.width) & one_slot for slot, cards in enumerate(self.solutions)}


def _candidates_from_the_end(plan: Plan) -> list[list[int]]:
    """The cards of each category that the envelope still needs, those that the sweep back meets first at the front.

    They then get the lowest offsets, which keeps the integers short for most of the sweep.
    """
    backwards, may, has = plan.cards[::-1], plan.marks.may[THE_ENVELOPE], plan.marks.has[THE_ENVELOPE]
    needed = [category & may for category in plan.position.categories if not category & has]
    candidates = [[card for card in backwards if cards >> card & 1] for cards in needed]
    return sorted(candidates, key=lambda cards: sum(map(backwards.index, cards)) / len(cards))
