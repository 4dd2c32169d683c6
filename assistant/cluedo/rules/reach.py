"""The rooms in which I can ask on this turn."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import ROOM, Card
from assistant.cluedo.rules.game import Game
from assistant.journal.refusal import Illegal, Remedy

ROLLS = range(1, 13)


@dataclass(frozen=True)
class NameRooms(Remedy):
    """Say which rooms are in reach."""


class Reach(NamedTuple):
    """What the player says of this turn."""

    rooms: Collection[Card] = ()
    """Those that they can get to, or care to."""
    place: Place | None = None
    """None: where the journal has my pawn."""
    roll: int | None = None

    def rooms_in(self, game: Game) -> list[Card]:
        """In the order of the deck. Before the roll, any room may be."""
        board, place = game.setup.board, self.place or game.my_place
        self._check(game)
        rooms = [room for room in game.setup.deck.categories[ROOM] if not self.rooms or room in self.rooms]
        if not board or self.roll is None or (self.rooms and not board.is_charted_from(place)):
            return rooms
        reached = [room for room in rooms if room in board.in_reach(place, self.roll)]
        if self.rooms and not reached:
            raise Illegal("A roll of {roll} does not reach {rooms}.", roll=self.roll, rooms=rooms)
        if not reached and not board.steps_from(place):
            raise Illegal(
                "The distances from where you stand are not known. Say which rooms you can reach."
            ).remedied_by(NameRooms())
        return reached

    def _check(self, game: Game) -> None:
        named = [*self.rooms, *([self.place.room] if self.place and self.place.room else [])]
        if others := [card for card in named if card.category != ROOM]:
            raise Illegal("{card} is not a room.", card=others[0])
        if not game.setup.board and (self.place or self.roll is not None):
            raise Illegal("In this game you may name any room on any turn.")
        if self.roll is not None and self.roll not in ROLLS:
            raise Illegal("A roll is from 1 to {most}, not {roll}.", most=ROLLS[-1], roll=self.roll)


ANYWHERE = Reach()
