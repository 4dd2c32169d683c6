"""What may be entered next, and what follows from the tricks given so far."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from assistant.journal.refusal import Illegal
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.variants import CloudCard


class Due(NamedTuple):
    """All that is open now. A page offers it together; the prompt asks for one thing at a time."""

    trump: bool = False
    bidder: int | None = None
    """The seat that bids next."""
    tricks: bool = False
    cloud: bool = False
    """The Cloud may also be noted after its round is scored."""
    hand_over: bool = False
    """The phone must first go to the bidder, since the bid is secret."""
    any_order: bool = False
    """Players bid from their own phones as they please, so the scorer must say whose bid is being entered."""


def due_in(game: Game, *, on_one_phone: bool = False) -> Due:
    """While one phone goes round for secret bids, the tricks wait."""
    cloud = CloudCard.key in game.variants
    if not (playing := game.current):
        return Due(cloud=cloud)
    hand_over = on_one_phone and playing.secret and bool(playing.waiting)
    bids_can_wait = playing.tricks_may_come_first and not hand_over
    return Due(
        trump=not game.given_trump(playing),
        bidder=playing.waiting[0] if playing.waiting else None,
        tricks=not playing.tricks and (not playing.waiting or bids_can_wait),
        cloud=cloud,
        hand_over=hand_over,
        any_order=playing.secret and not on_one_phone,
    )


def every_bid(playing: Round) -> dict[int, bool]:
    """As `allowed_bids` gives them, where it is too early or too late to bar any."""
    return dict.fromkeys(range(playing.cards + 1), True)


def allowed_bids(game: Game, seat: int | None, *, by_its_player: bool = False) -> dict[int, bool]:
    """Each bid of the round in progress, and whether it would be taken for this seat.

    The scorer enters a bid that is missing. Its player may make it or change it, until the play begins.
    """
    if not (playing := game.current) or seat not in playing.seated:
        return {}
    if playing.play_has_begun if by_its_player else seat not in playing.waiting:
        return {}
    refused = [] if playing.only_warns else game.forbidden_bids(seat)
    return {bid: bid not in refused for bid in every_bid(playing)}


def tricks_that_follow(playing: Round, given: Sequence[int]) -> list[int]:
    """What the other players must have taken, given the first ones' tricks. Empty if that is open."""
    others = len(playing.order) - len(given)
    possible = [total - sum(given) for total in playing.trick_totals if total >= sum(given)]
    follows = len(possible) == 1 and (others == 1 or possible == [0])
    return possible * others if follows and not playing.only_warns else []


def with_blanks_filled(game: Game, won: Mapping[str, int]) -> dict[str, int]:
    """A player left blank took no trick, if the round adds up that way.

    A blank never stands for the rest: with the Bomb the same taps would then mean something else.
    """
    adds_up = game.current and sum(won.values()) in game.current.trick_totals
    return {player: won.get(player, 0) for player in game.seated if adds_up or player in won} | dict(won)


def check_the_bombs(playing: Round, tricks: int, bombs: int) -> None:
    """Where tricks start from the bids, one too few is more often a slip than the Bomb, unless someone says so."""
    if tricks in playing.trick_totals and tricks + bombs != playing.cards and not playing.only_warns:
        raise Illegal(
            "The tricks must add up to {cards}, and these add up to {total}.", cards=playing.cards, total=tricks + bombs
        )


class Question(NamedTuple):
    about: Literal["trump", "bid", "cloud", "tricks"]
    round: Round
    player: str = ""
    all_at_once: tuple[str, ...] = ()
    """Those whose figures may be given on one line instead, in the order of bare numbers."""
