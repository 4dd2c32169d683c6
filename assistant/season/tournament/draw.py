"""Who sits with whom. Each table is clockwise, and its last player deals first."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise, permutations
from random import Random

USUAL_TABLE = 4
# For the search. Where no draw without a repeated meeting exists, it takes them all: see docs/figures.md.
MOST_SWAPS_TRIED = 20_000
# A swap that repeats one more meeting is taken about once in 150 times, so that the search gets out of dead ends.
TEMPERATURE = 0.2

Seating = Sequence[Sequence[str]]


def table_sizes(players: int) -> list[int]:
    """As many of four as possible, and then those of five. Tables of three only where that cannot be done."""
    over = players % USUAL_TABLE
    odd = [5] * over if 5 * over <= players else [3] * (USUAL_TABLE - over)
    return [USUAL_TABLE] * ((players - sum(odd)) // USUAL_TABLE) + odd


def in_order(players: Sequence[str]) -> list[list[str]]:
    """The first four at the first table, and so on."""
    return [list(players[start:end]) for start, end in pairwise([0, *accumulate(table_sizes(len(players)))])]


def at_random(players: Sequence[str], earlier: Sequence[Seating], lots: Random) -> list[list[str]]:
    """The odd tables go to those who have had the fewest. Within that, as few as can be found meet again."""
    tables = [table for seating in earlier for table in seating]
    odd_tables = Counter(player for table in tables if len(table) != USUAL_TABLE for player in table)
    seating = in_order(sorted(lots.sample(players, len(players)), key=lambda player: -odd_tables[player]))
    meetings = Counter(pair for table in tables for pair in permutations(table, 2))
    return _with_few_repeats(seating, meetings, odd_tables, lots)


def _with_few_repeats(
    seating: list[list[str]], meetings: Counter[tuple[str, str]], odd_tables: Counter[str], lots: Random
) -> list[list[str]]:
    """By simulated annealing. A third meeting weighs four times as much as a second."""
    table_of = {player: table for table in seating for player in table}
    players = list(table_of)
    weights = {one: {other: meetings[one, other] ** 2 for other in players} for one in players}

    def repeats(player: str, table: Sequence[str]) -> int:
        return sum(map(weights[player].__getitem__, table))

    least = now = sum(repeats(player, table_of[player]) for player in players) // 2
    best = [list(table) for table in seating]
    for _swap in range(MOST_SWAPS_TRIED):
        if not least:
            break
        one, other = lots.choice(players), lots.choice(players)
        here, there = table_of[one], table_of[other]
        if here is there or (len(here) != len(there) and odd_tables[one] != odd_tables[other]):
            continue
        new = repeats(one, there) + repeats(other, here) - 2 * weights[one][other]
        change = new - repeats(one, here) - repeats(other, there)
        if change <= 0 or lots.random() < math.exp(-change / TEMPERATURE):
            here[here.index(one)], there[there.index(other)] = other, one
            table_of[one], table_of[other] = there, here
            if (now := now + change) < least:
                least, best = now, [list(table) for table in seating]
    return best


def with_seats_and_dealers(seating: Seating, earlier: Sequence[Seating], lots: Random) -> list[list[str]]:
    """Both are drawn by lot, the dealer among those who have dealt first least often."""
    first_deals = Counter(table[-1] for tables in earlier for table in tables)
    seated = []
    for table in seating:
        dealer = min(lots.sample(table, len(table)), key=lambda player: first_deals[player])
        others = [player for player in table if player != dealer]
        seated.append([*lots.sample(others, len(others)), dealer])
    return seated
