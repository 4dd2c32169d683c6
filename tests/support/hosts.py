"""Browsers for the tests, and the two places where the page runs: the server and the app."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from benchmarks.hosting import BUILT, HEADLESS_SHELL, QUIET_CHROMIUM, Host, files_in, find_chromium
from benchmarks.server import serving
from tests.catalogue import SOURCE

ROOT = SOURCE.parent

# No test lives long enough to repay optimising Python's WebAssembly, or emulating a graphics card.
THRIFTY_CHROMIUM = ["--disable-gpu", "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up"]

expect.set_options(timeout=30_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "built_app"} & set(item.fixturenames):
            item.add_marker(pytest.mark.browser)


def missing(reason):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run: Playwright keeps an event loop running, beside which no server can start its own."""
    # The headless shell is the same engine without the browser's own windows, and takes half the work.
    if not (found := shutil.which(HEADLESS_SHELL) or find_chromium()):
        missing("no Chromium on the PATH; install it, as with: apt install chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=[*QUIET_CHROMIUM, *THRIFTY_CHROMIUM])


@pytest.fixture
def phone(browser):
    """Open a link in a new browser. Any script error, blocked resource or outside request fails the test."""
    contexts, faults = [], []

    def phone(link, *, script=None, **options):
        context = browser.new_context(viewport={"width": 320, "height": 640}, has_touch=True, **options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        context.on("request", lambda sent: re.match("(blob:)?http://127.0.0.1:|file:", sent.url) or faults.append(sent))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(link)
        return page

    yield phone
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def built_app():
    """The app's files, built again if any source is newer: by the first worker that needs them."""
    if not shutil.which("npm"):
        missing("no npm on the PATH, so the app cannot be built; install Node.js")
    sources = [path for folder in (SOURCE, ROOT / "app") for path in folder.rglob("*.*")]
    newest = max(path.stat().st_mtime for path in sources if not {"node_modules", "__pycache__"} & set(path.parts))
    with FileLock(BUILT.with_suffix(".lock")):
        if not (BUILT / "index.html").exists() or (BUILT / "index.html").stat().st_mtime < newest:
            subprocess.run([sys.executable, "-m", "app.build"], cwd=ROOT, check=True)
        return files_in(BUILT)


@pytest.fixture
def app_host(browser, built_app):
    host = Host(dict(built_app))
    yield host
    host.stop()


class Served:
    """The page from `assistant serve`."""

    def __init__(self, phone, run, stack):
        self.phone, self.run, self.stack = phone, run, stack

    def open(self, journal=None, **options):
        """The lobby, or this journal's first tab."""
        if journal:
            Path("home/games").mkdir(parents=True, exist_ok=True)
            Path("home/games/g." + journal.split()[0]).write_text(journal, encoding="utf-8")
        link = self.stack.enter_context(serving(*(["-g", str(self.path)] if journal else [])))
        self.page = self.phone(link, **options)
        return self.page

    @property
    def path(self):
        [path] = Path("home/games").glob("[!.]*")
        return path

    def journal(self):
        return self.path.read_text(encoding="utf-8")

    def change_elsewhere(self, command):
        self.run(f"{command} -g {self.path}")

    def show(self, address):
        """As Back and Forward do."""
        self.page.evaluate(RETURN_TO, address)
        arrived(self.page)


RETURN_TO = """(address) => {
  window.leaving = document.body;
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""


IN_THE_DATABASE = """async (change) => {
  const answer = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await answer(indexedDB.open("cluedo-wizard-assistant"));
  const transaction = database.transaction(["records", "state"], "readwrite");
  const [records, state] = [transaction.objectStore("records"), transaction.objectStore("state")];
  if (change) {
    records.put({ data: new TextEncoder().encode(change.text), written: 1 }, change.key);
    state.put(((await answer(state.get("revision"))) ?? 0) + 1, "revision");
  }
  const [keys, values] = [await answer(records.getAllKeys()), await answer(records.getAll())];
  database.close();
  return keys.map((key, index) => [key, new TextDecoder().decode(values[index].data)]);
}"""


def stored_games(page):
    return {key: text for key, text in page.evaluate(IN_THE_DATABASE) if key.startswith("games/")}


def settled(page):
    """Python has answered, and its view is on screen."""
    page.wait_for_selector("html:not(.busy) main:not([inert])")


def arrived(page):
    page.wait_for_function("() => document.body !== window.leaving")
    settled(page)


def installed(page):
    settled(page)
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")


def open_file(page, name, data, label="Open a game or a spreadsheet"):
    field = page.get_by_label(label) if label else page.locator("[type=file]").first
    page.wait_for_selector("main:not([inert])")  # Unlike a finger, Playwright would reach an inert field.
    field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


class App:
    """The app, from a sub-path of a host that is switched off once the first visit has loaded."""

    def __init__(self, phone, run, host):
        self.phone, self.run, self.host = phone, run, host

    def open(self, journal=None, *, online=False, **options):
        page = self.page = self.phone(self.host.link, **options)
        installed(page)
        if not online:
            self.host.stop()
        if journal:
            open_file(page, "g", journal.encode(), label=None)
            page.wait_for_selector("nav")
            settled(page)
        return page

    def reopen(self):
        """Close the tab, and start again from the icon: a new tab, on the bare link."""
        self.page.close()
        self.page = self.another_tab()
        return self.page

    def another_tab(self):
        page = self.page.context.new_page()
        page.goto(self.host.link)
        return page

    def journal(self):
        [text] = stored_games(self.page).values()
        return text

    def change_elsewhere(self, command):
        [(key, text)] = stored_games(self.page).items()
        Path("copy").write_text(text, encoding="utf-8")
        self.run(f"{command} -g copy")
        self.page.evaluate(IN_THE_DATABASE, {"key": key, "text": Path("copy").read_text(encoding="utf-8")})

    def show(self, address):
        """As Back and Forward do."""
        self.page.evaluate(RETURN_TO, re.sub(r"#/\w+/\.\./", "#/", address))
        arrived(self.page)


@pytest.fixture
def app(phone, run, app_host):
    return App(phone, run, app_host)


@pytest.fixture(params=["server", "app"])
def site(request, phone, run):
    with ExitStack() as stack:
        yield request.getfixturevalue("app") if request.param == "app" else Served(phone, run, stack)


def choose(page, group, *labels):
    for label in labels:
        page.get_by_role("group", name=group).get_by_label(label, exact=True).locator("visible=true").tap()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def go(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.tap()


def ask(page, asker, suspect, weapon, room, refuter=None):
    groups = ("Who asks", "Suspects", "Weapons", "Rooms", "Who shows a card")
    for group, label in zip(groups, (asker, suspect, weapon, room, refuter), strict=True):
        choose(page, group, *filter(None, [label]))


def save_and_lose_the_answer(page):
    """The turn reaches the server, and its answer never comes back."""
    page.route("**/turn", lambda route: (route.fetch(), route.abort()))
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("No connection")


def score(page, **tricks):
    for player, won in tricks.items():
        choose(page, player, str(won))
    press(page, "Score the round")


def seat(page, *players):
    for number, name in enumerate(players, 1):
        page.get_by_role("textbox", name=f"Player {number}", exact=True).fill(name)


def downloaded(page, what):
    with page.expect_download() as download:
        press(page, f"Download: {what}")
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()
