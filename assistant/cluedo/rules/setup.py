"""The set-up of a game: the deck, the seats, the size of the hands and the house rules."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.cluedo.rules.answering import EveryoneAnswers, rules_of
from assistant.cluedo.rules.board import Board, board_for
from assistant.cluedo.rules.deck import SUSPECT, Card, Deck
from assistant.journal.names import Names
from assistant.journal.refusal import Illegal
from assistant.journal.remedies import ChangeSetUp

ENVELOPE = "envelope"
TABLE = "table"

MOST_PLAYERS = 10


@dataclass(frozen=True)
class Setup:
    """An *owner* is a player's name, ENVELOPE, or TABLE where cards lie face up or face down."""

    deck: Deck
    players: tuple[str, ...]
    me: str | None = None
    cards: tuple[int, ...] | None = None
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
        if self.cards:
            return (self.cards[self.players.index(owner)],) * 2
        each, extra = divmod(self.dealt, len(self.players))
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
        return Names({player: [player] for player in self.players})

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
        piles = Names({ENVELOPE: [ENVELOPE, "enveloppe"], TABLE: [TABLE]})
        if self.player_names.exactly(text) or not piles.matching(text):
            return self.find_player(text)
        if not piles.exactly(text) and self.player_names.matching(text):
            return self.find_player(text)
        if (pile := piles.find(text)) not in self.owners:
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


def check_sizes(setup: Setup, sizes: Sequence[int]) -> None:
    if len(sizes) != len(setup.players) or min(sizes) < 0:
        raise Illegal(
            "Expected a hand size for each of {count} players, and found: {sizes}.",
            count=len(setup.players),
            sizes=list(sizes) or "-",
        )
    if sum(sizes) != setup.dealt:
        raise Illegal(
            "The hands must add up to {dealt} cards, and these add up to {total}.",
            dealt=setup.dealt,
            total=sum(sizes),
        )
