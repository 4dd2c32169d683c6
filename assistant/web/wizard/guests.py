"""The links for the others: the scoreboard, and a player's own page for secret bids.

A bid shows only in the browser that made it, since the host has every link.
"""

from contextlib import suppress
from functools import lru_cache

from assistant.journal.refusal import Refusal
from assistant.play import At
from assistant.storage.interface import Storage
from assistant.web.links import Role
from assistant.web.send_pages import qr_picture
from assistant.web.visit import Guest, Page, Reply
from assistant.web.wizard.players import WizardVisit
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.due import allowed_bids
from assistant.wizard.words.prospects import told_to
from assistant.words.language import _


def links_page(visit: WizardVisit) -> Page:
    if visit.alone:
        raise Refusal(
            "Links for a scoreboard and for each player's own phone need the version that runs on a computer."
        )
    play, players = visit.play, visit.play.game.players
    roles = [(_("Scoreboard"), Role("board", "wizard", play.name))]
    roles += [
        (player, Role("seat", "wizard", play.name, player, players)) for player in players if play.bids_from_seats
    ]
    links = [(name, f"{visit.origin}/{visit.links.token(role)}/") for name, role in roles]
    return Page("wizard/links", {"links": links, "codes": [_qr_code(link) for _name, link in links]})


# The page is drawn again at every bid.
_qr_code = lru_cache(maxsize=64)(qr_picture)


def follow(storage: Storage, role: Role) -> Role:
    """To the latest rematch, and to what the player is called there."""
    passed: set[str] = set()  # Names are given again once a game is gone for good, so rematches could form a ring.
    name, player, table = str(role.journal), role.player, role.table
    while True:
        passed.add(name)
        play, rematch = WizardPlay(storage, name, At.GUEST), None
        with suppress(Refusal):  # The page then says what is wrong with this game.
            rematch = play.next_game()
            if player:
                player = play.now_called(player, table)
            if player and rematch:
                table = play.rematch().players
        if not rematch or rematch in passed:
            return Role(role.kind, role.game, name, player)
        name = rematch


def board_page(visit: WizardVisit) -> Page:
    return Page("wizard/board", {})


def seat_page(visit: WizardVisit) -> Page:
    game, seat = visit.play.game, visit.play.seat_of(visit.role.player)
    bids = allowed_bids(game, seat, by_its_player=True) if visit.play.bids_from_seats else {}
    return Page(
        "wizard/seat",
        {"seat": seat, "bids": bids, "own_bid": _own_bid(visit), "needs": told_to(game.players[seat], game)},
    )


def bid_from_seat(visit: WizardVisit) -> Reply:
    player = visit.play.game.players[visit.play.seat_of(visit.role.player)]
    visit.play.bid_from_seat(player, visit.form.number("round"), visit.form.number("bid"), _device(visit))
    return Reply()


def _own_bid(visit: WizardVisit) -> int | None:
    return visit.play.bid_known_to(str(visit.role.player), _device(visit))


def _device(visit: WizardVisit) -> str:
    """Sealed, because the history is stored, and what a browser is known by is its own secret."""
    return visit.links.sealed(f"device {visit.device}")


GUESTS = {
    "board": Guest({"": board_page}, actions={}, follow=follow),
    "seat": Guest({"": seat_page}, {"bid": bid_from_seat}, lambda visit: str(_own_bid(visit)), follow),
}
