"""Who plays Wizard: joining, leaving and renaming, and a player's own page for secret bids.

A bid shows only in the browser that made it, since the host has every link.
"""

from collections.abc import Sequence

from assistant.outcome import Outcome, renamed
from assistant.web import journal_pages
from assistant.web.answers import saved
from assistant.web.visit import Guest, Page, Reply, Visit
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.due import allowed_bids
from assistant.wizard.rules.entries import Join, Leave
from assistant.wizard.rules.game import Game
from assistant.words.language import N_, _

WizardVisit = Visit[WizardPlay]


def seat_page(visit: WizardVisit) -> Page:
    game, seat = visit.play.game, visit.play.seat_of(visit.role.player)
    bids = allowed_bids(game, seat, by_its_player=True) if visit.play.bids_from_seats else {}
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


def players_page(visit: WizardVisit) -> Page:
    return Page("wizard/players", {})


def picked_player(visit: WizardVisit) -> str:
    return visit.form.pick("seat", visit.play.game.players, N_("Tap the player."))


def _joining(visit: WizardVisit) -> Join:
    form, players = visit.form, visit.play.game.players
    name = picked_player(visit) if form.text("seat") else form.text("name")
    after = next(iter(form.picks("after", players)), None)
    return visit.play.joining(name, after, form.number("points") if form.text("points") else 0)


def _moved(visit: WizardVisit, outcome: Outcome[Game]) -> Reply:
    newcomers = outcome.after.game.players[len(outcome.before.game.players) :]
    return saved(visit, outcome, "./", also=new_links(visit, newcomers))


def join(visit: WizardVisit) -> Reply:
    if visit.form.text("line"):
        outcome = visit.play.edit(journal_pages.line_number(visit), write_entry(_joining(visit)))
        return journal_pages.changed(visit, outcome, "history")
    return _moved(visit, visit.play.enter(_joining(visit)))


def leave(visit: WizardVisit) -> Reply:
    return _moved(visit, visit.play.enter(Leave(picked_player(visit))))


def rename(visit: WizardVisit) -> Reply:
    seat = visit.play.game.players.index(old := picked_player(visit))
    new = visit.play.rename(old, visit.form.text("name")).after.game.players[seat]
    return Reply([renamed(old, new), *new_links(visit, [new] if new != old else [])])


def new_links(visit: WizardVisit, players: Sequence[str]) -> list[str]:
    """A seat's link is for one name in one game."""
    if visit.alone or not visit.play.bids_from_seats or not players:
        return []
    return [_("To bid from their own phone, {players} will need a new link from the Share tab.", players=players)]


def rematched(visit: WizardVisit, new: WizardPlay) -> tuple[list[str], str]:
    return new_links(visit, new.game.players), ""
