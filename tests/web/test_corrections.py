"""Changing one's mind in a browser: what is saved is what the screen shows, and every mistake is mended by tapping."""

import re

from playwright.sync_api import expect

from tests.support.games import CLASSIC
from tests.support.phones import (
    answer,
    ask,
    choose,
    correct_the_last_entry,
    go,
    option,
    press,
    seat,
    settled,
)

ONE_TURN = CLASSIC + "Bob suggests plum, pipe, hall: Dee shows\n"
TWO_ROUNDS = """wizard 1
players Ann, Bob, Cyd
bids 1, 0, 0
tricks 1, 0, 0
bids Ann 1, Bob 1, Cyd 1
tricks Ann 1, Bob 1, Cyd 0
"""


def marked(page):
    """The parts of a correction that are marked as changed."""
    return [legend.removesuffix("changed") for legend in page.locator("legend:has(mark)").all_text_contents()]


def saved(page, words, button="Save"):
    press(page, button)
    told(page, words)


def told(page, words):
    expect(page.locator("#notice")).to_contain_text(words)
    settled(page)


def test_a_round_that_was_left_without_saving_opens_on_the_record_again(site):
    page = site.open(TWO_ROUNDS)
    go(page, "Pad")
    for leave in (lambda: go(page, "Cancel"), lambda: go(page, "Pad"), page.go_back):
        go(page, "Correct round 2")
        assert marked(page) == []
        page.locator("[name=bid-0]").select_option("2")
        assert marked(page) == ["Ann"]
        leave()
    go(page, "Correct round 2")
    page.locator("[name=bid-0]").select_option("2")
    page.reload()
    settled(page)
    page.locator("[name=bid-1]").select_option("0")
    assert marked(page) == ["Bob"]
    saved(page, "Now:")
    expect(page.locator("main").get_by_text("Now: Round 2")).to_be_in_viewport()
    assert "bids Ann 1, Bob 0, Cyd 1" in site.journal()


def test_a_turn_that_was_left_without_saving_opens_on_the_record_again(site):
    page = site.open(ONE_TURN)
    correct_the_last_entry(page)
    choose(page, "Suspects", "Mr. Green")
    assert marked(page) == ["Suspects"]
    go(page, "Cancel")
    correct_the_last_entry(page)
    choose(page, "Rooms", "Study")
    expect(page.get_by_role("button", name="Save")).to_have_count(1)
    assert marked(page) == ["Rooms"]
    saved(page, "Now: Turn 1")
    assert site.journal() == ONE_TURN.replace("hall", "study")


def test_a_variant_that_was_not_saved_does_not_look_switched_on(site):
    page = site.open(TWO_ROUNDS)
    go(page, "More")
    go(page, "Change the variants")
    page.get_by_label(re.compile("^Plus or minus one")).tap()
    go(page, "More")
    expect(page.locator("main")).to_contain_text("You are playing the standard game.")
    go(page, "Change the variants")
    assert not page.locator("[name=variant]:checked").count()


def test_repairs_go_when_the_turn_that_they_would_save_is_changed(site):
    page = site.open(ONE_TURN)
    ask(page, "Ann", "Professor Plum", "Rope", "Kitchen", "Cyd", "Professor Plum")
    expect(page.get_by_role("button", name="Cyd forgot to show a card on turn 1")).to_be_visible()
    settled(page)
    choose(page, "Who shows a card", "Dee")
    assert not page.locator("#notice button").count()
    option(page, "Professor Plum").tap()
    told(page, "Dee has Professor Plum.")
    assert site.journal().startswith(ONE_TURN)


def test_going_back_never_lights_a_saved_turn_again(site):
    page = site.open(CLASSIC)
    ask(page, "Ann", "Mrs. White", "Wrench", "Study")
    go(page, "Grid")
    go(page, "Table")
    answer(page, "Cyd", "Wrench")
    told(page, "Cyd has Wrench.")
    page.go_back()
    expect(page.locator("[aria-current=page]")).to_have_text("Grid")
    page.go_back()
    expect(page.locator("[aria-current=page]")).to_have_text("Table")
    assert not page.locator("input:checked:not([name=asker])").count()
    ask(page, "Bob", "Mr. Green", "Lead Pipe", "Hall", "Cyd")
    told(page, "Turn 2")
    assert site.journal().endswith("Bob suggests green, pipe, hall: Cyd shows\n")


def test_a_bid_with_a_cloud_is_shown_alike_on_the_pad_and_in_its_correction(site):
    page = site.open("wizard 1\nplayers Ann, Bob, Cyd\nvariants cloud\nbids 0, 0, 0\nAnn cloud +1\ntricks 1, 0, 0\n")
    go(page, "Pad")
    expect(page.locator(".pad td").first).to_have_text("0+1/130")
    go(page, "Correct round 1")
    expect(page.get_by_role("group", name="Ann before the Cloud's +1").get_by_label("Ann's bid")).to_have_value("0")


def test_a_forgotten_cloud_and_penalty_are_put_on_an_earlier_round(site):
    page = site.open(TWO_ROUNDS.replace("Cyd\n", "Cyd\nvariants cloud\n", 1))
    go(page, "Pad")
    go(page, "Correct round 1")
    choose(page, "Who took the Cloud", "Ann")
    choose(page, "The change to the bid", "-1")
    page.get_by_text("A penalty or a bonus").tap()
    page.get_by_label("A penalty or a bonus: Bob").select_option("-20")
    saved(page, "Round 1")
    assert page.locator(".pad tbody tr").first.locator("b").all_text_contents() == ["-10", "0", "20"]


def test_a_game_begun_without_me_or_a_house_rule_is_given_them(site):
    page = site.open("cluedo 1\nedition classic\nplayers Ann, Bbo, Cyd\nBbo suggests plum, pipe, hall: Cyd shows\n")
    go(page, "More")
    go(page, "Change the set-up")
    seat(page, "Ann", "Bob")
    page.get_by_label("Me: Player 1", exact=True).tap()
    choose(page, "My cards", "Miss Scarlet", "Knife", "Rope", "Kitchen", "Ballroom")
    page.locator("[name=rule][value=answers-right]").tap()
    choose(page, "Cards face up", "Study", "Lounge", "Wrench")
    saved(page, "Ann")
    written = site.journal().splitlines()
    assert {"players Ann, Bob, Cyd", "me Ann", "rules answers-right", "face-up wrench, lounge, study"} <= set(written)
    assert written[-1] == "Bob suggests plum, pipe, hall: Cyd shows"


def test_a_card_that_was_not_ticked_at_the_start_is_added_or_the_hand_ticked_again(site):
    page = site.open()
    go(page, "New Cluedo game")
    seat(page, "Ann", "Bob", "Cyd", "Dee")
    page.get_by_role("textbox", name="Player 1").press("Enter")
    expect(page.get_by_role("textbox", name="Player 2")).to_be_focused()
    page.get_by_label("Me: Player 1", exact=True).tap()
    choose(page, "My cards", "Miss Scarlet", "Knife", "Rope", "Kitchen")
    saved(page, "Miss Scarlet, Knife, Rope and Kitchen", "Start")

    ask(page, "Dee", "Professor Plum", "Lead Pipe", "Hall", "Ann")
    expect(page.get_by_role("link", name="Tick the cards of Ann again")).to_be_visible()
    page.get_by_role("button", name="Ann also holds Hall").tap()
    expect(page.locator("#notice")).to_contain_text("Turn 1")
    assert "hand Ann: scarlet, knife, rope, kitchen, hall\n" in site.journal()


def test_ending_a_game_is_confirmed(site):
    page = site.open(TWO_ROUNDS)
    go(page, "More")
    press(page, "End the game")
    go(page, "Cancel")
    assert site.journal() == TWO_ROUNDS
    press(page, "End the game")
    saved(page, "Ann wins with 60 points.", "Yes, end it")


def test_a_game_is_named_found_deleted_and_brought_back(site):
    page = site.open(ONE_TURN)
    go(page, "More")
    go(page, "Name or delete")
    page.get_by_role("textbox", name="The name of this game").fill("Noël chez Mamie")
    saved(page, "Noël chez Mamie")
    for tab in ("Grid", "History"):
        go(page, tab)
        expect(page.locator("header")).to_contain_text("Noël chez Mamie")
    go(page, "Games")
    for wanted, found in (("easter", 0), ("noel bob", 1)):
        page.get_by_role("searchbox").fill(wanted)
        with page.expect_navigation():
            press(page, "Search")
        expect(page.locator(".games li")).to_have_count(found)
    before = site.journal()
    page.get_by_role("link", name="Name or delete").tap()
    press(page, "Delete this game")
    expect(page.locator("main")).to_contain_text("“Noël chez Mamie” is deleted.")
    assert not page.locator(".games li").count()
    settled(page)
    saved(page, "is back", "Bring it back")
    assert page.locator(".games li").count() == 1 and site.journal() == before
