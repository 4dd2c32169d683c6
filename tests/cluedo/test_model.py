"""Our solvers honour a constraint as the library's own solver does, or refuse it by name."""

import random
import re
from collections import Counter

import pytest
from constraint import AllDifferentConstraint, InSetConstraint, Problem

from assistant.cluedo.journal import load
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.solve import budgets, layers
from assistant.cluedo.solve.counting import CountingSolver
from assistant.cluedo.solve.findings import deduce
from assistant.cluedo.solve.model import HandSize, Holds, OneInEnvelope, Unsupported, model
from assistant.cluedo.solve.search import SearchSolver, position_of
from assistant.cluedo.solve.tables import ANY_CARD, START, Tables
from tests.conftest import ROOT
from tests.small_games import CLASSIC, tally

CARDS = list("abcdefg")
OWNERS = ["Ann", "envelope", "Bob"]
CATEGORIES = [(OneInEnvelope(), list(cards)) for cards in ("ab", "cd", "efg")]
SIZES = [(HandSize("envelope", 3, 3), CARDS), (HandSize("Ann", 2, 2), CARDS), (HandSize("Bob", 2, 2), CARDS)]
GAME = SIZES + CATEGORIES
OUR_SOLVERS = [CountingSolver, SearchSolver]


def problem(constraints, solver=None):
    made = Problem(solver)
    made.addVariables(CARDS, OWNERS)
    for constraint, cards in constraints:
        made.addConstraint(constraint, list(cards))
    return made


def agreed_deals(constraints):
    """How many deals the library lists, once search and both ways of counting are seen to agree with it."""
    listed = problem(constraints).getSolutions()
    deal = problem(constraints, SearchSolver()).getSolution()
    assert deal in listed if listed else deal is None, constraints
    for size in (-1, 10**9):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(budgets, "WORTH_ARRAYS", size)
            patch.setattr(budgets, "WORTH_IMPORTING_NUMPY", size)
            count = problem(constraints, CountingSolver()).getSolution()
        assert (count.deals if count else 0) == len(listed), constraints
        if count:
            counted = {(card, owner): n for card, owners in count.by_card.items() for owner, n in owners.items() if n}
            assert counted == tally(listed), constraints
            solutions = Counter(tuple(card for card in CARDS if deal[card] == "envelope") for deal in listed)
            assert count.by_solution == solutions, constraints
    return len(listed)


@pytest.mark.parametrize("owner", ["Bob", "envelope"])
@pytest.mark.parametrize("cards", ["a", "ace", "abef", "aac", "abcdefg", "aabcdef", "aabcdefg"])
def test_any_least_and_most_are_honoured(owner, cards):
    for least in range(-1, 5):
        for most in range(-1, 5):
            agreed_deals([*GAME, (Holds(owner, least, most), cards)])


class Renamed(Holds):
    pass


@pytest.mark.parametrize(
    ("constraints", "deals"),
    [
        pytest.param([*GAME, (Holds("Bob", 2, 2), "ace")], 11, id="exactly two"),
        pytest.param([*GAME, (Renamed("Bob", 2, 2), "ace")], 11, id="a plain subclass"),
        pytest.param([*GAME, (HandSize("Bob", 2, 2), "ace")], 11, id="a hand size over some cards"),
        pytest.param([*GAME, (HandSize("Bob", 3, 4), CARDS)], 0, id="a second hand size that clashes"),
        pytest.param([*GAME, (Holds("Bob", 1, 1), "a"), (HandSize("Bob", 0, 7), CARDS)], 18, id="a looser one"),
        pytest.param(CATEGORIES, 12 * 2**4, id="no hand size"),
        pytest.param([*GAME, (OneInEnvelope(), "ac")], 36, id="a fourth OneInEnvelope"),
        pytest.param([(OneInEnvelope(), "aac"), *GAME], 18, id="one with a card twice"),
        pytest.param([(Holds("Bob", 1, 1), "a"), *GAME[::-1]], 18, id="backwards"),
        pytest.param([*GAME, (HandSize("Cyd", 1, 1), CARDS)], 0, id="a hand that no card may join"),
        pytest.param([*GAME, (lambda owner: owner == "Bob", "a")], 18, id="a function of one card"),
        pytest.param([*GAME, (InSetConstraint({"Ann", "Bob"}), "ac")], 18, id="folded into the domains"),
    ],
)
def test_unusual_problems_are_honoured(constraints, deals):
    assert agreed_deals(constraints) == deals


def test_random_constraints_in_any_order():
    possible = 0
    for seed in range(300):
        rng = random.Random(seed)
        constraints = CATEGORIES + rng.sample(SIZES, rng.randint(0, 3))
        for _ in range(rng.randint(1, 4)):
            cards = rng.choice([CARDS, rng.sample(CARDS, rng.randint(1, 6)), rng.choices(CARDS, k=4)])
            owner, least = rng.choice(OWNERS), rng.randint(0, 2)
            bounds = least, least + rng.randint(0, 2)
            constraints.append((rng.choice([Holds(owner, *bounds), HandSize(owner, *bounds), OneInEnvelope()]), cards))
        rng.shuffle(constraints)
        possible += agreed_deals(constraints) > 0
    assert possible > 75


class Contrary(Holds):
    def __call__(self, *arguments):
        return not super().__call__(*arguments)


@pytest.mark.parametrize("solver", OUR_SOLVERS)
@pytest.mark.parametrize(
    ("constraints", "said"),
    [
        ([*GAME, (AllDifferentConstraint(), "ac")], "AllDifferentConstraint is not a Holds"),
        ([*GAME, (lambda one, other: one == other, "ac")], "FunctionConstraint is not a Holds"),
        ([*GAME, (Contrary("Bob", 1, 2), "ac")], r"Contrary\('Bob', 1, 2\) overrides __call__"),
        ([*GAME, (Holds("bob", 0, 0), "ac")], r"Holds\('bob', 0, 0\) names an unknown owner"),
        ([*GAME, (Holds("Bob", 1.5, 2), "ac")], r"Holds\('Bob', 1.5, 2\) needs whole numbers"),
        (GAME[:-1], "three OneInEnvelope"),
        ([*GAME[:-1], (OneInEnvelope(), "ef")], "three OneInEnvelope"),
        ([*GAME[:-1], (OneInEnvelope(), "defg")], "three OneInEnvelope"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(solver, constraints, said):
    with pytest.raises(Unsupported, match=said):
        problem(constraints, solver()).getSolution()


def test_any_bound_over_twelve_cards_is_read_and_a_larger_one_is_refused():
    setup = load(CLASSIC).setup

    def deal(cards):
        made = model(setup, [], SearchSolver())
        made.addConstraint(Holds("Bob", 5, 5), cards)
        return made.getSolution()

    keys = [card.key for card in setup.deck.cards]
    assert sum(owner == "Bob" for card, owner in deal(keys[:12]).items() if card in keys[:12]) == 5
    with pytest.raises(Unsupported, match=r"Holds\('Bob', 5, 5\) over 13 cards takes 1716 sets"):
        deal(keys[:13])


@pytest.mark.parametrize("solver", OUR_SOLVERS)
@pytest.mark.parametrize("method", ["getSolutions", "getSolutionIter"])
def test_listing_the_deals_is_refused_by_name(solver, method):
    with pytest.raises(Unsupported, match=f"{solver.__name__} has no {method}"):
        getattr(problem(GAME, solver()), method)()


@pytest.mark.parametrize("solver", OUR_SOLVERS)
@pytest.mark.parametrize(("holds", "true"), [("none", True), ("one", False), ("not all", False)])
def test_a_fact_about_no_cards(solver, holds, true):
    assert bool(model(load(CLASSIC).setup, [Fact("Bob", holds, ())], solver()).getSolution()) == true


def worked_example():
    """The journal, the table of states and the table of odds, from whichever page holds them."""
    pages = (path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    page = next(text for text in pages if "| Ways to reach | Ways to finish |" in text)

    def rows(heading):
        lines = page[page.index(heading) :].split("\n\n")[0].splitlines()[2:]
        return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]

    return load(re.search(r"(?s)```text\n(cluedo 1\n.*?)```", page)[1]), rows("| State | Last"), rows("| Card | Deals")


def test_the_states_worked_by_hand_are_those_of_the_counter(monkeypatch):
    game, states, _ = worked_example()
    order = [game.setup.deck.cards.index(game.setup.deck.find(row[1])) for row in states[1:]]
    monkeypatch.setattr(layers, "_order", lambda holders, attempt: list(dict.fromkeys(order)))
    route = layers.plan_of(position_of(game.setup, game.facts))
    tables = Tables(route)
    finishing = tables.ways_to_finish(int, by_last_card=False)
    # Follow the page's moves through the real tables: a state is a layer, a block and a place.
    found, reaching = {"Start": (0, START, 0)}, Counter(Start=1)
    for name, card, sources, *_ in states[1:]:
        for source, owner in (move.split(": ") for move in sources.split(", ")):
            layer, block, place = found[source]
            assert route.position.cards[route.cards[layer]] == card.lower()
            move = next(move for move in tables.layers[layer][block].moves if game.setup.owners[move.holder] == owner)
            state = layer + 1, move.block, move.places[place]
            assert found.setdefault(name, state) == state
            reaching[name] += reaching[source]
    assert len(set(found.values())) == len(states)
    for name, *_, to_reach, to_finish in states:
        layer, block, place = found[name]
        assert (reaching[name], finishing[layer][block][ANY_CARD][place]) == (int(to_reach), int(to_finish)), name


def test_the_odds_worked_by_hand_are_those_of_the_counter():
    game, states, odds = worked_example()
    findings = deduce(game)
    assert findings.deals == int(states[0][-1]) == int(states[-1][-2]) and len(odds) == 5
    for name, *deals, percent in odds:
        card = game.setup.deck.find(name)
        assert [findings.count.by_card[card.key][owner] for owner in ("envelope", "Bob", "Cyd")] == [*map(int, deals)]
        assert f"{findings.odds('envelope', card):.0%}" == percent
