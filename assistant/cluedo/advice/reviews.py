"""A game looked at again: what each turn taught, and what the best question would have been."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from assistant.cluedo.advice.hindsight import CouldHaveKnown, Hindsight, is_beyond_doubt
from assistant.cluedo.advice.hypotheses import Hypothesis, rank
from assistant.cluedo.explain.clashes import fits, within_budget
from assistant.cluedo.reading.reading import read
from assistant.cluedo.rules.deck import ROOM
from assistant.cluedo.rules.entries import End, Entry, Fact, Hand, Reveal, Stands, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.findings import Cell, Findings, deduce, keys
from assistant.journal.refusal import Refusal


@dataclass(frozen=True)
class Turn:
    entry: Entry
    findings: Findings
    """After it."""
    bits: float | None
    news: list[Cell]
    mine: Hypothesis | None = None
    """For my hypotheses: what this one could be expected to teach, and the best one, as I stood then."""
    best: Hypothesis | None = None


@dataclass(frozen=True)
class Review:
    game: Game
    opening: Findings
    turns: list[Turn]
    solved_at: int | None
    hindsight: Hindsight
    set_aside: list[int]
    """Lines that had to be left out, in whole or in part, for any deal to fit."""
    opponents: list[CouldHaveKnown]

    @property
    def final(self) -> Findings:
        return self.turns[-1].findings if self.turns else self.opening

    @property
    def hypotheses_after(self) -> int:
        """How many I made when I could already have accused."""
        later = [entry for entry in self.game.entries if self.solved_at and entry.line > self.solved_at]
        return sum(isinstance(entry, Suggestion) and entry.asker == self.game.setup.me for entry in later)

    def to_json(self) -> dict[str, Any]:
        return {
            "solved_at": self.solved_at,
            "hypotheses_after": self.hypotheses_after,
            "false_answers": [{"line": fact.line, "player": fact.owner} for fact in self.hindsight.false_answers],
            "contradicted": self.hindsight.contradicted,
            "set_aside": self.set_aside,
            "opponents": [known._asdict() for known in self.opponents],
            "turns": [
                {
                    "line": turn.entry.line,
                    "deals": turn.findings.deals,
                    "solutions": len(turn.findings.solutions) or None,
                    "bits": turn.bits,
                    "certain": {cell.card.key: cell.owner for cell in turn.news if cell.holds},
                    "expected": turn.mine and turn.mine.bits,
                    "best": turn.best and {"cards": keys(turn.best.cards), "bits": turn.best.bits},
                }
                for turn in self.turns
            ],
        }


def review(game: Game) -> Review:
    """Review any game, finished or not, even one that a false answer made impossible."""
    if len(game.entries) > budgets.MOST_ENTRIES:
        raise Refusal("A review takes at most {most} entries.", most=budgets.MOST_ENTRIES)
    with within_budget():
        hindsight = Hindsight(game)
        believed = game if fits(game) else _possible_part(game, hindsight.false_answers)
        opponents = hindsight.opponents()
    entries = [entry for entry in believed.entries if not isinstance(entry, Reveal | End | Stands)]
    dealt = entries[:1] if entries and isinstance(entries[0], Hand) and entries[0].owner == game.setup.me else []
    opening = before = deduce(believed.with_entries(dealt), numpy_loaded=True)
    turns: list[Turn] = []
    for entry in entries[len(dealt) :]:
        after = deduce(believed.upto(entry.line), numpy_loaded=True)
        gain = None if before.bits is None or after.bits is None else before.bits - after.bits
        turns.append(Turn(entry, after, gain, after.news_since(before), *_judged(entry, before)))
        before = after
        if sum(not turn.findings.count for turn in turns) > budgets.MOST_UNCOUNTED:
            raise Refusal(
                "More than {most} positions of this game are too large to count.", most=budgets.MOST_UNCOUNTED
            )
    stages = [*((entry.line, opening) for entry in dealt), *((turn.entry.line, turn.findings) for turn in turns)]
    solved_at = next((line for line, findings in stages if findings.solved), None)
    set_aside = [entry.line for entry in game.entries if believed.entry(entry.line) != entry]
    return Review(game, opening, turns, solved_at, hindsight, set_aside, opponents)


def _possible_part(game: Game, false_answers: list[Fact]) -> Game:
    """Without the false passes, then without whatever still clashes; hands and a right accusation go last."""
    kept: list[Entry] = []
    for entry in sorted(game.entries, key=lambda entry: not is_beyond_doubt(entry)):
        false = [fact for fact in false_answers if fact.line == entry.line]
        if isinstance(entry, Suggestion):
            entry = entry.skipping(*(fact.owner for fact in false))
        if all(fact.holds == "none" for fact in false) and fits(_in_order(game, [*kept, entry])):
            kept.append(entry)
    return _in_order(game, kept)


def _in_order(game: Game, entries: list[Entry]) -> Game:
    return game.with_entries(sorted(entries, key=lambda entry: entry.line))


def _judged(entry: Entry, before: Findings) -> tuple[Hypothesis, Hypothesis] | tuple[()]:
    if isinstance(entry, Suggestion) and entry.asker == before.game.setup.me and before.count and not before.solved:
        with suppress(PastBudget):
            # On a board, the room in which I asked is the only one that I surely could reach.
            rooms = [entry.cards[ROOM]] if before.game.setup.board else []
            ranked = rank(read(before), rooms)
            return next(hypothesis for hypothesis in ranked if hypothesis.cards == entry.cards), ranked[0]
    return ()
