"""The saved games at a glance. Nothing is solved, and a journal is read as a game only if it is new or changed."""

import hashlib
import json
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from assistant.journal.encoding import decode
from assistant.journal.lines import split_lines
from assistant.journal.refusal import Refusal
from assistant.language import _
from assistant.storage.interface import Storage

# Change it when a glance gets other fields, or the same journal another glance.
GLANCES_VERSION = b"3"


class Glance(NamedTuple):
    players: Sequence[str]
    progress: int
    """In the game's own unit, such as the round."""
    over: bool = False
    winners: Sequence[str] = ()
    points: int = 0
    date: str = ""
    """As in 2026-12-24, if the journal has one."""
    title: str = ""


class Listed(NamedTuple):
    game: str
    name: str
    glance: Glance | Refusal

    @property
    def players(self) -> Sequence[str]:
        return self.glance.players if isinstance(self.glance, Glance) else ()

    @property
    def summary(self) -> str:
        if isinstance(self.glance, Refusal):
            return _("Needs mending")
        state = import_module(f"assistant.{self.game}.glance").state(self.glance)
        return f"{', '.join(self.players)} – {state}"


def listed(storage: Storage, game: str, names: Sequence[str]) -> list[Listed]:
    """`names` are all the game's saved journals: the glances of any others are forgotten."""
    known, seen, found = _remembered(storage, game), {}, []
    for name in names:
        try:
            key = _digest(data := storage.read(name))
            seen[key] = known.get(key) or import_module(f"assistant.{game}.glance").glance(split_lines(decode(data)))
            found.append(Listed(game, name, seen[key]))
        except Refusal as refusal:
            found.append(Listed(game, name, refusal))
    if seen.keys() != known.keys():
        stored = json.dumps(seen).encode()
        storage.try_to_keep_note(f"glances/{game}", _digest(stored).encode() + b"\n" + stored)
    return found


def _remembered(storage: Storage, game: str) -> dict[str, Glance]:
    """By the digest of the journal. The note's first line is its own digest, so a damaged one is ignored."""
    seal, _newline, stored = (storage.note(f"glances/{game}") or b"").partition(b"\n")
    if seal != _digest(stored).encode():
        return {}
    return {key: Glance(*fields) for key, fields in json.loads(stored).items()}


def _digest(data: bytes) -> str:
    return hashlib.sha256(GLANCES_VERSION + data).hexdigest()[:32]
