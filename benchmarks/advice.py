"""Advice: its speed, and its bits against exact ones.  python -m benchmarks.advice"""

import math
import random
from collections import Counter, defaultdict
from itertools import product

from assistant.cluedo.advice.adviser import advise
from assistant.cluedo.rules.deck import Triple
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.counting import count
from assistant.cluedo.solve.findings import deduce
from assistant.cluedo.solve.search import position_of
from benchmarks.simulation import random_game, seat
from benchmarks.timing import spread, timed


def exact_bits(game: Game, cards: Triple) -> float:
    """By one exact count for each way to place the three cards."""
    setup, findings = game.setup, deduce(game)
    answering = setup.answering(str(setup.me))
    outcomes: dict[object, Counter] = defaultdict(Counter)
    for owners in product(*(findings.possible[card] for card in cards)):
        placed = dict(zip(cards, owners, strict=True))
        facts = [*game.facts, *(Fact(placed[card], "one", (card,)) for card in cards)]
        counted = count(position_of(setup, facts))
        hands = [[(player, card) for card in cards if placed[card] == player] for player in answering]
        hands = [hand for hand in hands if hand][: None if setup.everyone_answers else 1]
        for shown in product(*hands):
            for solution, deals in counted.by_solution.items() if counted else ():
                outcomes[shown][solution] += deals / findings.deals / math.prod(map(len, hands))
    totals = [(left, sum(left.values())) for left in outcomes.values()]
    return findings.bits + sum(odds * math.log2(odds / total) for left, total in totals for odds in left.values())


def main() -> None:
    tables = {
        "classic, 3 to 6 players": [seat(players) for players in (3, 4, 5, 6)],
        "classic, everyone answers": [seat(players, rules=("everyone-answers",)) for players in (4, 6)],
        "30 cards, 6 and 10 players": [seat(n, "master-detective", rules=("first-answers",)) for n in (6, 10)],
        "30 cards, everyone answers": [seat(players, "master-detective") for players in (6, 10)],
    }
    for name, setups in tables.items():
        seconds, errors = [], []
        for setup, turns in product(setups, (0, 2, 4, 8, 12, 20)):
            game = Game(setup, tuple(random_game(setup, turns, random.Random(turns))[1]))
            seconds.append(timed(lambda game=game: advise(game).to_json()))
            # A thousand exact counts of a ten-player opening would take minutes for each hypothesis.
            if len(setup.players) < 10 or turns >= 8:
                ranked = advise(game).suggestions
                errors += [abs(h.bits - exact_bits(game, h.cards)) for h in ranked[:: len(ranked) // 3 + 1]]
        print(f"{name}: {spread(seconds)}; largest error {max(errors):.3f} bits of {len(errors)} checked", flush=True)


if __name__ == "__main__":
    main()
