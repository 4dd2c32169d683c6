"""The form that starts a game of Cluedo, and that changes its set-up later."""

from collections.abc import Sequence

from assistant.cluedo.opening import NewGame, successors, with_names
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.board import BOARDS
from assistant.cluedo.rules.deck import CATEGORIES, EDITIONS, Deck, edition, usual_edition
from assistant.cluedo.rules.setup import MOST_PLAYERS
from assistant.cluedo.rules.ways import WayToPlay
from assistant.cluedo.solve.findings import keys
from assistant.cluedo.words.game import still_to_note
from assistant.journal.lines import items
from assistant.journal.refusal import Illegal
from assistant.storage.interface import Storage
from assistant.web import game_pages, journal_pages
from assistant.web.answers import saved
from assistant.web.cluedo.entries import CluedoVisit
from assistant.web.form import Form
from assistant.web.visit import Page, Reply
from assistant.words.language import _

NO_CARDS_YET = Deck(None, ())
THE_DEAL = "set-up?back=./&deal=yes"


def new_game_page(storage: Storage) -> Page:
    return Page("cluedo/set-up-fields", _fields(NewGame((), edition(usual_edition()), face_down=None)))


def set_up_page(visit: CluedoVisit) -> Page:
    game = visit.play.analysis.as_written
    fields = _fields(NewGame.of(game))
    if visit.form.text("deal"):
        fields |= {"only_the_deal": True, "address": THE_DEAL}
    return game_pages.set_up_page(visit, date=game.setup.date, **fields)


def _fields(chosen: NewGame) -> dict[str, object]:
    return {"chosen": chosen, "decks": _decks(chosen.deck), "rules": RULES, "boards": BOARDS, "seats": MOST_PLAYERS}


def _decks(in_use: Deck = NO_CARDS_YET) -> Sequence[Deck]:
    """The last is the table's own."""
    return [*map(edition, EDITIONS), NO_CARDS_YET if in_use.edition else in_use]


def new_game(form: Form, in_use: Deck = NO_CARDS_YET) -> NewGame:
    seats, shown = form.seats(), form.pick("edition", _decks(in_use))
    deck = shown if shown.edition else with_names(shown, [_own_cards(form, category) for category in CATEGORIES])
    now = successors(shown, deck)

    def tapped(name: str) -> list[str]:
        return keys(now[card] for card in form.picks(f"{name}-{shown.edition or 'own'}", shown.cards) if card in now)

    hand, face_up = tapped("hand"), tapped("up")
    if hand and not seats.chosen:
        raise Illegal('Tap "Me" beside your name, so that these cards have an owner.')
    way = next(iter(form.picks("way", list(WayToPlay))), None)
    if way in (WayToPlay.ASSISTANT, WayToPlay.FAIR_PLAY) and not form.text("chosen"):
        raise Illegal('Tap "Me" beside your name. If you do not play, say so under “More players, or only looking on”.')
    return NewGame(
        seats.players,
        deck,
        me=seats.chosen,
        hand=hand,
        cards=[form.number(f"size-{seat}") if form.text(f"size-{seat}") else None for seat in seats.named],
        rules=form.texts("rule"),
        face_up=face_up,
        face_down=form.number("face-down") if form.text("face-down") else None,
        event=form.text("event"),
        forgetful=[name for seat, name in seats.named.items() if seat in form.texts("forgetful")],
        board=form.text("board"),
        pawn=next(iter(tapped("pawn")), ""),
        way=way,
    )


def _own_cards(form: Form, category: str) -> list[str]:
    """A name a line, or with commas between them."""
    return [name for line in form.lines(category) for name in items(line)]


def opens_on(play: CluedoPlay) -> str:
    """My cards can be tapped only once the deck is known."""
    setup = play.game.setup
    return THE_DEAL if setup.me and not setup.deck.edition else ""


def save_set_up(visit: CluedoVisit) -> Reply:
    form, setup = visit.form, visit.play.analysis.as_written.setup
    names = form.seats().in_place_of(setup.players)
    outcome = visit.play.set_up(new_game(form, setup.deck), form.date("date"), names, offer=visit.offer)
    return journal_pages.changed(visit, outcome, "more")


def save_way(visit: CluedoVisit) -> Reply:
    return saved(visit, visit.play.switch(visit.form.pick("way", list(WayToPlay))), go="./")


def rematched(visit: CluedoVisit, new: CluedoPlay) -> tuple[list[str], str]:
    """It opens on the set-up if there are cards to note."""
    said = [_("Tap your new cards, then save.")] if new.game.setup.me else []
    said += still_to_note(visit.play.analysis.as_written, new.game)
    return said, THE_DEAL if said else ""
