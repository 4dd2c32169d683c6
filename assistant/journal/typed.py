"""Entries as they may be typed, in any of the program's languages. A journal itself is read in English alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from assistant.journal.names import LONGEST_NAME, fold

Phrases = Mapping[str, Sequence[str]]
"""For each of the journal's words, all that may be typed for it."""


class Reading(NamedTuple):
    who: str
    word: str
    """As the journal has it."""
    rest: str


def after_keyword(text: str, keywords: Phrases) -> Reading | None:
    """As in "atout rouge". A colon may follow the keyword."""
    words = text.replace(":", " : ", 1).split()
    found = next(_phrases_at(words, 0, keywords), None)
    return found and found._replace(rest=found.rest.removeprefix(":").strip().replace(" :", ":"))


def after_name(text: str, verbs: Phrases, is_known: Callable[[str], bool]) -> Reading | None:
    """As in "Léo a corde". The longest name wins, since a name may hold a verb."""
    words = text.split()
    places = range(min(len(words) - 1, LONGEST_NAME), 0, -1)
    return next((found for at in places for found in _phrases_at(words, at, verbs) if is_known(found.who)), None)


def _phrases_at(words: Sequence[str], at: int, phrases: Phrases) -> Iterator[Reading]:
    """The longest first, so that "has one of" is not taken for "has"."""
    every = [(phrase.split(), word) for word, typed in phrases.items() for phrase in typed]
    for phrase, word in sorted(every, key=lambda pair: -len(pair[0])):
        if list(map(fold, words[at : at + len(phrase)])) == list(map(fold, phrase)):
            yield Reading(" ".join(words[:at]), word, " ".join(words[at + len(phrase) :]))
