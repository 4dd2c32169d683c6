"""The family's tally of Cluedo wins, who solved it when, and a player's accuracy."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from assistant.cluedo.form import Form
from assistant.cluedo.summary import details
from assistant.season.columns import Column, sortable
from assistant.season.season import MOST_LINES, Played, Rows, Season
from assistant.words.figures import percent
from assistant.words.language import _, ngettext
from assistant.words.report import Chart, Link, Note, Postcard, Section, Standing, Table, over_time

MOST_LISTED = 20


class Tallied(NamedTuple):
    place: int
    player: str
    games: int
    wins: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def winner(played: Played) -> str | None:
    return played.people[played.summary.winners[0]] if played.summary.winners else None


class CluedoSeason(Season):
    GAME = "cluedo"

    @cached_property
    def finished(self) -> Sequence[Played]:
        """A game that was ended before its first turn was never played."""
        return [played for played in self.played if played.summary.over and (played.summary.progress or winner(played))]

    @cached_property
    def _tally(self) -> list[Tallied]:
        """By wins. Of two with as many, the one who needed fewer games is listed first."""
        games = Counter(person for played in self.finished for person in played.people.values())
        wins = Counter(map(winner, self.finished))
        rows = [
            Tallied(1 + sum(wins[other] > wins[player] for other in games), player, games[player], wins[player])
            for player in games
        ]
        return sorted(rows, key=lambda row: (row.place, row.games, row.player))

    def _ranking(self, player: str | None = None) -> list[Tallied]:
        if player:
            return [row for row in self._tally if row.player == player]
        return [row for row in self._tally if row.games >= self.selection.min_games]

    def _games_of(self, player: str | None) -> list[Played]:
        return [played for played in self.finished if player is None or player in played.people.values()]

    @property
    def players(self) -> Sequence[str]:
        return [row.player for row in self._tally]

    def sections(self) -> list[Section]:
        return self._sections(None) if self.finished else []

    def sections_of(self, player: str) -> list[Section]:
        tally, *rest = self._sections(player)
        return [tally, *self._form(player).sections(player), *rest]

    def _form(self, player: str) -> Form:
        """Over the latest games that the player logged as their own."""
        journals = self.journals_of(self.finished)
        own = [game for game in journals if game.people.get(details(game.summary).me or "") == player]
        return Form(self.storage, own[-MOST_LISTED:], self.most_reviews)

    def _sections(self, player: str | None) -> list[Section]:
        columns: list[Column[Tallied]] = [
            Column("wins", _("Wins"), lambda row: str(row.wins), lambda row: row.wins),
            Column("games", _("Games"), lambda row: str(row.games), lambda row: row.games),
            Column("win-rate", _("Win rate"), lambda row: percent(row.win_rate), lambda row: row.win_rate),
        ]
        rows = self._ranking(player)
        tally = [sortable(columns, rows, lambda row: row.place, self.selection.order)] if rows else []
        charts = [Section(chart.label, [chart])] if (chart := self.chart(player)) else []
        return [Section(_("Tally of wins"), tally), self._who_solved_it(self._games_of(player)), *charts]

    def _who_solved_it(self, games: Sequence[Played]) -> Section:
        rows: list[list[str | Link]] = [
            [played.link, Link(name, name), str(played.summary.progress or "-")]
            if (name := winner(played))
            else [played.link, _("Nobody"), "-"]
            for played in games[::-1][:MOST_LISTED]
        ]
        more = _("These are the latest {count} games. The workbook has them all.", count=MOST_LISTED)
        table = Table([_("Game"), _("Solved by"), _("Turn")], rows, words=2)
        return Section(_("Who solved it when"), [table, *([Note(more)] if games[MOST_LISTED:] else [])])

    def chart(self, player: str | None = None) -> Chart | None:
        if self.is_one_evening:
            return None
        lines = {row.player: [(0, 0)] for row in self._ranking(player)[:MOST_LINES] if row.wins}
        for number, played in enumerate(self.finished, 1):
            for name, points in lines.items():
                points.append((number, points[-1][1] + (name == winner(played))))
        return over_time(_("Wins over time"), lines, [played.date for played in self.finished]) if lines else None

    def postcard(self, player: str | None = None) -> Postcard:
        standings = [
            Standing(place, name, ngettext("{n} win", "{n} wins", wins), ngettext("{n} game", "{n} games", games))
            for place, name, games, wins in self._ranking(player)
        ]
        return Postcard(self.heading, self.span(player), standings)

    def sheets(self, player: str | None = None) -> dict[str, Rows]:
        tally: Rows = [[_("Rank"), _("Player"), _("Games"), _("Wins")], *map(list, self._ranking())]
        games: Rows = [[_("Date"), _("Game"), _("Event"), _("Players"), _("Solved by"), _("Turn")]]
        for played in self._games_of(player):
            about = [played.date, played.label, played.summary.event or None, ", ".join(played.people.values())]
            games.append([*about, winner(played), winner(played) and (played.summary.progress or None)])
        return {_("Games"): games} if player else {_("Tally of wins"): tally, _("Games"): games}

    def _form_to_json(self, player: str) -> dict[str, Any]:
        form, titles = self._form(player), self.stored_titles()
        games = [
            {"game": titles[game.journal], "accuracy": own.accuracy, "causes": own.causes} for game, own in form.games
        ]
        return {"accuracy": games, "habit": form.habit}

    def to_json(self, player: str | None = None) -> dict[str, Any]:
        titles = self.stored_titles()
        return {
            **(self._form_to_json(player) if player else {}),
            "games": len(self.finished),
            "ranking": [
                {"player": name, "games": games, "wins": wins} for _place, name, games, wins in self._ranking()
            ],
            "solved": [
                {
                    "game": titles[played.journal],
                    "date": str(played.date) if played.date else None,
                    "player": winner(played),
                    "turn": played.summary.progress or None,
                }
                for played in self._games_of(player)
                if winner(played)
            ],
        }


SEASON = CluedoSeason
