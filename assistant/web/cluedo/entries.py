"""Cluedo's entries on the page: the Turn tab, notes, and correcting either."""

from contextlib import suppress

from assistant.cluedo.deductions import Question
from assistant.cluedo.play import FairCluedoPlay, Preview, TickAgain
from assistant.cluedo.rules.deck import CATEGORIES, Card
from assistant.cluedo.rules.entries import Accusation, Entry, Hand, Note, Reveal, Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve.findings import certainties
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words import game as words
from assistant.cluedo.words import grounds as grounds_words
from assistant.journal.changes import Change
from assistant.journal.refusal import Refusal, Unreadable
from assistant.language import _
from assistant.web import journal_pages
from assistant.web.form import Form
from assistant.web.refusals import Link, link
from assistant.web.visit import Page, Reply, Visit

CluedoVisit = Visit[FairCluedoPlay]


def turn_page(visit: CluedoVisit) -> Page:
    play, game = visit.play, visit.play.game
    line = game.entries[-1].line if game.entries else None
    last = line and journal_pages.Row(play.in_words(play.journal)[line], journal_pages.edit_address(visit, line, ""))
    known = None if play.holds_back or game.over else certainties(game)
    return Page(
        "cluedo/turn",
        {
            "last": last,
            "grounds": play.grounds(),
            "verdict": words.verdict(known) if known and known.solved else None,
            "undo": journal_pages.undo_row(visit, next(play.undoable(), None)),
        },
    )


def preview(visit: CluedoVisit) -> Page:
    """How the half-entered turn is understood so far."""
    form, setup = visit.form, visit.play.as_written.setup
    try:
        entry: Entry | Question = _question(form, setup)
    except Unreadable:
        return _previewed([_("Tap who asks, three cards, and the answer.")])
    with suppress(Unreadable):
        entry = _turn(form, setup)
    try:
        seen = visit.play.preview(entry, journal_pages.line_number(visit) if form.text("line") else None)
    except Refusal as refusal:
        return _previewed([str(refusal)])
    advised = None
    if form.text("advise") and isinstance(entry, Suggestion) and (setup.me, None) in entry.shows:
        advised = _my_tick(seen := visit.play.as_advised(seen), setup)
    return _previewed(advice_words.preview(seen), ready=isinstance(entry, Entry), advised=advised)


def _previewed(lines: list[str], *, ready: bool = False, advised: str | None = None) -> Page:
    return Page("cluedo/preview", {"lines": lines, "ready": ready, "advised": advised})


def _my_tick(seen: Preview, setup: Setup) -> str | None:
    """The field and the value for the card that I show."""
    shows = seen.entry.shows if isinstance(seen.entry, Suggestion) else ()
    mine = [(setup.players.index(player), card) for player, card in shows if player == setup.me and card]
    return next((f"shown-{seat}={card.category}" for seat, card in mine), None)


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
    visit.play.asks_before_repeating = bool(visit.form.text("once"))
    return save(visit, _turn(visit.form, visit.play.as_written.setup))


def save_note(visit: CluedoVisit) -> Reply:
    setup, form = visit.play.as_written.setup, visit.form
    owner, cards = form.pick("owner", setup.owners), tuple(form.picks("card", setup.deck.cards))
    return save(visit, form.pick("kind", notes_of(owner, cards)))


def notes_of(owner: str, cards: tuple[Card, ...]) -> list[Entry]:
    """Each kind of note about these cards, in the order of the form."""
    notes = [Note(owner, "has", cards), Note(owner, "lacks", cards), Note(owner, "has one of", cards)]
    return [*notes, Hand(owner, cards), Reveal(owner, cards)]


REVEALS = [type(note) for note in notes_of("", ())].index(Reveal)
"""The kind of note that a form sends for a hand that is revealed after the game."""


def save(visit: CluedoVisit, entry: Entry, go: str | None = None) -> Reply:
    """As a new entry, or in place of the one that the form corrects."""
    play = visit.play
    if visit.form.text("line"):
        change = play.correct(journal_pages.line_number(visit), entry, offer=visit.offer)
        return with_news(visit, change, play.told(change), journal_pages.way_back(visit, "history"))
    return say_added(visit, play.enter(entry, offer=visit.offer), go)


def say_added(visit: CluedoVisit, change: Change[Game], go: str | None = None) -> Reply:
    return with_news(visit, change, [*visit.play.added(change), *visit.play.mended(change)], go)


def with_news(visit: CluedoVisit, change: Change[Game], told: list[str], go: str | None = None) -> Reply:
    news = words.news(visit.play.news(change), said=told[0])
    matters = [*news.headline, *told[: journal_pages.MOST_IN_SIGHT], *visit.play.warnings(change), *news.found]
    forgot = visit.play.who_forgot(change)
    matters += map(grounds_words.may_forget_again, forgot)
    links = [(_("Mark {player} as forgetful", player=player), "players") for player in forgot]
    rest = [*told[journal_pages.MOST_IN_SIGHT :], *news.rest]
    return Reply([*matters, *rest], go, headline=bool(news.headline), in_sight=len(matters), links=links)


@link.register
def _tick_again(remedy: TickAgain, visit: CluedoVisit) -> Link:
    label = _("Tick the cards of {player} again", player=remedy.owner)
    return label, journal_pages.edit_address(visit, remedy.line or 1, back="")
