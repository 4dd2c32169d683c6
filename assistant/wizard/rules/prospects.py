"""Who can still win, and what each needs in the last round.

It covers every way in which the rules let the game go on at the present table, without another penalty or bonus. A
secret bid counts as any bid, so that nothing here tells of it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from itertools import count, groupby, product
from typing import Any, NamedTuple

from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.score import points
from assistant.wizard.rules.variants import CloudCard

LAST_ROUNDS = 3
"""In which the table is told who can still win."""
A_POINT = 1000
"""In merit, where an exact bid that breaks ties counts 1. No game has so many rounds."""


class Finish(NamedTuple):
    """One way in which the round in progress can end for one player."""

    merit: int
    """The total, with the tie-break."""
    bid: int
    """As it is spoken."""
    tricks: int
    clouds: int
    """How often the player has yet to take the Cloud."""
    missed_by: int


Finishes = Sequence[Finish]
"""The highest merit comes first."""


@dataclass(frozen=True)
class Need:
    """Of a player who can still win, in the last round."""

    bids: Sequence[int]
    """Those that can bring the win, or a share in it, if they are made."""
    sure_bids: Sequence[int]
    """Those that bring the sole win if they are made, whatever the others do."""
    safe_bids: Sequence[int]
    """Those that then bring at least a share in it."""
    can_miss: bool
    must_miss: Mapping[str, int]
    """By how many tricks a rival has to miss at least, if the player makes one of the `bids`, or else misses."""
    can_only_share: bool


@dataclass(frozen=True)
class Prospects:
    game: Game
    can_win: Sequence[str]
    """Alone or with others, in the order of the standings."""
    needs: Mapping[str, Need]
    """Empty before the last round, and once the winner is certain."""

    def to_json(self) -> dict[str, Any]:
        return {"can_win": list(self.can_win), "needs": {player: asdict(need) for player, need in self.needs.items()}}


def is_near_the_end(game: Game) -> bool:
    return bool(game.current and game.rounds and game.current.number > len(game.schedule) - LAST_ROUNDS)


def prospects(game: Game) -> Prospects:
    if not game.current:
        return Prospects(game, game.winners, {})
    race = _Race(game, game.current)
    by_standing = [game.players.index(player) for _place, player, _total in game.standings]
    can_win = [seat for seat in by_standing if seat in race.contenders and race.can_win(seat, race.finishes[seat])]
    is_open = race.is_last_round and len(can_win) > 1
    return Prospects(game, game.names(can_win), {game.players[s]: race.need(s, can_win) for s in can_win if is_open})


class _Race:
    def __init__(self, game: Game, playing: Round) -> None:
        self.game, self.playing = game, playing
        later = game.schedule[playing.number :]
        self.is_last_round = not later
        self.contenders = game.seating.seated if later else playing.seated
        # At best one takes every trick as bid, while all the others bid as many. No variant bars that, or beats it.
        self.later_gain = sum(self._merit(cards, cards) - self._merit(cards, 0) for cards in later)
        has_the_cloud = CloudCard.key in playing.variants
        self.clouds_left = playing.plays_of_a_card - len(playing.clouds) if has_the_cloud else 0
        self.sum_is_bound = bool(playing.waiting) and any(rule.binds_the_sum for rule in playing.rules)
        self.finishes = {
            seat: sorted(self._finishes(seat), reverse=True) for seat in {*self.contenders, *playing.seated}
        }

    def _merit(self, bid: int, tricks: int) -> int:
        return A_POINT * points(bid, tricks) + (bid == tricks and self.game.breaks_ties)

    def need(self, seat: int, can_win: Sequence[int]) -> Need:
        own, rivals = self.finishes[seat], [other for other in can_win if other != seat]
        exact = [finish for finish in own if not finish.missed_by]
        made = {bid: [finish for finish in exact if finish.bid == bid] for bid in sorted({each.bid for each in exact})}
        bids = [bid for bid in made if self.can_win(seat, made[bid])]
        safe_bids = [bid for bid in bids if not self._can_be_caught(seat, made[bid], rivals, by=1)]
        misses = {
            rival: self._least_miss(rival, seat, exact if bids else own) for rival in self.contenders if rival != seat
        }
        return Need(
            bids=bids,
            sure_bids=[bid for bid in safe_bids if not self._can_be_caught(seat, made[bid], rivals, by=0)],
            safe_bids=safe_bids,
            can_miss=self.can_win(seat, [finish for finish in own if finish.missed_by]),
            must_miss={self.game.players[rival]: tricks for rival, tricks in misses.items() if tricks},
            can_only_share=not self.can_win(seat, own, by=1),
        )

    def _least_miss(self, rival: int, seat: int, own: Finishes) -> int:
        """Of the rival, with which the player can win."""
        for tricks in count():
            close = [finish for finish in self.finishes[rival] if finish.missed_by <= tricks]
            if self.can_win(seat, own, others=self.finishes | {rival: close}):
                break
        return tricks

    def can_win(self, seat: int, own: Finishes, *, by: int = 0, others: Mapping[int, Finishes] | None = None) -> bool:
        """With one of the player's `own` finishes, and `by` at least so much merit."""
        others = dict(others or self.finishes)
        for merit, alike in groupby(own, lambda finish: finish.merit):
            most = merit + self.later_gain - by
            behind = {rival: [finish for finish in others[rival] if finish.merit <= most] for rival in self.contenders}
            if not all(behind[rival] for rival in self.contenders if rival != seat):
                return False  # A lower merit would do no better.
            if self._can_happen(others | behind | {seat: list(alike)}):
                return True
        return False

    def _can_be_caught(self, seat: int, own: Finishes, rivals: Sequence[int], *, by: int) -> bool:
        for finish, rival in product(own, rivals):
            ahead = [theirs for theirs in self.finishes[rival] if theirs.merit >= finish.merit + by]
            if self._can_happen(self.finishes | {seat: [finish], rival: ahead}):
                return True
        return False

    def _can_happen(self, finishes: Mapping[int, Finishes]) -> bool:
        """Is there one for each player, such that together they make a round?"""
        playing, trick_totals = self.playing, self.playing.trick_totals
        # The narrowest choices come first, so that a dead end shows early.
        seats = sorted(finishes, key=lambda seat: len(finishes[seat]))

        @cache
        def fits(place: int, tricks: int, clouds: int, bids: int, dealers_bid: int) -> bool:
            """From this place on, given the sums of those before."""
            if place == len(seats):
                adds_up = tricks in trick_totals or bool(playing.tricks)
                return adds_up and not (self.sum_is_bound and self.game.bars(playing, bids, dealers_bid))
            seat = seats[place]
            for finish in finishes[seat]:
                taken, clouded = tricks + finish.tricks, clouds + finish.clouds
                if (taken <= playing.cards or playing.tricks) and clouded <= self.clouds_left:
                    bid = finish.bid if self.sum_is_bound else 0
                    if fits(place + 1, taken, clouded, bids + bid, bid if seat == playing.dealer else dealers_bid):
                        return True
            return False

        return fits(0, 0, 0, 0, 0)

    def _finishes(self, seat: int) -> Iterator[Finish]:
        playing, tie_break = self.playing, self.game.tie_break
        so_far = A_POINT * self.game.totals[seat] + (tie_break[seat] if tie_break else 0)
        if seat not in playing.seated:
            yield Finish(so_far, 0, 0, 0, missed_by=0)
            return
        any_number, spoken = range(playing.cards + 1), playing.spoken_bid(seat)
        has_a_cloud = any(taker == seat for taker, _change in playing.clouds)
        for bid in any_number if spoken is None else [spoken]:
            counted = playing.with_bids({seat: bid}).own_bid(seat) or 0
            for clouds in range(self.clouds_left + 1):
                for final in range(counted + clouds, max(0, counted - clouds) - 1, -2):
                    for tricks in [playing.tricks[seat] or 0] if playing.tricks else any_number:
                        if tricks or not (clouds or has_a_cloud):
                            yield Finish(so_far + self._merit(final, tricks), bid, tricks, clouds, abs(final - tricks))
