"""Final scores, a row a game: "Date, Player 1, Score 1, Player 2, Score 2"."""

import re

from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.layouts.headings import SCORES, any_role_of
from assistant.wizard.sheets.layouts.layout import OF_A_GAME, Layout, Top


def read(top: Top) -> Layout | None:
    seats: dict[str, dict[str, int]] = {}
    for column, cell in enumerate(top.headings):
        found = re.fullmatch(r"(\D+?)[ _#]*(\d\d?)\W?", cell.text)
        if found and (role := any_role_of(found[1])) in ("player", *SCORES):
            seats.setdefault(found[2], {})["player" if role == "player" else "total"] = column
    if sum(len(own) == 2 for own in seats.values()) < FEWEST_PLAYERS or "bid" in top.roles:
        return None
    for half in (own for own in seats.values() if len(own) < 2):
        [(role, column)] = half.items()
        beside = min(column + 1, len(top.headings) - 1) if role == "player" else column - 1
        raise top.headings[beside].fault("Cell {cell}: each player needs a column for the name, and one for the score.")
    return Layout(top.body(), top.columns(*OF_A_GAME), seats, [top.headings])
