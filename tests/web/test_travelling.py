"""A game goes from phone to phone: by the camera, by a link, by pasting, and in files."""

import re

import pytest
from playwright.sync_api import expect

from assistant.saved.codes import code_of
from tests.support.cameras import FAKE_CAMERA, HOLD_UP, blurred_and_tilted
from tests.support.games import CLASSIC, ROOT
from tests.support.hosts import stored_games
from tests.support.phones import downloaded, go, press, score, settled

SATURDAY = (ROOT / "examples" / "saturday.wizard").read_text(encoding="utf-8")
LAST_TRICKS = SATURDAY.rindex("tricks")
HANDED_OVER = SATURDAY[:LAST_TRICKS].replace("wizard 1", "wizard 1  # id 0123456789ab")
ONE_ROUND = "wizard 1  # id 0123456789ab\ndate 2026-05-07\nplayers Ann, Bob\nschedule 1\nbids 1, 0\ntricks 1, 0\n"


def send_screen(page):
    go(page, "More")
    go(page, "Send to another phone")
    settled(page)


def test_a_game_in_progress_is_handed_over_by_the_camera(app, browser):
    dying = app.open(HANDED_OVER)
    dying.set_viewport_size({"width": 390, "height": 664})
    send_screen(dying)
    code = dying.get_by_role("img", name="This game as a QR code").locator("svg").screenshot()

    fresh = app.install(script=FAKE_CAMERA)
    go(fresh, "Scan")
    fresh.evaluate(HOLD_UP, blurred_and_tilted(browser, code))
    expect(fresh.locator("h1")).to_contain_text("Round 15")
    assert list(stored_games(fresh).values()) == [HANDED_OVER]
    fresh.wait_for_function("() => camera.getTracks().every((track) => track.readyState === 'ended')")
    settled(fresh)
    score(fresh, Ann=15, Bob=0, Cyd=0, Dee=0)
    expect(fresh.locator("#winner")).to_be_visible()


def test_without_a_camera_the_app_says_what_else_to_do(app):
    page = app.open()
    go(page, "Scan")
    expect(page.get_by_text("The camera is not available")).to_be_visible()


def test_a_link_shows_its_game_saves_nothing_by_itself_and_never_reaches_the_host(app, phone):
    send_screen(sender := app.install(SATURDAY, online=True))
    link = sender.get_by_role("button", name="Copy").get_attribute("data-copies")
    assert link == f"{app.link}#{code_of(SATURDAY.encode())}"

    page, asked = phone("about:blank"), []
    page.context.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    page.goto(link)
    expect(page.locator(".postcard")).to_contain_text("Ann 340")
    expect(page.get_by_text("open the app, and tap Paste")).to_be_visible()
    assert page.get_by_role("button", name="Copy the game").get_attribute("data-copies") in link and not stored_games(
        page
    )
    press(page, "Keep it here")
    expect(page.locator("#winner")).to_contain_text("Ann wins")
    assert list(stored_games(page).values()) == [SATURDAY] and asked and not any("CW1" in url for url in asked)

    page.goto(link[:-20])
    expect(page.get_by_text("This code is cut short")).to_be_visible()
    page.goto(f"{app.link}#{code_of(ONE_ROUND.replace('Ann', '<img src=x onerror=alert(1)>').encode())}")
    expect(page.locator(".postcard")).to_contain_text("<img src=x")


def paste(page, text):
    go(page, "Paste")
    page.get_by_role("textbox").fill(text)
    press(page, "Open")


@pytest.mark.parametrize(("answer", "winners"), [("Keep my copy", ["Ann"]), ("Take the other copy", ["Bob"])])
def test_a_pasted_copy_that_differs_is_asked_about(site, answer, winners):
    page = site.open(ONE_ROUND)
    go(page, "Games")
    other = ONE_ROUND.replace("bids 1, 0", "bids 1, 1").replace("tricks 1, 0", "tricks 0, 1")
    paste(page, f"Here it is: {code_of(other.encode())}")
    expect(page.locator(".side").last).to_contain_text("Round 1, tricks: Ann 0, Bob 1.")
    go(page, "Games")
    go(page, "Choose")
    press(page, answer)
    expect(page.locator(".games li")).to_have_text([re.compile(f"{winner} wins") for winner in winners])
    expect(page.get_by_role("link", name="Choose")).to_have_count(0)
    go(page, "Deleted games (1)")
    press(page, "They are two games: keep both")
    expect(page.locator(".games li")).to_have_count(2)


def test_my_hand_is_sent_only_if_i_say_so(served):
    send_screen(page := served.open(CLASSIC))
    assert b"hand" not in downloaded(page, "As a file")[1]
    go(page, "With my cards")
    expect(page.get_by_text("sees your hand")).to_be_visible()
    assert b"hand Ann" in downloaded(page, "As a file")[1]


def test_several_files_are_opened_at_once_and_an_evening_goes_as_one(site):
    page = site.open()
    files = {"a": ONE_ROUND, "empty.wizard": "", "b": ONE_ROUND.replace("0123", "4567"), "c": SATURDAY}
    settled(page)
    page.get_by_label("Open a game or a spreadsheet").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    )
    expect(page.locator("#notice")).to_contain_text("empty.wizard: The journal is empty")
    expect(page.locator(".games li")).to_have_count(3)
    page.locator(".games li a", has_text="7 May").first.tap()
    send_screen(page)
    name, data = downloaded(page, "That day's 2 games, as one file")
    assert name == "2026-05-07 cluedo-wizard.txt" and data.count(b"CW1-") == 2
