"""One game, looked back on: how people played, the round that decided it, and what the misses cost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.score import points, sole_leader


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
            "deciding_round": deciding_round(self.game),
            "cost_of_misses": dict.fromkeys(self.forms, 0) | cost_of_misses(self.game),
            "forms": {player: asdict(form) for player, form in self.forms.items()},
        }


def review(game: Game) -> Review:
    leads = [(played.number, sole_leader(totals, game.contenders(played))) for played, totals in game.scored]
    sole_leaders = [(number, game.players[seat]) for number, seat in leads if seat is not None]
    changes = [next(spell) for _, spell in groupby(sole_leaders, lambda lead: lead[1])][1:]
    played = results(game)
    return Review(game, played, {player: Form.of(rounds) for player, rounds in played.items() if rounds}, changes)


class Miss(NamedTuple):
    player: str
    round: int
    cost: int


def deciding_round(game: Game) -> int | None:
    """In which the winner took the lead for good, or else, having led throughout, gained most on the runner-up.

    None unless one player has won over several rounds, and took the lead by playing: not as someone came or left.
    """
    if len(game.winners) != 1 or len(game.scored) < 2 or game.is_won_by_the_tie_break:
        return None
    seat, runner_up = (game.players.index(player) for _place, player, _total in game.standings[:2])
    for (earlier, before), (played, _after) in reversed(list(pairwise(game.scored))):
        rival = max((other for other in earlier.seated if other != seat), key=lambda other: before[other])
        if seat not in earlier.seated or before[seat] <= before[rival]:
            by_playing = rival in game.contenders(played) and before[seat] + played.brought[seat] <= before[rival]
            return played.number if by_playing else None
    gains = {played.number: _gain(played, seat, runner_up) for played, _totals in game.scored}
    best = max(gains, key=lambda number: gains[number])
    return best if gains[best] > 0 else None


def _gain(played: Round, seat: int, rival: int) -> int:
    return (played.points[seat] or 0) - (played.points[rival] or 0)


def misses(game: Game) -> list[Miss]:
    """Each against a bid of the tricks that the player took. The dearest comes first."""
    found = [
        Miss(game.players[seat], played.number, points(tricks, tricks) - points(bid, tricks))
        for played in game.rounds
        for seat in played.seated
        for bid, tricks in [played.results[seat]]
        if bid != tricks
    ]
    return sorted(found, key=lambda miss: -miss.cost)


def cost_of_misses(game: Game) -> dict[str, int]:
    """By player, the dearest first."""
    costs = Counter[str]()
    for miss in misses(game):
        costs[miss.player] += miss.cost
    return dict(costs.most_common())


def missed_win(game: Game) -> Miss | None:
    """The dearest miss of a runner-up who would have won without it."""
    if len(game.winners) != 1:
        return None
    best = game.standings[0][2]
    gaps = {name: best - total for place, name, total in game.standings if place == 2 and not game.is_placed_last(name)}
    return next((miss for miss in misses(game) if miss.player in gaps and miss.cost > gaps[miss.player]), None)
