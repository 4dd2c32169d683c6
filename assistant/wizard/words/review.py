"""Wizard's reviews as sentences and rows."""

from collections.abc import Sequence

from assistant.figures import percent, signed
from assistant.language import _, ngettext
from assistant.wizard.records.review import Review
from assistant.wizard.rules.entries import Adjust, Cloud, Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.words import game as words
from assistant.wizard.words.pad import side_by_side

Rows = list[list[str]]
"""A table; the first row is its headings."""


def summary(review: Review) -> list[str]:
    game = review.game
    if game.result:
        return [words.result(game), words.standings(game)]
    state = (
        words.result(game) if game.finished else ngettext("{n} round played.", "{n} rounds played.", len(game.rounds))
    )
    changes = [_("{player} in round {round}", player=player, round=number) for number, player in review.lead_changes]
    lead = _("The lead changed hands: {changes}.", changes=changes) if changes else _("The lead never changed hands.")
    return [state, words.standings(game), lead]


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
