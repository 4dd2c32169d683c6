import io
import json
from pathlib import Path

import pytest

from assistant.journal.refusal import Refusal
from assistant.wizard.journal import load
from assistant.wizard.rules.score import points
from tests.support.games import import_sheet

START = "wizard 1\nplayers Ann, Bob, Cyd\n"


def test_points():
    assert [points(2, 2), points(0, 0), points(2, 4), points(3, 0)] == [40, 20, -20, -30]


@pytest.mark.parametrize(("players", "rounds"), [(3, 20), (4, 15), (5, 12), (6, 10)])
def test_the_standard_game_ends_with_the_deck(players, rounds):
    text, zeros = f"wizard 1\nplayers {', '.join('ABCDEF'[:players])}\n", ", 0" * (players - 1)
    played = [f"bids {n}{zeros}\ntricks {n}{zeros}\n" for n in range(1, rounds + 1)]
    assert load(text + "".join(played[:-1])).to_json()["current"]["trump"] == "none"
    special = load(text + "".join(played[:-1]) + "trump red")
    assert special.to_json()["current"]["trump"] == "red" and "special cards" in str(special.warnings[0])
    assert not load(text + "variants werewolf\n" + "".join(played[:-1]) + "trump red").warnings
    game = load(text + "".join(played))
    assert game.winners == ("A",) and [r.dealer for r in game.rounds[:3]] == [players - 1, 0, 1]
    with pytest.raises(Refusal, match="over"):
        load(text + "".join(played) + "A bids 0")


def test_a_game_through_the_commands(run):
    assert "Ann deals 1 card; Bob bids" in run("wizard new Ann Bob Cyd --dealer Ann --schedule 1,2 -g g").out
    run("wizard trump rouge -g g")
    assert "Ann 1, Bob 0, Cyd 0" in run("wizard bids 1 0 0 -g g").out
    run("wizard tricks Cyd 0 Ann 1 Bob 0 -g g")
    assert "Ann bids next" in run("wizard bid Cyd 1 -g g").out
    assert run("wizard scores --json -g g").json["current"]["bids"] == [None, None, 1]
    run("wizard bids a 0 b 1 -g g")
    assert "Ann, Bob and Cyd share the win with 50" in run("wizard tricks 0 1 1 -g g").out
    assert Path("g").read_text().splitlines()[5:] == [
        *("", "round 1", "trump red", "bids Ann 1, Bob 0, Cyd 0", "tricks Cyd 0, Ann 1, Bob 0"),
        *("", "round 2", "Cyd bids 1", "bids Ann 0, Bob 1", "tricks Ann 0, Bob 1, Cyd 1"),
    ]
    run("wizard adjust Bob -20 -g g")
    scores = run("wizard scores --json -g g").json
    assert (scores["totals"], scores["winners"], scores["current"]) == ([50, 30, 50], ["Ann", "Cyd"], None)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Ann bids 2", "from 0 to 1 for Ann, and found 2"),
        ("Ann bids -1", "found -1"),
        ("Ann bids 1\nAnn bids 0", "already bid in round 1"),
        ("bids 1, 0", "Expected one number each for Ann, Bob and Cyd, and found 2"),
        ("bids Ann 1, Ann 0", "twice"),
        ("tricks 1, 0, 0", "needs the bids of: Ann, Bob, Cyd"),
        ("bids 1, 0, 0\ntricks 1, 1, 0", "add up to 1, and these add up to 2"),
        ("bids 1, 0, 0\ntricks 0, 0, 0", "Bomb"),
        ("bids 1, 0, 0\ntricks Ann 1", "Missing: Bob, Cyd"),
        ("bids 1, 0, 0\ntricks Ann 0", "these add up to 0. Missing: Bob, Cyd"),
        ("round 2", "Expected round 1"),
        ("variants cloud\nAnn cloud +1", "after the bidding"),
        ("variants plus-minus-one\nbids 1, 0, 0", "Cyd may not bid 0"),
        ("variants plus-minus-one\nCyd bids 0\nBob bids 0\nAnn bids 1", "Ann may not bid 1"),
        ("variants plus ou moins un, annonce cachée", "secret"),
        ("variants canadian, secret-prediction", "secret"),
        ("variants bomb\nschedule 3\nbids 1, 0, 0\ntricks 1, 0, 0", "2–3"),
        ("bids 1, 0, 0\nAnn cloud +1", "not in this game"),
        ("variants cloud\nbids 1, 0, 0\nBob cloud -1", "below 0"),
        ("variants cloud\nbids 1, 0, 0\nAnn cloud 2", "not by 2"),
        ("variants cloud\nbids 1, 0, 0\nAnn cloud -1\nBob cloud +1", "already"),
        ("variants cloud\nbids 1, 0, 0\nBob cloud +1\ntricks 1, 0, 0", "at least one trick"),
        ("variants cloud\nbids 1, 0, 0\ntricks 1, 0, 0\nBob cloud +1", "at least one trick"),
        ("schedule 0", "1 to 60 cards"),
        ("end\nAnn bids 0", "over"),
    ],
)
def test_the_last_line_is_refused_with_its_cause(lines, cause):
    with pytest.raises(Refusal) as caught:
        load(START + lines)
    assert cause in str(caught.value) and caught.value.line == 3 + lines.count("\n")


ANN_LEADS = "schedule 1, 2\nbids 1, 1, 1\ntricks 1, 0, 0\n"


@pytest.mark.parametrize(
    ("lines", "forbidden"),
    [
        ("variants plus-minus-one\nbids Ann 0, Bob 0", 1),
        ("variants plus-minus-one\nbids Ann 1, Bob 1", None),
        ("variants plus-minus-one\nAnn bids 0", None),
        ("variants plus-minus-one, free-first-round\nbids Ann 0, Bob 0", None),
        ("variants plus-minus-one, free-first-round\n" + ANN_LEADS + "bids Bob 1, Cyd 1", 0),
        ("variants canadian\nbids Ann 0, Bob 0", None),
        ("variants canadian\n" + ANN_LEADS + "bids Bob 1, Cyd 0", 1),
        ("variants canadian\n" + ANN_LEADS + "bids Bob 1, Cyd 1", None),
        ("variants canadian\n" + ANN_LEADS + "bids Ann 0, Cyd 1", None),
        ("variants canadian\n" + ANN_LEADS + "bids Ann 1, Cyd 1", 0),
        ("variants canadian\n" + ANN_LEADS + "Bob adjust 40\nbids Bob 1, Cyd 0", None),
    ],
)
def test_the_forbidden_bid_is_the_one_that_is_refused(lines, forbidden):
    game = load(START + lines)
    assert game.forbidden_bid == forbidden
    player = game.players[game.current.waiting[0]]
    for bid in range(game.current.cards + 1):
        if bid == forbidden:
            with pytest.raises(Refusal, match="may not bid"):
                load(f"{START}{lines}\n{player} bids {bid}")
        else:
            load(f"{START}{lines}\n{player} bids {bid}")


def test_the_cloud_counts_before_or_after_the_tricks():
    for lines in ("Bob cloud +1\ntricks 0, 1, 0", "tricks 0, 1, 0\nround 2\nBob cloud +1"):
        assert load(f"{START}variants cloud\nbids 0, 0, 0\n{lines}").totals == (20, 30, 20)


def test_a_variant_can_be_turned_on_in_mid_game(run):
    run("wizard new Ann Bob Cyd --variant nuage")
    run("wizard bids 0 0 0")
    assert '"edit 8"' in run("wizard bid Ann 1", 1).err
    assert "--on bomb" in run("wizard tricks 0 0 0", 1).err
    run("wizard variants --on bomb")
    run("wizard tricks 0 0 0")
    assert run("wizard scores --json").json["variants"] == ["bomb", "cloud"]
    assert "win with 20" in run("wizard end").out


def test_unchecked_and_long_schedules_only_warn(run):
    assert "63 cards" in run("wizard new Ann Bob Cyd --variant unchecked --schedule 1,21").err
    assert "found 3" in run("wizard bids 3 0 0").err
    assert "add up to 2" in run("wizard tricks 1 1 0").err
    assert run("wizard scores --json").json["totals"] == [-20, -10, 20]


@pytest.mark.parametrize("variant", ["hidden-bids", "secret-prediction"])
def test_nothing_shows_a_secret_bid(run, variant, monkeypatch):
    """Whatever Ann bids, every output is the same."""

    def outputs(bid):
        Path("g").unlink(missing_ok=True)
        run(f"wizard new Ann Bob Cyd --variant {variant} --schedule 9 -g g")
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{bid}\n"))
        commands = ["bid Ann", "undo", "redo", "bid Bob 1", "scores", "scores --json", "log", "review", "review --json"]
        commands += ["export out.csv", f"edit 9 'Ann bids {bid + 1}'", "drop 9", "undo"]
        commands += ["bid Cyd 1", "scores", "log"] if variant == "secret-prediction" else []
        Path("out.csv").unlink(missing_ok=True)
        said = [run(f"wizard {command} -g g") for command in commands] + [
            run("wizard bid Ann 0 -g g", 1),
            run("cluedo log -g g", 1),
        ]
        Path("g").write_text(Path("g").read_text() + "nonsense\n")
        return [*said, run("wizard log -g g"), Path("out.csv").read_bytes()]

    assert outputs(2) == outputs(5)


def test_secret_bids_appear_together(run):
    run("wizard new Ann Bob Cyd --variant hidden-bids")
    run("wizard bids Ann 1 Bob 0")
    assert "bids: Ann 1, Bob 0, Cyd 1" in run("wizard bid Cyd 1").out
    for lines in ("bids 1, 0, 1\ntricks 1, 0, 0", "tricks 1, 0, 0\nbids 1, 0, 1"):
        assert load(f"{START}variants secret-prediction\n{lines}").totals == (30, 20, -10)


CANADIAN = "variants canadian\nschedule 1, 2\nbids 0, 1, 1\ntricks 0, 1, 0\nbids 1, 1, 0\n"
PLUS_MINUS = "variants plus-minus-one\nschedule 2, 2\nbids 1, 0, 0\n"


@pytest.mark.parametrize(
    ("lines", "command", "barred"),
    [
        (CANADIAN, "correct 1 --bids 'Ann 1' --tricks '1 0 0'", "Ann may not bid 1"),
        (CANADIAN + "tricks 1, 1, 0\n", "adjust Ann 50 --round 1", "Ann may not bid 1"),
        (CANADIAN + "tricks 1, 1, 0\n", "edit 6 'tricks 0 0 1'", ""),
        (PLUS_MINUS, "correct 1 --bids 'Bob 1'", "Cyd may not bid 0"),
        (PLUS_MINUS + "tricks 1, 1, 0\n", "correct 1 --bids 'Cyd 1'", "Cyd may not bid 1"),
        (PLUS_MINUS + "tricks 1, 1, 0\n", "edit 5 'bids 2 0 0'", "Cyd may not bid 0"),
        ("schedule 2, 2\nbids 1, 1, 0\ntricks 1, 1, 0\n", "variants --on plus-minus-one --from 1", "Cyd may not bid 0"),
    ],
)
def test_a_bid_that_was_played_stands_after_a_correction(run, lines, command, barred):
    Path("g").write_text(START + lines)
    said = run(f"wizard {command} -g g").err
    assert barred in said and ("was played, and so it stands" in said) == bool(barred)
    scores = run("wizard scores --json -g g").json
    run("wizard export g.csv -g g")
    assert import_sheet(Path("g.csv").read_bytes()).game.to_json()["rounds"] == scores["rounds"]
    run("wizard undo -g g")
    assert Path("g").read_text() == START + lines


def test_a_barred_bid_cannot_be_had_by_correcting_it_before_the_round_is_played(run):
    Path("g").write_text(START + PLUS_MINUS)
    assert "Cyd may not bid 1" in run("wizard correct 1 --bids 'Cyd 1' -g g", 1).err


def test_a_correction_that_breaks_a_later_line_is_explained(run):
    Path("g").write_text(text := START + "variants cloud\nbids 1, 0, 0\nAnn cloud -1\ntricks 1, 0, 0\n")
    assert "would no longer fit" in run("wizard correct 1 --bids 'Ann 0' -g g", 1).err
    assert Path("g").read_text() == text
    assert "g:5" in run("wizard correct 1 --bids 'Ann 0' --force -g g").err
    run("wizard drop 5 -g g")
    assert run("wizard scores --json -g g").json["totals"] == [-10, 20, 20]


@pytest.mark.parametrize(
    "names", [("Player 1", "Player 2", "Player 1 2"), ("Round Robin", "End Boss", "A bids"), "123"]
)
def test_names_with_numbers_or_keywords(run, names):
    run(["wizard", "new", *names, "--schedule", "3,3"])
    run(["wizard", "bid", names[0], "2"])
    run(["wizard", "bids", names[1], "1", names[2], "0"])
    run("wizard tricks 2 1 0")
    assert run("wizard scores --json").json["totals"] == [40, 30, 20]


def test_the_pad_shows_the_round(run):
    assert "forehead" in run("wizard new Ann Bob Cyd --variant clairvoyance").out
    run("wizard trump elves")
    run("wizard bids 1 1 1")
    pad = run("wizard scores").flat
    assert "Over-bid by 2" in pad and "Trump: green" in pad and "Ann bids and leads first" in pad


def test_other_peoples_games_give_their_totals(cases):
    for case in json.loads((cases / "wizard" / "expected.json").read_text()):
        assert list(load((cases / "wizard" / case["file"]).read_text()).totals) == case["totals"]


@pytest.mark.parametrize(
    "lines",
    [
        "variants hidden-bids\nAnn bids 7\ntricks 1, 0, 0",
        "variants hidden-bids bomb\nschedule 9\nbids Ann 7, Round Robin 7",
        "variants annonce cachée\nschedule 9\nAnn bidz 7\nRound Robin bids 7",
        "variants secret-prediction\nschedule 9\nbids 7, 7, 7\ntricks 1, 1, 1",
    ],
)
def test_a_faulty_journal_gives_no_secret_away(run, lines):
    Path("g").write_text(f"wizard 1\nplayers Ann, Round Robin, Cyd\n{lines}\n", encoding="utf-8")
    said = run("wizard log -g g")
    assert "mending" in said.err and "7" not in said.out + said.err + run("wizard scores -g g", 1).err


def test_a_variant_can_be_turned_on_for_an_earlier_round(run):
    Path("g").write_text(START + "schedule 1, 2\nbids 0,0,0\ntricks 1,0,0\nvariants cloud\nbids 0,0,0\ntricks 1,0,1\n")
    assert "--on bomb --from 1" in run("wizard correct 1 --tricks 0,0,0 -g g", 1).err
    run("wizard variants --on bomb --from 1 -g g")
    run("wizard correct 1 --tricks 0,0,0 -g g")
    assert [sorted(played.variants) for played in load(Path("g").read_text()).rounds] == [["bomb"], ["bomb", "cloud"]]


def test_a_variant_is_not_changed_now_for_a_later_round(run):
    Path("g").write_text(text := START + "variants hidden-bids\nschedule 9, 9\nAnn bids 7\n")
    said = run("wizard variants --off hidden-bids --from 2 -g g", 1)
    assert "once round 1 is scored" in said.err and "7" not in said.out + said.err
    assert "the last is 2" in run("wizard variants --off hidden-bids --from 3 -g g", 1).err
    assert Path("g").read_text() == text
