"""Browsers for the tests, and the two places where the page runs: the server and the app.

Each worker keeps one browser, one server and one running app, and a test finds their storage empty.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from assistant.web.visit import game_id
from benchmarks.hosting import BUILT, HEADLESS_SHELL, QUIET_CHROMIUM, Host, files_in, find_chromium
from benchmarks.server import serving
from tests.support.games import ROOT
from tests.support.phones import RETRY_MS, arrived, installed, open_file, settled

# No test lives long enough to repay optimising Python's WebAssembly, or emulating a graphics card.
THRIFTY_CHROMIUM = ["--disable-gpu", "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up"]
SCREEN = {"width": 320, "height": 640}
# The browser's tests that are not left to `make slow`.
AGAINST_A_LOST_GAME = ("test_going_on", "test_kept", "test_storage", "test_whole_games")

RETURN_TO = """(address) => {
  window.leaving = document.body;
  document.querySelector("#over")?.close();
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
FORGET_EVERYTHING = """async () => {
  const database = await import(new URL("database.js", document.querySelector("[rel=icon]").href));
  const empty = async () => {
    const { revision, records } = await database.load();
    await database.save(records.map(([key]) => [key]), revision);
  };
  // The last test's view may still be writing what it remembers.
  await empty().catch((error) => (error instanceof database.Overtaken ? empty() : Promise.reject(error)));
  for (const shelf of [localStorage, sessionStorage]) shelf.clear();
  document.documentElement.lang = "en";
}"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "built_app"} & set(item.fixturenames):
            item.add_marker(pytest.mark.browser)
            if item.path.stem not in AGAINST_A_LOST_GAME:
                item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    item.has_failed = report.failed
    return report


def missing(reason):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def browser():
    # The headless shell is the same engine without the browser's own windows, and takes half the work.
    if not (found := shutil.which(HEADLESS_SHELL) or find_chromium()):
        missing("no Chromium on the PATH; install it, as with: apt install chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=[*QUIET_CHROMIUM, *THRIFTY_CHROMIUM])


@pytest.fixture(autouse=True)
def without_playwrights_loop(request):
    """Playwright leaves its event loop marked as running, and no server or prompt could then start its own."""
    running = asyncio._get_running_loop()
    asyncio._set_running_loop(running if "browser" in request.fixturenames else None)
    yield
    asyncio._set_running_loop(asyncio._get_running_loop() or running)


def new_phone(browser, faults, *, script=None, **options):
    """Any script error, blocked resource or outside request is added to the faults."""
    context = browser.new_context(viewport=SCREEN, has_touch=True, **options)
    context.clock.install()
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    context.on("request", lambda sent: re.match("(blob:)?http://127.0.0.1:|file:", sent.url) or faults.append(sent))
    if script:
        context.add_init_script(script)
    return context


def new_tab(context, link):
    page = context.new_page()
    page.goto(link)
    return page


@pytest.fixture
def phone(browser):
    """Open a link in a new browser."""
    contexts, faults = [], []

    def phone(link, **options):
        contexts.append(new_phone(browser, faults, **options))
        return new_tab(contexts[-1], link)

    yield phone
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The link of `assistant serve`, and its data folder."""
    home = tmp_path_factory.mktemp("served")
    with serving(environment={"ASSISTANT_HOME": str(home), "LANGUAGE": "en"}) as link:
        yield link, home


class Served:
    """The page from `assistant serve`."""

    def __init__(self, phone, run, link, home):
        self.phone, self.run, self.link, self.games = phone, run, link, home / "games"
        for stored in home.iterdir():
            if stored.name != "links":
                shutil.rmtree(stored) if stored.is_dir() else stored.unlink()

    def put(self, journal):
        """Save a game, and give its link."""
        self.games.mkdir(exist_ok=True)
        (self.games / f"g.{journal.split()[0]}").write_text(journal, encoding="utf-8")
        return f"{self.link}{game_id(str(self.path))}/"

    def open(self, journal=None, **options):
        """The lobby, or this journal's first tab."""
        self.page = self.phone(self.put(journal) if journal else self.link, **options)
        return self.page

    @property
    def path(self):
        [path] = self.games.glob("[!.]*")
        return path

    def journal(self):
        return self.path.read_text(encoding="utf-8")

    def change_elsewhere(self, command):
        self.run(f"{command} -g {self.path}")
        self.page.clock.run_for(RETRY_MS)

    def show(self, address):
        """As Back and Forward do."""
        self.page.evaluate(RETURN_TO, address)
        arrived(self.page)


@pytest.fixture
def served(phone, run, server, monkeypatch):
    link, home = server
    monkeypatch.setenv("ASSISTANT_HOME", str(home))
    return Served(phone, run, link, home)


@pytest.fixture(scope="session")
def built_app():
    """The app's files, built again if any source is newer: by the first worker that needs them."""
    if not shutil.which("npm"):
        missing("no npm on the PATH, so the app cannot be built; install Node.js")
    sources = [path for folder in ("assistant", "app") for path in (ROOT / folder).rglob("*.*")]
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


class Installed:
    """The app on one phone, from a sub-path of a host that is switched off once the first visit has loaded."""

    def __init__(self, browser, files):
        self.faults, host = [], Host(files)
        self.context, self.link = new_phone(browser, self.faults), host.link
        installed(new_tab(self.context, self.link))
        host.stop()

    def emptied(self):
        """Its lobby, without any game. A tab that is still open spares starting Python."""
        [page] = self.context.pages or [new_tab(self.context, self.link)]
        settled(page)
        page.evaluate(FORGET_EVERYTHING)
        page.set_viewport_size(SCREEN)
        page.emulate_media(color_scheme="light")
        page.evaluate(RETURN_TO, "#/")
        arrived(page)
        return page


@pytest.fixture(scope="session")
def installed_app(browser, built_app):
    return Installed(browser, built_app)


def stored_games(page):
    return {key: text for key, text in page.evaluate(IN_THE_DATABASE) if key.startswith("games/")}


class App:
    def __init__(self, request):
        self._fixture = request.getfixturevalue
        self.kept = None

    def open(self, journal=None, **options):
        """The app that is installed already, unless the options call for another phone."""
        if options:
            return self.install(journal, **options)
        self.kept = self._fixture("installed_app")
        self.page, self.link = self.kept.emptied(), self.kept.link
        return self.put(journal)

    def install(self, journal=None, *, online=False, **options):
        """On a phone of its own, from a host of its own."""
        self.host = self._fixture("app_host")
        self.page, self.link = self._fixture("phone")(self.host.link, **options), self.host.link
        installed(self.page)
        if not online:
            self.host.stop()
        return self.put(journal)

    def put(self, journal):
        if journal:
            open_file(self.page, "g", journal.encode(), label=None)
            self.page.wait_for_selector("nav")
            settled(self.page)
        return self.page

    def reopen(self):
        """Close the tab, and start again from the icon: a new tab, on the bare link."""
        self.page.close()
        self.page = self.another_tab()
        return self.page

    def another_tab(self):
        return new_tab(self.page.context, self.link)

    def journal(self):
        [text] = stored_games(self.page).values()
        return text

    def change_elsewhere(self, command):
        [(key, text)] = stored_games(self.page).items()
        Path("copy").write_text(text, encoding="utf-8")
        self._fixture("run")(f"{command} -g copy")
        self.page.evaluate(IN_THE_DATABASE, {"key": key, "text": Path("copy").read_text(encoding="utf-8")})
        self.page.clock.run_for(RETRY_MS)

    def show(self, address):
        """As Back and Forward do."""
        self.page.evaluate(RETURN_TO, re.sub(r"#/\w+/\.\./", "#/", address))
        arrived(self.page)


@pytest.fixture
def app(request, browser, built_app):
    yield (app := App(request))
    if app.kept:
        for page in app.kept.context.pages:
            if page is not app.page or request.node.has_failed:
                page.close()
        faults, app.kept.faults[:] = list(app.kept.faults), []
        assert not faults


@pytest.fixture(params=["served", "app"])
def site(request, browser):
    return request.getfixturevalue(request.param)
