"""What a view that only informs has to say. The terminal, the page and an HTML file each draw it in one place."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from assistant.words.figures import day
from assistant.words.language import _

P = TypeVar("P")
F = TypeVar("F")

MOST_POINTS = 60


class Link(NamedTuple):
    """A cell that leads to a player's page or to a game, or a heading that puts its table in another order."""

    text: str
    player: str = ""
    journal: str = ""
    order: str = ""

    def __str__(self) -> str:
        return self.text


class Table(NamedTuple):
    headings: Sequence[str | Link]
    rows: Sequence[Sequence[str | Link]]
    words: int = 1
    """How many columns at the start hold words rather than figures."""
    stressed: int | None = None
    """The column by which the rows are in order."""
    has_short_headings: bool = False
    """They need not stand upright on a phone."""


class Note(NamedTuple):
    """Small print."""

    text: str


class Lead(NamedTuple):
    """The sentence that matters most."""

    text: str


class Chart(NamedTuple):
    label: str
    lines: Mapping[str, Sequence[tuple[int, float]]]
    """By player. Along the bottom it counts games."""
    marks: Sequence[tuple[int, str]]
    """What is written along the bottom."""


class Exhibit(NamedTuple):
    """What the page draws with a macro of its own, such as the pad."""

    macro: str
    """As in "wizard/parts.pad"."""
    subject: object
    in_text: Sequence["Part"] = ()
    """What a terminal shows in its place, unless it can draw this too."""


class Folded(NamedTuple):
    """On a phone it opens with a tap."""

    title: str
    parts: Sequence["Part"]


Part = str | Lead | Note | Table | Chart | Exhibit | Folded


class Section(NamedTuple):
    title: str
    parts: Sequence[Part]


class Report(NamedTuple):
    title: str
    answer: Sequence[Part]
    """What is to be seen first."""
    sections: Sequence[Section] = ()
    about: str = ""
    """Whose game it is."""
    details: Callable[[], Sequence[Part]] = lambda: ()
    """What a terminal adds on request."""


@dataclass(frozen=True)
class View(Generic[P, F]):
    """A report on one game. It becomes a command, a page, and a file to send."""

    label: str
    """Before translation, as is the `help`."""
    help: str
    work_out: Callable[[P], F]
    """From the game's play. What it gives has a `to_json()`."""
    report: Callable[[F], Report]
    file_label: str = ""
    """Without one, the page offers no file."""
    has_details: bool = False


class Standing(NamedTuple):
    """A row of the short table that is sent to the group."""

    place: int
    player: str
    figure: str
    detail: str = ""


class Postcard(NamedTuple):
    """What is sent to the group, as text or as a picture."""

    title: str
    subtitle: str
    standings: Sequence[Standing]
    remarks: Sequence[str] = ()
    groups: Sequence[tuple[str, str]] = ()
    """Each with its heading, such as the players of a table."""

    def text(self) -> str:
        """Without columns, which a chat's letters would not keep."""
        rows = [
            f"{place}. {player} {figure}" + f" ({more})" * bool(more) for place, player, figure, more in self.standings
        ]
        rows += [_("{title}: {summary}", title=heading, summary=group) for heading, group in self.groups]
        return "\n".join([" · ".join(filter(None, [self.title, self.subtitle])), *rows, *self.remarks])


def over_time(
    label: str, lines: Mapping[str, Sequence[tuple[int, float]]], dates: Sequence[datetime.date | None]
) -> Chart:
    """`dates` are those of the games that the lines count. A long line is thinned, and keeps both its ends."""
    thinned = {}
    for player, points in lines.items():
        step = -(-len(points) // MOST_POINTS)
        thinned[player] = [points[0], *points[:0:-step][::-1]]
    counted = [games for points in thinned.values() for games, _figure in points]
    ends = dict.fromkeys([min(counted), max(counted)])
    return Chart(label, thinned, [(games, day(date) if (date := dates[max(0, games - 1)]) else "") for games in ends])


def players_and_date(players: Sequence[str], date: datetime.date | None) -> str:
    return " · ".join([", ".join(players), *([day(date)] if date else [])])
