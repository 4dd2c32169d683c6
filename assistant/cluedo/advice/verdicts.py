"""My choices in a game, each judged by what I knew then. What the adviser would have said always scores in full."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from assistant.cluedo.advice.adviser import Advice, Strategy, advise_with
from assistant.cluedo.advice.causes import Cause, CauseKind, cause_of_a_question
from assistant.cluedo.advice.information import Hypothesis, doubt_left
from assistant.cluedo.advice.showing import which_to_show, who_saw
from assistant.cluedo.explain.clashes import fits
from assistant.cluedo.reading.reading import NO_REGULARS, Regulars
from assistant.cluedo.rules.deck import ROOM, Card, Triple
from assistant.cluedo.rules.entries import Accusation, Entry, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import Findings, deduce
from assistant.journal.refusal import Refusal

Verdict = Literal["best", "good", "weak", "mistake"]
Kind = Literal["question", "accusation", "delay", "show"]

LEAST_SCORES: dict[Verdict, float] = {"best": 0.95, "good": 0.8, "weak": 0.5, "mistake": 0}
"""Within a twentieth of the best, the draws could have put two questions in either order."""
WEIGHTS: dict[Kind, float] = {"question": 1, "accusation": 2, "delay": 2, "show": 0.25}
"""In the accuracy. Accusing or not decides the game, and a shown card seldom does."""
A_NEW_CARD_SHOWN = 0.6
"""The score for showing one, where the asker had already seen another."""


def verdict_on(score: float) -> Verdict:
    return next(verdict for verdict, least in LEAST_SCORES.items() if score >= least)


class Choice(NamedTuple):
    kind: Kind
    """A "delay" is a turn of mine that ended without the accusation, though I was certain."""
    line: int
    cards: tuple[Card, ...]
    score: float
    advised: tuple[Card, ...]
    """Nothing where the advice was not to accuse."""
    scores: Mapping[Triple, float] = {}
    """For a question: of all those that I could have asked."""
    estimates: Mapping[Card, float] = {}
    """For a question: the reading's odds of the envelope, by which they were scored."""
    blamed: Cause | None = None

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.score)

    @property
    def is_a_slip(self) -> bool:
        return self.verdict in ("weak", "mistake")

    @property
    def cause(self) -> Cause | None:
        return None if self.verdict == "best" else self.blamed

    @property
    def better(self) -> tuple[Card, ...]:
        return () if self.verdict == "best" else self.advised


class Judged(NamedTuple):
    choice: Choice | None = None
    """None where there was no real choice."""
    mine: Hypothesis | None = None
    most_informative: Hypothesis | None = None


def accuracy(choices: Sequence[Choice]) -> float | None:
    """From 0 to 1. None without a choice that matters."""
    if all(choice.kind == "show" for choice in choices):
        return None
    earned = sum(WEIGHTS[choice.kind] * (1 if choice.verdict == "best" else choice.score) for choice in choices)
    return earned / sum(WEIGHTS[choice.kind] for choice in choices)


def habit(choices: Sequence[Choice]) -> CauseKind | None:
    """The cause that cost most of the accuracy."""
    costs = defaultdict[CauseKind, float](float)
    for choice in choices:
        if choice.cause:
            costs[choice.cause.kind] += WEIGHTS[choice.kind] * (1 - choice.score)
    return max(costs, key=costs.__getitem__, default=None)


def judge(entry: Entry, before: Findings, seemed: Game, regulars: Regulars) -> Judged:
    """`before` is the game up to the entry, and `seemed` the whole game with no pass in doubt.

    The journal and the saved games may have changed since the advice, so a choice gets the benefit of the doubt.
    """
    judged = _judged(entry, before, regulars)
    if not (choice := judged.choice):
        return judged
    for findings, known in _other_outlooks(before, seemed.upto(entry.line - 1), regulars):
        if choice.verdict == "best":
            break
        if not (other := _judged(entry, findings, known).choice):
            return judged._replace(choice=None)
        choice = max(choice, other, key=lambda each: each.score)
    return judged._replace(choice=choice)


def _other_outlooks(before: Findings, seemed: Game, regulars: Regulars) -> Iterator[tuple[Findings, Regulars]]:
    if seemed.facts != before.game.facts and fits(seemed):
        yield deduce(seemed), regulars
    if regulars:
        yield before, NO_REGULARS


def _judged(entry: Entry, before: Findings, regulars: Regulars) -> Judged:
    """A position that is too large for advice is not judged."""
    game, me = before.game, before.game.setup.me
    with suppress(Refusal):
        match entry:
            case Suggestion(asker) if asker == me and not before.solved and (asked := entry.whole):
                return _question(entry.line, asked, advise_with(Strategy(), game, regulars=regulars))
            case Accusation(accuser, cards) if accuser == me and (not before.solved or cards != before.solution):
                return Judged(_accusation(entry.line, cards, advise_with(Strategy(), game, regulars=regulars)))
            case Suggestion(asker, _, shows) if me and asker != me and (card := dict(shows).get(me)):
                return Judged(_show(entry, card, before))
    return Judged()


def _accusation(line: int, cards: Triple, advice: Advice) -> Choice:
    advised, found = advice.guess.cards if advice.accuse_now else (), advice.findings
    ruled_out = next((card for card in cards if found.holds(ENVELOPE, card) is False), None)
    hasty = Cause("hasty", odds=dict(advice.reading.solutions).get(cards, 0))
    cause = Cause("misaccused", ruled_out) if ruled_out else None if advised else hasty
    return Choice("accusation", line, cards, min(1, advice.score_of_accusing(cards)), advised, blamed=cause)


def _question(line: int, asked: Triple, advice: Advice) -> Judged:
    rooms = _rooms_to_choose_from(asked[ROOM], advice)
    scores, ranked = advice.scores_of_asking(rooms), [each for each in advice.suggestions if each.cards[ROOM] in rooms]
    choice = None
    if scores:
        best, odds = next(iter(scores)), advice.reading.envelope
        cause = cause_of_a_question(asked, scores, advice.findings, odds)
        choice = Choice("question", line, asked, scores[asked], best, scores, odds, cause)
    return Judged(choice, next(each for each in ranked if each.cards == asked), ranked[0])


def _rooms_to_choose_from(room: Card, advice: Advice) -> list[Card]:
    """The journal does not have my roll. So these are the rooms that I surely could reach, having reached this one."""
    game = advice.findings.game
    board, place = game.setup.board, game.my_place
    if not board or not advice.route:
        return list(game.setup.deck.categories[ROOM])
    if not game.setup.pawn or game.may_have_moved:
        return [room]
    sure, steps = board.without_a_roll(place), board.steps_from(place)
    if room in sure:
        return sure
    if room not in steps or not board.chance_to_walk(steps[room]):
        return [room]
    on_foot = [other for other in steps if steps[other] <= steps[room]]
    # Who rolled as advised had given up the passage before seeing the dice.
    return on_foot if advice.route.move.how == "roll" else list(dict.fromkeys([*on_foot, *sure]))


def _show(turn: Suggestion, card: Card, before: Findings) -> Choice | None:
    game, me = before.game, before.game.setup.as_me()
    answer, mine = which_to_show(game, turn.asker, turn.cards), [c for c in turn.cards if before.holds_now(me, c)]
    if not answer.card or answer.reason in ("only", "same") or card not in mine:
        return None
    if card == answer.card or turn.asker in who_saw(game, me, card):
        score = 1.0
    elif answer.reason == "seen":
        score = A_NEW_CARD_SHOWN
    else:
        doubt = doubt_left(game, turn.asker, turn.cards, mine)
        score = 2 ** (doubt[card] - doubt[answer.card])
    cause = Cause("fresh card", card, turn.asker, answer.card) if answer.reason == "seen" else None
    return Choice("show", turn.line, (card,), score, (answer.card,), blamed=cause)


def first_chance_to_accuse(game: Game, solved_at: int) -> Entry | None:
    """My first question or accusation from the moment at which the envelope was certain."""
    return next((entry for entry in _moves(game, solved_at) if _player_of(entry) == game.setup.me), None)


def delay(game: Game, solved: Findings, solved_at: int) -> Choice | None:
    """If play went on after my first chance."""
    chance = first_chance_to_accuse(game, solved_at)
    if not isinstance(chance, Suggestion) or not (following := next(_moves(game, chance.line + 1), None)):
        return None
    if isinstance(following, Accusation) and following.accuser == game.setup.me:
        return None
    return Choice("delay", chance.line, (), 0, tuple(card for card in solved.solution if card), blamed=Cause("waited"))


def _moves(game: Game, line: int) -> Iterator[Suggestion | Accusation]:
    return (entry for entry in game.entries if entry.line >= line and isinstance(entry, Suggestion | Accusation))


def _player_of(move: Suggestion | Accusation) -> str:
    return move.asker if isinstance(move, Suggestion) else move.accuser
