"""Either game as a whole: its name, its end, its reports and files, and deleting it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from assistant.journal.lines import first_word
from assistant.journal.set_up import TITLE
from assistant.saved import keeping
from assistant.web import help_pages, send_pages
from assistant.web.journal_pages import about_a_line, changed, way_back
from assistant.web.templating import standing_alone
from assistant.web.visit import Action, File, Page, Reply, View, Visit, game_id
from assistant.words.language import _
from assistant.words.report import Report
from assistant.words.report import View as ReportView


def about(visit: Visit[Any]) -> Page:
    play, back = visit.play, way_back(visit, "more")
    values = {"given_title": play.given_title, "back": back}
    return Page("about", values | {"address": f"about?back={back}"})


def set_up_page(visit: Visit[Any], **values: object) -> Page:
    """Around a game's own "set-up-fields"."""
    back = way_back(visit, "more")
    return Page("set-up", {"known": (), "back": back, "address": f"set-up?back={back}", **values})


def page_for_other_line(visit: Visit[Any], line: int, set_up: Callable[[Visit[Any]], Page]) -> Page:
    """For a line that is no entry of a game whose set-up is sound."""
    stated = dict(visit.play.journal.set_up_lines)
    if line not in stated:
        return Page("edit", about_a_line(visit, line))
    return about(visit) if first_word(stated[line])[0] == TITLE else set_up(visit)


def report_views(reports: Mapping[str, ReportView[Any, Any]]) -> dict[str, View]:
    def page(name: str, visit: Visit[Any]) -> Page:
        return Page("report-page", {"report": _report(name, visit), "file_label": reports[name].file_label})

    def file(name: str, visit: Visit[Any]) -> File:
        game = visit.play.format.game
        return File(f"{visit.title}-{game}.html", "text/html", standing_alone(_report(name, visit)).encode())

    files = {f"{name}-file": partial(file, name) for name, view in reports.items() if view.file_label}
    return {**{name: partial(page, name) for name in reports}, **files}


def _report(name: str, visit: Visit[Any]) -> Report:
    view = visit.pages.reports[name]
    return view.report(view.work_out(visit.play))


def end(visit: Visit[Any]) -> Reply:
    return Reply(visit.play.end().saved, way_back(visit, "") if visit.form.text("back") else None)


def play_again(visit: Visit[Any]) -> Reply:
    last, pages = visit.play, visit.pages
    new = pages.play.start(last.storage, last.rematch()).play
    last.goes_on_in(new)
    said, view = pages.rematched(visit, new)
    return Reply([_("A new game has started."), *said], go=f"../{game_id(new.name)}/{view}")


def delete(visit: Visit[Any]) -> Reply:
    binned = keeping.delete(visit.play.storage, visit.play.format.game, visit.play.name)
    return Reply(go=f"../?deleted={game_id(binned)}")


VIEWS: dict[str, View] = {"about": about, "end": lambda visit: Page("end", {}), **send_pages.VIEWS, **help_pages.VIEWS}
ACTIONS: dict[str, Action] = {
    "end": end,
    "name": lambda visit: changed(visit, visit.play.set_title(visit.form.text("title")), "more"),
    "again": play_again,
    "delete": delete,
}
