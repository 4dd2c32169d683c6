"""A journal as numbered lines, and the pieces of grammar that both games use."""

import datetime
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from assistant.games import GAMES
from assistant.journal.names import CONTROL, fold, tidy
from assistant.journal.refusal import EditLine, Illegal, OtherGame, Refusal, See, Unreadable, located

VERSION = 1
LARGEST_JOURNAL = 1024 * 1024
LONGEST_ENTRY = 5000

_FIRST_LINES = [f'"{game} {VERSION}"' for game in GAMES]
_LINE_END = re.compile(r"\r\n|\n|\r")
_AFTER_A_KEYWORD = re.compile(r" ?: ?| |$")


class Line(NamedTuple):
    """An entry's text, tidied and without its comment. Numbers start at 1."""

    number: int
    text: str


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them; `str.splitlines` would also cut at form feeds and the like."""
    lines = _LINE_END.split(text)
    return lines[:-1] if lines[-1] == "" else lines


def without_comment(line: str) -> str:
    return tidy(line.partition("#")[0])


def with_comment(entry: str, like: str) -> str:
    """The entry, followed by the comment of the other line, if it has one."""
    _entry, mark, comment = like.partition("#")
    return f"{entry}  {mark}{comment}".strip()


def meaningful(lines: Iterable[str], first: int = 1) -> list[Line]:
    """The lines that hold more than a comment, numbered from `first`."""
    bare = (Line(number, without_comment(line)) for number, line in enumerate(lines, first))
    return [line for line in bare if line.text]


def game_named(lines: Sequence[Line]) -> str:
    """The game that the first entry names. A newer format is refused."""
    if not lines:
        raise Unreadable("The journal is empty. Its first line must be one of: {lines}.", lines=_FIRST_LINES)
    with located(line=lines[0].number):
        game, version = first_word(lines[0].text)
        if game not in GAMES or not re.fullmatch("[1-9][0-9]{0,8}", version):
            raise Unreadable("This is not a journal: its first line must be one of: {lines}.", lines=_FIRST_LINES)
        if int(version) > VERSION:
            raise Unreadable(
                'This journal is in the format "{game} {version}", and this program reads up to version {known}.'
                " Update the program.",
                game=game,
                version=version,
                known=VERSION,
            )
    return game


def body(lines: Sequence[str], game: str) -> list[Line]:
    """The entries after the first, which must name this game."""
    entries = meaningful(lines)
    if (found := game_named(entries)) != game:
        with located(line=entries[0].number):
            raise Illegal("This is a {found} journal.", found=found).remedied_by(OtherGame(found))
    for line in entries:
        with located(line=line.number):
            check_one_line(line.text)
    return entries[1:]


def players_line(lines: Sequence[Line]) -> Line:
    for line in lines:
        if first_word(line.text)[0] == "players":
            return line
    with located(line=1):
        raise Unreadable('The journal names no players. Add a line such as "players Ann, Bob, Cyd".')


def given_twice(keyword: str, first: int) -> Illegal:
    return Illegal('"{keyword}" is already given on line {line}.', keyword=keyword, line=first).remedied_by(
        EditLine(first)
    )


def check_line_number(number: int, lines: Sequence[str]) -> None:
    if not 1 <= number <= len(lines):
        raise Refusal("There is no line {line}: the last is {last}.", line=number, last=len(lines)).remedied_by(
            See("log")
        )


def check_one_line(text: str) -> None:
    if CONTROL.search(text):
        raise Unreadable("An entry is one line of text, without control characters.")
    if len(text) > LONGEST_ENTRY:
        raise Unreadable("This line is longer than {most} characters.", most=LONGEST_ENTRY)


def first_word(text: str) -> tuple[str, str]:
    """The line's keyword in lower case, and the rest. A colon after the keyword is ignored."""
    word, rest = _AFTER_A_KEYWORD.split(text, maxsplit=1)
    return fold(word).replace(" ", "-"), rest


def items(text: str) -> list[str]:
    """The parts of a list. A comma at the end is forgiven."""
    return [part.strip() for part in text.strip().rstrip(",; ").replace(";", ",").split(",")] if text.strip() else []


def names_in(text: str) -> list[str]:
    """Names typed with commas, or else with spaces."""
    return items(text) if re.search("[,;]", text) else text.split()


# A season's journals hold the same few numbers, hundreds of thousands of times.
@lru_cache(maxsize=1024)
def is_number(text: str) -> bool:
    return re.fullmatch(r"[-+−–]? ?\d{1,6}", text) is not None


@lru_cache(maxsize=1024)
def number(text: str) -> int:
    if not is_number(text):
        raise Unreadable('Expected a whole number, and found "{text}".', text=text[:80])
    return int(re.sub("[−–]", "-", text).replace(" ", ""))


def numbers(text: str) -> tuple[int, ...]:
    return tuple(number(word) for part in items(text) for word in part.split() or [""])


def date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise Unreadable('Write the date as 2026-12-24, not "{text}".', text=text[:80]) from None


def with_day_for_month(day: datetime.date) -> datetime.date:
    """As it may have been misread."""
    return day.replace(month=day.day, day=day.month) if day.day <= 12 else day


def listed(parts: Iterable[object]) -> str:
    return ", ".join(map(str, parts))
