"""Saving the games of a spreadsheet, none of them twice."""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from assistant.journal.encoding import decode, encode
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal
from assistant.journal.set_up import EVENT, label_lines, restated
from assistant.journal.undo import digest
from assistant.saved.arrivals import NewJournals
from assistant.saved.listing import listed
from assistant.saved.remembered import Summary
from assistant.season.people import People, stored_people
from assistant.storage.interface import Storage
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.game import Game
from assistant.wizard.sheets.importing import Imported

MARK = "# imported "
"""With a digest, it is a comment by which a game is known again, even after a name or a figure was corrected in it."""


class Intake(NamedTuple):
    name: str
    is_new: bool
    is_completed: bool = False
    """It was here already, and now has the file's date or event."""
    like: str = ""
    """The title of an earlier import that this may be a correction of."""


def take_in(storage: Storage, games: Sequence[Imported], file_title: str) -> list[Intake]:
    """One game is stored under the name of the file, and several under their dates. The current game stays."""
    saved = _Saved(storage)
    storage.keep_current("wizard")
    unchanged = saved.match(games, saved.with_its_mark) | saved.match(games, saved.the_same)
    redated = saved.match(games, saved.the_same_but_for_its_date)
    corrected = saved.match(games, saved.nearly_the_same)
    new, taken = NewJournals(storage), []
    for index, found in enumerate(games):
        if name := unchanged.get(index) or redated.get(index):
            date = found.game.date if index in redated else None
            taken.append(Intake(name, False, _complete(storage, name, date, found.game.event)))
        else:
            title = str(found.game.date or f"{file_title} {found.tab}") if games[1:] else file_title
            text = encode([found.lines[0], _mark(found.game), *found.lines[1:]])
            like = storage.title(corrected[index]) if index in corrected else ""
            taken.append(Intake(new.create("wizard", title, text), True, like=like))
    return taken


def _complete(storage: Storage, name: str, date: datetime.date | None, event: str) -> bool:
    """An event that the game has already stays."""
    if not (date or event) or (play := WizardPlay(storage, name)).journal.fault:
        return False
    wanted = {"date": [f"date {date}"]} if date else {}
    wanted |= {EVENT: label_lines(EVENT, event)} if event and not play.game.event else {}
    if wanted:
        return play.change(lambda journal: restated(journal.lines, journal.set_up_lines, wanted)).change.writes
    return False


def _mark(game: Game) -> str:
    return MARK + digest([repr((str(game.date), game.finished, _totals(game, fold), _rounds(game, fold)))])[:16]


class _Saved:
    """A saved game stands for one game of a file, and no more: an evening may have had the same result twice."""

    def __init__(self, storage: Storage) -> None:
        self._storage, self._names = storage, storage.saved_games("wizard")
        self._by_mark: dict[str, list[str]] = defaultdict(list)
        self._people = People()
        with suppress(Refusal):
            self._people = stored_people(storage)
        for name in self._names:
            with suppress(Refusal):
                for mark in re.findall(rf"{MARK}\w+", decode(storage.read(name))):
                    self._by_mark[mark].append(name)
        self._imported = {name for names in self._by_mark.values() for name in names}
        self._matched: dict[int, str] = {}
        self._games: dict[str, Game] = {}

    def match(self, games: Sequence[Imported], candidates: Callable[[Game], Iterator[str]]) -> dict[int, str]:
        """By its place in the file, for each game that has no match yet: a saved one that has none either."""
        new: dict[int, str] = {}
        claimed = set(self._matched.values())
        for index, found in enumerate(games):
            if index not in self._matched and (
                name := next((n for n in candidates(found.game) if n not in claimed), None)
            ):
                claimed.add(new.setdefault(index, name))
        self._matched |= new
        return new

    def with_its_mark(self, game: Game) -> Iterator[str]:
        return iter(self._by_mark[_mark(game)])

    def the_same(self, game: Game) -> Iterator[str]:
        """Also one that was scored at the table."""
        return (name for name, other in self._at_its_table(game, {game.date}) if self._scored_alike(game, other))

    def the_same_but_for_its_date(self, game: Game) -> Iterator[str]:
        """An earlier import may have had no date, or had the day for the month."""
        dates = {None, _swapped(game.date)} if game.date else None
        for name, other in self._at_its_table(game, dates):
            if name in self._imported and self._scored_alike(game, other):
                yield name

    def nearly_the_same(self, game: Game) -> Iterator[str]:
        """It is only pointed out: it may be the evening's other game, and no game is ever replaced."""
        for name, other in self._at_its_table(game, {game.date}):
            agreeing = set(_totals(game, self._person)) & set(_totals(other, self._person))
            if name in self._imported and (2 * len(agreeing) >= len(game.players) or not other.finished):
                yield name

    def _person(self, player: str) -> str:
        return fold(self._people.kept_name(player) or player)

    def _scored_alike(self, game: Game, other: Game) -> bool:
        """Final scores alone are like any rounds that lead to them."""
        if (game.finished, _totals(game, self._person)) != (other.finished, _totals(other, self._person)):
            return False
        return bool(game.result or other.result) or _rounds(game, self._person) == _rounds(other, self._person)

    def _at_its_table(self, game: Game, dates: set[datetime.date | None] | None) -> Iterator[tuple[str, Game]]:
        """The saved games of the same players, on these dates or on any."""
        for name, date in self._by_table[frozenset(map(self._person, game.players))]:
            if dates is None or date in dates:
                if name not in self._games:
                    self._games[name] = WizardPlay(self._storage, name).game
                yield name, self._games[name]

    @cached_property
    def _by_table(self) -> dict[frozenset[str], list[tuple[str, datetime.date | None]]]:
        found = defaultdict(list)
        for entry in listed(self._storage, "wizard", self._names):
            if isinstance(entry.summary, Summary):
                date = datetime.date.fromisoformat(entry.summary.date) if entry.summary.date else None
                found[frozenset(map(self._person, entry.known.players))].append((entry.name, date))
        return found


def _swapped(date: datetime.date) -> datetime.date:
    return date.replace(month=date.day, day=date.month) if date.day <= 12 else date


def _totals(game: Game, person: Callable[[str], str]) -> list[tuple[str, int]]:
    return sorted(zip(map(person, game.players), game.totals, strict=True))


def _rounds(game: Game, person: Callable[[str], str]) -> list[list[tuple[str, str]]]:
    return [
        sorted((person(game.players[seat]), f"{played.bids[seat]} {played.points[seat]}") for seat in played.seated)
        for played in game.begun
        if played.under_way
    ]
