"""The score: what a bid is worth, what the rounds add up to, and who stands where. Figures are by seat."""

from collections.abc import Collection, Iterable, Sequence

Totals = tuple[int, ...]


def points(bid: int, tricks: int) -> int:
    return 20 + 10 * tricks if bid == tricks else -10 * abs(bid - tricks)


def running_totals(gains: Iterable[Sequence[int]], seats: int) -> list[Totals]:
    """Before the first round, and after each."""
    totals = [(0,) * seats]
    for gained in gains:
        totals.append(tuple(total + gain for total, gain in zip(totals[-1], gained, strict=True)))
    return totals


def places(totals: Totals, contenders: Collection[int], tie_break: Sequence[int] = ()) -> list[int]:
    """Equal totals share a place, unless the `tie_break` differs. Those who are no `contenders` come last."""
    merits = [(seat in contenders, total, tie_break and tie_break[seat]) for seat, total in enumerate(totals)]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def sole_leader(totals: Totals, contenders: Collection[int]) -> int | None:
    first = [seat for seat, place in enumerate(places(totals, contenders)) if place == 1]
    return None if first[1:] else first[0]
