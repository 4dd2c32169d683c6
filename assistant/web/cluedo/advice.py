"""The Advice tab, and saying on it where my pawn is."""

from urllib.parse import urlencode

from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import ROOM
from assistant.cluedo.rules.reach import Reach
from assistant.cluedo.words import advice as words
from assistant.web.cluedo.entries import CluedoVisit
from assistant.web.visit import Page, Reply


def advice_page(visit: CluedoVisit) -> Page:
    form, rooms = visit.form, visit.play.game.setup.deck.categories[ROOM]
    reach = Reach(form.picks("reach", rooms), roll=form.number("roll") if form.text("roll") else None)
    address = "advice?" + urlencode({name: form.texts(name) for name in ("reach", "roll")}, doseq=True)
    values = {"advice": visit.play.advice(reach), "reach": reach, "rooms": rooms, "words": words}
    return Page("cluedo/advice", values | {"address": address, "grounds": visit.play.grounds()})


def save_place(visit: CluedoVisit) -> Reply:
    """Without a room, it is a corridor."""
    form, rooms = visit.form, visit.play.game.setup.deck.categories[ROOM]
    room = next(iter(form.picks("room", rooms)), None)
    place = Place(room, form.number("steps") if form.text("steps") else 0, summoned=bool(form.text("summoned")))
    visit.play.stand(place)
    return Reply(go="./advice")
