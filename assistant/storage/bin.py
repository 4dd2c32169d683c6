"""Deleted games. Each stays beside the others, as "NAME.wizard.deleted", until the bin is emptied."""

from assistant.journal.refusal import Refusal, Taken
from assistant.storage.interface import DELETED, Storage


def delete(storage: Storage, game: str, name: str) -> str:
    """Gives its name in the bin. It is copied first, so a crash leaves it twice rather than not at all."""
    if name not in storage.own_journals(game):
        raise Refusal("This game is a file of your own, outside the folder of saved games. It is left where it is.")
    with storage.locked(name):
        data = storage.read(name)
        try:
            storage.create(binned := name + DELETED, data)
        except Taken:
            binned = storage.create_titled(game + DELETED, storage.title(name), data)
        storage.remove(name)
    return binned


def deleted(storage: Storage, game: str) -> list[str]:
    """The one deleted last comes first."""
    return sorted(storage.own_journals(game + DELETED), key=lambda name: -(storage.changed_at(name) or 0))


def bring_back(storage: Storage, game: str, binned: str) -> str:
    """Under its old name, with its undo history and its links, unless another game has taken that name."""
    data, name = storage.read(binned), binned.removesuffix(DELETED)
    try:
        storage.create(name, data)
    except Taken:
        name = storage.create_titled(game, storage.title(name), data)
    storage.remove(binned)
    return name


def empty(storage: Storage, game: str) -> int:
    """Gives how many games are gone for good."""
    for name in (names := deleted(storage, game)):
        storage.remove(name)
    return len(names)
