"""The `assistant` command: both games, and what belongs to neither."""

from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli import receiving, saved_games
from assistant.cli.common import write_output
from assistant.cli.options import GameFile, group
from assistant.cli.output import say
from assistant.games import GAMES
from assistant.storage.files import Files
from assistant.words.language import _, ngettext

app = group(_("A Cluedo deduction assistant and a Wizard scorepad."))
for _game in GAMES:
    app.add_typer(import_module(f"assistant.cli.{_game}.commands").app, name=_game)


app.command(help=_("List the saved games; pick, name or delete one."))(saved_games.games)
app.add_typer(saved_games.people, name="players")


@app.command(help=_("Save every game, and the settings, in one zip file."))
def backup(file: Annotated[Path, typer.Argument(help=_("The zip file to write."))]) -> None:
    from assistant.saved.backup import back_up

    made = back_up(Files())
    write_output(file, made.data)
    say(ngettext("{n} game backed up.", "{n} games backed up.", made.games))


app.command(help=_("Take in the games of a backup."))(receiving.restore)
app.command(help=_("Take in games from codes, links or files."))(receiving.receive)
app.command(help=_("Write an evening's or an event's games as one file."))(receiving.send)
app.command(help=_("Choose between two copies of a game."))(receiving.tidy)


@app.command(help=_("Serve both games as a page for phones."))
def serve(
    lan: Annotated[bool, typer.Option("--lan", help=_("Open it to the home network."))] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help=_("The port; 0 picks a free one."))] = 8765,
    address: Annotated[
        str | None, typer.Option(help=_("This machine's address for the link and its QR code; it implies --lan."))
    ] = None,
    new_links: Annotated[bool, typer.Option("--new-links", help=_("Revoke every earlier link."))] = False,
    game: GameFile = None,
) -> None:
    from assistant.cli.serve import serve

    serve(game, port, lan=lan, address=address, new_links=new_links)
