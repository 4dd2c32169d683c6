"""A player's own page, for secret bids. A bid shows only in the browser that made it, since the host has every link."""

from assistant.web.visit import Guest, Page, Reply, Visit
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.steps import allowed_bids

WizardVisit = Visit[WizardPlay]


def seat_page(visit: WizardVisit) -> Page:
    game, seat = visit.play.game, visit.play.seat_of(visit.role.player)
    bids = allowed_bids(game, seat, may_change=True) if visit.play.bids_from_seats else {}
    return Page("wizard/seat", {"seat": seat, "bids": bids, "own_bid": _own_bid(visit)})


def bid_from_seat(visit: WizardVisit) -> Reply:
    player, number, bid = str(visit.role.player), visit.form.number("round"), visit.form.number("bid")
    visit.play.bid_from_seat(player, number, bid, _device(visit))
    return Reply()


def _own_bid(visit: WizardVisit) -> int | None:
    return visit.play.bid_known_to(str(visit.role.player), _device(visit))


def _device(visit: WizardVisit) -> str:
    """Sealed, because the history is stored, and what a browser is known by is its own secret."""
    return visit.links.sealed(f"{visit.device} {visit.role}")


SEAT = Guest({"": seat_page}, {"bid": bid_from_seat}, sees_alone=lambda visit: str(_own_bid(visit)))
