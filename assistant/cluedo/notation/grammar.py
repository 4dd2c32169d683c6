"""Entries from text, and back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.cluedo.notation.happenings import NEWER_VERBS, read_happening, write_happening
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import (
    Accusation,
    End,
    Entry,
    Hand,
    Leaves,
    Note,
    Returns,
    Reveal,
    Show,
    Sighting,
    Stands,
    Suggestion,
)
from assistant.cluedo.rules.setup import Setup
from assistant.journal.lines import around, first_word, items, listed
from assistant.journal.names import fold
from assistant.journal.refusal import Illegal, Unreadable

VERBS = ("suggests", "accuses", "has", "lacks")
ENTRY_WORDS = (*VERBS, "hand", "reveal", "end", "shows", "skipped", "right", "wrong", "has one of")


def starts_with_player(text: str, players: Sequence[str]) -> bool:
    return any(fold(who) in map(fold, players) for who, _, _ in readings(text))


def readings(text: str) -> Iterator[tuple[str, str, str]]:
    """Each way to read it as who, any verb of an entry, and the rest."""
    yield from around(text, VERBS)
    yield from around(text.partition(":")[0], NEWER_VERBS)


def read_entry(text: str, setup: Setup) -> Entry:
    try:
        return _read_cards_entry(text, setup)
    except Unreadable:
        if happening := read_happening(text, setup):
            return happening
        raise


def _read_cards_entry(text: str, setup: Setup) -> Entry:
    keyword, rest = first_word(text)
    if keyword == "end" and not rest:
        return End()
    reading = _exact_reading(text, setup)
    if keyword in ("hand", "reveal") and (not reading or setup.player_names.exactly(rest.partition(":")[0])):
        owner, colon, cards = rest.partition(":")
        if not colon:
            raise Unreadable('Write it as "{keyword} Ann: plum, rope, hall".', keyword=keyword)
        return (Hand if keyword == "hand" else Reveal)(setup.find_owner(owner.strip()), _cards(cards, setup))
    reading = reading or min(around(text, VERBS), key=lambda r: len(r[0]), default=None)
    if not reading:
        raise Unreadable(
            'Cannot read "{text}". Entries look like "Bob suggests green, pipe, hall: Dee shows",'
            ' "Bob has rope", "Bob lacks rope" or "Bob accuses plum, pipe, study: wrong".',
            text=text[:80],
        )
    who, verb, rest = reading
    if verb == "lacks":
        return Note(setup.find_owner(who), "lacks", _cards(rest, setup))
    if verb == "has":
        one_of = re.match("(?i)one of( |$)", rest)
        held = _cards(rest[one_of.end() :] if one_of else rest, setup)
        return Note(setup.find_owner(who), "has one of" if one_of else "has", held)
    player = setup.find_player(who)
    named, _, outcome = rest.partition(":")
    triple = setup.deck.triple(items(named))
    if verb == "suggests":
        return _with_answers(Suggestion(player, triple), outcome, setup)
    if fold(outcome) not in ("right", "wrong"):
        raise Unreadable('End an accusation with ": right" or ": wrong".')
    return Accusation(player, triple, fold(outcome) == "right")


def _exact_reading(text: str, setup: Setup) -> tuple[str, str, str] | None:
    return next((r for r in around(text, VERBS) if setup.player_names.exactly(r[0])), None)


def _cards(text: str, setup: Setup) -> tuple[Card, ...]:
    if not items(text):
        raise Unreadable("Name at least one card.")
    return setup.deck.find_all(items(text))


def _with_answers(turn: Suggestion, text: str, setup: Setup) -> Suggestion:
    shows, skipped, nobody = [], [], False
    for answer in items(text):
        ways = list(around(answer, ("shows", "skipped")))
        if not ways:
            raise Unreadable(
                'Cannot read the answer "{text}". Write "Dee shows", "Dee shows pipe", "Dee skipped"'
                ' or "nobody shows".',
                text=answer[:80],
            )
        who, verb, card = next((r for r in ways if setup.player_names.exactly(r[0])), ways[-1])
        if card and (verb == "skipped" or fold(who) == "nobody"):
            raise Unreadable('Nothing may follow "{text}".', text=answer.removesuffix(card).strip())
        if verb == "skipped":
            skipped.append(setup.find_player(who))
        elif fold(who) == "nobody":
            nobody = True
        else:
            shows.append(Show(setup.find_player(who), setup.deck.find(card) if card else None))
    if not shows and not nobody:
        raise Unreadable('Say who showed a card: end with ": Dee shows" or ": nobody shows".')
    if shows and nobody:
        raise Illegal("Either somebody showed a card or nobody did, not both.")
    return replace(turn, shows=tuple(shows), skipped=tuple(skipped))


def write_entry(entry: Entry) -> str:
    match entry:
        case Hand(owner, cards):
            return f"hand {owner}: {_keys(cards)}"
        case Reveal(owner, cards):
            return f"reveal {owner}: {_keys(cards)}"
        case Note(owner, verb, cards):
            return f"{owner} {verb} {_keys(cards)}"
        case Accusation(accuser, cards, right):
            return f"{accuser} accuses {_keys(cards)}: {'right' if right else 'wrong'}"
        case Suggestion(asker, cards, shows, skipped):
            answers = [f"{player} skipped" for player in skipped]
            answers += [f"{player} shows {card.key if card else ''}".rstrip() for player, card in shows]
            return f"{asker} suggests {_keys(cards)}: {listed(answers if shows else [*answers, 'nobody shows'])}"
        case Stands() | Leaves() | Returns() | Sighting():
            return write_happening(entry)
    return "end"


def _keys(cards: Sequence[Card]) -> str:
    return listed(card.key for card in cards)
