"""Spreadsheets to and from the page. Their readers and writers are imported only when they are used."""

from assistant.storage.interface import Storage
from assistant.web.form import Form
from assistant.web.visit import File, Reply, Visit, game_id
from assistant.wizard.play import WizardPlay
from assistant.wizard.words import game as words
from assistant.words.language import _
from assistant.words.spreadsheet import WORKBOOK

MOST_IN_SIGHT = 6


def sheet_file(visit: Visit[WizardPlay]) -> File:
    from assistant.wizard.sheets.exporting import export_xlsx

    return File(f"{visit.title}.xlsx", WORKBOOK, export_xlsx(visit.play.game))


def open_sheet(storage: Storage, data: bytes, title: str, form: Form) -> Reply:
    from assistant.wizard.intake import take_in
    from assistant.wizard.sheets.contents import read_file
    from assistant.wizard.sheets.dates import ORDERS, AmbiguousDates
    from assistant.wizard.sheets.importing import Given
    from assistant.wizard.words import imports

    tab, schedule, dealer = (form.text(name) or None for name in ("sheet", "schedule", "dealer"))
    order = next(iter(form.picks("repair", ORDERS)), None)
    try:
        contents = read_file(data, Given(tab, schedule, dealer, form.texts("variant"), form.text("event"), order))
    except AmbiguousDates as asked:
        return Reply([str(asked), _("Which is it?")], refused=True, repairs=imports.date_choices(asked))
    [first, *others] = arrivals = take_in(storage, contents.games, title)
    if others or contents.refused:
        count, *said = imports.of_many_games(contents, arrivals)
        refused = [*imports.not_imported(contents), *map(str, contents.refused)]
        links = [(_("{game} ranking", game="Wizard"), "stats-wizard")]
        return Reply([count, *refused, *said], go="./", links=links, in_sight=MOST_IN_SIGHT)
    [found] = contents.games
    said = [*imports.of_one_game(found), *imports.not_read(contents), *words.warnings(found.game)]
    said = said if first.is_new else [_("You already have this game.")]
    return Reply([*said, *imports.besides(arrivals)], go=f"{game_id(first.name)}/")
