"""Cards, and the decks of the editions."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import combinations, count
from pathlib import Path

from assistant.journal.names import LONGEST_NAME, Names, check_names, fold
from assistant.journal.refusal import Illegal
from assistant.words.language import N_, convention, language

CATEGORIES = ("suspects", "weapons", "rooms")
SUSPECT, WEAPON, ROOM = range(3)
EDITIONS = ("classic", "orchid", "french", "german", "2023", "modern", "secrets", "master-detective", "playing-cards")
MOST_CARDS = 40
UNHEARD = "?"
SHORTEST_PART_OF_A_WORD = 3
"""In a short turn, "pip e" is the Lead Pipe, shown by Eli."""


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
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The names that this table has given it."""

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
        return (self.key, *self.names.values(), *self.faces.values(), *self.also, *self.aliases)

    @property
    def titles(self) -> set[str]:
        """Of a suspect: what stands before the surname."""
        return {fold(name).split()[0] for name in self.all_names if " " in name}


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
    def place(self) -> dict[Card, int]:
        """Of each card in `cards`."""
        return {card: index for index, card in enumerate(self.cards)}

    @cached_property
    def names(self) -> Names[Card]:
        return Names({card: card.all_names for card in self.cards})

    def matching(self, text: str) -> list[Card]:
        """The cards with this name, start of a name, or short code; failing that, by `spelled_otherwise`."""
        return self.names.matching(text) or self.coded(text) or self.spelled_otherwise(text)

    def coded(self, text: str) -> list[Card]:
        return [card for (card, _language), code in self._codes.items() if code == fold(text)][:1]

    def spelled_otherwise(self, text: str) -> list[Card]:
        """The card of a name with a space more or less, as "ball room", or with another title, as "Ms. Scarlet"."""
        if all(len(fold(word)) >= SHORTEST_PART_OF_A_WORD for word in text.split()):
            letters = fold(text).replace(" ", "")
            if found := [c for c in self.cards if any(fold(name).replace(" ", "") == letters for name in c.all_names)]:
                return found
        title, _space, surname = text.replace(".", ". ", 1).strip().partition(" ")
        named = self.names.matching(surname)
        if len(named) != 1 or named[0].category != SUSPECT or not self.is_a_title(title):
            return []
        # "Col. Plum" may be a slip for Mustard, and "rev green" may be the Revolver and Green.
        others = self.names.matching(title)
        suspects = [card for card in others if card.category == SUSPECT]
        is_own = any(_is_short_for(fold(title), own) for own in named[0].titles)
        is_anothers = len(suspects) == 1 and not is_own
        return [] if is_anothers or (others != suspects and not title.endswith(".")) else named

    def is_a_title(self, word: str) -> bool:
        """One that a suspect has in some edition: whole, cut short as "Prof", or drawn together as "Sgt"."""
        return any(
            _is_short_for(fold(word), title) for deck in (self, *map(edition, EDITIONS)) for title in deck._titles
        )

    @cached_property
    def _titles(self) -> set[str]:
        return {title for card in self.categories[SUSPECT] for title in card.titles}

    def find(self, text: str) -> Card:
        found = self.matching(text)
        return found[0] if len(found) == 1 else self.names.find(text)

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
        words, names = texts[0].split(), []
        while words:
            runs = range(min(len(words), LONGEST_NAME), 1, -1)
            # "Miss White" is a mistake, not Miss Scarlet and Mrs. White.
            alone = 2 if self.is_only_a_title(words[0]) else 1
            length = next((n for n in runs if self.matching(" ".join(words[:n]))), alone)
            names.append(" ".join(words[:length]))
            words = words[length:]
        return names

    def is_only_a_title(self, word: str) -> bool:
        names = (fold(name) for card in self.categories[SUSPECT] for name in card.all_names)
        return any(name.startswith(f"{fold(word)} ") for name in names) and not self.names.exactly(word)

    def triple(self, texts: Sequence[str]) -> Triple:
        """A suspect, a weapon and a room, named in any order."""
        suspect, weapon, room = self.heard(self.split(texts), unheard=0)
        return suspect, weapon, room

    def heard(self, names: Sequence[str], unheard: int) -> tuple[Card, ...]:
        """The cards of a question, of which so many more were not caught."""
        cards = sorted(self.find_all(names), key=lambda card: card.category)
        if not len({card.category for card in cards}) == len(cards) == 3 - unheard:
            found = [*cards, *UNHEARD * unheard]
            raise Illegal("Name one suspect, one weapon and one room. Found: {cards}.", cards=found or "-")
        return tuple(cards)

    def code(self, card: Card) -> str:
        """A few letters that find this card and no other."""
        return self._codes.get((card, language())) or self._codes[card, "en"]

    @cached_property
    def _codes(self) -> dict[tuple[Card, str], str]:
        codes = {}
        taken: dict[str, Card] = {}
        languages = dict.fromkeys(code for card in self.cards for code in card.names)
        for card in self.cards:
            for code in languages:
                short = next(
                    short
                    for short in _abbreviations(card, code)
                    if taken.get(short, card) == card and self.names.matching(short) in ([], [card])
                )
                codes[card, code], taken[short] = short, card
        return codes

    def with_aliases(self, card: Card, names: Sequence[str]) -> "Deck":
        cards = (replace(old, aliases=(*old.aliases, *names)) if old == card else old for old in self.cards)
        return replace(self, cards=tuple(cards))


def _is_short_for(short: str, word: str) -> bool:
    letters = iter(word)
    is_drawn_together = (short[:1], short[-1:]) == (word[0], word[-1]) and all(letter in letters for letter in short)
    return word.startswith(short) or is_drawn_together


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
    return edition("master-detective" if fold(text) == "super cluedo" else Names.of(EDITIONS).find(text))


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
