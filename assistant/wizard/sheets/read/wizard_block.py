"""The app Wizard Block keeps its games, its players and their rounds in three files, which point at each other."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from assistant.journal.refusal import Unreadable
from assistant.wizard.sheets.read.cells import Tab
from assistant.wizard.sheets.read.texts import tab_of_records

PARTS = {"games": {"id", "start_time"}, "players": {"id", "name", "color"}, "rounds": {"player_id", "game_id", "bids"}}


def part_in(data: bytes) -> tuple[str, list[Any]] | None:
    """Which of the three a file is, with its rows."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        rows = json.loads(data)
        is_by_id = len(str(rows[0].get("player_id") or rows[0]["id"])) >= 32 if isinstance(rows[0], dict) else False
        return next(((part, rows) for part, keys in PARTS.items() if is_by_id and keys <= set(rows[0])), None)
    return None


def joined(parts: Mapping[str, list[Any]]) -> Tab:
    try:
        names = {player["id"]: player["name"] for player in parts["players"]}
        starts = {game["id"]: game["start_time"] for game in parts["games"]}
        return tab_of_records(
            {"game": row["game_id"], "date": starts[row["game_id"]], "player": names[row["player_id"]]}
            | {"round": row["round"], "bid": row["bids"], "tricks": row.get("tricks"), "total": row.get("score")}
            for row in parts["rounds"]
        )
    except (KeyError, TypeError):
        raise Unreadable(
            "Wizard Block keeps its games, its players and their rounds in three files. Open all three at once, from"
            " the same backup."
        ) from None
