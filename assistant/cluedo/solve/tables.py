"""A plan as tables of whole-game states: which state follows which, and the ways to finish from each.

A plan has the states of each holder alone, and a whole-game state is one of each. Those of a layer are kept in
*blocks*, one for each state of the envelope, so that what concerns the envelope is decided once for a whole array.
Within a block a state has a *key*, with a digit for each other holder: if Ann has 3 states and Bob 4, then Ann in
state 2 with Bob in state 1 is 2 + 3 × 1 = 5. Only the keys that occur are kept, in order, and from then on a state
is known by its *place* among them.
"""

from collections.abc import Container, Iterator
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.layers import DEAD, Moves, Plan
from assistant.cluedo.solve.model import THE_ENVELOPE

Array = NDArray[Any]
Ways = dict[int, Array]
"""A number of ways for each state of a block, split by one card of the envelope: its bit, or `ANY_CARD`.

Each array has one more place, for the dead end. No way finishes from there, so a move that breaks a rule needs no test.
"""
ANY_CARD = 0
START = 0
"""The only block before the first card. It has one state."""
DEAD_DIGIT = -(1 << 56)
"""So far below zero that a key with this among its digits is negative."""


class Move(NamedTuple):
    """One holder takes the layer's card, in every state of a block."""

    holder: int
    block: int
    """The block of the next layer that this leads to."""
    places: Array
    """The place in that block, for each state of this one."""


class Block(NamedTuple):
    """The states of a layer that share the envelope's state, and where each goes next."""

    missing: int
    """Cards that the envelope still needs."""
    size: int
    moves: list[Move]
    """The players' first, then the envelope's."""

    def moves_into(self, blocks: Container[int]) -> Iterator[Move]:
        """The moves that lead to these blocks, with places of the type that numpy would convert them to at each use."""
        return (Move(holder, block, places.astype(np.intp)) for holder, block, places in self.moves if block in blocks)


class _Digit(NamedTuple):
    """What one holder adds to the next key, by its present state."""

    passing: Array
    more_by_taking: Array


class _Exit(NamedTuple):
    """The moves from one block to another, while the next layer's states have keys but no places yet."""

    holders: list[int]
    block: int
    keys: Array
    """A row for each of the holders."""


class Tables:
    def __init__(self, plan: Plan, *, pooled: bool = False) -> None:
        """Pooled tables merge states that differ only in which twin has what. They count, but cannot draw."""
        self.twins = plan.twins if pooled else []
        if plan.size > budgets.HOPELESS_PLAN * (budgets.POOLING_ALLOWANCE if self.twins else 1):
            raise PastBudget
        self.plan = plan
        self.layers: list[dict[int, Block]] = []
        """By card, then by the envelope's state."""
        self.moves = 0
        self.missing = 3 - plan.marks.has[THE_ENVELOPE].bit_count()
        """Cards that the envelope needs at the start."""
        keys, missing = {START: np.zeros(1, np.int64)}, {START: self.missing}
        for index, layer in enumerate(plan.layers):
            keys = self._add_layer(layer, self._widths_after(index), keys, missing)
            missing = _missing_after(layer[THE_ENVELOPE], missing)
        self.ends = {block: len(ending) for block, ending in keys.items()}
        """The size of each block after the last card: one state, if any deal fits."""

    def _widths_after(self, index: int) -> list[int]:
        """How many states each holder has once this card is placed."""
        layers = self.plan.layers
        return [len(moves.passing) for moves in layers[index + 1]] if layers[index + 1 :] else [1] * len(layers[index])

    def _add_layer(
        self, layer: list[Moves], widths: list[int], keys: dict[int, Array], missing: dict[int, int]
    ) -> dict[int, Array]:
        """Place one card in every state, and give the keys of the next layer, by block."""
        takers = [holder for holder in range(1, len(layer)) if max(layer[holder].taking) != DEAD]
        self.moves += sum(map(len, keys.values())) * (len(takers) + 1)
        if self.moves > budgets.MOST_MOVES:
            raise PastBudget
        digits, exits = _next_digits(layer, widths), {}
        for block, own in keys.items():
            by_taker, by_envelope = _next_keys(digits, takers, own)
            for group in self.twins:
                _sort_digits(by_taker, widths, group)
                _sort_digits(by_envelope, widths, group)
            passing = _Exit(takers, layer[THE_ENVELOPE].passing[block], by_taker)
            taking = _Exit([THE_ENVELOPE], layer[THE_ENVELOPE].taking[block], by_envelope[np.newaxis])
            exits[block] = [each for each in (passing, taking) if each.block != DEAD]

        arriving: dict[int, list[Array]] = {}
        for _, later, found in (each for leaving in exits.values() for each in leaving):
            arriving.setdefault(later, []).append(found[found >= 0])
        span = prod(widths[1:])
        following = {block: _distinct(parts, span) for block, parts in arriving.items()}

        blocks = {block: Block(missing[block], len(own), []) for block, own in keys.items()}
        for block, leaving in exits.items():
            for holders, later, found in leaving:
                rows = _places(following[later], found, span)
                blocks[block].moves.extend(Move(holder, later, row) for holder, row in zip(holders, rows, strict=True))
        self.layers.append(blocks)
        return following

    def ways_to_finish(self, kind: Any, *, by_last_card: bool) -> list[dict[int, Ways]]:
        """By layer and block, in numbers of this kind. A block that leads nowhere is left out.

        From the last card back to the first: a state has the ways of all the states that it leads to.
        """
        finishing = [{block: {ANY_CARD: np.array([1] * size + [0], kind)} for block, size in self.ends.items()}]
        for card, blocks in zip(self.plan.cards[::-1], self.layers[::-1], strict=True):
            here = {}
            for name, block in blocks.items():
                last_card = 1 << card if by_last_card and block.missing == 1 else ANY_CARD
                if ways := _finishing_from(block, finishing[-1], last_card, kind):
                    here[name] = ways
            finishing.append(here)
        return finishing[::-1]


def in_all(ways: Ways) -> Array:
    """The ways of each state, whatever the envelope's card."""
    first, *others = ways.values()
    return sum(others, first)


def _finishing_from(block: Block, later: dict[int, Ways], last_card: int, kind: Any) -> Ways:
    """The ways in which the envelope takes this layer's card go under `last_card`. The others keep their split."""
    ways: Ways = {}
    for move in block.moves_into(later):
        onward = {last_card: in_all(later[move.block])} if move.holder == THE_ENVELOPE else later[move.block]
        for card, rest in onward.items():
            if card not in ways:
                ways[card] = np.zeros(block.size + 1, kind)
            ways[card][:-1] += rest.take(move.places)
    return ways


def _missing_after(envelope: Moves, missing: dict[int, int]) -> dict[int, int]:
    """The cards that the envelope still needs, in each block of the next layer."""
    after = {envelope.passing[block]: cards for block, cards in missing.items()}
    after |= {envelope.taking[block]: cards - 1 for block, cards in missing.items()}
    after.pop(DEAD, None)
    return after


def _next_digits(layer: list[Moves], widths: list[int]) -> dict[int, _Digit]:
    """For each holder but the envelope. They are the same in every block of a layer."""
    digits = {}
    for holder in range(1, len(layer)):
        scale = prod(widths[1:holder])
        passes, takes = (np.array([DEAD_DIGIT if n == DEAD else n * scale for n in moves]) for moves in layer[holder])
        digits[holder] = _Digit(passes, takes - passes)
    return digits


def _next_keys(digits: dict[int, _Digit], takers: list[int], keys: Array) -> tuple[Array, Array]:
    """The next keys if each taker takes the card, and if none does. Negative where that is a dead end.

    First everyone passes the card by. A taker's key differs from that one in a single digit, their own.
    """
    all_pass, changes = np.zeros(len(keys), np.int64), []
    for holder, digit in digits.items():
        keys, own = np.divmod(keys, len(digit.passing))
        all_pass += digit.passing.take(own)
        if holder in takers:
            changes.append(digit.more_by_taking.take(own))
    return np.array(changes, np.int64).reshape(len(takers), len(all_pass)) + all_pass, all_pass


def _sort_digits(keys: Array, widths: list[int], group: list[int]) -> None:
    """In place, so that twins in states 2, 0, 1 and twins in states 1, 2, 0 both become 0, 1, 2."""
    alive = keys >= 0
    scales = np.array([prod(widths[1:holder]) for holder in group])
    digits = keys[alive][:, None] // scales % widths[group[0]]
    keys[alive] += (np.sort(digits, axis=1) - digits) @ scales


def _distinct(parts: list[Array], span: int) -> Array:
    """Each key once, in order. All are below `span`."""
    keys = np.concatenate(parts)
    if span <= budgets.SPAN_A_KEY_TO_TICK_OFF * len(keys):
        present = np.zeros(span, bool)
        present[keys] = True
        return np.flatnonzero(present)
    keys.sort()
    return keys[np.diff(keys, prepend=-1) > 0]


def _places(known: Array, keys: Array, span: int) -> Array:
    """Each key's place among the sorted known ones; one past the end for a dead end."""
    if span <= budgets.SPAN_A_KEY_TO_LOOK_UP * keys.size:
        place = np.full(span + 1, len(known), np.int32)
        place[known] = np.arange(len(known))
        return place.take(np.maximum(keys, -1))
    return np.where(keys < 0, len(known), known.searchsorted(keys)).astype(np.int32)
