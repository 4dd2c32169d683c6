"""What a game of Wizard will be remembered for: the round that decided it, and what the misses cost."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round, points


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
    """None unless one player has won over several rounds, and took the lead by playing: not as someone came or left."""
    if len(game.winners) != 1 or len(game.scored) < 2:
        return None
    (_first, winner, _total), (_second, runner_up, _its_total) = game.standings[:2]
    seat = game.players.index(winner)
    for (earlier, before), (played, _after) in reversed(list(pairwise(game.scored))):
        rival = max((other for other in earlier.seated if other != seat), key=lambda other: before[other])
        if seat in earlier.seated and before[seat] > before[rival]:
            continue
        if rival not in played.seated or before[seat] + played.brought[seat] > before[rival]:
            return None
        return Decider(played.number, winner, game.players[rival], _gain(played, seat, rival), took_the_lead=True)
    gains = {played.number: _gain(played, seat, game.players.index(runner_up)) for played, _totals in game.scored}
    best = max(gains, key=lambda number: gains[number])
    return Decider(best, winner, runner_up, gains[best], took_the_lead=False) if gains[best] > 0 else None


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
