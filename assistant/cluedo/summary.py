"""A game of Cluedo in the list of saved games."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from assistant.cluedo.journal import replay
from assistant.saved.remembered import Summary
from assistant.words.language import _, ngettext


class Details(NamedTuple):
    me: str | None
    revealed: list[str]
    """Those whose cards were shown after the game."""


def details(seen: Summary) -> Details:
    return Details(*json.loads(seen.details))


def summary(lines: Sequence[str]) -> Summary:
    game = replay(lines, check=False)
    turns = game.turn_at(len(lines))
    return Summary(
        game.setup.players,
        turns,
        game.over,
        [game.winner] if game.winner else [],
        date=str(game.setup.date or ""),
        title=game.setup.title,
        event=game.setup.event,
        details=json.dumps(Details(game.setup.me, list(game.progress.revealed))),
    )


def state(seen: Summary) -> str:
    if seen.winners:
        return _("{player} won.", player=seen.winners[0])
    return _("The game is over.") if seen.over else ngettext("{n} turn", "{n} turns", seen.progress)
