"""What to ask, and whether to accuse."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from assistant.cluedo.advice.information import Hypothesis, rank
from assistant.cluedo.advice.route import Move, Planner, Route
from assistant.cluedo.explain.grounds import Grounds, grounds
from assistant.cluedo.reading.reading import NO_REGULARS, USUAL, Guess, Reading, Regulars, WayToRead, read, threats
from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import ROOM, Card, Triple
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.reach import ANYWHERE, Reach
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import Findings, Solution, deduce, keys
from assistant.journal.refusal import Illegal, See

LEAST_AT_STAKE = 0.05
"""In bits. Below this, questions differ by little more than the draws on which they are weighed."""
WORTH_A_THOUGHT = 0.4
"""How likely a solution must look before anything is said of accusing it."""


@dataclass(frozen=True)
class Strategy:
    """The weights that the arena found to help; see docs/figures.md."""

    solves: float = 1.0
    """Bits that a sure win on this turn is worth."""
    later: float = 0.4
    """My chance to win in the end, if the next question is not enough."""
    caution: float = 0.25
    """The share of a win that a wrong accusation is taken to cost, beyond the game. It makes them far rarer."""
    likely: float = 0.8
    """The odds from which to accuse on a forgetful player's word, since such a case can seldom be made certain."""
    patience: float = 0.6
    """On a board: what is left of a question's worth if it must wait a turn."""
    room_doubt: float = 1.5
    """On a board: what a bit of doubt about a room adds to its worth. Only by going there can it be tested."""
    reading: WayToRead = USUAL


class Prospects(NamedTuple):
    """The estimates on which an accusation at a risk is decided."""

    now: float
    """That the reading's likeliest solution is right."""
    next_turn: float
    """The same after one more question."""
    threat: float

    def by_waiting(self, strategy: Strategy) -> float:
        """My chance to win if I do not accuse now."""
        return (1 - self.threat) * (self.next_turn + (1 - self.next_turn) * strategy.later)

    def odds_needed(self, strategy: Strategy) -> float:
        """At these, accusing is worth as much as waiting."""
        return (self.by_waiting(strategy) + strategy.caution) / (1 + strategy.caution)

    def are_worth_the_risk(self, strategy: Strategy) -> bool:
        return self.now > self.odds_needed(strategy)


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
    reading: Reading
    _anywhere: list[Hypothesis] = field(repr=False)
    _strategy: Strategy = field(repr=False)
    _planner: Planner | None = field(repr=False)

    @property
    def guess(self) -> Guess:
        """The solution that the reading finds likeliest, with its estimate."""
        return self.reading.solutions[0]

    @property
    def likeliest(self) -> Solution:
        """With its exact odds: the one to accuse if it is time, or else the likeliest by those odds."""
        solutions = self.findings.solutions
        return next(each for each in solutions if each.cards == self.guess.cards) if self.accuse_now else solutions[0]

    @property
    def rests_on_the_forgetful(self) -> bool:
        return bool(self.findings.game.doubtful_passes) and not self.findings.solved

    @cached_property
    def threats(self) -> dict[str, float]:
        return threats(self.reading)

    @property
    def threat(self) -> float:
        """An estimate of the chance that someone else wins before my next turn."""
        return min(0.99, 1 - math.prod(1 - chance for chance in self.threats.values()))

    @property
    def prospects(self) -> Prospects:
        return Prospects(self.guess.odds, max(each._worth.read_guess for each in self._anywhere), self.threat)

    @property
    def accuse_now(self) -> bool:
        if self.rests_on_the_forgetful:
            return self.guess.odds >= self._strategy.likely
        return self.findings.solved or self.prospects.are_worth_the_risk(self._strategy)

    @property
    def grounds(self) -> Grounds | None:
        """What is to be checked before I accuse, be it at a risk."""
        found = grounds(self.findings.game)
        if (found and found.solution) or not self.accuse_now:
            return found
        return Grounds(self.findings.game, [self.guess.cards], is_a_guess=True)

    @property
    def accusing_is_far_off(self) -> bool:
        return not self.accuse_now and self.guess.odds < WORTH_A_THOUGHT

    def for_each_roll(self) -> dict[int, Move]:
        """Nothing unless I am advised to roll, and some way from my place is known."""
        if not (self._planner and self.route and self.route.by_roll):
            return {}
        routes = {roll: self._planner.after_the_roll(self.route.place, roll) for roll in self._planner.board.rolls}
        return {roll: route.on_foot or route.move for roll, route in sorted(routes.items())}

    def score_of_accusing(self, cards: Triple) -> float:
        """From 0 to 1, which is for what is advised."""
        odds = dict(self.reading.solutions).get(cards, 0)
        if self.accuse_now:
            return odds / self.guess.odds
        needed = self.prospects.odds_needed(self._strategy)
        return odds / (self._strategy.likely if self.rests_on_the_forgetful else needed)

    def scores_of_asking(self, rooms: Collection[Card]) -> dict[Triple, float]:
        """For each question in these rooms, the best first, from 1 to 0. On a board, where a room leads counts too.

        Empty if none of them is worth anything.
        """
        value = {each.cards: _value(each, self._strategy) for each in self.by_merit}
        worth = {room: value[best.cards] for room, best in self.by_room.items()}
        onward = dict.fromkeys(rooms, 0.0)
        if board := self.findings.game.setup.board:
            of_the_rooms = _worth_of_the_rooms(self.by_room, self.reading, self._strategy)
            planner = Planner(board, of_the_rooms, self._strategy.patience)
            onward = {room: planner.value(room) - worth[room] for room in rooms}
        at_stake, best = max(worth[room] for room in rooms), max(worth[room] + onward[room] for room in rooms)
        if at_stake < LEAST_AT_STAKE:
            return {}
        lost = {cards: best - value[cards] - onward[cards[ROOM]] for cards in value if cards[ROOM] in rooms}
        return {cards: max(0, 1 - lost[cards] / at_stake) for cards in sorted(lost, key=lambda cards: lost[cards])}

    def to_json(self) -> dict[str, Any]:
        return {
            "suggestions": [hypothesis.to_json() for hypothesis in self.suggestions],
            "recommended": self.recommended and self.recommended.to_json(),
            "move": self.route and {**self.route.move._asdict(), "room": self.route.move.room.key},
            "accuse": {
                "cards": keys(self.likeliest.cards),
                "odds": self.likeliest.odds,
                "estimate": dict(self.reading.solutions)[self.likeliest.cards],
                "now": self.accuse_now,
                "threat": self.threat,
            },
            "check": [look.to_json() for look in self.findings.check],
        }


def advise(game: Game, rooms: Collection[Card] = (), *, start: Card | None = None, roll: int | None = None) -> Advice:
    """Advice for `me`. The same game gives the same advice.

    `rooms` limits it to these, `start` is the room that my pawn is in, and `roll` what the dice show.
    """
    return advise_with(Strategy(), game, Reach(rooms, game.my_place.corrected(Place(start)) if start else None, roll))


def advise_with(strategy: Strategy, game: Game, reach: Reach = ANYWHERE, regulars: Regulars = NO_REGULARS) -> Advice:
    me = game.setup.as_me()
    if game.over or me not in game.still_in:
        raise Illegal("You have no turn left in this game.").remedied_by(See("review"))
    rooms = reach.rooms_in(game)
    findings = deduce(game)
    reading = read(findings, regulars, strategy.reading)
    # On a board, the rooms that are out of reach now decide where I should go next.
    ranked = rank(reading, () if game.setup.board else rooms)
    if findings.solved:
        # I accuse on this turn, so no later question counts.
        by_merit, patience = sorted(ranked, key=lambda each: _as_a_test(each, findings), reverse=True), 0.0
        worth = {room: _as_a_test(each, findings) for room, each in _first_of_each_room(by_merit).items()}
    else:
        by_merit, patience = _by_merit(ranked, findings, strategy), strategy.patience
        worth = _worth_of_the_rooms(_first_of_each_room(by_merit), reading, strategy)
    best = _first_of_each_room(by_merit)
    planner = Planner(game.setup.board, worth, patience) if game.setup.board else None
    route, room = _way(planner, reach.place or game.my_place, reach, rooms) if planner else (None, next(iter(worth)))
    return Advice(
        findings,
        suggestions=_in_rooms(ranked, rooms),
        by_merit=_in_rooms(by_merit, rooms),
        by_room={room: best[room] for room in rooms},
        recommended=best[room] if room else None,
        route=route,
        reading=reading,
        _anywhere=ranked,
        _strategy=strategy,
        _planner=planner,
    )


def _value(hypothesis: Hypothesis, strategy: Strategy) -> float:
    return max(0.0, hypothesis._worth.read_bits + strategy.solves * hypothesis._worth.read_solves)


def _worth_of_the_rooms(best: Mapping[Card, Hypothesis], reading: Reading, strategy: Strategy) -> dict[Card, float]:
    def doubt(odds: float) -> float:
        return -sum(chance * math.log2(chance) for chance in (odds, 1 - odds) if chance > 0)

    return {
        room: _value(each, strategy) + strategy.room_doubt * doubt(reading.envelope[room])
        for room, each in best.items()
    }


def _as_a_test(hypothesis: Hypothesis, findings: Findings) -> float:
    """Of the one solution. Its own cards are best, then those that nobody can show: showing ends the answers."""
    others = findings.game.answering(findings.game.setup.as_me())
    return sum(1 if c in findings.solution else findings.nobody_can_show(c, others) / 2 for c in hypothesis.cards)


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


def _way(planner: Planner, place: Place, reach: Reach, rooms: list[Card]) -> tuple[Route, Card | None]:
    """How to move, and the room in reach to ask in."""
    if reach.rooms:
        route = planner.among(place, rooms)
    else:
        route = planner.after_the_roll(place, reach.roll) if reach.roll else planner.before_the_roll(place)
    return route, max(rooms, key=planner.value, default=None) if route.move.how == "walk" else route.move.room
