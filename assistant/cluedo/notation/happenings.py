"""Entries for what happens between the questions, from text and back.

Their verbs came after the first release and reserve no name, so a line is read as one only if it is nothing else.
"""

import re

from assistant.cluedo.rules.board import CORRIDOR, Place
from assistant.cluedo.rules.deck import ROOM, Deck
from assistant.cluedo.rules.entries import Entry, Stands
from assistant.cluedo.rules.setup import Setup
from assistant.journal.lines import around
from assistant.journal.names import fold
from assistant.journal.refusal import Unreadable

NEWER_VERBS = ("is",)


def read_happening(text: str, setup: Setup) -> Entry | None:
    """None if it does not start with a player and one of these verbs."""
    statement, _colon, detail = text.partition(":")
    readings = list(around(statement.strip(), NEWER_VERBS))
    known = [reading for reading in readings if setup.player_names.matching(reading[0])]
    if not known:
        return None
    who, _verb, rest = known[0]
    return Stands(setup.find_player(who), _place(rest, detail.strip(), setup.deck))


def _place(where: str, detail: str, deck: Deck) -> Place:
    word, _space, name = where.partition(" ")
    if fold(word) == "in" and name:
        if fold(name) == "a corridor" or (fold(name) == "corridor" and not deck.names.exactly(name)):
            if way := re.fullmatch("(?i)([1-9][0-9]?) to (.+)", detail):
                return Place(deck.find_in(ROOM, way[2]), steps_left=int(way[1]))
            if not detail:
                return CORRIDOR
        elif fold(detail) in ("", "summoned"):
            return Place(deck.find_in(ROOM, name), summoned=bool(detail))
    raise Unreadable(
        'Write it as "Ann is in hall", "Ann is in hall: summoned", "Ann is in a corridor"'
        ' or "Ann is in a corridor: 3 to hall".'
    )


def write_stands(entry: Stands) -> str:
    room, steps_left, summoned = entry.place
    if not room:
        return f"{entry.player} is in a corridor"
    if steps_left:
        return f"{entry.player} is in a corridor: {steps_left} to {room.key}"
    return f"{entry.player} is in {room.key}" + (": summoned" if summoned else "")
