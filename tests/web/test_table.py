"""Cluedo's table screen: how many taps a turn takes, and that nothing on it scrolls or moves."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.games import BOARDLESS, CLASSIC
from tests.support.phones import COUNT_TAPS, answer, ask, choose, go, last_entry, option, press, seat, settled

PHONES = [{"width": 390, "height": 664}, {"width": 360, "height": 640}]
SIX = ["Ann", "Bob", "Marie-Claire", "Guillaume", "Eli", "Wolfgang"]

LAYOUT = """() => {
  const parts = [...document.querySelectorAll("header > :not(.title), .news, #turn label, nav a")];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const scrolling = [document.documentElement, ...document.querySelectorAll("main, .table, .deck")]
    .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1);
  return {
    places: boxes.map(({ x, y, width, height }) => [x, y, width, height].map(Math.round)),
    outOfSight: boxes.filter((box) => box.top < 0 || box.bottom > innerHeight || box.right > innerWidth).length,
    smallest: Math.round(Math.min(...boxes.map((box) => Math.min(box.width, box.height)))),
    scrolls: scrolling.length + scrollY,
  };
}"""


class Table:
    """It holds the layout after every step, and counts the taps between two saves."""

    def __init__(self, site):
        self.site, self.page = site, site.page
        self.page.wait_for_selector("#turn")
        settled(self.page)
        self.page.evaluate(COUNT_TAPS)
        self.layout = self.page.evaluate(LAYOUT)
        assert (self.layout["outOfSight"], self.layout["scrolls"], self.layout["smallest"]) == (0, 0, 44)

    def stands_still(self):
        assert self.page.evaluate(LAYOUT) == self.layout

    def saved(self, read_back, taps):
        expect(last_entry(self.page)).to_contain_text(read_back)
        settled(self.page)
        self.stands_still()
        assert self.page.evaluate("[taps, taps = 0][0]") == taps

    def ringed(self, count):
        expect(rings := self.page.locator(".ringed")).to_have_count(count)
        self.stands_still()
        return [name.split(", ")[0] for name in rings.locator(".reader-only").all_text_contents()]


@pytest.mark.parametrize("screen", PHONES, ids=["390", "360"])
def test_a_whole_game_for_six(site, screen):
    page = site.open()
    page.set_viewport_size(screen)
    go(page, "New Cluedo game")
    seat(page, *SIX)
    page.get_by_label("Me: Player 1", exact=True).tap()
    choose(page, "My cards", "Miss Scarlet", "Rope", "Hall")
    press(page, "Start")
    table = Table(site)
    assert not page.locator("[name=asker]:checked").count()

    ask(page, "Bob", "Miss Scarlet", "Rope", "Lounge", "Guillaume")
    table.saved("Guillaume has Lounge.Bob: Scarlet, Rope, Lounge. Guillaume shows.", taps=5)
    expect(option(page, "Lounge")).to_have_accessible_name("Lounge, with Guillaume")

    ask(page, "Wolfgang", "Mr. Green", "Rope", "Hall")
    [shown] = table.ringed(1)
    answer(page, "Ann")
    table.saved(f"Ann shows {shown}.", taps=5)
    expect(option(page, shown)).to_have_accessible_name(f"{shown}, mine, seen by Wolfgang")

    choose(page, "Who asks", "Ann")
    _suspect, _weapon, room = table.ringed(3)
    press(page, "Ask these three")
    table.stands_still()
    answer(page, "Eli", room)
    table.saved(f"{room}. Eli shows", taps=4)

    page.get_by_role("button", name="Undo").tap()
    table.saved("Removed: Turn 3", taps=1)
    ask(page, "Ann", "Mrs. White", "Knife", "Ballroom", "Bob", "Knife")
    table.saved("Bob has Knife.", taps=6)

    choose(page, "Who asks", "Ann")
    press(page, "12")
    _suspect, weapon, room = table.ringed(3)
    expect(page.locator("#tip")).to_contain_text(f"Go to the {room}")
    press(page, "Ask these three")
    answer(page, "Wolfgang", weapon)
    table.saved("Wolfgang shows", taps=5)

    ask(page, "Ann", "Professor Plum", "Rope", "Study", "Nobody")
    table.saved("Nobody shows.", taps=5)
    hidden = next(card for card in ("Wrench", "Revolver") if card != weapon)
    ask(page, "Ann", "Professor Plum", hidden, "Hall", "Nobody")
    table.saved(f"{hidden}, Hall. Nobody shows.", taps=5)
    expect(page.locator("#tip")).to_contain_text(f"Has anyone got Plum, {hidden} or Study?")
    expect(page.get_by_role("button", name="I accuse: right")).to_have_count(0)
    press(page, "All have looked")
    table.saved("Accuse: Professor Plum", taps=1)
    press(page, "I accuse: right")
    expect(page.get_by_role("heading", name="Ann won.")).to_be_visible()
    assert page.evaluate("taps") == 1 and site.journal().count("suggests") == 6


def test_without_a_board_the_asker_is_known(site):
    page = site.open(BOARDLESS + "Bob suggests plum, pipe, hall: Dee shows\n")
    page.set_viewport_size(PHONES[1])
    table = Table(site)
    ask(page, None, "Mr. Green", "Wrench", "Study", "Dee")
    table.saved("Cyd: Green, Wrench, Study. Dee shows.", taps=4)
    ask(page, None, "Mr. Green", "Wrench", "Lounge", "Nobody")
    table.saved("Dee: Green, Wrench, Lounge. Nobody shows.", taps=4)
    table.ringed(3)
    expect(last_entry(page)).to_be_in_viewport()
    press(page, "Ask these three")
    answer(page, "Nobody")
    table.saved("Ann: ", taps=2)


def test_a_turn_is_saved_only_once_it_is_whole_and_the_screen_says_what_it_lacks(site):
    page = site.open(CLASSIC)
    ask(page, None, "Mr. Green", None, "Hall", "Dee")
    expect(page.locator("#hint")).to_have_text("Tap who asks.")
    choose(page, "Who asks", "Bob")
    expect(page.locator("#hint")).to_have_text("Tap the weapon, or ? if you did not catch it.")
    assert site.journal() == CLASSIC
    page.get_by_role("checkbox", name="I didn't catch it").tap()
    expect(last_entry(page)).to_contain_text("Bob: Green, ?, Hall. Dee shows.")
    assert site.journal() == CLASSIC + "Bob suggests green, ?, hall: Dee shows\n"

    settled(page)
    last_entry(page).tap()
    go(page, "Correct the last entry")
    assert "Weapons" not in page.get_by_role("group", name="The card of Dee").inner_text()
    choose(page, "Weapons", "Wrench")
    press(page, "Save")
    expect(last_entry(page)).to_contain_text("Bob: Green, Wrench, Hall.")


def test_a_half_entered_turn_outlives_a_reload_and_undo_takes_it_back_first(site):
    page = site.open(CLASSIC)
    ask(page, "Bob", "Mr. Green", "Wrench", "Hall", "Dee")
    expect(last_entry(page)).to_contain_text("Bob: ")
    journal = site.journal()
    ask(page, "Cyd", "Mrs. White", None, None)
    page.reload()
    expect(option(page, "Mrs. White")).to_be_checked()
    settled(page)
    press(page, "Undo")
    expect(page.locator("#turn :checked")).to_have_count(0)
    assert site.journal() == journal
    press(page, "Undo")
    expect(last_entry(page)).to_contain_text("Removed: Turn 1")
    assert site.journal() == CLASSIC


def test_i_show_the_ringed_card_unless_i_tap_my_other_one(site):
    page = site.open(CLASSIC + "Dee suggests plum, rope, hall: Ann shows rope\n")
    for room, rather in (("Study", None), ("Lounge", "Miss Scarlet")):
        ask(page, "Dee", "Miss Scarlet", "Rope", room)
        expect(page.locator(".ringed")).to_contain_text("Rope")
        choose(page, "Suspects", *filter(None, [rather]))
        expect(page.locator(".ringed")).to_contain_text(rather or "Rope")
        answer(page, "Ann")
        expect(last_entry(page)).to_contain_text(room)
    assert re.findall(r"Ann shows (\w+)", site.journal()) == ["rope", "rope", "scarlet"]


def test_where_everyone_answers_each_card_is_tapped_and_then_done(site):
    page = site.open(CLASSIC + "rules everyone-answers\n")
    ask(page, "Ann", "Mr. Green", "Wrench", "Hall", "Bob", "Hall")
    answer(page, "Dee", "Mr. Green")
    press(page, "Done")
    expect(last_entry(page)).to_contain_text("Bob shows Hall. Dee shows Green.")


def test_fair_play_shows_my_notes_and_leaving_it_is_noted(site):
    page = site.open(CLASSIC + "way fair-play\n")
    expect(page.locator("header")).to_contain_text("Fair play")
    ask(page, "Bob", "Miss Scarlet", "Rope", "Lounge", "Dee")
    expect(option(page, "Lounge")).to_have_accessible_name("Lounge, may be with Bob or Dee")
    ask(page, "Dee", "Miss Scarlet", "Rope", "Hall", "Ann")
    expect(page.locator("#hint")).to_have_text("Tap the card that you show.")
    option(page, "Rope").tap()
    expect(last_entry(page)).to_contain_text("Ann shows Rope.")
    go(page, "Grid")
    expect(page.locator("main")).to_contain_text("1. Dee holds one of Miss Scarlet, Rope or Lounge.")
    go(page, "More")
    go(page, "Change the way to play")
    page.get_by_role("radio", name="Assistant").first.tap()
    press(page, "Save")
    expect(option(page, "Lounge")).to_have_accessible_name("Lounge, with Dee")
    go(page, "More")
    go(page, "Someone accuses")
    choose(page, "Who accuses", "Bob")
    choose(page, "What the envelope showed", "Right")
    ask(page, None, "Professor Plum", "Wrench", "Study")
    press(page, "Save")
    expect(page.locator(".result")).to_contain_text("Ann turned the assistant on after turn 2.")


def test_on_a_plain_sheet_quick_taps_cycle_the_marks_and_none_is_lost(site):
    page = site.open()
    go(page, "New Cluedo game")
    page.get_by_role("radio", name="Plain sheet").tap()
    seat(page, "Max", "Gran")
    press(page, "Start")
    expect(page.locator("header")).to_contain_text("Plain sheet")
    settled(page)
    marks = {"Rope": ": yes", "Hall": ": no", "Mrs. White": ": maybe", "Study": ""}
    for taps, card in enumerate(marks, 1):
        page.get_by_role("button", name=card).click(click_count=taps)
    page.reload()
    for card, mark in marks.items():
        expect(page.get_by_role("button", name=card)).to_have_accessible_name(re.compile(f"^{card} ?{mark}$"))
    go(page, "Grid")
    page.get_by_role("button", name="Knife, Gran").tap()
    go(page, "History")
    expect(page.locator("main")).to_contain_text("Marked ✓: Knife, Gran.")


@pytest.mark.parametrize("screen", PHONES, ids=["390", "360"])
def test_the_grid_shows_every_card_at_once_and_a_tap_gives_the_reason(site, screen):
    page = site.open(f"cluedo 1\nedition classic\nplayers {', '.join(SIX)}\nAnn suggests plum, pipe, hall: Eli shows\n")
    page.set_viewport_size(screen)
    go(page, "Grid")
    rows = page.locator("tbody tr").evaluate_all("(rows) => rows.map((row) => row.getBoundingClientRect().bottom)")
    assert len(rows) == 21 and rows[-1] <= page.locator("nav").bounding_box()["y"] + 1
    (cell := page.get_by_role("link", name="Hall, Bob: no")).tap()
    expect(page.get_by_role("dialog")).to_contain_text("Bob passed on turn 1")
    press(page, "Close")
    expect(cell).to_be_focused()


def test_a_tablet_has_the_grid_beside_the_table(site):
    page = site.open(CLASSIC)
    expect(page.get_by_role("table")).to_have_count(0)
    page.set_viewport_size({"width": 1024, "height": 768})
    ask(page, "Bob", "Miss Scarlet", "Rope", "Lounge", "Dee")
    expect(page.get_by_role("link", name="Lounge, Dee: yes")).to_be_in_viewport()


def test_names_me_and_my_cards_fit_one_screen_and_one_hand_size_is_enough(site):
    page = site.open()
    page.set_viewport_size(PHONES[0])
    go(page, "New Cluedo game")
    last_card = option(page.get_by_role("group", name="My cards"), "Study").bounding_box()
    assert last_card["y"] + last_card["height"] <= page.locator(".confirm").bounding_box()["y"]
    press(page, "Start")
    expect(page.locator("#notice")).to_contain_text("Type the players' names.")
    seat(page, "Ann", "Bob", "Cyd", "Dee")
    press(page, "Start")
    expect(page.locator("#notice")).to_contain_text('Tap "Me" beside your name.')
    page.get_by_label("Me: Player 1", exact=True).tap()
    page.get_by_text("the size of the hands").tap()
    page.get_by_label("Cards of player 2").select_option("5")
    press(page, "Start")
    page.wait_for_selector("#turn")
    assert "cards ?, 5, ?, ?\n" in site.journal()


def test_revealing_a_hand_starts_from_what_is_known(site):
    page = site.open(CLASSIC + "Bob has plum\nCyd has study\nend\n")
    go(page, "Reveal hands")
    expect(page.locator(".tile:has(:checked)")).to_have_text(re.compile("^Professor Plum"))
    option(page, "Wrench").tap()
    press(page, "Save")
    expect(page.locator("legend")).to_contain_text("What Cyd had.")
    expect(page.locator(".tile:has(:checked)")).to_have_text(re.compile("^Study"))
    assert site.journal().endswith("end\nreveal Bob: plum, wrench\n")


def test_the_advice_has_one_likelihood_and_says_nothing_of_accusing_while_that_is_far_off(served):
    page = served.open(BOARDLESS)
    page.locator("#tip").get_by_text("Why?").tap()
    expect(over := page.get_by_role("dialog")).to_contain_text("Ask: ")
    assert over.inner_text().count("%") <= 1 and "accus" not in over.text_content()
    over.get_by_text("The best questions").tap()
    other = over.locator(".question").last
    cards = other.evaluate("(button) => button.firstChild.textContent").split(", ")
    other.tap()
    assert all(option(page, card).is_checked() for card in cards)


def test_each_tap_on_the_question_mark_stands_for_one_card(site):
    page = site.open(CLASSIC)
    missed = page.get_by_role("checkbox", name="I didn't catch it")
    ask(page, "Bob", None, "Wrench", None, "Dee")
    missed.tap()
    expect(page.locator("#hint")).to_have_text("Tap the room, or ? if you did not catch it.")
    assert site.journal() == CLASSIC
    missed.tap()
    expect(last_entry(page)).to_contain_text("Bob: ?, Wrench, ?. Dee shows.")


def test_a_brush_against_another_card_does_not_change_my_question(site):
    page = site.open(CLASSIC)
    ask(page, "Ann", "Mrs. White", "Wrench", "Lounge", "Cyd")
    option(page, "Study").tap(force=True)
    option(page, "Wrench").tap()
    expect(last_entry(page)).to_contain_text("Ann: White, Wrench, Lounge. Cyd shows Wrench.")


def test_a_tap_on_my_name_when_i_hold_none_is_refused_at_once_and_my_hand_is_not_offered_up(site):
    page = site.open(CLASSIC)
    ask(page, "Dee", "Mrs. White", "Wrench", "Lounge", "Ann")
    expect(page.locator("#notice button").first).to_have_text("Change what I tapped")
    expect(page.locator("#notice")).not_to_contain_text("Remove this: Ann has")
    press(page, "Change what I tapped")
    answer(page, "Bob")
    expect(last_entry(page)).to_contain_text("Dee: White, Wrench, Lounge. Bob shows.")


def test_the_reasons_are_for_the_roll_that_was_tapped(site):
    page = site.open(CLASSIC + "Ann suggests white, wrench, hall: Bob shows white\n")
    choose(page, "Who asks", "Ann")
    press(page, "12")
    room = page.locator(".ringed b").last.text_content()
    page.get_by_role("link", name="Why?").tap()
    expect(page.locator("#over .lead")).to_contain_text(room)
    expect(page.locator("#over .lead")).not_to_contain_text("Roll,")


def test_with_a_card_that_i_did_not_catch_i_still_say_which_of_mine_i_show(site):
    page = site.open(CLASSIC)
    ask(page, "Dee", "Miss Scarlet", "Rope", None)
    page.get_by_role("checkbox", name="I didn't catch it").tap()
    answer(page, "Ann", "Rope")
    expect(last_entry(page)).to_contain_text("Dee: Scarlet, Rope, ?. Ann shows Rope.")
