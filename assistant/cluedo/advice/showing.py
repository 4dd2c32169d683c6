"""Which of my cards to show. The plain cases need no numpy, so a turn's preview seldom waits for it."""

from dataclasses import dataclass

from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Show, Sighting, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import certainties
from assistant.journal.refusal import ChangeSetUp, EditLine, Illegal


@dataclass(frozen=True)
class Answer:
    card: Card | None
    """None: I hold none of the three."""
    reason: str
    """"pass", "only", "seen" (by this player already), "least" (it tells them least) or "same"."""


def which_to_show(game: Game, asker: str, cards: tuple[Card, ...]) -> Answer:
    me, known = game.setup.me, certainties(game)
    if me is None or any(known.holds(me, card) is None for card in cards):
        example = f"hand {me}: …" if me else f"me {game.setup.players[0]}"
        raise Illegal("This needs your hand. Say who you are, and which cards you hold.").remedied_by(
            ChangeSetUp(example)
        )
    if any(known.holds_now(me, card) is None for card in cards):
        raise Illegal("This needs the cards that you got when a hand was shared out.").remedied_by(
            EditLine(game.progress.shares[-1].entry.line)
        )
    if asker == me:
        raise Illegal("{player} asked, and cannot also answer.", player=asker)
    mine = [card for card in cards if known.holds_now(me, card)]
    if len(mine) < 2:
        return Answer(mine[0], "only") if mine else Answer(None, "pass")
    shown_to = {card: who_saw(game, me, card) for card in mine}
    if seen := [card for card in mine if asker in shown_to[card]]:
        return Answer(seen[0], "seen")
    from assistant.cluedo.advice.information import doubt_left

    doubt = doubt_left(game, asker, cards, mine)
    best = max(mine, key=lambda card: (doubt[card], len(shown_to[card])))
    return Answer(best, "least" if len(set(doubt.values())) > 1 else "same")


def who_saw(game: Game, me: str, card: Card) -> set[str]:
    viewers = set()
    for entry in game.entries:
        if isinstance(entry, Suggestion) and Show(me, card) in entry.shows:
            viewers.add(entry.asker)
        elif isinstance(entry, Sighting) and card in entry.cards:
            viewers.update(entry.viewers or game.setup.answering(me))
    return viewers
