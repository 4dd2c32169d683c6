"""The organiser's screens, where a finger slips."""

from playwright.sync_api import expect

from tests.support.phones import DOUBLE_TAP_MS, go, open_over, press, settled
from tests.support.plain_scorer import NAMES


def started(site):
    page = site.open()
    go(page, "New Wizard tournament")
    page.get_by_label("The tournament's name").fill("Cup")
    page.get_by_label("The players").fill(", ".join(NAMES))
    press(page, "Start")
    return page


def test_each_of_the_organisers_screens_has_its_help(site):
    page = started(site)
    for tab in ("Standings", "Players", "More", "Tables"):
        go(page, tab)
        open_over(page, "Help")
        expect(page.locator("#over")).to_contain_text("Draw a game")
        page.get_by_role("button", name="Close").click()


def test_the_second_tap_of_a_double_tap_drops_nobody_else(served):
    go(page := started(served), "Players")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    box = page.get_by_role("button", name="Eve: Drops out").bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(page.locator("#notice")).to_contain_text("Eve is in no further draw")
    expect(page.locator("main")).to_have_attribute("inert", "")
    page.clock.run_for(DOUBLE_TAP_MS)
    settled(page)
    expect(page.locator(".away span")).to_have_text(["Eve"])


def test_totals_for_the_wrong_table_are_removed_by_emptying_them(site):
    press(page := started(site), "Draw game 1")
    for link, total, state in [
        ("Enter the totals from paper", "10", "2 and 3"),
        ("Correct the totals", "", "1, 2 and 3"),
    ]:
        page.get_by_role("link", name="Table 1").tap()
        go(page, link)
        page.wait_for_selector("[data-correction]")
        for field in page.locator("[name^=total-]").all():
            field.fill(total)
        press(page, "Save")
        expect(page.locator("main")).to_contain_text(f"tables {state} are still out")
