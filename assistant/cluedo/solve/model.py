"""The game as a python-constraint problem: a variable for each card, whose value is its owner.

Every constraint works with the library's stock solvers. Ours read the same problem through `read_model`, which takes
the three kinds of constraint that a journal leads to, and refuses any other by name.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import NoReturn

from constraint import Constraint, Problem, Solver

from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup

Deal = dict[str, str]
"""Each card's owner, by the card's key."""
Domains = Mapping[str, Sequence[str]]
Constraints = Sequence[tuple[Constraint, Sequence[str]]]


class Unsupported(NotImplementedError):
    """The library's solvers could do this, and ours cannot. It is a programmer's error: no journal leads to it."""


class Holds(Constraint):
    """The owner holds from `least` to `most` of the constraint's cards."""

    def __init__(self, owner: str, least: int, most: int) -> None:
        self.owner, self.least, self.most = owner, least, most

    def __call__(
        self, variables: Sequence[str], domains: Domains, assignments: Deal, forwardcheck: bool = False
    ) -> bool:
        held = sum(assignments.get(card) == self.owner for card in variables)
        possible = sum(card not in assignments and self.owner in domains[card] for card in variables)
        return held <= self.most and held + possible >= self.least

    def preProcess(self, *problem: object) -> None:
        """Leave the domains alone: one problem can then be solved many times."""


class HandSize(Holds):
    """Over all the cards. Each owner has one."""


class OneInEnvelope(Holds):
    """Over the cards of a category. Our solvers need three of these that share out the deck."""

    def __init__(self) -> None:
        super().__init__(ENVELOPE, 1, 1)


class Stated(Holds):
    """A fact of the journal: "holds one of these", "none of these", or "not this triple"."""

    def __init__(self, fact: Fact) -> None:
        size = len(fact.cards)
        super().__init__(fact.owner, *{"one": (1, size), "none": (0, 0), "not all": (0, size - 1)}[fact.holds])


def model(setup: Setup, facts: Iterable[Fact], solver: Solver | None = None) -> Problem:
    """The problem whose solutions are the deals that fit the set-up and the facts."""
    problem = Problem(solver)
    for card in setup.deck.cards:
        problem.addVariable(card.key, [TABLE] if card in setup.face_up else list(setup.owners))
    for owner in setup.owners:
        problem.addConstraint(HandSize(owner, *setup.size(owner)))
    for category in setup.deck.categories:
        problem.addConstraint(OneInEnvelope(), [card.key for card in category])
    for fact in facts:
        # To the library, no variables mean all of them. "None" of no cards says nothing; the others are just false.
        if fact.cards or fact.holds != "none":
            problem.addConstraint(Stated(fact), [card.key for card in fact.cards])
    return problem


@dataclass
class Holder:
    """The constraints on one owner. Sets of cards are bit masks."""

    name: str
    least: int
    most: int
    may: int
    clauses: list[int] = field(default_factory=list)
    """It holds at least one card of each."""
    barred: list[int] = field(default_factory=list)
    """It does not hold all the cards of any."""


THE_ENVELOPE = 0
"""Its place among the holders."""


@dataclass
class Position:
    """The model as our solvers read it. Bit n is `cards[n]`, and the envelope is the first holder."""

    cards: list[str]
    holders: list[Holder]
    categories: list[int]


def read_model(domains: Domains, constraints: Constraints) -> Position:
    """The position with exactly the problem's solutions; or `Unsupported`."""
    bit = {card: 1 << index for index, card in enumerate(domains)}
    holders, categories = _holders(domains, constraints), []
    for constraint, cards in constraints:
        if type(constraint) not in (HandSize, OneInEnvelope, Stated):
            raise Unsupported(f"No journal leads to {type(constraint).__name__}. Use one of the library's solvers.")
        if constraint.owner not in holders or (isinstance(constraint, HandSize) and len(cards) != len(bit)):
            raise Unsupported(f"{constraint.owner} needs one HandSize, over all the cards.")
        if isinstance(constraint, HandSize):
            continue
        is_of_no_cards = constraint.least > constraint.most  # The library has put all of them in their place.
        holder, mask = holders[constraint.owner], 0 if is_of_no_cards else sum(bit[card] for card in set(cards))
        if isinstance(constraint, OneInEnvelope):
            categories.append(mask)
        if constraint.least:  # For a category "at least one" is enough: the envelope has no room for a fourth card.
            holder.clauses.append(mask)
        elif constraint.most == 0:
            holder.may &= ~mask
        else:
            holder.barred.append(mask)
    if len(categories) != 3 or not sum(categories) == reduce(or_, categories) == (1 << len(bit)) - 1:
        raise Unsupported("The problem needs three OneInEnvelope that together list each card once.")
    for holder in holders.values():
        holder.clauses = list(dict.fromkeys([clause & holder.may for clause in holder.clauses]))
    return Position(list(domains), list(holders.values()), sorted(categories))


def _holders(domains: Domains, constraints: Constraints) -> dict[str, Holder]:
    """In the order of their hand sizes."""
    sizes = [size for size, _cards in constraints if isinstance(size, HandSize)]
    holders = {size.owner: Holder(size.owner, size.least, size.most, may=0) for size in sizes}
    # Most cards have the same domain, which is then read once.
    cards_by_domain: dict[tuple[str, ...], int] = {}
    for index, domain in enumerate(map(tuple, domains.values())):
        cards_by_domain[domain] = cards_by_domain.get(domain, 0) | 1 << index
    owners = {owner for domain in cards_by_domain for owner in domain}
    is_led = bool(sizes) and (sizes[0].owner, sizes[0].least, sizes[0].most) == (ENVELOPE, 3, 3)
    if not is_led or len(holders) < len(sizes) or not owners <= holders.keys():
        raise Unsupported("Each owner needs one HandSize, and the envelope's, of three cards, comes first.")
    for domain, cards in cards_by_domain.items():
        for owner in domain:
            holders[owner].may |= cards
    return holders


class PositionSolver(Solver):
    """What our solvers share. They answer `getSolution()` from the position, and never list the deals."""

    def solve(self, position: Position) -> object:
        raise NotImplementedError

    def getSolution(self, domains: Domains, constraints: Constraints, vconstraints: object) -> object:
        return self.solve(read_model(domains, constraints))

    def getSolutions(self, *problem: object) -> NoReturn:
        raise Unsupported(f"{type(self).__name__} has no getSolutions(). Use one of the library's solvers.")

    def getSolutionIter(self, *problem: object) -> NoReturn:
        raise Unsupported(f"{type(self).__name__} has no getSolutionIter(). Use one of the library's solvers.")


def bits(mask: int) -> Iterator[int]:
    """The numbers of the cards in a mask: 0b101 is the first card of the deck and the third."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def apart(clauses: Iterable[int], used: int = 0) -> list[int]:
    """The places of some clauses that share no card with each other or with `used`, and so need a card each.

    Of ab, bc and cd it keeps ab and cd: whoever meets all three holds at least two cards. It takes them as they
    come, so it may keep fewer than it could. List the shortest first.
    """
    kept = []
    for place, clause in enumerate(clauses):
        if not clause & used:
            used |= clause
            kept.append(place)
    return kept
