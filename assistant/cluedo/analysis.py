"""The half of playing Cluedo that changes nothing: the grid, the advice and the review.

Advice and reviews need numpy, and are imported when they are asked for: the grid does not wait for it.
"""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from assistant.cluedo.explain.grounds import Check, Grounds, grounds
from assistant.cluedo.journal import replay
from assistant.cluedo.rules.deck import Triple
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.reach import ANYWHERE, Reach
from assistant.cluedo.solve.findings import Findings, deduce
from assistant.journal.refusal import Refusal, located
from assistant.play import Play

if TYPE_CHECKING:
    from assistant.cluedo.advice.adviser import Advice
    from assistant.cluedo.advice.reviews import Review
    from assistant.cluedo.advice.showing import Answer
    from assistant.cluedo.reading.reading import Reading, Regulars


class Question(NamedTuple):
    """A hypothesis whose answer is not entered yet."""

    asker: str
    cards: Triple


class Tip(NamedTuple):
    """Advice that is worth giving unasked."""

    about: Literal["question", "accusation"]
    advice: "Advice"


class Deductions(Play[Game]):
    @property
    def holds_back(self) -> bool:
        """Are deductions kept from the player for now?"""
        return False

    def findings(self, upto: int | None = None) -> Findings:
        """Now, or as they stood after a line, even if a later line is faulty."""
        self._check_not_held_back()
        fault = self.journal.fault
        if upto and fault and fault.line and fault.line > upto:
            with located(file=self.name):
                game = replay(self.journal.lines[: fault.line - 1])
        else:
            game = self.game
        return deduce(game.upto(upto) if upto else game, numpy_loaded=self.numpy_loaded)

    def grounds(self) -> Grounds | None:
        """What the solution rests on, if I have one and may still accuse."""
        if self.journal.fault or self.holds_back or self.game.over or self.game.setup.me not in self.game.still_in:
            return None
        return grounds(self.game)

    def checks(self, player: str | None = None) -> list[Check]:
        """What there is to ask this player again, or all those at the table."""
        found = self.grounds()
        if found and player:
            wanted = found.check_of(player, self.game)
        else:
            wanted = [check for check in found.checks if check.player in self.game.at_the_table] if found else []
        if not wanted:
            raise Refusal("There is no pass to ask for again now.")
        return wanted

    def advice(self, reach: Reach = ANYWHERE) -> "Advice":
        from assistant.cluedo.advice.adviser import Strategy, advise_with

        self._check_not_held_back()
        return advise_with(Strategy(), self.game, reach, self._regulars(self.game))

    def reading(self, upto: int | None = None) -> "Reading":
        from assistant.cluedo.reading.reading import read

        findings = self.findings(upto)
        return read(findings, self._regulars(findings.game))

    def _regulars(self, game: Game) -> "Regulars":
        from assistant.cluedo.earlier import regulars_at

        return regulars_at(game.setup, self.storage, self.name)

    def answer(self, question: Question) -> "Answer":
        from assistant.cluedo.advice.showing import which_to_show

        self._check_not_held_back()
        return which_to_show(self.game, *question)

    def _card_to_show(self, question: Question) -> "Answer | None":
        return None if self.holds_back or self.journal.fault else _card_to_show(self.game, question)

    @property
    def is_about_my_turn(self) -> bool:
        """It may come next, or has just been played. On a board it always may: the others need not ask anything."""
        if self.journal.fault or not (me := self.game.setup.me) or not self.game.entries:
            return False
        if self.game.setup.board:
            return not self.game.over and me in self.game.still_in
        return me in (self.game.next_player, self.game.progress.last_to_play)

    def tip(self) -> Tip | None:
        """What comes next: after my question, whether to risk an accusation; before my turn, what to do on it."""
        with suppress(Refusal):
            if not self.is_about_my_turn or self.findings().solved:
                return None
            game, advice = self.game, self.advice()
            if game.next_player != game.setup.me == game.progress.last_to_play and advice.accuse_now:
                return Tip("accusation", advice)
            if game.setup.board or game.next_player == game.setup.me:
                return Tip("question", advice)
        return None

    def review(self) -> "Review":
        """A game that no deal fits is reviewed too: the review finds the false answer."""
        from assistant.cluedo.advice.reviews import review_with

        self._check_not_held_back()
        with located(file=self.name):
            game = self.as_written
            return review_with(self._regulars(game), game)

    @property
    def as_written(self) -> Game:
        """The game, even if no deal fits it."""
        return replay(self.journal.lines, check=False) if self.journal.fault else self.game

    def _check_not_held_back(self) -> None:
        if self.holds_back:
            raise Refusal("Fair play is on: deductions are kept for the review, once the game is over.")


# A preview asks again at every key.
@lru_cache(maxsize=8)
def _card_to_show(game: Game, question: Question) -> "Answer | None":
    """None if I hold none of the three, or my hand is unknown."""
    me = game.setup.me
    if me is None or me == question.asker:
        return None
    from assistant.cluedo.advice.showing import which_to_show

    with suppress(Refusal):
        if (answer := which_to_show(game, *question)).card:
            return answer
    return None
