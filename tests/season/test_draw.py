"""Who sits with whom."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from assistant.season.tournament.draw import at_random, table_sizes, with_seats_and_dealers


def drawn(players, games, seed):
    names, seatings = [f"P{number}" for number in range(players)], []
    for game in range(games):
        lots = Random(f"{seed} {game}")
        seatings.append(with_seats_and_dealers(at_random(names, seatings, lots), seatings, lots))
        assert sorted(player for table in seatings[-1] for player in table) == sorted(names)
    return [table for seating in seatings for table in seating]


def meetings(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def test_as_many_tables_of_four_as_possible_and_of_three_only_where_it_cannot_be_helped():
    assert {players: table_sizes(players) for players in (6, 7, 11)} == {6: [3, 3], 7: [4, 3], 11: [4, 4, 3]}
    for players in set(range(8, 201)) - {11}:
        sizes = Counter(table_sizes(players))
        assert 4 * sizes[4] + 5 * sizes[5] == players == sum(sizes.elements()) and sizes[5] < 4


@pytest.mark.parametrize(("players", "games", "seeds"), [(16, 3, 100), (20, 3, 20), (33, 3, 10), (200, 5, 2)])
def test_nobody_meets_twice_where_there_is_room(players, games, seeds):
    for seed in range(seeds):
        assert max(meetings(drawn(players, games, seed)).values()) == 1, seed


def test_twelve_players_repeat_no_more_meetings_than_they_must():
    """Four players from three tables: at each table, two have met."""
    for seed in range(5):
        assert Counter(meetings(drawn(12, 2, seed)).values())[2] == 3


@pytest.mark.parametrize("players", [7, 9, 11, 13, 14, 21])
def test_odd_tables_and_first_deals_are_shared_out(players):
    tables = drawn(players, 3, seed=players)
    odd = Counter(player for table in tables if len(table) != 4 for player in table)
    assert max(odd.values()) - min(odd[f"P{number}"] for number in range(players)) <= 1
    assert max(Counter(table[-1] for table in tables).values()) == 1
