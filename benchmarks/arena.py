"""The adviser against simple players, without a board.  python -m benchmarks.arena --help"""

import argparse
import json
import math
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from assistant.cluedo.advice.adviser import Strategy
from assistant.cluedo.rules.entries import Show, Suggestion
from assistant.cluedo.rules.setup import ENVELOPE
from benchmarks.players import Adviser, Bluffer, Logic, Paper
from benchmarks.simulation import deal, seat

MOST_TURNS = 400


OPPONENTS = {"paper": Paper, "logic": Logic, "bluffer": Bluffer}


def play(seed: int, players: int, opponents: str, strategy: Strategy) -> bool:
    """Does the adviser win this game? Its seat goes round with the seed."""
    setup = seat(players)
    hands, hero = deal(setup, random.Random(seed)), setup.players[seed % players]
    table = {
        name: (Adviser if name == hero else OPPONENTS[opponents])(
            replace(setup, me=name), hands[name], random.Random(f"{seed} {name}")
        )
        for name in setup.players
    }
    table[hero].strategy = strategy
    for turn in range(MOST_TURNS):
        player = table[setup.players[turn % players]]
        if not (accused := player.accusation(has_asked=False)):
            cards = player.ask()
            refuters = [name for name in setup.answering(player.name) if set(cards) & set(hands[name])][:1]
            shows = tuple(Show(name, table[name].show(player.name, cards)) for name in refuters)
            for listener in table.values():
                listener.log(Suggestion(player.name, cards, shows))
            accused = player.accusation(has_asked=True)
        if accused:
            # Only the adviser can be wrong, and then it has lost.
            assert player.name == hero or accused == hands[ENVELOPE]
            return player.name == hero and accused == hands[ENVELOPE]
    return False


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    z = 1.96
    centre, spread = wins + z * z / 2, z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--players", type=int, nargs="+", default=[4])
    parser.add_argument("--against", choices=OPPONENTS, nargs="+", default=list(OPPONENTS))
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed; tune from 1000000 on")
    parser.add_argument("--strategy", type=json.loads, default={}, help='other weights, as in {"solves": 0}')
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor() as pool:
        for players in options.players:
            for opponents in options.against:
                game = partial(play, players=players, opponents=opponents, strategy=Strategy(**options.strategy))
                wins = sum(pool.map(game, seeds, chunksize=10))
                low, high = wilson(wins, len(seeds))
                print(
                    f"{players} players, against {opponents}: {wins}/{len(seeds)} = {wins / len(seeds):.1%}"
                    f" (95%: {low:.1%} to {high:.1%})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
