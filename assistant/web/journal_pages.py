"""The history of either game: listing, editing, undoing."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from assistant.journal.changes import Change
from assistant.journal.lines import check_line_number
from assistant.outcome import Outcome, told
from assistant.play import Undoable
from assistant.web.answers import saved
from assistant.web.visit import Action, Page, Reply, View, Visit
from assistant.words.language import N_


class Row(NamedTuple):
    words: str
    address: str


class UndoButton(NamedTuple):
    """A button that undoes or redoes, and says what."""

    key: str
    words: Sequence[str]


def history(visit: Visit[Any]) -> Page:
    play, marks = visit.play, visit.play.marks()
    rows = {
        line: Row(words, visit.edit_address(line, mark=marks[line]))
        for line, words in play.in_words(play.journal).items()
    }
    fault, redo = play.journal.fault, play.redoable()
    return Page(
        "history",
        {
            "rows": rows,
            "fault": fault,
            "at_fault": fault and rows.get(fault.line),
            "undo": undo_row(visit, next(play.undoable(), None)),
            "redo": redo and UndoButton(redo.key, told(redo.change, play.in_words)),
        },
    )


def undo_row(visit: Visit[Any], step: Undoable[Any] | None) -> UndoButton | None:
    """It tells the change that would be undone."""
    if not step:
        return None
    return UndoButton(step.key, told(Change.by(step.change.splice.backwards(), step.change.after), visit.play.in_words))


def line_number(visit: Visit[Any]) -> int:
    """Of the entry that the request means, wherever that is by now."""
    line = visit.form.number("line")
    if mark := visit.stated("was"):
        return int(visit.play.find_line(mark, near=line))
    check_line_number(line, visit.play.journal.lines)
    return line


def way_back(visit: Visit[Any], usual: str) -> str:
    """The tab from which a correction was opened, or the list of games, or a tournament."""
    back = visit.form.text("back")
    return back if re.fullmatch(r"\./[a-z]*|\.\./(tournament\?t=\w+&stage=\d+)?", back) else f"./{usual}"


def about_a_line(visit: Visit[Any], line: int) -> dict[str, Any]:
    """What every page that corrects an entry is given."""
    play, back = visit.play, way_back(visit, "history")
    return {
        "line": line,
        "was": play.marks()[line],
        "words": play.in_words(play.journal).get(line, ""),
        "text": play.journal.public[line - 1],
        "back": back,
        "address": visit.edit_address(line, back.removeprefix("./")),
    }


def edit_page(visit: Visit[Any]) -> Page:
    return Page("edit", about_a_line(visit, line_number(visit)))


def changed(visit: Visit[Any], outcome: Outcome[Any], back: str | None = None) -> Reply:
    """`back` is the tab to show next, unless the correction was opened from another."""
    return saved(visit, outcome, None if back is None else way_back(visit, back))


def edit(visit: Visit[Any]) -> Reply:
    return changed(visit, visit.play.edit(line_number(visit), visit.form.text("text"), offer=visit.offer), "history")


def drop(visit: Visit[Any]) -> Reply:
    return changed(visit, visit.play.drop(line_number(visit), offer=visit.offer), "history")


TABS = [("history", N_("History")), ("more", N_("More"))]
VIEWS: dict[str, View] = {"history": history, "edit": edit_page}
ACTIONS: dict[str, Action] = {
    "edit": edit,
    "drop": drop,
    "undo": lambda visit: changed(visit, visit.play.undo(visit.stated("step") or None)),
    "redo": lambda visit: changed(visit, visit.play.redo(visit.stated("step") or None)),
}
