"""Spreadsheets to and from the page. Their readers and writers are imported only when they are used."""

from collections.abc import Sequence

from assistant.spreadsheet import WORKBOOK
from assistant.web.form import Form
from assistant.web.visit import File, Visit
from assistant.wizard.play import WizardPlay
from assistant.wizard.words import game as words
from assistant.wizard.words import review as review_words


def sheet_file(visit: Visit[WizardPlay]) -> File:
    from assistant.wizard.sheets.exporting import export_xlsx

    return File(f"{visit.title}.xlsx", WORKBOOK, export_xlsx(visit.play.game))


def read_sheet(data: bytes, form: Form) -> tuple[Sequence[str], list[str]]:
    from assistant.wizard.sheets.importing import import_sheet

    result = import_sheet(
        data,
        tab=form.text("sheet") or None,
        schedule=form.text("schedule") or None,
        dealer=form.text("dealer") or None,
        variants=form.texts("variant"),
    )
    return result.lines, [*review_words.imported(result), *words.warnings(result.game)]
