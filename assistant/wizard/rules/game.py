"""A game of Wizard as its scorepad shows it."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from assistant.journal.refusal import Refusal
from assistant.wizard.rules.cards import COLOURS, DECK_SIZE, NO_TRUMP, SUITS
from assistant.wizard.rules.entries import Bids, Entry
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.score import Totals, places, running_totals, sole_leader
from assistant.wizard.rules.seating import Schedule, Seating, standard_schedule
from assistant.wizard.rules.variants import Bid, in_order, rules_of


@dataclass(frozen=True, eq=False)
class Game:
    players: tuple[str, ...]
    """Everyone who ever sat down, by seat."""
    founders: tuple[str, ...]
    """Those of the set-up."""
    seating: Seating
    """For the next round that is not under way."""
    first_dealer: int
    planned: Schedule
    schedule: Schedule
    """What is left of the plan, where a table has grown too large for some of its rounds."""
    plan_is_stated: bool = False
    """By the set-up."""
    date: datetime.date | None = None
    variants: frozenset[str] = frozenset()
    rounds: tuple[Round, ...] = ()
    """The complete ones."""
    unfinished: Round | None = None
    """The next round of the schedule, even if the game was ended before it."""
    ended: bool = False
    entries: tuple[Entry, ...] = ()
    doubts: tuple[Refusal, ...] = ()
    """Of entries that were kept all the same."""
    table_notes: tuple[tuple[int, Refusal], ...] = ()
    """Each with the round that it is about. They are made anew until that round is under way."""
    title: str = ""
    event: str = ""
    result: tuple[int, ...] = ()
    """The totals of a game of which nothing else is known."""
    exact_in_the_result: Mapping[str, int] = field(default_factory=dict)
    """Of those whose totals are level in it."""

    @classmethod
    def of(cls, players: tuple[str, ...]) -> "Game":
        """The standard game, before it is dealt."""
        seats, schedule = tuple(range(len(players))), standard_schedule(len(players))
        return cls(players, players, Seating(seats), seats[-1], schedule, schedule)

    @property
    def warnings(self) -> list[Refusal]:
        return sorted(
            [*(note for _round, note in self.table_notes), *self.doubts], key=lambda warning: warning.line or 0
        )

    @property
    def current(self) -> Round | None:
        return None if self.ended else self.unfinished

    @property
    def begun(self) -> tuple[Round, ...]:
        """The complete rounds, and the one after them."""
        return (*self.rounds, self.unfinished) if self.unfinished else self.rounds

    @property
    def with_a_bid(self) -> list[Round]:
        """A Cloud or a penalty belongs to the last of them."""
        return [played for played in self.begun if played.has_a_bid]

    @property
    def secret_bids(self) -> list[Bids]:
        if not (playing := self.unfinished) or not playing.secret:
            return []
        return [entry for entry in self.entries if isinstance(entry, Bids) and entry.round == playing.number]

    @property
    def next_deal(self) -> int:
        """The number of the first round for which someone can still join or leave, if the schedule has it."""
        return 1 + sum(played.under_way for played in self.begun)

    @property
    def seated(self) -> tuple[str, ...]:
        """The players of the round in progress, or else of the last one, clockwise. Bare numbers are theirs."""
        return self.names(self.begun[-1].seated if self.begun else self.seating.seated)

    def seated_in(self, number: int) -> tuple[str, ...]:
        return next((self.names(played.seated) for played in self.begun if played.number == number), self.seated)

    def names(self, seats: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in seats)

    def is_placed_last(self, player: str) -> bool:
        """For having missed the last scored round. To leave after it costs nothing."""
        return player not in self.names(self.contenders(self.begun[-1]))

    def contenders(self, played: Round) -> tuple[int, ...]:
        """The seats that can lead after this round. One that is not scored yet changes nothing in that."""
        return (played if played.complete or not self.rounds else self.rounds[-1]).seated

    @property
    def finished(self) -> bool:
        return self.current is None

    @property
    def ended_unplayed(self) -> bool:
        return self.ended and not self.rounds and not self.result

    @cached_property
    def _running(self) -> list[Totals]:
        return running_totals((played.gains for played in self.begun), len(self.players))

    @property
    def running_totals(self) -> list[Totals]:
        """After each complete round."""
        return self._running[1 : len(self.rounds) + 1]

    @property
    def totals(self) -> Totals:
        return self.result or self._running[-1]

    @property
    def scored(self) -> list[tuple[Round, Totals]]:
        """Each round that has changed the totals, with those after it. The last totals are the game's."""
        rounds = zip(self.begun, self._running[1:], strict=True)
        return [(played, totals) for played, totals in rounds if played.complete or any(played.extras)]

    @property
    def winners(self) -> tuple[str, ...]:
        has_a_winner = self.finished and (self.rounds or self.result)
        return tuple(player for place, player, _total in self.standings if place == 1 and has_a_winner)

    @cached_property
    def standings(self) -> list[tuple[int, str, int]]:
        """Place, player and total, best first. Equal totals share a place, until a tie-break parts them at the end."""
        placed = places(self.totals, self.contenders(self.begun[-1]), self.tie_break if self.finished else ())
        return sorted(zip(placed, self.players, self.totals, strict=True), key=lambda row: row[0])

    @property
    def breaks_ties(self) -> bool:
        return any(rule.breaks_ties for rule in rules_of(self.variants))

    @property
    def tie_break(self) -> tuple[int, ...]:
        """Each seat's exact bids so far, if they decide between level totals."""
        if self.exact_in_the_result:
            return tuple(self.exact_in_the_result.get(player, 0) for player in self.players)
        if not self.breaks_ties:
            return ()
        return tuple(sum(played.is_exact(seat) for played in self.rounds) for seat in range(len(self.players)))

    def level_with(self, player: str) -> list[str]:
        """The others whom only a tie-break could place before or after this player."""
        placed = dict(zip(self.players, places(self.totals, self.contenders(self.begun[-1])), strict=True))
        return [other for other in self.players if other != player and placed[other] == placed[player]]

    @property
    def waiting_for_a_tie_break(self) -> list[str]:
        """Those who are level in a game of totals alone, and whose exact bids are not stated."""
        players = self.players if self.result and self.breaks_ties else ()
        return [player for player in players if self.level_with(player) and player not in self.exact_in_the_result]

    @property
    def is_won_by_the_tie_break(self) -> bool:
        return any(other not in self.winners for winner in self.winners for other in self.level_with(winner))

    @property
    def leaders(self) -> tuple[str, ...]:
        """Of those who are at the table now. Nobody, while all are level."""
        seated = self.begun[-1].seated if self.current else self.contenders(self.begun[-1])
        placed = places(self.totals, seated, self.tie_break if self.finished else ())
        first = [seat for seat, place in enumerate(placed) if place == 1]
        return () if len(first) == len(seated) else self.names(first)

    @cached_property
    def places_gained(self) -> dict[int, int]:
        """By seat, for those who moved up in the last complete round. After the first, nobody has."""
        if len(self.rounds) < 2:
            return {}
        before, after = (places(self._running[played.number], played.seated) for played in self.rounds[-2:])
        return {seat: before[seat] - after[seat] for seat in self.rounds[-2].seated if after[seat] < before[seat]}

    @property
    def leading_total(self) -> int:
        _place, _player, total = self.standings[0]
        return total

    @property
    def deck_size(self) -> int:
        """A plan that needs more than the standard deck tells that the table has a larger one."""
        return max(DECK_SIZE, max(self.planned) * len(self.founders))

    def uses_whole_deck(self, played: Round) -> bool:
        """No card is left to turn up. Anniversary decks are larger, so with them nobody can tell."""
        larger = self.deck_size > DECK_SIZE or any(rule.adds_cards for rule in played.rules)
        return not larger and played.cards * len(played.seated) == DECK_SIZE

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

    @property
    def deck_is_known(self) -> bool:
        """A round was played with a trump. Until then, the one that is noted may be a slip of the finger."""
        return any(played.trump not in (None, NO_TRUMP) for played in self.rounds)

    def objection(self, playing: Round, seat: int) -> Refusal | None:
        """Why a variant forbids this seat's bid, which is already in the round."""
        bids = playing.announced
        total = None if playing.waiting else sum(filter(None, bids))
        return self._objection(playing, seat, bids[seat] or 0, total, bids[playing.dealer])

    def bars(self, playing: Round, total: int, dealers_bid: int) -> bool:
        """Does a variant forbid all bids with this sum, and with this bid of the dealer's?"""
        return bool(self._objection(playing, playing.dealer, dealers_bid, total, dealers_bid))

    def _objection(
        self, playing: Round, seat: int, tricks: int, total: int | None, dealers: int | None
    ) -> Refusal | None:
        rules, cards = playing.rules, playing.cards
        if not (binding := [rule for rule in rules if not any(other.waives(rule, cards) for other in rules)]):
            return None
        dealer_leads = sole_leader(self.totals, playing.seated) == playing.dealer
        bid = Bid(self.players[seat], tricks, cards, total, dealers, dealer_leads)
        return next(filter(None, (rule.objection(bid) for rule in binding)), None)

    def forbidden_bids(self, seat: int) -> list[int]:
        """Those that this seat may not make now."""
        if not (playing := self.current) or seat not in playing.waiting:
            return []
        return [bid for bid in range(playing.cards + 1) if self.objection(playing.with_bids({seat: bid}), seat)]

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
                "seated": list(self.names(played.seated)),
                "trump": self.trump(played),
                "bids": list(played.bids),
                "tricks": list(played.tricks) or None,
                **({"guessed": list(self.names(sorted(played.guessed)))} if played.guessed else {}),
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
