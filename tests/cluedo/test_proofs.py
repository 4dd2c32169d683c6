"""Each step of a proof is checked on plain lists of deals, by code that knows none of the rules."""

import random
from functools import cache, reduce
from operator import and_, or_
from pathlib import Path

import pytest

from assistant.cluedo.explain.proofs import prove
from assistant.cluedo.journal import load
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import certainties
from assistant.cluedo.solve.search import find_deal
from assistant.cluedo.words.proofs import told
from benchmarks.simulation import random_game, seat
from tests.support.games import CLASSIC
from tests.support.small_games import small_game


def as_fact(cell, holds=True):
    return Fact(cell.owner, "one" if cell.holds == holds else "none", (cell.card,))


def check(proof, game, possible):
    """`possible(facts)` says whether any deal fits the set-up and those facts."""
    stated = [fact for fact in game.facts if fact.line in proof.lines]
    cases = [(None, set())]
    for index, step in enumerate(proof.steps):
        assert set(step.facts) <= set(stated)
        if step.rule == "suppose":
            cases.append((step.concludes[0], set(step.concludes)))
        elif step.rule == "refuted":
            supposed, _ = cases.pop()
            assert not proof.steps[index - 1].concludes, "a case ends with a contradiction"
            assert step.concludes == (supposed._replace(holds=not supposed.holds),)
        else:
            assert set(step.uses) <= set().union(*(known for _, known in cases[: step.depth + 1]))
            given = [*step.facts, *map(as_fact, step.uses)]
            assert step.concludes or not possible(given), step
            assert not any(possible([*given, as_fact(cell, False)]) for cell in step.concludes), step
        assert step.depth == len(cases) - 1
        cases[-1][1].update(step.concludes)
    assert len(cases) == 1 and proof.claim in proof.steps[-1].concludes
    for line in proof.lines:
        assert possible([as_fact(proof.claim, False), *(fact for fact in stated if fact.line != line)])
    assert all(told(proof, game))


def check_every_cell(game, possible):
    known, proofs = certainties(game), []
    for card in game.setup.deck.cards:
        for owner in game.setup.owners:
            proof = prove(game, owner, card)
            assert (proof and proof.claim.holds) == known.holds(owner, card)
            if proof:
                check(proof, game, possible)
                proofs.append(proof)
    return proofs


def possible_among(deals):
    """A set of deals is a number, with a bit for each."""
    everything = (1 << len(deals)) - 1

    @cache
    def holding(owner, card):
        names = (owner, "up") if owner == "table" else (owner,)
        return int("".join("01"[deal[card.key] in names] for deal in deals), 2)

    def possible(facts):
        left = everything
        for owner, holds, cards, _line in facts:
            each = [holding(owner, card) for card in cards]
            some, every = reduce(or_, each, 0), reduce(and_, each, everything)
            left &= {"one": some, "none": ~some, "not all": ~every}[holds]
        return bool(left)

    return possible


def test_every_step_holds_in_every_deal_of_small_games():
    rules = set()
    for seed in range(80):
        small = small_game(seed, entries=5)
        proofs = check_every_cell(load(small.text), possible_among(small.all_deals))
        rules |= {step.rule for proof in proofs for step in proof.steps}
    assert len(rules) >= 14 and "search" not in rules, rules


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_mark_of_a_full_game_has_a_proof(players):
    setup = seat(players)
    game = Game(setup, tuple(random_game(setup, 4 * players, random.Random(players))[1]))
    assert check_every_cell(game, lambda facts: find_deal(setup, facts))


@pytest.mark.parametrize("name", ["icpc-count-across-hands", "icpc-full-hand-squeeze", "four-shows-three-cards"])
def test_the_hard_cases_are_argued(cases, name):
    game = load((cases / "cluedo" / f"{name}.cluedo").read_text())
    proofs = check_every_cell(game, lambda facts: find_deal(game.setup, facts))
    assert proofs and all(step.rule != "search" for proof in proofs for step in proof.steps)


def test_why_tells_a_chain_to_follow_aloud(run):
    lines = [
        "Bob has plum",
        "Ann suggests white, pipe, hall: Cyd shows",
        "Ann suggests green, pipe, kitchen: Bob shows",
    ]
    Path("g").write_text(CLASSIC + "\n".join(lines))
    assert run("cluedo why green -g g --json").json == {
        **{"card": "green", "owner": "Bob", "holds": True, "lines": [6, 8, 9]},
        "steps": [
            "Bob passed on line 8, so Bob does not have Lead Pipe.",
            "By the hand on line 6, Ann has Kitchen.",
            "Bob showed one of Mr. Green, Lead Pipe or Kitchen on line 9. It is none of Lead Pipe or Kitchen."
            " So Bob has Mr. Green.",
        ],
    }
    lacks = run("cluedo why plum --owner env -g g --json").json
    assert (lacks["owner"], lacks["holds"], lacks["lines"]) == ("envelope", False, [7])
    unknown = run("cluedo why hall -g g --json").json
    assert (unknown["holds"], unknown["lines"]) == (None, [])
    assert "Cyd holds one of" in run("cluedo why hall -g g").out
