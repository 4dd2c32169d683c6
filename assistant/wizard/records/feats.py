"""The records: the best and the worst that anyone has done."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assistant.wizard.records.outcomes import Outcome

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
