"""Who sits at the table, and how many cards each round has at a table of that size.

A seat is a player's number, from 0 in the order in which they came. They keep it for the whole game, also while away.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.journal.refusal import Illegal
from assistant.wizard.rules.cards import DECK_SIZE

FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
PUBLISHED_TABLES = range(3, 7)
MOST_SEATS = 30
"""For everyone who sits down in the course of one game."""


@dataclass(frozen=True)
class Seating:
    circle: tuple[int, ...]
    """Every seat, clockwise."""
    away: frozenset[int] = frozenset()

    @property
    def seated(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.circle if seat not in self.away)

    def first_seated_from(self, seat: int) -> int:
        """This seat, or if it is empty, the next one that is not."""
        return seat if seat not in self.away else self.next_seated(seat)

    def next_seated(self, seat: int) -> int:
        place = self.circle.index(seat) + 1
        return next(other for other in self.circle[place:] + self.circle[:place] if other not in self.away)

    def joined_by(self, seat: int, after: int | None) -> "Seating":
        """Unless it is put after another, a new seat is the last, and an old one stays where it was."""
        circle = self.circle if seat in self.circle else (*self.circle, seat)
        if after is not None:
            others = tuple(other for other in circle if other != seat)
            place = others.index(after) + 1
            circle = (*others[:place], seat, *others[place:])
        return Seating(circle, self.away - {seat})


def check_table_size(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise Illegal(
            "Wizard is for {fewest} to {most} players, not {count}.",
            fewest=FEWEST_PLAYERS,
            most=MOST_PLAYERS,
            count=count,
        )


Schedule = tuple[int, ...]

TOURNAMENTS: dict[int, Schedule] = {
    3: (2, 4, 6, 8, 10, 12, 14, 16, 18, 20),
    4: (1, 3, 5, 7, 9, 11, 12, 13, 14, 15),
    5: (2, 4, 5, 6, 7, 8, 9, 10, 11, 12),
    6: (1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
}
"""By the number of players."""


def standard_schedule(players: int) -> Schedule:
    return tuple(range(1, DECK_SIZE // players + 1))


def tournament_schedule(players: int) -> Schedule:
    if players not in TOURNAMENTS:
        raise Illegal(
            "A tournament is for 3 to 6 players, not {count}. Give the cards of each round instead.", count=players
        )
    return TOURNAMENTS[players]


def still_dealt(planned: Schedule, deck: int, tables: Sequence[int]) -> Schedule:
    """The planned rounds, less those that the deck cannot deal. What was dropped for a larger table stays dropped.

    `tables` are the numbers of players round by round, and the last of them holds from there on. With 60 cards, the
    rounds 1 to 20 and tables of 3, 4, 3 give the rounds 1 to 15.
    """
    dealt: list[int] = []
    for cards in planned:
        if cards * max(tables[: len(dealt) + 1]) <= deck:
            dealt.append(cards)
    return tuple(dealt)
