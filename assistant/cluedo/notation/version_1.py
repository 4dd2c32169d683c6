"""What stored games need: how a `cluedo 1` journal names its cards, and the phone's setting for fair play.

The program writes keys, but a line that was written by hand may shorten a name. Where "pi" was the Lead Pipe, it
stays so beside a Pistol. So the names in version_1.json, which an edition gained later, are tried last, and
those that it gained last of all after them.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

from assistant.cluedo.rules.deck import Card, Deck
from assistant.journal.names import Names

FAIR_PLAY_SETTING = "fair-play"
"""On a phone where it was left on, it holds for each game that does not say its own way to play."""


@cache
def _gained() -> dict[str | None, list[list[str]]]:
    """By edition, and then by release. The first of these releases also began to read titles."""
    listed = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
    return {edition: [names.split(", ") for names in releases] for edition, releases in listed.items()}


class _FirstNamesFirst(Names[Card]):
    def __init__(self, named: Mapping[Card, Iterable[str]], first: Names[Card]) -> None:
        super().__init__(named)
        self.first, self._today = first, {card: card for card in named}

    def exactly(self, text: str) -> list[Card]:
        return [self._today[card] for card in self.first.exactly(text)] or super().exactly(text)

    def matching(self, text: str) -> list[Card]:
        return [self._today[card] for card in self.first.matching(text)] or super().matching(text)


@dataclass(frozen=True)
class _Stored(Deck):
    releases: int = field(default=1, compare=False)
    """How many have added names."""

    @cached_property
    def _at_first(self) -> Deck:
        gained = _gained()[self.edition][self.releases - 1]

        def without_them(card: Card) -> Card:
            names = {language: name for language, name in card.names.items() if name not in gained}
            faces = {language: face for language, face in card.faces.items() if face not in gained}
            return replace(card, names=names, faces=faces, also=tuple(name for name in card.also if name not in gained))

        cards = tuple(map(without_them, self.cards))
        return (
            _Stored(self.edition, cards, releases=self.releases - 1) if self.releases > 1 else Deck(self.edition, cards)
        )

    @cached_property
    def names(self) -> Names[Card]:
        return _FirstNamesFirst({card: card.all_names for card in self.cards}, self._at_first.names)

    def matching(self, text: str) -> list[Card]:
        found = self._at_first.matching(text) if self.releases > 1 else self._named_or_coded_at_first(text)
        return [self.cards[self.place[card]] for card in found] or super().matching(text)

    def _named_or_coded_at_first(self, text: str) -> list[Card]:
        return self._at_first.names.matching(text) or self._at_first.coded(text)

    def is_only_a_title(self, word: str) -> bool:
        """In a house with a Drawing Room, "dr" was that room before there was a Dr Olive."""
        return self._at_first.is_only_a_title(word) or (
            super().is_only_a_title(word) and not self._at_first.names.matching(word)
        )


def as_stored(deck: Deck) -> Deck:
    return _stored(deck, tuple(card.aliases for card in deck.cards)) if deck.edition in _gained() else deck


# The aliases are part of the key, since two cards are equal whatever they are called.
@lru_cache(maxsize=8)
def _stored(deck: Deck, _aliases: object) -> Deck:
    return _Stored(deck.edition, deck.cards, deck.board, deck.everyone_answers, len(_gained()[deck.edition]))
