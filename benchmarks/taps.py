"""From a tap in the app to its effect, and to Python's own screen.  make app; python -m benchmarks.taps

Each tap that saves is also made natively, as the same two requests: the entry, and the view that follows it.
"""

import random
import re
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext

from playwright.sync_api import Page, sync_playwright

from assistant.cluedo.rules.entries import Suggestion
from assistant.cluedo.rules.game import Game
from assistant.web.phone import Phone
from assistant.web.visit import game_id
from benchmarks.app import IN_THE_APP, slowed
from benchmarks.hosting import BUILT, QUIET_CHROMIUM, Host, files_in, find_chromium
from benchmarks.simulation import journal, random_game, seat

# A message that is posted from an animation frame arrives once that frame is drawn.
TAP = """async (keys) => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    port2.postMessage(0);
  }));
  const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  do await rest(450); while (document.querySelector(".sending"));
  for (const key of keys.slice(0, -1)) document.querySelector(key).click();
  await rest(200 + Math.random() * 17);
  const drawn = new Promise((resolve) => document.addEventListener("drawn", resolve, { once: true })).then(painted);
  const start = performance.now();
  document.querySelector(keys.at(-1)).click();
  const [{ fields }] = JSON.parse(localStorage.getItem(`${document.body.dataset.scope} unsent`));
  const shown = await painted();
  return [(shown - start) / 1000, ((await drawn) - start) / 1000, String(new URLSearchParams(fields))];
}"""
TURNS = 14
Entry = tuple[str, list[str]]
"""Its action, and the keys that are tapped for it."""


def cluedo(players: int) -> tuple[str, Iterator[Entry]]:
    setup = seat(players)
    hand, *turns = random_game(setup, TURNS, random.Random(players))[1]

    def keys(turn: Suggestion) -> list[str]:
        asked = [f'[data-place="{setup.deck.place[card]}"] input' for card in turn.cards]
        tapped = [f'[name=asker][value="{setup.players.index(turn.asker)}"]', *asked]
        if not turn.shows:
            return [*tapped, "[name=answer][value=nobody]"]
        [(player, card)] = turn.shows
        tapped.append(f'[name=answer][value="{setup.players.index(player)}"]')
        return [*tapped, asked[card.category]] if card and turn.asker == setup.me else tapped

    # Which of several cards I show is the adviser's choice, and the turn would depend on it.
    plain = (turn for turn in turns if isinstance(turn, Suggestion) and len(set(turn.cards) & set(hand.cards)) < 2)
    return journal(Game(setup, (hand,))), (("turn", keys(turn)) for turn in plain)


def wizard(players: int) -> tuple[str, Iterator[Entry]]:
    """The bids of the ninth round."""
    names = ", ".join(seat(players).players)
    rounds = "".join(
        f"bids {cards}{' 0' * (players - 1)}\ntricks {cards}{' 0' * (players - 1)}\n" for cards in range(1, 9)
    )
    return f"wizard 1\nplayers {names}\n{rounds}", (("bid", ['[name=bid][value="1"]']) for _player in range(players))


def played(page: Page, link: str, name: str, text: str, entries: Iterator[Entry]) -> Iterator[Sequence[float]]:
    native, place = Phone(), f"{game_id(name)}/"

    def natively(action: str, fields: str) -> None:
        asked = {"language": "en", "unpacked": []}
        assert (
            native.respond(asked | {"path": place + action, "fields": fields, "posted": True})["response"]["status"]
            == 200
        )
        native.respond(asked | {"path": place, "fields": "", "posted": False})

    native.load([(f"games/{name}", text.encode(), 1)])
    page.evaluate(IN_THE_APP, ["store", f"games/{name}", text])
    page.goto(f"{link}#/{place}")
    page.wait_for_selector(f'html:not(.busy) main[data-name="{place}"]', timeout=120_000)
    for action, keys in entries:
        shown, drawn, fields = page.evaluate(TAP, keys)
        asked = {"path": place, "fields": "", "posted": False, "language": "en", "unpacked": []}
        [version] = re.findall('data-version="([^"]*)"', native.respond(asked)["response"]["body"])
        start = time.perf_counter()  # Both sides remember the position before this one.
        natively(action, re.sub("version=[^&]*", f"version={version}", fields))
        yield shown, drawn, time.perf_counter() - start


def main() -> None:
    host = Host(files_in(BUILT))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM)
        for name, pace in (("full speed", nullcontext()), ("slowed", slowed(browser))):
            with browser.new_context(viewport={"width": 390, "height": 664}) as context:
                page = context.new_page()
                page.goto(host.link)
                page.evaluate("navigator.serviceWorker.ready.then(() => null)")
                with pace:
                    for game in (cluedo, wizard):
                        games = (played(page, host.link, f"{n}.{game.__name__}", *game(n)) for n in (3, 4, 5, 6))
                        shown, drawn, native = zip(*(times for each in games for times in each), strict=True)
                        effect, screen, here = (statistics.median(each) * 1000 for each in (shown, drawn, native))
                        print(
                            f"{name}, {game.__name__}, {len(shown)} taps: effect {effect:.0f} ms (worst"
                            f" {max(shown) * 1000:.0f}); new screen {screen:.0f} ms (worst {max(drawn) * 1000:.0f});"
                            f" native {here:.1f} ms: {screen / here:.1f} times",
                            flush=True,
                        )


if __name__ == "__main__":
    main()
