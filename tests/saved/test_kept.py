"""What players have stored opens whole. Nothing in tests/kept/ may be edited: a later format gets a folder beside it.

journals/        every kind of line that the first release lacks, each beside what its game comes to
app.json         a browser's storage, after some games in the app
backup.zip       the backup that this app then made
first-release/   a data folder that commit ed5482d wrote at /data; first-release-answers/ has what it then printed

tests/kept_2/ has journals with the kinds of line that came after those.

tests/kept_3/ has a data folder, written at /data, with a tournament, identities, a copy that waits for a choice and an
import. Beside it are its backup, one game's code, and what the commands then printed.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from assistant import cluedo, wizard
from assistant.cluedo.rules import entries as case
from assistant.storage.files import Files
from assistant.wizard.rules import entries as pad
from tests.support.games import RELEASED, includes
from tests.support.hosts import stored_games
from tests.support.phones import bids_next, go, press, settled

KEPT = Path(__file__).parents[1] / "kept"
JOURNALS = sorted(path for path in (KEPT / "journals").iterdir() if path.suffix != ".json")
LATER = KEPT.with_name("kept_2")
THIRD = KEPT.with_name("kept_3")
STORED_BY_THE_APP = json.loads((KEPT / "app.json").read_text(encoding="utf-8"))


def answer(path):
    return json.loads((KEPT / path).read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("folder", "digest"),
    [
        (KEPT, "dde7e0516af921c9454f6f580cdf5a90ddf41baf559481055c7515fd5667c95d"),
        (LATER, "7d1281e8e78fe6e3906676f3480a7ec8a24a5caee26725c525bcc424955f7b07"),
        (THIRD, "895995bf6a1bd921948b89857ad3de605c298a68c226e0f769cecff5e198210c"),
    ],
    ids=["1", "2", "3"],
)
def test_nothing_that_is_kept_is_ever_edited(folder, digest):
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    whole = b"".join(name.encode() + files[name] for name in sorted(files))
    assert hashlib.sha256(whole).hexdigest() == digest


@pytest.mark.parametrize("path", JOURNALS, ids=lambda path: path.name)
def test_a_journal_comes_to_the_same_game(run, path):
    command = ["cluedo", "sheet"] if path.suffix == ".cluedo" else ["wizard", "scores"]
    assert includes(run([*command, "--json", "-g", path]).json, answer(f"journals/{path.name}.json"))


def test_the_set_up_of_the_kept_journals_is_read():
    family = cluedo.load((KEPT / "journals/family.cluedo").read_text(encoding="utf-8")).setup
    assert (family.title, family.event, family.pawn.key) == ("Noël chez Mamie", "Family cup", "scarlet")
    assert list(family.forgetful) == ["Max"]
    club = wizard.load((KEPT / "journals/club.wizard").read_text(encoding="utf-8"))
    assert (club.title, club.event, club.totals) == ("Club night", "Spring cup", (80, 0, 10, 30, 20))


def test_the_way_to_play_and_an_unheard_card_are_read():
    game = cluedo.load((LATER / "fair-play.cluedo").read_text(encoding="utf-8"))
    assert (game.setup.way, game.entries[1].by_category[1]) == ("fair-play", None)
    found = cluedo.deduce(game)
    assert [card.key for card in found.solution] == ["plum", "pipe", "study"] and found.size("Bob") == (5, 5)


def test_a_result_alone_is_read():
    assert cluedo.load((LATER / "result.cluedo").read_text(encoding="utf-8")).entries[-1].winner == "Bob"


@pytest.mark.parametrize(("game", "entries"), [(cluedo, case), (wizard, pad)])
def test_every_kind_of_entry_is_in_a_kept_journal(game, entries):
    ending = "." + game.__name__.rpartition(".")[2]
    paths = [path for path in (*JOURNALS, *RELEASED.iterdir(), *LATER.iterdir()) if path.suffix == ending]
    kept = {type(entry) for path in paths for entry in game.load(path.read_text(encoding="utf-8")).entries}
    assert kept == set(entries.Entry.__args__)


def move_in(folder, old_place):
    """The notes name each journal by its whole path, so they follow it to the test's folder."""

    def history_of(journal):
        return home / "history" / f"{hashlib.sha256(journal.encode()).hexdigest()[:32]}.json"

    home = Path(shutil.copytree(folder, "home")).resolve()
    names = {path.name.removesuffix(".deleted") for path in (home / "games").iterdir()}
    journal_of = {history_of(f"{old_place}/games/{name}"): home / "games" / name for name in names}
    for history in list((home / "history").iterdir()):
        history.rename(history_of(str(journal_of[history])))
    for note in (*home.glob("current/*"), *home.glob("choices/*"), *home.glob("last-import.json")):
        note.write_text(note.read_text(encoding="utf-8").replace(old_place, str(home)), encoding="utf-8")


def test_a_data_folder_of_the_first_release_opens_whole(run):
    move_in(KEPT / "first-release", "/data")
    assert includes(run("wizard scores --json").json, answer("first-release-answers/scores.json"))
    assert includes(run("cluedo sheet --json").json, answer("first-release-answers/sheet.json"))
    assert includes(run("wizard stats --json").json, answer("first-release-answers/stats.json"))
    assert run("assistant games").out.count("Ann, Bob") >= 3 and Files().is_on("fair-play")
    assert "Solved, if every answer was right: Professor Plum, Lead Pipe, Study." in run("cluedo redo").out
    run("wizard undo")
    assert run("wizard scores --json").json["current"]["bids"] == [None] * 3


def test_the_apps_backup_is_restored_whole(run):
    assert run(["assistant", "restore", KEPT / "backup.zip"]).out.startswith("4 games restored.")
    for name in ("family.cluedo", "club.wizard", "result.wizard"):
        assert Path("home/games", name).read_bytes() == (KEPT / "journals" / name).read_bytes()
    assert Files().is_on("fair-play") and "Annie" not in run("wizard stats --json").json["players"]


def check_the_third(run):
    assert includes(run("wizard tournament standings --json").json, answer(THIRD / "answers/standings.json"))
    assert includes(run("wizard stats --json").json, answer(THIRD / "answers/stats.json"))
    assert includes(run("cluedo sheet --json").json, answer(THIRD / "answers/sheet.json"))
    assert includes(run("wizard scores --json -g home/games/old.wizard").json, answer(THIRD / "answers/old.json"))
    assert run(["assistant", "receive", THIRD / "code.txt"]).out.startswith("You already have this game.")


def test_a_data_folder_with_a_tournament_and_identities_opens_whole(run):
    move_in(THIRD / "data", "/data")
    check_the_third(run)
    run("wizard import --undo")
    assert not Path("home/games/club.wizard").exists()
    run("assistant tidy --replace")
    assert "Cyd shows pipe" in run("cluedo log").out
    run("wizard undo -g home/games/old.wizard")
    assert "adjust" not in Path("home/games/old.wizard").read_text()


def test_its_backup_is_restored_whole(run):
    assert run(["assistant", "restore", THIRD / "backup.zip"]).out.startswith("8 games restored.")
    check_the_third(run)
    run(["assistant", "receive", shutil.copy(THIRD / "data/games/2026-12-31.wizard.deleted", "again.wizard")])
    assert "Ida" not in run("assistant games").out


STORE = """async ({ database: name, version, revision, records, localStorage: items }) => {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    const [kept, state] = ["records", "state"].map((store) => request.result.createObjectStore(store));
    for (const { key, text, written } of records) kept.put({ data: new TextEncoder().encode(text), written }, key);
    state.put(revision, "revision");
  };
  await new Promise((resolve) => { request.onsuccess = resolve; });
  request.result.close();
  for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value);
}"""


def test_an_entry_that_an_earlier_app_left_unsent_is_saved(app):
    """That app kept one request, where there is now a list."""
    settled(page := app.open("wizard 1\nplayers Ann, Bob, Cyd\n"))
    page.evaluate("""() => {
      const { name, version, table, places } = document.querySelector("main").dataset;
      const fields = Object.entries({ seat: 0, round: 1, bid: 1, id: "1-2-3-4", version, table, places });
      const request = { url: `https://site.invalid/${name}bid`, fields, link: "app", about: "Ann's bid" };
      localStorage.setItem(`${document.body.dataset.scope} unsent`, JSON.stringify(request));
    }""")
    bids_next(app.reopen(), "Bob")
    assert app.journal().endswith("Ann bids 1\n")


def test_the_app_opens_what_it_once_stored(phone, app_host):
    page = phone(app_host.link + "licences.txt")  # It is on the app's host, and runs none of its code.
    page.evaluate(STORE, STORED_BY_THE_APP)
    page.goto(app_host.link)
    expect(page.locator("h1")).to_contain_text("Manche 1")
    expect(page.locator("[name=tricks-0]").first).to_have_value("1")
    games = {record["key"]: record["text"] for record in STORED_BY_THE_APP["records"] if "games/" in record["key"]}
    assert stored_games(page) == games

    go(page, "Plus")
    press(page, "EN – English")
    go(page, "History")
    press(page, "Undo")
    expect(page.locator("#notice")).to_contain_text("Removed")
    go(page, "Games")
    expect(page.locator(".games li")).to_have_count(4)
    go(page, "Players")
    expect(page.get_by_text("Also called")).to_contain_text("Annie")
    go(page, "Games")
    page.get_by_role("link", name="Noël chez Mamie").first.tap()
    expect(page.locator("header")).to_contain_text("Fair play")
    go(page, "Games")
    page.get_by_role("link", name="Deleted games").tap()
    press(page, "Bring it back")
    expect(page.locator("#notice")).to_contain_text("is back")
    settled(page)
    assert stored_games(page)["games/maximus.wizard"] == games["games/maximus.wizard.deleted"]
