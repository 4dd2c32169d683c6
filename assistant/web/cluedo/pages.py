"""The host's Cluedo pages."""

from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules import entries
from assistant.cluedo.solve.findings import keys
from assistant.cluedo.views import VIEWS
from assistant.cluedo.words import game as words
from assistant.cluedo.words import rulebook
from assistant.cluedo.words.entries import way_name
from assistant.journal.refusal import Refusal
from assistant.web import game_pages, journal_pages
from assistant.web.cluedo import blank_grids, first_steps, reveal, set_up, sheets, table, tips
from assistant.web.cluedo.entries import CluedoVisit, notes_of, preview, save_note, save_turn
from assistant.web.pictures import picture
from assistant.web.visit import File, Page, Pages
from assistant.words.language import N_, _


def edit_page(visit: CluedoVisit) -> Page:
    line = journal_pages.line_number(visit)
    try:
        game = visit.play.analysis.as_written
    except Refusal:
        return journal_pages.edit_page(visit)
    if not (entry := game.entry(line)):
        return game_pages.page_for_other_line(visit, line, set_up.set_up_page)
    values = journal_pages.about_a_line(visit, line) | {"game": game, "entry": entry}
    match entry:
        case entries.Suggestion() | entries.Accusation():
            return Page("cluedo/edit", values | {"action": "turn", "subtitle": values["words"]})
        case entries.Hand(owner, cards) | entries.Note(owner, _, cards) | entries.Reveal(owner, cards):
            return Page("cluedo/edit", values | {"action": "note", "note_kind": notes_of(owner, cards).index(entry)})
        case entries.Sighting():
            return Page("cluedo/edit", values | {"action": "seen"})
        case entries.Leaves():
            return Page("cluedo/edit", values | {"action": "leave"})
        case entries.Switch():
            return way_page(visit)
        case entries.Stands() | entries.Returns() | entries.Pencil() | entries.End():
            return Page("remove", values)


def way_page(visit: CluedoVisit) -> Page:
    return Page("cluedo/way", {"way": visit.play.analysis.way})


def grids_file(visit: CluedoVisit) -> File:
    setup = visit.play.game.setup
    page = blank_grids(setup.deck, setup.players, codes=False)
    return File(f"{_('Detective grids')}.html", "text/html", page.encode())


PAGES = Pages(
    CluedoPlay,
    set_up.new_game_page,
    set_up.new_game,
    tabs=[("", N_("Table")), ("grid", N_("Grid")), *journal_pages.TABS],
    views=journal_pages.VIEWS
    | game_pages.VIEWS
    | game_pages.report_views(VIEWS)
    | {
        "": sheets.table_page,
        "grid": sheets.grid_page,
        "why": sheets.why_page,
        "tips": tips.tips_page,
        "advice": tips.advice_page,
        "check": tips.check_page,
        "history": lambda visit: journal_pages.history(visit)._replace(template="cluedo/history"),
        "edit": edit_page,
        "preview": preview,
        "set-up": set_up.set_up_page,
        "way": way_page,
        "reveal": reveal.reveal_page,
        "accuse": lambda visit: Page("cluedo/accuse", {"back": journal_pages.way_back(visit, "")}),
        "note": lambda visit: Page("cluedo/note", {}),
        "seen": lambda visit: Page("cluedo/seen", {}),
        "leave": lambda visit: Page("cluedo/leave", {}),
        "players": lambda visit: Page("cluedo/players", {}),
        "more": lambda visit: Page("cluedo/more", {"postcard": visit.play.postcard()}),
        "picture-file": lambda visit: picture(visit.title, visit.play.postcard(), None, ()),
        "grids-file": grids_file,
    },
    actions=journal_pages.ACTIONS
    | game_pages.ACTIONS
    | {
        "set-up": set_up.save_set_up,
        "way": set_up.save_way,
        "turn": save_turn,
        "note": save_note,
        "pencil": sheets.save_marks,
        "reveal": reveal.save_reveal,
        "place": table.save_place,
        "seen": table.save_sighting,
        "leave": table.save_leaving,
        "return": table.save_return,
        "forgetful": table.save_forgetful,
        "confirm": table.save_check,
    },
    help=first_steps.HELP,
    rules=rulebook.report,
    trial=first_steps.trial,
    reports=VIEWS,
    started=lambda play: words.opening(play.game),
    opens_on=set_up.opens_on,
    rematched=set_up.rematched,
    subtitle=lambda play: way_name(play.analysis.way),
    ending=lambda game: [
        _("No more turns can be entered afterwards. You can still reveal the hands, and read the review.")
    ],
    players=lambda game: game.setup.players,
    cards=lambda game: keys(game.setup.deck.cards),
    views_of_a_faulty_journal=("edit", "preview", "set-up", "about", "game-file", "review", "review-file", "help"),
)
