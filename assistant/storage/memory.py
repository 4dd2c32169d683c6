"""Games that are kept in memory: alone, or for a browser, where the app's worker stores what has changed.

A record's key is the path that it would have in the data folder: "games/2026-12-24.wizard", "settings/fair-play".
Players' data depends on these keys.
"""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import count
from pathlib import PurePath
from typing import NamedTuple

from assistant.journal.refusal import Refusal, Taken, located
from assistant.storage.interface import Storage


class Memory(Storage):
    """For one thread. A journal's name is its file name, such as "2026-12-24.wizard"."""

    def __init__(self) -> None:
        self._journals: dict[str, tuple[int, bytes]] = {}
        self._notes: dict[str, bytes] = {}
        self._clock = count(1)

    def read(self, name: str) -> bytes:
        if name not in self._journals:
            with located(file=name):
                raise Refusal("There is no such game.")
        return self._journals[name][1]

    def replace(self, name: str, data: bytes) -> None:
        self._journals[name] = next(self._clock), data

    def create(self, name: str, data: bytes) -> None:
        if name in self._journals:
            with located(file=name):
                raise Taken("This file exists already. Choose another name.")
        self.replace(name, data)

    def remove(self, name: str) -> None:
        del self._journals[name]

    def locked(self, name: str) -> AbstractContextManager[None]:
        return nullcontext()

    def all_locked(self) -> AbstractContextManager[None]:
        return nullcontext()

    def changed_at(self, name: str) -> int | None:
        return self._journals[name][0] if name in self._journals else None

    def own_journals(self, game: str) -> list[str]:
        return sorted(name for name in self._journals if name.endswith(f".{game}"))

    def own_name(self, file_name: str) -> str:
        return file_name

    def note(self, key: str) -> bytes | None:
        return self._notes.get(key)

    def keep_note(self, key: str, data: bytes | None, *, private: bool = False) -> None:
        if data is None:
            self._notes.pop(key, None)
        else:
            self._notes[key] = data


class Rehearsal(Memory):
    """A copy of another storage, in which a change can be tried out."""

    def __init__(self, real: Storage, endings: Iterable[str]) -> None:
        super().__init__()
        self._real = real
        for name in (name for ending in endings for name in real.own_journals(ending)):
            with suppress(Refusal):
                self.replace(PurePath(name).name, real.read(name))

    def note(self, key: str) -> bytes | None:
        return super().note(key) or (None if key.startswith("current/") else self._real.note(key))

    def choices_note(self, game: str) -> str:
        return self._real.choices_note(game)


GAMES_FOLDER = "games/"


class Record(NamedTuple):
    key: str
    data: bytes | None
    """None: it has been removed."""
    written: int
    """Larger for a journal that was written later."""


class Browser(Memory):
    def __init__(self, records: Iterable[Record] = ()) -> None:
        super().__init__()
        self._changes: dict[str, Record] = {}
        for key, data, written in records:
            assert data is not None
            if key.startswith(GAMES_FOLDER):
                self._journals[key.removeprefix(GAMES_FOLDER)] = written, data
            else:
                self._notes[key] = data
        self._clock = count(1 + max((written for written, _data in self._journals.values()), default=0))

    def replace(self, name: str, data: bytes) -> None:
        super().replace(name, data)
        self._changes[GAMES_FOLDER + name] = Record(GAMES_FOLDER + name, data, self._journals[name][0])

    def remove(self, name: str) -> None:
        super().remove(name)
        self._changes[GAMES_FOLDER + name] = Record(GAMES_FOLDER + name, None, 0)

    def keep_note(self, key: str, data: bytes | None, *, private: bool = False) -> None:
        super().keep_note(key, data)
        self._changes[key] = Record(key, data, 0)

    def take_changes(self) -> list[Record]:
        """What has been written since the last call. It must be stored together, or not at all."""
        changes, self._changes = list(self._changes.values()), {}
        return changes
