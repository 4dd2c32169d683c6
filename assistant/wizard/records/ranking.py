"""The league table, over finished games."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from assistant.wizard.records.careers import careers
from assistant.wizard.records.outcomes import Outcome
from assistant.wizard.records.ratings import PROVISIONAL_UNDER, ratings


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
    """The best first, by rating: of all the columns, that one comes closest to the players' true order."""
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
    return sorted(rows, key=lambda row: (-row.rating, -row.points, row.player))
