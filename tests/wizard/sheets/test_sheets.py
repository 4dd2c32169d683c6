import csv
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.wizard.journal import load
from assistant.wizard.sheets.export import export_csv, export_xlsx
from tests.support.games import import_sheet
from tests.support.plain_scorer import PlainGame
from tests.support.sample_files import HEADING, LAYOUTS, PLAYERS, TOTALS, WIDE, as_csv, as_xlsx


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_form_is_the_same_game(layout):
    rows = LAYOUTS[layout]
    forms = [as_csv(rows, s, e) for s in ",;\t" for e in ("utf-8", "utf-8-sig", "utf-16", "cp1252")]
    for data in [*forms, b"sep=;\r\n" + as_csv(rows, ";"), as_xlsx([["notes"]], rows)]:
        game = import_sheet(data).game
        assert (game.players, game.totals, game.winners) == (PLAYERS, TOTALS, ("Zoé",))


def rounds_of(*tricks):
    return as_csv([LAYOUTS["wide"][0], *([n, 0, won, 0, 0, 0, 0] for n, won in enumerate(tricks, 1))])


@pytest.mark.parametrize(
    ("tricks", "schedule", "bomb"),
    [
        ((1, 2, 3, 4), (1, 2, 3, 4), False),
        ((0, 2, 2, 4), (1, 2, 3, 4), True),
        ((1, 3, 4, 7), (1, 3, 5, 7), True),
        ((1, 2, 3, 2, 1), (1, 2, 3, 2, 1), False),
        ((6, 3, 9, 2), (6, 3, 9, 2), False),
    ],
)
def test_the_schedule_and_the_bomb_are_inferred(tricks, schedule, bomb):
    imported = import_sheet(rounds_of(*tricks))
    assert tuple(played.cards for played in imported.game.rounds) == schedule
    assert ("bomb" in imported.inferred) == bomb and "schedule" in imported.inferred


@pytest.mark.parametrize("one", ["1.0", "1,00", "1E+00", "１", " 1 ", "+1"])
def test_a_number_in_any_format(one):
    assert import_sheet(changed(2, 2, one)).game.totals == import_sheet(changed(2, 0, one)).game.totals == TOTALS


def test_each_slip_is_named_once(run):
    heading = ["Round", *(f"{p} {role}" for p in PLAYERS for role in ("bid", "tricks", "score"))]
    rows = [[1, 1, 1, 30, 0, 0, 20, 1, 0, -10], [2, 0, 1, 30, 1, 1, 50, 1, 0, -20], [3, 1, 1, 60, 3, 2, 40, 0, 0, 0]]
    Path("s.csv").write_bytes(as_csv([heading, *rows, ["Total", "", "", 50, "", "", 45]]))
    slips = [line for line in run("wizard import s.csv -g g").out.splitlines() if line.startswith("Slip")]
    assert slips == [
        "Slip in cell D3 (row 3): Zoé has 30, which should be 20.",
        "Slip in cell G5 (row 5): Bob has 45, which should be 40.",
    ]


def changed(row, column, value):
    rows = [list(cells) for cells in LAYOUTS["long"]]
    rows[row - 1][column] = value
    return as_csv(rows)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (changed(3, 2, "two"), 's:3: Cell C3: expected a whole number, and found "two"'),
        (changed(3, 2, "1,5"), "s:3: Cell C3"),
        (changed(3, 3, ""), "s:3: Cell D3 is empty"),
        (changed(6, 1, "Bbo"), "s:6: Cell B6: is Bbo the same as Bob?"),
        (changed(6, 1, "Bob Dupont"), "s:6: Cell B6: is Bob Dupont the same as Bob?"),
        (as_csv(LAYOUTS["long"][:4] + LAYOUTS["long"][5:]), "s:5: Round 2 has no row for Zoé"),
        (changed(6, 1, "Zoé"), "s:6: Cell A6: round 2 of Zoé is already in row 5"),
        (changed(5, 2, 7), "s:5: Expected a bid from 0 to 2 for Zoé"),
        (rounds_of(1, 2, 5, 4), "s:4: Round 3 seems to have 3 cards, and its tricks add up to 5"),
        (as_csv([LAYOUTS["wide"][0], WIDE[0], WIDE[2]]), "s:3: Expected round 2, and found round 3"),
        (as_csv([*LAYOUTS["wide"], ["", 2, 3, 4, 3, 2, 0]]), "s:5: Cell A5: this row has figures, and no round"),
        (as_csv([["Round", *["Bid", "Tricks"] * 3], *WIDE]), "s:1: Cell B1: cannot tell whose"),
        (as_xlsx(LAYOUTS["long"], LAYOUTS["wide"]), "--sheet"),
        (as_xlsx(LAYOUTS["long"])[:900], "Cannot open this workbook"),
        (as_csv([["a", "b"], [1, 2]]), "Row 1 has: a, b."),
        (as_csv([LAYOUTS["long"][0], *[[1]] * 75_000]), "at most 75000 rows"),
        (b"x" * (20 * 1024 * 1024 + 1), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_import_names_the_row_and_leaves_no_file(run, data, message):
    Path("s").write_bytes(data)
    assert message in run("wizard import s -g g", 1).err
    assert [path.name for path in Path().iterdir()] == ["s"]


def test_a_workbook_is_measured_unpacked(run):
    with zipfile.ZipFile("s", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 53_000_000)
    assert "Unpacked" in run("wizard import s -g g", 1).err


@pytest.mark.parametrize(
    "journal",
    [
        "players =1+1, +Bob, 'tis, @home, 007, O'Neil\ndealer 007\ndate 2026-01-02\n"
        "bids 1,0,0,0,0,0\ntricks 1,0,0,0,0,0",
        'players Total, Bid, 李 "Li"\nschedule 4, 2\nvariants cloud, bomb\ntrump none\nbids 2,1,0\nBid cloud +1\n'
        "tricks 1,2,0\nTotal adjust -5\nvariants canadian\ntrump red\nBid bids 1",
        "players A, B, C\nbids 1,0,0\nvariants plus-minus-one\ntricks 1,0,0\nend",
        "players A, B, C\nvariants unchecked\nbids 5,0,0\ntricks 1,1,1",
        "players A, B, C\nvariants secret-prediction\ntricks 1,0,0",
        "players A, B, C",
        "players A, B, C\nbids 1,0,0\ntricks 1,0,0\nB adjust -20 before bids\nB leaves\nbids 1,0\ntricks 2,0",
        "players A, B, C\nbids 1,0,0\ntricks 1,0,0\nB adjust -20 before bids",
    ],
)
@pytest.mark.parametrize("separator", ",;")
def test_an_export_reads_back_to_the_same_game(journal, separator):
    game = load(f"wizard 1\n{journal}")
    data = export_csv(game, separator)
    again = import_sheet(data)
    assert not again.slips and data.startswith(b"\xef\xbb\xbf")
    for part in ("players", "schedule", "date", "variants", "rounds", "unfinished", "ended"):
        assert getattr(again.game, part) == getattr(game, part) == getattr(import_sheet(export_xlsx(game)).game, part)
    names = [row[1] for row in csv.reader(io.StringIO(data.decode()), delimiter=separator)]
    assert not any(name[0] in "=+-@" for name in names)


def test_an_export_reads_back_without_a_bid_that_is_secret_after_the_tricks():
    without = load(start := "wizard 1\nplayers A, B, C\nvariants secret-prediction\ntricks 1,0,0")
    assert import_sheet(export_csv(load(start + "\nA bids 1"))).game.unfinished == without.unfinished


def test_the_shared_layouts(run, cases):
    for sheet in sorted((cases / "sheets").iterdir()):
        assert "Slip" not in run(["wizard", "import", sheet]).out
        scores = run("wizard scores --json").json
        assert dict(zip(scores["players"], scores["totals"], strict=True)) == {"Zoé": 60, "Bob": 20, "Jean Paul": 140}


@pytest.mark.parametrize("tricks", [(2, 2, 3, 4, 5, 6, 7, 8), (1, 2, 5), (1, 3, 3, 4, 5)])
def test_one_slip_is_not_taken_for_another_schedule(run, tricks):
    Path("s").write_bytes(rounds_of(*tricks))
    assert "seems to have" in run("wizard import s -g g", 1).err


@pytest.mark.parametrize(
    ("rows", "remark"),
    [
        ([[*HEADING, "All bids", "All tricks"], *([*r, sum(r[1::2]), sum(r[2::2])] for r in WIDE)], "not read: All"),
        ([[*HEADING, "Dee bid", "Dee tricks"], *WIDE], "ended there"),
        ([["Manche", *(f"{role} de {p}" for p in PLAYERS for role in ("Annonce", "Plis"))], *WIDE], "of Zoé, Bob"),
        ([["#", *HEADING], *([9, *row] for row in WIDE), ["", "Winner", "Zoé"]], "not read as rounds: 5"),
        ([HEADING, *WIDE, [4, *[0] * 6], [5, *"------"]], "Round 4 is not complete"),
        ([HEADING, *WIDE[:2], ["Subtotal", 20, "", 50], WIDE[2], ["Total", 50, "", 41]], "Slip in cell D6"),
        ([*LAYOUTS["long"], ["Total", "Zoé", 2, 3], ["", "Bob", 4, 3], ["", "Winner: Zoé"]], "ended there"),
    ],
)
def test_what_scorers_add_to_a_sheet(run, rows, remark):
    Path("s").write_bytes(as_csv(rows))
    said = run("wizard import s -g g").out
    assert remark in said and said.count("Slip") == remark.count("Slip")
    assert load(Path("g").read_text(encoding="utf-8")).totals == TOTALS


def test_two_games_in_one_sheet_are_not_merged(run):
    Path("s").write_bytes(as_csv([*LAYOUTS["long, no rounds"], *LAYOUTS["long, no rounds"][1:]]))
    assert "s:11: Cell B11: a second game" in run("wizard import s -g g", 1).err


@settings(max_examples=150)
@given(st.integers(0, 10**9), st.integers(5, 120))
def test_an_export_keeps_who_joined_and_left(seed, upto):
    game = load(PlainGame(seed).text(upto))
    again = import_sheet(export_csv(game))
    assert not again.slips and again.game.standings == game.standings and again.game.schedule == game.schedule
    for played, back in zip(game.begun, again.game.begun, strict=True):
        assert (back.order, back.bids, back.points) == (played.order, played.bids, played.points)


def test_an_export_without_its_column_of_moves_is_read_like_any_sheet():
    game = load("wizard 1\nplayers A, B\nbids 1 0\ntricks 1 0\nC joins with 50\nA leaves\nbids 1 0\ntricks 1 1")
    rows = list(csv.reader(io.StringIO(export_csv(game).decode("utf-8-sig"))))
    assert rows[0][-1] == "moves" and import_sheet(as_csv(row[:-1] for row in rows)).game.standings == game.standings


COMING_AND_GOING = [
    {"Ann": (1, 1, 30), "Cyd": (0, 0, 20), "Dee": (1, 0, -10)},
    {"Ann": (0, 0, 50), "Bob": (2, 2, 30), "Cyd": (1, 0, 10), "Dee": (0, 0, 10)},
    {"Ann": (1, 1, 80), "Bob": (1, 2, 20), "Dee": (0, 0, 30)},
    {"Bob": (4, 4, 80), "Cyd": (0, 0, 30), "Dee": (0, 0, 50)},
]
EVERYONE = ("Ann", "Bob", "Cyd", "Dee")


def rows_without(blank):
    return [[[n, p, *figures.get(p, blank)] for p in EVERYONE] for n, figures in enumerate(COMING_AND_GOING, 1)]


@pytest.mark.parametrize(
    "rows",
    [
        [["Round", "Player", "Bid", "Tricks", "Total"], *(r for rows in rows_without(()) for r in rows if r[2:])],
        [["Round", "Player", "Bid", "Tricks", "Total"], *(r for rows in rows_without("--") for r in rows)],
        [
            ["Round", *(f"{p} {role}" for p in EVERYONE for role in ("bid", "tricks", "score"))],
            *([rows[0][0], *(cell for r in rows for cell in r[2:])] for rows in rows_without(("", "", ""))),
        ],
    ],
)
def test_a_sheet_in_which_players_come_and_go(run, rows):
    Path("s").write_bytes(as_csv(rows))
    said = run("wizard import s -g g").out
    assert "From round 2, Bob plays, seated after Ann. The total starts at -10." in said and "Slip" not in said
    assert "1. Bob 80, 2. Dee 50, 3. Cyd 30, 4. Ann 80 (away)" in said


@pytest.mark.parametrize(
    ("name", "totals"), [("join-leave", (50, 40, 0, 30)), ("table-size", (50, 50, 10, 10, 10, 40, 40))]
)
def test_other_scorepads_tables(cases, name, totals):
    assert import_sheet((cases / "faults" / f"{name}.csv").read_bytes()).game.totals == totals


def test_two_who_change_places_in_the_last_round_of_a_sheet():
    tables = ["ABCD"] * 14 + ["ABCE"]
    rows = [[n, player, 0, n if player == "A" else 0] for n, table in enumerate(tables, 1) for player in table]
    game = import_sheet(as_csv([["Round", "Player", "Bid", "Tricks"], *rows])).game
    assert (len(game.rounds), game.seated, game.totals[-1]) == (15, tuple("ABCE"), 20)
