"""The grid as a pencil would leave it: what I saw, and what I marked myself. Nothing is deduced."""

from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Pencil, Tick
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import TABLE


class Paper:
    """It answers the same questions as `Findings`, so that either can be drawn."""

    def __init__(self, game: Game) -> None:
        self.game = game
        facts = [fact for entry in game.entries for fact in game.stated(entry)]
        self._seen = {fact.cards[0]: fact.owner for fact in facts if fact.holds == "one" and not fact.cards[1:]}
        self._seen |= dict.fromkeys(game.setup.face_up, TABLE)
        self._denied = {(fact.owner, card) for fact in game.facts if fact.holds == "none" for card in fact.cards}
        self._pencilled = {(mark.owner, mark.card): mark.tick for mark in game.entries if isinstance(mark, Pencil)}
        self.one_of = [fact for fact in facts if fact.holds == "one" and fact.cards[1:]]
        """Each "showed one of these", as it was noted."""

    def owner(self, card: Card) -> str | None:
        return self._seen.get(card)

    def tick(self, owner: str, card: Card) -> Tick:
        if (pencilled := self._pencilled.get((owner, card))) is not None:
            return pencilled
        if card in self._seen:
            return "yes" if self._seen[card] == owner else "no"
        return "no" if (owner, card) in self._denied else "blank"

    def holds(self, owner: str, card: Card) -> bool | None:
        return {"yes": True, "no": False}.get(self.tick(owner, card))

    def may_have_shown(self, owner: str, card: Card) -> bool:
        return any(fact.owner == owner and card in fact.cards for fact in self.one_of)

    def size(self, owner: str) -> tuple[int, int]:
        return self.game.setup.size(owner)
