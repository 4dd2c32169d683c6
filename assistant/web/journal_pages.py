"""The history of either game: listing, editing, undoing."""

from typing import Any

from assistant.journal.changes import Change
from assistant.journal.encoding import encode
from assistant.journal.lines import check_line_number
from assistant.language import N_
from assistant.web.visit import Action, File, Page, Reply, View, Visit


def history(visit: Visit[Any]) -> Page:
    return Page("history", {"entries": visit.play.in_words(visit.play.journal)})


def line_number(visit: Visit[Any]) -> int:
    line = visit.form.number("line")
    check_line_number(line, visit.play.journal.lines)
    return line


def edit_page(visit: Visit[Any]) -> Page:
    return Page("edit", {"line": line_number(visit)})


def journal_file(visit: Visit[Any]) -> File:
    visit.play.check_no_secrets()
    return File(f"{visit.title}.{visit.play.format.game}", "text/plain", encode(visit.play.journal.lines))


def review_file(visit: Visit[Any], page: str) -> File:
    return File(f"{visit.title}-{visit.play.format.game}.html", "text/html", page.encode())


def changed(visit: Visit[Any], change: Change[Any], go: str | None = None) -> Reply:
    return Reply(visit.play.told(change), go=go)


def edit(visit: Visit[Any]) -> Reply:
    return changed(visit, visit.play.edit(line_number(visit), visit.form.text("text"), offer=visit.offer), go="history")


def drop(visit: Visit[Any]) -> Reply:
    return changed(visit, visit.play.drop(line_number(visit)), go="history")


TABS = [("history", N_("History")), ("more", N_("More"))]
VIEWS: dict[str, View] = {"history": history, "edit": edit_page, "game-file": journal_file}
ACTIONS: dict[str, Action] = {
    "edit": edit,
    "drop": drop,
    "undo": lambda visit: changed(visit, visit.play.undo()),
    "redo": lambda visit: changed(visit, visit.play.redo()),
    "end": lambda visit: changed(visit, visit.play.end()),
}
