"""The geometry of a chart, which the templates draw as SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from assistant.words.report import Chart

Line = Sequence[tuple[float, float]]


class Plot(NamedTuple):
    """In a box of 360 by 220."""

    lines: list[list[tuple[float, float]]]
    marks: list[tuple[object, float]]
    """What is written along the bottom, and where."""
    levels: list[tuple[int, float]]


def plot(lines: Sequence[Line], marks: Sequence[tuple[int, object]], first: int, last: int, least_step: int) -> Plot:
    """From `first` to `last` along the bottom. Up the side are round figures, `least_step` or more apart."""
    figures = [figure for line in lines for _along, figure in line]
    round_steps: list[int] = [start * 10**power * least_step for power in range(20) for start in (1, 2, 5)]
    step = next(step for step in round_steps if step * 6 >= max(figures) - min(figures))
    low = math.floor(min(figures) / step) * step
    high = max(low + step, math.ceil(max(figures) / step) * step)

    def x(along: float) -> float:
        return round(38 + 312 * (along - first) / max(1, last - first), 1)

    def y(figure: float) -> float:
        return round(198 - 188 * (figure - low) / (high - low), 1)

    return Plot(
        [[(x(along), y(figure)) for along, figure in line] for line in lines],
        [(label, x(along)) for along, label in marks],
        [(figure, y(figure)) for figure in range(low, high + 1, step)],
    )


def plot_of(chart: Chart) -> Plot:
    return plot(list(chart.lines.values()), chart.marks, chart.marks[0][0], chart.marks[-1][0], least_step=1)
