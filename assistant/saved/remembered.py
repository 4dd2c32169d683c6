"""Notes of what was worked out from journals, by each journal's digest. Losing one only costs the time to redo it."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from assistant.storage.interface import Storage

# Change it when something that is remembered gets another form, or the same journal another result.
VERSION = b"6"


def digest_of(data: bytes) -> str:
    return hashlib.sha256(VERSION + data).hexdigest()[:32]


def remembered(storage: Storage, note: str) -> dict[str, Any]:
    """The note's first line is its own digest, so a damaged one is ignored."""
    seal, _newline, stored = (storage.note(note) or b"").partition(b"\n")
    return dict(json.loads(stored)) if seal == digest_of(stored).encode() else {}


def remember(storage: Storage, note: str, values: Mapping[str, Any]) -> None:
    stored = json.dumps(values).encode()
    storage.try_to_keep_note(note, digest_of(stored).encode() + b"\n" + stored)
