"""What an accusation rests on, in lines to read aloud."""

from assistant.cluedo.explain.grounds import Check, Grounds
from assistant.cluedo.rules.game import Game
from assistant.cluedo.words.entries import labels
from assistant.language import _, ngettext


def likely(grounds: Grounds | None) -> list[str]:
    """Nothing for a solution that is certain."""
    if not grounds or not grounds.doubted:
        return []
    values = {"players": grounds.doubted, "cards": labels(grounds.solution)}
    return [_("If the passes of {players} are right, the solution is {cards}.", **values)]


def question(check: Check, game: Game) -> str:
    values = {"player": check.player, "cards": labels(check.cards)}
    if check.player in game.progress.away:
        return _("{player} has left, and had said no to {cards}. Can someone check?", **values)
    return ngettext(
        "Ask {player} again: no {cards}?", "Ask {player} again: none of {cards}?", len(check.cards), **values
    )


def told(grounds: Grounds | None, game: Game) -> list[str]:
    return [*likely(grounds), *(question(check, game) for check in grounds.checks)] if grounds else []


def may_forget_again(player: str) -> str:
    return _(
        "If {player} may forget again, mark them as forgetful: nothing will be certain on their passes alone.",
        player=player,
    )
