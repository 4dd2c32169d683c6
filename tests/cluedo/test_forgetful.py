"""A player who is marked as one who forgets to show a card."""

import random
from collections import Counter
from pathlib import Path

import pytest

from assistant.cluedo import advise, deduce, load, review
from assistant.cluedo.explain.grounds import grounds
from assistant.cluedo.reading.weights import FORGETS, STUCK, weighed
from assistant.cluedo.rules.game import Game
from benchmarks.simulation import journal, random_game, seat
from tests.support.games import CLASSIC
from tests.support.small_games import small_game

UNREFUTED = CLASSIC + "Ann suggests plum, revolver, hall: nobody shows\n"


def test_the_grid_is_that_of_the_journal_with_their_passes_skipped():
    for seed in range(12):
        setup = seat(3 + seed % 3)
        game = Game(setup, tuple(random_game(setup, 30, random.Random(seed))[1]))
        skipped = game.without(fact for fact in game.passes if fact.owner == "Bob")
        assert skipped.entries != game.entries
        marked, missed = deduce(load(journal(game) + "forgetful Bob")), deduce(load(journal(skipped)))
        assert marked.to_json() | {"check": []} == missed.to_json() | {"check": []}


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
            hand = {card for card in deal if deal[card] == "Bob"}
            in_sight = [(1 - STUCK, hand), *((STUCK / len(hand), hand - {stuck}) for stuck in hand)]
            for chance, seen in in_sight:
                odds[small.solution(deal)] += chance * FORGETS ** sum(bool(seen & cards) for _line, cards in turns)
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
        assert "If the passes of Cyd are right" in said and "has anyone got Professor Plum, Revolver or Hall?" in said
        assert "is certain" not in said and "Accuse:" not in said and "settle" not in said
    accuse = run("cluedo advise -g g --json").json["accuse"]
    exact = run("cluedo sheet -g g --json").json["likeliest"][0]["odds"]
    assert accuse["cards"] == ["plum", "revolver", "hall"] and exact == accuse["odds"] < accuse["estimate"] < 1
    assert "Accuse: Professor Plum" in run("cluedo confirm -g g").out


def test_passes_that_are_repeated_soon_add_nothing():
    def estimate(times):
        game = load(CLASSIC + "forgetful Cyd\n" + "Ann suggests plum, revolver, hall: nobody shows\n" * times)
        holders, weights = weighed(game, 20000)
        return weights @ (holders[game.setup.deck.place[game.setup.deck.find("hall")]] == 0)

    assert estimate(1) < estimate(3) == pytest.approx(estimate(9), abs=0.005) and estimate(9) < 0.9


def test_a_pass_that_is_known_to_be_false_is_no_clash_and_shows_in_the_review():
    game = load(UNREFUTED + "forgetful Cyd\nCyd has hall\nreveal Cyd: hall")
    assert grounds(game) is None and advise(game).guess.odds < 0.5
    assert review(game).to_json()["false_answers"] == [{"line": 7, "player": "Cyd"}]


def test_passes_that_cannot_all_be_true_leave_two_solutions(run):
    turns = "Ann suggests green, revolver, library: nobody shows\nAnn suggests white, revolver, library: nobody shows\n"
    Path("g").write_text(CLASSIC + "forgetful Cyd\n" + turns)
    for view in ("sheet", "advise"):
        said = run(f"cluedo {view} -g g").flat
        assert "Cyd must have forgotten to show a card" in said and "If the passes" not in said
        assert "the solution is Mrs. White or Mr. Green, Revolver, Library." in said


def test_no_estimate_is_near_certainty_for_the_reported_stuck_card(run, cases):
    answer = run(["cluedo", "advise", "--json", "-g", cases / "reports/stuck-card-forgetful-99.cluedo"]).json
    assert "wrench" in answer["accuse"]["cards"] and answer["accuse"]["estimate"] < 0.93


def test_forgetful_is_offered_after_a_repair_and_follows_a_name(run):
    run("cluedo new Ann Bob Cyd Dee")
    assert "forgetful" not in run("cluedo suggest Bob green pipe hall --refuter Ann --skipped Dee").err
    assert '"forgetful Cyd"' in run("cluedo note Cyd has hall --repair 1").err
    assert "May forget to show a card: Cyd." in run("cluedo note Cyd est distrait").flat
    run("cluedo rename Cyd Max")
    assert "May forget to show a card: Max." in run("cluedo new --again").flat
    assert "Bob, Dee" in run("cluedo new Ann Bob Dee --forgetful dee --forgetful b").flat.partition("May forget")[2]


def test_a_forgetful_player_can_be_trusted_again(pipe):
    Path("g").write_text(UNREFUTED)
    pipe("cluedo play -g g", ["forgetful Bob", "Bob forgets", "forgetful Cyd", "trust Bob"])
    assert load(Path("g").read_text()).setup.forgetful == ("Cyd",)
