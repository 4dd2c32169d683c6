"""Two games that differ only in a secret bid answer everything alike, until the bids are due."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.cli.main import main
from assistant.wizard import load

START = """wizard 1
players Ann, Bob, Cyd
schedule 2, 3, 3
variants {variant}, cloud
bids 1, 0, 1
tricks 1, 0, 1
round 2
Bob bids {bid}
"""
VARIANTS = st.sampled_from(["hidden-bids", "secret-prediction"])
TWO_BIDS = st.lists(st.integers(0, 3), min_size=2, max_size=2, unique=True)
COMMANDS = [
    *("log", "scores", "scores --json", "review", "review --json", "stats --json", "undo", "redo", "end"),
    *(f"correct 2 --bids Bob:{bid}" for bid in range(5)),
    *(f"edit 8 Bob bids {bid}" for bid in range(4)),
    *("bid Bob 1", "bid Cyd 2", "bid Ann 0", "tricks 1 1 1", "trump red", "adjust Bob -10"),
    *("note Bob cloud -1", "note Bob cloud +1", "note variants none", "correct 1 --bids Ann:0"),
    *(f"edit 3 schedule 2, {cards}" for cards in range(1, 5)),
    *("edit 3 schedule 2, 1 --force", "edit 4 variants bomb", "edit 4 variants plus-minus-one"),
    *("variants --off hidden-bids --off secret-prediction", "variants --on unchecked", "variants --off unchecked"),
    *("variants --off secret-prediction --on hidden-bids", "variants --off hidden-bids --on canadian --from 1"),
    *(f"drop {line}" for line in range(3, 10)),
]


def is_due(text):
    playing = load(text).begun[1]
    return playing.complete or (not playing.waiting and "hidden-bids" in playing.variants)


@settings(max_examples=120)
@given(VARIANTS, TWO_BIDS, st.lists(st.sampled_from(COMMANDS), min_size=3, max_size=8))
def test_the_commands_answer_alike(capsys, variant, bids, commands):
    def answers(bid):
        shutil.rmtree("home", ignore_errors=True)
        Path("g").write_text(START.format(variant=variant, bid=bid))
        for command in commands:
            answer = main([*command.split(), "-g", "g"], "wizard"), capsys.readouterr()
            if is_due(Path("g").read_text()):
                return
            yield command, answer

    assert list(answers(bids[0])) == list(answers(bids[1]))


@pytest.mark.parametrize(
    "line", ["varaints hidden-bids", "ariants secret-prediction", "variants hiden-bids", "hidden-bids", "vraiants hid"]
)
def test_a_mistyped_line_of_variants_still_hides_the_bids(run, line):
    Path("g").write_text(f"wizard 1\nplayers Ann, Bob, Cyd\nschedule 9\n{line}\nAnn bids 7\n")
    assert "Ann bids ?" in run("wizard log -g g").out


def test_a_faulty_journal_without_secrets_shows_its_bids(run):
    Path("g").write_text("wizard 1\nplayers Ann, Bob, Cyd\nschedule 9\nvaraints bomb\nAnn bids 7\n")
    assert "Ann bids 7" in run("wizard log -g g").out


def test_the_tricks_show_no_bid_while_someone_has_yet_to_bid(run):
    Path("g").write_text(START.format(variant="secret-prediction", bid=3))
    run("wizard tricks 1 1 1 -g g")
    assert run("wizard scores --json -g g").json["current"]["bids"] == [None] * 3


def test_turning_secrecy_off_in_mid_round_takes_a_second_word(run):
    Path("g").write_text(START.format(variant="hidden-bids", bid=3))
    assert "--force" in run("wizard variants --off hidden-bids -g g", 1).err
    assert "Bids: Bob 3." in run("wizard variants --off hidden-bids --force -g g").out


def test_a_cloud_below_zero_is_told_once_the_bids_are_shown(run):
    Path("g").write_text(START.format(variant="secret-prediction", bid=0) + "bids Ann 1, Cyd 1\n")
    assert not run("wizard note Bob cloud -1 -g g").err
    assert "below 0, so it counts as 0" in run("wizard tricks 1 1 1 -g g").err
    assert run("wizard scores --json -g g").json["rounds"][1]["points"] == [30, -10, 30]
