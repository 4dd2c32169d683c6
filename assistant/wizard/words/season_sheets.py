"""A season of Wizard for a spreadsheet, where figures are numbers."""

from assistant.season.season import Rows
from assistant.wizard.records.league import League
from assistant.wizard.words.season import Games, record_names
from assistant.words.language import _


def sheets(league: League, games: Games, player: str | None) -> dict[str, Rows]:
    if player:
        return {_("Games"): _games(league, games, player)}
    return {
        _("Ranking"): _ranking(league),
        _("Games"): _games(league, games, None),
        _("Head to head"): _head_to_head(league),
        _("Records"): _records(league, games),
    }


def _ranking(league: League) -> Rows:
    headings: list[object] = [_("Rank"), _("Player"), _("Rating"), _("Provisional"), _("Games"), _("Wins")]
    headings += [_("Win rate") + " (%)", _("Mean place"), _("Points"), _("Exact bids") + " (%)"]
    rows = [headings]
    for row in league.ranking:
        rated = [league.places[row.player], row.player, round(row.rating, 1), _("yes") if row.provisional else None]
        exact = None if row.exact_rate is None else round(100 * row.exact_rate)
        rows.append(
            [*rated, row.games, row.wins, round(100 * row.win_rate), round(row.mean_place, 2), row.points, exact]
        )
    return rows


def _games(league: League, games: Games, player: str | None) -> Rows:
    rows: Rows = [[_("Date"), _("Game"), _("Event"), _("Player"), _("Total"), _("Place")]]
    for outcome in league.finished:
        played = games[outcome.journal]
        about = [played.date, played.label, played.summary.event or None]
        rows += [
            [*about, part.player, part.total, part.place] for part in outcome.parts if player in (None, part.player)
        ]
    return rows


def _head_to_head(league: League) -> Rows:
    players = [row.player for row in league.ranking]
    rows: Rows = [[_("Games finished ahead of"), *players]]
    for one in players:
        met = league.head_to_head[one]
        rows.append([one, *(met[other].ahead if other in met else None for other in players)])
    return rows


def _records(league: League, games: Games) -> Rows:
    names = record_names()
    return [
        [_("Records"), None, _("Player"), _("Game")],
        *(
            [names[kind], value, player, games[journal].label]
            for kind, (value, player, journal) in league.records.items()
        ),
    ]
