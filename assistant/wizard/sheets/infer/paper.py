"""A paper pad has bids and scores, and no tricks. An exact bid tells them, and a miss tells all but its direction."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from assistant.journal.refusal import Choose
from assistant.wizard.rules.score import points
from assistant.wizard.rules.seating import TOURNAMENTS, check_table_size
from assistant.wizard.sheets.infer.rounds import Sheet, SheetRound
from assistant.wizard.sheets.infer.slips import OtherScoring
from assistant.wizard.sheets.read.cells import Cell


class Scored(NamedTuple):
    cell: Cell
    bid: int
    gained: int

    @property
    def tricks(self) -> list[int]:
        """Those that score so; none if no figure does."""
        missed_by = max(0, -self.gained // 10)
        either = sorted({self.bid - missed_by, self.bid + missed_by})
        return [tricks for tricks in either if tricks >= 0 and points(self.bid, tricks) == self.gained]


Scores = list[dict[str, Scored]]
"""For each round, by player."""


def work_out_the_tricks(sheet: Sheet, schedule: Sequence[int] | None) -> None:
    """They go into the sheet. Where a round adds up in several ways, those who differ among them are `guessed`."""
    _check_nothing_is_missing(sheet)
    scores = min((_scores(sheet, running=running) for running in (True, False)), key=lambda s: len(_misfits(s)))
    if misfits := _misfits(scores):
        if len(misfits) > 2 and 3 * len(misfits) > sum(map(len, scores)):
            raise OtherScoring(misfits[0].cell)
        cell, bid, gained = misfits[0]
        raise cell.fault(
            "Cell {cell}: a bid of {bid} cannot score {points}, so the tricks cannot be worked out. Correct the figure,"
            " or put a penalty in a column of its own.",
            bid=bid,
            points=gained,
        )
    schedules = [schedule] if schedule else list(_likely_schedules(sheet))
    best = max(schedules, key=lambda cards: sum(map(_fit, scores, cards)))
    for played, scored, cards in zip(sheet.rounds, scores, best, strict=False):
        if scored:
            _fill_in(played, scored, cards)


def _check_nothing_is_missing(sheet: Sheet) -> None:
    """Someone who is away has no bid, and no new score."""
    before: dict[str, str] = {}
    for played in (played for played in sheet.rounds if played.figures("tricks")):
        for player, record in played.records.items():
            score = record.get("points") or record["total"]
            if not record["bid"].text and score.whole_number and score.text != before.get(player):
                raise record["bid"].fault("Cell {cell} is empty. Write 0 if {player} had none.", player=player)
            if record["bid"].text and not score.text:
                raise score.fault("Cell {cell} is empty. Write {player}'s score.", player=player)
            before[player] = score.text


def _scores(sheet: Sheet, *, running: bool) -> Scores:
    so_far: dict[str, int] = {}
    scores: Scores = []
    for played in sheet.rounds:
        bids, clouds, extras = played.figures("bid"), played.figures("cloud"), played.extras
        scores.append({})
        for player, written in played.figures("tricks").items():
            gained = written - so_far.get(player, 0) * running - sum(n for name, n in extras if name == player)
            scores[-1][player] = Scored(played.records[player]["tricks"], bids[player] + clouds.get(player, 0), gained)
            so_far[player] = written
    return scores


def _misfits(scores: Scores) -> list[Scored]:
    return [scored for of_a_round in scores for scored in of_a_round.values() if not scored.tricks]


def _likely_schedules(sheet: Sheet) -> Iterator[Sequence[int]]:
    rounds = len(sheet.rounds)
    if all(stated := [played.shared("cards") for played in sheet.rounds]):
        yield [cell.number() or 0 for cell in stated if cell]
        return
    yield [played.label for played in sheet.rounds]
    yield from (schedule for schedule in TOURNAMENTS.values() if len(schedule) >= rounds)
    yield [*range(1, (rounds + 3) // 2), *range(rounds // 2, 0, -1)]
    yield range(rounds, 0, -1)


def _ways(scored: dict[str, Scored], total: int) -> list[tuple[int, ...]]:
    if len(scored) > 1:
        check_table_size(len(scored))
    return [tricks for tricks in product(*(own.tricks for own in scored.values())) if sum(tricks) == total]


def _fit(scored: dict[str, Scored], cards: int) -> int:
    """A round that needs the Bomb fits less well."""
    return 3 if _ways(scored, cards) else 2 if _ways(scored, cards - 1) else 0


def _fill_in(played: SheetRound, scored: dict[str, Scored], cards: int) -> None:
    # The other direction changes the sum by an even number, so a trick that the Bomb took is never mistaken for that.
    if not (ways := _ways(scored, cards) or _ways(scored, cards - 1)):
        raise played.first_cell.fault(
            "The bids and scores of round {round} fit no way of sharing {cards} tricks. Mend the row, or give the"
            " schedule.",
            round=played.label,
            cards=cards,
        ).remedied_by(Choose("schedule"))
    for player, possible in zip(scored, zip(*ways, strict=True), strict=True):
        played.records[player]["tricks"] = scored[player].cell._replace(text=str(possible[0]))
        played.guessed |= {player} if len(set(possible)) > 1 else set()


def put_bids_first(sheet: Sheet) -> bool:
    """Some write "1/2" for one trick of two that were bid. True if they did: then those figures add up to the cards."""
    scored = [played for played in sheet.rounds if played.figures("tricks")]

    def rounds_that_add_up(role: str) -> int:
        return sum(played.label - sum(played.figures(role).values()) in (0, 1) for played in scored)

    exactly = all(played.label == sum(played.figures("bid").values()) for played in scored)
    if not exactly or rounds_that_add_up("tricks") == len(scored):
        return False
    for record in (record for played in scored for record in played.records.values()):
        record["bid"], record["tricks"] = record["tricks"], record["bid"]
    return True
