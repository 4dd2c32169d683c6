"""Fit the threat's curve to simulated games, beside the one in use.  python -m benchmarks.threat --help"""

import argparse
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, pairwise, product

from assistant.cluedo.reading.grids import solutions
from assistant.cluedo.reading.threat import CAREFUL, Curve, casual_chance
from assistant.cluedo.rules.entries import Show, Suggestion
from assistant.cluedo.solve.model import THE_ENVELOPE
from assistant.cluedo.solve.search import Search, position_of
from benchmarks.players import Logic, Paper, Player
from benchmarks.simulation import deal, seat

Record = Counter[tuple[int, bool]]
"""How often a player with so many solutions left did, or did not, win on their next turn."""
Chance = Callable[[int], float]

BANDS = (1, 2, 3, 5, 9, 17, 33, 65, 325)
SUREST = 0.999
"""A curve that says "certain" and is wrong once would otherwise lose without bound."""


def solutions_left(player: Player) -> int:
    """As the threat counts them: by the plain rules for a careful player, and by the cards seen for a casual one."""
    if isinstance(player, Paper):
        return math.prod(map(len, player.candidates()))
    position = position_of(player.game.setup, player.game.facts)
    marks = Search(position).start
    assert marks
    return solutions([marks.may[THE_ENVELOPE] & category for category in position.categories])


def observe(kind: type[Player], players: int, seed: int) -> Iterator[tuple[int, bool]]:
    """Play one game. Advice may be asked on any other player's turn, so each of those is an observation."""
    setup = seat(players)
    hands = deal(setup, random.Random(seed))
    table = {
        name: kind(replace(setup, me=name), hands[name], random.Random(f"{seed} {name}")) for name in setup.players
    }
    waiting: dict[str, list[int]] = {name: [] for name in table}
    for turn in count():
        player = table[setup.players[turn % players]]
        if not player.accusation(has_asked=False):
            cards = player.ask()
            refuters = [name for name in setup.answering(player.name) if set(cards) & set(hands[name])][:1]
            shows = tuple(Show(name, table[name].show(player.name, cards)) for name in refuters)
            for listener in table.values():
                listener.log(Suggestion(player.name, cards, shows))
        won = player.accusation(has_asked=True) is not None
        yield from ((left, won) for left in waiting[player.name])
        if won:
            return
        waiting[player.name] = []
        for name in setup.answering(player.name):
            waiting[name].append(solutions_left(table[name]))


def loss(chance: Chance, record: Record) -> float:
    """The mean surprise at what happened, in bits. Lower is better."""
    surprise = 0.0
    for (left, won), times in record.items():
        expected = min(SUREST, max(1 - SUREST, chance(left)))
        surprise -= times * math.log2(expected if won else 1 - expected)
    return surprise / record.total()


def fit(record: Record) -> Curve:
    """The curve of least loss: stretch or shrink its constants while that helps, by ever smaller steps."""
    best, step = Curve(1, 1, 100), 0.5
    while step > 0.001:
        stretches = product((1, 1 + step, 1 / (1 + step)), repeat=len(best))
        nearby = [Curve(*(value * by for value, by in zip(best, each, strict=True))) for each in stretches]
        better = min(nearby, key=lambda curve: loss(curve.chance, record))
        if loss(better.chance, record) < loss(best.chance, record) - 1e-9:
            best = better
        else:
            step /= 2
    return best


def compare(record: Record, curves: dict[str, Chance]) -> None:
    print("solutions left", "observations", "won", *curves, sep=" | ")
    for low, high in pairwise(BANDS):
        band = Counter({(left, won): times for (left, won), times in record.items() if low <= left < high})
        if size := band.total():
            wins = sum(times for (_, won), times in band.items() if won)
            expected = [sum(times * chance(left) for (left, _), times in band.items()) for chance in curves.values()]
            print(f"{low} to {high - 1}", size, *(f"{each / size:.1%}" for each in (wins, *expected)), sep=" | ")
    print("loss in bits", record.total(), "", *(f"{loss(chance, record):.4f}" for chance in curves.values()), sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--players", type=int, default=4)
    options = parser.parse_args()

    def played(kind: type[Player]) -> Record:
        return Counter(seen for seed in range(options.games) for seen in observe(kind, options.players, seed))

    careful = played(Logic)
    fitted = fit(careful)
    print("Careful players")
    for name, curve in (("in use", CAREFUL), ("fitted", fitted)):
        print(f"{name}: scale {curve.scale:.2f}, power {curve.power:.2f}, fade {curve.fade:.0f}")
    compare(careful, {"in use": CAREFUL.chance, "fitted": fitted.chance})
    print("\nCasual players, whose curve has no constant")
    compare(played(Paper), {"in use": casual_chance})


if __name__ == "__main__":
    main()
