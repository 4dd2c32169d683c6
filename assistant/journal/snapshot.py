"""A journal at one moment, and the game that it describes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from assistant.journal.lines import Line, check_one_line, meaningful
from assistant.journal.refusal import Refusal, located
from assistant.journal.stamp import Item, fingerprints
from assistant.journal.undo import digest

G = TypeVar("G")


@dataclass(frozen=True)
class Format(Generic[G]):
    """How one game is written in a journal. `G` is that game's state."""

    game: str
    replay: Callable[[Sequence[str]], G]
    """The game that a journal's lines describe; a refusal names the first line at fault."""
    set_up: Callable[[Sequence[str]], G]
    """The game before its first entry."""
    play_on: Callable[[G, Sequence[Line]], G]
    """The game after more entries, none of which is a set-up line."""
    is_set_up: Callable[[G, str], bool]
    """Does this line hold for the whole game, wherever it stands?"""
    spell: Callable[[G, str], str]
    """One typed line as the program writes it."""
    before_line: Callable[[Sequence[str], int], G] | None = None
    """Where players come and go: the game for which the line with this number is spelled, instead of `set_up`."""
    heading: Callable[[G, str], list[str]] = lambda game, entry: []
    """Lines that go before this new entry, such as the number of a round."""
    public: "Callable[[Snapshot[G]], list[str]]" = lambda journal: list(journal.lines)
    """The lines with their secrets blanked out."""
    items: Callable[[G], Iterable[Item]] | None = None
    """What the entries say, but for any secret. Without it, each line is an item as it is written."""


@dataclass(eq=False)
class Snapshot(Generic[G]):
    """The lines need not make a valid game. They are replayed once, when the game is first asked for."""

    name: str
    format: Format[G]
    lines: Sequence[str]

    @cached_property
    def _outcome(self) -> G | Refusal:
        return self._tried(lambda: self.format.replay(self.lines))

    @property
    def game(self) -> G:
        if isinstance(self._outcome, Refusal):
            raise self._outcome
        return self._outcome

    @property
    def fault(self) -> Refusal | None:
        return self._outcome if isinstance(self._outcome, Refusal) else None

    @cached_property
    def set_up_lines(self) -> list[Line]:
        """Wherever they stand. The set-up itself must be sound."""
        game = self.format.set_up(self.lines) if self.fault else self.game
        return [line for line in meaningful(self.lines)[1:] if self.format.is_set_up(game, line.text)]

    @cached_property
    def sound_part(self) -> "Snapshot[G] | None":
        """The journal up to its first fault; None if not even its set-up is sound."""
        part = self
        while part.fault and part.lines:
            part = part.with_lines(part.lines[: min(len(part.lines), part.fault.line or 1) - 1])
        return part if part.lines else None

    @cached_property
    def public(self) -> list[str]:
        return self.format.public(self)

    @cached_property
    def items(self) -> dict[str, int]:
        """By fingerprint, the line of each thing that it says. Comments count, and so do lines past a fault."""
        part = self.sound_part if self.format.items else None
        read = len(part.lines) if part else 0
        items = [Item(*line) for line in part.set_up_lines] if part else []
        items += self.format.items(part.game) if part and self.format.items else ()
        items += (Item(*line, is_private=True) for line in meaningful(self.public[read:], first=read + 1))
        comments = ((number, line.partition("#")[2].strip()) for number, line in enumerate(self.public, 1))
        return fingerprints([*items, *(Item(number, f"#{text}", True) for number, text in comments if text)])

    @cached_property
    def version(self) -> str:
        return digest(self.lines)

    def with_lines(self, lines: Sequence[str]) -> "Snapshot[G]":
        return Snapshot(self.name, self.format, lines)

    def followed_by(self, lines: Sequence[str]) -> "Snapshot[G]":
        """This sound journal with more lines. Unless they change the set-up, only they are replayed."""
        longer, entries = self.with_lines([*self.lines, *lines]), meaningful(lines, first=len(self.lines) + 1)
        for entry in entries:
            check_one_line(entry.text)
        if not any(self.format.is_set_up(self.game, entry.text) for entry in entries):
            longer._outcome = self._tried(lambda: self.format.play_on(self.game, entries))
        return longer

    def _tried(self, replay: Callable[[], G]) -> G | Refusal:
        try:
            with located(file=self.name):
                return replay()
        except Refusal as refusal:
            return refusal
