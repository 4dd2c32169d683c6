"""A round as one question after another, with a way back from each."""

from collections.abc import Mapping

from assistant.journal.lines import with_comment
from assistant.journal.refusal import Illegal
from assistant.journal.set_up import SetUpLine
from assistant.outcome import Outcome
from assistant.wizard.notation.corrections import last_answer
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.notation.understanding import Answer
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.due import Question, due_in, tricks_that_follow
from assistant.wizard.rules.entries import Adjust, Bids, Cloud, Entry, Tricks
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round


class Questions:
    """It remembers what the journal does not: the questions passed over, and the tricks of an unscored round."""

    def __init__(self, play: WizardPlay) -> None:
        self.play = play
        self._round = 0
        self._passed_over: list[str] = []
        self._tricks: list[int] = []
        """In bidding order. They are saved together."""
        self._undoable: str | None = None
        """The journal's version after the last change that was no answer."""

    def next(self) -> Question | None:
        """None once the game is over."""
        game, due = self.play.game, due_in(self.play.game)
        if not (playing := game.current):
            return None
        if playing.number != self._round:
            self._begin(playing)
        bidders = () if playing.secret else game.names(seat for seat in playing.seated if seat in playing.waiting)
        if due.trump and not playing.has_a_bid and not playing.trump and "trump" not in self._passed_over:
            return Question("trump", playing, all_at_once=bidders)
        if due.bidder is not None:
            return Question("bid", playing, game.players[due.bidder], bidders)
        if self._cloud_is_open(playing) and "cloud" not in self._passed_over:
            return Question("cloud", playing, all_at_once=game.seated)
        return Question("tricks", playing, game.players[playing.order[len(self._tricks)]], game.seated)

    def answer(self, question: Question, answer: Answer) -> list[Outcome[Game]]:
        """What was saved, which is nothing while tricks are still missing."""
        if answer.tricks is not None:
            return list(filter(None, [self._answer_tricks(question.round, answer.tricks)]))
        if not answer.entries:
            self._passed_over.append(question.about)
        return [
            self._score(dict(entry.figures)) if isinstance(entry, Tricks) else self.play.enter(entry)
            for entry in answer.entries
        ]

    def enter(self, line: Entry | SetUpLine, typed: str = "") -> Outcome[Game]:
        """What nobody asked for. It keeps the comment of the line that was `typed`."""
        outcome = self.play.add(with_comment(line.text if isinstance(line, SetUpLine) else write_entry(line), typed))
        if not isinstance(line, Bids | Cloud | Adjust):
            self.interrupted()
        return outcome

    def _answer_tricks(self, playing: Round, tricks: int) -> Outcome[Game] | None:
        """Once everyone's tricks are given or follow, the round is scored."""
        left = playing.cards - sum(self._tricks)
        if tricks < 0 or (tricks > left and not playing.only_warns):
            raise Illegal("Expected 0 to {most}, the tricks that are left.", most=max(0, left))
        won = [*self._tricks, tricks]
        won += tricks_that_follow(playing, won)
        if len(won) < len(playing.order):
            self._tricks = won
            return None
        players = self.play.game.players
        return self._score({players[seat]: won[place] for place, seat in enumerate(playing.order)})

    def _score(self, won: Mapping[str, int]) -> Outcome[Game]:
        outcome = self.play.score(won)
        self._passed_over, self._tricks = [], []
        return outcome

    def interrupted(self) -> None:
        """The player changed the journal in another way; going back now undoes that."""
        self._undoable, self._tricks = self.play.version, []

    def back(self) -> Outcome[Game] | None:
        """Return to the question before. It gives None if its answer was not saved yet."""
        last = last_answer(self.play.game)
        answered_in_this_round = last is not None and last.round == self._round
        if self._tricks:
            self._tricks.pop()
        elif self._undoable == self.play.version:
            return self.play.undo()
        elif self._passed_over and (self._passed_over[-1] == "cloud" or not answered_in_this_round):
            self._passed_over.pop()
        else:
            # This may bring back the very journal that a command left, and undoing would then restore the answer.
            outcome, self._undoable = self.play.take_back(), None
            if isinstance(last, Tricks) and (reopened := outcome.after.game.current):
                self._return_to(reopened, dict(last.figures))
            return outcome
        return None

    def _begin(self, playing: Round) -> None:
        self._round, self._passed_over, self._tricks = playing.number, [], []

    def _return_to(self, playing: Round, won: dict[str, int]) -> None:
        """To the last player whose tricks were asked for, not to one whose tricks were filled in."""
        self._begin(playing)
        in_order = [won[player] for player in self.play.game.names(playing.order)]
        asked = next((n for n in range(1, len(in_order)) if tricks_that_follow(playing, in_order[:n])), len(in_order))
        self._tricks = in_order[: asked - 1]
        if self._cloud_is_open(playing):
            self._passed_over.append("cloud")

    def _cloud_is_open(self, playing: Round) -> bool:
        return due_in(self.play.game).cloud and len(playing.clouds) < playing.plays_of_a_card
