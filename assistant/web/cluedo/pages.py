"""The host's Cluedo pages."""

from contextlib import suppress

from assistant.cluedo.opening import NewGame
from assistant.cluedo.play import FairCluedoPlay, Question
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.deck import CATEGORIES, EDITIONS, edition, usual_edition
from assistant.cluedo.rules.entries import Accusation, Entry, Hand, Note, Reveal, Show, Suggestion
from assistant.cluedo.rules.setup import MOST_PLAYERS, Setup
from assistant.cluedo.solve.findings import keys, on_paper
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words import game as words
from assistant.cluedo.words import proofs
from assistant.journal.refusal import Illegal, Refusal, Unreadable
from assistant.language import N_, _
from assistant.telling import before_the_offers
from assistant.web import journal_pages
from assistant.web.cluedo.reports import review_page
from assistant.web.form import Form
from assistant.web.visit import Page, Pages, Reply, Visit

CluedoVisit = Visit[FairCluedoPlay]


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


def turn_page(visit: CluedoVisit) -> Page:
    return Page("cluedo/turn", {"turn": None, "line": None})


def edit_page(visit: CluedoVisit) -> Page:
    line = journal_pages.line_number(visit)
    entry = None if visit.play.journal.fault else visit.play.game.entry(line)
    return Page("cluedo/edit", {"line": line, "turn": entry if isinstance(entry, Suggestion) else None})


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
    return Page("cluedo/why", {"claim": proofs.claim(answer, card), "answer": answer})


def preview(visit: CluedoVisit) -> Page:
    """How the half-entered turn is understood so far."""
    form, setup = visit.form, visit.play.game.setup
    try:
        entry: Entry | Question = _question(form, setup)
    except Unreadable:
        return Page("cluedo/preview", {"lines": [_("Tap who asks, three cards, and the answer.")], "ready": False})
    with suppress(Unreadable):
        entry = _turn(form, setup)
    try:
        seen = visit.play.preview(entry, form.number("line") if form.text("line") else None)
    except Refusal as refusal:
        return Page("cluedo/preview", {"lines": [str(refusal)], "ready": False})
    return Page("cluedo/preview", {"lines": advice_words.preview(seen, setup), "ready": isinstance(entry, Entry)})


def _question(form: Form, setup: Setup) -> Question:
    asker = form.pick("asker", setup.players)
    suspect, weapon, room = map(form.pick, CATEGORIES, setup.deck.categories)
    return Question(asker, (suspect, weapon, room))


def _turn(form: Form, setup: Setup) -> Suggestion | Accusation:
    (asker, cards), players, answers = _question(form, setup), setup.players, form.texts("answer")
    if answers in (["right"], ["wrong"]):
        return Accusation(asker, cards, answers == ["right"])
    refuters = form.picks("answer", players)
    if answers != ["nobody"] and (not refuters or len(refuters) != len(answers)):
        raise Unreadable("Something is still to be chosen.")
    shows = tuple(Show(player, *form.picks(f"shown-{players.index(player)}", cards)[:1]) for player in refuters)
    return Suggestion(asker, cards, shows, tuple(form.picks("skipped", players)))


def save_turn(visit: CluedoVisit) -> Reply:
    entry = _turn(visit.form, visit.play.game.setup)
    if visit.form.text("line"):
        return journal_pages.changed(visit, visit.play.correct(journal_pages.line_number(visit), entry), go="history")
    return _enter(visit, entry)


def save_note(visit: CluedoVisit) -> Reply:
    setup, form = visit.play.game.setup, visit.form
    owner, cards = form.pick("owner", setup.owners), tuple(form.picks("card", setup.deck.cards))
    notes = [Note(owner, "has", cards), Note(owner, "lacks", cards), Note(owner, "has one of", cards)]
    return _enter(visit, form.pick("kind", [*notes, Hand(owner, cards), Reveal(owner, cards)]))


def _enter(visit: CluedoVisit, entry: Entry) -> Reply:
    change = visit.play.enter(entry, offer=visit.offer)
    said = visit.play.in_words(change.after)[len(change.after.lines)]
    news = words.news(visit.play.news(change), said)
    return Reply([*news.headline, said, *visit.play.mended(change), *news.found, *news.rest])


def set_fair_play(visit: CluedoVisit) -> Reply:
    visit.play.set_fair(on=bool(visit.form.text("on")))
    return Reply([_("Fair play is on.") if visit.play.fair else _("Fair play is off.")])


def refused(refusal: Refusal) -> Reply:
    repairs = words.repairs(refusal)
    return Reply([str(refusal), *([before_the_offers(len(repairs))] if repairs else [])], refused=True, repairs=repairs)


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
    refused=refused,
    views_of_a_faulty_journal=("edit", "game-file", "review", "review-file"),
)
