"""Games that are kept in memory alone."""

from contextlib import AbstractContextManager, nullcontext
from itertools import count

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
