"""The `wizard` commands for after the game."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from assistant.cli.common import check_spreadsheet_name, open_play, write_output
from assistant.cli.options import AsJson, GameFile, HtmlFile
from assistant.cli.output import print_json, show, warn
from assistant.language import _
from assistant.spreadsheet import separator_for
from assistant.wizard.journal import secret_bids
from assistant.wizard.play import WizardPlay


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
