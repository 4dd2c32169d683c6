"""Taking in journals from elsewhere."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from assistant.journal.encoding import decode
from assistant.journal.lines import split_lines
from assistant.journal.names import CONTROL
from assistant.journal.refusal import Refusal
from assistant.journal.undo import digest
from assistant.storage.interface import Storage, file_names

# At four bytes a letter, a name with its number and its ending still fits the 255 bytes of a file name.
LONGEST_TITLE = 58
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\t]')
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


class Arrival(NamedTuple):
    name: str
    is_new: bool
    """False: the very same journal was already saved, under this name."""


class NewJournals:
    """Many journals may have one title. Their numbering goes on where it was, rather than trying each number again."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._untried: dict[tuple[str, str], Iterator[str]] = {}

    def create(self, game: str, title: str, data: bytes) -> str:
        title = safe_title(title) or game
        choices = self._untried.setdefault((game, title), file_names(game, title))
        return self._storage.create_under_a_free_name(choices, data)


class Arrivals:
    """It compares what arrives with the games that were saved when it was made."""

    def __init__(self, storage: Storage, games: Sequence[str]) -> None:
        self._new = NewJournals(storage)
        self._saved: dict[str, str] = {}
        for name in (name for game in games for name in storage.saved_games(game)):
            with suppress(Refusal):
                self._saved[_content(storage.read(name))] = name

    def take(self, game: str, title: str, data: bytes) -> Arrival:
        """If another game has its title, it gets a number."""
        if name := self._saved.get(_content(data)):
            return Arrival(name, is_new=False)
        return Arrival(self._new.create(game, title, data), is_new=True)


def safe_title(title: str) -> str:
    """What every system takes as the start of a file's name. It may be empty."""
    safe = _NOT_IN_A_FILE_NAME.sub("-", CONTROL.sub("-", title))[:LONGEST_TITLE].strip(". ")
    return f"_{safe}" if _WINDOWS_DEVICE.fullmatch(safe) else safe


def _content(data: bytes) -> str:
    """The same for any encoding and line ends, which mail and editors change."""
    return digest(split_lines(decode(data)))
