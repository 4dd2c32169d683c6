"""The site on a phone alone: the adapter that the app's worker calls, with plain values both ways."""

import importlib
import traceback
from collections.abc import Iterable
from typing import Any

from assistant.saved import remembered
from assistant.storage.memory import Browser, Record
from assistant.web.site import Request, Site, Unsaved, can_be_left_to_another
from assistant.words.language import N_

LOADED_LATER = ("numpy", "chardet", "openpyxl", "segno", "xlrd")
"""Libraries that the worker unpacks only once a request needs them."""

MESSAGES = {
    "opening": N_("Opening…"),
    "about": N_("A notebook for Cluedo that works out the envelope, and a scorepad for Wizard."),
    "downloading": N_("Downloading the app. This happens only once; afterwards it needs no network."),
    "unsupported": N_(
        "This browser cannot run the app. It needs Safari 16.4, Chrome 112 or Firefox 121, or a later one, with"
        " JavaScript and WebAssembly turned on."
    ),
    "not downloaded": N_("Part of the app is not downloaded yet. Connect to the internet, and try again."),
    "broken": N_("Something went wrong in the app. Every entry that it confirmed is safe."),
    "storage full": N_("Not saved: this phone has no room left. Free some space, and try again."),
    "storage refused": N_("Not saved: this browser would not store it. Close the app, open it again, and retry."),
    "storage lost": N_(
        "The browser does not let the app read your games just now. None has been deleted. Close the app altogether,"
        " and open it again. A private window may not be able to keep games at all."
    ),
    "no such game": N_("There is no such game."),
    "again": N_("Try again"),
}
"""What the app says while Python cannot. The build writes them into its first page, in every language."""


class Phone:
    def __init__(self) -> None:
        self._unsaved = Unsaved()
        self.load([])

    def load(self, records: Iterable[tuple[str, bytes, int]]) -> None:
        """Start afresh from what the browser has stored."""
        self._storage = Browser(Record(key, bytes(data), written) for key, data, written in records)
        self._site = Site(self._storage, alone=True, unsaved=self._unsaved)

    def respond(self, asked: dict[str, Any]) -> dict[str, Any]:
        """A `response` with the `changes` to store before it is passed on; or else `load` must be called again.

        Without a response, `needs` names a library to unpack before asking again, or is missing after an error.
        A request that is `hurried` may be turned back as `slow`.
        """
        if asked.get("hurried") and can_be_left_to_another(asked["path"]):
            return {"slow": True}
        path, upload = self._site.host_path[1:] + asked["path"], bytes(asked.get("upload") or b"")
        try:
            request = Request(path, asked["fields"], asked["posted"], asked["language"], asked.get("app", ""), upload)
            answer = self._site.respond(request)
        except Exception as error:
            library = (error.name or "").partition(".")[0] if isinstance(error, ModuleNotFoundError) else None
            if library in LOADED_LATER and library not in asked["unpacked"]:
                importlib.invalidate_caches()  # Or Python would remember that it is missing.
                return {"needs": library}
            traceback.print_exc()
            return {}
        headers = {"Content-Type": answer.kind or "", **answer.headers}
        return self._with_the_changes({"status": answer.status, "body": answer.body, "headers": headers})

    def keep(self, notes: Iterable[tuple[str, bytes, int]]) -> dict[str, Any]:
        """What the second Python has worked out. It may be out of date, so it must be no more than a memory aid."""
        for key, data, _written in notes:
            if key.startswith(remembered.FOLDER):
                self._storage.keep_note(key, bytes(data))
        return self._with_the_changes({"status": 204})

    def _with_the_changes(self, response: dict[str, Any]) -> dict[str, Any]:
        return {"response": response, "changes": [list(record) for record in self._storage.take_changes()]}
