"""The options that the commands of both games share."""

import datetime
from pathlib import Path
from typing import Annotated

import typer

from assistant.journal.lines import date
from assistant.journal.refusal import Unreadable
from assistant.words.language import LANGUAGES, _

GameFile = Annotated[
    Path | None,
    typer.Option("-g", "--game", metavar="FILE", readable=False, help=_("The journal; by default the current one.")),
]
AsJson = Annotated[bool, typer.Option("--json", help=_("Print one JSON object."))]
AsText = Annotated[bool, typer.Option("--text", help=_("Print a short table for a chat."))]
HtmlFile = Annotated[Path | None, typer.Option("--html", metavar="FILE", help=_("Write a page to this file."))]
StartAnew = Annotated[bool, typer.Option("--new", help=_("Start a new game instead of resuming."))]
Again = Annotated[bool, typer.Option("--again", help=_("A rematch, with the table and options of the current game."))]
NewEvent = Annotated[
    str | None, typer.Option(metavar="NAME", help=_("The season, tournament or club night that it is part of."))
]
NewPlayers = Annotated[list[str] | None, typer.Argument(help=_("The players, clockwise."))]
Force = Annotated[bool, typer.Option("--force", help=_("Change it even if another line becomes wrong."))]
Repair = Annotated[int | None, typer.Option(metavar="N", help=_("If the entry clashes, keep it and make repair N."))]
Replace = Annotated[bool, typer.Option("--replace", help=_("Where two copies differ, take the other one."))]
Keep = Annotated[bool, typer.Option("--keep", help=_("Where two copies differ, keep the saved one."))]
LineNumber = Annotated[int, typer.Argument(help=_("The line's number, as in the log."))]


def day_typed(typed: str | None) -> datetime.date | None:
    try:
        return None if typed is None else date(typed)
    except Unreadable as refusal:
        raise typer.BadParameter(str(refusal)) from None


def group(description: str) -> typer.Typer:
    app = typer.Typer(help=description, no_args_is_help=True, add_completion=False, rich_markup_mode=None)

    # `main` takes --lang out before Typer sees it; it is declared for the help.
    @app.callback()
    def options(
        lang: Annotated[str | None, typer.Option(metavar="|".join(LANGUAGES), help=_("The language."))] = None,
    ) -> None:
        pass

    return app
