"""The host's Cluedo pages."""

from assistant.cluedo.opening import NewGame
from assistant.cluedo.play import FairCluedoPlay
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.deck import EDITIONS, edition, usual_edition
from assistant.cluedo.rules.entries import Suggestion
from assistant.cluedo.rules.setup import MOST_PLAYERS
from assistant.cluedo.solve.findings import keys, on_paper
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words import game as words
from assistant.cluedo.words import proofs
from assistant.journal.refusal import Illegal
from assistant.language import N_, _
from assistant.web import journal_pages
from assistant.web.cluedo.entries import CluedoVisit, preview, save_note, save_turn, turn_page
from assistant.web.cluedo.reports import review_page
from assistant.web.form import Form
from assistant.web.visit import Page, Pages, Reply


def new_game_page() -> Page:
    decks = [edition(key) for key in EDITIONS]
    return Page("cluedo/new", {"decks": decks, "usual": usual_edition(), "rules": RULES, "seats": MOST_PLAYERS})


def new_game(form: Form) -> NewGame:
    seats, deck = form.seats(), edition(form.pick("edition", EDITIONS))
    hand = keys(form.picks(f"hand-{deck.edition}", deck.cards))
    if hand and not seats.chosen:
        raise Illegal('Tap "Me" beside your name, so that these cards have an owner.')
    return NewGame(
        seats.players,
        deck,
        me=seats.chosen,
        hand=hand,
        cards=[form.number(f"size-{seat}") for seat in seats.named if form.text(f"size-{seat}")],
        rules=form.texts("rule"),
        face_up=keys(form.picks(f"up-{deck.edition}", deck.cards)),
        face_down=form.number("face-down") if form.text("face-down") else None,
    )


def edit_page(visit: CluedoVisit) -> Page:
    line = journal_pages.line_number(visit)
    entry = None if visit.play.journal.fault else visit.play.game.entry(line)
    return Page(
        "cluedo/edit",
        journal_pages.about_a_line(visit, line) | {"turn": entry if isinstance(entry, Suggestion) else None},
    )


def grid_page(visit: CluedoVisit) -> Page:
    setup, paper = visit.play.game.setup, on_paper(visit.play.game)
    # My own column says nothing once my hand is known, and a phone needs its width.
    hand_known = all((setup.me, card) in paper for card in setup.deck.cards)
    owners = [owner for owner in setup.owners if owner != setup.me or not hand_known]
    findings = None if visit.play.holds_back else visit.play.findings()
    return Page("cluedo/grid", {"findings": findings, "paper": paper, "owners": owners})


def why_page(visit: CluedoVisit) -> Page:
    findings, setup = visit.play.findings(), visit.play.game.setup
    card = setup.deck.find(visit.form.text("card"))
    answer = proofs.explain(findings, card, visit.form.pick("owner", setup.owners))
    said = visit.play.in_words(visit.play.journal)
    rows = [journal_pages.Row(said[line], journal_pages.edit_address(visit, line, "grid")) for line in answer["lines"]]
    return Page("cluedo/why", {"claim": proofs.claim(answer, card), "answer": answer, "rows": rows})


def set_fair_play(visit: CluedoVisit) -> Reply:
    visit.play.set_fair(on=bool(visit.form.text("on")))
    return Reply([_("Fair play is on.") if visit.play.fair else _("Fair play is off.")])


PAGES = Pages(
    FairCluedoPlay,
    new_game_page,
    new_game,
    tabs=[("", N_("Turn")), ("grid", N_("Grid")), ("advice", N_("Advice")), *journal_pages.TABS],
    views=journal_pages.VIEWS
    | {
        "": turn_page,
        "edit": edit_page,
        "grid": grid_page,
        "why": why_page,
        "advice": lambda visit: Page("cluedo/advice", {"advice": visit.play.advice(), "words": advice_words}),
        "review": lambda visit: Page("review", {"review": visit.play.review()}),
        "review-file": lambda visit: journal_pages.review_file(visit, review_page(visit.play.review())),
        "preview": preview,
        "more": lambda visit: Page("cluedo/more", {"fair": visit.play.fair}),
    },
    actions=journal_pages.ACTIONS | {"turn": save_turn, "note": save_note, "fair-play": set_fair_play},
    started=lambda play: words.set_up(play.game.setup),
    players=lambda game: game.setup.players,
    cards=lambda game: keys(game.setup.deck.cards),
    views_of_a_faulty_journal=("edit", "game-file", "review", "review-file"),
)
