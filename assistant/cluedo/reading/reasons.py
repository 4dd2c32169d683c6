"""Why the reading differs from the exact odds. A reason is given only where the weights bear it out."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from assistant.cluedo.reading.reading import Opponent, Reading
from assistant.cluedo.reading.styles import STRANGERS, STYLES
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Suggestion
from assistant.cluedo.solve.model import THE_ENVELOPE
from assistant.cluedo.solve.tables import Array

WORTH_TELLING = 0.05
"""The least change in a card's odds that gets a reason."""
MOST_CLUES = 5
CLEAR = 0.7
"""How sure the reading must be of a habit to name it."""


class Manner(NamedTuple):
    """How a player seems to ask."""

    player: str
    kind: Literal["avoids own", "names own", "random", "unclear"]
    earlier_games: int


class Clue(NamedTuple):
    kind: Literal["unrefuted", "returns", "asked", "holds", "dropped", "silent"]
    """The first three make the card likelier to be in the envelope, and the others less so."""
    player: str
    card: Card
    turns: tuple[Suggestion, ...]
    """On which the player named it."""
    change: float


def manners(reading: Reading) -> list[Manner]:
    found = []
    for player, opponent in reading.opponents.items():
        games = reading.regulars[player].games if player in reading.regulars else 0
        if games or opponent.conduct.judged:
            found.append(Manner(player, _manner(opponent.odds(reading.weights).sum(axis=1)), games))
    return found


def _manner(by_style: Array) -> Literal["avoids own", "names own", "random", "unclear"]:
    rates = np.array([np.nan if style.own is None else style.own for style in STYLES])
    if by_style[np.isnan(rates)].sum() > CLEAR:
        return "random"
    if by_style[rates < 0.1].sum() > CLEAR:
        return "avoids own"
    return "names own" if by_style[rates > 0.4].sum() > CLEAR else "unclear"


def clues(reading: Reading) -> list[Clue]:
    """The strongest first, and one for each card."""
    found = [clue for card in reading.envelope if (clue := next(_clues_about(card, reading), None))]
    return sorted(found, key=lambda clue: -abs(clue.change))[:MOST_CLUES]


def _clues_about(card: Card, reading: Reading) -> Iterator[Clue]:
    """From the players who move its odds the same way as the whole table does, the one who moves them most first."""
    holder = reading.deals.holders[reading.findings.game.setup.deck.place[card]]
    hidden = holder == THE_ENVELOPE
    change = float(reading.weights @ hidden - hidden.mean())
    if abs(change) < WORTH_TELLING:
        return
    parts = {player: np.sign(change) * _part_of(each, hidden, reading) for player, each in reading.opponents.items()}
    for player in sorted(parts, key=lambda player: -parts[player]):
        opponent = reading.opponents[player]
        grids = opponent.conduct.grids
        turns = tuple(turn for turn in grids.questions if card in turn.cards)
        if parts[player] < WORTH_TELLING / 2:
            return
        if change > 0:
            if len(turns) > 1:
                yield Clue("returns" if any(t.shows for t in turns) else "unrefuted", player, card, turns, change)
            elif turns and _part_of(opponent, holder == grids.seat, reading) < 0:
                yield Clue("asked", player, card, turns, change)
        elif _part_of(opponent, holder == grids.seat, reading) > WORTH_TELLING / 2:
            yield Clue("holds" if turns else "silent", player, card, turns, change)
        elif turns and turns[-1] is not grids.questions[-1] and turns[-1].shows:
            yield Clue("dropped", player, card, turns, change)


def _part_of(opponent: Opponent, is_so: Array, reading: Reading) -> float:
    """How much likelier something is with this player's questions read than without."""
    without = reading.weights / opponent.by_deal
    return float(reading.weights @ is_so - without @ is_so / without.sum())


def would_have_accused(reading: Reading) -> list[str]:
    """Those who might well have known the solution, had their silence not told otherwise."""
    found = []
    for player, opponent in reading.opponents.items():
        knew = opponent.conduct.knew[[style.grid for style in STYLES]]
        despite_the_silence = float(opponent.odds(reading.weights)[knew].sum())
        but_for_it = despite_the_silence / STRANGERS.slip
        if despite_the_silence < 0.5 and but_for_it / (but_for_it + 1 - despite_the_silence) > 2 * WORTH_TELLING:
            found.append(player)
    return found
