"""The `wizard tournament` commands. Each imports what it needs, so that no other command waits for that."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from assistant.cli.common import name_of, write_output
from assistant.cli.options import AsJson, AsText, HtmlFile, group
from assistant.cli.output import add_row, print_json, say, say_plainly, show, table, warn
from assistant.cli.reports import tell
from assistant.cli.sharing import AsLink, AsQrCode, check_the_link, print_code
from assistant.cli.wizard.figures import NEGATIVE_NUMBERS, ExactBids, Figures, save_result
from assistant.journal.refusal import Refusal
from assistant.storage.files import Files
from assistant.wizard.play import WizardPlay
from assistant.words.language import _
from assistant.words.report import Postcard, Report

if TYPE_CHECKING:
    from assistant.season.tournament.night import Night
    from assistant.season.tournament.organiser import Organiser
    from assistant.season.tournament.plan import Options, Stage

app = group(_("Run a tournament: the draw, the tables' results, and the standings."))

File = Annotated[
    Path | None,
    typer.Option("-g", "--game", metavar="FILE", readable=False, help=_("The tournament; by default the current one.")),
]
Players = Annotated[list[str], typer.Argument(help=_("The players' names."))]
Player = Annotated[str, typer.Argument(help=_("A player's name, or its start."))]
TableNumber = Annotated[int, typer.Argument(metavar="TABLE", help=_("The table's number."))]
OfStage = Annotated[int | None, typer.Option(metavar="N", help=_("Of the Nth draw, instead of the latest."))]
Games = Annotated[int | None, typer.Option(metavar="N", help=_("The games before the final; at first 3."))]
Points = Annotated[str | None, typer.Option(metavar="LIST", help=_("By place; at first 45,30,20,10,5."))]
PointsOfThree = Annotated[str | None, typer.Option(metavar="LIST", help=_("At a table of three, as in 45,25,10."))]
Final = Annotated[int | None, typer.Option(metavar="N", help=_("The players in the final, or 0; at first 4."))]
Swiss = Annotated[bool | None, typer.Option("--swiss/--random", help=_("Swiss seats players by the standings."))]
Seed = Annotated[int | None, typer.Option(metavar="N", help=_("The same seed gives the same draws."))]


def _organiser(file: Path | None) -> "Organiser":
    from assistant.season.tournament.organiser import Organiser
    from assistant.season.tournament.text import KIND

    if name := name_of(file) or Files().current(KIND):
        return Organiser(Files(), name)
    raise Refusal('There is no current tournament. Start one with "wizard tournament new".')


def _chosen(was: "Options", points: str | None, of_three: str | None, **others: object) -> "Options":
    from assistant.season.tournament.text import read_points, read_points_of_three

    by_place = was.points.by_place if points is None else read_points(points)
    three = was.points.of_three if of_three is None else read_points_of_three(of_three)
    given = {option: value for option, value in others.items() if value is not None}
    return replace(was, points=replace(was.points, by_place=by_place, of_three=three), **given)  # type: ignore[arg-type]


@app.command(help=_("Start a tournament."))
def new(
    name: Annotated[str, typer.Argument(help=_("Its name, which is the event of its games."))],
    players: Players,
    games: Games = None,
    points: Points = None,
    points_of_three: PointsOfThree = None,
    final: Final = None,
    swiss: Swiss = None,
    seed: Seed = None,
    file: File = None,
) -> None:
    from assistant.season.tournament import words
    from assistant.season.tournament.organiser import Organiser, names_in_a_list, usual_options

    options = _chosen(
        usual_options(name), points, points_of_three, games=games, finalists=final, is_swiss=swiss, seed=seed
    )
    organiser = Organiser.start(Files(), options, names_in_a_list(players), name_of(file))
    say(_("Started {path}", path=organiser.name), style="bold")
    say(*words.options(organiser.plan), _('Once everyone is here, seat them with "wizard tournament draw".'))


@app.command("set", help=_("Show the options, or change them."))
def set_options(
    games: Games = None,
    points: Points = None,
    points_of_three: PointsOfThree = None,
    final: Final = None,
    swiss: Swiss = None,
    name: Annotated[str | None, typer.Option(help=_("Another name, before the first draw."))] = None,
    file: File = None,
) -> None:
    organiser = _organiser(file)
    was = organiser.plan.options
    say(
        *organiser.set_options(
            _chosen(was, points, points_of_three, games=games, finalists=final, is_swiss=swiss, name=name)
        )
    )


@app.command(help=_("Seat the next game, or the final, and start its journals."))
def draw(
    without_waiting: Annotated[
        bool, typer.Option("--without-waiting", help=_("Even if tables are still out."))
    ] = False,
    as_json: AsJson = False,
    file: File = None,
) -> None:
    from assistant.season.tournament import words

    organiser = _organiser(file)
    drawn, *remarks = organiser.draw(without_waiting=without_waiting)
    if as_json:
        print_json(_to_json(organiser.night, organiser.night.stage()))
    else:
        say(drawn, style="bold")
        _show_the_tables(organiser.night, organiser.night.stage())
    warn(*remarks, *words.doubts(organiser.night))


@app.command(help=_("Show the seats, and which tables are still out."))
def tables(
    stage: OfStage = None, as_json: AsJson = False, as_text: AsText = False, html: HtmlFile = None, file: File = None
) -> None:
    from assistant.season.tournament import words

    night = _organiser(file).night
    shown = night.stage(stage)
    if not _given_out(
        _to_json(night, shown),
        words.seating_postcard(night, shown),
        words.seating_report(night, shown),
        as_json,
        as_text,
        html,
    ):
        say(f"{night.name} · {words.heading(night, shown)}", style="bold")
        _show_the_tables(night, shown)
        say(words.state(night))
    warn(*words.doubts(night))


@app.command(help=_("Show the standings, with the points of each game."))
def standings(as_json: AsJson = False, as_text: AsText = False, html: HtmlFile = None, file: File = None) -> None:
    from assistant.season.tournament import words

    night = _organiser(file).night
    found = {
        "standings": night.standings.to_json(),
        "finished": night.is_over,
        "out": [{"stage": table.stage.number, "table": table.number} for table in night.out],
        "warnings": words.doubts(night),
    }
    if not _given_out(found, words.standings_postcard(night), words.standings_report(night), as_json, as_text, html):
        say(night.name, style="bold")
        tell(words.standings(night))
    warn(*words.doubts(night))


def _given_out(
    found: dict[str, object], card: Postcard, report: Report, as_json: bool, as_text: bool, html: Path | None
) -> bool:
    """False if it is simply to be shown."""
    if as_json and as_text:
        raise typer.BadParameter(_("Give only one of --json and --text."))
    if html:
        from assistant.web.templating import standing_alone

        write_output(html, standing_alone(report).encode())
    if as_json:
        print_json(found)
    elif as_text:
        say_plainly(card.text().split("\n"))
    return bool(as_json or as_text or html)


def _to_json(night: "Night", stage: "Stage") -> dict[str, object]:
    tables = [
        {
            "table": each.number,
            "players": each.players,
            "dealer": each.dealer,
            "journal": each.game and each.game.name,
            "in": each.is_in,
        }
        for each in night.tables_of(stage)
    ]
    return {"stage": stage.number, "final": stage.is_final, "tables": tables}


def _show_the_tables(night: "Night", stage: "Stage") -> None:
    from assistant.season.tournament import words

    rows = table("", "", left=2)
    for each in night.tables_of(stage):
        add_row(rows, words.within_its_stage(each), words.in_a_line(night, each))
    show(rows)
    if journals := [each.game.name for each in night.tables_of(stage) if each.game and not each.is_in]:
        say(
            _('Enter totals with "wizard tournament result", or score a table with "wizard play -g FILE":'), style="dim"
        )
        say_plainly(journals)


@app.command(help=_("Enter or correct a table's totals."), context_settings=NEGATIVE_NUMBERS)
def result(
    table: TableNumber, figures: Figures, exact: ExactBids = "", stage: OfStage = None, file: File = None
) -> None:
    from assistant.season.tournament import words

    organiser = _organiser(file)
    play = cast(WizardPlay, organiser.game_at(organiser.night.table(table, stage)))
    try:
        outcome = save_result(play, figures, exact)
    except Refusal as refusal:
        if not play.has_begun:
            refusal.add_note(_('If others played than were drawn, first use "seat" or "swap".'))
        raise
    night = _organiser(file).night
    say(words.is_in(night, night.table(table, stage)), words.state(night))
    warn(*outcome.warnings)


@app.command(help=_("Print a table's game as a code, for its scorer's phone."))
def code(table: TableNumber, link: AsLink = "", qr: AsQrCode = False, stage: OfStage = None, file: File = None) -> None:
    check_the_link(link)
    organiser = _organiser(file)
    print_code(organiser.game_at(organiser.night.table(table, stage)).to_send().data, link, qr=qr)


@app.command(help=_("Let two players change seats, before they play."))
def swap(one: Player, other: Player, file: File = None) -> None:
    say(*_organiser(file).swap(one, other))


@app.command(help=_("Seat a player at a table, or with 0 at none, before they play."))
def seat(player: Player, table: TableNumber, file: File = None) -> None:
    say(*_organiser(file).seat(player, table or None))


@app.command("take-back", help=_("Take back the latest draw, before it is played."))
def take_back(file: File = None) -> None:
    say(*_organiser(file).take_back_the_draw())


@app.command(help=_("Add players who come late, or come back."))
def join(players: Players, file: File = None) -> None:
    from assistant.season.tournament.organiser import names_in_a_list

    say(*_organiser(file).join(names_in_a_list(players)))


@app.command(help=_("Leave players out of the next draws. They keep their points."))
def leave(players: Players, file: File = None) -> None:
    from assistant.season.tournament.organiser import names_in_a_list

    say(*_organiser(file).leave(names_in_a_list(players)))


@app.command(help=_("Correct a player's name."))
def rename(player: Player, name: Annotated[str, typer.Argument(help=_("The new name."))], file: File = None) -> None:
    say(*_organiser(file).rename(player, name))


@app.command("list", help=_("List the tournaments; pick, delete or bring back one."))
def list_them(
    number: Annotated[int | None, typer.Argument(help=_("A number from the list."))] = None,
    delete: Annotated[bool, typer.Option("--delete", help=_("Delete it. Its games stay."))] = False,
) -> None:
    from assistant.season.tournament import shelf
    from assistant.season.tournament.text import KIND

    files = Files()
    kept = sorted([*shelf.listed(files), *shelf.deleted(files)], key=lambda each: each.name)
    if number is None and not delete:
        rows = table("", "", "", left=3)
        for place, each in enumerate(kept, 1):
            add_row(rows, "*" * files.is_current(KIND, each.name) + str(place), each.title, each.state)
        show(rows if kept else _("No tournament is saved."))
    elif not 1 <= (number or 0) <= len(kept):
        raise typer.BadParameter(_("Give a number from the list."))
    elif delete:
        say(shelf.delete(files, kept[(number or 0) - 1]))
    else:
        name = shelf.brought_back(files, kept[(number or 0) - 1])
        files.choose(KIND, name)
        say(_("The current tournament is {path}", path=name))
