"""The saved games at a glance. Nothing is solved, and a journal is read as a game only if it is new or changed."""

import datetime
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from assistant.figures import day
from assistant.journal.encoding import decode
from assistant.journal.lines import split_lines
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal, located
from assistant.language import _
from assistant.remembering import digest_of, remember, remembered
from assistant.storage.bin import deleted
from assistant.storage.interface import DELETED, Storage


class Glance(NamedTuple):
    players: Sequence[str]
    progress: int
    """In the game's own unit, such as the round."""
    over: bool = False
    winners: Sequence[str] = ()
    points: int = 0
    date: str = ""
    """As in 2026-12-24, if the journal has one."""
    title: str = ""
    event: str = ""
    details: str = ""
    """What the game's season needs. As text, so that the list of games does not wait for it to be parsed."""


class Listed(NamedTuple):
    game: str
    name: str
    glance: Glance | Refusal
    stored_as: str
    """The title that the storage gives it."""

    @property
    def title(self) -> str:
        return (isinstance(self.glance, Glance) and self.glance.title) or self.stored_as

    @property
    def date(self) -> datetime.date | None:
        """The journal's own, or else one that starts its name."""
        written = self.glance.date if isinstance(self.glance, Glance) else ""
        with suppress(ValueError):
            return datetime.date.fromisoformat(written or self.stored_as[: len("2026-12-24")])
        return None

    @property
    def over(self) -> bool:
        return isinstance(self.glance, Glance) and self.glance.over

    def matches(self, search: str) -> bool:
        """Is each word of the search in its title, its event, its game, its players or its date?"""
        dates = [str(self.date), day(self.date)] if self.date else []
        known = fold(" ".join([self.title, self.event, self.stored_as, self.game, *self.players, *dates]))
        return all(word in known for word in fold(search).split())

    @property
    def players(self) -> Sequence[str]:
        return self.glance.players if isinstance(self.glance, Glance) else ()

    @property
    def event(self) -> str:
        return self.glance.event if isinstance(self.glance, Glance) else ""

    @property
    def summary(self) -> str:
        if isinstance(self.glance, Refusal):
            return _("Needs mending")
        state = import_module(f"assistant.{self.game}.glance").state(self.glance)
        return f"{', '.join(self.players)} – {state}"


def listed(storage: Storage, game: str, names: Sequence[str], *, note: str = "") -> list[Listed]:
    """`names` are all the game's saved journals: the glances of any others are forgotten."""
    note = note or f"glances/{game}"
    known = {key: Glance(*fields) for key, fields in remembered(storage, note).items()}
    seen, found = {}, []
    for name in names:
        try:
            key = digest_of(data := storage.read(name))
            seen[key] = known.get(key) or _glance(game, data)
            found.append(Listed(game, name, seen[key], storage.title(name)))
        except Refusal as refusal:
            refusal.file = name
            found.append(Listed(game, name, refusal, storage.title(name)))
    if seen.keys() != known.keys():
        remember(storage, note, seen)
    return found


def listed_afresh(storage: Storage, game: str, names: Sequence[str]) -> list[Listed]:
    """For journals anywhere. Nothing is remembered of them."""

    def glance(name: str) -> Glance | Refusal:
        try:
            with located(file=name):
                return _glance(game, storage.read(name))
        except Refusal as refusal:
            return refusal

    return [Listed(game, name, glance(name), storage.title(name)) for name in names]


def _glance(game: str, data: bytes) -> Glance:
    seen: Glance = import_module(f"assistant.{game}.glance").glance(split_lines(decode(data)))
    return seen


def latest_first(storage: Storage, games: Iterable[Listed]) -> list[Listed]:
    """By the day on which they were played: copying an old game in must not put it on top. Undated ones come last."""
    return sorted(games, key=lambda e: (e.date or datetime.date.min, storage.changed_at(e.name) or 0), reverse=True)


def listed_from_the_bin(storage: Storage, game: str) -> list[Listed]:
    return listed(storage, game, deleted(storage, game), note=f"glances/{game}{DELETED}")
