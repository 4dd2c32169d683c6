"""How people played: in one game, and over many."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby, permutations, product
from typing import Any, NamedTuple

from assistant.journal.names import fold
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round


class Result(NamedTuple):
    """One player's round."""

    round: int
    cards: int
    place: int
    """In the bidding, from 1."""
    bid: int
    tricks: int
    points: int
    guessed: bool
    """The miss may as well have been in the other direction."""

    @property
    def exact(self) -> bool:
        return self.bid == self.tricks

    @property
    def too_high(self) -> bool:
        return self.bid > self.tricks and not self.guessed

    @property
    def too_low(self) -> bool:
        return self.bid < self.tricks and not self.guessed


def results(game: Game) -> dict[str, list[Result]]:
    """Each player's complete rounds, without those that they sat out."""
    found: dict[str, list[Result]] = {player: [] for player in game.players}
    for played in game.rounds:
        outcomes, points = played.results, played.points
        for place, seat in enumerate(played.order, 1):
            result = Result(
                played.number, played.cards, place, *outcomes[seat], points[seat] or 0, seat in played.guessed
            )
            found[game.players[seat]].append(result)
    return found


def longest_streak(rounds: Sequence[Result], *, exact: bool = True) -> int:
    return max((len(list(run)) for hit, run in groupby(rounds, lambda r: r.exact) if hit == exact), default=0)


@dataclass(frozen=True)
class Form:
    """One player in one game."""

    exact: int
    over: int
    """Rounds with more tricks bid than taken."""
    under: int
    best_round: int
    best_points: int
    worst_round: int
    worst_points: int
    exact_streak: int
    miss_streak: int

    @staticmethod
    def of(rounds: Sequence[Result]) -> "Form":
        best, worst = max(rounds, key=lambda r: r.points), min(rounds, key=lambda r: r.points)
        return Form(
            sum(r.exact for r in rounds),
            sum(r.too_high for r in rounds),
            sum(r.too_low for r in rounds),
            *(best.round, best.points, worst.round, worst.points),
            longest_streak(rounds),
            longest_streak(rounds, exact=False),
        )


@dataclass(frozen=True)
class Review:
    game: Game
    results: dict[str, list[Result]]
    forms: dict[str, Form]
    """Of those who have played a round."""
    lead_changes: list[tuple[int, str]]
    """The round after which a player led alone, where someone else had been the last to do so."""

    def to_json(self) -> dict[str, Any]:
        scores = self.game.to_json()
        return {
            **{key: scores[key] for key in ("players", "totals", "finished", "winners", "rounds")},
            "lead_changes": [{"round": number, "leader": player} for number, player in self.lead_changes],
            "forms": {player: asdict(form) for player, form in self.forms.items()},
        }


def review(game: Game) -> Review:
    leads = [(played.number, _leaders(played, totals)) for played, totals in game.scored]
    sole_leaders = [(number, game.players[seats[0]]) for number, seats in leads if len(seats) == 1]
    changes = [next(spell) for _, spell in groupby(sole_leaders, lambda lead: lead[1])][1:]
    played = results(game)
    return Review(game, played, {player: Form.of(rounds) for player, rounds in played.items() if rounds}, changes)


def _leaders(played: Round, totals: Sequence[int]) -> list[int]:
    best = max(totals[seat] for seat in played.seated)
    return [seat for seat in played.seated if totals[seat] == best]


class Share(NamedTuple):
    exact: int
    rounds: int


@dataclass(frozen=True)
class Career:
    games: int
    wins: int
    rounds: int
    exact: int
    points_per_round: float
    by_cards: dict[int, Share]
    by_place: dict[int, Share]


class Record(NamedTuple):
    value: int
    player: str
    game: str


@dataclass(frozen=True)
class Stats:
    games: int
    players: dict[str, Career]
    records: dict[str, Record]
    head_to_head: dict[str, dict[str, int]]
    """In how many finished games the first player ended ahead of the second."""

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "players": {
                player: asdict(career)
                | {
                    name: {str(key): share._asdict() for key, share in getattr(career, name).items()}
                    for name in ("by_cards", "by_place")
                }
                for player, career in self.players.items()
            },
            "records": {name: record._asdict() for name, record in self.records.items()},
            "head_to_head": self.head_to_head,
        }


def stats(games: Mapping[str, Game]) -> Stats:
    """Over games by their titles. Names that differ only in case or accents are one player.

    Every complete round counts; wins and head to head count in finished games only, and totals only for those who
    played all of one.
    """
    spelling: dict[str, str] = {}
    rounds: dict[str, list[Result]] = defaultdict(list)
    played, wins, feats = Counter[str](), Counter[str](), defaultdict[str, list[Record]](list)
    ahead: dict[str, Counter[str]] = defaultdict(Counter)
    begun = {title: game for title, game in games.items() if game.rounds}
    for title, game in begun.items():
        took_part = {player: own for player, own in results(game).items() if own}
        names = {player: spelling.setdefault(fold(player), player) for player in took_part}
        played.update(names.values())
        for name, own in zip(names.values(), took_part.values(), strict=True):
            rounds[name] += own
            feats["best_round"].append(Record(max(result.points for result in own), name, title))
            feats["worst_round"].append(Record(min(result.points for result in own), name, title))
            feats["longest_streak"].append(Record(longest_streak(own), name, title))
        if game.finished:
            wins.update(names[player] for player in game.winners if player in names)
            totals = dict(zip(game.players, game.totals, strict=True))
            throughout = [player for player, own in took_part.items() if len(own) == len(game.rounds)]
            for player, record in product(throughout, ("highest_total", "lowest_total")):
                feats[record].append(Record(totals[player], names[player], title))
            places = {player: place for place, player, _total in game.standings}
            for one, other in permutations(names, 2):
                ahead[names[one]][names[other]] += int(places[one] < places[other])
    careers = {
        name: Career(
            *(played[name], wins[name], len(own), sum(result.exact for result in own)),
            sum(result.points for result in own) / len(own),
            _shares(own, lambda result: result.cards),
            _shares(own, lambda result: result.place),
        )
        for name, own in rounds.items()
    }
    return Stats(
        len(begun),
        dict(sorted(careers.items(), key=lambda item: (-item[1].wins, -item[1].points_per_round))),
        {
            name: (min if name in ("worst_round", "lowest_total") else max)(records, key=lambda record: record.value)
            for name, records in feats.items()
        },
        {name: dict(others) for name, others in ahead.items()},
    )


def _shares(rounds: Sequence[Result], by: Callable[[Result], int]) -> dict[int, Share]:
    played, exact = Counter(map(by, rounds)), Counter(by(result) for result in rounds if result.exact)
    return {key: Share(exact[key], played[key]) for key in sorted(played)}
