"""The pad explains itself, and its totals agree with every other."""

import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from assistant.web.wizard import race
from assistant.wizard import load
from assistant.wizard.words import pad
from tests.support.phones import choose, go, open_over, press, seat, unfold
from tests.support.plain_scorer import NAMES, PlainGame

# Ann and Cyd are level after round 2; the penalty of the unfinished round decides.
LEVEL = "wizard 1\nplayers Ann, Bob, Cyd\nvariants cloud\nbids 0 0 0\ntricks 0 1 0\nbids 1 1 2\nCyd cloud -1\n"
DECIDED = LEVEL + "tricks 1 0 1\nAnn bids 0\nAnn adjust -20\nend\n"


@settings(max_examples=100)
@given(st.integers(0, 10**9), st.integers(5, 120), st.sampled_from(["", "Ann adjust -20\n", "end\n"]))
def test_the_last_totals_on_the_pad_are_the_games(seed, upto, last):
    plain = PlainGame(seed)
    can_go_on = upto < len(plain.lines) - 1 and "Ann leaves" not in plain.lines
    game = load(plain.text(upto) + (last if can_go_on else ""))
    for place, total in enumerate(game.totals):
        written = [row.cells[place].total for row in pad.rows(game) if row.cells[place].total]
        assert int(written[-1] if written else 0) == total


def test_a_penalty_in_an_unfinished_round_is_on_the_pad_and_in_the_review(run):
    Path("g").write_text(DECIDED)
    for command in ("scores", "review"):
        said = run(f"wizard {command} -g g").flat
        assert "2-1/1 50" in said and "0/- 30 *-/- -20 -/- 50 [-20]" in said and "Cyd wins with 50" in said
        assert all(
            words in said for words in ("*1/0 is the dealer", "[-20] is a penalty", "the Cloud changed", "+/- is")
        )
    assert "Round 3: -20 points for Ann." in said
    assert run("wizard review --json -g g").json["lead_changes"] == []


def test_the_chart_ends_on_the_totals_and_draws_only_what_was_played():
    ann, _bob, cyd = race(load(DECIDED)).lines
    assert len(ann) == 4 and ann[2] == cyd[2] and ann[3][1] > cyd[3][1]
    ann, bob, _cyd, dee = race(load(LEVEL + "tricks 1 0 1\nAnn leaves\nDee joins\nbids 0 0 0\ntricks 3 0 0")).lines
    assert (len(ann), len(bob), len(dee)) == (3, 4, 2) and dee[0][0] == ann[-1][0]


def test_ten_players_fit_eighty_letters(run):
    rounds = "".join(f"bids {f'{n} ' * 10}\ntricks {n} {'0 ' * 9}\n" for n in range(1, 7))
    Path("g").write_text(f"wizard 1\nplayers {', '.join(NAMES[:10])}\n{rounds}")
    last_rounds = [line for line in run("wizard scores -g g").out.splitlines() if re.match("6 +6 ", line)]
    assert [line.count("/") for line in last_rounds] == [5, 5] and "6/0 -210" in last_rounds[1]


def test_the_page_marks_the_pad_and_says_where_the_game_is(site):
    page = site.open(LEVEL + "tricks 1 0 1\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 3 of 20")
    expect(page.locator("header")).to_contain_text("3 cards · Bob deals")
    go(page, "More")
    page.get_by_label("Round", exact=True).select_option(label="Round 3, before the bids")
    choose(page, "Who", "Ann")
    press(page, "-20")
    expect(page.locator("#notice")).to_contain_text("Round 3: -20 points for Ann")
    go(page, "Pad")
    expect(page.locator("tbody tr").last.locator("td")).to_have_text(["-/-[-20]30", "*-/--20", "-/-50"])
    expect(page.locator("main")).to_contain_text("Variants: Cloud.")


def test_the_page_warns_of_a_schedule_that_needs_more_cards(site):
    page = site.open()
    go(page, "New Wizard game")
    page.get_by_text("More players").tap()
    seat(page, *NAMES[:7])
    unfold(page, "Rounds")
    page.get_by_label("Cards a round").fill("1, 10")
    press(page, "Start")
    open_over(page, "house rule")
    expect(page.locator("#over .warning")).to_contain_text(["house rule", "needs 70 cards"])
    press(page, "Close")
    go(page, "Pad")
    expect(page.locator(".warning")).to_contain_text(["house rule", "needs 70 cards"])
