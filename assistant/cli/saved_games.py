"""`assistant games` and `assistant players`: the saved games, and the people in them."""

import os
import shlex
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.output import add_row, say, say_plainly, show, table
from assistant.games import GAMES, title
from assistant.journal.refusal import Refusal
from assistant.saved import keeping
from assistant.saved.doubles import logged_twice
from assistant.saved.listing import Listed, listed, listed_from_the_bin
from assistant.saved.questions import open_questions
from assistant.season import roster
from assistant.season.people import people_or_none
from assistant.season.roster import Roster
from assistant.storage.files import Files
from assistant.words.language import _, ngettext

WIDEST_FILE_COLUMN = 32


def games(
    pick: Annotated[str | None, typer.Argument(help=_("A number or a name from the list, or a file."))] = None,
    search: Annotated[str, typer.Option(metavar="WORDS", help=_("Only games with this name, player or date."))] = "",
    name: Annotated[str | None, typer.Option(help=_("Give the game this name."))] = None,
    delete: Annotated[bool, typer.Option("--delete", help=_("Delete the game. It can be brought back."))] = False,
    deleted: Annotated[bool, typer.Option("--deleted", help=_("List the deleted games, or bring one back."))] = False,
    both: Annotated[bool, typer.Option("--both", help=_("Bring a copy back as a game of its own."))] = False,
) -> None:
    if sum([name is not None, delete, deleted]) > 1 or (not pick and (name is not None or delete)):
        raise typer.BadParameter(_("Give one game, and only one of --name, --delete and --deleted."))
    files = Files()
    if deleted:
        _from_the_bin(files, pick, search, both=both)
        return
    # By title, so that a game keeps its number while it is played.
    saved = {game: sorted(files.saved_games(game), key=lambda name: (files.title(name), name)) for game in GAMES}
    if pick:
        _change(files, _picked(pick, [name for names in saved.values() for name in names]), name, delete=delete)
    elif any(saved.values()):
        _list(files, [entry for game, names in saved.items() for entry in listed(files, game, names)], search)
        say(_('* current. Pick another with "assistant games N". Folder: {path}', path=files.games_folder))
        if count := len(open_questions(files)):
            say(ngettext("{n} game has another copy.", "{n} games have another copy.", count))
            say(_('See "{command}".', command="assistant tidy"))
    else:
        _say_that_none_is_saved()


def _say_that_none_is_saved() -> None:
    say(_("No saved games yet. Start one with: {commands}.", commands=[f'"{game} play"' for game in GAMES]))


def _change(files: Files, journal: str, title: str | None, *, delete: bool) -> None:
    # A journal that cannot be read can still be deleted.
    game = Path(journal).suffix[1:] if delete and Path(journal).suffix[1:] in GAMES else files.game_of(journal)
    if delete:
        keeping.delete(files, game, str(Path(journal).absolute()))
        say(_('Deleted {path}. To bring it back, see "assistant games --deleted".', path=journal))
    elif title is not None:
        say(*import_module(f"assistant.{game}.play").PLAY(files, journal).set_title(title).saved)
    else:
        files.choose(game, journal)
        say(_("The current {game} game is {path}", game=game, path=journal))


def _from_the_bin(files: Files, pick: str | None, search: str, *, both: bool) -> None:
    binned = {entry.name: entry for game in GAMES for entry in listed_from_the_bin(files, game)}
    if not binned:
        say(_("No game is deleted."))
    elif not pick:
        _list(files, list(binned.values()), search)
        say(_('Bring one back with "assistant games --deleted N".'))
        if any(len(shelf.deleted) < len(shelf.binned) for shelf in (keeping.Shelf(files, game) for game in GAMES)):
            say(_("A copy of a saved game then changes places with it, unless you add --both."))
    elif entry := binned.get(_picked(pick, list(binned))):
        saved = files.saved_games(entry.game)
        name = keeping.bring_back(files, entry.game, entry.name, as_another_game=both)
        say(_("Brought back {path}", path=name))
        if name in saved:
            say(_("The copy that it replaces is now in the deleted games."))
    else:
        raise Refusal("There is no such game.")


def _picked(pick: str, saved: list[str]) -> str:
    for number, name in enumerate(saved, 1):
        if pick in (str(number), Path(name).name):
            return name
    if pick.isdecimal():
        raise Refusal('There is no game {number}. See "assistant games".', number=pick)
    return pick


def _list(files: Files, saved: list[Listed], search: str) -> None:
    """In plain columns: Rich takes a second to lay out a table of a thousand games."""
    current = {files.identity(name) for game in GAMES if (name := files.current(game))}
    people = people_or_none(files)
    twice = logged_twice(files, people, saved)
    folder = f"{files.games_folder.absolute()}{os.sep}"
    names = [entry.name.removeprefix(folder) for entry in saved]
    digits, width = len(str(len(saved))), min(WIDEST_FILE_COLUMN, max(map(len, names)))

    def row(mark: str, number: object, name: str, summary: str) -> str:
        return f"{mark:1} {number:>{digits}}  {name:<{width}}  {summary}"

    say(row("", "#", _("File"), _("Game")), style="bold")
    say_plainly(
        row(
            "*" * (files.identity(entry.name) in current),
            number,
            name,
            _described(entry) + f" ({entry.whose})" * (entry.name in twice),
        )
        for number, (entry, name) in enumerate(zip(saved, names, strict=True), 1)
        if not search or entry.matches(search, people)
    )


def _described(entry: Listed) -> str:
    return (
        entry.description
        if entry.title == entry.stored_as
        else _("{title}: {summary}", title=entry.title, summary=entry.description)
    )


people = typer.Typer(
    help=_("List the players; merge or split their names."), add_completion=False, rich_markup_mode=None
)

Name = Annotated[str, typer.Argument(help=_("A whole name."))]


@people.callback(invoke_without_command=True)
def players(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    known = Roster.of_the_saved_games(Files())
    if not known.everyone:
        _say_that_none_is_saved()
        return
    listing = table(_("Player"), _("Also called"), *map(title, GAMES), left=2)
    for person in known.everyone:
        add_row(listing, person.name, ", ".join(person.other_names), *(person.games[game] for game in GAMES))
    show(listing)
    if twins := known.twins():
        say("", _("These names look alike, and never played together. If they are one person:"), style="bold")
        say(*(f"  assistant players merge {shlex.join(pair)}" for pair in twins))
        say(_('If not, put "different" in place of "merge".'))


@people.command(help=_("Count several names as one person. No game is changed."))
def merge(
    keep: Annotated[str, typer.Argument(help=_("The name to show."))],
    others: Annotated[list[str], typer.Argument(help=_("The same person's other names."))],
) -> None:
    say(*roster.merge(Files(), keep, others))


@people.command(help=_("Count a merged name as a person of its own again."))
def split(name: Name) -> None:
    say(*roster.split(Files(), name))


@people.command(help=_("Stop suggesting that two names are one person."))
def different(one: Name, other: Name) -> None:
    say(*roster.tell_apart(Files(), one, other))
