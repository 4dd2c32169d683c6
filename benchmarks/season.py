"""`wizard stats` on 1,000 and 10,000 games, and the app with 1,000.  make app; python -m benchmarks.season"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from assistant.saved.backup import back_up
from assistant.storage.memory import Memory
from benchmarks import club
from benchmarks.app import IN_THE_APP, slowed
from benchmarks.hosting import BUILT, QUIET_CHROMIUM, Host, files_in, find_chromium
from benchmarks.timing import timed

HERE = Path(__file__).parent.parent
RUNS = 5
VIEWS = ("/", "/stats-wizard", "/stats-wizard?player=Ann", "/players", "/new-wizard")


def journals(count: int) -> list[str]:
    return list(club.journals(club.members(rng := random.Random(0)), count, rng))


def stats(home: Path, *arguments: str) -> float:
    command = [sys.executable, "-m", "assistant", "wizard", "stats", *arguments]
    environment = os.environ | {"ASSISTANT_HOME": str(home)}
    return timed(partial(subprocess.run, command, cwd=HERE, env=environment, capture_output=True, check=True))


def in_the_terminal(count: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        (games := Path(folder) / "games").mkdir()
        for number, text in enumerate(journals(count)):
            (games / f"{number}.wizard").write_text(text, encoding="utf-8")
        ways = {"as a folder": partial(stats, Path(folder), str(games))}
        ways["as saved games, remembered"] = partial(stats, Path(folder))
        stats(Path(folder))
        runs = [[way() for way in ways.values()] for _ in range(RUNS if count <= 1000 else 3)]
    medians = map(statistics.median, zip(*runs, strict=True))
    return "; ".join(f"{name} {seconds:.2f} s" for name, seconds in zip(ways, medians, strict=True))


def restoring(page: Page) -> str:
    """From choosing a backup of 1,000 games."""
    storage = Memory()
    for number, text in enumerate(journals(1000)):
        storage.create(f"{number}.wizard", text.encode())
    backup = {"name": "backup.zip", "mimeType": "application/zip", "buffer": back_up(storage).data}
    start, moments = time.perf_counter(), []
    page.locator("[type=file]").first.set_input_files(backup)
    for shown in ("#notice .good", ".seasons"):
        page.wait_for_selector(shown, timeout=300_000)
        moments.append(time.perf_counter() - start)
    return "restoring: the lobby after {:.1f} s, and with every game after {:.1f} s".format(*moments)


def in_the_app(page: Page, link: str) -> list[str]:
    """From the page's request to the view's text."""

    def view(path: str) -> float:
        body, seconds = page.evaluate(IN_THE_APP, ["view", path])
        assert "Ann" in body, body
        return float(seconds)

    said = [restoring(page)]
    page.goto(f"{link}?reopened#/deleted")
    page.wait_for_selector("html:not(.busy) h1", timeout=120_000)
    for path in VIEWS:
        first, *later = (view(path) for _ in range(RUNS + 1))
        said.append(f"{path}: {first * 1000:.0f} ms, then {statistics.median(later) * 1000:.0f} ms")
    return said


def main() -> None:
    for count in (1000, 10_000):
        print(f"{count} games: {in_the_terminal(count)}", flush=True)
    host = Host(files_in(BUILT))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        for name, pace in (("full speed", nullcontext()), ("slowed", slowed(browser))):
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(host.link)
                page.evaluate("navigator.serviceWorker.ready.then(() => null)")
                page.wait_for_selector("[type=file]", state="attached")
                with pace:
                    print(f"the app, {name}", *in_the_app(page, host.link), sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
