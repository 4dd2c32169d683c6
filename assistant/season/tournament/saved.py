"""The tournaments that a storage holds. Each lies beside the games, as "NAME.tournament"."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from assistant.games import IN_TOURNAMENTS
from assistant.journal.encoding import decode_our_own
from assistant.journal.lines import split_lines
from assistant.journal.refusal import Refusal, located
from assistant.saved.listing import Listed, listed
from assistant.season.tournament.night import Night, Table
from assistant.season.tournament.plan import Plan
from assistant.season.tournament.text import KIND, read_plan
from assistant.storage.interface import Storage


def lines_of(storage: Storage, name: str) -> list[str]:
    with located(file=name):
        return split_lines(decode_our_own(storage.read(name)))


def plan_of(storage: Storage, name: str) -> Plan:
    with located(file=name):
        return read_plan(lines_of(storage, name))


def saved_games(storage: Storage) -> list[Listed]:
    return listed(storage, IN_TOURNAMENTS, storage.saved_games(IN_TOURNAMENTS))


def nights(storage: Storage, games: Sequence[Listed] | None = None) -> Iterator[tuple[str, Night]]:
    """With their names, the one that was changed last first. One that cannot be read stops nothing else."""
    for name in reversed(storage.saved_games(KIND)):
        games = saved_games(storage) if games is None else games
        with suppress(Refusal):
            yield name, Night(plan_of(storage, name), games)


def table_of(storage: Storage, journal: str) -> tuple[str, Night, Table] | None:
    """The tournament that has this game, if it is kept here."""
    for name, night in nights(storage):
        for table in night.tables:
            if table.game and storage.identity(table.game.name) == storage.identity(journal):
                return name, night, table
    return None
