"""Which columns of scores are players', and which follow from those or are something else."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from statistics import fmean

from assistant.journal.names import fold
from assistant.journal.refusal import Unsure
from assistant.wizard.rules.seating import FEWEST_PLAYERS
from assistant.wizard.sheets.layouts.headings import A_PLAYER, NOTHING, any_role_of, name_and_role, roles_named_in
from assistant.wizard.sheets.layouts.layout import (
    AWAY,
    Layout,
    Top,
    check_is_a_heading,
    check_no_name_twice,
    has_figures,
    mostly_tens,
)
from assistant.wizard.sheets.read.cells import Cell, Grid, Row
from assistant.words.language import _

_NOBODYS = re.compile(
    r"(sous |sub ?|grand )?(total|totaux|somme|summe|gesamt|moyenne|average)\b.*|.*\b(score|points|punkte|punktzahl)"
    r"|(winn|gagnant|vainqueur|sieger|gewinner|best|high|low|worst|meilleur|hochst|maximum|minimum)(er|ing|est|e?s?)\b.*"
    r"|mean|schnitt|durchschnitt|ecart|margin|won by|gap\b.*|abstand|vorsprung|re[ck]ord|\w+summe"
    r"|pot|cagnotte|kasse|stakes?|einsatz|duration|duree|dauer|minutes?|time|heure|zeit|.*\((mins?|€|\$|£|eur)\)"
    r"|year|annee|jahr|(note|notiz|remark|remarque|comment|bemerkung|kommentar)\w{0,5}|location|lieu|ort|host|venue"
)
# As in "340*", "340 pts" or "34O".
_LIKE_A_SCORE = re.compile(r"[-+(]?\d*[0Oo]\b[^\d:/]{0,10}|[-+(]?\d*0[^\d:/]{0,10}")
MOST_DERIVED = 5
# In fewer games, a player's scores may follow from the others' by chance.
BEYOND_CHANCE = 3


def _lead(scores: list[float]) -> float:
    return max(scores) - sorted(scores)[-2:][0]


def _spread(scores: list[float]) -> float:
    return max(scores) - min(scores)


RULES: tuple[Callable[[list[float]], float], ...] = (max, min, sum, fmean)


def is_a_name(text: str) -> bool:
    return not _NOBODYS.fullmatch(fold(text))


def with_a_column_a_player(top: Top, shared: dict[str, int]) -> Layout | None:
    if (
        {"player", "bid", "tricks"} & set(top.roles)
        or "bid" in roles_named_in(top.headings)
        or has_figures(top.headings)
    ):
        return None
    others = (i for i, cell in enumerate(top.headings) if cell.text and i not in shared.values())
    names = [
        i for i in others if top.roles[i] == A_PLAYER or (not any_role_of(top.headings[i].text) and not top.roles[i])
    ]
    if not any(mostly_tens(top.figures(i)) or any(row[i].is_broken for row in top.rows) for i in names):
        return None
    columns = [column for column in names if _holds_scores(top, column)]
    running = [column for column in columns if _is_a_running_total(top, column, columns)]
    derived = running + _derived(top, [column for column in columns if column not in running])
    players = [column for column in columns if column not in derived]
    _check_none_is_nameless(top, players, shared)
    check_no_name_twice([top.headings[column] for column in players])
    own = {top.headings[column].text: {"total": column} for column in players}
    return Layout(top.body(), shared, own, [top.headings], derived) if len(own) >= FEWEST_PLAYERS else None


def _holds_scores(top: Top, column: int) -> bool:
    """A score that cannot be read must stop its game, so its column is a player's all the same."""
    heading, figures = top.headings[column], top.figures(column)
    cells = [row[column] for row in top.rows if row[column].text]
    check_is_a_heading(heading)
    if heading.meant or not is_a_name(heading.text):
        return bool(heading.meant)
    if mostly_tens(figures):
        return True
    if 2 * sum(cell.is_broken or bool(_LIKE_A_SCORE.fullmatch(cell.text)) for cell in cells) >= len(cells):
        return True
    if len(cells) == 1 and (figures or len(top.rows) == 1):
        raise whose(heading, cells[0])
    return False


def _is_a_running_total(top: Top, column: int, columns: list[int]) -> bool:
    """Of a column to its left. Its heading says so, as "Ann total" does, or it grows by that column's figures."""
    named = name_and_role(top.headings[column].text)
    rows = [row for row in top.rows if row[column].figure is not None]
    steps = [now - before for before, now in pairwise([0, *(row[column].figure or 0 for row in rows)])]

    def is_of(other: int) -> bool:
        fitting = sum(step != 0 and row[other].figure == step for row, step in zip(rows, steps, strict=True))
        is_named_after_it = bool(named and fold(named[0]) == fold(top.headings[other].text))
        return is_named_after_it or (fitting >= BEYOND_CHANCE and 2 * fitting > len(steps) - steps.count(0))

    return not top.headings[column].meant and any(is_of(other) for other in columns if other < column)


def _check_none_is_nameless(top: Top, players: list[int], shared: dict[str, int]) -> None:
    beside = {column + side for column in players for side in (-1, 1)} - set(shared.values())
    for column, heading in enumerate(top.headings):
        could_be_a_player = column in beside and not heading.text and mostly_tens(top.figures(column))
        if could_be_a_player and players[1:] and _misfits(top.rows, column, players):
            raise heading.fault("Cell {cell}: the player's name is missing.")


def _derived(top: Top, columns: list[int]) -> list[int]:
    """Those that follow from the players' by one of the rules, in every row."""
    games = (row for row in top.rows if is_a_name(row[0].text) and any(abs(row[c].figure or 0) >= 10 for c in columns))
    rows = [row for row in games if sum(row[column].figure is not None for column in columns) > FEWEST_PLAYERS]
    every_row = list({tuple(row[column].text for column in columns): row for row in rows}.values())
    free = [column for column in columns if not top.headings[column].meant]
    # They stand side by side at either end, or else alone.
    ends = [[*free[:left], *free[len(free) - right :]] for left, right in _AT_THE_ENDS if left + right <= len(free)]
    doubt = None
    for derived in (*ends, *([column] for column in reversed(free))):
        players = [column for column in columns if column not in derived]
        rows = [row for row in every_row if all(_is_readable(row[player]) for player in players)]
        rows = [row for row in rows if all(row[column].figure is not None for column in derived)]
        playing = sum(any(row[player].text for row in rows) for player in players)
        is_a_tie = len(rows) < 2 and (playing <= FEWEST_PLAYERS or derived[-1] != free[-1])
        if playing < FEWEST_PLAYERS or is_a_tie or 2 * len(rows) < len(every_row):
            continue
        misfits = [cell for column in derived for cell in _misfits(rows, column, players)]
        if not misfits:
            _check_is_sure(top, rows, derived, players, has_few_games=len(every_row) < BEYOND_CHANCE)
            return derived
        if len(rows) > 2 and len(derived) == len(misfits) == 1:
            [row] = (row for row in rows if row[derived[0]] is misfits[0])
            doubt = whose(top.headings[derived[0]], next((row[p] for p in players if not row[p].text), misfits[0]))
    if doubt:
        raise doubt
    return []


_AT_THE_ENDS = [(left, count - left) for count in range(MOST_DERIVED, 1, -1) for left in range(count + 1)]


def _is_readable(cell: Cell) -> bool:
    return cell.figure is not None or bool(AWAY.fullmatch(cell.text))


def _misfits(rows: Grid, column: int, players: list[int]) -> Row:
    """By the rule that fits best, and at most two. A cell without a figure says nothing."""

    def against(rule: Callable[[list[float]], float]) -> Iterator[Cell]:
        for row in rows:
            figures = [figure for player in players if (figure := row[player].figure) is not None]
            if (figure := row[column].figure) is not None and abs(rule(figures or [0]) - figure) >= 1:
                yield row[column]

    rules = (*RULES, _lead, _spread) if column > max(players) and rows[1:] else RULES
    return min((list(islice(against(rule), 2)) for rule in rules), key=len)


def _check_is_sure(top: Top, rows: Grid, derived: list[int], players: list[int], *, has_few_games: bool) -> None:
    """The best scores are a player's own, if one always won."""
    for column in derived:
        is_a_twin = any(all(row[column].figure == row[player].figure for row in rows) for player in players)
        is_told = fold(top.headings[column].text) in ("max", "min", "top") and len(derived) > 1
        if (has_few_games or is_a_twin) and not is_told:
            raise whose(top.headings[column], rows[0][column])


def whose(heading: Cell, example: Cell) -> Unsure:
    unsure = Unsure('Is "{name}" a player? See cell {cell}.', name=heading.text[:40], cell=example.place)
    choices = {A_PLAYER: _("Yes, these are a player's scores"), NOTHING: _("No, leave that column out")}
    return unsure.between("column", {f"{heading.text}={meaning}": words for meaning, words in choices.items()})
