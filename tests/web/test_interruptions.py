"""Nothing is dropped or doubled when the connection goes, the server restarts, or the game changes elsewhere."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from tests.support.games import CLASSIC
from tests.support.phones import (
    answer,
    answer_and_lose_the_reply,
    ask,
    bids_next,
    choose,
    correct_the_last_entry,
    go,
    last_entry,
    press,
    settled,
)

WIZARD = "wizard 1\nplayers Ann, Bob, Cyd\nschedule 2, 2\n"
ONE_TURN = CLASSIC + "Bob suggests plum, pipe, hall: Dee shows\n"


def test_an_entry_made_offline_is_applied_if_it_still_fits(phone, run):
    Path("g").write_text(WIZARD)
    with serving("-g", "g") as link:
        page = phone(link)
        page.context.set_offline(True)
        press(page, "2")
        expect(page.locator("#saving")).to_have_text("Saving… Round 1 · Ann's bid · 2")
        run("wizard trump red -g g")
        page.context.set_offline(False)
        bids_next(page, "Bob")
    assert Path("g").read_text().endswith("trump red\nAnn bids 2\n")


@pytest.mark.parametrize(("change", "bidder"), [("join Dee --after Ann", "Ann"), ("rename Ann Anna", "Anna")])
def test_it_still_fits_after_someone_joins_or_is_renamed(served, run, change, bidder):
    page = served.open(WIZARD)
    page.context.set_offline(True)
    press(page, "2")
    run(f"wizard {change} -g {served.path}")
    page.context.set_offline(False)
    expect(page.get_by_role("link", name=f"{bidder}, bid 2")).to_be_visible()


def test_it_never_goes_to_whoever_has_taken_its_seat(served):
    page = served.open(WIZARD)
    page.context.set_offline(True)
    press(page, "2")
    served.path.write_text(reseated := WIZARD.replace("Ann, Bob", "Bob, Ann"))
    page.context.set_offline(False)
    expect(page.locator("#not-saved")).to_contain_text("Ann's bid · 2")
    assert served.journal() == reseated


def test_an_entry_that_no_longer_fits_stays_on_screen_as_not_saved(phone, run):
    Path("g").write_text(WIZARD)
    with serving("-g", "g") as link:
        page = phone(link)
        page.context.set_offline(True)
        press(page, "2")
        run("wizard bids 0 0 0 -g g")
        run("wizard tricks 2 0 0 -g g")
        before = Path("g").read_text()
        page.context.set_offline(False)
        expect(page.locator("#not-saved")).to_contain_text("Not saved: Round 1 · Ann's bid · 2")
        go(page, "Pad")
        page.reload()
        press(page, "Understood")
        page.reload()
        expect(page.locator("#not-saved")).to_be_empty()
    assert Path("g").read_text() == before


def test_an_entry_outlives_the_server_and_its_link_and_is_made_once(phone):
    Path("g").write_text(CLASSIC)
    with serving("-g", "g") as link:
        page = phone(link)
        ask(page, "Bob", "Mr. Green", "Lead Pipe", "Hall")
        answer_and_lose_the_reply(page, "Dee")
        page.unroute_all(behavior="wait")
        page.route("**/turn", lambda route: route.abort())
    port = re.search(r":(\d+)/", link)[1]
    with serving("-g", "g", "--port", port, "--new-links") as new_link:
        page.unroute_all(behavior="wait")
        expect(page.get_by_role("alert")).to_contain_text("This link no longer works")
        page.goto(new_link)
        expect(page.locator("#notice")).to_contain_text("Turn 1: Bob suggests")
        settled(page)
        assert not page.locator("[name=suspects]:checked").count()
        ask(page, "Cyd", "Mr. Green", "Wrench", "Study")
    answer(page, "Dee")
    with serving("-g", "g", "--port", port):
        expect(page.locator("#notice")).to_contain_text("Turn 2: Cyd suggests")
    assert Path("g").read_text().count("suggests") == 2


def test_the_same_turn_twice_running_is_saved_only_when_confirmed(site):
    page = site.open(ONE_TURN)
    expect(last_entry(page).locator("span")).to_have_text("Bob: Plum, Lead Pipe, Hall. Dee shows.")
    ask(page, "Bob", "Professor Plum", "Lead Pipe", "Hall", "Dee")
    expect(page.locator("#notice .bad")).to_be_visible()
    assert site.journal() == ONE_TURN
    press(page, "Save it a second time")
    expect(page.locator("#notice")).to_contain_text("Turn 2")


def test_a_correction_follows_its_entry_when_the_game_changes_elsewhere(site):
    page = site.open(ONE_TURN + "Cyd suggests green, wrench, study: Dee shows\n")
    correct_the_last_entry(page)
    choose(page, "Rooms", "Lounge")
    site.change_elsewhere("cluedo drop 7")
    expect(page.locator("main")).to_contain_text("Turn 1: Cyd suggests")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("Now: Turn 1: Cyd")
    assert site.journal() == CLASSIC + "Cyd suggests green, wrench, lounge: Dee shows\n"


def test_a_reload_never_shows_another_entry_in_place_of_one_that_is_gone(site):
    page = site.open(ONE_TURN + "Cyd suggests green, wrench, study: Dee shows\n")
    go(page, "History")
    page.get_by_role("link", name="Bob suggests").tap()
    page.wait_for_selector("[data-correction]")
    site.change_elsewhere("cluedo drop 7")
    page.reload()
    settled(page)
    expect(page.locator("main .card")).to_be_visible()
    assert not page.locator("main form").count()


def test_a_round_is_corrected_on_top_of_a_change_made_elsewhere(site):
    page = site.open(WIZARD + "bids Ann 0, Bob 0, Cyd 0\n")
    go(page, "Pad")
    go(page, "Correct round 1")
    page.get_by_label("Ann's bid").select_option("2")
    site.change_elsewhere("wizard correct 1 --bids Bob:1")
    expect(page.get_by_label("Bob's bid")).to_have_value("1")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("Now:")
    assert site.journal().endswith("bids Ann 2, Bob 1, Cyd 0\n")


def test_offline_a_tab_leaves_the_page_on_screen(phone):
    Path("g").write_text(CLASSIC)
    with serving("-g", "g") as link:
        page = phone(link)
        page.context.set_offline(True)
        page.get_by_role("link", name="Grid").tap()
        expect(page.get_by_role("alert")).to_contain_text("No connection")
        assert page.url == link and page.get_by_role("group", name="Who asks").is_visible()


def test_a_slow_save_shows_while_it_is_on_its_way(phone):
    Path("g").write_text(WIZARD)
    with serving("-g", "g") as link:
        page, held = phone(link), []
        page.route("**/trump", lambda route: held.append(route))
        press(page, "red")
        expect(page.locator("#saving")).to_have_text("Saving… Round 1 · Trump · red")
        expect(page.locator("#saving")).to_have_css("opacity", "1")
        assert len(held) == 1, "the sign came only after a second try"
        held[0].continue_()
        expect(page.locator("#saving")).to_be_hidden()
