"""`wizard import` and `wizard export`. The code for spreadsheets is loaded only when they run."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from assistant.cli.common import check_spreadsheet_name, open_play, write_output
from assistant.cli.options import GameFile, Keep, NewEvent, Replace
from assistant.cli.output import warn
from assistant.wizard.play import WizardPlay
from assistant.words.language import _
from assistant.words.spreadsheet import separator_for

Dates = Annotated[Literal["day-first", "month-first"] | None, typer.Option(help=_("How to read a date like 07/05/26."))]
Points = Annotated[Literal["running", "each"] | None, typer.Option(help=_("What a pad of points alone has."))]
Columns = Annotated[
    list[str] | None,
    typer.Option(metavar="HEADING=MEANING", help=_('What a column holds, as in "Won=tricks" or "F=none".')),
]


def import_sheet(
    files: Annotated[
        list[Path] | None, typer.Argument(readable=False, help=_("Spreadsheets, logs of plays, or folders."))
    ] = None,
    sheet: Annotated[str | None, typer.Option(help=_("Which sheet of a workbook."))] = None,
    schedule: Annotated[str | None, typer.Option(help=_("Cards a round: 1,3,5 or 1-10 or tournament."))] = None,
    dealer: Annotated[str | None, typer.Option(help=_("Who deals first; by default the last player."))] = None,
    variant: Annotated[list[str] | None, typer.Option(help=_('A variant; see "wizard variants".'))] = None,
    event: NewEvent = None,
    dates: Dates = None,
    column: Columns = None,
    layout: Annotated[str | None, typer.Option(help=_("Which of two readings of a table is meant."))] = None,
    points: Points = None,
    into: Annotated[Path | None, typer.Option(metavar="FOLDER", help=_("Put every game into this folder."))] = None,
    game: Annotated[Path | None, typer.Option("-g", "--game", metavar="FILE", help=_("The journal to make."))] = None,
    yes: Annotated[bool, typer.Option("--yes", help=_("Save without showing the games first."))] = False,
    undo: Annotated[bool, typer.Option("--undo", help=_("Take back the whole of the last import."))] = False,
    take_the_sheet: Replace = False,
    keep: Keep = False,
) -> None:
    from assistant.cli.questions import answer_given
    from assistant.cli.wizard import importing
    from assistant.wizard.sheets.infer.importing import Given

    if bool(files) == undo:
        raise typer.BadParameter(_("Give the files to import, or --undo."))
    if into and game:
        raise typer.BadParameter(_("Give only one of --into and -g."))
    if not files:
        importing.undo()
        return
    meanings = dict(map(importing.meaning_typed, column or ()))
    given = Given(sheet, schedule, dealer, variant or (), event or "", dates, layout, points, meanings)
    if game:
        importing.into_one_journal(importing.read_all(files), given, game)
    elif not importing.import_files(
        importing.read_all(files), given, into, answer_given(replace=take_the_sheet, keep=keep), asks=not yes
    ):
        raise typer.Exit(1)


def export(
    file: Annotated[Path, typer.Argument(help=_("The .csv, .tsv or .xlsx file to write."))],
    separator: Annotated[
        Literal[",", ";"] | None, typer.Option(help=_("By default a comma; in French and German, a semicolon."))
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
