"""What came of a change to a game of Cluedo."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from assistant.cluedo.analysis import Analysis
from assistant.cluedo.rules.entries import Entry, Hand, Pencil, Stands, Switch
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.findings import Findings, certainties
from assistant.cluedo.solve.search import find_deal
from assistant.cluedo.words import game as words
from assistant.cluedo.words.entries import clause
from assistant.cluedo.words.journal import in_words
from assistant.journal.changes import Change
from assistant.journal.refusal import Remedy
from assistant.outcome import Outcome
from assistant.words.language import _
from assistant.words.report import Exhibit, Part


@dataclass(frozen=True)
class MarkForgetful(Remedy):
    player: str


class CluedoOutcome(Outcome[Game]):
    def __init__(self, change: Change[Game], analysis: Analysis) -> None:
        super().__init__(change, in_words)
        self._analysis = analysis

    @cached_property
    def _known(self) -> tuple[Findings, Findings, Findings] | None:
        """Before the change; before its new entry, which differs after a repair; and now."""
        if not self.is_sound or self._analysis.holds_back:
            return None
        game, was = self.after.game, certainties(self.before.game)
        is_repaired = self._new and any(self.change.of_earlier_lines().difference())
        return was, certainties(game.upto(len(self.after.lines) - 1)) if is_repaired else was, certainties(game)

    @property
    def _new(self) -> Entry | None:
        return self.after.game.entry(len(self.after.lines)) if self.change.added else None

    def _marks(self, earlier: Findings, now: Findings, *, held: bool) -> list[str]:
        """Not those that the entry itself states, nor the column of a whole hand."""
        game, given = now.game, self._new.owner if isinstance(self._new, Hand) else None
        cells = [cell for cell in now.news_since(earlier) if cell.holds == held and cell.owner != given]
        return [line for line in words.marks(cells, game.setup, game.sharing.gave_away) if line not in self.saved]

    @cached_property
    def headline(self) -> Sequence[str]:
        """That one solution is left, or that it is checked."""
        if not self._known:
            return ()
        _was, earlier, now = self._known
        is_new = not earlier.solved or (earlier.check and not now.check)
        return [words.verdict(now)] if now.solved and is_new and not now.game.over else ()

    @cached_property
    def news(self) -> Sequence[str]:
        """Cards that have found their owner, or lost it."""
        if not self._known:
            return ()
        was, earlier, now = self._known
        lost = [cell for cell in was.news_since(now) if cell.holds]
        return self._marks(earlier, now, held=True) + words.taken_back(lost, now.game.setup)

    @cached_property
    def lesser_news(self) -> Sequence[str]:
        if not self._known:
            return ()
        _was, earlier, now = self._known
        old = [*map(clause, earlier.open_clauses), *self.saved]
        lines = self._marks(earlier, now, held=False) + [new for new in map(clause, now.open_clauses) if new not in old]
        is_no_news = (
            self._new
            and not isinstance(self._new, Stands | Pencil | Switch)
            and not (lines or self.news or self.headline)
        )
        return [_("No new mark on the grid.")] if is_no_news else lines

    @cached_property
    def warnings(self) -> Sequence[str]:
        if not self.is_sound:
            return ()
        before, after = self.before.game, self.after.game
        lines = [line for line in words.about_reveals(after) if line not in words.about_reveals(before)]
        for share in after.progress.shares[len(before.progress.shares) :][-1:]:
            lines.append(words.what_the_odds_leave_out())
            if share.entry.leaves_my_share_unsaid(after.setup.me, share.takers):
                lines.append(
                    _(
                        "The cards that you got are not noted. Add them to this entry, or your own questions will"
                        " prove little."
                    )
                )
        return lines + [
            _(
                "If {player} may forget again, mark them as forgetful: nothing will be certain on their passes alone.",
                player=remedy.player,
            )
            for remedy in self.remedies
        ]

    @cached_property
    def remedies(self) -> Sequence[MarkForgetful]:
        return list(map(MarkForgetful, _caught_forgetting(self.before.game, self.after.game) if self._known else ()))

    @cached_property
    def next(self) -> Sequence[Part]:
        return [Exhibit("cluedo/grounds.steps", grounds)] if (grounds := self._analysis.grounds()) else []


def _caught_forgetting(before: Game, after: Game) -> list[str]:
    """The other players with an answer that is newly noted as missed, and that cannot have been a pass."""
    setup, earlier = after.setup, {fact[:3] for fact in before.missed_answers}
    missed = [fact for fact in after.missed_answers if fact[:3] not in earlier]
    caught = []
    with suppress(PastBudget):
        caught = [fact.owner for fact in missed if not find_deal(setup, [*after.facts, fact])]
    return [player for player in dict.fromkeys(caught) if player not in (setup.me, *setup.forgetful)]
