"""What a change to a game has taught."""

from typing import NamedTuple

from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import Cell, Findings, certainties


class News(NamedTuple):
    findings: Findings
    """Afterwards; marks without odds."""
    marks: list[Cell]
    clauses: list[Fact]
    """Each a new "holds one of these"."""
    solves: bool
    """The envelope has just become certain, and there is still a game to win."""
    taken_back: list[Cell]
    """Marks that were certain before."""


def news_between(before: Game, after: Game) -> News:
    earlier, now = certainties(before), certainties(after)
    known = {fact._replace(line=0) for fact in earlier.open_clauses}
    clauses = [fact for fact in now.open_clauses if fact._replace(line=0) not in known]
    return News(
        now,
        now.news_since(earlier),
        clauses,
        now.solved and not earlier.solved and not after.over,
        earlier.news_since(now),
    )
