"""What to ask, and whether to accuse."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from assistant.cluedo.advice.hypotheses import Hypothesis, deals_to_weigh, rank
from assistant.cluedo.advice.route import Planner, Route
from assistant.cluedo.reading.threat import threats
from assistant.cluedo.reading.weights import Guess, weighed
from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import ROOM, Card
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.reach import ANYWHERE, Reach
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.drawing import Deals, draw
from assistant.cluedo.solve.findings import Findings, deduce, keys
from assistant.journal.refusal import Illegal, Refusal
from assistant.journal.remedies import See

SUREST_ESTIMATE = 0.99


@dataclass(frozen=True)
class Strategy:
    """The weights that the arena found to help; see docs/figures.md."""

    solves: float = 1.0
    """Bits that a sure win on this turn is worth."""
    bluff: float = 0.2
    """How much less often a player names a card of their own than another."""
    later: float = 0.3
    """My chance to win in the end, if the next question is not enough."""
    margin: float = 0.2
    """How much better than waiting an uncertain accusation must look."""
    likely: float = 0.75
    """The odds from which to accuse on a forgetful player's word, since such a case can seldom be made certain."""
    patience: float = 0.6
    """On a board: what is left of a question's worth if it must wait a turn."""
    deals: int | None = None
    """Fewer than usual, to tune faster."""


@dataclass(frozen=True, eq=False)
class Advice:
    findings: Findings
    suggestions: list[Hypothesis]
    """Those in the rooms in reach, by bits, best first."""
    by_merit: list[Hypothesis]
    """The same, as the recommendation ranks them."""
    by_room: dict[Card, Hypothesis]
    """The one to ask in each room in reach, in the order of the deck."""
    recommended: Hypothesis | None
    """The one for the room that I am advised to ask in. None if the roll reaches no room."""
    route: Route | None
    """None without a board."""
    likeliest: Guess
    """Its odds are exact, unless they count a forgetful player's passes as likely."""
    _anywhere: list[Hypothesis] = field(repr=False)
    _deals: Deals = field(repr=False)
    _strategy: Strategy = field(repr=False)

    @property
    def exact(self) -> bool:
        """Every deal was weighed, not a draw of them."""
        return self._deals.complete

    @property
    def is_estimated(self) -> bool:
        return bool(self.findings.game.doubtful_passes) and not self.findings.solved

    @cached_property
    def threats(self) -> dict[str, float]:
        return threats(self.findings.game, self._deals)

    @property
    def threat(self) -> float:
        """An estimate of the chance that someone else wins before my next turn."""
        return min(0.99, 1 - math.prod(1 - chance for chance in self.threats.values()))

    @property
    def by_waiting(self) -> float:
        """An estimate of my chance to win if I do not accuse now."""
        next_turn = max(hypothesis._worth.guess for hypothesis in self._anywhere)
        return (1 - self.threat) * (next_turn + (1 - next_turn) * self._strategy.later)

    @property
    def accuse_now(self) -> bool:
        odds = self.likeliest.odds
        if self.is_estimated:
            return odds >= self._strategy.likely
        return self.findings.solved or odds > self.by_waiting + self._strategy.margin

    def to_json(self) -> dict[str, Any]:
        return {
            "suggestions": [hypothesis.to_json() for hypothesis in self.suggestions],
            "recommended": self.recommended and self.recommended.to_json(),
            "move": self.route and {**self.route.move._asdict(), "room": self.route.move.room.key},
            "accuse": {
                "cards": keys(self.likeliest.cards),
                "odds": self.likeliest.odds,
                "estimated": self.is_estimated,
                "now": self.accuse_now,
                "threat": self.threat,
            },
        }


def advise(game: Game, rooms: Collection[Card] = (), *, start: Card | None = None, roll: int | None = None) -> Advice:
    """Advice for `me`. The same game gives the same advice.

    `rooms` limits it to these, `start` is the room that my pawn is in, and `roll` what the dice show.
    """
    return advise_with(Strategy(), game, Reach(rooms, game.my_place.corrected(Place(start)) if start else None, roll))


def advise_with(strategy: Strategy, game: Game, reach: Reach = ANYWHERE) -> Advice:
    me = game.setup.as_me()
    if game.over or me not in game.still_in:
        raise Illegal("You have no turn left in this game.").remedied_by(See("review"))
    rooms = reach.rooms_in(game)
    findings = deduce(game, numpy_loaded=True)
    try:
        deals, likeliest = _deals_and_likeliest(findings, strategy.deals or deals_to_weigh(findings))
    except PastBudget:
        raise Refusal("This position is too large to count, so there is no advice yet. Log a few more turns.") from None
    # On a board, the rooms that are out of reach now decide where I should go next.
    ranked = rank(findings, me, deals, () if game.setup.board else rooms, strategy.bluff)
    by_merit = _by_merit(ranked, findings, strategy)
    best = _first_of_each_room(by_merit)
    route, room = _way(game, reach, rooms, {room: _value(best[room], strategy) for room in best}, strategy)
    return Advice(
        findings,
        suggestions=_in_rooms(ranked, rooms),
        by_merit=_in_rooms(by_merit, rooms),
        by_room={room: best[room] for room in rooms},
        recommended=best[room] if room else None,
        route=route,
        likeliest=likeliest,
        _anywhere=ranked,
        _deals=deals,
        _strategy=strategy,
    )


def _deals_and_likeliest(findings: Findings, most: int) -> tuple[Deals, Guess]:
    game = findings.game
    if not findings.count:
        raise PastBudget
    if findings.solved or not game.doubtful_passes:
        return draw(game, most), Guess(findings.solutions[0].cards, findings.solutions[0].odds)
    likely = weighed(game, most)
    cards, odds = likely.likeliest(game.setup)
    return likely.evenly(most), Guess(cards, min(odds, SUREST_ESTIMATE))


def _value(hypothesis: Hypothesis, strategy: Strategy) -> float:
    return max(0.0, hypothesis._worth.hunch_bits + strategy.solves * hypothesis._worth.hunch_solves)


def _by_merit(ranked: list[Hypothesis], findings: Findings, strategy: Strategy) -> list[Hypothesis]:
    hidden = {card: findings.odds(ENVELOPE, card) or 0 for card in findings.possible}

    def merit(hypothesis: Hypothesis) -> float:
        # Between equals, name my own cards rather than tell the table about the envelope's.
        return _value(hypothesis, strategy) - 1e-4 * sum(hidden[card] for card in hypothesis.cards)

    return sorted(ranked, key=merit, reverse=True)


def _first_of_each_room(hypotheses: list[Hypothesis]) -> dict[Card, Hypothesis]:
    first: dict[Card, Hypothesis] = {}
    for hypothesis in hypotheses:
        first.setdefault(hypothesis.cards[ROOM], hypothesis)
    return first


def _in_rooms(hypotheses: list[Hypothesis], rooms: list[Card]) -> list[Hypothesis]:
    return [hypothesis for hypothesis in hypotheses if hypothesis.cards[ROOM] in rooms]


def _way(
    game: Game, reach: Reach, rooms: list[Card], worth: dict[Card, float], strategy: Strategy
) -> tuple[Route | None, Card | None]:
    """How to move, and the room in reach to ask in. `worth` has the best room first."""
    if not (board := game.setup.board):
        return None, next(iter(worth))
    planner, place = Planner(board, worth, strategy.patience), reach.place or game.my_place
    if reach.rooms:
        route = planner.among(place, rooms)
    else:
        route = planner.after_the_roll(place, reach.roll) if reach.roll else planner.before_the_roll(place)
    return route, max(rooms, key=planner.value, default=None) if route.move.how == "walk" else route.move.room
