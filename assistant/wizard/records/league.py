"""All that is known of some games together. Each part is worked out when it is first asked for."""

from collections.abc import Sequence
from functools import cached_property

from assistant.wizard.records.careers import Career, Meetings, careers, head_to_head
from assistant.wizard.records.feats import Record, records
from assistant.wizard.records.outcomes import Outcome, Part
from assistant.wizard.records.ranking import Ranked, ranking
from assistant.wizard.records.ratings import Point, ratings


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
        first_with: dict[float, int] = {}
        return {row.player: first_with.setdefault(row.rating, place) for place, row in enumerate(self.ranking, 1)}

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

    def games_of(self, player: str) -> list[tuple[Outcome, Part]]:
        """The finished ones."""
        return [(outcome, part) for outcome in self.finished for part in outcome.parts if part.player == player]
