"""What the table screen proposes. It asks once for all that a tap can lead to, so that no tap waits for advice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, NamedTuple

from assistant.cluedo.analysis import Analysis
from assistant.cluedo.explain.grounds import Grounds
from assistant.cluedo.rules.deck import ROOM, Card
from assistant.cluedo.rules.reach import Reach
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words import grounds as grounds_words
from assistant.cluedo.words import tips as words
from assistant.journal.refusal import Refusal
from assistant.web.cluedo.entries import CluedoVisit, question_in
from assistant.web.visit import Page

if TYPE_CHECKING:  # The adviser needs numpy.
    from assistant.cluedo.advice.adviser import Advice
    from assistant.cluedo.advice.route import Move


class Tip(NamedTuple):
    key: str
    """By which a tap asks for it, and the query for its reasons. The first tip is shown before any tap."""
    says: str
    rings: Sequence[Card] = ()
    bar: Literal["ask", "walk", "check", "accuse"] | None = None
    """The buttons that go with it."""
    rolls: Sequence[int] = ()
    walk: Move | None = None


def tips_page(visit: CluedoVisit) -> Page:
    """Without an asker, it is about the end of my turn. A position that is too large for advice has no tips."""
    analysis, setup = visit.play.analysis, visit.play.game.setup
    tips, grounds = list[Tip](), None
    with suppress(Refusal):
        if not visit.form.text("asker"):
            grounds = _to_accuse_on(analysis)
        elif (question := question_in(visit.form, setup, whole=False)).asker == setup.me:
            advice = analysis.advice()
            tips, grounds = list(_to_ask(advice)), advice.grounds
        elif answer := analysis.preview(question).to_show:
            tips = [Tip("show", words.showing(answer, setup.deck), [answer.card] if answer.card else [])]
    grounds = grounds if grounds and grounds.solution else None
    return Page("cluedo/tips", {"tips": [*tips, *(_to_accuse(grounds) if grounds else ())], "grounds": grounds})


def _to_accuse_on(analysis: Analysis) -> Grounds | None:
    found = analysis.grounds()
    return found if found and found.solution else analysis.advice().grounds


def _to_ask(advice: Advice) -> Iterator[Tip]:
    if not (asked := advice.recommended):
        return
    if not advice.route:
        yield Tip("ask", words.asking(asked, advice), asked.cards, "ask")
    else:
        rolls = advice.for_each_roll()
        yield Tip("ask", words.moving(advice.route.move), asked.cards, "ask", list(rolls))
        for roll, move in rolls.items():
            if move.how == "walk":
                yield Tip(f"roll={roll}", words.moving(move), [move.room], "walk", list(rolls), move)
            else:
                yield Tip(f"roll={roll}", words.moving(move), advice.by_room[move.room].cards, "ask", list(rolls))
    for place, room in enumerate(advice.findings.game.setup.deck.categories[ROOM]):
        yield Tip(f"room={place}", words.asking(advice.by_room[room], advice), advice.by_room[room].cards, "ask")


def _to_accuse(grounds: Grounds) -> Iterator[Tip]:
    if grounds.check:
        yield Tip("check", words.checking(grounds), grounds.solutions[0], "check")
    yield Tip("accuse", grounds_words.accusation(grounds), grounds.solutions[0], "accuse")


def advice_page(visit: CluedoVisit) -> Page:
    """For the roll or the room of the tip from which it is opened."""
    form, rooms = visit.form, visit.play.game.setup.deck.categories[ROOM]
    reach = Reach(form.picks("room", rooms), roll=form.number("roll") if form.text("roll") else None)
    return Page("cluedo/advice", {"advice": visit.play.analysis.advice(reach), "rooms": rooms, "words": advice_words})


def check_page(visit: CluedoVisit) -> Page:
    analysis = visit.play.analysis
    return Page("cluedo/check", {"grounds": analysis.grounds() or analysis.solved()})
