"""Changing a journal's lines. A sound journal stays sound; a faulty one may be mended a line at a time."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Generic, NamedTuple

from assistant.journal.lines import check_line_number, check_one_line, meaningful, with_comment, without_comment
from assistant.journal.names import tidy
from assistant.journal.refusal import DropLine, Force, Illegal, Refusal, located
from assistant.journal.snapshot import G, Snapshot
from assistant.journal.undo import Splice
from assistant.words.language import N_


@dataclass(frozen=True)
class Draft:
    """One undoable change. Its numbers are those of the journal before it."""

    edits: Mapping[int, str | None] = field(default_factory=dict)
    """New text by line; None drops the line."""
    inserts: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """New lines to go before this one, as the program writes them; one past the last line is the end."""
    entries: Sequence[str] = ()
    """New lines for the end, as they were typed."""

    def and_then(self, other: "Draft") -> "Draft":
        """Both as one change; they must be drafted for the same journal."""
        places = {*self.inserts, *other.inserts}
        inserts = {place: [*self.inserts.get(place, ()), *other.inserts.get(place, ())] for place in places}
        return Draft({**self.edits, **other.edits}, inserts, [*self.entries, *other.entries])


@dataclass(frozen=True)
class Rewrite:
    """One undoable change, given as all the lines after it. For one whose lines make sense only together."""

    lines: Sequence[str]
    added: int = 0
    """How many lines at the end are new entries."""


class Difference(NamedTuple):
    """Numbers of lines that are not blank."""

    gone: list[int]
    """In the journal before the change."""
    come: list[int]


@dataclass(frozen=True)
class Change(Generic[G]):
    before: Snapshot[G]
    after: Snapshot[G]
    added: int = 0
    """How many lines at the end are new entries, with their headings."""
    step: Splice | None = None
    """The lines that were written, where that is more than those that differ."""

    @classmethod
    def by(cls, step: Splice, before: Snapshot[G]) -> "Change[G]":
        return cls(before, before.with_lines(step.applied(before.lines)), step=step)

    @property
    def splice(self) -> Splice:
        return self.step or Splice.between(self.before.lines, self.after.lines)

    @property
    def writes(self) -> bool:
        """True even if a secret was replaced by itself, or "nothing changed" would confirm a guess."""
        return bool(self.splice.old or self.splice.new)

    def difference(self) -> Difference:
        """As far as it shows without the secrets."""
        start, old, new = self.splice[:3]
        was, now = self.before.public[start : start + len(old)], self.after.public[start : start + len(new)]
        kept = _kept(was, now)
        return Difference(
            [start + index + 1 for index, line in enumerate(was) if line.strip() and index not in kept.values()],
            [start + index + 1 for index, line in enumerate(now) if line.strip() and index not in kept],
        )

    def of_earlier_lines(self) -> "Change[G]":
        """What happened to the earlier lines, so that the new entries could stand."""
        earlier = self.after.lines[: len(self.after.lines) - self.added]
        return Change(self.before, self.before if earlier == self.before.lines else self.after.with_lines(earlier))


def _kept(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """For each new line that was there before, the index that it had."""
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {block.b + step: block.a + step for block in blocks for step in range(block.size)}


class Breaks(Illegal):
    """A change would make another line of a sound journal wrong: the one that is now numbered `broken`."""

    def __init__(self, fault: Refusal, broken: int, entry: str) -> None:
        super().__init__(N_("Not changed, because this would no longer fit: {entry}\n{why}"), entry=entry, why=fault)
        self.fault, self.broken = fault, broken
        self.remedied_by(*fault.remedies, Force(broken))


def carry_out(draft: Draft | Rewrite, before: Snapshot[G], *, force: bool = False) -> Change[G]:
    """The journal after the draft, or a refusal. `force` lets an edit make another line wrong."""
    if isinstance(draft, Rewrite):
        kept = _kept(before.lines, draft.lines)
        rows = [_Row(line, kept[index] + 1 if index in kept else None) for index, line in enumerate(draft.lines)]
        return Change(before, _edit(before, rows, force=force), draft.added)
    edited = _edit(before, _rows_after(draft, before), force=force) if draft.edits or draft.inserts else before
    if not draft.entries:
        added = len(draft.inserts.get(len(before.lines) + 1, ()))
        return Change(before, edited, added, _over_secrets(before, edited, draft.edits))
    after = _supply(edited, draft.entries) if edited.fault else _add(edited, draft.entries)
    return Change(before, after, len(after.lines) - len(edited.lines), _over_secrets(before, after, draft.edits))


def _over_secrets(before: Snapshot[G], after: Snapshot[G], edited: Collection[int]) -> Splice:
    """A secret line that is edited counts as changed, so that what follows is the same whatever it held."""
    lines = list(before.lines)
    for number in edited:
        lines[number - 1] += "" if lines[number - 1] == before.public[number - 1] else "\n"
    start, old, new = Splice.between(lines, after.lines)[:3]
    return Splice(start, list(before.lines[start : start + len(old)]), new)


def proposed(draft: Draft | Rewrite, before: Snapshot[G]) -> Rewrite:
    """What a draft would make of a journal, whether or not that is sound."""
    if isinstance(draft, Rewrite):
        return draft
    entries = [_spelled(_checked(typed), before, before.game) for typed in draft.entries]
    return Rewrite([*(row.text for row in _rows_after(draft, before)), *entries], added=len(entries))


def _add(journal: Snapshot[G], entries: Sequence[str]) -> Snapshot[G]:
    for typed in entries:
        with located(line=len(journal.lines) + 1):
            line = _spelled(_checked(typed), journal, journal.game)
            journal = journal.followed_by([*journal.format.heading(journal.game, without_comment(line)), line])
        if journal.fault:
            raise journal.fault
    return journal


def _supply(faulty: Snapshot[G], entries: Sequence[str]) -> Snapshot[G]:
    """A faulty journal takes only the line that it was missing, such as its players."""
    assert faulty.fault
    after = faulty.with_lines([*faulty.lines, *map(_checked, entries)])
    if not after.fault:
        return after
    if not meaningful(faulty.lines):
        raise faulty.fault
    in_the_new_line = (after.fault.line or 0) > len(faulty.lines)
    if in_the_new_line or after.fault.is_like(faulty.fault):
        raise after.fault
    return after


class _Row(NamedTuple):
    text: str
    origin: int | None = None
    """Its number before the change; None if this change writes it."""


def _edit(before: Snapshot[G], rows: Sequence[_Row], *, force: bool) -> Snapshot[G]:
    after = before.with_lines([row.text for row in rows])
    if not after.fault:
        return after
    at_fault = rows[after.fault.line - 1] if rows and after.fault.line else _Row("", 1)
    if at_fault.origin is None:
        raise after.fault
    if force or before.fault:
        return after
    raise Breaks(after.fault, at_fault.origin, before.public[at_fault.origin - 1])


def _rows_after(draft: Draft, journal: Snapshot[G]) -> list[_Row]:
    rows = [_Row(line, number) for number, line in enumerate(journal.lines, 1)]
    # From the end, so that the numbers still to come stay true.
    for number in sorted({*draft.edits, *draft.inserts}, reverse=True):
        if number in draft.edits:
            check_line_number(number, journal.lines)
            typed = draft.edits[number]
            if typed is not None:
                rows[number - 1] = _Row(_rewritten(journal, [row.text for row in rows], number, typed))
            elif comment := _comment_left(journal.lines[number - 1]):
                rows[number - 1] = _Row(comment, number)
            else:
                del rows[number - 1]
        rows[number - 1 : number - 1] = map(_Row, draft.inserts.get(number, ()))
    return rows


def _comment_left(dropped: str) -> str:
    """A dropped entry leaves its comment; a line that is only a comment goes whole."""
    return with_comment("", like=dropped) if without_comment(dropped) else ""


def _rewritten(journal: Snapshot[G], lines: list[str], number: int, typed: str) -> str:
    """The new text of a line. It keeps the old comment, unless it brings its own."""
    line = _checked(typed) if "#" in typed else with_comment(_checked(typed), like=lines[number - 1])
    if not meaningful(lines[: number - 1]) or not without_comment(line):
        return line  # The first line names the game, and is no entry.
    try:
        with located(line=number):
            edited, before_line = [*lines[: number - 1], line, *lines[number:]], journal.format.before_line
            return _spelled(
                line, journal, before_line(edited, number) if before_line else journal.format.set_up(edited)
            )
    except Refusal as refusal:
        if refusal.line == number:
            raise
        return line  # A fault elsewhere in the set-up must not keep this line from being mended.


def _spelled(line: str, journal: Snapshot[G], game: G) -> str:
    entry = without_comment(line)
    return with_comment(entry and journal.format.spell(game, entry), like=line)


def _checked(typed: str) -> str:
    check_one_line(typed)
    if not tidy(typed):
        raise Refusal("The entry is empty.").remedied_by(DropLine())
    return typed.strip()
