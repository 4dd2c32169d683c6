"""What the reading of the table gains on the exact odds, and how true its odds are.  python -m benchmarks.reading"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

from assistant.cluedo.reading.reading import read
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import deduce
from benchmarks.arena import Match, Table
from benchmarks.opponents import MIXED, OPPONENTS
from benchmarks.players import Logic, Player

TURNS = (8, 12, 16)
ABOUT_70 = (0.6, 0.8)


class Judged(NamedTuple):
    """One reading."""

    bits: float
    """Gained on the true solution."""
    cards: list[bool]
    solutions: list[bool]
    """For those that it called about 70%: were they in the envelope?"""


def judge(match: Match, seed: int) -> list[Judged]:
    """The readings of a player who deduces, as long as the game lasts and their case is open."""
    table, judged = Table(match, seed, Logic), []
    truth, (low, high) = table.hands[ENVELOPE], ABOUT_70
    turns = iter(range(1000))

    def read_the_table(_next: Player) -> None:
        if next(turns) in TURNS and not (findings := deduce(table.seats[table.hero].game)).solved:
            reading, exact = read(findings), next(each.odds for each in findings.solutions if each.cards == truth)
            judged.append(
                Judged(
                    math.log2(dict(reading.solutions)[truth] / exact),
                    [card in truth for card, odds in reading.envelope.items() if low <= odds <= high],
                    [cards == truth for cards, odds in reading.solutions if low <= odds <= high],
                )
            )

    table.play(read_the_table)
    return judged


def right(calls: list[bool]) -> str:
    return f"{fmean(calls):.0%} of {len(calls)}" if calls else "none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--against", choices=[*OPPONENTS, MIXED], nargs="+", default=[*OPPONENTS, MIXED])
    parser.add_argument("--board", default="none")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor() as pool:
        for kind in options.against:
            match = Match(4, kind, board=options.board)
            games = [game for game in pool.map(partial(judge, match), seeds, chunksize=10) if game]
            gains, readings = [fmean(each.bits for each in game) for game in games], [r for g in games for r in g]
            print(
                f"{kind}: gains {fmean(gains):.2f} ± {1.96 * stdev(gains) / math.sqrt(len(gains)):.2f} bits;"
                f" at about 70%, right for cards {right([call for each in readings for call in each.cards])},"
                f" for solutions {right([call for each in readings for call in each.solutions])}",
                flush=True,
            )


if __name__ == "__main__":
    main()
