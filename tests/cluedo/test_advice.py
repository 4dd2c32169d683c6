import math
import random
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

import pytest

from assistant.cluedo.advice.adviser import Prospects, advise
from assistant.cluedo.journal import load
from assistant.cluedo.reading.grids import CAREFUL, CASUAL
from assistant.cluedo.reading.reading import Curve
from assistant.cluedo.rules.entries import Suggestion
from assistant.cluedo.rules.game import Game
from benchmarks.accusing import Noted, tried
from benchmarks.advice import exact_bits
from benchmarks.arena import Match, Table, play, wilson
from benchmarks.heroes import quick
from benchmarks.players import Logic
from benchmarks.simulation import random_game, seat
from benchmarks.threat import fit, observe
from tests.support.games import CLASSIC
from tests.support.small_games import small_game


def entropy(weights):
    total = sum(weights.values())
    return -sum(weight / total * math.log2(weight / total) for weight in weights.values())


def plain_worth(small, deals, cards):
    """Bits and the chance to solve, by playing the question out in every deal."""
    outcomes = defaultdict(Counter)
    for deal in deals:
        hands = [[(player, card) for card in cards if deal[card] == player] for player in small.answering("Ann")]
        hands = [hand for hand in hands if hand][: None if small.everyone else 1]
        for shown in product(*hands):
            outcomes[shown][small.solution(deal)] += 1 / math.prod(map(len, hands)) / len(deals)
    after = sum(sum(left.values()) * entropy(left) for left in outcomes.values())
    solves = sum(sum(left.values()) for left in outcomes.values() if len(left) == 1)
    return entropy(Counter(map(small.solution, deals))) - after, solves


def test_advice_on_few_deals_is_exact_under_every_house_rule():
    checked = 0
    for seed in range(70):
        small = small_game(seed, entries=2)
        game, deals = load(small.text), small.deals()
        if "Ann" in game.still_in:
            advice = advise(game)
            assert advice.reading.deals.complete
            assert len(advice.suggestions) == math.prod(map(len, small.categories))
            assert 0 <= advice.threat < 1
            for hypothesis in advice.suggestions:
                expected = plain_worth(small, deals, [card.key for card in hypothesis.cards])
                assert (hypothesis.bits, hypothesis.solves) == pytest.approx(expected, abs=1e-5)
                checked += 1
    assert checked > 800


@pytest.mark.parametrize(
    ("players", "turns", "rules"),
    [(3, 0, ()), (6, 6, ()), (4, 3, ("everyone-answers",)), (6, 2, ("everyone-answers",))],
)
def test_drawn_bits_are_within_a_twentieth_of_the_exact_ones(players, turns, rules):
    setup = seat(players, rules=rules)
    game = Game(setup, tuple(random_game(setup, turns, random.Random(0))[1]))
    advice = advise(game)
    assert not advice.reading.deals.complete
    for hypothesis in advice.suggestions[::160]:
        assert hypothesis.bits == pytest.approx(exact_bits(game, hypothesis.cards), abs=0.05)


def test_advise_ranks_every_hypothesis_the_same_way_each_time(run):
    Path("g").write_text(CLASSIC + "Bob suggests green, pipe, hall: Dee shows\n")
    advice = run("cluedo advise -g g --json").json
    bits = [hypothesis["bits"] for hypothesis in advice["suggestions"]]
    assert len(bits) == 324 and bits == sorted(bits, reverse=True) and bits[-1] == 0
    assert advice == run("cluedo advise -g g --json").json and advice["accuse"]["now"] is False
    near = run("cluedo advise -g g --json --room hall --room study").json
    assert {h["cards"][2] for h in [*near["suggestions"], near["recommended"]]} == {"hall", "study"}
    said = run("cluedo advise -g g").flat
    assert "best in each room" in said and "accus" not in said
    said = run("cluedo advise -g g --details").flat
    assert "an estimate" in said and "Do not accuse yet" in said
    assert "not a room" in run("cluedo advise -g g --room rope", 1).err


def test_accuse_at_once_when_certain_and_at_a_risk_when_others_are_close(run):
    Path("g").write_text(CLASSIC + "Ann suggests plum, pipe, hall: nobody shows\n")
    accuse = run("cluedo advise -g g --json").json["accuse"]
    assert (accuse["cards"], accuse["odds"], accuse["now"]) == (["plum", "pipe", "hall"], 1, True)
    two_left = CLASSIC + "envelope has plum, pipe\nenvelope has one of hall, study\n"
    Path("g").write_text(two_left)
    assert run("cluedo advise -g g --json").json["accuse"]["now"] is False
    small = "cluedo 1\nsuspects a, b\nweapons c, d\nrooms e, f, g\nplayers Ann, Bob, Cyd, Dee\nme Ann\nhand Ann: a\n"
    others = "board none\nBob suggests b, c, e: Cyd shows\nDee suggests a, d, f: Ann shows a\n"
    Path("g").write_text(small + others + "Ann suggests a, d, f: Bob shows f\n")
    accuse = run("cluedo advise -g g --json").json["accuse"]
    assert accuse["now"] is True and accuse["odds"] == 0.5 and accuse["threat"] > 0.6
    assert "at a risk" in run("cluedo advise -g g").out


def test_answer_prefers_a_card_that_the_asker_has_seen(run):
    Path("g").write_text(CLASSIC + "Dee suggests plum, rope, hall: Ann shows rope\n")
    assert run("cluedo answer Dee scarlet rope kitchen -g g --json").json == {"card": "rope", "reason": "seen"}
    assert "pass" in run("cluedo answer Dee plum pipe hall -g g").out
    assert "Show Knife" in run("cluedo answer Dee plum knife hall -g g").out
    Path("g").write_text(CLASSIC)
    assert run("cluedo answer Bob scarlet rope kitchen -g g --json").json == {"card": "kitchen", "reason": "least"}


def test_an_onlooker_is_told_why_there_is_no_advice(run):
    run("cluedo new Ann Bob Cyd")
    assert "me Ann" in run("cluedo advise", 1).err
    assert "your hand" in run("cluedo answer Bob plum pipe hall", 1).err


def test_the_fit_finds_the_curve_that_made_the_record():
    true, record = Curve(1.5, 0.9), Counter()
    for left in range(2, 100):
        record[left, True] = round(100_000 * float(true.chance(left)))
        record[left, False] = 100_000 - record[left, True]
    assert fit(record) == pytest.approx(true, rel=0.05)
    for kind, grid in (("logic", CAREFUL), ("paper", CASUAL)):
        assert sum(won for _left, won in observe(Match(4, kind), grid, 0)) == 3


def test_a_rule_for_accusing_is_tried_on_the_chances_that_were_noted():
    unsure, sure = Prospects(0.4, 0.7, 0.3), Prospects(0.9, 1, 0.3)
    games = [Noted([(unsure, False), (sure, True)], won_by_waiting=False), Noted([], won_by_waiting=True)]
    outcomes = [tried(lambda prospects, least=least: prospects.now > least, games) for least in (0.3, 0.8, 0.95)]
    assert outcomes == [(0.5, 0.5), (1, 0), (0.5, 0)]


def test_the_arena_repeats_and_the_adviser_beats_paper():
    quickly = quick(600)
    results = [play(Match(4, "paper", quickly), seed) for seed in range(8)]
    assert sum(result.won for result in results) >= 5
    assert results[:2] == [play(Match(4, "paper", quickly), seed) for seed in range(2)]
    assert play(Match(3, "logic", quickly), 0) == play(Match(3, "logic", quickly), 0)
    assert wilson(50, 100) == pytest.approx((0.404, 0.596), abs=0.001)


def test_on_a_board_every_question_is_asked_in_a_room_that_the_pawn_could_reach():
    for hero, seed in product(("adviser", "walker"), range(2)):
        table = Table(Match(4, "logic", quick(600), hero, "classic"), seed)
        table.play()
        game = table.seats[table.hero].game
        mine = [turn for turn in game.entries if isinstance(turn, Suggestion) and turn.asker == table.hero]
        assert mine
        for turn in mine:
            place, room = game.upto(turn.line - 1).my_place, turn.cards[2]
            assert room in game.setup.board.without_a_roll(place) or game.setup.board.steps_from(place)[room] <= 12


def test_a_walker_who_knows_the_room_leaves_a_passage_whose_rooms_a_neighbour_shows():
    text = CLASSIC.replace("kitchen", "library") + "envelope has hall\nBob has kitchen, study\nAnn is in kitchen\n"
    walker = Logic(load(text).setup, load(text).my_hand.cards, None)
    walker.game = load(text)
    assert walker.move(12).room.key in ("hall", *(card.key for card in walker.hand))


def test_the_adviser_is_not_misled_by_a_marked_player_who_forgets_half_the_time(monkeypatch):
    monkeypatch.setattr("benchmarks.arena.FORGETS", 0.5)
    outcomes = [play(Match(3, "paper", quick(300), forgetful=True), seed) for seed in range(8)]
    assert any(each.won for each in outcomes) and not any(each.accused_wrongly for each in outcomes)
