"""A row a round, with bid and the tricks in one cell: "Round, Ann, Bob" over "1, 1/1, 0/0"."""

from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.layouts.headings import A_PLAYER, OWN
from assistant.wizard.sheets.layouts.layout import BID_AND_TRICKS, Layout, Top, check_no_name_twice, shared_columns
from assistant.wizard.sheets.read.cells import Cell, Row, filled
from assistant.wizard.sheets.read.dates import date_in


def read(top: Top) -> Layout | None:
    pairs = [] if "player" in top.roles else with_bid_and_tricks(top)
    players = {heading.text: {"both": heading.column} for heading in pairs}
    if len(players) < FEWEST_PLAYERS or (not top.roles[0] and any(row[0].text in players for row in top.rows)):
        return None  # Names down the side too make a table of who beat whom.
    check_no_name_twice(pairs)
    return Layout(top.body(), shared_columns([top.headings], {cell.column for cell in pairs}), players, [top.headings])


def with_bid_and_tricks(top: Top) -> Row:
    """The headings of such columns."""

    def holds_both(cell: Cell) -> bool:
        return bool(BID_AND_TRICKS.fullmatch(cell.text)) and not date_in(cell.text)

    if "tricks" in top.roles or any(map(holds_both, top.headings)) or len(filled(top.headings)) < 2:
        return []
    named = [c for c, role in zip(top.headings, top.roles, strict=True) if c.text and role in (None, A_PLAYER, *OWN)]
    # Without a heading for the rounds, this may be a title that stands above the real headings.
    if not any(holds_both(row[cell.column]) for cell in named for row in top.rows[: 1 + ("round" in top.roles)]):
        return []
    return [heading for heading in named if any(holds_both(row[heading.column]) for row in top.rows)]
