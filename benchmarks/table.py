"""What a table waits for: the prompt and the page, on loopback.  python -m benchmarks.table"""

import os
import random
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pexpect

from assistant.cluedo.rules.entries import Suggestion
from assistant.cluedo.rules.game import Game
from benchmarks.server import client, guest_links, serving, version
from benchmarks.simulation import journal, random_game, seat
from benchmarks.timing import spread, timed


def prompt(path: Path, me: str | None) -> list[float]:
    """From Enter to the line that follows the new grid, with or without its odds."""
    seconds = []
    for players in (3, 4, 5, 6):
        setup = seat(players, me=me)
        entries = random_game(setup, 25, random.Random(players))[1]
        turns = [entry for entry in entries if isinstance(entry, Suggestion)]
        path.write_text(journal(Game(setup, tuple(entry for entry in entries if entry not in turns))))
        arguments = ["-m", "assistant", "cluedo", "play", "-g", str(path)]
        screen = pexpect.spawn(
            sys.executable, arguments, env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        )
        screen.delaybeforesend = None
        for turn in turns:
            answer = [word for player, card in turn.shows for word in (player, card and card.key) if word]
            screen.expect_exact("\x1b[?2004h")
            screen.send(" ".join([f"{turn.asker}:", *(card.key for card in turn.cards), *(answer or ["-"])]))
            time.sleep(0.2)
            start = time.perf_counter()
            screen.send("\r")
            screen.expect(r"Turn \d+:")
            seconds.append(time.perf_counter() - start)
        screen.close(force=True)
    return seconds


@contextmanager
def meanwhile(work: list[Callable[[], object]], pause: float) -> Iterator[None]:
    done = threading.Event()

    def repeat(job: Callable[[], object]) -> None:
        while not done.wait(pause):
            job()

    threads = [threading.Thread(target=repeat, args=[job]) for job in work]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        done.set()
        for thread in threads:
            thread.join()


def page(folder: Path) -> None:
    (folder / "games").mkdir()
    setup = seat(6, "master-detective")
    hand, *turns = random_game(setup, 2, random.Random(0))[1]
    (folder / "games" / "large.cluedo").write_text(journal(Game(setup, (hand, *turns))))
    (pad := folder / "pad.wizard").write_text("wizard 1\nplayers A, B, C, D, E, F\nschedule " + "5, " * 30)
    with serving("-g", str(pad)) as link, client(link) as host:
        boards = [partial(client(guest_links(host)[0]).get, "") for _ in range(6)]
        cluedo = client(link + "../" + host.get("../").text.split('<li><a href="')[1].split('"')[0])

        def bids(rounds: int) -> list[float]:
            seconds = []
            for _ in range(rounds):
                for player in range(6):
                    fields = {"version": version(host.get("").text), "seat": player, "bid": 1}
                    seconds.append(timed(lambda fields=fields: host.post("bid", data=fields).raise_for_status()))
                    time.sleep(0.1)
                tricks = {f"tricks-{player}": int(player > 0) for player in range(6)}
                host.post("tricks", data={"version": version(host.get("").text), **tricks}).raise_for_status()
            return seconds

        with meanwhile(boards, 1):
            print(f"page, an entry with six scoreboards: {spread(bids(15))}")
            assert "Ask: " in cluedo.get("advice").text
            with meanwhile([partial(cluedo.get, "advice")], 0):
                print(f"page, the same while advice on 30 cards is computed: {spread(bids(15))}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"ASSISTANT_HOME": folder, "LANGUAGE": "en"}
        for whose, me in (("own hand", "Ann"), ("onlooker", None)):
            print(f"prompt, {whose}: {spread(prompt(Path(folder) / 'game', me))}", flush=True)
        page(Path(folder))


if __name__ == "__main__":
    main()
