"""The simulated players of Cluedo that the arena seats."""

import random
from dataclasses import replace
from functools import lru_cache

from assistant.cluedo.advice.adviser import Strategy, advise_with
from assistant.cluedo.advice.showing import which_to_show
from assistant.cluedo.explain.clashes import fits
from assistant.cluedo.explain.grounds import believing
from assistant.cluedo.rules.board import NO_BOARD, Place
from assistant.cluedo.rules.deck import ROOM, Card, Triple
from assistant.cluedo.rules.entries import Entry, Fact, Hand, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.reach import Reach
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve.findings import deduce
from assistant.cluedo.solve.search import Search, position_of
from benchmarks.simulation import seen_by

MEAN_ROLL = 7


class Player:
    """Knows its own journal and nothing else. It asks at random among its candidates."""

    suspected: str | None = None
    """Whom to mark as forgetful once the journal cannot be right."""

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
        """To the nearest room that could be in the envelope; once that is known, to the nearest of all."""
        board, place, rooms = self.game.setup.board, self.game.my_place, self.candidates()[ROOM]
        wanted = rooms if len(rooms) > 1 else self.game.setup.deck.categories[ROOM]
        if at_once := [room for room in board.without_a_roll(place) if room in wanted]:
            return Place(at_once[0])
        steps = board.steps_from(place)
        room = min([room for room in wanted if room in steps] or steps, key=steps.get)
        if beyond := board.passages.get(place.inside):
            onward = [far for other, far in board.steps[beyond].items() if other in wanted]
            if min(onward) + MEAN_ROLL < steps[room]:
                return Place(beyond)
        return Place(room, max(0, steps[room] - roll))

    def ask(self, room: Card | None = None) -> Triple:
        """On a board, the room is the one that the pawn is in."""
        suspect, weapon, any_room = map(self.pick, self.candidates())
        return suspect, weapon, room or any_room

    def pick(self, cards: list[Card]) -> Card:
        return self.rng.choice(cards)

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
        return _may_be_in_the_envelope(self.game.setup, self.game.facts)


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


class Adviser(Logic):
    """Does what `advise` and `answer` say."""

    strategy = Strategy()

    def move(self, roll: int) -> Place:
        """It chooses between the dice and a sure room before it sees the roll."""
        self.advice = advise_with(self.strategy, self.game)
        move = self.advice.route.move
        if move.how == "roll":
            [move] = [move for rolls, move in self.advice.route.by_roll if roll in rolls]
            return Place(move.room, max(0, self.game.setup.board.steps_from(self.game.my_place)[move.room] - roll))
        return Place(move.room)

    def ask(self, room: Card | None = None) -> Triple:
        return (self.advice.by_room[room] if room else advise_with(self.strategy, self.game).recommended).cards

    def as_it_thinks(self) -> Game:
        return self.game

    def accusation(self, *, has_asked: bool) -> Triple | None:
        findings = deduce(self.game, numpy_loaded=True)
        if findings.solved:
            return findings.solutions[0].cards
        # Weighing is slow, and cannot end in an accusation at odds below the margin.
        believed = deduce(believing(self.game), numpy_loaded=True)
        if has_asked and believed.solutions[0].odds > self.strategy.margin:
            advice = advise_with(self.strategy, self.as_it_thinks())
            return advice.likeliest.cards if advice.accuse_now else None
        return None

    def show(self, asker: str, cards: Triple) -> Card:
        held = [card for card in cards if card in self.hand]
        return (which_to_show(self.game, asker, cards).card if len(held) > 1 else None) or held[0]


class Walker(Adviser):
    """Walks like the simple players. It asks and accuses as advised for a game without a board."""

    move = Player.move

    def as_it_thinks(self) -> Game:
        return replace(self.game, setup=replace(self.game.setup, stated_board=NO_BOARD))

    def ask(self, room: Card | None = None) -> Triple:
        return advise_with(self.strategy, self.as_it_thinks(), Reach([room] if room else [])).recommended.cards
