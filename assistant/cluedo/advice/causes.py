"""Why a choice was poor. Each cause is something that was true of the position, and that the player could have seen."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import Findings

CauseKind = Literal[
    "neighbour", "placed", "solved", "ruled out", "untested", "long shot", "unfocused",  # Of a question.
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


def cause_of_a_question(
    asked: Triple, scores: Mapping[Triple, float], known: Findings, odds: Mapping[Card, float]
) -> Cause | None:
    """What was known comes before what was estimated; then the card that it would have helped most to change."""
    answering = known.game.answering(known.game.setup.as_me())
    swaps = list(_better_with_one_card_changed(asked, scores))
    for card, _instead in swaps:
        if cause := _known_of(card, known, answering):
            return cause
    if swaps and all(known.nobody_can_show(card, answering) for card in asked):
        return Cause("untested")
    for card, instead in ((card, instead) for card, instead in swaps if known.holds(ENVELOPE, card) is None):
        others_are_tested = any(known.holds(ENVELOPE, other) is None for other in asked if other != card)
        if known.nobody_can_show(instead, answering) and others_are_tested:
            return Cause("unfocused", card, other=instead)
        if known.holds(ENVELOPE, instead) is None and odds[card] <= A_LONG_SHOT * odds[instead]:
            return Cause("long shot", card, other=instead)
    return None


def _better_with_one_card_changed(asked: Triple, scores: Mapping[Triple, float]) -> Iterator[tuple[Card, Card]]:
    """Each card that goes, and the one that comes. The `scores` have the best question first, and so do these."""
    for cards, score in scores.items():
        changed = [pair for pair in zip(asked, cards, strict=True) if pair[0] != pair[1]]
        if len(changed) == 1 and score >= scores[asked] + WORTH_NAMING:
            yield changed[0]


def _known_of(card: Card, known: Findings, answering: tuple[str, ...]) -> Cause | None:
    """If somebody could show it, and it could not be in the envelope."""
    if known.holds(ENVELOPE, card) is not False or known.nobody_can_show(card, answering):
        return None
    if holder := next((player for player in answering if known.holds_now(player, card)), None):
        ends_the_turn = holder == answering[0] and not known.game.setup.everyone_answers
        return Cause("neighbour" if ends_the_turn else "placed", card, holder)
    if solved := known.solution[card.category]:
        return Cause("solved", card, other=solved)
    return Cause("ruled out", card)
