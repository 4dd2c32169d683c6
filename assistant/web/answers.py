"""An outcome or a refusal on the page. Offers become buttons, and other remedies links."""

from collections.abc import Iterable
from functools import singledispatch
from typing import Any

from assistant.journal.refusal import ChangeSetUp, DropLine, EditLine, Force, Refusal, Remedy, See
from assistant.outcome import Outcome, before_the_offers
from assistant.play import offered
from assistant.web.links import HOST, Role
from assistant.web.visit import Page, Reply, Visit
from assistant.words.language import _

Link = tuple[str, str]
MOST_IN_SIGHT = 4


def saved(visit: Visit[Any], outcome: Outcome[Any], go: str | None = None) -> Reply:
    """What does not matter now is folded. Under a headline that includes the news, since the next step needs room."""
    news, headline = outcome.news, outcome.headline
    matters = [*headline, *outcome.saved[:MOST_IN_SIGHT], *outcome.warnings, *(() if headline else news)]
    rest = [*outcome.saved[MOST_IN_SIGHT:], *(news if headline else ()), *outcome.lesser_news]
    links = _links(visit, outcome.remedies)
    # The table reads the last entry back by itself.
    brief = " ".join(headline or news) if outcome.change.added else None
    warns = bool(outcome.warnings or links)
    return Reply(
        [*matters, *rest], go, links=links, headline=bool(headline), in_sight=len(matters), brief=brief, warns=warns
    )


def refused(visit: Visit[Any], refusal: Refusal) -> Reply:
    if visit.role != HOST:
        return Reply([told_to(visit.role, refusal)], refused=True)
    repairs = offered(refusal)
    said = [str(refusal), *([before_the_offers(len(repairs))] if repairs else [])]
    return Reply(said, refused=True, repairs=repairs, links=_links(visit, refusal.remedies))


def refused_page(refusal: Refusal, role: Role, visit: Visit[Any] | None = None) -> Page:
    links = _links(visit, refusal.remedies) if visit and role == HOST else []
    return Page("refused", {"message": told_to(role, refusal), "links": links})


def told_to(role: Role, refusal: Refusal) -> str:
    """Guests get no quotation from a journal that may hold secrets."""
    return _("That does not fit the scorepad. Ask the scorer.") if refusal.line and role != HOST else str(refusal)


def _links(visit: Visit[Any], remedies: Iterable[Remedy]) -> list[Link]:
    return list(dict.fromkeys(found for remedy in remedies if (found := link(remedy, visit))))


@singledispatch
def link(remedy: Remedy, visit: Visit[Any]) -> Link | None:
    """A game registers those of its own."""
    match remedy:
        case EditLine(int(line)) | DropLine(int(line)) | Force(line) if line <= len(visit.play.journal.lines):
            return _("Open that entry"), visit.edit_address(line)
        case ChangeSetUp():
            return _("Change the set-up"), "set-up"
        case See("review"):
            return _("Review"), "review"
        case See("log"):
            return _("History"), "history"
    return None
