"""The standings of any games together: a tournament's own, or else by the usual points."""

import datetime
from collections.abc import Sequence
from functools import cached_property

from assistant.journal.names import fold
from assistant.journal.set_up import A_FINAL
from assistant.season import standings_words
from assistant.season.season import Played, Season, in_numerical_order
from assistant.season.standings import Points, Standings, result_of
from assistant.season.standings_words import MOST_COLUMNS
from assistant.season.tournament import words as tournament_words
from assistant.season.tournament.night import Night
from assistant.season.tournament.saved import nights
from assistant.words.language import _, ngettext
from assistant.words.report import Link, Postcard, Section, Table


class Event:
    def __init__(self, season: Season) -> None:
        self._season, self._games = season, sorted(season.finished, key=_in_order)

    @cached_property
    def _tournaments(self) -> list[Night]:
        """Those that are kept here, and have some of these games."""
        if not self._has_a_table:
            return []
        chosen = {played.journal for played in self._season.played}
        games = [entry for entry in self._season.listed if entry.name in chosen]
        return [night for _name, night in nights(self._season.storage, games) if any(t.game for t in night.tables)]

    @cached_property
    def tournament(self) -> Night | None:
        """The one whose games these are. Other games under its name do not make it another event."""
        found = self._tournaments
        return found[0] if len(found) == 1 and (self._season.selection.event or not self._outside(found[0])) else None

    @property
    def _has_a_table(self) -> bool:
        return any(played.summary.is_a_table for played in self._season.played)

    def _outside(self, night: Night) -> int:
        tables = {table.game.name for table in night.tables if table.game}
        return sum(played.journal not in tables for played in self._games)

    @cached_property
    def _final(self) -> Played | None:
        finals = [played for played in self._games if A_FINAL.fits(played.summary.title)]
        is_the_end = finals == self._games[-1:] and not self._tournaments and self._has_one_event
        return finals[0] if finals and is_the_end else None

    @property
    def _has_one_event(self) -> bool:
        return len({fold(played.summary.event) for played in self._games}) == 1

    @cached_property
    def standings(self) -> Standings:
        if self.tournament:
            return self.tournament.standings
        results = [(None, result_of(game.summary, game.people)) for game in self._games if game is not self._final]
        return Standings(results, result_of(self._final.summary, self._final.people) if self._final else (), Points())

    @property
    def is_one_night(self) -> bool:
        """Too short for ratings to say anything. So is an event of a few games whose dates nobody knows."""
        if self._season.is_one_evening or (self.tournament and self._season.selection.event):
            return True
        is_undated = bool(self._games) and not any(played.date for played in self._games)
        return is_undated and bool(self._season.selection.event) and self.standings.games <= MOST_COLUMNS

    def doubts(self) -> list[str]:
        if night := self.tournament:
            others = self._outside(night)
            outside = ngettext(
                "{n} other game of this event is no table of the tournament, and does not count in its standings.",
                "{n} other games of this event are no tables of the tournament, and do not count in its standings.",
                others,
            )
            return [*tournament_words.doubts(night), *[outside] * bool(others)]
        if self._tournaments:
            return [_("These are not the games of one tournament alone. Each earns the usual points, even a final.")]
        partial = _("Only the tables that are saved here count. The organiser has the tournament's own standings.")
        return [partial] * self._has_a_table

    def section(self) -> Section:
        if self.tournament:
            return Section(_("Standings"), tournament_words.standings(self.tournament, with_links=True))
        return Section(_("Standings"), standings_words.parts(self.standings, with_links=True))

    def results(self) -> Section:
        """With the points that each place has earned."""
        points, rows = self.standings.points, list[Sequence[str | Link]]()
        for played in self._games:
            table = self.tournament and self.tournament.table_with(played.journal)
            earns = (
                (table and table.is_in and not table.stage.is_final) if self.tournament else played is not self._final
            )
            result = table.finishes if table else result_of(played.summary, played.people)
            rows.append([played.link, standings_words.in_a_line(result, points if earns else None)])
        return Section(_("Games"), [Table(["", ""], rows, words=2)])

    def postcard(self) -> Postcard:
        state = [tournament_words.state(self.tournament)] if self.tournament else self.doubts()
        return standings_words.postcard(self._season.heading, self._season.span(), self.standings, state)


def _in_order(played: Played) -> tuple[datetime.date, bool, str]:
    """A tournament's tables have their order in their titles, whenever they came in."""
    name = played.summary.title if played.summary.is_a_table else played.stored_as
    return played.date or datetime.date.min, A_FINAL.fits(played.summary.title), in_numerical_order(name)
