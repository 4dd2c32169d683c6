"""The check before an accusation: who is to look at their cards again, and for which.

A pass is the one answer that nobody sees proved. Its player may have overlooked a card, and one that is stuck behind
another is overlooked every time, so a pass that was repeated is no safer. A look is noted as "Bob lacks …".
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Fact, Hand, Note
from assistant.cluedo.rules.game import Game


class Look(NamedTuple):
    """If the player holds one of these cards after all, the solution is another."""

    player: str
    cards: tuple[Card, ...]

    def to_json(self) -> dict[str, Any]:
        return {"player": self.player, "cards": [card.key for card in self.cards]}


def check_of(solution: Sequence[Card], game: Game) -> list[Look]:
    """The looks that are still to be taken, mine first. A right accusation has shown the envelope, and needs none."""
    me, looks = game.setup.me, []
    if game.winner:
        return []
    if me and not set(solution) <= _looked_for(me, game):
        looks.append(Look(me, tuple(solution)))
    for player in game.setup.answering(me) if me else game.setup.players:
        denied = {card for each in passes_behind(player, solution, game) for card in each.cards}
        if cards := tuple(card for card in solution if card in denied - _looked_for(player, game)):
            looks.append(Look(player, cards))
    return looks


def passes_behind(player: str, cards: Collection[Card], game: Game) -> list[Fact]:
    """The passes that may have been false, should this player hold one of the cards now."""
    if player in game.sharing.gave_away:
        return []  # Their cards are with the others.
    holders = [player, *game.sharing.givers(player)]
    return [each for each in game.passes if each.owner in holders and set(each.cards) & set(cards)]


def _looked_for(player: str, game: Game) -> set[Card]:
    """Since the hands last changed. My own hand as I first noted it is no look: that is what may be a card short."""
    since = max((share.entry.line for share in game.progress.shares), default=0)
    notes = [entry for entry in game.entries if isinstance(entry, Note | Hand) and entry is not game.my_hand]
    facts = [fact for note in notes if note.owner == player and note.line > since for fact in game.stated(note)]
    return {card for fact in facts if fact.holds == "none" for card in fact.cards}
