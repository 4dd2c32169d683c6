"""`wizard import` and `wizard export`. The code for spreadsheets is loaded only when they run."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from assistant.cli.common import check_spreadsheet_name, open_play, say_started, write_output
from assistant.cli.options import GameFile, Keep, NewEvent, Replace
from assistant.cli.output import refuse, say, warn
from assistant.journal.refusal import located
from assistant.play import Started
from assistant.storage.disk import read_bytes
from assistant.storage.files import Files, Folder
from assistant.wizard.play import WizardPlay
from assistant.wizard.words import game as words
from assistant.words.language import _
from assistant.words.spreadsheet import separator_for

if TYPE_CHECKING:
    from assistant.saved.receipts import Received
    from assistant.wizard.sheets.contents import Contents
    from assistant.wizard.sheets.infer.importing import Given

Dates = Annotated[Literal["day-first", "month-first"] | None, typer.Option(help=_("How to read a date like 07/05/26."))]


def import_sheet(
    file: Annotated[Path, typer.Argument(readable=False, help=_("The spreadsheet."))],
    sheet: Annotated[str | None, typer.Option(help=_("Which sheet of a workbook."))] = None,
    schedule: Annotated[str | None, typer.Option(help=_("Cards a round: 1,3,5 or 1-10 or tournament."))] = None,
    dealer: Annotated[str | None, typer.Option(help=_("Who deals first; by default the last player."))] = None,
    variant: Annotated[list[str] | None, typer.Option(help=_('A variant; see "wizard variants".'))] = None,
    event: NewEvent = None,
    dates: Dates = None,
    into: Annotated[Path | None, typer.Option(metavar="FOLDER", help=_("Put every game into this folder."))] = None,
    game: Annotated[Path | None, typer.Option("-g", "--game", metavar="FILE", help=_("The journal to make."))] = None,
    take_the_sheet: Replace = False,
    keep: Keep = False,
) -> None:
    from assistant.cli.questions import answer_given, settle
    from assistant.saved.meeting import Fate
    from assistant.wizard.intake import as_a_file_of_its_own, take_in
    from assistant.wizard.sheets.infer.importing import Given
    from assistant.wizard.sheets.read.workbooks import LARGEST_WORKBOOK
    from assistant.wizard.words import imports

    if into and game:
        raise typer.BadParameter(_("Give only one of --into and -g."))
    answer = answer_given(replace=take_the_sheet, keep=keep)
    with located(file=file):
        given = Given(sheet, schedule, dealer, variant or (), event or "", dates)
        contents = _read(read_bytes(file, LARGEST_WORKBOOK), given, is_for_a_folder=bool(into))
        if game:
            say_started(WizardPlay.create(Files(), as_a_file_of_its_own(contents.only_game()), str(game)), by_name=True)
            _say_of_one_game(contents)
            return
    storage = Folder(into) if into else Files()
    received = imports.received(storage, contents, take_in(storage, contents.games, file.stem))
    if not (arrival := received.game):
        say(*received.said, _("Folder: {path}", path=storage.games_folder))
    elif arrival.fate is Fate.NEW:
        play = WizardPlay(storage, arrival.name)
        say_started(Started(play) if into else play.made_current(), by_name=bool(into))
        _say_of_one_game(contents)
    else:
        if not into and arrival.fate is not Fate.DELETED:
            WizardPlay(storage, arrival.name).made_current()
        say(*received.said, arrival.name)
    settle(storage, received.in_question, answer)
    if contents.refused:
        _say_what_is_refused(contents, str(file))
        raise typer.Exit(1)


def open_sheet(storage: Files, data: bytes, title: str) -> "Received":
    """For `assistant receive`, which has none of the options."""
    from assistant.wizard.intake import take_in
    from assistant.wizard.sheets.infer.importing import Given
    from assistant.wizard.words import imports

    contents = _read(data, Given(), is_for_a_folder=True)
    received = imports.received(storage, contents, take_in(storage, contents.games, title))
    _say_what_is_refused(contents, title)
    return received


def _say_what_is_refused(contents: "Contents", file: str) -> None:
    from assistant.wizard.words import imports

    for refusal in contents.refused:
        refusal.file = file
        refuse(refusal)
    warn(*imports.not_imported(contents))


def _read(data: bytes, given: "Given", *, is_for_a_folder: bool) -> "Contents":
    """Where nobody can be asked, a single game goes without an ambiguous date, as scripts have come to expect."""
    from assistant.wizard.sheets.contents import read_file
    from assistant.wizard.sheets.read.dates import AmbiguousDates
    from assistant.wizard.words.imports import date_choices

    can_ask = sys.stdin.isatty()
    try:
        return read_file(data, given, may_drop_a_date=not can_ask and not is_for_a_folder)
    except AmbiguousDates as asked:
        if not can_ask:
            raise
        say(str(asked), *(f"  {number}. {choice}" for number, choice in enumerate(date_choices(asked), 1)))
        orders = {str(number): order for number, order in enumerate(asked.readings, 1)}
        while (answer := typer.prompt(_("1 or 2")).strip()) not in orders:
            pass
    return read_file(data, replace(given, dates=orders[answer]))


def _say_of_one_game(contents: "Contents") -> None:
    from assistant.wizard.words import imports

    [found] = contents.games
    warn(*words.warnings(found.game))
    say(*imports.of_one_game(found), *imports.not_read(contents))
    if "dealer" in found.inferred:
        say(_("If someone else dealt first, give --dealer."))
    if "ambiguous-date" in found.inferred:
        say(_("To keep the date, give --dates day-first or --dates month-first."))
    say(words.standings(found.game))


def export(
    file: Annotated[Path, typer.Argument(help=_("The .csv, .tsv or .xlsx file to write."))],
    separator: Annotated[
        Literal[",", ";"] | None, typer.Option(help=_("By default a comma; in French, a semicolon."))
    ] = None,
    game: GameFile = None,
) -> None:
    from assistant.wizard.sheets.export import export_csv, export_xlsx

    check_spreadsheet_name(file)
    play = open_play(WizardPlay, game)
    played, identity = play.game, play.identity_of_an_export
    between = separator or separator_for(file.name)
    is_a_workbook = file.suffix.lower() == ".xlsx"
    write_output(file, export_xlsx(played, identity) if is_a_workbook else export_csv(played, between, identity))
    if played.secret_bids:
        warn(_("Bids that are still secret are left out."))
