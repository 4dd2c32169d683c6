"""A summary of each saved game. Nothing is solved, and a journal is read as a game only if it is new or changed."""

import datetime
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from assistant.journal.encoding import decode_our_own
from assistant.journal.lines import split_lines
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal, located
from assistant.journal.stamp import Stamp, without_stamp
from assistant.saved.remembered import Summary, digest_of, remember, remembered
from assistant.season.people import People
from assistant.storage.bin import deleted
from assistant.storage.interface import DELETED, Storage
from assistant.storage.late_stamps import LateStamps
from assistant.words.figures import day, day_in_words
from assistant.words.language import _


class Listed(NamedTuple):
    game: str
    name: str
    summary: Summary | Refusal
    stored_as: str
    """The title that the storage gives it."""
    data: bytes = b""
    """Only of a journal that needs mending."""

    @property
    def known(self) -> Summary:
        """Of a journal that needs mending, only its identity."""
        if isinstance(self.summary, Summary):
            return self.summary
        with suppress(Refusal):
            lines, stamp = without_stamp(split_lines(decode_our_own(self.data)))
            return _stamped(Summary((), 0), stamp, lines)
        return Summary((), 0)

    @property
    def title(self) -> str:
        return self.known.title or self.stored_as

    @property
    def date(self) -> datetime.date | None:
        """The journal's own, or else one that starts its name."""
        with suppress(ValueError):
            return datetime.date.fromisoformat(self.known.date or self.stored_as[: len("2026-12-24")])
        return None

    def matches(self, search: str, people: People) -> bool:
        """Is each word of the search in its title, its event, its game, its date or any name of its players?"""
        names = [name for player in self.known.players for name in people.names_of(player)]
        dates = [str(self.date), day(self.date), day_in_words(self.date)] if self.date else []
        words = fold(" ".join([self.title, self.known.event, self.stored_as, self.game, *names, *dates]))
        return all(word in words for word in fold(search).split())

    @property
    def called(self) -> str:
        """As its players know it. Only a journal that cannot be read goes by the name of its file."""
        return self.known.title or ", ".join(self.known.players) or self.stored_as

    @property
    def told(self) -> str:
        """Among other games."""
        return f"{self.called} ({day_in_words(self.date)})" if self.date else self.called

    @property
    def whose(self) -> str:
        return _("Notes by {player}", player=self.known.logger) if self.known.logger else _("An onlooker's notes")

    @property
    def state(self) -> str:
        if isinstance(self.summary, Refusal):
            return _("Needs mending")
        return str(import_module(f"assistant.{self.game}.summary").state(self.summary))

    @property
    def description(self) -> str:
        return " – ".join(filter(None, [", ".join(self.known.players), self.state]))


def listed(
    storage: Storage, game: str, names: Sequence[str], *, note: str = "", most_to_read: int | None = None
) -> list[Listed]:
    """`names` are all the game's saved journals, the latest last: the summaries of any others are forgotten.

    Of those that are new or changed, any beyond the latest `most_to_read` are left out.
    """
    note = note or game
    known = {key: Summary(*fields) for key, fields in remembered(storage, note).items()}
    seen, found, stamps, read = {}, [], LateStamps(storage), 0
    for name in reversed(names):
        data = b""
        try:
            key = digest_of(data := storage.read(name))
            if key not in known and read == most_to_read:
                continue
            seen[key] = known.get(key) or summary_of(game, data)
            read += key not in known
            found.append(Listed(game, name, _with_its_late_stamp(seen[key], stamps, data), storage.title(name)))
        except Refusal as refusal:
            refusal.file = name
            found.append(Listed(game, name, refusal, storage.title(name), data))
    if seen.keys() != known.keys():
        remember(storage, note, seen)
    return found[::-1]


def listed_ahead(storage: Storage, game: str, journals: Sequence[bytes]) -> list[Listed]:
    """For journals that are about to be saved, and have no name yet. The next list need not read them again."""
    known, found = remembered(storage, game), []
    for data in journals:
        try:
            key = digest_of(data)
            known[key] = Summary(*known[key]) if key in known else summary_of(game, data)
            found.append(Listed(game, "", known[key], ""))
        except Refusal as refusal:
            found.append(Listed(game, "", refusal, "", data))
    remember(storage, game, known)
    return found


def listed_afresh(storage: Storage, game: str, names: Sequence[str]) -> list[Listed]:
    """For journals anywhere. Nothing is remembered of them."""
    stamps = LateStamps(storage)

    def summary(name: str) -> Summary | Refusal:
        try:
            with located(file=name):
                return _with_its_late_stamp(summary_of(game, data := storage.read(name)), stamps, data)
        except Refusal as refusal:
            return refusal

    return [Listed(game, name, summary(name), storage.title(name)) for name in names]


def summary_of(game: str, data: bytes) -> Summary:
    lines, stamp = without_stamp(split_lines(decode_our_own(data)))
    seen: Summary = import_module(f"assistant.{game}.summary").summary(lines)
    # As it will be remembered, with lists for tuples, so that summaries can be compared.
    return Summary(*json.loads(json.dumps(_stamped(seen, stamp, lines))))


def _with_its_late_stamp(seen: Summary, stamps: LateStamps, data: bytes) -> Summary:
    return seen if seen.is_stamped or not (stamp := stamps.of(data)).identity else _stamped(seen, stamp, ())


def _stamped(seen: Summary, stamp: Stamp, lines: Sequence[str]) -> Summary:
    seen, stamp = seen._replace(is_stamped=bool(stamp.identity)), stamp.or_that_of(lines)
    return seen._replace(identity=stamp.identity, is_late=stamp.is_late, corrections=len(stamp.struck))


def latest_first(storage: Storage, games: Iterable[Listed]) -> list[Listed]:
    """By the day on which they were played: copying an old game in must not put it on top. Undated ones come last."""
    return sorted(games, key=lambda e: (e.date or datetime.date.min, storage.changed_at(e.name) or 0), reverse=True)


def listed_from_the_bin(storage: Storage, game: str) -> list[Listed]:
    return listed(storage, game, deleted(storage, game), note=game + DELETED)
