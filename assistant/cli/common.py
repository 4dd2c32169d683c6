"""The options and the journal commands that both games have."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from assistant.cli.hints import hints
from assistant.cli.output import say, warn
from assistant.figures import placed
from assistant.games import GAMES
from assistant.journal.changes import Change
from assistant.journal.names import tidy
from assistant.journal.refusal import Refusal, located
from assistant.journal.set_up import EVENT
from assistant.journal.snapshot import G, Snapshot
from assistant.language import LANGUAGES, _
from assistant.play import Play, Started
from assistant.storage.disk import replace_file
from assistant.storage.files import Files
from assistant.telling import before_the_offers, renamed

P = TypeVar("P", bound=Play[Any])

GameFile = Annotated[
    Path | None,
    typer.Option("-g", "--game", metavar="FILE", readable=False, help=_("The journal; by default the current one.")),
]
AsJson = Annotated[bool, typer.Option("--json", help=_("Print one JSON object."))]
HtmlFile = Annotated[Path | None, typer.Option("--html", metavar="FILE", help=_("Write a page to this file."))]
StartAnew = Annotated[bool, typer.Option("--new", help=_("Start a new game instead of resuming."))]
Again = Annotated[bool, typer.Option("--again", help=_("A rematch, with the table and options of the current game."))]
NewEvent = Annotated[
    str | None, typer.Option(metavar="NAME", help=_("The season, tournament or club night that it is part of."))
]
NewPlayers = Annotated[list[str] | None, typer.Argument(help=_("The players, clockwise."))]
Force = Annotated[bool, typer.Option("--force", help=_("Change it even if another line becomes wrong."))]
Repair = Annotated[int | None, typer.Option(metavar="N", help=_("If the entry clashes, keep it and make repair N."))]
LineNumber = Annotated[int, typer.Argument(help=_("The line's number, as in the log."))]


def group(description: str) -> typer.Typer:
    app = typer.Typer(help=description, no_args_is_help=True, add_completion=False, rich_markup_mode=None)

    # `main` takes --lang out before Typer sees it; it is declared for the help.
    @app.callback()
    def options(
        lang: Annotated[str | None, typer.Option(metavar="|".join(LANGUAGES), help=_("The language."))] = None,
    ) -> None:
        pass

    return app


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


def say_changed(play: Play[G], change: Change[G]) -> None:
    say(*play.told(change))
    _say_fault(change.after)


def offer_list(play: Play[G], refusal: Refusal) -> list[str]:
    """Empty if the refusal offers nothing."""
    offers, lines = play.offered(refusal), []
    for number, offer in enumerate(offers, 1):
        what, *consequences = offer.split("\n")
        lines += [f"  {number:>3}. {what}", *(f"       {line}" for line in consequences)]
    return [before_the_offers(len(offers)), *lines] if lines else []


@contextmanager
def offering_repairs(play: Play[G]) -> Iterator[None]:
    """For a command that has --repair."""
    try:
        yield
    except Refusal as refusal:
        if listed := offer_list(play, refusal):
            how = _("To choose number N, repeat the command with --repair N.")
            refusal.add_note("\n".join([*listed, how]))
        raise


def _say_fault(journal: Snapshot[G]) -> None:
    if journal.fault:
        warn(_("The journal needs mending:"), placed(journal.fault), *hints(journal.fault))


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
        _say_fault(journal)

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
