"""The host's Cluedo pages."""

from contextlib import suppress

from assistant.cluedo.advice import advise
from assistant.cluedo.clashes import Clash
from assistant.cluedo.deck import CATEGORIES, Triple
from assistant.cluedo.entries import Accusation, Entry, Hand, Note, Reveal, Show, Suggestion
from assistant.cluedo.findings import certainties, deduce, on_paper
from assistant.cluedo.game import Game
from assistant.cluedo.grammar import write_entry
from assistant.cluedo.repairs import repaired, repairs
from assistant.cluedo.reviews import review
from assistant.cluedo.shorthand import with_my_card
from assistant.language import _
from assistant.table.home import is_on, switch
from assistant.table.refusal import Refusal, Unreadable
from assistant.web import journal_pages
from assistant.web.visit import Action, Form, Page, Reply, View, Visit
from assistant.words import advice as advice_words
from assistant.words import cluedo as words
from assistant.words import proofs

FAIR_PLAY = "fair-play"


def _fair(game: Game) -> bool:
    return is_on(FAIR_PLAY) and not game.over


def _deducing(visit: Visit[Game]) -> Game:
    if _fair(visit.game):
        raise Refusal("Fair play is on: deductions are kept for the review, once the game is over.")
    return visit.game


def turn_page(visit: Visit[Game]) -> Page:
    return Page("cluedo/turn", {"turn": None, "line": None})


def edit_page(visit: Visit[Game]) -> Page:
    line = journal_pages.line_number(visit)
    entry = None if visit.journal.fault else visit.game.entry(line)
    return Page("edit", {"line": line, "turn": entry if isinstance(entry, Suggestion) else None})


def grid_page(visit: Visit[Game]) -> Page:
    game = visit.game
    paper = on_paper(game)
    # My own column says nothing once my hand is known, and a phone needs its width.
    hand_known = all((game.setup.me, card) in paper for card in game.setup.deck.cards)
    owners = [owner for owner in game.setup.owners if owner != game.setup.me or not hand_known]
    return Page("cluedo/grid", {"findings": None if _fair(game) else deduce(game), "paper": paper, "owners": owners})


def why_page(visit: Visit[Game]) -> Page:
    game = _deducing(visit)
    card = game.setup.deck.find(visit.form.text("card"))
    answer = proofs.explain(deduce(game), card, visit.form.pick("owner", game.setup.owners))
    return Page("cluedo/why", {"claim": proofs.claim(answer, card), "answer": answer})


def advice_page(visit: Visit[Game]) -> Page:
    return Page("cluedo/advice", {"advice": advise(_deducing(visit)), "words": advice_words})


def review_page(visit: Visit[Game]) -> Page:
    return Page("review", {"review": review(_deducing(visit))})


def preview(visit: Visit[Game]) -> Page:
    """How the half-entered turn is understood so far."""
    game, form, lines, ready = visit.game, visit.form, [_("Tap who asks, three cards, and the answer.")], False
    with suppress(Unreadable):
        asker, cards = _question(form, game)
        lines = [_("{player} suggests {cards}.", player=asker, cards=words.labels(cards))]
        advice = "" if _fair(game) else advice_words.if_it_reaches_me(game, asker, cards)
        tip = [advice] if advice else []
        lines += tip
        entry = _turn(form, game)
        try:
            (game.upto(form.number("line") - 1) if form.text("line") else game).progress.check(entry)
            to_choose = isinstance(entry, Suggestion) and (game.setup.me, None) in entry.shows
            lines, ready = [words.said(entry, game.setup), *(tip if to_choose else [])], True
        except Refusal as refusal:
            lines = [str(refusal)]
    return Page("cluedo/preview", {"lines": lines, "ready": ready})


def _question(form: Form, game: Game) -> tuple[str, Triple]:
    asker = form.pick("asker", game.setup.players)
    suspect, weapon, room = map(form.pick, CATEGORIES, game.setup.deck.categories)
    return asker, (suspect, weapon, room)


def _turn(form: Form, game: Game) -> Suggestion | Accusation:
    (asker, cards), players, answers = _question(form, game), game.setup.players, form.texts("answer")
    if answers in (["right"], ["wrong"]):
        return Accusation(asker, cards, answers == ["right"])
    refuters = form.picks("answer", players)
    if answers != ["nobody"] and (not refuters or len(refuters) != len(answers)):
        raise Unreadable("Something is still to be chosen.")
    shows = tuple(Show(player, *form.picks(f"shown-{players.index(player)}", cards)[:1]) for player in refuters)
    turn = Suggestion(asker, cards, shows, tuple(form.picks("skipped", players)))
    return with_my_card(turn, certainties(game)) if game.setup.me in refuters else turn


def save_turn(visit: Visit[Game]) -> Reply:
    entry = _turn(visit.form, visit.game)
    if visit.form.text("line"):
        change = visit.store.edit(journal_pages.line_number(visit), write_entry(entry))
        return Reply(journal_pages.changed(change), go="history")
    return _add(visit, entry)


def save_note(visit: Visit[Game]) -> Reply:
    setup, form = visit.game.setup, visit.form
    owner, cards = form.pick("owner", setup.owners), tuple(form.picks("card", setup.deck.cards))
    notes = [Note(owner, "has", cards), Note(owner, "lacks", cards), Note(owner, "has one of", cards)]
    return _add(visit, form.pick("kind", [*notes, Hand(owner, cards), Reveal(owner, cards)]))


def _add(visit: Visit[Game], entry: Entry) -> Reply:
    said = []
    try:
        change = visit.store.add(write_entry(entry))
    except Clash as clash:
        options = repairs(clash)
        if not (chosen := visit.form.picks("repair", options)):
            listed = [words.repair(option, clash.game) for option in options]
            return Reply([str(clash), *([words.repairs_heading()] if options else [])], refused=True, repairs=listed)
        draft = repaired(clash, chosen[0])
        change = visit.store.change(lambda journal: draft)
        said = journal_pages.changed(change)[:-1]
    game = change.after.game
    news = [] if _fair(game) else words.news(game.upto(game.entries[-1].line - 1), game)
    return Reply([words.said(game.entries[-1], game.setup), *said, *news])


def set_fair_play(visit: Visit[Game]) -> Reply:
    switch(FAIR_PLAY, on=bool(visit.form.text("on")))
    return Reply([_("Fair play is on.") if is_on(FAIR_PLAY) else _("Fair play is off.")])


VIEWS: dict[str, View] = journal_pages.VIEWS | {
    "": turn_page,
    "edit": edit_page,
    "grid": grid_page,
    "why": why_page,
    "advice": advice_page,
    "review": review_page,
    "preview": preview,
    "more": lambda visit: Page("cluedo/more", {"fair": is_on(FAIR_PLAY)}),
}
ACTIONS: dict[str, Action] = journal_pages.ACTIONS | {"turn": save_turn, "note": save_note, "fair-play": set_fair_play}
