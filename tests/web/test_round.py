"""Wizard's screens at the table: how many taps a round takes, and that nothing scrolls or moves."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.phones import (
    COUNT_TAPS,
    bids_next,
    count_tricks,
    go,
    open_over,
    option,
    press,
    score,
    seat,
    settled,
    tricks_of,
    unfold,
)

PHONES = [{"width": 390, "height": 664}, {"width": 360, "height": 640}]
NAMES = ["Ann", "Bob", "Marie-Claire", "Marie-Claude", "Eli", "Wolfgang", "Gus", "Hal", "Ida", "Jo"]
THREE = "wizard 1\nplayers Ann, Bob, Cyd\nschedule 3, 3, 3, 3, 3\n"

LAYOUT = """() => {
  const boxes = (parts) => [...document.querySelectorAll(parts)].map((part) => part.getBoundingClientRect());
  const places = (parts) => boxes(parts).map(({ x, y, width, height }) => [x, y, width, height].map(Math.round));
  const controls = boxes("header > :not(.title), .round :is(a, button, label), nav a").filter((box) => box.width);
  const scrolling = [document.documentElement, ...document.querySelectorAll("main, .round, .hands, .foot")]
    .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1);
  return {
    always: places("header > :not(.title), .news, .trump, .hands > li, .bid, .sums, .foot, nav a"),
    keys: places(".keypad > *"),
    tricks: places(".stepper button, #score"),
    outOfSight: controls.filter((box) => box.top < 0 || box.bottom > innerHeight || box.right > innerWidth).length,
    smallest: Math.round(Math.min(...controls.map((box) => Math.min(box.width, box.height)))),
    scrolls: scrolling.length + scrollY,
  };
}"""


class Round:
    """It holds each part of the layout to where it first was, and counts the taps."""

    def __init__(self, page, smallest=44):
        self.page, self.smallest, self.first = page, smallest, {}
        page.wait_for_selector(".round")
        page.evaluate(COUNT_TAPS)
        self.stands_still()

    def stands_still(self):
        settled(self.page)
        layout = self.page.evaluate(LAYOUT)
        assert (layout["outOfSight"], layout["scrolls"]) == (0, 0) and layout["smallest"] >= self.smallest
        for part in ("always", "keys", "tricks"):
            assert not layout[part] or layout[part] == self.first.setdefault(part, layout[part])

    def bid(self, *bids):
        for player, bid in bids:
            bids_next(self.page, player)
            press(self.page, str(bid))
            expect(self.page.get_by_role("link", name=f"{player}, bid {bid}")).to_be_visible()
            self.stands_still()

    def score(self, next_heading, **missed):
        count_tricks(self.page, **missed)
        self.stands_still()
        score(self.page)
        expect(self.page.locator("h1")).to_contain_text(next_heading)
        settled(self.page)
        return self.page.evaluate("[taps, taps = 0][0]")


def row(page, player):
    return page.locator(".hands > li").filter(has_text=player)


@pytest.mark.parametrize("screen", PHONES, ids=["390", "360"])
def test_a_whole_game_for_six(site, screen):
    page, six = site.open(), NAMES[:6]
    page.set_viewport_size(screen)
    go(page, "New Wizard game")
    seat(page, *six)
    unfold(page, "Rounds")
    page.get_by_label("Cards a round").fill("1, 5, 10")
    press(page, "Start")
    table = Round(page)

    table.bid(*zip(six, (1, 0, 0, 0, 0, 0), strict=True))
    assert table.score("Round 2") == 6 + 1
    expect(row(page, "Ann").locator(".total")).to_have_text("30+30")
    expect(row(page, "Ann").get_by_label("in the lead")).to_be_visible()

    press(page, "red")
    table.bid(*zip(six[1:] + six[:1], (3, 0, 0, 0, 1, 2), strict=True))
    expect(page.locator(".sums")).to_have_text("6 bid for 5 tricks 1 trick too many")
    expect(page.locator("#score")).to_be_disabled()
    count_tricks(page, Ann=1)
    expect(row(page, "Ann").locator(".stepper small")).to_have_text("-10")
    assert table.score("Round 3") == 1 + 6 + 1 + 1
    expect(row(page, "Bob").get_by_label("up 1 place")).to_be_visible()
    expect(row(page, "Ann").locator(".total")).to_contain_text("20-10")

    table.bid(*zip(six[2:] + six[:2], (10, 0, 0, 0, 0, 0), strict=True))
    assert table.score("Marie-Claire wins with 160 points.") == 6 + 1
    expect(page.get_by_role("list", name="Standings").get_by_role("listitem")).to_have_count(6)
    for control in ("Save the picture", "Play again", "Undo"):
        expect(page.get_by_role("button", name=control)).to_be_in_viewport(ratio=1)
    press(page, "Play again")
    expect(page.locator("header")).to_contain_text("Round 1 of 3")


@pytest.mark.parametrize("screen", PHONES, ids=["390", "360"])
@pytest.mark.parametrize(
    ("players", "cards", "smallest"),
    [(2, 30, 44), (3, 20, 44), (4, 15, 44), (5, 12, 44), (6, 20, 44), (6, 60, 20), (7, 8, 36), (10, 6, 32)],
)
def test_any_table_and_any_number_of_cards(served, screen, players, cards, smallest):
    names = NAMES[:players]
    page = served.open(f"wizard 1\nplayers {', '.join(names)}\nschedule {cards}, 1\nvariants bomb, cloud, witch\n")
    page.set_viewport_size(screen)
    table = Round(page, smallest)
    table.bid(("Ann", cards), *((player, 0) for player in names[1:]))
    table.score("Round 2")
    table.stands_still()


def test_a_tap_corrects_a_bid_and_undo_says_what_it_restores(site):
    page = site.open(THREE + "bids 1 1 1\n")
    undo = page.get_by_role("button", name="Undo")
    count_tricks(page, Bob=0)
    open_over(page, "Ann, bid 1")
    press(page, "Close")
    open_over(page, "Ann, bid 1")
    press(page, "2")
    expect(undo).to_contain_text("Ann back to 1")
    assert [tricks_of(page, player).text_content() for player in ("Ann", "Bob", "Cyd")] == ["2", "0", "1"]
    score(page)
    expect(undo).to_contain_text("round 1's score")
    press(page, "0")
    expect(undo).to_contain_text("Bob's bid")
    press(page, "Undo")
    expect(undo).to_contain_text("round 1's score")
    press(page, "Undo")
    expect(tricks_of(page, "Bob")).to_have_text("0")
    press(page, "Undo")
    expect(page.get_by_role("link", name="Ann, bid 1")).to_be_visible()
    assert site.journal() == THREE + "bids 1 1 1\n"


def test_tricks_that_were_tapped_outlive_a_reload_another_tab_and_a_rename(site):
    page = site.open(THREE + "bids 1 1 0\n")
    count_tricks(page, Cyd=1)
    go(page, "Pad")
    go(page, "Round")
    page.reload()
    expect(tricks_of(page, "Cyd")).to_have_text("1")
    site.show(page.url + "players")
    option(page, "Cyd").tap()
    page.get_by_label("The right name").fill("Cid")
    press(page, "Rename")
    expect(page.locator("#notice")).to_contain_text("Cyd is now called Cid")
    go(page, "Round")
    expect(tricks_of(page, "Cid")).to_have_text("1")
    expect(page.get_by_role("button", name="Undo")).to_contain_text("the new name")


def test_a_trick_too_few_needs_the_bomb_to_be_tapped(site):
    page = site.open(THREE + "variants bomb\nbids 1 1 0\n")
    expect(page.locator("#score")).to_be_disabled()
    page.evaluate("document.querySelector('#score').form.requestSubmit()")
    expect(page.locator("#notice")).to_contain_text("must add up to 3, and these add up to 2")
    press(page, "Close")
    option(page, "Bomb").tap()
    count_tricks(page, Cyd=1)
    expect(page.locator("#score")).to_be_disabled()
    score(page, Cyd=0)
    expect(page.locator("h1")).to_contain_text("Round 2")
    assert site.journal().endswith("tricks Ann 1, Bob 1, Cyd 0\n")


def test_the_cloud_changes_the_bid_that_the_tricks_start_from(site):
    page = site.open(THREE + "variants cloud\nbids 1 1 0\n")
    open_over(page, "Cloud")
    press(page, "Bob +1")
    expect(tricks_of(page, "Bob")).to_have_text("2")
    score(page)
    expect(row(page, "Bob").locator(".total")).to_have_text("40+40")


def test_with_a_secret_prediction_the_screens_are_the_same_whatever_the_bids(served):
    start, screens = THREE + "bids 3 1 1\ntricks 3 0 0\n" * 4 + "variants secret-prediction\n", []
    page = served.open(start)
    link = page.url
    for bids in ("0 0 0", "3 1 2"):
        served.put(f"{start}bids {bids}\n")
        for view in ("bid?seat=0&round=5", "news", "needs", "board", "pad", ""):
            page.goto(link + view)
            screens.append(page.locator("body").inner_html())
    assert screens[:6] == screens[6:]
    assert page.locator(".stepper b").all_text_contents() == ["", "", ""]
    score(page, Ann=3)
    expect(page.locator("h1")).to_have_text("Ann wins with 250 points.")


def test_the_last_round_says_what_each_needs(served):
    page = served.open("wizard 1\nplayers Ann, Bob, Cyd\nschedule 6, 3\nbids 4 2 6\ntricks 4 2 0\n")
    expect(row(page, "Ann")).to_contain_text("sure with 1–3")
    open_over(page, "Bob need only")
    expect(page.locator("#over h1")).to_have_text("Only Ann and Bob can still win.")


def test_the_pad_opens_on_the_latest_round_under_its_names_and_totals(site):
    rounds = "".join(f"bids 0, 0, 0\ntricks {cards}, 0, 0\n" for cards in range(1, 20))
    page = site.open("wizard 1\nplayers Ann, Marie-Christine, Marie-Christiane\n" + rounds)
    go(page, "Pad")
    first, last = (page.get_by_role("link", name=f"Correct round {number}", exact=True) for number in (1, 20))
    expect(first).not_to_be_in_viewport()
    for latest in (last, first):
        expect(latest).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("columnheader", name="Ann -1900")).to_be_in_viewport(ratio=1)
        first.scroll_into_view_if_needed()
    assert len(set(page.locator("thead [aria-hidden]").all_text_contents())) == 2


@pytest.mark.parametrize("screen", [PHONES[0], {"width": 664, "height": 390}], ids=["upright", "sideways"])
def test_the_scoreboard_is_large_and_whole(site, screen):
    page = site.open(f"wizard 1\nplayers {', '.join(NAMES[:6])}\nbids 1 0 0 0 0 0\ntricks 0 1 0 0 0 0\n")
    page.set_viewport_size(screen)
    go(page, "Board")
    totals = page.locator(".board .total b").all()
    assert len(totals) == 6
    for total in totals:
        expect(total).to_be_in_viewport(ratio=1)
        assert total.evaluate("(figure) => parseFloat(getComputedStyle(figure).fontSize)") >= 44


def test_a_new_game_shows_the_players_and_start_and_remembers_the_last_choices(site):
    page = site.open()
    go(page, "New Wizard game")
    variants = page.locator("[name=variant]:visible")
    expect(variants).to_have_count(0)
    unfold(page, "Variants")
    expect(variants).to_have_count(4)
    unfold(page, "More variants")
    expect(variants).to_have_count(14)
    for variant in ("Plus or minus one", "Bomb", "Unchecked"):
        page.get_by_label(re.compile(f"^{variant}")).tap()
    unfold(page, "Rounds")
    option(page, "Tournament").tap()
    seat(page, "Ann", "Bob", "Cyd")
    press(page, "Start")
    page.wait_for_selector(".round")
    go(page, "Games")
    go(page, "New Wizard game")
    for remembered in ("Variants Plus or minus one, Bomb", "Rounds Tournament"):
        expect(page.get_by_text(remembered, exact=True)).to_be_in_viewport()
    expect(page.get_by_role("button", name="Start")).to_be_in_viewport(ratio=1)


def test_a_long_name_leaves_room_to_take_the_phone_at_a_large_table(app):
    players = ["Marie-Madeleine de la Tour", *NAMES[1:]]
    page = app.open(f"wizard 1\nplayers {', '.join(players)}\nvariants hidden-bids\n")
    assert page.get_by_role("button", name=f"I am {players[0]}").bounding_box()["width"] > 140
