"""A game looked at again: what each turn taught, how well I chose, and its story."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from assistant.cluedo.advice.causes import Cause, CauseKind
from assistant.cluedo.advice.hindsight import CouldHaveKnown, Harm, Hindsight, Rival, harm, is_beyond_doubt, rivals
from assistant.cluedo.advice.verdicts import Choice, Judged, accuracy, delay, first_chance_to_accuse, habit, judge
from assistant.cluedo.explain.clashes import fits, within_budget
from assistant.cluedo.reading.reading import NO_REGULARS, Regulars
from assistant.cluedo.rules.entries import Accusation, End, Entry, Fact, Hand, Reveal, Stands, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.findings import Cell, Findings, deduce, keys
from assistant.journal.refusal import Refusal

DULL = 0.3
"""In bits. A turn that teaches less is no turning point."""


@dataclass(frozen=True)
class Turn:
    entry: Entry
    before: Findings
    findings: Findings
    """After it."""
    judged: Judged

    @property
    def bits(self) -> float | None:
        before, after = self.before.bits, self.findings.bits
        return None if before is None or after is None else before - after

    @cached_property
    def news(self) -> list[Cell]:
        return self.findings.news_since(self.before)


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
    choices: list[Choice]
    rivals: list[Rival]
    harm: Harm | None

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.choices)

    @property
    def habit(self) -> CauseKind | None:
        return habit(self.choices)

    @property
    def luck(self) -> float | None:
        """The bits that the answers to my questions taught beyond what was to be expected."""
        asked = [(turn.bits or 0) - turn.judged.mine.bits for turn in self.turns if turn.judged.mine]
        return sum(asked) if asked else None

    @property
    def turning_point(self) -> Turn | None:
        """The question that taught me most."""
        questions = [turn for turn in self.turns if isinstance(turn.entry, Suggestion) and (turn.bits or 0) > DULL]
        return max(questions, key=lambda turn: turn.bits or 0, default=None)

    @property
    def first_chance(self) -> Entry | None:
        """My first move at which the envelope was certain."""
        chance = first_chance_to_accuse(self.game, self.solved_at) if self.solved_at else None
        return None if isinstance(chance, Accusation) and chance.line == self.solved_at else chance

    @property
    def is_in_play(self) -> bool:
        return not (self.game.over or self.game.progress.revealed or self.solved_at)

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
            "accuracy": self.accuracy,
            "habit": self.habit,
            "luck": self.luck,
            "turning_point": self.turning_point and self.turning_point.entry.line,
            "choices": [
                {
                    "line": choice.line,
                    "kind": choice.kind,
                    "verdict": choice.verdict,
                    "score": choice.score,
                    "better": keys(choice.better) or None,
                    "cause": choice.cause and _cause_to_json(choice.cause),
                }
                for choice in self.choices
            ],
            "turns": [
                {
                    "line": turn.entry.line,
                    "deals": turn.findings.deals,
                    "solutions": len(turn.findings.solutions) or None,
                    "bits": turn.bits,
                    "certain": {cell.card.key: cell.owner for cell in turn.news if cell.holds},
                    "expected": turn.judged.mine and turn.judged.mine.bits,
                    "best": (best := turn.judged.most_informative) and {"cards": keys(best.cards), "bits": best.bits},
                }
                for turn in self.turns
            ],
        }


def _cause_to_json(cause: Cause) -> dict[str, str | None]:
    card, other = (each.key if each else None for each in (cause.card, cause.other))
    return {"kind": cause.kind, "card": card, "player": cause.player, "other": other}


def review(game: Game) -> Review:
    """Review any game, finished or not, even one that a false answer made impossible."""
    return review_with(NO_REGULARS, game)


def review_with(regulars: Regulars, game: Game) -> Review:
    if len(game.entries) > budgets.MOST_ENTRIES:
        raise Refusal("A review takes at most {most} entries.", most=budgets.MOST_ENTRIES)
    with within_budget():
        hindsight = Hindsight(game)
        believed = game if fits(game) else _possible_part(game, hindsight.false_answers)
        opponents, harm_done = hindsight.opponents(), harm(hindsight)
    entries: list[Entry] = [entry for entry in believed.entries if not isinstance(entry, Reveal | End | Stands)]
    dealt = entries[:1] if entries and isinstance(entries[0], Hand) and entries[0].owner == game.setup.me else []
    opening = deduce(believed.with_entries(dealt))
    turns = _turns(believed, entries[len(dealt) :], opening, _as_it_seemed(game), regulars)
    stages = [*((entry.line, opening) for entry in dealt), *((turn.entry.line, turn.findings) for turn in turns)]
    solved_at, solved = next(((line, findings) for line, findings in stages if findings.solved), (None, None))
    choices = [turn.judged.choice for turn in turns]
    if solved and solved_at and hindsight.solution in (None, solved.solution):
        choices.append(delay(game, solved, solved_at))
    return Review(
        game,
        opening,
        turns,
        solved_at,
        hindsight,
        set_aside=[entry.line for entry in game.entries if believed.entry(entry.line) != entry],
        opponents=opponents,
        choices=sorted(filter(None, choices), key=lambda choice: choice.line),
        rivals=rivals(believed),
        harm=harm_done,
    )


def _turns(game: Game, entries: list[Entry], known: Findings, seemed: Game, regulars: Regulars) -> list[Turn]:
    turns: list[Turn] = []
    for entry in entries:
        # Where my pawn went in the meantime changes no mark.
        before, known = replace(known, game=game.upto(entry.line - 1)), deduce(game.upto(entry.line))
        turns.append(Turn(entry, before, known, judge(entry, before, seemed, regulars)))
        if sum(not turn.findings.count for turn in turns) > budgets.MOST_UNCOUNTED:
            raise Refusal(
                "More than {most} positions of this game are too large to count.", most=budgets.MOST_UNCOUNTED
            )
    return turns


def _as_it_seemed(game: Game) -> Game:
    """With every pass believed. A repair turns a pass into a missed answer, and nothing tells the two apart later."""
    entries = [replace(entry, skipped=()) if isinstance(entry, Suggestion) else entry for entry in game.entries]
    return replace(game, setup=replace(game.setup, forgetful=())).with_entries(entries)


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
