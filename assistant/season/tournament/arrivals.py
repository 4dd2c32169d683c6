"""What comes in for a tournament: a table's result, or a copy of the tournament itself."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from assistant.journal.encoding import decode_our_own
from assistant.journal.lines import meaningful, split_lines
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal
from assistant.saved.arrivals import Arrival
from assistant.saved.listing import Listed
from assistant.saved.meeting import Fate
from assistant.saved.naming import NewJournals
from assistant.season.tournament import words
from assistant.season.tournament.night import Night, Table
from assistant.season.tournament.organiser import Organiser
from assistant.season.tournament.saved import lines_of, nights, saved_games
from assistant.season.tournament.text import KIND
from assistant.storage.interface import DELETED, Storage
from assistant.words.language import _


class HandedIn(NamedTuple):
    tournament: str
    """Its name in the storage."""
    said: list[str]
    doubts: list[str]


def handed_in(storage: Storage, arrivals: Sequence[Arrival]) -> HandedIn | None:
    """None unless some of these games are tables of a tournament that is kept here."""
    for name, night in nights(storage):
        new = _new_games(storage, arrivals) if night.out else {}
        taken = [each for each, game in new.items() if _adopted(storage, name, night, game)]
        night = Organiser(storage, name).night if taken else night
        tables = [(table, each) for each in arrivals if (table := night.table_with(each.name))]
        if tables:
            said = [line for table, each in tables for line in _of_a_table(night, table, each, each in taken)]
            doubts = [doubt for table, _arrival in tables for doubt in words.doubts(night, table)]
            return HandedIn(name, [*said, words.state(night)], doubts)
    return None


def not_a_table(storage: Storage, arrival: Arrival) -> list[str]:
    """For a game that may have been meant for a tournament, and must not go uncounted in silence."""
    for _name, night in nights(storage):
        games = _new_games(storage, [arrival]).values() if night.out else ()
        if any(_could_be_of(table, game) for table in night.out for game in games):
            way = _("To count for a table that is out, it must be over, and have that table's players by their names.")
            return [_("It is no table of “{name}”, and does not count there.", name=night.name), way]
    return []


def _new_games(storage: Storage, arrivals: Sequence[Arrival]) -> dict[Arrival, Listed]:
    """A game that is handed in alone is meant to count, even if it came before."""
    meant = (Fate.NEW, Fate.REPLACED, *(() if arrivals[1:] else (Fate.KNOWN, Fate.COMPLETED)))
    new = {each.name: each for each in arrivals if each.fate in meant}
    return {new[game.name]: game for game in saved_games(storage) if game.name in new}


def _of_a_table(night: Night, table: Table, arrival: Arrival, is_adopted: bool) -> list[str]:
    values = {"table": words.name_of(table), "result": words.result(night, table)}
    if arrival.fate is Fate.UNDECIDED:
        return [_("{table}: this differs from what you have.", **values)]
    if is_adopted:
        return [
            words.is_in(night, table),
            _("It was not started from the table's code, but it has that table's players."),
        ]
    if table.seated_twice:
        return []
    if table.game and table.game.known.over and not table.is_over:
        return [_("{table}: no round was scored, so there is no result.", **values)]
    if not table.is_in:
        return [_("{table}: the game is not over yet. Scan it again at its end.", **values)]
    if arrival.fate is Fate.REPLACED and arrival.was_over:
        return [_("{table}: this result replaces the earlier one. {result}.", **values)]
    if arrival.fate is Fate.OLDER:
        return [_("{table}: you have a later result, which stays. {result}.", **values)]
    if arrival.fate not in (Fate.NEW, Fate.REPLACED):
        return [_("{table}: you already have this result.", **values)]
    return [words.is_in(night, table)]


def _adopted(storage: Storage, name: str, night: Night, game: Listed) -> bool:
    """Its scorer has typed the players of a table that is out, rather than scan its code."""
    if not game.known.winners or game.known.is_a_table or night.table_with(game.name) or game.known.is_late:
        return False
    if game.known.event and fold(game.known.event) != fold(night.name):
        return False
    players = {night.plan.by_any_name.get(fold(player)) for player in game.known.players}
    meant = (table for table in night.out if set(table.players) == players and _could_be_of(table, game))
    return any(Organiser(storage, name).adopt(table, game) for table in meant)


def _could_be_of(table: Table, game: Listed) -> bool:
    """By its day. An evening may go on past midnight."""
    drawn_on = table.game and table.game.date
    return bool(drawn_on and game.date and 0 <= (game.date - drawn_on) / datetime.timedelta(days=1) <= 1)


def take_in_a_tournament(storage: Storage, title: str, data: bytes) -> str:
    """A copy that continues the saved one replaces it. One that differs otherwise goes to the deleted ones."""
    theirs = _entries(split_lines(decode_our_own(data)))
    called = next((text.partition(" ")[2] for text in reversed(theirs) if text.startswith("name ")), title)
    with storage.all_locked():
        copies = _copies(storage, theirs, storage.saved_games(KIND))
        deleted = _copies(storage, theirs, storage.own_journals(KIND + DELETED))
        if not copies and not deleted:
            storage.keep_current(KIND)
            NewJournals(storage).create(KIND, title, data)
            return _("The tournament “{name}” is saved.", name=called)
        if any(_continues(mine, theirs) for mine in copies.values()):
            return _("You already have the tournament “{name}”.", name=called)
        if earlier := next((name for name, mine in copies.items() if _continues(theirs, mine)), None):
            storage.replace(earlier, data)
            return _("The tournament “{name}” is brought up to date.", name=called)
        if not any(_continues(mine, theirs) for mine in deleted.values()):
            NewJournals(storage).create(KIND + DELETED, title, data)
    if copies:
        return _(
            "The tournament “{name}” differs from yours, which stays. The other is with the deleted games.", name=called
        )
    return _("You have deleted the tournament “{name}”, so it stays with the deleted games.", name=called)


def _entries(lines: Sequence[str]) -> list[str]:
    return [text for _number, text in meaningful(lines)]


def _copies(storage: Storage, entries: Sequence[str], names: Sequence[str]) -> dict[str, list[str]]:
    """By the line with their identity, so that even one that cannot be read is known again."""
    found = {}
    for name in names:
        with suppress(Refusal):
            found[name] = _entries(lines_of(storage, name))
    identity = {text.lower() for text in entries if text.lower().startswith("id ")}
    return {name: own for name, own in found.items() if own == entries or identity & set(map(str.lower, own))}


def _continues(later: Sequence[str], earlier: Sequence[str]) -> bool:
    return later[: len(earlier)] == earlier
