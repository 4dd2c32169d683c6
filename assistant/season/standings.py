"""The standings of an event: points for the places at each table, then the sum of the scores, and the final."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from assistant.journal.names import fold
from assistant.saved.remembered import Summary


class Finish(NamedTuple):
    """Of one player at one table."""

    player: str
    place: int
    total: int


Result = Sequence[Finish]
"""Of one table, the best first."""


def result_of(game: Summary, people: Mapping[str, str]) -> Result:
    """Empty unless the game is finished."""
    finishes = zip(game.players, game.places, game.totals, strict=True) if game.places else ()
    placed = (Finish(people[player], place, total) for player, place, total in finishes if place)
    return sorted(placed, key=lambda finish: finish.place)


@dataclass(frozen=True)
class Points:
    by_place: tuple[int, ...] = (45, 30, 20, 10, 5)
    of_three: tuple[int, ...] = ()
    """For a table of three, if they are not to follow from the others."""

    def at_a_table_of(self, size: int) -> list[Fraction]:
        """The middle one of three gets the mean of the two middle places of four."""
        points = [Fraction(each) for each in (*self.by_place, *[0] * max(size, 4))]
        if size != 3:
            return points[:size]
        return list(map(Fraction, self.of_three)) or [points[0], (points[1] + points[2]) / 2, points[3]]

    def earned(self, result: Result) -> dict[str, Fraction]:
        """Players who are level share the mean of their places' points."""
        points, shared = self.at_a_table_of(len(result)), defaultdict(list)
        for finish, own in zip(result, points, strict=True):
            shared[finish.place].append(own)
        return {player: Fraction(sum(shared[place]), len(shared[place])) for player, place, _total in result}


class Earned(NamedTuple):
    game: int
    """Its number, from 1."""
    points: Fraction
    total: int


@dataclass
class Row:
    """The final adds neither points nor a score."""

    player: str
    place: int = 0
    earned: list[Earned] = field(default_factory=list)
    final: Finish | None = None

    @property
    def points(self) -> Fraction:
        return Fraction(sum(each.points for each in self.earned))

    @property
    def total(self) -> int:
        return sum(each.total for each in self.earned)

    @property
    def merit(self) -> tuple[int, Fraction, int]:
        """The greater, the better. The final alone decides the places of those who play it."""
        if self.final:
            return 1, Fraction(-self.final.place), 0
        return 0 if self.earned else -1, self.points, self.total

    def to_json(self) -> dict[str, Any]:
        return {
            "place": self.place,
            "player": self.player,
            "points": plain(self.points),
            "total": self.total,
            "games": len(self.earned),
            "by_game": [{"game": game, "points": plain(points), "total": total} for game, points, total in self.earned],
            "final": self.final and {"place": self.final.place, "total": self.final.total},
        }


def plain(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else float(points)


class Standings:
    def __init__(
        self, results: Iterable[tuple[int | None, Result]], final: Result, points: Points, waiting: Iterable[str] = ()
    ) -> None:
        """Each result has its game's number, or else is the next game of each of its players.

        Those who are `waiting` are listed even before they have a result.
        """
        self.points, self.final = points, final
        self.table_sizes: set[int] = set()
        rows = {player: Row(player) for player in waiting}
        for number, result in results:
            self.table_sizes.add(len(result))
            earned = points.earned(result)
            for player, _place, total in result:
                own = rows.setdefault(player, Row(player)).earned
                own.append(Earned(number or len(own) + 1, earned[player], total))
        for finish in final:
            rows.setdefault(finish.player, Row(finish.player)).final = finish
        self.rows = sorted(sorted(rows.values(), key=lambda row: fold(row.player)), key=lambda r: r.merit, reverse=True)
        first_with: dict[object, int] = {}
        for place, row in enumerate(self.rows, 1):
            row.place = first_with.setdefault(row.merit, place)

    @property
    def games(self) -> int:
        return max((each.game for row in self.rows for each in row.earned), default=0)

    @property
    def has_a_result(self) -> bool:
        return bool(self.games or self.final)

    @property
    def leaders(self) -> list[str]:
        return [row.player for row in self.rows if row.place == 1]

    def to_json(self) -> list[dict[str, Any]]:
        return [row.to_json() for row in self.rows]
