"""Spreadsheets to and from the page. Their readers and writers are imported only when they are used."""

from assistant.saved.receipts import Received
from assistant.storage.interface import Storage
from assistant.web.form import Form
from assistant.web.visit import Asks, File, Reply, Visit
from assistant.wizard.play import WizardPlay
from assistant.words.language import _
from assistant.words.spreadsheet import WORKBOOK


def sheet_file(visit: Visit[WizardPlay]) -> File:
    from assistant.wizard.sheets.export import export_xlsx

    return File(f"{visit.title}.xlsx", WORKBOOK, export_xlsx(visit.play.game, visit.play.identity_of_an_export))


def open_sheet(storage: Storage, form: Form, data: bytes, title: str) -> Received:
    from assistant.wizard.intake import take_in
    from assistant.wizard.sheets.contents import read_file
    from assistant.wizard.sheets.infer.importing import Given
    from assistant.wizard.sheets.read.dates import ORDERS, AmbiguousDates
    from assistant.wizard.words import imports

    tab, schedule, dealer = (form.text(name) or None for name in ("sheet", "schedule", "dealer"))
    order = next(iter(form.picks("repair", ORDERS)), None)
    try:
        contents = read_file(data, Given(tab, schedule, dealer, form.texts("variant"), form.text("event"), order))
    except AmbiguousDates as asked:
        raise Asks(Reply([str(asked), _("Which is it?")], refused=True, repairs=imports.date_choices(asked))) from None
    received = imports.received(storage, contents, take_in(storage, contents.games, title))
    first, *others = received.said
    return received._replace(said=[first, *imports.not_imported(contents), *map(str, contents.refused), *others])
