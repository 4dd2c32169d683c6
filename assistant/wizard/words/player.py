"""One player's season of Wizard as sentences and tables."""

from assistant.wizard.records.league import League
from assistant.wizard.words import habits as habit_words
from assistant.wizard.words import season
from assistant.wizard.words.season import Games
from assistant.words.figures import decimal, percent, signed
from assistant.words.language import _
from assistant.words.report import Chart, Lead, Link, Note, Section, Table

LATEST = 5
# One evening makes no rival.
FEWEST_MEETINGS = 3


def sections(player: str, league: League, games: Games, chart: Chart | None) -> list[Section]:
    found = []
    if player in league.everyone_ranked:
        found += [_standing(player, league)]
        found += [Section(chart.label, [chart, Note(season.about_the_rating())])] if chart else []
        found += [_form(player, league, games), _rivals(player, league)]
    if held := {kind: record for kind, record in league.records.items() if record.player == player}:
        found.append(Section(_("Records"), [season.records(held, games)]))
    return [*found[:1], *_take_away(player, league), *found[1:], *_habits(player, league)]


def _standing(player: str, league: League) -> Section:
    row = league.everyone_ranked[player]
    figures = {
        _("Rank"): f"{league.places[player]} / {len(league.places)}" if player in league.places else "-",
        _("Rating"): season.rating(row),
        _("Games"): str(row.games),
        _("Wins"): f"{row.wins} ({percent(row.win_rate)})",
        _("Mean place"): decimal(row.mean_place),
        _("Points"): signed(row.points),
    }
    notes = [Note(season.about_provisional())] if row.provisional else []
    return Section("", [Table(["", ""], list(figures.items())), *notes])


def _form(player: str, league: League, games: Games) -> Section:
    latest = league.games_of(player)[-LATEST:][::-1]
    table = Table(
        [_("Game"), _("Place"), _("Total")],
        [[games[game.journal].link, f"{part.place} / {len(game.parts)}", str(part.total)] for game, part in latest],
    )
    overall = league.everyone_ranked[player]
    compared = _(
        "The mean place is {lately} in the last {count} games, and {overall} in all.",
        lately=decimal(sum(part.place for _game, part in latest) / len(latest)),
        count=LATEST,
        overall=decimal(overall.mean_place),
    )
    return Section(_("Recent form"), [table, *([compared] if overall.games > LATEST else [])])


def _rivals(player: str, league: League) -> Section:
    meetings = dict(sorted(league.head_to_head[player].items(), key=lambda item: -item[1].games))
    lead = {
        other: (met.ahead - met.behind) / met.games for other, met in meetings.items() if met.games >= FEWEST_MEETINGS
    }
    said = []
    if lead and lead[hardest := min(lead, key=lead.__getitem__)] < 0:
        said.append(_("Hardest to beat: {player}.", player=hardest))
    if lead and lead[easiest := max(lead, key=lead.__getitem__)] > 0:
        said.append(_("Easiest to beat: {player}.", player=easiest))
    table = Table(
        [_("Against"), _("Games"), _("Ahead"), _("Behind")],
        [[Link(other, other), *map(str, met)] for other, met in meetings.items()],
    )
    return Section(_("Rivals"), [*said, table])


def _habits(player: str, league: League) -> list[Section]:
    if not (tables := season.bidding(league, [player])):
        return []
    career, (habits, *others) = league.careers[player], tables
    zeros, exact = career.total_of("zeros"), career.total_of("exact_zeros")
    said = _("{player} has never bid 0.", player=player)
    if zeros:
        values = {"player": player, "rounds": percent(zeros / career.rounds), "exact": percent(exact / zeros)}
        said = _("{player} bids 0 in {rounds} of the rounds, and makes {exact} of those.", **values)
    return [Section(_("Bidding habits"), [*habits.parts, said]), *others]


def _take_away(player: str, league: League) -> list[Section]:
    if not (habit := league.habits.of(player)):
        return [Section("", [Note(habit_words.none_found())])] if league.careers[player].rounds else []
    advice, figures = habit_words.told(player, habit)
    return [Section(_("One habit to take away"), [Lead(advice), figures])]
