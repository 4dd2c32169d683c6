"""Cluedo's entries on the page: a turn, a note, and correcting either."""

from dataclasses import replace

from assistant.cluedo.analysis import CallTheAssistant, Question
from assistant.cluedo.outcome import MarkForgetful
from assistant.cluedo.play import CluedoPlay, TickAgain
from assistant.cluedo.rules.deck import CATEGORIES, UNHEARD, Card
from assistant.cluedo.rules.entries import Accusation, Entry, Hand, Note, Reveal, Show, Suggestion
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.words import advice as advice_words
from assistant.journal.refusal import Refusal, Unreadable
from assistant.web import journal_pages
from assistant.web.answers import Link, link, saved
from assistant.web.form import Form
from assistant.web.visit import Page, Reply, Visit
from assistant.words.language import N_, _

CluedoVisit = Visit[CluedoPlay]


STILL_TO_TAP = {
    "asker": N_("Tap who asks."),
    "suspects": N_("Tap the suspect, or ? if you did not catch it."),
    "weapons": N_("Tap the weapon, or ? if you did not catch it."),
    "rooms": N_("Tap the room, or ? if you did not catch it."),
    "answer": N_("Tap who shows a card, or Nobody."),
}
"""By the field of a turn. The table screen says these as the turn is entered."""


def preview(visit: CluedoVisit) -> Page:
    """How a correction is understood so far."""
    form, analysis = visit.form, visit.play.analysis
    try:
        turn = _turn(form, analysis.as_written.setup)
        seen = analysis.preview(turn, journal_pages.line_number(visit) if form.text("line") else None)
    except Refusal as refusal:
        return Page("cluedo/preview", {"line": str(refusal), "ready": False})
    return Page("cluedo/preview", {"line": advice_words.preview(seen)[0], "ready": True})


def question_in(form: Form, setup: Setup, *, whole: bool = True) -> Question:
    """Unless it must be `whole`, a card that is not tapped is one that was not caught."""
    asker, cards = form.pick("asker", setup.players, STILL_TO_TAP["asker"]), list[Card]()
    for name, options in zip(CATEGORIES, setup.deck.categories, strict=True):
        is_optional = not whole or form.text("unheard") or form.text(name) == UNHEARD
        cards += form.picks(name, options)[:1] if is_optional else [form.pick(name, options, STILL_TO_TAP[name])]
    return Question(asker, tuple(cards))


def _turn(form: Form, setup: Setup) -> Suggestion | Accusation:
    players, answers = setup.players, form.texts("answer")
    if answers in (["right"], ["wrong"]) or form.text("accusation"):
        return _accusation(form, setup)
    question, refuters = Suggestion(*question_in(form, setup)), form.picks("answer", players)
    if answers != ["nobody"] and (not refuters or len(refuters) != len(answers)):
        raise Unreadable(STILL_TO_TAP["answer"])
    shows = (
        Show(player, *form.picks(f"shown-{players.index(player)}", question.by_category)[:1]) for player in refuters
    )
    return replace(question, shows=tuple(shows), skipped=tuple(form.picks("skipped", players)))


def _accusation(form: Form, setup: Setup) -> Accusation:
    accuser = form.pick("asker", setup.players, N_("Tap who accuses."))
    suspect, weapon, room = (
        form.pick(name, cards, N_("Tap the suspect, the weapon and the room of the accusation."))
        for name, cards in zip(CATEGORIES, setup.deck.categories, strict=True)
    )
    if form.text("answer") not in ("right", "wrong"):
        raise Unreadable("Tap whether the accusation was right or wrong.")
    return Accusation(accuser, (suspect, weapon, room), form.text("answer") == "right")


def cards_in(form: Form, setup: Setup) -> tuple[Card, ...]:
    if not (cards := form.picks("card", setup.deck.cards)):
        raise Unreadable("Tap at least one card.")
    return tuple(dict.fromkeys(cards))


def save_turn(visit: CluedoVisit) -> Reply:
    turn = _turn(visit.form, visit.play.analysis.as_written.setup)
    return save(visit, turn, go="./" if visit.form.text("go") else None)


def save_note(visit: CluedoVisit) -> Reply:
    setup, form = visit.play.analysis.as_written.setup, visit.form
    notes = notes_of(form.pick("owner", setup.owners, N_("Tap whose cards these are.")), cards_in(form, setup))
    return save(visit, form.pick("kind", notes, N_("Tap what you know of these cards, such as “has”.")), go="./")


def notes_of(owner: str, cards: tuple[Card, ...]) -> list[Entry]:
    """Each kind of note about these cards, in the order of the form."""
    notes = [Note(owner, "has", cards), Note(owner, "lacks", cards), Note(owner, "has one of", cards)]
    return [*notes, Hand(owner, cards), Reveal(owner, cards)]


def save(visit: CluedoVisit, entry: Entry, go: str | None = None) -> Reply:
    """As a new entry, or in place of the one that the form corrects."""
    play = visit.play
    if visit.form.text("line"):
        outcome = play.correct(journal_pages.line_number(visit), entry, offer=visit.offer)
        return journal_pages.changed(visit, outcome, "history")
    return saved(visit, play.enter(entry, offer=visit.offer), go)


@link.register
def _tick_again(remedy: TickAgain, visit: CluedoVisit) -> Link:
    label = _("Tick the cards of {player} again", player=remedy.owner)
    return label, visit.edit_address(remedy.line or 1, back="")


@link.register
def _mark_forgetful(remedy: MarkForgetful, visit: CluedoVisit) -> Link:
    return _("Mark {player} as forgetful", player=remedy.player), "players"


@link.register
def _call_the_assistant(remedy: CallTheAssistant, visit: CluedoVisit) -> Link:
    return _("Change the way to play"), "way"
