"""A tournament as sentences, sections and postcards."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from assistant.journal.names import fold
from assistant.season import standings_words
from assistant.season.standings_words import heading_of_the_final
from assistant.season.tournament.night import Night, Table
from assistant.season.tournament.plan import Plan, Stage
from assistant.words import report
from assistant.words.figures import day
from assistant.words.language import _, ngettext, together
from assistant.words.report import Lead, Note, Part, Postcard, Report, Section

# With more, nobody finds their name among the tables.
MOST_TABLES_AT_A_GLANCE = 6


def stage_name(stage: Stage) -> str:
    return heading_of_the_final() if stage.is_final else _("Game {number}", number=stage.number)


def table_name(stage: Stage, number: int) -> str:
    """It is the title of the table's game."""
    return (
        heading_of_the_final() if stage.is_final else _("Game {game}, table {table}", game=stage.number, table=number)
    )


def name_of(table: Table) -> str:
    return table_name(table.stage, table.number)


def within_its_stage(table: Table) -> str:
    return heading_of_the_final() if table.stage.is_final else _("Table {number}", number=table.number)


def heading(night: Night, stage: Stage) -> str:
    games = night.plan.options.games
    return heading_of_the_final() if stage.is_final else _("Game {number} of {games}", number=stage.number, games=games)


def to_draw(stage: Stage) -> str:
    return _("Draw the final") if stage.is_final else _("Draw game {number}", number=stage.number)


def options(plan: Plan) -> list[str]:
    chosen = plan.options
    size = [
        ngettext("{n} player", "{n} players", len(plan.present)),
        ngettext("{n} game", "{n} games", chosen.games),
        _("a final of {count}", count=chosen.finalists) if chosen.finalists else _("no final"),
    ]
    way = _("The draw is Swiss, with the seed {seed}.", seed=chosen.seed)
    at_random = _("The draw is at random, with the seed {seed}.", seed=chosen.seed)
    points = standings_words.points_by_place(chosen.points)
    return [" · ".join(size), " ".join([way if chosen.is_swiss else at_random, points])]


def state(night: Night) -> str:
    """In a few words."""
    if night.is_over and night.standings.has_a_result:
        winners = night.standings.leaders
        return ngettext(
            "{players} wins the tournament.", "{players} share the win.", len(winners), players=together(winners)
        )
    if not night.plan.stages:
        return _("No game is drawn yet.")
    return still_out(night) if night.out else _("{stage}: every table is in.", stage=stage_name(night.stage()))


def still_out(night: Night) -> str:
    said = []
    for stage, tables in groupby(night.out, lambda table: table.stage):
        numbers = [str(table.number) for table in tables]
        values = {"game": stage.number, "tables": together(numbers)}
        of_a_game = ngettext(
            "Game {game}: table {tables} is still out.",
            "Game {game}: tables {tables} are still out.",
            len(numbers),
            **values,
        )
        if len(numbers) > MOST_TABLES_AT_A_GLANCE:
            of_a_game = _("Game {game}: {count} tables are still out.", game=stage.number, count=len(numbers))
        said.append(_("The final is still out.") if stage.is_final else of_a_game)
    return " ".join(said)


def seats(table: Table) -> str:
    return _("{players}. {dealer} deals first.", players=", ".join(table.players), dealer=table.dealer)


def progress(table: Table) -> str:
    """Of a table that has no result."""
    if not table.game:
        return _("Its game is deleted")
    if table.seated_twice:
        return _("Needs mending")
    if table.game.known.over and not table.is_over:
        return _("Ended without a score")
    return table.game.state if table.has_begun else _("Still out")


def result(night: Night, table: Table) -> str:
    if not table.result:
        return progress(table)
    return standings_words.in_a_line(table.result, None if table.stage.is_final else night.plan.options.points)


def is_in(night: Night, table: Table) -> str:
    return _("{table}: the result is in. {result}.", table=name_of(table), result=result(night, table))


def in_a_line(night: Night, table: Table) -> str:
    """Its result, or else its seats."""
    if table.result:
        return result(night, table)
    return f"{seats(table)} ({progress(table)})" if progress(table) != _("Still out") else seats(table)


def after_the_draw(night: Night) -> list[str]:
    stage = night.stage()
    level = night.level_with_a_finalist() if stage.is_final else []
    by_lot = _(
        "The lot has kept {players} out of the final, on equal points and score. You can change the seats by hand.",
        players=together(level),
    )
    return [
        _("{stage} is drawn.", stage=stage_name(stage)) if not stage.is_final else _("The final is drawn."),
        *[by_lot] * bool(level),
    ]


def after_reseating(tables: Sequence[Table]) -> list[str]:
    lines = [_("{title}: {summary}", title=within_its_stage(table), summary=seats(table)) for table in tables]
    return [*lines, _("A table that has scanned its code already scans it again.")]


def _drawn_already(night: Night) -> str:
    return _(
        "{stage} is drawn already. If it has not begun, you can change its seats.", stage=stage_name(night.stage())
    )


def after_joining(night: Night, players: Sequence[str]) -> list[str]:
    values = {"players": together(players)}
    said = [ngettext("{players} is in the next draw.", "{players} are in the next draw.", len(players), **values)]
    said = said if night.plan.next_stage else [_("Every game of this tournament is drawn.")]
    if night.draw_can_change and not all(map(night.stage().table_of, players)):
        said.append(_drawn_already(night))
    return said


def after_leaving(night: Night, players: Sequence[str]) -> list[str]:
    values = {"players": together(players)}
    said = [ngettext("{players} is in no further draw.", "{players} are in no further draw.", len(players), **values)]
    if night.draw_can_change and any(map(night.stage().table_of, players)):
        said.append(_drawn_already(night))
    return said


def doubts(night: Night, about: Table | None = None) -> list[str]:
    """What does not agree with the draws: anywhere, or at one table."""
    tables = [about] if about else night.tables
    at_the_tables = (line for table in tables for line in (*_of_the_names(table), *_of_the_result(night, table)))
    return [*at_the_tables, *_of_later_draws(night, tables)]


def _of_the_result(night: Night, table: Table) -> Iterator[str]:
    if table.is_disputed:
        yield _(
            "{table}: another result has come for it. Yours counts until you choose between the two.",
            table=name_of(table),
        )
    if table.result and table.game and table.game.known.has_an_open_tie and table.stage is night.stage():
        yield _("{table}: level totals share their place until their exact bids are entered.", table=name_of(table))


def _of_the_names(table: Table) -> Iterator[str]:
    if table.seated_twice:
        yield _(
            "{table} does not count yet, because another table's result has {players} too. Correct the name in the"
            " game in which someone else played.",
            table=name_of(table),
            players=together(table.seated_twice),
        )
    elif table.has_other_players:
        yield _(
            "{table}: the draw has {drawn}, but its game has {players}. The points go to those in its game,"
            " so correct a name there if it is wrong.",
            table=name_of(table),
            drawn=table.players,
            players=list(table.people.values()),
        )
    for name, player in table.people.items():
        if player not in table.plan.players:
            yield _("{player} is in no draw until you add them to the players.", player=player)
        if name != player and not table.plan.has(name):
            yield _("{table}: “{name}” counts as {player}.", table=name_of(table), name=name, player=player)


def _of_later_draws(night: Night, tables: Sequence[Table]) -> Iterator[str]:
    for stage in night.plan.stages:
        if not (changed := [name_of(table) for table in night.changed_since_the_draw_of(stage) if table in tables]):
            continue
        if not stage.is_final:
            yield _(
                "Game {number} was already drawn from an earlier result of: {tables}.",
                number=stage.number,
                tables="; ".join(changed),
            )
            continue
        drawn = _("The final was already drawn from an earlier result of: {tables}.", tables="; ".join(changed))
        [seated], now = stage.tables, night.finalists_by_now()
        come, go = (
            [player for player in now if player not in seated],
            [player for player in seated if player not in now],
        )
        others = _("Now {players} would be in it, instead of {others}.", players=together(come), others=together(go))
        yield " ".join([drawn, others if come else _("The same players still qualify.")])


def subtitle(night: Night) -> str:
    return day(night.plan.date) if night.plan.date else ""


def standings(night: Night, *, with_links: bool = False) -> list[Part]:
    if not night.standings.has_a_result:
        return [_("There are no standings until a table is in.")]
    first = Lead(state(night)) if night.is_over else state(night)
    return [first, *standings_words.parts(night.standings, with_links=with_links, breaks_ties=True)]


def results(night: Night, stage: Stage) -> Section:
    rows = [[within_its_stage(table), in_a_line(night, table)] for table in night.tables_of(stage)]
    return Section(heading(night, stage), [report.Table(["", ""], rows, words=2)])


def standings_report(night: Night) -> Report:
    """With every result that they come from."""
    notes = [Note(doubt) for doubt in doubts(night)]
    sections = [Section(_("Standings"), standings(night)[1:]), *(results(night, each) for each in night.plan.stages)]
    return Report(night.name, [Lead(state(night)), *notes], sections, subtitle(night))


def by_name(night: Night, stage: Stage) -> list[tuple[str, int]]:
    """Each player's table, where there are too many to look through."""
    seated = [(player, table.number) for table in night.tables_of(stage) for player in table.players]
    return sorted(seated, key=lambda seat: fold(seat[0])) if len(stage.tables) > MOST_TABLES_AT_A_GLANCE else []


def seating_report(night: Night, stage: Stage) -> Report:
    rows = [[within_its_stage(table), seats(table)] for table in night.tables_of(stage)]
    sections = [Section(_("The tables, clockwise"), [report.Table(["", ""], rows, words=2)])]
    if listed := by_name(night, stage):
        sections.append(Section(_("By name"), [" · ".join(f"{player} {table}" for player, table in listed)]))
    return Report(night.name, [Lead(heading(night, stage))], sections, subtitle(night))


def standings_postcard(night: Night) -> Postcard:
    if not night.standings.has_a_result:
        return Postcard(night.name, subtitle(night), [], [_("There are no standings until a table is in.")])
    return standings_words.postcard(night.name, subtitle(night), night.standings, [state(night)])


def seating_postcard(night: Night, stage: Stage) -> Postcard:
    groups = [(within_its_stage(table), ", ".join(table.players)) for table in night.tables_of(stage)]
    return Postcard(night.name, heading(night, stage), [], [_("Clockwise. The last one deals first.")], groups)
