"""The family's tally of Cluedo wins, who solved it when, and a player's accuracy."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

from assistant.cluedo.glance import details
from assistant.figures import percent
from assistant.language import _, ngettext
from assistant.season.report import Chart, Link, Note, Postcard, Section, Standing, Table, over_time
from assistant.season.season import MOST_LINES, Played, Rows, Season

MOST_LISTED = 20


class Tallied(NamedTuple):
    place: int
    player: str
    games: int
    wins: int


def winner(played: Played) -> str | None:
    return played.people[played.glance.winners[0]] if played.glance.winners else None


class CluedoSeason(Season):
    game = "cluedo"

    @cached_property
    def finished(self) -> Sequence[Played]:
        """A game that was ended before its first turn was never played."""
        return [played for played in self.played if played.glance.over and played.glance.progress]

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
        return [tally, *self._accuracy_over_time(player), *rest]

    def _accuracies(self, player: str) -> tuple[list[tuple[Played, float]], int]:
        """In the latest games that the player logged as their own; and how many of those are not reviewed yet."""
        from assistant.cluedo.accuracy import accuracies

        own = [game for game in self.finished if game.people.get(details(game.glance).me or "") == player]
        own = own[-MOST_LISTED:]
        found = accuracies(self.storage, [game.journal for game in own], self.most_reviews)
        scored = [(game, accuracy) for game in own if (accuracy := found.get(game.journal)) is not None]
        return scored, len(own) - len(found)

    def _accuracy_over_time(self, player: str) -> list[Section]:
        scored, waiting = self._accuracies(player)
        parts: list[str | Note | Table | Chart] = []
        if scored:
            mean = percent(fmean(accuracy for _game, accuracy in scored))
            parts.append(
                ngettext("{share} in the latest game.", "{share} over the latest {n} games.", len(scored), share=mean)
            )
            if scored[1:]:
                line = [(number, 100 * accuracy) for number, (_game, accuracy) in enumerate(scored, 1)]
                parts.append(over_time(_("Accuracy"), {player: line}, [game.date for game, _accuracy in scored]))
            parts.append(Table([_("Game"), _("Accuracy")], [[game.link, percent(each)] for game, each in scored[::-1]]))
        if waiting:
            more = ngettext(
                "{n} more game will be reviewed when you open this page again.",
                "{n} more games will be reviewed as you open this page again.",
                waiting,
            )
            parts.append(Note(more))
        return [Section(_("Accuracy"), parts)] if parts else []

    def _sections(self, player: str | None) -> list[Section]:
        tally = Table(
            [_("Player"), _("Wins"), _("Games"), _("Win rate")],
            [
                [Link(f"{place}. {name}", name), str(wins), str(games), percent(wins / games)]
                for place, name, games, wins in self._ranking(player)
            ],
        )
        charts = [Section(chart.label, [chart])] if (chart := self.chart(player)) else []
        return [Section(_("Tally of wins"), [tally]), self._who_solved_it(self._games_of(player)), *charts]

    def _who_solved_it(self, games: Sequence[Played]) -> Section:
        rows: list[list[str | Link]] = [
            [played.link, Link(name, name), str(played.glance.progress)]
            if (name := winner(played))
            else [played.link, _("Nobody"), "-"]
            for played in games[::-1][:MOST_LISTED]
        ]
        more = _("These are the latest {count} games. The workbook has them all.", count=MOST_LISTED)
        table = Table([_("Game"), _("Solved by"), _("Turn")], rows, words=2)
        return Section(_("Who solved it when"), [table, *([Note(more)] if games[MOST_LISTED:] else [])])

    def chart(self, player: str | None = None) -> Chart | None:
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
            about = [played.date, played.label, played.glance.event or None, ", ".join(played.people.values())]
            games.append([*about, winner(played), winner(played) and played.glance.progress])
        return {_("Games"): games} if player else {_("Tally of wins"): tally, _("Games"): games}

    def to_json(self, player: str | None = None) -> dict[str, Any]:
        titles = self.stored_titles()
        scored = self._accuracies(player)[0] if player else []
        accuracy = [{"game": titles[played.journal], "accuracy": accuracy} for played, accuracy in scored]
        return {
            **({"accuracy": accuracy} if player else {}),
            "games": len(self.finished),
            "ranking": [
                {"player": name, "games": games, "wins": wins} for _place, name, games, wins in self._ranking()
            ],
            "solved": [
                {
                    "game": titles[played.journal],
                    "date": str(played.date) if played.date else None,
                    "player": winner(played),
                    "turn": played.glance.progress,
                }
                for played in self._games_of(player)
                if winner(played)
            ],
        }


SEASON = CluedoSeason
