"""The three ways to play."""

import re
from pathlib import Path

import pytest

from assistant.cluedo import deduce, load
from tests.support.games import CLASSIC

TURNS = "Bob suggests scarlet, rope, hall: Cyd shows\nAnn suggests plum, pipe, study: nobody shows\n"
FAIR = CLASSIC + "way fair-play\n" + TURNS


def row(result, name):
    return re.search(f"{name}(.*)", result.out)[1].split()


def test_fair_play_keeps_my_notes_and_deduces_nothing(run):
    Path("g").write_text(FAIR)
    sheet = run("cluedo sheet -g g")
    assert row(sheet, "Hall") == ["·", "1"] and row(sheet, "Professor Plum") == ["·"] * 4
    assert "1. Cyd holds one of Miss Scarlet, Rope or Hall." in sheet.out
    assert "%" not in sheet.out and "Solved" not in sheet.out
    said = run("cluedo suggest Bob scarlet rope lounge --refuter Cyd -g g").flat
    assert said == "Turn 3: Bob suggests Miss Scarlet, Rope, Lounge. Cyd shows a card."


@pytest.mark.parametrize(
    "command",
    ["sheet --json", "sheet --read", "why hall", "advise", "read", "review", "confirm", "answer Bob sca rop hal"],
)
def test_every_deduction_waits_for_the_end(run, command):
    Path("g").write_text(FAIR)
    assert "wait until the game is over" in " ".join(run(f"cluedo {command} -g g", 1).err.split())


def test_the_prompt_gives_nothing_away(pipe):
    Path("g").write_text(FAIR)
    said = pipe("cluedo play -g g", ["d: sca rop lib a sca"]).flat
    assert "Turn 3" in said and not re.search("%|Solved|Ask:|has Hall|check", said)


def test_the_result_says_how_it_was_played(run):
    Path("g").write_text(FAIR + "Ann accuses plum, pipe, study: right\n")
    assert "Ann played without the assistant." in run("cluedo share -g g").flat
    assert row(run("cluedo sheet -g g"), "Hall") == ["·", "·", "·", "✓", "·"]


def test_leaving_fair_play_is_noted_and_cannot_be_undone(run):
    Path("g").write_text(FAIR)
    run("cluedo way assistant -g g")
    assert "Solved" in run("cluedo sheet -g g").out
    run("cluedo undo -g g", 1)
    run("cluedo way fair -g g")
    run("cluedo accuse Ann plum pipe study --right -g g")
    for command in ("share", "review", "sheet"):
        said = run(f"cluedo {command} -g g").flat
        assert "Ann turned the assistant on after turn 2." in said and "without the assistant" not in said


def test_before_the_first_turn_the_way_is_only_chosen_anew_and_a_rematch_keeps_it(run):
    run("cluedo new Ann Bob Cyd --me Ann --way plain")
    run("cluedo way assistant")
    run("cluedo way fair-play")
    run("cluedo end")
    assert "turned the assistant on" not in run("cluedo share").flat
    assert "Fair play: it keeps your notes" in run("cluedo new --again").flat


def test_marks_on_a_plain_sheet_are_mine_and_never_facts(pipe, run):
    Path("g").write_text(start := CLASSIC + "way plain-sheet\n")
    pipe(
        "cluedo play -g g",
        ["pencil plum: ✓", "pencil green: yes", "pencil hal: ?", "pencil rope, b: yes", "crayon pip: non"],
    )
    sheet = run("cluedo sheet -g g")
    marks = [row(sheet, card)[:1] for card in ("Professor Plum", "Mr. Green", "Hall", "Lead Pipe")]
    assert marks == [["✓"], ["✓"], ["?"], ["·"]]
    assert deduce(load(Path("g").read_text())).deals == deduce(load(start)).deals
    run("cluedo note pencil plum: blank -g g")
    assert row(run("cluedo sheet -g g"), "Professor Plum") == ["·"]


def test_players_may_be_called_like_the_new_words():
    game = load(
        "cluedo 1\nedition classic\nplayers Way, Pencil, Switch\nWay has rope\nPencil has hall\nSwitch has plum\n"
    )
    assert [entry.owner for entry in game.entries] == ["Way", "Pencil", "Switch"]
