"""What happens at the table between the questions: a card is seen, or somebody leaves."""

from assistant.cluedo.rules.entries import Hand, Leaves, Returns, Sighting
from assistant.cluedo.rules.progress import NoteReturn
from assistant.journal.refusal import Illegal
from assistant.language import _
from assistant.web.cluedo.entries import CluedoVisit, save, say_added
from assistant.web.refusals import Link, link
from assistant.web.visit import Reply


def save_sighting(visit: CluedoVisit) -> Reply:
    form, setup = visit.form, visit.play.as_written.setup
    owner, cards = form.pick("owner", setup.owners), tuple(form.picks("card", setup.deck.cards))
    if not form.text("viewer"):
        raise Illegal("Say who saw it.")
    return save(visit, Sighting(tuple(form.picks("viewer", setup.players)), owner, cards), go="./")


def save_leaving(visit: CluedoVisit) -> Reply:
    form, setup = visit.form, visit.play.as_written.setup
    player, fate = form.pick("player", setup.players), form.text("cards")
    gets = Hand(setup.as_me(), tuple(form.picks("got", setup.deck.cards))) if form.text("got") else None
    entry = Leaves(player, shared=fate == "shared", gets=gets)
    if fate != "open":
        return save(visit, entry, go="./")
    if not (laid_open := form.picks("open", setup.deck.cards)):
        raise Illegal("Tap the cards that are laid open.")
    return say_added(visit, visit.play.leave(entry, laid_open, offer=visit.offer), go="./")


def save_return(visit: CluedoVisit) -> Reply:
    return save(visit, Returns(visit.form.pick("player", visit.play.game.setup.players)), go="./")


@link.register
def _note_return(remedy: NoteReturn, visit: CluedoVisit) -> Link:
    return _("{player} is back", player=remedy.player), "players"
