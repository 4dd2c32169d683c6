"""Spreadsheets to and from the page. Their readers and writers are imported only when they are used."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from assistant.saved.imports import Batch, try_out
from assistant.saved.receipts import what_would_happen
from assistant.storage.interface import Storage
from assistant.web.form import Form
from assistant.web.visit import File, Importer, Page, Visit
from assistant.wizard.play import WizardPlay
from assistant.words.spreadsheet import WORKBOOK

if TYPE_CHECKING:
    from assistant.wizard.sheets.infer.importing import Given

TEXT_FIELDS = ("sheet", "schedule", "dealer", "event")
ANSWERS = {"dates": ("day-first", "month-first"), "points": ("running", "each")}


def sheet_file(visit: Visit[WizardPlay]) -> File:
    from assistant.wizard.sheets.export import export_xlsx

    return File(f"{visit.title}.xlsx", WORKBOOK, export_xlsx(visit.play.game, visit.play.identity_of_an_export))


def _given(form: Form) -> "Given":
    from assistant.wizard.sheets.infer.importing import Given
    from assistant.wizard.words.imports import meanings

    tab, schedule, dealer, event = (form.text(name) or None for name in TEXT_FIELDS)
    given = Given(tab, schedule, dealer, form.texts("variant"), event or "", layout=form.text("layout") or None)
    answers = [(option, form.text(option)) for option, values in ANSWERS.items() if form.text(option) in values]
    answers += [("column", typed) for typed in form.texts("column") if typed.rpartition("=")[2] in meanings()]
    for option, value in answers:
        given = given.answered(option, value)
    return given


def batches(files: Sequence[tuple[str, bytes]], form: Form) -> Sequence[Batch]:
    from assistant.wizard.intake import read_files

    return read_files(files, _given(form)).batches


def preview(storage: Storage, files: Sequence[tuple[str, bytes]], form: Form) -> Page:
    from assistant.wizard.intake import read_files
    from assistant.wizard.words.imports import meaning_of, meanings

    intake = read_files(files, given := _given(form))
    columns = {column.key: meaning_of(column.role) for column in intake.columns}
    fates = [[what_would_happen(each.fate) for each in own] for own in try_out(storage, intake.batches)]
    values = {
        "batches": list(zip(intake.batches, fates, strict=True)),
        "unsure": intake.unsure,
        "given": given,
        "columns": columns | dict.fromkeys(given.columns, ""),
        "meanings": meanings(),
        "form": form,
    }
    return Page("wizard/import", values)


IMPORTER = Importer(preview, batches)
