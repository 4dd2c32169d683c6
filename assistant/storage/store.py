"""Saving one journal: every change is checked, locked, atomic and undoable."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from typing import Generic

from assistant.games import GAMES
from assistant.journal.changes import Change, Draft, Rewrite, carry_out
from assistant.journal.copies import Copy
from assistant.journal.encoding import encode
from assistant.journal.lines import LARGEST_JOURNAL, body, meaningful
from assistant.journal.refusal import DropLine, Refusal, Stale, located, too_large
from assistant.journal.snapshot import Format, G, Snapshot
from assistant.journal.stamp import Stamp, with_stamp
from assistant.journal.undo import History, Splice, read_history, write_history
from assistant.storage.interface import Storage
from assistant.storage.late_stamps import LateStamps

Transaction = Callable[[Snapshot[G], History], tuple[Change[G], History, Stamp]]
"""It gives the change, and the history and the file's stamp after it."""


class Store(Generic[G]):
    """With `expect`, a snapshot's version, a change is refused unless the journal is still that one.

    The file's stamp is kept here, and is no part of the snapshot's lines.
    """

    journal: Snapshot[G]
    """As it was last read or written."""
    _data: bytes
    _stamp: Stamp
    _stamp_in_the_file: Stamp

    def __init__(self, storage: Storage, name: str, format: Format[G]) -> None:
        self.storage, self.name, self.format = storage, name, format
        self._read(storage.read(name))

    def reload(self) -> bool:
        """Read the journal again; True if someone else has changed it. If not, its game is not replayed."""
        data = self.storage.read(self.name)
        if data == self._data:
            return False
        self._read(data)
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

        def transaction(before: Snapshot[G], history: History) -> tuple[Change[G], History, Stamp]:
            change = carry_out(draft(before), before, force=force)
            stamp = self._struck_by(change, history)
            stamps = () if stamp == self._stamp else (str(self._stamp), str(stamp))
            return change, history.after(change.splice._replace(by=by, stamps=stamps)), stamp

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

        def transaction(before: Snapshot[G], history: History) -> tuple[Change[G], History, Stamp]:
            if not (reordered := history.with_last(later)):
                raise Refusal("There is nothing to undo.").remedied_by(DropLine())
            return self._replayed(reordered.done[-1].backwards(), history, reordered.after_undo())

        return self._take(transaction, expect)

    def redo(self, *, expect: str | None = None) -> Change[G]:
        def transaction(before: Snapshot[G], history: History) -> tuple[Change[G], History, Stamp]:
            if not history.undone:
                raise Refusal("There is nothing to redo.")
            return self._replayed(history.undone[-1], history, history.after_redo())

        return self._take(transaction, expect)

    @property
    def copy(self) -> Copy[G]:
        """As it is to be compared, or to leave."""
        return Copy(self.journal, self._whole_stamp(self.history))

    @property
    def data(self) -> bytes:
        """The file as it is, unless there is more to its stamp than that says."""
        return self._data if (copy := self.copy).stamp == self._stamp_in_the_file else copy.data

    def become(self, copy: Copy[G]) -> None:
        """Another copy of the game takes its place. The history lasts only if the lines are the same."""
        with self.storage.locked(self.name), located(file=self.name):
            if self.reload():
                raise Stale
            is_as_it_was = list(copy.journal.lines) == list(self.journal.lines)
            if is_as_it_was and copy.stamp.is_late and not self._stamp_in_the_file.identity:
                LateStamps(self.storage).keep(self._data, copy.stamp, was=self._data)
            elif not is_as_it_was or copy.stamp != self._stamp:
                self.storage.replace(self.name, encode(with_stamp(copy.journal.lines, copy.stamp), like=self._data))
            self._read(self.storage.read(self.name))

    def _whole_stamp(self, history: History) -> Stamp:
        undone = Stamp.read(history.stamp)
        if not self._stamp.identity:
            return undone
        return self._stamp.knowing(undone) if undone.identity == self._stamp.identity else self._stamp

    def _struck_by(self, change: Change[G], history: History) -> Stamp:
        """A journal without a stamp gets one with its first change."""
        gone = change.before.items.keys() - change.after.items.keys()
        return self._whole_stamp(history).or_that_of(change.before.public).striking(gone)

    def _replayed(self, step: Splice, old: History, new: History) -> tuple[Change[G], History, Stamp]:
        change, stamp = Change.by(step, self.journal), self._stamp
        if step.stamps and step.stamps[0] == str(stamp):
            stamp = Stamp.read(step.stamps[1])
        return change, new._replace(stamp=str(self._struck_by(change, old))), stamp

    def _take(self, transaction: Transaction[G], expect: str | None) -> Change[G]:
        with self.storage.locked(self.name), located(file=self.name):
            self.reload()
            if expect not in (None, self.journal.version):
                raise Stale
            old = self.history
            change, new, stamp = transaction(self.journal, old)
            if change.writes:
                self._save(change.after, stamp, old, new)
            return change

    def _save(self, after: Snapshot[G], stamp: Stamp, old: History, new: History) -> None:
        in_the_file = stamp if self._stamp_in_the_file.identity else Stamp()
        data = encode(with_stamp(after.lines, in_the_file), like=self._data)
        if len(data) > LARGEST_JOURNAL:
            raise too_large(LARGEST_JOURNAL)
        # A crash may come at any moment, so the history first fits both the old journal and the new one.
        either = write_history(new, after.lines, before=write_history(old, self.journal.lines))
        self.storage.try_to_keep_note(self._history_key, either)
        if self.storage.read(self.name) != self._data:  # Editors take no lock.
            raise Stale
        self.storage.replace(self.name, data)
        self.storage.try_to_keep_note(self._history_key, write_history(new, after.lines))
        if not in_the_file.identity:
            LateStamps(self.storage).keep(data, stamp, was=self._data)
        self._data, self.journal, self._stamp, self._stamp_in_the_file = data, after, stamp, in_the_file

    @property
    def _history_key(self) -> str:
        return f"history/{hashlib.sha256(os.fsencode(self.storage.identity(self.name))).hexdigest()[:32]}.json"

    def _read(self, data: bytes) -> None:
        with located(file=self.name):
            copy = Copy.read(self.format, data, self.name)
            self._check_ours(copy.journal.lines)
        self._data, self._stamp_in_the_file = data, copy.stamp
        self._stamp = copy.stamp if copy.stamp.identity else LateStamps(self.storage).of(data)
        self.journal = copy.journal

    def _check_ours(self, lines: Sequence[str]) -> None:
        """Never show or touch another game's journal, or a newer format. A damaged first line may be mended."""
        first = next((line for number, text in enumerate(lines, 1) for line in meaningful([text], number)), None)
        if first and re.fullmatch(rf"(?i)({'|'.join(GAMES)}) [1-9]\d*", first.text):
            body(lines[: first.number], self.format.game)
