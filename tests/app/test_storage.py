"""Nothing is lost in the app: a killed tab, two tabs, storage that is full or refused, and updates."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from app.layout import site_files
from tests.support.hosts import stored_games
from tests.support.phones import bids_next, go, press, seat, settled

PAD = "wizard 1\nplayers Ann, Bob, Cyd\nbids 0, 0, 0\n"
OPENING = "wizard 1\nplayers Ann, Bob, Cyd\nschedule 5, 5\n"

# From here on the page does as a killed one would: nothing, at the chosen point of an entry.
KILLED = {
    "before the worker hears of it": "Worker.prototype.postMessage = () => {}",
    "before the page hears the answer": "window.Response = function () { window.answered = true; throw new Error(); };"
    " window.setTimeout = () => {}",
}


def penalise(page):
    page.get_by_label("Bob", exact=True).check()
    press(page, "-20")


@pytest.mark.parametrize("moment", KILLED)
def test_an_entry_of_a_killed_tab_is_saved_once(app, moment):
    page = app.open(PAD)
    go(page, "More")
    page.evaluate(f"() => {{ {KILLED[moment]} }}")
    penalise(page)
    page.wait_for_function("() => Object.keys(localStorage).some((key) => key.endsWith('unsent'))")
    for _wait in range(600 if "answer" in moment else 0):
        if "adjust" in app.journal():
            break
        page.wait_for_timeout(50)
    assert ("adjust" in app.journal()) == ("answer" in moment)
    assert not page.locator("#notice .good").count()
    expect(app.reopen().locator("#notice")).to_contain_text("-20 points for Bob")
    assert app.journal() == PAD + "Bob adjust -20\n"


def test_a_tab_killed_at_any_moment_keeps_what_it_confirmed_and_doubles_nothing(app):
    page = app.open(PAD)
    go(page, "More")
    for entries, milliseconds in enumerate((0, 2, 5, 10, 20, 40, 80, 300), 1):
        page.get_by_label("Bob", exact=True).check()
        confirmed = page.evaluate(
            """async (milliseconds) => {
              document.querySelector("#notice").replaceChildren();
              document.querySelector("[name=points]").click();
              await new Promise((resolve) => setTimeout(resolve, milliseconds));
              return Boolean(document.querySelector("#notice .good"));
            }""",
            milliseconds,
        )
        page.goto(app.link + "licences.txt")  # It ends the worker where it stands, and runs no script.
        assert app.journal().count("adjust") in ((entries,) if confirmed else (entries - 1, entries))
        page = app.reopen()
        page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.endsWith('unsent'))")
        settled(page)
        assert app.journal() == PAD + "Bob adjust -20\n" * entries
    go(page, "History")
    press(page, "Undo")
    expect(page.locator("#notice")).to_contain_text("Removed: Round 1: -20 points for Bob.")


def test_two_tabs_follow_each_other_and_never_overwrite(app):
    one = app.open(OPENING)
    settled(other := app.another_tab())
    press(one, "2")
    bids_next(other, "Bob")
    settled(one)
    # Both tap at the same moment of the clock, on the same version of the game.
    moment = one.evaluate("Date.now() + 2000")
    for tab, bid in ((one, 1), (other, 4)):
        tap = f"document.querySelector('[name=bid][value=\"{bid}\"]').click()"
        tab.evaluate(f"() => {{ setTimeout(() => {tap}, {moment} - Date.now()); }}")
    for tab in (one, other):
        bids_next(tab, "Cyd")
    [bid] = re.findall(r"Bob bids (\d)", app.journal())
    winner, loser = (one, other) if bid == "1" else (other, one)
    expect(winner.locator("#notice")).to_contain_text(f"Bob {bid}")
    expect(loser.locator("#not-saved")).to_contain_text("Bob has already bid")


def test_a_save_made_from_an_older_revision_is_turned_back(app):
    page = app.open(PAD)
    outcome = page.evaluate("""async () => {
      const database = await import(new URL("database.js", document.querySelector("[rel=icon]").href));
      const { revision } = await database.load();
      const change = (text) => [["games/g.wizard", new TextEncoder().encode(text), 9]];
      await database.save(change("first"), revision);
      return database.save(change("second"), revision).catch((error) => error instanceof database.Overtaken);
    }""")
    assert outcome is True and app.journal() == "first"


def test_with_no_room_a_game_is_refused_and_can_be_started_once_there_is(app):
    page = app.install()
    devtools, origin = page.context.new_cdp_session(page), page.evaluate("location.origin")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    go(page, "New Wizard game")
    seat(page, "Ann", "Bob", "Cyd")
    press(page, "Start")
    expect(page.locator("#notice .bad")).to_contain_text("no room left")
    assert not stored_games(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    press(page, "Start")
    expect(page.locator("h1")).to_contain_text("Round 1")
    assert "players Ann, Bob, Cyd" in app.journal()


def test_with_no_room_an_entry_is_refused_and_leaves_no_trace(app):
    page = app.open(OPENING)
    # Chromium remembers for a while that there was room, so a lower quota would come too late here.
    page.workers[0].evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = () => {
        IDBObjectStore.prototype.put = put;
        throw new DOMException("", "QuotaExceededError");
      };
    }""")
    press(page, "2")
    expect(page.locator("#notice .bad")).to_contain_text("no room left")
    go(page, "Pad")
    assert app.journal() == OPENING and "2/" not in page.locator("table").inner_text()
    go(page, "Round")
    press(page, "3")
    bids_next(page, "Bob")
    assert app.journal().endswith("round 1\nAnn bids 3\n")


LOSE_THE_DATABASE = """const lost = () => { throw new DOMException("Connection lost", "UnknownError"); };
IDBDatabase.prototype.transaction = IDBFactory.prototype.open = lost;"""


def test_a_lost_database_is_found_again_by_reloading_and_the_entry_is_saved_once(app):
    page = app.open(OPENING)
    page.workers[0].evaluate(f"() => {{ {LOSE_THE_DATABASE} }}")
    with page.expect_event("load"):
        page.evaluate("document.querySelector('[name=bid][value=\"2\"]').click()")
    bids_next(page, "Bob")
    assert app.journal() == OPENING + "\nround 1\nAnn bids 2\n"


def test_no_backup_is_made_of_games_that_cannot_be_read(app):
    page, downloads = app.open(OPENING), []
    page.on("download", downloads.append)
    go(page, "Games")
    page.workers[0].evaluate(f"() => {{ {LOSE_THE_DATABASE} }}")
    with page.expect_event("load"):
        press(page, "Download: A backup of every game")
    settled(page)
    assert not downloads and page.locator(".games li").count() == 1


def test_games_that_stay_unreadable_are_never_shown_as_none(phone, app_host, built_app):
    [worker] = (name for name in built_app if name.endswith("/worker.js"))
    app_host.files[worker] = LOSE_THE_DATABASE.encode() + built_app[worker]
    page = phone(app_host.link, service_workers="block")
    expect(page.get_by_role("status")).to_contain_text("None has been deleted.")
    assert not page.locator("main").count()
    app_host.files[worker] = built_app[worker]
    press(page, "Try again")
    expect(page.get_by_role("heading", name="What shall we play?", exact=True)).to_be_visible()


@pytest.mark.parametrize(("failures", "said"), [(1, "Ann 2"), (2, "Not saved")])
def test_a_save_that_fails_is_tried_once_more(app, failures, said):
    page = app.open(OPENING)
    page.workers[0].evaluate(
        """(failures) => {
          const { put } = IDBObjectStore.prototype;
          IDBObjectStore.prototype.put = () => {
            if (!--failures) IDBObjectStore.prototype.put = put;
            throw new DOMException("", "UnknownError");
          };
        }""",
        failures,
    )
    press(page, "2")
    expect(page.locator("#notice")).to_contain_text(said)
    assert app.journal().count("Ann bids 2") == (failures == 1)


@pytest.mark.parametrize("granted", [True, False])
def test_lasting_storage_is_asked_for_and_its_refusal_is_told(app, granted):
    page = app.open(
        PAD, script=f"(navigator.storage ?? {{}}).persist = async () => (window.asked = true) && {json.dumps(granted)}"
    )
    go(page, "Games")
    assert page.evaluate("window.asked")
    expect(page.get_by_text("may clear them")).to_be_visible(visible=not granted)


@pytest.fixture
def next_release(built_app):
    """The same app with other notices, and so in a folder of its own; one of its large files is new too."""
    [listing] = (data for name, data in built_app.items() if name.endswith("/runtime.js"))
    large = json.loads(listing.decode().partition("=")[2].rstrip(";\n"))["files"]
    runtime = {name: built_app[file["path"]] for name, file in large.items()}
    runtime["site"] = gzip.compress(gzip.decompress(runtime["site"]), 1)
    fixed = {
        name: data for name, data in built_app.items() if name.endswith((".png", ".webmanifest")) and "/" not in name
    }
    return site_files(runtime, fixed | {"licences.txt": b"next"})


def release_of(page):
    return page.locator("[rel=icon]").get_attribute("href").partition("/")[0]


UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing;
  while (worker?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 50));
  return Boolean(registration.waiting);
}"""


def test_an_update_waits_for_the_next_opening_and_keeps_the_game(app, next_release):
    page = app.install(OPENING, online=True)
    first, app.host.files, app.host.asked = release_of(page), next_release, []
    assert page.evaluate(UPDATE)
    assert [name.partition("-")[0] for name in app.host.asked if "runtime/" in name] == ["runtime/site"]
    app.host.stop()

    press(page, "2")
    go(page, "More")
    with page.expect_download():  # It needs a pack that the old release had not unpacked yet.
        press(page, "Download: The scores, as a spreadsheet")
    settled(other := app.another_tab())
    assert release_of(page) == release_of(other) == first
    other.close()

    page.reload()
    expect(page.locator("[rel=icon]")).not_to_have_attribute("href", re.compile(first))
    go(page, "Round")
    press(page, "1")
    bids_next(page, "Cyd")
    kept = page.evaluate("async () => (await (await caches.open((await caches.keys())[0])).keys()).map((r) => r.url)")
    assert {url.removeprefix(app.host.link) for url in kept} == {name for name in next_release if "/" in name}


def test_a_resumed_app_looks_for_an_update_and_takes_it_between_games(app, next_release):
    page, resume = app.install(OPENING, online=True), "document.dispatchEvent(new Event('visibilitychange'))"
    first, app.host.files = release_of(page), next_release
    page.evaluate("navigator.serviceWorker.ready.then((registration) => { window.registration = registration; })")
    page.evaluate(resume)
    page.wait_for_function("() => registration.waiting")
    page.evaluate(resume)
    go(page, "Games")
    assert release_of(page) == first
    page.evaluate(resume)
    expect(page.locator("[rel=icon]")).not_to_have_attribute("href", re.compile(first))


@pytest.mark.parametrize("harm", [lambda data: data[:-9], lambda data: data[:-9] + bytes(9)], ids=["cut", "changed"])
def test_an_update_that_half_downloads_changes_nothing(app, next_release, harm):
    page = app.install(OPENING, online=True)
    first, app.host.files = release_of(page), next_release
    app.host.sends = lambda name, data: harm(data) if "runtime/site" in name else data
    assert not page.evaluate(UPDATE)
    app.host.stop()
    page = app.reopen()
    press(page, "2")
    bids_next(page, "Bob")
    assert release_of(page) == first
