"""Standings as a table that players can check by hand, as a postcard, and for a spreadsheet."""

from collections.abc import Sequence
from fractions import Fraction

from assistant.season.standings import Points, Result, Row, Standings, plain
from assistant.words.figures import decimal
from assistant.words.language import _, convention
from assistant.words.report import Link, Note, Part, Postcard, Standing, Table

# A season's games would not fit side by side.
MOST_COLUMNS = 10


def figure(points: Fraction) -> str:
    if points.denominator <= 2:
        return decimal(float(points), points.denominator - 1)
    return decimal(float(points), 2)


def heading_of_the_final() -> str:
    return convention("the last game of a tournament", "Final")


def _games_shown(standings: Standings) -> range:
    return range(1, standings.games + 1 if standings.games <= MOST_COLUMNS else 1)


def _points_in(game: int, row: Row) -> str:
    return "+".join(figure(each.points) for each in row.earned if each.game == game) or "-"


def table(standings: Standings, *, with_links: bool = False) -> Table:
    games, has_a_final = _games_shown(standings), bool(standings.final)

    def cells(row: Row) -> list[str | Link]:
        name = f"{row.place}. {row.player}"
        return [
            Link(name, row.player) if with_links and (row.earned or row.final) else name,
            *([str(row.final.total) if row.final else ""] if has_a_final else []),
            *([_points_in(game, row) for game in games] if games else [str(len(row.earned))]),
            figure(row.points),
            str(row.total),
        ]

    of_the_games = [_("G{number}", number=game) for game in games] or [_("Games")]
    headings = [_("Player"), *[heading_of_the_final()] * has_a_final, *of_the_games, _("Points"), _("Score")]
    return Table(headings, [cells(row) for row in standings.rows], stressed=len(headings) - 2, has_short_headings=True)


def points_by_place(points: Points) -> str:
    return _(
        "A table's places earn {points} points.", points=_listed(points.at_a_table_of(max(len(points.by_place), 4)))
    )


def rules(standings: Standings, *, breaks_ties: bool) -> list[str]:
    points, said = standings.points, [points_by_place(standings.points)]
    if 3 in standings.table_sizes:
        said.append(_("At a table of three they earn {points}.", points=_listed(points.at_a_table_of(3))))
    said += [_("Level totals at a table go to the most exact bids.")] * breaks_ties
    said.append(
        _("Players who stay level share their places' points. Equal points go to the higher score over all games.")
    )
    return said + [_("The final alone decides the places of those who play it.")] * bool(standings.final)


def _listed(points: Sequence[Fraction]) -> str:
    return " / ".join(map(figure, points))


def parts(standings: Standings, *, with_links: bool = False, breaks_ties: bool = False) -> list[Part]:
    return [table(standings, with_links=with_links), Note(" ".join(rules(standings, breaks_ties=breaks_ties)))]


def in_a_line(result: Result, points: Points | None) -> str:
    """As in "Ann 340 (45), Bob 180 (30)". A final has no `points`."""
    earned = {player: f" ({figure(own)})" for player, own in points.earned(result).items()} if points else {}
    return ", ".join(f"{player} {total}{earned.get(player, '')}" for player, _place, total in result)


def postcard(title: str, subtitle: str, standings: Standings, remarks: Sequence[str] = ()) -> Postcard:
    def line(row: Row) -> Standing:
        sum_of = " + ".join(figure(each.points) for each in row.earned) if 1 < len(row.earned) <= MOST_COLUMNS else ""
        shown = figure(row.points)
        if row.final:  # Its points would seem to be out of order.
            shown, sum_of = _("final {total}", total=row.final.total), " = ".join(filter(None, [sum_of, shown]))
        detail = " · ".join(filter(None, [sum_of, _("score {total}", total=row.total)]))
        return Standing(row.place, row.player, shown, detail)

    legend = _("By the final, then by points, then by score.") if standings.final else _("By points, then by score.")
    return Postcard(title, subtitle, [line(row) for row in standings.rows], [*remarks, legend])


def sheet(standings: Standings) -> list[list[object]]:
    games = range(1, standings.games + 1)
    headings = [_("Rank"), _("Player"), _("Points"), _("Score"), _("Games"), heading_of_the_final()]
    rows: list[list[object]] = [[*headings, *(_("G{number}", number=game) for game in games)]]
    for row in standings.rows:
        by_game = [[each.points for each in row.earned if each.game == game] for game in games]
        sums = [row.place, row.player, plain(row.points), row.total, len(row.earned), row.final and row.final.total]
        rows.append([*sums, *(plain(Fraction(sum(own))) if own else None for own in by_game)])
    return rows
