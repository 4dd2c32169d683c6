"""Wizard's reviews as a report."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from assistant.wizard.notation.kinds import said
from assistant.wizard.records.duel import CLOSE, Duel, duel, furthest_from_the_lead
from assistant.wizard.records.habits import Habit
from assistant.wizard.records.review import Review, cost_of_misses, missed_win
from assistant.wizard.rules.entries import Adjust, Cloud, Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.words import game as words
from assistant.wizard.words import habits as habit_words
from assistant.wizard.words.pad import exhibit, side_by_side
from assistant.words.figures import percent, signed
from assistant.words.language import _, ngettext
from assistant.words.report import Exhibit, Lead, Note, Part, Report, Section, Table, players_and_date


class SeasonedReview(NamedTuple):
    """With what the season's rounds say of its players."""

    review: Review
    habits: Mapping[str, Habit]

    def to_json(self) -> dict[str, Any]:
        return self.review.to_json() | {"habits": {player: habit._asdict() for player, habit in self.habits.items()}}


def report(found: SeasonedReview) -> Report:
    review, game, sections = found.review, found.review.game, []
    if game.rounds:
        sections = [
            Section(_("The totals, round by round"), [Exhibit("wizard/parts.race", game)]),
            Section(_("Bids against tricks"), [Exhibit("wizard/review.bars", review)]),
            Section(_("The players"), [_forms(review, players) for players in side_by_side(list(review.forms))]),
        ]
    pad: list[Part] = [Note(words.variants(game.variants))] if game.variants else []
    pad += [exhibit(game), *marks(game), *words.warnings(game)]
    state, *rest = summary(review)
    about = players_and_date(game.players, game.date)
    return Report(
        _("Wizard review"), [Lead(state), *rest], [*sections, Section(_("Pad"), pad), *_take_away(found)], about
    )


def _take_away(found: SeasonedReview) -> list[Section]:
    lines = [" ".join(habit_words.told(player, habit)) for player, habit in found.habits.items()]
    parts: list[Part] = [
        *(lines or [habit_words.none_found()]),
        Note(_("This goes by the rounds of all the saved games.")),
    ]
    return [Section(_("One habit to take away"), parts)] if found.review.game.rounds else []


def summary(review: Review) -> list[str]:
    game = review.game
    if game.result:
        return [words.result(game), words.standings(game)]
    state = (
        words.result(game) if game.finished else ngettext("{n} round played.", "{n} rounds played.", len(game.rounds))
    )
    return [state, words.standings(game), *_lead(review), *_misses(game)]


def _lead(review: Review) -> list[str]:
    lines = story(review.game)
    changes = [_("{player} in round {round}", player=player, round=number) for number, player in review.lead_changes]
    if changes:
        return [*lines, _("The lead changed hands: {changes}.", changes=changes)]
    return lines or ([_("The lead never changed hands.")] if review.game.rounds[1:] else [])


def story(game: Game) -> list[str]:
    """How the winner fared against the runner-up: the finish, and then the way there."""
    comebacks = [
        _("{player} was {points} off the lead after round {round}.", player=winner, points=-gap.points, round=gap.round)
        for winner in game.winners
        if (gap := furthest_from_the_lead(game, winner))
    ]
    if not (found := duel(game)):
        return [*words.tie_break(game), *comebacks]
    return [_finish(found), *(comebacks if comebacks and not found.comeback else [_way_there(found)])]


def _finish(found: Duel) -> str:
    values = {"winner": found.winner, "rival": found.rival, "margin": found.margin}
    if lead := found.melted_lead:
        return _(
            "{winner} led {rival} by {points} after round {round}, and held on by {margin}.", **values, **lead._asdict()
        )
    if found.margin <= CLOSE:
        return _("It was close: {winner} beat {rival} by {margin}.", **values)
    return _("{winner} beat {rival} by {margin}.", **values)


def _way_there(found: Duel) -> str:
    values = {"winner": found.winner, "rival": found.rival, "passed": found.ahead_for_good[0].round}
    if behind := found.comeback:
        return _(
            "{winner} was {points} behind {rival} after round {round}, and got ahead for good in round {passed}.",
            points=-behind.points,
            round=behind.round,
            **values,
        )
    if min(gap.points for gap in found.gaps) >= 0:
        return _("{winner} was never behind {rival}.", **values)
    return _("{winner} got ahead of {rival} for good in round {passed}.", **values)


def _misses(game: Game) -> list[str]:
    if not (costs := cost_of_misses(game)):
        return []
    each = [f"{player} {cost}" for player, cost in costs.items()]
    lines = [_("Points lost to misses, against bidding the tricks taken: {costs}.", costs=each)]
    if any(played.guessed for played in game.rounds):
        return [*lines, _("These are estimates, since some tricks were worked out from the points.")]
    if miss := missed_win(game):
        lines.append(_("The miss in round {round} cost {player} {cost} points, and the game.", **miss._asdict()))
    return lines


def marks(game: Game) -> list[str]:
    """All that changed the totals besides bids and tricks."""
    return [said(entry, game) for entry in game.entries if isinstance(entry, Adjust | Cloud | Join | Leave)]


def _forms(review: Review, players: Sequence[str]) -> Table:
    each = [review.forms[player] for player in players]
    rows = [
        [_("Exact bids"), *(percent(review.forms[player].exact / len(review.results[player])) for player in players)],
        [_("Bid too high"), *(str(form.over) for form in each)],
        [_("Bid too low"), *(str(form.under) for form in each)],
        [_("Best round"), *(f"{signed(form.best_points)} (#{form.best_round})" for form in each)],
        [_("Worst round"), *(f"{signed(form.worst_points)} (#{form.worst_round})" for form in each)],
        [_("Exact in a row"), *(str(form.exact_streak) for form in each)],
        [_("Missed in a row"), *(str(form.miss_streak) for form in each)],
    ]
    return Table(["", *players], rows)
