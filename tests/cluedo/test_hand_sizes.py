"""One hand size that is known is enough."""

import itertools
from pathlib import Path

import pytest

from assistant.cluedo import deduce, load

TABLE = "cluedo 1\nedition classic\nplayers Ann, Bob, Cyd, Dee\ncards {}\nBob suggests plum, rope, hall: Dee shows\n"


@pytest.mark.parametrize("sizes", ["?, 5, ?, ?", "4, ?, ?, ?", "5, ?, 5, ?", "?, 4, 5, ?", "5, 5, 4, ?", "?, ?, ?, ?"])
def test_the_deals_are_those_of_every_split_that_agrees(sizes):
    splits = {", ".join(split) for split in itertools.permutations("5544")}
    agreeing = [split for split in splits if all(known in ("?", n) for known, n in zip(sizes, split, strict=True))]
    whole = [deduce(load(TABLE.format(split))).count for split in agreeing]
    count = deduce(load(TABLE.format(sizes))).count
    assert count.deals == sum(each.deals for each in whole)
    assert count.by_card["plum"]["Dee"] == sum(each.by_card["plum"]["Dee"] for each in whole)


@pytest.mark.parametrize("sizes", ["6,?,?,?", "5,5,5,?", "4,4,4,?"])
def test_after_an_uneven_deal_nothing_is_assumed_of_the_other_hands(run, sizes):
    assert "give the size of every hand" in run(f"cluedo new Ann Bob Cyd Dee --cards {sizes}", 1).err


def test_it_is_given_when_the_game_starts(run):
    assert "did not count have 4-5 cards" in run("cluedo new Ann Bob Cyd Dee --cards ?,5,?,? -g g").flat
    assert "cards ?, 5, ?, ?\n" in Path("g").read_text()
