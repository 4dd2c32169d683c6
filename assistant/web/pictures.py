"""A postcard, with its chart, as a picture."""

import textwrap
from collections.abc import Sequence

from assistant.web.charts import Plot
from assistant.web.templating import render
from assistant.web.visit import File
from assistant.words.report import Postcard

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
