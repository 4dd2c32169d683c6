"""Run by Pyodide during the build, before its memory is saved: what is done here, no phone has to do at start-up."""

import gc
import json
import sys
from importlib import import_module, invalidate_caches
from types import ModuleType
from urllib.parse import urlencode

from assistant.games import GAMES
from assistant.web.lobby import pages_of
from assistant.web.phone import Phone
from assistant.web.templating import compile_templates
from assistant.words.language import LANGUAGES

# Python finds these by itself when it reads a file or a date, and would then compile them from source.
FOUND_LATE = (
    "_strptime",
    "encodings.cp1252",
    "encodings.cp437",
    "encodings.utf_8_sig",
    "encodings.utf_16",
    "encodings.mac_roman",
)


def warm_up(standard_modules: list[str]) -> None:
    """`standard_modules` are those that the other packs import."""
    for module in (*standard_modules, *FOUND_LATE, "openskill.models"):
        import_module(module)
    _import_for_qr_codes()
    compile_templates()
    for language in LANGUAGES:
        for game in GAMES:
            _look_at(game, language)
    invalidate_caches()  # The standard library is trimmed after this, so nothing will lie where it does now.
    gc.collect()
    gc.freeze()  # None of this will ever be garbage, so no collection need walk through it.


def _import_for_qr_codes() -> None:
    """segno needs only the escaping of `saxutils`, and not the half a megabyte of HTTP and mail that it imports."""
    sys.modules["urllib.request"] = ModuleType("urllib.request")
    for module in ("gzip", "xml.sax.saxutils"):
        import_module(module)
    del sys.modules["urllib.request"]


def _look_at(game: str, language: str) -> None:
    """Start a game that is then thrown away, so that its modules, patterns and words are all loaded."""
    phone = Phone()

    def ask(path: str, *, posted: bool = False, **fields: object) -> str:
        asked = {"path": path, "fields": urlencode(fields), "posted": posted, "language": language, "unpacked": []}
        return str(phone.respond(asked).get("response", {}).get("body"))

    ask(f"new-{game}")
    players = {f"name-{seat}": name for seat, name in enumerate(["Ann", "Bob", "Cyd"])}
    place = json.loads(ask(f"new-{game}", posted=True, edition=0, **players))["go"]
    for view, _label in pages_of(game).tabs:
        ask(place + view)
    ask(f"stats-{game}")
    if place not in ask(""):
        raise RuntimeError("The lobby does not list the new game.")
