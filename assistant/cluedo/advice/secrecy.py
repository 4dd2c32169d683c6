"""What a card that I show would give away."""

from dataclasses import replace

import numpy as np

from assistant.cluedo.reading.grids import CAREFUL, Grids, solutions_among
from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.entries import Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.drawing import draw


def doubt_left(game: Game, asker: str, cards: Triple, mine: list[Card]) -> dict[Card, float]:
    """For each of my cards, the bits that the asker would still lack once I had shown it."""
    try:
        holders = draw(game, budgets.DEALS_IMAGINED).holders
    except PastBudget:
        return dict.fromkeys(mine, 0)
    me, line = game.setup.as_me(), game.entries[-1].line + 1 if game.entries else 1
    others = tuple(player for player in game.answering(asker) if player != me)
    turn, doubt = Suggestion(asker, cards, (), others, line=line), {}
    for card in mine:
        grids = Grids(game.with_entries([*game.entries, replace(turn, shows=(Show(me, card),))]), asker, holders)
        [suspected] = grids.suspected_after([line])
        left = solutions_among(suspected[CAREFUL], game.setup)
        doubt[card] = round(float(np.log2(left)[grids.view_of_deal].mean()), 6)
    return doubt
