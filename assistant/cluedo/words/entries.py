"""Cards, owners, places and moments as a player names them."""

from collections.abc import Iterable, Sequence

from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import SUSPECT, UNHEARD, Card, Deck
from assistant.cluedo.rules.entries import Accusation, Fact, Hand, Reveal, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE, TABLE
from assistant.cluedo.rules.ways import WayToPlay
from assistant.words.language import _, either, ngettext, together

SIGNS = {"yes": "✓", "no": "✗", "maybe": "?", "blank": ""}


def way_name(way: WayToPlay) -> str:
    return {
        WayToPlay.ASSISTANT: _("Assistant"),
        WayToPlay.FAIR_PLAY: _("Fair play"),
        WayToPlay.PLAIN_SHEET: _("Plain sheet"),
    }[way]


def label(card: Card) -> str:
    return f"{card.face} {card}".strip()


def labels(cards: Iterable[Card]) -> str:
    return ", ".join(map(label, cards))


def all_of(cards: Iterable[Card]) -> str:
    """Within a sentence. The three cards of a question or a solution go without an "and", as the table says them."""
    return together(list(map(label, cards)))


def any_of(cards: Iterable[Card]) -> str:
    return either(list(map(label, cards)))


def short_name(card: Card, deck: Deck) -> str:
    """A suspect of a box goes by the surname, unless another has it too."""
    surnames = [str(suspect).split()[-1] for suspect in deck.categories[SUSPECT]]
    surname = str(card).split()[-1]
    return surname if deck.edition and card.category == SUSPECT and surnames.count(surname) == 1 else str(card)


def asks(turn: Suggestion) -> str:
    cards = [label(card) if card else UNHEARD for card in turn.by_category]
    return _("{player} suggests {cards}.", player=turn.asker, cards=", ".join(cards))


def subject(owner: str) -> str:
    """The owner at the start of a sentence."""
    return {ENVELOPE: _("The envelope"), TABLE: _("The table")}.get(owner, owner)


def mention(owner: str) -> str:
    """The owner inside a sentence."""
    return {ENVELOPE: _("the envelope"), TABLE: _("the table")}.get(owner, owner)


def holding(owner: str, cards: Sequence[Card], holds: bool) -> str:
    if holds:
        return _("{owner} has {cards}.", owner=subject(owner), cards=all_of(cards))
    if len(cards) == 1:
        return _("{owner} does not have {card}.", owner=subject(owner), card=label(cards[0]))
    return _("{owner} has none of {cards}.", owner=subject(owner), cards=any_of(cards))


def clause(fact: Fact) -> str:
    return _("{owner} holds one of {cards}.", owner=subject(fact.owner), cards=any_of(fact.cards))


def where(place: Place) -> str:
    if not place.room:
        return _("in a corridor")
    room = label(place.room)
    if steps := place.steps_left:
        return ngettext("{n} step from the {room}", "{n} steps from the {room}", steps, room=room)
    return _("summoned to the {room}", room=room) if place.summoned else _("in the {room}", room=room)


def when(line: int, game: Game) -> str:
    """When the entry on this line took place, as in "on turn 2"."""
    match game.entry(line), game.turn_at(line):
        case Suggestion() | Accusation(), turn:
            return _("on turn {turn}", turn=turn)
        case Hand(), _turn:
            return _("at the deal")
    return after(line, game)


def after(line: int, game: Game) -> str:
    turn = game.turn_at(line)
    return _("after turn {turn}", turn=turn) if turn else _("before the first turn")


def names_of_entries(lines: Iterable[int], game: Game) -> list[str]:
    def name(line: int) -> str:
        match game.entry(line):
            case Suggestion() | Accusation():
                return _("turn {turn}", turn=game.turn_at(line))
            case Hand(owner) | Reveal(owner):
                return _("the cards of {owner}", owner=mention(owner))
        return _("the note {after}", after=after(line, game))

    return list(dict.fromkeys(map(name, lines)))


def had(fact: Fact) -> str:
    """Part of a sentence, in the past. The fact is of the kind "one" or "none"."""
    values, count = {"owner": mention(fact.owner), "cards": any_of(fact.cards)}, len(fact.cards)
    if fact.holds == "none":
        return ngettext("{owner} did not have {cards}", "{owner} had none of {cards}", count, **values)
    return ngettext("{owner} had {cards}", "{owner} had one of {cards}", count, **values)
