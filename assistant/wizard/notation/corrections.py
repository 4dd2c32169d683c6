"""Changes to what is already on the pad, as drafts."""

from collections.abc import Mapping

from assistant.journal.changes import Draft
from assistant.journal.refusal import Illegal, Refusal
from assistant.wizard.notation.grammar import write_entry
from assistant.wizard.rules.entries import Bids, Entry, Heading, Tricks, Variants
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.variants import read_variants


def corrected(game: Game, number: int, bids: Mapping[str, int], tricks: Mapping[str, int]) -> Draft:
    """Give a round these bids and tricks; the other players keep theirs."""
    written = [e for e in game.entries if e.round == number and isinstance(e, Bids | Tricks)]
    edits = {}
    for kind, figures in ((Bids, bids), (Tricks, tricks)):
        entries = [entry for entry in written if isinstance(entry, kind)]
        if missing := set(figures) - {player for entry in entries for player, _ in entry.figures}:
            raise Illegal(
                "Round {round} has no such figure to correct for: {players}.", round=number, players=sorted(missing)
            )
        for entry in entries:
            new = tuple((player, figures.get(player, old)) for player, old in entry.figures)
            is_secret = kind is Bids and any(played.secret for played in game.begun if played.number == number)
            if new != entry.figures or (is_secret and figures.keys() & dict(new)):
                edits[entry.line] = write_entry(kind(new))
    return Draft(edits)


def with_variants(game: Game, on: frozenset[str], off: frozenset[str], since: int | None) -> Draft:
    """Turn variants on and off from a round on; by default from the round in progress."""

    def changed(variants: frozenset[str]) -> str:
        return write_entry(Variants(read_variants(variants - off | on)))

    if since and since > len(game.schedule):
        raise Illegal("There is no round {round}: the last is {last}.", round=since, last=len(game.schedule))
    # A journal cannot say "later": a line of variants holds from where it stands.
    if since and game.current and since > game.current.number:
        raise Illegal(
            "Round {round} has not begun, so nothing was changed. Change the variants once round {before} is scored.",
            round=since,
            before=since - 1,
        )
    later = [entry for entry in game.entries if since is not None and entry.round >= since]
    if not later:
        return Draft(entries=[changed(game.variants)])
    edits = {entry.line: changed(entry.variants) for entry in later if isinstance(entry, Variants)}
    if later[0].line in edits:
        return Draft(edits)
    earlier = [e.variants for e in game.entries if isinstance(e, Variants) and e.line < later[0].line]
    return Draft(edits, inserts={later[0].line: [changed(earlier[-1] if earlier else frozenset())]})


def last_answer(game: Game) -> Entry | None:
    """The latest entry that was asked for at the table, unlike a heading or the variants."""
    return next((entry for entry in reversed(game.entries) if not isinstance(entry, Heading | Variants)), None)


def without_last_answer(game: Game) -> Draft:
    if not (last := last_answer(game)):
        raise Refusal("There is nothing to take back.")
    # A later round's heading would be out of place once this round is open again.
    headings = [entry.line for entry in game.entries if isinstance(entry, Heading) and entry.line > last.line]
    return Draft(dict.fromkeys([last.line, *headings]))
