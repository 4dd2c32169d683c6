"""The commands that both games have for many games."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import P, check_spreadsheet_name, expanded, write_output
from assistant.cli.options import AsJson, AsText, HtmlFile, day_typed
from assistant.cli.output import print_json, refuse, say, say_plainly, show, warn
from assistant.cli.reports import drawn_sections
from assistant.journal.refusal import Refusal
from assistant.storage.files import Files
from assistant.words.language import _

if TYPE_CHECKING:
    from assistant.season.season import Season

MOST_NAMED = 5

Journals = Annotated[
    list[Path] | None, typer.Argument(readable=False, help=_("Journals or folders; by default all saved games."))
]
Since = Annotated[str | None, typer.Option("--from", metavar="DATE", help=_("The first day, as in 2026-01-01."))]
Until = Annotated[str | None, typer.Option("--to", metavar="DATE", help=_("The last day."))]
Event = Annotated[str, typer.Option(metavar="NAME", help=_("Only the games of this event."))]
Player = Annotated[str | None, typer.Option(metavar="NAME", help=_("This player's own page."))]
MinGames = Annotated[int, typer.Option(metavar="N", min=0, help=_("Rank only those with this many games."))]
Sort = Annotated[str, typer.Option(metavar="COLUMN", help=_("Sort the ranking, as by wins, games or player."))]
CsvFile = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help=_("Write the table to this file."))]
XlsxFile = Annotated[Path | None, typer.Option("--xlsx", metavar="FILE", help=_("Write a workbook to this file."))]


def add_season_commands(app: typer.Typer, kind: type[P], description: str) -> None:
    game_key = kind.format.game

    @app.command(help=description)
    def stats(
        files: Journals = None,
        since: Since = None,
        until: Until = None,
        event: Event = "",
        player: Player = None,
        min_games: MinGames = 0,
        sort: Sort = "",
        as_json: AsJson = False,
        as_text: AsText = False,
        csv: CsvFile = None,
        xlsx: XlsxFile = None,
        html: HtmlFile = None,
    ) -> None:
        from assistant.season.season import Selection
        from assistant.season.seasons import season_of

        if as_json and as_text:
            raise typer.BadParameter(_("Give only one of --json and --text."))
        selection = Selection(day_typed(since), day_typed(until), event, min_games, sort)
        season = season_of(game_key)(Files(), selection, _journals(game_key, files) if files else None)
        _say_what_is_missing(season)
        name = None if player is None else season.find_player(player)
        _write(season, name, csv=csv, xlsx=xlsx, html=html)
        if as_json:
            print_json(season.to_json(name) | {"unreadable": list(season.unreadable)})
        elif as_text:
            say_plainly(season.postcard(name).text().split("\n"))
            warn(*filter(None, [season.why_nobody_is_ranked]))
        elif not (csv or xlsx or html):
            _show(season, name)


def _journals(game: str, files: list[Path]) -> list[str]:
    return Files().distinct(map(str, expanded(files, [f".{game}"])))


def _say_what_is_missing(season: "Season") -> None:
    for refusal in season.unreadable.values():
        refuse(refusal)
    if season.unreadable and len(season.unreadable) == len(season.listed):
        raise Refusal("None of these files could be read.")
    warn(*season.doubts())
    for kept, spare in season.doubles.copies[:MOST_NAMED]:
        warn(_("Not counted: {path}, a copy of {other}", path=spare.name, other=kept.name))


def _write(season: "Season", player: str | None, *, csv: Path | None, xlsx: Path | None, html: Path | None) -> None:
    from assistant.words.spreadsheet import as_csv, as_workbook, separator_for

    for path in filter(None, [csv, xlsx]):
        check_spreadsheet_name(path)
        tabs = season.sheets(player)
        is_a_workbook = path is xlsx or path.suffix.lower() == ".xlsx"
        write_output(
            path, as_workbook(tabs) if is_a_workbook else as_csv(next(iter(tabs.values())), separator_for(path.name))
        )
    if html:
        from assistant.web.season_pages import season_report

        write_output(html, season_report(season, player).encode())


def _show(season: "Season", player: str | None) -> None:
    sections = season.sections_of(player) if player else season.sections()
    if why := "" if player else season.why_nobody_is_ranked:
        say(why)
    if not sections:
        return
    say(f"{player} · {season.heading}" if player else season.heading, style="bold")
    show(season.span(player), *drawn_sections(sections))
    if not player and (twins := season.roster.twins()):
        pairs = [f"{one} / {other}" for one, other in twins]
        warn(_('These may be one person: {pairs}. See "assistant players".', pairs=pairs))
