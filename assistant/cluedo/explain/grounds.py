"""The passes on which a solution rests, so that they can be asked for again before an accusation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from assistant.cluedo.explain.clashes import fits
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.budgets import Budget, PastBudget
from assistant.cluedo.solve.findings import certainties
from assistant.cluedo.solve.search import find_deal


class Check(NamedTuple):
    """If the player holds one of these cards after all, the solution may be another."""

    player: str
    cards: tuple[Card, ...]
    passes: tuple[Fact, ...]


class Grounds(NamedTuple):
    solution: tuple[Card, ...]
    doubted: tuple[str, ...]
    """The forgetful players on whose word it rests. Without any, it is certain."""
    checks: list[Check]
    """Theirs come first."""

    def check_of(self, player: str, game: Game) -> list[Check]:
        """One or none. Someone on whose passes it does not rest may still own up to a card of the solution."""
        if needed := [check for check in self.checks if check.player == player]:
            return needed
        passes = tuple(fact for fact in game.passes if fact.owner == player and set(fact.cards) & set(self.solution))
        cards = tuple(card for card in self.solution if any(card in fact.cards for fact in passes))
        return [Check(player, cards, passes)] if passes else []


@lru_cache(maxsize=4)
def believing(game: Game) -> Game:
    """As if nobody were forgetful, and so without those of their passes that cannot be true, latest first."""
    believed, budget = Game(replace(game.setup, forgetful=()), game.entries), Budget()
    doubtful, false = game.doubtful_passes, list[Fact]()
    if doubtful and not fits(believed, budget):
        for number, fact in enumerate(doubtful, 1):
            if not fits(believed.without([*false, *doubtful[number:]]), budget):
                false.append(fact)
    return believed.without(false)


@lru_cache(maxsize=4)
def grounds(game: Game) -> Grounds | None:
    """None unless the solution is known, at least if everyone's passes are believed."""
    with suppress(PastBudget):
        believed = believing(game)
        if (known := certainties(believed)).solved:
            return _Doubter(tuple(card for card in known.solution if card)).grounds(believed, game.setup.forgetful)
    return None


class _Doubter:
    def __init__(self, solution: tuple[Card, ...]) -> None:
        self.solution, self.budget = solution, Budget()

    def grounds(self, believed: Game, forgetful: Sequence[str]) -> Grounds:
        # Two passes of a forgetful player that say the same are both in doubt, so all but one must be left out first.
        doubtful = [fact for fact in believed.passes if fact.owner in forgetful]
        for fact in sorted(doubtful, key=lambda fact: len(set(fact.cards) & set(self.solution))):
            if not self._is_open(lean := believed.without([fact])):
                believed = lean
        needed = self._needed(believed, believed.passes)
        players = sorted(dict.fromkeys(fact.owner for fact in needed), key=lambda player: player not in forgetful)
        checks = [self._check(believed, [fact for fact in needed if fact.owner == player]) for player in players]
        return Grounds(self.solution, tuple(player for player in players if player in forgetful), checks)

    def _is_open(self, game: Game, *supposed: Fact) -> bool:
        other_solution = Fact(ENVELOPE, "not all", self.solution)
        return find_deal(game.setup, [*game.facts, other_solution, *supposed], self.budget) is not None

    def _needed(self, game: Game, passes: list[Fact]) -> list[Fact]:
        """Each without which the solution would be open. Most are not, so they are tried by halves."""
        if not passes or not self._is_open(game.without(passes)):
            return []
        half = len(passes) // 2
        return self._needed(game, passes[:half]) + self._needed(game, passes[half:]) if half else passes

    def _check(self, game: Game, passes: list[Fact]) -> Check:
        """With only the cards that matter."""
        player, doubted = passes[0].owner, game.without(passes)
        holders = [player, *game.sharing.givers(player)]
        named = [card for card in game.setup.deck.cards if any(card in fact.cards for fact in passes)]
        cards = [c for c in named if any(self._is_open(doubted, Fact(holder, "one", (c,))) for holder in holders)]
        return Check(player, tuple(cards or named), tuple(passes))
