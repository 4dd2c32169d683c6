"""Fit what the reading expects of a stranger to simulated players.  python -m benchmarks.habits --help

Each player of each game is one observation: how likely their questions are in each style, given the true deal.
"""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np

from assistant.cluedo.reading.grids import CAREFUL, Grids
from assistant.cluedo.reading.styles import OWN_RATES, STRANGERS, STYLES, Conduct, Habits, Style
from assistant.cluedo.solve.tables import Array
from benchmarks.arena import TUNING_SEEDS, Match, Table
from benchmarks.opponents import TUNED_ON
from benchmarks.players import Logic

SLIPS = (0.02, 0.04, 0.08, 0.16)
"""People slip, and simulated players do not. So the fit may not go below the first."""
POPULATION = [*TUNED_ON, "random"]
"""Those who ask at random count twice: there is nothing to read in them, and so the most to lose by trying."""
TRIES = 50
ROUNDS = 200


def observe(kind: str, seed: int) -> list[Array]:
    """For each opponent: by slip, then by style."""
    table = Table(Match(4, kind), seed, Logic)
    table.play()
    game, holders, observed = table.seats[table.hero].game, np.repeat(table.holders(), TRIES, axis=1), []
    # The winner's accusation is not in the journal, so they would seem to have held it back.
    for player in set(table.seats) - {table.hero, table.winner}:
        conduct = Conduct(Grids(game, player, holders))
        observed.append(conduct.grids.mean_over_deals(np.array([conduct.likelihood(slip) for slip in SLIPS])))
    return observed


def fit(likelihoods: Array, slip: float) -> Habits:
    """By expectation and maximisation: share each player out among the styles, count the habits, and repeat."""
    habits = Habits((1 / len(OWN_RATES),) * len(OWN_RATES), 0.5, 0.5, 0.5, 0.5, slip)
    for _round in range(ROUNDS):
        odds = likelihoods * habits.shares()
        habits = counted((odds / odds.sum(axis=1, keepdims=True)).mean(axis=0), slip)
    return habits


def counted(players: Array, slip: float) -> Habits:
    def share(has_it: Callable[[Style], bool]) -> float:
        return float(players[[has_it(style) for style in STYLES]].sum())

    purposeful = share(lambda style: style.own is not None)
    return Habits(
        own=tuple(share(lambda style, rate=rate: style.own == rate) / purposeful for rate in OWN_RATES),
        at_random=1 - purposeful,
        hides=share(lambda style: style.hides) / purposeful,
        returns=share(lambda style: style.returns) / purposeful,
        careful=share(lambda style: style.grid == CAREFUL),
        slip=slip,
    )


def bits_explained(likelihoods: Array, habits: Habits) -> float:
    """For a player's whole game, against a guess at random."""
    return float(np.log2(likelihoods @ habits.shares()).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="against each kind of player")
    seeds = range(TUNING_SEEDS, TUNING_SEEDS + parser.parse_args().games)
    kinds, seeds = zip(*product(POPULATION, seeds), strict=True)
    with ProcessPoolExecutor() as pool:
        observed = np.array([each for game in pool.map(observe, kinds, seeds, chunksize=20) for each in game])
    fits = {slip: fit(observed[:, index], slip) for index, slip in enumerate(SLIPS)}
    for name, habits in (("in use", STRANGERS), *(("fitted", each) for each in fits.values())):
        figures = {key: np.round(value, 2).tolist() for key, value in habits._asdict().items()}
        print(f"{name}: {bits_explained(observed[:, SLIPS.index(habits.slip)], habits):.3f} bits with {figures}")


if __name__ == "__main__":
    main()
