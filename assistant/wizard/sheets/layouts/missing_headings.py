"""Why a tab holds no game: what its likeliest headings have, and what they lack."""

from collections.abc import Sequence

from assistant.journal.refusal import Refusal, Unreadable
from assistant.wizard.sheets.layouts.headings import SCORES, roles_named_in
from assistant.wizard.sheets.layouts.layout import HEADINGS_WITHIN
from assistant.wizard.sheets.read.cells import Grid, Row, filled

MOST_QUOTED = 8


def likeliest_headings(*grids: Grid) -> tuple[set[str], Row]:
    """The row with the most roles, after those roles."""
    rows = [(roles_named_in(row), row) for grid in grids for row in grid[:HEADINGS_WITHIN]]
    return max(rows, key=lambda found: (len(found[0]), len(filled(found[1]))), default=(set(), []))


def what_is_lacking(readings: Sequence[Grid]) -> Refusal:
    roles, best = likeliest_headings(*readings)
    if not best:
        return Unreadable("It is empty.")
    found = {"row": best[0].row, "found": [cell.text[:20] for cell in filled(best)[:MOST_QUOTED]]}
    if not roles & {"round", "player", "bid", "tricks", "date", *SCORES}:
        return Unreadable(
            'No row has headings such as "Round, Player, Bid, Tricks" or "Date, Player, Score", in English, French or'
            " German. Row {row} has: {found}.",
            **found,
        )
    if "bid" in roles and not roles & {"tricks", *SCORES}:
        return Unreadable(
            'Row {row} has the headings {found}. A column of tricks is missing: head it "Tricks".', **found
        )
    if "bid" in roles:
        return Unreadable(
            'Row {row} has the headings {found}. The players\' names are missing: give them a column headed "Player",'
            " or write each above their own columns.",
            **found,
        )
    if "round" in roles or ("tricks" in roles and not roles & SCORES):
        return Unreadable(
            "Row {row} has the headings {found}. The bids are missing: rounds need columns headed"
            ' "Bid", or cells such as 1/1. Without them, list the final scores under "Date, Player, Score".',
            **found,
        )
    return Unreadable(
        'Row {row} has the headings {found}. For rounds, "Bid" and "Tricks" are missing. Final scores need a date, the'
        " players' names, and totals that go in tens.",
        **found,
    )
