"""What the commands of both games do alike: open a game, tell what became of it, and write a file beside it."""

import glob
import os
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

import typer
from rich.text import Text

from assistant.cli.output import hint, hints, say, text, warn
from assistant.cli.reports import tell
from assistant.games import GAMES
from assistant.journal.refusal import Refusal, located
from assistant.journal.snapshot import G, Snapshot
from assistant.outcome import Outcome
from assistant.play import Play, Started
from assistant.storage.disk import replace_file
from assistant.storage.files import Files
from assistant.words.figures import placed
from assistant.words.language import _

P = TypeVar("P", bound=Play[Any])


def open_play(kind: type[P], path: Path | None) -> P:
    """The given journal, or else the current one."""
    files, game = Files(), kind.format.game
    if name := str(path) if path else files.current(game):
        return kind(files, name)
    raise Refusal(
        'There is no current game. Start one with "{game} new", pick one with "assistant games", or use -g FILE.',
        game=game,
    )


def last_play(kind: type[P], players: list[str] | None, *, again: bool) -> P | None:
    """The game that a new one is the rematch of, if it is one."""
    if not players and not again:
        from assistant.season.roster import regulars

        names = regulars(Files(), kind.format.game)
        offer = [_("The regulars: {players}.", players=names)] if names else []
        raise typer.BadParameter(" ".join([_("Give the players, or --again for a rematch."), *offer]))
    return open_play(kind, None) if again else None


def expanded(paths: Iterable[Path], in_a_folder: Sequence[str]) -> list[Path]:
    """A folder stands for its files with these endings. Patterns are expanded, since no shell of Windows does."""
    found: list[Path] = []
    for path in paths:
        matching = [] if os.path.lexists(path) else sorted(map(Path, glob.glob(str(path))))  # noqa: PTH207
        for each in matching or [path]:
            inside = sorted(each.iterdir()) if each.is_dir() else None
            found += (
                [each]
                if inside is None
                else (file for file in inside if file.suffix.lower() in in_a_folder and file.name[0] not in ".~")
            )
    return found


def name_of(path: Path | None) -> str | None:
    return str(path) if path else None


def say_started(started: Started[P], *, by_name: bool = False) -> None:
    """`by_name`: the user named the file, and further commands will have to."""
    say(_("Started {path}", path=started.play.name), style="bold")
    if started.not_current:
        warn(
            _(
                "It is not the current game, because {path} cannot be written. Give it to each command with -g.",
                path=started.not_current.file,
            )
        )
    elif by_name:
        say(_('Give it to each command with -g, or make it current with "assistant games FILE".'))


def write_output(path: Path, data: bytes) -> None:
    """Write a report or an export. It may replace an older one, but never a game."""
    try:
        Files().game_of(str(path))
    except Refusal as refusal:
        holds_a_game = "version" in refusal.values
    else:
        holds_a_game = True
    if holds_a_game or (path.suffix[1:] in GAMES and path.exists()):
        with located(file=path):
            raise Refusal("This file holds a game. Choose another name.")
    replace_file(path, data)
    warn(_("Wrote {path}", path=path), style="")


def check_spreadsheet_name(path: Path) -> None:
    if path.suffix.lower() in (".xls", ".ods"):
        raise Refusal("Give the export a name that ends in .csv or .xlsx.")


def told(outcome: Outcome[G], *, brief: bool = False) -> list[Text]:
    """What was saved, and only what is newly known."""
    news = [*outcome.news, *(() if brief else outcome.lesser_news)]
    saved = [text(line, "bold") for line in outcome.saved]
    return [*(text(line, "bold green") for line in outcome.headline), *saved, *(text(f"  {line}") for line in news)]


def warnings(outcome: Outcome[G]) -> list[str]:
    return [*outcome.warnings, *filter(None, map(hint, outcome.remedies))]


PROMPT_TELLS = ContextVar("prompt tells", default=False)
"""A prompt says a command's change itself, under a grid that would push the command's own words off the screen."""


def say_outcome(outcome: Outcome[G]) -> None:
    if PROMPT_TELLS.get() and outcome.change.writes:
        return
    for line in told(outcome):
        say(line.plain, style=str(line.style))
    warn(*warnings(outcome))
    say_fault(outcome.after)
    tell(outcome.next)


def say_fault(journal: Snapshot[G]) -> None:
    if journal.fault:
        warn(_("The journal needs mending:"), placed(journal.fault), *hints(journal.fault))
