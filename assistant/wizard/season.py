"""A season of Wizard."""

import datetime
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from assistant.season import standings_words
from assistant.season.event import Event
from assistant.season.season import MOST_LINES, Played, Rows, Season, Selection
from assistant.storage.interface import Storage
from assistant.wizard.records.careers import broken_by
from assistant.wizard.records.habits import Habit
from assistant.wizard.records.league import League
from assistant.wizard.records.outcomes import Outcome, read_parts
from assistant.wizard.words import player as player_words
from assistant.wizard.words import season as words
from assistant.wizard.words import season_sheets
from assistant.words.language import _
from assistant.words.report import Chart, Postcard, Section, over_time


class WizardSeason(Season):
    GAME = "wizard"

    @cached_property
    def league(self) -> League:
        outcomes = [
            Outcome(played.journal, played.date, read_parts(played.summary.details, played.people))
            for played in self.played
            if played.summary.details
        ]
        return League(outcomes, self.selection.min_games)

    @cached_property
    def by_journal(self) -> dict[str, Played]:
        return {played.journal: played for played in self.played}

    @cached_property
    def finished(self) -> Sequence[Played]:
        return [self.by_journal[outcome.journal] for outcome in self.league.finished]

    def finished_by(self, player: str) -> Sequence[Played]:
        """Someone who joined a game, and played no round of it, has no part in it."""
        own = [outcome for outcome in self.league.finished if any(part.player == player for part in outcome.parts)]
        return [self.by_journal[outcome.journal] for outcome in own]

    @property
    def players(self) -> Sequence[str]:
        return list(self.league.careers)

    def sections(self) -> list[Section]:
        play = words.of_the_play(self.league, self.by_journal)
        if self._opens_on_standings:
            return [self.event.section(), self.event.results(), *play]
        ratings = words.of_the_ratings(self.league, self.chart(), self.selection.order)
        standings = [self.event.section()] if self.selection.event and self.finished else []
        return [*ratings[:1], *standings, *ratings[1:], *play]

    @cached_property
    def event(self) -> Event:
        return Event(self)

    @property
    def _opens_on_standings(self) -> bool:
        """Whoever sorts or trims the ranking wants to see it."""
        wants_the_ranking = self.selection.order or self.selection.min_games
        return bool(self.finished) and not wants_the_ranking and self.event.is_one_night

    @property
    def _has_standings(self) -> bool:
        return bool(self.selection.event) or self._opens_on_standings

    def doubts(self) -> list[str]:
        return [*super().doubts(), *(self.event.doubts() if self._has_standings else ())]

    def sections_of(self, player: str) -> list[Section]:
        return player_words.sections(player, self.league, self.by_journal, self.chart(player))

    def postcard(self, player: str | None = None) -> Postcard:
        if self._opens_on_standings and not player:
            return self.event.postcard()
        return words.postcard(self.heading, self.span(player), self.league, player)

    def chart(self, player: str | None = None) -> Chart | None:
        if self.is_one_evening or self._opens_on_standings:
            return None
        players = [player] if player else [row.player for row in self.league.ranking[:MOST_LINES]]
        lines = {name: self.league.ratings[name] for name in players if name in self.league.ratings}
        return over_time(_("Rating over time"), lines, [played.date for played in self.finished]) if lines else None

    def sheets(self, player: str | None = None) -> dict[str, Rows]:
        sheets = season_sheets.sheets(self.league, self.by_journal, player)
        if player or not self._has_standings:
            return sheets
        return sheets | {_("Standings by points"): standings_words.sheet(self.event.standings)}

    def to_json(self, player: str | None = None) -> dict[str, Any]:
        league, titles = self.league, self.stored_titles()
        found = {
            "games": len(league.outcomes),
            "ranking": [row.to_json() for row in league.ranking],
            "players": {name: career.to_json() for name, career in league.careers.items()},
            "records": {
                kind: {"value": value, "player": holder, "game": titles[journal]}
                for kind, (value, holder, journal) in league.records.items()
            },
            "head_to_head": {
                one: {other: met.ahead for other, met in others.items()} for one, others in league.head_to_head.items()
            },
        }
        found |= {"standings": self.event.standings.to_json()} if self._has_standings else {}
        return found | ({"player": self._player_to_json(player)} if player else {})

    def _player_to_json(self, player: str) -> dict[str, Any]:
        titles = self.stored_titles()
        return {
            "name": player,
            "habit": (habit := self.league.habits.of(player)) and habit._asdict(),
            "games": [
                {"game": titles[game.journal], "date": _iso(game.date), "place": part.place, "total": part.total}
                for game, part in self.league.games_of(player)
            ],
            "ratings": [
                {"date": _iso(self.finished[games - 1].date), "rating": rating}
                for games, rating in self.league.ratings.get(player, [])[1:]
            ],
        }


SEASON = WizardSeason


def _iso(date: datetime.date | None) -> str | None:
    return date.isoformat() if date else None


def habits_at(storage: Storage, journal: str) -> dict[str, Habit]:
    """Of this game's players, by their names in it, over all the saved games. It may itself be kept anywhere."""
    season = WizardSeason(storage, Selection(), also=journal)
    own = next((entry for entry in season.listed if entry.name == journal), None)
    people = season.roster.at_the_table(own.known.players) if own else {}
    return {name: habit for name, person in people.items() if (habit := season.league.habits.of(person))}


def records_broken(storage: Storage, journal: str) -> list[str]:
    """By this finished game, among the saved ones that came before it. It may itself be kept anywhere."""
    season = WizardSeason(storage, Selection(), also=journal)
    outcomes = season.league.outcomes
    if not (own := next((outcome for outcome in outcomes if outcome.journal == journal and outcome.finished), None)):
        return []
    earlier = [
        outcome
        for outcome in outcomes
        if outcome is not own and not (own.date and (outcome.date or own.date) > own.date)
    ]
    return [words.announced(broken) for broken in broken_by(own, earlier)]
