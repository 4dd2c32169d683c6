"""What makes a journal the same game wherever it goes: a comment on its first line, "wizard 1  # id 3f9a1c0b7d2e".

After a "/" it lists the fingerprint of each item that was ever struck out, by a correction or an undo. Two copies can
then tell, without a clock and without knowing each other, whether one has seen all that the other holds.
"""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from assistant.journal.lines import first_word, meaningful, without_comment

_WRITTEN = r"(~?)([0-9a-f]{12})(?:/((?:[0-9a-fx][0-9a-f]{5})+))?"
_ON_A_LINE = re.compile(rf"#\s+id\s+({_WRITTEN})\s*$")
_PRIVATE = "x"


class Item(NamedTuple):
    """One thing that a journal says, such as one player's bid, in a form that outlasts a new name or spelling."""

    line: int
    text: str
    is_private: bool = False
    """Only the player who logged the game knows it."""


def fingerprints(items: Iterable[Item]) -> dict[str, int]:
    """Each with its line. Something that is said twice has two."""
    times, found = Counter[str](), {}
    for line, text, is_private in items:
        times[text] += 1
        short = hashlib.blake2s(f"{times[text]} {text}".encode(), digest_size=3).hexdigest()
        found[_PRIVATE + short[1:] if is_private else short] = line
    return found


class Stamp(NamedTuple):
    identity: str = ""
    """Empty for a journal that has no stamp."""
    is_late: bool = False
    """The game began without one, so there may be copies of it with another identity, or with none."""
    struck: tuple[str, ...] = ()
    """Sorted. An item is in it as often as it was struck out."""

    @staticmethod
    def new() -> "Stamp":
        return Stamp(os.urandom(6).hex())

    @staticmethod
    def named_after(*parts: object) -> "Stamp":
        """Every phone that starts from the same parts comes to the same identity."""
        return Stamp(hashlib.sha256(repr(parts).encode()).hexdigest()[:12])

    @staticmethod
    def read(written: str) -> "Stamp":
        if not (found := re.fullmatch(_WRITTEN, written)):
            return Stamp()
        return Stamp(found[2], bool(found[1]), tuple(sorted(re.findall(".{6}", found[3] or ""))))

    def __str__(self) -> str:
        return "~" * self.is_late + self.identity + "/" * bool(self.struck) + "".join(self.struck)

    def or_that_of(self, lines: Sequence[str]) -> "Stamp":
        """A journal without a stamp goes by what it holds, whatever its title and its event."""
        if self.identity:
            return self
        played = [text for _number, text in meaningful(lines) if first_word(text)[0] not in ("title", "event")]
        return Stamp.named_after(*played)._replace(is_late=True)

    def striking(self, items: Iterable[str]) -> "Stamp":
        return self._replace(struck=tuple(sorted([*self.struck, *items])))

    def knowing(self, other: "Stamp") -> "Stamp":
        """With all that was struck out of either."""
        return self._replace(struck=tuple(sorted((Counter(self.struck) | Counter(other.struck)).elements())))

    def in_public(self) -> "Stamp":
        """A hand could be found from its fingerprint, by trying them all; and likewise from a late identity."""
        if self.is_late:
            return Stamp()
        return self._replace(struck=tuple(item for item in self.struck if not item.startswith(_PRIVATE)))


def without_stamp(lines: Sequence[str]) -> tuple[list[str], Stamp]:
    first = _first_entry(lines)
    if first is None or not (found := _ON_A_LINE.search(lines[first])):
        return list(lines), Stamp()
    return [*lines[:first], lines[first][: found.start()].rstrip(), *lines[first + 1 :]], Stamp.read(found[1])


def with_stamp(lines: Sequence[str], stamp: Stamp) -> list[str]:
    first = _first_entry(lines)
    if first is None or not stamp.identity:
        return list(lines)
    return [*lines[:first], f"{lines[first]}  # id {stamp}", *lines[first + 1 :]]


def _first_entry(lines: Sequence[str]) -> int | None:
    return next((index for index, line in enumerate(lines) if without_comment(line)), None)
