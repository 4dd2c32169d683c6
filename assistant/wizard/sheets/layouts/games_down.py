"""Final scores, a row a game and a column a player: "Date, Ann, Bob"."""

from assistant.wizard.sheets.layouts import seats
from assistant.wizard.sheets.layouts.headings import NOTHING
from assistant.wizard.sheets.layouts.layout import OF_A_GAME, Layout, Top
from assistant.wizard.sheets.layouts.players import with_a_column_a_player
from assistant.wizard.sheets.read.dates import date_in


def read(top: Top) -> Layout | None:
    top = _without_a_table_beside(top)
    shared = top.columns(*OF_A_GAME, "winner")
    if not top.headings[0].text and top.rows and date_in(top.rows[0][0].text):
        shared = {"date": 0} | shared
    if top.counts_up("round") or not (shared.keys() & {"date", "game"} or top.counts_up("count")) or seats.read(top):
        return None
    return with_a_column_a_player(top, shared)


def _without_a_table_beside(top: Top) -> Top:
    """The standings often stand to the right, beyond an empty column."""
    names = top.roles.index("player") if "player" in top.roles else 0
    for gap in range(1, names):
        if not any(row[gap].text for row in (top.headings, *top.rows)):
            return top._replace(roles=[*top.roles[:gap], *[NOTHING] * len(top.roles[gap:])])
    return top
