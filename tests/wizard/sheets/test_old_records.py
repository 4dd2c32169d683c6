"""Files as clubs and other programs keep them: many games, other layouts, dates, and what must not be misread."""

import datetime
import io
import json
import sys
from pathlib import Path

import openpyxl
import pexpect
import pytest

from assistant.journal.refusal import Refusal
from assistant.wizard import load
from assistant.wizard.sheets.infer.importing import Given
from assistant.wizard.sheets.read.dates import date_in
from assistant.wizard.words.imports import not_read
from tests.support.games import import_sheet, read_file
from tests.support.sample_files import BIDS, HEADING, LAYOUTS, LONG, PLAYERS, TOTALS, TRICKS, WIDE, as_csv, as_xlsx

ROWS = ["Round", "Player", "Bid", "Tricks"]
RUNNING = [(30, 20, -10), (20, 50, -20), (50, 40, 0)]
GAINED = [(30, 20, -10), (-10, 30, -10), (30, -10, 20)]
MAY_7, MAY_14 = datetime.date(2026, 5, 7), datetime.date(2026, 5, 14)


def workbook(hidden=(), **tabs):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def cells(pattern):
    figures = zip(BIDS, TRICKS, GAINED, strict=True)
    return [[n, *(pattern.format(*own) for own in zip(*row, strict=True))] for n, row in enumerate(figures, 1)]


def paper(scores):
    return [[n + 1, *(x for pair in zip(BIDS[n], scores[n], strict=True) for x in pair)] for n in range(3)]


OBJECTS = [dict(zip(("round", "player", "bid", "tricks"), row, strict=True)) for row in LONG]
ONE_GAME = {
    "camel": [["roundNumber", "playerName", "Bids", "tricksWon"], *LONG],
    "ids": [
        ["game_id", "round_index", "player_id", "player_name", "bid", "won"],
        *([7, r[0] - 1, 9, *r[1:]] for r in LONG),
    ],
    "a program's own columns": [
        [*ROWS, "Result", "Delta", "Match"],
        *([*r, 7, r[3] - r[2], r[2] == r[3]] for r in LONG),
    ],
    "only an id": [["round", "player_id", "bid", "actual_tricks"], *LONG],
    "wide camel": [["round", *(f"{p}{role}" for p in PLAYERS for role in ("Bid", "Tricks"))], *WIDE],
    "one cell": [["Round", *PLAYERS], *cells("{}/{}"), ["Total", *TOTALS]],
    "one cell, points": [["Samedi"], ["", *PLAYERS], *cells("{}/{}={}")],
    "one cell, dashes": [["Runde", *PLAYERS], *cells("{} - {} ({})")],
    "one cell, tricks first": [["Round", *PLAYERS], *cells("{1}/{0}")],
    "one cell, long": [["Round", "Player", "Bid/Tricks"], *([*r[:2], f"{r[2]}/{r[3]}"] for r in LONG)],
    "paper": [["", "Zoé", "", "Bob", "", "Jean Paul"], ["Manche", *["Annonce", "Total"] * 3], *paper(RUNNING)],
    "paper, points": [["Round", *(f"{p} {role}" for p in PLAYERS for role in ("bid", "score"))], *paper(GAINED)],
    "paper, long": [[*ROWS[:3], "Score"], *([*r[:3], RUNNING[r[0] - 1][PLAYERS.index(r[1])]] for r in LONG)],
    "a league table under it": [ROWS, *LONG, [], ["Player", "Wins", "Points"], *([p, 1, 10] for p in PLAYERS)],
    "a remark like headings": [HEADING, *WIDE[:2], ["", "Bid", "Round"], WIDE[2]],
    "repeated headings": [["Wizard", "at Bob's"], HEADING, *WIDE[:2], ["Break", "pizza"], HEADING, WIDE[2]],
    "past midnight": [["Date", *ROWS], *([f"2026-05-0{7 + r[0] // 3} 23:00", *r] for r in LONG)],
    "accounts": [
        [*ROWS, "Points"],
        *([*r, {1: "(10)", 2: "10-"}[r[0]] if r[1] == "Jean Paul" and r[0] < 3 else ""] for r in LONG),
    ],
}


@pytest.mark.parametrize("layout", ONE_GAME)
def test_other_peoples_layouts(layout):
    for data in (as_csv(ONE_GAME[layout]), as_csv(ONE_GAME[layout], ";", "mac-roman"), as_xlsx(ONE_GAME[layout])):
        found = import_sheet(data)
        assert (found.game.players, found.game.totals, found.slips) == (PLAYERS, TOTALS, [])
        assert [played.tricks for played in found.game.rounds] == TRICKS


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(OBJECTS),
        json.dumps({"version": 2, "rows": OBJECTS}, indent=1),
        "\n".join(map(json.dumps, OBJECTS)),
        json.dumps([ROWS, *LONG]),
        json.dumps({"rounds": [{"round": n, "players": [o for o in OBJECTS if o["round"] == n]} for n in (1, 2, 3)]}),
    ],
)
def test_rows_as_json(text):
    assert import_sheet(text.encode()).game.totals == TOTALS
    with pytest.raises(Refusal, match="JSON"):
        import_sheet(text.encode()[:-3])


@pytest.mark.parametrize("names", ["Zoé François Hélène", "Jörg Jürgen Käthe", "Élise Loïc Noël", "ZOÉ Iñigo O’Neil"])
@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
def test_mac_and_windows_letters_are_told_apart(names, encoding):
    rows = [
        ["Manche", "Joueur", "Annonce", "Plis"],
        *([1, name, 0, int(n == 0)] for n, name in enumerate(names.split())),
    ]
    assert import_sheet(as_csv(rows, ";", encoding)).game.players == tuple(names.split())


def test_a_paper_pad_invents_no_direction_for_a_miss(run):
    rows = [["Cards", "A bid", "A total", "B bid", "B total", "C bid", "C total"], [5, 1, 30, 2, -10, 2, -10]]
    Path("s").write_bytes(as_csv(rows))
    assert "may be over or under" in run("wizard import s").flat
    assert run("wizard scores --json").json["rounds"][0]["guessed"] == ["B", "C"]
    assert not any(own["too_high"] or own["too_low"] for own in run("wizard stats --json").json["players"].values())
    rows[1][2] = 40
    Path("s").write_bytes(as_csv(rows))
    assert "Cell C2: a bid of 1 cannot score 40" in run("wizard import s", 1).err


OTHERS = [[n, {"Zoé": "Ida", "Bob": "Max"}.get(player, "Lou"), *figures] for n, player, *figures in LONG]
TWO_GAMES = {
    "by game": [["Game", "Date", *ROWS], *([1, "7.5.26", *r] for r in LONG), *([2, "14.5.26", *r] for r in LONG)],
    "by date": [["Date", *ROWS], *([date, *r] for r in LONG for date in ("5/7/26", "5/14/26"))],
    "date once": [["Date", *HEADING], *([date * (r[0] == 1), *r] for date in ("7/5/26", "14/5/26") for r in WIDE)],
    "titles": [["7 mai 2026"], ROWS, *LONG, [], ["Game 2, May 14, 2026"], *OTHERS],
    "blocks": [["Date", "2026-05-07"], *LAYOUTS["names above"], ["Date", "2026-05-14"], *LAYOUTS["names below"]],
    "finals": [
        ["Date", "Name", "Score"],
        *([d, p, t] for d in ("07/05/26", "14/05/26") for p, t in zip(PLAYERS, TOTALS, strict=True)),
    ],
    "a row an evening": [
        ["Soirée", *PLAYERS, "Dee", "Minutes"],
        ["7 May 26", *TOTALS, "-", 75],
        ["14 May 26", *TOTALS, "", 62],
        ["Total", 100, 80, 0],
    ],
    "summaries": [
        *(["Date", *PLAYERS, "Cagnotte", "Rounds"], ["7.5.26", *TOTALS, 10, 20], ["14.5.26", *TOTALS, 20, 20]),
        *(["", 100, 80, 0], ["May", 100, 80, 0], ["", *TOTALS], ["21.5.26"]),
    ],
    "seats": [
        ["Date", *(f"{role} {seat}" for seat in range(1, 5) for role in ("Player", "Score"))],
        *([date, "Zoé", 50, "Bob", 40, "Jean Paul", 0] for date in ("7.5.26", "14.5.26")),
    ],
    "other games too": [
        ["Date", "Game", "Player", "Score"],
        *(
            [date, game, *figures]
            for date, game in [("7.5.26", "Wizard"), ("7.5.26", "Belote"), ("14.5.26", "Wizard")]
            for figures in [*zip(PLAYERS, TOTALS, strict=True), ("Total soirée", 90)]
        ),
    ],
    "a column an evening": [
        ["", "07/05/26", "14/05/26", "Total"],
        *([p, t, t, 2 * t] for p, t in zip(PLAYERS, TOTALS, strict=True)),
    ],
}


@pytest.mark.parametrize("layout", TWO_GAMES)
def test_many_games_in_one_table_and_none_twice(run, layout):
    Path("s").write_bytes(as_csv(TWO_GAMES[layout]))
    assert "2 games imported" in run("wizard import s --into club --event Cup").out
    assert "2 were already here" in run("wizard import s --into club").out
    games = [load(path.read_text("utf-8")) for path in sorted(Path("club").iterdir())]
    assert [(game.date, game.totals, game.event) for game in games] == [(MAY_7, TOTALS, "Cup"), (MAY_14, TOTALS, "Cup")]
    assert "--into" in run("wizard import s -g g", 1).err and not Path("g").exists()


def test_a_game_is_known_again_after_a_correction_or_from_the_table(run):
    run("wizard new Ann Bob --schedule 1")
    run("wizard bids 1 0")
    run("wizard tricks 1 0")
    today = datetime.date.today()
    Path("s").write_bytes(as_csv([["Date", "ann", "bob"], [today, 30, 20], [MAY_7, 50, 0], [MAY_7, 50, 0]]))
    assert "2 games imported. 1 was already here." in run("wizard import s").flat
    assert run("wizard scores --json").json["rounds"], "the current game stays"
    run(f"wizard rename bob Rob -g home/games/{MAY_7}.wizard")
    assert "0 games imported" in run("wizard import s").out


@pytest.mark.parametrize(
    "text",
    [
        "Wizard 2026-05-07",
        "20260507",
        "7.5.26",
        "Do, 7. Mai 2026",
        "jeudi 7 mai 26",
        "May 7th, 2026",
        "07-May-26",
        "2026_5_7",
    ],
)
def test_a_date_as_people_write_it(text):
    assert date_in(text).read(None) == MAY_7


@pytest.mark.parametrize("text", ["7 mai", "Round 12", "1/1=30", "Mark 10 20 x", "31/02/26", "2026"])
def test_what_is_no_date(text):
    assert date_in(text) is None


def test_ambiguous_dates_are_asked_for(run):
    Path("s").write_bytes(workbook(**{"07-05-26": LAYOUTS["long"], "08-05-26": LAYOUTS["wide"]}))
    assert "--dates day-first" in run("wizard import s --into club", 1).err and not Path("club").exists()
    run("wizard import s --into us --dates month-first")
    assert sorted(path.stem for path in Path("us").iterdir()) == ["2026-07-05", "2026-08-05"]
    assert "so it is left out" in run("wizard import s --sheet 07 -g g").out
    terminal = pexpect.spawn(
        sys.executable, ["-m", "assistant", "wizard", "import", "s", "--into", "club"], cwd=Path.cwd()
    )
    for answer in ("x", "1"):
        terminal.expect("1 or 2")
        terminal.sendline(answer)
    terminal.expect("Enter saves 2 games")
    terminal.sendline()
    terminal.expect("2 games imported")
    assert Path("club/2026-05-07.wizard").exists()


def test_a_clubs_workbook(run):
    broken = [ROWS, *LONG[:4], [2, "Bob", "two", 1], *LONG[5:]]
    tabs = {
        "Rules": [["Bring snacks"]],
        "Log": [list(range(300))],
        "Kitty": [["Date", "Name", "Total"], [MAY_7, "Bob", 12], [MAY_7, "Zoé", 7]],
        "Standings": [["Player", "Games", "Points"], ["Zoé", 2, 100], ["Bob", 2, 80]],
        "Results": [["Date", *PLAYERS], [MAY_7, *TOTALS], [datetime.date(2025, 1, 2), 10, 20, 30]],
        "Classement 30.06.26": [["Player", "Total"], ["Zoé", 100], ["Bob", 80]],
        "All": [["Player", "Total"], ["Zoé", 100], ["Bob", 80]],
        "Duels": [["", *PLAYERS], ["Zoé", "", "2-1", "3-0"], ["Bob", "1-2", "", "2-2"]],
        "Next": [HEADING, [1], [2, *[0] * 6]],
        "07.05.26": LAYOUTS["wide"],
        "14.05.26": broken,
        "Template": LAYOUTS["long"],
    }
    Path("s").write_bytes(workbook(["Template"], **tabs))
    result = run("wizard import s --into club", 1)
    assert "2 games imported" in result.out and "Hidden tabs, not read: Template" in result.out
    assert all(
        f"Tab “{name}” is not read" in result.out
        for name in ("Rules", "Log", "Kitty", "Standings", "Duels", "Next", "All")
    )
    assert "Tab “14.05.26”: Cell C6" in result.err
    Path("s").write_bytes(workbook(["Template"], **tabs | {"14.05.26": LAYOUTS["long"]}))
    assert "1 game imported. 2 were already here." in run("wizard import s --into club").flat
    assert "Read 3 rounds" in run("wizard import s --sheet Template -g g").out


def test_a_tab_that_is_too_large_blocks_no_other(run):
    Path("s").write_bytes(workbook(Big=[list(range(201))], Game=LAYOUTS["long"]))
    assert "Tab “Big” is not read. A sheet has at most" in run("wizard import s -g g").out
    assert "Tab “Big”: A sheet has at most" in run("wizard import s --sheet Big", 1).err


def test_the_seasons_own_workbook_adds_nothing(run):
    Path("s").write_bytes(as_csv(TWO_GAMES["by game"]))
    run("wizard import s")
    for language in ("en", "fr"):
        run(f"wizard stats --xlsx season.xlsx --lang {language}")
        assert "0 games imported. 2 were already here." in run("wizard import season.xlsx").flat


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([ROWS[:3], *(row[:3] for row in LONG)], "A column of tricks is missing"),
        ([["Round", "Who", "Bid", "Tricks"], *LONG], "The players' names are missing"),
        ([["Round", "Player", "Tricks"], *([*row[:2], row[3]] for row in LONG)], "The bids are missing"),
        ([[*ROWS, "Adjust"], [*LONG[0], "=-20"], *LONG[1:]], "Cell E2 has the formula =-20"),
        ([["Round", *PLAYERS], [1, datetime.datetime(2026, 1, 1), "0/0", "1/0"], *cells("{}/{}")[1:]], "into the date"),
        ([["Date", "Player", "Score"], ["7.5.26", "Total", 90]], "Row 1 has the headings"),
        ([ROWS, [1, "Zoé", "=B9", 1], *LONG[1:]], "Cell C2 has the formula =B9"),
        ([[*ROWS, "Adjust"], [*LONG[0], "=-2*10"], *LONG[1:]], "Cell E2 has the formula =-2*10"),
        ([[*ROWS, "Points"], *([*r, 10 + r[3] if r[2] == r[3] else 0] for r in LONG)], "not scored as Wizard"),
        ([[*ROWS, "Points"], *([*r, 20 + 10 * r[3] if r[2] == r[3] else 0] for r in LONG)], "not scored as Wizard"),
    ],
)
def test_a_refusal_names_the_tab_and_the_cause(run, rows, said):
    Path("s").write_bytes(workbook(Friday=rows))
    refusal = run("wizard import s -g g", 1).err
    assert "Tab “Friday”" in refusal and said in refusal and "Slip" not in refusal and not Path("g").exists()


def test_no_figure_is_dropped_in_silence(run):
    rows = [[*ROWS, "Adjust", "Points"], [*LONG[0], -20, "=C2*10+20"], *LONG[1:-1], [*LONG[-1], None, None, -20]]
    Path("s").write_bytes(as_xlsx(rows))
    said = run("wizard import s").flat
    assert "Columns not read: G." in said and "Slip" not in said and "1. Bob 40, 2. Zoé 30" in said


def test_a_place_that_does_not_follow_from_the_totals_is_a_slip():
    found = import_sheet(as_csv([["Player", "Score", "Place"], ["A", 50, 2], ["B", 50, 1], ["C", 10, 1]]))
    assert [(slip.cell.place, slip.right) for slip in found.slips] == [("C4", 3)]


A = [(60, 40, 0)]


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        *((name, A) for name in ("headings.csv", "one-cell.csv", "no-tricks.csv", "second-table.csv", "rows.json")),
        ("several-games.csv", [*A, (80, 40, -10, 110)]),
        ("final-scores.csv", [(340, 180, 300), (120, 260, 200)]),
        *((name, [(30, 20, -10)]) for name in ("mac-roman.csv", "brackets.csv")),
    ],
)
def test_the_shared_sheets(cases, name, totals):
    games = read_file((cases / "faults" / name).read_bytes(), Given()).games
    assert [found.game.totals for found in games] == totals and not any(found.slips for found in games)


def test_a_slip_in_a_list_of_final_scores_makes_no_game_without_its_player(run):
    rows = [["Date", "Player", "Score"], ["7.5.26", "A", 50], ["7.5.26", "B", 40], ["7.5.62", "C", 60]]
    Path("s").write_bytes(as_csv(rows))
    assert "Cell A4" in run("wizard import s --into club", 1).err and not Path("club").exists()
    Path("s").write_bytes(as_csv([*rows[:3], ["7.5.26", "C", ""]]))
    assert "for want of a score: C" in run("wizard import s --into club").out


def test_the_day_of_an_export_is_not_the_day_of_the_game():
    assert import_sheet(as_csv([["Exported on", "2026-05-07"], *LAYOUTS["long"]])).game.date is None


def test_two_tables_of_one_evening_are_two_games():
    rows = [
        ["Date", "Table", "Player", "Score", "Penalty"],
        *(["7.5.26", n // 2, "ABCD"[n], 10, -20] for n in range(4)),
    ]
    contents = read_file(as_csv(rows), Given())
    assert [found.game.players for found in contents.games] == [tuple(two) for two in ("AB", "CD")]
    assert not_read(contents) == ["Columns not read: Penalty (E1)."]


def test_a_tabs_name_dates_its_game_before_a_title_and_a_list_of_results_where_it_has_no_year():
    tabs = {
        "14.5.26": [["Club founded 2.3.2019"], *LAYOUTS["long"]],
        "7 mai": [ROWS, *OTHERS],
        "Results": [["Date", "Ida", "Max", "Lou"], [MAY_7, *TOTALS]],
    }
    first, second = read_file(workbook(**tabs), Given()).games
    assert (first.game.date, second.game.date) == (MAY_14, MAY_7) and "other-date" in first.inferred


def test_a_mended_file_completes_or_updates_the_saved_game(run):
    def imported(date, ann=50, options=""):
        Path("s").write_bytes(as_csv([["Date", "Ann", "Bob", "Cyd"], [date, ann, 40, 0]]))
        return run(f"wizard import s {options}").out + run("wizard log").out

    imported("31/06/26")
    assert "date 2026-07-05" in imported("07/05/26", options="--dates month-first")
    log = imported("07/05/26", options="--dates day-first --event Cup")
    assert "date 2026-05-07" in log and "event Cup" in log
    run("assistant players merge Annie Ann")
    run("wizard stats --xlsx season.xlsx")
    run("wizard import season.xlsx")
    assert run("wizard stats --json").json["games"] == 1
    log = imported("7.5.26", ann=60)
    assert "brought up to date" in log and "Ann 60" in log and "event Cup" in log


def test_spring_in_french_is_no_printing_date():
    assert import_sheet(as_csv([["Coupe de printemps, 7 mai 2026"], *LAYOUTS["long"]])).game.date == MAY_7


def test_a_game_with_wizard_in_its_name_hides_no_other():
    rows = [["Game", *ROWS], *([name, *row] for name in ("Wizard night", "Rematch") for row in LONG)]
    assert len(read_file(as_csv(rows), Given()).games) == 2


def test_totals_that_are_formulas_are_no_template():
    data = workbook(Old=[["Date", "A", "B"], [MAY_7, "=300-20", "=50+10"]], New=LAYOUTS["long"])
    assert "Cell B2 has the formula =300-20" in str(*read_file(data, Given()).refused)


def test_another_programs_column_of_steps_is_not_ours():
    assert import_sheet(as_csv([[*ROWS, "Steps"], *([*row, row[2]] for row in LONG)])).game.totals == TOTALS


@pytest.mark.parametrize(
    "rows",
    [
        "Date,Round,Player,Bid,Tricks\n2026-05-14,1,Zoé,1,1\n2026-05-14,1,Bob,1,0\nTotal,2,,2,1",
        "Round,Player,Bid,Tricks\n1,Zoé,1,1\n1,Bob,1,0\n2,Total,2,1",
        "Note,Round,Zoé bid,Zoé tricks,Bob bid,Bob tricks\n,1,1,1,1,0\nTotal,1,1,1,1,0",
    ],
)
def test_a_row_of_totals_may_add_up_the_rounds_too(rows):
    assert import_sheet(rows.encode()).game.totals == (30, -10)


def test_a_row_without_its_name_is_no_row_of_totals():
    with pytest.raises(Refusal, match="B4: the player's name is missing"):
        import_sheet(b"Round,Player,Bid,Tricks,Note\n1,Ann,1,1,Final\n1,Bob,0,0,Final\n1,,0,0,Final")


JSON_LINES = [
    '{"round": 1, "name": "Zoé", "bid": 1, "tricks": 1}',
    '{"round": 1, "name": "Bob", "bid": 1, "tricks": 0}',
]


@pytest.mark.parametrize("text", ["{}\r{}\r", "\n[{},\n{}]\n", "{}\n\n{}"])
def test_json_as_it_comes_from_an_editor(run, text):
    Path("s").write_bytes(text.format(*JSON_LINES).encode())
    assert "1. Zoé 30, 2. Bob -10" in run("wizard import s").out


def test_a_damaged_line_of_json_is_named_by_its_own_number(run):
    Path("s").write_text("\n".join([*JSON_LINES, '{"round": 2,}']), encoding="utf-8")
    assert run("wizard import s", 1).err.startswith("s:3: ")


def test_of_two_lists_in_json_the_longer_has_the_rows_in_any_script():
    rows, notes = [json.loads(line) for line in JSON_LINES], [{"text": "я" * 60}]
    assert import_sheet(json.dumps({"rows": rows, "notes": notes}).encode()).game.totals == (30, -10)
