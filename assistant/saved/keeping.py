"""Which copy of a game is kept. The one that loses goes to the deleted games, from where it can come back."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from importlib import import_module
from typing import Any

from assistant.journal.copies import Copy
from assistant.journal.refusal import Refusal
from assistant.journal.stamp import Stamp
from assistant.play import Play
from assistant.saved.likeness import Pair, Traits
from assistant.saved.listing import Listed, listed, listed_from_the_bin
from assistant.saved.naming import NewJournals
from assistant.season.people import people_or_none
from assistant.storage import bin
from assistant.storage.interface import DELETED, Storage


def play_of(game: str) -> type[Play[Any]]:
    play: type[Play[Any]] = import_module(f"assistant.{game}.play").PLAY
    return play


@dataclass
class Choices:
    """What is still to be chosen about one game's journals, and what was. No game is lost with it."""

    undecided: dict[str, str] = field(default_factory=dict)
    """Copies in the bin, each with the saved game from which it differs."""
    deleted_elsewhere: list[str] = field(default_factory=list)
    """The identities of saved games that a backup has as deleted."""
    kept: list[str] = field(default_factory=list)
    """Of games that stay, whoever else has deleted them; and of pairs that are two games, however alike."""
    gone: list[str] = field(default_factory=list)
    """Of games that were deleted for good, and the digests of their scores."""

    @staticmethod
    def of(storage: Storage, game: str) -> "Choices":
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            stored = Choices(**json.loads(storage.note(storage.choices_note(game)) or b""))
            undecided = {str(copy): str(saved) for copy, saved in stored.undecided.items()}
            return Choices(
                undecided, *([*map(str, each)] for each in (stored.deleted_elsewhere, stored.kept, stored.gone))
            )
        return Choices()


@contextmanager
def choosing(storage: Storage, game: str) -> Iterator[Choices]:
    choices = Choices.of(storage, game)
    before = asdict(choices)
    try:
        yield choices
    finally:
        if asdict(choices) != before:
            storage.try_to_keep_note(storage.choices_note(game), json.dumps(asdict(choices)).encode())


class Shelf:
    """One game's journals as they are now: those that are saved, and those in the bin."""

    def __init__(self, storage: Storage, game: str) -> None:
        self.storage, self.game = storage, game
        self.people, self.choices = people_or_none(storage), Choices.of(storage, game)
        self.saved = [Traits(entry, self.people) for entry in listed(storage, game, storage.saved_games(game))]
        self.binned = [Traits(entry, self.people) for entry in listed_from_the_bin(storage, game)]
        self._by_name = {each.entry.name: each for each in self.saved}
        self._by_key: dict[str, list[Traits]] = {}
        for each in self.saved:
            for key in (each.seen.identity, each.seen.date):
                self._by_key.setdefault(key, []).append(each)

    def saved_copy_of(self, binned: Traits) -> Listed | None:
        if saved := self._by_name.get(self.choices.undecided.get(binned.entry.name, "")):
            return saved.entry
        near = [*self._by_key.get(binned.seen.identity, ()), *self._by_key.get(binned.seen.date, ())]
        return next((saved.entry for saved in near if Pair(saved, binned).are_copies), None)

    @property
    def deleted(self) -> list[Traits]:
        """Games, as opposed to copies that have lost to another."""
        return [each for each in self.binned if not self.saved_copy_of(each)]

    @property
    def marks_of_the_deleted(self) -> list[str]:
        deleted = {*self.choices.gone, *(mark for each in self.deleted for mark in marks_of(each))}
        return sorted(deleted - {mark for each in self.saved for mark in marks_of(each)})


def set_aside(storage: Storage, game: str, title: str, data: bytes) -> str:
    return NewJournals(storage).create(game + DELETED, title, data)


def put_in_place(play: Play[Any], winner: Copy[Any]) -> None:
    """The loser is in the bin before it is written over, and under the winner's identity, so that they stay a pair."""
    loser = play.copy
    named = winner.stamp if winner.stamp.identity else loser.stamp.or_that_of(loser.journal.public)._replace(struck=())
    winner = replace(winner, stamp=named).with_labels_of(loser).in_place_of(loser)
    set_aside(
        play.storage, play.format.game, f"{play.storage.title(play.name)}-copy", _paired(loser, winner) or play.data
    )
    play.become(winner)


def _paired(loser: Copy[Any], winner: Copy[Any]) -> bytes | None:
    """None if it has the winner's identity already."""
    if loser.identity == winner.identity:
        return None
    return replace(loser, stamp=winner.stamp.or_that_of(winner.journal.public)._replace(struck=loser.stamp.struck)).data


def keep_the_saved(storage: Storage, saved: Listed, binned: str) -> None:
    """From now on it corrects the other copy, on any phone."""
    play, other = _both(storage, saved, binned)
    play.become(play.copy.with_labels_of(other).in_place_of(other))
    if paired := _paired(other, play.copy):
        storage.replace(binned, paired)


def take_the_other(storage: Storage, saved: Listed, binned: str) -> None:
    put_in_place(*_both(storage, saved, binned))
    storage.remove(binned)


def keep_both(storage: Storage, saved: Listed, binned: str) -> str:
    """As two games, each with an identity of its own. Gives the other one's name."""
    play, other = _both(storage, saved, binned)
    own, others = play.copy, other.stamp.or_that_of(other.journal.public)
    if own.identity == other.identity:
        own, others = own.in_place_of(other), Stamp.new()
    play.become(replace(own, stamp=own.stamp.or_that_of(own.journal.public)._replace(is_late=False)))
    storage.replace(binned, replace(other, stamp=others._replace(is_late=False)).data)
    storage.keep_current(saved.game)
    return bin.bring_back(storage, saved.game, binned)


def _both(storage: Storage, saved: Listed, binned: str) -> tuple[Play[Any], Copy[Any]]:
    play = play_of(saved.game)(storage, saved.name)
    return play, play_of(saved.game)(storage, binned).copy


def bring_back(storage: Storage, game: str, binned: str, *, as_another_game: bool = False) -> str:
    """A copy of a saved game changes places with it. Gives its name among the saved games."""
    with storage.all_locked(), choosing(storage, game) as choices:
        shelf = Shelf(storage, game)
        if not (wanted := next((each for each in shelf.binned if each.entry.name == binned), None)):
            raise Refusal("There is no such game.")
        choices.undecided.pop(binned, None)
        if not (saved := shelf.saved_copy_of(wanted)):
            choices.kept.append(wanted.seen.identity)
            return bin.bring_back(storage, game, binned)
        if as_another_game:
            return keep_both(storage, saved, binned)
        take_the_other(storage, saved, binned)
        return saved.name


def delete(storage: Storage, game: str, name: str) -> str:
    """Gives its name in the bin."""
    with storage.all_locked():
        return bin.delete(storage, game, name)


def empty_the_bin(storage: Storage, game: str) -> int:
    """Enough is remembered of each game that no backup brings it back by itself. Gives how many are gone."""
    with storage.all_locked(), choosing(storage, game) as choices:
        marks = (mark for each in Shelf(storage, game).deleted for mark in marks_of(each))
        choices.gone, choices.undecided = sorted({*choices.gone, *marks}), {}
        return bin.empty(storage, game)


def is_among(journal: Traits, marks: Collection[str]) -> bool:
    """Two games that began at a table may have the same scores."""
    return any(mark in marks for mark in ({journal.seen.identity} if journal.began_at_a_table else marks_of(journal)))


def marks_of(journal: Traits) -> set[str]:
    return {journal.seen.identity, journal.seen.imported, journal.seen.scores} - {""}
