"""Importing on the page: what was found is shown first, and saved with a tap."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from assistant.games import GAMES
from assistant.journal.refusal import Refusal
from assistant.saved import imports
from assistant.saved.receipts import Received, in_short, not_imported, of_an_import
from assistant.storage.interface import Storage
from assistant.web.form import Form
from assistant.web.lobby import pages_of
from assistant.web.templating import offer_to_templates
from assistant.web.visit import Importer, Page, Reply

offer_to_templates(in_short=in_short, not_imported=not_imported)


class Opened(NamedTuple):
    key: str
    files: Sequence[tuple[str, bytes]]


class Imports:
    """The files that were opened last wait here, and are never stored: a log may hold an e-mail address."""

    def __init__(self) -> None:
        self._opened = Opened("", ())

    def open(self, files: Sequence[tuple[str, bytes]]) -> str:
        """Gives the view that shows them."""
        self._opened = Opened(os.urandom(6).hex(), files)
        return f"import?files={self._opened.key}"

    def _files(self, form: Form) -> Sequence[tuple[str, bytes]]:
        if not self._opened.files or form.text("files") != self._opened.key:
            raise Refusal("That file is no longer open. Open it again.")
        return self._opened.files

    def page(self, storage: Storage, form: Form) -> Page:
        return _importer().preview(storage, self._files(form), form)

    def save(self, storage: Storage, form: Form) -> Received:
        batches = _importer().batches(self._files(form), form)
        received = of_an_import(storage, batches, imports.save(storage, batches), was_shown=True)
        refused = [not_imported(len(received.refused))] if received.refused else []
        return received._replace(said=[*received.said, *refused])


def _importer() -> Importer:
    return next(filter(None, (pages_of(game).importer for game in GAMES)))


def undo(storage: Storage) -> Reply:
    return Reply(imports.LastImport(storage).undo(), go="./")
