"""Wizard's pages: the host's, a seat's and the scoreboard."""

from markupsafe import Markup

from assistant.journal.changes import Change
from assistant.journal.refusal import Unreadable
from assistant.language import N_, _
from assistant.web import game_pages, journal_pages
from assistant.web.links import Role
from assistant.web.pictures import picture
from assistant.web.visit import Action, File, Guest, Page, Pages, Reply, View
from assistant.web.wizard import corrections, players, referee
from assistant.web.wizard.charts import race
from assistant.web.wizard.corrections import TRUMPS, figures
from assistant.web.wizard.players import picked_player
from assistant.web.wizard.reports import review_page
from assistant.web.wizard.seats import SEAT, WizardVisit
from assistant.web.wizard.sheets import open_sheet, sheet_file
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.card_names import read_trump
from assistant.wizard.rules.entries import Adjust, Cloud, Entry, Trump
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.steps import allowed_bids
from assistant.wizard.rules.variants import VARIANTS
from assistant.wizard.words import game as words


def round_page(visit: WizardVisit) -> Page:
    steps = visit.play.steps(on_one_phone=visit.alone)
    bids, undo = (
        allowed_bids(visit.play.game, steps.bidder),
        journal_pages.undo_row(visit, visit.play.scorers_last_step()),
    )
    records = visit.play.records_broken()
    return Page("wizard/round", {"trumps": TRUMPS, "steps": steps, "bids": bids, "undo": undo, "records": records})


def share_page(visit: WizardVisit) -> Page:
    if visit.alone:
        return Page("wizard/share", {"postcard": visit.play.postcard()})
    import segno  # The app does without it.

    play = visit.play
    roles = [(_("Scoreboard"), Role("board", "wizard", play.name))]
    roles += [
        (player, Role("seat", "wizard", play.name, player)) for player in play.game.players if play.bids_from_seats
    ]
    links = [(name, f"{visit.origin}/{visit.links.token(role)}/") for name, role in roles]
    codes = [Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", border=3)) for _name, link in links]
    return Page("wizard/share", {"links": links, "codes": codes, "postcard": play.postcard()})


def picture_file(visit: WizardVisit) -> File:
    game = visit.play.game
    return picture(visit.title, visit.play.postcard(), race(game) if game.rounds else None, game.players)


def _saved(visit: WizardVisit, change: Change[Game]) -> Reply:
    told = [*words.news(change), *visit.play.mended(change)] if change.added else visit.play.told(change)
    return Reply([*told, *words.new_warnings(change)])


def _meant_round(visit: WizardVisit) -> int | None:
    """The number of the round for which an entry was tapped."""
    return visit.form.number("round") if visit.stated("round") else None


def _enter(visit: WizardVisit, entry: Entry) -> Reply:
    return _saved(visit, visit.play.enter(entry, _meant_round(visit), offer=visit.offer))


def save_tricks(visit: WizardVisit) -> Reply:
    if not (won := figures(visit, "tricks")):
        raise Unreadable("Something is still to be chosen.")
    return _saved(visit, visit.play.score(won, _meant_round(visit), offer=visit.offer))


VIEWS: dict[str, View] = (
    journal_pages.VIEWS
    | game_pages.VIEWS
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
        "share": share_page,
        "review": lambda visit: Page("review", {"review": visit.play.review()}),
        "review-file": lambda visit: game_pages.review_file(visit, review_page(visit.play.review())),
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
        "bid": lambda visit: _saved(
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
    rematched=players.rematched,
    ending=words.ending,
    players=lambda game: game.players,
    open_sheet=open_sheet,
    guests={
        "board": Guest({"": lambda visit: Page("wizard/board", {})}, actions={}),
        "seat": SEAT,
    },
)
