"""A line as who, a word and the rest, as in "Bob has rope". A file has English words, and typing any language's."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from assistant.journal.names import fold
from assistant.journal.refusal import Refusal, Unreadable
from assistant.words.language import in_every_language

E = TypeVar("E")
R = TypeVar("R")
P = TypeVar("P")
G = TypeVar("G")


class Word(NamedTuple):
    """Something that may be typed. Each catalogue lists its own ways to, with commas, as `english` does.

    A verb may close round the rest, as in "sagt … an".
    """

    context: str
    english: str

    @property
    def written(self) -> str:
        """As the program writes it."""
        return self.english.partition(",")[0]

    def spellings(self, *, typed: bool = True) -> list[str]:
        return [each.strip() for each in (in_every_language(*self) if typed else self.english).split(",")]

    def fits(self, text: str, *, typed: bool = True) -> bool:
        return fold(text) in map(fold, self.spellings(typed=typed))


class Statement(NamedTuple):
    who: str
    """Empty where the word comes first, as a keyword."""
    word: Word
    rest: str


def statements(
    text: str, verbs: tuple[Word, ...] = (), keywords: tuple[Word, ...] = (), *, typed: bool = True
) -> list[Statement]:
    """Each way to read the text, the longest name first: a name may hold a verb. Nothing after a colon is a name."""
    head, colon, detail = text.partition(":")
    parts, after_a_name, at_the_start = head.split(), _by_their_start(verbs, typed), _by_their_start(keywords, typed)
    folded, found = [fold(part).rstrip(",") if typed else fold(part) for part in parts], []  # As in "sieht, dass".
    for at in range(len(parts) - 1, -1, -1):
        for opening, closing, word in (after_a_name if at else at_the_start).get(folded[at], ()):
            start, end = at + len(opening), len(parts) - len(closing)
            if start <= end and folded[at:start] == opening and folded[end:] == closing:
                rest = " ".join(parts[start:end]) + colon + detail
                found.append(Statement(" ".join(parts[:at]), word, rest if at else rest.removeprefix(":").strip()))
                break
    return found


class _Phrase(NamedTuple):
    opening: list[str]
    closing: list[str]
    word: Word


@cache
def _by_their_start(words: tuple[Word, ...], typed: bool) -> dict[str, list[_Phrase]]:
    """The longest first, so that "has one of" is not taken for "has", nor "hat … nicht" for "hat"."""
    halves = [(each.partition("…")[::2], word) for word in words for each in word.spellings(typed=typed)]
    every = [_Phrase(_folded(opening), _folded(closing), word) for (opening, closing), word in halves]
    phrases: dict[str, list[_Phrase]] = {}
    for phrase in sorted(every, key=lambda phrase: -len(phrase.opening + phrase.closing)):
        phrases.setdefault(phrase.opening[0], []).append(phrase)
    return phrases


def _folded(text: str) -> list[str]:
    return list(map(fold, text.split()))


class Kind(ABC, Generic[E, R, P, G]):
    """The record of one kind of entry `E`, for a game's reader `R`, pen `P` and state `G`."""

    verbs: tuple[Word, ...] = ()
    """They follow a name."""
    keywords: tuple[Word, ...] = ()
    """They come first."""

    @abstractmethod
    def read(self, said: Statement, reader: R) -> E: ...

    @abstractmethod
    def write(self, entry: E, pen: P) -> str: ...

    @abstractmethod
    def say(self, entry: E, game: G) -> str:
        """As it is understood."""


class Grammar(Generic[E, R]):
    """Of every kind that extends a game's `base`."""

    def __init__(self, base: Any) -> None:
        kinds: list[Kind[E, R, Any, Any]] = [kind() for kind in base.__subclasses__()]
        self.verbs = tuple(verb for kind in kinds for verb in kind.verbs)
        self._keywords = tuple(keyword for kind in kinds for keyword in kind.keywords)
        self._by_word = {word: kind for kind in kinds for word in (*kind.verbs, *kind.keywords)}

    def ways_to_read(self, text: str, *, typed: bool = True) -> list[Statement]:
        return statements(text, self.verbs, self._keywords, typed=typed)

    def read(self, ways: Iterable[Statement], reader: R) -> E | None:
        """By the first of these ways that is not refused, or else with the first refusal. None without any way."""
        refusals = []
        for said in ways:
            try:
                return self._by_word[said.word].read(said, reader)
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
        return None


def check_nothing_follows(said: Statement) -> None:
    if said.rest:
        raise Unreadable('Nothing may follow "{text}".', text=said.word.written)
