"""What a finished game with revealed hands tells of its players' styles."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from assistant.cluedo.reading.grids import Grids
from assistant.cluedo.reading.styles import STRANGERS, Conduct
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.drawing import draw
from assistant.cluedo.solve.findings import deduce
from assistant.cluedo.solve.tables import Array
from assistant.journal.refusal import Refusal

CHANGES = 0.15
"""How often a regular plays otherwise than before. Chosen: simulated players never do."""


class Regular(NamedTuple):
    shares: Array
    """How likely each style is."""
    games: int


def grids_after_the_game(game: Game, players: Iterable[str]) -> dict[str, Grids]:
    """In the deals that fit the revealed cards too. Nothing if there are none, or too many to count."""
    known = game.with_reveals_known()
    try:
        if not deduce(known).count:
            return {}
        holders = draw(known, budgets.FEWEST_VIEWS_TRIED).holders
    except (Refusal, PastBudget):
        return {}
    holders = np.repeat(holders, budgets.FEWEST_VIEWS_TRIED // holders.shape[1], axis=1)
    return {player: Grids(game, player, holders) for player in players}


def styles_shown(game: Game) -> dict[str, list[float]]:
    """For each player whose cards were revealed: how well each style explains their game."""
    grids = grids_after_the_game(game, [player for player in game.setup.players if player in game.progress.revealed])
    return {player: _evidence(each) for player, each in grids.items() if each.questions}


def _evidence(grids: Grids) -> list[float]:
    by_style = grids.mean_over_deals(Conduct(grids).likelihood(STRANGERS.slip))
    return [float(f"{share:.3g}") for share in by_style / by_style.max()]


def regular(games: Sequence[Sequence[float]]) -> Regular:
    """From what `styles_shown` gave for one person in each of their games."""
    strangers = shares = STRANGERS.shares()
    for evidence in games:
        shares = shares * evidence
        shares = (1 - CHANGES) * shares / shares.sum() + CHANGES * strangers
    return Regular(shares, len(games))
