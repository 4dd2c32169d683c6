"""Saved journals that are of one game, and which of them counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from assistant.saved.likeness import Index, Pair, Traits
from assistant.saved.listing import Listed
from assistant.saved.remembered import Summary
from assistant.season.people import People
from assistant.storage.interface import Storage
from assistant.words.language import ngettext


class Double(NamedTuple):
    kept: Listed
    spare: Listed


class Doubles:
    def __init__(self, storage: Storage, people: People, entries: Sequence[Listed]) -> None:
        self._storage, self._entries = storage, entries
        self.copies: list[Double] = []
        """Of one journal."""
        self.other_logs: list[Double] = []
        """The spare one is another player's own journal, and is to be kept."""
        for game in dict.fromkeys(entry.game for entry in entries):
            readable = (entry for entry in entries if entry.game == game and isinstance(entry.summary, Summary))
            self._sort_out(_worth_comparing([Traits(entry, people) for entry in readable]))

    @property
    def counted(self) -> list[Listed]:
        """Each game once, in the order in which they were given."""
        spare = {double.spare.name for double in (*self.copies, *self.other_logs)}
        return [entry for entry in self._entries if entry.name not in spare]

    def _sort_out(self, journals: Iterable[Traits]) -> None:
        """The best journal of each game comes first, and the others join it."""
        by_date: dict[str, Index] = defaultdict(Index)
        by_identity: dict[str, list[Traits]] = defaultdict(list)
        game_of: dict[Traits, list[Traits]] = {}
        for journal in sorted(journals, key=self._merit, reverse=True):
            index, namesakes = by_date[journal.seen.date], by_identity[journal.seen.identity]
            games = (game_of[other] for other in (*namesakes, *index.like(journal)))
            if game := next((game for game in games if self._joins(journal, game)), None):
                game.append(journal)
            game_of[journal] = game or [journal]
            if not game or not Pair(game[0], journal).are_copies or game[0].seen.identity != journal.seen.identity:
                namesakes.append(journal)
                index.add(journal)

    def _joins(self, journal: Traits, game: Sequence[Traits]) -> bool:
        pairs = [Pair(other, journal) for other in game]
        if pair := next((pair for pair in pairs if pair.are_copies or pair.are_logs_of_one_game), None):
            if any(each.are_two_games for each in pairs):
                return False
            copy = next((each for each in pairs if each.are_copies), None)
            (self.copies if copy else self.other_logs).append(Double((copy or pair).one.entry, journal.entry))
        return pair is not None

    def _merit(self, journal: Traits) -> tuple[object, ...]:
        """Between two players' journals, every phone must come to the same one. Of two copies, the later is kept."""
        seen, name = journal.seen, journal.entry.name
        completeness = (
            seen.over,
            bool(seen.winners),
            seen.corrections,
            seen.progress,
            bool(seen.event),
            bool(seen.title),
        )
        return *completeness, seen.logger or "", self._storage.changed_at(name) or 0, name


def _worth_comparing(journals: Sequence[Traits]) -> Iterator[Traits]:
    """Most games are alone on their day, or had their identity from the start."""
    by_date, by_identity = defaultdict(list), defaultdict(list)
    for journal in journals:
        by_date[journal.seen.date].append(journal)
        by_identity[journal.seen.identity].append(journal)
    for day in by_date.values():
        may_be_alike = day[1:] and (any(each.seen.is_late for each in day) or len({each.logger for each in day}) > 1)
        yield from (journal for journal in day if may_be_alike or by_identity[journal.seen.identity][1:])


def saved_twice(count: int) -> str:
    return ngettext("{n} spare copy of a game is not counted.", "{n} spare copies of games are not counted.", count)


def scored_twice(journals: Sequence[Traits]) -> Iterator[Double]:
    """Games that both count, and are too much alike. Every phone names them in the same order."""
    by_table: dict[object, list[Traits]] = defaultdict(list)
    for journal in sorted(journals, key=lambda each: each.seen.identity):
        if journal.seen.over and journal.seen.date and not journal.seen.is_late:
            by_table[journal.seen.date, frozenset(journal.people)].append(journal)
    for evening in (evening for evening in by_table.values() if evening[1:]):
        index = Index()
        for journal in evening:
            if like := next((each for each in index.like(journal) if Pair(each, journal).may_be_scored_twice), None):
                yield Double(like.entry, journal.entry)
            else:
                index.add(journal)


def logged_twice(storage: Storage, people: People, entries: Sequence[Listed]) -> set[str]:
    """The names of the journals of games that another player has logged too."""
    with_a_logger = [entry for entry in entries if entry.known.logger is not None]
    return {entry.name for double in Doubles(storage, people, with_a_logger).other_logs for entry in double}
