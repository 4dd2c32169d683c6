"""Wizard's players join, leave and sit out."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.wizard import Refusal, load
from assistant.wizard.play import WizardPlay
from assistant.wizard.records.review import deciding_round, review
from assistant.wizard.rules.due import allowed_bids
from assistant.wizard.rules.score import sole_leader
from tests.support.games import in_memory
from tests.support.plain_scorer import PlainGame

START = "wizard 1\nplayers Ann, Bob, Cyd\n"
ONE_ROUND = START + "bids 1, 0, 0\ntricks 1, 0, 0\n"
SEEDS = st.integers(0, 10**9)


@settings(max_examples=400)
@given(SEEDS)
def test_the_pad_agrees_with_a_plain_scorer(seed):
    plain = PlainGame(seed)
    game = load(plain.text())
    scores = game.to_json()
    assert scores["finished"] and scores["players"] == list(plain.totals)
    assert scores["totals"] == scores["rounds"][-1]["totals"] == list(plain.totals.values())
    assert [player for _place, player, _total in game.standings] == plain.ranking
    for played, expected in zip(scores["rounds"], plain.rounds, strict=True):
        assert (played["cards"], played["dealer"]) == (expected["cards"], expected["dealer"])
        for figures in ("bids", "tricks", "points"):
            assert played[figures] == [expected[figures].get(player) for player in plain.totals]


@settings(max_examples=60)
@given(SEEDS)
def test_the_next_bidder_and_the_forbidden_bid_follow_the_table(seed):
    plain = PlainGame(seed)
    for upto, expected in plain.forbidden.items():
        game = load(plain.text(upto))
        assert (game.players[game.current.waiting[0]], game.forbidden_bid) == expected


def test_joining_and_sitting_out_through_the_commands(run):
    Path("g").write_text(ONE_ROUND)
    said = run("wizard join Dee --after a --with -10 -g g")
    assert "Clockwise: Ann, Dee, Bob, Cyd." in said.out and "15 rounds instead of 20" in said.err
    assert "Ann 0, Dee 2, Bob 0, Cyd 1" in run("wizard bids 0 2 0 1 -g g").out
    assert "Round 2 has begun" in run("wizard leave ann -g g").out
    assert "Round 3 of 15: Dee deals" in run("wizard tricks 0 2 0 0 -g g").out
    assert "Ann is not at the table in round 3" in run("wizard bid Ann 0 -g g", 1).err
    assert "1. Ann 50 (away)" in run("wizard scores -g g").flat
    run("wizard bids 1 1 1 -g g")
    run("wizard tricks 1 1 1 -g g")
    run("wizard note Ann revient -g g")
    scores = run("wizard scores --json -g g").json
    assert (scores["totals"], scores["current"]["seated"]) == ([50, 70, 40, 60], ["Ann", "Dee", "Bob", "Cyd"])
    assert "Dee joins after Ann with -10\n" in Path("g").read_text()


def test_corrections_go_by_the_table_of_their_round(run):
    Path("g").write_text(ONE_ROUND + "Dee joins after Ann\nBob leaves\nbids 0 0 0\ntricks 2 0 0\nEve joins\n")
    assert "Ann 1, Bob 1, Cyd 0" in run("wizard correct 1 --bids 1,1,0 -g g").out
    assert "Ann 0, Dee 2, Cyd 0" in run("wizard edit 8 tricks 0 2 0 -g g").out
    assert "Dee is not at the table in round 1" in run("wizard adjust Dee -10 --round 1 -g g", 1).err
    assert "would no longer fit" in run("wizard drop 5 -g g", 1).err
    run("wizard adjust Bob -10 -g g")
    run("wizard adjust Ann -10 --round 1 -g g")
    run("wizard variants --on bomb --from 3 -g g")
    game = load(Path("g").read_text())
    assert game.rounds[0].points == (20, -20, 20, None, None) and not game.rounds[1].variants


def test_two_who_change_places_cost_no_round():
    game = load(ONE_ROUND + "Dee joins\nAnn leaves")
    assert len(game.schedule) == 20 and not game.warnings
    assert len(load(ONE_ROUND + "Dee joins\nDee bids 0\nAnn leaves").schedule) == 15


def test_the_winner_is_among_those_who_played_the_last_scored_round(run):
    assert load(ONE_ROUND + "Ann leaves\nend").winners == ("Ann",)
    assert load(ONE_ROUND + "Ann leaves\nBob bids 0\nend").winners == ("Ann",)
    assert load(ONE_ROUND + "Ann leaves\nbids 1 0\ntricks 0 2\nAnn joins\nend").winners == ("Bob",)
    assert load(ONE_ROUND + "Dee joins with 90\nend").winners == ("Ann",)
    assert load(START + "schedule 1\nbids 1 0 0\nAnn leaves\ntricks 1 0 0").winners == ("Ann",)
    Path("g").write_text(ONE_ROUND + "Ann leaves\n")
    assert "1. Ann 30 (away)" in run("wizard scores -g g").flat
    assert "Ann wins with 30 points" in run("wizard end -g g").out


@pytest.mark.slow
def test_the_review_of_a_game_that_stops_anywhere_follows_its_winner():
    decided = 0
    for seed in range(150):
        plain = PlainGame(seed)
        for upto in range(len(plain.lines) // 2, len(plain.lines)):
            if (game := load(plain.text(upto))).finished:
                continue
            game = load(plain.text(upto) + f"{game.seated[0]} adjust -20 before bids\nend")
            last = game.rounds and game.names(game.rounds[-1].seated)
            best = max((game.totals[game.players.index(player)] for player in last), default=None)
            assert set(game.winners) == {player for player in last if game.totals[game.players.index(player)] == best}
            if deciding := deciding_round(game):
                [winner] = game.winners
                gains = game.begun[deciding - 1].points
                assert any((gains[game.players.index(winner)] or 0) > (other or 0) for other in gains)
                for played, totals in game.scored[deciding - 1 :]:
                    assert sole_leader(totals, game.contenders(played)) == game.players.index(winner)
                assert [leader for _round, leader in review(game).lead_changes[-1:]] in ([], [winner])
                decided += 1
    assert decided > 500


def test_the_canadian_rule_looks_only_at_the_table():
    rounds = "schedule 2, 2\nvariants canadian\ndealer Ann\nbids 2 0 1\ntricks 2 0 0\nAnn leaves\nCyd bids 1"
    assert load(START + rounds).forbidden_bid == 1


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Ann joins", "already at the table"),
        ("Ann leaves\nAnn leaves", "already left"),
        ("Ann leaves\nBob leaves", "cannot play alone"),
        ("Zed leaves", "none of"),
        ("Dee joins after Zed", "none of"),
        ("Dee joins with ten", "whole number"),
        ("Ann leaves\nAnn joins with 10", "same total"),
        ("Ann leaves\nAnn joins after Ann", "which other player"),
        ("nobody joins", "word of the journal"),
        ("schedule 1\nAnn bids 0\nDee joins", "last round has begun"),
        ("schedule 20\nDee joins", "cannot deal any"),
        ("Ann bids 0\nDee joins\nDee bids 0", "not at the table in round 1"),
        ("Ann leaves\nbids 0 0 0", "Expected one number each for Bob and Cyd"),
        ("Ann leaves\nbids 0 0\ntricks Ann 0, Bob 1, Cyd 0", "not at the table"),
        ("\n".join(f"P{n} joins" for n in range(8)), "table is full"),
        ("".join(f"P{n} joins\nP{n} leaves\n" for n in range(27)) + "Zed joins", "at most 30"),
        ("end\nDee joins", "over"),
    ],
)
def test_the_last_line_is_refused_with_its_cause(lines, cause):
    with pytest.raises(Refusal) as caught:
        load(START + lines)
    assert cause in str(caught.value) and caught.value.line == 3 + lines.count("\n")


@pytest.mark.parametrize("name", ["Title Bob", "Event Two", "Dealer Dan", "Dee # late", "Dee, Eve", ""])
def test_a_newcomer_whose_lines_would_mean_something_else_is_refused(run, name):
    Path("g").write_text(ONE_ROUND)
    run(["wizard", "join", name, "-g", "g"], 1)
    assert Path("g").read_text() == ONE_ROUND


def test_the_new_words_reserve_no_name():
    game = load(
        "wizard 1\nplayers Joins, Leaves, Ann joins, With\ntitle Dee joins\nJoins bids 0\nAnn joins bids 1\n"
        "bids Leaves 0, With 0\ntricks 0 0 1 0\nLeaves leaves\nAnn joins leaves\nRound Robin joins after With with 10"
    )
    assert (game.title, game.seated) == ("Dee joins", ("Joins", "With", "Round Robin"))
    assert game.totals == (20, 20, 30, 20, 10)


def test_a_penalty_before_the_first_bid(run):
    Path("g").write_text(START)
    run("wizard adjust Cyd -20 -g g")
    run("wizard bids 1 0 0 -g g")
    run("wizard tricks 1 0 0 -g g")
    assert "Round 2: -10 points for Ann" in run("wizard adjust Ann -10 --round 2 -g g").out
    said = run("wizard adjust Bob 10 -g g").out
    assert "Round 1: +10 points for Bob" in said and "add --round 2" in said
    game = load(Path("g").read_text())
    assert (game.rounds[0].points, game.current.points) == ((30, 30, 0), (-10, 0, 0))


def test_statistics_count_the_rounds_that_each_played(run):
    Path("g").write_text(ONE_ROUND + "Ann leaves\nDee joins\nbids 1 1 0\ntricks 2 0 0\nEve joins\nend\n")
    stats = run("wizard stats g --json").json
    assert {player: (own["games"], own["rounds"], own["wins"]) for player, own in stats["players"].items()} == {
        "Ann": (1, 1, 0),
        "Bob": (1, 2, 0),
        "Cyd": (1, 2, 0),
        "Dee": (1, 1, 1),
    }
    assert stats["head_to_head"]["Bob"]["Ann"] == 1 and stats["records"]["highest_total"]["value"] == 10
    assert run("wizard review --json -g g").json["lead_changes"] == [{"round": 2, "leader": "Dee"}]
    assert "Exact bids 100% 50% 50% 100%" in run("wizard review -g g").flat


def test_secret_bids_wait_only_for_those_who_are_seated():
    play = in_memory(WizardPlay, START + "variants hidden-bids\nBob leaves\nDee joins\n")
    assert allowed_bids(play.game, play.seat_of("Bob"), by_its_player=True) == {}
    with pytest.raises(Refusal, match="Bob is not at the table"):
        play.bid_from_seat("Bob", 1, 0, "his phone")
    for player in ("Dee", "Ann"):
        assert play.bid_from_seat(player, 1, 1, player).after.game.current.secret
    assert play.bid_from_seat("Cyd", 1, 0, "Cyd").after.game.current.bids == (1, None, 0, 1)


@pytest.mark.parametrize(
    ("lines", "warned"),
    [
        ("Ann leaves\nDee joins", []),
        ("Ann leaves\nbids 0 0\ntricks 1 0\nAnn joins", ["house rule"]),
        ("schedule 1, 21\nDee joins\nAnn leaves", ["63 cards"]),
        ("schedule 1, 21\nAnn leaves", ["house rule"]),
        ("schedule 4\nvariants einfarbig\nDee joins\nEve joins", ["three or four"]),
        ("variants maximus\nAnn leaves", ["house rule", "only 20 to each"]),
    ],
)
def test_the_warnings_are_of_the_table_that_plays(lines, warned):
    warnings = list(map(str, load(START + lines).warnings))
    assert len(warnings) == len(warned) and all(map(str.__contains__, warnings, warned))


def test_a_deal_that_passes_to_the_newcomer_is_pointed_out(run):
    Path("g").write_text(ONE_ROUND)
    assert "The deal goes to Dee, instead of Ann." in run("wizard join Dee -g g").out
