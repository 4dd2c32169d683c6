"""The screens that show what is known: the table, the grid, and the reason for a mark."""

from typing import get_args

from assistant.cluedo.rules.entries import Pencil, Tick
from assistant.cluedo.rules.ways import WayToPlay
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words import proofs, tips
from assistant.cluedo.words.entries import way_name
from assistant.journal.refusal import Unreadable
from assistant.web import journal_pages
from assistant.web.cluedo import first_steps
from assistant.web.cluedo.entries import STILL_TO_TAP, CluedoVisit
from assistant.web.cluedo.tiles import columns_of, tiles_of
from assistant.web.form import OUT_OF_DATE
from assistant.web.visit import Page, Reply


def _what_is_known(visit: CluedoVisit) -> dict[str, object]:
    analysis = visit.play.analysis
    sheet = analysis.sheet()
    left = tips.solutions_left(sheet) if isinstance(sheet, Findings) and not sheet.game.over else ""
    return {
        "sheet": sheet,
        "findings": sheet if isinstance(sheet, Findings) else None,
        "owners": columns_of(sheet),
        "by_hand": analysis.way == WayToPlay.PLAIN_SHEET and analysis.holds_back,
        "subtitle": " · ".join(filter(None, [left, way_name(analysis.way)])),
        "tiles": tiles_of(sheet),
        "undo": journal_pages.undo_row(visit, next(visit.play.undoable(), None)),
    }


def table_page(visit: CluedoVisit) -> Page:
    game, values = visit.play.game, _what_is_known(visit)
    if game.over:
        return Page("cluedo/over", values)
    if values["by_hand"]:
        return Page("cluedo/plain", values)
    last = game.entries[-1] if game.entries else None
    values["last"] = last and journal_pages.Row(tips.read_back(last, game), visit.edit_address(last.line, ""))
    values["hint"] = first_steps.hint(visit, shows_odds=bool(values["findings"]))
    values["advises"] = bool(values["findings"]) and game.setup.me in game.still_in
    return Page("cluedo/table", values | {"grounds": visit.play.analysis.grounds(), "still_to_tap": STILL_TO_TAP})


def grid_page(visit: CluedoVisit) -> Page:
    return Page("cluedo/grid", _what_is_known(visit) | {"grounds": visit.play.analysis.grounds()})


def why_page(visit: CluedoVisit) -> Page:
    findings, setup = visit.play.analysis.findings(), visit.play.game.setup
    card = setup.deck.find(visit.form.text("card"))
    answer = proofs.explain(findings, card, visit.form.pick("owner", setup.owners))
    said = visit.play.in_words(visit.play.journal)
    rows = [journal_pages.Row(said[line], visit.edit_address(line, "grid")) for line in answer["lines"]]
    return Page("cluedo/why", {"claim": proofs.claim(answer, card), "answer": answer, "rows": rows})


def save_marks(visit: CluedoVisit) -> Reply:
    """Each is sent as the place of its card, the place of its owner, and its tick."""
    setup = visit.play.game.setup
    every = {
        f"{row} {column} {tick}": Pencil(card, tick, owner)
        for row, card in enumerate(setup.deck.cards)
        for column, owner in enumerate(setup.owners)
        for tick in get_args(Tick)
    }
    if not (marks := [every[mark] for mark in visit.form.texts("mark") if mark in every]):
        raise Unreadable(OUT_OF_DATE)
    visit.play.pencil(marks)
    return Reply()
