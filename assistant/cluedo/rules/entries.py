"""What can happen in a game, and the facts that each entry states."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup


@dataclass(frozen=True)
class Entry:
    line: int = field(default=0, kw_only=True, compare=False)


@dataclass(frozen=True)
class Hand(Entry):
    """All the cards of one owner."""

    owner: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Note(Entry):
    owner: str
    verb: Literal["has", "lacks", "has one of"]
    cards: tuple[Card, ...]


class Show(NamedTuple):
    player: str
    card: Card | None = None


@dataclass(frozen=True)
class Suggestion(Entry):
    """A hypothesis. Whoever had to answer, and neither showed nor was skipped, passed."""

    asker: str
    cards: Triple
    shows: tuple[Show, ...] = ()
    skipped: tuple[str, ...] = ()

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
class Accusation(Entry):
    accuser: str
    cards: Triple
    right: bool


@dataclass(frozen=True)
class Stands(Entry):
    """Where a player's pawn is. It says nothing of the cards."""

    player: str
    place: Place


@dataclass(frozen=True)
class Leaves(Entry):
    """The player neither asks nor answers from here on."""

    player: str
    shared: bool = False
    """Their cards went, unseen, to the others."""
    gets: Hand | None = None
    """All that one of those others was given, which may be nothing."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.gets.cards if self.gets else ()


@dataclass(frozen=True)
class Returns(Entry):
    """The player takes up their cards again."""

    player: str


@dataclass(frozen=True)
class Sighting(Entry):
    """Cards that were shown outside a hypothesis."""

    viewers: tuple[str, ...]
    """None of them: everyone saw."""
    owner: str
    cards: tuple[Card, ...]

    def is_seen_by(self, player: str | None) -> bool:
        return not self.viewers or player in (*self.viewers, self.owner)


@dataclass(frozen=True)
class Reveal(Entry):
    """Cards seen after the game: for the review, never for deduction."""

    owner: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class End(Entry):
    pass


def renamed(entry: Entry, name: Callable[[str], str]) -> Entry:
    match entry:
        case Hand() | Note() | Reveal():
            return replace(entry, owner=name(entry.owner))
        case Leaves(player, _, Hand() as gets):
            return replace(entry, player=name(player), gets=replace(gets, owner=name(gets.owner)))
        case Stands() | Leaves() | Returns():
            return replace(entry, player=name(entry.player))
        case Sighting(viewers, owner):
            return replace(entry, viewers=tuple(map(name, viewers)), owner=name(owner))
        case Accusation():
            return replace(entry, accuser=name(entry.accuser))
        case Suggestion(asker, _, shows, skipped):
            shows = tuple(Show(name(player), card) for player, card in shows)
            return replace(entry, asker=name(asker), shows=shows, skipped=tuple(map(name, skipped)))
    return entry


def with_other_cards(entry: Entry, card: Callable[[Card], Card]) -> Entry:
    match entry:
        case Hand() | Note() | Reveal() | Sighting():
            return replace(entry, cards=tuple(map(card, entry.cards)))
        case Accusation(_, (suspect, weapon, room)):
            return replace(entry, cards=(card(suspect), card(weapon), card(room)))
        case Suggestion(_, (suspect, weapon, room), shows):
            shows = tuple(Show(player, card(shown) if shown else None) for player, shown in shows)
            return replace(entry, cards=(card(suspect), card(weapon), card(room)), shows=shows)
        case Stands(_, Place(room=Card() as room) as place):
            return replace(entry, place=place._replace(room=card(room)))
        case Leaves(gets=Hand(taker, cards)):
            return replace(entry, gets=Hand(taker, tuple(map(card, cards))))
    return entry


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
        case Note(owner, "has", cards) | Sighting(_, owner, cards):
            yield from (Fact(owner, "one", (card,), line) for card in cards)
        case Note(owner, verb, cards):
            # In an entry, the table is its face-down cards only.
            meant = tuple(card for card in cards if owner != TABLE or card not in setup.face_up)
            if meant:
                yield Fact(owner, "none" if verb == "lacks" else "one", meant, line)
        case Suggestion(_, cards, shows):
            yield from (Fact(player, "none", cards, line) for player in entry.passed(setup, away))
            yield from (Fact(player, "one", (card,) if card else cards, line) for player, card in shows)
        case Leaves(player, gets=Hand(_, cards)):
            yield from (Fact(player, "one", (card,), line) for card in cards)
        case Accusation(_, cards, True):
            yield from (Fact(ENVELOPE, "one", (card,), line) for card in cards)
        case Accusation(_, cards, False):
            yield Fact(ENVELOPE, "not all", cards, line)
