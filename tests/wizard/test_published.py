"""Wizard's table sizes, its published schedules, and its other ways to play."""

from pathlib import Path

import pytest

from assistant.journal.refusal import Refusal
from assistant.wizard import load
from assistant.wizard.rules.variants import find_variant
from assistant.wizard.sheets.export import export_csv
from tests.support.games import import_sheet

NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kim"]


def started(run, players, options=""):
    said = run(f"wizard new {' '.join(NAMES[:players])} {options} -g g")
    return load(Path("g").read_text()), said


@pytest.mark.parametrize(("players", "rounds"), [(2, 30), (3, 20), (6, 10), (7, 8), (8, 7), (9, 6), (10, 6)])
def test_two_to_ten_play_with_a_note_outside_the_published_sizes(run, players, rounds):
    game, said = started(run, players)
    assert game.schedule == tuple(range(1, rounds + 1))
    assert ("house rule" in said.err) == (players not in (3, 6))


@pytest.mark.parametrize("players", [1, 11])
def test_other_tables_are_refused(run, players):
    assert "2 to 10 players" in run(["wizard", "new", *NAMES[:players]], 1).err


@pytest.mark.parametrize(
    ("players", "cards"),
    [
        (3, "2, 4, 6, 8, 10, 12, 14, 16, 18, 20"),
        (4, "1, 3, 5, 7, 9, 11, 12, 13, 14, 15"),
        (5, "2, 4, 5, 6, 7, 8, 9, 10, 11, 12"),
        (6, "1, 2, 3, 4, 5, 6, 7, 8, 9, 10"),
    ],
)
def test_a_new_tournament_fits_its_table_and_an_old_journal_keeps_its_numbers(run, players, cards):
    assert not started(run, players, "--schedule tournament")[1].err
    assert f"schedule {cards}\n" in Path("g").read_text()
    Path("typed").write_text(f"wizard 1\nplayers {', '.join(NAMES[:players])}\n")
    run("wizard note 'schedule tournament' -g typed")
    assert f"schedule {cards}\n" in Path("typed").read_text()
    old = load(f"wizard 1\nplayers {', '.join(NAMES[:players])}\nschedule tournament")
    assert old.schedule == (1, 3, 5, 7, 9, 11, 12, 13, 14, 15)


def test_no_tournament_is_made_up_for_other_tables(run):
    assert "3 to 6 players, not 2" in run("wizard new Ann Bob --schedule tournament", 1).err


@pytest.mark.parametrize("cards", [(2, 4, 6), (1, 3, 5)])
@pytest.mark.parametrize("schedule", ["tournament", None])
def test_a_sheet_may_hold_either_tournament(cards, schedule):
    rows = "".join(f"{n},{won},{won},0,0,0,0\n" for n, won in enumerate(cards, 1))
    sheet = "Round,A bid,A tricks,B bid,B tricks,C bid,C tricks\n" + rows
    game = import_sheet(sheet.encode(), schedule=schedule).game
    assert (game.schedule[:3], len(game.schedule)) == (cards, 10)


@pytest.mark.parametrize("option", ["--variant", "--schedule"])
@pytest.mark.parametrize(
    ("name", "cards", "trumps"),
    [
        ("einfarbig", list(range(4, 16)), ["none"] * 12),
        ("maximus", [15] * 5, ["blue", "red", "green", "yellow", "none"]),
    ],
)
def test_einfarbig_and_maximus_set_the_rounds_and_the_trumps(run, option, name, cards, trumps):
    started(run, 4, f"{option} {name}")
    game = load(Path("g").read_text() + "".join(f"bids {n} 0 0 0\ntricks {n} 0 0 0\n" for n in cards))
    assert game.finished and not game.warnings
    assert [played["trump"] for played in game.to_json()["rounds"]] == trumps
    assert import_sheet(export_csv(game)).game.to_json() == game.to_json()


def test_what_does_not_fit_einfarbig_or_maximus_is_said(run):
    assert "three or four" in started(run, 5, "--variant einfarbig")[1].err
    assert "another trump" in run("wizard trump red -g g").err
    assert "its own rounds" in run("wizard variants --on maximus -g g", 1).err


def test_a_variant_turned_on_later_keeps_the_rounds():
    game = load("wizard 1\nplayers A, B, C\nA bids 0\nvariants maximus")
    assert len(game.schedule) == 20 and import_sheet(export_csv(game)).game.schedule == game.schedule


@pytest.mark.parametrize(("options", "switch"), [("", "--on"), ("--variant maximus", "--off")])
def test_whoever_switches_it_too_late_is_told_that_the_rounds_stay(run, options, switch):
    started(run, 4, options)
    run("wizard bids 0 0 0 0 -g g")
    assert "keeps its rounds" in run(f"wizard variants {switch} maximus -g g").err


def test_a_start_that_two_variants_share_is_refused_with_both():
    assert find_variant("max") == "maximus"
    with pytest.raises(Refusal, match="free-first-round, maximus"):
        find_variant("ma")


def test_with_the_witch_the_bomb_or_the_cloud_comes_twice(run):
    started(run, 3, "--variant bomb,cloud --schedule 5,5")
    run("wizard bids 1 1 1 -g g")
    run("wizard note Ann cloud +1 -g g")
    assert "--on witch" in run("wizard note Ann cloud +1 -g g", 1).err
    assert "--on witch" in run("wizard tricks 3 0 0 -g g", 1).err
    run("wizard variants --on sorcière -g g")
    run("wizard note Ann cloud +1 -g g")
    assert "witch" not in run("wizard note Bob cloud +1 -g g", 1).err
    run("wizard tricks 2 0 0 -g g", 1)
    run("wizard tricks 3 1 0 -g g")
    game = load(Path("g").read_text())
    assert game.totals == import_sheet(export_csv(game)).game.totals == (50, 30, -10)
    run("wizard correct 1 --cloud 'Bob -1, Ann +1' -g g")
    assert load(Path("g").read_text()).rounds[0].bids == (2, 0, 1)
    run("wizard correct 1 --cloud 'Ann -1' --tricks 3,0,0 -g g")
    assert load(Path("g").read_text()).rounds[0].bids == (0, 1, 1)
