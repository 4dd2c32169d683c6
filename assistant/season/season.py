"""The games that count for some dates or an event. Each game builds its own season on this."""

import datetime
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from assistant.games import title
from assistant.journal.names import fold, tidy
from assistant.journal.refusal import Illegal, Refusal
from assistant.saved.doubles import Doubles, saved_twice
from assistant.saved.listing import Listed, listed, listed_afresh
from assistant.saved.remembered import Summary
from assistant.season.people import stored_people
from assistant.season.roster import Roster
from assistant.storage.interface import Storage
from assistant.words.figures import day
from assistant.words.language import _, ngettext
from assistant.words.report import Chart, Link, Postcard, Section

# A chart has this many colours.
MOST_LINES = 6

Rows = list[list[object]]
"""For a spreadsheet: the headings, and then plain values."""


@dataclass(frozen=True)
class Selection:
    since: datetime.date | None = None
    until: datetime.date | None = None
    """Both days count."""
    event: str = ""
    min_games: int = 0
    """It only trims the ranking: everyone's games still count."""
    order: str = field(default="", compare=False)
    """The column by which the ranking is sorted, if not its first."""

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise Illegal(
                "The first day, {since}, is after the last, {until}.", since=day(self.since), until=day(self.until)
            )

    def has_event(self, event: str) -> bool:
        return not self.event or fold(tidy(self.event)) == fold(event)

    def has_day(self, date: datetime.date | None) -> bool:
        if not date:
            return not (self.since or self.until)
        return (self.since or date) <= date <= (self.until or date)


class Played(NamedTuple):
    journal: str
    stored_as: str
    date: datetime.date | None
    summary: Summary
    people: dict[str, str]
    """Who each of its players is."""

    @property
    def label(self) -> str:
        """A game that is stored under its date goes by that date, as it is read."""
        if not self.summary.title and self.date and self.stored_as.startswith(str(self.date)):
            return day(self.date) + self.stored_as.removeprefix(str(self.date)).replace("-", " #", 1)
        return self.summary.title or self.stored_as

    @property
    def link(self) -> Link:
        return Link(self.label, journal=self.journal)


class Selected:
    """The journals with these `names`, or else the saved games and `also` this one, with who played each."""

    def __init__(
        self, game: str, storage: Storage, selection: Selection, names: Sequence[str] | None, also: str | None = None
    ) -> None:
        self.game = game
        self.storage, self.selection = storage, selection
        if names is None:
            saved = storage.saved_games(self.game)
            self.listed = listed(storage, self.game, storage.distinct([also, *saved]) if also else saved)
        else:
            self.listed = listed_afresh(storage, self.game, names)
        self.unreadable = {entry.name: entry.summary for entry in self.listed if isinstance(entry.summary, Refusal)}
        people = stored_people(storage)
        self.doubles = Doubles(storage, people, self.listed)
        self.roster = Roster(people, self.listed)
        of_the_event = (entry for entry in self.doubles.counted if selection.has_event(entry.known.event))
        self._of_the_event = sorted(self._played(of_the_event), key=_in_order)
        self.played = [played for played in self._of_the_event if selection.has_day(played.date)]
        """The oldest first, whatever the order of the files."""

    def journals_of(self, games: Sequence[Played]) -> list[Played]:
        """With those that other players kept of these games."""
        counted = {played.journal for played in games}
        others = (spare for kept, spare in self.doubles.other_logs if kept.name in counted)
        return sorted([*games, *self._played(others)], key=_in_order)

    def _played(self, entries: Iterable[Listed]) -> Iterable[Played]:
        for entry in entries:
            if isinstance(entry.summary, Summary):
                people = self.roster.at_the_table(entry.known.players)
                yield Played(entry.name, entry.stored_as, entry.date, entry.summary, people)


class Season(Selected, ABC):
    """Each game's season says which `GAME` it is of."""

    GAME: ClassVar[str]
    most_reviews = 20
    """Of games that were never reviewed for a player's page. Each takes a second or so."""

    def __init__(
        self, storage: Storage, selection: Selection, names: Sequence[str] | None = None, *, also: str | None = None
    ) -> None:
        super().__init__(self.GAME, storage, selection, names, also)

    @cached_property
    def events(self) -> list[str]:
        """Of all the games, the latest first."""
        latest_first = sorted(self.listed, key=lambda entry: entry.date or datetime.date.min, reverse=True)
        spelling: dict[str, str] = {}
        for entry in latest_first:
            spelling.setdefault(fold(entry.known.event), entry.known.event)
        return list(filter(None, spelling.values()))

    @property
    def years(self) -> list[int]:
        return sorted({date.year for entry in self.listed if (date := entry.date)}, reverse=True)

    @property
    def heading(self) -> str:
        event = next((name for name in self.events if self.selection.has_event(name)), self.selection.event)
        return f"{title(self.game)} · {event}" if self.selection.event else title(self.game)

    def span(self, player: str | None = None) -> str:
        """How many games are ranked, and when they were played: all of them, or this player's."""
        finished = self.finished_by(player) if player else self.finished
        games = ngettext("{n} finished game", "{n} finished games", len(finished))
        if not (dates := [played.date for played in finished if played.date]):
            return games
        if dates[0] == dates[-1]:
            return _("{games}, on {date}", games=games, date=day(dates[0]))
        return _("{games}, from {first} to {last}", games=games, first=day(dates[0]), last=day(dates[-1]))

    def finished_by(self, player: str) -> Sequence[Played]:
        return [played for played in self.finished if player in played.people.values()]

    @property
    def is_one_evening(self) -> bool:
        """That of an event may go on past midnight."""
        dates = [played.date for played in self.finished if played.date]
        is_dated = bool(dates) and len(dates) == len(self.finished)
        return is_dated and (dates[-1] - dates[0]).days <= (1 if self.selection.event else 0)

    @property
    def why_nobody_is_ranked(self) -> str:
        """Empty if someone is."""
        if self.finished:
            most = max(Counter(person for played in self.finished for person in played.people.values()).values())
            too_few = _(
                "Nobody has finished the {count} games that it takes to be ranked. The most is {most}.",
                count=self.selection.min_games,
                most=most,
            )
            return too_few if most < self.selection.min_games else ""
        if waiting := sum(not played.summary.over for played in self.played):
            return ngettext(
                "Only finished games are ranked, and {n} game is still in progress.",
                "Only finished games are ranked, and {n} games are still in progress.",
                waiting,
            )
        if any(played.date for played in self._of_the_event) and not self.played:
            return _("No game was played on those days.")
        return _("No game has been finished yet.") if self.selection == Selection() else _("No game matches that.")

    def doubts(self) -> list[str]:
        """Why games that were meant to count may be missing."""
        said = [saved_twice(len(self.doubles.copies))] if self.doubles.copies else []
        if self.selection.event and not self._of_the_event:
            said.append(_("No game is part of “{event}”.", event=self.selection.event))
            said += [_("The events are: {events}.", events=self.events)] if self.events else []
        if not self.selection.has_day(None) and (undated := sum(not played.date for played in self._of_the_event)):
            said.append(
                ngettext("{n} game has no date, and is left out.", "{n} games have no date, and are left out.", undated)
            )
        return said

    def find_player(self, typed: str) -> str:
        # Ann must not get Annie's page because she has no game here.
        if not self.players or (self.roster.has_played(typed) and self.roster.person(typed) not in self.players):
            raise Refusal("{player} has finished none of these games.", player=typed[:80])
        return self.roster.find(typed, self.players)

    def stored_titles(self) -> dict[str, str]:
        """By journal. Where two folders have a file of one name, each goes by its whole path."""
        journals = self.journals_of(self.played)
        titles = Counter(played.stored_as for played in journals)
        return {p.journal: p.stored_as if titles[p.stored_as] == 1 else p.journal for p in journals}

    @property
    @abstractmethod
    def finished(self) -> Sequence[Played]:
        """The games that are ranked."""

    @property
    @abstractmethod
    def players(self) -> Sequence[str]:
        """Everyone who has a page."""

    @abstractmethod
    def sections(self) -> list[Section]: ...

    @abstractmethod
    def sections_of(self, player: str) -> list[Section]: ...

    @abstractmethod
    def postcard(self, player: str | None = None) -> Postcard: ...

    @abstractmethod
    def chart(self, player: str | None = None) -> Chart | None:
        """Over time: of one player, or of the best few."""

    @abstractmethod
    def sheets(self, player: str | None = None) -> dict[str, Rows]:
        """By the name of the tab. The first is the one for a file that holds a single table."""

    @abstractmethod
    def to_json(self, player: str | None = None) -> dict[str, Any]: ...


def _in_order(played: Played) -> tuple[object, ...]:
    """By day, and then by name. Games without a date come first."""
    return played.date or datetime.date.min, in_numerical_order(played.stored_as), played.journal


def in_numerical_order(name: str) -> str:
    """A key by which game 2 comes before game 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)
