"""The odds of the envelope, with each deal weighed by how likely the others' questions are in it.

Nobody's style is known. Each opponent counts as a mixture of all the styles, in which those that explain their
questions come to weigh most.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from assistant.cluedo.reading.grids import CAREFUL, Grids
from assistant.cluedo.reading.regulars import Regular
from assistant.cluedo.reading.styles import STRANGERS, STYLES, Conduct, Habits, Style
from assistant.cluedo.reading.weights import weighed
from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.drawing import Deals, draw
from assistant.cluedo.solve.findings import Findings, keys
from assistant.cluedo.solve.model import THE_ENVELOPE
from assistant.cluedo.solve.tables import Array
from assistant.journal.refusal import Refusal

ALIKE = 0.5
"""People who play together may ask alike. With nothing to go by, that is taken to be as likely as not."""
LEAST_DOUBT = 0.02
"""The share of the exact odds in every reading, which so never makes sure of anything."""
DRAWS_TO_TRUST = 10
"""If the weight has gathered on so few drawn deals, the exact odds make up half of the reading."""

Regulars = Mapping[str, Regular]
"""The players who are known from earlier games."""
NO_REGULARS: Regulars = {}


class WayToRead(NamedTuple):
    """Only the benchmarks read in another way than the usual."""

    strangers: Habits = STRANGERS
    trust: float = 0.85
    """The power to which each player's evidence is raised. People keep to no style exactly, nor all game."""
    deals: int | None = None
    """Fewer than usual, to tune faster."""


USUAL = WayToRead()


class Guess(NamedTuple):
    cards: Triple
    odds: float


class Opponent:
    """One player's part in the reading."""

    def __init__(self, conduct: Conduct, by_style: Array, tries: int, trust: float) -> None:
        """`by_style` is the weight of each style in each view. The grids hold each deal `tries` times running."""
        self.conduct, self.by_style, self.tries = conduct, by_style, tries
        self._likelihood = self.mean_by_deal(by_style.sum(axis=0))
        self.by_deal = self._likelihood**trust

    def mean_by_deal(self, by_view: Array) -> Array:
        mean: Array = by_view[self.conduct.grids.view_of_deal].reshape(-1, self.tries).mean(axis=1)
        return mean

    def odds(self, weights: Array) -> Array:
        """How likely each style and view is, once the whole table has weighed the deals."""
        by_the_others = np.repeat(weights / self._likelihood, self.tries)
        odds: Array = self.by_style * np.bincount(self.conduct.grids.view_of_deal, by_the_others)
        odds /= odds.sum()
        return odds


@dataclass(frozen=True, eq=False)
class Reading:
    findings: Findings
    deals: Deals
    """Equally likely before the questions are read."""
    weights: Array
    """By deal. They add up to 1."""
    opponents: dict[str, Opponent]
    regulars: Regulars

    @cached_property
    def solutions(self) -> list[Guess]:
        """Every possible solution, the likeliest first."""
        cards, exact = self.findings.game.setup.deck.cards, self.findings.solutions
        if self.findings.solved:
            return [Guess(exact[0].cards, 1)]
        size, place = (len(cards),) * 3, self.findings.game.setup.deck.place
        hidden = np.nonzero(self.deals.holders.T == THE_ENVELOPE)[1].reshape(-1, 3)
        odds = np.bincount(np.ravel_multi_index(tuple(hidden.T), size), self.weights, len(cards) ** 3).reshape(size)
        doubt = self._doubt()
        guesses = [
            Guess(each.cards, (1 - doubt) * float(odds[tuple(place[c] for c in each.cards)]) + doubt * each.odds)
            for each in exact
        ]
        return sorted(guesses, key=lambda guess: -guess.odds)

    def _doubt(self) -> float:
        if self.deals.complete:
            return LEAST_DOUBT
        effective_draws = 1 / float(np.square(self.weights).sum())
        return max(LEAST_DOUBT, DRAWS_TO_TRUST / (DRAWS_TO_TRUST + effective_draws))

    @cached_property
    def envelope(self) -> dict[Card, float]:
        """Each card's odds of being in it. They are 0 or 1 only where the exact odds are."""
        odds = dict.fromkeys(self.findings.possible, 0.0)
        for guess in self.solutions:
            for card in guess.cards:
                odds[card] += guess.odds
        marks = {card: self.findings.holds(ENVELOPE, card) for card in odds}
        return {card: min(odds[card], 1 - 1e-9) if mark is None else int(mark) for card, mark in marks.items()}

    def to_json(self) -> dict[str, Any]:
        return {
            "envelope": {card.key: odds for card, odds in self.envelope.items()},
            "likeliest": [{"cards": keys(cards), "odds": odds} for cards, odds in self.solutions[:10]],
        }


def read(findings: Findings, regulars: Regulars = NO_REGULARS, way: WayToRead = USUAL) -> Reading:
    """The same game and regulars give the same reading."""
    game, deals = findings.game, _deals(findings, way.deals or _deals_to_weigh(findings))
    tries = max(1, budgets.FEWEST_VIEWS_TRIED // deals.holders.shape[1])
    holders, others = np.repeat(deals.holders, tries, axis=1), [p for p in game.setup.players if p != game.setup.me]
    conduct = {player: Conduct(Grids(game, player, holders)) for player in others}
    likelihood = {player: conduct[player].likelihood(way.strangers.slip) for player in others}
    evidence = {player: conduct[player].grids.mean_over_deals(likelihood[player]) for player in others}
    weights, opponents = np.ones(deals.holders.shape[1]), {}
    for player in others:
        rest = [evidence[other] for other in others if other != player]
        shares = regulars[player].shares if player in regulars else _like_the_others(rest, way.strangers)
        opponents[player] = Opponent(conduct[player], shares[:, None] * likelihood[player], tries, way.trust)
        weights *= opponents[player].by_deal
        weights /= weights.sum()
    return Reading(findings, deals, weights, opponents, regulars)


def _like_the_others(evidence: list[Array], strangers: Habits) -> Array:
    """The shares of the styles for a stranger, given how well each explains the rest of the table."""
    shares = strangers.shares()
    all_alike = np.prod([each / (each @ shares) for each in evidence], axis=0)
    expected: Array = shares * (1 - ALIKE + ALIKE * all_alike)
    expected /= expected.sum()
    return expected


def _deals_to_weigh(findings: Findings) -> int:
    """Enough for each solution to come up often, within the time that a turn allows."""
    setup = findings.game.setup
    many_answers = setup.everyone_answers and len(setup.deck.cards) > budgets.CLASSIC_CARDS
    if many_answers or len(findings.solutions) > budgets.CLASSIC_SOLUTIONS:
        return budgets.DEALS_WEIGHED_ON_A_LARGE_DECK
    return budgets.DEALS_WEIGHED_IF_EVERYONE_ANSWERS if setup.everyone_answers else budgets.DEALS_WEIGHED


def _deals(findings: Findings, most: int) -> Deals:
    game = findings.game
    with suppress(PastBudget):
        if findings.count:
            return draw(game, most) if findings.solved or not game.doubtful_passes else weighed(game, most).evenly(most)
    raise Refusal("This position is too large to count, so there is no advice yet. Log a few more turns.")


class Curve(NamedTuple):
    """A player's chance to win on their next turn, by the solutions that they have left."""

    scale: float
    """The height of the curve. It may pass 1, since one question often settles the last few solutions."""
    power: float
    """How fast the chance falls: twice the solutions divide it by 2 to this power."""

    def chance(self, left: Array) -> Array:
        return np.where(left == 1, 1, np.minimum(1, self.scale / np.power(left, self.power)))


CURVES = {
    ("careful", False): Curve(2.00, 1.10),
    ("casual", False): Curve(0.86, 0.79),
    ("random", False): Curve(0.29, 0.93),
    ("keen", False): Curve(2.08, 0.89),
    ("keen", True): Curve(1.18, 0.81),
    ("careful", True): Curve(1.21, 1.03),
    ("casual", True): Curve(0.76, 0.80),
    ("random", True): Curve(0.36, 0.86),
}
"""By the kind of player, and by whether there is a board. Fitted by `python -m benchmarks.threat`."""


def kind_of(style: Style) -> str:
    if style.keen:
        return "keen"
    return "random" if style.own is None else "careful" if style.grid == CAREFUL else "casual"


def threats(reading: Reading) -> dict[str, float]:
    """For each opponent still in, an estimate of the chance that they win on their next turn."""
    game = reading.findings.game
    return {
        player: _threat(opponent, reading.weights, on_a_board=bool(game.setup.board))
        for player, opponent in reading.opponents.items()
        if player in game.still_in
    }


def _threat(opponent: Opponent, weights: Array, *, on_a_board: bool) -> float:
    left, kinds = opponent.conduct.solutions_left, [(kind_of(style), style.grid) for style in STYLES]
    chances = {(kind, grid): CURVES[kind, on_a_board].chance(left[grid]) for kind, grid in set(kinds)}
    return float((opponent.odds(weights) * np.array([chances[kind] for kind in kinds])).sum())
