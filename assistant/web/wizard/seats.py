"""A player's own page, for secret bids. A bid shows only in the browser that made it, since the host has every link."""

from assistant.journal.undo import digest
from assistant.play import Step
from assistant.web.visit import Guest, Page, Reply, Visit
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.entries import Bids
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.steps import allowed_bids

WizardVisit = Visit[WizardPlay]


def seat_page(visit: WizardVisit) -> Page:
    game, seat = visit.play.game, visit.play.seat_of(visit.role.player)
    bids = allowed_bids(game, seat, may_change=True) if visit.play.bids_from_seats else {}
    return Page("wizard/seat", {"seat": seat, "bids": bids, "own_bid": _own_bid(visit)})


def bid_from_seat(visit: WizardVisit) -> Reply:
    player, number, bid = str(visit.role.player), visit.form.number("round"), visit.form.number("bid")
    visit.play.bid_from_seat(player, number, bid)
    visit.play.storage.try_to_keep_note(_note_of(visit, player), _receipt(visit, number, bid))
    return Reply()


def _own_bid(visit: WizardVisit) -> int | None:
    """As it was spoken. None if there is none, or if it is secret and this browser did not make it."""
    game, player = None if visit.play.journal.fault else visit.play.game, str(visit.role.player)
    if not game or not (playing := game.current) or player not in game.players:
        return None
    bid = playing.announced[game.players.index(player)]
    if bid is None or not playing.secret:
        return bid
    return bid if visit.play.storage.note(_note_of(visit, player)) == _receipt(visit, playing.number, bid) else None


def _note_of(visit: WizardVisit, player: str) -> str:
    return f"seats/{digest([ascii(visit.play.name), player])[:32]}"


def _receipt(visit: WizardVisit, number: int, bid: int) -> bytes:
    """The round of a seat's last bid, and a seal that tells neither the bid nor the browser."""
    return f"{number} {visit.links.sealed(f'{visit.device} {visit.role} {number} {bid}')}".encode()


def hosts_last_step(visit: WizardVisit) -> Step[Game] | None:
    """The last change that no seat made, as long as only seats have bid since."""
    for later, step in enumerate(visit.play.undoable()):
        if step.later != later:
            break
        if not _is_a_seats(visit, step):
            return step
    return None


def _is_a_seats(visit: WizardVisit, step: Step[Game]) -> bool:
    start, written, _replaced = step.change.splice
    entries = [entry for entry in visit.play.game.entries if start < entry.line <= start + len(written)]
    match entries[-1:]:
        case [Bids([(player, _bid)]) as bid]:
            return (visit.play.storage.note(_note_of(visit, player)) or b"").startswith(f"{bid.round} ".encode())
    return False


SEAT = Guest({"": seat_page}, {"bid": bid_from_seat}, sees_alone=lambda visit: str(_own_bid(visit)))
