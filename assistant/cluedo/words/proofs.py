"""A proof as sentences to say aloud."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from assistant.cluedo.explain.proofs import Proof, Step, prove
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Accusation, Fact, Hand, Suggestion, shown_for_sure
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import Cell, Findings
from assistant.cluedo.words.entries import (
    all_of,
    any_of,
    clause,
    had,
    holding,
    label,
    labels,
    mention,
    names_of_entries,
    subject,
)
from assistant.words.figures import percent
from assistant.words.language import N_, _, ngettext


class Citing(NamedTuple):
    """How a step names the entry that it rests on."""

    passed: str = N_("{owner} passed on turn {turn}, so {statement}.")
    showed: str = N_("{owner} showed {card} on turn {turn}.")
    showed_one: str = N_("{owner} showed one of {cards} on turn {turn}.")
    hand: str = N_("By the cards that were dealt, {statement}.")
    note: str = N_("You noted that {statement}.")
    note_of_one: str = N_("{owner} has one of {cards}, as you noted.")
    accused_rightly: str = N_("The accusation on turn {turn} was right, so {statement}.")
    accused_wrongly: str = N_("The accusation of {triple} on turn {turn} was wrong, and the envelope has {cards}.")
    tried_all: str = N_("Every other way to deal the cards was tried, and each goes against one of these: {entries}.")
    despite_sharing: str = N_("Wherever the shared cards went, {entries} and the other entries show that {statement}.")
    so_many_showed: str = N_("More players showed a card on turn {turn} than an unheard card explains, so {statement}.")


BY_TURN = Citing()
BY_LINE = Citing(
    passed="{owner} passed on line {line}, so {statement}.",
    showed="{owner} showed {card} on line {line}.",
    showed_one="{owner} showed one of {cards} on line {line}.",
    hand="By the hand on line {line}, {statement}.",
    note="Line {line} says that {statement}.",
    note_of_one="{owner} has one of {cards}, by line {line}.",
    accused_rightly="The accusation on line {line} was right, so {statement}.",
    accused_wrongly="The accusation of {triple} on line {line} was wrong, and the envelope has {cards}.",
    tried_all="Every other way to deal the cards was tried, and each breaks one of lines {lines}.",
    despite_sharing="Wherever the shared cards went, line {line} and the other lines show that {statement}.",
    so_many_showed="More players showed a card on line {line} than an unheard card explains, so {statement}.",
)
"""For JSON, which is in English alone, and whose steps go with its `lines`."""


def explain(findings: Findings, card: Card, owner: str | None, citing: Citing = BY_TURN) -> dict[str, Any]:
    """The answer to `why`, as its JSON. Without an owner, the question is where the card is."""
    owner = owner or findings.owner(card)
    proof = prove(findings.game, owner, card) if owner else None
    return {
        "card": card.key,
        "owner": owner,
        "holds": proof.claim.holds if proof else None,
        "lines": list(proof.lines) if proof else [],
        "steps": told(proof, findings.game, citing) if proof else _open(findings, card),
    }


def claim(answer: dict[str, Any], card: Card) -> str:
    if answer["holds"] is not None:
        return holding(answer["owner"], [card], answer["holds"])
    if answer["owner"]:
        return _("Whether {owner} has {card} is still open.", owner=mention(answer["owner"]), card=label(card))
    return _("The place of {card} is still open.", card=label(card))


def _open(findings: Findings, card: Card) -> list[str]:
    owners = findings.game.setup.owners
    odds = [f"{mention(owner)} {percent(findings.odds(owner, card))}" for owner in findings.possible[card]]
    lines = [_("It may be with: {owners}.", owners=odds)]
    if crossed := [mention(owner) for owner in owners if owner not in findings.possible[card]]:
        lines.append(_("It is not with: {owners}.", owners=crossed))
    return lines + [clause(fact) for fact in findings.open_clauses if card in fact.cards]


def told(proof: Proof, game: Game, citing: Citing = BY_TURN) -> list[str]:
    return ["  " * step.depth + _sentence(step, game, citing) for step in proof.steps]


def _sentence(step: Step, game: Game, citing: Citing) -> str:
    outcome = _statement(step.concludes)
    if step.rule == "suppose":
        return _("Suppose that {statement}.", statement=outcome)
    if step.rule == "conflict":
        return _("But {statement}: a contradiction.", statement=_statement(step.uses[:1]))
    if step.rule == "given":
        return _given(step, game, citing, outcome)
    ending = _("So {statement}.", statement=outcome) if step.concludes else _("That is impossible.")
    return f"{_reason(step, game, citing)} {ending}"


def _statement(cells: Sequence[Cell]) -> str:
    parts = []
    for owner, holds in dict.fromkeys((cell.owner, cell.holds) for cell in cells):
        cards = [cell.card for cell in cells if (cell.owner, cell.holds) == (owner, holds)]
        values = {"owner": mention(owner), "cards": all_of(cards) if holds else any_of(cards)}
        if holds:
            parts.append(_("{owner} has {cards}", **values))
        else:
            parts.append(ngettext("{owner} does not have {cards}", "{owner} has none of {cards}", len(cards), **values))
    return "; ".join(parts)


def _place(fact: Fact, game: Game) -> dict[str, object]:
    return {"line": fact.line, "turn": game.turn_at(fact.line)}


def _given(step: Step, game: Game, citing: Citing, statement: str) -> str:
    fact = step.facts[0]
    if not _is_stated(fact, game):
        return _indirectly(fact, statement, game, citing)
    values = {"owner": subject(fact.owner), **_place(fact, game), "statement": statement}
    match game.entry(fact.line):
        case Suggestion() if fact.holds == "none":
            return _(citing.passed, **values)
        case Suggestion():
            return _(citing.showed, card=labels(fact.cards), **values)
        case Hand():
            return _(citing.hand, **values)
        case Accusation():
            return _(citing.accused_rightly, **values)
    return _(citing.note, **values)


def _is_stated(fact: Fact, game: Game) -> bool:
    """In so many words, rather than left over after a hand was shared out, or drawn from the number of answers."""
    entry = game.entry(fact.line)
    was_dealt = fact.holds != "one" or not game.sharing.givers(fact.owner, fact.line)
    return bool(entry and fact in game.stated(entry) and was_dealt and not _is_counted(fact, game))


def _is_counted(fact: Fact, game: Game) -> bool:
    turn = game.entry(fact.line)
    return isinstance(turn, Suggestion) and fact in shown_for_sure(turn, game.setup)


def _indirectly(fact: Fact, statement: str, game: Game, citing: Citing) -> str:
    if _is_counted(fact, game):
        return _(citing.so_many_showed, statement=statement, **_place(fact, game))
    return _(citing.despite_sharing, line=fact.line, entries=names_of_entries([fact.line], game), statement=statement)


def _clause(fact: Fact, game: Game, citing: Citing) -> str:
    if not _is_stated(fact, game):
        return _indirectly(fact, had(fact), game, citing)
    values = {"owner": subject(fact.owner), "cards": any_of(fact.cards), **_place(fact, game)}
    if isinstance(game.entry(fact.line), Suggestion):
        return _(citing.showed_one, **values)
    return _(citing.note_of_one, **values)


def _narrowed(fact: Fact, step: Step, game: Game, citing: Citing) -> str:
    out = {cell.card for cell in step.uses if (cell.owner == fact.owner) != cell.holds}
    left = [card for card in fact.cards if card not in out]
    rest = _("That leaves {cards}.", cards=all_of(left)) if len(left) < len(fact.cards) else ""
    return f"{_clause(fact, game, citing)} {rest}".strip()


def _slots(step: Step) -> list[str]:
    names = _("the envelope's suspect"), _("the envelope's weapon"), _("the envelope's room")
    return [names[slot] for slot in step.slots]


def _reason(step: Step, game: Game, citing: Citing) -> str:
    cards, owner = all_of(step.cards), step.owners[0] if step.owners else ENVELOPE
    least, most = game.setup.size(owner)
    match step.rule:
        case "face-up":
            return _("The set-up says what lies face up.")
        case "taken":
            return holding(owner, [cell.card for cell in step.uses], True)
        case "clause":
            ruled_out = ngettext(
                "It is not {cards}.", "It is none of {cards}.", len(step.cards), cards=any_of(step.cards)
            )
            return f"{_clause(step.facts[0], game, citing)} {ruled_out}"
        case "last-owner" if step.concludes:
            return _("No one else can have {cards}.", cards=cards)
        case "last-owner":
            return _("No place is left for {cards}.", cards=cards)
        case "full-hand":
            return _("{owner} has {cards}, and room for only {most}.", owner=subject(owner), cards=cards, most=most)
        case "fill-hand":
            return _(
                "{owner} holds at least {least}, and can only have {cards}.",
                owner=subject(owner),
                least=least,
                cards=cards or "-",
            )
        case "one-of-category":
            return _("{cards} is {slot}, and there is only one.", cards=cards, slot=_slots(step))
        case "last-of-category" if step.concludes:
            return _("No other card is left to be {slot}.", slot=_slots(step))
        case "last-of-category":
            return _("No card is left to be {slot}.", slot=_slots(step))
        case "accusation" if not _is_stated(fact := step.facts[0], game):
            not_all = _("the envelope does not have all of {cards}", cards=all_of(fact.cards))
            return f"{_indirectly(fact, not_all, game, citing)} {holding(ENVELOPE, step.cards, True)}"
        case "accusation":
            return _(
                citing.accused_wrongly, triple=labels(step.facts[0].cards), cards=cards, **_place(step.facts[0], game)
            )
        case "count-places":
            return _count_places(step, game, citing)
        case "count-cards":
            return _count_cards(step, game, citing)
        case "refuted":
            return _("That case fails.")
    lines = sorted({fact.line for fact in step.facts})
    return _(citing.tried_all, lines=lines, entries=names_of_entries(lines, game))


def _count_places(step: Step, game: Game, citing: Citing) -> str:
    places = sum(game.setup.size(owner)[1] for owner in step.owners) + len(step.slots)
    hands = [*map(mention, step.owners), *_slots(step)]
    parts = [
        ngettext(
            "Count the places of {hands}: at most {n} card.",
            "Count the places of {hands}: at most {n} cards.",
            places,
            hands=hands,
        )
    ]
    if step.cards:
        parts.append(_("These must be there: {cards}.", cards=all_of(step.cards)))
    parts += [_narrowed(fact, step, game, citing) for fact in step.facts]
    needed = len(step.cards) + len(step.facts)
    return " ".join([*parts, ngettext("That makes {n} card.", "That makes {n} different cards.", needed)])


def _count_cards(step: Step, game: Game, citing: Citing) -> str:
    parts = [_("Count these {count} cards: {cards}.", count=len(step.cards), cards=all_of(step.cards))]
    parts += [_narrowed(fact, step, game, citing) for fact in step.facts]
    parts += [_("{owner} can fill the hand only from them.", owner=subject(owner)) for owner in step.owners]
    parts += [_("One of them is {slot}.", slot=slot) for slot in _slots(step)]
    return " ".join([*parts, _("That uses them all up.") if step.concludes else _("There are too few of them.")])
