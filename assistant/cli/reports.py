"""Reports in a terminal: their sentences, tables and charts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from assistant.cli.output import add_row, console, rows_of, table, text
from assistant.words.figures import decimal
from assistant.words.report import Chart, Exhibit, Folded, Lead, Note, Part, Report, Section, Table

BARS = "▁▂▃▄▅▆▇█"
# Longer words wrap within their column.
WIDEST_WORDS = 22


EXHIBITS: dict[str, Callable[[Any], Sequence[RenderableType]]] = {}
"""How to draw those that a terminal can, by their macro. A game adds its own."""


def tell(parts: Iterable[Part]) -> None:
    _print(drawn(parts))


def show_report(report: Report, *, details: bool = False) -> None:
    """The answer comes first, unless it would then scroll off the screen."""
    answer, rest = drawn(report.answer), [*drawn_sections(report.sections), *drawn(report.details() if details else ())]
    scrolls = console().is_terminal and rows_of(*answer, *rest) >= console().height
    _print([*rest[1:], "", *answer] if scrolls else [*answer, *rest])


def _print(parts: Iterable[RenderableType]) -> None:
    out = console()
    for part in parts:
        out.print(part, soft_wrap=isinstance(part, Text) and not out.is_terminal)


def drawn_sections(sections: Iterable[Section]) -> Iterator[RenderableType]:
    for title, parts in sections:
        if content := drawn(parts):
            yield from ("", *([text(title, "bold")] if title else []), *content)


def drawn(parts: Iterable[Part]) -> list[RenderableType]:
    return [each for part in parts for each in _drawn(part)]


def _drawn(part: Part) -> Iterable[RenderableType]:
    match part:
        case str():
            return [text(part)]
        case Lead():
            return [text(part.text, "bold")]
        case Note():
            return [text(part.text, "dim")]
        case Table():
            return _tables(part)
        case Chart():  # There is room for one line, and not for several that cross.
            return [_bars([y for _x, y in line]) for line in part.lines.values() if len(part.lines) == 1]
        case Folded():
            return [text(part.title, "bold"), *drawn(part.parts), ""]
        case Exhibit():
            return EXHIBITS[part.macro](part.subject) if part.macro in EXHIBITS else drawn(part.in_text)


def _tables(whole: Table) -> Iterator[RenderableType]:
    """A table that is too wide goes on below itself. Headings may wrap between their words."""
    if whole.words == len(whole.headings):
        lines = table(*map(str, whole.headings), left=whole.words)
        for row in whole.rows:
            add_row(lines, *row)
        yield lines
        return
    widths = [
        min(WIDEST_WORDS, max(map(cell_len, [*str(heading).split(), *(str(row[column]) for row in whole.rows), ""])))
        for column, heading in enumerate(whole.headings)
    ]
    gap = 2 if sum(widths) + 2 * len(widths) <= console().width else 1
    for index, figures in enumerate(_columns_that_fit([width + gap for width in widths], whole.words)):
        columns = [*range(whole.words), *figures]
        part = table(*(str(whole.headings[column]) for column in columns), left=whole.words)
        part.padding = (0, gap - 1)
        spare = console().width - sum(widths[column] + gap for column in columns) if whole.words == 1 else 0
        longest = max(cell_len(str(row[0])) for row in [whole.headings, *whole.rows])
        part.columns[0].width = widths[0] + (max(0, min(spare, longest - widths[0])) if longest > WIDEST_WORDS else 0)
        if whole.stressed in columns:
            part.columns[columns.index(whole.stressed)].style = "bold"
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
