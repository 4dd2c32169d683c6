"""Each player over many games, and the records. Every complete round counts, also in an unfinished game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, permutations
from typing import Any, NamedTuple

from assistant.wizard.records.outcomes import Outcome, Part


class Share(NamedTuple):
    exact: int
    rounds: int


@dataclass(frozen=True)
class Career:
    parts: Sequence[Part]

    def total_of(self, figure: str) -> int:
        return sum(getattr(part, figure) for part in self.parts)

    @property
    def wins(self) -> int:
        return sum(part.place == 1 for part in self.parts)

    @property
    def rounds(self) -> int:
        return sum(len(part.exact) for part in self.parts)

    @property
    def exact(self) -> int:
        return sum(sum(part.exact) for part in self.parts)

    @property
    def points_per_round(self) -> float:
        return self.total_of("points") / (self.rounds or 1)

    @property
    def by_cards(self) -> dict[int, Share]:
        return self._shares(part.cards for part in self.parts)

    @property
    def by_place(self) -> dict[int, Share]:
        return self._shares(part.turns for part in self.parts)

    def _shares(self, of_each_game: Iterable[Sequence[int]]) -> dict[int, Share]:
        keys = list(chain.from_iterable(of_each_game))
        played, exact = Counter(keys), Counter(compress(keys, chain.from_iterable(part.exact for part in self.parts)))
        return {key: Share(exact[key], played[key]) for key in sorted(played)}

    def to_json(self) -> dict[str, Any]:
        return {
            "games": len(self.parts),
            **{name: getattr(self, name) for name in ("wins", "rounds", "exact", "points_per_round")},
            **{name: self.total_of(name) for name in ("too_high", "too_low", "zeros", "exact_zeros")},
            "by_cards": {str(cards): share._asdict() for cards, share in self.by_cards.items()},
            "by_place": {str(place): share._asdict() for place, share in self.by_place.items()},
        }


def careers(outcomes: Iterable[Outcome]) -> dict[str, Career]:
    """Those with the most wins come first."""
    parts: dict[str, list[Part]] = defaultdict(list)
    for outcome in outcomes:
        for part in outcome.parts:
            parts[part.player].append(part)
    found = {player: Career(own) for player, own in sorted(parts.items())}
    return dict(sorted(found.items(), key=lambda item: (-item[1].wins, -item[1].points_per_round)))


class Meetings(NamedTuple):
    """Of one player with another, in finished games."""

    games: int
    ahead: int
    behind: int


def head_to_head(finished: Iterable[Outcome]) -> dict[str, dict[str, Meetings]]:
    met, ahead = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for outcome in finished:
        pairs = list(permutations(outcome.parts, 2))
        met.update((one.player, other.player) for one, other in pairs)
        ahead.update((one.player, other.player) for one, other in pairs if one.place < other.place)
    found: dict[str, dict[str, Meetings]] = defaultdict(dict)
    for (one, other), games in sorted(met.items()):
        found[one][other] = Meetings(games, ahead[one, other], ahead[other, one])
    return dict(found)


KINDS = ("highest_total", "lowest_total", "widest_win", "best_round", "worst_round", "longest_streak")
LOWS = ("lowest_total", "worst_round")


class Record(NamedTuple):
    value: int
    player: str
    journal: str


class Broken(NamedTuple):
    kind: str
    new: Record
    old: Record


def records(outcomes: Iterable[Outcome]) -> dict[str, Record]:
    """By kind. A record that is only equalled stays with whoever set it first."""
    held: dict[str, Record] = {}
    for outcome in outcomes:
        for kind, value, player in _feats(outcome):
            if kind not in held or _beats(kind, value, held[kind].value):
                held[kind] = Record(value, player, outcome.journal)
    return {kind: held[kind] for kind in KINDS if kind in held}


def broken_by(outcome: Outcome, earlier: Iterable[Outcome]) -> list[Broken]:
    """A first game breaks none."""
    held = records(earlier)
    return [
        Broken(kind, new, held[kind])
        for kind, new in records([outcome]).items()
        if kind in held and _beats(kind, new.value, held[kind].value)
    ]


def _beats(kind: str, value: int, record: int) -> bool:
    return value < record if kind in LOWS else value > record


def _feats(outcome: Outcome) -> Iterator[tuple[str, int, str]]:
    """A total counts once the game is finished, and only for someone who played all of it."""
    for part in outcome.parts:
        if part.cards:
            yield "best_round", part.best_round, part.player
            yield "worst_round", part.worst_round, part.player
            yield "longest_streak", part.streak, part.player
        if part.place and part.throughout:
            yield "highest_total", part.total, part.player
            yield "lowest_total", part.total, part.player
    winner, second, *_others = outcome.parts
    if outcome.finished and winner.throughout and second.throughout and winner.total > second.total:
        yield "widest_win", winner.total - second.total, winner.player
