"""Saving one journal: every change is checked, locked, atomic and undoable."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from typing import Generic

from assistant.games import GAMES
from assistant.journal.changes import Change, Draft, Rewrite, carry_out
from assistant.journal.encoding import decode, encode
from assistant.journal.lines import LARGEST_JOURNAL, body, meaningful, split_lines
from assistant.journal.refusal import DropLine, Refusal, Stale, located, too_large
from assistant.journal.snapshot import Format, G, Snapshot
from assistant.journal.undo import History, read_history, write_history
from assistant.storage.interface import Storage

Transaction = Callable[[Snapshot[G], History], tuple[Change[G], History]]


class Store(Generic[G]):
    """With `expect`, a snapshot's version, a change is refused unless the journal is still that one."""

    def __init__(self, storage: Storage, name: str, format: Format[G]) -> None:
        self.storage, self.name, self.format = storage, name, format
        self._data = storage.read(name)
        self.journal = self._snapshot(self._data)
        """As it was last read or written."""

    def reload(self) -> bool:
        """Read the journal again; True if someone else has changed it. If not, its game is not replayed."""
        data = self.storage.read(self.name)
        if data == self._data:
            return False
        self._data, self.journal = data, self._snapshot(data)
        return True

    def change(
        self,
        draft: Callable[[Snapshot[G]], Draft | Rewrite],
        *,
        expect: str | None = None,
        force: bool = False,
        by: str = "",
    ) -> Change[G]:
        """Make one undoable change, drafted from the journal as it is under the lock."""

        def transaction(before: Snapshot[G], history: History) -> tuple[Change[G], History]:
            change = carry_out(draft(before), before, force=force)
            return change, history.after(change.splice._replace(by=by))

        return self._take(transaction, expect)

    @property
    def history(self) -> History:
        return read_history(self.storage.note(self._history_key), self.journal.lines)

    def forget_the_history(self) -> None:
        """Nothing that is saved so far can be undone."""
        with self.storage.locked(self.name):
            self.storage.try_to_keep_note(self._history_key, write_history(History(), self.journal.lines))

    def undo(self, *, expect: str | None = None, later: int = 0) -> Change[G]:
        """Take back the last change, or the one before some `later` ones, which then stay."""

        def transaction(before: Snapshot[G], history: History) -> tuple[Change[G], History]:
            if not (reordered := history.with_last(later)):
                raise Refusal("There is nothing to undo.").remedied_by(DropLine())
            return Change.by(reordered.done[-1].backwards(), before), reordered.after_undo()

        return self._take(transaction, expect)

    def redo(self, *, expect: str | None = None) -> Change[G]:
        def transaction(before: Snapshot[G], history: History) -> tuple[Change[G], History]:
            if not history.undone:
                raise Refusal("There is nothing to redo.")
            return Change.by(history.undone[-1], before), history.after_redo()

        return self._take(transaction, expect)

    def _take(self, transaction: Transaction[G], expect: str | None) -> Change[G]:
        with self.storage.locked(self.name), located(file=self.name):
            self.reload()
            if expect not in (None, self.journal.version):
                raise Stale
            old = self.history
            change, new = transaction(self.journal, old)
            if change.writes:
                self._save(change.after, old, new)
            return change

    def _save(self, after: Snapshot[G], old: History, new: History) -> None:
        data = encode(after.lines, like=self._data)
        if len(data) > LARGEST_JOURNAL:
            raise too_large(LARGEST_JOURNAL)
        # A crash may come at any moment, so the history first fits both the old journal and the new one.
        either = write_history(new, after.lines, before=write_history(old, self.journal.lines))
        self.storage.try_to_keep_note(self._history_key, either)
        if self.storage.read(self.name) != self._data:  # Editors take no lock.
            raise Stale
        self.storage.replace(self.name, data)
        self.storage.try_to_keep_note(self._history_key, write_history(new, after.lines))
        self._data, self.journal = data, after

    @property
    def _history_key(self) -> str:
        return f"history/{hashlib.sha256(os.fsencode(self.storage.identity(self.name))).hexdigest()[:32]}.json"

    def _snapshot(self, data: bytes) -> Snapshot[G]:
        with located(file=self.name):
            self._check_ours(lines := split_lines(decode(data)))
        return Snapshot(self.name, self.format, lines)

    def _check_ours(self, lines: Sequence[str]) -> None:
        """Never show or touch another game's journal, or a newer format. A damaged first line may be mended."""
        first = next((line for number, text in enumerate(lines, 1) for line in meaningful([text], number)), None)
        if first and re.fullmatch(rf"(?i)({'|'.join(GAMES)}) [1-9]\d*", first.text):
            body(lines[: first.number], self.format.game)
