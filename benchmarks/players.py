"""Simulated players of Cluedo, each with a way of asking. They accuse only when they are certain."""

import random
from dataclasses import replace
from functools import lru_cache

from assistant.cluedo.explain.clashes import fits
from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import ROOM, Card, Triple
from assistant.cluedo.rules.entries import Entry, Fact, Hand, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve.search import Search, position_of
from benchmarks.simulation import seen_by

MEAN_ROLL = 7


class Player:
    """Knows its own journal and nothing else. It asks at random among its candidates."""

    suspected: str | None = None
    """Whom to mark as forgetful once the journal cannot be right."""
    stated: float | None = None
    """The estimate of its accusation, if that was at a risk."""

    def __init__(self, setup: Setup, hand: tuple[Card, ...], rng: random.Random) -> None:
        self.name, self.hand, self.rng = str(setup.me), hand, rng
        self.game = Game(setup, (Hand(self.name, hand, line=1),))

    def log(self, entry: Entry) -> None:
        seen = seen_by(self.name, entry) if isinstance(entry, Suggestion) else entry
        self.game = self.game.with_entries([*self.game.entries, replace(seen, line=len(self.game.entries) + 1)])
        if self.suspected and not self.game.setup.forgetful and not fits(self.game):
            self.mark_as_forgetful(self.suspected)

    def mark_as_forgetful(self, player: str) -> None:
        self.game = replace(self.game, setup=replace(self.game.setup, forgetful=(player,)))

    def candidates(self) -> list[list[Card]]:
        raise NotImplementedError

    def move(self, roll: int) -> Place:
        """To the nearest room that could be in the envelope; once that is known, to it or to one of its own.

        In any other room, a neighbour might show that room every time, and it would never learn anything again.
        """
        board, place, rooms = self.game.setup.board, self.game.my_place, self.candidates()[ROOM]
        wanted = rooms if rooms[1:] else [*rooms, *(card for card in self.hand if card.category == ROOM)]
        if at_once := [room for room in board.without_a_roll(place) if room in wanted]:
            return Place(at_once[0])
        steps = board.steps_from(place)
        room = min([room for room in wanted if room in steps] or steps, key=steps.get)
        if beyond := board.passages.get(place.inside):
            onward = [far for other, far in board.steps[beyond].items() if other in wanted]
            if onward and min(onward) + MEAN_ROLL < steps[room]:
                return Place(beyond)
        return Place(room, max(0, steps[room] - roll))

    def ask(self, room: Card | None = None) -> Triple:
        """On a board, the room is the one that the pawn is in."""
        suspect, weapon, any_room = map(self.pick, self.candidates())
        return suspect, weapon, room or any_room

    def pick(self, cards: list[Card]) -> Card:
        return self.rng.choice(cards)

    def named(self) -> list[Card]:
        return [card for turn in my_questions(self.game) for card in turn.cards]

    def accusation(self, *, has_asked: bool) -> Triple | None:
        suspects, weapons, rooms = self.candidates()
        return (suspects[0], weapons[0], rooms[0]) if len(suspects + weapons + rooms) == 3 else None

    def show(self, asker: str, cards: Triple) -> Card:
        return self.rng.choice([card for card in cards if card in self.hand])


class Paper(Player):
    """Crosses off its hand and the cards shown to it, and keeps what nobody could refute."""

    def candidates(self) -> list[list[Card]]:
        return not_crossed_off(self.game, self.hand)


class Logic(Player):
    """Deduces all that follows."""

    def candidates(self) -> list[list[Card]]:
        return deduced(self.game)


def my_questions(game: Game) -> list[Suggestion]:
    return [entry for entry in game.entries if isinstance(entry, Suggestion) and entry.asker == game.setup.me]


def not_crossed_off(game: Game, hand: tuple[Card, ...]) -> list[list[Card]]:
    crossed = {*hand, *(show.card for turn in my_questions(game) for show in turn.shows)}
    kept = {card for turn in my_questions(game) if not turn.shows for card in turn.cards} - crossed
    return [
        [card for card in cards if card in kept] or [card for card in cards if card not in crossed]
        for cards in game.setup.deck.categories
    ]


def deduced(game: Game) -> list[list[Card]]:
    return _may_be_in_the_envelope(game.setup, game.facts)


# A turn asks several times: to accuse, to move, and to ask.
@lru_cache(maxsize=1)
def _may_be_in_the_envelope(setup: Setup, facts: tuple[Fact, ...]) -> list[list[Card]]:
    may, deck = Search(position_of(setup, facts)).possible([0])[0][0], setup.deck
    return [[card for card in cards if may >> deck.cards.index(card) & 1] for cards in deck.categories]


class Bluffer(Logic):
    """Deduces all that follows, and names a card of its own one time in three, and always in a solved category."""

    def pick(self, cards: list[Card]) -> Card:
        own = [card for card in self.hand if card.category == cards[0].category]
        return self.rng.choice(own if own and (len(cards) == 1 or self.rng.random() < 1 / 3) else cards)


class Tester(Logic):
    """Tests one card at a time, beside two of its own where it has them."""

    def ask(self, room: Card | None = None) -> Triple:
        candidates = self.candidates()
        tested = self.rng.choice([index for index, cards in enumerate(candidates) if len(cards) > 1])
        own = [[card for card in self.hand if card.category == index != tested] for index in range(3)]
        choices = [mine or cards for mine, cards in zip(own, candidates, strict=True)]
        suspect, weapon, any_room = map(self.rng.choice, choices)
        return suspect, weapon, room or any_room


class Loyal(Paper):
    """Keeps naming a card until it is shown."""

    def pick(self, cards: list[Card]) -> Card:
        return next((card for card in reversed(self.named()) if card in cards), None) or self.rng.choice(cards)


class Restless(Logic):
    """Names the card that it has named least often, even one that it holds."""

    def pick(self, cards: list[Card]) -> Card:
        choice = [*cards, *(card for card in self.hand if card.category == cards[0].category)]
        return min(self.rng.sample(choice, len(choice)), key=self.named().count)


class Random(Logic):
    """Deduces all that follows, but asks for any cards at all."""

    def pick(self, cards: list[Card]) -> Card:
        return self.rng.choice(self.game.setup.deck.categories[cards[0].category])
