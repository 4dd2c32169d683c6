"""Who sits at the table.

A seat is a player's number, from 0 in the order in which they came. They keep it for the whole game, also while away.
"""

from dataclasses import dataclass, replace

from assistant.journal.refusal import Illegal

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

    def left_by(self, seat: int) -> "Seating":
        return replace(self, away=self.away | {seat})


def check_table_size(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise Illegal(
            "Wizard is for {fewest} to {most} players, not {count}.",
            fewest=FEWEST_PLAYERS,
            most=MOST_PLAYERS,
            count=count,
        )
