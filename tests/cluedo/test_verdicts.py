"""The review's story, and its verdicts on my choices."""

from pathlib import Path

import pytest

from assistant.cluedo import advise, load, review
from assistant.cluedo.rules.entries import Accusation
from benchmarks.arena import Match, Table
from tests.support.games import CLASSIC, EARLIER, HANDS, RETURNS

BOARDLESS = CLASSIC + "board none\n"
SOLVED = "Ann suggests plum, pipe, study: nobody shows\n"


def choices(text):
    return [(choice.kind, choice.verdict) for choice in review(load(text)).choices]


@pytest.mark.parametrize(("board", "seed"), [("none", 0), ("none", 1), ("classic", 2), ("classic", 3), ("one-die", 4)])
def test_following_the_advice_is_never_marked_down(board, seed):
    table = Table(Match(4, "logic", board=board), seed)
    table.play()
    hero = table.seats[table.hero]
    if table.winner == hero.name:
        hero.log(Accusation(hero.name, table.hands["envelope"], right=True))
    looked = review(hero.game)
    assert looked.accuracy == 1 and {choice.verdict for choice in looked.choices} == {"best"}


def test_a_wasted_question_is_a_mistake_however_lucky_the_next_is(run):
    wasted = "Ann suggests scarlet, knife, kitchen: nobody shows\n"
    Path("g").write_text(BOARDLESS + wasted + SOLVED)
    looked = run("cluedo review -g g --json").json
    first, second = looked["choices"]
    assert (first["verdict"], first["score"]) == ("mistake", pytest.approx(0, abs=0.01))
    assert first["better"] == [card.key for card in advise(load(BOARDLESS)).recommended.cards]
    unlucky = review(load(BOARDLESS + wasted + "Ann suggests plum, pipe, study: Bob shows study\n"))
    assert unlucky.accuracy == looked["accuracy"] < 0.55 and unlucky.luck < 0 < looked["luck"]
    said = run("cluedo review -g g").flat
    assert (
        "Turn 1, your question: Mistake. You knew that nobody could show any of the three. It was better to ask" in said
        and second["line"] == looked["turning_point"]
    )
    assert "The turning point was your question on turn 2. It left 1 of 140 solutions." in said
    assert "Bits" not in said and "Bits" in run("cluedo review -g g --details").flat


@pytest.mark.parametrize(
    ("before", "room", "rooms"),
    [
        ("pawn green\nAnn is in hall\n", "library", {"library", "study"}),
        ("pawn green\nBob suggests green, pipe, lounge: Cyd shows\n", "lounge", {"lounge", "conservatory"}),
        ("pawn green\n", "library", {"library"}),
        ("Ann is in hall\n", "library", {"library"}),
    ],
)
def test_a_question_is_judged_among_the_rooms_that_were_surely_in_reach(before, room, rooms):
    [choice] = review(load(f"{CLASSIC}{before}Ann suggests plum, pipe, {room}: Bob shows plum\n")).choices
    assert {cards[2].key for cards in choice.scores} == rooms


def test_accusing_too_early_or_too_late_is_a_mistake():
    assert choices(BOARDLESS + "Ann accuses plum, pipe, study: right\n") == [("accusation", "mistake")]
    assert choices(BOARDLESS + SOLVED + "Bob suggests plum, pipe, hall: Dee shows\n")[1:] == [("delay", "mistake")]
    assert choices(BOARDLESS + SOLVED + "Ann accuses plum, pipe, study: right\n")[1:] == []
    assert choices(BOARDLESS + SOLVED + "Ann accuses plum, pipe, hall: wrong\n")[1:] == [("accusation", "mistake")]


@pytest.mark.parametrize(("shown", "verdict"), [("rope", "best"), ("kitchen", "weak")])
def test_a_card_that_the_asker_has_seen_is_the_one_to_show(shown, verdict):
    turns = f"Dee suggests plum, rope, hall: Ann shows rope\nDee suggests plum, rope, kitchen: Ann shows {shown}\n"
    assert choices(BOARDLESS + turns) == [("show", verdict)]


FALSE_PASS = "Ann suggests plum, pipe, hall: nobody shows\n"


@pytest.mark.parametrize(
    ("turns", "sentence"),
    [
        (FALSE_PASS + "Ann accuses plum, pipe, hall: wrong\n", "pass of Dee on turn 1 hid a card that you accused"),
        (FALSE_PASS + "Bob accuses plum, pipe, hall: wrong\n", "may have cost Bob the game"),
        (FALSE_PASS + "Bob accuses plum, pipe, study: right\n", "led you astray, and may have cost you the game"),
        ("Bob suggests green, pipe, hall: Dee shows\nend\n", "on turn 1, but it never ruled out the solution"),
        (SOLVED + "Bob accuses plum, pipe, study: right\n", "You could first have accused on turn 1."),
        ("Bob suggests plum, pipe, study: nobody shows\nend\n", "Bob had seen enough to solve it."),
        ("Bob suggests plum, pipe, hall: Dee shows\nend\n", "Nobody else seems to have been close."),
    ],
)
def test_the_story(run, turns, sentence):
    Path("g").write_text(BOARDLESS + turns + HANDS)
    assert sentence in run("cluedo review -g g").flat


def test_accuracy_over_time_is_on_the_players_page(run):
    Path("home/games").mkdir(parents=True)
    for day, first in enumerate(["Ann suggests scarlet, knife, kitchen: nobody shows\n", ""], 1):
        text = f"{BOARDLESS}date 2026-01-0{day}\n{first}{SOLVED}Ann accuses plum, pipe, study: right\n"
        Path(f"home/games/{day}.cluedo").write_text(text)
    reviewed = [run(f"cluedo review -g home/games/{day}.cluedo --json").json["accuracy"] for day in (1, 2)]
    assert [each["accuracy"] for each in run("cluedo stats --player Ann --json").json["accuracy"]] == reviewed
    assert reviewed[0] < reviewed[1] and "over the latest 2 games" in run("cluedo stats --player Ann").flat
    assert "Accuracy" not in run("cluedo stats --player Bob").flat


@pytest.mark.parametrize(
    "turn",
    [FALSE_PASS, "Ann suggests plum, pipe, hall: Dee skipped, nobody shows\n", "forgetful Dee\n" + FALSE_PASS],
    ids=["as written", "repaired", "marked afterwards"],
)
def test_an_accusation_that_seemed_certain_is_no_mistake(run, turn):
    Path("g").write_text(f"{BOARDLESS}{turn}Ann accuses plum, pipe, hall: wrong\n{HANDS}")
    assert [choice["kind"] for choice in run("cluedo review -g g --json").json["choices"]] == ["question"]


def test_it_was_never_better_to_accuse_the_wrong_solution(run):
    Path("g").write_text(
        BOARDLESS
        + FALSE_PASS
        + "Bob suggests green, rope, kitchen: Ann shows rope\nreveal envelope: plum, pipe, study\n"
    )
    assert "better to accuse" not in run("cluedo review -g g").flat


def test_hands_that_are_revealed_late_do_not_mark_down_the_advice_of_a_later_game(run):
    before = BOARDLESS + "date 2026-01-05\n" + RETURNS
    asked = ", ".join(card.key for card in advise(load(before)).recommended.cards)
    Path("g").write_text(f"{before}Ann suggests {asked}: Bob skipped, Cyd skipped, Dee skipped, nobody shows\n")
    Path("home/games").mkdir(parents=True)
    for day in (1, 2):
        Path(f"home/games/{day}.cluedo").write_text(EARLIER.format(day=day, bob="Bob"))
    assert run("cluedo review -g g --json").json["accuracy"] == 1


def test_a_game_in_play_has_no_story_yet(run):
    Path("g").write_text(BOARDLESS + "Ann suggests plum, pipe, hall: Dee shows hall\n")
    said = run("cluedo review -g g").flat
    assert "your question" in said and not any(word in said for word in ("never", "turning point", "close"))
