"""The ways out of a clash, each as one change that also saves what was refused."""

from collections.abc import Iterator
from contextlib import suppress

from assistant.cluedo.explain.clashes import Clash
from assistant.cluedo.explain.repairs import Repair, repairs, repairs_within
from assistant.cluedo.journal import FORMAT, replay, spell
from assistant.cluedo.notation.grammar import write_entry
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.budgets import PastBudget
from assistant.cluedo.solve.search import find_deal
from assistant.journal.changes import Change, Draft, Rewrite, proposed
from assistant.journal.lines import with_comment, without_comment
from assistant.journal.refusal import Refusal
from assistant.journal.snapshot import Snapshot

Way = tuple[Repair, Game, Draft | Rewrite]
"""A repair, the game that it repairs, and the whole change."""


def ways_out(clash: Clash, refused: Draft | Rewrite, journal: Snapshot[Game]) -> Iterator[Way]:
    match refused:
        case Draft(entries=[typed]) if not FORMAT.is_set_up(journal.game, spell(journal.game, without_comment(typed))):
            return _for_a_new_entry(clash, typed)
    return _for_a_correction(clash, proposed(refused, journal), journal)


def _for_a_new_entry(clash: Clash, typed: str) -> Iterator[Way]:
    for repair in repairs(clash):
        entry = with_comment(write_entry(repair.new_entry), like=typed) if repair.new_entry else typed
        yield repair, clash.game, Draft(repair.edits, entries=[entry])


def _for_a_correction(clash: Clash, wanted: Rewrite, journal: Snapshot[Game]) -> Iterator[Way]:
    """The repairs go in together with it, since they may be legal only under its new set-up."""
    try:
        whole = replay(wanted.lines, check=False)
    except Refusal:
        return
    after = journal.with_lines(wanted.lines)
    for repair in repairs_within(clash, whole, written=Change(journal, after).difference().come):
        lines = proposed(Draft(repair.edits), after).lines
        if lines != journal.lines:
            yield repair, whole, Rewrite(lines, wanted.added)


def caught_forgetting(before: Game, after: Game) -> list[str]:
    """The other players with an answer that is newly noted as missed, and that cannot have been a pass."""
    setup, earlier = after.setup, {fact[:3] for fact in before.missed_answers}
    missed = [fact for fact in after.missed_answers if fact[:3] not in earlier]
    caught = []
    with suppress(PastBudget):
        caught = [fact.owner for fact in missed if not find_deal(setup, [*after.facts, fact])]
    return [player for player in dict.fromkeys(caught) if player not in (setup.me, *setup.forgetful)]
