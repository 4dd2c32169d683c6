"""Saving the games of a spreadsheet, none of them twice."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from assistant.journal.encoding import decode, encode
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal
from assistant.journal.undo import digest
from assistant.storage.interface import Storage
from assistant.transfer.arrivals import Arrival, safe_title
from assistant.wizard.journal import load
from assistant.wizard.rules.game import Game
from assistant.wizard.sheets.contents import outcome_of
from assistant.wizard.sheets.importing import Imported

MARK = "# imported "
"""With a digest, it is a comment by which a game is known again, even after a name or a figure was corrected in it."""


def take_in(storage: Storage, games: Sequence[Imported], file_title: str) -> list[Arrival]:
    """One game is stored under the name of the file, and several under their dates. The current game stays."""
    known, arrivals = _Known(storage, storage.saved_games("wizard")), []
    storage.keep_current("wizard")
    for imported in games:
        game, (first_line, *lines) = imported.game, imported.lines
        mark = MARK + digest([repr(outcome_of(game)), repr(_rounds(game))])[:16]
        if name := known.claim(game, mark):
            arrivals.append(Arrival(name, is_new=False))
        else:
            title = (
                safe_title(str(game.date or f"{file_title} {imported.tab}") if games[1:] else file_title) or "wizard"
            )
            arrivals.append(
                Arrival(storage.create_titled("wizard", title, encode([first_line, mark, *lines])), is_new=True)
            )
    return arrivals


class _Known:
    """A saved game stands for one game of a file, and no more: an evening may have had the same result twice."""

    def __init__(self, storage: Storage, names: Sequence[str]) -> None:
        self._texts: dict[str, str] = {}
        self._by_mark: dict[str, list[str]] = defaultdict(list)
        for name in names:
            with suppress(Refusal):
                self._texts[name] = decode(storage.read(name))
                for mark in re.findall(rf"{MARK}\w+", self._texts[name]):
                    self._by_mark[mark].append(name)
        self._claimed: set[str] = set()
        self._games: dict[str, tuple[Game | None, object]] = {}
        """Those that had to be replayed."""

    def claim(self, game: Game, mark: str) -> str | None:
        for name in chain(self._by_mark[mark], self._like(game)):
            if name not in self._claimed:
                self._claimed.add(name)
                return name
        return None

    def _like(self, game: Game) -> Iterator[str]:
        """Also a game that was scored at the table. Final scores alone are like any rounds that lead to them."""
        outcome, date = outcome_of(game), str(game.date or "")
        for name in (name for name, text in self._texts.items() if date in text):
            if name not in self._games:
                self._games[name] = _with_its_outcome(self._texts[name])
            other, its_outcome = self._games[name]
            if other and its_outcome == outcome and (game.result or other.result or _rounds(game) == _rounds(other)):
                yield name


def _with_its_outcome(text: str) -> tuple[Game | None, object]:
    try:
        game = load(text)
    except Refusal:
        return None, None
    return game, outcome_of(game)


def _rounds(game: Game) -> list[list[tuple[str, int | None, int | None]]]:
    return [
        sorted((fold(game.players[seat]), played.bids[seat], played.points[seat]) for seat in played.seated)
        for played in game.begun
        if played.under_way
    ]
