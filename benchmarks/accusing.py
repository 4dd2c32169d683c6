"""Fit when to accuse at a risk.  python -m benchmarks.accusing --help

An accusation ends my game, and changes nothing before it. So an adviser who never takes a risk notes each chance that
it had, and any rule can then be tried on those notes without playing again.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from assistant.cluedo.advice.adviser import Advice, Prospects, Strategy
from assistant.cluedo.rules.board import NO_BOARD
from assistant.cluedo.rules.deck import Triple
from assistant.cluedo.rules.setup import ENVELOPE
from benchmarks.arena import TUNING_SEEDS, Match, Table
from benchmarks.heroes import Adviser, quick
from benchmarks.opponents import TUNED_ON

LATER = (0, 0.2, 0.4, 0.6, 0.8)
CAUTIONS = (0, 0.1, 0.2, 0.25, 0.3, 0.5)
LIKELY = (0.75, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97)


class Patient(Adviser):
    chances: tuple[tuple[Prospects, Triple], ...] = ()

    def at_a_risk(self, advice: Advice) -> None:
        self.chances += ((advice.prospects, advice.guess.cards),)


class Noted(NamedTuple):
    chances: list[tuple[Prospects, bool]]
    """With whether the accusation would have been right."""
    won_by_waiting: bool


def note(match: Match, seed: int) -> Noted:
    table = Table(match, seed, Patient)
    won = table.play().won
    return Noted([(seen, cards == table.hands[ENVELOPE]) for seen, cards in table.seats[table.hero].chances], won)


def tried(accuses: Callable[[Prospects], bool], games: Sequence[Noted]) -> tuple[float, float]:
    """The shares of games won, and of those lost by a wrong accusation."""
    risks = [next((right for prospects, right in game.chances if accuses(prospects)), None) for game in games]
    wins = sum(game.won_by_waiting if risk is None else risk for game, risk in zip(games, risks, strict=True))
    return wins / len(games), risks.count(False) / len(games)


def report(name: str, accuses: Callable[[Prospects], bool], games: Sequence[Noted]) -> None:
    print("{}: won {:.1%}, accused wrongly {:.1%}".format(name, *tried(accuses, games)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="against each kind of player")
    parser.add_argument("--against", choices=[*TUNED_ON, "plain"], nargs="+", default=list(TUNED_ON))
    parser.add_argument("--board", choices=(NO_BOARD, "classic"), default=NO_BOARD)
    parser.add_argument("--forgetful", action="store_true", help="fit `likely` instead")
    parser.add_argument("--strategy", type=json.loads, default={})
    options = parser.parse_args()
    in_use, seeds = quick(3000, Strategy(**options.strategy)), range(TUNING_SEEDS, TUNING_SEEDS + options.games)
    matches = [Match(4, kind, in_use, board=options.board, forgetful=options.forgetful) for kind in options.against]
    with ProcessPoolExecutor() as pool:
        games = [game for match in matches for game in pool.map(partial(note, match), seeds, chunksize=10)]
    report("never at a risk", lambda _prospects: False, games)
    if options.forgetful:
        for likely in LIKELY:
            report(f"likely {likely}", lambda prospects, likely=likely: prospects.now >= likely, games)
        return
    report("in use", partial(Prospects.are_worth_the_risk, strategy=in_use), games)
    for later, caution in product(LATER, CAUTIONS):
        strategy = replace(in_use, later=later, caution=caution)
        report(f"later {later}, caution {caution}", partial(Prospects.are_worth_the_risk, strategy=strategy), games)


if __name__ == "__main__":
    main()
