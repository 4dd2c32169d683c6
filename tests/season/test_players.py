"""One person under several names."""

from pathlib import Path

import pytest

from assistant.season.roster import look_alike
from tests.support.games import save_result


def games(run):
    return {row["player"]: row["games"] for row in run("wizard stats --json").json["ranking"]}


@pytest.fixture
def club():
    save_result(1, "Ann 30, Bob 20, Zoé 10")
    save_result(2, "Annie 30, Bob 20, zoe 10")
    save_result(3, "Nan 30, Bob 20, Bobby 10")


def test_names_are_merged_and_split_without_touching_a_game(run, club):
    before = {path: path.read_bytes() for path in Path("home/games").iterdir()}
    apart = games(run)
    assert apart == {"Ann": 1, "Annie": 1, "Nan": 1, "Bob": 3, "Bobby": 1, "Zoé": 2}
    run("assistant players merge Annie nan")
    run("assistant players merge Ann Annie")
    assert games(run) == {"Ann": 3, "Bob": 3, "Bobby": 1, "Zoé": 2} and "Annie, Nan" in run("assistant players").out
    assert run("wizard stats --player nan --json").json["player"]["name"] == "Ann"
    run("assistant players split Nan")
    assert games(run)["Ann"] == 2
    run("assistant players split Ann")
    assert games(run) == apart and "not merged" in run("assistant players split Ann", 1).err
    assert before == {path: path.read_bytes() for path in Path("home/games").iterdir()}


def test_twins_are_suggested_unless_they_met_or_are_known_to_differ(run, club):
    listing = run("assistant players").out
    assert "merge Ann Annie" in listing and "merge Bob" not in listing and "Ann / Annie" in run("wizard stats").err
    run("assistant players different ann annie")
    assert "merge Ann Annie" not in run("assistant players").out


@pytest.mark.parametrize(
    "pair",
    [
        "Ann/Annie",
        "Jean Paul/JP",
        "Bob/Bob D.",
        "Kathy/Cathie",
        "Bob/Bbo",
        "Beth/Elisabeth",
        "Alex/Alexandra",
        "Sophie/Sopie",
        "Tommy/Thomas",
        "Christine/Cristinne",
        "Katrin/Katrn",
    ],
)
def test_names_that_look_alike(pair):
    assert look_alike(*pair.split("/")) and look_alike(*pair.split("/")[::-1])


@pytest.mark.parametrize(
    "pair",
    [
        "Ann/Bob",
        "Max/Mia",
        "Player 1/Player 2",
        "Léa/Lou",
        "A/Ann",
        "H/h2",
        "David/Dad",
        "Maria/Mario",
        "Eve/Steve",
        "Amy/May",
        "Ann/André",
        "Lena/Lina",
        "Martin/Marion",
        "Dan/Dean",
    ],
)
def test_names_that_do_not(pair):
    assert not look_alike(*pair.split("/"))


def test_two_who_sat_at_one_table_are_two_people(run, club):
    assert "both play in the game 3" in run("assistant players merge Bob Bobby", 1).err
    run("assistant players merge Ann Annie")
    save_result(4, "Annie 30, Ann 20, Bob 10")
    assert (games(run)["Ann"], games(run)["Annie"]) == (3, 1)


def test_a_name_is_taken_whole(run, club):
    assert "No saved game has Anni" in run("assistant players merge Ann Anni").out and games(run)["Annie"] == 1
    assert "two different names" in run("assistant players merge Zoé ZOE", 1).err


def test_a_backup_keeps_the_merged_names(run, club, monkeypatch):
    run("assistant players merge Ann Annie")
    run("assistant backup all.zip")
    monkeypatch.setenv("ASSISTANT_HOME", "elsewhere")
    run("assistant players merge Ann Nan")
    assert "Left out" not in run("assistant restore all.zip").out and games(run)["Ann"] == 3


@pytest.mark.parametrize("junk", ["{", "[]", '{"people": {"Ann": "Annie"}, "different": []}', '{"people": {"A": [1]}}'])
def test_a_damaged_list_is_named_and_keeps_no_game_from_being_played(run, pipe, club, junk):
    Path("home/players.json").write_text(junk)
    assert "players.json" in run("wizard stats", 1).err and "players.json" in run("assistant players merge A B", 1).err
    assert Path("home/players.json").read_text() == junk
    assert "Ann wins" in pipe("wizard play --new", ["Ann Bob", "", "", "1", "", "1 0", "1 0"]).out


@pytest.mark.parametrize(("game", "before"), [("wizard", []), ("cluedo", ["classic"])])
def test_the_regulars_are_offered_when_a_game_starts(run, pipe, club, game, before):
    run("assistant players merge Ann Annie")
    assert "The regulars: Bob, Ann, Zoé, Nan, Bobby." in pipe(f"{game} play --new", before).flat
    assert "The regulars: Bob, Ann" in run(f"{game} new", 2).err
