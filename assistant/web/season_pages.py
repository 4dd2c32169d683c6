"""The lobby's rankings: a season, each player's page and its files, and the list where names are merged and split."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlencode

from assistant.games import GAMES
from assistant.journal.refusal import Refusal
from assistant.saved.naming import safe_title
from assistant.season import roster
from assistant.season.roster import Roster
from assistant.season.season import Season, Selection
from assistant.season.seasons import has_a_season, season_of
from assistant.storage.interface import Storage
from assistant.web.charts import plot_of
from assistant.web.form import Form
from assistant.web.pictures import picture
from assistant.web.templating import render
from assistant.web.visit import File, Page, Reply, game_id
from assistant.words.language import _
from assistant.words.report import Link
from assistant.words.spreadsheet import CSV, WORKBOOK, as_csv, as_workbook, separator_for

SEASONS = {f"stats-{game}": game for game in GAMES if has_a_season(game)}
"""Each game, by the name of its view."""
LATEST_YEARS, LATEST_EVENTS = 2, 3
MOST_REVIEWS_A_VISIT = 3


def season_page(storage: Storage, view: str, form: Form, also: str | None) -> Page | File:
    """With `player`, of that player. With `as`, a file. It is of the saved games, and `also` of this one."""
    try:
        selection, trouble = _selection(form), []
    except Refusal as refusal:
        selection, trouble = Selection(), [str(refusal)]
    season = season_of(SEASONS[view])(storage, selection, also=also)
    season.most_reviews = MOST_REVIEWS_A_VISIT
    player = season.find_player(form.text("player")) if form.text("player") else None
    if form.text("as"):
        return _file(season, player, form.text("as"))

    def address(**more: object) -> str:
        return _address(view, selection, **more)

    def link(cell: Link) -> str | None:
        if cell.order:
            return None if player else address(order=cell.order)
        return address(player=cell.player) if cell.player else f"{game_id(cell.journal)}/"

    values = {
        "season": season,
        "player": player,
        "sections": season.sections_of(player) if player else season.sections(),
        "doubts": [*trouble, *season.doubts()],
        "twins": [] if player else season.roster.twins(),
        "periods": _periods(season, view),
        "address_with": address,
        "link": link,
    }
    return Page("season", values)


def _selection(form: Form) -> Selection:
    fewest = max(0, form.number("min")) if form.text("min") else 0
    return Selection(form.date("from"), form.date("to"), form.text("event"), fewest, form.text("order"))


def _address(view: str, selection: Selection, **more: object) -> str:
    fields = {"from": selection.since, "to": selection.until, "event": selection.event, "min": selection.min_games}
    fields |= {"order": selection.order}
    return f"{view}?" + urlencode({name: value for name, value in (fields | more).items() if value})


def _periods(season: Season, view: str) -> list[tuple[str, str, bool]]:
    """What is a tap away: each label, its address, and whether it is the one that is shown."""
    always = Selection(min_games=season.selection.min_games)
    periods = [(_("All games"), always)]
    for year in season.years[:LATEST_YEARS] if len(season.years) > 1 else ():
        periods.append((str(year), replace(always, since=datetime.date(year, 1, 1), until=datetime.date(year, 12, 31))))
    periods += [(event, replace(always, event=event)) for event in season.events[:LATEST_EVENTS]]
    shown = [(label, _address(view, period), period == season.selection) for label, period in periods]
    return shown if len(shown) > 1 or season.selection != always else []


def _file(season: Season, player: str | None, kind: str) -> File:
    name = safe_title("-".join(filter(None, [season.game, season.selection.event, player, str(datetime.date.today())])))
    if kind == "picture":
        chart = season.chart(player)
        return picture(name, season.postcard(player), chart and plot_of(chart), list(chart.lines) if chart else [])
    if kind == "xlsx":
        return File(f"{name}.xlsx", WORKBOOK, as_workbook(season.sheets(player)))
    if kind == "csv":
        return File(f"{name}.csv", CSV, as_csv(next(iter(season.sheets(player).values())), separator_for(".csv")))
    return File(f"{name}.html", "text/html", season_report(season, player).encode())


def season_report(season: Season, player: str | None) -> str:
    """One file, to mail or to print, with every player's page in it: no script, no network."""
    players = [player] if player else list(season.players)

    def link(cell: Link) -> str | None:
        return f"#player-{players.index(cell.player)}" if cell.player in players else None

    return render(
        "report",
        title=season.heading,
        part="season-report.html",
        season=season,
        player=player,
        sections=[] if player else season.sections(),
        players={name: season.sections_of(name) for name in players},
        link=link,
    )


def players_page(storage: Storage) -> Page:
    known = Roster.of_the_saved_games(storage)
    return Page("players", {"everyone": known.everyone, "twins": known.twins(), "seasons": SEASONS})


ACTIONS: dict[str, Callable[[Storage, Form], Reply]] = {
    "merge": lambda storage, form: Reply(roster.merge(storage, form.chosen("keep"), [form.chosen("other")]), "players"),
    "split": lambda storage, form: Reply(roster.split(storage, form.chosen("name")), "players"),
    "different": lambda storage, form: Reply(
        roster.tell_apart(storage, form.chosen("one"), form.chosen("other")), "players"
    ),
}
