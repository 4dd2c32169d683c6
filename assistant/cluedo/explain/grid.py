"""The grid on which a proof is argued: each mark has its reason, and a mark against another is a contradiction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.setup import TABLE, Setup
from assistant.cluedo.solve.findings import Cell
from assistant.cluedo.solve.model import bits


@dataclass(frozen=True, eq=False)
class Reason:
    """One use of a rule. The same reason may give several marks."""

    rule: str
    premises: tuple["Mark", ...] = ()
    facts: tuple[Fact, ...] = ()
    owners: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    slots: tuple[int, ...] = ()
    """The categories whose place in the envelope is counted."""
    supposed: "Mark | None" = None


class Mark(NamedTuple):
    cell: Cell | None
    """None: the reason shows a contradiction."""
    reason: Reason


class Contradiction(Exception):
    def __init__(self, reason: Reason) -> None:
        self.mark = Mark(None, reason)


class Grid:
    """Marks, each with its reason. Sets of cards are bit masks."""

    def __init__(self, setup: Setup, facts: Sequence[Fact]) -> None:
        self.setup, self.deck = setup, setup.deck.cards
        self.bit = {card: 1 << index for index, card in enumerate(self.deck)}
        self.everything = (1 << len(self.deck)) - 1
        self.categories = [self.mask(cards) for cards in setup.deck.categories]
        self.may = dict.fromkeys(setup.owners, self.everything)
        self.has = dict.fromkeys(setup.owners, 0)
        self.marks: dict[tuple[str, int], Mark] = {}
        self.clauses = [(f, self.mask(f.cards)) for f in facts if f.holds == "one" and len(f.cards) > 1]
        self.accused = [(f, self.mask(f.cards)) for f in facts if f.holds == "not all"]
        if setup.face_up:
            self.give(TABLE, self.mask(setup.face_up), Reason("face-up"))
        # Cards in hand first: "Ann has it" then explains a cross better than somebody's pass.
        for fact in facts:
            if fact.holds == "one" and len(fact.cards) == 1:
                self.give(fact.owner, self.mask(fact.cards), Reason("given", facts=(fact,)), spread=False)
        for fact in facts:
            if fact.holds == "none":
                self.deny(fact.owner, self.mask(fact.cards), Reason("given", facts=(fact,)))
        for owner, held in self.has.items():
            self._spread(owner, held)

    def copy(self) -> "Grid":
        twin = object.__new__(Grid)
        vars(twin).update(vars(self), may=dict(self.may), has=dict(self.has), marks=dict(self.marks))
        return twin

    def mask(self, cards: Sequence[Card]) -> int:
        return sum(self.bit[card] for card in cards)

    def cards(self, mask: int) -> tuple[Card, ...]:
        return tuple(self.deck[index] for index in bits(mask))

    def why(self, owner: str, mask: int) -> tuple[Mark, ...]:
        return tuple(self.marks[owner, index] for index in bits(mask))

    def mark_of(self, cell: Cell) -> Mark | None:
        return self.marks.get((cell.owner, self.deck.index(cell.card)))

    def give(self, owner: str, mask: int, reason: Reason, *, spread: bool = True) -> bool:
        new = mask & ~self.has[owner]
        self._write(owner, new, True, reason)
        self.has[owner] |= new
        if spread:
            self._spread(owner, new)
        return bool(new)

    def deny(self, owner: str, mask: int, reason: Reason) -> bool:
        new = mask & self.may[owner]
        self._write(owner, new, False, reason)
        self.may[owner] &= ~new
        return bool(new)

    def _spread(self, owner: str, mask: int) -> None:
        for index in bits(mask):
            taken = Reason("taken", (self.marks[owner, index],), owners=(owner,))
            for other in self.may:
                if other != owner:
                    self.deny(other, 1 << index, taken)

    def _write(self, owner: str, mask: int, holds: bool, reason: Reason) -> None:
        for index in bits(mask):
            mark = Mark(Cell(owner, self.deck[index], holds), reason)
            if (owner, index) in self.marks:
                raise Contradiction(Reason("conflict", (self.marks[owner, index], mark)))
            self.marks[owner, index] = mark

    def open_clauses(self, owner: str) -> list[tuple[Fact, int]]:
        """The owner's unexplained clauses, each with the cards still possible; the shortest first."""
        left = [(f, m & self.may[owner]) for f, m in self.clauses if f.owner == owner and not m & self.has[owner]]
        return sorted(left, key=lambda clause: clause[1].bit_count())

    def ruled_out(self, fact: Fact) -> tuple[Mark, ...]:
        return self.why(fact.owner, self.mask(fact.cards) & ~self.may[fact.owner])

    def settle(self, owner: str, mask: int, reason: Reason) -> bool:
        """The owner has these cards; if there are none, the reason is a contradiction."""
        if not mask:
            raise Contradiction(reason)
        return self.give(owner, mask, reason)
