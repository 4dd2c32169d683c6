import math
import random
import re
from itertools import product
from pathlib import Path

import pytest

from assistant.cluedo.advice import hindsight
from assistant.cluedo.advice.reviews import review
from assistant.cluedo.rules.entries import Hand, Reveal, Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.findings import certainties
from benchmarks.simulation import random_game, seat, seen_by
from tests.support.games import CLASSIC, HANDS


def test_a_review_tells_skill_from_luck(run):
    turns = "Ann suggests scarlet, knife, kitchen: nobody shows\nAnn suggests plum, pipe, study: nobody shows\n"
    Path("g").write_text(CLASSIC + turns + "Ann suggests plum, pipe, hall: Dee shows hall\n")
    looked = run("cluedo review -g g --json").json
    wasted, lucky, late = looked["turns"]
    assert (looked["solved_at"], looked["hypotheses_after"], looked["false_answers"]) == (8, 1, [])
    assert (wasted["line"], wasted["bits"], wasted["expected"], wasted["solutions"]) == (7, 0, 0, 140)
    assert lucky["bits"] == pytest.approx(math.log2(140)) and 0.5 < lucky["expected"] <= lucky["best"]["bits"] < 1
    assert late["certain"] == {"hall": "Dee"}
    assert "was left after turn 2. You asked 1 more question." in run("cluedo review -g g").flat


@pytest.mark.parametrize("reveals", [HANDS, "reveal Cyd: green\n"])
@pytest.mark.parametrize("clash", ["", "Cyd has green\n"])
def test_a_false_answer_is_reported_and_never_refused(run, reveals, clash):
    Path("g").write_text(CLASSIC + "Bob suggests green, pipe, hall: Dee shows\n" + clash + reveals)
    assert run("cluedo review -g g --json").json["false_answers"] == [{"line": 7, "player": "Cyd"}]
    assert "Turn 1: Cyd passed while holding" in run("cluedo review -g g").flat


def test_reveals_never_enter_the_deductions(run):
    Path("g").write_text(CLASSIC)
    before = run("cluedo sheet -g g --json").json
    Path("g").write_text(CLASSIC + HANDS)
    assert run("cluedo sheet -g g --json").json == before
    assert "is already revealed" in run("cluedo note 'reveal envelope: green, pipe, study' -g g", 1).err


def lines_when_solved(setup, hands, turns, player):
    """For every choice of the cards shown to the player, by replaying the whole game."""
    unseen = [t for t in turns if t.asker == player and t.shows and not t.shows[0].card]
    for choice in product(*([card for card in t.cards if card in hands[t.shows[0].player]] for t in unseen)):
        shown = {
            t.line: Suggestion(t.asker, t.cards, (Show(t.shows[0].player, c),), line=t.line)
            for t, c in zip(unseen, choice, strict=True)
        }
        game = Game(setup, (Hand(player, hands[player]), *(shown.get(t.line) or seen_by(player, t) for t in turns)))
        yield next((t.line for t in turns if certainties(game.upto(t.line)).solved), math.inf)


@pytest.mark.slow
def test_when_opponents_could_have_known(monkeypatch):
    spans = 0
    for seed in range(8):
        setup = seat(3)
        hands, entries = random_game(setup, 30, random.Random(seed))
        game = Game(setup, (*entries, *(Reveal(player, hands[player], line=99) for player in ("Bob", "Cyd"))))
        exact = review(game).opponents
        with monkeypatch.context() as patch:
            patch.setattr(budgets, "MOST_SEARCHES", 10)
            bounds = hindsight.Hindsight(game).opponents()
        for known, bound in zip(exact, bounds, strict=True):
            lines = list(lines_when_solved(setup, hands, entries[1:], known.player))
            assert (known.earliest or math.inf, known.latest or math.inf, known.exact) == (min(lines), max(lines), True)
            assert not bound.exact and bound.earliest <= min(lines) and (bound.latest or math.inf) >= max(lines)
            spans += min(lines) != max(lines)
    assert spans


GAME = """wizard 1
players Ann, Bob, Cyd
schedule 1, 2, 3
bids 1, 0, 1
tricks 1, 0, 0
bids 0, 1, 1
tricks 1, 1, 0
bids 1, 3, 0
tricks 1, 2, 0
"""


def test_a_wizard_review(run):
    Path("g").write_text(GAME)
    looked = run("wizard review -g g --json").json
    assert looked["lead_changes"] == [{"round": 2, "leader": "Bob"}, {"round": 3, "leader": "Ann"}]
    assert looked["forms"]["Bob"] == {
        **{"exact": 2, "over": 1, "under": 0, "best_round": 2, "best_points": 30},
        **{"worst_round": 3, "worst_points": -10, "exact_streak": 2, "miss_streak": 1},
    }
    assert "Ann wins with 50" in run("wizard review -g g").out


def test_a_wizard_review_tells_its_story(run):
    Path("g").write_text(GAME)
    looked, said = run("wizard review -g g --json").json, run("wizard review -g g").flat
    assert (looked["deciding_round"], looked["cost_of_misses"]) == (3, {"Ann": 40, "Bob": 50, "Cyd": 60})
    assert "Ann beat Bob by 10. Ann got ahead of Bob for good in round 3." in said and "Cyd 60, Bob 50, Ann 40" in said
    assert "No way of missing bids stands out" in said and "round 3 cost Bob 50 points, and the game" in said
    Path("g").write_text(GAME.replace("bids 0, 1, 1", "bids 1, 1, 1"))
    assert "Ann was never behind Bob." in run("wizard review -g g").flat


@pytest.mark.parametrize(
    "change",
    ["Ann leaves\nbids 1, 1, 2\ntricks 1, 1, 1", "Eve joins with 100\nbids 1, 1, 1, 1, 1\ntricks 0, 1, 1, 1, 0"],
)
def test_no_round_decided_a_game_that_was_won_by_coming_or_leaving(run, change):
    rounds = "bids 1, 0, 1, 1\ntricks 1, 0, 0, 0\nbids 2, 1, 1, 1\ntricks 2, 0, 0, 0"
    Path("g").write_text(f"wizard 1\nplayers Ann, Bob, Cyd, Dee\n{rounds}\n{change}\nend\n")
    assert run("wizard review -g g --json").json["deciding_round"] is None


def test_stats_name_an_unreadable_file_and_go_on(run):
    games = Path("home/games")
    games.mkdir(parents=True)
    (games / "a.wizard").write_text(GAME)
    (games / "b.wizard").write_text(GAME.replace("Ann, Bob", "BOB, ann"))
    (games / "c.wizard").write_text(GAME[: GAME.index("bids 0")])
    (games / "broken.wizard").write_text(GAME + "bids 9, 9, 9\n")
    result = run("wizard stats --json")
    ann = next(career for name, career in result.json["players"].items() if name.lower() == "ann")
    assert "broken.wizard:10" in result.err and result.json["games"] == 3
    assert (ann["games"], ann["wins"], ann["rounds"], ann["points_per_round"]) == (3, 1, 7, 120 / 7)
    assert ann["by_cards"]["2"] == {"exact": 1, "rounds": 2} and ann["by_place"]["1"] == {"exact": 3, "rounds": 3}
    assert result.json["records"]["highest_total"]["value"] == 50
    assert sorted(n for others in result.json["head_to_head"].values() for n in others.values()) == [0, 0, 1, 1, 2, 2]
    assert "Records" in run("wizard stats").out


@pytest.mark.parametrize("game", ["cluedo", "wizard"])
def test_a_report_stands_alone_and_never_replaces_a_game(run, game):
    text = {"cluedo": CLASSIC + "Bob suggests green, pipe, hall: Dee shows\n", "wizard": GAME}[game].replace(
        "Bob", "<b>&"
    )
    Path("g").write_text(text)
    run(f"{game} review -g g --html out.html --lang fr")
    page = Path("out.html").read_text(encoding="utf-8")
    assert '<html lang="fr">' in page and "<svg" in page and "&lt;b&gt;&amp;" in page and "<b>&" not in page
    assert not re.search(r"https?:|<script|<link|src=|url\(", page)
    assert "holds a game" in run(f"{game} review -g g --html g", 1).err and Path("g").read_text() == text


@pytest.mark.parametrize("game", ["cluedo", "wizard"])
def test_a_game_without_a_turn_can_be_reviewed(run, game):
    run(f"{game} new Ann Bob Cyd")
    assert run(f"{game} review").out and run(f"{game} review --json --html out.html").json


@pytest.mark.parametrize(
    ("ending", "sentences"),
    [
        (
            "reveal envelope: green, pipe, hall",
            ["solution is Mr. Green", "led to Professor Plum", "cannot all be"],
        ),
        ("reveal envelope: green, pipe, hall\nreveal Bob: plum", ["solution is Mr. Green", "Turn 1: Bob passed"]),
        ("Bob accuses green, pipe, hall: right", ["Bob won: Mr. Green", "Set aside, in whole or part: turn 1"]),
        ("reveal Cyd: scarlet", ["These cannot all be true: the cards of Ann, the cards of Cyd"]),
    ],
)
def test_the_cards_seen_outrank_the_answers(run, ending, sentences):
    Path("g").write_text(f"{CLASSIC}Ann suggests plum, pipe, hall: nobody shows\n{ending}\n")
    said = run("cluedo review -g g").flat
    assert all(sentence in said for sentence in sentences) and "contradict no answer" not in said, said


def test_a_repaired_pass_is_still_told(run):
    Path("g").write_text(CLASSIC + "Bob suggests green, pipe, hall: Cyd skipped, Dee shows\n" + HANDS)
    assert "Turn 1: Cyd gave no answer, and held one of" in run("cluedo review -g g").flat
