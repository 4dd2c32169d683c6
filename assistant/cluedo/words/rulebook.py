"""The rules of Cluedo, short enough to be read at the table."""

from assistant.cluedo.rules.deck import Deck, edition
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.words import game as words
from assistant.words.language import _
from assistant.words.report import Folded, Lead, Note, Part, Report, Section, Table


def report(game: Game | None) -> Report:
    """With a game, its own house rules too."""
    setup = game.setup if game else None
    ordinary = edition("playing-cards")
    sections = [
        Section("", _a_turn(has_a_board=not setup or bool(setup.board))),
        Section(_("At this table"), _house_rules(setup) if setup else []),
        Section("", [Folded(_("With 21 ordinary playing cards"), _pairing(ordinary))]),
        Section("", [Note(words.not_for_juniors())]),
    ]
    aim = _(
        "One suspect, one weapon and one room are in the envelope, and the other cards are dealt. Be the first to"
        " name all three."
    )
    return Report(_("The rules of Cluedo"), [Lead(aim)], sections)


def _a_turn(*, has_a_board: bool) -> list[Part]:
    moving = _(
        "On your turn, roll and walk, or take a secret passage. You can ask only for the room that you are in, and the"
        " suspect whom you name is brought there. To ask there again, leave first, unless someone has brought you back."
    )
    return [
        moving if has_a_board else _("On your turn, you may ask for any room."),
        _(
            "Ask for a suspect, a weapon and a room, even your own. From your left, the first player who has any of"
            " them"
            " shows one, to you alone."
        ),
        _(
            "You may accuse once, on your turn, and look in the envelope. Right: you win. Wrong: you only answer from"
            " then on."
        ),
    ]


def _house_rules(setup: Setup) -> list[Part]:
    return [f"{words.rule_line(rule)}." for rule in setup.rules_in_force]


def _pairing(deck: Deck) -> list[Part]:
    how = _("Without the box, these cards stand for the game's. There is no board, so any room may be named.")
    return [how, Table(["", ""], [[card.face, str(card)] for card in deck.cards], words=2)]
