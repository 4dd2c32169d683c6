"""The first solver: is there a deal in which …?

Cards are matched to the free places in the hands; the search branches only on a clause that the matching
leaves unmet.
"""

from collections.abc import Iterable
from typing import NamedTuple

from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import Budget, PastBudget
from assistant.cluedo.solve.model import Deal, Holder, Position, PositionSolver, apart, bits, model


class Marks(NamedTuple):
    """For each holder, the cards that it may hold and those that it does."""

    may: list[int]
    has: list[int]

    def giving(self, holder: int, card: int) -> "Marks":
        has = self.has.copy()
        has[holder] |= card
        return Marks(self.may.copy(), has)

    def denying(self, holder: int, card: int) -> "Marks":
        may = self.may.copy()
        may[holder] &= ~card
        return Marks(may, self.has.copy())


class Search:
    """Searches in one position, which share one budget."""

    def __init__(self, position: Position, budget: Budget | None = None) -> None:
        self.holders = position.holders
        self.deck = (1 << len(position.cards)) - 1
        self.budget = budget or Budget()
        clauses = sum(len(holder.clauses) for holder in self.holders)
        self.steps_a_branch = 1 + min(budgets.MOST_STEPS_FOR_CLAUSES, clauses // budgets.CLAUSES_A_STEP)
        self.start = self.narrow(Marks([holder.may for holder in self.holders], [0] * len(self.holders)))
        """What follows without branching; None if that is already impossible."""

    def deal(self, marks: Marks | None) -> list[int] | None:
        """The hands of one deal that fits the marks."""
        waiting = [marks] if marks else []
        while waiting:
            self.budget.spend(self.steps_a_branch)
            if not (marks := self.narrow(waiting.pop())) or not (hands := self._match(marks)):
                continue
            if not (choice := self._unmet(marks, hands)):
                return hands
            waiting += [marks.denying(*choice), marks.giving(*choice)]
        return None

    def possible(self, holders: Iterable[int] | None = None) -> tuple[list[int], bool]:
        """The cards that these holders have in some deal, and whether the budget sufficed to be sure.

        Past the budget the undecided cards stay possible, so no mark is ever false.
        """
        seen = [0] * len(self.holders)
        if not (marks := self.start):
            return seen, True
        for holder in range(len(seen)) if holders is None else holders:
            while unseen := marks.may[holder] & ~seen[holder]:
                card = unseen & -unseen
                try:
                    hands = self.deal(marks.giving(holder, card))
                except PastBudget:
                    return marks.may, False
                if hands:
                    seen = [cards | hand for cards, hand in zip(seen, hands, strict=True)]
                elif not (marks := self.narrow(marks.denying(holder, card))):
                    return [0] * len(seen), True
        return marks.may, True

    def narrow(self, marks: Marks) -> Marks | None:
        """Apply the plain rules, in place, until nothing changes. None if they meet a contradiction."""
        may, has = marks
        settled: list[tuple[int, int] | None] = [None] * len(may)
        while True:
            taken = once = twice = 0
            for cards, held in zip(may, has, strict=True):
                if taken & held:
                    return None
                taken |= held
                twice |= once & cards
                once |= cards
            if once != self.deck:
                return None
            changed = False
            for index, holder in enumerate(self.holders):
                hand = may[index] & (has[index] | ~taken), has[index] | may[index] & ~twice
                if hand != settled[index]:
                    if not (narrowed := _narrow_hand(holder, *hand)):
                        return None
                    settled[index] = hand
                    changed = changed or narrowed != (may[index], has[index])
                    may[index], has[index] = narrowed
            if not changed:
                return marks

    def _match(self, marks: Marks) -> list[int] | None:
        """Hands of the right sizes, whatever the clauses say."""
        hands = marks.has.copy()
        loose = self.deck & ~sum(hands)

        def draw(holder: int, asked: set[int]) -> bool:
            """Take a loose card, or the card of someone who can draw another."""
            nonlocal loose
            if cards := marks.may[holder] & loose:
                hands[holder] |= cards & -cards
                loose ^= cards & -cards
                return True
            asked.add(holder)
            for other, hand in enumerate(hands):
                if other not in asked and (cards := hand & marks.may[holder]) and draw(other, asked):
                    hands[other] ^= cards & -cards
                    hands[holder] |= cards & -cards
                    return True
            return False

        for index, holder in enumerate(self.holders):
            while hands[index].bit_count() < holder.least:
                if not draw(index, set()):
                    return None
        for index, holder in enumerate(self.holders):
            while loose and hands[index].bit_count() < holder.most and draw(index, set()):
                pass
        return None if loose else hands

    def _unmet(self, marks: Marks, hands: list[int]) -> tuple[int, int] | None:
        """A holder and a card to branch on, or None if the hands meet every clause."""
        best, choice = None, None
        for index, holder in enumerate(self.holders):
            may, has, hand = marks.may[index], marks.has[index], hands[index]
            unmet = [clause & may for clause in holder.clauses if not clause & hand]
            unmet += [barred & ~has for barred in holder.barred if barred & hand == barred]
            if unmet:
                cards = min(unmet, key=int.bit_count)
                tightness = cards.bit_count(), holder.most - has.bit_count(), -len(holder.clauses)
                if best is None or tightness < best:
                    best, choice = tightness, (index, cards & -cards)
        return choice


def _narrow_hand(holder: Holder, may: int, has: int) -> tuple[int, int] | None:
    """What the holder may have and has, by its own size, clauses and barred sets. None if they cannot be met."""
    if has & ~may or may.bit_count() < holder.least:
        return None
    free = holder.most - has.bit_count()
    found = may if may.bit_count() == holder.least else 0
    unmet = [clause & may for clause in holder.clauses if not clause & has]
    common = may
    for clause in unmet:
        if not clause:
            return None
        if not clause & (clause - 1):
            found |= clause
        common &= clause
    # Clauses that share no card need a place each. If they need every free place, no other card fits.
    if len(unmet) >= free:
        unmet.sort(key=int.bit_count)
        needed = apart(unmet)
        if len(needed) > free:
            return None
        if len(needed) == free:
            spoken_for = sum(unmet[place] for place in needed)
            may &= has | (common if free == 1 else spoken_for)
    for barred in holder.barred:
        if not (rest := barred & ~has):
            return None
        if not rest & (rest - 1):
            may &= ~rest
    return may, has | found


class SearchSolver(PositionSolver):
    """`problem.getSolution()` gives one deal, or None if there is none."""

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget

    def solve(self, position: Position) -> Deal | None:
        search = Search(position, self.budget)
        hands = search.deal(search.start)
        if hands is None:
            return None
        return {
            position.cards[card]: holder.name
            for holder, hand in zip(position.holders, hands, strict=True)
            for card in bits(hand)
        }


class _Reader(PositionSolver):
    """The library hands a problem's parts only to a solver."""

    def solve(self, position: Position) -> Position:
        return position


def position_of(setup: Setup, facts: Iterable[Fact]) -> Position:
    position: Position = model(setup, facts, _Reader()).getSolution()
    return position


def find_deal(setup: Setup, facts: Iterable[Fact], budget: Budget | None = None) -> Deal | None:
    deal: Deal | None = model(setup, facts, SearchSolver(budget)).getSolution()
    return deal
