"""The round screen, what opens over it, and what is tapped on it."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from assistant.journal.refusal import Illegal
from assistant.web import journal_pages
from assistant.web.answers import saved
from assistant.web.visit import Action, Page, Reply, View
from assistant.web.wizard import first_steps
from assistant.web.wizard.corrections import TRUMPS, figures
from assistant.web.wizard.players import WizardVisit, picked_player
from assistant.wizard.notation.corrections import Correction
from assistant.wizard.rules.card_names import read_trump
from assistant.wizard.rules.due import allowed_bids, due_in, every_bid
from assistant.wizard.rules.entries import Adjust, Cloud, Entry, Trump
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.prospects import Prospects, is_near_the_end, prospects
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.score import points
from assistant.wizard.rules.seating import PUBLISHED_TABLES
from assistant.wizard.words import table as words
from assistant.wizard.words.prospects import in_short, near_the_end
from assistant.wizard.words.review import story
from assistant.words.figures import signed


class Row(NamedTuple):
    seat: int
    role: str
    outlook: str
    """During the bidding: the total if the bid is made, or what the player needs."""
    points: Sequence[str]
    """For each number of tricks. Empty while the bid is secret."""


class Keypad(NamedTuple):
    """It is laid out for the game's longest round, so that no key ever moves."""

    keys: int
    rows: int
    columns: int

    @classmethod
    def of(cls, game: Game) -> "Keypad":
        keys = max(game.schedule) + 1
        if keys <= (9 if len(game.seated) > max(PUBLISHED_TABLES) else 5):
            rows = 1
        else:
            rows = 2 if keys <= 12 else max(3, ceil(keys / (7 if keys <= 35 else 10)))
        return cls(keys, rows, max(5, ceil(keys / rows)))


def round_page(visit: WizardVisit) -> Page:
    play, game, step = visit.play, visit.play.game, visit.play.scorers_last_step()
    undo = {"undo": journal_pages.undo_row(visit, step), "undone": words.undone(step.change) if step else ""}
    if not (playing := game.current):
        table = {"is_a_table": play.is_a_table, "organised_here": play.tournament_here()}
        return Page("wizard/over", undo | table | {"story": story(game), "records": play.records_broken()})
    due, found = due_in(game, on_one_phone=visit.alone), prospects(game) if is_near_the_end(game) else None
    values = {
        "due": due,
        "news": words.news(game, playing, found),
        "hint": first_steps.hint(visit, playing),
        "trumps": TRUMPS,
        "rows": [_row(game, playing, seat, found) for seat in playing.seated],
        "keypad": Keypad.of(game),
        "bids": allowed_bids(game, due.bidder),
        "any_bid": every_bid(playing),
        "tricks": play.tricks_to_start_from() if due.tricks else playing.tricks,
    }
    return Page("wizard/round", undo | values)


def _row(game: Game, playing: Round, seat: int, found: Prospects | None) -> Row:
    role, bid = words.role(game, playing, seat), playing.bids[seat]
    if bid is None:
        need = found and found.needs.get(game.players[seat])
        return Row(seat, role, in_short(need, playing) if need else "", ())
    by_tricks = [signed(points(bid, tricks)) for tricks in range(playing.cards + 1)]
    return Row(seat, role, str(game.totals[seat] + points(bid, bid)), by_tricks)


def bid_page(visit: WizardVisit) -> Page:
    """To correct a bid, or to enter one out of turn."""
    game, seat = visit.play.game, visit.play.game.players.index(picked_player(visit))
    if not (playing := game.current) or seat not in playing.seated:
        raise Illegal("Round {round} is not being played any more.", round=visit.form.number("round"))
    bids = allowed_bids(game, seat) or every_bid(playing)
    return Page("wizard/bid", {"seat": seat, "bids": bids})


def _meant_round(visit: WizardVisit) -> int | None:
    """The number of the round for which an entry was tapped."""
    return visit.form.number("round") if visit.stated("round") else None


def _enter(visit: WizardVisit, entry: Entry) -> Reply:
    return saved(visit, visit.play.enter(entry, _meant_round(visit), offer=visit.offer))


def save_bid(visit: WizardVisit) -> Reply:
    return saved(visit, visit.play.bid(picked_player(visit), visit.form.number("bid"), _meant_round(visit)))


def correct_bid(visit: WizardVisit) -> Reply:
    new = Correction(bids={picked_player(visit): visit.form.number("bid")})
    return saved(visit, visit.play.correct(visit.form.number("round"), new, offer=visit.offer))


def save_tricks(visit: WizardVisit) -> Reply:
    won, bombs = figures(visit, "tricks"), len(visit.form.texts("bomb"))
    return saved(visit, visit.play.score(won, _meant_round(visit), bombs=bombs, offer=visit.offer))


VIEWS: dict[str, View] = {
    "": round_page,
    "bid": bid_page,
    "news": lambda visit: Page("wizard/news", {"needs": near_the_end(visit.play.game)}),
    "cloud": lambda visit: Page("wizard/cloud", {}),
    "this-round": lambda visit: Page("wizard/this-round", {"trumps": TRUMPS, "due": due_in(visit.play.game)}),
}
ACTIONS: dict[str, Action] = {
    "trump": lambda visit: _enter(visit, Trump(read_trump(visit.form.pick("trump", TRUMPS)))),
    "bid": save_bid,
    "correct-bid": correct_bid,
    "tricks": save_tricks,
    "cloud": lambda visit: _enter(visit, Cloud(picked_player(visit), visit.form.number("change"))),
    "adjust": lambda visit: _enter(visit, Adjust(picked_player(visit), visit.form.number("points"))),
}
