"""How well each column of the ranking recovers the players' true order.  python -m benchmarks.rankings [CLUBS]"""

import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from assistant.season.season import Selection
from assistant.storage.memory import Memory
from assistant.wizard.records.outcomes import Outcome
from assistant.wizard.season import WizardSeason
from benchmarks import club

SEASONS = {"30 games": (30, False), "100 games": (100, False), "100 games, like with like": (100, True)}
ELO_STEPS = (16, 32, 64)


def pairwise_elo(games: Sequence[Outcome], step: int) -> dict[str, float]:
    """Each game is a match between every two of its players, and the step is shared among a player's opponents."""
    elo: dict[str, float] = defaultdict(float)
    for game in games:
        gained: dict[str, float] = defaultdict(float)
        for one, other in combinations(game.parts, 2):
            expected = 1 / (1 + 10 ** ((elo[other.player] - elo[one.player]) / 400))
            surprise = (0.5 if one.place == other.place else one.place < other.place) - expected
            gained[one.player] += surprise
            gained[other.player] -= surprise
        for player, surprise in gained.items():
            elo[player] += step * surprise / (len(game.parts) - 1)
    return elo


def columns(journals: Iterable[str]) -> dict[str, Mapping[str, float]]:
    storage = Memory()
    for number, text in enumerate(journals):
        storage.create(f"{number}.wizard", text.encode())
    league = WizardSeason(storage, Selection()).league
    rows = league.ranking
    return {
        **{
            column: {row.player: getattr(row, column) for row in rows}
            for column in ("rating", "points", "exact_rate", "win_rate", "wins", "games")
        },
        "mean_place": {row.player: -row.mean_place for row in rows},
        **{f"Elo, K={step}": pairwise_elo(league.finished, step) for step in ELO_STEPS},
    }


def pairs_in_order(column: Mapping[str, float], truth: Mapping[str, float]) -> float:
    """A pair that the column leaves level counts half."""
    return statistics.mean(
        0.5 if column[one] == column[other] else (column[one] > column[other]) == (truth[one] > truth[other])
        for one, other in combinations(column, 2)
    )


def main(clubs: int) -> None:
    scores: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for seed in range(clubs):
        members = club.members(rng := random.Random(seed))
        truth = club.strengths(members, rng)
        for season, (games, seeded) in SEASONS.items():
            for name, column in columns(club.journals(members, games, rng, truth if seeded else None)).items():
                scores[season][name].append(pairs_in_order(column, truth))
    for season, found in scores.items():
        print(f"{season}: pairs in the true order; and against the rating, with a 95% interval")
        for name, shares in sorted(found.items(), key=lambda item: -statistics.mean(item[1])):
            gaps = [share - rated for share, rated in zip(shares, found["rating"], strict=True)]
            margin = 1.96 * statistics.stdev(gaps) / clubs**0.5
            print(f"  {name:12} {statistics.mean(shares):.1%}  {100 * statistics.mean(gaps):+.1f} ± {100 * margin:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
