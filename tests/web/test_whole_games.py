"""Whole games in Chromium, at the size of a phone: on the server's page, and in the app with no network."""

import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from assistant.cluedo.rules.deck import EDITIONS
from assistant.wizard import load
from assistant.wizard.sheets.export import export_xlsx
from benchmarks.server import serving
from tests.support.games import CLASSIC
from tests.support.phones import (
    answer_and_lose_the_reply,
    ask,
    bids_next,
    downloaded,
    go,
    open_file,
    press,
    score,
    seat,
    settled,
    unfold,
)


def test_a_lost_connection_shows_and_loses_nothing(phone):
    Path("g").write_text(CLASSIC)
    with serving("-g", "g") as link:
        page = phone(link)
        ask(page, "Bob", "Mr. Green", "Lead Pipe", "Hall")
        answer_and_lose_the_reply(page, "Dee")
        page.unroute_all(behavior="wait")
        page.reload()
        expect(page.locator("#notice")).to_contain_text("Dee holds one of")
        settled(page)
        page.context.set_offline(True)
        ask(page, "Cyd", "Mr. Green", "Wrench", "Study", "Dee")
        expect(page.get_by_role("alert")).to_be_visible()
        page.context.set_offline(False)
        expect(page.locator("#notice")).to_contain_text("Cyd suggests")
        expect(page.get_by_role("alert")).to_be_hidden()
    assert Path("g").read_text().count("suggests") == 2


def test_games_leave_and_arrive_as_files(site, run):
    page = site.open(text := "wizard 1\nplayers Zoé, Bob, Cyd\nbids 1, 0, 0\ntricks 1, 0, 0\n")
    go(page, "More")
    go(page, "Send to another phone")
    assert downloaded(page, "As a file") == ("g.wizard", text.encode())
    go(page, "More")
    assert b"<svg" in downloaded(page, "The review, to read")[1]
    _name, workbook = downloaded(page, "The scores, as a spreadsheet")
    go(page, "Games")
    Path("all.zip").write_bytes(downloaded(page, "A backup of every game")[1])
    assert zipfile.ZipFile("all.zip").read("games/g.wizard") == text.encode()

    open_file(page, "holiday.png", b"\x89PNG\0\0\x81\xff\0")
    expect(page.locator("#notice")).to_contain_text("This is a picture")
    settled(page)
    open_file(page, "sent.xlsx", workbook)
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("You already have this game.")
    go(page, "Games")
    settled(page)
    open_file(page, "other.xlsx", export_xlsx(load(text.replace("Cyd", "Dee"))))
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("Read 1 round of Zoé, Bob and Dee.")
    go(page, "Games")
    settled(page)
    with zipfile.ZipFile("all.zip", "a") as backup:
        backup.writestr("games/g.cluedo", CLASSIC)
    open_file(page, "all.zip", Path("all.zip").read_bytes(), "Restore a backup")
    expect(page.locator("#notice")).to_contain_text("1 game restored.1 was already here.")
    expect(page.locator(".list li")).to_have_count(3)


SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (!file.type.startsWith("text/")) throw new DOMException("", "NotAllowedError");
  window.shared = [file.name, await file.text()];
};
"""


def test_a_game_goes_to_the_share_sheet_and_what_that_refuses_is_downloaded(site):
    page = site.open(CLASSIC, script=SHARE_SHEET)
    go(page, "More")
    go(page, "Send to another phone")
    go(page, "With my cards")
    press(page, "Send: As a file")
    assert page.wait_for_function("() => window.shared").json_value() == ["g.cluedo.txt", CLASSIC]
    go(page, "Games")
    with page.expect_download() as download:
        press(page, "Send: A backup of every game")
    assert download.value.suggested_filename.endswith(".zip")


WAKE_LOCK = """
window.awake = 0;
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
  window.awake++;
  return Object.assign(new EventTarget(), { release: () => window.awake-- });
};
"""


def test_the_screen_stays_awake_until_the_game_is_over(site):
    page = site.open(CLASSIC, script=WAKE_LOCK)
    go(page, "More")
    page.wait_for_function("() => window.awake === 1")
    press(page, "End the game")
    press(page, "Yes, end it")
    page.wait_for_function("() => window.awake === 0")


def test_a_whole_game_of_wizard(site):
    page = site.open()
    go(page, "New Wizard game")
    seat(page, "Ann", "Bob", "Cyd")
    unfold(page, "Rounds", "Variants")
    page.get_by_label("Cards a round").fill("1, 2")
    page.get_by_label(re.compile("^Plus or minus one")).tap()
    press(page, "Start")
    press(page, "red")
    expect(page.get_by_role("button", name="red")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="1", exact=True).dblclick(delay=60)
    bids_next(page, "Bob")
    press(page, "0")
    bids_next(page, "Cyd")
    expect(page.get_by_role("button", name="0", exact=True)).to_be_disabled()
    press(page, "1")
    score(page, Ann=1, Bob=0, Cyd=0)
    for player in ("Bob", "Cyd", "Ann"):
        expect(page.get_by_role("heading", name=f"{player}'s bid")).to_be_visible()
        press(page, "1")
    score(page, Ann=1, Bob=1, Cyd=0)
    expect(page.locator("h1")).to_have_text("Ann wins with 60 points.")
    go(page, "Pad")
    go(page, "Correct round 1")
    page.locator("[name=bid-0]").select_option("0")
    page.locator("[name=bid-1]").select_option("1")
    press(page, "Save")
    expect(page.get_by_role("columnheader", name="Ann 20")).to_be_visible()
    go(page, "Board")
    expect(page.locator(".legend")).to_contain_text("Ann 20")


@pytest.mark.parametrize("variant", ["hidden-bids", "secret-prediction"])
def test_three_phones_bid_in_secret(phone, variant):
    Path("g").write_text(f"wizard 1\nplayers Ann, Bob, Cyd\nvariants {variant}\nschedule 5\n")
    with serving("-g", "g") as link:
        host = phone(link + "share")
        board, *seats = (phone(a.get_attribute("href")) for a in host.locator("main a").all())
        assert not board.locator("main form, nav").count()
        for bidder, bid in zip(seats[:2], "32", strict=True):
            press(bidder, bid)
            expect(bidder.locator("main")).to_contain_text(f"your bid is {bid}")
        expect(board.get_by_label("has bid")).to_have_count(2)
        expect(seats[2].get_by_text("has bid")).to_have_count(2)
        for onlooker in (board, seats[2]):
            assert "bid 3" not in onlooker.content() and "3/" not in onlooker.locator("main").inner_text()
        press(seats[2], "0")
        expect(board.get_by_label("bid 3" if variant == "hidden-bids" else "has bid")).to_have_count(
            1 if variant == "hidden-bids" else 3
        )
        go(host, "Round")
        score(host, Ann=3, Bob=2, Cyd=0)
        expect(board.locator("h1")).to_have_text("Ann wins with 50 points.")
        assert seats[0].goto(seats[0].url + "history").status == 404
        assert seats[1].goto(re.sub("[0-9a-f]{32}", "0" * 32, link)).status == 404


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_blank_grids_print_on_one_page(phone, run, paper):
    Path("big").write_text(
        "\n".join(f"{c} " + ", ".join(f"{c}{n}" for n in range(13)) for c in ("suspects", "weapons", "rooms"))
    )
    page = phone("about:blank")
    for edition in (*EDITIONS, "big"):
        run(f"cluedo grid grids.html --edition {edition}")
        page.goto(Path("grids.html").resolve().as_uri())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1 and page.locator("table").count() >= 2
        assert ("♥Q Mlle Rose" in page.locator("main").text_content()) == (edition == "playing-cards")


def test_blank_grids_from_the_terminal_have_the_codes_for_the_prompt(run):
    run("cluedo grid grids.html --edition classic")
    assert "<small>plu</small>" in Path("grids.html").read_text(encoding="utf-8")


def test_blank_grids_for_this_table_come_from_the_phone(site):
    page = site.open(CLASSIC)
    go(page, "More")
    name, grids = downloaded(page, "Blank grids to print")
    assert name == "Detective grids.html" and b"<th>Dee</th>" in grids and b"Miss Scarlet" in grids
