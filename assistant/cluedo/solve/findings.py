"""What follows from a game: certain marks, exact odds, and the clauses still open."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from assistant.cluedo.rules.check import Look, check_of
from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.counting import Count, CountingSolver
from assistant.cluedo.solve.model import model
from assistant.cluedo.solve.search import Search, position_of
from assistant.journal.refusal import Illegal


class Solution(NamedTuple):
    cards: Triple
    deals: int
    odds: float


class Cell(NamedTuple):
    """A mark on the grid: the owner holds the card, or does not."""

    owner: str
    card: Card
    holds: bool


@dataclass(frozen=True, eq=False)
class Findings:
    game: Game
    possible: Mapping[Card, tuple[str, ...]]
    """Each card's possible owners."""
    count: Count | None
    """None where counting is past its budget."""
    complete: bool = True
    """False if even the search is past its budget: every mark is true, but some may be missing."""

    @property
    def deals(self) -> int | None:
        return self.count.deals if self.count else None

    def owner(self, card: Card) -> str | None:
        return self.possible[card][0] if len(self.possible[card]) == 1 else None

    def holds(self, owner: str, card: Card) -> bool | None:
        """None while it is open."""
        return False if owner not in self.possible[card] else True if self.owner(card) else None

    def holds_now(self, player: str, card: Card) -> bool | None:
        """Like `holds`, which is about the deal, but with what they got from a hand that was shared out."""
        dealt, sharing = self.holds(player, card), self.game.sharing
        if dealt or not sharing.shares:
            return dealt
        if sharing.was_seen_with(player, card):
            return True
        if any(sharing.was_seen_with(other, card) for other in self.game.at_the_table):
            return False
        may_have_come = any(self.holds(giver, card) is not False for giver in sharing.givers(player))
        return None if may_have_come and sharing.may_have_got(player, card) else dealt

    def nobody_can_show(self, card: Card, players: Iterable[str]) -> bool:
        return all(self.holds_now(player, card) is False for player in players)

    def odds(self, owner: str, card: Card) -> float | None:
        if (holds := self.holds(owner, card)) is not None:
            return int(holds)
        return fraction(self.count.by_card[card.key][owner], self.count.deals) if self.count else None

    @cached_property
    def solution(self) -> tuple[Card | None, ...]:
        """The envelope's suspect, weapon and room, each None until it is certain."""
        return tuple(
            next((card for card in cards if self.owner(card) == ENVELOPE), None)
            for cards in self.game.setup.deck.categories
        )

    @property
    def solved(self) -> bool:
        return all(self.solution)

    @cached_property
    def check(self) -> list[Look]:
        """Who is still to look again, before the one solution that is left can be trusted."""
        return check_of([card for card in self.solution if card], self.game) if self.solved else []

    @cached_property
    def solutions(self) -> list[Solution]:
        """Every possible solution, the likeliest first; empty without a count."""
        if not self.count:
            return []
        card = {card.key: card for card in self.possible}
        return [
            Solution((card[suspect], card[weapon], card[room]), deals, fraction(deals, self.count.deals))
            for (suspect, weapon, room), deals in sorted(self.count.by_solution.items(), key=lambda item: -item[1])
        ]

    @property
    def bits(self) -> float | None:
        """The entropy of the envelope."""
        return sum(-s.odds * math.log2(s.odds) for s in self.solutions) if self.count else None

    @cached_property
    def open_clauses(self) -> list[Fact]:
        """Each "holds one of these" that no certain card explains, without the cards ruled out since."""
        narrowed = {
            (fact.owner, frozenset(card for card in fact.cards if fact.owner in self.possible[card])): fact.line
            for fact in reversed(self.game.facts)
            if fact.holds == "one" and not any(self.holds(fact.owner, card) for card in fact.cards)
        }
        clauses: list[Fact] = []
        for (owner, cards), line in sorted(narrowed.items(), key=lambda item: len(item[0][1])):
            if not any(shorter.owner == owner and cards.issuperset(shorter.cards) for shorter in clauses):
                clauses.append(Fact(owner, "one", tuple(card for card in self.possible if card in cards), line))
        return sorted(clauses, key=lambda fact: (self.game.setup.owners.index(fact.owner), fact.line))

    def size(self, owner: str) -> tuple[int, int]:
        """The least and the most cards that the owner can hold, given the entries."""
        least, most = self.game.setup.size(owner)
        if least == most:
            return least, most
        if self.count:
            # The hand has one of two sizes, so its mean size tells whether both occur.
            held = sum(owners[owner] for owners in self.count.by_card.values())
            return held // self.count.deals, -(-held // self.count.deals)
        marks = [self.holds(owner, card) for card in self.possible]
        return max(least, marks.count(True)), min(most, len(marks) - marks.count(False))

    def news_since(self, earlier: "Findings") -> list[Cell]:
        """The marks that were open before. A card that found its owner stands for its whole row."""
        news = []
        for card, owners in self.possible.items():
            before = earlier.possible.get(card, owners)
            if len(owners) == 1 and before != owners:
                news.append(Cell(owners[0], card, True))
            else:
                news += [Cell(owner, card, False) for owner in before if owner not in owners]
        return news

    def to_json(self) -> dict[str, Any]:
        setup = self.game.setup
        return {
            "deals": self.deals,
            "solution": {
                name: card and card.key for name, card in zip(("suspect", "weapon", "room"), self.solution, strict=True)
            },
            "likeliest": [{"cards": keys(cards), "odds": odds} for cards, _, odds in self.solutions[:10]],
            "check": [look.to_json() for look in self.check],
            "cards": {
                card.key: {
                    "owner": self.owner(card),
                    "envelope": self.odds(ENVELOPE, card),
                    "players": {player: self.odds(player, card) for player in setup.players},
                    **({"table": self.odds(TABLE, card)} if TABLE in setup.owners else {}),
                }
                for card in setup.deck.cards
            },
        }


def keys(cards: Iterable[Card]) -> list[str]:
    return [card.key for card in cards]


def fraction(part: int, whole: int) -> float:
    """Exactly 0 or 1 only if the counts are: a float would round one deal in 10¹⁷ away."""
    return part // whole if part in (0, whole) else min(part / whole, math.nextafter(1, 0))


def deduce(game: Game) -> Findings:
    """Everything that follows from the game, and nothing else."""
    setup = game.setup
    try:
        count = _count(setup, _distinct_facts(game))
    except PastBudget:
        return certainties(game)
    if not count:
        raise Illegal("The entries of this game cannot all be true.")
    possible = {card: tuple(o for o in setup.owners if count.by_card[card.key][o]) for card in setup.deck.cards}
    return Findings(game, possible, count)


def _distinct_facts(game: Game) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys(fact._replace(line=0) for fact in game.facts))


# The prompt and the page come back to the same position many times.
@lru_cache(maxsize=32)
def _count(setup: Setup, facts: tuple[Fact, ...]) -> Count | None:
    count: Count | None = model(setup, facts, CountingSolver()).getSolution()
    return count


@lru_cache(maxsize=32)
def _search(setup: Setup, facts: tuple[Fact, ...]) -> tuple[Sequence[int], bool]:
    return Search(position_of(setup, facts)).possible()


def forget_the_positions() -> None:
    """For whoever times a solver, or changes its budgets."""
    _count.cache_clear()
    _search.cache_clear()


def certainties(game: Game) -> Findings:
    """The marks without the odds, from the search alone."""
    setup = game.setup
    may, complete = _search(setup, _distinct_facts(game))
    possible = {
        card: tuple(owner for owner, cards in zip(setup.owners, may, strict=True) if cards >> index & 1)
        for index, card in enumerate(setup.deck.cards)
    }
    return Findings(game, possible, None, complete)
