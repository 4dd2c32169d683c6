"""Are the estimates right as often as they say, with a forgetful player?  python -m benchmarks.forgetful --help

Bob is marked. He forgets one time in ten, or has one card stuck behind another all game. The others believe
him until that cannot be. After each round, the reading's likeliest solution is compared with the envelope.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import fmean

from assistant.cluedo.reading.reading import WayToRead, read
from assistant.cluedo.rules.board import NO_BOARD
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import deduce
from benchmarks.arena import FORGETS
from benchmarks.players import Logic, Paper, Player, Random
from benchmarks.simulation import ask, deal, seat

WAYS = ("forgets", "stuck")
ASKERS = {"paper": Paper, "logic": Logic, "random": Random}
ROUNDS = 8
BANDS = (0.4, 0.6, 0.8, 0.9, 1)


def estimates(way: str, asker: type[Player], seed: int) -> list[tuple[float, bool]]:
    """Each with whether its solution is right."""
    rng, setup = random.Random(seed), replace(seat(4), stated_board=NO_BOARD)
    hands = deal(setup, rng)
    players = [asker(replace(setup, me=name), hands[name], rng) for name in setup.players]
    players[0].mark_as_forgetful("Bob")
    for player in players:
        player.suspected = "Bob"
    stuck, found = rng.choice(hands["Bob"]) if way == "stuck" else None, []
    for _round in range(ROUNDS):
        for player in players:
            forgets = way == "forgets" and rng.random() < FORGETS
            in_sight = [card for card in hands["Bob"] if card != stuck and not forgets]
            turn = ask(setup, hands | {"Bob": in_sight}, player.name, player.ask(), rng)
            for listener in players:
                listener.log(turn)
            if player.accusation(has_asked=True) == hands[ENVELOPE]:
                return found
        if (findings := deduce(players[0].game)).solved:
            break
        cards, odds = read(findings, way=WayToRead(deals=4000)).solutions[0]
        found.append((odds, cards == hands[ENVELOPE]))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--askers", choices=ASKERS, nargs="+", default=list(ASKERS))
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    print("askers | Bob | band | positions | mean estimate | right")
    with ProcessPoolExecutor() as pool:
        for askers in options.askers:
            for way in WAYS:
                games = pool.map(partial(estimates, way, ASKERS[askers]), seeds, chunksize=10)
                found = [estimate for game in games for estimate in game]
                for low, high in pairwise(BANDS):
                    if band := [(odds, right) for odds, right in found if low < odds <= high]:
                        means = [f"{fmean(column):.0%}" for column in zip(*band, strict=True)]
                        print(askers, way, f"{low:.0%} to {high:.0%}", len(band), *means, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
