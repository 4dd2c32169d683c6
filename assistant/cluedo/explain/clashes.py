"""When no deal fits: the first impossible line, and the fewest earlier lines that it clashes with."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from assistant.cluedo.explain.lines import Lines
from assistant.cluedo.notation.kinds import numbered
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import Budget, PastBudget
from assistant.cluedo.solve.search import find_deal
from assistant.cluedo.words.entries import had, when
from assistant.journal.refusal import Illegal, Refusal, located
from assistant.words.language import _


class Clash(Illegal):
    """No deal fits `game`, whose last entry is the first impossible one."""

    def __init__(self, game: Game) -> None:
        super().__init__("")
        self.game = game
        self.line = game.entries[-1].line

    @cached_property
    def lines(self) -> list[int]:
        """A smallest set of earlier lines that rule the entry out."""
        return self.earlier().smallest()

    def earlier(self) -> Lines:
        """All the lines before the entry, with a budget of their own."""
        last, facts = self.game.entries[-1].line, self.game.facts
        given = [fact for fact in facts if fact.line == last]
        return Lines(self.game.setup, [fact for fact in facts if fact.line != last], given)

    def __str__(self) -> str:
        if not self.lines:
            return _("That can't be right: the set-up alone rules it out.")
        if len(self.lines) == 1 and (fact := self._one_fact(self.lines[0])):
            return _("That can't be right: {when}, {fact}.", when=when(fact.line, self.game), fact=had(fact))
        entries = [entry for entry in self.game.entries if entry.line in self.lines]
        quoted = [f"  {numbered(entry, self.game)}" for entry in entries[: budgets.MOST_QUOTED]]
        quoted += ["  …"] * (len(entries) > budgets.MOST_QUOTED)
        return "\n".join([_("That can't be right, given this:"), *quoted])

    def _one_fact(self, line: int) -> Fact | None:
        """The one thing on that line that rules the entry out, with only the cards that matter."""
        earlier = self.earlier()
        named = {card for fact in earlier.given if fact.holds == "one" for card in fact.cards}
        facts = [fact for fact in earlier.facts[line] if fact.holds != "not all"]
        narrowed = [
            fact._replace(cards=tuple(c for c in fact.cards if c in named)) for fact in facts if fact.holds == "none"
        ]
        # All that a hand lacks would be a long list, and beside the point. The hand itself is quoted instead.
        short = [fact for fact in facts if fact.holds == "one" or len(fact.cards) <= len(earlier.setup.deck.categories)]
        with suppress(PastBudget):
            for fact in (*narrowed, *short):
                if fact.cards and not find_deal(earlier.setup, [*earlier.given, fact], earlier.budget):
                    return fact
        return None


def check_possible(game: Game) -> None:
    """Raise a Clash unless some deal fits. A sound journal costs one search, however long it is."""
    lines = [entry.line for entry in game.entries]
    with located(line=max(lines, default=1)), within_budget():
        if fits(game):
            return
        first = bisect_left(lines, True, key=lambda line: not fits(game.upto(line)))
    raise Clash(game.upto(lines[first]))


@contextmanager
def within_budget() -> Iterator[None]:
    try:
        yield
    except PastBudget:
        raise Refusal("This position is too tangled to check. Add a card that you know first.") from None


def fits(game: Game, budget: Budget | None = None) -> bool:
    return find_deal(game.setup, game.facts, budget) is not None
