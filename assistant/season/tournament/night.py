"""A tournament with its tables' games as they stand: who is still out, the standings, and what comes next."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from assistant.journal.names import fold
from assistant.journal.refusal import Illegal, Refusal
from assistant.journal.undo import digest
from assistant.saved.listing import Listed
from assistant.season.standings import Result, Standings, result_of
from assistant.season.tournament import draw
from assistant.season.tournament.plan import TABLE_SIZES, Plan, Stage


@dataclass(eq=False)
class Table:
    plan: Plan
    stage: Stage
    number: int
    game: Listed | None
    """None if it is deleted."""
    is_disputed: bool = False
    """Another copy of its game has come, and nobody has chosen between the two."""
    seated_twice: Sequence[str] = ()
    """Those who are also in another table's result. Then neither counts."""

    @property
    def players(self) -> Sequence[str]:
        """As drawn."""
        return self.stage.tables[self.number - 1]

    @property
    def dealer(self) -> str:
        return self.players[-1]

    @property
    def is_over(self) -> bool:
        """A game that was ended before any round has no result to hand in."""
        return bool(self.finishes)

    @property
    def is_in(self) -> bool:
        return self.is_over and not self.seated_twice

    @property
    def has_begun(self) -> bool:
        """As far as is known here."""
        return self.game is not None and (isinstance(self.game.summary, Refusal) or self.game.known.has_begun)

    @property
    def has_rounds(self) -> bool:
        """As opposed to totals alone."""
        return self.game is not None and bool(self.game.known.moves)

    @cached_property
    def people(self) -> dict[str, str]:
        """Who each name in its game is. An unknown name in a missing player's seat is theirs, spelled otherwise."""
        names, known = self.game.known.players if self.game else (), self.plan.by_any_name
        people = {name: known.get(fold(name), name) for name in names}
        if len(set(people.values())) < len(people):  # Someone has taken another's earlier name.
            people = {name: name for name in names}
        unknown = [name for name in names if fold(name) not in known]
        missing = [player for player in self.players if player not in people.values()]
        if len(unknown) == len(missing) == 1:
            return people | {unknown[0]: missing[0]}
        seats = zip(names, self.players, strict=False)
        return people | {name: player for name, player in seats if name in unknown and player in missing}

    @property
    def from_the_start(self) -> list[str]:
        """Those in its result, but for anyone who joined in mid-game."""
        first = list(self.people.values())[: len(self.players)]
        return [player for player, _place, _total in self.finishes if player in first]

    @property
    def has_other_players(self) -> bool:
        return bool(self.people) and set(self.people.values()) != set(self.players)

    @cached_property
    def finishes(self) -> Result:
        return result_of(self.game.known, self.people) if self.game else ()

    @property
    def result(self) -> Result:
        """As it counts."""
        return self.finishes if self.is_in else ()

    @property
    def mark(self) -> str:
        """It changes with the result, and not with a player's name."""
        finishes = [(place, total, self._seat_of(player)) for player, place, total in self.result]
        return digest([repr(sorted(finishes))])[:6]

    def _seat_of(self, player: str) -> int:
        return self.players.index(player) if player in self.players else -1


class Night:
    def __init__(self, plan: Plan, games: Iterable[Listed], disputed: Collection[str] = ()) -> None:
        """Among the `games` are those of its tables. Of two copies, the later counts. `disputed` are names."""
        self.plan = plan
        latest_last = sorted(games, key=lambda game: (game.known.over, game.known.corrections, game.known.progress))
        self._by_identity = {game.known.identity: game for game in latest_last}
        self.tables = [
            Table(plan, stage, number, self.game_for(stage, number))
            for stage in plan.stages
            for number in range(1, len(stage.tables) + 1)
        ]
        results = Counter((table.stage.number, player) for table in self.tables for player in table.from_the_start)
        for table in self.tables:
            table.is_disputed = table.game is not None and table.game.name in disputed
            table.seated_twice = [player for player in table.from_the_start if results[table.stage.number, player] > 1]

    @property
    def name(self) -> str:
        return self.plan.options.name

    def tables_of(self, stage: Stage) -> list[Table]:
        return [table for table in self.tables if table.stage is stage]

    def stage(self, number: int | None = None) -> Stage:
        """By default the latest."""
        if not self.plan.stages:
            raise Illegal("No game is drawn yet.")
        if number is not None and not 1 <= number <= len(self.plan.stages):
            raise Illegal("Game {number} is not drawn.", number=number)
        return self.plan.stages[(number or 0) - 1]

    def table(self, number: int, stage: int | None = None) -> Table:
        if not 1 <= number <= len(tables := self.tables_of(self.stage(stage))):
            raise Illegal("There is no table {number}.", number=number)
        return tables[number - 1]

    def table_with(self, journal: str) -> Table | None:
        return next((table for table in self.tables if table.game and table.game.name == journal), None)

    def game_for(self, stage: Stage, table: int) -> Listed | None:
        """Even before that stage is in the plan."""
        return self._by_identity.get(self.plan.journal_of(stage, table))

    @property
    def out(self) -> list[Table]:
        return [table for table in self.tables if not table.is_in]

    @property
    def draw_can_change(self) -> bool:
        """At some table of the latest."""
        return bool(self.plan.stages) and not all(table.has_begun for table in self.tables_of(self.stage()))

    @property
    def is_over(self) -> bool:
        return not self.plan.next_stage and not self.out

    @cached_property
    def standings(self) -> Standings:
        final = next((table.result for table in self.tables if table.stage.is_final), ())
        return self._standings(final)

    def _standings(self, final: Result) -> Standings:
        results = [(table.stage.number, table.result) for table in self.tables if not table.stage.is_final]
        return Standings(results, final, self.plan.options.points, self.plan.present)

    @cached_property
    def qualifying(self) -> dict[str, int]:
        """The places before the final of those who are still here, the best first."""
        return {row.player: row.place for row in self._standings(()).rows if row.player in self.plan.present}

    def changed_since_the_draw_of(self, stage: Stage) -> list[Table]:
        return [table for table, mark in zip(self.tables, stage.drawn_from, strict=False) if table.mark != mark]

    def finalists_by_now(self) -> list[str]:
        """Of those who are level, whoever has a seat in the final keeps it."""
        [seated] = self.stage().tables
        return sorted(self.qualifying, key=lambda player: (self.qualifying[player], player not in seated))[
            : len(seated)
        ]

    def level_with_a_finalist(self) -> list[str]:
        """Those whom only the lot, or the organiser, has kept out of the final."""
        [seated] = self.stage().tables
        last = max((place for player, place in self.qualifying.items() if player in seated), default=0)
        return [player for player, place in self.qualifying.items() if place == last and player not in seated]

    def next_draw(self) -> Stage:
        """The same, as often as it is asked for."""
        plan, options = self.plan, self.plan.options
        if not (stage := plan.next_stage):
            raise Illegal("Every game of this tournament is drawn.")
        if len(players := plan.present) < min(TABLE_SIZES):
            raise Illegal("A table needs three players, and fewer are left.")
        lots, earlier = Random(f"{options.seed} {stage.number}"), [each.tables for each in plan.stages]
        goes_by_the_results = stage.is_final or (options.is_swiss and bool(earlier))
        if goes_by_the_results:
            ranked = sorted(lots.sample(players, len(players)), key=lambda player: self.qualifying[player])
            tables = [ranked[: options.finalists]] if stage.is_final else draw.in_order(ranked)
        else:
            tables = draw.at_random(players, earlier, lots)
        marks = [table.mark for table in self.tables] if goes_by_the_results else []
        return replace(stage, tables=draw.with_seats_and_dealers(tables, earlier, lots), drawn_from=marks)
