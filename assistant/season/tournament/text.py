"""A tournament as text, in the format `tournament 1` of docs/journal.md.

Lines are only ever added, and a later one overrides an earlier. So the text is its own record of every change by hand,
and of two copies the one that begins with the other is the later.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.journal.lines import Line, check_one_line, date, first_word, items, listed, meaningful, number, numbers
from assistant.journal.names import check_names, fold
from assistant.journal.refusal import Illegal, Unreadable, located
from assistant.journal.set_up import read_label
from assistant.season.tournament.plan import MOST_GAMES, MOST_PLAYERS, TABLE_SIZES, Options, Plan, Stage

KIND = "tournament"
"""Its first word, and the ending of its file."""
VERSION = 1
FIRST_LINE = f"{KIND} {VERSION}"
MOST_POINTS = 1000
RANDOM, SWISS, USUAL = "random", "swiss", "usual"


def is_a_tournament(lines: Sequence[str]) -> bool:
    """Of any version."""
    return any(re.fullmatch(rf"(?i){KIND} \d{{1,9}}", text) for _number, text in meaningful(lines)[:1])


def read_plan(lines: Sequence[str]) -> Plan:
    if not is_a_tournament(lines):
        raise Unreadable('This is not a tournament: its first line must be "{line}".', line=FIRST_LINE)
    first, *entries = meaningful(lines)
    if (version := int(first.text.split()[1])) > VERSION:
        raise Unreadable(
            'This journal is in the format "{game} {version}", and this program reads up to version {known}.'
            " Update the program.",
            game=KIND,
            version=version,
            known=VERSION,
        )
    return _Reader().read(entries)


def option_lines(options: Options) -> list[str]:
    check_one_line(options.name)
    return [
        f"name {read_label(options.name)}",
        f"games {options.games}",
        f"points {listed(options.points.by_place)}",
        f"points-of-three {listed(options.points.of_three) or USUAL}",
        f"finalists {options.finalists}",
        f"draw {SWISS if options.is_swiss else RANDOM}",
        f"seed {options.seed}",
    ]


def stage_lines(stage: Stage) -> list[str]:
    marks = [f"drawn-from {' '.join(stage.drawn_from)}"] if stage.drawn_from else []
    tables = [table_line(number, players) for number, players in enumerate(stage.tables, 1)]
    return ["", "final" if stage.is_final else f"game {stage.number}", *marks, *tables]


def table_line(number: int, players: Sequence[str]) -> str:
    return f"table {number}: {listed(players)}"


def read_points(text: str) -> tuple[int, ...]:
    points = numbers(text.replace("/", ","))
    is_in_order = list(points) == sorted(points, reverse=True)
    if not (1 < len(points) <= max(TABLE_SIZES) and is_in_order and 0 <= points[-1] < points[0] <= MOST_POINTS):
        raise Illegal(
            "Give the points of 2 to {places} places, the first place's first, as in 45, 30, 20, 10, 5. They are whole"
            " numbers from {most} down to 0.",
            places=max(TABLE_SIZES),
            most=MOST_POINTS,
        )
    return points


def read_points_of_three(text: str) -> tuple[int, ...]:
    """Empty if they follow from the others."""
    if len(points := () if fold(text) in ("", USUAL) else read_points(text)) not in (0, 3):
        raise Illegal("A table of three has three places. Give the points of each.")
    return points


def read_seed(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,20}", text):
        raise Unreadable('Expected a whole number, and found "{text}".', text=text[:80])
    return int(text)


class _Reader:
    def __init__(self) -> None:
        self.plan = Plan()
        self._readers: dict[str, Callable[[str], None]] = {
            "id": self._identity,
            "date": self._date,
            "name": self._name,
            "games": self._games,
            "points": self._points,
            "points-of-three": self._points_of_three,
            "finalists": self._finalists,
            "draw": self._way_to_draw,
            "seed": self._seed,
            "player": self._player,
            "away": self._away,
            "rename": self._rename,
            "game": self._game,
            "final": self._final,
            "drawn-from": self._drawn_from,
            "table": self._table,
            "journal": self._journal,
            "withdrawn": self._withdrawn,
        }

    def read(self, entries: Sequence[Line]) -> Plan:
        for line, text in entries:
            with located(line=line):
                check_one_line(text)
                keyword, rest = first_word(text)
                if keyword not in self._readers:
                    raise _unreadable(text)
                self._readers[keyword](rest)
        with located(line=entries[-1].number if entries else 1):
            self._check_the_last_draw()
            if not self.plan.identity or not self.plan.options.name:
                raise Unreadable('A tournament needs the lines "id" and "name".')
        return self.plan

    def _identity(self, text: str) -> None:
        self.plan.identity = _read_identity(text)

    def _date(self, text: str) -> None:
        self.plan.date = date(text)

    def _name(self, text: str) -> None:
        if not (name := read_label(text)):
            raise Illegal("Give the tournament a name.")
        if self.plan.stages:
            raise Illegal("The name cannot change once a game is drawn: the tables have it.")
        self.plan.options = replace(self.plan.options, name=name)

    def _options_so_far(self) -> Options:
        """For those on which the final rests."""
        if self.plan.has_its_final:
            raise Illegal("The final is drawn already. Take that draw back first.")
        return self.plan.options

    def _games(self, text: str) -> None:
        options, fewest = self._options_so_far(), max(1, len(self.plan.stages))
        if not fewest <= number(text) <= MOST_GAMES:
            raise Illegal("This tournament can have {fewest} to {most} games.", fewest=fewest, most=MOST_GAMES)
        self.plan.options = replace(options, games=number(text))

    def _points(self, text: str) -> None:
        options = self._options_so_far()
        self.plan.options = replace(options, points=replace(options.points, by_place=read_points(text)))

    def _points_of_three(self, text: str) -> None:
        options = self._options_so_far()
        self.plan.options = replace(options, points=replace(options.points, of_three=read_points_of_three(text)))

    def _finalists(self, text: str) -> None:
        if number(text) not in (0, *TABLE_SIZES):
            raise Illegal("A final has 3 to 6 players, or 0 for no final.")
        self.plan.options = replace(self._options_so_far(), finalists=number(text))

    def _way_to_draw(self, text: str) -> None:
        if fold(text) not in (RANDOM, SWISS):
            raise _unreadable(text)
        self.plan.options = replace(self.plan.options, is_swiss=fold(text) == SWISS)

    def _seed(self, text: str) -> None:
        self.plan.options = replace(self.plan.options, seed=read_seed(text))

    def _known(self, name: str) -> str | None:
        return next((player for player in self.plan.players if fold(player) == fold(name)), None)

    def _named(self, name: str) -> str:
        if not (player := self._known(name)):
            raise Illegal("{player} is not in this tournament.", player=name[:80])
        return player

    def _player(self, text: str) -> None:
        plan, [name] = self.plan, check_names([text])
        if known := self._known(name):
            if known not in plan.away:
                raise Illegal("{player} is in the tournament already.", player=known)
            plan.away.remove(known)
        elif len(plan.players) == MOST_PLAYERS:
            raise Illegal("A tournament has at most {most} players.", most=MOST_PLAYERS)
        else:
            plan.players.append(name)

    def _away(self, text: str) -> None:
        if (player := self._named(text)) in self.plan.away:
            raise Illegal("{player} has already left the tournament.", player=player)
        self.plan.away.add(player)

    def _rename(self, text: str) -> None:
        if len(names := items(text)) != 2:
            raise _unreadable(text)
        plan, old, [new] = self.plan, self._named(names[0]), check_names(names[1:])

        def now(player: str) -> str:
            return new if player == old else player

        plan.players, plan.away = list(check_names(list(map(now, plan.players)))), set(map(now, plan.away))
        plan.renamed = {name: now(player) for name, player in plan.renamed.items()} | {old: new}
        for stage in plan.stages:
            stage.tables = [list(map(now, table)) for table in stage.tables]

    def _game(self, text: str) -> None:
        self._begin(Stage(number(text), is_final=False))

    def _final(self, text: str) -> None:
        if text:
            raise _unreadable(text)
        self._begin(Stage(len(self.plan.stages) + 1, is_final=True))

    def _begin(self, stage: Stage) -> None:
        self._check_the_last_draw()
        if stage != self.plan.next_stage:
            raise Illegal("This is not the game that comes next in the tournament.")
        self.plan.stages.append(stage)

    @property
    def _stage(self) -> Stage:
        if not self.plan.stages:
            raise Illegal("No game is drawn yet.")
        return self.plan.stages[-1]

    def _drawn_from(self, text: str) -> None:
        self._stage.drawn_from = text.lower().split()

    def _table(self, text: str) -> None:
        tables, (place, _colon, names) = self._stage.tables, text.partition(":")
        if not 1 <= (index := number(place.strip())) <= (1 if self._stage.is_final else len(tables) + 1):
            raise Illegal("There is no table {number}.", number=index)
        if len(players := list(map(self._named, items(names)))) not in TABLE_SIZES:
            raise Illegal(
                "A table has 3 to 6 players, and table {number} would have {count}.", number=index, count=len(players)
            )
        tables[index - 1 : index] = [players]

    def _journal(self, text: str) -> None:
        if len(parts := items(text)) != 3 or not 1 <= number(parts[0]) <= len(self.plan.stages):
            raise _unreadable(text)
        self.plan.stages[number(parts[0]) - 1].journals[number(parts[1])] = _read_identity(parts[2])

    def _withdrawn(self, text: str) -> None:
        if text:
            raise _unreadable(text)
        self.plan.stages.remove(self._stage)

    def _check_the_last_draw(self) -> None:
        """Not at each line: a swap takes two."""
        for stage in self.plan.stages[-1:]:
            if not stage.tables:
                raise Illegal("The last draw has no table.")
            for player, seats in Counter(player for table in stage.tables for player in table).items():
                if seats > 1:
                    raise Illegal("{player} has two seats in one game.", player=player)


def _read_identity(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{12}", text.lower()):
        raise _unreadable(text)
    return text.lower()


def _unreadable(text: str) -> Unreadable:
    return Unreadable('"{text}" has no meaning in a tournament.', text=text[:80])
