"""Long games, many games and the worst positions, as whole commands under a 1 GB cap.  python -m benchmarks.limits"""

import contextlib
import io
import random
import tempfile
from functools import partial
from pathlib import Path

from assistant.cli.main import main as run
from assistant.cluedo.rules.deck import custom_deck
from assistant.cluedo.rules.entries import Note, Reveal
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from benchmarks.simulation import NAMES, deal, journal, random_game, seat, wizard_journal
from benchmarks.timing import in_own_process, timed

FORTY = custom_deck([[f"{letter}{n}" for n in range(size)] for letter, size in zip("swr", (13, 13, 14), strict=True)])


def command(*arguments: str) -> str:
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        seconds = timed(lambda: run([*arguments, "--lang", "en"]))
    remarks = [
        remark for remark in ("unavailable", "may be missing", "tangled", "too large") if remark in said.getvalue()
    ]
    return " ".join([f"{seconds:.2f} s", *(f"[{remark}]" for remark in remarks)])


def tangle(setup: Setup, shows: int) -> Game:
    """An onlooker who saw cards shown, and never a pass."""
    rng, entries = random.Random(shows), []
    hands = deal(setup, rng)
    while len(entries) < shows:
        player, cards = rng.choice(setup.players), tuple(map(rng.choice, setup.deck.categories))
        if set(cards) & set(hands[player]):
            entries.append(Note(player, "has one of", cards))
    return Game(setup, tuple(entries))


def played(setup: Setup, turns: int) -> str:
    hands, entries = random_game(setup, turns, random.Random(0))
    return journal(Game(setup, (*entries, *(Reveal(player, hands[player]) for player in setup.players))))


def main() -> None:
    rng = random.Random(0)
    cases = [
        *((f"{n} players, 60 turns", played(seat(n), 60), "cluedo review") for n in (3, 6)),
        ("10 players, 30 cards, 60 turns", played(seat(10, "master-detective"), 60), "cluedo review"),
        *(("6 players, 600 turns", played(seat(6), 600), f"cluedo {view}") for view in ("sheet", "why rope", "review")),
        *(("a journal of 1 MB", played(seat(6), 20_000), f"cluedo {view}") for view in ("sheet", "end", "why rope")),
        ("200 rounds", wizard_journal([10] * 200, rng), "wizard scores"),
    ]
    tables = {"6 players, 21 cards": seat(6, me=None), "10 players, 30 cards": seat(10, "master-detective", me=None)}
    tables |= {f"{n} players, 40 cards": Setup(FORTY, NAMES[:n]) for n in (3, 10)}
    for name, setup in tables.items():
        cases += [
            (f"{name}, {n} shows", journal(tangle(setup, n)), "cluedo sheet") for n in (0, 8, 15, 30, 60, 120, 240)
        ]
    knot = journal(tangle(tables["3 players, 40 cards"], 180))
    cases += [
        ("3 players, 40 cards, 180 shows", knot, f"cluedo {words}") for words in ("why s0", "note Ann lacks s0, s1")
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game"
        for name, text, words in cases:
            path.write_text(text, encoding="utf-8")
            print(f"{words}, {name}: {in_own_process(partial(command, *words.split(), '-g', str(path)))}", flush=True)


if __name__ == "__main__":
    main()
