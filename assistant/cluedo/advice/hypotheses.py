"""Every question that a player could ask, by what it would teach."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from assistant.cluedo.advice.answers import as_held_now
from assistant.cluedo.advice.information import Information, Worth
from assistant.cluedo.reading.reading import Reading
from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.solve.findings import keys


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


def rank(reading: Reading, rooms: Collection[Card] = ()) -> list[Hypothesis]:
    """Every hypothesis of mine, the most informative first."""
    findings, deals, setup = reading.findings, reading.deals, reading.findings.game.setup
    asker = setup.as_me()
    information = Information(findings.game, asker, as_held_now(findings, deals), reading.weights)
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
