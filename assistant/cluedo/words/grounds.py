"""From one solution to the accusation: ask it, check it, accuse."""

from collections.abc import Sequence

from assistant.cluedo.explain.grounds import Grounds
from assistant.cluedo.rules.check import check_of
from assistant.cluedo.rules.deck import ROOM, Card
from assistant.cluedo.rules.game import Game
from assistant.cluedo.words.entries import label, labels
from assistant.words.language import _, either, ngettext, together


def on_their_word(grounds: Grounds) -> list[str]:
    """Nothing for a solution that no forgetful player's pass is needed for."""
    if grounds.forgot:
        options = [list(dict.fromkeys(map(label, cards))) for cards in zip(*grounds.solutions, strict=True)]
        said = _(
            "{player} must have forgotten to show a card. If it was only one, the solution is {cards}.",
            player=either(grounds.forgot),
            cards=", ".join(map(either, options)),
        )
        return [said]
    values = {"players": together(grounds.doubted), "cards": labels(grounds.solutions[0])}
    return [_("If the passes of {players} are right, the solution is {cards}.", **values)] if grounds.doubted else []


def ask_first(grounds: Grounds) -> list[str]:
    if not grounds.solution or grounds.is_a_guess or grounds.game.i_have_asked:
        return []
    return [ask_for(grounds.solution, on_a_board=bool(grounds.game.setup.board))]


def ask_for(cards: Sequence[Card], *, on_a_board: bool) -> str:
    if not on_a_board:
        return _("First ask for it, which is free: {cards}.", cards=labels(cards))
    values = {"cards": together([label(card) for card in cards[:ROOM]]), "room": label(cards[ROOM])}
    return _("First ask for it, which is free: {cards}, in the {room} or else in any room that you reach.", **values)


def check(solution: Sequence[Card], game: Game) -> list[str]:
    """What I do myself, and one line to read aloud. It is for everyone: a mis-tapped card or name hides a pass."""
    looks, cards = check_of(solution, game), either([label(card) for card in solution])
    mine = [_("Look through your own cards.") for look in looks if look.player == game.setup.me]
    aloud = _("Say: “Please all look again, behind each card too: has anyone got {cards}?”", cards=cards)
    passed = [look.player for look in looks if look.player != game.setup.me]
    who = [
        ngettext(
            "{players} has passed on them.", "{players} have passed on them.", len(passed), players=together(passed)
        )
    ]
    asleep = [
        _("{player} has left: have someone look through those cards.", player=player)
        for player, left in game.progress.away.items()
        if not left.shared
    ]
    return [*mine, aloud, *(who if passed else []), *asleep]


def accusation(grounds: Grounds) -> str:
    """For whoever has checked, or does without."""
    cards = labels(grounds.solutions[0])
    if grounds.is_a_guess:
        return _("Accuse now, at a risk: {cards}.", cards=cards)
    if grounds.check or grounds.doubted:
        return _("Accuse, at the risk that an answer was wrong: {cards}.", cards=cards)
    return _("Accuse: {cards}.", cards=cards)
