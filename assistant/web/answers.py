"""A refusal on the page: its offers become buttons, and its other remedies links."""

from functools import singledispatch
from typing import Any

from assistant.journal.refusal import Refusal
from assistant.journal.remedies import ChangeSetUp, DropLine, EditLine, Force, Remedy, See
from assistant.language import _
from assistant.telling import before_the_offers
from assistant.web.journal_pages import edit_address
from assistant.web.links import HOST, Role
from assistant.web.visit import Page, Reply, Visit

Link = tuple[str, str]


def refused(visit: Visit[Any], refusal: Refusal) -> Reply:
    if visit.role != HOST:
        return Reply([told_to(visit.role, refusal)], refused=True)
    repairs = visit.play.offered(refusal)
    said = [str(refusal), *([before_the_offers(len(repairs))] if repairs else [])]
    return Reply(said, refused=True, repairs=repairs, links=_links(visit, refusal))


def refused_page(refusal: Refusal, role: Role, visit: Visit[Any] | None = None) -> Page:
    links = _links(visit, refusal) if visit and role == HOST else []
    return Page("refused", {"message": told_to(role, refusal), "links": links})


def told_to(role: Role, refusal: Refusal) -> str:
    """Guests get no quotation from a journal that may hold secrets."""
    return _("That does not fit the scorepad. Ask the scorer.") if refusal.line and role != HOST else str(refusal)


def _links(visit: Visit[Any], refusal: Refusal) -> list[Link]:
    return list(dict.fromkeys(found for remedy in refusal.remedies if (found := link(remedy, visit))))


@singledispatch
def link(remedy: Remedy, visit: Visit[Any]) -> Link | None:
    """A game registers those of its own."""
    match remedy:
        case EditLine(int(line)) | DropLine(int(line)) | Force(line) if line <= len(visit.play.journal.lines):
            return _("Open that entry"), edit_address(visit, line)
        case ChangeSetUp():
            return _("Change the set-up"), "set-up"
        case See("review"):
            return _("Review"), "review"
        case See("log"):
            return _("History"), "history"
    return None
