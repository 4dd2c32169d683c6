"""How often a Wizard player is told of a habit, with one and without.  python -m benchmarks.bidding_habits"""

import random
from collections import Counter
from collections.abc import Callable, Sequence

from assistant.wizard import load
from assistant.wizard.records.habits import Habit
from assistant.wizard.records.league import League
from assistant.wizard.records.outcomes import Outcome, parts_of

PLAYERS = ("Ann", "Bob", "Cyd", "Dee")
CLUBS = 100

Bias = Callable[[int, bool], float]
"""In tricks, by the cards in hand and whether the player deals."""

BIASES: dict[str, Bias] = {
    "none": lambda cards, deals: 0,
    "always": lambda cards, deals: 0.4,
    "as dealer": lambda cards, deals: 0.8 * deals,
    "in long rounds": lambda cards, deals: -0.8 * (cards >= 8),
}


def journal(rng: random.Random, anns_bias: Bias, everyones: float, variant: str) -> str:
    """Each sees the tricks that they will take through noise. With the variant, the dealer may not even the bids."""
    dealer = rng.randrange(len(PLAYERS))
    lines = ["wizard 1", f"players {', '.join(PLAYERS)}", f"dealer {PLAYERS[dealer]}", f"variants {variant}"]
    for cards in range(1, 16):
        won, bids = Counter(rng.choices(PLAYERS, k=cards)), {}
        for player in (PLAYERS * 2)[dealer + 1 :][: len(PLAYERS)]:
            bias = everyones + (anns_bias(cards, player == PLAYERS[dealer]) if player == "Ann" else 0)
            bids[player] = min(cards, max(0, round(rng.gauss(won[player] + bias, 0.4 + cards / 20))))
        if variant != "none" and sum(bids.values()) == cards:
            bids[PLAYERS[dealer]] += 1 if bids[PLAYERS[dealer]] < cards else -1
        lines += [
            f"{word} {' '.join(str(each[p]) for p in PLAYERS)}" for word, each in (("bids", bids), ("tricks", won))
        ]
        dealer = (dealer + 1) % len(PLAYERS)
    return "\n".join(lines)


def habits_of_a_club(seed: int, games: int, anns_bias: str) -> Sequence[Habit | None]:
    """Some clubs bid high or low altogether, and half of them play plus or minus one."""
    rng = random.Random(f"{seed} {games} {anns_bias}")
    everyones, variant = rng.uniform(-0.3, 0.3), rng.choice(["none", "plus-minus-one"])
    journals = (journal(rng, BIASES[anns_bias], everyones, variant) for _game in range(games))
    league = League([Outcome("", None, parts_of(load(text))) for text in journals])
    return [league.habits.of(player) for player in PLAYERS]


def main() -> None:
    for games in (1, 5, 20):
        for bias in BIASES:
            anns, *others = zip(*(habits_of_a_club(seed, games, bias) for seed in range(CLUBS)), strict=True)
            without = [habit for own in ([anns, *others] if bias == "none" else others) for habit in own]
            found = Counter(habit.when for habit in anns if habit)
            wrongly = f"{sum(map(bool, without))} of {len(without)}"
            print(f"{games} games, Ann's habit {bias}: told wrongly {wrongly}; Ann {dict(found)}", flush=True)


if __name__ == "__main__":
    main()
