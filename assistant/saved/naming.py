"""The names of games' files."""

import re
from collections.abc import Iterator

from assistant.journal.names import CONTROL
from assistant.saved.listing import Listed
from assistant.storage.interface import Storage, file_names

# At four bytes a letter, a name with its number and its ending still fits the 255 bytes of a file name.
LONGEST_TITLE = 58
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\t]')
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


class NewJournals:
    """Many journals may have one title. Their numbering goes on where it was, rather than trying each number again."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._untried: dict[tuple[str, str], Iterator[str]] = {}

    def create(self, game: str, title: str, data: bytes) -> str:
        title = safe_title(title) or game
        choices = self._untried.setdefault((game, title), file_names(game, title))
        return self._storage.create_under_a_free_name(choices, data)


def safe_title(title: str) -> str:
    """What every system takes as the start of a file's name. It may be empty."""
    safe = _NOT_IN_A_FILE_NAME.sub("-", CONTROL.sub("-", title))[:LONGEST_TITLE].strip(". ")
    return f"_{safe}" if _WINDOWS_DEVICE.fullmatch(safe) else safe


def title_to_send(entry: Listed) -> str:
    """As in "2026-12-24 Ann Bob Cyd 3f9a". The end, from its identity, tells an evening's games apart."""
    has_a_name = not re.match(r"\d{4}-\d\d-\d\d", entry.stored_as) or not entry.known.players
    called = entry.known.title or (entry.stored_as if has_a_name else " ".join(entry.known.players))
    start = safe_title(f"{entry.date or ''} {called}")[: LONGEST_TITLE - 12]
    # Without a stamp it comes from all the lines, and might give away a secret bid.
    end = entry.known.identity[:4] if entry.known.is_stamped or entry.known.over else ""
    return f"{start} {end}".strip() or entry.game
