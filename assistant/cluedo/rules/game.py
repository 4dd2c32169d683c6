"""A game: its set-up and its entries."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.cluedo.rules.board import CORRIDOR, Place
from assistant.cluedo.rules.entries import (
    Accusation,
    Entry,
    Fact,
    Hand,
    Stands,
    Suggestion,
    facts_of,
)
from assistant.cluedo.rules.progress import Progress
from assistant.cluedo.rules.setup import Setup


@dataclass(frozen=True, eq=False)
class Game:
    setup: Setup
    entries: tuple[Entry, ...] = ()

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(fact for entry in self.entries for fact in facts_of(entry, self.setup))

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.setup, self.entries)

    @property
    def over(self) -> bool:
        return self.progress.ended is not None

    @property
    def winner(self) -> str | None:
        return self.progress.winner

    @property
    def my_hand(self) -> Hand | None:
        return next((e for e in self.entries if isinstance(e, Hand) and e.owner == self.setup.me), None)

    @property
    def still_in(self) -> tuple[str, ...]:
        return tuple(player for player in self.setup.players if player not in self.progress.out)

    @property
    def next_player(self) -> str | None:
        """Whose turn it is, if nobody skips one."""
        last = self.progress.last_to_play
        after = self.setup.players.index(last) + 1 if last else 0
        seats = self.setup.players[after:] + self.setup.players[:after]
        return None if self.over else next(player for player in seats if player in self.still_in)

    @property
    def presumed_asker(self) -> str | None:
        """Who asks next, if that may go unsaid. On a board people skip turns, and a guess could note false passes."""
        return None if self.setup.board else self.next_player

    @property
    def my_place(self) -> Place:
        """By my last question, the last one that named my pawn, or my own word, whichever came last."""
        me, pawn = self.setup.me, self.setup.pawn
        for entry in reversed(self.entries):
            match entry:
                case Stands(player, place) if player == me:
                    return place
                case Suggestion(asker, (suspect, _weapon, room)) if asker == me or suspect == pawn:
                    return Place(room, summoned=asker != me)
        return CORRIDOR

    def upto(self, line: int) -> "Game":
        """The game as it stood after this line."""
        return self.with_entries(entry for entry in self.entries if entry.line <= line)

    def with_entries(self, entries: Iterable[Entry]) -> "Game":
        return replace(self, entries=tuple(entries))

    def turn_at(self, line: int) -> int:
        """How many turns have begun by this line. An accusation belongs to the turn of its player's own question."""
        return bisect_right(self._first_lines_of_turns, line)

    @cached_property
    def _first_lines_of_turns(self) -> list[int]:
        moves = [entry for entry in self.entries if isinstance(entry, Suggestion | Accusation)]
        return [move.line for before, move in zip([None, *moves], moves, strict=False) if not _ends_turn(move, before)]

    def entry(self, line: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.line == line), None)


def _ends_turn(move: Entry, before: Entry | None) -> bool:
    return isinstance(move, Accusation) and isinstance(before, Suggestion) and move.accuser == before.asker
