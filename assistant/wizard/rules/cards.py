"""Wizard's cards: those in four colours, or the North American ones in ordinary suits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from assistant.journal.refusal import Illegal
from assistant.words.language import _

DECK_SIZE = 60
NO_TRUMP = "none"
COLOURS = ("blue", "green", "red", "yellow")
SUITS = ("hearts", "diamonds", "clubs", "spades")
"""They are colours like the others, in a deck of their own."""
COURTS = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
"""In the ordinary suits, by rank."""
NAMED_COLOUR_RANKS = {"juggler": 7.5, "cloud": 9.75}
"""The cards whose player names a colour."""


@dataclass(frozen=True)
class Card:
    """Two cards are equal if they are the same piece of card, whatever their player declared."""

    kind: str
    """"number", "wizard", "jester", or the name of an anniversary card."""
    colour: str | None = None
    rank: float = 0
    plays_as: "Card | None" = field(default=None, compare=False)
    """The Shapeshifter's wizard or jester, or the turned-up card that the Vampire copies."""
    or_suit: str | None = field(default=None, compare=False)
    """5H is the humans' 5, and among ordinary suits the five of hearts."""

    @property
    def face(self) -> "Card":
        """What it counts as in a trick."""
        return self.plays_as.face if self.plays_as else self

    @property
    def key(self) -> str:
        if self.kind != "number":
            return "-".join(filter(None, (self.kind, self.colour, self.plays_as.key if self.plays_as else None)))
        is_court = self.colour in SUITS and self.rank in COURTS
        return f"{self.colour}-{COURTS[int(self.rank)]}" if is_court else f"{self.colour}{self.rank}"

    def __str__(self) -> str:
        """In the reader's language."""
        if self.kind != "number":
            declared = colour_name(self.colour) if self.colour else self.plays_as
            return f"{_kind_name(self.kind)} ({declared})" if declared else _kind_name(self.kind)
        if self.colour in SUITS:
            courts = {11: _("jack"), 12: _("queen"), 13: _("king"), 14: _("ace")}
            return _("{rank} of {suit}", rank=courts.get(int(self.rank), self.rank), suit=colour_name(self.colour))
        return _("{colour} {rank}", colour=colour_name(self.colour or NO_TRUMP), rank=self.rank)

    def in_ordinary_suits(self) -> "Card":
        plays_as = self.plays_as and self.plays_as.in_ordinary_suits()
        return replace(self, colour=self.or_suit or self.colour, plays_as=plays_as)


def colour_name(key: str) -> str:
    names = {"blue": _("blue"), "green": _("green"), "red": _("red"), "yellow": _("yellow"), NO_TRUMP: _("none")}
    suits = {"hearts": _("hearts"), "diamonds": _("diamonds"), "clubs": _("clubs"), "spades": _("spades")}
    return (names | suits)[key]


def _kind_name(kind: str) -> str:
    names = {
        "wizard": _("wizard"),
        "jester": _("jester"),
        "dragon": _("Dragon"),
        "fairy": _("Fairy"),
        "bomb": _("Bomb"),
        "juggler": _("Juggler"),
        "cloud": _("Cloud"),
        "shapeshifter": _("Shapeshifter"),
        "werewolf": _("Werewolf"),
        "witch": _("Witch"),
        "vampire": _("Vampire"),
    }
    return names[kind]


def ranks_of(colour: str) -> range:
    return range(2, 15) if colour in SUITS else range(1, 14)


def deck_of(colours: Sequence[str]) -> list[Card]:
    numbers = [Card("number", colour, rank) for colour in colours for rank in ranks_of(colour)]
    return [*numbers, *[Card("wizard"), Card("jester")] * 4]


def special_cards(colours: Sequence[str]) -> list[Card]:
    """Each way to play one to a trick, but for the Vampire, which can copy any card."""
    shapes = [Card("shapeshifter", plays_as=Card(kind)) for kind in ("wizard", "jester")]
    named = [Card(kind, colour, rank) for kind, rank in NAMED_COLOUR_RANKS.items() for colour in colours]
    return [*map(Card, ("dragon", "fairy", "bomb", "witch")), *shapes, *named]


def is_left(card: Card, on_the_table: Iterable[Card]) -> bool:
    try:
        check_copies([*on_the_table, card])
    except Illegal:
        return False
    return True


def check_copies(cards: Iterable[Card]) -> None:
    """Refuse more copies of a card than a deck has. What the Vampire copies is on the table too."""
    played = list(cards)
    turned_up = [card.plays_as for card in played if card.kind == "vampire" and card.plays_as]
    as_printed = [card if card.kind == "number" else Card(card.kind) for card in [*played, *turned_up]]
    for card, copies in Counter(as_printed).items():
        if copies > (most := 4 if card.kind in ("wizard", "jester") else 1):
            raise Illegal(
                "{card} is there {copies} times, and the deck has {most}.", card=card, copies=copies, most=most
            )
