"""The commands that list and correct a journal, of either game."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from assistant.cli.common import P, offering_repairs, open_play, say_changed, say_fault
from assistant.cli.options import (
    Force,
    GameFile,
    LineNumber,
    Repair,
)
from assistant.cli.output import say
from assistant.journal.changes import Change
from assistant.journal.names import tidy
from assistant.journal.set_up import EVENT
from assistant.language import _
from assistant.telling import renamed


def add_journal_commands(app: typer.Typer, kind: type[P], report: Callable[[P, Change[Any]], None]) -> None:
    """`report` tells what follows from a change that left the journal sound."""

    def make(game: Path | None, action: Callable[[P], Change[Any]]) -> None:
        play = open_play(kind, game)
        with offering_repairs(play):
            change = action(play)
        say_changed(play, change)
        if not change.after.fault:
            report(play, change)

    @app.command(help=_("List the journal with its line numbers."))
    def log(game: GameFile = None) -> None:
        journal = open_play(kind, game).journal
        say("\n".join(f"{number:>3}  {line}".rstrip() for number, line in enumerate(journal.public, 1)))
        say_fault(journal)

    @app.command(help=_("Take back the last entry, edit, drop or repair."))
    def undo(game: GameFile = None) -> None:
        make(game, lambda play: play.undo())

    @app.command(help=_("Do again what undo took back."))
    def redo(game: GameFile = None) -> None:
        make(game, lambda play: play.redo())

    @app.command(help=_("Replace a line of the journal."))
    def edit(
        line: LineNumber,
        text: Annotated[list[str], typer.Argument(help=_("The new line."))],
        force: Force = False,
        repair: Repair = None,
        game: GameFile = None,
    ) -> None:
        make(game, lambda play: play.edit(line, " ".join(text), force=force, offer=repair))

    @app.command(help=_("Correct a player's name, in every entry."))
    def rename(
        old: Annotated[str, typer.Argument(help=_("The name as it is."))],
        new: Annotated[str, typer.Argument(help=_("The right name."))],
        game: GameFile = None,
    ) -> None:
        play = open_play(kind, game)
        play.rename(player := play.find_player(old), new)
        say(renamed(player, tidy(new)))

    @app.command(help=_("Make the game part of a season, a tournament or a club night."))
    def event(
        name: Annotated[list[str], typer.Argument(help=_('Its name; "" for none.'))], game: GameFile = None
    ) -> None:
        play = open_play(kind, game)
        say_changed(play, play.set_label(EVENT, " ".join(name)))

    @app.command(help=_("Remove a line of the journal."))
    def drop(line: LineNumber, force: Force = False, repair: Repair = None, game: GameFile = None) -> None:
        make(game, lambda play: play.drop(line, force=force, offer=repair))
