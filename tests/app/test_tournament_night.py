"""A whole night of 14 players on four phones that have no network: the organiser's, and one for each table."""

import base64
import random
import re

from playwright.sync_api import expect

from tests.support.cameras import FAKE_CAMERA, HOLD_UP
from tests.support.phones import go, installed, press, score, settled, unfold
from tests.support.plain_scorer import NAMES
from tests.support.tournaments import plain_standings

PLAYERS = [*NAMES, "David", "Dad"]
ROUNDS = {4: [1, 3, 5, 7, 9, 11, 12, 13, 14, 15], 5: [2, 4, 5, 6, 7, 8, 9, 10, 11, 12]}


def tap(page, name):
    page.get_by_role("link", name=name).first.tap()
    settled(page)


def scan(shown, scanning):
    code = shown.get_by_role("img", name="This game as a QR code").locator("svg").screenshot()
    scanning.wait_for_selector("video")
    scanning.evaluate(HOLD_UP, base64.b64encode(code).decode())
    scanning.wait_for_selector("nav")
    scanning.evaluate("window.inSight = null")
    settled(scanning)


def seats(organiser):
    tables = organiser.locator(".tables > li").all()
    return [table.locator(".seated b").all_text_contents() for table in tables]


def play(page, players, rounds, rng):
    """Gives each round's bids and tricks."""
    played = []
    for number, cards in enumerate(ROUNDS[len(players)][:rounds]):
        order = (players * 4)[number:][: len(players)]
        takers = rng.choices(players, k=cards)
        tricks = {player: takers.count(player) for player in players}
        bids = {player: rng.choice([tricks[player], min(cards, tricks[player] + 1)]) for player in order}
        for player, bid in bids.items():
            page.get_by_role("heading", name=f"{player}'s bid").wait_for()
            settled(page)
            press(page, str(bid))
        page.get_by_role("button", name=re.compile("^Score")).wait_for()
        settled(page)
        score(page, **tricks)
        played.append((bids, tricks))
    settled(page)
    if rounds < len(ROUNDS[len(players)]):
        go(page, "More")
        page.get_by_role("button", name="End the game").tap()
        press(page, "Yes, end it")
    return played


def scored(rounds):
    def points(bid, tricks):
        return 20 + 10 * bid if bid == tricks else -10 * abs(bid - tricks)

    pairs = {player: [(bids[player], tricks[player]) for bids, tricks in rounds] for player in rounds[0][0]}
    return {p: (sum(points(*pair) for pair in own), sum(bid == won for bid, won in own)) for p, own in pairs.items()}


def hand_in(table, organiser):
    go(table, "Hand in the result")
    go(organiser, "Scan a result")
    scan(table, organiser)


def test_a_whole_night(phone, app_host):
    organiser, *tables = phones = [phone(app_host.link, script=FAKE_CAMERA) for _phone in range(4)]
    for each in phones:
        installed(each)
    app_host.stop()
    for each in phones:
        each.context.set_offline(True)
    rng, results = random.Random(14), []

    go(organiser, "New Wizard tournament")
    organiser.get_by_label("The tournament's name").fill("Spring cup")
    organiser.get_by_label("The players").fill("\n".join(PLAYERS))
    organiser.get_by_label("Games").select_option("2")
    unfold(organiser, "Points")
    organiser.get_by_label("The seed").fill("1")
    press(organiser, "Start")

    def draw(what, at_the_phones):
        press(organiser, f"Draw {what}")
        organiser.get_by_text("still out.").wait_for()
        drawn = seats(organiser)
        for number, table in enumerate(tables[:at_the_phones]):
            organiser.locator(".tables a").nth(number).tap()
            table.get_by_role("link", name=re.compile("^Scan")).tap()
            scan(organiser, table)
            go(organiser, "Tournament")
        return drawn

    first = draw("game 1", 3)
    assert sorted(map(len, first)) == [4, 5, 5]
    for table, players in zip(tables, first, strict=True):
        results.append(scored(play(table, players, 2, rng)))
        hand_in(table, organiser)
        if table is tables[0]:
            expect(organiser.locator("main")).to_contain_text("tables 2 and 3 are still out")

    organiser.reload()
    settled(organiser)
    *by_phone, on_paper = draw("game 2", 2)
    played = [play(table, players, 1, rng) for table, players in zip(tables, by_phone, strict=False)]
    for table in tables[:2]:
        hand_in(table, organiser)
    tap(organiser, "Table 3")
    go(organiser, "Enter the totals from paper")
    results.append(paper := {player: (total, 0) for player, total in zip(on_paper, [90, 40, 40, -10, 0], strict=True)})
    for player, (total, _exact) in paper.items():
        organiser.get_by_role("textbox", name=re.compile(f"^{player}( changed)?$")).fill(str(total))
    press(organiser, "Save")
    expect(organiser.locator("main")).to_contain_text("every table is in")

    [finalists] = draw("the final", 1)
    # Table 2 finds that a trick went to someone else.
    [(_bids, tricks)], table = played[1], tables[1]
    loser = next(player for player in tricks if tricks[player])
    taker = next(player for player in tricks if player != loser)
    tricks |= {loser: tricks[loser] - 1, taker: tricks[taker] + 1}
    go(table, "Close")
    go(table, "Pad")
    tap(table, re.compile("Correct round 1"))
    for player in (loser, taker):
        table.get_by_label(f"{player}'s tricks").select_option(str(tricks[player]))
    press(table, "Save")
    table.get_by_role("button", name="Close").tap()
    go(table, "Round")
    hand_in(table, organiser)
    expect(organiser.locator("#notice")).to_contain_text("replaces the earlier one")
    expect(organiser.locator("main")).to_contain_text("The final was already drawn from an earlier result")

    final = scored(play(tables[0], finalists, 10, rng))
    hand_in(tables[0], organiser)
    go(organiser, "The final standings")
    rows = [row.locator("th, td").all_text_contents() for row in organiser.locator("tbody tr").all()]
    shown = {
        name.split()[1]: (int(name.split(".")[0]), float(points), int(total), 2) for name, *_, points, total in rows
    }
    assert shown == plain_standings([*results, *map(scored, played)], final)
