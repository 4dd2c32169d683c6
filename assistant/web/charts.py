"""The geometry of a chart, which the templates draw as SVG, and a postcard with its chart as a picture."""

import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from assistant.web.templating import render
from assistant.web.visit import File
from assistant.words.report import Chart, Postcard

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


# SVG wraps no text. This many letters of a wide font fit the picture.
LETTERS_A_LINE = 50
LONGEST_TITLE, LONGEST_NAME, LONGEST_NAME_ALONE = 28, 16, 26
LONGEST_DETAIL_BESIDE_A_NAME, LETTERS_A_LINE_OF_NAMES = 24, 40


def picture(name: str, card: Postcard, plot: Plot | None, players_of_the_lines: Sequence[str]) -> File:
    has_long_details = any(len(row.detail) > LONGEST_DETAIL_BESIDE_A_NAME for row in card.standings)
    svg = render(
        "picture",
        titles=textwrap.wrap(card.title, LONGEST_TITLE),
        subtitles=textwrap.wrap(card.subtitle, LETTERS_A_LINE),
        standings=[
            (row, _shortened(row.player, LONGEST_NAME_ALONE if has_long_details else LONGEST_NAME))
            for row in card.standings
        ],
        has_long_details=has_long_details,
        groups=[line for heading, names in card.groups for line in _group(heading, names)],
        remarks=[line for remark in card.remarks for line in textwrap.wrap(remark, LETTERS_A_LINE)],
        plot=plot,
        drawn=players_of_the_lines if plot else (),
    )
    return File(f"{name}.svg", "image/svg+xml", svg.encode())


def _group(heading: str, names: str) -> list[tuple[str, bool]]:
    """Each line, and whether it is the heading."""
    return [(heading, True), *((line, False) for line in textwrap.wrap(names, LETTERS_A_LINE_OF_NAMES))]


def _shortened(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"
