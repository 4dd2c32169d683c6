"""What becomes of a saved game when another copy of it arrives."""

from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from assistant.journal.copies import Copy
from assistant.journal.set_up import restated
from assistant.play import Play
from assistant.saved.keeping import put_in_place
from assistant.saved.likeness import Likeness, Pair, Traits
from assistant.saved.naming import safe_title


class Arriving(NamedTuple):
    game: str
    title: str
    """For its file, if it is new. Without one it goes by its date."""
    data: bytes
    sheet: str | None = None
    """The title of the spreadsheet from which it has just been read."""
    exported: str = ""
    """If this program wrote that spreadsheet: the digest of the scores that it had then."""


class Fate(Enum):
    NEW = auto()
    KNOWN = auto()
    COMPLETED = auto()
    """It was known, and gives the saved game a date, a title or an event."""
    OLDER = auto()
    REPLACED = auto()
    """It continues or corrects the saved game."""
    UNDECIDED = auto()
    """Both have changed. It waits in the bin."""
    DELETED = auto()
    """It is in the bin, and stays there."""


def is_from_that_sheet(saved: Traits, arriving: Arriving) -> bool:
    """An imported game without a date is stored under the title of its sheet."""
    return bool(saved.seen.imported and arriving.sheet) and saved.entry.stored_as.startswith(
        safe_title(arriving.sheet or "")
    )


class Meeting:
    def __init__(self, play: Play[Any], saved: Traits, arriving: Arriving, journal: Traits) -> None:
        self._play, self._arriving, self._pair = play, arriving, Pair(saved, journal)
        self._saved, self._journal = saved, journal
        self._mine, self._theirs = play.copy, Copy.read(play.format, arriving.data)
        if not play.journal.fault and not self._theirs.journal.fault:
            self._theirs = replace(self._theirs, journal=play.with_my_secrets(self._theirs.journal))
        self._is_a_sheet = arriving.sheet is not None
        if self._is_a_sheet:
            identity = self._mine.stamp.or_that_of(self._mine.journal.public)
            self._theirs = replace(self._theirs, stamp=identity._replace(struck=self._theirs.stamp.struck))

    @property
    def data(self) -> bytes:
        """Of the copy that arrives."""
        return self._theirs.data if self._is_a_sheet else self._arriving.data

    @cached_property
    def fate(self) -> Fate:
        mine, theirs = self._mine, self._theirs
        if theirs.says_the_same_as(mine):
            return Fate.KNOWN
        has_no_more_bids = self._saved.seen.over or self._saved.seen.scores == self._journal.seen.scores
        if self._is_a_sheet and has_no_more_bids and self._sheet_adds_no_score:
            return self._known_or_completed
        if mine.follows(theirs):
            # A sheet that has its earlier score again may be an old file, or may have been put right.
            return Fate.UNDECIDED if self._is_a_sheet and self._saved.seen.is_as_imported else Fate.OLDER
        if theirs.follows(mine):
            return Fate.REPLACED
        if self._holds_only_a_draw:
            return Fate.REPLACED
        if self._pair.likeness is Likeness.UNBEGUN and not self._pair.have_one_stamp:
            return Fate.NEW
        return self._fate_by_the_scores

    @property
    def _holds_only_a_draw(self) -> bool:
        """The saved game is a tournament's table, whose seats the organiser may have changed since."""
        return self._saved.seen.is_a_table and self._pair.have_one_stamp and not self._play.has_begun

    @property
    def _fate_by_the_scores(self) -> Fate:
        """A sheet holds less than a journal. What is as it was imported gives way to whatever has all its scores."""
        if self._sheet_adds_no_score:
            return self._known_or_completed
        if self._saved.seen.is_as_imported and Pair(self._journal, self._saved).one_has_all_the_scores:
            return Fate.REPLACED
        if self._saved.seen.imported and self._saved.seen.imported == self._journal.seen.imported:
            if self._journal.seen.is_as_imported:
                return Fate.OLDER
            return Fate.REPLACED if self._saved.seen.is_as_imported else Fate.UNDECIDED
        return Fate.REPLACED if self._is_a_sheet and self._sheet_was_mended else Fate.UNDECIDED

    @property
    def _sheet_adds_no_score(self) -> bool:
        return self._journal.seen.is_as_imported and self._pair.one_has_all_the_scores

    @property
    def _sheet_was_mended(self) -> bool:
        """And the saved game was not. Rounds never give way to final scores without a question."""
        ours, theirs = self._saved.seen, self._journal.seen
        if self._arriving.exported:
            return self._arriving.exported == ours.scores
        if not self._saved.seen.is_as_imported or (ours.moves and not theirs.moves):
            return False
        # Another file with one result may as well hold the evening's next game.
        is_one_of_several = self._arriving.title != self._arriving.sheet
        most_agree = is_one_of_several and 2 * self._pair.agreeing_totals > len(ours.players)
        is_sure = self._pair.likeness is not Likeness.NEARLY_THE_RESULT or self._pair.have_one_stamp or most_agree
        return is_sure or is_from_that_sheet(self._saved, self._arriving)

    @property
    def _known_or_completed(self) -> Fate:
        return Fate.COMPLETED if self._labels_to_take else Fate.KNOWN

    @cached_property
    def _labels_to_take(self) -> dict[str, list[str]]:
        """A title or an event that the game has already stays. A date that was imported may have been misread."""
        taken = self._theirs.labels_missing_in(self._mine)
        ours, theirs = self._saved.seen, self._journal.seen
        is_read_anew = self._is_a_sheet and ours.is_as_imported and ours.imported != theirs.imported
        if is_read_anew and theirs.date not in ("", ours.date):
            taken["date"] = [f"date {theirs.date}"]
        return taken

    def carry_out(self) -> None:
        if self.fate is Fate.COMPLETED:
            self._play.change(lambda journal: restated(journal.lines, journal.set_up_lines, self._labels_to_take))
        elif self.fate is Fate.REPLACED and self._holds_only_a_draw:
            self._play.become(self._theirs.in_place_of(self._mine))
        elif self.fate is Fate.REPLACED:
            put_in_place(self._play, self._theirs)
        elif self.fate is Fate.KNOWN and self._theirs.says_the_same_as(self._mine) and not self._is_a_sheet:
            self._play.become(self._mine.in_place_of(self._theirs))
