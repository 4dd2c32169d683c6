"""What the entries still say of the deal, once somebody's cards have been shared out unseen.

The solvers know the hands as they were dealt. Once Sam's cards went to the others, Bob may hold some of them:

- If Bob passes, he was not dealt those cards, and he did not get them from Sam either.
- If Bob shows the Rope, it was dealt to Bob or to Sam, and so to nobody else.
- If nobody can have got the Rope from Sam, it was not Sam's.

"Bob or Sam had one of these three" is more than a fact can say. Unless plain marks leave only one of the two players
or only one card, all that is kept of it is that the envelope does not hold them all.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Fact, Leaves
from assistant.cluedo.rules.setup import ENVELOPE, Setup


class Share(NamedTuple):
    entry: Leaves
    takers: tuple[str, ...]
    """Everyone who was still at the table."""


class Sharing:
    def __init__(self, setup: Setup, shares: Sequence[Share], stated: Sequence[Fact], denials: Sequence[Fact]) -> None:
        """`denials` are those of the `stated` facts that say what a player lacked at that very moment."""
        self.setup, self.shares, self.stated = setup, shares, stated
        self._denied: dict[tuple[str, Card], list[int]] = {}
        for fact in denials:
            for card in fact.cards:
                self._denied.setdefault((fact.owner, card), []).append(fact.line)

    @property
    def gave_away(self) -> list[str]:
        return [share.entry.player for share in self.shares]

    def givers(self, owner: str, line: int | None = None) -> list[str]:
        """The players of whose cards the owner may hold some on this line, or by now."""
        givers = []
        for share in self.shares if owner in self.setup.players else ():
            if share.entry.player == owner or (line is not None and share.entry.line >= line):
                break
            givers.append(share.entry.player)
        return givers

    def may_have_got(self, player: str, card: Card, line: int | None = None) -> bool:
        """From a hand that was shared out before this line, or at all."""
        earlier = [share for share in self.shares if share.entry.player in self.givers(player, line)]
        return any(player in share.takers and not self._ruled_out_at(share, player, card) for share in earlier)

    def was_seen_with(self, player: str, card: Card) -> bool:
        given = [share.entry.gets for share in self.shares if share.entry.gets]
        held = any(fact[:3] == (player, "one", (card,)) for fact in self.stated)
        return held or any(gets.owner == player and card in gets.cards for gets in given)

    def facts_of_the_deal(self) -> Iterator[Fact]:
        not_dealt = self._plainly_not_dealt()
        for fact in self.stated:
            if fact.holds == "one" and self.givers(fact.owner, fact.line):
                yield from self._weakened(fact, not_dealt)
            else:
                yield fact
        for share in self.shares:
            for card in self.setup.deck.cards:
                if (share.entry.player, card) not in not_dealt and (line := self._nobody_got_at(share, card)):
                    yield Fact(share.entry.player, "none", (card,), line)

    def _plainly_not_dealt(self) -> set[tuple[str, Card]]:
        marks = {(fact.owner, card) for fact in self.stated if fact.holds == "none" for card in fact.cards}
        for owner, holds, cards, line in self.stated:
            if holds == "one" and len(cards) == 1 and not self.givers(owner, line):
                marks |= {(other, cards[0]) for other in self.setup.owners if other != owner}
        return marks

    def _weakened(self, fact: Fact, not_dealt: set[tuple[str, Card]]) -> Iterator[Fact]:
        got = [card for card in fact.cards if self.may_have_got(fact.owner, card, fact.line)]
        ways = [(fact.owner, card) for card in fact.cards]
        ways += [(giver, card) for giver in self.givers(fact.owner, fact.line) for card in got]
        ways = [way for way in ways if way not in not_dealt]
        owners, cards = {owner for owner, _card in ways}, tuple(dict.fromkeys(card for _owner, card in ways))
        if owners <= {fact.owner}:
            yield fact
        elif len(owners) == 1:
            yield Fact(owners.pop(), "one", cards, fact.line)
        elif len(cards) == 1:
            yield from (Fact(other, "none", cards, fact.line) for other in self.setup.owners if other not in owners)
        else:
            yield Fact(ENVELOPE, "not all", cards, fact.line)

    def _nobody_got_at(self, share: Share, card: Card) -> int | None:
        """The line from which it is known that none of the takers got the card."""
        lines = [self._ruled_out_at(share, taker, card) for taker in share.takers]
        return max(filter(None, lines)) if all(lines) else None

    def _ruled_out_at(self, share: Share, taker: str, card: Card) -> int | None:
        """The line from which it is known that this taker did not get the card. Until they leave, a hand only grows."""
        gets = share.entry.gets
        if gets and gets.owner == taker and card not in gets.cards:
            return share.entry.line
        if later := [line for line in self._denied.get((taker, card), ()) if line > share.entry.line]:
            return min(later)
        own = next((other for other in self.shares if other.entry.player == taker), None)
        return own and self._nobody_got_at(own, card)
