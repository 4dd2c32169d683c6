"""`make pictures`: play the manual's two first evenings in the built app, and put its screens into docs/pictures/."""

import base64
import os
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.hosting import BUILT, QUIET_CHROMIUM, Host, files_in, find_chromium
from tests.support.games import ROOT
from tests.support.phones import (
    answer,
    ask,
    choose,
    count_tricks,
    go,
    installed,
    open_file,
    press,
    score,
    seat,
    settled,
)

FOLDER = ROOT / "docs" / "pictures"
PHONE = {"width": 390, "height": 664}
FONTS = Path(__file__).with_name("phone-fonts.conf")
STRIP = """<style>
body { margin: 0 } div { display: inline-flex; gap: 14px; padding: 8px }
img { width: 340px; border: 1px solid #888; border-radius: 14px }
</style>"""


class Camera:
    def __init__(self, browser, link):
        self.browser, self.shots = browser, {}
        self.page = browser.new_page(
            viewport=PHONE, has_touch=True, locale="en-GB", device_scale_factor=1.5, reduced_motion="reduce"
        )
        self.page.goto(link)
        installed(self.page)

    def shoot(self, name, showing):
        """From its top, once the screen shows this text."""
        expect(self.page.get_by_text(showing).locator("visible=true").first).to_be_visible()
        settled(self.page)
        self.page.evaluate("scrollTo(0, 0)")
        self.shots[name] = base64.b64encode(self.page.screenshot()).decode()

    def strip(self, file, *names):
        sheet = self.browser.new_page(viewport={"width": 1500, "height": 700})
        images = "".join(f'<img src="data:image/png;base64,{self.shots[name]}">' for name in names)
        sheet.set_content(f"{STRIP}<div>{images}</div>")
        sheet.locator("div").screenshot(path=FOLDER / f"{file}.png", omit_background=True)


def saved(page, said):
    expect(page.locator(".news")).to_contain_text(said)
    settled(page)


def cluedo(camera):
    page = camera.page
    go(page, "New Cluedo game")
    seat(page, "Ann", "Bob", "Cyd")
    page.get_by_label("Me: Player 1", exact=True).tap()
    choose(page, "My cards", "Miss Scarlet", "Mr. Green", "Knife", "Rope", "Kitchen", "Hall")
    camera.shoot("hand", "My cards")
    press(page, "Start")
    camera.shoot("table", "Asks")

    ask(page, "Ann", "Mrs. White", "Wrench", "Ballroom", "Cyd", "Wrench")
    saved(page, "Cyd has Wrench.")
    ask(page, "Bob", "Mr. Green", "Rope", "Lounge")
    camera.shoot("question", "Shows")
    answer(page, "Cyd")
    camera.shoot("news", "Cyd has Lounge.")
    go(page, "Grid")
    camera.shoot("grid", "Env.")
    page.get_by_role("link", name="Lounge, Cyd").tap()
    camera.shoot("why", "By the cards that were dealt")
    press(page, "Close")

    go(page, "Table")
    ask(page, "Cyd", "Miss Scarlet", "Knife", "Library")
    camera.shoot("show", "If it reaches you")
    answer(page, "Ann")
    saved(page, "Ann shows")
    choose(page, "Who asks", "Ann")
    press(page, "7")
    camera.shoot("advice", "Ask these three")
    ask(page, None, "Professor Plum", "Lead Pipe", "Library", "Nobody")
    camera.shoot("check", "All have looked")
    press(page, "All have looked")
    press(page, "I accuse: right")
    camera.shoot("won", "Ann won.")


def wizard(camera):
    page = camera.page
    go(page, "New Wizard game")
    seat(page, "Ann", "Bob", "Cyd")
    camera.shoot("seats", "The last deals")
    press(page, "Start")
    for colour, bids, tricks in (("red", "Ann1 Bob0 Cyd1", {"Cyd": 0}), ("blue", "Bob2 Cyd0 Ann1", {"Ann": 0})):
        press(page, colour)
        for *player, bid in bids.split():
            camera.shoot("".join(player), f"{''.join(player)}'s bid")
            press(page, bid)
        count_tricks(page, **tricks)
        camera.shoot("tricks", "The tricks add up")
        score(page)
    expect(page.locator("h1")).to_contain_text("Round 3")
    go(page, "Board")
    camera.shoot("board", "0 bid for 3")
    go(page, "Pad")
    camera.shoot("pad", "is the dealer")
    go(page, "Correct round 2")
    camera.shoot("correct", "Round 2")
    go(page, "More")
    press(page, "End the game")
    press(page, "Yes, end it")
    camera.shoot("end", "Play again")


def review(camera, example, showing):
    open_file(camera.page, example, (ROOT / "examples" / example).read_bytes())
    go(camera.page, "More")
    go(camera.page, "Review")
    camera.shoot(example, showing)


def main():
    host = Host(files_in(BUILT))
    with sync_playwright() as playwright:
        as_on_a_phone = os.environ | {"FONTCONFIG_FILE": str(FONTS)}
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_CHROMIUM, env=as_on_a_phone)
        camera = Camera(browser, host.link)
        for evening in (wizard, cluedo):
            evening(camera)
            go(camera.page, "Games")
        review(camera, "evening.cluedo", "The turning point")
        go(camera.page, "Games")
        review(camera, "saturday.wizard", "Ann wins")
        FOLDER.mkdir(exist_ok=True)
        camera.strip("overview", "advice", "grid", "why", "tricks")
        camera.strip("cluedo-start", "hand", "table")
        camera.strip("cluedo-turn", "question", "news")
        camera.strip("cluedo-grid", "grid", "why")
        camera.strip("cluedo-advice", "show", "advice")
        camera.strip("cluedo-end", "check", "won")
        camera.strip("wizard-round", "seats", "Bob", "tricks")
        camera.strip("wizard-pad", "pad", "correct", "board")
        camera.strip("wizard-end", "end")
        camera.strip("reviews", "evening.cluedo", "saturday.wizard")


if __name__ == "__main__":
    main()
