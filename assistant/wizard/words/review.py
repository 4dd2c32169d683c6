"""Wizard's reviews as sentences and rows."""

from collections.abc import Sequence

from assistant.figures import percent, signed
from assistant.language import _, ngettext
from assistant.wizard.records.review import Review
from assistant.wizard.records.story import cost_of_misses, decider, missed_win
from assistant.wizard.rules.entries import Adjust, Cloud, Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.words import game as words
from assistant.wizard.words.pad import side_by_side

Rows = list[list[str]]
"""A table; the first row is its headings."""
A_LEANING = 2
"""More misses in one direction than in the other."""


def summary(review: Review) -> list[str]:
    game = review.game
    if game.result:
        return [words.result(game), words.standings(game)]
    state = (
        words.result(game) if game.finished else ngettext("{n} round played.", "{n} rounds played.", len(game.rounds))
    )
    return [state, words.standings(game), *_lead(review), *_leanings(review), *_misses(game)]


def _lead(review: Review) -> list[str]:
    said = _deciding_round(review.game)
    changes = [_("{player} in round {round}", player=player, round=number) for number, player in review.lead_changes]
    if changes:
        return [*said, _("The lead changed hands: {changes}.", changes=changes)]
    return said or ([_("The lead never changed hands.")] if review.game.rounds[1:] else [])


def _deciding_round(game: Game) -> list[str]:
    if not (found := decider(game)):
        return []
    values = {"round": found.round, "winner": found.winner, "rival": found.rival, "gain": found.gain}
    if found.took_the_lead:
        return [_("Round {round} decided it: {winner} gained {gain} on {rival}, and led from then on.", **values)]
    return [_("{winner} led from the start, and gained most on {rival} in round {round}: {gain} points.", **values)]


def _leanings(review: Review) -> list[str]:
    """Who bids too high most often, and who too low."""
    if len(review.game.rounds) < A_LEANING:
        return []
    lean = {player: form.over - form.under for player, form in review.forms.items()}
    highest, lowest, said = max(A_LEANING, *lean.values()), min(-A_LEANING, *lean.values()), []
    for player, form in review.forms.items():
        values = {"player": player, "over": form.over, "under": form.under}
        if lean[player] == highest:
            said.append(_("{player} overbids: too high in {over} rounds, too low in {under}.", **values))
        elif lean[player] == lowest:
            said.append(_("{player} underbids: too low in {under} rounds, too high in {over}.", **values))
    return said or [_("Nobody clearly bids too high or too low.")]


def _misses(game: Game) -> list[str]:
    if not (costs := cost_of_misses(game)):
        return []
    each = [f"{player} {cost}" for player, cost in costs.items()]
    said = [_("Points lost to misses, against bidding the tricks taken: {costs}.", costs=each)]
    if any(played.guessed for played in game.rounds):
        return [*said, _("These are estimates, since some tricks were worked out from the points.")]
    if miss := missed_win(game):
        said.append(_("The miss in round {round} cost {player} {cost} points, and the game.", **miss._asdict()))
    return said


def marks(game: Game) -> list[str]:
    """All that changed the totals besides bids and tricks."""
    return [words.said(entry, game) for entry in game.entries if isinstance(entry, Adjust | Cloud | Join | Leave)]


def forms(review: Review) -> list[Rows]:
    return [_forms(review, players) for players in side_by_side(list(review.forms))]


def _forms(review: Review, players: Sequence[str]) -> Rows:
    each = [review.forms[player] for player in players]
    return [
        ["", *players],
        [
            _("Exact bids"),
            *(percent(review.forms[player].exact / len(review.results[player])) for player in players),
        ],
        [_("Bid too high"), *(str(form.over) for form in each)],
        [_("Bid too low"), *(str(form.under) for form in each)],
        [_("Best round"), *(f"{signed(form.best_points)} (#{form.best_round})" for form in each)],
        [_("Worst round"), *(f"{signed(form.worst_points)} (#{form.worst_round})" for form in each)],
        [_("Exact in a row"), *(str(form.exact_streak) for form in each)],
        [_("Missed in a row"), *(str(form.miss_streak) for form in each)],
    ]
