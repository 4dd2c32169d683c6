"""A card of a question that I did not catch: all that follows is kept, and nothing more."""

import itertools
import random
from pathlib import Path

import pytest

from assistant.cluedo import deduce, load
from assistant.cluedo.analysis import Question
from assistant.cluedo.play import CluedoPlay
from assistant.storage.files import Files
from tests.support.games import BOARDLESS, CLASSIC
from tests.support.small_games import small_game, tally


def with_unheard_cards(seed):
    """A small game, some more questions with cards left out, and the deals in which some whole question fits each."""
    game, rng = small_game(seed, entries=seed % 3), random.Random(seed)
    deals, lines = game.deals(), list(game.lines)
    truth, askers = rng.choice(deals), [p for p in game.players if not any(f"{p} accuses" in line for line in lines)]

    def answers(deal, asker, cards):
        holders = [player for player in game.answering(asker) if any(deal[card] == player for card in cards)]
        return holders if game.everyone else holders[:1]

    for _ in range(3):
        asker, cards = rng.choice(askers), [rng.choice(category) for category in game.categories]
        heard = [card if rng.random() < 0.6 else "?" for card in cards]
        shown = answers(truth, asker, cards)
        lines.append(f"{asker} suggests {', '.join(heard)}: {', '.join(f'{p} shows' for p in shown) or 'nobody shows'}")
        options = [category if card == "?" else [card] for card, category in zip(heard, game.categories, strict=True)]
        questions = list(itertools.product(*options))
        deals = [deal for deal in deals if any(answers(deal, asker, question) == shown for question in questions)]
    return game, "\n".join(lines), deals


def test_the_deals_are_exactly_those_in_which_some_question_gets_that_answer():
    games = [each for each in map(with_unheard_cards, range(250)) if not each[0].everyone]
    assert sum("?" in text for _game, text, _deals in games) > 100
    for _game, text, deals in games:
        count = deduce(load(text)).count
        counted = {(card, owner): n for card, owners in count.by_card.items() for owner, n in owners.items() if n}
        assert (count.deals, counted) == (len(deals), tally(deals)), text


def test_where_everyone_answers_no_deal_that_fits_is_lost():
    games = [each for each in map(with_unheard_cards, range(400)) if each[0].everyone]
    assert sum(line.count("shows") > 1 and "?" in line for _g, text, _d in games for line in text.splitlines()) > 20
    for _game, text, deals in games:
        by_card = deduce(load(text)).count.by_card
        assert all(by_card[card][owner] >= n for (card, owner), n in tally(deals).items()), text


@pytest.mark.parametrize(
    ("answers", "cards"),
    [("Cyd shows, Dee shows", "plum, ?, ?"), ("Cyd shows, Dee shows", "plum, ?, hall"), ("Cyd shows", "plum, ?, hall")],
)
def test_one_unheard_card_explains_only_one_answer(answers, cards):
    found = deduce(load(f"{CLASSIC}rules everyone-answers\nBob suggests {cards}: {answers}\n"))
    both_hidden = any({"plum", "hall"} <= {card.key for card in solution.cards} for solution in found.solutions)
    assert both_hidden == (answers.count("shows") <= cards.count("?"))


@pytest.mark.parametrize(
    "typed",
    [
        "b: gre ? hal d",
        "b: hal gre ? d",
        "Bob suggests green ? hall: Dee shows",
        "Bob suggests ?, hall, gre: d shows",
    ],
)
def test_it_is_typed_as_a_question_mark(pipe, typed):
    Path("g").write_text(CLASSIC)
    said = pipe("cluedo play -g g", [typed]).flat
    assert Path("g").read_text() == CLASSIC + "Bob suggests green, ?, hall: Dee shows\n"
    assert "Bob suggests Mr. Green, ?, Hall. Cyd passes." in said


def test_it_is_filled_in_by_a_correction_or_by_the_card_that_is_shown(run):
    Path("g").write_text(CLASSIC)
    run("cluedo suggest Bob green ? hall --refuter Dee -g g")
    run("cluedo edit 7 b: gre pip hal d -g g")
    run("cluedo suggest Dee green ? hall --refuter Ann:rope -g g")
    run("cluedo suggest Dee green ? hall --refuter Ann -g g")
    assert Path("g").read_text().removeprefix(CLASSIC).splitlines() == [
        "Bob suggests green, pipe, hall: Dee shows",
        "Dee suggests green, rope, hall: Ann shows rope",
        "Dee suggests green, ?, hall: Ann shows",
    ]


@pytest.mark.parametrize("line", ["Bob suggests green, ?, plum: Dee shows", "Bob suggests green, ?: Dee shows"])
def test_a_question_still_has_three_cards(run, line):
    Path("g").write_text(CLASSIC)
    assert "one suspect, one weapon and one room" in run(["cluedo", "note", line, "-g", "g"], 1).err


@pytest.mark.parametrize("table", [CLASSIC + "pawn green\n", BOARDLESS + "forgetful Dee\n"])
@pytest.mark.parametrize("command", ["advise", "read", "review", "why hall --owner Cyd", "sheet"])
def test_every_question_about_the_game_is_answered(run, table, command):
    turns = ["Bob suggests green, pipe, ?: Dee shows", "Cyd suggests ?, ?, ?: Bob shows"]
    turns += ["Ann suggests ?, wrench, hall: Dee shows", "Dee suggests plum, ?, kitchen: Ann shows kitchen"]
    Path("g").write_text(table + "\n".join(turns))
    assert run(f"cluedo {command} -g g").out


@pytest.mark.parametrize("turn", ["plum, ?, ?: Cyd shows, Dee shows, Ann shows", "plum, ?, hall: Cyd shows, Dee shows"])
def test_a_proof_says_what_the_number_of_answers_shows(run, turn):
    table = "cluedo 1\nedition classic\nplayers Ann, Bob, Cyd, Dee\nrules everyone-answers\nenvelope has hall\n"
    Path("g").write_text(f"{table}Bob suggests {turn}\n")
    assert "than an unheard card explains" in run("cluedo why plum --owner envelope -g g").flat


def test_the_prompt_does_not_call_a_card_my_only_one_while_another_is_unheard():
    Path("g").write_text(CLASSIC)
    analysis = CluedoPlay(Files(), "g").analysis
    scarlet, wrench, hall = map(analysis.game.setup.deck.find, ("scarlet", "wrench", "hall"))
    assert analysis.preview(Question("Dee", (scarlet, wrench, hall))).to_show.reason == "only"
    assert analysis.preview(Question("Dee", (scarlet, hall))).to_show is None


def test_a_question_mark_alone_and_a_turn_number_for_a_line_number_are_refused_with_their_causes(pipe):
    Path("g").write_text(CLASSIC)
    said = pipe("cluedo play -g g", ["b: whi wre stu ?", "edit 1 b: gre rop lou c"])
    assert 'Put the "?" after the name' in said.err and "Line 1 is no entry" in said.err
    assert Path("g").read_text() == CLASSIC
