"""The form that starts a game of Cluedo, and that changes its set-up later."""

from collections.abc import Sequence

from assistant.cluedo.opening import NewGame
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.board import BOARDS
from assistant.cluedo.rules.deck import EDITIONS, SUSPECT, Deck, edition, usual_edition
from assistant.cluedo.rules.setup import MOST_PLAYERS
from assistant.cluedo.solve.findings import keys
from assistant.cluedo.words.game import still_to_note
from assistant.journal.refusal import Illegal
from assistant.language import _
from assistant.web import game_pages, journal_pages
from assistant.web.cluedo.entries import CluedoVisit, with_news
from assistant.web.form import Form
from assistant.web.visit import Page, Reply


def new_game_page() -> Page:
    return Page("cluedo/set-up-fields", _fields(NewGame((), edition(usual_edition()), face_down=None)))


def set_up_page(visit: CluedoVisit) -> Page:
    game = visit.play.as_written
    fields = _fields(NewGame.of(game))
    if visit.form.text("deal"):
        fields |= {"only_the_deal": True, "address": "set-up?back=./&deal=yes"}
    return game_pages.set_up_page(visit, date=game.setup.date, **fields)


def _fields(chosen: NewGame) -> dict[str, object]:
    return {"chosen": chosen, "decks": _decks(chosen.deck), "rules": RULES, "boards": BOARDS, "seats": MOST_PLAYERS}


def _decks(in_use: Deck | None = None) -> Sequence[Deck]:
    return [*map(edition, EDITIONS), *([in_use] if in_use and not in_use.edition else [])]


def new_game(form: Form, in_use: Deck | None = None) -> NewGame:
    seats, deck = form.seats(), form.pick("edition", _decks(in_use))
    hand, face_up = (keys(form.picks(f"{name}-{deck.edition or 'own'}", deck.cards)) for name in ("hand", "up"))
    if hand and not seats.chosen:
        raise Illegal('Tap "Me" beside your name, so that these cards have an owner.')
    return NewGame(
        seats.players,
        deck,
        me=seats.chosen,
        hand=hand,
        cards=[form.number(f"size-{seat}") for seat in seats.named if form.text(f"size-{seat}")],
        rules=form.texts("rule"),
        face_up=face_up,
        face_down=form.number("face-down") if form.text("face-down") else None,
        event=form.text("event"),
        forgetful=[name for seat, name in seats.named.items() if seat in form.texts("forgetful")],
        board=form.text("board"),
        pawn=next(iter(keys(form.picks(f"pawn-{deck.edition or 'own'}", deck.categories[SUSPECT]))), ""),
    )


def save_set_up(visit: CluedoVisit) -> Reply:
    form, setup = visit.form, visit.play.as_written.setup
    names = form.seats().in_place_of(setup.players)
    change = visit.play.set_up(new_game(form, setup.deck), form.date("date"), names, offer=visit.offer)
    return with_news(visit, change, visit.play.told(change), journal_pages.way_back(visit, "more"))


def rematched(visit: CluedoVisit, new: CluedoPlay) -> tuple[list[str], str]:
    """It opens on the set-up if there are cards to note."""
    said = [_("Tap your new cards, then save.")] if new.game.setup.me else []
    said += still_to_note(visit.play.as_written, new.game)
    return said, "set-up?back=./&deal=yes" if said else ""
