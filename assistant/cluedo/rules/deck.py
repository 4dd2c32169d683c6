"""Cards, and the decks of the editions."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import combinations, count
from pathlib import Path

from assistant.journal.names import LONGEST_NAME, Names, check_name, check_names, fold
from assistant.journal.refusal import Illegal
from assistant.language import N_, convention, language

CATEGORIES = ("suspects", "weapons", "rooms")
SUSPECT, WEAPON, ROOM = range(3)
EDITIONS = ("classic", "orchid", "french", "german", "modern", "secrets", "master-detective", "playing-cards")
MOST_CARDS = 40


@dataclass(frozen=True)
class Card:
    """A card, known by its key. `str()` gives its name."""

    key: str
    category: int
    names: Mapping[str, str] = field(compare=False, repr=False)
    """By language; "en" stands in for those that are missing."""
    also: tuple[str, ...] = field(default=(), compare=False, repr=False)
    faces: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The ordinary playing card that stands for it, by language."""

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.name_in(language())

    def name_in(self, code: str) -> str:
        return self.names.get(code, self.names["en"])

    @property
    def face(self) -> str:
        return self.faces.get(language()) or self.faces.get("en", "")

    @property
    def all_names(self) -> tuple[str, ...]:
        return (self.key, *self.names.values(), *self.faces.values(), *self.also)


Triple = tuple[Card, Card, Card]
"""A suspect, a weapon and a room, in that order."""


@dataclass(frozen=True)
class Deck:
    edition: str | None
    """None for custom cards."""
    cards: tuple[Card, ...]
    board: str = "other"
    """The key of the board in its box."""
    everyone_answers: bool = False

    @cached_property
    def categories(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(tuple(card for card in self.cards if card.category == index) for index in range(3))

    @cached_property
    def names(self) -> Names[Card]:
        return Names({card: card.all_names for card in self.cards})

    def find(self, text: str) -> Card:
        """The card with this name, start of a name, or short code."""
        if not self.names.matching(text):
            for (card, _), code in self._codes.items():
                if code == fold(text):
                    return card
        return self.names.find(text)

    def find_in(self, category: int, text: str) -> Card:
        """Where only a suspect or only a room can be meant, a start that other cards share will do."""
        fitting = [card for card in self.names.matching(text) if card.category == category]
        card = fitting[0] if len(fitting) == 1 else self.find(text)
        if card.category != category:
            raise Illegal(N_("{card} is not a room.") if category else N_("{card} is not a suspect."), card=card)
        return card

    def find_all(self, texts: Sequence[str]) -> tuple[Card, ...]:
        cards = tuple(map(self.find, texts))
        for index, card in enumerate(cards):
            if card in cards[:index]:
                raise Illegal("{card} is named twice.", card=card)
        return cards

    def split(self, texts: Sequence[str]) -> Sequence[str]:
        """The names in a list typed without any comma: "plum lead pipe" is two.

        Only where the number of cards is checked afterwards, since "dining hall" is two as well.
        """
        if len(texts) != 1:
            return texts
        titles = {fold(name).split()[0] for card in self.categories[0] for name in card.all_names if " " in name}
        words, names = texts[0].split(), []
        while words:
            runs = range(min(len(words), LONGEST_NAME), 1, -1)
            # "Miss White" is a mistake, not Miss Scarlet and Mrs. White.
            alone = 2 if fold(words[0]) in titles and not self.names.exactly(words[0]) else 1
            length = next((n for n in runs if self.names.matching(" ".join(words[:n]))), alone)
            names.append(" ".join(words[:length]))
            words = words[length:]
        return names

    def triple(self, texts: Sequence[str]) -> Triple:
        """A suspect, a weapon and a room, named in any order."""
        cards = sorted(self.find_all(self.split(texts)), key=lambda card: card.category)
        if [card.category for card in cards] != [0, 1, 2]:
            raise Illegal("Name one suspect, one weapon and one room. Found: {cards}.", cards=cards or "-")
        return cards[0], cards[1], cards[2]

    def code(self, card: Card) -> str:
        """A few letters that find this card and no other."""
        return self._codes.get((card, language())) or self._codes[card, "en"]

    @cached_property
    def _codes(self) -> dict[tuple[Card, str], str]:
        codes = {}
        taken: dict[str, Card] = {}
        # In the order of the deck's own languages, so that a new one takes no code from an older one.
        for code in dict.fromkeys(code for card in self.cards for code in card.names):
            for card in self.cards:
                short = next(
                    short
                    for short in _abbreviations(card, code)
                    if taken.get(short, card) == card and self.names.matching(short) in ([], [card])
                )
                codes[card, code], taken[short] = short, card
        return codes

    def with_alias(self, card: Card, names: Sequence[str]) -> "Deck":
        for name in names:
            check_name(name)
            if others := [other for other in self.names.exactly(name) if other != card]:
                raise Illegal('"{name}" is already a name of {card}.', name=name, card=others[0])
        renamed = replace(card, also=(*card.also, *names))
        return replace(self, cards=tuple(renamed if old == card else old for old in self.cards))


def _abbreviations(card: Card, code: str) -> Iterator[str]:
    """Possible short codes, the easiest to remember first."""
    words = fold(card.name_in(code)).split()
    # A suspect goes by the surname, and a "Lead Pipe" by the word that is its key.
    telling = sorted(words[::-1] if card.category == 0 else words, key=lambda word: word != card.key)
    if len(words) == 3 and card.category:
        yield "".join(word[0] for word in words)
    yield from (word[:3] for word in telling if len(word) >= 3 or len(words) == 1)
    letters = "".join(words)
    for rest in ([letter for letter in letters[1:] if letter not in "aeiou"], list(letters[1:])):
        yield from (letters[0] + a + b for a, b in combinations(rest, 2))
    yield from (f"{letters[0]}{n}" for n in count(1))


@cache
def edition(key: str) -> Deck:
    data = json.loads((Path(__file__).parent / "editions" / f"{key}.json").read_text(encoding="utf-8"))
    cards = tuple(
        Card(card["key"], index, card["name"], tuple(card.get("also", ())), card.get("face", {}))
        for index, category in enumerate(CATEGORIES)
        for card in data[category]
    )
    return Deck(key, cards, data.get("board", "other"), data.get("everyone-answers", False))


def usual_edition() -> str:
    """The one to offer first, in the reader's language."""
    return convention("key of the usual Cluedo edition", "classic")


def find_edition(text: str) -> Deck:
    return edition(Names({key: [key] for key in EDITIONS}).find(text))


def custom_deck(categories: Sequence[Sequence[str]]) -> Deck:
    """A deck from the names of its suspects, weapons and rooms."""
    if not all(categories):
        raise Illegal("A deck needs at least one suspect, one weapon and one room.")
    if (size := sum(map(len, categories))) > MOST_CARDS:
        raise Illegal("A deck holds at most {most} cards, and this one has {size}.", most=MOST_CARDS, size=size)
    check_names([name for names in categories for name in names])
    return Deck(
        None,
        tuple(
            Card(name.lower().replace(" ", "-"), index, {"en": name})
            for index, names in enumerate(categories)
            for name in check_names(names)
        ),
    )
