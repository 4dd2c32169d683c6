"""What the other players can have learnt."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.entries import Accusation, Entry, Leaves, Returns, Show, Sighting, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.drawing import SEED, Deals, draw
from assistant.cluedo.solve.model import THE_ENVELOPE
from assistant.cluedo.solve.search import Marks, Search, position_of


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


class Candidates(NamedTuple):
    """For each category, the mask of cards that a player still suspects."""

    careful: list[int]
    """If they apply the plain rules to all that was said."""
    casual: list[int]
    """If they only cross off the cards that they saw, and keep those that nobody refuted."""


def solutions(candidates: list[int]) -> int:
    return math.prod(cards.bit_count() for cards in candidates)


class Opponent:
    """One player's grid, for any deal that I might imagine."""

    def __init__(self, game: Game, player: str) -> None:
        view, setup = seen_by(player, game), game.setup
        position, place = position_of(setup, view.facts), setup.deck.cards.index
        self.search, self.categories, self.seat = Search(position), position.categories, setup.owners.index(player)
        asked = [turn for turn in view.entries if isinstance(turn, Suggestion) and turn.asker == player]
        self.shown = [
            (setup.owners.index(show.player), [place(card) for card in ([show.card] if show.card else turn.cards)])
            for turn in asked
            for show in turn.shows
        ]
        self.unrefuted = sum({1 << place(card) for turn in asked if not turn.shows for card in turn.cards})
        sighted = [card for entry in view.entries if isinstance(entry, Sighting) for card in entry.cards]
        self.in_the_open = sum({1 << place(card) for card in (*setup.face_up, *sighted)})

    def candidates(self, deal: list[int]) -> Candidates:
        """With their hand in this deal, and cards that they could have been shown in it."""
        assert self.search.start
        may, has = self.search.start.may.copy(), self.search.start.has.copy()
        may[self.seat] = has[self.seat] = sum(1 << card for card, holder in enumerate(deal) if holder == self.seat)
        seen, rng = has[self.seat] | self.in_the_open, random.Random(hash(tuple(deal)))
        for refuter, cards in self.shown:
            # A refuter who was dealt none of them showed a card that had been shared out.
            if dealt := [card for card in cards if deal[card] == refuter]:
                card = 1 << rng.choice(dealt)
                has[refuter] |= card
                seen |= card
        marks = self.search.narrow(Marks(may, has))
        assert marks
        return Candidates(
            [marks.may[THE_ENVELOPE] & category for category in self.categories],
            [category & ~seen & self.unrefuted or category & ~seen for category in self.categories],
        )


def imagine(deals: Deals) -> list[list[int]]:
    """A few of the deals, each as the holder of every card."""
    count = deals.holders.shape[1]
    return [
        deals.holders[:, i].tolist()
        for i in random.Random(SEED).sample(range(count), min(count, budgets.DEALS_IMAGINED))
    ]


def doubt_left(game: Game, asker: str, cards: Triple, mine: list[Card]) -> dict[Card, float]:
    """For each of my cards, the bits that the asker would still lack once I had shown it."""
    me = game.setup.me
    assert me
    others = tuple(player for player in game.answering(asker) if player != me)
    try:
        imagined = imagine(draw(game, budgets.DEALS_IMAGINED))
    except PastBudget:
        imagined = []
    turn, doubt = Suggestion(asker, cards, (), others, line=game.entries[-1].line + 1 if game.entries else 1), {}
    for card in mine:
        after = Opponent(game.with_entries([*game.entries, replace(turn, shows=(Show(me, card),))]), asker)
        doubt[card] = round(
            fmean([math.log2(solutions(after.candidates(deal).careful)) for deal in imagined] or [0]), 6
        )
    return doubt
