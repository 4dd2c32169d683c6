"""Who may do what: each link has one role.

A link's token is its role sealed with the site's secret, which is kept in the storage. So links outlive the server,
and a new secret revokes them all.
"""

import hashlib
import hmac
import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from assistant.journal.refusal import Refusal
from assistant.storage.interface import Storage
from assistant.storage.memory import Memory

SECRET_NOTE = "links/secret"
SECRET_BYTES = 32


class Role(NamedTuple):
    kind: str
    """"host", or a kind of guest that the game has, such as Wizard's "seat" and "board"."""
    game: str | None = None
    journal: str | None = None
    """The one journal that a guest is for."""
    player: str | None = None
    table: Sequence[str] = ()
    """Everyone in that game when the player's link was made, by which they are known after a change of name."""


HOST = Role("host")


def revoke_all(storage: Storage) -> None:
    storage.keep_note(SECRET_NOTE, secrets.token_bytes(SECRET_BYTES), private=True)


class Links:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._known_secret = secrets.token_bytes(SECRET_BYTES)
        self._guests: dict[str, Role] = {}
        self.not_kept: Refusal | None = None
        """Why the links will end with this run."""
        try:
            # Even an old secret is written again, in case a copy of the folder has made it readable by others.
            storage.keep_note(SECRET_NOTE, self._secret, private=True)
        except Refusal as refusal:
            self.not_kept = refusal

    @classmethod
    def without_a_secret(cls) -> Self:
        """For the app, which gives out no link. Its versions stay the same, so a screen that was kept is still good."""
        storage = Memory()
        storage.keep_note(SECRET_NOTE, bytes(SECRET_BYTES))
        return cls(storage)

    @property
    def _secret(self) -> bytes:
        """It is read every time, so that revoking also reaches a server that is running."""
        stored = self._storage.note(SECRET_NOTE)
        if stored and len(stored) == SECRET_BYTES:
            self._known_secret = stored
        return self._known_secret

    def token(self, role: Role) -> str:
        token = self._token_of(role)
        if role != HOST and token not in self._guests:
            self._guests[token] = role
            self._storage.try_to_keep_note(_note_of(token), json.dumps(role).encode())
        return token

    def role(self, token: str) -> Role | None:
        for role in (HOST, self._guests.get(token) or self._stored_guest(token)):
            if role and hmac.compare_digest(self._token_of(role).encode(), token.encode(errors="replace")):
                return role
        return None

    def sealed(self, text: str) -> str:
        """A keyed digest. A plain one of the journal would let anyone work out a secret bid by trying each."""
        return hmac.new(self._secret, text.encode(errors="replace"), hashlib.sha256).hexdigest()[:32]

    def _token_of(self, role: Role) -> str:
        return self.sealed(json.dumps(role if role.table else role[:-1]))  # A link stays as it was given out.

    def _stored_guest(self, token: str) -> Role | None:
        with suppress(ValueError, TypeError, RecursionError):
            return Role(*json.loads(self._storage.note(_note_of(token)) or b""))
        return None


def _note_of(token: str) -> str:
    """Neither the note's name nor its content gives the token away."""
    return f"links/{hashlib.sha256(token.encode(errors='replace')).hexdigest()[:32]}"
