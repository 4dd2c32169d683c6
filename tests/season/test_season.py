"""Rankings, records and the files that are made of them."""

import csv
import datetime
import io
import random
import re
from pathlib import Path

import openpyxl
import pytest
from openskill.models import BradleyTerryPart

from assistant.wizard import load
from benchmarks import club
from tests.support.games import save_result


@pytest.fixture
def season():
    save_result("a", "Ann 300, Bob 200, Cyd 100", "date 2026-01-01\nevent Spring cup")
    save_result("b", "Ann 250, Bob 250, Cyd 100, Dee -10", "date 2026-01-31\nevent spring CUP")
    save_result("c", "Cyd 500, Ann 100", "date 2026-02-01")
    Path("home/games/d.wizard").write_text("wizard 1\ndate 2026-02-02\nplayers Ann, Eve\nbids 1, 1\ntricks 1, 0\n")


def ranking(run, options=""):
    return {row.pop("player"): row for row in run(f"wizard stats --json {options}").json["ranking"]}


def test_the_ranking_counts_finished_games(run, season):
    rows = ranking(run)
    assert {player: [row[key] for key in ("games", "wins", "points")] for player, row in rows.items()} == {
        "Ann": [3, 2, 3],
        "Bob": [2, 1, 2],
        "Cyd": [3, 1, -2],
        "Dee": [1, 0, -3],
    }
    assert rows["Cyd"]["mean_place"] == pytest.approx(7 / 3) and rows["Bob"]["win_rate"] == 0.5
    ratings = [row["rating"] for row in rows.values()]
    assert ratings == sorted(ratings, reverse=True) and rows["Ann"]["exact_rate"] is None


def test_the_rating_is_the_librarys_and_provisional_under_five_games(run):
    model = BradleyTerryPart()
    teams = [[model.rating()] for _player in range(3)]
    for day in range(1, 6):
        save_result(day, "Ann 30, Bob 20, Cyd 20", f"date 2026-01-0{day}")
        teams, rows = model.rate(teams, ranks=[1, 2, 2]), ranking(run)
        assert [row["rating"] for row in rows.values()] == pytest.approx([skill.mu for [skill] in teams])
        assert rows["Ann"]["provisional"] == ("provisional" in run("wizard stats --sort rating").out) == (day < 5)
    assert "2. Cyd" in run("wizard stats --text").out


def test_dates_and_events_choose_the_games_and_min_games_only_trims(run, season):
    assert ranking(run, "--to 2026-01-31") == ranking(run, "--event 'SPRING cup'") != ranking(run)
    assert ranking(run, "--from 2026-01-31 --to 2026-02-01")["Ann"]["games"] == 2
    assert ranking(run, "--min-games 3") == {name: row for name, row in ranking(run).items() if row["games"] == 3}
    assert "Dee" in run("wizard stats --json --min-games 3").json["head_to_head"]
    assert "The events are: spring CUP" in run("wizard stats --event Spring").err
    assert "is after the last" in run("wizard stats --from 2026-02-01 --to 2026-01-01", 1).err
    assert "2026-12-24" in run("wizard stats --from 1/2/26", 2).err
    save_result("undated", "Ann 10, Bob 0")
    assert "1 game has no date" in run("wizard stats --from 2020-01-01").err


@pytest.mark.parametrize("dated", [True, False])
def test_the_order_and_the_names_of_the_files_change_nothing(run, dated):
    texts = list(club.journals(club.members(rng := random.Random(1)), 30, rng))
    texts = [text.replace("Ann", "ann") if number % 3 == 0 else text for number, text in enumerate(texts)]
    found = []
    for folder in map(Path, "xyz"):
        folder.mkdir()
        for number, text in enumerate(rng.sample(texts, len(texts))):
            (folder / f"{number}.wizard").write_text(text if dated else re.sub("date .*", "", text), encoding="utf-8")
        stats = run(["wizard", "stats", "--json", *rng.sample(sorted(folder.iterdir()), len(texts))]).json
        assert run(f"wizard stats --json {folder}").json == stats
        found.append([stats[part] for part in ("ranking", "players", "head_to_head")])
    assert found[0] == found[1] == found[2]


def test_one_days_games_favour_no_name(run):
    for number in range(200):
        save_result(number, "Ann 30, Zoé 20" if number % 2 else "Zoé 30, Ann 20")
    assert all(abs(row["rating"] - 25) < 1.5 for row in ranking(run).values())


def test_the_saved_games_give_what_a_plain_count_does_also_when_remembered(run):
    games = list(club.journals(club.members(rng := random.Random(2)), 12, rng))
    Path("home/games").mkdir(parents=True)
    for number, text in enumerate(games):
        Path(f"home/games/{number}.wizard").write_text(text, encoding="utf-8")
    stats = run("wizard stats --json").json
    assert stats == run("wizard stats --json").json == run("wizard stats --json home/games").json
    for player, career in stats["players"].items():
        own = [
            played.results[game.players.index(player)]
            for game in map(load, games)
            for played in game.rounds
            if player in game.players
        ]
        assert [career[key] for key in ("rounds", "exact", "too_high", "zeros")] == [
            *(len(own), sum(bid == won for bid, won in own)),
            *(sum(bid > won for bid, won in own), sum(bid == 0 for bid, _won in own)),
        ]


def test_head_to_head_is_a_grid_that_fits_the_terminal(run, season):
    assert re.search(r"^Cyd( +(0-2|1-2|1-0)){3} *$", run("wizard stats").out, re.M)
    for number in range(8):
        save_result(number, ", ".join(f"Player number {number + seat} {seat}" for seat in range(8)))
    assert max(map(len, run("wizard stats --lang fr").out.splitlines())) <= 80


def test_a_players_page(run, season):
    page = run("wizard stats --player an").flat
    assert all(part in page for part in ("Rating over time", "Recent form", "Rivals", "Cyd 3 2 1", "Bidding habits"))
    own = run("wizard stats --player Ann --json").json["player"]
    assert [game["place"] for game in own["games"]] == [1, 1, 2]
    assert own["ratings"][-1] == {"date": "2026-02-01", "rating": pytest.approx(ranking(run)["Ann"]["rating"])}
    assert "Rivals" not in run("wizard stats --player Eve").out
    assert "none of" in run("wizard stats --player Zed", 1).err
    save_result("e", "Annie 10, Bob 0", "date 2026-03-01")
    assert "Ann has finished none" in run("wizard stats --player Ann --from 2026-03-01", 1).err


def test_a_record_is_announced_when_a_game_breaks_it(run, pipe):
    def play(cards, journal):
        run(f"wizard new Ann Bob --schedule {cards} {journal}")
        run(f"wizard bids {cards} 0 {journal}")
        return run(f"wizard tricks {cards} 0 {journal}").out

    assert "record" not in play(2, "") + play(2, "")
    assert "New record! Highest total: Ann, with 50. It was 40, by Ann." in play(3, "-g elsewhere")
    typed = ["Ann Bob", "", "", "4", "", "4 0", "4 0"]
    assert "Highest total: Ann, with 60. It was 40" in pipe("wizard play --new", typed).out
    assert "Highest total" in run("wizard share").out
    save_result("later", "Ann 900, Bob 0", f"date {datetime.date.today() + datetime.timedelta(days=1)}")
    assert "with 60" in run("wizard share").out


def test_the_text_for_a_chat(run, season):
    assert run("wizard share -g home/games/b.wizard").out.splitlines()[:4] == [
        *("Wizard · spring CUP · 2026-01-31", "1. Ann 250", "1. Bob 250", "3. Cyd 100")
    ]
    assert run("wizard stats --text --to 2026-01-01").out.splitlines()[:2] == [
        *("Wizard · 1 finished game, on 2026-01-01", "1. Ann 45 (score 300)")
    ]
    assert "1. Ann 27.6? (1 win in 1)" in run("wizard stats --text --to 2026-01-01 --min-games 1").out


def test_a_players_page_counts_their_own_games(run, season):
    Path("home/games/e.wizard").write_text("wizard 1\nplayers Ann, Cyd\nbids 1, 1\ntricks 1, 0\nDee joins\nend\n")
    assert "4 finished games" in run("wizard stats").out
    assert run("wizard stats --player Dee").out.splitlines()[1] == "1 finished game, on 2026-01-31"
    assert "2 finished games, from 2026-01-01 to 2026-01-31" in run("wizard stats --player Bob --text").out
    run("wizard stats --player Dee --html dee.html")
    assert "1 finished game, on 2026-01-31" in Path("dee.html").read_text(encoding="utf-8")
    won = "Ann suggests plum, rope, hall: nobody shows\nAnn accuses plum, rope, hall: right\n"
    for rival in ("Bob", "Cyd"):
        Path(f"home/games/{rival}.cluedo").write_text(f"cluedo 1\nedition classic\nplayers Ann, {rival}\n{won}")
    assert run("cluedo stats --player Bob").out.splitlines()[1] == "1 finished game"


def test_the_season_as_files_in_which_names_stay_text(run):
    save_result(1, "=1+1 30, <b>Bob 20", "event @home")
    run("wizard stats --csv s.csv --xlsx s.xlsx --html s.html")
    assert list(csv.reader(io.StringIO(Path("s.csv").read_text("utf-8-sig"))))[1][:3] == ["1", "'=1+1", "27.6"]
    book = openpyxl.load_workbook("s.xlsx")
    assert book.sheetnames == ["Ranking", "Games", "Head to head", "Records"]
    assert [cell.value for cell in book["Ranking"][2][:3]] == [1, "=1+1", 27.6]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    page = Path("s.html").read_text("utf-8")
    assert "&lt;b&gt;Bob" in page and "<b>Bob" not in page and "<script" not in page
    assert set(re.findall('href="(.*?)"', page)) == {f"#{name}" for name in re.findall('id="(player.*?)"', page)}
    run("wizard stats --csv s.csv --lang fr")
    assert ";27,6;" in Path("s.csv").read_text("utf-8")


def test_the_cluedo_tally(run):
    for players, winner in [("Ann Bob Cyd", "Bob"), ("Annie Bob Cyd", "Annie"), ("Ann Bob Dee", "Ann")]:
        run(f"cluedo new {players}")
        run("cluedo suggest Bob plum rope hall --refuter Ann")
        run(f"cluedo note {winner} accuses green, knife, kitchen: right")
    assert "Ann solved it on turn 2: Mr. Green, Knife, Kitchen." in run("cluedo share").out
    run("cluedo new Ann Bob Cyd --me Ann --hand plum,green,rope,knife,hall,study")
    assert "Plum" not in run("cluedo share").out
    run("assistant players merge Ann Annie")
    stats = run("cluedo stats --json").json
    assert [tuple(row.values()) for row in stats["ranking"]] == [
        ("Ann", 3, 2),
        ("Bob", 3, 1),
        ("Dee", 1, 0),
        ("Cyd", 2, 0),
    ]
    assert [(game["player"], game["turn"]) for game in stats["solved"]] == [("Bob", 1), ("Ann", 2), ("Ann", 2)]
    assert (
        "Who solved it when"
        in run("cluedo stats --player Dee --html s.html --csv s.csv").out + Path("s.html").read_text()
    )
    assert "1. Ann 2 wins (3 games)" in run("cluedo stats --text").out
