"""Advice and news in the few words for which the phone's table has room."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from assistant.cluedo.explain.grounds import Grounds
from assistant.cluedo.notation.kinds import said
from assistant.cluedo.rules.deck import UNHEARD, Card, Deck
from assistant.cluedo.rules.entries import Entry, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words.entries import label, labels, short_name
from assistant.cluedo.words.grounds import accusation, on_their_word
from assistant.words.figures import percent
from assistant.words.language import _, either, ngettext

if TYPE_CHECKING:  # The adviser needs numpy.
    from assistant.cluedo.advice.adviser import Advice
    from assistant.cluedo.advice.information import Hypothesis
    from assistant.cluedo.advice.route import Move
    from assistant.cluedo.advice.showing import Answer


def _names(cards: Iterable[Card | None], deck: Deck) -> list[str]:
    return [card.face or short_name(card, deck) if card else UNHEARD for card in cards]


def read_back(entry: Entry, game: Game) -> str:
    if not isinstance(entry, Suggestion):
        return said(entry, game)
    deck = game.setup.deck
    answers = [
        _("{player} shows {card}.", player=player, card=_names([card], deck))
        if card
        else _("{player} shows.", player=player)
        for player, card in entry.shows
    ]
    question = _("{player}: {cards}.", player=entry.asker, cards=_names(entry.by_category, deck))
    return " ".join([question, *(answers or [_("Nobody shows.")])])


def solutions_left(findings: Findings) -> str:
    """Nothing where they cannot be counted."""
    count = len(findings.solutions)
    return ngettext("{n} solution left", "{n} solutions left", count) if count else ""


def asking(asked: Hypothesis, advice: Advice) -> str:
    if advice.findings.solved:
        return _("Solved, if every answer was right. First ask it, which is free.")
    if asked.solves < 0.01 or not advice.findings.game.answers_are_facts:
        return _("Ask the ringed cards.")
    return _("Ask the ringed cards: {odds} that this solves it.", odds=percent(asked.solves))


def moving(move: Move) -> str:
    room = label(move.room)
    match move.how:
        case "stay":
            return _("Stay in the {room}, and ask the ringed cards.", room=room)
        case "passage":
            return _("Take the passage to the {room}, and ask the ringed cards.", room=room)
        case "roll" if move.steps:
            return ngettext(
                "Head for the {room} ({n} step). Your roll?",
                "Head for the {room} ({n} steps). Your roll?",
                move.steps,
                room=room,
            )
        case "roll":
            return _("Head for the {room}, or tap the room that you reach.", room=room)
        case "walk":
            return _("Walk towards the {room}.", room=room)
    return _("Go to the {room}, and ask there.", room=room)


def showing(answer: Answer, deck: Deck) -> str:
    card = _names([answer.card], deck)
    if answer.reason == "only":
        return _("If it reaches you, show {card}.", card=card)
    return _("If it reaches you, show {card}, or tap your other card.", card=card)


def solved(grounds: Grounds) -> str:
    """Until it is my turn."""
    if grounds.doubted:
        return on_their_word(grounds)[0]
    if grounds.check:
        return _("Solved, if every answer was right.") + " " + _("On your turn, check it before you accuse.")
    return accusation(grounds)


def checking(grounds: Grounds) -> str:
    cards = either(_names(grounds.solutions[0], grounds.game.setup.deck))
    aloud = _("Look again, and say: “Has anyone got {cards}? Look behind each card.”", cards=cards)
    if grounds.is_a_guess:
        return _("It is worth the risk of accusing.") + " " + aloud
    return _("Solved, if every answer was right.") + " " + aloud


def accusing(advice: Advice) -> str:
    """With the one likelihood that decides."""
    values = {"cards": labels(advice.guess.cards), "odds": percent(advice.guess.odds)}
    if advice.accuse_now:
        return _("It is worth the risk of accusing {cards}: about {odds}.", **values)
    return _("It is too early to accuse {cards}: about {odds}.", **values)
