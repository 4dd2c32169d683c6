"""Advice as sentences."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from assistant.cluedo.play import Preview, Question, Tip
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Suggestion
from assistant.cluedo.rules.setup import ENVELOPE, Setup
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words.entries import label, labels, said
from assistant.figures import percent
from assistant.language import _

if TYPE_CHECKING:  # The adviser needs numpy.
    from assistant.cluedo.advice.adviser import Advice, Hypothesis
    from assistant.cluedo.advice.showing import Answer


def solutions_left(hypothesis: Hypothesis, findings: Findings) -> int:
    """Roughly, after the answer: each bit halves them."""
    return max(1, round(len(findings.solutions) / math.pow(2, hypothesis.bits)))


def worth(hypothesis: Hypothesis, findings: Findings) -> str:
    left, now = solutions_left(hypothesis, findings), len(findings.solutions)
    if hypothesis.solves == 1:
        return _("It will settle the case.")
    if left >= now:
        said = _("It should teach you little.")
    else:
        said = _("It should leave about {left} of the {now} solutions.", left=left, now=now)
    if hypothesis.solves < 0.01:
        return said
    return said + " " + _("The chance that it settles the case is {odds}.", odds=percent(hypothesis.solves))


def recommendation(advice: Advice) -> str:
    return _("Ask: {cards}.", cards=labels(advice.recommended.cards))


def reason(hypothesis: Hypothesis, findings: Findings) -> str:
    """What each of its cards is there for."""
    setup, tested, safe, traced = findings.game.setup, [], list[Card](), list[Card]()
    for card in hypothesis.cards:
        if findings.holds(ENVELOPE, card) is None:
            tested.append(f"{label(card)} ({percent(findings.odds(ENVELOPE, card))})")
        else:
            (traced if set(findings.possible[card]) & set(setup.players) - {setup.me} else safe).append(card)
    parts = [
        tested and _("Tests {cards} for the envelope.", cards=tested),
        traced and _("Finding who has {cards} narrows the other hands.", cards=labels(traced)),
        safe and _("Nobody can show {cards}, so the answer is about the rest.", cards=labels(safe)),
    ]
    return " ".join(part for part in parts if part)


def best_by_room(advice: Advice) -> list[Hypothesis]:
    """For a game on a board."""
    best: dict[Card, Hypothesis] = {}
    for hypothesis in advice.suggestions:
        best.setdefault(hypothesis.cards[2], hypothesis)
    return [] if not advice.findings.game.setup.board or len(best) < 2 else list(best.values())


def accusation(advice: Advice) -> list[str]:
    cards, game = labels(advice.likeliest.cards), advice.findings.game
    if advice.findings.solved:
        return [_("Accuse now: {cards}. It is certain.", cards=cards)]
    values = {"cards": cards, "odds": percent(advice.likeliest.odds)}
    if not advice.accuse_now:
        verdict = _("Do not accuse yet: the likeliest solution, {cards}, has {odds}.", **values)
    elif game.progress.last_to_play == game.setup.me:
        verdict = _("Accuse now, at a risk: {cards} has {odds}, and waiting looks worse.", **values)
    else:
        verdict = _("Ask first if you can, then accuse on this turn: {cards} has {odds} so far.", **values)
    estimate = _(
        "Chance that someone else wins before your next turn: {odds} (an estimate).", odds=percent(advice.threat)
    )
    return [verdict, estimate]


def tip(given: Tip) -> list[str]:
    advice = given.advice
    if given.about == "accusation":
        return accusation(advice)
    return [f"{recommendation(advice)} {worth(advice.recommended, advice.findings)}"]


def preview(seen: Preview, setup: Setup) -> list[str]:
    entry = seen.entry
    if isinstance(entry, Question):
        lines = [_("{player} suggests {cards}.", player=entry.asker, cards=labels(entry.cards))]
    else:
        lines = [said(entry, setup)]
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
