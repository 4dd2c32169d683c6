"""Why a choice was poor. Each cause is something that was true of the position, and that the player could have seen."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import Findings

CauseKind = Literal[
    "neighbour", "placed", "solved", "ruled out", "untested", "long shot", "unfocused", "narrow",  # Of a question.
    "fresh card", "waited", "hasty", "misaccused",
]  # fmt: skip

WORTH_NAMING = 0.05
"""Of the score. A card is blamed only if another in its place would have gained this much."""
A_LONG_SHOT = 0.5
"""Its odds are at most this share of those of the card that would have been better."""


class Cause(NamedTuple):
    kind: CauseKind
    card: Card | None = None
    """The one at fault."""
    player: str | None = None
    """Who had it, or had seen the other."""
    other: Card | None = None
    """The envelope's card of a solved category; else the one that would have been better."""
    odds: float | None = None
    """Of an accusation, by the reading."""


def cause_of_a_question(
    asked: Triple, scores: Mapping[Triple, float], known: Findings, odds: Mapping[Card, float]
) -> Cause | None:
    """What was known comes before what was estimated. No card is blamed that the best question has too."""
    answering, best = known.game.answering(known.game.setup.as_me()), next(iter(scores))
    gains = {card: _gain_without(card, asked, scores) for card in asked if card not in best}
    blamed = sorted((card for card in gains if gains[card] >= WORTH_NAMING), key=lambda card: -gains[card])
    for card in blamed:
        if cause := _known_of(card, known, answering):
            return cause
    if blamed and all(known.nobody_can_show(card, answering) for card in asked):
        return Cause("untested")
    tested = [card for card in asked if known.holds(ENVELOPE, card) is None]
    for card, instead in ((card, best[card.category]) for card in blamed if card in tested):
        if known.nobody_can_show(instead, answering) and tested[1:]:
            return Cause("unfocused", card, other=instead)
        if known.holds(ENVELOPE, instead) is None and odds[card] <= A_LONG_SHOT * odds[instead]:
            return Cause("long shot", card, other=instead)
    for card, instead in ((card, best[card.category]) for card in blamed):
        if known.nobody_can_show(card, answering) and known.holds(ENVELOPE, instead) is None:
            return Cause("narrow", card, other=instead)
    return None


def _gain_without(card: Card, asked: Triple, scores: Mapping[Triple, float]) -> float:
    """With the best card in its place."""
    kept = set(asked) - {card}
    return max(score for cards, score in scores.items() if kept <= set(cards)) - scores[asked]


def _known_of(card: Card, known: Findings, answering: tuple[str, ...]) -> Cause | None:
    """If somebody could show it, and it could not be in the envelope."""
    if known.holds(ENVELOPE, card) is not False or known.nobody_can_show(card, answering):
        return None
    if holder := next((player for player in answering if known.holds_now(player, card)), None):
        setup = known.game.setup
        ends_the_turn = holder == answering[0] and not setup.everyone_answers and holder not in setup.forgetful
        return Cause("neighbour" if ends_the_turn else "placed", card, holder)
    if solved := known.solution[card.category]:
        return Cause("solved", card, other=solved)
    return Cause("ruled out", card)
