"""Level totals go to the most exact bids."""

from pathlib import Path

import pytest

from assistant.wizard import load

# Ann has 30 from one exact bid, and Bob from two.
LEVEL = "wizard 1\nplayers Ann, Bob, Cyd\nschedule 2, 2, 1\n{}bids 2 0 1\ntricks 2 0 0\nbids 0 0 0\ntricks 1 0 1\n"
LEVEL += "Bob adjust -10\n"
LAST_ROUND = "bids 1 1 1\ntricks 0 0 1\n"


def places(game):
    return {player: place for place, player, _total in game.standings}


def test_it_decides_only_once_the_game_is_over():
    so_far = LEVEL.format("variants tie-break\n")
    assert places(load(so_far)) == {"Ann": 1, "Bob": 1, "Cyd": 3} and load(so_far).leaders == ("Ann", "Bob")
    assert places(load(so_far + LAST_ROUND)) == places(load(so_far + "end")) == {"Bob": 1, "Ann": 2, "Cyd": 3}
    assert load(so_far + LAST_ROUND).leaders == ("Bob",)
    assert load(LEVEL.format("") + LAST_ROUND).winners == ("Ann", "Bob")


def test_it_can_be_chosen_after_the_end_and_is_explained(run):
    Path("g").write_text(LEVEL.format("") + LAST_ROUND)
    run("wizard variants --on bomb -g g", 1)
    said = run("wizard variants --on tie-break -g g").flat
    assert "Bob wins with 20 points. The totals are level, so the exact bids decide: Bob 2, Ann 1." in said
    assert "1. Bob 20 (2 exact bids)\n2. Ann 20 (1 exact bid)\n3. Cyd 10\n" in run("wizard share -g g").out
    assert "the exact bids decide" in run("wizard review -g g").flat
    assert run("wizard review --json -g g").json["deciding_round"] is None
    assert run("wizard stats g --json").json["players"]["Ann"]["wins"] == 0


def test_a_paper_result_takes_the_exact_bids_of_those_who_are_level(run):
    run("wizard new Ann Bob Cyd --variant tie-break")
    assert "Ann and Cyd have level totals" in run("wizard result 270 250 270").err
    assert "Missing: Cyd" in run("wizard result 270 250 270 --exact 'Ann 6'", 1).err
    assert not run("wizard result 270 250 270 --exact 'Ann 6, Cyd 7'").err
    run("wizard rename Cyd Cy")
    assert run("wizard scores --json").json["winners"] == ["Cy"]


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_an_export_of_a_paper_result_keeps_its_winner(run, language):
    run("wizard new Ann Bob Cyd --variant tie-break")
    run("wizard result 270 250 270 --exact 'Ann 0, Cyd 7'")
    run(f"wizard export sheet.csv --lang {language}")
    run("wizard import sheet.csv -g copy")
    assert load(Path("copy").read_text(encoding="utf-8")).winners == ("Cyd",)


def test_final_scores_take_a_variant_by_its_whole_name(run):
    Path("sheet.csv").write_text("Player,Total,Variants\nAnn,50,plus or minus one\nBob,30,\nCyd,20,\n")
    run("wizard import sheet.csv -g copy")
    assert load(Path("copy").read_text(encoding="utf-8")).variants == {"plus-minus-one"}


@pytest.mark.parametrize(("variants", "winners"), [("", ("Ann", "Cyd")), ("variants tie-break", ("Cyd",))])
def test_a_cup_final(cases, variants, winners):
    assert load((cases / "reports" / "tie-break.wizard").read_text() + "\n" + variants).winners == winners
