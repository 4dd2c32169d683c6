"""What playing is in every game: starting, entering, correcting, and taking a remedy.

Each game's `play` builds on this, and is the one door for the commands, the prompt and the page. A change that is
saved comes back as an `Outcome`. One that is not raises a `Refusal`, whose remedies say what can be done instead.
"""

import datetime
import hashlib
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, Protocol, Self, TypeVar

from assistant.games import GAMES, title
from assistant.journal.changes import Breaks, Change, Draft, Rewrite
from assistant.journal.copies import Copy
from assistant.journal.encoding import encode
from assistant.journal.lines import first_word, meaningful
from assistant.journal.refusal import Refusal, Remedy, See, Stale, Way, before_any_journal
from assistant.journal.set_up import TITLE, label_lines, restated
from assistant.journal.snapshot import Format, G, Snapshot
from assistant.journal.stamp import Stamp, with_stamp, without_stamp
from assistant.journal.undo import digest
from assistant.outcome import Outcome, as_written
from assistant.saved.listing import listed_afresh
from assistant.saved.play_logs import Logged, link_to_bg_stats
from assistant.storage.interface import Storage
from assistant.storage.store import Store
from assistant.words.figures import day
from assistant.words.report import Postcard

P = TypeVar("P")

# Enough for everyone at a full table to have bid, and to have changed their mind.
MOST_PASSED_OVER = 20

Drafter = Callable[[Snapshot[G]], Draft | Rewrite]
"""It is called with the journal as it is once no one else can write."""


WaysOut = Sequence[tuple[Way, Draft | Rewrite]]


class At(Enum):
    """Where a game is being played."""

    COMMAND = auto()
    """Or a pipe. Nobody may be there to answer."""
    PROMPT = auto()
    PHONE = auto()
    GUEST = auto()
    """Guests act at the same time as each other."""

    @property
    def is_attended(self) -> bool:
        """Someone is looking at the game. A change is then for the journal as it was last read, and no other."""
        return self in (At.PROMPT, At.PHONE)


class Opening(Protocol):
    """What was chosen for a new game."""

    def lines(self, today: datetime.date) -> list[str]: ...


@dataclass(frozen=True)
class Started(Generic[P]):
    play: P
    not_current: Refusal | None = None
    """Why the new game did not become the current one. It is saved all the same."""


@dataclass(frozen=True)
class Offer(Remedy):
    """A remedy that the game can carry out, together with what was refused, as one change."""

    what: Way
    draft: Draft | Rewrite
    version: str
    """Of the journal that it was drafted for."""


@dataclass(frozen=True)
class Undoable(Generic[G]):
    """What an undo or a redo would do."""

    change: Change[G]
    place: int
    """In the history."""
    later: int = 0
    """How many changes have come since."""

    @property
    def key(self) -> str:
        """By which it is asked for. It stays the same while entries are added."""
        (gone, come), before, after = self.change.difference(), self.change.before, self.change.after
        lines = [*(before.public[line - 1] for line in gone), "", *(after.public[line - 1] for line in come)]
        return digest([str(self.place), *lines])[:16]


def offered(refusal: Refusal) -> list[str]:
    """What each of the refusal's offers would do, in their order. Any further lines say what follows from it."""
    return [offer.what.words() for offer in offers(refusal)]


def offers(refusal: Refusal) -> list[Offer]:
    return [remedy for remedy in refusal.remedies if isinstance(remedy, Offer)]


class Play(Generic[G]):
    """One journal being changed."""

    format: Format[G]
    settings: Sequence[str] = ()
    """The names of this game's settings in the storage."""
    reserved_names: Sequence[str] = ()
    """No player can have them."""

    def __init__(self, storage: Storage, name: str, at: At = At.COMMAND) -> None:
        self.storage, self.name, self.at = storage, name, at
        self._store = Store(storage, name, self.format)

    @classmethod
    def start(cls, storage: Storage, opening: Opening, name: str | None = None) -> Started[Self]:
        return cls.create(storage, opening.lines(datetime.date.today()), name)

    @classmethod
    def create(cls, storage: Storage, lines: Sequence[str], name: str | None = None) -> Started[Self]:
        """Save a new journal. Without a name it is called after today, and becomes the current game."""
        with before_any_journal():
            cls.format.replay(lines)
        lines, stamp = without_stamp(lines)
        data = encode(with_stamp(lines, stamp if stamp.identity else Stamp.new()))
        if name:
            storage.create(name, data)
        play = cls(storage, name or storage.create_titled(cls.format.game, str(datetime.date.today()), data))
        if storage.note(play._rematch_note):  # Of an earlier game that had this name.
            storage.try_to_keep_note(play._rematch_note, b"")
        return Started(play) if name else play.made_current()

    def made_current(self) -> Started[Self]:
        try:
            self.storage.choose(self.format.game, self.name)
        except Refusal as refusal:
            return Started(self, None if self.storage.is_current(self.format.game, self.name) else refusal)
        return Started(self)

    @property
    def journal(self) -> Snapshot[G]:
        return self._store.journal

    @property
    def game(self) -> G:
        """A faulty journal has none: this raises its fault."""
        return self.journal.game

    @property
    def version(self) -> str:
        """It changes whenever what a player may see does, and tells nothing of a secret."""
        return digest(self.journal.public)

    @property
    def over(self) -> bool:
        """A faulty journal is not over: it waits to be mended."""
        return False

    @property
    def has_begun(self) -> bool:
        """Could it hold anything that was played?"""
        return True

    @property
    def given_title(self) -> str:
        """What the players have called the game, if anything."""
        stated = [] if self.journal.fault else [first_word(line.text) for line in self.journal.set_up_lines]
        return next((rest for keyword, rest in stated if keyword == TITLE), "")

    @property
    def title(self) -> str:
        return self.given_title or self.storage.title(self.name)

    @staticmethod
    def in_words(journal: Snapshot[G]) -> Mapping[int, str]:
        """By number, each line that means something to a player. No secret is among them."""
        return as_written(journal)

    def marks(self) -> dict[int, str]:
        """By line, what an entry is known by when other lines come and go."""
        return {line: digest([text])[:12] for line, text in enumerate(self.journal.public, 1)}

    def find_line(self, mark: str, near: int) -> int:
        """Where the entry with this mark is now."""
        if not (lines := [line for line, other in self.marks().items() if other == mark]):
            raise Refusal("That entry has been changed or removed meanwhile.").remedied_by(See("log"))
        return min(lines, key=lambda line: abs(line - near))

    def check_no_secrets(self) -> None:
        """Before the whole file is handed to someone."""
        if not self.over and self.journal.public != list(self.journal.lines):
            raise Refusal(
                "The game {title} holds bids that are still secret. Finish its round first.", title=self.title
            )

    @property
    def copy(self) -> Copy[G]:
        return self._store.copy

    @property
    def data(self) -> bytes:
        """The whole file, secrets and all."""
        return self._store.data

    def become(self, copy: Copy[G]) -> None:
        self._store.become(copy)

    def to_send(self, *, with_my_cards: bool = True) -> Copy[G]:
        """For another phone. A game takes out what must not travel."""
        return self.copy

    def with_my_secrets(self, other: Snapshot[G]) -> Snapshot[G]:
        """Another copy of this game, with what this one did not send along, as far as that still fits."""
        return other

    def before_sending(self) -> list[str]:
        """What the sender should know of that copy."""
        return []

    @property
    def has_my_cards(self) -> bool:
        """Does it hold something that only I know, and that it can be sent without?"""
        return False

    def reload(self) -> bool:
        """Follow what a command, the page or an editor has written; True if anything was."""
        return self._store.reload()

    def catch_up(self) -> Outcome[G] | None:
        """Like `reload`, with what has changed."""
        before = self.journal
        return self._outcome(Change(before, self.journal)) if self.reload() else None

    def add(self, text: str, *, force: bool = False, offer: int | None = None) -> Outcome[G]:
        """Add a line as it is written. Should it be refused, take the offer with this number, from 1."""
        return self.change(lambda journal: Draft(entries=[text]), force=force, offer=offer)

    def set_title(self, typed: str) -> Outcome[G]:
        return self.set_label(TITLE, typed)

    def set_label(self, keyword: str, typed: str) -> Outcome[G]:
        """The title or the event. An empty one takes it away."""
        wanted = {keyword: label_lines(keyword, typed)}
        return self.change(lambda journal: restated(journal.lines, journal.set_up_lines, wanted))

    def find_player(self, typed: str) -> str:
        raise NotImplementedError

    def rename(self, player: str, name: str) -> Outcome[G]:
        """In the set-up and in every entry. Entries are rewritten as what they mean, so a card keeps its name."""
        raise NotImplementedError

    @staticmethod
    def of_a_logged_play(logged: Logged) -> tuple[list[str], list[str]]:
        """The journal of a play from another program's log, and what to say of it. No lines, if it has no result."""
        raise NotImplementedError

    @staticmethod
    def of_a_table(players: Sequence[str], event: str, title: str) -> list[str]:
        """The first lines of the game at a tournament's table, where the last player deals first."""
        raise NotImplementedError

    def set_the_table(self, lines: Sequence[str]) -> None:
        """With those of `of_a_table`, after another draw. No undo brings the old one back. What has begun stays."""
        self.change(lambda journal: Draft() if self.has_begun else Rewrite(list(lines)), force=True)
        if not self.has_begun:
            self._store.forget_the_history()

    def count_for_a_table(self, event: str, title: str) -> None:
        """Make a finished game one of a tournament, as if it had been started from `of_a_table`."""
        raise NotImplementedError

    def link_to_bg_stats(self) -> str:
        seen = listed_afresh(self.storage, self.format.game, [self.name])[0].known
        return link_to_bg_stats(self.format.game, seen, *self._places_and_points())

    def _places_and_points(self) -> tuple[Mapping[str, int], Mapping[str, int]]:
        """By player."""
        raise NotImplementedError

    def rematch(self) -> Opening:
        """For another game at this table, with the same options."""
        raise NotImplementedError

    def goes_on_in(self, rematch: "Play[G]") -> None:
        """Whoever follows this game from another device then follows that one."""
        self.storage.try_to_keep_note(
            self._rematch_note, os.fsencode(f"{self.version} {self.storage.identity(rematch.name)}")
        )

    def next_game(self) -> str | None:
        """The name of its rematch, unless the table has come back to this game."""
        version, _space, name = os.fsdecode(self.storage.note(self._rematch_note) or b"").partition(" ")
        if not name or self.storage.changed_at(name) is None:
            return None
        is_left = self.storage.changed_at(self.name) is None or self.over or self.version == version
        return name if is_left else None

    @property
    def _rematch_note(self) -> str:
        return f"rematches/{hashlib.sha256(os.fsencode(self.storage.identity(self.name))).hexdigest()[:16]}"

    def postcard(self) -> Postcard:
        """The result, or how the game stands, to send to the group. It tells no secret."""
        raise NotImplementedError

    def _dated_title(self, date: datetime.date | None, event: str) -> tuple[str, str]:
        return title(self.format.game), " · ".join(filter(None, [event, self.given_title, day(date) if date else ""]))

    def end(self) -> Outcome[G]:
        return self.add("end")

    def edit(self, line: int, text: str, *, force: bool = False, offer: int | None = None) -> Outcome[G]:
        names_the_game = not self.journal.fault and line == meaningful(self.journal.lines)[0].number
        if names_the_game and first_word(text)[0] not in GAMES:
            raise Refusal("Line {line} is no entry: it names the game.", line=line).remedied_by(See("log"))
        return self.change(lambda journal: Draft({line: text}), force=force, offer=offer)

    def drop(self, line: int, *, force: bool = False, offer: int | None = None) -> Outcome[G]:
        return self.change(lambda journal: Draft({line: None}), force=force, offer=offer)

    def undo(self, key: str | None = None) -> Outcome[G]:
        """Take back the last change; or the step with this key, even if a few entries have come since."""
        if key is None:
            return self._outcome(self._store.undo(expect=self._expected))
        if not (step := next((step for step in self.undoable() if step.key == key), None)):
            raise Refusal("That can no longer be undone, because the game has changed meanwhile.")
        return self._outcome(self._store.undo(expect=self.journal.version, later=step.later))

    def redo(self, key: str | None = None) -> Outcome[G]:
        if key is not None and key != ((step := self.redoable()) and step.key):
            raise Stale
        return self._outcome(self._store.redo(expect=self._expected))

    def undoable(self) -> Iterator[Undoable[G]]:
        """The last change, then those just before it that could be taken back while the later ones stay."""
        history = self._store.history
        for later in range(MOST_PASSED_OVER + 1):
            if reordered := history.with_last(later):
                change = Change.by(reordered.done[-1].backwards(), self.journal)
                if not later or not (change.after.fault or self._tells_a_secret(change)):
                    yield Undoable(change, len(history.done) - later, later)

    def redoable(self) -> Undoable[G] | None:
        history = self._store.history
        return Undoable(Change.by(history.undone[-1], self.journal), len(history.done)) if history.undone else None

    def take(self, offer: Offer) -> Outcome[G]:
        return self._outcome(self._store.change(lambda journal: offer.draft, expect=offer.version))

    def change(self, draft: Drafter[G], *, force: bool = False, offer: int | None = None, by: str = "") -> Outcome[G]:
        """`by` marks a change that comes from a player's own device."""
        try:
            return self._outcome(
                self._store.change(self._vetted(draft, force=force), expect=self._expected, force=force, by=by)
            )
        except Refusal as refusal:
            if isinstance(refusal, Breaks):
                refusal.values["entry"] = self.in_words(self.journal).get(refusal.broken, refusal.values["entry"])
            ways_out = [] if self.journal.fault else self._ways_out(refusal, draft)
            offered = [Offer(what, way, self.journal.version) for what, way in ways_out]
            if offer is None or not offered:
                refusal.remedied_by(*offered)
                raise
        if not 1 <= offer <= len(offered):
            raise Refusal("There is no repair {number}: the last is {last}.", number=offer, last=len(offered))
        return self.take(offered[offer - 1])

    def _outcome(self, change: Change[G]) -> Outcome[G]:
        return Outcome(change, self.in_words)

    def _vetted(self, draft: Drafter[G], *, force: bool) -> Drafter[G]:
        """A game may refuse more than what leaves its journal faulty."""
        return draft

    def _tells_a_secret(self, change: Change[G]) -> bool:
        return False

    def _ways_out(self, refusal: Refusal, draft: Drafter[G]) -> WaysOut:
        """Changes to a sound journal that would let the refused draft stand, each with the draft in it."""
        return []

    @property
    def _expected(self) -> str | None:
        return self.journal.version if self.at.is_attended else None
