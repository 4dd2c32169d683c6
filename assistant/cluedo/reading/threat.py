"""How near the other players are to winning: from the solutions that each has left, in the views that are likely."""

from typing import NamedTuple

import numpy as np

from assistant.cluedo.reading.grids import CAREFUL
from assistant.cluedo.reading.reading import Opponent, Reading
from assistant.cluedo.reading.styles import STYLES, Style
from assistant.cluedo.solve.tables import Array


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
    ("careful", True): Curve(1.21, 1.03),
    ("casual", True): Curve(0.76, 0.80),
    ("random", True): Curve(0.36, 0.86),
}
"""By the kind of player, and by whether there is a board. Fitted by `python -m benchmarks.threat`."""


def kind_of(style: Style) -> str:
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
