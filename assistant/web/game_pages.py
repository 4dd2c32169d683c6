"""Either game as a whole: its name, its end, its files, and deleting it."""

from collections.abc import Callable
from typing import Any

from assistant.journal.encoding import encode
from assistant.journal.lines import first_word
from assistant.journal.set_up import TITLE
from assistant.language import _
from assistant.storage import bin
from assistant.web.journal_pages import about_a_line, changed, way_back
from assistant.web.places import game_id, pages_of
from assistant.web.visit import Action, File, Page, Reply, View, Visit


def about(visit: Visit[Any]) -> Page:
    play, back = visit.play, way_back(visit, "more")
    values = {"given_title": play.given_title, "stored_as": play.storage.title(play.name), "back": back}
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


def end_page(visit: Visit[Any]) -> Page:
    return Page("end", {"consequences": pages_of(visit.play.format.game).ending(visit.play.game)})


def journal_file(visit: Visit[Any]) -> File:
    visit.play.check_no_secrets()
    return File(f"{visit.title}.{visit.play.format.game}", "text/plain", encode(visit.play.journal.lines))


def review_file(visit: Visit[Any], page: str) -> File:
    return File(f"{visit.title}-{visit.play.format.game}.html", "text/html", page.encode())


def end(visit: Visit[Any]) -> Reply:
    change = visit.play.end()
    said = visit.play.in_words(change.after)[len(change.after.lines)]
    return Reply([said], way_back(visit, "") if visit.form.text("back") else None)


def play_again(visit: Visit[Any]) -> Reply:
    last, pages = visit.play, pages_of(visit.play.format.game)
    new = pages.play.start(last.storage, last.rematch()).play
    said, view = pages.rematched(visit, new)
    return Reply([_("A new game has started."), *said], go=f"../{game_id(new.name)}/{view}")


def delete(visit: Visit[Any]) -> Reply:
    binned = bin.delete(visit.play.storage, visit.play.format.game, visit.play.name)
    return Reply(go=f"../?deleted={game_id(binned)}")


VIEWS: dict[str, View] = {"about": about, "end": end_page, "game-file": journal_file}
ACTIONS: dict[str, Action] = {
    "end": end,
    "name": lambda visit: changed(visit, visit.play.set_title(visit.form.text("title")), "more"),
    "again": play_again,
    "delete": delete,
}
