"""For whoever is new to the Cluedo screens: their help, a game to try them in, and hints in the first real one."""

from assistant.cluedo.rules.deck import usual_edition
from assistant.web.cluedo.entries import CluedoVisit
from assistant.words.language import N_, _

HELP = {
    "": [
        N_(
            "For each question, tap who asks, the three cards, and who shows a card. Those in between are taken to"
            " have passed."
        ),
        N_(
            "A card's percentage is its chance of being in the envelope. The letters are those who may have it, and a"
            " name is certain. When you ask, the advised cards are ringed."
        ),
        N_("If you did not catch a card, tap “? card” in its place."),
        N_("To correct the last turn, tap it at the top. Accusations are under More."),
    ],
    "grid": [
        N_("A ✓ is certain, a dot rules the card out, and a percentage is the exact chance. Tap any cell to see why.")
    ],
    "read": [N_("This is a guess from the cards that the others ask for. Unlike the grid, it can be wrong.")],
    "review": [N_("Step through the game, and see what you knew at each turn. Tap a verdict to go to that turn.")],
    "reveal": [
        N_("After the game, enter the cards that each player had. The review then finds any answer that was false.")
    ],
}


def trial() -> str:
    return f"""cluedo 1
edition {usual_edition()}
players Ann, Ben, Cleo, Max
cards 5, 5, 4, 4
me Ann
hand Ann: green, wrench, pipe, library, study
Ann suggests plum, rope, kitchen: Ben shows rope
Ben suggests mustard, knife, hall: Cleo shows
Cleo suggests scarlet, wrench, lounge: Max shows
Max suggests green, revolver, ballroom: Ann shows green
Ann suggests plum, knife, dining: Cleo shows knife
Ben suggests white, candlestick, hall: Max shows
"""


def hint(visit: CluedoVisit, *, shows_odds: bool) -> str:
    """One for each of the first turns, where the line of news would only say to tap who asks."""
    game = visit.play.game
    turns = game.turn_at(game.entries[-1].line) if game.entries else 0
    if visit.is_a_trial:
        return _("You are Ann. Tap who asks, any three cards, and who shows a card.")
    hints = [
        _("When someone asks, tap who it is, their three cards, and who shows a card."),
        _("A slip? Tap the text above."),
        _("% is the chance to be in the envelope.") if shows_odds else "",
    ]
    return hints[turns] if turns < len(hints) and visit.is_the_first_game else ""
