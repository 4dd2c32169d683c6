"""Standings for any event, and a ranking that can be sorted and says why it is empty."""

import json
import re
from pathlib import Path

import pytest


def play(run, day, totals, event="", title=""):
    run(["wizard", "new", *totals, "--event", event])
    run(["wizard", "result", *totals.values(), "--date", day])
    if title:
        run(["wizard", "note", "title", title])


def order(text):
    return re.findall(r"(?m)^(\d+)\. (\w+)", text.partition("\n\n")[2].partition("\n\n")[0])


def test_an_imported_tournament_has_the_standings_of_its_organiser(run, cases):
    run(["wizard", "import", cases / "reports" / "tournament.csv", "--event", "Cup"])
    expected = json.loads((cases / "reports" / "expected.json").read_text())["tournament.csv"]["standings"]
    found = run("wizard stats --event cup --json").json["standings"]
    assert [(row["player"], row["points"], row["total"]) for row in found] == [tuple(row.values()) for row in expected]
    assert "1. Bob 90 (45 + 45 · score 640)" in run("wizard stats --event cup --text").out


def test_an_imported_final_decides_its_places(run):
    games = {"1": "Ann 90,Bob 50,Cyd 20,Dee 10", "2": "Ann 90,Bob 20,Cyd 50,Dee 10", "Finale": "Ann 0,Bob 10,Cyd 20"}
    rows = [f"{stage};A;{own.replace(' ', ';')}" for stage, game in games.items() for own in game.split(",")]
    Path("cup.csv").write_text("\n".join(["Round;Table;Player;Score", *rows]))
    run("wizard import cup.csv --event Cup")
    found = run("wizard stats --event cup --json").json["standings"]
    assert [(row["player"], row["points"]) for row in found] == [("Cyd", 50), ("Bob", 50), ("Ann", 90), ("Dee", 20)]


def test_one_evening_opens_on_its_standings_and_a_season_on_its_ranking(run):
    play(run, "2026-05-07", {"Ann": 90, "Bob": 90, "Cyd": 10}, "Spring")
    play(run, "2026-05-08", {"Ann": 10, "Bob": 20, "Cyd": 10}, "Spring")
    evening = run("wizard stats --event spring").out
    assert re.search(r"1\. Bob +35 +45 +80 +110\n2\. Ann +35 +17\.5 +52\.5 +100\n", evening)
    assert not re.search("Rating|Head to head|provisional", evening)
    assert "over time" not in run("wizard stats --event spring --player Ann").out
    play(run, "2026-05-14", {"Ann": 10, "Bob": 20, "Cyd": 30}, "Spring")
    season = run("wizard stats --event spring").out
    assert season.index("Rating") < season.index("Standings") < season.index("Head to head")
    assert "standings" not in run("wizard stats --json").json


@pytest.fixture
def club(run):
    for day in range(1, 6):
        play(run, f"2026-05-0{day}", {"Zoé": 10, "Ann": 30 + 20 * (day > 2), "Bob": 40})
    play(run, "2026-05-09", {"Guest": 90, "Ann": 20, "Bob": 10})


def test_a_provisional_guest_stands_after_the_regulars(run, club):
    ratings = {row["player"]: row["rating"] for row in run("wizard stats --json").json["ranking"]}
    assert list(ratings)[2:] == ["Zoé", "Guest"] and ratings["Guest"] > ratings["Zoé"]
    assert order(run("wizard stats --sort win-rate").out)[-1] == ("4", "Guest")


def test_the_columns_sort_and_each_player_keeps_their_place(run, club):
    assert order(run("wizard stats --sort wins").out) == [("1", "Ann"), ("2", "Bob"), ("4", "Guest"), ("3", "Zoé")]
    assert [name for _place, name in order(run("wizard stats --sort player").out)] == ["Ann", "Bob", "Guest", "Zoé"]
    assert "none of: player, rating, games" in run("wizard stats --sort luck", 1).err


def test_an_empty_ranking_says_why(run, club):
    assert (
        "Nobody has finished the 9 games that it takes to be ranked. The most is 6."
        in run("wizard stats --min-games 9").flat
    )
    assert "No game was played on those days." in run("wizard stats --to 2020-01-01").out
    run("wizard new Ann Bob --event Soon")
    assert "1 game is still in progress" in run("wizard stats --event soon").out
