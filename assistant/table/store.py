"""The one door to a journal's file: every change is checked, locked, atomic and undoable."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic

from assistant.language import N_
from assistant.table.files import MARKS, create_file, decode, locked, read_bytes, replace_file
from assistant.table.history import History, Splice, digest
from assistant.table.home import choose_game, fresh_paths
from assistant.table.journal import (
    LARGEST_JOURNAL,
    Draft,
    Edits,
    Format,
    G,
    Inserted,
    body,
    check_line_number,
    check_one_line,
    meaningful,
    split_lines,
)
from assistant.table.names import tidy
from assistant.table.refusal import Illegal, Refusal, located


class Stale(Refusal):
    """The journal is no longer the one that the change was made for."""


class Breaks(Illegal):
    """A change would make another line of a sound journal wrong. `fault` is that line's refusal."""

    def __init__(self, fault: Refusal) -> None:
        super().__init__(N_("Not changed: it would make line {line} wrong. {why}"), line=fault.line or 1, why=fault)
        self.fault = fault


@dataclass(frozen=True)
class Snapshot(Generic[G]):
    """A journal's lines at one moment. They need not make a valid game."""

    path: Path
    format: Format[G]
    lines: Sequence[str]

    @cached_property
    def outcome(self) -> G | Refusal:
        try:
            with located(file=self.path):
                return self.format.replay(self.lines)
        except Refusal as refusal:
            return refusal

    @property
    def game(self) -> G:
        if isinstance(self.outcome, Refusal):
            raise self.outcome
        return self.outcome

    @property
    def fault(self) -> Refusal | None:
        return self.outcome if isinstance(self.outcome, Refusal) else None

    @cached_property
    def public(self) -> list[str]:
        return self.format.public(self.lines)

    @property
    def version(self) -> str:
        return digest(self.lines)


@dataclass(frozen=True)
class Change(Generic[G]):
    before: Snapshot[G]
    after: Snapshot[G]

    @property
    def splice(self) -> Splice:
        return Splice.between(self.before.lines, self.after.lines)

    def difference(self) -> list[tuple[str, int, str]]:
        """The lines that went ("-") and came ("+"), with their numbers and without their secrets."""
        start, old, new = self.splice
        sides = (("-", self.before, old, set(new)), ("+", self.after, new, set(old)))
        return [
            (sign, index + 1, journal.public[index])
            for sign, journal, lines, others in sides
            for index, line in enumerate(lines, start)
            if line.strip() and line not in others
        ]


class Store(Generic[G]):
    """With `expect`, a snapshot's version, changes are refused unless the journal is still that one."""

    def __init__(self, path: Path, format: Format[G], expect: str | None = None) -> None:
        self.path, self.format, self.expect = path, format, expect

    @staticmethod
    def create(format: Format[G], lines: Sequence[str], path: Path | None = None) -> Snapshot[G]:
        """Start a journal. Without a path it goes into the data folder and becomes the current game."""
        try:
            format.replay(lines)
        except Refusal as refusal:
            refusal.line = None  # There is no file yet.
            raise
        target = path or next(fresh_paths(format.game))
        create_file(target, "".join(f"{line}\n" for line in lines).encode())
        if not path:
            choose_game(format.game, target)
        return Snapshot(target, format, lines)

    def read(self) -> Snapshot[G]:
        return self._snapshot(read_bytes(self.path, LARGEST_JOURNAL))

    def add(self, *entries: str) -> Change[G]:
        return self.change(lambda journal: ({}, entries))

    def edit(self, line: int, text: str | None, *, force: bool = False) -> Change[G]:
        return self.change(lambda journal: ({line: text}, ()), force=force)

    def change(self, draft: Callable[[Snapshot[G]], Draft], *, force: bool = False) -> Change[G]:
        """Make one undoable change, drafted from the journal as it is under the lock.

        A sound journal stays sound, unless `force` lets an edit break another line. A faulty one may be
        mended a line at a time.
        """
        with self._opened() as (before, history, save):
            edits, entries = draft(before)
            lines = self._edited(before.lines, edits)
            if entries and before.fault and not edits:
                lines = self._mended(before, entries)
                entries = ()
            if entries:
                game = Snapshot(self.path, self.format, lines).game if edits else before.game
                for index, text in enumerate(entries):
                    with located(line=len(lines) + 1):
                        entry = self._spelled(lines, _typed(text))
                    lines += [*([] if index else self.format.heading(game, tidy(entry.partition("#")[0]))), entry]
            after = Snapshot(self.path, self.format, lines)
            if fault := after.fault:
                if entries or edits.get(fault.line or 0) is not None:
                    raise fault
                if not force and not before.fault:
                    # With dropped lines left blank, the refusal counts lines as the unchanged file does.
                    blanked = self._edited(before.lines, edits, keep_numbers=True)
                    raise Breaks(Snapshot(self.path, self.format, blanked).fault or fault)
            if lines != before.lines:
                save(after, History([*history.done, Splice.between(before.lines, lines)]))
            return Change(before, after)

    def _mended(self, before: Snapshot[G], entries: Sequence[str]) -> list[str]:
        """A faulty journal takes only the line that it was missing."""
        after = Snapshot(self.path, self.format, [*before.lines, *map(_typed, entries)])
        if after.fault and (str(after.fault) == str(before.fault) or (after.fault.line or 0) > len(before.lines)):
            raise after.fault if meaningful(before.lines) else before.fault or after.fault
        return list(after.lines)

    def undo(self) -> Change[G]:
        with self._opened() as (before, history, save):
            if not history.done:
                raise Refusal('There is nothing to undo. To remove a line, use "drop".')
            history.undone.append(history.done.pop())
            after = Snapshot(self.path, self.format, history.undone[-1].backwards().applied(before.lines))
            save(after, history)
            return Change(before, after)

    def redo(self) -> Change[G]:
        with self._opened() as (before, history, save):
            if not history.undone:
                raise Refusal("There is nothing to redo.")
            history.done.append(history.undone.pop())
            after = Snapshot(self.path, self.format, history.done[-1].applied(before.lines))
            save(after, history)
            return Change(before, after)

    def _snapshot(self, data: bytes) -> Snapshot[G]:
        with located(file=self.path):
            self._check_ours(lines := split_lines(decode(data)))
        return Snapshot(self.path, self.format, lines)

    @contextmanager
    def _opened(self) -> Iterator[tuple[Snapshot[G], History, Callable[[Snapshot[G], History], None]]]:
        read_bytes(self.path, LARGEST_JOURNAL)  # No lock file is left beside a mistyped path.
        with locked(self.path), located(file=self.path):
            data = read_bytes(self.path, LARGEST_JOURNAL)
            before = self._snapshot(data)

            def check_fresh(fresh: bool) -> None:
                if not fresh:
                    raise Stale("The game has changed meanwhile. Look at it again, then retry.")

            def save(after: Snapshot[G], history: History) -> None:
                written = _encoded(after.lines, like=data)
                if len(written) > LARGEST_JOURNAL:
                    raise Refusal("The file is larger than the limit of {size} kB.", size=LARGEST_JOURNAL // 1024)
                check_fresh(read_bytes(self.path, LARGEST_JOURNAL) == data)  # Editors take no lock.
                replace_file(self.path, written)
                history.save(self.path, after.lines)

            check_fresh(self.expect in (None, before.version))
            yield before, History.of(self.path, before.lines), save

    def _check_ours(self, lines: Sequence[str]) -> None:
        """Never show or touch the other game's journal, or a newer format. A damaged first line may be mended."""
        first = meaningful(lines)[:1]
        if first and re.fullmatch(r"(?i)(cluedo|wizard) [1-9]\d*", first[0].text):
            body(lines[: first[0].number], self.format.game)

    def _edited(self, lines: Sequence[str], edits: Edits, *, keep_numbers: bool = False) -> list[str]:
        edited = list(lines)
        for number, text in sorted(edits.items(), reverse=True):
            check_line_number(number, lines)
            entry, mark, comment = lines[number - 1].partition("#")
            if isinstance(text, Inserted):
                edited.insert(number - 1, text.text)
                continue
            if text is None:
                edited[number - 1 : number] = [mark + comment] if keep_numbers or (mark and entry.strip()) else []
                continue
            edited[number - 1] = _typed(text) + (f"  #{comment}" if mark and "#" not in text else "")
            if meaningful(edited[: number - 1]):
                try:
                    edited[number - 1] = self._spelled(edited, edited[number - 1])
                except Refusal as refusal:
                    # A fault elsewhere in the set-up must not keep this line from being mended.
                    if refusal.line in (None, number):
                        refusal.line = number
                        raise
        return edited

    def _spelled(self, lines: Sequence[str], text: str) -> str:
        entry, mark, comment = text.partition("#")
        return f"{tidy(entry) and self.format.spell(lines, tidy(entry))}  {mark}{comment}".strip()


def _typed(text: str) -> str:
    check_one_line(text)
    if not tidy(text):
        raise Refusal('The entry is empty. To remove a line, use "drop".')
    return text.strip()


def _encoded(lines: Sequence[str], like: bytes) -> bytes:
    """UTF-8, with the line ends of the old file, and a byte-order mark if it had one."""
    first_end = re.search(r"\r\n|\r|\n", decode(like))
    end = first_end[0] if first_end else "\n"
    marked = like.startswith((codecs.BOM_UTF8, *(mark for mark, _ in MARKS)))
    return "".join(line + end for line in lines).encode("utf-8-sig" if marked else "utf-8")
