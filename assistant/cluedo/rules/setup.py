"""The set-up of a game: the deck, the seats, the size of the hands and the house rules."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.cluedo.rules.answering import EveryoneAnswers, rules_of
from assistant.cluedo.rules.board import Board, board_for
from assistant.cluedo.rules.deck import SUSPECT, Card, Deck
from assistant.cluedo.rules.ways import WayToPlay
from assistant.journal.names import Names
from assistant.journal.refusal import ChangeSetUp, Illegal

ENVELOPE = "envelope"
TABLE = "table"

PILES = Names({ENVELOPE: [ENVELOPE, "enveloppe"], TABLE: [TABLE]})
MOST_PLAYERS = 10


@dataclass(frozen=True)
class Setup:
    """An *owner* is a player's name, ENVELOPE, or TABLE where cards lie face up or face down."""

    deck: Deck
    players: tuple[str, ...]
    me: str | None = None
    cards: tuple[int | None, ...] | None = None
    """The size of each hand, as far as it was noted."""
    rules: frozenset[str] = frozenset()
    face_up: tuple[Card, ...] = ()
    face_down: int = 0
    date: datetime.date | None = None
    title: str = ""
    event: str = ""
    stated_board: str = ""
    stated_pawn: Card | None = None
    forgetful: tuple[str, ...] = ()
    """Their passes are likely, but are no facts."""
    way: WayToPlay | None = None
    """As it was chosen at the start, if it was."""

    @cached_property
    def board(self) -> Board | None:
        """None where any room may be named on any turn."""
        return board_for(self.stated_board or self.deck.board, self.deck)

    @cached_property
    def pawn(self) -> Card | None:
        """Mine. A player who goes by a suspect's name plays that pawn."""
        namesakes = [card for card in self.deck.names.exactly(self.me or "") if card.category == SUSPECT]
        return self.stated_pawn or next(iter(namesakes), None)

    @cached_property
    def everyone_answers(self) -> bool:
        stated = [rule.everyone_shows for rule in rules_of(self.rules) if rule.everyone_shows is not None]
        return stated[0] if stated else self.deck.everyone_answers

    @property
    def rules_in_force(self) -> list[str]:
        """With the one that the edition brings."""
        return sorted(self.rules | ({EveryoneAnswers.key} if self.everyone_answers else set()))

    @cached_property
    def owners(self) -> tuple[str, ...]:
        return (ENVELOPE, *self.players, *([TABLE] if self.face_up or self.face_down else []))

    @property
    def dealt(self) -> int:
        return len(self.deck.cards) - 3 - len(self.face_up) - self.face_down

    def size(self, owner: str) -> tuple[int, int]:
        """The least and the most cards that the owner holds."""
        if owner == ENVELOPE:
            return 3, 3
        if owner == TABLE:
            return (len(self.face_up) + self.face_down,) * 2
        if self.cards and (noted := self.cards[self.players.index(owner)]) is not None:
            return noted, noted
        known = [size for size in self.cards or () if size is not None]
        each, extra = divmod(self.dealt - sum(known), len(self.players) - len(known))
        return each, each + bool(extra)

    def answering(self, asker: str) -> tuple[str, ...]:
        """The other players, in the order in which they answer."""
        seat = self.players.index(asker)
        others = self.players[seat + 1 :] + self.players[:seat]
        for rule in rules_of(self.rules):
            others = rule.order(others)
        return others

    @cached_property
    def player_names(self) -> Names[str]:
        return Names.of(self.players)

    def as_me(self) -> str:
        """For what only a player can do."""
        if self.me is None:
            raise Illegal("This is for a player. Say who you are first.").remedied_by(
                ChangeSetUp(f"me {self.players[0]}")
            )
        return self.me

    def find_player(self, text: str) -> str:
        return self.player_names.find(text)

    def find_owner(self, text: str) -> str:
        """A player, the envelope or the table. The start of a player's name means the player."""
        if self.player_names.exactly(text) or not PILES.matching(text):
            return self.find_player(text)
        if not PILES.exactly(text) and self.player_names.matching(text):
            return self.find_player(text)
        if (pile := PILES.find(text)) not in self.owners:
            raise Illegal("No cards lie on the table.").remedied_by(ChangeSetUp("face-down 4"))
        return pile


def check_seats(deck: Deck, players: Sequence[str]) -> None:
    most = MOST_PLAYERS if len(deck.cards) > 21 else 6
    if not 2 <= len(players) <= most:
        raise Illegal(
            "A deck of {size} cards is for 2 to {most} players, not {count}.",
            size=len(deck.cards),
            most=most,
            count=len(players),
        )


def check_deal(setup: Setup) -> None:
    """Refuse a set-up for which the cards could not have been dealt."""
    if any(set(category) <= set(setup.face_up) for category in setup.deck.categories):
        raise Illegal("A whole category lies face up, so none of it can be in the envelope.")
    if setup.dealt < len(setup.players):
        raise Illegal("Too few cards are left to deal one to each of {count} players.", count=len(setup.players))


def check_sizes(setup: Setup, sizes: Sequence[int | None]) -> None:
    known = [size for size in sizes if size is not None]
    if len(sizes) != len(setup.players) or min(known, default=0) < 0:
        raise Illegal(
            "Expected a hand size for each of {count} players, and found: {sizes}.",
            count=len(setup.players),
            sizes=written_sizes(sizes) or "-",
        )
    if None not in sizes and sum(known) != setup.dealt:
        raise Illegal(
            "The hands must add up to {dealt} cards, and these add up to {total}.", dealt=setup.dealt, total=sum(known)
        )
    if sizes.count(None) and not _fit_an_even_deal(known, setup):
        raise Illegal(
            "{dealt} cards that are dealt round to {count} players do not give such hands. If they were dealt"
            " otherwise, give the size of every hand.",
            dealt=setup.dealt,
            count=len(setup.players),
        )


def _fit_an_even_deal(sizes: Sequence[int], setup: Setup) -> bool:
    """Only then do the sizes that were not noted follow from the others."""
    each, extra = divmod(setup.dealt, len(setup.players))
    return not Counter(sizes) - Counter({each + 1: extra, each: len(setup.players) - extra})


def written_sizes(sizes: Sequence[int | None]) -> list[str]:
    return ["?" if size is None else str(size) for size in sizes]
