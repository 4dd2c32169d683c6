"""A game of Cluedo in the list of saved games."""

from collections.abc import Sequence

from assistant.cluedo.journal import replay
from assistant.language import _, ngettext
from assistant.listing import Glance


def glance(lines: Sequence[str]) -> Glance:
    game = replay(lines, check=False)
    turns = game.turn_at(len(lines))
    return Glance(
        game.setup.players,
        turns,
        game.over,
        [game.winner] if game.winner else [],
        date=str(game.setup.date or ""),
        title=game.setup.title,
        event=game.setup.event,
    )


def state(seen: Glance) -> str:
    if seen.winners:
        return _("{player} won.", player=seen.winners[0])
    return _("The game is over.") if seen.over else ngettext("{n} turn", "{n} turns", seen.progress)
