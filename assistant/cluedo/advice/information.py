"""What each hypothesis would tell about the envelope, measured on a set of equally likely deals.

The trials are tallied in a table with a row for each answer and a column for each solution. The bits of a hypothesis
are what the row tells about the column: with four solutions, an answer that always leaves two of them is worth one bit.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from assistant.cluedo.advice.answers import Answers, Asked, Outcome, as_held_now
from assistant.cluedo.reading.grids import CAREFUL, Grids, solutions_among
from assistant.cluedo.reading.reading import Reading
from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.entries import Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.drawing import Deals, draw
from assistant.cluedo.solve.findings import keys
from assistant.cluedo.solve.model import THE_ENVELOPE
from assistant.cluedo.solve.tables import Array


class Worth(NamedTuple):
    """Of one hypothesis."""

    bits: float
    solves: float
    """The chance that only one solution is left afterwards."""
    read_bits: float
    read_solves: float
    """As `bits` and `solves`, with the deals weighed by the reading of the table."""
    read_guess: float
    """The chance that the reading's likeliest solution afterwards is right."""


class Information:
    """The worth of any hypothesis that the asker could make."""

    def __init__(self, game: Game, asker: str, deals: Deals, weights: Array) -> None:
        """`weights` are the reading's, by deal."""
        self.answers = answers = Answers(game, asker, deals)
        self.exact, self.everyone_answers, self.trials = deals.complete, game.setup.everyone_answers, answers.trials
        self.hidden = (answers.holders == THE_ENVELOPE).view(np.int8)
        """By card, then by trial: 1 if it is in the envelope."""
        self.solution = _solutions(self.hidden, answers.categories)
        self.weights = np.repeat(weights, answers.trials_a_deal) / answers.trials_a_deal
        self.read_doubt = _entropy(np.bincount(self.solution.numbers, self.weights))
        """The bits that the reading lacks to name the solution."""
        self.owner_bits = cache(self._owner_bits)

    def worth(self, asked: Asked) -> Worth:
        if not self.everyone_answers:
            return self._worth_of(self.answers.first(asked))
        shown = self.answers.shown(asked)
        answer = self.answers.everyone(asked, shown)
        if answer.kinds * self.solution.kinds <= self.trials * budgets.MOST_CELLS_A_DEAL:
            return self._worth_of(answer)
        return self._worth_of(answer.renumbered()) if self.exact else self._worth_in_parts(asked, shown, answer)

    def _worth_of(self, answer: Outcome) -> Worth:
        pairs = _pairs(answer, self.solution)
        table = _table(pairs, answer.kinds)
        by_answer, likeliest = table.sum(axis=1), table.max(axis=1)
        fewest = 1 if self.exact or self.solution.kinds == 1 else budgets.FEWEST_DRAWS_TO_SETTLE
        settles = (likeliest == by_answer) & (by_answer >= fewest)

        expected = _table(pairs, answer.kinds, self.weights)
        expected_by_answer = expected.sum(axis=1)
        doubt_after = _entropy(expected) - _entropy(expected_by_answer)
        return Worth(
            bits=self._shared_bits(table),
            solves=float(by_answer[settles].sum() / self.trials),
            read_bits=self.read_doubt - doubt_after,
            read_solves=float(expected_by_answer[settles].sum()),
            read_guess=float(expected.max(axis=1).sum()),
        )

    def _shared_bits(self, table: Array) -> float:
        """The mutual information of a table's rows and columns."""
        weigh, total = _n_log_n(self.trials, self.exact), int(table.sum())
        rows, columns = weigh.take(table.sum(axis=1)).sum(), weigh.take(table.sum(axis=0)).sum()
        return max(0.0, float(weigh.take(table).sum() - rows - columns + weigh[total]) / max(total, 1))

    def _worth_in_parts(self, asked: Asked, shown: list[Array], answer: Outcome) -> Worth:
        """Where there are too many answers for the deals drawn, add up three parts that each need only a small table.

        They are what it tells which cards were shown; what it adds, about the three cards asked, who showed them; and
        what each shown card's owner tells about the rest.
        """
        which_shown, which_hidden = _which(shown), _which([self.hidden[card] for card in asked])
        coarse = self._worth_of(which_shown)
        about_the_asked = self._bits_about(which_hidden, answer) - self._bits_about(which_hidden, which_shown)
        about_the_rest = sum(
            float(is_shown.mean()) * self._beyond(card, asked) for card, is_shown in zip(asked, shown, strict=True)
        )
        more = about_the_asked + about_the_rest
        return coarse._replace(bits=coarse.bits + more, read_bits=coarse.read_bits + more)

    def _bits_about(self, subject: Outcome, seen: Outcome) -> float:
        return self._shared_bits(_table(_pairs(subject, seen), subject.kinds))

    def _beyond(self, card: int, asked: Asked) -> float:
        """What the card's owner says of the envelope, beyond whether the other two cards are in it."""
        one, other = (named for named in asked if named != card)
        whole = self.owner_bits(card, None)
        return max(0.0, whole - self.owner_bits(card, one) - self.owner_bits(card, other))

    def _owner_bits(self, card: int, about: int | None) -> float:
        """Given that it is shown: what its owner says of the whole envelope, or of one card being in it."""
        owner = Outcome(self.answers.turns[card], self.answers.nobody + 1)
        subject = self.solution if about is None else Outcome(self.hidden[about], 2)
        return self._shared_bits(_table(_pairs(owner, subject), owner.kinds)[: self.answers.nobody])


def _entropy(chances: Array) -> float:
    possible = chances[chances > 0]
    return -float((possible * np.log2(possible)).sum())


def _solutions(hidden: Array, categories: Array) -> Outcome:
    """The envelope of each trial. Its three cards are the digits of a number, in a base above the size of any deck."""
    base = 64
    digits = np.arange(len(hidden)) * base**categories
    return Outcome((hidden * digits[:, None]).sum(axis=0), base**3).renumbered()


def _which(flags: list[Array]) -> Outcome:
    """For which of the three cards something is true, as three binary digits."""
    suspect, weapon, room = flags
    return Outcome(suspect * np.int8(4) + weapon * np.int8(2) + room, 8)


def _pairs(rows: Outcome, columns: Outcome) -> Outcome:
    """Each trial's cell in the table of two outcomes."""
    return Outcome(rows.numbers.astype(np.intp) * columns.kinds + columns.numbers, rows.kinds * columns.kinds)


def _table(pairs: Outcome, rows: int, weights: Array | None = None) -> Array:
    """The trials in each cell, or their weight."""
    return np.bincount(pairs.numbers, weights, pairs.kinds).reshape(rows, -1)


@lru_cache(maxsize=4)
def _n_log_n(most: int, exact: bool) -> Array:
    """n·log₂(n) up to `most`. For drawn deals, Grassberger's stand-in for it, which undoes most of their bias."""
    n = np.arange(most + 1)
    if exact:
        return n * np.log2(np.maximum(n, 1))
    steps = np.where((n % 2 == 0) & (n > 0), 2 / np.maximum(n - 1, 1), 0)
    return np.asarray(n * (steps.cumsum() - np.euler_gamma - np.log(2)) / np.log(2))


@dataclass(frozen=True)
class Hypothesis:
    cards: Triple
    bits: float
    """The expected drop in the entropy of the envelope."""
    solves: float
    """The chance that the envelope is certain afterwards."""
    _worth: Worth = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {"cards": keys(self.cards), "bits": self.bits, "solves": self.solves}


def rank(reading: Reading, rooms: Collection[Card] = ()) -> list[Hypothesis]:
    """Every hypothesis of mine, the most informative first."""
    findings, deals, setup = reading.findings, reading.deals, reading.findings.game.setup
    asker = setup.as_me()
    information = Information(findings.game, asker, as_held_now(findings, deals), reading.weights)
    # Within a category, the cards that are known to be out of everyone's reach are alike: weigh one of them.
    answering = findings.game.answering(asker)
    silent = [card for card in setup.deck.cards if findings.owner(card) and findings.nobody_can_show(card, answering)]
    stand_in = {card.category: card for card in silent}
    place = {
        card: setup.deck.cards.index(stand_in[card.category] if card in silent else card) for card in setup.deck.cards
    }
    suspects, weapons, all_rooms = setup.deck.categories
    worths, ranked, is_exact = {}, [], deals.complete and findings.game.answers_are_facts
    for cards in product(suspects, weapons, [room for room in all_rooms if not rooms or room in rooms]):
        suspect, weapon, room = asked = tuple(place[card] for card in cards)
        if asked not in worths:
            worths[asked] = information.worth((suspect, weapon, room))
        worth = worths[asked]
        # A draw cannot show that every answer settles the case.
        solves = worth.solves if is_exact or findings.solved else min(worth.solves, 0.999)
        ranked.append(Hypothesis(cards, round(worth.bits, 6), solves, worth))
    return sorted(ranked, key=lambda hypothesis: (-hypothesis.bits, -hypothesis.solves))


def doubt_left(game: Game, asker: str, cards: tuple[Card, ...], mine: list[Card]) -> dict[Card, float]:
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
