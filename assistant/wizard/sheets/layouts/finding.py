"""Asking every layout whether it matches; and if none does, saying what the headings lack."""

from collections.abc import Callable, Mapping

from assistant.journal.refusal import Refusal, Unreadable, Unsure
from assistant.wizard.sheets.layouts import games_across, games_down, listed, long, one_cell, points, seats, wide
from assistant.wizard.sheets.layouts.headings import SCORES, any_role_of, roles_named_in, roles_of
from assistant.wizard.sheets.layouts.layout import AWAY, Form, Layout, Top, check_is_a_heading, has_figures
from assistant.wizard.sheets.read.cells import Grid, Row, filled
from assistant.words.language import N_, _

HEADINGS_WITHIN = 40
MOST_QUOTED = 12

LAYOUTS: dict[str, tuple[Callable[[Top], Layout | None], str]] = {
    "long": (long.read, N_("Each row is one player's round")),
    "wide": (wide.read, N_("Each row is a round")),
    "one-cell": (one_cell.read, N_("Each cell has a bid and its tricks")),
    "rounds": (points.read, N_("Each row is a round")),
    "games": (games_down.read, N_("Each row is a whole game")),
    "games-across": (games_across.read, N_("Each column is a whole game")),
    "seats": (seats.read, N_("Each row is a whole game")),
    "listed": (listed.read, N_("Each row is one player's score")),
}


def layout_in(grid: Grid, chosen: str | None) -> Layout | None:
    """Under the first headings that match. Scores alone may be a summary, so bids further down come before them."""
    first: dict[str, Layout] = {}
    for index, row in enumerate(grid[:HEADINGS_WITHIN]):
        if all(AWAY.fullmatch(cell.text) for cell in row):
            continue  # A rule of dashes.
        top = Top(grid[index - 1] if index else [], row, roles_of(row), grid[index + 1 :])
        if not has_figures(row) and {"round", "date", "bid", "player"} & set(top.roles):
            for cell in (*row, *(top.above if top.roles.count("bid") > 1 else ())):
                check_is_a_heading(cell)
        matching = {name: layout for name, (read, _words) in LAYOUTS.items() if (layout := read(top))}
        if any(layout.form < Form.POINTS_ALONE for layout in matching.values()):
            return _one_of(matching, chosen)
        first = first or matching
    return _one_of(first, chosen) if first else None


def _one_of(matching: Mapping[str, Layout], chosen: str | None) -> Layout:
    one, *others = matching.values()
    if others and chosen not in matching:
        unsure = Unsure("The table under row {row} can be read in two ways.", row=one.headings[-1][0].row)
        raise unsure.between("layout", {name: _(LAYOUTS[name][1]) for name in matching})
    return matching.get(chosen or "", one)


def likeliest_headings(*grids: Grid) -> tuple[set[str], Row]:
    """The row with the most roles, after those roles."""
    rows = [(roles_named_in(row), row) for grid in grids for row in grid[:HEADINGS_WITHIN]]
    return max(rows, key=lambda found: (len(found[0]), len(filled(found[1]))), default=(set(), []))


def why_no_layout(roles: set[str], headings: Row) -> Refusal:
    if not headings:
        return Unreadable("It is empty.")
    found = {"row": headings[0].row, "found": [cell.text[:20] for cell in filled(headings)[:MOST_QUOTED]]}
    unknown = [cell.place for cell in filled(headings)[:MOST_QUOTED] if not (cell.meant or any_role_of(cell.text))]
    where = " " + _("Not understood: {cells}.", cells=unknown) if unknown else ""
    if not roles & {"round", "player", "bid", "tricks", "date", *SCORES}:
        return Unreadable(
            'No row has headings such as "Round, Player, Bid, Tricks" or "Date, Player, Score", in English, French or'
            " German. Row {row} has: {found}.{where}",
            where=where,
            **found,
        )
    if "bid" in roles and not roles & {"tricks", *SCORES}:
        lacking = _('A column of tricks is missing: head it "Tricks".')
    elif "bid" in roles:
        lacking = _('The players\' names are missing: head their column "Player", or write each above their own.')
    elif "tricks" in roles:
        lacking = _('The bids are missing: head their column "Bid".')
    else:
        lacking = _('Rounds need "Bid" and "Tricks". Final scores need a date, names, and totals that go in tens.')
    return Unreadable("Row {row} has the headings {found}. {lacking}", lacking=lacking + where, **found)
