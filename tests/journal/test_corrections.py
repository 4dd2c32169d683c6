"""Mending a game that has begun: any part of a round, and the whole set-up."""

import datetime
from dataclasses import replace
from pathlib import Path

import pytest

from assistant import cluedo, wizard
from assistant.cluedo.opening import NewGame as NewCluedo
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.deck import edition
from assistant.journal.refusal import Refusal
from assistant.journal.set_up import renamings
from assistant.wizard.notation.corrections import Correction
from assistant.wizard.opening import NewGame as NewWizard
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.entries import Cloud
from tests.support.games import in_memory

TWO_ROUNDS = "wizard 1\nplayers Ann, Bob, Cyd\nbids 0, 0, 1  # bold\ntricks 1, 0, 0\nbids 1, 1, 1\ntricks 1, 1, 0\n"
ONLOOKER = (
    "cluedo 1\nedition classic\nplayers Ann, Bob, Cyd  # by the door\n\nBob suggests plum, rope, hall: Ann shows\n"
)


def test_a_forgotten_cloud_and_penalty_go_on_an_earlier_round(run):
    Path("g").write_text(TWO_ROUNDS)
    assert "--on cloud --from 1" in run("wizard correct 1 --cloud 'Ann +1' -g g", 1).err
    run("wizard variants --on cloud --from 1 -g g")
    assert (
        "Added: Round 1: the Cloud changes Ann's bid" in run("wizard correct 1 --cloud 'Ann +1' --trump red -g g").out
    )
    run("wizard adjust Bob -30 --round 1 -g g")
    first, second = run("wizard scores --json -g g").json["rounds"]
    assert (first["points"], first["trump"], second["points"]) == ([30, -10, -10], "red", [30, 30, -10])
    assert "0+1/1" in run("wizard scores -g g").out
    run("wizard correct 1 --cloud nobody -g g")
    assert "Nobody has bid in round 4" in run("wizard adjust Bob 10 --round 4 -g g", 1).err
    assert run("wizard scores --json -g g").json["totals"] == [20, 20, -20]


def test_one_correction_changes_every_part_of_a_round_and_is_one_undo():
    play = in_memory(WizardPlay, TWO_ROUNDS + "Bob adjust -10\nBob adjust -10\n")
    before = play.journal.lines
    play.correct(
        2, Correction({"Cyd": 0}, trump="blue", clouds=[Cloud("Ann", -1)], adjust={"Bob": 10, "Cyd": -20}), offer=1
    )
    assert (play.game.rounds[1].points, play.game.rounds[1].trump) == ((-10, 40, 0), "blue")
    assert play.undo().after.lines == before


def test_an_entry_for_a_round_that_is_over_is_not_put_on_the_next():
    with pytest.raises(Refusal, match="Round 2 is not being played"):
        in_memory(WizardPlay, TWO_ROUNDS).bid("Ann", 1, 2)


def test_new_seats_and_names_leave_everyone_their_points():
    play, rows = in_memory(WizardPlay, TWO_ROUNDS), ["Cyd", "Bobby", "Ann"]
    play.set_up(NewWizard(rows, "Cyd", schedule="1, 2, 5"), None, renamings(play.game.players, rows))
    assert dict(zip(play.game.players, play.game.totals, strict=True)) == {"Ann": 20, "Bobby": 50, "Cyd": -20}
    assert play.game.current.cards == 5 and play.game.first_dealer == 0
    assert "bids Ann 0, Bobby 0, Cyd 1  # bold" in play.journal.lines


def test_a_game_is_given_me_a_hand_a_rule_and_cards_face_up():
    play = in_memory(CluedoPlay, ONLOOKER)
    hand = ["scarlet", "green", "knife", "rope", "kitchen"]
    chosen = replace(NewCluedo.of(play.game), me="Ann", hand=hand, rules=["answers-right"], face_up=["study"])
    play.set_up(chosen, datetime.date(2026, 1, 2), renamings(chosen.players, chosen.players))
    assert play.journal.lines[2:] == [
        *("players Ann, Bob, Cyd  # by the door", "date 2026-01-02", "rules answers-right", "face-up study", "me Ann"),
        *("hand Ann: scarlet, green, knife, rope, kitchen", "", "Bob suggests plum, rope, hall: Ann shows"),
    ]
    same = play.set_up(NewCluedo.of(play.game), play.game.setup.date, renamings(chosen.players, chosen.players))
    assert not same.change.writes


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"players": ["Anna", "Bob"], "face_down": 0}, "Ann has already played"),
        ({"deck": edition("playing-cards")}, "Professor Plum is already named"),
        ({"me": "Ann", "hand": ["rope"]}, "Expected 6 cards for Ann"),
    ],
)
def test_a_set_up_that_would_change_what_was_played_is_refused(changes, cause):
    play = in_memory(CluedoPlay, ONLOOKER.replace("Cyd", "Anna"))
    chosen = replace(NewCluedo.of(play.game), **changes)
    with pytest.raises(Refusal, match=cause):
        play.set_up(chosen, None, renamings(play.game.setup.players, chosen.players))


@pytest.mark.parametrize(("kind", "text"), [(CluedoPlay, ONLOOKER), (WizardPlay, TWO_ROUNDS + "end\n")])
def test_a_game_takes_a_title(kind, text):
    play = in_memory(kind, text)
    for title in ("Noël", "Ann has won: bids 2"):
        assert play.set_title(title).saved[0].endswith(f"called “{title}”.") and play.title == title
    assert play.set_title("").after.lines == text.splitlines() and play.title == "game"
    with pytest.raises(Refusal, match="no #"):
        play.set_title("No. #1")


@pytest.mark.parametrize("name", ["Title", "Title Jones"])
def test_a_player_called_title_still_plays(name):
    assert wizard.load(f"wizard 1\nplayers {name}, Bob, Cyd\ntitle bids 1\n").current.bids == (1, None, None)
    assert cluedo.load(f"cluedo 1\nedition classic\nplayers {name}, Bob\ntitle has rope\n").entries[0].owner == name
