"""A season of Wizard as sentences and tables."""

from collections.abc import Callable, Mapping

from assistant.season.columns import Column, sortable
from assistant.season.season import Played
from assistant.wizard.records.careers import Broken, Record, Share
from assistant.wizard.records.league import League, Ranked
from assistant.wizard.records.ratings import FIRST_RATING, PROVISIONAL_UNDER
from assistant.wizard.rules.seating import MOST_PLAYERS
from assistant.words.figures import decimal, percent, signed
from assistant.words.language import _, ngettext
from assistant.words.report import Chart, Link, Note, Postcard, Section, Standing, Table

HAND_SIZES = {"1": range(1, 2), "2-3": range(2, 4), "4-6": range(4, 7), "7-10": range(7, 11), "11+": range(11, 100)}
PLACES = {str(place): range(place, place + 1) for place in range(1, MOST_PLAYERS + 1)}
MOST_IN_THE_GRID = 20
MOST_ON_A_POSTCARD = 15

Games = Mapping[str, Played]
"""By journal."""


def of_the_ratings(league: League, chart: Chart | None, order: str) -> list[Section]:
    found = [Section(_("Ranking"), [_ranking(league, order), *map(Note, _explained(league))])] if league.ranking else []
    found += [Section(chart.label, [chart])] if chart else []
    return found + ([_head_to_head(league)] if len(league.ranking) > 1 else [])


def of_the_play(league: League, games: Games) -> list[Section]:
    found = [Section(_("Records"), [records(league.records, games)])] if league.records else []
    return found + bidding(league, [*league.everyone_ranked, *league.careers])


def rating(row: Ranked) -> str:
    return decimal(row.rating) + "?" * row.provisional


def _ranking(league: League, order: str) -> Table:
    def mean(key: str, heading: str, text: Callable[[Ranked], str], merit: Callable[[Ranked], float]) -> Column[Ranked]:
        """It says little of someone with few games, who therefore comes last."""
        return Column(key, heading, text, lambda row: (not row.provisional, merit(row)))

    columns: list[Column[Ranked]] = [
        mean("rating", _("Rating"), rating, lambda row: row.rating),
        Column("games", _("Games"), lambda row: str(row.games), lambda row: row.games),
        Column("wins", _("Wins"), lambda row: str(row.wins), lambda row: row.wins),
        mean("win-rate", _("Win rate"), lambda row: percent(row.win_rate), lambda row: row.win_rate),
        mean("mean-place", _("Mean place"), lambda row: decimal(row.mean_place), lambda row: -row.mean_place),
        Column("points", _("Points"), lambda row: signed(row.points), lambda row: row.points),
        mean("exact-bids", _("Exact bids"), _exact_bids, lambda row: -1 if row.exact_rate is None else row.exact_rate),
    ]
    return sortable(columns, league.ranking, lambda row: league.places[row.player], order)


def _exact_bids(row: Ranked) -> str:
    return "-" if row.exact_rate is None else percent(row.exact_rate)


def about_the_rating() -> str:
    return _(
        "Your rating starts at {first}, and rises when you finish ahead of others, the more the stronger they are.",
        first=FIRST_RATING,
    )


def about_provisional() -> str:
    return _("? is provisional: fewer than {games} games, and placed after those with more.", games=PROVISIONAL_UNDER)


def _explained(league: League) -> list[str]:
    provisional = [about_provisional()] if any(row.provisional for row in league.ranking) else []
    points = _("Points are +1 for each player beaten, and -1 for each player ahead.")
    return [" ".join([about_the_rating(), *provisional, points])]


def _head_to_head(league: League) -> Section:
    busiest = sorted(league.ranking, key=lambda row: -row.games)[:MOST_IN_THE_GRID]
    players = [row.player for row in league.ranking if row in busiest]

    def cell(one: str, other: str) -> str:
        met = league.head_to_head[one].get(other)
        return f"{met.ahead}-{met.behind}" if met else "" if one == other else "·"

    grid = Table(["", *players], [[Link(one, one), *(cell(one, other) for other in players)] for one in players])
    notes = [_("7-3: the player on the left finished ahead of the one above 7 times, and behind 3 times.")]
    if len(players) < len(league.ranking):
        notes.append(_("These are the {count} with the most games. Each player's page has all.", count=len(players)))
    return Section(_("Head to head"), [grid, Note(" ".join(notes))])


def record_names() -> dict[str, str]:
    return {
        "highest_total": _("Highest total"),
        "lowest_total": _("Lowest total"),
        "widest_win": _("Widest win"),
        "best_round": _("Best round"),
        "worst_round": _("Worst round"),
        "longest_streak": _("Exact in a row"),
    }


def records(held: Mapping[str, Record], games: Games) -> Table:
    names = record_names()
    return Table(
        ["", _("Player"), _("Game"), ""],
        [
            [names[kind], Link(player, player), games[journal].link, str(value)]
            for kind, (value, player, journal) in held.items()
        ],
        words=3,
    )


def announced(broken: Broken) -> str:
    return _(
        "New record! {record}: {player}, with {value}. It was {old}, by {holder}.",
        record=record_names()[broken.kind],
        player=broken.new.player,
        value=broken.new.value,
        old=broken.old.value,
        holder=broken.old.player,
    )


def bidding(league: League, players: list[str]) -> list[Section]:
    careers = {player: career for player in players if (career := league.careers[player]).rounds}
    if not careers:
        return []
    rounds: list[list[str | Link]] = [
        [
            *(Link(player, player), str(career.rounds), decimal(career.points_per_round)),
            percent(career.exact / career.rounds),
            *(percent(career.total_of(miss) / career.rounds) for miss in ("too_high", "too_low")),
        ]
        for player, career in careers.items()
    ]
    headings = [_("Player"), _("Rounds"), _("Points a round"), _("Exact bids"), _("Bid too high"), _("Bid too low")]
    by_cards = _accuracy({player: career.by_cards for player, career in careers.items()}, HAND_SIZES)
    by_place = _accuracy({player: career.by_place for player, career in careers.items()}, PLACES)
    return [
        Section(_("Bidding"), [Table(headings, rounds)]),
        Section(_("Exact bids, by cards in hand"), [by_cards]),
        Section(_("Exact bids, by place in the bidding"), [by_place]),
    ]


def _accuracy(shares: Mapping[str, dict[int, Share]], groups: Mapping[str, range]) -> Table:
    """Each player's exact bids, in each group of hand sizes or places that anyone has played."""
    groups = {name: keys for name, keys in groups.items() if any(key in own for own in shares.values() for key in keys)}

    def cell(own: dict[int, Share], keys: range) -> str:
        found = [own[key] for key in keys if key in own]
        return percent(sum(share.exact for share in found) / sum(share.rounds for share in found)) if found else "-"

    return Table(
        [_("Player"), *groups],
        [[Link(player, player), *(cell(own, keys) for keys in groups.values())] for player, own in shares.items()],
    )


def postcard(heading: str, span: str, league: League, player: str | None) -> Postcard:
    rows = [row for row in league.ranking if player in (None, row.player)]
    shown = rows[:MOST_ON_A_POSTCARD]
    standings = [Standing(league.places[row.player], row.player, rating(row), wins(row)) for row in shown]
    more = len(rows) - len(shown)
    remarks = [ngettext("And {n} more player.", "And {n} more players.", more)] if more else []
    legend = [_("By rating."), *([about_provisional()] if any(row.provisional for row in shown) else [])]
    return Postcard(heading, span, standings, [*remarks, " ".join(legend)] if shown else [])


def wins(row: Ranked) -> str:
    return ngettext("{n} win in {games}", "{n} wins in {games}", row.wins, games=row.games)
