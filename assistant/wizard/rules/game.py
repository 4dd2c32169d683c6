"""A game of Wizard as its scorepad shows it."""

import datetime
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from assistant.journal.refusal import Refusal
from assistant.wizard.rules.cards import COLOURS, DECK_SIZE, NO_TRUMP, SUITS
from assistant.wizard.rules.entries import Entry
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.schedules import Schedule
from assistant.wizard.rules.variants import in_order


@dataclass(frozen=True, eq=False)
class Game:
    players: tuple[str, ...]
    first_dealer: int
    schedule: Schedule
    stated_schedule: Schedule | None = None
    """What the set-up says, if it says anything."""
    date: datetime.date | None = None
    variants: frozenset[str] = frozenset()
    rounds: tuple[Round, ...] = ()
    """The complete ones."""
    unfinished: Round | None = None
    """The next round of the schedule, even if the game was ended before it."""
    ended: bool = False
    entries: tuple[Entry, ...] = ()
    warnings: tuple[Refusal, ...] = ()
    title: str = ""

    @property
    def current(self) -> Round | None:
        return None if self.ended else self.unfinished

    @property
    def begun(self) -> tuple[Round, ...]:
        """The complete rounds, and the one after them."""
        return (*self.rounds, self.unfinished) if self.unfinished else self.rounds

    @property
    def with_a_bid(self) -> list[Round]:
        """The rounds to which a Cloud or a penalty can belong. A new one belongs to the last of them."""
        return [played for played in self.begun if len(played.waiting) < len(self.players)]

    @property
    def finished(self) -> bool:
        return self.current is None

    @cached_property
    def running_totals(self) -> list[tuple[int, ...]]:
        """After each complete round."""
        totals = [(0,) * len(self.players)]
        for played in self.rounds:
            totals.append(_added(totals[-1], played.points))
        return totals[1:]

    @property
    def totals(self) -> tuple[int, ...]:
        so_far = self.running_totals[-1] if self.rounds else (0,) * len(self.players)
        return _added(so_far, self.unfinished.points) if self.unfinished else so_far

    @property
    def leaders(self) -> tuple[str, ...]:
        return tuple(player for place, player, _ in self.standings if place == 1)

    @property
    def winners(self) -> tuple[str, ...]:
        return self.leaders if self.finished and self.rounds else ()

    @property
    def standings(self) -> list[tuple[int, str, int]]:
        """Place, player and total, best first. Equal totals share a place."""
        totals = self.totals
        places = [1 + sum(other > total for other in totals) for total in totals]
        return sorted(zip(places, self.players, totals, strict=True), key=lambda row: row[0])

    def uses_whole_deck(self, played: Round) -> bool:
        """No card is left to turn up. Anniversary decks are larger, so with them nobody can tell."""
        needs_more = max(self.schedule) * len(self.players) > DECK_SIZE
        larger = needs_more or any(rule.adds_cards for rule in played.rules)
        return not larger and played.cards * len(self.players) == DECK_SIZE

    def trump(self, played: Round) -> str | None:
        return played.trump or self.given_trump(played)

    def given_trump(self, played: Round) -> str | None:
        """What the rules make it; None where a card is turned up for it."""
        return played.fixed_trump or (NO_TRUMP if self.uses_whole_deck(played) else None)

    @property
    def colours(self) -> tuple[str, ...] | None:
        """Those of the table's deck, as the latest trump tells them; None before any does."""
        noted = [played.trump for played in self.begun if played.trump not in (None, NO_TRUMP)]
        return None if not noted else SUITS if noted[-1] in SUITS else COLOURS

    def objection(self, playing: Round, seat: int) -> Refusal | None:
        """Why a variant forbids this seat's bid, which is already in the round."""
        binding = (rule for rule in playing.rules if not any(other.waives(rule, playing) for other in playing.rules))
        return next(filter(None, (rule.objection(self, playing, seat) for rule in binding)), None)

    def forbidden_bids(self, seat: int) -> list[int]:
        """Those that this seat may not make now."""
        if not (playing := self.current) or seat not in playing.waiting:
            return []
        return [bid for bid in range(playing.cards + 1) if self.objection(playing.with_bid(seat, bid), seat)]

    @cached_property
    def forbidden_bid(self) -> int | None:
        """The bid that the next player to speak may not make."""
        forbidden = self.forbidden_bids(self.current.waiting[0]) if self.current and self.current.waiting else []
        return forbidden[0] if forbidden else None

    def to_json(self) -> dict[str, Any]:
        def described(played: Round) -> dict[str, Any]:
            return {
                "round": played.number,
                "cards": played.cards,
                "dealer": self.players[played.dealer],
                "trump": self.trump(played),
                "bids": list(played.bids),
                "tricks": list(played.tricks) or None,
            }

        return {
            "players": list(self.players),
            "totals": list(self.totals),
            "finished": self.finished,
            "winners": list(self.winners),
            "variants": in_order(self.variants),
            "rounds": [
                {**described(played), "points": list(played.points), "totals": list(totals)}
                for played, totals in zip(self.rounds, self.running_totals, strict=True)
            ],
            "current": self.current and {**described(self.current), "forbidden_bid": self.forbidden_bid},
        }


def _added(a: tuple[int, ...], b: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(x + y for x, y in zip(a, b, strict=True))
