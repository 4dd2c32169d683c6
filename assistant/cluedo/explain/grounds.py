"""What an accusation would rest on: the passes that are still to be checked, and those of a forgetful player."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from assistant.cluedo.explain.clashes import fits
from assistant.cluedo.rules.check import Look, check_of
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Note
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.budgets import Budget, PastBudget
from assistant.cluedo.solve.findings import certainties


class Grounds(NamedTuple):
    game: Game
    solutions: list[tuple[Card, ...]]
    """Several where a forgetful player must have overlooked a card, and it is not known which."""
    doubted: tuple[str, ...] = ()
    """The forgetful players on whose word they rest."""
    forgot: tuple[str, ...] = ()
    """One of these must have forgotten: their passes cannot all be true."""
    is_a_guess: bool = False
    """Other solutions are left, and this one is worth the risk."""

    @property
    def solution(self) -> tuple[Card, ...] | None:
        return None if self.solutions[1:] else self.solutions[0]

    @property
    def check(self) -> list[Look]:
        return check_of(self.solution, self.game) if self.solution else []


class Belief(NamedTuple):
    """The game with the passes of the forgetful taken at their word, but for a card that one of them overlooked."""

    game: Game
    forgot: str | None = None


@lru_cache(maxsize=4)
def grounds(game: Game) -> Grounds | None:
    """None while the solution is open, even if the forgetful are believed as far as they can be."""
    if solution := _solution_of(game):
        return Grounds(game, [solution])
    if not game.doubtful_passes:
        return None
    with suppress(PastBudget):
        solutions = [_solution_of(belief.game) for belief in beliefs(game)]
        if solutions and all(solutions):
            doubted = tuple(dict.fromkeys(each.owner for each in game.doubtful_passes))
            forgot = tuple(dict.fromkeys(belief.forgot for belief in beliefs(game) if belief.forgot))
            return Grounds(game, list(dict.fromkeys(solutions)), doubted, forgot)
    return None


@lru_cache(maxsize=4)
def beliefs(game: Game) -> list[Belief]:
    """All the passes, if they fit. Otherwise each way in which they do with one card overlooked, however often."""
    budget = Budget()
    if fits(trusting := _believed(game), budget):
        return [Belief(trusting)]
    denied = dict.fromkeys((each.owner, card) for each in game.doubtful_passes for card in each.cards)
    supposed = (Belief(_believed(game, but_for=(player, card)), player) for player, card in denied)
    return [belief for belief in supposed if fits(belief.game, budget)]


def _believed(game: Game, but_for: tuple[str, Card] | None = None) -> Game:
    notes = [
        Note(player, "lacks", (card,), line=line)
        for player, _none, cards, line in game.doubtful_passes
        for card in cards
        if (player, card) != but_for
    ]
    return game.with_entries(sorted([*game.entries, *notes], key=lambda entry: entry.line))


def _solution_of(game: Game) -> tuple[Card, ...]:
    known = certainties(game)
    return tuple(card for card in known.solution if card) if known.solved else ()
