"""The tournaments in a list, and deleting them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from assistant.journal.refusal import Refusal
from assistant.saved.listing import Listed
from assistant.season.tournament import words
from assistant.season.tournament.night import Night
from assistant.season.tournament.saved import plan_of, saved_games
from assistant.season.tournament.text import KIND
from assistant.storage import bin
from assistant.storage.interface import DELETED, Storage
from assistant.words.language import _


class Kept(NamedTuple):
    name: str
    """In the storage."""
    title: str
    night: Night | None
    """None if it cannot be read."""

    @property
    def is_deleted(self) -> bool:
        return self.name.endswith(DELETED)

    @property
    def is_running(self) -> bool:
        return self.night is not None and not self.night.is_over

    @property
    def state(self) -> str:
        if self.is_deleted:
            return _("Deleted")
        return words.state(self.night) if self.night else _("Needs mending")


def listed(storage: Storage, games: Sequence[Listed] | None = None) -> list[Kept]:
    """The one that was changed last comes first. `games` are the saved ones, if they are at hand."""
    names = storage.saved_games(KIND)[::-1]
    games = saved_games(storage) if names and games is None else games
    return [_kept(storage, name, games or ()) for name in names]


def deleted(storage: Storage) -> list[Kept]:
    return [_kept(storage, name, ()) for name in bin.deleted(storage, KIND)]


def _kept(storage: Storage, name: str, games: Sequence[Listed]) -> Kept:
    with suppress(Refusal):
        night = Night(plan_of(storage, name), games)
        return Kept(name, night.name, night)
    return Kept(name, storage.title(name), None)


def delete(storage: Storage, kept: Kept) -> str:
    with storage.all_locked():
        if not kept.is_deleted:
            bin.delete(storage, KIND, kept.name)
    return _("The tournament “{name}” is deleted, and can be brought back. Its games stay.", name=kept.title)


def brought_back(storage: Storage, kept: Kept) -> str:
    """Its name among the saved ones. Another copy of a saved tournament changes places with that."""
    if not kept.is_deleted:
        return kept.name
    with storage.all_locked():
        for other in listed(storage, ()):
            if kept.night and other.night and other.night.plan.identity == kept.night.plan.identity:
                bin.delete(storage, KIND, other.name)
        return bin.bring_back(storage, KIND, kept.name)
