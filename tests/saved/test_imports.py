"""Other programs' logs, both ways; looking at an import before it is saved; and taking it back."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote

import openpyxl
import pexpect
import pytest
from hypothesis import given

from assistant import wizard
from assistant.wizard.intake import read_files
from assistant.wizard.sheets.infer.importing import Given
from tests.support.fuzzing import examples, mangled
from tests.support.sample_files import LONG, PLAYERS, TOTALS, as_csv, zipped


def play(number, game, *seats, **more):
    scores = [{"playerRefId": player, "score": score, "winner": won} for player, score, won in seats]
    return {
        "uuid": f"play-{number}",
        "gameRefId": game,
        "playDate": f"2026-05-0{number} 20:00:00",
        "playerScores": scores,
        **more,
    }


BG_STATS = json.dumps(
    {
        "userInfo": {"email": "ann@example.org"},
        "games": [
            {"id": 1, "name": "Zauberer", "bggId": 1465},
            {"id": 2, "name": "Clue", "bggId": 0},
            {"id": 3, "name": "Wizard Extreme", "bggId": 8129},
        ],
        "players": [
            {"id": 1, "name": "Anonym", "isAnonymous": True},
            {"id": 2, "name": "Ann"},
            {"id": 3, "name": "Bob"},
        ],
        "locations": [],
        "plays": [
            play(1, 1, (2, "120+90-20", True), (3, "190", False), (1, "10", False), manualWinner=True),
            play(2, 1, (2, "0", False), (3, "50", True), (1, "-10", False), (1, "20", False)),
            play(3, 2, (2, None, False), (3, "", True), (1, None, False)),
            play(4, 3, (2, "300", True), (3, "0", False)),
            play(5, 1, (2, "300", True), (3, "0", False), ignored=True),
            play(6, 1, (2, "", True), (3, None, False)),
            play(7, 1, (2, "", False), (3, "50", True), (1, "0", False)),
        ],
    }
)
BOARDGAMEGEEK = """<?xml version="1.0" encoding="utf-8"?><plays><play id="7" date="2026-05-03" incomplete="0">
<item name="Cluedo" objectid="1294"/><players><player name="Zoé" score="" win="1"/><player name="Bob" score="" win="0"/>
</players></play></plays>"""
IDS = {name: f"{number}" * 32 for number, name in enumerate(["game", *PLAYERS])}
WIZARD_BLOCK = {
    "wizardGame.json": [{"id": IDS["game"], "start_time": 1778155200000}],
    "wizardPlayer.json": [{"id": IDS[name], "name": name, "color": 0, "deleted": name == "Bob"} for name in PLAYERS],
    "wizardPlayerGame.json": [
        {"id": "f" * 32, "player_id": IDS[player], "game_id": IDS["game"], "bids": bid, "tricks": won, "round": number}
        for number, player, bid, won in LONG
    ],
}


def saved(ending="wizard"):
    return sorted(Path("home/games").glob(f"*.{ending}"))


def wins(run, game):
    return {row["player"]: row["wins"] for row in run(f"{game} stats --json").json["ranking"]}


def test_bg_stats_export(run):
    Path("export.json").write_text(BG_STATS + " " * 4_000_000)
    result = run("wizard import export.json", 1)
    assert "3 games imported" in result.out and "2026-05-07: It has no score for Ann" in result.err
    for said in (
        "marked to be ignored",
        "It has no scores",
        "another game is left out: Wizard Extreme",
        "points decide: Ann, Bob",
    ):
        assert said in result.flat
    ranked = wins(run, "wizard")
    assert (ranked.pop("Ann"), ranked.pop("Bob"), list(ranked.values())) == (1, 2, [0, 0, 0])
    assert wins(run, "cluedo")["Bob"] == 1 and "Bob won." in run(["cluedo", "share", "-g", *saved("cluedo")]).out
    assert "3 were already here" in run("assistant receive export.json", 1).flat
    assert not any(b"example.org" in path.read_bytes() for path in Path("home").rglob("*") if path.is_file())


@pytest.mark.parametrize("log_first", [False, True])
def test_a_logged_win_and_the_journal_of_that_game_count_once(run, log_first):
    Path("plays.xml").write_text(BOARDGAMEGEEK, encoding="utf-8")
    journal = (
        "cluedo 1\ndate 2026-05-03\nedition classic\nplayers Bob, Zoé\nme Bob\nZoé accuses plum, rope, hall: right\n"
    )
    Path("g").write_text(journal, encoding="utf-8")
    for name in ["plays.xml", "g"][:: 1 if log_first else -1]:
        run(f"assistant receive {name}")
    assert wins(run, "cluedo") == {"Zoé": 1, "Bob": 0} and "accuses" in saved("cluedo")[0].read_text(encoding="utf-8")


def test_a_bare_win_has_every_view(run):
    Path("plays.xml").write_text(BOARDGAMEGEEK, encoding="utf-8")
    run("wizard import plays.xml")
    for command in ("sheet", "review", "log", "stats", "share --bgstats", "rename Zoé Léa"):
        assert "None" not in run(f"cluedo {command}").out
    assert "end: Léa wins" in run("cluedo log").out and "game is over" in run("cluedo note end: Bob wins", 1).err


def test_wizard_blocks_three_files_come_together(run):
    Path("block").mkdir()
    for name, rows in WIZARD_BLOCK.items():
        Path("block", name).write_text(json.dumps(rows))
    assert "all three at once" in run("wizard import block/wizardPlayerGame.json", 1).err and not saved()
    run("wizard import block")
    scores = run("wizard scores --json").json
    assert (tuple(scores["players"]), tuple(scores["totals"]), scores["finished"]) == (PLAYERS, TOTALS, True)


@pytest.mark.parametrize(
    "name",
    [
        "bgg-plays.xml",
        "bgstats-export.json",
        "bgstats-play.bgsplay",
        "sheet.ods",
        "sheet.xls",
        "tournament.csv",
        "wizard-block",
    ],
)
def test_the_shared_files(run, cases, name):
    run(["wizard", "import", cases / "reports" / name])
    games = [wizard.load(path.read_text(encoding="utf-8")) for path in saved()]
    found = [
        (game.date and str(game.date), dict(zip(game.players, game.totals, strict=True)), set(game.winners))
        for game in games
    ]
    expected = json.loads((cases / "reports" / "expected.json").read_bytes())[name]["games"]
    assert len(found) == len(expected) and all((e["date"], e["totals"], set(e["winners"])) in found for e in expected)


@examples(300)
@given(mangled([BG_STATS, BOARDGAMEGEEK, json.dumps(WIZARD_BLOCK["wizardPlayerGame.json"])]))
def test_a_damaged_log_gives_games_or_refusals(text):
    others = [(name, json.dumps(rows).encode()) for name, rows in list(WIZARD_BLOCK.items())[:2]]
    for batch in read_files([("log", text.encode(errors="replace")), *others], Given()).batches:
        assert (batch.games or batch.refused) and all(map(str, batch.refused))
        assert len(list(batch.arriving())) == len(batch.games)


def test_a_numbers_file_is_named(run):
    Path("club.numbers").write_bytes(zipped({"Index/Document.iwa": "x"}))
    for command in ("wizard import", "assistant receive"):
        assert "Apple's Numbers" in run(f"{command} club.numbers", 1).err


def test_a_result_goes_to_bg_stats_with_every_field(run):
    run(["wizard", "new", "Zoé", "Jean Paul", "--event", "Cup & Co"])
    assert "Only a finished game" in run("wizard share --bgstats", 1).err
    run(["wizard", "result", "Zoé", "10", "Jean Paul", "30"])
    address, _sign, data = run("wizard share --bgstats").out.strip().partition("?data=")
    sent = json.loads(unquote(data))
    assert address == "https://app.bgstatsapp.com/createPlay.html" and not set(data) & set("+ &") and "%20" in data
    assert set(sent) == {
        "sourceName",
        "sourcePlayId",
        "playDate",
        "durationMin",
        "location",
        "board",
        "comments",
        "game",
        "players",
    }
    assert sent["game"] == {
        "name": "Wizard",
        "sourceGameId": "wizard",
        "bggId": 1465,
        "highestWins": True,
        "noPoints": False,
    }
    assert sent["players"][1] == {
        "name": "Jean Paul",
        "sourcePlayerId": "jean paul",
        "score": 30,
        "rank": 1,
        "winner": True,
        "startPlayer": False,
        "role": "",
    }
    run("wizard rename Zoé Léa")
    assert f'"sourcePlayId":"{sent["sourcePlayId"]}"' in unquote(run("wizard share --bgstats").out)


SEASON = [["Date", "Ann", "Bob", "Cyd"], ["2026-05-07", 50, 80, 30], ["2026-05-14", 10, 20, 130]]


@pytest.mark.parametrize("undo", ["wizard undo", "wizard import --undo"])
def test_one_undo_takes_back_a_whole_import(run, undo):
    def everything():
        return {path: path.read_bytes() for path in Path("home/games").glob("[!.]*")}

    Path("old.csv").write_bytes(as_csv(SEASON))
    run("wizard import old.csv")
    run("wizard new Dee Eli")
    run("wizard bid Dee 1")
    before = everything()
    Path("new.csv").write_bytes(as_csv([SEASON[0], ["2026-05-07", 150, 80, 30], SEASON[2], ["2026-05-21", 0, 10, 20]]))
    Path("plays.xml").write_text(BOARDGAMEGEEK, encoding="utf-8")
    assert "2 games imported" in run("wizard import new.csv plays.xml").out and everything() != before
    assert "The import of 3 games is taken back." in run(undo).flat and everything() == before
    assert "Removed: Round 1" in run("wizard undo").out and "no import" in run("wizard import --undo", 1).err
    assert "2 games imported" in run("wizard import new.csv plays.xml").out


def test_an_import_into_a_folder_is_the_one_that_is_taken_back(run):
    Path("s.csv").write_bytes(as_csv(SEASON))
    run("wizard import s.csv")
    run("wizard import s.csv --into out")
    run("wizard import --undo")
    assert len(saved()) == 2 and not list(Path("out").glob("*.wizard"))


def test_an_import_into_one_journal_leaves_no_earlier_one_to_take_back(run):
    Path("s.csv").write_bytes(as_csv(SEASON))
    Path("one.csv").write_bytes(as_csv(SEASON[:2]))
    run("wizard import s.csv")
    run("wizard import one.csv -g one.wizard")
    assert "no import" in run("wizard import --undo", 1).err and len(saved()) == 2


@pytest.mark.parametrize("options", [("--column Cyd=none", ""), ("", "--column Cyd=none")])
def test_a_sheet_that_gains_or_loses_a_player_updates_its_games(run, options):
    Path("s.csv").write_bytes(as_csv(SEASON))
    for option in options:
        run(f"wizard import s.csv {option}")
    assert ["Cyd" in path.read_text() for path in saved()] == [not option] * 2


@pytest.mark.parametrize(("game", "first", "second"), [(1294, 1, 1), (1294, 1, 0), (1465, 100, 300)])
def test_two_plays_of_one_evening_are_two_games_though_they_come_apart(run, game, first, second):
    for number, ann in ((1, first), (2, second), (1, first)):
        Path("p.xml").write_text(
            f'<plays><play id="{number}" date="2026-05-07"><item name="G" objectid="{game}"/><players>'
            f'<player name="Ann" score="{ann}" win="{ann}"/><player name="Bob" score="200" win="{1 - ann}"/>'
            '<player name="Cyd" score="30"/></players></play></plays>'
        )
        run("wizard import p.xml")
    assert len(list(Path("home/games").glob("p*"))) == 2 and "No game is saved twice" in run("assistant tidy").out


def test_another_file_with_a_like_result_replaces_nothing_unasked(run):
    for name, bob in (("first", 90), ("second", 200)):
        Path(name).write_bytes(as_csv([SEASON[0], ["2026-05-07", 120, bob, 30]]))
    run("wizard import first")
    assert "--replace" in run("wizard import second").out and "Bob 90" in saved()[0].read_text()


def test_a_game_that_was_changed_since_the_import_stays(run):
    Path("s.csv").write_bytes(as_csv(SEASON))
    run("wizard import s.csv")
    run("wizard event Cup")
    assert "1 has been changed since" in run("wizard import --undo").flat and len(saved()) == 1


def test_a_terminal_shows_the_games_and_takes_a_columns_meaning_before_it_saves():
    Path("s").write_bytes(as_csv(SEASON))
    for last, games in (("q", 0), ("", 2)):
        terminal = pexpect.spawn(sys.executable, ["-m", "assistant", "wizard", "import", "s"], encoding="utf-8")
        for shown, typed in [
            ("Cyd wins with 130", "Cyd=nothing"),
            ("Write a heading", "cyd = none"),
            ("Bob wins with 20", last),
        ]:
            terminal.expect(shown)
            terminal.expect("Enter saves 2 games")
            assert not saved()
            terminal.sendline(typed)
        terminal.expect(pexpect.EOF)
        assert len(saved()) == games and not any("Cyd" in path.read_text() for path in saved())


def test_patterns_are_expanded_where_no_shell_has(run):
    Path("s.csv").write_bytes(as_csv(SEASON))
    run(["wizard", "import", "*.csv", "--into", "."])
    assert run(["wizard", "stats", "*.wizard", "--json"]).json["games"] == 2


def test_a_name_that_xml_forbids_still_makes_a_workbook(run):
    run(["wizard", "new", "A\ufffe", "Bob"])
    run("wizard export x.xlsx")
    assert openpyxl.load_workbook("x.xlsx").active["B2"].value == "A?"
