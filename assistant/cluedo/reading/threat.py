"""How near the other players are to winning. It is an estimate, and no mark or odds depend on it.

In each of a few imagined deals, an opponent is either careful or casual (see `Candidates`). Their last questions say
which is likelier, and the solutions that each kind would have left say how likely they are to win on their next turn.
"""

import math
from typing import NamedTuple

from assistant.cluedo.reading.grids import Candidates, Opponent, imagine, solutions
from assistant.cluedo.rules.entries import Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.drawing import Deals

CAREFUL_AT_FIRST = 1.0
"""The odds that a player is careful, before any question: even. Chosen, not fitted."""
SLIP = 0.03
"""How likely a careful player is to act against their own grid. Chosen, not fitted: above zero, so that one bluff
does not prove a player casual."""


class Curve(NamedTuple):
    """A careful player's chance to win on their next turn, by the solutions that they have left."""

    scale: float
    """The height of the curve. Above 1, since one question often settles the last few solutions."""
    power: float
    """How fast the chance falls: twice the solutions divide it by 2 to this power."""
    fade: float
    """Each so many solutions divide it by e besides, since nobody wins from a nearly empty grid."""

    def chance(self, left: int) -> float:
        return min(1.0, self.scale * math.pow(left, -self.power) * math.exp(-left / self.fade))


CAREFUL = Curve(scale=1.75, power=0.7, fade=120)
"""This runs high. On 1,000 games of four, `python -m benchmarks.threat` fits 2.07, 1.04 and 254: with five solutions or
more left, its players win a third to two thirds as often as this curve says. The adviser's margin for accusing was
tuned with these values, so change the two together. See docs/figures.md."""


def casual_chance(left: int) -> float:
    """A casual player asks for one of their solutions and wins if nobody refutes it. Of two, any answer settles it."""
    return 1 / max(1, left - 1)


def threats(game: Game, deals: Deals) -> dict[str, float]:
    """For each opponent still in, an estimate of the chance that they win on their next turn."""
    imagined = imagine(deals)
    return {player: _threat(game, player, imagined) for player in game.still_in if player != game.setup.me}


def _threat(game: Game, player: str, imagined: list[list[int]]) -> float:
    """The mean chance over the deals and the two kinds of player, where a casual player weighs 1."""
    now, chance, total = Opponent(game, player), 0.0, 0.0
    for deal, odds in zip(imagined, _odds_of_care(game, player, imagined), strict=True):
        careful, casual = now.candidates(deal)
        chance += odds * CAREFUL.chance(solutions(careful)) + casual_chance(solutions(casual))
        total += odds + 1
    return chance / total


def _odds_of_care(game: Game, player: str, imagined: list[list[int]]) -> list[float]:
    """In each deal, how much likelier the player's last questions are from a careful player than a casual one.

    A careful player does not ask for a card that they could have placed, and accuses once they know.
    """
    odds = [CAREFUL_AT_FIRST] * len(imagined)
    asked = [turn for turn in game.entries if isinstance(turn, Suggestion) and turn.asker == player]
    for turn in asked[-budgets.QUESTIONS_JUDGED :]:
        then = Opponent(game.upto(turn.line - 1), player)
        cards = [game.setup.deck.cards.index(card) for card in turn.cards]
        odds = [_after_asking(each, cards, then.candidates(deal)) for each, deal in zip(odds, imagined, strict=True)]
    if asked:
        after = Opponent(game.upto(asked[-1].line), player)
        odds = [_after_not_accusing(each, after.candidates(deal)) for each, deal in zip(odds, imagined, strict=True)]
    return odds


def _after_asking(odds: float, cards: list[int], left: Candidates) -> float:
    """Each kind of player picks evenly among the cards that they suspect.

    If a careful one would suspect 2 rooms and a casual one 6, asking for one of the 2 triples the odds, and asking
    for one of the other 4 is a slip. A card that neither would suspect tells nothing.
    """
    odds = _after_not_accusing(odds, left)
    for card, few, many in zip(cards, left.careful, left.casual, strict=True):
        if many >> card & 1:
            odds *= many.bit_count() / few.bit_count() if few >> card & 1 else SLIP
    return odds


def _after_not_accusing(odds: float, left: Candidates) -> float:
    return odds * SLIP if solutions(left.careful) == 1 else odds
