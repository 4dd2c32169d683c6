"""Every cell is accounted for: no spoiled one loses or invents a player, and no derived column becomes one."""

import datetime
import re
from pathlib import Path

import pytest

from assistant.journal.refusal import Refusal, Unsure
from assistant.wizard.intake import read_files
from assistant.wizard.sheets.infer.importing import Given
from tests.support.games import read_file
from tests.support.sample_files import HEADING, LAYOUTS, LONG, PLAYERS, TOTALS, WIDE, as_csv, as_ods, as_xls, as_xlsx

RESULTS = {"2026-05-07": (340, 180, 300, 90), "2026-05-14": (100, 220, 310, -20), "2026-05-21": (250, 260, 40, 130)}
FOUR = ("Ann", "Bob", "Cyd", "Dee")
BY_GAME = [["Date", *FOUR], *([date, *totals] for date, totals in RESULTS.items())]
LISTED = [[date, *own] for date, totals in RESULTS.items() for own in zip(FOUR, totals, strict=True)]
RUNNING = [(30, 20, -10), (20, 50, -20), (50, 40, 0)]
GOOD = {
    "long": LAYOUTS["long"],
    "wide": LAYOUTS["wide"],
    "names above": LAYOUTS["names above"],
    "with totals": [[*LAYOUTS["long"][0], "Total"], *([*r, RUNNING[r[0] - 1][PLAYERS.index(r[1])]] for r in LONG)],
    "two games": [["Game", *LAYOUTS["long"][0]], *([game, *row] for game in (1, 2) for row in LONG)],
    "rounds restart": [*LAYOUTS["long"], *LONG],
    "two dates": [["Date", *HEADING], *([date, *row] for date in list(RESULTS)[:2] for row in WIDE)],
    "one cell": [["Round", *PLAYERS], *([r[0], *(f"{r[n]}/{r[n + 1]}" for n in (1, 3, 5))] for r in WIDE)],
    "paper": [["Round", "Player", "Bid", "Total"], *([*r[:3], RUNNING[r[0] - 1][PLAYERS.index(r[1])]] for r in LONG)],
    "points": [["Round", *PLAYERS], *([number, *totals] for number, totals in enumerate(RUNNING, 1))],
    "listed": [["Date", "Player", "Score"], *LISTED],
    "one evening": [["Date", "Player", "Score"], *([LISTED[0][0], *row[1:]] for row in LISTED)],
    "one game": BY_GAME[:2],
    "by game": BY_GAME,
    "with the best": [[*BY_GAME[0], "Zork"], *([*row, max(row[1:])] for row in BY_GAME[1:])],
    "across": [["", *RESULTS], *map(list, list(zip(*BY_GAME, strict=True))[1:])],
    "seats": [
        ["Date", *(f"{role} {seat}" for seat in range(1, 5) for role in ("Player", "Score"))],
        *([date, *(x for own in zip(FOUR, totals, strict=True) for x in own)] for date, totals in RESULTS.items()),
    ],
    "tournament": [
        ["Runde", "Tisch", "Spieler", "Partiepunkte"],
        *([1 + n // 8, "AB"[n // 4 % 2], *row[1:]] for n, row in enumerate(LISTED)),
    ],
}
SPOILED = ["{}*", "{} pts", "{}O", "?{}", "oops", "#REF!", "=B2+1", ""]


def read(data):
    """The games, and all that is said of the file."""
    [batch] = read_files([("s", data)], Given()).batches
    said = [*map(str, batch.refused), *batch.remarks, *(line for found in batch.games for line in found.remarks)]
    return [
        (found.seen.date, found.seen.players, found.seen.totals, found.seen.over) for found in batch.games
    ], " ".join(said)


@pytest.mark.slow
@pytest.mark.parametrize("name", GOOD)
def test_spoil_any_cell_and_the_games_are_the_same_or_the_cell_is_named(name):
    rows = GOOD[name]
    good, faults = read(as_csv(rows))[0], []
    assert good
    for row, column, value in ((r, c, v) for r, cells in enumerate(rows) for c, v in enumerate(cells) if v != ""):
        # Any text is a name, and without its heading a column is another table's.
        is_a_name = any(player in str(value) for player in (*PLAYERS, *FOUR, "Zork"))
        is_a_heading = not any(isinstance(cell, int) or "/" in cell for cell in rows[row])
        for spoil in ["#REF!", "=B2+1"] if is_a_name else SPOILED[: len(SPOILED) - is_a_heading]:
            spoiled = [list(cells) for cells in rows]
            spoiled[row][column] = spoil.format(value)
            games, said = read(as_csv(spoiled))
            place = f"{chr(65 + column)}{row + 1}"
            is_whole = all(game[1:] in [each[1:] for each in good] for game in games) or not spoil or is_a_heading
            if games != good and not (is_whole and re.search(rf"\b{place}\b", said)):
                faults.append(f"{place} {spoiled[row][column]!r}: {games} {said}")
    assert not faults, "\n".join(faults)


def totals_in(rows, **given):
    games = read_file(as_csv(rows), Given(**given)).games
    return [dict(zip(found.game.players, found.game.totals, strict=True)) for found in games]


EVERY_RESULT = [dict(zip(FOUR, totals, strict=True)) for totals in RESULTS.values()]
RULES = {"Max": max, "Min": min, "Tom": sum, "Mia": lambda totals: sum(totals) / 4}


@pytest.mark.parametrize("derived", [["Max"], ["Min"], ["Tom"], ["Mia"], ["Max", "Min"], list(RULES)])
@pytest.mark.parametrize("place", [1, 5])
def test_a_column_that_follows_from_the_others_is_no_player_whatever_its_heading(derived, place):
    rows = [list(row) for row in BY_GAME]
    for row in rows:
        row[place:place] = derived if row is rows[0] else [RULES[name](row[1:]) for name in derived]
    assert (
        totals_in(rows)
        == totals_in([["", *row[1:]] if row[0] == "Date" else row for row in zip(*rows, strict=True)])
        == EVERY_RESULT
    )


@pytest.mark.parametrize(
    ("heading", "figures"),
    [
        ("Tom", [340, 440, 690]),
        ("Cumul Ann", [900, 1000, 1500]),
        ("Tom", [40, 90, 10]),
        ("Tom", [250, 330, 220]),
        ("Dauer (min)", [90, 120, 60]),
        ("", [910, 610, 680]),
    ],
)
def test_a_running_total_a_lead_or_a_duration_is_no_player(heading, figures):
    assert totals_in([[*row, cell] for row, cell in zip(BY_GAME, [heading, *figures], strict=True)]) == EVERY_RESULT


def test_a_row_that_follows_from_the_others_is_no_player_and_no_game():
    sums = [[date, "Tom", sum(totals)] for date, totals in RESULTS.items()]
    assert totals_in([["Date", "Player", "Score"], *sorted(LISTED + sums)]) == EVERY_RESULT
    assert totals_in([BY_GAME[0], ["", *"----"], *BY_GAME[1:], ["", 690, 660, 650, 210]]) == EVERY_RESULT


def test_new_names_need_no_heading_in_front_of_them():
    assert totals_in([*BY_GAME[:2], ["", "Ann", "Bob", "Eve", "Fay"], BY_GAME[2]])[1]["Eve"] == 310


SUMMARIES = [["Total", 440, 400, 610, 70], ["Average", 220, 200, 305, 35], ["Wins", 1, 0, 1, 0]]


@pytest.mark.parametrize(
    ("rows", "games", "said"),
    [
        ([*BY_GAME, ["Carried over", 1250, 1180, 990, 700]], 3, "Cell A5: expected a date"),
        ([[*BY_GAME[0], ""], [*BY_GAME[1], 400], [*BY_GAME[2], 350]], 0, "Cell F1: the player's name is missing"),
        ([[*BY_GAME[0], "Winner"], [*BY_GAME[1], "Bob"]], 1, "names another winner"),
        ([BY_GAME[0], BY_GAME[1], [*BY_GAME[2][:2], "22O", 310, -20], *SUMMARIES], 1, "Cell C3"),
        ([HEADING, *WIDE, [1, 4, 4, 1, 0, 1, 0], [5, 3, 3, 1, 1, 0, 1]], 0, "Cell A5"),
        ([[*HEADING, "Dee bdi", "Dee trciks"], [*WIDE[0], 1, 0], [2, 0, 1, 1, 0, 1, 0, 1, 1]], 0, "Cell I1"),
    ],
)
def test_what_would_change_a_winner_is_named(rows, games, said):
    found, told = read(as_csv(rows))
    assert len(found) == games and said in told


ALL_FOUR = [["Date", "Player", "Score"], *LISTED[:4], [LISTED[0][0], "Eve", 910]]


@pytest.mark.parametrize(
    ("rows", "asked", "answer", "players"),
    [
        ([[*BY_GAME[0], "Eve"], [*BY_GAME[1], 340]], "Eve", {"columns": {"Eve": "name"}}, 5),
        (
            [["Date", "Ann", "Bob", "Top"], ["2026-05-07", 90, 10, 90], ["2026-05-14", 50, 20, 50]],
            "Top",
            {"columns": {"D": "none"}},
            2,
        ),
        ([[*BY_GAME[0], "Eve"], [*BY_GAME[1], 340], [*BY_GAME[2], 310]], "Eve", {"columns": {"Eve": "none"}}, 4),
        ([[*BY_GAME[0], "Eve"], [*BY_GAME[1], 355], *BY_GAME[2:]], "F2", {"columns": {"Eve": "name"}}, 5),
        (ALL_FOUR, "Eve", {"columns": {"Eve": "none"}}, 4),
        (ALL_FOUR, "C6", {"columns": {"Eve": "name"}}, 5),
        (
            [[*BY_GAME[0], "", "Player", "Points"], [*BY_GAME[1], "", "Ann", 440], [*BY_GAME[2], "", "Bob", 400]],
            "two ways",
            {"layout": "games"},
            4,
        ),
        ([["#", "Ann", "Bob"], [1, 30, -10], [2, 50, -20]], "two ways", {"layout": "games"}, 2),
        ([["Round", "Ann", "Bob"], [1, 30, -10], [2, 20, 30]], "two ways", {"points": "each"}, 2),
    ],
)
def test_where_two_readings_fit_it_asks(run, rows, asked, answer, players):
    with pytest.raises(Unsure, match=asked):
        totals_in(rows)
    assert len(totals_in(rows, **answer)[0]) == players
    Path("s").write_bytes(as_csv(rows))
    assert "The option for that is --" in run("wizard import s", 1).err and not Path("home/games").exists()


def test_a_column_is_given_another_meaning(run):
    Path("s").write_bytes(as_csv([["Round", "Who", "Bid", "Bagged", "Dealer"], *([*row, "Zoé"] for row in LONG)]))
    assert "Not understood: B1, D1" in run("wizard import s", 1).err
    assert 'No column is headed "Woh"' in run("wizard import s --column Woh=player", 1).err
    said = run("wizard import s --column who=player --column D=tricks --column Dealer=none").flat
    assert "1. Zoé 50" in said and "Jean Paul dealt first" in said


@pytest.mark.parametrize("written", ["1 200", "1,200", "1.200", "1\u202f200", "1'200"])
def test_a_total_in_thousands(written):
    assert totals_in([["Date", "Ann", "Bob"], ["2026-05-07", written, f"-{written}"]]) == [{"Ann": 1200, "Bob": -1200}]


@pytest.mark.parametrize("rows", [RUNNING, [(30, 20, -10), (-10, 30, -10), (30, -10, 20)]])
def test_a_pad_of_points_alone(rows):
    wide = [["Manche", *PLAYERS], *([number, *row] for number, row in enumerate(rows, 1)), ["Total", *TOTALS]]
    long = [["Round", "Player", "Points"], *([r[0], r[1], rows[r[0] - 1][PLAYERS.index(r[1])]] for r in LONG)]
    assert totals_in(wide) == totals_in(long) == [dict(zip(PLAYERS, TOTALS, strict=True))]


@pytest.mark.parametrize("write", [as_xlsx, as_xls, as_ods])
def test_every_kind_of_workbook_tells_an_error_from_an_absence(write):
    day = datetime.date(2026, 5, 7)
    contents = read_file(write([BY_GAME[0], [day, 50, 50, "", 10], [day, "#REF!", 20, 30, 40]]), Given())
    assert [(found.game.date, found.game.players) for found in contents.games] == [(day, ("Ann", "Bob", "Dee"))]
    assert "Cell B3" in str(*contents.refused)
    assert read_file(write(LAYOUTS["names above"]), Given()).games[0].game.totals == TOTALS
    with pytest.raises(Refusal, match="Cannot open this workbook"):
        read_file(write(BY_GAME)[:600], Given())


def test_an_ods_formula_without_its_value_is_refused():
    with pytest.raises(Refusal, match="Cell B2 has the formula"):
        read_file(as_ods([BY_GAME[0], ["2026-05-07", "=1+2", 20, 30, 40]]), Given())


@pytest.mark.parametrize(
    ("name", "status", "said"),
    [
        ("final-score-dropped.csv", 1, "Cell C2"),
        ("player-column-not-read.csv", 1, "Cell B3"),
        ("second-game-half-imported.csv", 1, "Cell C6"),
        ("two-games-one-date.csv", 1, "Cell B5: this row may belong to either"),
        ("final-winning-score-column.csv", 0, "Ann 340, Cyd 300, Bob 180 ·"),
        ("max-min-columns.csv", 0, "follow from the others: Max (E1), Min (F1)"),
        ("slow-empty-last-row.xlsx", 0, "Read"),
    ],
)
def test_the_shared_reports(run, cases, name, status, said):
    result = run(["wizard", "import", cases / "reports" / name], status)
    assert said in result.flat + result.err
