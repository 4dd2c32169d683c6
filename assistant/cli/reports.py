"""A season's sentences, tables and charts in a terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import RenderableType

from assistant.cli.output import add_row, console, table, text
from assistant.figures import decimal
from assistant.season.report import Chart, Note, Section, Table

BARS = "▁▂▃▄▅▆▇█"
# Longer words wrap within their column.
WIDEST_WORDS = 22


def drawn(sections: Sequence[Section], *, with_charts: bool) -> Iterator[RenderableType]:
    """A terminal has room for one line of a chart, and not for several that cross."""
    for title, parts in sections:
        if not with_charts and any(isinstance(part, Chart) for part in parts):
            continue
        yield from ("", text(title, "bold")) if title else ("",)
        for part in parts:
            match part:
                case Table():
                    yield from _tables(part)
                case Chart():
                    yield from (_bars([figure for _games, figure in points]) for points in part.lines.values())
                case Note():
                    yield text(part.text, "dim")
                case _:
                    yield part


def _tables(whole: Table) -> Iterator[RenderableType]:
    """A table that is too wide goes on below itself. Headings may wrap between their words."""
    widths = [
        min(WIDEST_WORDS, max(map(cell_len, [*heading.split(), *(str(row[column]) for row in whole.rows), ""])))
        for column, heading in enumerate(whole.headings)
    ]
    gap = 2 if sum(widths) + 2 * len(widths) <= console().width else 1
    for index, figures in enumerate(_columns_that_fit([width + gap for width in widths], whole.words)):
        columns = [*range(whole.words), *figures]
        part = table(*(whole.headings[column] for column in columns), left=whole.words)
        part.padding = (0, gap - 1)
        part.columns[0].width = widths[0]
        for row in whole.rows:
            add_row(part, *(row[column] for column in columns))
        yield from ("", part) if index else (part,)


def _columns_that_fit(widths: Sequence[int], words: int) -> list[list[int]]:
    room = console().width - sum(widths[:words])
    parts: list[list[int]] = [[]]
    for column in range(words, len(widths)):
        if parts[-1] and sum(widths[other] for other in [*parts[-1], column]) > room:
            parts.append([])
        parts[-1].append(column)
    return parts


def _bars(figures: Sequence[float]) -> str:
    low, high = min(figures), max(figures)
    bars = "".join(BARS[round((figure - low) / (high - low or 1) * (len(BARS) - 1))] for figure in figures)
    first, last = (str(end) if isinstance(end, int) else decimal(end) for end in (figures[0], figures[-1]))
    return f"{first} {bars} {last}"
