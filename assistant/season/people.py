"""Which names are one person's. This is kept beside the games, and no journal is changed for it.

Players' data depends on the format: {"people": {"Ann": ["Annie"]}, "different": [["Ann", "Anna"]]}.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Self

from assistant.journal.encoding import decode_our_own
from assistant.journal.names import check_name, fold
from assistant.journal.refusal import Refusal, Unreadable
from assistant.storage.interface import Storage

PEOPLE_FILE = "players.json"


@dataclass(frozen=True)
class People:
    other_names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By the name that is kept."""
    different: Sequence[Sequence[str]] = ()
    """Pairs of names that look alike, and are two people."""

    @cached_property
    def _kept(self) -> dict[str, str]:
        return {fold(name): kept for kept, others in self.other_names.items() for name in (kept, *others)}

    def kept_name(self, name: str) -> str | None:
        """None for a name that was not merged."""
        return self._kept.get(fold(name))

    def names_of(self, name: str) -> list[str]:
        """All of that person's, the kept one first."""
        return [kept, *self.other_names[kept]] if (kept := self.kept_name(name)) else [name]

    def merged(self, keep: str, others: Iterable[str]) -> Self:
        """Each brings along the names that were merged with it before."""
        names = {fold(name): name for given in (keep, *others) for name in self.names_of(given)}
        rest = {kept: own for kept, own in self.other_names.items() if fold(kept) not in names}
        different = [pair for pair in self.different if not set(map(fold, pair)) <= names.keys()]
        own = [name for key, name in names.items() if key != fold(keep)]
        return replace(self, other_names={**rest, keep: own}, different=different)

    def split(self, name: str) -> Self:
        """Another name becomes a person again. With the kept name, all of them do. No backup merges them again."""
        if not (kept := self.kept_name(name)):
            raise Refusal("{player} is not merged with any other name.", player=name)
        staying = [other for other in self.other_names[kept] if fold(name) not in (fold(other), fold(kept))]
        groups = {**self.other_names, kept: staying}
        people = replace(self, other_names={kept: others for kept, others in groups.items() if others})
        for one, other in combinations(self.names_of(kept), 2):
            if not {one, other} <= {kept, *staying}:
                people = people.told_apart(one, other)
        return people

    @cached_property
    def _apart(self) -> set[frozenset[str]]:
        return {frozenset(map(fold, pair)) for pair in self.different}

    def are_different(self, one: str, other: str) -> bool:
        return {fold(one), fold(other)} in self._apart

    def told_apart(self, one: str, other: str) -> Self:
        return self if self.are_different(one, other) else replace(self, different=[*self.different, [one, other]])

    def with_those_of(self, backup: "People") -> Self:
        """Where the two disagree about a name, what is here stands."""
        groups, kept_names = {kept: list(others) for kept, others in self.other_names.items()}, dict(self._kept)
        for name, others in backup.other_names.items():
            kept = kept_names.get(fold(name), name)
            own = self.names_of(kept)
            free = (other for other in others if fold(other) not in kept_names and fold(other) != fold(kept))
            new = {fold(other): other for other in free if not any(self.are_different(other, each) for each in own)}
            if new:
                groups.setdefault(kept, []).extend(new.values())
                kept_names |= dict.fromkeys([fold(kept), *new], kept)
        people = replace(self, other_names=groups)
        pairs = {frozenset(map(fold, pair)): pair for pair in backup.different if not self.are_different(*pair)}
        unmerged = [[one, other] for one, other in pairs.values() if people.names_of(one) != people.names_of(other)]
        return replace(people, different=[*people.different, *unmerged])

    def to_bytes(self) -> bytes:
        stored = {"people": self.other_names, "different": self.different}
        return json.dumps(stored, ensure_ascii=False, indent=1).encode()


def read_people(data: bytes) -> People:
    try:
        stored = json.loads(decode_our_own(data))
        people = People(stored["people"], [[one, other] for one, other in stored["different"]])
        for names in [list(people.other_names), *people.other_names.values(), *people.different]:
            if not isinstance(names, list):
                raise TypeError
            for name in names:
                check_name(name)
    except (Refusal, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise Unreadable(
            "The list of merged players, {file}, is damaged. Mend it or remove it; no game depends on it.",
            file=PEOPLE_FILE,
        ) from None
    return people


def stored_people(storage: Storage) -> People:
    return read_people(data) if (data := storage.note(PEOPLE_FILE)) else People()


def people_or_none(storage: Storage) -> People:
    """A damaged list is for the rankings to speak of. It stops nothing else."""
    with suppress(Refusal):
        return stored_people(storage)
    return People()


def store_people(storage: Storage, people: People) -> None:
    storage.keep_note(PEOPLE_FILE, people.to_bytes())
