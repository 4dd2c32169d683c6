"""`assistant players`: everyone in the saved games, and one person's several names."""

import shlex
from typing import Annotated

import typer

from assistant.cli.output import add_row, say, show, table
from assistant.games import GAMES, title
from assistant.language import _
from assistant.season import roster
from assistant.season.roster import Roster
from assistant.storage.files import Files

app = typer.Typer(help=_("List the players; merge or split their names."), add_completion=False, rich_markup_mode=None)

Name = Annotated[str, typer.Argument(help=_("A whole name."))]


@app.callback(invoke_without_command=True)
def players(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    known = Roster.of_the_saved_games(Files())
    if not known.everyone:
        say(_("No saved games yet. Start one with: {commands}.", commands=[f'"{game} play"' for game in GAMES]))
        return
    listing = table(_("Player"), _("Also called"), *map(title, GAMES), left=2)
    for person in known.everyone:
        add_row(listing, person.name, ", ".join(person.other_names), *(person.games[game] for game in GAMES))
    show(listing)
    if twins := known.twins():
        say("", _("These names look alike, and never played together. If they are one person:"), style="bold")
        say(*(f"  assistant players merge {shlex.join(pair)}" for pair in twins))
        say(_('If not, put "different" in place of "merge".'))


@app.command(help=_("Count several names as one person. No game is changed."))
def merge(
    keep: Annotated[str, typer.Argument(help=_("The name to show."))],
    others: Annotated[list[str], typer.Argument(help=_("The same person's other names."))],
) -> None:
    say(*roster.merge(Files(), keep, others))


@app.command(help=_("Count a merged name as a person of its own again."))
def split(name: Name) -> None:
    say(*roster.split(Files(), name))


@app.command(help=_("Stop suggesting that two names are one person."))
def different(one: Name, other: Name) -> None:
    say(*roster.tell_apart(Files(), one, other))
