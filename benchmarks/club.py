"""A made-up Wizard club, whose players have a known strength and come unevenly."""

import datetime
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.wizard.rules.score import points

NAMES = ("Ann", "Bob", "Cyd", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jon", "Léa", "Zoé")
TABLE_SIZES = (3, 4, 4, 5, 6)
ATTENDANCE = (1, 3, 6, 10, 15)


class Member(NamedTuple):
    name: str
    error: float
    """Of their bid, in tricks, with one card. It grows with the root of the cards."""
    grip: float
    """Their share of the tricks, against 1 for an average player."""
    attendance: int


def members(rng: random.Random) -> list[Member]:
    return [
        Member(name, rng.lognormvariate(-1.2, 0.2), rng.lognormvariate(0, 0.2), rng.choice(ATTENDANCE))
        for name in NAMES
    ]


def rounds(table: Sequence[Member], rng: random.Random) -> Iterator[tuple[list[int], list[int]]]:
    """The bids and the tricks of a standard game."""
    for cards in range(1, 60 // len(table) + 1):
        won = Counter(rng.choices(table, [member.grip for member in table], k=cards))
        bids = [round(rng.gauss(won[member], member.error * math.sqrt(cards))) for member in table]
        yield [min(cards, max(0, bid)) for bid in bids], [won[member] for member in table]


def strengths(club: Sequence[Member], rng: random.Random, games: int = 1500) -> dict[str, float]:
    """The share of their opponents that each beats in the long run, when everyone comes equally often."""
    met, beaten = Counter[str](), Counter[str]()
    for _game in range(games):
        table = rng.sample(club, rng.choice(TABLE_SIZES))
        totals = list(map(sum, zip(*(map(points, *figures) for figures in rounds(table, rng)), strict=True)))
        for member, total in zip(table, totals, strict=True):
            met[member.name] += 2 * (len(table) - 1)
            beaten[member.name] += sum((total > other) + (total >= other) for other in totals) - 1
    return {name: beaten[name] / met[name] for name in met}


def journals(
    club: Sequence[Member], games: int, rng: random.Random, seeded: dict[str, float] | None = None
) -> Iterator[str]:
    """Two games an evening, and an evening a week. With `seeded` strengths, like tends to sit with like."""
    for number in range(games):
        level = seeded[rng.choice(club).name] if seeded else 0
        weight = {
            m: m.attendance * (math.exp(-(((seeded[m.name] - level) / 0.15) ** 2)) if seeded else 1) for m in club
        }
        table = sorted(club, key=lambda member: rng.expovariate(weight[member]))[: rng.choice(TABLE_SIZES)]
        lines = ["wizard 1", f"date {datetime.date(2025, 1, 2) + datetime.timedelta(weeks=number // 2)}"]
        lines.append(f"players {', '.join(member.name for member in table)}")
        for bids, tricks in rounds(table, rng):
            lines += [f"bids {', '.join(map(str, bids))}", f"tricks {', '.join(map(str, tricks))}"]
        yield "".join(f"{line}\n" for line in lines)
