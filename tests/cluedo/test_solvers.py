"""Both solvers against brute force, the library's own solver, and each other."""

import json
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from assistant.cluedo.explain.clashes import Clash
from assistant.cluedo.explain.lines import is_true
from assistant.cluedo.journal import load, replay
from assistant.cluedo.rules.deck import custom_deck
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve import budgets, counting
from assistant.cluedo.solve.arrays import tally_with_arrays
from assistant.cluedo.solve.drawing import draw_from
from assistant.cluedo.solve.findings import certainties, deduce, forget_the_positions, fraction
from assistant.cluedo.solve.layers import plan
from assistant.cluedo.solve.model import model
from assistant.cluedo.solve.search import Search, find_deal, position_of
from assistant.cluedo.solve.tables import Tables
from benchmarks.limits import tangle
from benchmarks.simulation import NAMES, journal, random_game, seat
from tests.support.games import CLASSIC
from tests.support.small_games import small_game, tally


@pytest.mark.parametrize("honest", [True, False])
def test_counts_and_marks_match_brute_force(honest, monkeypatch):
    def counted(game, *, with_arrays):
        monkeypatch.setattr(budgets, "WORTH_ARRAYS", -1 if with_arrays else 10**9)
        return model(game.setup, game.facts, counting.CountingSolver()).getSolution()

    for seed in range(250):
        small = small_game(seed, honest=honest)
        deals, game = small.deals(), replay(small.lines, check=False)
        count, deal = counted(game, with_arrays=False), find_deal(game.setup, game.facts)
        assert count == counted(game, with_arrays=True), small.text
        if not deals:
            assert count is None and deal is None, small.text
            continue
        assert count.deals == len(deals), small.text
        cells = {(card, owner): n for card, owners in count.by_card.items() for owner, n in owners.items() if n}
        assert cells == tally(deals), small.text
        assert count.by_solution == Counter(map(small.solution, deals)), small.text
        assert {card: "up" if f"face-up {card}" in small.lines else deal[card] for card in deal} in deals, small.text
        marks = certainties(game).possible
        assert {(card.key, owner) for card in marks for owner in marks[card]} == set(cells), small.text


def test_the_stock_solver_lists_the_same_deals():
    for seed in range(60):
        small = small_game(seed, honest=seed % 3 > 0)
        game = replay(small.lines, check=False)
        listed = model(game.setup, game.facts).getSolutions()
        assert (len(listed), tally(listed)) == (len(small.deals()), tally(small.deals())), small.text


def test_hand_sizes_shown_are_those_of_some_deal():
    for seed in range(120):
        small = small_game(seed)
        findings = deduce(load(small.text))
        for player in small.players:
            sizes = {list(deal.values()).count(player) for deal in small.deals()}
            assert findings.size(player) == (min(sizes), max(sizes))


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("me", ["Ann", None])
def test_the_true_deal_is_never_excluded(players, me):
    for seed in range(4):
        setup = seat(players, me=me) if seed % 2 else replace(seat(players, me=me), cards=None)
        hands, entries = random_game(setup, 40, random.Random(seed))
        for length in range(0, 41, 5):
            game = Game(setup, tuple(entries[:length]))
            findings = deduce(game)
            assert findings.possible == certainties(game).possible
            assert all(owner in findings.possible[card] for owner, cards in hands.items() for card in cards)
            assert hands["envelope"] in [solution.cards for solution in findings.solutions]
            assert all(is_true(fact, find_deal(setup, game.facts)) for fact in game.facts[-3:])


@pytest.mark.parametrize(
    ("sizes", "hands"), [((10, 8, 12), (3,) * 7 + (2,) * 3), ((13, 13, 14), (7, 6, 6, 6, 6, 6))], ids=["30", "40"]
)
def test_counts_beyond_64_bits_are_exact(sizes, hands, monkeypatch):
    monkeypatch.setattr(budgets, "TWO_PASSES_SUFFICE", 2**90)
    deck = custom_deck([[f"{letter}{n}" for n in range(size)] for letter, size in zip("swr", sizes, strict=True)])
    count = deduce(Game(Setup(deck, NAMES[: len(hands)], cards=hands))).count
    each = math.factorial(sum(hands)) // math.prod(map(math.factorial, hands))
    assert count.deals == each * math.prod(sizes) > 2**64
    assert set(count.by_solution.values()) == {each}
    assert count.by_card["s0"]["Ann"] == count.deals // sizes[0] * (sizes[0] - 1) * hands[0] // sum(hands)


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_pooling_twins_changes_no_count(turns):
    setup = replace(seat(7, "secrets", me=None), cards=None, face_down=2)
    position = position_of(setup, Game(setup, tuple(random_game(setup, turns, random.Random(3))[1])).facts)
    route = plan(position, Search(position).start)
    assert route.twins and tally_with_arrays(Tables(route, pooled=True)) == tally_with_arrays(Tables(route))


def test_arrays_list_every_deal_once_and_draw_evenly():
    for seed in range(40):
        small = small_game(seed)
        game = load(small.text)
        position = position_of(game.setup, game.facts)
        tables, deals = Tables(plan(position, Search(position).start)), small.deals()
        holders, complete = draw_from(tables, 10**6, 0)
        listed = [dict(zip(position.cards, (game.setup.owners[h] for h in deal), strict=True)) for deal in holders.T]
        assert complete and tally(listed) == tally(deals) and len({tuple(d.values()) for d in listed}) == len(deals)
    game = load(CLASSIC + "Bob suggests green, pipe, hall: Dee shows\nCyd accuses plum, pipe, hall: wrong")
    position, findings = position_of(game.setup, game.facts), deduce(game)
    holders, complete = draw_from(Tables(plan(position, Search(position).start)), 60_000, 0)
    assert not complete
    for card, row in zip(game.setup.deck.cards, holders, strict=True):
        for index, owner in enumerate(game.setup.owners):
            assert (row == index).mean() == pytest.approx(findings.odds(owner, card), abs=0.01)


def test_a_clash_is_the_first_impossible_line_with_a_smallest_set():
    clashes = 0
    for seed in range(200):
        small = small_game(seed, honest=False, entries=7)
        if small.deals():
            continue
        clashes += 1
        with pytest.raises(Clash) as caught:
            load(small.text)
        line = next(line for line in small.tests if not small.deals([n for n in small.tests if n <= line]))
        quoted, earlier = caught.value.lines, [n for n in small.tests if n < line]
        assert caught.value.line == line and not small.deals([*quoted, line])
        assert not quoted or all(small.deals([*fewer, line]) for fewer in combinations(earlier, len(quoted) - 1))
    assert clashes > 100


def test_past_the_budget_the_marks_stay_and_the_odds_go(monkeypatch, run, tmp_path):
    text = CLASSIC + "Bob suggests green, pipe, library: Dee shows\nCyd has plum, lounge"
    monkeypatch.setattr(budgets, "WORTH_ARRAYS", 0)
    monkeypatch.setattr(budgets, "MOST_MOVES", 10)
    (tmp_path / "g").write_text(text)
    sheet = run("cluedo sheet -g g --json").json
    assert sheet["deals"] is None and sheet["likeliest"] == []
    assert sheet["cards"]["plum"]["owner"] == "Cyd"
    assert sheet["cards"]["green"]["players"] == {"Ann": 0, "Bob": None, "Cyd": 0, "Dee": None}
    assert "odds are unavailable" in run("cluedo sheet -g g").flat


def test_odds_are_one_only_when_certain():
    assert fraction(10**30 - 1, 10**30) < 1 and fraction(1, 10**30) > 0 and fraction(7, 7) == 1


def test_other_peoples_games_give_their_counts(cases):
    for case in json.loads((cases / "cluedo" / "expected.json").read_text()):
        text = (cases / "cluedo" / case["file"]).read_text()
        if not case["deals"]:
            with pytest.raises(Clash) as caught:
                load(text)
            assert caught.value.line == case["first_impossible_line"]
            continue
        findings = deduce(load(text))
        assert (findings.deals, findings.count.by_card) == (case["deals"], case["deals_by_card"])
        assert [card.key for card in findings.solution if card] == case["envelope"]


def test_past_the_search_budget_no_mark_is_false_and_every_command_ends(monkeypatch, run, tmp_path):
    game = tangle(seat(4, me=None), 30)
    (tmp_path / "g").write_text(journal(game))
    game = load(journal(game))
    whole = certainties(game)
    owner, card = next((o, c) for c in whole.possible for o in game.setup.players if o not in whole.possible[c])
    monkeypatch.setattr(budgets, "MOST_STEPS", 60)
    forget_the_positions()
    hurried = certainties(game)
    assert not hurried.complete and all(set(hurried.possible[c]) >= set(whole.possible[c]) for c in whole.possible)
    with pytest.raises(Clash) as caught:
        load(f"{journal(game)}{owner} has {card.key}")
    cited = [fact for fact in caught.value.game.facts if fact.line in (*caught.value.lines, caught.value.line)]
    assert not model(game.setup, cited, counting.CountingSolver()).getSolution()
    assert "That can't be right" in run(["cluedo", "note", f"{owner} has {card.key}", "-g", "g"], 1).err
    monkeypatch.setattr(budgets, "MOST_STEPS", 1)
    assert "too tangled" in run("cluedo sheet -g g", 1).err
    forget_the_positions()
