"""The arguments that a player can follow aloud, each of which adds marks to a grid."""

from collections.abc import Callable, Sequence
from itertools import combinations

from assistant.cluedo.explain.grid import Contradiction, Grid, Reason
from assistant.cluedo.rules.entries import Fact
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.model import apart, bits


def last_of_clause(grid: Grid) -> bool:
    for fact, mask in grid.clauses:
        left = mask & grid.may[fact.owner]
        if left.bit_count() <= 1 and not mask & grid.has[fact.owner]:
            reason = Reason("clause", grid.ruled_out(fact), (fact,), cards=grid.cards(mask & ~left))
            return grid.settle(fact.owner, left, reason)
    return False


def last_owner(grid: Grid) -> bool:
    twice = once = 0
    for may in grid.may.values():
        twice, once = twice | once & may, once | may
    for index in bits(grid.everything & ~twice & ~sum(grid.has.values())):
        card = 1 << index
        owner = next((owner for owner, may in grid.may.items() if may & card), None)
        others = tuple(grid.marks[other, index] for other in grid.may if other != owner)
        return grid.settle(
            owner or ENVELOPE, card if owner else 0, Reason("last-owner", others, cards=grid.cards(card))
        )
    return False


def full_hand(grid: Grid) -> bool:
    for owner in grid.setup.owners[1:]:
        (least, most), may, has = grid.setup.size(owner), grid.may[owner], grid.has[owner]
        if has.bit_count() > most or (has.bit_count() == most and may != has):
            reason = Reason("full-hand", grid.why(owner, has), owners=(owner,), cards=grid.cards(has))
            if has.bit_count() > most:
                raise Contradiction(reason)
            return grid.deny(owner, may & ~has, reason)
        if may.bit_count() < least or (may.bit_count() == least and may != has):
            reason = Reason(
                "fill-hand", grid.why(owner, grid.everything & ~may), owners=(owner,), cards=grid.cards(may)
            )
            return grid.settle(owner, may if may.bit_count() == least else 0, reason)
    return False


def last_of_category(grid: Grid) -> bool:
    for index, category in enumerate(grid.categories):
        may, has = grid.may[ENVELOPE] & category, grid.has[ENVELOPE] & category
        if has and may != has & -has:
            found = has & -has
            reason = Reason("one-of-category", grid.why(ENVELOPE, found), cards=grid.cards(found), slots=(index,))
            return grid.deny(ENVELOPE, category & ~found, reason)
        if not has and may.bit_count() <= 1:
            reason = Reason("last-of-category", grid.why(ENVELOPE, category & ~may), slots=(index,))
            return grid.settle(ENVELOPE, may, reason)
    return False


def wrong_accusation(grid: Grid) -> bool:
    for fact, mask in grid.accused:
        known = mask & grid.has[ENVELOPE]
        if known.bit_count() >= 2 and mask & grid.may[ENVELOPE] == mask:
            reason = Reason("accusation", grid.why(ENVELOPE, known), (fact,), cards=grid.cards(known))
            if known == mask:
                raise Contradiction(reason)
            return grid.deny(ENVELOPE, mask & ~known, reason)
    return False


def _needs(clauses: Sequence[tuple[Fact, int]], used: int = 0) -> list[tuple[Fact, int]]:
    """Those of the clauses that need a card each, besides the `used` ones."""
    return [clauses[place] for place in apart([mask for _, mask in clauses], used)] if clauses else []


def count_places(grid: Grid) -> bool:
    """Some hands have only as many places as there are cards that must be in them."""
    placed = sum(grid.has.values())
    seats: list[tuple[str, int]] = [(owner, grid.everything) for owner in grid.setup.owners[1:]]
    seats += [(ENVELOPE, category) for category in grid.categories]
    may = {seat: grid.may[seat[0]] & seat[1] & ~placed for seat in seats}
    free = {
        (owner, scope): (1 if owner == ENVELOPE else grid.setup.size(owner)[1]) - (grid.has[owner] & scope).bit_count()
        for owner, scope in seats
    }
    clauses = {seat: grid.open_clauses(seat[0]) if seat[0] != ENVELOPE else [] for seat in seats}
    seats = [seat for seat in seats if may[seat]]
    largest = len(seats) if len(seats) <= budgets.MOST_SEATS_FOR_ANY_GROUP else budgets.LARGEST_GROUP_OF_MANY_SEATS
    for size in range(1, largest + 1):
        for group in combinations(seats, size):
            confined = grid.everything & ~placed
            for seat in seats:
                if seat not in group:
                    confined &= ~may[seat]
            needs = [clause for seat in group for clause in _needs(clauses[seat], confined)]
            spare = sum(free[seat] for seat in group) - confined.bit_count() - len(needs)
            if spare > 0:
                continue
            extra = {seat: may[seat] & ~confined & ~sum(m for f, m in needs if f.owner == seat[0]) for seat in group}
            if spare < 0 or any(extra.values()):
                reason = _places_reason(grid, group, confined, [fact for fact, _ in needs])
                if spare < 0:
                    raise Contradiction(reason)
                for (owner, _), mask in extra.items():
                    grid.deny(owner, mask, reason)
                return True
    return False


def _places_reason(grid: Grid, group: Sequence[tuple[str, int]], confined: int, facts: Sequence[Fact]) -> Reason:
    scope = {owner: sum(part for name, part in group if name == owner) for owner in grid.may}
    held = {owner: grid.has[owner] & scope[owner] for owner in grid.may}
    premises = [mark for owner in grid.may for mark in grid.why(owner, held[owner] | confined & ~scope[owner])]
    return Reason(
        "count-places",
        (*premises, *(mark for fact in facts for mark in grid.ruled_out(fact))),
        tuple(facts),
        tuple(owner for owner, _ in group if owner != ENVELOPE),
        grid.cards(confined | sum(held.values())),
        tuple(index for index, category in enumerate(grid.categories) if category & scope[ENVELOPE]),
    )


def count_cards(grid: Grid) -> bool:
    """Some cards are only as many as the hands and clauses that must be filled from them."""
    clauses = {owner: grid.open_clauses(owner) for owner in grid.may}
    slots = {i: grid.may[ENVELOPE] & cards for i, cards in enumerate(grid.categories) if not grid.has[ENVELOPE] & cards}
    hands = {owner: grid.may[owner] & ~grid.has[owner] for owner in grid.setup.owners[1:]}
    wanted = {mask for own in clauses.values() for _, mask in own} | {*slots.values(), *hands.values()} - {0}
    sets, seen = sorted(wanted, key=int.bit_count), set(wanted)
    for cards in sets:
        # The list grows as it is read, by the unions of sets that overlap.
        if len(sets) < budgets.MOST_CARD_SETS:
            larger = sorted({cards | mask for mask in wanted if mask & cards} - seen)
            sets += larger
            seen.update(larger)
        inside = [index for index, mask in slots.items() if not mask & ~cards]
        total, facts, filling = len(inside), list[Fact](), list[str]()
        for owner, possible in hands.items():
            needs = [fact for fact, _ in _needs([clause for clause in clauses[owner] if not clause[1] & ~cards])]
            short = grid.setup.size(owner)[0] - grid.has[owner].bit_count()
            if not possible & ~cards and short > len(needs):
                total, filling = total + short, [*filling, owner]
            else:
                total, facts = total + len(needs), facts + needs
        if total < cards.bit_count():
            continue
        takers = {*filling, *(fact.owner for fact in facts)}
        extra = {owner: may & cards for owner, may in grid.may.items() if owner not in takers}
        extra[ENVELOPE] &= ~sum(slots[index] for index in inside)
        if total > cards.bit_count() or any(extra.values()):
            premises = [mark for fact in facts for mark in grid.ruled_out(fact)]
            premises += [
                mark for owner in filling for mark in grid.why(owner, grid.everything & ~hands[owner] & ~cards)
            ]
            premises += [mark for i in inside for mark in grid.why(ENVELOPE, grid.categories[i] & ~cards)]
            reason = Reason(
                "count-cards", tuple(premises), tuple(facts), tuple(filling), grid.cards(cards), tuple(inside)
            )
            if total > cards.bit_count():
                raise Contradiction(reason)
            for owner, mask in extra.items():
                grid.deny(owner, mask, reason)
            return True
    return False


Argument = Callable[[Grid], bool]
PLAIN: tuple[Argument, ...] = (last_of_clause, last_owner, full_hand, last_of_category, wrong_accusation)
WITH_COUNTING: tuple[Argument, ...] = (*PLAIN, count_places, count_cards)
