"""The story of a game is told against the runner-up, and each of its figures is on the pad."""

import re
from collections import Counter

import pytest

from assistant.wizard import load
from assistant.wizard.words.review import story
from tests.support.plain_scorer import PlainGame


def game_with(*gains):
    """In each round Mum and Dad gain so much more than the 20 of a bid of 0, and Gran takes the one trick."""
    lines = ["wizard 1", "players Mum, Dad, Gran", "schedule " + ", ".join("1" * len(gains))]
    for gained in gains:
        bonuses = [f"{player} adjust {n}" for player, n in zip(("Mum", "Dad", "Gran"), gained, strict=False) if n]
        lines += ["bids 0 0 0", *bonuses, "tricks 0 0 1"]
    return load("\n".join(lines))


@pytest.mark.parametrize(
    ("gains", "told"),
    [
        (
            [(0, 0, 40), (90, 0), (0, 80)],
            "Mum led Dad by 90 after round 2, and held on by 10. Mum was never behind Dad.",
        ),
        (
            [(0, 70), (30, 0), (90, 0)],
            "Mum beat Dad by 50. Mum was 70 behind Dad after round 1, and got ahead for good in round 3.",
        ),
        ([(0, 10), (30, 0)], "It was close: Mum beat Dad by 20. Mum got ahead of Dad for good in round 2."),
        ([(0, 0, 90), (50, 0, -90)], "Mum beat Dad by 50. Mum was 60 off the lead after round 1."),
        ([(0, 50), (50, 0)], "Mum was 50 off the lead after round 1."),
        ([(0, 10), (10, 0)], ""),
    ],
)
def test_the_close_finish_and_the_comeback(gains, told):
    assert " ".join(story(game_with(*gains))) == told


def test_every_figure_is_true_whoever_comes_and_goes():
    kinds = Counter()
    for seed in range(400):
        game = load("\n".join(PlainGame(seed).lines))
        if len(game.winners) > 1 or not (told := " ".join(story(game))):
            continue
        winner, rival = re.findall("|".join(game.players), told)[:2]
        assert (winner,) == game.winners and (2, rival) in [row[:2] for row in game.standings]
        one, other = game.players.index(winner), game.players.index(rival)
        ahead = {played.number: totals[one] - totals[other] for played, totals in game.scored}
        assert int(re.search(r"by (\d+)\.", told)[1]) == game.totals[one] - game.totals[other]
        for pattern, sign in ((r"by (\d+) after round (\d+)", 1), (r"(\d+) behind \w+ after round (\d+)", -1)):
            for points, number in re.findall(pattern, told):
                assert ahead[int(number)] == sign * int(points)
                kinds[pattern] += 1
        for number in map(int, re.findall(r"for good in round (\d+)", told)):
            assert ahead[number - 1] <= 0 < min(gap for later, gap in ahead.items() if later >= number)
            kinds["for good"] += 1
    assert len(kinds) == 3 and min(kinds.values()) > 5
