"""A postcard with its chart, as SVG that needs nothing else. The page turns it into a photo for the chat."""

import textwrap
from collections.abc import Sequence

from assistant.season.report import Postcard
from assistant.web.charts import Plot
from assistant.web.templating import render
from assistant.web.visit import File

# SVG wraps no text. This many letters of a wide font fit the picture.
LETTERS_A_LINE = 50
LONGEST_TITLE, LONGEST_NAME = 28, 16


def picture(name: str, card: Postcard, plot: Plot | None, players_of_the_lines: Sequence[str]) -> File:
    svg = render(
        "picture",
        titles=textwrap.wrap(card.title, LONGEST_TITLE),
        subtitles=textwrap.wrap(card.subtitle, LETTERS_A_LINE),
        standings=[(row, _shortened(row.player)) for row in card.standings],
        remarks=[line for remark in card.remarks for line in textwrap.wrap(remark, LETTERS_A_LINE)],
        plot=plot,
        drawn=players_of_the_lines if plot else (),
    )
    return File(f"{name}.svg", "image/svg+xml", svg.encode())


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
