"""The app in Chromium, against a stock Pyodide and against native Python.  make app; python -m benchmarks.app

Linux only: the slow phone is a browser whose processes are stopped for three quarters of the time.
"""

import os
import random
import signal
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from assistant.cluedo.rules.game import Game
from assistant.web.phone import Phone
from assistant.web.visit import game_id
from benchmarks.hosting import BUILT, QUIET_CHROMIUM, Host, files_in, find_chromium
from benchmarks.simulation import journal, random_game, seat
from benchmarks.timing import spread, timed

STOCK = BUILT.parent.parent / "app" / "node_modules" / "pyodide"
STOCK_PAGE = {
    "index.html": b"""<script>
      new Worker('boot.mjs', {type: 'module'}).onmessage = () => usable = performance.now()
    </script>""",
    "boot.mjs": b"import { loadPyodide } from './pyodide.mjs'; await loadPyodide(); postMessage(0);",
}
NOTE_THE_MOMENTS = """new MutationObserver(() => {
  if (!document.querySelector("nav")) return;
  window.shown ??= performance.now();
  if (!document.documentElement.classList.contains("busy")) window.usable ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });"""
IN_THE_APP = """async ([name, ...given]) => {
  const module = (file) => import(new URL(file, document.querySelector("[rel=icon]").href));
  const [database, connection] = [await module("database.js"), await module("connection.js")];
  const steps = {
    async store(key, text) {
      await database.save([[key, new TextEncoder().encode(text), 1]], (await database.load()).revision);
    },
    async view(path) {
      const start = performance.now();
      const response = await connection.fetchFromWorker(new URL(path, location.origin));
      return [await response.text(), (performance.now() - start) / 1000];
    },
    views: (...paths) => Promise.all(paths.map(steps.view)),
  };
  return steps[name](...given);
}"""
A_FIXED_TASK = """() => {
  const start = performance.now();
  for (let step = 0, sum = 0; step < 3e8; step++) window.sum = sum = (sum + step) % 7;
  return performance.now() - start;
}"""
GAME = "timed.cluedo"
KEY = f"games/{GAME}"
OPENINGS = 9


@contextmanager
def slowed(browser: Browser) -> Iterator[None]:
    """Chromium's own throttling spares workers, where Python runs."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    [group] = {os.getpgid(process["id"]) for process in processes}
    assert group != os.getpgrp()
    done = threading.Event()

    def stutter() -> None:
        with suppress(ProcessLookupError):
            while not done.wait(0.004):
                os.killpg(group, signal.SIGSTOP)
                time.sleep(0.012)
                os.killpg(group, signal.SIGCONT)

    (thread := threading.Thread(target=stutter)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def positions(turns: tuple[int, ...]) -> list[str]:
    games = [
        Game(seat(players), tuple(random_game(seat(players), length, random.Random(length))[1]))
        for players in (3, 4, 5, 6)
        for length in turns
    ]
    return [journal(game) for game in games]


def opened(context: BrowserContext, link: str) -> Page:
    page = context.new_page()
    page.goto(link)
    page.wait_for_function("() => window.usable", polling=200, timeout=120_000)
    return page


def install(context: BrowserContext, link: str) -> None:
    """The first visit, which ends on the grid of a game in progress."""
    page = context.new_page()
    page.goto(link)
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    page.wait_for_selector("[type=file]", state="attached")
    page.evaluate(IN_THE_APP, ["store", KEY, positions((8,))[1]])
    page.goto(f"{link}#/{game_id(GAME)}/grid")
    page.wait_for_selector("table")
    page.close()


def reopening(context: BrowserContext, app: str, stock: str) -> str:
    """In turns, so that both meet the same noise. The first of each only fills the browser's caches."""
    moments = []
    for _ in range(OPENINGS + 1):
        with opened(context, app) as page:
            shown, usable = page.evaluate("[shown, usable]")
        with opened(context, stock) as page:
            moments.append((shown, usable, page.evaluate("usable")))
    shown, usable, boot = map(statistics.median, zip(*moments[1:], strict=True))
    return (
        f"last screen {shown:.0f} ms, usable {usable:.0f} ms; a stock Pyodide boots in {boot:.0f} ms:"
        f" {usable / boot:.2f} times"
    )


def advice(page: Page, journals: list[str]) -> str:
    """From the page's request to the view's text, against a native Python. The grid is asked for just after it."""
    native, here, there, meanwhile = Phone(), [], [], []
    request = {"path": f"{game_id(GAME)}/advice", "fields": "", "posted": False, "language": "en", "unpacked": []}
    for text in journals:
        native.load([(KEY, text.encode(), 1)])
        page.evaluate(IN_THE_APP, ["store", KEY, text])
        here.append(timed(lambda: native.respond(request)["response"]))
        paths = [f"/{game_id(GAME)}/{view}" for view in ("advice", "grid")]
        (body, seconds), (_grid, waited) = page.evaluate(IN_THE_APP, ["views", *paths])
        assert "<h1" in body and "card bad" not in body, body
        there.append(seconds)
        meanwhile.append(waited)
    ratio = statistics.median(there[1:]) / statistics.median(here[1:])
    return (
        f"first {there[0] * 1000:.0f} ms, then {spread(there[1:])}; native {spread(here[1:])}: {ratio:.1f} times;"
        f" the grid meanwhile: {spread(meanwhile)}"
    )


def needed_to_start(browser: Browser, host: Host) -> int:
    """The bytes that are downloaded until a game has begun."""
    with browser.new_context(service_workers="block") as context:
        (page := context.new_page()).goto(host.link)
        page.get_by_role("button", name="Try Wizard first").click(timeout=120_000)
        page.wait_for_selector("nav")
    return sum(len(host.files[name]) for name in host.asked)


def main() -> None:
    files = files_in(BUILT)
    app, stock = Host(files), Host(files_in(STOCK) | STOCK_PAGE, cached=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        whole = sum(map(len, files.values()))
        print(f"download: {needed_to_start(browser, app) / 1e6:.2f} MB to start, {whole / 1e6:.2f} MB in all")
        for name, pace in (("full speed", nullcontext()), ("slowed", slowed(browser))):
            context = browser.new_context()
            context.add_init_script(NOTE_THE_MOMENTS)
            install(context, app.link)
            with pace:
                with context.new_page() as page:
                    print(f"{name}: a fixed task takes {page.evaluate(A_FIXED_TASK):.0f} ms")
                print(f"  reopening: {reopening(context, app.link, stock.link)}", flush=True)
                with opened(context, app.link) as page:
                    page.evaluate("delete document.querySelector('main').dataset.follow")
                    print(f"  advice: {advice(page, positions((0, 2, 4, 8, 12, 20)))}", flush=True)
            context.close()


if __name__ == "__main__":
    main()
