"""How people played: in one game."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any, NamedTuple

from assistant.wizard.records.story import cost_of_misses, decider
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round


class RoundResult(NamedTuple):
    """One player's round."""

    round: int
    cards: int
    place: int
    """In the bidding, from 1."""
    bid: int
    tricks: int
    points: int
    guessed: bool
    """The miss may as well have been in the other direction."""

    @property
    def exact(self) -> bool:
        return self.bid == self.tricks

    @property
    def too_high(self) -> bool:
        return self.bid > self.tricks and not self.guessed

    @property
    def too_low(self) -> bool:
        return self.bid < self.tricks and not self.guessed


def results(game: Game) -> dict[str, list[RoundResult]]:
    """Each player's complete rounds, without those that they sat out."""
    found: dict[str, list[RoundResult]] = {player: [] for player in game.players}
    for played in game.rounds:
        outcomes, points = played.results, played.points
        for place, seat in enumerate(played.order, 1):
            result = RoundResult(
                played.number, played.cards, place, *outcomes[seat], points[seat] or 0, seat in played.guessed
            )
            found[game.players[seat]].append(result)
    return found


def longest_streak(rounds: Sequence[RoundResult], *, exact: bool = True) -> int:
    return max((len(list(run)) for hit, run in groupby(rounds, lambda r: r.exact) if hit == exact), default=0)


@dataclass(frozen=True)
class Form:
    """One player in one game."""

    exact: int
    over: int
    """Rounds with more tricks bid than taken."""
    under: int
    best_round: int
    best_points: int
    worst_round: int
    worst_points: int
    exact_streak: int
    miss_streak: int

    @staticmethod
    def of(rounds: Sequence[RoundResult]) -> "Form":
        best, worst = max(rounds, key=lambda r: r.points), min(rounds, key=lambda r: r.points)
        return Form(
            sum(r.exact for r in rounds),
            sum(r.too_high for r in rounds),
            sum(r.too_low for r in rounds),
            *(best.round, best.points, worst.round, worst.points),
            longest_streak(rounds),
            longest_streak(rounds, exact=False),
        )


@dataclass(frozen=True)
class Review:
    game: Game
    results: dict[str, list[RoundResult]]
    forms: dict[str, Form]
    """Of those who have played a round."""
    lead_changes: list[tuple[int, str]]
    """The round after which a player led alone, where someone else had been the last to do so."""

    def to_json(self) -> dict[str, Any]:
        scores = self.game.to_json()
        return {
            **{key: scores[key] for key in ("players", "totals", "finished", "winners", "rounds")},
            "lead_changes": [{"round": number, "leader": player} for number, player in self.lead_changes],
            "deciding_round": deciding.round if (deciding := decider(self.game)) else None,
            "cost_of_misses": dict.fromkeys(self.forms, 0) | cost_of_misses(self.game),
            "forms": {player: asdict(form) for player, form in self.forms.items()},
        }


def review(game: Game) -> Review:
    leads = [(played.number, _leaders(played, totals)) for played, totals in game.scored]
    sole_leaders = [(number, game.players[seats[0]]) for number, seats in leads if len(seats) == 1]
    changes = [next(spell) for _, spell in groupby(sole_leaders, lambda lead: lead[1])][1:]
    played = results(game)
    return Review(game, played, {player: Form.of(rounds) for player, rounds in played.items() if rounds}, changes)


def _leaders(played: Round, totals: Sequence[int]) -> list[int]:
    best = max(totals[seat] for seat in played.seated)
    return [seat for seat in played.seated if totals[seat] == best]
