"""Every question that a player could ask, by what it would teach."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from assistant.cluedo.advice.answers import as_held_now
from assistant.cluedo.advice.information import Information, Worth, hunches
from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.drawing import Deals
from assistant.cluedo.solve.findings import Findings, keys


@dataclass(frozen=True)
class Hypothesis:
    cards: Triple
    bits: float
    """The expected drop in the entropy of the envelope."""
    solves: float
    """The chance that the envelope is certain afterwards."""
    _worth: Worth = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {"cards": keys(self.cards), "bits": self.bits, "solves": self.solves}


def deals_to_weigh(findings: Findings) -> int:
    """Enough for each solution to come up often, within the time that a turn allows."""
    setup = findings.game.setup
    many_answers = setup.everyone_answers and len(setup.deck.cards) > budgets.CLASSIC_CARDS
    if many_answers or len(findings.solutions) > budgets.CLASSIC_SOLUTIONS:
        return budgets.DEALS_WEIGHED_ON_A_LARGE_DECK
    return budgets.DEALS_WEIGHED_IF_EVERYONE_ANSWERS if setup.everyone_answers else budgets.DEALS_WEIGHED


def rank(
    findings: Findings, asker: str, deals: Deals, rooms: Collection[Card] = (), bluff: float = 1
) -> list[Hypothesis]:
    """Every hypothesis, the most informative first."""
    setup = findings.game.setup
    information = Information(findings.game, asker, as_held_now(findings, deals), hunches(findings.game, deals, bluff))
    # Within a category, the cards that are known to be out of everyone's reach are alike: weigh one of them.
    answering = findings.game.answering(asker)
    silent = [card for card in setup.deck.cards if findings.owner(card) and findings.nobody_can_show(card, answering)]
    stand_in = {card.category: card for card in silent}
    place = {
        card: setup.deck.cards.index(stand_in[card.category] if card in silent else card) for card in setup.deck.cards
    }
    suspects, weapons, all_rooms = setup.deck.categories
    worths, ranked, is_exact = {}, [], deals.complete and findings.game.answers_are_facts
    for cards in product(suspects, weapons, [room for room in all_rooms if not rooms or room in rooms]):
        suspect, weapon, room = asked = tuple(place[card] for card in cards)
        if asked not in worths:
            worths[asked] = information.worth((suspect, weapon, room))
        worth = worths[asked]
        # A draw cannot show that every answer settles the case.
        solves = worth.solves if is_exact or findings.solved else min(worth.solves, 0.999)
        ranked.append(Hypothesis(cards, round(worth.bits, 6), solves, worth))
    return sorted(ranked, key=lambda hypothesis: (-hypothesis.bits, -hypothesis.solves))
