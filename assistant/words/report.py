"""What a season has to say, as sentences, tables and charts. The terminal and the page each draw them their own way."""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from assistant.figures import day

MOST_POINTS = 60


class Link(NamedTuple):
    """A cell that leads to a player's page, or to a game."""

    text: str
    player: str = ""
    journal: str = ""

    def __str__(self) -> str:
        return self.text


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Link]]
    words: int = 1
    """How many columns at the start hold words rather than figures."""


class Note(NamedTuple):
    """Small print."""

    text: str


class Chart(NamedTuple):
    label: str
    lines: Mapping[str, Sequence[tuple[int, float]]]
    """By player. Along the bottom it counts games."""
    marks: Sequence[tuple[int, str]]
    """What is written along the bottom."""


class Section(NamedTuple):
    title: str
    parts: Sequence[str | Note | Table | Chart]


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

    def text(self) -> str:
        """Without columns, which a chat's letters would not keep."""
        rows = [
            f"{place}. {player} {figure}" + f" ({more})" * bool(more) for place, player, figure, more in self.standings
        ]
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
