"""Which of my cards to show. The plain cases need no numpy, so a turn's preview seldom waits for it."""

from dataclasses import dataclass

from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.entries import Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import certainties
from assistant.journal.refusal import Illegal
from assistant.journal.remedies import ChangeSetUp


@dataclass(frozen=True)
class Answer:
    card: Card | None
    """None: I hold none of the three."""
    reason: str
    """"pass", "only", "seen" (by this player already), "least" (it tells them least) or "same"."""


def which_to_show(game: Game, asker: str, cards: Triple) -> Answer:
    me, known = game.setup.me, certainties(game)
    if me is None or any(known.holds(me, card) is None for card in cards):
        example = f"hand {me}: …" if me else f"me {game.setup.players[0]}"
        raise Illegal("This needs your hand. Say who you are, and which cards you hold.").remedied_by(
            ChangeSetUp(example)
        )
    if asker == me:
        raise Illegal("{player} asked, and cannot also answer.", player=asker)
    mine = [card for card in cards if known.holds(me, card)]
    if len(mine) < 2:
        return Answer(mine[0], "only") if mine else Answer(None, "pass")
    turns = [entry for entry in game.entries if isinstance(entry, Suggestion)]
    shown_to = {card: {turn.asker for turn in turns if Show(me, card) in turn.shows} for card in mine}
    if seen := [card for card in mine if asker in shown_to[card]]:
        return Answer(seen[0], "seen")
    from assistant.cluedo.advice.opponents import doubt_left

    doubt = doubt_left(game, asker, cards, mine)
    best = max(mine, key=lambda card: (doubt[card], len(shown_to[card])))
    return Answer(best, "least" if len(set(doubt.values())) > 1 else "same")
