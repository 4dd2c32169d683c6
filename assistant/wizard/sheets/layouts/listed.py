"""Scores alone, with a row for each player: "Date, Player, Score". With "Round" they are a pad's, or a tournament's."""

from assistant.wizard.sheets.layouts.headings import NOTHING, SCORES
from assistant.wizard.sheets.layouts.layout import OF_A_GAME, Layout, Top, mostly_tens
from assistant.wizard.sheets.layouts.one_cell import with_bid_and_tricks


def read(top: Top) -> Layout | None:
    # Of "Score" and "Points" side by side, the first is the game's, and the other the league's.
    scores = [column for column, role in enumerate(top.roles) if role in SCORES]
    if not scores or "player" not in top.roles or "bid" in top.roles or with_bid_and_tricks(top):
        return None
    shared = top.columns(*OF_A_GAME, "player", "place") | {"total": scores[0]}
    if "ended" in shared:  # Only in our own export is that column known to hold exact bids.
        shared |= top.columns("tie-break")
    if top.counts_up("round"):
        is_a_tournament = "table" in shared or "league" in top.roles
        shared["stage" if is_a_tournament else "round"] = top.roles.index("round")
    layout = Layout(top.body(), shared, {}, [top.headings], list(top.columns("league").values()))
    is_a_league_table = layout.is_a_bare_list and any(column.role == NOTHING for column in layout.columns)
    return layout if not is_a_league_table and ("ended" in shared or mostly_tens(top.figures(scores[0]))) else None
