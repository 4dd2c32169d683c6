"""Fit the threat's curves to simulated games, beside those in use.  python -m benchmarks.threat --help"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise, product

import numpy as np

from assistant.cluedo.reading.grids import CAREFUL, CASUAL, Grids, solutions_among
from assistant.cluedo.reading.reading import CURVES, Curve
from assistant.cluedo.rules.board import NO_BOARD
from benchmarks.arena import TUNING_SEEDS, Match, Table
from benchmarks.heroes import quick
from benchmarks.opponents import OPPONENTS
from benchmarks.players import Player

Record = Counter[tuple[int, bool]]
"""How often a player with so many solutions left did, or did not, win on their next turn."""

PLAYED_BY = {"careful": ("logic", "bluffer"), "casual": ("paper", "loyal"), "random": ("random",)}
PLAYED_BY["keen"] = ("plain",)
BANDS = (2, 3, 5, 9, 17, 33, 65, 325)
SUREST = 0.999
"""A curve that says "certain" and is wrong once would otherwise lose without bound."""


def observe(match: Match, grid: int, seed: int) -> list[tuple[int, bool]]:
    """Play one game. Advice may be asked on any other player's turn, so each of those is an observation."""
    table = Table(match, seed, OPPONENTS[match.opponents])
    turns: list[tuple[str, dict[str, int]]] = []

    def note(player: Player) -> None:
        turns.append((player.name, {name: len(seat.game.entries) for name, seat in table.seats.items()}))

    table.play(note)
    observed = []
    for name, seat in table.seats.items():
        own = [number for number, (player, _lines) in enumerate(turns) if player == name]
        waits = [(number, turn) for last, turn in pairwise([-1, *own]) for number in range(last + 1, turn)]
        suspected = Grids(seat.game, name, table.holders()).suspected_after([turns[n][1][name] for n, _turn in waits])
        for (_number, turn), cards in zip(waits, suspected, strict=True):
            won = name == table.winner and turn == own[-1]
            observed.append((int(solutions_among(cards[grid], table.setup)[0]), won))
    return observed


def loss(curve: Curve, record: Record) -> float:
    """The mean surprise at what happened, in bits. Lower is better."""
    left, won = np.array(list(record)).T
    expected = np.clip(curve.chance(left), 1 - SUREST, SUREST)
    return float(np.average(-np.log2(np.where(won, expected, 1 - expected)), weights=list(record.values())))


def fit(record: Record) -> Curve:
    """The curve of least loss: stretch or shrink its constants while that helps, by ever smaller steps."""
    best, step = Curve(1, 1), 0.5
    while step > 0.001:
        stretches = product((1, 1 + step, 1 / (1 + step)), repeat=len(best))
        nearby = [Curve(*(value * by for value, by in zip(best, each, strict=True))) for each in stretches]
        better = min(nearby, key=lambda curve: loss(curve, record))
        if loss(better, record) < loss(best, record) - 1e-9:
            best = better
        else:
            step /= 2
    return best


def compare(record: Record, curve: Curve) -> None:
    for low, high in pairwise(BANDS):
        if band := [(left, won) for left, won in record.elements() if low <= left < high]:
            left, won = np.array(band).T
            expected = curve.chance(left).mean()
            print(f"  {low} to {high - 1} left: won {won.mean():.1%} of {len(band)}, expected {expected:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150, help="for each kind of player")
    parser.add_argument("--seed", type=int, default=TUNING_SEEDS, help="the first game's; 0 for games not fitted to")
    parser.add_argument("--kinds", choices=PLAYED_BY, nargs="+", default=list(PLAYED_BY))
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor() as pool:
        for (kind, on_a_board), in_use in (each for each in CURVES.items() if each[0][0] in options.kinds):
            board, grid = "classic" if on_a_board else NO_BOARD, CASUAL if kind == "casual" else CAREFUL
            record: Record = Counter()
            for players in PLAYED_BY[kind]:
                for game in pool.map(
                    partial(observe, Match(4, players, quick(3000), board=board), grid), seeds, chunksize=10
                ):
                    record.update(game)
            print(f"{kind}, board {board}")
            for name, curve in (("in use", in_use), ("fitted", fit(record))):
                print(f"  {name}: scale {curve.scale:.2f}, power {curve.power:.2f}; {loss(curve, record):.4f} bits")
            compare(record, in_use)


if __name__ == "__main__":
    main()
