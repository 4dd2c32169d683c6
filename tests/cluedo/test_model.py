"""Our solvers read a journal's constraints as the library's own solver does, and refuse any other by name."""

import random
import re
from collections import Counter

import pytest
from constraint import AllDifferentConstraint, Problem

from assistant.cluedo.journal import load
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.solve import budgets, layers
from assistant.cluedo.solve.counting import CountingSolver
from assistant.cluedo.solve.findings import deduce
from assistant.cluedo.solve.model import HandSize, Holds, OneInEnvelope, Stated, Unsupported, model
from assistant.cluedo.solve.search import SearchSolver, position_of
from assistant.cluedo.solve.tables import ANY_CARD, START, Tables
from tests.support.games import CLASSIC, ROOT
from tests.support.small_games import tally

CARDS = list("abcdefg")
OWNERS = ["envelope", "Ann", "Bob"]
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


def test_any_facts_in_any_order():
    possible = 0
    for seed in range(300):
        rng, constraints = random.Random(seed), list(CATEGORIES)
        for _ in range(rng.randint(1, 4)):
            cards = rng.sample(CARDS, rng.randint(1, 4))
            constraints.append((Stated(Fact(rng.choice(OWNERS), rng.choice(["one", "none", "not all"]), cards)), cards))
        rng.shuffle(constraints)
        possible += agreed_deals(SIZES + constraints) > 0
    assert 100 < possible < 300


@pytest.mark.parametrize("solver", OUR_SOLVERS)
@pytest.mark.parametrize(
    ("constraints", "said"),
    [
        ([*GAME, (AllDifferentConstraint(), "ac")], "No journal leads to AllDifferentConstraint"),
        ([*GAME, (lambda one, other: one == other, "ac")], "No journal leads to FunctionConstraint"),
        ([*GAME, (Holds("Bob", 2, 2), "ace")], "No journal leads to Holds"),
        ([*GAME, (Stated(Fact("bob", "none", "ac")), "ac")], "bob needs one HandSize"),
        ([*GAME[:2], (HandSize("Bob", 2, 2), "ace"), *CATEGORIES], "Bob needs one HandSize, over all"),
        ([*GAME, (HandSize("Bob", 3, 4), CARDS)], "Each owner needs one HandSize"),
        (CATEGORIES, "Each owner needs one HandSize"),
        (GAME[::-1], "the envelope's, of three cards, comes first"),
        ([*GAME, (OneInEnvelope(), "ac")], "three OneInEnvelope"),
        (GAME[:-1], "three OneInEnvelope"),
        ([*GAME[:-1], (OneInEnvelope(), "ef")], "three OneInEnvelope"),
        ([*GAME[:-1], (OneInEnvelope(), "defg")], "three OneInEnvelope"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(solver, constraints, said):
    with pytest.raises(Unsupported, match=said):
        problem(constraints, solver()).getSolution()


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
