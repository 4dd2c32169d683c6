"""A game of Cluedo in the list of saved games."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.cluedo.journal import replay
from assistant.cluedo.rules.entries import Accusation, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.journal.names import fold
from assistant.journal.undo import digest
from assistant.saved.remembered import Summary, imported_in, log_in, write_moves
from assistant.words.language import _, ngettext


class Details(NamedTuple):
    me: str | None
    """Nobody, unless their hand is in it."""
    revealed: list[str]
    """Those whose cards were shown after the game."""


def details(seen: Summary) -> Details:
    return Details(*json.loads(seen.details))


def summary(lines: Sequence[str]) -> Summary:
    game = replay(lines, check=False)
    turns = game.turn_at(len(lines))
    won = [int(player == game.winner) for player in game.setup.players] if game.winner else []
    return Summary(
        game.setup.players,
        turns,
        game.over,
        [game.winner] if game.winner else [],
        date=str(game.setup.date or ""),
        title=game.setup.title,
        event=game.setup.event,
        details=json.dumps(Details(game.setup.me if game.my_hand else None, list(game.progress.revealed))),
        moves=write_moves(_moves(game)),
        totals=won,
        logger=None if game.winner and not turns else game.setup.me or "",
        scores=(scores := scores_of(game)),
        imported=imported_in(lines),
        log=log_in(lines),
        is_as_imported=imported_in(lines) == scores,
    )


def scores_of(game: Game) -> str:
    return digest([str(game.setup.date), *sorted(map(fold, game.setup.players)), fold(game.winner or "")])[:16]


def _moves(game: Game) -> Iterator[tuple[str, list[str]]]:
    """Without the number of its turn, since another player's journal may have missed an earlier one."""
    for entry in game.entries:
        if isinstance(entry, Suggestion | Accusation):
            kind, speaker = ("?", entry.asker) if isinstance(entry, Suggestion) else ("!", entry.accuser)
            cards = " ".join(card.key for card in entry.cards)
            yield kind, [cards if player == speaker else "" for player in game.setup.players]


def state(seen: Summary) -> str:
    if seen.winners:
        return _("{player} won.", player=seen.winners[0])
    return _("The game is over.") if seen.over else ngettext("{n} turn", "{n} turns", seen.progress)
