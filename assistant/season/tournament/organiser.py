"""Running a tournament: the one door for the commands and the page. Each change gives the sentences that tell of it.

A change writes the tables' games first, and the tournament last. Cut short, it has not happened, and can be repeated.
"""

import datetime
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Self

from assistant.games import IN_TOURNAMENTS
from assistant.journal.encoding import encode
from assistant.journal.lines import LARGEST_JOURNAL, check_one_line
from assistant.journal.names import check_names, tidy
from assistant.journal.refusal import Choose, Illegal, Refusal, before_any_journal, too_large
from assistant.journal.stamp import Stamp, with_stamp
from assistant.play import Play
from assistant.saved.keeping import Choices, play_of
from assistant.saved.listing import Listed
from assistant.saved.naming import NewJournals
from assistant.season.tournament import words
from assistant.season.tournament.night import Night, Table
from assistant.season.tournament.plan import FEWEST_PLAYERS, MOST_PLAYERS, Options, Plan, Stage
from assistant.season.tournament.saved import lines_of, plan_of, saved_games
from assistant.season.tournament.text import FIRST_LINE, KIND, option_lines, read_plan, stage_lines, table_line
from assistant.storage.interface import Storage
from assistant.words.language import _

_LIST_MARK = re.compile(r"(\d{1,3}[.)]|[-*•–]) ")


def names_in_a_list(lines: Sequence[str]) -> list[str]:
    """As it is pasted from a chat or a spreadsheet: a name a line, or with commas, and perhaps numbered."""
    names = (tidy(part) for line in lines for part in re.split("[,;\t]", line))
    return [name[found.end() :] if (found := _LIST_MARK.match(name)) else name for name in names if name]


def usual_options(name: str) -> Options:
    return Options(name, seed=secrets.randbelow(1_000_000))


class Organiser:
    def __init__(self, storage: Storage, name: str) -> None:
        self.storage, self.name = storage, name
        self._read()

    @classmethod
    def start(cls, storage: Storage, options: Options, players: Sequence[str], name: str | None = None) -> Self:
        """Without a `name` it is saved with the games, and becomes the current tournament."""
        if not FEWEST_PLAYERS <= len(players) <= MOST_PLAYERS:
            raise Illegal(
                "A tournament is for {fewest} to {most} players, not {count}.",
                fewest=FEWEST_PLAYERS,
                most=MOST_PLAYERS,
                count=len(players),
            )
        lines = [FIRST_LINE, f"id {Stamp.new().identity}", f"date {datetime.date.today()}"]
        lines += [*option_lines(options), "", *_player_lines(players)]
        with before_any_journal():
            plan = read_plan(lines)
        if name:
            storage.create(name, encode(lines))
        else:
            name = NewJournals(storage).create(KIND, _file_title(plan.options.name), encode(lines))
            storage.choose(KIND, name)
        return cls(storage, name)

    @property
    def plan(self) -> Plan:
        return self.night.plan

    def draw(self, number: int | None = None, *, without_waiting: bool = False) -> list[str]:
        """With the `number` of a stage, that one is drawn or none."""
        with self._changing():
            stage = self.night.next_draw()
            if number not in (None, stage.number):
                raise _changed_meanwhile()
            if self.night.out and (stage.is_final or not without_waiting):
                refusal = Refusal("{tables} The next draw waits for the results.", tables=words.still_out(self.night))
                raise refusal if stage.is_final else refusal.remedied_by(Choose("without-waiting"))
            self._add(stage_lines(stage), tables=range(1, len(stage.tables) + 1))
        return words.after_the_draw(self.night)

    def take_back_the_draw(self, number: int | None = None) -> list[str]:
        with self._changing():
            stage = self._latest(number)
            self._check_not_begun(tables := self.night.tables_of(stage))
            self._add(["withdrawn"])
            for game in filter(None, (table.game for table in tables)):
                self._remove_unless_begun(game)
        return [
            _("{stage}: the draw is taken back.", stage=words.stage_name(stage)),
            _("Tell any table that has its code not to play."),
        ]

    def swap(self, one: str, other: str, number: int | None = None) -> list[str]:
        """Each takes the other's seat in the latest draw, and the first deal with it. One of them may have none."""
        with self._changing():
            stage, one, other = self._latest(number), self.plan.find_player(one), self.plan.find_player(other)
            if one == other:
                raise Illegal("Choose two different players.")
            if not (numbers := set(filter(None, map(stage.table_of, (one, other))))):
                raise Illegal("Neither of them has a seat in this game.")
            swapped = {one: other, other: one}
            return self._reseat({n: [swapped.get(player, player) for player in stage.tables[n - 1]] for n in numbers})

    def seat(self, player: str, table: int | None, number: int | None = None) -> list[str]:
        """At another table of the latest draw, or at none."""
        with self._changing():
            stage, player = self._latest(number), self.plan.find_player(player)
            tables = {}
            if was := stage.table_of(player):
                tables[was] = [other for other in stage.tables[was - 1] if other != player]
            if table is not None:
                tables[table] = [player, *self.night.table(table).players]
            if was == table:
                raise Illegal("That changes nothing for {player}.", player=player)
            return self._reseat(tables)

    def join(self, names: Sequence[str]) -> list[str]:
        """Newcomers, or players who come back."""
        with self._changing():
            if not self.plan.next_stage and not self.night.draw_can_change:
                raise Illegal("Every game of this tournament is drawn.")
            self._add(_player_lines(names))
        return words.after_joining(self.night, [self.plan.find_player(name) for name in names])

    def leave(self, names: Sequence[str]) -> list[str]:
        with self._changing():
            players = list(map(self.plan.find_player, names))
            self._add([f"away {player}" for player in players])
        return words.after_leaving(self.night, players)

    def rename(self, player: str, name: str) -> list[str]:
        """In its games too, but for one that may be going on at another phone, where it would make two copies."""
        with self._changing():
            player, [name] = self.plan.find_player(player), _checked([name])
            self._planned(line := [f"rename {player}, {name}"])
            for table in self.night.tables:
                written = [each for each, person in table.people.items() if person == player]
                if table.game and written and (table.is_over or not table.has_begun):
                    self._play(table.game).rename(written[0], name)
            self._add(line)
        return [_("{player} is now called {name}.", player=player, name=name)]

    def set_options(self, options: Options) -> list[str]:
        with self._changing():
            if lines := [line for line in option_lines(options) if line not in option_lines(self.plan.options)]:
                self._add(lines)
        return words.options(self.plan)

    def game_at(self, table: Table) -> Play[Any]:
        """One that was deleted is started again."""
        if not table.game:
            with self._changing():
                self._set_the_table(self.plan, table.stage, table.number)
                self._read()
        game = self.night.table(table.number, table.stage.number).game
        assert game
        return self._play(game)

    def adopt(self, table: Table, game: Listed) -> bool:
        """A game that the table's scorer started by hand takes the place of the drawn one, unless that has begun."""
        with self._changing():
            table = self.night.table(table.number, table.stage.number)
            if table.game and self._play(table.game).has_begun:
                return False
            self._play(game).count_for_a_table(self.night.name, words.table_name(table.stage, table.number))
            self._add([f"journal {table.stage.number}, {table.number}, {game.known.identity}"])
            if table.game:
                self._remove_unless_begun(table.game)
            return True

    def _reseat(self, tables: Mapping[int, Sequence[str]]) -> list[str]:
        self._check_not_begun([self.night.table(number) for number in tables])
        self._add([table_line(number, tables[number]) for number in sorted(tables)], tables=sorted(tables))
        return words.after_reseating([self.night.table(number) for number in sorted(tables)])

    def _latest(self, number: int | None) -> Stage:
        if number not in (None, (stage := self.night.stage()).number):
            raise _changed_meanwhile()
        return stage

    def _check_not_begun(self, tables: Sequence[Table]) -> None:
        for table in tables:
            if table.game and self._play(table.game).has_begun:
                raise Illegal(
                    "{table}: the game has begun, so its seats stay.", table=words.table_name(table.stage, table.number)
                )

    def _planned(self, lines: Sequence[str]) -> Plan:
        with before_any_journal():
            return read_plan([*self._lines, *lines])

    def _add(self, lines: Sequence[str], tables: Sequence[int] = ()) -> None:
        """`tables` are those of the latest draw to which the lines give new seats."""
        plan, data = self._planned(lines), encode([*self._lines, *lines], like=self.storage.read(self.name))
        if len(data) > LARGEST_JOURNAL:
            raise too_large(LARGEST_JOURNAL)
        for number in tables:
            self._set_the_table(plan, plan.stages[-1], number)
        self.storage.replace(self.name, data)
        self._read()

    def _set_the_table(self, plan: Plan, stage: Stage, number: int) -> None:
        title = words.table_name(stage, number)
        lines = play_of(IN_TOURNAMENTS).of_a_table(stage.tables[number - 1], plan.options.name, title)
        if game := self.night.game_for(stage, number):
            self._play(game).set_the_table(lines)
            return
        self.storage.keep_current(IN_TOURNAMENTS)
        stored_as = f"{_file_title(plan.options.name)[:40]}-{'final' if stage.is_final else f'{stage.number}-{number}'}"
        stamped = with_stamp(lines, Stamp(plan.journal_of(stage, number)))
        NewJournals(self.storage).create(IN_TOURNAMENTS, stored_as, encode(stamped))

    def _remove_unless_begun(self, game: Listed) -> None:
        with suppress(Refusal), self.storage.locked(game.name):
            if not self._play(game).has_begun:
                self.storage.remove(game.name)

    def _play(self, game: Listed) -> Play[Any]:
        return play_of(game.game)(self.storage, game.name)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.storage.all_locked():
            self._read()
            yield

    def _read(self) -> None:
        self._lines = lines_of(self.storage, self.name)
        undecided = Choices.of(self.storage, IN_TOURNAMENTS).undecided
        disputed = {saved for copy, saved in undecided.items() if self.storage.changed_at(copy) is not None}
        self.night = Night(plan_of(self.storage, self.name), saved_games(self.storage), disputed)


def _checked(names: Sequence[str]) -> tuple[str, ...]:
    for name in names:
        check_one_line(name)
    return check_names(names, play_of(IN_TOURNAMENTS).reserved_names)


def _player_lines(names: Sequence[str]) -> list[str]:
    if not names:
        raise Illegal("Type the players' names.")
    return [f"player {name}" for name in _checked(names)]


def _file_title(name: str) -> str:
    """Without spaces, since its path is typed after -g."""
    return "-".join(name.split())


def _changed_meanwhile() -> Refusal:
    return Refusal("The tournament has changed meanwhile. Look at it again, then retry.")
