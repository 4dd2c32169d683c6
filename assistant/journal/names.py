"""Finding a card, a player or a variant by what somebody typed."""

import re
import unicodedata
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from assistant.journal.refusal import Ambiguous, Illegal, Unreadable

T = TypeVar("T", bound=Hashable)

LONGEST_NAME = 60
ALWAYS_RESERVED = frozenset({"nobody", "table", "envelope"})

# Controls, line separators, direction overrides and lone surrogates: all can garble a screen or a file.
CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

_PLAIN: dict[int, str | None] = {
    **dict.fromkeys([*range(0x300, 0x370), 0xFE0E, 0xFE0F, 0x200B, 0xAD, ord(".")]),
    **{ord(dash): " " for dash in "-_‐‑–"},
    **{ord(suit): f" {suit} " for suit in "♠♥"},
    **{ord(a): b for a, b in zip("œæøłđı’ʼ", ["oe", "ae", "o", "l", "d", "i", "'", "'"], strict=True)},
}


def tidy(text: str) -> str:
    """The same text with composed accents and single plain spaces."""
    return " ".join(unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", "")).split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is left of a name without case, accents, dots and hyphens."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return " ".join(plain.split()) or text.strip()


class Names(Generic[T]):
    """Things found by any of their names, or by the start of any word of one."""

    def __init__(self, named: Mapping[T, Iterable[str]]) -> None:
        self._names = {thing: [fold(name) for name in names] for thing, names in named.items()}
        self._exact: dict[str, list[T]] = {}
        for thing, names in self._names.items():
            for name in dict.fromkeys(names):
                self._exact.setdefault(name, []).append(thing)
        self._words = {thing: "".join(f"\n {name}" for name in names) for thing, names in self._names.items()}

    @staticmethod
    @lru_cache(maxsize=32)
    def of(names: tuple[str, ...]) -> "Names[str]":
        """Things that are their own names, such as players."""
        return Names({name: [name] for name in names})

    def exactly(self, text: str) -> list[T]:
        return self._exact.get(fold(text), [])

    def matching(self, text: str) -> list[T]:
        """Everything the text could mean. An exact name beats a prefix."""
        typed = fold(text)
        if not typed:
            return []
        return self._exact.get(typed) or [thing for thing, words in self._words.items() if f" {typed}" in words]

    def find(self, text: str) -> T:
        found = self.matching(text)
        if len(found) > 1:
            raise Ambiguous('"{text}" could be: {names}. Type more of the name.', text=text, names=found)
        if not found:
            raise Unreadable('"{text}" is none of: {names}.', text=text[:80], names=list(self._names))
        return found[0]


def check_name(name: str, reserved: Collection[str] = ()) -> None:
    """Refuse a name that a journal could not hold."""
    if not tidy(name):
        raise Illegal("A name is empty. Look for a comma too many.")
    if CONTROL.search(name) or "\t" in name or set(name) & set(",;:#"):
        raise Illegal('"{name}" cannot be a name: leave out , ; : # and control characters.', name=name[:80])
    if len(name) > LONGEST_NAME:
        raise Illegal('"{name}…" is longer than {most} characters.', name=name[:20], most=LONGEST_NAME)
    if fold(name) in map(fold, [*reserved, *ALWAYS_RESERVED]):
        raise Illegal('"{name}" is a word of the journal. Choose another name.', name=name)


def check_names(names: Sequence[str], reserved: Collection[str] = ()) -> tuple[str, ...]:
    """The names, tidied; refused unless a journal can hold them and tell them apart."""
    seen = set()
    for name in names:
        check_name(name, reserved)
        if fold(tidy(name)) in seen:
            raise Illegal(
                '"{name}" is given twice. Names must differ by more than case, accents, dots or hyphens.', name=name
            )
        seen.add(fold(tidy(name)))
    return tuple(map(tidy, names))
