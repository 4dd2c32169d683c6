"""The remarks that a correction leaves on bids, so that what was played stands, and what was changed shows."""

from contextlib import suppress
from dataclasses import replace

from assistant.journal.changes import Draft, Rewrite, proposed
from assistant.journal.lines import with_comment, without_comment
from assistant.journal.refusal import Refusal
from assistant.journal.snapshot import Snapshot
from assistant.wizard.journal import before_line
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.notation.understanding import read_line
from assistant.wizard.rules.entries import Bids
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.scorer import Barred
from assistant.wizard.rules.variants import keep_secrets


def with_bids_standing(draft: Draft | Rewrite, journal: Snapshot[Game]) -> Draft | Rewrite:
    """A true correction can bar a bid that was really made, as by showing that its dealer was in the lead after all."""
    if journal.fault or (isinstance(draft, Draft) and not draft.edits and not draft.inserts):
        return draft
    wanted = proposed(draft, journal)
    lines = list(wanted.lines)
    while isinstance(barred := journal.with_lines(lines).fault, Barred) and _was_made(barred, journal.game):
        index = (barred.line or 0) - 1
        lines[index] = with_comment(write_entry(replace(barred.entry, remark="as played")), like=lines[index])
    return draft if lines == list(wanted.lines) else Rewrite(lines, wanted.added)


def _was_made(barred: Barred, game: Game) -> bool:
    """Until its round is scored, a barred bid cannot be had by correcting one's own."""
    if barred.round <= len(game.rounds):
        return True
    made = [entry for entry in game.entries if isinstance(entry, Bids) and entry.round == barred.round]
    return any(dict(entry.figures).get(barred.player) == dict(barred.entry.figures)[barred.player] for entry in made)


def with_corrections_marked(draft: Draft | Rewrite, journal: Snapshot[Game]) -> Draft | Rewrite:
    """Once the play has begun, a bid that was made in secret says that it is written over, be it by the same figure."""
    if journal.fault or isinstance(draft, Rewrite):
        return draft
    closed = [played.number for played in journal.game.begun if keep_secrets(played.variants) and played.play_has_begun]
    edits = dict(draft.edits)
    for secret in (entry for entry in journal.game.entries if isinstance(entry, Bids) and entry.round in closed):
        if typed := edits.get(secret.line):
            with suppress(Refusal):  # The edit itself is then refused, with its line.
                then = before_line(journal.lines, secret.line)
                entry = read_line(without_comment(typed), then)
                if isinstance(entry, Bids):
                    edits[secret.line] = with_comment(write_entry(replace(entry, remark="corrected")), like=typed)
    return replace(draft, edits=edits)
