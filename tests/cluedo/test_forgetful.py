"""A player who forgets to show a card, and the passes on which an accusation rests."""

import random
from collections import Counter
from pathlib import Path

import pytest

from assistant.cluedo import advise, deduce, load, review
from assistant.cluedo.explain.grounds import grounds
from assistant.cluedo.reading.weights import FORGETS, weighed
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import certainties
from benchmarks.simulation import journal, random_game, seat
from tests.small_games import CLASSIC, small_game

UNREFUTED = CLASSIC + "Ann suggests plum, revolver, hall: nobody shows\n"


def test_the_grid_is_that_of_the_journal_with_their_passes_skipped():
    for seed in range(12):
        setup = seat(3 + seed % 3)
        game = Game(setup, tuple(random_game(setup, 30, random.Random(seed))[1]))
        skipped = game.without(fact for fact in game.passes if fact.owner == "Bob")
        assert skipped.entries != game.entries
        assert deduce(load(journal(game) + "forgetful Bob")).to_json() == deduce(load(journal(skipped))).to_json()


@pytest.mark.parametrize("most", [5000, 150])
def test_a_deal_weighs_less_for_each_pass_that_it_breaks(most):
    turns = [
        ("Ann suggests s0, w0, r0: nobody shows", {"s0", "w0", "r0"}),
        ("Ann suggests s1, w0, r1: nobody shows", {"s1", "w0", "r1"}),
    ]
    small = next(game for seed in range(500) if _is_plain(game := small_game(seed, entries=0)))
    odds = Counter()
    for deal in small.all_deals:
        if not any(deal[card] == "Cyd" for _line, cards in turns for card in cards):
            slips = sum(any(deal[card] == "Bob" for card in cards) for _line, cards in turns)
            odds[small.solution(deal)] += FORGETS**slips
    game = load(small.text + "forgetful Bob\n" + "\n".join(line for line, _cards in turns))
    holders, weights = weighed(game, most)
    cards = [game.setup.deck.find(key) for key in max(odds, key=odds.get)]
    estimate = weights @ (holders[[game.setup.deck.place[card] for card in cards]] == 0).all(axis=0)
    margin = 1e-9 if most > deduce(game).deals else 0.02
    assert estimate == pytest.approx(max(odds.values()) / odds.total(), abs=margin)


def _is_plain(small):
    return len(small.players) == 3 and len(small.lines) == 6 and all(len(cards) == 3 for cards in small.categories)


def test_nothing_that_rests_on_their_pass_is_called_certain(run):
    Path("g").write_text(UNREFUTED + "forgetful Cyd\n")
    for view in ("advise", "sheet"):
        said = run(f"cluedo {view} -g g").flat
        assert (
            "If the passes of Cyd are right" in said
            and "Ask Cyd again: none of Professor Plum, Revolver, Hall?" in said
        )
        assert "is certain" not in said and "Accuse:" not in said and "settle" not in said
    accuse = run("cluedo advise -g g --json").json["accuse"]
    exact = run("cluedo sheet -g g --json").json["likeliest"][0]["odds"]
    assert accuse["cards"] == ["plum", "revolver", "hall"] and exact == accuse["odds"] < accuse["estimate"] < 1
    assert "Accuse: Professor Plum" in run("cluedo confirm Cyd -g g").out


def test_passes_that_keep_agreeing_make_a_solution_likely_enough_to_accuse():
    once = advise(load(UNREFUTED + "forgetful Cyd"))
    thrice = advise(load(UNREFUTED + "forgetful Cyd\n" + "Bob suggests plum, revolver, hall: nobody shows\n" * 2))
    assert not once.accuse_now and thrice.accuse_now and not thrice.findings.solved
    assert [len(check.passes) for check in grounds(thrice.findings.game).checks] == [1, 1]


def test_a_pass_that_is_known_to_be_false_is_no_clash_and_shows_in_the_review():
    game = load(UNREFUTED + "forgetful Cyd\nCyd has hall\nreveal Cyd: hall")
    assert grounds(game) is None and advise(game).guess.odds < 0.5
    assert review(game).to_json()["false_answers"] == [{"line": 7, "player": "Cyd"}]


def test_only_the_passes_without_which_the_solution_is_open_are_named():
    named = 0
    for seed in range(10):
        setup = seat(3 + seed % 3)
        whole = Game(setup, tuple(random_game(setup, 90, random.Random(seed))[1]))
        game = next(whole.upto(e.line) for e in whole.entries[20::5] if certainties(whole.upto(e.line)).solved)
        needed = {fact for fact in game.passes if not certainties(game.without([fact])).solved}
        assert {fact for check in grounds(game).checks for fact in check.passes} == needed
        named += len(needed)
    assert named > 10


def test_asking_again_notes_either_answer(run):
    Path("g").write_text(CLASSIC + "Bob lacks plum, revolver, hall\nDee lacks plum\n")
    said = run("cluedo suggest Ann plum revolver hall --nobody -g g").flat
    assert "Ask Bob" not in said and "Ask Dee again: none of Revolver, Hall?" in said
    assert "Ask Cyd" not in run("cluedo confirm Cyd -g g").out
    said = run("cluedo confirm Dee --has-one -g g").flat
    assert "No longer certain" in said and '"forgetful Dee"' in said
    assert (
        Path("g")
        .read_text()
        .endswith("Dee skipped, nobody shows\nCyd lacks plum, revolver, hall\nDee has one of revolver, hall\n")
    )
    assert "no pass to ask" in run("cluedo confirm -g g", 1).err


def test_forgetful_is_offered_after_a_repair_and_follows_a_name(run):
    run("cluedo new Ann Bob Cyd Dee")
    assert "forgetful" not in run("cluedo suggest Bob green pipe hall --refuter Ann --skipped Dee").out
    assert '"forgetful Cyd"' in run("cluedo note Cyd has hall --repair 1").flat
    assert "May forget to show a card: Cyd." in run("cluedo note Cyd est distrait").flat
    run("cluedo rename Cyd Max")
    assert "May forget to show a card: Max." in run("cluedo new --again").flat
    assert "Bob, Dee" in run("cluedo new Ann Bob Dee --forgetful dee --forgetful b").flat.partition("May forget")[2]


@pytest.mark.parametrize(
    ("earlier", "typed"),
    [
        ("", "Bob has one"),
        ("Bob leaves", "Bob en a une"),
        ("Ann suggests plum, revolver, hall: nobody shows", "confirm Bob --has-one"),
    ],
)
def test_anyone_who_passed_may_own_up(pipe, earlier, typed):
    Path("g").write_text(UNREFUTED + earlier)
    pipe("cluedo play -g g", ["Cyd n'en a aucune", typed])
    text = Path("g").read_text()
    assert text.endswith("Cyd lacks plum, revolver, hall\nBob has one of plum, revolver, hall\n")
    assert not deduce(load(text)).solved


def test_a_forgetful_player_can_be_trusted_again(pipe):
    Path("g").write_text(UNREFUTED)
    pipe("cluedo play -g g", ["forgetful Bob", "Bob forgets", "forgetful Cyd", "trust Bob"])
    assert load(Path("g").read_text()).setup.forgetful == ("Cyd",)
