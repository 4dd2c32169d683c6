"""The steps of a review's replay. Radio buttons and the style sheet move between them, so it needs no script."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from assistant.cluedo.rules.deck import Card
from assistant.cluedo.solve.findings import Findings

if TYPE_CHECKING:  # These need numpy.
    from assistant.cluedo.advice.reviews import Review, Turn
    from assistant.cluedo.advice.verdicts import Choice

MOST_CHIPS = 16
"""Of one category: the style sheet has a rule for each."""


class Puzzle(NamedTuple):
    """A question of mine to try again."""

    line: int
    asked: tuple[Card, ...]
    cards: list[list[Card]]
    """The suspects, the weapons, and the rooms that I could reach."""
    verdicts: list[list[list[str]]]
    """By suspect, weapon and room."""
    estimates: Mapping[Card, float]


class Frame(NamedTuple):
    findings: Findings
    turn: Turn | None = None
    choices: tuple[Choice, ...] = ()
    puzzle: Puzzle | None = None
    """It comes before the step that gives its answer away."""
    is_a_stop: bool = False
    """The button for the next mistake leads here."""


class Replay(NamedTuple):
    steps: list[Frame]
    first: int
    """The step on which it opens: the turning point, or else the last."""

    def next_stop(self, after: int) -> int | None:
        """After the last mistake comes the first again."""
        stops = [number for number, step in enumerate(self.steps) if step.is_a_stop and number != after]
        return next((number for number in stops if number > after), stops[0] if stops else None)

    def step_of(self, choice: Choice) -> int:
        """The first that is about its turn."""
        lines = [step.puzzle.line if step.puzzle else step.turn and step.turn.entry.line for step in self.steps]
        return lines.index(choice.line) if choice.line in lines else 0


def replay_of(review: Review) -> Replay:
    steps = [Frame(review.opening)]
    for turn in review.turns:
        choices = tuple(choice for choice in review.choices if choice.line == turn.entry.line)
        slips = [choice for choice in choices if choice.is_a_slip]
        if puzzle := next(filter(None, map(_puzzle, slips)), None):
            steps.append(Frame(turn.before, puzzle=puzzle, is_a_stop=True))
        steps.append(Frame(turn.findings, turn, choices, is_a_stop=bool(slips) and not puzzle))
    turning = review.turning_point
    return Replay(
        steps, next((at for at, step in enumerate(steps) if turning and step.turn is turning), len(steps) - 1)
    )


def _puzzle(choice: Choice) -> Puzzle | None:
    from assistant.cluedo.advice.verdicts import verdict_on

    # In the order of their names, since that of the scores would give the answer away.
    cards = [sorted({asked[category] for asked in choice.scores}, key=str) for category in range(3)]
    if not choice.scores or max(map(len, cards)) > MOST_CHIPS:
        return None
    suspects, weapons, rooms = cards
    verdicts = [[[str(verdict_on(choice.scores[s, w, r])) for r in rooms] for w in weapons] for s in suspects]
    return Puzzle(choice.line, choice.cards, cards, verdicts, choice.estimates)


def staircase(odds: Sequence[float | None]) -> str:
    """A filled staircase in a box one unit wide for each value and 100 high. Unknown odds stay at the foot."""
    return "M0 100" + "".join(f"V{100 - 100 * (value or 0):.1f}h1" for value in odds) + "V100z"
