"""Secret bids from each player's own phone, beside the host's."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.phones import go, open_over, press, score, seat, settled


@pytest.fixture
def table(phone, served):
    """The host on the page of links, and each player's link."""
    link = served.put("wizard 1\nplayers Ann, Bob, Cyd\nvariants hidden-bids\nschedule 3, 3\n")
    Path("g").symlink_to(served.path)
    host = phone(link + "share", permissions=["clipboard-read", "clipboard-write"])
    _board, *links = (anchor.get_attribute("href") for anchor in host.locator("main a").all())
    return host, dict(zip(("Ann", "Bob", "Cyd"), links, strict=True))


def bid(page, number):
    press(page, str(number))
    expect(page.locator("main")).to_contain_text(f"your bid is {number}")
    settled(page)


def test_a_bid_shows_only_on_the_phone_that_made_it_which_may_change_it(phone, table):
    host, links = table
    bob = phone(links["Bob"])
    bid(bob, 3)
    host.goto(links["Bob"])
    expect(host.locator("main")).to_contain_text("Bob has bid. The bid shows only on the phone that made it.")
    bob.get_by_text("Change the bid").tap()
    bid(bob, 1)
    assert Path("g").read_text().endswith("Bob bids 1\n") and "bids 3" not in Path("g").read_text()


def test_a_code_stays_open_while_others_bid_and_its_link_is_copied(phone, table):
    host, links = table
    host.get_by_text("Cyd", exact=True).tap()
    version = host.locator("main").get_attribute("data-version")
    bid(phone(links["Bob"]), 3)
    expect(host.locator("main")).not_to_have_attribute("data-version", version)
    expect(host.get_by_role("img", name="QR code for Cyd")).to_be_visible()
    press(host, "Copy the link")
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    assert host.evaluate("navigator.clipboard.readText()") == links["Cyd"]


def test_the_hosts_buttons_never_become_another_players(phone, table):
    host, links = table
    go(host, "Round")
    assert not host.locator("[name=bid]:visible").count()
    open_over(host, "Cyd, no bid yet")
    bid(phone(links["Ann"]), 1)
    bid(phone(links["Cyd"]), 2)
    expect(host.get_by_role("link", name="Cyd, has bid")).to_be_attached()
    expect(host.locator("#over h1")).to_have_text("Cyd's bid")
    press(host, "0")
    expect(host.locator("#notice")).to_contain_text("Cyd has already bid")
    assert Path("g").read_text().endswith("Ann bids 1\nCyd bids 2\n")


def test_the_hosts_undo_takes_back_what_it_names_and_no_seats_bid(phone, table):
    host, links = table
    go(host, "Round")
    press(host, "red")
    expect(host.locator("#undo-words")).to_contain_text("red")
    bid(phone(links["Cyd"]), 2)
    press(host, "Undo")
    expect(host.locator("#notice")).to_contain_text("Removed")
    assert "trump" not in Path("g").read_text() and "Cyd bids 2" in Path("g").read_text()


def test_a_seat_sees_how_the_round_went_and_the_pad(phone, table):
    host, links = table
    go(host, "Round")
    seats = [phone(link) for link in links.values()]
    for page, number in zip(seats, (2, 0, 0), strict=True):
        bid(page, number)
    score(host, Ann=2, Bob=1, Cyd=0)
    expect(seats[1].get_by_role("region", name="How round 1 went")).to_contain_text("Bob")
    assert seats[1].locator(".pad tbody b").all_text_contents() == ["40", "-10", "20"]


@pytest.mark.parametrize("guess", [2, 3])
def test_a_guess_that_is_undone_tells_the_host_nothing_and_gives_the_bid_back(phone, table, run, guess):
    host, links = table
    bob = phone(links["Bob"])
    bid(bob, 3)
    host.goto(links["Bob"])
    host.get_by_text("Change the bid").tap()
    bid(host, guess)
    expect(bob.locator("main")).to_contain_text("Bob has bid.")
    assert "Replaced: Round 1, secret bid: Bob." in run("wizard undo -g g").out
    expect(host.locator("main")).to_contain_text("Bob has bid.")
    expect(bob.locator("main")).to_contain_text("your bid is 3")


def test_the_hosts_undo_still_works_after_a_seat_has_changed_an_earlier_bid(phone, table):
    host, links = table
    bid(cyd := phone(links["Cyd"]), 2)
    go(host, "Round")
    press(host, "red")
    expect(host.locator("#undo-words")).to_contain_text("red")
    cyd.get_by_text("Change the bid").tap()
    bid(cyd, 1)
    press(host, "Undo")
    expect(host.locator("#notice")).to_contain_text("Removed")
    assert Path("g").read_text().endswith("round 1\nCyd bids 1\n")


def test_a_link_follows_its_player_through_a_rename_and_a_newcomer_of_the_old_name(phone, table, run):
    host, links = table
    bid(bob := phone(links["Bob"]), 3)
    run("wizard rename Bob Robert -g g")
    expect(bob.locator("main")).to_contain_text("Robert has bid.")
    run("wizard join Bob -g g")
    run("wizard bids Ann 0 Cyd 0 -g g")
    run("wizard tricks 0 3 0 -g g")
    expect(bob.get_by_role("region", name="How round 1 went")).to_be_visible()
    settled(bob)
    bid(bob, 1)
    assert Path("g").read_text().endswith("Robert bids 1\n")
    host.reload()
    expect(phone(host.locator("main a").last.get_attribute("href")).locator("h1")).to_have_text("Bob's bid")


def test_a_link_stays_with_its_player_when_the_seats_are_changed(phone, table):
    host, links = table
    bob, cyd = phone(links["Bob"]), phone(links["Cyd"])
    host.goto(host.url.replace("share", "set-up"))
    seat(host, "Bob", "Ann", "")
    host.get_by_label("Dealer: Player 2", exact=True).tap()
    press(host, "Save")
    expect(cyd.locator("main")).to_contain_text("This seat is no longer in the game.")
    bid(bob, 1)
    assert Path("g").read_text().endswith("Bob bids 1\n")


def test_a_link_never_leads_to_another_player_who_was_given_its_name(phone, table, run):
    ann = phone(table[1]["Ann"])
    run("wizard rename Ann Anna -g g")
    run("wizard rename Bob Ann -g g")
    expect(ann.locator("main")).to_contain_text("Ask the scorer for a new link.")


def test_the_links_follow_one_rematch_after_another(phone, table, run):
    host, links = table
    board, bob = phone(host.locator("main a").first.get_attribute("href")), phone(links["Bob"])
    for command in ("bids 3 0 0", "tricks 3 0 0", "rename Bob Robert", "end"):
        run(f"wizard {command} -g g")
    expect(board.locator("h1")).to_have_text("Ann wins with 50 points.")
    go(host, "Round")
    press(host, "Play again")
    expect(board.locator("h1")).to_contain_text("Round 1")
    expect(bob.locator("h1")).to_have_text("Robert's bid")

    run("wizard rename Robert Rob")
    run("wizard new --again")
    run("wizard trump red")
    expect(board.locator("h1")).to_contain_text("red")
    expect(bob.locator("main")).to_contain_text("Trump: red.")
    bid(bob, 2)
    assert "Still to bid, in secret: Cyd, Ann." in run("wizard scores").flat

    run("wizard undo -g g")  # The table goes back to its first game.
    expect(board.locator("h1")).to_contain_text("Round 2")
