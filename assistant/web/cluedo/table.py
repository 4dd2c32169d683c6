"""What happens at the table between the questions: a card is seen, somebody leaves, forgets, or is asked again."""

from assistant.cluedo.rules.entries import Hand, Leaves, Returns, Sighting
from assistant.cluedo.rules.progress import NoteReturn
from assistant.cluedo.solve.findings import keys
from assistant.journal.refusal import Illegal, Stale
from assistant.language import _
from assistant.web.cluedo.entries import CluedoVisit, save, say_added, with_news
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
    if fate == "shared" and not gets and setup.me in set(visit.play.as_written.at_the_table) - {player}:
        raise Illegal('Tap the cards that you got, or "No card".')
    if fate != "open":
        return save(visit, entry, go="./")
    if not (laid_open := form.picks("open", setup.deck.cards)):
        raise Illegal("Tap the cards that are laid open.")
    return say_added(visit, visit.play.leave(entry, laid_open, offer=visit.offer), go="./")


def save_return(visit: CluedoVisit) -> Reply:
    return save(visit, Returns(visit.form.pick("player", visit.play.game.setup.players)), go="./")


def save_forgetful(visit: CluedoVisit) -> Reply:
    player = visit.form.pick("player", visit.play.game.setup.players)
    change = visit.play.set_forgetful(player, on=bool(visit.form.text("on")), offer=visit.offer)
    return with_news(visit, change, visit.play.told(change), go="./")


def save_check(visit: CluedoVisit) -> Reply:
    """The answer is to the cards that were on screen, or it is not saved."""
    play, setup = visit.play, visit.play.game.setup
    [check] = play.checks(visit.form.pick("player", setup.players))
    if visit.form.texts("card") != keys(check.cards):
        raise Stale
    return say_added(visit, play.retract(check) if visit.form.text("has") else play.confirm([check]))


@link.register
def _note_return(remedy: NoteReturn, visit: CluedoVisit) -> Link:
    return _("{player} is back", player=remedy.player), "players"
