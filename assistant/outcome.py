"""What came of a change, in a player's words: what was saved, the news, and what comes next."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Generic

from assistant.journal.changes import Change
from assistant.journal.lines import date
from assistant.journal.refusal import Remedy
from assistant.journal.set_up import EVENT
from assistant.journal.snapshot import G, Snapshot
from assistant.words.figures import day_in_words
from assistant.words.language import _, ngettext
from assistant.words.report import Part

InWords = Callable[[Snapshot[G]], Mapping[int, str]]
"""By number, each line of a journal that means something to a player."""


class Outcome(Generic[G]):
    """Each part is worked out when it is asked for. A game fills in those that it has."""

    def __init__(self, change: Change[G], in_words: InWords[G]) -> None:
        self.change, self.before, self.after, self._in_words = change, change.before, change.after, in_words
        self.is_sound = not self.before.fault and not self.after.fault

    @cached_property
    def saved(self) -> list[str]:
        """The new entries and what a repair did to make room for them, or else what changed."""
        if not (new := self._new_entries() if self.change.added and self.is_sound else []):
            return told(self.change, self._in_words)
        repair = self.change.of_earlier_lines()
        return new + (told(repair, self._in_words) if any(repair.difference()) else [])

    @cached_property
    def headline(self) -> Sequence[str]:
        """The event of the evening."""
        return ()

    @cached_property
    def news(self) -> Sequence[str]:
        return ()

    @cached_property
    def lesser_news(self) -> Sequence[str]:
        """What a small screen may leave out."""
        return ()

    @cached_property
    def warnings(self) -> Sequence[str]:
        """About what was saved, and looks wrong all the same."""
        return ()

    @cached_property
    def remedies(self) -> Sequence[Remedy]:
        return ()

    @cached_property
    def next(self) -> Sequence[Part]:
        """Where the game stands, for a front end that does not show it anyway."""
        return ()

    def _new_entries(self) -> list[str]:
        return [words for line, words in self._in_words(self.after).items() if line >= self._first_new_line]

    @property
    def _first_new_line(self) -> int:
        return len(self.after.lines) - self.change.added + 1


def as_written(journal: Snapshot[G], first: int = 1) -> dict[int, str]:
    """For lines that a game has no words for, such as those that it cannot read."""
    return {number: text for number, text in enumerate(journal.public, 1) if number >= first and text.strip()}


def label_in_words(keyword: str, rest: str) -> str:
    """The set-up lines that every game has."""
    if keyword == "date":
        return _("Played on {date}.", date=day_in_words(date(rest)))
    if keyword == EVENT:
        return _("It is part of “{event}”.", event=rest)
    return _("The game is called “{title}”.", title=rest)


def gone_and_come(change: Change[G], in_words: InWords[G]) -> tuple[list[str], list[str]]:
    """A line that still says the same, as after a new comment, is in neither."""
    difference = change.difference()
    was, now = in_words(change.before) if difference.gone else {}, in_words(change.after) if difference.come else {}
    gone = [was[line] for line in difference.gone if line in was]
    come = [now[line] for line in difference.come if line in now]
    return [words for words in gone if words not in come], [words for words in come if words not in gone]


def told(change: Change[G], in_words: InWords[G]) -> list[str]:
    gone, come = gone_and_come(change, in_words)
    if gone and come:
        return [*(_("Now: {entry}", entry=new) for new in come), *(_("Before: {entry}", entry=old) for old in gone)]
    if gone or come:
        return [*(_("Removed: {entry}", entry=old) for old in gone), *(_("Added: {entry}", entry=new) for new in come)]
    if any(change.difference()):
        return [_("Saved. The game is as it was.")]
    return _replaced_in_secret(change, in_words) if change.writes else [_("Nothing changed.")]


def _replaced_in_secret(change: Change[G], in_words: InWords[G]) -> list[str]:
    """Nothing differs that may be shown. A splice starts and ends with a line that was written."""
    step, now = change.splice, in_words(change.after)
    ends = sorted({step.start + 1, step.start + len(step.new)} & now.keys())
    return [_("Replaced: {entry}", entry=now[line]) for line in ends] or [_("Saved. The game is as it was.")]


def renamed(old: str, new: str) -> str:
    return _("{old} is now called {new}, in every entry.", old=old, new=new) if old != new else _("Nothing changed.")


def before_the_offers(count: int) -> str:
    return ngettext(
        "This is not saved. If you entered it wrongly, correct it. If not, you can do this:",
        "This is not saved. If you entered it wrongly, correct it. If not, choose one of these, likeliest first:",
        count,
    )
