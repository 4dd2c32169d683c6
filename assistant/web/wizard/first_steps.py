"""For whoever is new to the Wizard screens: their help, a game to try them in, and hints in the first real one."""

from assistant.web.wizard.players import WizardVisit
from assistant.wizard.rules.rounds import Round
from assistant.words.language import N_, _

HELP = {
    "": [
        N_("Tap each bid as it is called. The trump is optional."),
        N_(
            "After the round, everyone is taken to have made their bid. Change those who missed with − and +, and"
            " score it."
        ),
        N_("To correct a bid, tap it. An earlier round is corrected on the pad."),
    ],
    "pad": [N_("Each cell has the bid, the tricks taken and the total. Tap a round's number to correct it.")],
    "board": [N_("Lay the phone where everyone can see it. It follows the game by itself.")],
    "referee": [N_("Tap the trump, and then the cards in the order in which they were played. This changes no score.")],
}


ROUNDS_OF_THE_TRIAL = 3


def trial() -> str:
    return """wizard 1
players Ann, Ben, Cleo, Max
schedule 1-6
trump red
bids 1, 0, 0, 1
tricks 1, 0, 0, 0
trump blue
bids 0, 1, 1, 1
tricks 0, 1, 0, 1
trump green
bids 1, 0, 2, 1
tricks 0, 0, 2, 1
"""


def hint(visit: WizardVisit, playing: Round) -> str:
    """For the step that is due, in the first round that the player enters."""
    first = ROUNDS_OF_THE_TRIAL + 1 if visit.is_a_trial else 1
    if playing.number > first + 1 or playing.secret or not visit.is_the_first_game:
        return ""
    if playing.number > first:
        return "" if playing.has_a_bid else _("A slip? Tap Undo, or correct it on the pad.")
    if playing.waiting:
        return _("Tap each bid below, as it is called.")
    return _("Play, then set the tricks with − and +.")
