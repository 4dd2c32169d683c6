"""Games in a browser. Python works on a copy in memory, and the app's worker stores what has changed.

A record's key is the path that it would have in the data folder: "games/2026-12-24.wizard", "settings/fair-play".
Players' data depends on these keys.
"""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from assistant.storage.memory import Memory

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
