"""The referee and the Clairvoyance odds, by tapping cards. Nothing is saved: the cards so far are in the address."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.journal.refusal import Refusal
from assistant.web.form import Form
from assistant.web.visit import Page
from assistant.web.wizard.players import WizardVisit
from assistant.wizard.rules import referee
from assistant.wizard.rules.card_names import read_card, read_trump
from assistant.wizard.rules.cards import COLOURS, SUITS, Card, is_left, ranks_of, special_cards
from assistant.wizard.rules.game import Game
from assistant.wizard.words import cards as words
from assistant.words.report import Lead


@dataclass(frozen=True)
class Picker:
    """The cards to tap: first a colour, then a number."""

    colours: Sequence[str]
    colour: str
    """The one that is open: the next card is most often of the same."""
    taken: Sequence[Card]

    @classmethod
    def of(cls, form: Form, game: Game, taken: Sequence[Card]) -> "Picker":
        colours = SUITS if form.text("suits") else game.colours or COLOURS
        return cls(colours, form.text("colour") if form.text("colour") in colours else colours[0], taken)

    def numbers(self, colour: str) -> list[Card]:
        """With the wizard and the jester, which fill up the last row."""
        return [*(Card("number", colour, rank) for rank in ranks_of(colour)), Card("wizard"), Card("jester")]

    @property
    def special(self) -> list[Card]:
        return special_cards(self.colours)

    def offers(self, card: Card) -> bool:
        return is_left(card, self.taken)


def _cards(form: Form, name: str, *, is_being_filled: bool = True) -> list[Card]:
    """Those of the page before, with the one that was tapped or without the last."""
    keys = form.texts(name)
    if is_being_filled and form.text("add"):
        keys.append(("vampire-" if form.text("vampire") else "") + form.text("add"))
    return list(map(read_card, keys[:-1] if is_being_filled and form.text("take-back") else keys))


def trick_page(visit: WizardVisit) -> Page:
    form, game = visit.form, visit.play.game
    noted = game.current and game.trump(game.current)
    trump = read_trump(form.text("trump")) if form.text("trump") else noted
    for_the_hand = form.text("for") == "hand"
    trick = _cards(form, "card", is_being_filled=not for_the_hand)
    hand = _cards(form, "held") if for_the_hand else []
    players = visit.play.in_the_order_of_a_trick(next(iter(form.picks("leader", game.players)), None))
    complete, leads_next = len(trick) >= len(players), None
    try:
        call = referee.call(trick, hand, trump, len(players)) if trump else None
        said = words.called(call, players) if call else []
        leads_next = players[call.ruling.leads] if call and call.ruling and complete else None
    except Refusal as refusal:
        said = [Lead(str(refusal))]
    values = {"trump": trump, "trick": trick, "hand": hand, "for_the_hand": for_the_hand, "complete": complete}
    return Page(
        "wizard/referee",
        values
        | {"order": players, "leads_next": leads_next, "said": said, "picker": Picker.of(form, game, [*trick, *hand])},
    )


def clairvoyance_page(visit: WizardVisit) -> Page:
    """The first card is the one turned up; the others' follow in the order of play."""
    form, game = visit.form, visit.play.game
    order, cards = (game.current or game.begun[0]).order, _cards(form, "card")
    me = next((seat for seat in order if str(seat) == form.text("me")), None)
    others = game.names(seat for seat in order if seat != me)
    needs_a_colour = bool(cards) and cards[0].kind == "wizard"
    trump = form.text("trump") if needs_a_colour else ""
    odds = None
    if me is not None and len(cards) > len(others) and (trump or not needs_a_colour):
        odds = referee.clairvoyance(cards[1 : len(others) + 1], order.index(me) + 1, cards[0], trump or None)
    values = {"order": order, "me": me, "others": others, "cards": cards, "trump": trump, "odds": odds}
    return Page(
        "wizard/clairvoyance", values | {"needs_a_colour": needs_a_colour, "picker": Picker.of(form, game, cards)}
    )
