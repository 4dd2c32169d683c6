"""Wizard's pages."""

from assistant.web import game_pages, journal_pages
from assistant.web.pictures import picture
from assistant.web.send_pages import ways_to_send
from assistant.web.visit import Action, File, Page, Pages, View
from assistant.web.wizard import corrections, first_steps, guests, players, race, referee, round
from assistant.web.wizard.players import WizardVisit
from assistant.web.wizard.sheets import IMPORTER, sheet_file
from assistant.wizard.play import WizardPlay
from assistant.wizard.views import VIEWS as REPORTS
from assistant.wizard.words import game as words
from assistant.wizard.words import rulebook
from assistant.words.language import N_


def picture_file(visit: WizardVisit) -> File:
    game = visit.play.game
    return picture(visit.title, visit.play.postcard(), race(game) if game.rounds else None, game.players)


def hand_in_page(visit: WizardVisit) -> Page:
    return Page("wizard/hand-in", {"sending": ways_to_send(visit.play.to_send().data, visit.app)})


def more_page(visit: WizardVisit) -> Page:
    return Page("wizard/more", {"takes_a_result": visit.play.takes_a_result, "postcard": visit.play.postcard()})


VIEWS: dict[str, View] = (
    journal_pages.VIEWS
    | game_pages.VIEWS
    | game_pages.report_views(REPORTS)
    | round.VIEWS
    | {
        "board": guests.board_page,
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
        "hand-in": hand_in_page,
        "sheet-file": sheet_file,
        "more": more_page,
    }
)
ACTIONS: dict[str, Action] = (
    journal_pages.ACTIONS
    | game_pages.ACTIONS
    | round.ACTIONS
    | {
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
    tabs=[("", N_("Round")), ("pad", N_("Pad")), ("board", N_("Board")), *journal_pages.TABS],
    views=VIEWS,
    actions=ACTIONS,
    help=first_steps.HELP,
    rules=rulebook.report,
    trial=first_steps.trial,
    reports=REPORTS,
    ending=words.ending,
    players=lambda game: game.players,
    importer=IMPORTER,
    by_seat_alone=("trump", "bid", "correct-bid", "tricks", "cloud", "adjust", "leave"),
    guests=guests.GUESTS,
)
