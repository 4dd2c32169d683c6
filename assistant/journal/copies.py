"""Two copies of one game: whether one continues or corrects the other."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, Self

from assistant.journal.encoding import decode_our_own, encode
from assistant.journal.lines import first_word, split_lines
from assistant.journal.set_up import LABELS, restated
from assistant.journal.snapshot import Format, G, Snapshot
from assistant.journal.stamp import Stamp, with_stamp, without_stamp


@dataclass(frozen=True)
class Copy(Generic[G]):
    journal: Snapshot[G]
    stamp: Stamp

    @classmethod
    def read(cls, format: Format[G], data: bytes, name: str = "") -> Self:
        lines, stamp = without_stamp(split_lines(decode_our_own(data)))
        return cls(Snapshot(name, format, lines), stamp)

    @property
    def data(self) -> bytes:
        return encode(with_stamp(self.journal.lines, self.stamp))

    @property
    def identity(self) -> str:
        return self.stamp.or_that_of(self.journal.public).identity

    @cached_property
    def _age(self) -> Counter[str]:
        """For each item, how often it was written down or struck out. It is odd for those that are there now."""
        return Counter([*self.stamp.struck, *self.stamp.struck, *self.journal.items])

    def _differing(self, other: "Copy[G]") -> set[str]:
        return self.journal.items.keys() ^ other.journal.items.keys()

    def says_the_same_as(self, other: "Copy[G]") -> bool:
        return not self._differing(other)

    def follows(self, other: "Copy[G]") -> bool:
        """Wherever the two differ, this one has the later word."""
        return all(self._age[item] > other._age[item] for item in self._differing(other))

    def in_place_of(self, other: "Copy[G]") -> Self:
        """This copy, so stamped that it follows the other one, on any phone. An identity from the start is kept."""
        behind = other._age - self._age
        struck = [item for item, steps in behind.items() for _time in range((steps + 1) // 2)]
        own = self.stamp.or_that_of(self.journal.public)
        named = other.stamp if own.is_late and other.stamp.identity and not other.stamp.is_late else own
        if not struck and named is own:
            return self
        return replace(self, stamp=named._replace(struck=own.struck).striking(struck))

    def labels_missing_in(self, other: "Copy[G]") -> dict[str, list[str]]:
        """By keyword: its date, title and event, where the other has none, and has never struck this one out."""
        if self.journal.fault or other.journal.fault:
            return {}
        missing = {"date", *LABELS} - {first_word(text)[0] for _line, text in other.journal.set_up_lines}
        new = {line for item, line in self.journal.items.items() if self._age[item] > other._age[item]}
        stated = {first_word(text)[0]: [text] for line, text in self.journal.set_up_lines if line in new}
        return {keyword: lines for keyword, lines in stated.items() if keyword in missing}

    def with_labels_of(self, other: "Copy[G]") -> Self:
        """A name that was given on one phone is no reason to lose what was played on the other."""
        if not (labels := other.labels_missing_in(self)):
            return self
        return replace(
            self, journal=self.journal.with_lines(restated(self.journal.lines, self.journal.set_up_lines, labels).lines)
        )

    def lines_not_in(self, other: "Copy[G]") -> list[int]:
        return sorted({line for item, line in self.journal.items.items() if item not in other.journal.items})
