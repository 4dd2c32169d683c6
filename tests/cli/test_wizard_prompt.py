"""Wizard's prompt asks no more than it must, and says back what it took."""

from pathlib import Path

from assistant.wizard import load

START = "wizard 1\nplayers Ann, Bob, Cyd, Dee\ndealer Ann\nschedule 2, 3\n"


def game():
    return load(Path("g").read_text())


def test_it_asks_for_the_schedule_and_goes_back(pipe):
    result = pipe("wizard play -g g", ["Ann Bob Cyd", "Bob", "back", "", "maximus", "back", "", "lots", "tournoi"])
    assert "usual 5 rounds" in result.out and "usual 20 rounds" in result.out and '"lots"' in result.err
    assert (game().schedule[:2], game().first_dealer, game().variants) == ((2, 4), 2, frozenset())


def test_a_whole_round_takes_two_lines(pipe):
    Path("g").write_text(START)
    result = pipe("wizard play -g g", ["2 0 1", "2 0 1 0", "1, 0, 1, 0", "red", "2", "a 0 d 1", "1", "Cyd 2 Ann 1"])
    assert (
        "in this order: Ann, Bob, Cyd, Dee" in result.out and "one number each for Ann, Bob, Cyd and Dee" in result.err
    )
    assert "Bids: Bob 0, Cyd 1, Dee 0, Ann 2." in result.out and "Round 2, bids: Ann 0, Dee 1." in result.out
    assert [(played.bids, played.tricks) for played in game().rounds] == [
        ((2, 0, 1, 0), (1, 0, 1, 0)),
        ((0, 1, 2, 1), (1, 0, 2, 0)),
    ]
    assert result.flat.count("*1/0 is the dealer") == 1


def test_it_stops_asking_once_the_tricks_are_given_out(pipe):
    Path("g").write_text(START + "bids 0 0 0 0\n")
    asked = [line for line in pipe("wizard play -g g", ["1", "1", "back"]).out.splitlines() if "Tricks of" in line]
    assert asked == ["Tricks of Bob:", "Tricks of Cyd:", "Tricks of Cyd:"]


def test_secret_bids_do_not_go_on_one_line(pipe):
    Path("g").write_text(START + "variants hidden-bids\n")
    assert "whole number" in pipe("wizard play -g g", ["", "1 0 0 0"]).err and not game().current.has_a_bid


def test_someone_joins_at_the_prompt_and_back_takes_it_back(pipe):
    Path("g").write_text(START)
    result = pipe("wizard play -g g", ["Zed leaves", "Eve joins after Ann", "back", "Bob part", "", "2"])
    assert '"Zed" is none of' in result.err and "Ann deals 2 cards; Cyd bids" in result.out
    orders = [line.partition("order: ")[2] for line in result.out.splitlines() if "order: " in line]
    assert orders == ["Ann, Bob, Cyd, Dee.", "Ann, Eve, Bob, Cyd, Dee.", "Ann, Bob, Cyd, Dee.", "Ann, Cyd, Dee."]
    assert game().current.bids == (None, None, 2, None)


def test_a_rematch_at_the_prompt(pipe):
    Path("g").write_text(START + "end\n")
    assert "Round 1 of 2: Bob deals" in pipe("wizard play -g g", ["again"]).out


def test_the_tricks_may_answer_the_question_for_the_cloud(pipe):
    Path("g").write_text(START + "variants cloud, witch\n")
    pipe("wizard play -g g", ["1 1 1 1", "1 1 0 0", "1 1 1 1", "Ann +1, Bob -1", "2 1 0 0"])
    assert [played.bids for played in game().rounds] == [(1, 1, 1, 1), (2, 0, 1, 1)]
