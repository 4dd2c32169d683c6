"""The kinds of opponent, by name."""

from benchmarks.heroes import Plain
from benchmarks.people import Fickle, Filler, Person, Sly
from benchmarks.players import Bluffer, Logic, Loyal, Paper, Player, Random, Restless, Tester

TUNED_ON = {"paper": Paper, "logic": Logic, "bluffer": Bluffer, "loyal": Loyal, "random": Random, "person": Person}
HELD_OUT = {"tester": Tester, "restless": Restless, "filler": Filler, "fickle": Fickle, "sly": Sly}
"""No constant is fitted to these."""
SIMPLE: dict[str, type[Player]] = TUNED_ON | HELD_OUT
MIXED = "mixed"
"""Each seat gets one of the `SIMPLE` kinds at random."""
OPPONENTS = SIMPLE | {"plain": Plain}
