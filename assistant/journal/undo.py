"""What `undo` and `redo` can do to one journal."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

MOST_STEPS = 500


class Splice(NamedTuple):
    """From index `start` on, the `old` lines became the `new` ones."""

    start: int
    old: list[str]
    new: list[str]
    by: str = ""
    """The mark of the device that made it, if that was a player's own rather than the scorer's."""
    stamps: Sequence[str] = ()
    """The file's stamp before and after, if that changed."""

    @staticmethod
    def between(before: Sequence[str], after: Sequence[str]) -> "Splice":
        start = _alike(before, after)
        end = _alike(before[start:][::-1], after[start:][::-1])
        return Splice(start, list(before[start : len(before) - end]), list(after[start : len(after) - end]))

    def backwards(self) -> "Splice":
        return self._replace(old=self.new, new=self.old, stamps=self.stamps[::-1])

    @property
    def growth(self) -> int:
        return len(self.new) - len(self.old)

    def moved(self, lines: int) -> "Splice":
        return self._replace(start=self.start + lines)

    def applied(self, lines: Sequence[str]) -> list[str]:
        return [*lines[: self.start], *self.new, *lines[self.start + len(self.old) :]]


def _alike(a: Sequence[str], b: Sequence[str]) -> int:
    return next((index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def digest(lines: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


class History(NamedTuple):
    done: tuple[Splice, ...] = ()
    undone: tuple[Splice, ...] = ()
    stamp: str = ""
    """With what undo has struck out. The file gets that with the next change, so that undo gives it back exactly."""

    def after(self, step: Splice) -> "History":
        return History((*self.done, step)[-MOST_STEPS:])

    def with_last(self, later: int) -> "History | None":
        """As if the step before the `later` ones had come last. None if any of them touches its lines."""
        if later >= len(self.done):
            return None
        step, *others = self.done[-later - 1 :]
        earlier = list(self.done[: -later - 1])
        for other in others:
            if other.start >= step.start + len(step.new):
                earlier.append(other.moved(-step.growth))
            elif other.start + len(other.old) <= step.start:
                earlier.append(other)
                step = step.moved(other.growth)
            else:
                return None
        return History((*earlier, step), self.undone)

    def writer_of(self, line: int) -> Splice | None:
        """The last step that wrote the line which has this number now."""
        index = line - 1
        for step in reversed(self.done):
            if index >= step.start + len(step.new):
                index -= step.growth
            elif index >= step.start:
                return step
        return None

    def after_undo(self) -> "History":
        return History(self.done[:-1], (*self.undone, self.done[-1]))

    def after_redo(self) -> "History":
        return History((*self.done, self.undone[-1]), self.undone[:-1])

    def sealed(self, lines: Sequence[str]) -> dict[str, Any]:
        """For storing. The seal ties the steps to these very lines."""
        done, undone = ([_without_defaults(step) for step in stack] for stack in (self.done, self.undone))
        seal = digest([*lines, json.dumps([done, undone])])
        return {"seal": seal, "done": done, "undone": undone, "stamp": self.stamp}


def _without_defaults(step: Splice) -> Sequence[object]:
    return step if step.stamps else step[:4] if step.by else step[:3]


def write_history(history: History, lines: Sequence[str], before: bytes | None = None) -> bytes:
    """With the data written `before`, it fits the journal both before and after a change."""
    earlier = {"before": json.loads(before)} if before else {}
    return json.dumps(history.sealed(lines) | earlier).encode()


def read_history(data: bytes | None, lines: Sequence[str]) -> History:
    """The history of these lines; an empty one if the data is damaged, or the journal was changed by hand."""
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        stored = json.loads(data or b"")
        for sealed in (stored, stored.get("before")):
            done, undone = (tuple(Splice(*step) for step in sealed[stack]) for stack in ("done", "undone"))
            history = History(done, undone, str(sealed.get("stamp", "")))
            if sealed["seal"] == history.sealed(lines)["seal"]:
                return history
    return History()
