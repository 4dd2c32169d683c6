"""What can happen in a game, and the facts that each entry states."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, assert_never

from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import Card, Deck, Triple
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup
from assistant.cluedo.rules.ways import WayToPlay


@dataclass(frozen=True)
class _Written:
    line: int = field(default=0, kw_only=True, compare=False)


@dataclass(frozen=True)
class Hand(_Written):
    """All the cards of one owner."""

    owner: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Note(_Written):
    owner: str
    verb: Literal["has", "lacks", "has one of"]
    cards: tuple[Card, ...]


class Show(NamedTuple):
    player: str
    card: Card | None = None


@dataclass(frozen=True)
class Suggestion(_Written):
    """A question. Whoever had to answer, and neither showed nor was skipped, passed."""

    asker: str
    cards: tuple[Card, ...]
    """The suspect, the weapon and the room, without any that I did not catch."""
    shows: tuple[Show, ...] = ()
    skipped: tuple[str, ...] = ()

    @property
    def by_category(self) -> tuple[Card | None, ...]:
        heard = {card.category: card for card in self.cards}
        return tuple(map(heard.get, range(3)))

    @property
    def whole(self) -> Triple | None:
        """None if I did not catch every card."""
        return (self.cards[0], self.cards[1], self.cards[2]) if self.cards[2:] else None

    def may_have_named(self, deck: Deck) -> tuple[Card, ...]:
        """A card that I did not catch may be any of its category."""
        named = zip(self.by_category, deck.categories, strict=True)
        return self.whole or tuple(card for heard, any_of in named for card in ([heard] if heard else any_of))

    def filled_in(self) -> "Suggestion":
        """A card that was shown was also asked for, even if I did not catch it then."""
        shown = {card.category: card for _player, card in self.shows if card}
        cards = (heard or shown.get(category) for category, heard in enumerate(self.by_category))
        return self if self.whole else replace(self, cards=tuple(filter(None, cards)))

    def showing(self, player: str, card: Card | None) -> "Suggestion":
        """With this as the card that the player showed."""
        return replace(self, shows=tuple(Show(player, card) if s.player == player else s for s in self.shows))

    def skipping(self, *players: str) -> "Suggestion":
        """With nothing known of these players' answers."""
        return replace(self, skipped=(*self.skipped, *players))

    def passed(self, setup: Setup, away: Collection[str]) -> tuple[str, ...]:
        """`away` are the players who had left the table by then."""
        asked = setup.answering(self.asker)
        showed = [show.player for show in self.shows]
        if showed and not setup.everyone_answers:
            asked = asked[: asked.index(showed[0])]
        return tuple(player for player in asked if player not in (*showed, *self.skipped, *away))


@dataclass(frozen=True)
class Accusation(_Written):
    accuser: str
    cards: Triple
    right: bool


@dataclass(frozen=True)
class Stands(_Written):
    """Where a player's pawn is. It says nothing of the cards."""

    player: str
    place: Place


@dataclass(frozen=True)
class Leaves(_Written):
    """The player neither asks nor answers from here on."""

    player: str
    shared: bool = False
    """Their cards went, unseen, to the others."""
    gets: Hand | None = None
    """All that one of those others was given, which may be nothing."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.gets.cards if self.gets else ()

    def leaves_my_share_unsaid(self, me: str | None, at_the_table: Collection[str]) -> bool:
        return self.shared and not self.gets and me != self.player and me in at_the_table


@dataclass(frozen=True)
class Returns(_Written):
    """The player takes up their cards again."""

    player: str


@dataclass(frozen=True)
class Sighting(_Written):
    """Cards that were shown outside a question."""

    viewers: tuple[str, ...]
    """None of them: everyone saw."""
    owner: str
    cards: tuple[Card, ...]

    def is_seen_by(self, player: str | None) -> bool:
        return not self.viewers or player in (*self.viewers, self.owner)


@dataclass(frozen=True)
class Reveal(_Written):
    """Cards seen after the game: for the review, never for deduction."""

    owner: str
    cards: tuple[Card, ...]


Tick = Literal["yes", "no", "maybe", "blank"]


@dataclass(frozen=True)
class Pencil(_Written):
    """A mark that I make myself on a plain sheet. It may be a hunch, so it is never a fact."""

    card: Card
    tick: Tick
    owner: str = ENVELOPE


@dataclass(frozen=True)
class Switch(_Written):
    """From here on, I play another way."""

    way: WayToPlay


@dataclass(frozen=True)
class End(_Written):
    winner: str = ""
    """For a game of which nothing else is known."""


Entry = Hand | Note | Suggestion | Accusation | Stands | Leaves | Returns | Sighting | Reveal | Pencil | Switch | End


def as_all_saw_it(entry: Entry) -> Entry | None:
    """None for what the others at the table do not know."""
    match entry:
        case Suggestion(shows=shows):
            return replace(entry, shows=tuple(Show(player) for player, _card in shows))
        case Leaves():
            return replace(entry, gets=None)
        case Accusation() | Returns() | End() | Sighting(viewers=()):
            return entry
    return None


class Fact(NamedTuple):
    """Of these cards, the owner holds at least "one", "none", or "not all"."""

    owner: str
    holds: Literal["one", "none", "not all"]
    cards: tuple[Card, ...]
    line: int = 0


def facts_of(entry: Entry, setup: Setup, away: Collection[str]) -> Iterator[Fact]:
    """All that it states, of the hands as they were at that moment."""
    line = entry.line
    match entry:
        case Hand(owner, cards):
            yield from (Fact(owner, "one", (card,), line) for card in cards)
            yield Fact(owner, "none", tuple(c for c in setup.deck.cards if c not in cards + setup.face_up), line)
        case Note(owner, "has", cards) | Sighting(_, owner, cards) | Leaves(owner, gets=Hand(_, cards)):
            yield from (Fact(owner, "one", (card,), line) for card in cards)
        case Note(owner, verb, cards):
            # In an entry, the table is its face-down cards only.
            meant = tuple(card for card in cards if owner != TABLE or card not in setup.face_up)
            if meant:
                yield Fact(owner, "none" if verb == "lacks" else "one", meant, line)
        case Suggestion(_, cards, shows):
            named = entry.may_have_named(setup.deck)
            yield from (Fact(player, "none", cards, line) for player in entry.passed(setup, away) if cards)
            yield from (Fact(player, "one", (card,) if card else named, line) for player, card in shows)
            yield from shown_for_sure(entry, setup, away)
        case Accusation(_, cards, True):
            yield from (Fact(ENVELOPE, "one", (card,), line) for card in cards)
        case Accusation(_, cards):
            yield Fact(ENVELOPE, "not all", cards, line)
        case Stands() | Leaves() | Returns() | Reveal() | Pencil() | Switch() | End():
            pass
        case _:
            assert_never(entry)


def shown_for_sure(turn: Suggestion, setup: Setup, away: Collection[str] = ()) -> Iterator[Fact]:
    """Where everyone answers, a card that I did not catch explains only one answer. The others showed heard cards."""
    unseen = [player for player, card in turn.shows if not card]
    if turn.whole or not unseen[1:]:
        return
    heard = tuple(card for card in turn.cards if card not in dict(turn.shows).values())
    surely_shown = len(unseen) - turn.by_category.count(None)
    if heard and surely_shown == len(heard):
        # Someone who has left may have been dealt a card that is shown now.
        others = [owner for owner in setup.owners if owner not in (*unseen, *away)]
        yield from (Fact(owner, "none", heard, turn.line) for owner in others)
    elif heard and surely_shown > 0:
        yield Fact(ENVELOPE, "not all", heard, turn.line)
