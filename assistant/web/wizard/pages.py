"""Wizard's pages: the host's, a seat's and the scoreboard."""

from assistant.journal.refusal import Unreadable
from assistant.web import game_pages, journal_pages
from assistant.web.answers import saved
from assistant.web.charts import picture
from assistant.web.visit import Action, File, Page, Pages, Reply, View
from assistant.web.wizard import corrections, guests, players, race, referee
from assistant.web.wizard.corrections import TRUMPS, figures
from assistant.web.wizard.players import WizardVisit, picked_player
from assistant.web.wizard.sheets import open_sheet, sheet_file
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.card_names import read_trump
from assistant.wizard.rules.due import allowed_bids, due_in
from assistant.wizard.rules.entries import Adjust, Cloud, Entry, Trump
from assistant.wizard.rules.variants import VARIANTS
from assistant.wizard.views import VIEWS as REPORTS
from assistant.wizard.words import game as words
from assistant.words.language import N_


def round_page(visit: WizardVisit) -> Page:
    due = due_in(visit.play.game, on_one_phone=visit.alone)
    bids, undo = (
        allowed_bids(visit.play.game, due.bidder),
        journal_pages.undo_row(visit, visit.play.scorers_last_step()),
    )
    records = visit.play.records_broken()
    return Page("wizard/round", {"trumps": TRUMPS, "due": due, "bids": bids, "undo": undo, "records": records})


def picture_file(visit: WizardVisit) -> File:
    game = visit.play.game
    return picture(visit.title, visit.play.postcard(), race(game) if game.rounds else None, game.players)


def _meant_round(visit: WizardVisit) -> int | None:
    """The number of the round for which an entry was tapped."""
    return visit.form.number("round") if visit.stated("round") else None


def _enter(visit: WizardVisit, entry: Entry) -> Reply:
    return saved(visit, visit.play.enter(entry, _meant_round(visit), offer=visit.offer))


def save_tricks(visit: WizardVisit) -> Reply:
    if not (won := figures(visit, "tricks")):
        raise Unreadable("Tap how many tricks each player took.")
    return saved(visit, visit.play.score(won, _meant_round(visit), offer=visit.offer))


VIEWS: dict[str, View] = (
    journal_pages.VIEWS
    | game_pages.VIEWS
    | game_pages.report_views(REPORTS)
    | {
        "": round_page,
        "pad": lambda visit: Page("wizard/pad", {}),
        "correct": corrections.correct_page,
        "edit": corrections.edit_page,
        "variants": corrections.variants_page,
        "set-up": corrections.set_up_page,
        "result": corrections.result_page,
        "players": players.players_page,
        "referee": referee.trick_page,
        "clairvoyance": referee.clairvoyance_page,
        "share": guests.links_page,
        "picture-file": picture_file,
        "sheet-file": sheet_file,
        "more": lambda visit: Page("wizard/more", {"variants": VARIANTS, "takes_a_result": visit.play.takes_a_result}),
    }
)
ACTIONS: dict[str, Action] = (
    journal_pages.ACTIONS
    | game_pages.ACTIONS
    | {
        "trump": lambda visit: _enter(visit, Trump(read_trump(visit.form.pick("trump", TRUMPS)))),
        "bid": lambda visit: saved(
            visit, visit.play.bid(picked_player(visit), visit.form.number("bid"), _meant_round(visit))
        ),
        "tricks": save_tricks,
        "cloud": lambda visit: _enter(visit, Cloud(picked_player(visit), visit.form.number("change"))),
        "adjust": lambda visit: _enter(visit, Adjust(picked_player(visit), visit.form.number("points"))),
        "variants": corrections.save_variants,
        "correct": corrections.correct,
        "set-up": corrections.save_set_up,
        "result": corrections.save_result,
        "join": players.join,
        "leave": players.leave,
        "rename": players.rename,
    }
)
PAGES = Pages(
    WizardPlay,
    corrections.new_game_page,
    corrections.new_game,
    tabs=[("", N_("Round")), ("pad", N_("Pad")), ("share", N_("Share")), *journal_pages.TABS],
    views=VIEWS,
    actions=ACTIONS,
    reports=REPORTS,
    ending=words.ending,
    players=lambda game: game.players,
    open_sheet=open_sheet,
    by_seat_alone=("trump", "bid", "correct-bid", "tricks", "cloud", "adjust", "leave"),
    guests=guests.GUESTS,
)
