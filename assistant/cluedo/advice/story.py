"""What a game will be remembered for: who else was close, and what a false answer did."""

from typing import Literal, NamedTuple

import numpy as np

from assistant.cluedo.advice.hindsight import Hindsight
from assistant.cluedo.explain.clashes import fits
from assistant.cluedo.explain.grounds import believing
from assistant.cluedo.reading.grids import CAREFUL, solutions_among
from assistant.cluedo.reading.regulars import grids_after_the_game
from assistant.cluedo.rules.entries import Accusation, Fact, Note
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE


class Rival(NamedTuple):
    player: str
    solutions: int
    """That they had left at the end, had they deduced all they could: the median over the deals that fit."""


class Harm(NamedTuple):
    kind: Literal["cost", "misled", "none"]
    """It "cost" a player the game who then accused the very card, or it "misled" me by ruling out the solution."""
    answer: Fact
    victim: str | None = None


def rivals(game: Game) -> list[Rival]:
    """The opponents who did not win, the closest first. Some deal must fit the game."""
    end = _last_line_of_play(game)
    others = [player for player in game.upto(end).still_in if player not in (game.setup.me, game.winner)]
    found = []
    for player, grids in grids_after_the_game(game, others).items():
        [suspected] = grids.suspected_after([end])
        left = solutions_among(suspected[CAREFUL], game.setup)[grids.view_of_deal]
        found.append(Rival(player, int(np.median(left))))
    return sorted(found, key=lambda rival: rival.solutions)


def harm(hindsight: Hindsight) -> Harm | None:
    """None if no answer is known to be false."""
    game = hindsight.game
    passes = [fact for fact in (*hindsight.false_answers, *hindsight.missed) if fact.holds == "none"]
    wrong = [entry for entry in game.entries if isinstance(entry, Accusation) and not entry.right]
    for accusation in sorted(wrong, key=lambda entry: entry.accuser != game.setup.me):
        for fact in passes:
            hidden = [card for card in fact.cards if hindsight.surely_held(fact.owner, card)]
            if fact.line < accusation.line and set(hidden) & set(accusation.cards):
                return Harm("cost", fact, accusation.accuser)
    if not hindsight.false_answers:
        return None
    return Harm("misled" if _hid_the_solution(hindsight) else "none", hindsight.false_answers[0])


def _hid_the_solution(hindsight: Hindsight) -> bool:
    game, end = hindsight.game, _last_line_of_play(hindsight.game)
    if not hindsight.solution:
        return False
    truth = Note(ENVELOPE, "has", hindsight.solution, line=end + 1)
    believed = believing(game.upto(end))
    return not fits(believed.with_entries([*believed.entries, truth]))


def _last_line_of_play(game: Game) -> int:
    """The one before a winning accusation, which tells everyone the solution."""
    winning = [entry.line for entry in game.entries if isinstance(entry, Accusation) and entry.right]
    return winning[0] - 1 if winning else max((entry.line for entry in game.entries), default=0)
