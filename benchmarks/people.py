"""Simulated players whose habits are drawn from a continuous family, and may change in mid-game."""

import random
from typing import NamedTuple

from assistant.cluedo.rules.deck import ROOM, Card, Triple
from assistant.cluedo.rules.setup import Setup
from benchmarks.players import Player, deduced, my_questions, not_crossed_off


class Habits(NamedTuple):
    """Each is the chance of doing so, when there is occasion to."""

    tests_one: float = 0
    """Tests one card with its question, and only fills the other two places."""
    fills_with_own: float = 0
    names_own: float = 0
    """In a question that is not such a test."""
    hides: float = 0
    """Names its own card in a category that it has solved."""
    returns: float = 0
    """Names a card again that it was not shown."""
    strays: float = 0
    """Names any card at all."""
    misleads: float = 0
    """Names a card that it knows to be someone else's."""
    dares: float = 0
    """Accuses with two solutions left."""


class Person(Player):
    """The family that is tuned on: any mixture of the ordinary habits. One in three takes up others in mid-game."""

    deducing, changing = 0.6, 1 / 3
    """Shares of its players."""

    def __init__(self, setup: Setup, hand: tuple[Card, ...], rng: random.Random) -> None:
        super().__init__(setup, hand, rng)
        self.deduces, self._first, self._later = rng.random() < self.deducing, self.draw_habits(), self.draw_habits()
        self._changes_after = rng.randint(1, 3) if rng.random() < self.changing else None

    def draw_habits(self) -> Habits:
        chance = self.rng.random
        return Habits(chance(), chance(), chance() ** 2, chance(), chance() ** 2, strays=chance() ** 6)

    @property
    def habits(self) -> Habits:
        has_changed = self._changes_after and len(my_questions(self.game)) >= self._changes_after
        return self._later if has_changed else self._first

    def candidates(self) -> list[list[Card]]:
        return deduced(self.game) if self.deduces else not_crossed_off(self.game, self.hand)

    def ask(self, room: Card | None = None) -> Triple:
        habits, candidates = self.habits, self.candidates()
        own_rates = [habits.names_own] * len(candidates)
        if self._does(habits.tests_one):
            own_rates = [habits.fills_with_own] * len(candidates)
            own_rates[self.rng.choice([index for index, cards in enumerate(candidates) if cards[1:]] or [ROOM])] = 0
        suspect, weapon, any_room = map(self._name, candidates, own_rates)
        return suspect, weapon, room or any_room

    def _name(self, candidates: list[Card], own_rate: float) -> Card:
        habits, every = self.habits, self.game.setup.deck.categories[candidates[0].category]
        own = [card for card in every if card in self.hand]
        choices = [
            (habits.strays, every),
            (habits.misleads, [card for card in every if card not in (*own, *candidates)]),
            (own_rate if candidates[1:] else max(own_rate, habits.hides), own),
            (habits.returns, [card for card in self.named() if card in candidates]),
        ]
        return self.rng.choice(next((cards for chance, cards in choices if cards and self._does(chance)), candidates))

    def accusation(self, *, has_asked: bool) -> Triple | None:
        if has_asked and sum(map(len, self.candidates())) == 4 and self._does(self.habits.dares):
            suspect, weapon, room = map(self.rng.choice, self.candidates())
            return suspect, weapon, room
        return super().accusation(has_asked=has_asked)

    def _does(self, chance: float) -> bool:
        return self.rng.random() < chance


class Filler(Person):
    """Deduces all that follows, tests one card, and fills up with its own about six times in ten."""

    deducing, changing = 1, 0

    def draw_habits(self) -> Habits:
        return Habits(tests_one=1, fills_with_own=self.rng.uniform(0.5, 0.7))


class Fickle(Person):
    """Has each habit nearly always or nearly never, changes them all in mid-game, and may accuse at a risk."""

    deducing, changing = 0.8, 1

    def draw_habits(self) -> Habits:
        tests_one, fills, own, hides, returns, dares = (self.rng.betavariate(0.3, 0.3) for _habit in range(6))
        return Habits(tests_one, fills, 0.7 * own, hides, returns, dares=dares)


class Sly(Person):
    """Deduces all that follows, and does what it can to mislead."""

    deducing = 1

    def draw_habits(self) -> Habits:
        between = self.rng.uniform
        return Habits(between(0, 0.5), between(0.5, 1), between(0.2, 0.6), hides=1, misleads=between(0.1, 0.4))
