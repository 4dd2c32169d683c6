"""What every place that keeps games offers: the user's files, or memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import count
from pathlib import PurePath

from assistant.journal.encoding import decode_our_own
from assistant.journal.lines import game_named, meaningful, split_lines
from assistant.journal.refusal import Refusal, Taken, located

DELETED = ".deleted"
"""What ends the name of a journal in the bin."""
CHOICES, LAST_IMPORT, STAMPS = "choices/", "last-import.json", "stamps.json"


def file_names(game: str, title: str) -> Iterator[str]:
    """Without end: "TITLE.wizard", then "TITLE-2.wizard" and so on."""
    yield f"{title}.{game}"
    yield from (f"{title}-{number}.{game}" for number in count(2))


class Storage(ABC):
    """Journals go by a *name*, which only the storage interprets.

    Beside them it keeps *notes*, by keys such as "current/wizard": settings, undo histories and the like. No game is
    lost with a note, so one that cannot be read counts as absent.
    """

    @abstractmethod
    def read(self, name: str) -> bytes: ...

    @abstractmethod
    def replace(self, name: str, data: bytes) -> None:
        """Write a journal whole, or not at all."""

    @abstractmethod
    def create(self, name: str, data: bytes) -> None:
        """Write a new journal; raise `Taken` rather than replace anything."""

    @abstractmethod
    def remove(self, name: str) -> None:
        """For good. A player's game goes to the bin instead."""

    @abstractmethod
    def locked(self, name: str) -> AbstractContextManager[None]:
        """Keep other writers out of a journal."""

    @abstractmethod
    def all_locked(self) -> AbstractContextManager[None]:
        """For whatever looks at all the saved games before it adds, replaces or deletes one."""

    @abstractmethod
    def changed_at(self, name: str) -> int | None:
        """A number that is larger for a later write; None if there is no such journal."""

    @abstractmethod
    def own_journals(self, game: str) -> list[str]:
        """The journals of this game in the storage's own folder."""

    @abstractmethod
    def own_name(self, file_name: str) -> str:
        """The name for a new journal in that folder."""

    @abstractmethod
    def note(self, key: str) -> bytes | None: ...

    @abstractmethod
    def keep_note(self, key: str, data: bytes | None, *, private: bool = False) -> None:
        """None removes the note. A private one can be read by the user alone."""

    def identity(self, name: str) -> str:
        """The same for all the names of one journal."""
        return name

    def chosen(self, game: str) -> str | None:
        """The journal that was last made current, whether or not it still exists."""
        return (self.note(f"current/{game}") or b"").decode(errors="replace") or None

    def choose(self, game: str, name: str) -> None:
        self.keep_note(f"current/{game}", name.encode())

    def choices_note(self, game: str) -> str:
        """The key of what was chosen about the copies of games in the storage's own folder."""
        return f"{CHOICES}{game}.json"

    def title(self, name: str) -> str:
        return PurePath(name.removesuffix(DELETED)).stem

    def game_of(self, name: str) -> str:
        with located(file=name):
            return game_named(meaningful(split_lines(decode_our_own(self.read(name)))))

    def distinct(self, names: Iterable[str]) -> list[str]:
        """Each journal once, by the first of its names."""
        first: dict[str, str] = {}
        for name in names:
            first.setdefault(self.identity(name), name)
        return list(first.values())

    def saved_games(self, game: str) -> list[str]:
        """The storage's own journals, and the current one wherever it is; the oldest first."""
        names = self.distinct([*self.own_journals(game), *filter(None, [self.chosen(game)])])
        written = [(time, name) for name in names if (time := self.changed_at(name)) is not None]
        return [name for _time, name in sorted(written)]

    def current(self, game: str) -> str | None:
        """The chosen journal, and none if that is gone; without a choice, the one written last."""
        if chosen := self.chosen(game):
            return chosen if self.changed_at(chosen) is not None else None
        return next(reversed(self.saved_games(game)), None)

    def keep_current(self, game: str) -> None:
        """Before old games are added, since without a choice the game written last is the current one."""
        if not self.chosen(game) and (name := self.current(game)):
            self.choose(game, name)

    def is_current(self, game: str, name: str) -> bool:
        current = self.current(game)
        return current is not None and self.identity(current) == self.identity(name)

    def create_titled(self, game: str, title: str, data: bytes) -> str:
        return self.create_under_a_free_name(file_names(game, title), data)

    def create_under_a_free_name(self, choices: Iterator[str], data: bytes) -> str:
        """Write a new journal under the first of these file names that is free, and that no deleted game has."""
        while True:
            name = self.own_name(next(choices))
            with suppress(Taken):
                if self.changed_at(name + DELETED) is None:
                    self.create(name, data)
                    return name

    def try_to_keep_note(self, key: str, data: bytes) -> None:
        """For a note that is not worth refusing anything over."""
        with suppress(Refusal):
            self.keep_note(key, data)

    def is_on(self, setting: str) -> bool:
        return self.note(f"settings/{setting}") is not None

    def switch(self, setting: str, *, on: bool) -> None:
        self.keep_note(f"settings/{setting}", b"" if on else None)
