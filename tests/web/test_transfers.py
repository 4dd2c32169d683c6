"""Files to and from the page: a game, a review, a spreadsheet and a backup."""

import io
import zipfile
from html import unescape
from pathlib import Path

import pytest
from playwright.sync_api import expect

from assistant import wizard
from benchmarks.server import client, guest_links, serving
from tests.support.games import CLASSIC, ROOT
from tests.support.sample_files import LAYOUTS, as_csv, as_xlsx

SATURDAY = (ROOT / "examples" / "saturday.wizard").read_bytes()


@pytest.fixture
def host():
    with serving() as link, client(link) as host:
        yield host


def opened(host, data, name="file", **fields):
    """A spreadsheet is saved from the view that shows it."""
    reply = host.post("open", params={"name": name}, content=data).json()
    if not (view := reply["go"] or "").startswith("import?"):
        return reply
    shown = host.get(view).text
    if "card bad" in shown:
        return {"refused": True, "said": [unescape(shown)]}
    return host.post("import", data={"files": view.partition("=")[2], **fields}).json()


def saved():
    return sorted(path.name for path in Path("home/games").glob("[!.]*"))


def test_a_game_that_was_sent_opens_once_under_any_name_and_encoding(host):
    place = opened(host, SATURDAY, "samedi é.wizard.txt")["go"]
    again = opened(host, SATURDAY.decode().replace("\n", "\r\n").encode("utf-16"), "Document")
    assert again["go"] == place and "already" in again["said"][0] and saved() == ["samedi é.wizard"]
    assert opened(host, CLASSIC.encode(), "../../up.cluedo")["go"] and "-..-up.cluedo" in saved()

    sent = host.get(place + "game-file")
    assert sent.content == SATURDAY and sent.headers["content-disposition"].endswith("samedi%20%C3%A9%204b60.wizard")
    assert b"<svg" in host.get(place + "review-file").content
    assert opened(host, sheet := host.get(place + "sheet-file").content, "again.xlsx")["go"] == place
    Path("home/games/samedi é.wizard").unlink()
    assert opened(host, sheet, "again.xlsx")["go"]
    assert wizard.load(Path("home/games/again.wizard").read_text(encoding="utf-8")).totals == (340, 180, 300, 300)


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_a_spreadsheet_becomes_a_game_and_says_what_was_assumed(host, write):
    reply = opened(host, write(LAYOUTS["long"]), "club", dealer="Bob")
    assert reply["go"] and reply["said"][0].startswith("Read 3 rounds")
    text = Path("home/games/club.wizard").read_text(encoding="utf-8")
    assert wizard.load(text).totals == (50, 40, 0) and "dealer Bob" in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("photo.png", b"\x89PNG\0\0\x81\xff\0", "a picture"),
        ("photo.heic", b"\0\0\0\x18ftypheic", "a picture"),
        ("review.html", b"<!doctype html><html>", "a page to read"),
        ("noise.csv", b"\x81\xff\0 and then some more bytes", "not text"),
        ("next.wizard", b"wizard 2\nplayers A, B, C", "Update the program"),
        ("empty.cluedo", b"", "empty"),
        ("notes.txt", b"milk, eggs", "Row 1 has: milk, eggs"),
        ("cut.zip", b"PK\x03\x04", "damaged"),
        ("large.csv", b"Date,Ann,Bob\n" + b"2020-01-13,10,20\n" * 75_000, "at most 75000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_with_their_cause(host, name, data, cause):
    reply = opened(host, data, name)
    assert reply["refused"] and cause in " ".join(reply["said"]) and not saved()


def test_the_pages_backup_is_the_commands(host, run):
    run("wizard new Ann Bob Cyd")
    run("assistant backup all.zip")
    ours, theirs = zipfile.ZipFile(io.BytesIO(data := host.get("backup").content)), zipfile.ZipFile("all.zip")
    assert [(name, ours.read(name)) for name in ours.namelist()] == [(n, theirs.read(n)) for n in theirs.namelist()]
    Path("home/games", *saved()).unlink()
    assert opened(host, data)["said"] == ["1 game restored."] and len(saved()) == 1


def test_no_file_holds_a_secret_bid_and_only_the_host_moves_files(host):
    place = opened(host, b"wizard 1\nplayers Ann, Bob, Cyd\nvariants hidden-bids\nAnn bids 1\n")["go"]
    answer = host.get("backup")
    assert "content-disposition" not in answer.headers and "still secret" in answer.text
    assert host.get(place + "game-file").text.endswith("variants hidden-bids\n")
    board = client(guest_links(client(str(host.base_url) + place))[0])
    assert {board.get(view).status_code for view in ("backup", "game-file", "sheet-file", "send", "games-file")} == {
        404
    }
    assert [board.post("open", content=data).status_code for data in (SATURDAY, b"x" * 20_000)] == [404, 413]


ON_AN_IPHONES_HOME_SCREEN = """
Object.assign(navigator, { standalone: true, canShare: () => true, share: async ({ files }) => {
  if (window.isTooLate) throw new DOMException("", "NotAllowedError");
  (window.shared ??= []).push(files[0].name);
} });
Object.defineProperty(navigator, "userActivation", { value: { get isActive() { return !window.knowsIt; } } });
"""


@pytest.mark.parametrize("late", ["window.isTooLate = true", "window.isTooLate = window.knowsIt = true"])
def test_on_an_iphones_home_screen_a_file_is_shared_even_after_long_work(site, late):
    page, downloads = site.open(script=ON_AN_IPHONES_HOME_SCREEN), []
    page.on("download", downloads.append)
    expect(page.get_by_role("button", name="Download")).to_have_count(0)
    page.evaluate(late)
    page.get_by_role("button", name="Send").tap()
    ready = page.get_by_role("button", name="Ready: tap to send")
    ready.wait_for()
    page.evaluate("window.isTooLate = window.knowsIt = false")
    ready.tap()
    expect(ready).to_have_count(0)
    assert [name[-4:] for name in page.evaluate("window.shared")] == [".zip"] and not downloads
