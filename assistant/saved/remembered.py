"""Notes of what was worked out from journals, by each journal's digest. Losing one only costs the time to redo it."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from assistant.storage.interface import Storage

# Change it when something that is remembered gets another form, or the same journal another result.
VERSION = b"12"
FOLDER = "glances/"
IMPORTED = "# imported "
"""With the digest of its scores, it is a comment by which an imported game is known again after a correction."""
A_TABLE = "# a table of a tournament"
"""A comment, by which the table's own phone knows that it has a result to hand in."""
FROM_A_LOG = " from "
_IMPORTED = re.compile(rf"{IMPORTED}(\w+)(?:{FROM_A_LOG}([\w ]*\w))?")


class Summary(NamedTuple):
    """What is remembered of every game, for the list and for the season."""

    players: Sequence[str]
    progress: int
    """In the game's own unit, such as the round."""
    over: bool = False
    winners: Sequence[str] = ()
    points: int = 0
    date: str = ""
    """As in 2026-12-24, if the journal has one."""
    title: str = ""
    event: str = ""
    details: str = ""
    """What the game's season needs. As text, so that the list of games does not wait for it to be parsed."""
    moves: str = ""
    """By these its copies are known: see `write_moves`."""
    totals: Sequence[int] = ()
    logger: str | None = None
    """In a game of which each player keeps a journal: whose this is. It is empty for an onlooker's."""
    scores: str = ""
    """A digest of all that a spreadsheet would hold of it."""
    imported: str = ""
    """That digest when it came from a spreadsheet."""
    log: str = ""
    """The program from whose log of plays it came."""
    is_as_imported: bool = False
    identity: str = ""
    is_late: bool = True
    """It did not have its identity from the start."""
    is_stamped: bool = False
    """If not, its identity only says what it holds."""
    corrections: int = 0
    places: Sequence[int] = ()
    """By player, once a game that has places is finished. Someone who played none of it has 0."""
    is_a_table: bool = False
    """Of a tournament."""
    has_an_open_tie: bool = False
    """Only its totals are known, and not what would break a tie among them."""

    @property
    def has_begun(self) -> bool:
        return bool(self.winners or self.moves)


def imported_in(lines: Iterable[str]) -> str:
    return next((found[1] for line in lines if (found := _IMPORTED.search(line))), "")


def log_in(lines: Iterable[str]) -> str:
    return next((found[2] or "" for line in lines if (found := _IMPORTED.search(line))), "")


def write_moves(moves: Iterable[tuple[object, Iterable[str]]]) -> str:
    """Each round or turn as a label, and what each player did in it, in the order of the players."""
    return ";".join(",".join([str(label), *by_player]) for label, by_player in moves)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(VERSION + data).hexdigest()[:32]


def remembered(storage: Storage, note: str) -> dict[str, Any]:
    """The note's first line is its own digest, so a damaged one is ignored."""
    seal, _newline, stored = (storage.note(FOLDER + note) or b"").partition(b"\n")
    return dict(json.loads(stored)) if seal == digest_of(stored).encode() else {}


def remember(storage: Storage, note: str, values: Mapping[str, Any]) -> None:
    stored = json.dumps(values).encode()
    storage.try_to_keep_note(FOLDER + note, digest_of(stored).encode() + b"\n" + stored)
