"""How many cards each round of a sheet has: as it says, or as its figures fit."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import eq

from assistant.journal.refusal import Choose, Refusal
from assistant.wizard.notation.header import chosen_schedule, is_tournament
from assistant.wizard.rules.seating import TOURNAMENTS, standard_schedule
from assistant.wizard.sheets.infer.rounds import Sheet, SheetRound, second_game


def named_schedule(text: str, sheet: Sheet, players: int) -> list[int]:
    """Some tournaments play the rounds of a table of four at every table. The tricks tell."""
    if not is_tournament(text):
        return list(chosen_schedule(text, players))
    sums = [sum(played.figures("tricks").values()) for played in sheet.rounds]
    return max(_tournaments(players), key=lambda schedule: sum(map(eq, schedule, sums)))


def sheets_schedule(sheet: Sheet, players: int, *, unchecked: bool) -> list[int]:
    rounds = sheet.rounds
    stated = [cell.number() or 0 for played in rounds if (cell := played.shared("cards"))]
    schedule = _check_numbering(rounds, has_cards=bool(stated))
    if stated and len(stated) < len(rounds):
        missing = next(played for played in rounds if not played.shared("cards"))
        raise missing.first_cell.fault("Round {round} does not say how many cards it has.", round=missing.label)
    if stated and sheet.is_our_export:
        return stated
    standard = list(standard_schedule(players))
    if unchecked:
        schedule = schedule or list(range(1, len(rounds) + 1))
    schedule = stated or schedule or _likely_schedule(rounds, players)
    begun = sum(bool(played.figures("bid")) for played in rounds)
    if not stated and begun <= len(standard) and schedule[: len(standard)] == standard:
        return standard  # A template may have more rows than this table has rounds.
    return next((full for full in (standard, *_tournaments(players)) if full[: len(schedule)] == schedule), schedule)


def _check_numbering(rounds: Sequence[SheetRound], *, has_cards: bool) -> list[int] | None:
    """Refuse a gap. Rounds labelled 1, 3, 5 are numbered by their cards, which are then returned."""
    labels = [played.label for played in rounds]
    if labels == list(range(1, len(labels) + 1)):
        return None
    steps = {b - a for a, b in pairwise(labels)}
    starts_a_tournament = any(tuple(labels) == schedule[: len(labels)] for schedule in TOURNAMENTS.values())
    if not has_cards and len(labels) > 2 and (starts_a_tournament or (len(steps) == 1 and steps != {1})):
        return labels
    expected, found = next((n, played) for n, played in enumerate(rounds, 1) if played.label != n)
    raise found.first_cell.fault(
        "Expected round {expected}, and found round {number}. Is a row missing?", expected=expected, number=found.label
    )


def _likely_schedule(rounds: Sequence[SheetRound], players: int) -> list[int]:
    """Cards a round, from the tricks: a usual schedule if one fits, with at most one trick a round bombed."""
    sums = [sum(won.values()) for played in rounds if (won := played.figures("tricks"))]

    def misfits(schedule: Sequence[int]) -> list[int]:
        return [index for index, total in enumerate(sums) if schedule[index] - total not in (0, 1)]

    def bombs(schedule: Sequence[int]) -> int:
        return sum(cards - total == 1 for cards, total in zip(schedule, sums, strict=False))

    usual = [schedule for schedule in _usual_schedules(len(rounds), players, sums) if len(schedule) >= len(rounds)]
    # One slip can look like a rarer schedule with many Bombs, so both count against a schedule too.
    closest = min(usual, key=lambda s: len(misfits(s)) + 0.4 * bombs(s) + (0 if s is usual[0] else 0.7))
    closest = usual[0] if bombs(closest) * 2 > len(sums) else closest
    restart = next((index for index in range(3, len(sums) - 1) if sums[index : index + 2] == [1, 2]), None)
    if restart and sums[restart - 1] > 2 and "round" not in next(iter(rounds[0].records.values())):
        raise second_game(rounds[restart].first_cell)
    if not misfits(closest):
        return closest
    if len(misfits(closest)) * 2 < len(sums):
        index = misfits(closest)[0]
        misfit = rounds[index].first_cell.fault(
            "Round {round} seems to have {cards} cards, and its tricks add up to {total}. Mend the row, give the"
            " schedule, or leave the game unchecked.",
            round=index + 1,
            cards=closest[index],
            total=sums[index],
        )
        raise misfit.remedied_by(Choose("schedule"), Choose("variant", "unchecked"))
    if len(sums) < len(rounds) and rounds[len(sums)].figures("bid"):
        raise Refusal("Cannot tell how many cards the last round has.").remedied_by(Choose("schedule"))
    return sums


def _tournaments(players: int) -> list[list[int]]:
    """This table's own, and that of a table of four, which sheets have for any table."""
    return [list(TOURNAMENTS[size]) for size in (players, 4) if size in TOURNAMENTS]


def _usual_schedules(rounds: int, players: int, sums: Sequence[int]) -> Iterator[list[int]]:
    yield list(range(1, rounds + 1))
    yield from _tournaments(players)
    for first in (sums[0], sums[0] + 1) if sums else ():
        for step in (2, 3, -1, -2, 0, 1):
            yield [cards for index in range(rounds) if (cards := first + step * index) > 0]
    for peak in (max(sums), max(sums) + 1) if sums else ():
        yield [*range(1, peak), *range(peak, 0, -1)]
        yield [*range(1, peak + 1), *range(peak, 0, -1)]
