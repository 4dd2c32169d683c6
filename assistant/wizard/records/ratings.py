"""Ratings, by the `openskill` library. docs/figures.md compares them with the other columns of the ranking."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from assistant.wizard.records.outcomes import Outcome
from assistant.wizard.rules.seating import MOST_SEATS

FIRST_RATING = 25
PROVISIONAL_UNDER = 5

Game = tuple[str, tuple[tuple[int, str], ...]]
"""Its day, and each place with its player."""


class Point(NamedTuple):
    games: int
    """How many the season has had by then, with or without this player."""
    rating: float


def ratings(finished: Iterable[Outcome]) -> dict[str, list[Point]]:
    """Each player's, from before their first game to after their last."""
    games = Counter(
        (str(outcome.date or ""), tuple(sorted((part.place, part.player) for part in outcome.parts)))
        for outcome in finished
    )
    return _rated(frozenset(games.items()))


def _in_order(games: Iterable[tuple[Game, int]]) -> list[Game]:
    """A journal has a day and no time, so one day's games are shuffled, always alike, by what they hold.

    The order of their files must not matter. Sorted by name they would favour Zoé, since later games weigh more.
    """
    copies = [(game, copy) for game, count in games for copy in range(count)]
    copies.sort(key=lambda each: (each[0][0], hashlib.sha256(json.dumps(each).encode()).digest()))
    return [game for game, _copy in copies]


# Each of a season's pages needs them, and a phone takes a while over a thousand games.
@lru_cache(maxsize=4)
def _rated(counted: frozenset[tuple[Game, int]]) -> dict[str, list[Point]]:
    from openskill.models import BradleyTerryPart, BradleyTerryPartRating  # The scorepad starts without it.

    # With so wide a window, each player is compared with every other, and a large table weighs like a small one.
    model = BradleyTerryPart(mu=FIRST_RATING, window_size=MOST_SEATS)
    skills = defaultdict[str, BradleyTerryPartRating](model.rating)
    history: dict[str, list[Point]] = {}
    games = _in_order(counted)
    for before, (day, finish) in enumerate(games):
        rated = model.rate([[skills[player]] for _place, player in finish], ranks=[place for place, _player in finish])
        for (_place, player), [skill] in zip(finish, rated, strict=True):
            points = history.setdefault(player, [Point(before, FIRST_RATING)])
            if day and len(points) > 1 and games[points[-1].games - 1][0] == day:
                points.pop()  # Only the day's last rating is one that the player really had.
            skills[player] = skill
            points.append(Point(before + 1, skill.mu))
    return history
