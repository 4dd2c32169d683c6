"""The full grid and the commands around it.  python -m benchmarks.grid"""

import random
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve.findings import deduce
from assistant.cluedo.solve.model import model
from benchmarks.simulation import journal, random_game, seat
from benchmarks.timing import in_own_process, spread, timed

EMPTY_PROGRAM = """
import typer
from rich.console import Console
from rich.table import Table

def main():
    table = Table("a")
    table.add_row("b")
    Console().print(table)

typer.run(main)
"""


def positions(setups: list[Setup], seeds: int) -> list[Game]:
    """Every position of each game until it is solved; every other game leaves the hand sizes unknown."""
    games = []
    for setup in setups:
        for seed in range(seeds):
            _, entries = random_game(setup, 60, random.Random(seed))
            table = replace(setup, cards=None) if seed % 2 else setup
            games += [Game(table, tuple(entries[:length])) for length in range(bool(setup.me), len(entries))]
    return games


def unsolved(games: list[Game]) -> list[Game]:
    """Each game's positions up to the one that solves it."""
    kept, solved = [], False
    for game in games:
        solved = solved and len(game.entries) > 1
        if not solved:
            kept.append(game)
            solved = deduce(game).solved
    return kept


def grids(setups: list[Setup], seeds: int, *, numpy_loaded: bool) -> str:
    """A position's time is the middle one of three passes, since any single time may be a stall of the machine."""
    if numpy_loaded:
        import_module("assistant.cluedo.solve.arrays")

    def grid(game: Game) -> object:
        return deduce(game).to_json()

    games = unsolved(positions(setups, seeds))
    passes = [[timed(partial(grid, game)) for game in games] for _ in range(3)]
    seconds = [statistics.median(times) for times in zip(*passes, strict=True)]
    ratio = max(seconds) / statistics.median(seconds)
    return f"{spread(seconds)}, {ratio:.1f} times the median; slowest single run {max(map(max, passes)) * 1000:.0f} ms"


def command_ratio(game: Game) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path, empty = Path(folder) / "game.cluedo", Path(folder) / "empty.py"
        path.write_text(journal(game), encoding="utf-8")
        empty.write_text(EMPTY_PROGRAM)
        commands = [sys.executable, "-m", "assistant", "cluedo", "sheet", "-g", path], [sys.executable, empty]
        runs = [
            [timed(partial(subprocess.run, c, capture_output=True, check=True)) for c in commands] for _ in range(21)
        ]
    ours, theirs = (statistics.median(column) for column in zip(*runs, strict=True))
    return f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms: {ours / theirs:.2f} times"


def main() -> None:
    ten = [seat(10, "master-detective"), seat(10, "master-detective", rules=("first-answers",))]
    for name, setups, seeds in (
        ("own hand, 3 to 6 players", [seat(players) for players in (3, 4, 5, 6)], 10),
        ("onlooker, 3 to 6 players", [seat(players, me=None) for players in (3, 4, 5, 6)], 6),
        ("10 players, 30 cards, own hand", ten, 4),
        ("10 players, 30 cards, onlooker", [replace(setup, me=None) for setup in ten], 2),
    ):
        for numpy_loaded in (True, False):
            figures = in_own_process(partial(grids, setups, seeds, numpy_loaded=numpy_loaded))
            print(f"{name}, numpy {'loaded' if numpy_loaded else 'not loaded'}: {figures}", flush=True)

    opening = Game(seat(3), tuple(random_game(seat(3), 0, random.Random(0))[1]))
    listing = timed(model(opening.setup, opening.facts).getSolutions)
    counting = statistics.median(timed(partial(deduce, opening)) for _ in range(21))
    print(
        f"three-player opening, {deduce(opening).deals} deals: getSolutions() {listing:.1f} s,"
        f" counting {counting * 1000:.1f} ms: {listing / counting:.0f} times as fast"
    )
    for setup, turns in ((seat(4), 20), (seat(6), 3), (seat(6, me=None), 3)):
        game = Game(setup, tuple(random_game(setup, turns, random.Random(0))[1]))
        print(f"sheet, {len(setup.players)} players, me {setup.me}, {turns} turns: {command_ratio(game)}", flush=True)


if __name__ == "__main__":
    main()
