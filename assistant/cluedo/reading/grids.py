"""Another player's grid, in many deals at once.

In each deal that fits my journal the player has a hand, and has been shown one of the cards that each refuter holds.
That is their *view*. Deals that give the same view are worked out once. Sets of cards are masks, as in `solve.model`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Accusation, Entry, Fact, Leaves, Returns, Show, Sighting, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import TABLE, Setup
from assistant.cluedo.solve.drawing import SEED
from assistant.cluedo.solve.model import THE_ENVELOPE
from assistant.cluedo.solve.tables import Array

CAREFUL, CASUAL = 0, 1
"""A careful player applies the plain rules to all that was said. A casual one only crosses off the cards that they
saw, and keeps those that nobody refuted."""


def seen_by(player: str | None, game: Game) -> Game:
    """The turns as a player saw them. Notes are left out: nobody knows who else saw those cards."""

    def turns() -> Iterator[Entry]:
        for entry in game.entries:
            if isinstance(entry, Suggestion):
                shows = (show if player in (entry.asker, show.player) else Show(show.player) for show in entry.shows)
                yield replace(entry, shows=tuple(shows))
            elif isinstance(entry, Leaves):
                yield replace(entry, gets=None)
            elif isinstance(entry, Accusation | Returns) or (isinstance(entry, Sighting) and entry.is_seen_by(player)):
                yield entry

    return game.with_entries(turns())


def mask_of(cards: Sequence[Card], setup: Setup) -> int:
    return sum({1 << setup.deck.place[card] for card in cards})


def categories_of(setup: Setup) -> list[int]:
    return [mask_of(cards, setup) for cards in setup.deck.categories]


def solutions_among(suspected: Array, setup: Setup) -> Array:
    counts = [np.bitwise_count(suspected & category) for category in categories_of(setup)]
    solutions: Array = np.maximum(1, np.prod(counts, axis=0, dtype=np.int64))
    return solutions


class Shown(NamedTuple):
    """A card that the player was shown on a question of theirs."""

    line: int
    refuter: int
    card: Array


class Grid(NamedTuple):
    """At one moment."""

    suspected: Array
    """The cards that may be in the envelope: for CAREFUL, then for CASUAL; and then by view."""
    may_hold: Array
    """By other player, then by view: on the careful grid."""

    def by_holders(self) -> list[Array]:
        """The suspected cards that nobody else may hold, those that one player may, those that two may, and so on."""
        sets = [self.suspected[CAREFUL]]
        for cards in self.may_hold:
            sets = [same & ~cards | one_fewer & cards for same, one_fewer in zip([*sets, 0], [0, *sets], strict=True)]
        return sets


class Grids:
    def __init__(self, game: Game, player: str, holders: Array) -> None:
        """`holders` are by card, then by deal, as in `Deals`."""
        self.setup, self.seat, self.told = game.setup, game.setup.owners.index(player), seen_by(player, game)
        self.questions = [turn for turn in self.told.entries if isinstance(turn, Suggestion) and turn.asker == player]
        hands = (1 << np.arange(len(holders), dtype=np.int64)) @ (holders == self.seat)
        shown = list(self._drawn_answers(holders))
        firsts, self.view_of_deal = _distinct(hands, shown, len(holders))
        self.hand = hands[firsts]
        """By view, like every array from here on."""
        self.shown = [each._replace(card=each.card[firsts]) for each in shown]

    def _drawn_answers(self, holders: Array) -> Iterator[Shown]:
        """A refuter picks evenly among their cards. One who was dealt none showed a card that had been shared out."""
        rng = np.random.default_rng([SEED, self.seat])
        for turn in self.questions:
            for show in turn.shows:
                refuter = self.setup.owners.index(show.player)
                named = [show.card] if show.card else turn.may_have_named(self.setup.deck)
                cards = np.array([self.setup.deck.place[card] for card in named])
                held = holders[cards] == refuter
                pick = rng.random(held.shape[1]) * held.sum(axis=0)
                is_picked = held & (held.cumsum(axis=0) == pick.astype(np.int64) + 1)
                yield Shown(turn.line, refuter, (1 << cards.astype(np.int64)) @ is_picked)

    def mean_over_deals(self, by_view: Array) -> Array:
        mean: Array = by_view @ np.bincount(self.view_of_deal) / len(self.view_of_deal)
        return mean

    def suspected_after(self, lines: Sequence[int]) -> list[Array]:
        return [grid.suspected for grid in self.after(lines)]

    def after(self, lines: Sequence[int]) -> list[Grid]:
        """Each of these rising lines."""
        marks, grids, done = _Marks(self.setup, self.seat, self.hand), [], -1
        for line in lines:
            for fact in self.told.facts:
                if done < fact.line <= line:
                    marks.note(fact)
            for each in self.shown:
                if done < each.line <= line:
                    marks.has[each.refuter] |= each.card
            marks.narrow()
            suspected = np.array([marks.may[THE_ENVELOPE], self._not_crossed_off(line)])
            grids.append(Grid(suspected, np.delete(marks.may, [THE_ENVELOPE, self.seat], axis=0)))
            done = line
        return grids

    def _not_crossed_off(self, line: int) -> Array:
        sightings = [entry for entry in self.told.entries if isinstance(entry, Sighting) and entry.line <= line]
        seen = self.hand | mask_of([*self.setup.face_up, *(c for each in sightings for c in each.cards)], self.setup)
        for each in self.shown:
            if each.line <= line:
                seen |= each.card
        unrefuted = [card for turn in self.questions if turn.line <= line and not turn.shows for card in turn.cards]
        left: Array = np.zeros_like(seen)
        for category in categories_of(self.setup):
            kept = category & ~seen & mask_of(unrefuted, self.setup)
            left |= np.where(kept, kept, category & ~seen)
        return left


def _distinct(hands: Array, shown: list[Shown], deck_size: int) -> tuple[Array, Array]:
    """A deal for each view, and each deal's view. The order in which the same cards were shown is not told apart."""
    views = np.unique(hands, return_inverse=True)[1].astype(np.int64) << deck_size
    for each in shown:
        views |= each.card
    _views, firsts, view_of_deal = np.unique(views, return_index=True, return_inverse=True)
    return firsts, view_of_deal


class _Marks:
    """By owner, then by view: the cards that they may hold, and those that they do."""

    def __init__(self, setup: Setup, seat: int, hand: Array) -> None:
        self.setup, self.categories = setup, categories_of(setup)
        self.may = np.full((len(setup.owners), len(hand)), sum(self.categories), np.int64)
        self.has = np.zeros_like(self.may)
        self.may[seat] = self.has[seat] = hand
        if setup.face_up:
            self.has[setup.owners.index(TABLE)] = mask_of(setup.face_up, setup)
        self.least, self.most = np.array([setup.size(owner) for owner in setup.owners], np.uint8).T[:, :, None]
        self.one_of = [(THE_ENVELOPE, category) for category in self.categories]
        self.not_all: list[tuple[int, int]] = []

    def note(self, fact: Fact) -> None:
        owner, cards = self.setup.owners.index(fact.owner), mask_of(fact.cards, self.setup)
        if fact.holds == "none":
            self.may[owner] &= ~cards
        else:
            (self.one_of if fact.holds == "one" else self.not_all).append((owner, cards))

    def narrow(self) -> None:
        """Apply the plain rules until nothing changes."""
        while True:
            may, has = self.may.copy(), self.has.copy()
            self._one_owner_for_each_card()
            self._last_card_of_each_clause()
            self._full_hands()
            for owner in {owner for owner, _cards in self.one_of} - {THE_ENVELOPE}:
                self._clauses_that_fill_the_hand(owner)
            if np.array_equal(may, self.may) and np.array_equal(has, self.has):
                break
        self.one_of = [(owner, cards) for owner, cards in self.one_of if not (self.has[owner] & cards).all()]

    def _one_owner_for_each_card(self) -> None:
        self.may &= self.has | ~np.bitwise_or.reduce(self.has)
        once, twice = np.zeros_like(self.may[:2])
        for cards in self.may:
            twice |= once & cards
            once |= cards
        self.has |= self.may & ~twice

    def _last_card_of_each_clause(self) -> None:
        for owner, cards in self.one_of:
            left = self.may[owner] & cards
            self.has[owner] |= left * (np.bitwise_count(left) == 1)
        for owner, cards in self.not_all:
            missing = cards & ~self.has[owner]
            self.may[owner] &= ~(missing * (np.bitwise_count(missing) == 1))

    def _full_hands(self) -> None:
        for category in self.categories:
            found = self.has[THE_ENVELOPE] & category
            self.may[THE_ENVELOPE] &= ~((category ^ found) * (found != 0))
        self.may &= np.where(np.bitwise_count(self.has) >= self.most, self.has, self.may)
        self.has |= np.where(np.bitwise_count(self.may) <= self.least, self.may, self.has)

    def _clauses_that_fill_the_hand(self, owner: int) -> None:
        """Those that share no card need a place each. If they need every free place, no other card fits."""
        clauses = np.array([[cards] for each, cards in self.one_of if each == owner])
        free = self.most[owner] - np.bitwise_count(self.has[owner])
        views = np.flatnonzero((free > 0) & (free <= len(clauses)))
        has, free = self.has[owner, views], free[views]
        unmet = (clauses & self.may[owner, views]) * (clauses & has == 0)
        spoken_for, needed, common = np.zeros_like(has), np.zeros_like(has), ~np.zeros_like(has)
        for cards in np.take_along_axis(unmet, np.bitwise_count(unmet).argsort(axis=0, kind="stable"), axis=0):
            is_apart = (cards != 0) & (cards & spoken_for == 0)
            spoken_for, needed = spoken_for | cards * is_apart, needed + is_apart
            common &= np.where(cards, cards, common)
        fills = needed == free
        self.may[owner, views[fills]] &= (has | np.where(free == 1, common, spoken_for))[fills]
