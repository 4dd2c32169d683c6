import random
import re
from pathlib import Path

import pytest

from assistant.cluedo import advise, review
from assistant.cluedo.advice.route import Move, Planner
from assistant.cluedo.journal import load, spell
from assistant.cluedo.rules.board import CORRIDOR, Place
from assistant.cluedo.rules.game import Game
from assistant.journal.refusal import Refusal
from benchmarks.simulation import random_game, seat
from tests.support.games import CLASSIC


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


def rooms_of(advice):
    return {hypothesis["cards"][2] for hypothesis in advice["suggestions"]}


def test_a_roll_leaves_only_the_rooms_in_reach(run):
    Path("g").write_text(CLASSIC + "pawn green\nAnn suggests plum, pipe, hall: Bob shows hall\n")
    advice = run("cluedo advise -g g --json --roll 7").json
    assert rooms_of(advice) == {"study", "library"} and advice["recommended"] in advice["suggestions"]
    assert len(run("cluedo advise -g g --json").json["suggestions"]) == 324
    assert rooms_of(run("cluedo advise -g g --json --from kitchen --roll 7").json) == {"ballroom", "study"}
    assert rooms_of(run("cluedo advise -g g --json --roll 12 --room study --room kitchen").json) == {"study"}
    short = run("cluedo advise -g g --json --roll 3").json
    assert (short["suggestions"], short["recommended"], short["move"]["how"]) == ([], None, "walk")
    assert "reaches no room. Walk towards" in run("cluedo advise -g g --roll 3").flat
    run("cluedo note -g g Bob suggests green, rope, lounge: Cyd shows")
    for start in ("", "--from lounge"):
        assert rooms_of(run(f"cluedo advise -g g --json --roll 3 {start}").json) == {"lounge", "conservatory"}
    assert "from 1 to 12" in run("cluedo advise -g g --roll 0", 1).err
    assert "--room" in run("cluedo advise -g g --from corridor --roll 7", 1).err
    assert "does not reach Kitchen" in run("cluedo advise -g g --roll 2 --room kitchen", 1).err


def test_without_distances_the_passage_is_known_and_i_pick_the_rest(run):
    run("cluedo new Ann Bob Cyd --edition modern --me Ann")
    assert rooms_of(run("cluedo advise --json --from kitchen --roll 9").json) == {"garage"}
    assert "Other rooms may be in reach" in run("cluedo advise --from kitchen --roll 9").flat
    picked = run("cluedo advise --json --from office --roll 9 --room 'bedroom garage'").json
    assert rooms_of(picked) == {"bedroom", "garage"}


def test_playing_cards_never_speaks_of_a_board(run, pipe):
    said = run("cluedo new Ann Bob Cyd --edition playing-cards --me Ann --hand 'AS 2S 3S JS AH 2H'").out
    said += run("cluedo advise").out + run("cluedo advise --roll 7", 1).err
    said += pipe("cluedo play", ["QS 4S 3H b 4S", "b: KS 5S 5H c", "c: KS 5S 6H b", "entrée", "7"]).out
    assert not re.search("(?i)board|pawn|corridor|passage|each room|dice", said)


def test_the_headline_and_the_table_agree_on_each_room():
    setup = seat(4)
    for turns in range(0, 20, 4):
        advice = advise(Game(setup, tuple(random_game(setup, turns, random.Random(turns))[1])))
        assert tuple(advice.by_room) == setup.deck.categories[2]
        assert advice.recommended == advice.by_room[advice.route.move.room]
        for room in list(advice.by_room)[::4]:
            assert advise(advice.findings.game, [room]).recommended == advice.by_room[room]


def planner(**worth):
    setup = load(CLASSIC).setup
    rooms = {room: worth.get(room.key, 0.1) for room in setup.deck.categories[2]}
    return Planner(setup.board, rooms, patience=0.5), setup.deck.find


def test_a_room_counts_for_what_it_brings_near():
    plan, find = planner(lounge=1, conservatory=1, library=1.2)
    assert plan.after_the_roll(Place(find("hall")), 8).move == Move("enter", find("lounge"))
    plan, find = planner(lounge=1, library=1.2)
    assert plan.after_the_roll(Place(find("hall")), 8).move == Move("enter", find("library"))


def test_before_the_roll_it_stays_takes_the_passage_or_rolls():
    plan, find = planner(kitchen=1, study=0.9)
    assert plan.before_the_roll(Place(find("kitchen"), summoned=True)).move.how == "stay"
    assert plan.before_the_roll(Place(find("kitchen"))).move == Move("passage", find("study"))
    plan, find = planner(library=1)
    route = plan.before_the_roll(Place(find("study")))
    assert route.move == Move("roll", find("library"), 7)
    assert route.by_roll[0] == (range(7, 13), Move("enter", find("library")))


def test_the_prompt_advises_whoever_asked_last_and_takes_a_word_for_my_place(pipe):
    Path("g").write_text(CLASSIC)
    said = pipe("cluedo play -g g", ["b: plu rop hal c"]).flat
    assert "Cyd shows" in said and "Ask:" in said.rpartition("Cyd shows")[2]
    said = pipe("cluedo play -g g", ["hall", "4", "couloir", "convoqué au hall", "pawn plum", "reach study"]).flat
    assert "You are in the Hall." in said and "to the Study" in said and "You are summoned to the Hall." in said
    assert Path("g").read_text().endswith("Ann is in hall\nAnn is in a corridor\nAnn is in hall: summoned\npawn plum\n")


def test_the_review_compares_my_question_with_those_in_its_room():
    turn = "Ann suggests scarlet, knife, hall: Bob shows\n"
    assert review(load(CLASSIC + turn)).turns[0].judged.most_informative.cards[2].key == "hall"
    without_board = review(load(CLASSIC + "board none\n" + turn))
    assert without_board.turns[0].judged.most_informative.cards[2].key != "hall"


def test_a_summons_lapses_once_a_round_has_passed(run):
    summons = ["pawn plum", "Bob suggests plum, pipe, lounge: Dee shows", "Cyd suggests green, pipe, hall: Dee shows"]
    again = "Bob suggests green, pipe, study: Dee shows"
    assert place_after(*summons) == ("lounge", 0, True) and place_after(*summons, again) == ("lounge", 0, False)
    Path("g").write_text(CLASSIC + "\n".join([*summons, again]))
    assert "You were in the Lounge over a round ago." in run("cluedo advise -g g").flat


def test_the_prompt_says_what_to_type_next(pipe):
    Path("g").write_text(CLASSIC)
    said = pipe("cluedo play -g g", ["7", "halll", "ballroom", "2", "kitchen", "3", "2 vers le hall"])
    assert '"reach hall study"' in " ".join(said.err.split()) and '"halll" is not understood' in said.err
    assert re.search(r'2 steps will be left.*"2 to con" notes', said.flat)
    assert re.search("With this roll: Walk towards .* give up the roll: Take the secret passage", said.flat)
    assert "notes that you are on your way" in said.flat
    assert Path("g").read_text().endswith("Ann is in a corridor: 2 to hall\n")


def test_a_roll_gets_its_own_room_and_question_even_where_staying_is_better(run):
    run('cluedo new Ann Bob Cyd --me Ann --pawn plum --hand "scarlet, green, knife, rope, kitchen, conservatory"')
    run("cluedo note Bob lacks lounge")
    run("cluedo suggest Bob plum pipe lounge --refuter Cyd")
    said = run("cluedo advise --roll 4").flat
    assert re.search(
        r"With this roll: Go to the (Dining Room)\. Ask: [^:]*, \1\. Better still.*Stay in the Lounge", said
    )


def test_a_roll_gets_its_own_room_and_question_even_where_the_passage_is_better(run):
    run('cluedo new Ann Bob Cyd --me Ann --pawn plum --hand "scarlet, green, knife, rope, kitchen, hall"')
    run("cluedo suggest Bob plum pipe lounge --refuter Cyd")
    said = run("cluedo advise --roll 4").flat
    assert re.search(
        r"With this roll: Go to the (Dining Room)\. Ask: [^:]*, \1\. Better still.*passage to the Cons", said
    )
