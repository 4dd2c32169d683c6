"""What a game of Wizard will be remembered for: the round that decided it, and what the misses cost."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import points


class Decider(NamedTuple):
    round: int
    winner: str
    rival: str
    gain: int
    """Of the winner on the rival, in that round."""
    took_the_lead: bool
    """For good, from that rival. Otherwise the winner led throughout, and this was the best gain on the runner-up."""


class Miss(NamedTuple):
    player: str
    round: int
    cost: int


def decider(game: Game) -> Decider | None:
    """None unless one player has won, over several rounds."""
    if len(game.winners) != 1 or len(game.scored) < 2:
        return None
    (_first, winner, _total), (_second, runner_up, _its_total) = game.standings[:2]
    seat = game.players.index(winner)
    others = [game.players.index(name) for name in game.players if name != winner and not game.is_placed_last(name)]
    stages = [(played.number, before, after) for (_, before), (played, after) in pairwise(game.scored)]

    def gain_on(rival: int, before: Sequence[int], after: Sequence[int]) -> int:
        return after[seat] - before[seat] - (after[rival] - before[rival])

    for number, before, after in reversed(stages):
        rival = max(others, key=lambda other: before[other], default=seat)
        if rival != seat and before[rival] >= before[seat]:
            return Decider(number, winner, game.players[rival], gain_on(rival, before, after), took_the_lead=True)
    stages.insert(0, (game.scored[0][0].number, (0,) * len(game.players), game.scored[0][1]))
    gains = {number: gain_on(game.players.index(runner_up), before, after) for number, before, after in stages}
    best = max(gains, key=lambda number: gains[number])
    return Decider(best, winner, runner_up, gains[best], took_the_lead=False) if gains[best] > 0 else None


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
