"""One solution is left: ask it, check it, and only then accuse."""

import random
import re
from pathlib import Path

import pytest

from assistant.cluedo import advise, deduce, load
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import certainties
from benchmarks.simulation import random_game, seat
from benchmarks.slips import Evening
from tests.support.games import CLASSIC

SOLUTION = ["plum", "revolver", "hall"]
UNREFUTED = "Ann suggests plum, revolver, hall: nobody shows\n"
SOLVED = CLASSIC + UNREFUTED
BOBS_TURN = "Bob suggests green, pipe, study: Cyd shows\n"
MY_TURN = "Dee suggests green, pipe, study: Cyd shows\n"


def check(text):
    return [(look["player"], look["cards"]) for look in deduce(load(text)).to_json()["check"]]


def everyone(*players):
    return [(player, SOLUTION) for player in players]


@pytest.mark.parametrize(
    ("lines", "looks"),
    [
        ("", []),
        (UNREFUTED, everyone("Ann", "Bob", "Cyd", "Dee")),
        (UNREFUTED * 3, everyone("Ann", "Bob", "Cyd", "Dee")),
        (UNREFUTED + "Bob lacks plum, revolver, hall\n" + UNREFUTED, everyone("Ann", "Cyd", "Dee")),
        (UNREFUTED + "Ann lacks plum\nDee lacks plum", [*everyone("Ann", "Bob", "Cyd"), ("Dee", SOLUTION[1:])]),
        (UNREFUTED + "Bob leaves", everyone("Ann", "Bob", "Cyd", "Dee")),
        (UNREFUTED + "Cyd lacks plum, revolver, hall\nBob leaves: shared", everyone("Ann", "Cyd", "Dee")),
        (UNREFUTED + "Ann accuses plum, revolver, hall: right", []),
    ],
)
def test_who_is_to_look(lines, looks):
    assert check(CLASSIC + lines) == looks


def test_it_starts_with_me_and_covers_every_pass_on_a_card_of_the_solution():
    for seed in range(10):
        setup = seat(3 + seed % 3, me="Cyd")
        whole = Game(setup, tuple(random_game(setup, 90, random.Random(seed))[1]))
        known = next(found for e in whole.entries[20::5] if (found := certainties(whole.upto(e.line))).solved)
        passed = {(each.owner, card) for each in known.game.passes for card in each.cards if card in known.solution}
        assert known.check[0] == ("Cyd", known.solution) and passed
        asked = {(player, card) for player, cards in known.check for card in cards}
        assert asked == passed | {("Cyd", card) for card in known.solution}


@pytest.mark.parametrize("name", ["overlook", "stuck-card", "stuck-card-no-line", "hand-one-short"])
def test_reported_games_are_checked_first(run, cases, name):
    path = cases / "reports" / f"{name}.cluedo"
    answer = run(["cluedo", "sheet", "--json", "-g", path]).json
    assert answer["check"][:3] == [
        {"player": player, "cards": list(answer["solution"].values())} for player in ("Ann", "Bob", "Max")
    ]


@pytest.mark.parametrize("command", ["sheet", "sheet --read", "advise", "review", "note Bob has green"])
def test_nothing_calls_it_certain_or_says_to_accuse_before_the_check(run, command):
    Path("g").write_text(SOLVED)
    said = run(f"cluedo {command} -g g").flat
    assert "certain" not in said and "Accuse" not in said and "The solution is" not in said
    assert "Solved, if every answer was right: Professor Plum, Revolver, Hall." in said or "Check before" in said


def test_the_check_is_one_line_to_read_aloud_and_the_accusation_follows_it(run):
    Path("g").write_text(SOLVED + "Dee lacks plum\n")
    said = run("cluedo sheet -g g").flat
    assert "Look through your own cards. Say: “Please all look again" in said
    assert "has anyone got Professor Plum, Revolver or Hall?” Bob, Cyd and Dee have passed on them." in said
    assert "Accuse" not in run("cluedo confirm Cyd -g g").out
    assert run("cluedo confirm -g g").out.startswith("Accuse: Professor Plum, Revolver, Hall.")
    assert check(Path("g").read_text()) == [] and "Accuse: " in run("cluedo advise -g g").out
    assert "looked again already" in run("cluedo confirm -g g", 1).err


def test_it_is_folded_until_my_turn(run):
    Path("g").write_text(SOLVED + BOBS_TURN)
    said = run("cluedo sheet -g g").flat
    assert "On your turn, check it" in said and "look again" not in said
    assert "look again" in run("cluedo advise -g g").flat
    assert "look again" in run(["cluedo", "note", MY_TURN.strip(), "-g", "g"]).flat


def test_skipping_it_saves_nothing(pipe):
    Path("g").write_text(SOLVED)
    assert "Accuse, at the risk that an answer was wrong: Professor" in pipe("cluedo play -g g", ["skip"]).flat
    assert Path("g").read_text() == SOLVED


def test_the_solution_is_asked_first_unless_i_have_asked(run):
    Path("g").write_text(SOLVED + "board none\n")
    assert "First ask" not in run("cluedo advise -g g").out
    assert (
        "First ask for it, which is free: Professor Plum, Revolver, Hall."
        in run(["cluedo", "note", MY_TURN.strip(), "-g", "g"]).flat
    )
    assert run("cluedo advise --json -g g").json["recommended"]["cards"] == SOLUTION


@pytest.mark.parametrize(
    ("start", "roll", "room"), [("study", 4, "hall"), ("billiard", 6, "ballroom"), ("billiard", 4, "library")]
)
def test_as_much_of_it_is_asked_as_my_room_allows(start, roll, room):
    """The Ballroom is mine, so nobody can end the answers by showing it."""
    game = load(SOLVED + MY_TURN)
    asked = advise(game, start=game.setup.deck.find(start), roll=roll).to_json()
    assert asked["recommended"]["cards"] == ["plum", "revolver", room] and asked["move"]["how"] == "enter"


@pytest.mark.parametrize(
    ("earlier", "typed"),
    [
        ("", "Bob has one"),
        ("Bob leaves", "Bob en a une"),
        (UNREFUTED, "confirm Bob --has-one"),
        ("Bob lacks plum, revolver, hall", "Bob has one"),
    ],
)
def test_anyone_may_own_up(pipe, earlier, typed):
    Path("g").write_text(SOLVED + earlier)
    said = pipe("cluedo play -g g", ["Cyd n'en a aucune", typed])
    text = Path("g").read_text()
    assert text.endswith("Cyd lacks plum, revolver, hall\nBob has one of plum, revolver, hall\n")
    assert not deduce(load(text)).solved and '"forgetful Bob"' in said.flat + said.err


@pytest.mark.parametrize(
    ("flags", "hand"),
    [("--has kitchen", "hand Ann: scarlet, knife, rope, ballroom, kitchen"), ("--has-one", "Ann has scarlet, knife")],
)
def test_my_own_hand_may_be_a_card_short(run, flags, hand):
    short = CLASSIC.replace("kitchen, ", "").replace("cards 5, 5, 4, 4\n", "")
    Path("g").write_text(
        short + "Bob suggests green, pipe, kitchen: nobody shows\n" + UNREFUTED.replace("hall", "kitchen")
    )
    run(f"cluedo confirm Ann {flags} -g g")
    assert hand in Path("g").read_text() and not deduce(load(Path("g").read_text())).solved


def test_a_repair_keeps_what_owning_up_took_back(run):
    Path("g").write_text(SOLVED + "Dee suggests green, pipe, hall: Cyd shows\n")
    assert "Rope was noted by mistake" in run("cluedo confirm Ann --has hall -g g", 1).err
    run("cluedo confirm Ann --has hall --repair 1 -g g")
    assert run("cluedo sheet --json -g g").json["cards"]["hall"]["owner"] == "Ann"


def test_a_card_that_was_stuck_all_game_is_one_repair(run):
    Path("g").write_text(
        SOLVED + "Dee suggests green, pipe, hall: Cyd shows\nAnn suggests white, rope, hall: Dee shows\n"
    )
    assert "1. Bob overlooked the same card on turns 1, 2 and 3" in run("cluedo note Bob has hall -g g", 1).err
    run("cluedo note Bob has hall --repair 1 -g g")
    assert Path("g").read_text().count("Bob skipped") == 3


def test_the_check_finds_a_stuck_card_in_whole_games(monkeypatch):
    monkeypatch.setattr("benchmarks.slips.RATE", 0)  # Everyone who is asked does look.
    endings = [Evening("stuck", seed).ending() for seed in range(4)]
    assert any(each.unchecked_is_wrong for each in endings) and not any(each.is_wrong for each in endings)


def test_an_accusation_that_is_wrong_despite_the_check_costs_no_turn_and_no_accuracy(run):
    Path("g").write_text(SOLVED)
    run("cluedo confirm -g g")
    listed = run("cluedo accuse Ann plum revolver hall --wrong -g g", 1).err
    [number] = re.findall(r"(\d+)\. Cyd overlooked Hall, at the check too", listed)
    run(f"cluedo accuse Ann plum revolver hall --wrong --repair {number} -g g")
    assert (
        "Cyd skipped, nobody shows" in Path("g").read_text() and "Cyd lacks plum, revolver\n" in Path("g").read_text()
    )
    assert "accusation" not in [choice["kind"] for choice in run("cluedo review --json -g g").json["choices"]]


def test_a_card_that_i_find_after_a_share_out_is_one_that_i_got(run):
    Path("g").write_text(SOLVED + "Dee leaves: shared, Ann gets white\n")
    run("cluedo confirm Ann --has hall -g g")
    assert "Ann gets white, hall\n" in Path("g").read_text()


def test_an_accusation_at_a_risk_is_checked_first_too(run, cases):
    said = run(["cluedo", "advise", "-g", cases / "reports/stuck-card-forgetful-99.cluedo"]).flat
    assert "Check first, then accuse at a risk" in said and "Accuse now" not in said and "Please all look" in said


def test_the_check_before_a_risk_can_be_answered(pipe, run, cases):
    Path("g").write_bytes((cases / "reports/stuck-card-forgetful-99.cluedo").read_bytes())
    said = pipe("cluedo play -g g", ["Bob has one", "skip", "Bob has one"]).flat
    assert "Accuse now, at a risk: Mrs. Peacock, Wrench" in said and "nothing to check" not in said
    assert Path("g").read_text().endswith("Bob has one of peacock, wrench, conservatory\n")


def test_after_a_wrong_accusation_nobody_need_be_blamed(run):
    Path("g").write_text(SOLVED)
    run("cluedo confirm -g g")
    assert "1. Someone overlooked" in run("cluedo accuse Ann plum revolver hall --wrong -g g", 1).err
    run("cluedo accuse Ann plum revolver hall --wrong --repair 1 -g g")
    cards = run("cluedo sheet --json -g g").json["cards"]
    assert all(0 < cards[card]["players"][player] < 1 for card in SOLUTION for player in ("Bob", "Cyd", "Dee"))


def test_a_card_that_i_note_after_a_share_out_joins_those_that_i_got(run):
    Path("g").write_text(CLASSIC + "Dee leaves: shared, Ann gets white\n")
    assert "1. Ann also holds Hall" in run("cluedo note Ann has hall -g g", 1).err
    run("cluedo note Ann has hall --repair 1 -g g")
    assert "Ann gets white, hall\n" in Path("g").read_text()
