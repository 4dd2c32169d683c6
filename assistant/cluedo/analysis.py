"""The questions that can be put to a game of Cluedo: the grid, the advice and the review.

Advice and reviews need numpy, and are imported when they are asked for: the grid does not wait for it.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from assistant.cluedo.explain.grounds import Grounds, grounds
from assistant.cluedo.journal import replay
from assistant.cluedo.paper import Paper
from assistant.cluedo.rules.check import Look
from assistant.cluedo.rules.deck import CATEGORIES, Card
from assistant.cluedo.rules.entries import Entry, Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.reach import ANYWHERE, Reach
from assistant.cluedo.rules.ways import WayToPlay
from assistant.cluedo.solve.findings import Findings, certainties, deduce
from assistant.journal.refusal import Refusal, Remedy, located
from assistant.journal.snapshot import Snapshot
from assistant.storage.interface import Storage

if TYPE_CHECKING:
    from assistant.cluedo.advice.adviser import Advice
    from assistant.cluedo.advice.reviews import Review
    from assistant.cluedo.advice.showing import Answer
    from assistant.cluedo.reading.reading import Reading, Regulars


@dataclass(frozen=True)
class CallTheAssistant(Remedy):
    pass


class Question(NamedTuple):
    """A question whose answer is not entered yet."""

    asker: str
    cards: tuple[Card, ...]


class Tip(NamedTuple):
    """Advice that is worth giving unasked."""

    about: Literal["question", "accusation"]
    advice: "Advice"


class Preview(NamedTuple):
    """How something not yet saved is understood."""

    entry: Entry | Question
    to_show: "Answer | None"
    """The card to show, while I may still have to choose one."""
    game: Game
    """As it stands before it."""


class Analysis:
    """Of a journal as it stands. Unless it is played with the assistant, deductions wait until the game is over."""

    def __init__(self, journal: Snapshot[Game], storage: Storage, usual_way: WayToPlay = WayToPlay.ASSISTANT) -> None:
        self.journal, self.storage, self._usual_way = journal, storage, usual_way

    @property
    def game(self) -> Game:
        return self.journal.game

    @property
    def way(self) -> WayToPlay:
        with suppress(Refusal):
            return self.as_written.way or self._usual_way
        return self._usual_way

    @property
    def holds_back(self) -> bool:
        return self.way != WayToPlay.ASSISTANT and not self.as_written.over

    def sheet(self, upto: int | None = None) -> Findings | Paper:
        """The grid that this way to play allows."""
        return Paper(self.game.upto(upto) if upto else self.game) if self.holds_back else self.findings(upto)

    def findings(self, upto: int | None = None) -> Findings:
        """Now, or as they stood after a line, even if a later line is faulty."""
        self._check_not_held_back()
        sound = self.journal.sound_part
        game = sound.game if upto and sound and len(sound.lines) >= upto else self.game
        return deduce(game.upto(upto) if upto else game)

    def marks(self) -> Findings:
        """Without the odds, which may take far longer."""
        self._check_not_held_back()
        return certainties(self.game)

    def grounds(self) -> Grounds | None:
        """What the solution rests on, if I have one and may still accuse."""
        if self.journal.fault or self.holds_back or self.game.over or self.game.setup.me not in self.game.still_in:
            return None
        return grounds(self.game)

    def solved(self) -> Grounds:
        """Refused unless there is a solution to accuse. An onlooker may check it too, though nothing prompts them."""
        self._check_not_held_back()
        found = grounds(self.game)
        if not (found and found.solution):
            with suppress(Refusal):
                found = self.advice().grounds
        if not (found and found.solution):
            raise Refusal("More than one solution is left, so there is nothing to check yet.")
        return found

    def check(self) -> list[Look]:
        if not (looks := self.solved().check):
            raise Refusal("Everyone has looked again already.")
        return looks

    def look_of(self, player: str) -> Look:
        """The whole table is asked for all three cards, whether or not they passed on them."""
        return Look(player, self.solved().solutions[0])

    def advice(self, reach: Reach = ANYWHERE) -> "Advice":
        from assistant.cluedo.advice.adviser import Strategy, advise_with

        self._check_not_held_back()
        return advise_with(Strategy(), self.game, reach, self._regulars(self.game))

    def reading(self, upto: int | None = None) -> "Reading":
        from assistant.cluedo.reading.reading import read

        findings = self.findings(upto)
        return read(findings, self._regulars(findings.game))

    def _regulars(self, game: Game) -> "Regulars":
        from assistant.cluedo.past_games import regulars_at

        return regulars_at(game.setup, self.storage, self.journal.name)

    def answer(self, question: Question) -> "Answer":
        from assistant.cluedo.advice.showing import which_to_show

        self._check_not_held_back()
        return which_to_show(self.game, *question)

    def _card_to_show(self, question: Question) -> "Answer | None":
        return None if self.holds_back or self.journal.fault else _card_to_show(self.game, question)

    def preview(self, entry: Entry | Question, line: int | None = None) -> Preview:
        """Refused if the rules forbid the entry at the end, or in place of `line`. Nothing is saved."""
        if isinstance(entry, Question):
            return Preview(entry, self._card_to_show(entry), self.as_written)
        entry, game = self.with_my_card(entry, line), self.before(line)
        game.progress.check(entry)
        if isinstance(entry, Suggestion) and (game.setup.me, None) in entry.shows:
            return Preview(entry, self._card_to_show(Question(entry.asker, entry.cards)), game)
        return Preview(entry, None, game)

    def before(self, line: int | None) -> Game:
        return self.as_written.upto(line - 1) if line else self.game

    def with_my_card(self, entry: Entry, line: int | None = None) -> Entry:
        """If I showed a card and can hold only one of the three, that is the one."""
        me = self.as_written.setup.me
        if not me or self.journal.fault or not isinstance(entry, Suggestion) or Show(me) not in entry.shows:
            return entry
        known = certainties(self.before(line))
        mine = [card for card in entry.may_have_named(known.game.setup.deck) if known.holds_now(me, card) is not False]
        if len(mine) != 1:
            return entry
        return entry.showing(me, mine[0]).filled_in()

    @property
    def is_about_my_turn(self) -> bool:
        """It may come next, or has just been played. On a board it always may: the others need not ask anything."""
        if self.journal.fault or self.holds_back or not (me := self.game.setup.me) or not self.game.entries:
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
        with located(file=self.journal.name):
            game = self.as_written
            return review_with(self._regulars(game), game)

    @property
    def as_written(self) -> Game:
        """The game, even if no deal fits it."""
        return replay(self.journal.lines, check=False) if self.journal.fault else self.game

    def _check_not_held_back(self) -> None:
        if self.holds_back:
            raise Refusal(
                "You are playing without the assistant, so its deductions wait until the game is over."
            ).remedied_by(CallTheAssistant())


# A preview asks again at every key.
@lru_cache(maxsize=8)
def _card_to_show(game: Game, question: Question) -> "Answer | None":
    """None if I hold none of the three, or my hand or one of the three is unknown."""
    me = game.setup.me
    if me is None or me == question.asker or len(question.cards) < len(CATEGORIES):
        return None
    from assistant.cluedo.advice.showing import which_to_show

    with suppress(Refusal):
        if (answer := which_to_show(game, *question)).card:
            return answer
    return None
