"""The commands that both games have: those that list and correct a journal, and one for each view that only informs."""

from collections.abc import Mapping
from importlib import import_module
from typing import Annotated, Any

import typer

from assistant.cli.common import P, open_play, say_fault, say_outcome, write_output
from assistant.cli.options import AsJson, Force, GameFile, HtmlFile, LineNumber, Repair
from assistant.cli.output import print_json, say
from assistant.cli.reports import show_report
from assistant.journal.names import tidy
from assistant.journal.set_up import EVENT
from assistant.outcome import renamed
from assistant.storage.files import Files
from assistant.words.language import _
from assistant.words.report import View


def add_journal_commands(app: typer.Typer, kind: type[P]) -> None:
    @app.command(help=_("List the journal with its line numbers."))
    def log(game: GameFile = None) -> None:
        journal = open_play(kind, game).journal
        say("\n".join(f"{number:>3}  {line}".rstrip() for number, line in enumerate(journal.public, 1)))
        say_fault(journal)

    @app.command(help=_("Take back the last entry, edit, drop or repair."))
    def undo(game: GameFile = None) -> None:
        from assistant.saved.imports import LastImport

        if not game and (last := LastImport(Files())).is_the_last_change_to(kind.format.game):
            say(*last.undo())
        else:
            say_outcome(open_play(kind, game).undo())

    @app.command(help=_("Do again what undo took back."))
    def redo(game: GameFile = None) -> None:
        say_outcome(open_play(kind, game).redo())

    @app.command(help=_("Replace a line of the journal."))
    def edit(
        line: LineNumber,
        text: Annotated[list[str], typer.Argument(help=_("The new line."))],
        force: Force = False,
        repair: Repair = None,
        game: GameFile = None,
    ) -> None:
        say_outcome(open_play(kind, game).edit(line, " ".join(text), force=force, offer=repair))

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
        say(*open_play(kind, game).set_label(EVENT, " ".join(name)).saved)

    @app.command(help=_("Remove a line of the journal."))
    def drop(line: LineNumber, force: Force = False, repair: Repair = None, game: GameFile = None) -> None:
        say_outcome(open_play(kind, game).drop(line, force=force, offer=repair))


def add_rules_command(app: typer.Typer, kind: type[P]) -> None:
    @app.command(help=_("Show the rules, with those that the current game adds."))
    def rules(game: GameFile = None) -> None:
        name = kind.format.game
        played = open_play(kind, game).game if game or Files().current(name) else None
        show_report(import_module(f"assistant.{name}.words.rulebook").report(played))


def add_view_commands(app: typer.Typer, kind: type[P], views: Mapping[str, View[P, Any]]) -> None:
    for name, view in views.items():
        _add(app, kind, name, view)


def _add(app: typer.Typer, kind: type[P], name: str, view: View[P, Any]) -> None:
    more = typer.Option("--details", help=_("Add the figures behind it."), hidden=not view.has_details)

    @app.command(name, help=_(view.help))
    def command(
        details: Annotated[bool, more] = False, as_json: AsJson = False, html: HtmlFile = None, game: GameFile = None
    ) -> None:
        found = view.work_out(open_play(kind, game))
        if html:
            from assistant.web.templating import standing_alone

            import_module(f"assistant.web.{kind.format.game}")  # It offers what the game's macros need.
            write_output(html, standing_alone(view.report(found)).encode())
        if as_json:
            print_json(found.to_json())
        elif not html:
            show_report(view.report(found), details=details)
