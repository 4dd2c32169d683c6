"""The host's Cluedo pages."""

from assistant.cluedo.play import FairCluedoPlay
from assistant.cluedo.rules.entries import Accusation, Hand, Leaves, Note, Reveal, Sighting, Suggestion
from assistant.cluedo.solve.findings import keys, on_paper
from assistant.cluedo.words import game as words
from assistant.cluedo.words import proofs, reading
from assistant.journal.refusal import Refusal
from assistant.language import N_, _
from assistant.web import game_pages, journal_pages
from assistant.web.cluedo.advice import advice_page, save_place
from assistant.web.cluedo.entries import REVEALS, CluedoVisit, notes_of, preview, save_note, save_turn, turn_page
from assistant.web.cluedo.reports import review_page
from assistant.web.cluedo.set_up import new_game, new_game_page, opens_on, rematched, save_set_up, set_up_page
from assistant.web.cluedo.table import save_check, save_forgetful, save_leaving, save_return, save_sighting
from assistant.web.pictures import picture
from assistant.web.visit import Page, Pages, Reply


def edit_page(visit: CluedoVisit) -> Page:
    line = journal_pages.line_number(visit)
    try:
        game = visit.play.as_written
    except Refusal:
        return journal_pages.edit_page(visit)
    if not (entry := game.entry(line)):
        return game_pages.page_for_other_line(visit, line, set_up_page)
    values = journal_pages.about_a_line(visit, line) | {"game": game, "entry": entry}
    match entry:
        case Suggestion() | Accusation():
            return Page("cluedo/edit", values | {"action": "turn"})
        case Hand(owner, cards) | Note(owner, _, cards) | Reveal(owner, cards):
            return Page("cluedo/edit", values | {"action": "note", "note_kind": notes_of(owner, cards).index(entry)})
        case Sighting():
            return Page("cluedo/edit", values | {"action": "seen"})
        case Leaves():
            return Page("cluedo/edit", values | {"action": "leave"})
    return Page("remove", values)


def grid_page(visit: CluedoVisit) -> Page:
    setup, paper = visit.play.game.setup, on_paper(visit.play.game)
    # My own column says nothing once my hand is known, and a phone needs its width.
    hand_known = all((setup.me, card) in paper for card in setup.deck.cards)
    owners = [owner for owner in setup.owners if owner != setup.me or not hand_known]
    findings = None if visit.play.holds_back else visit.play.findings()
    return Page(
        "cluedo/grid", {"findings": findings, "paper": paper, "owners": owners, "grounds": visit.play.grounds()}
    )


def why_page(visit: CluedoVisit) -> Page:
    findings, setup = visit.play.findings(), visit.play.game.setup
    card = setup.deck.find(visit.form.text("card"))
    answer = proofs.explain(findings, card, visit.form.pick("owner", setup.owners))
    said = visit.play.in_words(visit.play.journal)
    rows = [journal_pages.Row(said[line], journal_pages.edit_address(visit, line, "grid")) for line in answer["lines"]]
    return Page("cluedo/why", {"claim": proofs.claim(answer, card), "answer": answer, "rows": rows})


def more_page(visit: CluedoVisit) -> Page:
    return Page("cluedo/more", {"fair": visit.play.fair, "postcard": visit.play.postcard(), "reveals": REVEALS})


def set_fair_play(visit: CluedoVisit) -> Reply:
    visit.play.set_fair(on=bool(visit.form.text("on")))
    return Reply([_("Fair play is on.") if visit.play.fair else _("Fair play is off.")])


PAGES = Pages(
    FairCluedoPlay,
    new_game_page,
    new_game,
    tabs=[("", N_("Turn")), ("grid", N_("Grid")), ("advice", N_("Advice")), *journal_pages.TABS],
    views=journal_pages.VIEWS
    | game_pages.VIEWS
    | {
        "": turn_page,
        "edit": edit_page,
        "set-up": set_up_page,
        "grid": grid_page,
        "why": why_page,
        "advice": advice_page,
        "reading": lambda visit: Page("cluedo/reading", {"reading": visit.play.reading(), "words": reading}),
        "review": lambda visit: Page("review", {"review": visit.play.review()}),
        "review-file": lambda visit: game_pages.review_file(visit, review_page(visit.play.review())),
        "preview": preview,
        "seen": lambda visit: Page("cluedo/seen", {}),
        "reveal": lambda visit: Page("cluedo/reveal", {"reveals": REVEALS}),
        "players": lambda visit: Page("cluedo/players", {}),
        "more": more_page,
        "picture-file": lambda visit: picture(visit.title, visit.play.postcard(), None, ()),
    },
    actions=journal_pages.ACTIONS
    | game_pages.ACTIONS
    | {
        "set-up": save_set_up,
        "turn": save_turn,
        "note": save_note,
        "place": save_place,
        "seen": save_sighting,
        "leave": save_leaving,
        "return": save_return,
        "forgetful": save_forgetful,
        "confirm": save_check,
        "fair-play": set_fair_play,
    },
    started=lambda play: words.opening(play.game),
    opens_on=opens_on,
    rematched=rematched,
    ending=lambda game: [
        _("No more turns can be entered afterwards. You can still reveal the hands, and read the review.")
    ],
    players=lambda game: game.setup.players,
    cards=lambda game: keys(game.setup.deck.cards),
    views_of_a_faulty_journal=("edit", "preview", "set-up", "about", "game-file", "review", "review-file"),
)
