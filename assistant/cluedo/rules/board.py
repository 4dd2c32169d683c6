"""Boards: the steps between their rooms, their secret passages, and the places where a pawn can stand.

Each board is a file in `boards/`. What a file leaves out is not known of that board.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from assistant.cluedo.rules.deck import EDITIONS, ROOM, Card, Deck, edition
from assistant.journal.names import Names
from assistant.journal.refusal import Illegal

NO_BOARD = "none"
BOARDS = ("classic", "one-die", "modern", "other", NO_BOARD)
FACES = range(1, 7)


class Place(NamedTuple):
    """Where a pawn stands: in a room, on its way to one, or, without a room, somewhere in the corridors."""

    room: Card | None = None
    steps_left: int = 0
    summoned: bool = False
    """Someone's question brought it here, so its player may ask without moving."""

    @property
    def inside(self) -> Card | None:
        return None if self.steps_left else self.room

    def corrected(self, said: "Place") -> "Place":
        """To say the room that it is in already takes no summons away."""
        return self if said.inside and said.inside == self.inside else said


CORRIDOR = Place()


@dataclass(frozen=True, eq=False)
class Board:
    dice: int
    passages: Mapping[Card, Card]
    steps: Mapping[Card, Mapping[Card, int]]
    """From each room to every other one, by free corridors."""
    by_order: bool = False
    """The deck's rooms have names of their own, and are taken in the order in which they lie round the board."""

    @cached_property
    def rolls(self) -> dict[int, float]:
        """The chance of each roll."""
        sums = Counter(map(sum, product(FACES, repeat=self.dice)))
        return {roll: ways / sums.total() for roll, ways in sums.items()}

    def chance_to_walk(self, steps: int) -> float:
        """A pawn may enter a room with steps to spare."""
        return sum(chance for roll, chance in self.rolls.items() if roll >= steps)

    def without_a_roll(self, place: Place) -> list[Card]:
        """The rooms to be had by staying after a summons, or by a secret passage."""
        if not (room := place.inside):
            return []
        return [*([room] if place.summoned else []), *([self.passages[room]] if room in self.passages else [])]

    def steps_from(self, place: Place) -> Mapping[Card, int]:
        """As far as they are known. Of a pawn on its way, only the steps to its own room are."""
        if not place.room:
            return {}
        return {place.room: place.steps_left} if place.steps_left else self.steps.get(place.room, {})

    def is_charted_from(self, place: Place) -> bool:
        """Are the steps to every room known?"""
        return place.inside in self.steps

    def in_reach(self, place: Place, roll: int) -> list[Card]:
        """The rooms that are known to be."""
        on_foot = [room for room, steps in self.steps_from(place).items() if steps <= roll]
        return list(dict.fromkeys([*self.without_a_roll(place), *on_foot]))


def find_board(text: str) -> str:
    return Names.of(BOARDS).find(text)


def board_for(key: str, deck: Deck) -> Board | None:
    """With the deck's own cards for its rooms; refused if the deck lacks one."""
    if key == NO_BOARD:
        return None
    data = _data(key)
    own, clockwise = deck.categories[ROOM], data.get("clockwise", ())
    wanted = clockwise or [name for pair in data.get("passages", ()) for name in pair]
    rooms = _by_their_keys(wanted, own)
    if None in rooms.values() and not deck.edition:
        rooms = _as_in_a_box(wanted, own) or rooms
    by_order = None in rooms.values() and not deck.edition and len(own) == len(clockwise)
    if by_order:
        rooms = dict(zip(wanted, own, strict=True))

    def room(name: str) -> Card:
        if not (card := rooms[name]):
            raise Illegal("These cards belong to another house: there is no room “{room}” among them.", room=name)
        return card

    passages: dict[Card, Card] = {}
    for one, other in data.get("passages", ()):
        passages |= {room(one): room(other), room(other): room(one)}
    steps: dict[Card, dict[Card, int]] = {}
    for one, row in data.get("steps", {}).items():
        for other, distance in row.items():
            steps.setdefault(room(one), {})[room(other)] = steps.setdefault(room(other), {})[room(one)] = distance
    return Board(data["dice"], passages, steps, by_order)


def _by_their_keys(wanted: Sequence[str], own: Sequence[Card]) -> dict[str, Card | None]:
    names = Names({card: card.all_names for card in own})
    found = {key: names.matching(key.replace("-", " ")) for key in wanted}
    return {key: cards[0] if len(cards) == 1 else None for key, cards in found.items()}


def _as_in_a_box(wanted: Sequence[str], own: Sequence[Card]) -> dict[str, Card | None] | None:
    """If one edition has all these rooms by their names. "Salon" and "Studio" are not the same room in every box."""
    for box in map(edition, EDITIONS):
        rooms: dict[str, Card | None] = {room.key: card for card in own for room in box.names.exactly(str(card))}
        if set(wanted) <= rooms.keys():
            return rooms
    return None


@cache
def _data(key: str) -> dict[str, Any]:
    data: dict[str, Any] = json.loads((Path(__file__).parent / "boards" / f"{key}.json").read_text(encoding="utf-8"))
    return _data(data["like"]) | data if "like" in data else data
