"""What a change to a journal did, in a player's words."""

from collections.abc import Callable, Mapping

from assistant.journal.changes import Change
from assistant.journal.snapshot import G, Snapshot
from assistant.language import _, ngettext

InWords = Callable[[Snapshot[G]], Mapping[int, str]]
"""By number, each line of a journal that means something to a player."""


def as_written(journal: Snapshot[G], first: int = 1) -> dict[int, str]:
    """For lines that a game has no words for, such as those that it cannot read."""
    return {number: text for number, text in enumerate(journal.public, 1) if number >= first and text.strip()}


def gone_and_come(change: Change[G], in_words: InWords[G]) -> tuple[list[str], list[str]]:
    """A line that still says the same, as after a new comment, is in neither."""
    difference = change.difference()
    was, now = in_words(change.before) if difference.gone else {}, in_words(change.after) if difference.come else {}
    gone = [was[line] for line in difference.gone if line in was]
    come = [now[line] for line in difference.come if line in now]
    return [words for words in gone if words not in come], [words for words in come if words not in gone]


def before_the_offers(count: int) -> str:
    return ngettext(
        "This is not saved. If you entered it wrongly, correct it. If not, you can do this:",
        "This is not saved. If you entered it wrongly, correct it. If not, choose one of these, likeliest first:",
        count,
    )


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
