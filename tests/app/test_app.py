"""What only the app does: starting, reopening, Back, secret bids on one phone, and the same results as anywhere."""

import gzip
import html
import json
import random
import re
import struct
import threading

import pytest
from playwright.sync_api import expect

from assistant import cluedo
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.words import advice as advice_words
from assistant.saved.backup import back_up
from assistant.storage.memory import Memory
from assistant.web.site import Request, Site
from benchmarks.hosting import Host
from benchmarks.limits import FORTY, tangle
from benchmarks.simulation import NAMES, journal, random_game, seat
from tests.support.games import CLASSIC
from tests.support.phones import ask, bids_next, choose, go, installed, last_entry, open_file, press, score, settled

PAD = "wizard 1\nplayers Ann, Bob, Cyd\nschedule 5, 5\n"


def test_the_site_is_whole_and_can_be_installed(app, built_app):
    manifest = json.loads(built_app["manifest.webmanifest"])
    for icon in manifest["icons"]:
        assert "x".join(map(str, struct.unpack(">II", built_app[icon["src"]][16:24]))) == icon["sizes"]
    notices = built_app["licences.txt"].decode().lower()
    assert all(name in notices for name in ("pyodide", "python software", "numpy", "jinja2", "constraint", "openpyxl"))
    assert sum(map(len, built_app.values())) <= 20_000_000

    page = app.install()
    assert set(app.host.asked) <= set(built_app)
    assert not page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"]
    expect(page.get_by_text("Add this app to your home screen")).to_be_visible()
    expect(page.get_by_text("still needs the network")).to_be_hidden()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Licences").tap()
    expect(popup.value.locator("body")).to_contain_text("Mozilla Public License")


def test_the_first_game_needs_13_mb_at_most_and_the_rest_comes_after_them(app, built_app):
    app.install()
    asked = app.host.asked
    first = asked[: asked.index("service-worker.js")]
    assert any("/memory" in name for name in first) and sum(len(built_app[name]) for name in first) <= 13_000_000


def test_after_a_large_restore_the_lobby_lists_the_latest_games_and_then_all(app):
    storage = Memory()
    for number in range(70):
        storage.create(f"{number}.wizard", f"{PAD}title Game {number}\n".encode())
    page = app.open()
    page.evaluate("""document.addEventListener("drawn", () => {
      window.meanwhile ??= document.querySelector("[data-awaits]") && document.querySelector("main").textContent;
    })""")
    open_file(page, "backup.zip", back_up(storage).data)
    expect(page.get_by_role("link", name="Show all 70")).to_be_visible()
    assert re.search(r"(?s)New Wizard game.*Reading 50 more games.*Game 69", page.evaluate("window.meanwhile"))


def test_the_browsers_invitation_to_install_becomes_a_button(app):
    page = app.open()
    page.evaluate("""() => {
      const invitation = new Event("beforeinstallprompt");
      dispatchEvent(Object.assign(invitation, { prompt: () => dispatchEvent(new Event("appinstalled")) }));
    }""")
    press(page, "Add to the home screen")
    expect(page.get_by_text("Add this app to your home screen")).to_be_hidden()


def test_the_first_download_goes_on_after_a_break(phone, app_host):
    app_host.sends = lambda name, data: data[: len(data) // 2] if "memory" in name else data
    page = phone(app_host.link, locale="fr-FR")
    expect(page.get_by_role("status")).to_contain_text("pas encore téléchargée")
    expect(page.locator("#about")).to_contain_text("Un carnet de Cluedo")
    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        press(page, "Réessayer")
    expect(page.get_by_role("status")).to_contain_text("pas encore téléchargée")
    page.context.set_offline(False)
    app_host.sends = lambda name, data: data
    press(page, "Réessayer")
    expect(page.locator("main")).to_contain_text("Nouvelle partie de Wizard")


def test_the_progress_counts_what_came_before_the_pages_own_scripts(phone, app_host, built_app):
    """The largest file is held back throughout, and the page's modules until the others are kept."""
    [runtime] = (data.decode() for name, data in built_app.items() if name.endswith("/runtime.js"))
    runtime = json.loads(runtime.partition("=")[2].strip("; \n"))
    sizes = {name: runtime["files"][name]["size"] for name in runtime["neededToStart"]}
    held = {"/shell.js": threading.Event(), "/memory": threading.Event()}
    app_host.sends = lambda name, data: all(gate.wait() for part, gate in held.items() if part in name) and data
    try:
        page = phone("about:blank")
        page.goto(app_host.link, wait_until="commit")
        page.evaluate(
            """async (count) => {
              const cache = await caches.open(`assistant ${location.href}`);
              while ((await cache.keys()).length < count) await new Promise((resolve) => setTimeout(resolve, 20));
            }""",
            len(sizes) - 1,
        )
        held["/shell.js"].set()
        expect(page.get_by_role("status")).to_contain_text("Downloading the app")
        expect(page.locator("progress")).to_have_js_property("value", sum(sizes.values()) - sizes["memory"])
        expect(page.locator("progress")).to_have_js_property("max", sum(sizes.values()))
    finally:
        for gate in held.values():
            gate.set()
    expect(page.locator("main")).to_contain_text("New Wizard game")


def test_wizard_and_the_grid_do_not_wait_for_numpy(phone, app_host):
    may_go = threading.Event()
    app_host.sends = lambda name, data: may_go.wait() and data if "numpy" in name else data
    try:
        page = phone(app_host.link)
        for text in (PAD, "cluedo 1\nedition classic\nplayers A, B, C, D, E, F\n", CLASSIC):
            expect(page.get_by_text("still needs the network")).to_be_visible()
            open_file(page, "g", text.encode())
            go(page, "Pad" if text == PAD else "Grid")
            expect(page.get_by_role("table")).to_be_visible()
            go(page, "Games")
        page.go_back()
        go(page, "Table")
        ask(page, "Bob", "Mr. Green", "Wrench", "Hall", "Dee")
        expect(last_entry(page)).to_contain_text("Dee shows.")
    finally:
        may_go.set()
    choose(page, "Who asks", "Ann")
    expect(page.locator(".ringed")).to_have_count(3)


@pytest.mark.parametrize("missing", ["WebAssembly", "DecompressionStream", "Worker"])
def test_a_browser_that_cannot_run_it_is_told_so(phone, app_host, missing):
    page = phone(app_host.link, script=f"delete window.{missing}")
    expect(page.get_by_role("status")).to_contain_text("This browser cannot run the app")


def test_it_starts_on_an_iphone_where_pyodide_does_without_wasm_gc(app, built_app):
    """There, a snapshot that points to the trampoline of the Node.js that made it cannot start."""
    scripts = (gzip.decompress(data) for name, data in built_app.items() if name.startswith("runtime/pyodide.asm"))
    assert any(b"if(isIOS){return 0}" in script for script in scripts)
    page = app.open(PAD, user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Safari/604.1")
    assert "iPhone" in page.workers[0].evaluate("navigator.userAgent")
    press(page, "2")
    bids_next(page, "Bob")


def test_no_script_needs_a_selector_that_older_browsers_throw_on(built_app):
    assert [name for name, data in built_app.items() if name.endswith(".js") and b":has(" in data] == []


def test_it_runs_without_a_service_worker_and_says_that_it_needs_the_network(phone, app_host):
    page = phone(app_host.link, service_workers="block")
    expect(page.get_by_text("still needs the network")).to_be_visible()


def test_it_reopens_on_the_game_in_progress_and_back_retraces_the_way(app):
    page = app.install(PAD)
    press(page, "2")
    bids_next(page, "Bob")
    go(page, "Pad")
    go(page, "Correct round 1")
    page.locator("[name=bid-0]").select_option("3")
    press(page, "Save")
    expect(page.locator("table")).to_contain_text("3/-")
    for _step in range(2):
        if "pad" in page.url:
            page.go_back()
    bids_next(page, "Bob")
    go(page, "Games")

    # With a worker that never answers, all that shows is what was kept.
    page.context.add_init_script("if (location.host && !localStorage.awake) Worker.prototype.postMessage = () => {}")
    expect(app.reopen().get_by_role("heading", name="Bob's bid")).to_be_visible()
    app.page.evaluate("localStorage.awake = 'yes'")
    page = app.reopen()
    press(page, "1")
    bids_next(page, "Cyd")
    go(page, "More")
    press(page, "End the game")
    press(page, "Yes, end it")
    expect(page.locator("h1")).to_contain_text("The game ended")
    for _step in range(3):
        page.go_back()
    expect(page.get_by_role("heading", name="What shall we play?", exact=True)).to_be_visible()
    expect(app.reopen().get_by_role("heading", name="What shall we play?", exact=True)).to_be_visible()


def test_a_damaged_game_is_not_the_game_in_progress(app):
    page = app.open(PAD + "Dee bids 1\n")
    go(page, "Games")
    expect(app.reopen().get_by_role("heading", name="What shall we play?", exact=True)).to_be_visible()


def test_the_language_can_be_changed_and_is_kept(app):
    page = app.open(PAD)
    go(page, "Pad")
    press(page, "FR – Français")
    go(page, "Manche")
    expect(page.locator("h1")).to_contain_text("Manche 1")
    settled(page := app.reopen())
    assert page.locator("html").get_attribute("lang") == "fr" and "Manche 1" in page.locator("h1").text_content()


def test_a_route_that_leads_nowhere_opens_the_lobby(app):
    page, other = app.open(), Host({})
    for route in ("#/0123456789ab/grid", "#" + other.link.removeprefix("http:"), "#/%", "#nonsense"):
        app.show(app.link + route)
        expect(page.get_by_role("heading", name="What shall we play?", exact=True)).to_be_visible()
    other.stop()
    assert not other.asked


@pytest.mark.parametrize("variant", ["hidden-bids", "secret-prediction"])
def test_secret_bids_go_round_on_one_phone(app, variant):
    page = app.open(f"{PAD}variants {variant}\n")
    for player, bid in (("Ann", "3"), ("Bob", "2"), ("Cyd", "0")):
        expect(page.get_by_role("heading", name=f"Pass the phone to {player}")).to_be_visible()
        assert not re.search(r"(bid|Ann|Bob) [23]", page.locator("body").inner_text())
        assert not page.locator("[name=bid]:visible, [name^=tricks]").count()
        page.get_by_role("button", name=f"I am {player}").dblclick(delay=60)
        expect(page.get_by_role("heading", name=f"{player}'s bid")).to_be_visible()
        press(page, bid)
    expect(page.get_by_role("button", name="Score round 1")).to_be_visible()
    assert ("bid 3" in page.locator("main").inner_text()) == (variant == "hidden-bids")
    score(page, Ann=3, Bob=2)
    expect(page.locator(".total, .standings").first).to_contain_text("50")
    app.show(page.url + "share")
    expect(page.locator("main")).to_contain_text("need the version that runs on a computer")


def large_games():
    ten = seat(10, "master-detective", me=None)
    yield Game(ten)
    yield Game(ten, tuple(random_game(ten, 3, random.Random(1))[1]))
    yield tangle(seat(6, me=None), 15)
    yield Game(Setup(FORTY, NAMES[:6], cards=(7, 6, 6, 6, 6, 6)))
    yield Game(Setup(FORTY, NAMES[:10]))


def test_large_counts_are_the_same_with_the_browsers_32_bit_numbers(app):
    page = app.open()
    for game in large_games():
        (storage := Memory()).create("g.cluedo", data := journal(game).encode())
        site = Site(storage, "g.cluedo", alone=True)
        native = site.respond(Request(site.host_path[1:] + "grid")).body
        open_file(page, "g", data)
        go(page, "Grid")
        expect(page.locator("main")).to_contain_text(f"{cluedo.deduce(cluedo.load(data.decode())).deals:,} deals")
        cells = page.locator("td a").evaluate_all("cells => cells.map((cell) => cell.ariaLabel)")
        assert cells == [
            html.unescape(label) for label in re.findall('owner=\\d+" data-over aria-label="([^"]*)"', native)
        ]
        go(page, "Games")
        installed(page)


def test_advice_is_the_same_as_on_a_computer(app):
    text = CLASSIC + "Bob suggests green, pipe, hall: Dee shows\nCyd suggests plum, wrench, study: Bob shows\n"
    page = app.open(text)
    app.show(page.url + "advice")
    move, question = advice_words.recommendation(cluedo.advise(cluedo.load(text)))
    expect(page.locator("main")).to_contain_text(move)
    expect(page.locator("main")).to_contain_text(question)
