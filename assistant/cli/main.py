"""The three programs: `assistant`, `cluedo` and `wizard`."""

import gc
import locale
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import typer

from assistant.cli.output import built, offer_list, refuse, run, use_plain_letters_where_needed, warn
from assistant.games import GAMES
from assistant.journal.refusal import Refusal
from assistant.words.language import LANGUAGES, _, speaking


def assistant() -> None:
    sys.exit(main(sys.argv[1:]))


def cluedo() -> None:
    sys.exit(main(sys.argv[1:], "cluedo"))


def wizard() -> None:
    sys.exit(main(sys.argv[1:], "wizard"))


def main(arguments: Sequence[str], program: str = "assistant") -> int:
    """Run one command, and give its exit status."""
    # Start-up makes many lasting objects, and looking through them for garbage takes a tenth of a command's time.
    gc.set_threshold(100_000)
    use_plain_letters_where_needed()
    arguments, code = _without_language(arguments)
    if code not in LANGUAGES:
        warn(_("--lang takes one of: {languages}.", languages=LANGUAGES))
        return 2
    name = program
    if program == "assistant" and arguments and arguments[0] in GAMES:
        program = arguments.pop(0)
        name = f"assistant {program}"
    # Commands are imported late: their help is translated on import, and each group costs time.
    with speaking(code):
        module = import_module(f"assistant.cli.{program}.commands" if program in GAMES else "assistant.cli.root")
        try:
            return run(module.app, arguments, name)
        except Refusal as refusal:
            refuse(refusal)
            if (listed := offer_list(refusal)) and _takes_a_repair(module.app, arguments[0]):
                warn(*listed, _("To choose number N, repeat the command with --repair N."))
            return 1


def _takes_a_repair(app: typer.Typer, command: str) -> bool:
    group: Any = built(app)
    return any(option.name == "repair" for option in group.commands[command].params)


def _without_language(arguments: Sequence[str]) -> tuple[list[str], str]:
    """--lang may stand anywhere, and is needed before the commands are built."""
    rest, code, words = list[str](), _locale_language(), iter(arguments)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word.partition("=")[0] == "--lang":
            code = (word.partition("=")[2] or next(words, "")).lower().replace("-", "_").partition("_")[0]
        else:
            rest.append(word)
    return rest, code


def _locale_language() -> str:
    """The first variable that is set decides, in gettext's order. Windows sets none."""
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    return next((code for choice in wanted.split(":") if (code := choice[:2].lower()) in LANGUAGES), "en")
