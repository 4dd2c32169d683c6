"""Advice as sentences."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from assistant.cluedo.analysis import Preview, Question, Tip
from assistant.cluedo.notation.kinds import said
from assistant.cluedo.rules.check import check_of
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Suggestion
from assistant.cluedo.rules.reach import ANYWHERE, Reach
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words.entries import all_of, any_of, asks, label, labels, where
from assistant.cluedo.words.game import verdict
from assistant.cluedo.words.grounds import ask_for
from assistant.cluedo.words.reading import about_the_forgetful
from assistant.words.figures import percent
from assistant.words.language import _, ngettext

if TYPE_CHECKING:  # The adviser needs numpy.
    from assistant.cluedo.advice.adviser import Advice
    from assistant.cluedo.advice.information import Hypothesis
    from assistant.cluedo.advice.route import Move, Route
    from assistant.cluedo.advice.showing import Answer

WORTH_A_WORD = 0.1
"""How far above the exact odds the reading must be for the advice to mention it."""


def solutions_left(hypothesis: Hypothesis, findings: Findings) -> int:
    """Roughly, after the answer: each bit halves them."""
    return max(1, round(len(findings.solutions) / math.pow(2, hypothesis.bits)))


def worth(hypothesis: Hypothesis, findings: Findings) -> str:
    left, now = solutions_left(hypothesis, findings), len(findings.solutions)
    if hypothesis.solves == 1:
        return _("It will leave one solution.")
    if left >= now:
        said = _("It should teach you little.")
    else:
        said = _("It should leave about {left} of the {now} solutions.", left=left, now=now)
    if hypothesis.solves < 0.01 or not findings.game.answers_are_facts:
        return said
    return said + " " + _("The chance that it leaves only one is {odds}.", odds=percent(hypothesis.solves))


def recommendation(advice: Advice) -> list[str]:
    """How to move, on a board, and what to ask."""
    moving = _moving(advice, advice.route) if advice.route else []
    if not advice.recommended:
        return [_("This roll reaches no room."), *moving]
    cards = labels(advice.recommended.cards)
    if advice.route and advice.route.move.how == "walk":
        return [*moving, _("Second best, in a room that you can reach now: {cards}.", cards=cards)]
    asking = [*moving, _("Ask: {cards}.", cards=cards)]
    game = advice.findings.game
    if game.progress.last_to_play == game.setup.me and not advice.findings.solved and advice.accuse_now:
        return [_("If you would rather wait for your next turn:"), *asking]
    return asking


def asking_the_solution(advice: Advice) -> list[str]:
    """Or as much of it as my room allows. Nothing once I have asked on this turn, or where the roll reaches no room."""
    route, asked = advice.route, advice.recommended
    if advice.findings.game.i_have_asked or not asked:
        return []
    if route and route.move.how == "roll":
        return [ask_for(tuple(card for card in advice.findings.solution if card), on_a_board=True)]
    return [" ".join([ask_for(asked.cards, on_a_board=False), *([move(route.move)] if route else [])])]


def _moving(advice: Advice, route: Route) -> list[str]:
    """Whoever has rolled wants to know first what the roll is good for, even if staying or the passage is better."""
    if not route.on_foot:
        return [move(route.move)]
    rolled = _("With this roll: {move}", move=move(route.on_foot))
    if route.on_foot.how == "enter":
        rolled += " " + _("Ask: {cards}.", cards=labels(advice.by_room[route.on_foot.room].cards))
    return [rolled, _("Better still, if your table lets you give up the roll: {move}", move=move(route.move))]


def move(advised: Move) -> str:
    room, steps = label(advised.room), advised.steps
    match advised.how:
        case "stay":
            return _("Stay in the {room}.", room=room)
        case "passage":
            return _("Take the secret passage to the {room}.", room=room)
        case "roll" if steps:
            return ngettext(
                "Roll, and head for the {room}: {n} step.",
                "Roll, and head for the {room}: {n} steps.",
                steps,
                room=room,
            )
        case "roll":
            return _("Roll, and head for the {room} if you can.", room=room)
        case "walk" if steps:
            return ngettext(
                "Walk towards the {room}: {n} step will be left.",
                "Walk towards the {room}: {n} steps will be left.",
                steps,
                room=room,
            )
        case "walk":
            return _("Walk towards the {room}.", room=room)
    return _("Go to the {room}.", room=room)


def by_roll(route: Route | None) -> list[str]:
    """Nothing if every roll leads the same way."""
    lines = []
    for rolls, advised in route.by_roll if route and len(route.by_roll) > 1 else ():
        span = _("{least} to {most}", least=rolls[0], most=rolls[-1]) if len(rolls) > 1 else rolls[0]
        lines.append(_("With {rolls}: {move}", rolls=span, move=move(advised)))
    return lines


def my_place(advice: Advice) -> str:
    place = advice.route.place if advice.route else None
    if not place:
        return ""
    game = advice.findings.game
    if place.room and game.may_have_moved and place == game.my_place:
        return _("You were {place} over a round ago. If you have moved, say where you are.", place=where(place))
    return _("You are {place}.", place=where(place))


def about_the_way(advice: Advice, reach: Reach = ANYWHERE) -> list[str]:
    """What the advice on the move could not know, or did not go by."""
    route, setup, said = advice.route, advice.findings.game.setup, []
    if not route or not setup.board:
        return []
    if reach.roll and not reach.rooms and not setup.board.is_charted_from(route.place):
        said.append(_("Other rooms may be in reach too: the distances from where you stand are not all known."))
    if not setup.pawn:
        said.append(_("Your pawn is not noted, so a summons to a room is not followed."))
    return said


def purpose(asked: Sequence[Card], findings: Findings, odds: Callable[[Card], str]) -> str:
    """What each card of a question is there for."""
    game, tested, safe, traced = findings.game, [], list[Card](), list[Card]()
    others = game.answering(game.setup.as_me())
    for card in asked:
        if findings.holds(ENVELOPE, card) is None:
            tested.append(f"{label(card)} ({odds(card)})")
        else:
            (safe if findings.nobody_can_show(card, others) else traced).append(card)
    parts = [
        tested and _("Tests {cards} for the envelope.", cards=tested),
        traced and _("Finding who has {cards} narrows the other hands.", cards=all_of(traced)),
        safe and _("No other player has {cards}, so any card that you are shown is another one.", cards=any_of(safe)),
    ]
    return " ".join(part for part in parts if part)


def about_the_question(advice: Advice) -> list[str]:
    if not (asked := advice.recommended):
        return []
    found = advice.findings
    return [worth(asked, found), purpose(asked.cards, found, lambda card: percent(found.odds(ENVELOPE, card)))]


def listing(advice: Advice) -> tuple[str, list[Hypothesis]]:
    """A title, and other questions to choose from."""
    if advice.route and len(advice.by_room) != 1:
        return _("The best in each room"), list(advice.by_room.values())
    return _("The best questions"), advice.by_merit[:5]


def accusation(advice: Advice) -> list[str]:
    """The verdict, and then the estimates behind it."""
    cards, game, guess = labels(advice.likeliest.cards), advice.findings.game, advice.guess
    if advice.findings.solved:
        return [verdict(advice.findings)]
    values = {"cards": cards, "odds": percent(advice.likeliest.odds), "estimate": percent(guess.odds)}
    if not advice.accuse_now:
        said = [_("Do not accuse yet: the likeliest solution, {cards}, has {odds}.", **values)]
        if guess.odds > advice.likeliest.odds + WORTH_A_WORD:
            values["cards"] = labels(guess.cards)
            said.append(_("Reading the table gives an estimate of {estimate} for {cards}.", **values))
    else:
        looks = check_of(guess.cards, game)
        if not game.i_have_asked:
            said = [_("Ask first if you can, then check, and accuse at a risk: {cards}.", **values)]
        elif looks:
            said = [_("Check first, then accuse at a risk: {cards}.", **values)]
        else:
            said = [_("Accuse now, at a risk: {cards}.", **values)]
        said.append(_("Its exact odds are {odds}; reading the table gives an estimate of {estimate}.", **values))
        said.append(_("A wrong accusation loses the game."))
    return [*said, *the_risk(advice)]


def the_risk(advice: Advice) -> list[str]:
    """Of accusing, and of waiting."""
    threat = _(
        "Chance that someone else wins before your next turn: {odds} (an estimate).", odds=percent(advice.threat)
    )
    return [*about_the_forgetful(advice.reading), threat]


def tip(given: Tip) -> list[str]:
    advice = given.advice
    if given.about == "accusation":
        return accusation(advice)
    if advice.route:
        return [" ".join([my_place(advice), *recommendation(advice)])]
    return [" ".join([*recommendation(advice), *about_the_question(advice)[:1]])]


def preview(seen: Preview) -> list[str]:
    entry = seen.entry
    lines = [asks(Suggestion(*entry)) if isinstance(entry, Question) else said(entry, seen.game)]
    if seen.to_show and isinstance(entry, Question):
        lines.append(_("Should it reach you – {advice}", advice=answer(seen.to_show, entry.asker)))
    elif seen.to_show and isinstance(entry, Suggestion):
        lines.append(answer(seen.to_show, entry.asker))
    return lines


def answer(choice: Answer, asker: str) -> str:
    if not choice.card:
        return _("You have none of these: pass.")
    why = {
        "only": _("It is your only one of the three."),
        "seen": _("{player} has already seen it.", player=asker),
        "least": _("It tells {player} the least about the envelope.", player=asker),
        "same": _("Your other cards would tell {player} as much.", player=asker),
    }[choice.reason]
    return _("Show {card}.", card=label(choice.card)) + " " + why
