"""A pad of points alone, a row a round and a column a player: "Round, Ann, Bob" over "1, 30, -10"."""

from assistant.wizard.sheets.layouts.layout import OF_A_GAME, Layout, Top
from assistant.wizard.sheets.layouts.one_cell import with_bid_and_tricks
from assistant.wizard.sheets.layouts.players import with_a_column_a_player


def read(top: Top) -> Layout | None:
    numbering = "round" if top.counts_up("round") or top.columns("date", "game") else "count"
    if not top.counts_up(numbering) or with_bid_and_tricks(top):
        return None
    return with_a_column_a_player(top, top.columns(*OF_A_GAME, "cards") | {"round": top.roles.index(numbering)})
