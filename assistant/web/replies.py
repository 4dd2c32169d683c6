"""The replies to the latest changes, so that a request which comes again makes no second entry.

It comes again after a double tap, a lost answer, a restart of the server, or a tab that was killed.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict

from assistant.storage.interface import Storage
from assistant.web.form import Form
from assistant.web.visit import Reply

NOTE = "replies"
# The note is written with every change. A page has one request on its way at a time, so this is ample.
MOST_KEPT = 100


class Replies:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._replies: dict[str, Reply] = {}
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            self._replies = {key: Reply(**reply) for key, reply in json.loads(storage.note(NOTE) or b"").items()}

    def to(self, address: str, form: Form) -> Reply | None:
        return self._replies.get(_key(address, form))

    def keep(self, address: str, form: Form, reply: Reply) -> None:
        """Only a request with an id can be told from another like it."""
        if form.text("id") and not reply.refused:
            self._replies = dict([*self._replies.items(), (_key(address, form), reply)][-MOST_KEPT:])
            stored = json.dumps({key: asdict(reply) for key, reply in self._replies.items()})
            self._storage.try_to_keep_note(NOTE, stored.encode())


def _key(address: str, form: Form) -> str:
    return hashlib.sha256(json.dumps([address, form.without("version")]).encode()).hexdigest()[:32]
