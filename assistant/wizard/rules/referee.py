"""Who takes a trick, what may be played, and the odds of an unseen card."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from assistant.journal.refusal import Choose, Illegal
from assistant.wizard.rules.card_names import of_one_deck
from assistant.wizard.rules.cards import COLOURS, NO_TRUMP, SUITS, Card, check_copies, deck_of
from assistant.wizard.rules.score import points
from assistant.wizard.rules.seating import MOST_PLAYERS, PUBLISHED_TABLES


@dataclass(frozen=True)
class Ruling:
    """Positions count from 0, in the order of play."""

    winner: int | None
    """None with the Bomb."""
    leads: int
    follow: str | None
    """The colour to follow."""
    reason: str
    """Why the leader's card is the best: fairy, dragon, wizard, trump, colour, jester or alone."""


# These set no colour to follow, and leave that to the next card. Lowest first.
_LOW_CARDS = ("bomb", "witch", "fairy", "jester")


def colour_to_follow(trick: Sequence[Card]) -> str | None:
    """None if a wizard or the Dragon comes before any colour, or no colour has been played yet."""
    return next((card.face.colour for card in trick if card.face.kind not in _LOW_CARDS), None)


def judge(trick: Sequence[Card], trump: str | None = None) -> Ruling:
    """Who takes the trick. The trump is any name of a colour, or None."""
    trick, trump = of_one_deck(trick, trump)
    if not 1 <= len(trick) <= MOST_PLAYERS:
        raise Illegal("A trick has 1 to {most} cards, not {count}.", most=MOST_PLAYERS, count=len(trick))
    check_copies(trick)
    trump, follow, kinds = _with_the_vampire(trick, trump), colour_to_follow(trick), [c.face.kind for c in trick]
    if "werewolf" in kinds:
        raise Illegal("The Werewolf is never in a trick: it is swapped for the turned-up card before the bidding.")

    def strength(card: Card) -> tuple[int, float, str]:
        if card.colour:
            tier = (4, "trump") if card.colour == trump else (3 if card.colour == follow else 2, "colour")
            return tier[0], card.rank, tier[1]
        if card.kind == "fairy" and "dragon" in kinds:
            return 7, 0, "fairy"
        if card.kind in _LOW_CARDS:
            return 1, _LOW_CARDS.index(card.kind), "jester" if card.kind == "jester" else "alone"
        return 6 if card.kind == "dragon" else 5, 0, card.kind

    best = max(range(len(trick)), key=lambda place: strength(trick[place].face))  # The first of equals.
    return Ruling(None if "bomb" in kinds else best, best, follow, strength(trick[best].face)[2])


def _with_the_vampire(trick: Sequence[Card], trump: str | None) -> str | None:
    """The Vampire tells which card is turned up, and so the trump."""
    copied = next((card.face for card in trick if card.kind == "vampire" and card.face.kind == "number"), None)
    if copied and trump not in (None, copied.colour):
        raise Illegal("The Vampire copies the turned-up card, which is of the trump colour.")
    return copied.colour if copied else trump


def playable(trick: Sequence[Card], hand: Sequence[Card]) -> list[Card]:
    """The cards of the hand that may be played next. Only numbered cards are bound to a colour."""
    check_copies([*trick, *hand])
    follow = colour_to_follow(trick)
    if not any(card.kind == "number" and card.colour == follow for card in hand):
        return list(hand)
    return [card for card in hand if card.kind != "number" or card.colour == follow]


@dataclass(frozen=True)
class Call:
    """All that the referee says of a trick, and of the next player's hand."""

    trick: Sequence[Card]
    ruling: Ruling | None
    is_complete: bool
    allowed: Sequence[Card]
    """Empty without a hand."""

    def to_json(self) -> dict[str, Any]:
        verdict = {name: getattr(self.ruling, name, None) for name in ("winner", "leads", "follow")}
        return verdict | ({"playable": [card.key for card in self.allowed]} if self.allowed else {})


def call(trick: Sequence[Card], hand: Sequence[Card], trump: str | None, players: int | None) -> Call:
    """Where the number of `players` is not known, a trick without a hand is complete once a table could be."""
    cards, trump = of_one_deck([*trick, *hand], trump)
    trick, hand = cards[: len(trick)], cards[len(trick) :]
    if hand and len(trick) >= (players or MOST_PLAYERS):
        raise Illegal("This trick is complete: nobody is left to play.")
    is_complete = not hand and len(trick) >= (players or min(PUBLISHED_TABLES))
    return Call(trick, judge(trick, trump) if trick else None, is_complete, playable(trick, hand) if hand else [])


@dataclass(frozen=True)
class Clairvoyance:
    winning: int
    unseen: int
    trump: str

    @property
    def chance(self) -> Fraction:
        return Fraction(self.winning, self.unseen)

    def expected(self, bid: int) -> Fraction:
        return self.chance * points(bid, 1) + (1 - self.chance) * points(bid, 0)

    @property
    def bid(self) -> int:
        return int(self.expected(1) > self.expected(0))

    def to_json(self) -> dict[str, Any]:
        counts, expected = {"winning": self.winning, "unseen": self.unseen}, [float(self.expected(n)) for n in (0, 1)]
        return {"chance": float(self.chance), **counts, "expected": expected, "bid": self.bid}


def clairvoyance(seen: Sequence[Card], place: int, turned_up: Card, trump: str | None = None) -> Clairvoyance:
    """The odds of my unseen card. `seen` is the others' cards in the order of play; `place` is mine, from 1."""
    if not 1 <= len(seen) < MOST_PLAYERS:
        raise Illegal(
            "Give the cards of the 1 to {most} other players, not {count}.", most=MOST_PLAYERS - 1, count=len(seen)
        )
    if not 1 <= place <= len(seen) + 1:
        raise Illegal("Your place is from 1 to {most}, not {place}.", most=len(seen) + 1, place=place)
    (*seen, turned_up), trump = of_one_deck([*seen, turned_up], trump)
    check_copies([*seen, turned_up])
    unseen = deck_of(SUITS if {trump, *(card.colour for card in (*seen, turned_up))} & set(SUITS) else COLOURS)
    for card in (*seen, turned_up):
        if card not in unseen:
            raise Illegal("These odds are for the standard 60 cards, without {card}.", card=card)
        unseen.remove(card)
    if turned_up.kind != "wizard":
        if trump not in (None, turned_up.colour or NO_TRUMP):
            raise Illegal("The turned-up card sets the trump, so no other can be named.")
        trump = turned_up.colour or NO_TRUMP
    elif trump in (None, NO_TRUMP):
        raise Illegal("A wizard is turned up, so the dealer picks a colour. Say which.").remedied_by(Choose("trump"))
    assert trump
    me = place - 1
    winning = sum(judge([*seen[:me], card, *seen[me:]], trump).winner == me for card in unseen)
    return Clairvoyance(winning, len(unseen), trump)
