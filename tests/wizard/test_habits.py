"""A bidding habit is told only where it is beyond chance."""

import random
from pathlib import Path

import pytest

from benchmarks.bidding_habits import BIASES, habits_of_a_club, journal


@pytest.mark.parametrize(("games", "clubs"), [(1, 40), (4, 40), (12, 15)])
def test_of_players_without_a_habit_at_most_one_in_twenty_is_told_of_one(games, clubs):
    told = [bool(habit) for seed in range(clubs) for habit in habits_of_a_club(seed, games, "none")]
    assert sum(told) <= len(told) / 20


@pytest.mark.parametrize(("bias", "is_too_high"), [("as dealer", True), ("in long rounds", False)])
def test_a_habit_is_found_and_does_not_rub_off_on_the_table(bias, is_too_high):
    anns, *others = zip(*(habits_of_a_club(seed, 20, bias) for seed in range(7)), strict=True)
    assert all(habit.when == bias and (habit.too_high > habit.too_low) == is_too_high for habit in anns)
    assert sum(bool(habit) for own in others for habit in own) <= 1


def test_the_review_ends_on_it_and_the_players_page_has_it(run):
    (games := Path("home/games")).mkdir(parents=True)
    for number in range(20):
        (games / f"{number}.wizard").write_text(journal(random.Random(number), BIASES["as dealer"], 0, "none"))
    habit = run("wizard stats --player Ann --json").json["player"]["habit"]
    told = "As dealer, Ann bids too high. When in doubt, bid one less."
    figures = "Of those {rounds} bids, {too_high} were too high and {too_low} too low.".format(**habit)
    assert f"{told} {figures}" in run("wizard stats --player Ann").flat
    assert told in run("wizard review").flat.partition("One habit to take away")[2]
    assert run("wizard review --json").json["habits"] == {"Ann": habit} and 70 <= habit["rounds"] <= 80
    assert "stands out from chance" in run("wizard stats --player Bob").flat
