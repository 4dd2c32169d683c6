"""Why a choice was poor, and the habit that would have avoided it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from assistant.cluedo.words.entries import label
from assistant.words.figures import percent
from assistant.words.language import _

if TYPE_CHECKING:  # These need numpy.
    from assistant.cluedo.advice.verdicts import Choice


def why(choice: Choice) -> str:
    """Nothing for an excellent choice."""
    if not (cause := choice.cause):
        in_general = {
            "question": _("Together, these cards were likely to rule out less than others."),
            "show": _("It gave more away than you had to."),
        }
        return "" if choice.verdict == "best" else in_general.get(choice.kind, "")
    card, other = (each and label(each) for each in (cause.card, cause.other))
    odds, others = (percent(choice.estimates.get(each)) if each else "" for each in (cause.card, cause.other))
    values = {"card": card, "other": other, "player": cause.player, "odds": odds, "others": others}
    return {
        "neighbour": _("You knew that {player}, who answers first, had {card}, and was sure to show a card.", **values),
        "placed": _("You already knew that {player} had {card}.", **values),
        "solved": _("Your grid already had {other} in the envelope, so {card} could not be there.", **values),
        "ruled out": _("You already knew that {card} was not in the envelope, and someone could show it.", **values),
        "untested": _("You knew that nobody could show any of the three."),
        "long shot": _("{card} was a long shot, at about {odds}, while {other} stood at {others}.", **values),
        "unfocused": _(
            "With {other} in place of {card}, any answer would have been about your other cards,"
            " as nobody could show {other}.",
            **values,
        ),
        "narrow": _(
            "Nobody could show {card}. With {other} in its place, you would have tested one card more.", **values
        ),
        "fresh card": _("{player} had already seen {other}, and {card} told them something new.", **values),
        "waited": _("You had the solution, and gave everyone another turn to find it."),
        "hasty": _("Its chance was about {odds}, and waiting looked better.", odds=percent(cause.odds)),
        "misaccused": _("You already knew that {card} was not in the envelope.", **values),
    }[cause.kind]


def habit(cause: str) -> str:
    return {
        "neighbour": _("Name no card that the next player is known to have."),
        "placed": _("Before you ask, look whether you already know who has one of the three."),
        "solved": _("Once you know a card of the envelope, name it, or one of your own of that kind."),
        "ruled out": _("Name only cards that could be in the envelope, or that nobody can show."),
        "untested": _("Put at least one card that you doubt into every question."),
        "long shot": _("Test the likeliest cards first."),
        "unfocused": _("Fill up a question with your own cards, so that the answer is about the card that you doubt."),
        "narrow": _("While many cards are open, test more than one of them with a question."),
        "fresh card": _("Show a player the card that they have seen before."),
        "waited": _("When one solution is left, check it and accuse on that very turn."),
        "hasty": _("Before you accuse at a risk, see how likely you are to be right."),
        "misaccused": _("Before you accuse, check each of the three cards against your grid."),
    }[cause]
