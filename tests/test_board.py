import pytest

from assistant.cluedo.journal import load, spell
from assistant.cluedo.rules.board import CORRIDOR, Place
from assistant.journal.refusal import Refusal
from tests.small_games import CLASSIC


def place_after(*lines):
    room, steps_left, summoned = load(CLASSIC + "\n".join(lines)).my_place
    return room and room.key, steps_left, summoned


def test_the_classic_board_has_every_distance_both_ways():
    setup = load(CLASSIC).setup
    steps, find = setup.board.steps, setup.deck.find
    assert [len(row) for row in steps.values()] == [8] * 9
    assert sum(sum(row.values()) for row in steps.values()) == 2 * 495
    assert steps[find("hall")][find("study")] == steps[find("study")][find("hall")] == 4
    assert setup.board.chance_to_walk(7) == pytest.approx(21 / 36)
    assert load(CLASSIC + "board one-die").setup.board.chance_to_walk(4) == pytest.approx(1 / 2)
    assert {room.key for room in setup.board.in_reach(Place(find("kitchen")), 7)} == {"study", "ballroom"}
    assert setup.board.in_reach(CORRIDOR, 12) == []


def test_the_edition_gives_the_board_and_a_board_needs_its_rooms():
    def board(*lines):
        return load("\n".join(["cluedo 1", "players Ann, Bob, Cyd", *lines])).setup.board

    assert board("edition french").steps and board("edition playing-cards") is None
    assert board("edition classic", "board none") is None
    modern = board("edition modern")
    assert not modern.steps and {a.key: b.key for a, b in modern.passages.items()}["garage"] == "kitchen"
    assert not board("edition secrets").passages
    own = "rooms Kitchen, Ballroom, Conservatory, Dining Room, Billiard Room, Library, Lounge, Hall, Study"
    assert len(board("suspects a, b", "weapons c, d", own, "board classic").steps) == 9
    with pytest.raises(Refusal, match="another house"):
        board("edition modern", "board classic")


def test_my_place_follows_my_questions_a_summons_and_my_own_word():
    asked, summons = "Ann suggests plum, pipe, hall: Bob shows", "Bob suggests green, pipe, study: Cyd shows"
    assert place_after() == (None, 0, False)
    assert place_after(asked, summons) == ("hall", 0, False)
    assert place_after(asked, summons, "pawn green") == ("study", 0, True)
    assert place_after("pawn plum", asked) == ("hall", 0, False)
    assert place_after(asked, "Ann is in a corridor") == (None, 0, False)
    assert place_after(asked, "Ann is in corridor: 3 to lib", "Bob is in hall") == ("library", 3, False)
    assert place_after(asked, "ann IS in Dining Room: summoned") == ("dining", 0, True)
    for wrong in ("Ann is in rope", "Ann is hall", "Ann is in hall: 3 to study", "pawn hall"):
        with pytest.raises(Refusal):
            place_after(wrong)


def test_a_player_called_after_a_suspect_plays_that_pawn():
    game = load("cluedo 1\nedition classic\nplayers Plum, Bob\nme Plum\nBob suggests plum, rope, hall: nobody shows")
    assert game.my_place == Place(game.setup.deck.find("hall"), summoned=True)


def test_the_new_keywords_reserve_no_name():
    game = load(
        "cluedo 1\nedition classic\nplayers Board, Pawn, Is\nme Pawn\nboard one-die\npawn plum\n"
        "Board has rope\npawn lacks hall\nIs has knife\nPawn is in hall\n"
    )
    assert len(game.entries) == 4 and game.setup.board.dice == 1 and game.my_place.room.key == "hall"
    assert spell(game, "Board  is in corridor : 2 to stu") == "Board is in a corridor: 2 to study"
