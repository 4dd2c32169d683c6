"""The simulated players of Cluedo that the arena seats."""

import random
from dataclasses import replace

from assistant.cluedo.advice.adviser import Strategy, advise_with
from assistant.cluedo.advice.showing import which_to_show
from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.entries import Entry, Hand, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve.findings import deduce
from assistant.cluedo.solve.search import Search, position_of
from benchmarks.simulation import seen_by


class Player:
    """Knows its own journal and nothing else. It asks at random among its candidates."""

    def __init__(self, setup: Setup, hand: tuple[Card, ...], rng: random.Random) -> None:
        self.name, self.hand, self.rng = str(setup.me), hand, rng
        self.game = Game(setup, (Hand(self.name, hand, line=1),))

    def log(self, entry: Entry) -> None:
        seen = seen_by(self.name, entry) if isinstance(entry, Suggestion) else entry
        self.game = self.game.with_entries([*self.game.entries, replace(seen, line=len(self.game.entries) + 1)])

    def candidates(self) -> list[list[Card]]:
        raise NotImplementedError

    def ask(self) -> Triple:
        suspect, weapon, room = map(self.rng.choice, self.candidates())
        return suspect, weapon, room

    def accusation(self, *, has_asked: bool) -> Triple | None:
        suspects, weapons, rooms = self.candidates()
        return (suspects[0], weapons[0], rooms[0]) if len(suspects + weapons + rooms) == 3 else None

    def show(self, asker: str, cards: Triple) -> Card:
        return self.rng.choice([card for card in cards if card in self.hand])


class Paper(Player):
    """Crosses off its hand and the cards shown to it, and keeps what nobody could refute."""

    def candidates(self) -> list[list[Card]]:
        mine = [e for e in self.game.entries if isinstance(e, Suggestion) and e.asker == self.name]
        crossed = {*self.hand, *(show.card for turn in mine for show in turn.shows)}
        kept = {card for turn in mine if not turn.shows for card in turn.cards} - crossed
        return [
            [card for card in cards if card in kept] or [card for card in cards if card not in crossed]
            for cards in self.game.setup.deck.categories
        ]


class Logic(Player):
    """Deduces all that follows."""

    def candidates(self) -> list[list[Card]]:
        deck = self.game.setup.deck
        may = Search(position_of(self.game.setup, self.game.facts)).possible([0])[0][0]
        return [[card for card in cards if may >> deck.cards.index(card) & 1] for cards in deck.categories]


class Bluffer(Logic):
    """Deduces all that follows, and names a card of its own one time in three, and always in a solved category."""

    def ask(self) -> Triple:
        def pick(cards: list[Card]) -> Card:
            own = [card for card in self.hand if card.category == cards[0].category]
            return self.rng.choice(own if own and (len(cards) == 1 or self.rng.random() < 1 / 3) else cards)

        suspect, weapon, room = map(pick, self.candidates())
        return suspect, weapon, room


class Adviser(Player):
    """Does what `advise` and `answer` say."""

    strategy = Strategy()

    def ask(self) -> Triple:
        return advise_with(self.strategy, self.game).recommended.cards

    def accusation(self, *, has_asked: bool) -> Triple | None:
        likeliest = deduce(self.game, numpy_loaded=True).solutions[0]
        # Weighing is slow, and cannot end in an accusation at odds below the margin.
        worth_weighing = has_asked and likeliest.odds > self.strategy.margin
        if likeliest.odds == 1 or (worth_weighing and advise_with(self.strategy, self.game).accuse_now):
            return likeliest.cards
        return None

    def show(self, asker: str, cards: Triple) -> Card:
        held = [card for card in cards if card in self.hand]
        return (which_to_show(self.game, asker, cards).card if len(held) > 1 else None) or held[0]
