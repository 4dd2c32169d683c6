"""The one way in for games from elsewhere: from a file, a backup, a spreadsheet, a link or a code."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.journal.refusal import Refusal
from assistant.saved.keeping import Choices, Shelf, choosing, is_among, play_of, set_aside
from assistant.saved.likeness import Traits
from assistant.saved.listing import listed_ahead
from assistant.saved.matching import matches
from assistant.saved.meeting import Arriving, Fate, Meeting
from assistant.saved.naming import NewJournals
from assistant.storage.interface import Storage


class Arrival(NamedTuple):
    game: str
    fate: Fate
    name: str
    """Of the saved game, or of the deleted one."""
    was: str = ""
    """How that game stood before."""
    was_over: bool = False


def take_in(storage: Storage, together: Sequence[Arriving]) -> Iterator[Arrival]:
    """Each as soon as it is stored. What comes together is not compared: its sender had each as a game."""
    with storage.all_locked():
        for game in dict.fromkeys(each.game for each in together):
            storage.keep_current(game)
            with choosing(storage, game) as choices:
                yield from _Door(storage, game, choices).take([each for each in together if each.game == game])


class _Door:
    def __init__(self, storage: Storage, game: str, choices: Choices) -> None:
        self.storage, self.game, self.choices = storage, game, choices
        self.shelf, self.new = Shelf(storage, game), NewJournals(storage)
        self.deleted = self.shelf.deleted

    def take(self, together: Sequence[Arriving]) -> Iterator[Arrival]:
        if not (self.shelf.saved or self.deleted or self.choices.gone) and all(each.title for each in together):
            # On a new phone nothing need be read.
            yield from (Arrival(self.game, Fate.NEW, self.new.create(self.game, e.title, e.data)) for e in together)
            return
        entries = listed_ahead(self.storage, self.game, [each.data for each in together])
        theirs = {Traits(entry, self.shelf.people): each for entry, each in zip(entries, together, strict=True)}
        found = matches([*self.shelf.saved, *self.deleted], theirs)
        for journal, arriving in theirs.items():
            match = found.get(journal)
            arrival = Arrival(self.game, *self._take_one(arriving, journal, match))
            yield arrival._replace(was=match.entry.state, was_over=match.seen.over) if match else arrival

    def _take_one(self, arriving: Arriving, journal: Traits, match: Traits | None) -> tuple[Fate, str]:
        title = arriving.title or journal.seen.date
        if match and self.storage.read(match.entry.name) == arriving.data:
            return Fate.DELETED if match in self.deleted else Fate.KNOWN, match.entry.name
        if not match or not (meeting := self._meeting(match, arriving, journal)):
            if not is_among(journal, self.choices.gone):
                return Fate.NEW, self.new.create(self.game, title, arriving.data)
            return Fate.DELETED, set_aside(self.storage, self.game, title, arriving.data)
        name = match.entry.name
        if match in self.deleted:
            is_news = meeting.fate in (Fate.REPLACED, Fate.UNDECIDED)
            return Fate.DELETED, self._into_the_bin(meeting.data, journal, title) if is_news else name
        if meeting.fate is Fate.UNDECIDED:
            self.choices.undecided[self._into_the_bin(meeting.data, journal, f"{match.entry.stored_as}-copy")] = name
        meeting.carry_out()
        return meeting.fate, name

    def _meeting(self, match: Traits, arriving: Arriving, journal: Traits) -> Meeting | None:
        """None if they turn out to be two games, or the saved one cannot be opened."""
        try:
            meeting = Meeting(play_of(self.game)(self.storage, match.entry.name), match, arriving, journal)
        except Refusal:
            return None
        return None if meeting.fate is Fate.NEW else meeting

    def _into_the_bin(self, data: bytes, journal: Traits, title: str) -> str:
        """Once, however often it comes."""
        there = (each.entry.name for each in self.shelf.binned if each.seen.moves == journal.seen.moves)
        known = next((name for name in there if self.storage.read(name) == data), None)
        return known or set_aside(self.storage, self.game, title, data)
