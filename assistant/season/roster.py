"""Everyone who plays in some games, each under one name; and merging and splitting names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, Self

from assistant.games import GAMES
from assistant.journal.names import Names, check_name, fold, tidy
from assistant.journal.refusal import Illegal, Refusal
from assistant.saved.doubles import Doubles
from assistant.saved.listing import Listed, latest_first, listed
from assistant.season.people import People, store_people, stored_people
from assistant.storage.interface import Storage
from assistant.words.language import _

# The regulars are those who played most often in this many of the latest games.
RECENT_GAMES = 30
MOST_REGULARS = 12
# Every pair of them is compared, so only those with the most games are.
MOST_COMPARED = 150


class Person(NamedTuple):
    name: str
    other_names: Sequence[str]
    games: Counter[str]
    """By the game's key."""


class Roster:
    """Names that differ only in case or accents are one person's, like those that were merged."""

    def __init__(self, people: People, games: Sequence[Listed]) -> None:
        self.people, self.games = people, games
        written = Counter(player for entry in games for player in entry.known.players)
        # The commonest spelling comes last, and stays. Among equals, "Zoé" comes after "Zoe", and that after "zoe".
        spellings = sorted(written, key=lambda name: (written[name], name.istitle(), not name.isascii(), name))
        self._spelling = {fold(name): name for name in spellings}
        self._person = {name: self.person(name) for name in written}

    @classmethod
    def of_the_saved_games(cls, storage: Storage, games: Sequence[Listed] | None = None) -> Self:
        """With `games`, only those count, and no journal is read."""
        if games is None:
            games = [entry for game in GAMES for entry in listed(storage, game, storage.saved_games(game))]
        people = stored_people(storage)
        return cls(people, Doubles(storage, people, latest_first(storage, games)).counted)

    def person(self, name: str) -> str:
        return self.people.kept_name(name) or self._spelling.get(fold(name), name)

    def has_played(self, name: str) -> bool:
        return fold(name) in self._spelling

    def at_the_table(self, players: Sequence[str]) -> dict[str, str]:
        """Who each of one game's players is. Two who sat at one table are two people, even if they were merged."""
        people = [self._person[player] for player in players]
        return {
            player: person
            if people.count(person) == 1 or fold(player) == fold(person)
            else self._spelling[fold(player)]
            for player, person in zip(players, people, strict=True)
        }

    @cached_property
    def everyone(self) -> list[Person]:
        """By name."""
        games: dict[str, Counter[str]] = defaultdict(Counter, {kept: Counter() for kept in self.people.other_names})
        for entry in self.games:
            for person in self.at_the_table(entry.known.players).values():
                games[person][entry.game] += 1
        return [Person(name, self.people.other_names.get(name, ()), games[name]) for name in sorted(games, key=fold)]

    def find(self, typed: str, among: Iterable[str]) -> str:
        """By any of their names, or the start of one."""
        return Names({person: [person, *self.people.other_names.get(person, ())] for person in among}).find(typed)

    def regulars(self, game: str, most: int) -> list[str]:
        """Those of this game come before those of others. The games must be the latest first."""
        own = [entry for entry in self.games if entry.game == game][:RECENT_GAMES]
        names: list[str] = []
        for games in (own, self.games[:RECENT_GAMES]):
            played = Counter(self._person[player] for entry in games for player in entry.known.players)
            names += [name for name, _games in played.most_common()]
        return list(dict.fromkeys(names))[:most]

    def twins(self) -> list[tuple[str, str]]:
        """Pairs with like names who never sat at one table, or in one tournament. The busier one comes first."""
        tables = {frozenset(self._person[player] for player in entry.known.players) for entry in self.games}
        fields = defaultdict[object, frozenset[str]](frozenset)
        for entry in (entry for entry in self.games if entry.known.is_a_table):
            fields[entry.known.event, entry.date] |= {self._person[player] for player in entry.known.players}
        met = {frozenset(pair) for table in tables for pair in combinations(table, 2)}
        busiest = sorted(self.everyone, key=lambda person: -person.games.total())[:MOST_COMPARED]
        return [
            (one.name, other.name)
            for one, other in combinations(busiest, 2)
            if {one.name, other.name} not in met
            and not any({one.name, other.name} <= field for field in fields.values())
            and any(look_alike(a, b) for a in (one.name, *one.other_names) for b in (other.name, *other.other_names))
            and not self.people.are_different(one.name, other.name)
        ]

    def as_written(self, typed: str) -> str:
        """In the games' own spelling, unless it is typed with more care."""
        check_name(typed)
        return self._spelling.get(fold(tidy(typed)), tidy(typed)) if typed.islower() else tidy(typed)

    def check_never_met(self, names: Iterable[str]) -> None:
        folded = set(map(fold, names))
        for entry in self.games:
            if len(both := [player for player in entry.known.players if fold(player) in folded]) > 1:
                raise Illegal(
                    "{one} and {other} both play in the game {title}, so they are two people. Nothing is merged.",
                    one=both[0],
                    other=both[1],
                    title=entry.title,
                )


def regulars(
    storage: Storage, game: str, most: int = MOST_REGULARS, among: Sequence[Listed] | None = None
) -> list[str]:
    """Nothing that is wrong with them keeps a game from starting."""
    try:
        return Roster.of_the_saved_games(storage, among).regulars(game, most)
    except Refusal:
        return []


def merge(storage: Storage, keep: str, others: Sequence[str]) -> list[str]:
    """Names are taken whole, never by a guess. One that no saved game has may be in games that are kept elsewhere."""
    roster = Roster.of_the_saved_games(storage)
    keep, others = roster.as_written(keep), list(map(roster.as_written, others))
    people = roster.people.merged(keep, others)
    if not people.other_names[keep]:
        raise Refusal("Give two different names. Those that differ only in case or accents are one player already.")
    roster.check_never_met(people.names_of(keep))
    store_people(storage, people)
    said = [_("{player} also stands for: {names}. No game is changed.", player=keep, names=people.other_names[keep])]
    unknown = [name for name in (keep, *others) if not roster.has_played(name)]
    return said + ([_("No saved game has {names}. Check the spelling.", names=unknown)] if unknown else [])


def split(storage: Storage, name: str) -> list[str]:
    before = stored_people(storage)
    store_people(storage, after := before.split(name := tidy(name)))
    kept, *others = before.names_of(name)
    apart = [other for other in others if not after.kept_name(other)]
    return [_("No longer counted as {player}: {names}.", player=kept, names=apart)]


def tell_apart(storage: Storage, one: str, other: str) -> list[str]:
    roster = Roster.of_the_saved_games(storage)
    one, other = (roster.person(roster.as_written(name)) for name in (one, other))
    if one == other:
        raise Refusal("Both are names of {player}. Split them first.", player=one)
    store_people(storage, roster.people.told_apart(one, other))
    return [_("{one} and {other} are two people, and will not be suggested again.", one=one, other=other)]


# In a shorter name, one other letter makes another name: Tim and Tom, Lena and Lina.
SHORTEST_MISTYPED = 5
_PET_ENDING = re.compile(r"(ie|y|i|o|ou|ette|chen)$")


def look_alike(one: str, other: str) -> bool:
    """As Ann and Annie do; or Jean Paul and JP, Bob and Bob D, Kathy and Cathie."""
    if re.findall(r"\d+", one) != re.findall(r"\d+", other) and all(re.search(r"\d", name) for name in (one, other)):
        return False  # Player 1 and Player 2.
    short, long = sorted((_as_it_sounds(one), _as_it_sounds(other)), key=len)
    stem = _PET_ENDING.sub("", short)
    return (
        (len(short) > 1 and long.replace(" ", "") == short.replace(" ", ""))
        or (len(short) > 1 and long.startswith(short) and _is_a_short_form(one, other))
        or (len(stem) > 2 and long.startswith(stem) and len(long) > len(short))
        or (len(short) > 2 and long.endswith(short) and len(long) > len(short) + 3)
        or _initials(one) == fold(other).replace(" ", "")
        or _initials(other) == fold(one).replace(" ", "")
        or _is_a_slip_of(short, long)
        or _is_a_slip_of(*sorted((fold(one), fold(other)), key=len))
    )


def _as_it_sounds(name: str) -> str:
    plain = fold(name).replace("ph", "f").replace("h", "").replace("y", "i").replace("k", "c")
    return re.sub(r"(.)\1+", r"\1", plain) or name


def _initials(name: str) -> str | None:
    words = fold(name).split()
    return "".join(word[0] for word in words) if len(words) > 1 else None


def _is_a_slip_of(short: str, long: str) -> bool:
    """Two neighbours swapped, or one letter lost or wrong. Not the first, nor the last, as in Maria and Mario."""
    if short[0] != long[0]:
        return False
    if any(short == long[:at] + long[at + 1] + long[at] + long[at + 2 :] for at in range(1, len(long) - 1)):
        return True
    without_a_letter = {at: long[:at] + long[at + 1 :] for at in range(1, len(long) - 1)}
    return len(long) >= SHORTEST_MISTYPED and any(
        rest in (short, short[:at] + short[at + 1 :]) for at, rest in without_a_letter.items()
    )


def _is_a_short_form(one: str, other: str) -> bool:
    """As they are spelled: Ann sounds like the start of André, and is none."""
    short, long = sorted((fold(one), fold(other)), key=len)
    return long.startswith(short)
