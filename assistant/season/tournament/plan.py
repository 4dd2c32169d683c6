"""What the organiser has settled: the options, the players, and the draws so far."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from assistant.journal.names import Names, fold
from assistant.journal.stamp import Stamp
from assistant.season.standings import Points

FEWEST_PLAYERS, MOST_PLAYERS = 6, 200
MOST_GAMES = 10
TABLE_SIZES = range(3, 7)
"""Those that have a tournament's schedule."""


@dataclass(frozen=True)
class Options:
    name: str
    """It is the event of the tables' games."""
    games: int = 3
    """Before the final."""
    points: Points = field(default_factory=Points)
    finalists: int = 4
    """0 for no final."""
    is_swiss: bool = False
    seed: int = 0


@dataclass
class Stage:
    number: int
    is_final: bool
    tables: list[list[str]] = field(default_factory=list)
    drawn_from: Sequence[str] = ()
    """A mark of each earlier table's result at the time of the draw, if the draw went by the results."""
    journals: dict[int, str] = field(default_factory=dict)
    """By the table's number: the identity of a game that was not started from its code, and counts for it."""

    def table_of(self, player: str) -> int | None:
        return next((number for number, table in enumerate(self.tables, 1) if player in table), None)


@dataclass
class Plan:
    identity: str = ""
    date: datetime.date | None = None
    options: Options = field(default_factory=lambda: Options(""))
    players: list[str] = field(default_factory=list)
    away: set[str] = field(default_factory=set)
    stages: list[Stage] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    """Each earlier name, with that player's present one. A table's phone may still have it."""

    @property
    def present(self) -> list[str]:
        return [player for player in self.players if player not in self.away]

    @property
    def has_its_final(self) -> bool:
        return bool(self.stages) and self.stages[-1].is_final

    @property
    def next_stage(self) -> Stage | None:
        """Not yet drawn."""
        number = len(self.stages) + 1
        if number <= self.options.games:
            return Stage(number, is_final=False)
        return Stage(number, is_final=True) if self.options.finalists and not self.has_its_final else None

    @property
    def by_any_name(self) -> Mapping[str, str]:
        """Its keys are folded."""
        earlier = {fold(name): player for name, player in self.renamed.items()}
        return earlier | {fold(player): player for player in self.players}

    def has(self, name: str) -> bool:
        return fold(name) in self.by_any_name

    def find_player(self, typed: str) -> str:
        return Names.of(tuple(self.players)).find(typed)

    def journal_of(self, stage: Stage, table: int) -> str:
        """The identity of that table's game. It stays if the seats change, so a new code replaces the old one."""
        game = "final" if stage.is_final else stage.number  # The final may follow a game whose draw was taken back.
        return stage.journals.get(table) or Stamp.named_after(self.identity, game, table).identity
