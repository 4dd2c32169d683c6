"""The `wizard` commands for after the game."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from assistant.cli.common import (
    AsJson,
    GameFile,
    HtmlFile,
    check_spreadsheet_name,
    name_of,
    open_play,
    say_started,
    write_output,
)
from assistant.cli.output import print_json, say, show, warn
from assistant.journal.refusal import located
from assistant.language import _
from assistant.spreadsheet import separator_for
from assistant.storage.disk import read_bytes
from assistant.storage.files import Files
from assistant.wizard.journal import secret_bids
from assistant.wizard.play import WizardPlay
from assistant.wizard.words import game as words


def review(as_json: AsJson = False, html: HtmlFile = None, game: GameFile = None) -> None:
    from assistant.cli.wizard import analysis as wizard_analysis

    looked = open_play(WizardPlay, game).review()
    if html:
        from assistant.web.wizard.reports import review_page

        write_output(html, review_page(looked).encode())
    if as_json:
        print_json(looked.to_json())
    elif not html:
        show(*wizard_analysis.review(looked))


def import_sheet(
    file: Annotated[Path, typer.Argument(readable=False, help=_("The spreadsheet."))],
    sheet: Annotated[str | None, typer.Option(help=_("Which sheet of a workbook."))] = None,
    schedule: Annotated[str | None, typer.Option(help=_("Cards a round: 1,3,5 or 1-10 or tournament."))] = None,
    dealer: Annotated[str | None, typer.Option(help=_("Who deals first; by default the last player."))] = None,
    variant: Annotated[list[str] | None, typer.Option(help=_('A variant; see "wizard variants".'))] = None,
    game: Annotated[Path | None, typer.Option("-g", "--game", metavar="FILE", help=_("The journal to make."))] = None,
) -> None:
    from assistant.wizard.sheets import cells, importing
    from assistant.wizard.words import review as wizard_review

    with located(file=file):
        data = read_bytes(file, cells.LARGEST_SHEET)
        result = importing.import_sheet(data, tab=sheet, schedule=schedule, dealer=dealer, variants=variant or ())
    say_started(WizardPlay.create(Files(), result.lines, name_of(game)), by_name=bool(game))
    warn(*words.warnings(result.game))
    say(*wizard_review.imported(result))
    if "dealer" in result.inferred:
        say(_("If someone else dealt first, give --dealer."))
    say(words.standings(result.game))


def export(
    file: Annotated[Path, typer.Argument(help=_("The .csv, .tsv or .xlsx file to write."))],
    separator: Annotated[
        Literal[",", ";"] | None, typer.Option(help=_("By default a comma; in French, a semicolon."))
    ] = None,
    game: GameFile = None,
) -> None:
    from assistant.wizard.sheets.exporting import export_csv, export_xlsx

    check_spreadsheet_name(file)
    played = open_play(WizardPlay, game).game
    between = separator or separator_for(file.name)
    write_output(file, export_xlsx(played) if file.suffix.lower() == ".xlsx" else export_csv(played, between))
    if secret_bids(played):
        warn(_("Bids that are still secret are left out."))
