"""Journals as files anywhere, with the user's data folder for new games and for notes."""

import hashlib
import os
import stat
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from pathlib import Path

from assistant.journal.lines import LARGEST_JOURNAL
from assistant.journal.names import CONTROL
from assistant.journal.refusal import Refusal
from assistant.storage.disk import create_file, locked, read_bytes, replace_file, writing
from assistant.storage.interface import CHOICES, LAST_IMPORT, STAMPS, Storage

# Far more than 500 steps of undo need; it keeps a stray file from filling the memory.
LARGEST_NOTE = 32 * LARGEST_JOURNAL


class Files(Storage):
    """A journal's name is its path."""

    @cached_property
    def home(self) -> Path:
        if folder := os.environ.get("ASSISTANT_HOME"):
            return Path(folder)
        from platformdirs import user_data_path  # Only when needed: it costs 20 ms.

        return user_data_path("cluedo-wizard-assistant", appauthor=False)

    @property
    def games_folder(self) -> Path:
        return self.home / "games"

    def read(self, name: str) -> bytes:
        return read_bytes(Path(name), LARGEST_JOURNAL)

    def replace(self, name: str, data: bytes) -> None:
        replace_file(Path(name), data)

    def create(self, name: str, data: bytes) -> None:
        create_file(Path(name), data)

    def remove(self, name: str) -> None:
        with writing(Path(name)):
            Path(name).unlink()

    def locked(self, name: str) -> AbstractContextManager[None]:
        return locked(Path(name))

    def all_locked(self) -> AbstractContextManager[None]:
        return locked(_made(self.home).resolve() / "all-games")

    def changed_at(self, name: str) -> int | None:
        with suppress(OSError):
            if stat.S_ISREG((status := Path(name).stat()).st_mode):
                return status.st_mtime_ns
        return None

    def own_journals(self, game: str) -> list[str]:
        return sorted(map(str, self.games_folder.absolute().glob(f"*.{game}")))

    def own_name(self, file_name: str) -> str:
        return str(_made(self.games_folder).absolute() / file_name)

    def note(self, key: str) -> bytes | None:
        with suppress(Refusal):
            return read_bytes(self.home / key, LARGEST_NOTE)
        return None

    def keep_note(self, key: str, data: bytes | None, *, private: bool = False) -> None:
        path = self.home / key
        if data is None:
            with writing(path):
                path.unlink(missing_ok=True)
        else:
            _made(path.parent)
            replace_file(path, data, durable=private, private=private)

    def identity(self, name: str) -> str:
        return os.path.realpath(name)

    def chosen(self, game: str) -> str | None:
        """Junk in the note is no choice."""
        with suppress(ValueError):
            name = os.fsdecode(self.note(f"current/{game}") or b"").rstrip("\r\n")
            if Path(name).is_absolute() and _is_or_was_a_file(name):
                return name
        return None

    def choose(self, game: str, name: str) -> None:
        # Without ".." in it, the choice outlives the folder from which it was made.
        path = Path(name)
        self.keep_note(f"current/{game}", os.fsencode(path.parent.resolve() / path.name))


class Folder(Files):
    """The journals of any one folder. None of them is the current game."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def games_folder(self) -> Path:
        return self._path

    def chosen(self, game: str) -> None:
        return None

    def choose(self, game: str, name: str) -> None:
        pass

    def choices_note(self, game: str) -> str:
        return f"{CHOICES}{game}-{hashlib.sha256(os.fsencode(self._path.resolve())).hexdigest()[:16]}.json"

    def try_to_keep_note(self, key: str, data: bytes) -> None:
        """What is remembered of the saved games is not to be replaced by this folder's."""
        if key.startswith((CHOICES, LAST_IMPORT, STAMPS)):
            super().try_to_keep_note(key, data)


def _made(folder: Path) -> Path:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _is_or_was_a_file(name: str) -> bool:
    try:
        return stat.S_ISREG(Path(name).stat().st_mode)
    except (FileNotFoundError, PermissionError):
        return not CONTROL.search(name)
    except OSError:
        return False
