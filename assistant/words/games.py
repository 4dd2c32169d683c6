"""Saved games of either kind, each in a line."""

from pathlib import Path

from assistant.cluedo.journal import FORMAT as CLUEDO
from assistant.language import _, ngettext
from assistant.table.home import saved_games
from assistant.table.journal import GAMES
from assistant.table.refusal import Refusal
from assistant.table.store import Store
from assistant.wizard.journal import FORMAT as WIZARD
from assistant.words.wizard import result


def every_game() -> list[tuple[str, Path]]:
    """By name, so that a game keeps its number while it is played."""
    return [(game, path) for game in GAMES for path in sorted(saved_games(game), key=lambda p: (p.stem, p))]


def players_of(game: str, path: Path) -> tuple[str, ...]:
    return (
        Store(path, WIZARD).read().game.players if game == "wizard" else Store(path, CLUEDO).read().game.setup.players
    )


def summary(game: str, path: Path) -> str:
    try:
        if game == "wizard":
            pad = Store(path, WIZARD).read().game
            players = pad.players
            state = _("Round {round}", round=pad.current.number) if pad.current else result(pad)
        else:
            case = Store(path, CLUEDO).read().game
            players = case.setup.players
            state = ngettext("{n} entry", "{n} entries", len(case.entries))
            if case.over:
                state = _("{player} won.", player=case.winner) if case.winner else _("The game is over.")
    except Refusal as refusal:
        return _("Needs mending, at line {line}", line=refusal.line or 1)
    return f"{', '.join(players)} – {state}"
