"""The scorepad as rows of cells, and what its marks mean."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.words.figures import signed
from assistant.words.language import _
from assistant.words.report import Exhibit

T = TypeVar("T")

# Six columns of figures fit 80 letters, and a phone.
MOST_SIDE_BY_SIDE = 6


class Cell(NamedTuple):
    figures: str
    """As in "*2/1". Empty for someone who is away."""
    extra: str
    """As in "[-20]"."""
    total: str
    is_exact: bool


class Row(NamedTuple):
    played: Round
    cells: list[Cell]
    """By seat."""


def rows(game: Game) -> list[Row]:
    """The last totals on the pad are always the game's."""
    found, arrived = [], set[int]()
    for played, totals in game.scored:
        arrived |= {seat for seat, extra in enumerate(played.extras) if extra or seat in played.seated}
        found.append(_row(played, {seat: totals[seat] for seat in arrived}))
    if game.current and len(found) < game.current.number:
        found.append(_row(game.current, {}))
    return found


def _row(played: Round, totals: dict[int, int]) -> Row:
    return Row(
        played,
        [
            Cell(
                _figures(played, seat),
                f"[{signed(extra)}]" if extra else "",
                str(totals.get(seat, "")),
                played.is_exact(seat),
            )
            for seat, extra in enumerate(played.extras)
        ],
    )


def _figures(played: Round, seat: int) -> str:
    """With * for the dealer, - for what is to come and ? for a secret.

    The Cloud's change stands apart, as in "0+1/1", because a correction shows the bid as it was spoken.
    """
    if seat not in played.seated:
        return ""
    bid = "-" if played.announced[seat] is None else "?" if played.secret else played.announced[seat]
    cloud = "".join(signed(change) for taker, change in played.clouds if taker == seat)
    return f"{'*' if seat == played.dealer else ''}{bid}{cloud}/{played.written_tricks(seat) if played.tricks else '-'}"


def side_by_side(columns: Sequence[T]) -> list[Sequence[T]]:
    """A large table's columns, in parts of about equal width that go one below the other."""
    parts = -(-len(columns) // MOST_SIDE_BY_SIDE)
    return [columns[len(columns) * part // parts : len(columns) * (part + 1) // parts] for part in range(parts)]


def legend(game: Game) -> list[str]:
    """Only for the marks that this pad has."""
    if game.result:
        return [_("Only the final scores of this game are known.")]
    marks = {
        _("*1/0 is the dealer (*), who bid 1 and took 0; then comes the total."): True,
        _("0+1/1 is a bid of 0 that the Cloud changed by +1."): any(played.clouds for played in game.begun),
        _("1/2? is a miss by one trick, which may have been over or under."): any(p.guessed for p in game.begun),
        _("[-20] is a penalty or a bonus, already in the total."): any(any(played.adjust) for played in game.begun),
        _("A newcomer's first [figure] is what they start from."): any(any(played.brought) for played in game.begun),
    }
    return [meaning for meaning, is_there in marks.items() if is_there]


class Pad(NamedTuple):
    game: Game
    last: int | None
    """Only so many of the latest rounds."""


def exhibit(game: Game, last: int | None = None) -> Exhibit:
    return Exhibit("wizard/review.pad", Pad(game, last))
