"""Wizard's cards, and what the referee says of them."""

from collections.abc import Sequence

from assistant.wizard.rules.cards import COURTS, SUITS, Card, colour_name
from assistant.wizard.rules.referee import Call, Clairvoyance, Ruling
from assistant.words.figures import decimal, percent
from assistant.words.language import _, convention
from assistant.words.report import Lead, Part


def rank_on(card: Card) -> str:
    """As it is printed in the card's corner."""
    letters = dict(zip(COURTS, convention("the letters of jack, queen, king and ace", "J Q K A").split(), strict=True))
    return letters.get(int(card.rank), str(card.rank)) if card.colour in SUITS else str(card.rank)


def called(call: Call, players: Sequence[str] = ()) -> list[Part]:
    """`players` are in the order of play. Without them, they go by their place in it."""
    by_place = [_("Player {number}", number=place) for place in range(1, len(call.trick) + 2)]
    names = [*players, *by_place[len(players) :]]
    lines = (
        [_("{player} may play: {cards}.", player=names[len(call.trick)], cards=call.allowed)] if call.allowed else []
    )
    lines += _ruling(call.ruling, call.trick, names, complete=call.is_complete) if call.ruling else []
    return [*map(Lead, lines[:1]), *lines[1:]]


def _ruling(verdict: Ruling, trick: Sequence[Card], players: Sequence[str], *, complete: bool) -> list[str]:
    why = {
        "fairy": _("the Fairy beats the Dragon"),
        "dragon": _("the Dragon beats every card here"),
        "wizard": _("it is the first wizard"),
        "trump": _("it is the highest trump"),
        "colour": _("it is the highest card of the colour led"),
        "jester": _("it is the first jester, and no card is higher"),
        "alone": _("no other card can win"),
    }[verdict.reason]
    best = {"player": players[verdict.leads], "card": trick[verdict.leads], "why": why}
    if verdict.winner is None:
        outcome = _("The Bomb: nobody wins. {player} ({card}) would have: {why}.", **best)
    elif complete:
        outcome = _("{player} ({card}) wins: {why}.", **best)
    else:
        outcome = _("{player} ({card}) is winning so far: {why}.", **best)
    follow = colour_name(verdict.follow) if verdict.follow else convention("no colour to follow", "none")
    following = _("Colour to follow: {colour}.", colour=follow)
    if not complete:
        return [outcome, following]
    return [outcome, following, *_after_the_trick(verdict, trick, players), _("{player} leads next.", **best)]


def _after_the_trick(verdict: Ruling, trick: Sequence[Card], players: Sequence[str]) -> list[str]:
    kinds, said = [card.face.kind for card in trick], []
    if "cloud" in kinds and verdict.winner is None:
        said.append(_("In the Bomb's trick, the Cloud changes no bid."))
    elif "cloud" in kinds:
        said.append(_("The Cloud: {player} changes their bid by +1 or -1.", player=players[verdict.leads]))
    if "witch" in kinds:
        said.append(_("The Witch: {player} swaps a card with this trick.", player=players[kinds.index("witch")]))
    return said


def chances(odds: Clairvoyance) -> list[Part]:
    zero, one = (decimal(float(odds.expected(bid))) for bid in (0, 1))
    return [
        Lead(_("Bid {bid}.", bid=odds.bid)),
        _("Trump: {colour}.", colour=colour_name(odds.trump)),
        _(
            "{winning} of the {unseen} cards that you cannot see would win: {odds}.",
            winning=odds.winning,
            unseen=odds.unseen,
            odds=percent(float(odds.chance)),
        ),
        _("Expected points: {zero} for a bid of 0, {one} for 1.", zero=zero, one=one),
    ]
