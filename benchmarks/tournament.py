"""How long a tournament's draw takes, and how few players meet twice.  python -m benchmarks.tournament"""

import os
import statistics
import tempfile
from collections import Counter
from functools import partial
from itertools import combinations

from assistant.season.tournament.organiser import Organiser
from assistant.season.tournament.plan import Options
from assistant.storage.files import Files
from assistant.storage.interface import Storage
from assistant.storage.memory import Memory
from benchmarks.timing import timed

SEEDS = 30


def started(storage: Storage, players: int, games: int, seed: int, *, is_swiss: bool = False) -> Organiser:
    options = Options("Cup", games, is_swiss=is_swiss, seed=seed)
    return Organiser.start(storage, options, [f"Player {number}" for number in range(players)])


def repeated_meetings(players: int, games: int, seed: int) -> int:
    organiser = started(Memory(), players, games, seed)
    for _game in range(games):
        organiser.draw(without_waiting=True)
    met = Counter(frozenset(pair) for table in organiser.night.tables for pair in combinations(table.players, 2))
    return met.total() - len(met)


def slowest_draw(players: int, games: int, *, is_swiss: bool) -> float:
    """With the journals of its tables, on disk."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["ASSISTANT_HOME"] = home
        organiser = started(Files(), players, games, 0, is_swiss=is_swiss)
        return max(timed(partial(organiser.draw, without_waiting=True)) for _game in range(games))


def main() -> None:
    for players, games in [(12, 3), (14, 3), (16, 3), (16, 4), (21, 3), (200, 5)]:
        repeats = [repeated_meetings(players, games, seed) for seed in range(SEEDS)]
        print(f"{players} players, {games} games: {statistics.mean(repeats):.1f} repeats, at most {max(repeats)}")
    for players, games, is_swiss in [(14, 3, False), (200, 5, False), (200, 5, True), (200, 10, False)]:
        way = "Swiss" if is_swiss else "at random"
        print(f"{players} players, {games} games, {way}: {slowest_draw(players, games, is_swiss=is_swiss):.2f} s")


if __name__ == "__main__":
    main()
