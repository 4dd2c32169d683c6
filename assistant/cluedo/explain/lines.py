"""Of journal lines that cannot all be true, the fewest that still cannot. Clashes and proofs cite those."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress

from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import Budget, PastBudget
from assistant.cluedo.solve.model import Deal, apart, bits
from assistant.cluedo.solve.search import find_deal


def is_true(fact: Fact, deal: Deal) -> bool:
    held = [deal[card.key] == fact.owner for card in fact.cards]
    return any(held) if fact.holds == "one" else not any(held) if fact.holds == "none" else not all(held)


class Lines:
    """Journal lines that, all together, contradict the `given` facts."""

    def __init__(self, setup: Setup, facts: Iterable[Fact], given: Sequence[Fact]) -> None:
        self.setup, self.given, self.budget = setup, given, Budget()
        self.facts: dict[int, list[Fact]] = {}
        for fact in facts:
            self.facts.setdefault(fact.line, []).append(fact)

    def deal(self, lines: Iterable[int]) -> Deal | None:
        return find_deal(self.setup, [*self.given, *(fact for line in lines for fact in self.facts[line])], self.budget)

    def clash(self, lines: Iterable[int]) -> bool:
        return self.deal(lines) is None

    def minimal(self, lines: Sequence[int]) -> list[int]:
        """Those of the clashing lines that cannot be left out, preferring the ones listed first.

        Past the budget some may be spare, but they still clash.
        """
        needed: list[int] = []
        with suppress(PastBudget):
            lines = next((lines[:n] for n in budgets.SHORT_RUNS if n < len(lines) and self.clash(lines[:n])), lines)
            while not self.clash(needed):
                # The shortest run that still clashes ends with a needed line.
                last = bisect_left(range(len(lines) - 1), True, key=lambda n: self.clash([*needed, *lines[: n + 1]]))
                needed.append(lines[last])
                lines = lines[:last]
            lines = []
        return sorted([*needed, *lines])

    def smallest(self) -> list[int]:
        """The fewest lines that clash; past the budget, a set with none to spare.

        Any deal breaks some lines, and a clash must include one of them. So try the fewest lines that meet
        every deal found so far, until no deal fits them.
        """
        best = self.minimal(list(self.facts))
        broken: list[frozenset[int]] = []
        budget, size = Budget(budgets.MOST_CHOICES), 0
        few_facts = sum(map(len, self.facts.values())) < budgets.MOST_FACTS_FOR_SMALLEST
        with suppress(PastBudget):
            for _round in range(budgets.MOST_ROUNDS if few_facts else 0):
                while size < len(best) and (chosen := _meeting(broken, size, budget)) is None:
                    size += 1
                if size >= len(best) or chosen is None:
                    break
                if not (deal := self.deal(chosen)):
                    return sorted(chosen)
                broken.append(self._fewest_broken(deal))
        return best

    def _fewest_broken(self, deal: Deal) -> frozenset[int]:
        def kept_by(deal: Deal) -> set[int]:
            return {line for line, facts in self.facts.items() if all(is_true(fact, deal) for fact in facts)}

        kept = kept_by(deal)
        for line in self.facts:
            if line not in kept and (better := self.deal([*kept, line])):
                kept = kept_by(better)
        return frozenset(self.facts.keys() - kept)


def _meeting(sets: list[frozenset[int]], size: int, budget: Budget) -> list[int] | None:
    """At most `size` lines that include one of each set."""
    lines = sorted(frozenset[int]().union(*sets))
    bit = {line: 1 << place for place, line in enumerate(lines)}

    def choose(masks: list[int], size: int) -> list[int] | None:
        if not masks:
            return []
        budget.spend(1)
        masks = sorted(masks, key=int.bit_count)
        if len(apart(masks)) > size:
            return None
        for place in bits(masks[0]):
            if (rest := choose([mask for mask in masks if not mask >> place & 1], size - 1)) is not None:
                return [lines[place], *rest]
            masks = [mask & ~(1 << place) for mask in masks]
        return None

    return choose([sum(bit[line] for line in each) for each in sets], size)
