"""Where to move. A room is worth its best question, and the questions that it brings near.

Say that the best question is worth 1.0 in the Lounge and 1.2 in the Study, and that each turn of waiting halves a
worth. From the Lounge the passage leads to a question worth 1.0 on the next turn, so the Lounge comes to 1.0 + 0.5.
If the Study has nothing better than 0.4 within a turn, it comes to 1.2 + 0.2, and the Lounge is the better move.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

from assistant.cluedo.rules.board import Board, Place
from assistant.cluedo.rules.deck import Card

QUESTIONS_AHEAD = 3
"""With this turn's. A fourth takes four times as long to weigh."""
CHANCE_OF_A_ROOM = 0.23
"""That one roll reaches a room whose distance is not known. It is the mean over the classic board."""

Asked = frozenset[Card]
"""The rooms in which I will have asked by then."""


class Move(NamedTuple):
    how: Literal["stay", "passage", "roll", "enter", "walk"]
    """Before the dice, "roll" heads for the room. After them I "enter" it, or "walk" towards it and ask nothing."""
    room: Card
    steps: int | None = None
    """For "roll", the whole way if it is known; for "walk", what is left of it."""


@dataclass(frozen=True)
class Route:
    place: Place
    move: Move
    by_roll: tuple[tuple[range, Move], ...] = ()
    """If the move is to roll: what to do with each result."""
    on_foot: Move | None = None
    """If the dice are thrown, and a move without them is better: the best use of the roll."""

    @property
    def walk(self) -> Move | None:
        """The advised use of the roll, if that ends in a corridor."""
        rolled = self.on_foot or self.move
        return rolled if rolled.how == "walk" else None


class Planner:
    def __init__(self, board: Board, worth: Mapping[Card, float], patience: float) -> None:
        """`worth` is that of each room's best question, and `patience` what is left of it after a turn's wait."""
        self.board, self.worth, self.patience = board, worth, patience
        self._room = cache(self._value_of_room)
        self._wait = cache(self._left_after_walking)

    def value(self, room: Card) -> float:
        """Of asking there on this turn."""
        return self._room(room, frozenset(), QUESTIONS_AHEAD)

    def before_the_roll(self, place: Place) -> Route:
        values = {room: self.value(room) for room in self.worth}
        sure = max(self.board.without_a_roll(place), key=self.value, default=None)
        if sure and values[sure] >= self._value_of_rolling(place, values):
            return Route(place, self._going_to(sure, place))
        if not (steps := self.board.steps_from(place)):
            others = [room for room in values if room != place.inside]
            return Route(place, Move("roll", max(others or values, key=self.value)))
        moves = {roll: self._on_foot(steps, roll, values) for roll in self.board.rolls}
        heading = max(steps, key=lambda room: sum(self.board.rolls[roll] for roll in moves if moves[roll].room == room))
        return Route(place, Move("roll", heading, steps[heading]), _in_runs(moves))

    def after_the_roll(self, place: Place, roll: int) -> Route:
        """Some way from the place must be known."""
        values = {room: self.value(room) for room in self.worth}
        steps = self.board.steps_from(place)
        on_foot = [self._on_foot(steps, roll, values)] if steps else []
        moves = [*(self._going_to(room, place) for room in self.board.without_a_roll(place)), *on_foot]
        best = max(moves, key=lambda move: values[move.room] * self._wait(move.steps or 0))
        return Route(place, best, on_foot=next((move for move in on_foot if move != best), None))

    def among(self, place: Place, rooms: Collection[Card]) -> Route:
        """The player has said which rooms are in reach."""
        return Route(place, self._going_to(max(rooms, key=self.value), place))

    def _going_to(self, room: Card, place: Place) -> Move:
        if room not in self.board.without_a_roll(place):
            return Move("enter", room)
        return Move("stay" if room == place.room else "passage", room)

    def _on_foot(self, steps: Mapping[Card, int], roll: int, values: Mapping[Card, float]) -> Move:
        room = max(steps, key=lambda room: (values[room] * self._wait(steps[room] - roll), -steps[room]))
        return Move("enter", room) if steps[room] <= roll else Move("walk", room, steps[room] - roll)

    def _value_of_room(self, room: Card, asked: Asked, questions: int) -> float:
        """A second question in a room is taken to be worth no more than one in the dullest room."""
        here = min(self.worth.values()) if room in asked else self.worth[room]
        if questions == 1:
            return here
        values = {other: self._room(other, asked | {room}, questions - 1) for other in self.worth}
        sure = [values[other] for other in self.board.without_a_roll(Place(room))]
        return here + self.patience * max([self._value_of_rolling(Place(room), values), *sure])

    def _value_of_rolling(self, place: Place, values: Mapping[Card, float]) -> float:
        if steps := self.board.steps_from(place):
            ways = [(values[room], distance) for room, distance in steps.items()]
            return sum(
                chance * max(value * self._wait(distance - roll) for value, distance in ways)
                for roll, chance in self.board.rolls.items()
            )
        # I take the best room if it is in reach, else the second best if that is, and so on; or else I wait a turn.
        others = sorted((value for room, value in values.items() if room != place.inside), reverse=True)
        total, none_so_far = 0.0, 1.0
        for value in others:
            total += none_so_far * CHANCE_OF_A_ROOM * value
            none_so_far *= 1 - CHANCE_OF_A_ROOM
        return total + none_so_far * self.patience * total

    def _left_after_walking(self, steps: int) -> float:
        """The share of a room's value that is left, if so many steps remain at the end of this turn."""
        if steps <= 0:
            return 1
        return self.patience * sum(chance * self._wait(steps - roll) for roll, chance in self.board.rolls.items())


def _in_runs(moves: Mapping[int, Move]) -> tuple[tuple[range, Move], ...]:
    """Neighbouring rolls that lead the same way go together, the highest first."""
    runs = groupby(sorted(moves, reverse=True), key=lambda roll: moves[roll]._replace(steps=None))
    spans = [(list(rolls), move) for move, rolls in runs]
    return tuple((range(rolls[-1], rolls[0] + 1), move) for rolls, move in spans)
