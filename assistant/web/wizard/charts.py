"""The geometry of the charts. The templates draw them as SVG."""

from typing import NamedTuple

from assistant.wizard.rules.game import Game


class Race(NamedTuple):
    """In a box of 360 by 220."""

    lines: list[list[tuple[float, float]]]
    """By seat, from the player's first round to their last."""
    rounds: list[tuple[int, float]]
    levels: list[tuple[int, float]]


def race(game: Game) -> Race:
    totals = [(0,) * len(game.players), *(after for _round, after in game.scored)]
    figures = [figure for row in (*totals, *(played.brought for played in game.begun)) for figure in row]
    low, high = min(figures), max(10, *figures)
    round_steps: list[int] = [first * 10**power for power in range(1, 20) for first in (1, 2, 5)]
    step = next(step for step in round_steps if step * 6 >= high - low)
    low, high, last = low // step * step, -(-high // step) * step, max(1, len(totals) - 1)

    def x(number: int) -> float:
        return round(38 + 312 * number / last, 1)

    def y(total: int) -> float:
        return round(198 - 188 * (total - low) / (high - low), 1)

    def line(seat: int) -> list[tuple[float, float]]:
        counted = [played for played, _after in game.scored if seat in played.seated or played.adjust[seat]]
        if not counted:
            return []
        start = x(counted[0].number - 1), y(sum(played.brought[seat] for played in game.begun))
        return [start, *((x(n), y(totals[n][seat])) for n in range(counted[0].number, counted[-1].number + 1))]

    return Race(
        [line(seat) for seat in range(len(game.players))],
        [(number, x(number)) for number in range(last, 0, -1 - (last - 1) // 10)],
        [(total, y(total)) for total in range(low, high + 1, step)],
    )
