"""The stamps of journals that began without one. They are kept beside the files, whose lines stay as they were.

Each goes by its file's content, so it follows a file that is moved, and is lost to a change in an editor.
"""

import hashlib
import json
from contextlib import suppress

from assistant.journal.stamp import Stamp
from assistant.storage.interface import STAMPS, Storage

MOST_KEPT = 2000


class LateStamps:
    def __init__(self, storage: Storage) -> None:
        self._storage, self._written = storage, dict[str, str]()
        with suppress(ValueError, AttributeError, RecursionError):
            self._written = {key: str(stamp) for key, stamp in json.loads(storage.note(STAMPS) or b"").items()}

    def of(self, journal: bytes) -> Stamp:
        return Stamp.read(self._written.get(_key(journal), "")) if self._written else Stamp()

    def keep(self, journal: bytes, stamp: Stamp, *, was: bytes) -> None:
        others = [(key, written) for key, written in self._written.items() if key not in (_key(was), _key(journal))]
        latest = dict([*others, (_key(journal), str(stamp))][-MOST_KEPT:])
        self._storage.try_to_keep_note(STAMPS, json.dumps(latest).encode())


def _key(journal: bytes) -> str:
    return hashlib.sha256(journal).hexdigest()[:16]
