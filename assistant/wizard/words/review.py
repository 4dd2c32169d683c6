"""Wizard's reviews and imports as sentences and rows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from assistant.figures import percent, signed
from assistant.language import _, ngettext
from assistant.wizard.records.review import Review
from assistant.wizard.rules.entries import Adjust, Cloud, Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.words import game as words
from assistant.wizard.words.pad import side_by_side

if TYPE_CHECKING:  # The pages use these words, and need not wait for the spreadsheet readers.
    from assistant.wizard.sheets.importing import Imported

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


def imported(result: "Imported") -> list[str]:
    game = result.game
    bombed = [played.number for played in game.rounds if sum(filter(None, played.tricks)) == played.cards - 1]
    inferences = {
        "schedule": _("Inferred: the cards of each round are {cards}.", cards=game.schedule[: len(game.rounds) or 1]),
        "dealer": _("Assumed: {player} dealt first.", player=game.players[game.first_dealer]),
        "bomb": _("Inferred: the Bomb took the trick that is missing in rounds {rounds}.", rounds=bombed),
        "cloud": _("Inferred: the Cloud was in the game."),
        "cloud-excluded": _("Assumed: the sheet's bids are those made before the Cloud's change."),
        "cloud-included": _("Inferred: the sheet's bids already include the Cloud's change."),
        "end": _("Assumed: the game ended there. To play on, remove its end."),
        "open": _("Round {round} is not complete in the sheet, so the game goes on.", round=len(game.rounds) + 1),
        "no-colour": _("Where a wizard was turned up, the sheet does not give the colour, so no trump is noted."),
        "no-date": _("The sheet's date can be read in more ways than one, or none, and is left out."),
    }
    lines = [
        ngettext(
            "Read {n} round of {players}.", "Read {n} rounds of {players}.", len(game.rounds), players=game.players
        )
    ]
    lines += [sentence for key, sentence in inferences.items() if key in result.inferred]
    lines += [words.said(entry, game) for entry in game.entries if isinstance(entry, Join | Leave)]
    lines += [_("Rows not read as rounds: {rows}.", rows=result.skipped)] if result.skipped else []
    lines += [_("Columns not read: {columns}.", columns=result.ignored)] if result.ignored else []
    return lines + [
        _(
            "Slip in cell {cell} (row {row}): {player} has {written}, which should be {right}.",
            cell=cell.place,
            row=cell.row,
            player=player,
            written=cell.text,
            right=right,
        )
        for cell, player, right in result.slips
    ]
