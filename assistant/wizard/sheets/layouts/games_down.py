"""Final scores, a row a game and a column a player: "Date, Ann, Bob"."""

from assistant.wizard.sheets.layouts import seats
from assistant.wizard.sheets.layouts.layout import (
    OF_A_GAME,
    Layout,
    Top,
)
from assistant.wizard.sheets.layouts.players import with_a_column_a_player
from assistant.wizard.sheets.read.dates import date_in


def read(top: Top) -> Layout | None:
    shared = top.columns(*OF_A_GAME)
    if not top.headings[0].text and top.rows and date_in(top.rows[0][0].text):
        shared = {"date": 0} | shared
    if top.counts_up("round") or not (shared.keys() & {"date", "game"} or top.counts_up("count")) or seats.read(top):
        return None
    return with_a_column_a_player(top, shared)
