"""All that is known of some games together. Each part is worked out when it is first asked for."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from assistant.wizard.records.careers import Career, Meetings, Record, careers, head_to_head, records
from assistant.wizard.records.habits import Habits
from assistant.wizard.records.outcomes import Outcome, Part
from assistant.wizard.records.ratings import PROVISIONAL_UNDER, Point, ratings


class Ranked(NamedTuple):
    player: str
    games: int
    wins: int
    """A shared win counts for each."""
    mean_place: float
    points: int
    """+1 for each player beaten, and -1 for each player ahead."""
    exact_rate: float | None
    """None if only final scores are known."""
    rating: float

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_UNDER

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"win_rate": self.win_rate, "provisional": self.provisional}


def ranking(finished: Sequence[Outcome]) -> list[Ranked]:
    """The best first, by rating: of all the columns, that one comes closest to the players' true order.

    A provisional rating comes after the others, since one lucky evening would put a guest on top.
    """
    points, history = Counter[str](), ratings(finished)
    for outcome in finished:
        for part in outcome.parts:
            points[part.player] += sum(
                (part.place < other.place) - (part.place > other.place) for other in outcome.parts
            )
    rows = [
        Ranked(
            player,
            games=len(career.parts),
            wins=career.wins,
            mean_place=career.total_of("place") / len(career.parts),
            points=points[player],
            exact_rate=career.exact / career.rounds if career.rounds else None,
            # Without the last digits, in which equal players may differ by the order of an addition.
            rating=round(history[player][-1].rating, 6),
        )
        for player, career in careers(finished).items()
    ]
    return sorted(rows, key=lambda row: (row.provisional, -row.rating, -row.points, row.player))


class League:
    def __init__(self, outcomes: Sequence[Outcome], min_games: int = 0) -> None:
        """The oldest game comes first."""
        self.outcomes, self.min_games = outcomes, min_games
        self.finished = [outcome for outcome in outcomes if outcome.finished]

    @cached_property
    def everyone_ranked(self) -> dict[str, Ranked]:
        return {row.player: row for row in ranking(self.finished)}

    @property
    def ranking(self) -> list[Ranked]:
        return [row for row in self.everyone_ranked.values() if row.games >= self.min_games]

    @cached_property
    def places(self) -> dict[str, int]:
        """In the ranking. Equal ratings share one."""
        first_with: dict[tuple[bool, float], int] = {}
        ranked = enumerate(self.ranking, 1)
        return {row.player: first_with.setdefault((row.provisional, row.rating), place) for place, row in ranked}

    @cached_property
    def ratings(self) -> dict[str, list[Point]]:
        return ratings(self.finished)

    @cached_property
    def careers(self) -> dict[str, Career]:
        return careers(self.outcomes)

    @cached_property
    def head_to_head(self) -> dict[str, dict[str, Meetings]]:
        return head_to_head(self.finished)

    @cached_property
    def records(self) -> dict[str, Record]:
        return records(self.outcomes)

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.outcomes)

    def games_of(self, player: str) -> list[tuple[Outcome, Part]]:
        """The finished ones."""
        return [(outcome, part) for outcome in self.finished for part in outcome.parts if part.player == player]
