"""Entries for what happens between the questions, from text and back.

Their verbs came after the first release and reserve no name, so a line is read as one only if it is nothing else.
"""

import re

from assistant.cluedo.rules.board import CORRIDOR, Place
from assistant.cluedo.rules.deck import ROOM, Deck
from assistant.cluedo.rules.entries import Entry, Hand, Leaves, Returns, Sighting, Stands
from assistant.cluedo.rules.setup import Setup
from assistant.journal.lines import around, items, listed
from assistant.journal.names import fold
from assistant.journal.refusal import Unreadable

NEWER_VERBS = ("is", "leaves", "returns", "sees")
EVERYONE = "everyone"


def read_happening(text: str, setup: Setup) -> Entry | None:
    """None if it does not start with a player and one of these verbs."""
    statement, _colon, detail = (part.strip() for part in text.partition(":"))
    for who, verb, rest in around(statement, NEWER_VERBS):
        if verb == "sees" and (is_everyone(who, setup) or all(map(setup.player_names.matching, items(who)))):
            return _sighting(who, f"{rest}:{detail}" if detail else rest, setup)
        if setup.player_names.matching(who):
            player = setup.find_player(who)
            if verb == "is":
                return Stands(player, _place(rest, detail, setup.deck))
            if rest or (detail and verb == "returns"):
                raise Unreadable('Write it as "Dee leaves", "Dee leaves: shared" or "Dee returns".')
            return Returns(player) if verb == "returns" else _leaving(player, detail, setup)
    return None


def is_everyone(who: str, setup: Setup) -> bool:
    return fold(who) == EVERYONE and not setup.player_names.exactly(who)


def _sighting(who: str, what: str, setup: Setup) -> Sighting:
    readings = [reading for reading in around(what, ("has",)) if reading[2]]
    if not readings:
        raise Unreadable('Write it as "Ann sees Bob has rope", or "everyone sees Bob has rope".')
    owner, _has, cards = next((r for r in readings if setup.player_names.exactly(r[0])), readings[-1])
    viewers = () if is_everyone(who, setup) else tuple(dict.fromkeys(map(setup.find_player, items(who))))
    return Sighting(viewers, setup.find_owner(owner), setup.deck.find_all(items(cards)))


def _leaving(player: str, detail: str, setup: Setup) -> Leaves:
    how, *rest = items(detail) or [""]
    if fold(how) in ("", "shared") and not rest:
        return Leaves(player, shared=bool(how))
    readings = [r for r in around(listed(rest), ("gets",)) if setup.player_names.matching(r[0]) and r[2]]
    if fold(how) != "shared" or not readings:
        raise Unreadable(
            'If the cards were shared out, write "Dee leaves: shared". To add all that you got,'
            ' write "Dee leaves: shared, Ann gets rope, hall" or "… Ann gets nothing".'
        )
    taker, _gets, cards = readings[0]
    is_nothing = fold(cards) == "nothing" and not setup.deck.names.exactly(cards)
    gets = Hand(setup.find_player(taker), () if is_nothing else setup.deck.find_all(items(cards)))
    return Leaves(player, shared=True, gets=gets)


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


def write_happening(entry: Stands | Leaves | Returns | Sighting) -> str:
    match entry:
        case Stands(player, place):
            return f"{player} is in {_written_place(place)}"
        case Leaves(player, _, Hand(taker, cards)):
            return f"{player} leaves: shared, {taker} gets {listed(card.key for card in cards) or 'nothing'}"
        case Leaves(player, shared):
            return f"{player} leaves: shared" if shared else f"{player} leaves"
        case Sighting(viewers, owner, cards):
            return f"{listed(viewers) or EVERYONE} sees {owner} has {listed(card.key for card in cards)}"
    return f"{entry.player} returns"


def _written_place(place: Place) -> str:
    if not place.room:
        return "a corridor"
    if place.steps_left:
        return f"a corridor: {place.steps_left} to {place.room.key}"
    return f"{place.room.key}: summoned" if place.summoned else place.room.key
