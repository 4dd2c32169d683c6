"""A form that is left without saving leaves nothing behind, whichever form it is."""

import re

import pytest
from playwright.sync_api import expect

from assistant.web.templating import WEB
from tests.support.games import CLASSIC
from tests.support.phones import choose, go, open_over, option, press

GAMES = {
    "cluedo": CLASSIC + "Bob suggests green, pipe, hall: Cyd shows\nCyd sees Bob has study\nDee leaves\nBob has plum\n",
    "wizard": "wizard 1\nplayers Ann, Bob, Cyd\nvariants cloud\nbids 1, 0, 0\ntricks 1, 0, 0\nDee joins\nAnn bids 1\n",
    "paper": "wizard 1\nplayers Ann, Bob, Cyd\n",
}
FORMS = {
    "cluedo": [
        "seen",
        "leave",
        "reveal",
        "note",
        "accuse",
        "way",
        "set-up",
        "about",
        *(f"edit?line={line}" for line in range(7, 11)),
    ],
    "wizard": ["players", "more", "variants", "set-up", "correct?round=0", "edit?line=3", "edit?line=6"],
    "paper": ["result"],
}
FIELDS = "main form[method=post] :is(input:not([type=hidden], [type=file]), select, textarea)"
STATE = f"() => [...document.querySelectorAll('{FIELDS}')].map((field) => [field.name, field.value, field.checked])"
FILL_IN = f"""() => {{
  for (const field of document.querySelectorAll('{FIELDS}')) {{
    if (field.matches("[type=radio], [type=checkbox]")) field.click();
    else if (field.options) field.selectedIndex = field.length - 1;
    else if (field.type !== "date") field.value += "x";
    field.dispatchEvent(new Event("input", {{ bubbles: true }}));
  }}
}}"""


@pytest.mark.parametrize("game", GAMES)
def test_every_form_opens_afresh_after_it_was_left(site, game):
    page = site.open(GAMES[game])
    link = page.url
    for view in FORMS[game]:
        site.show(link + view)
        fresh = page.evaluate(STATE)
        page.evaluate(FILL_IN)
        assert page.evaluate(STATE) != fresh, view
        go(page, "Cancel" if page.get_by_role("link", name="Cancel").count() else "History")
        site.show(link + view)
        assert page.evaluate(STATE) == fresh, view
    assert site.journal() == GAMES[game]


def test_only_a_turn_the_tricks_and_a_new_game_or_tournament_outlast_their_view():
    templates = [path.read_text(encoding="utf-8") for path in WEB.rglob("*.html")]
    lasting = [action for text in templates for action in re.findall(r"forms\.form\(\W*(\w+).*lasts=true", text)]
    assert sorted(lasting) == ["tricks", "turn", "view", "view"]


def test_a_form_outlives_a_reload(site):
    page = site.open(CLASSIC)
    go(page, "More")
    go(page, "A card was seen")
    choose(page, "Which card", "Library")
    page.reload()
    expect(option(page, "Library")).to_be_checked()


def test_back_closes_the_help_and_keeps_the_form_under_it(site):
    page = site.open(CLASSIC)
    go(page, "More")
    go(page, "A card was seen")
    choose(page, "Which card", "Library")
    open_over(page, "Help")
    page.go_back()
    expect(page.locator("#over")).to_be_hidden()
    expect(option(page, "Library")).to_be_checked()
    assert page.url.endswith("/seen")
    page.go_back()
    go(page, "Someone accuses")
    go(page, "Cancel")
    expect(page.get_by_role("link", name="More")).to_have_attribute("aria-current", "page")


def test_leaving_asks_its_question_in_sight_and_answers_none_itself(site):
    page = site.open(CLASSIC)
    page.set_viewport_size({"width": 320, "height": 568})
    site.show(page.url + "leave")
    question = page.get_by_role("group", name="What becomes of their cards").bounding_box()
    assert question["y"] + question["height"] <= page.locator(".confirm").bounding_box()["y"]
    choose(page, "Who leaves", "Dee")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("Say what becomes of their cards.")
    assert site.journal() == CLASSIC
