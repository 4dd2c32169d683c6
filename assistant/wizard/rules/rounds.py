"""One round of the scorepad. Its figures are by seat, and None for whoever is not in it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.wizard.rules.score import points
from assistant.wizard.rules.variants import Variant, rules_of


@dataclass(frozen=True)
class Round:
    number: int
    cards: int
    dealer: int
    seated: tuple[int, ...]
    """The seats that play it, clockwise."""
    variants: frozenset[str]
    announced: tuple[int | None, ...]
    """The bids as they were made, secret or not."""
    adjust: tuple[int, ...]
    brought: tuple[int, ...]
    """What those who joined in the course of it start from."""
    clouds: tuple[tuple[int, int], ...] = ()
    """Each seat that took the Cloud, with the change to its bid."""
    tricks: tuple[int | None, ...] = ()
    trump: str | None = None
    """A colour, "none", or None if nobody said."""
    guessed: frozenset[int] = frozenset()
    """Seats that may as well have missed by as much in the other direction."""

    @property
    def order(self) -> list[int]:
        """The seats in bidding order; the first also leads."""
        first = self.seated.index(self.dealer) + 1
        return [*self.seated[first:], *self.seated[:first]]

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to bid, in bidding order."""
        return [seat for seat in self.order if self.announced[seat] is None]

    @property
    def has_a_bid(self) -> bool:
        return any(bid is not None for bid in self.announced)

    @property
    def under_way(self) -> bool:
        """Its players and its cards are settled."""
        return self.has_a_bid or bool(self.tricks)

    @property
    def play_has_begun(self) -> bool:
        """All have bid, or a trick is known. From here on, a bid that is changed could be changed to fit."""
        return not self.waiting or bool(self.tricks or self.clouds)

    @property
    def complete(self) -> bool:
        return bool(self.tricks) and not self.waiting

    @property
    def rules(self) -> tuple[Variant, ...]:
        return rules_of(self.variants)

    @property
    def secret(self) -> bool:
        return any(rule.hides_bids(all_have_bid=not self.waiting, is_scored=self.complete) for rule in self.rules)

    @property
    def tricks_may_come_first(self) -> bool:
        return any(rule.tricks_may_come_first for rule in self.rules)

    @property
    def only_warns(self) -> bool:
        return any(rule.only_warns for rule in self.rules)

    @property
    def fixed_trump(self) -> str | None:
        return next(filter(None, (rule.trump(self.number) for rule in self.rules)), None)

    @property
    def trick_totals(self) -> range:
        """What the players' tricks may add up to."""
        lost = sum(rule.lost_tricks for rule in self.rules) * self.plays_of_a_card
        return range(max(0, self.cards - lost), self.cards + 1)

    @property
    def plays_of_a_card(self) -> int:
        """How often the Bomb or the Cloud can come. The Witch takes only one card back."""
        return 2 if any(rule.replays_cards for rule in self.rules) else 1

    @property
    def cloud(self) -> tuple[int, ...]:
        """The change to each seat's bid."""
        return tuple(sum(change for taker, change in self.clouds if taker == seat) for seat in range(len(self.adjust)))

    def with_another_seat(self) -> "Round":
        """For someone who came later."""
        return replace(
            self,
            announced=(*self.announced, None),
            adjust=(*self.adjust, 0),
            brought=(*self.brought, 0),
            tricks=(*self.tricks, None) if self.tricks else (),
        )

    def with_bids(self, bids: Mapping[int, int]) -> "Round":
        return replace(self, announced=tuple(bids.get(seat, old) for seat, old in enumerate(self.announced)))

    @property
    def bids(self) -> tuple[int | None, ...]:
        """The bids that count, after the Cloud. None where a bid is missing or still secret."""
        seats = len(self.announced)
        return (None,) * seats if self.secret else tuple(map(self.own_bid, range(seats)))

    def own_bid(self, seat: int) -> int | None:
        """The bid that counts, as its player knows it: secret or not."""
        bid = self.announced[seat]
        if bid is None:
            return None
        for taker, change in self.clouds:
            bid = max(0, bid + change) if taker == seat else bid
        return bid

    def spoken_bid(self, seat: int) -> int | None:
        """The bid as it was made, before the Cloud. None while it is missing or secret."""
        return None if self.secret else self.announced[seat]

    def written_tricks(self, seat: int) -> str:
        return f"{self.tricks[seat]}{'?' * (seat in self.guessed)}"

    def is_exact(self, seat: int) -> bool:
        return self.complete and seat in self.seated and self.own_bid(seat) == self.tricks[seat]

    @property
    def overbid(self) -> int | None:
        """The bids made so far, less the cards; None while they are secret."""
        return None if self.secret else sum(bid or 0 for bid in self.bids) - self.cards

    @cached_property
    def results(self) -> dict[int, tuple[int, int]]:
        """The bid and the tricks of each seat that played, once the round is complete."""
        seats = self.seated if self.complete else ()
        return {seat: (self.own_bid(seat) or 0, self.tricks[seat] or 0) for seat in seats}

    @cached_property
    def points(self) -> tuple[int | None, ...]:
        """With penalties and bonuses, which count even before the round is complete, or if their player then left."""
        scored = {seat: points(*result) for seat, result in self.results.items()}
        return tuple(
            scored.get(seat, 0) + extra if extra or seat in self.seated else None
            for seat, extra in enumerate(self.adjust)
        )

    @property
    def extras(self) -> tuple[int, ...]:
        """What it adds to each total besides the score of the bid."""
        return tuple(map(sum, zip(self.adjust, self.brought, strict=True)))

    @property
    def gains(self) -> list[int]:
        """All that it adds to each total."""
        return [(gained or 0) + brought for gained, brought in zip(self.points, self.brought, strict=True)]
