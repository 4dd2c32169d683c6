"""What a season keeps of each game: a few figures for each player, so that no game has to be replayed for it."""

import datetime
import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from assistant.wizard.records.review import RoundResult, longest_streak, results
from assistant.wizard.rules.game import Game

LEANS = {"+": 1, "=": 0, "-": -1}
"""Bid too high, and too low. A miss whose direction is not known counts as neither."""


class Part(NamedTuple):
    """One player in one game. Without rounds, only the final scores are known."""

    player: str
    total: int
    place: int
    """Players may share one. It is 0 while the game is not finished."""
    throughout: bool = True
    cards: Sequence[int] = ()
    """Of each round that they played."""
    turns: Sequence[int] = ()
    """Their place in the bidding, likewise."""
    exact: Sequence[int] = ()
    """1 or 0, likewise."""
    too_high: int = 0
    too_low: int = 0
    zeros: int = 0
    """Bids of no trick."""
    exact_zeros: int = 0
    points: int = 0
    best_round: int = 0
    worst_round: int = 0
    streak: int = 0
    leans: str = ""
    """A mark of `LEANS` for each round of the game, or a space where they sat out."""
    balances: str = ""
    """Likewise, of the whole table's bids."""


class Outcome(NamedTuple):
    journal: str
    date: datetime.date | None
    parts: Sequence[Part]
    """Of those who played a round of it, the best first."""

    @property
    def finished(self) -> bool:
        return self.parts[0].place > 0


def parts_of(game: Game) -> list[Part]:
    rounds = results(game)
    standings = [(place, player, total) for place, player, total in game.standings if game.result or rounds[player]]
    parts = []
    for place, player, total in standings:
        # Someone who came too late for any round takes no place from the others.
        ahead = sum(other < place for other, _player, _total in standings)
        parts.append(_part(Part(player, total, ahead + 1 if game.finished else 0), rounds[player], game))
    return parts


def _part(placed: Part, rounds: Sequence[RoundResult], game: Game) -> Part:
    if not rounds:
        return placed
    points = [result.points for result in rounds]
    leans = {result.round: _mark(result.too_high - result.too_low) for result in rounds}
    return placed._replace(
        throughout=len(rounds) == len(game.rounds),
        cards=[result.cards for result in rounds],
        turns=[result.place for result in rounds],
        exact=[int(result.exact) for result in rounds],
        too_high=sum(result.too_high for result in rounds),
        too_low=sum(result.too_low for result in rounds),
        zeros=sum(result.bid == 0 for result in rounds),
        exact_zeros=sum(result.bid == result.tricks == 0 for result in rounds),
        points=sum(points),
        best_round=max(points),
        worst_round=min(points),
        streak=longest_streak(rounds),
        leans="".join(leans.get(played.number, " ") for played in game.rounds),
        balances="".join(_mark(played.overbid or 0) for played in game.rounds),
    )


def _mark(excess: int) -> str:
    return "+" if excess > 0 else "-" if excess < 0 else "="


def write_parts(parts: Sequence[Part]) -> str:
    return json.dumps(parts, separators=(",", ":")) if parts else ""


def read_parts(written: str, people: Mapping[str, str]) -> list[Part]:
    """Each under the name of the person who played it."""
    return [Part(people[player], *figures) for player, *figures in json.loads(written)]
