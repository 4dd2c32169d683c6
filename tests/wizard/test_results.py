"""Events, games of which only the totals are known, and tricks that were worked out from a paper pad."""

from pathlib import Path

import pytest

from assistant import cluedo
from assistant.journal.refusal import Refusal
from assistant.wizard import load

TABLE = "wizard 1\nplayers Ann, Bob, Cyd\n"


@pytest.mark.parametrize("game", ["wizard", "cluedo"])
def test_an_event_goes_on_to_the_rematch_and_can_be_changed(run, game):
    run(f"{game} new Ann Bob Cyd --event 'Spring cup'")
    run(f"{game} new --again")
    run(f"{game} rename Ann Anne")
    assert "event Spring cup" in run(f"{game} log").out
    assert "Now: It is part of “Autumn leaves”." in run(f"{game} event Autumn leaves").out
    assert run("assistant games --search autumn").out.count("Bob") == 1
    assert "Removed" in run(f"{game} event ''").out and "event" not in run(f"{game} log").out
    assert "no #" in run(f"{game} new Ann Bob Cyd --event '#1'", 1).err


def test_the_new_keywords_reserve_no_name(pipe):
    game = load("wizard 1\nevent Cup\nplayers Event, Result, Bob\nEvent bids 1\nResult bids 0\nEvent leaves")
    assert (game.event, game.current.bids, game.seating.away) == ("Cup", (1, 0, None), {0})
    game = load(TABLE + "event Cup\nEvent joins with 10\nEvent bids 1\nEvent adjust -20")
    assert (game.event, game.totals[-1], game.current.bids[-1]) == ("Cup", -10, 1)
    assert load(TABLE + "event Cloud 9").event == "Cloud 9"
    assert len(cluedo.load("cluedo 1\nedition classic\nplayers Event, B, C\nEvent has rope").entries) == 1
    Path("g").write_text("wizard 1\nplayers Result, Event, Bob\n")
    pipe("wizard play -g g", ["Event leaves", "", "Result 1, Bob 0"])
    assert load(Path("g").read_text()).current.bids == (1, None, 0)


def test_final_scores_make_a_finished_game(run):
    run("wizard new Ann Bob Cyd")
    assert "Cyd" in run("wizard result Ann 340 Bob -20", 1).err
    assert "Ann and Cyd share the win with 340" in run("wizard result 340 -20 340 --date 2025-05-07").out
    assert "usually go in tens" in run("wizard result 3405 -20 340").err
    assert "Bob wins" in run("wizard result Ann 340 Bob 400 Cyd 340").out
    run("wizard rename Bob Rob")
    scores = run("wizard scores --json").json
    assert (scores["totals"], scores["winners"], scores["rounds"]) == ([340, 400, 340], ["Rob"], [])
    assert "date 2025-05-07" in run("wizard log").out and "Only the final scores" in run("wizard review").out
    assert "Correct those" in run("wizard adjust Ann -20", 1).err


def test_final_scores_do_not_replace_rounds():
    with pytest.raises(Refusal, match="This one has begun"):
        load(TABLE + "Ann bids 1\nresult 30, 20, 10")


def test_a_guessed_miss_is_neither_too_high_nor_too_low(run):
    Path("g").write_text(TABLE + "schedule 5\nbids 1, 2, 2\ntricks Ann 1, Bob 3?, Cyd 1?\n")
    review = run("wizard review --json -g g").json
    assert review["totals"] == [30, -10, -10] and review["rounds"][0]["guessed"] == ["Bob", "Cyd"]
    assert not any(form["over"] or form["under"] for form in review["forms"].values())
    run("wizard rename Bob Rob -g g")
    assert "2/3?" in run("wizard scores -g g").out
    run("wizard correct 1 --tricks 'Ann 0, Cyd 2' -g g")
    assert "tricks Ann 0, Rob 3?, Cyd 2" in Path("g").read_text()
