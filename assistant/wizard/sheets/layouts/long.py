"""A row for each player and round: "Round, Player, Bid, Tricks". The last two may be one cell, as in 1/1."""

from assistant.wizard.sheets.layouts.layout import Layout, Top, numbered, once_each
from assistant.wizard.sheets.layouts.one_cell import with_bid_and_tricks


def read(top: Top) -> Layout | None:
    if "player" not in top.roles:
        return None
    roles = list(top.roles)
    if "bid" not in roles and len(pairs := with_bid_and_tricks(top)) == 1:
        roles[pairs[0].column] = "both"
    elif roles.count("bid") != 1 or not top.has_results:
        return None
    named = [(cell, role) for cell, role in zip(top.headings, roles, strict=True) if role and role != "place"]
    return Layout(top.body(), numbered(once_each(named)), {}, [top.headings])
