"""Printing, refusals included. Users' text stays text: no markup, no control codes, and plain letters where need be."""

import codecs
import io
import json
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, singledispatch
from typing import Any

import typer
from rich import box
from rich.console import Console, RenderableType
from rich.segment import SegmentLines
from rich.table import Table
from rich.text import Text

from assistant.journal.names import CONTROL
from assistant.journal.refusal import ChangeSetUp, Choose, DropLine, EditLine, Force, OtherGame, Refusal, Remedy, See
from assistant.outcome import before_the_offers
from assistant.play import offered
from assistant.words.figures import placed
from assistant.words.language import _, ngettext

_PLAIN_LETTERS = dict(
    zip("♠♥✓·–—−…«»’→œ±─\u00a0", [*"SHY.---.", '"', '"', "'", ">", "oe", "+-", "-", " "], strict=True)
) | dict(zip("▁▂▃▄▅▆▇█", "_.,:-=+#", strict=True))


def use_plain_letters_where_needed() -> None:
    def plain(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        letter = error.object[error.start]
        bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
        return _PLAIN_LETTERS.get(letter) or bare or "?", error.start + 1

    codecs.register_error("plain-letters", plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain-letters")


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def text(words: object, style: str = "") -> Text:
    return Text("\n".join(CONTROL.sub("?", line) for line in str(words).split("\n")), style)


def show(*parts: RenderableType) -> None:
    """Print tables and sentences, within the width of the terminal."""
    out = console()
    with out:
        for part in parts:
            out.print(text(part) if isinstance(part, str) else part)


def laid_out(*parts: RenderableType) -> SegmentLines:
    """What `show` would print, row by row. Showing that takes no second laying out."""
    out = console()
    rendered = (out.render_lines(text(part) if isinstance(part, str) else part, pad=False) for part in parts)
    return SegmentLines([row for rows in rendered for row in rows], new_lines=True)


def rows_of(*parts: RenderableType) -> int:
    return len(laid_out(*parts).lines)


def say(*lines: str, style: str = "") -> None:
    """Print sentences. In a pipe they are not wrapped."""
    out = console()
    for line in lines:
        out.print(text(line, style), soft_wrap=not out.is_terminal)


def say_plainly(lines: Iterable[str]) -> None:
    """Print many lines quickly, without style or wrapping."""
    print("\n".join(CONTROL.sub("?", line) for line in lines))


def warn(*lines: str, style: str = "yellow") -> None:
    for line in lines:
        out = console(stderr=True)
        out.print(text(line, style), soft_wrap=not out.is_terminal)


def refuse(refusal: Refusal, *, with_place: bool = True) -> None:
    warn(placed(refusal) if with_place else str(refusal), style="red")
    warn(*hints(refusal), *getattr(refusal, "__notes__", ()))


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, ensure_ascii=not console().encoding.startswith("utf")))


def table(*headings: str, left: int = 1, title: str = "") -> Table:
    """A plain table whose first `left` columns are words, and the others figures."""
    grid = Table(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        show_header=any(headings),
        title=text(title, "bold") if title else None,
        title_justify="left",
    )
    for index, heading in enumerate(headings):
        grid.add_column(text(heading), justify="left" if index < left else "right", overflow="fold")
    return grid


def add_row(grid: Table, *cells: object) -> None:
    grid.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in cells))


# Calling a Typer builds all its commands anew, and the prompt runs many.
built = cache(typer.main.get_command)


def run(app: typer.Typer, arguments: Sequence[str], name: str) -> int:
    """Run one command, and give its exit status. A refusal is for the caller to tell."""
    try:
        built(app)(args=list(arguments), prog_name=name, windows_expand_args=False)
    except OSError as error:
        raise Refusal("The system refused: {reason}.", reason=error) from None
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0


def offer_list(refusal: Refusal) -> list[str]:
    """Empty if the refusal offers nothing."""
    offers, lines = offered(refusal), []
    for number, offer in enumerate(offers, 1):
        what, *consequences = offer.split("\n")
        lines += [f"  {number:>3}. {what}", *(f"       {line}" for line in consequences)]
    return [before_the_offers(len(offers)), *lines] if lines else []


def hints(refusal: Refusal) -> list[str]:
    told = [line for remedy in refusal.remedies if (line := hint(remedy))]
    if lines := refusal.lines:
        return [
            ngettext('In "log", that is line {lines}.', 'In "log", those are lines {lines}.', len(lines), lines=lines),
            *told,
        ]
    return told


@singledispatch
def hint(remedy: Remedy) -> str:
    match remedy:
        case Choose(option, value):
            flag = f"--{option} {value}".strip()
            return _("The option for that is {option}.", option=flag)
        case See(view):
            return _('See "{command}".', command=view)
        case EditLine(None):
            return _('To correct an entry, use "edit" or "undo".')
        case EditLine(line):
            return _('To change that line, use "edit {line}".', line=line)
        case DropLine(None):
            return _('To remove a line, use "drop".')
        case DropLine(line):
            return _('To remove that line, use "drop {line}".', line=line)
        case Force(line):
            return _("To make the change anyway, and mend line {line} next, add --force.", line=line)
        case ChangeSetUp(example):
            return _('Add a line such as "{example}".', example=example)
        case OtherGame(game):
            return _('Use the "{game}" commands.', game=game)
    return ""
