"""What happens between the questions: a move, a card that is seen, somebody who leaves, and the check."""

from collections.abc import Sequence

from assistant.cluedo.notation.understanding import Looked
from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.check import Look
from assistant.cluedo.rules.deck import ROOM
from assistant.cluedo.rules.entries import Hand, Leaves, Returns, Sighting
from assistant.cluedo.rules.progress import NoteReturn
from assistant.journal.refusal import Illegal, Stale
from assistant.journal.undo import digest
from assistant.web.answers import Link, link, saved
from assistant.web.cluedo.entries import CluedoVisit, cards_in, save
from assistant.web.templating import offer_to_templates
from assistant.web.visit import Reply
from assistant.words.language import N_, _


def save_sighting(visit: CluedoVisit) -> Reply:
    form, setup = visit.form, visit.play.analysis.as_written.setup
    owner, cards = form.pick("owner", setup.owners, N_("Tap whose cards these are.")), cards_in(form, setup)
    if not form.text("viewer"):
        raise Illegal("Say who saw it.")
    return save(visit, Sighting(tuple(form.picks("viewer", setup.players)), owner, cards), go="./")


def save_leaving(visit: CluedoVisit) -> Reply:
    form, setup = visit.form, visit.play.analysis.as_written.setup
    player, fate = form.pick("player", setup.players, N_("Tap who leaves.")), form.text("cards")
    if not fate:
        raise Illegal("Say what becomes of their cards.")
    gets = Hand(setup.as_me(), tuple(form.picks("got", setup.deck.cards))) if form.text("got") else None
    entry = Leaves(player, shared=fate == "shared", gets=gets)
    if fate != "open":
        return save(visit, entry, go="./")
    if not (laid_open := form.picks("open", setup.deck.cards)):
        raise Illegal("Tap the cards that are laid open.")
    return saved(visit, visit.play.leave(entry, laid_open, offer=visit.offer), go="./")


def save_return(visit: CluedoVisit) -> Reply:
    return save(visit, Returns(visit.form.pick("player", visit.play.game.setup.players)), go="./")


def save_forgetful(visit: CluedoVisit) -> Reply:
    player = visit.form.pick("player", visit.play.game.setup.players)
    return saved(visit, visit.play.set_forgetful(player, on=bool(visit.form.text("on")), offer=visit.offer), go="./")


def save_check(visit: CluedoVisit) -> Reply:
    """The answer is to the check that was on screen, or it is not saved."""
    play, form, setup = visit.play, visit.form, visit.play.game.setup
    if form.text("check") != mark_of(play.analysis.check()):
        raise Stale
    if mine := form.picks("mine", setup.deck.cards):
        return saved(visit, play.own_up(Look(setup.as_me(), tuple(mine)), offer=visit.offer), go="./")
    if found := form.picks("has-one", setup.players):
        return saved(visit, play.answer_the_check(Looked(found[0], has_one=True), offer=visit.offer), go="./")
    return saved(visit, play.confirm(play.analysis.check(), offer=visit.offer), go="./")


def mark_of(check: Sequence[Look]) -> str:
    return digest([repr(look) for look in check])[:12]


offer_to_templates(mark_of_the_check=mark_of)


@link.register
def _note_return(remedy: NoteReturn, visit: CluedoVisit) -> Link:
    return _("{player} is back", player=remedy.player), "players"


def save_place(visit: CluedoVisit) -> Reply:
    """Without a room, it is a corridor."""
    form, rooms = visit.form, visit.play.game.setup.deck.categories[ROOM]
    room = next(iter(form.picks("room", rooms)), None)
    place = Place(room, form.number("steps") if form.text("steps") else 0, summoned=bool(form.text("summoned")))
    return saved(visit, visit.play.stand(place), go="./")
