"""The column `steps` of an export: the order of a round's entries, where its figures alone would not read back.

As in "variants secret-prediction; bids Ann; tricks; variants none". The bids and tricks stay in their own columns, and
"move" is the next of the following round's `moves`, for a newcomer whose starting total is already in this one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from assistant.journal.lines import is_number, items, listed, number
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.rules.entries import Adjust, Bids, Cloud, Entry, Join, Leave, Tricks, Trump, Variants
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.variants import read_variants
from assistant.wizard.sheets.read.cells import Cell


def steps_of(game: Game, played: Round) -> str | None:
    """None for a round under one set of variants, with the Cloud at most once. Secret bids are left out."""
    made = list(_with_their_variants(game, played))
    has_a_newcomer = any(isinstance(entry, Join) and entry.points for entry, _variants in made)
    if len(played.clouds) < 2 and not has_a_newcomer and all(variants == played.variants for _entry, variants in made):
        return None
    steps, in_force = [], None
    for entry, variants in made:
        steps += [write_entry(Variants(variants))] if variants != in_force else []
        steps.append(_step(entry))
        in_force = variants
    if not played.complete and in_force != played.variants:
        steps.append(write_entry(Variants(played.variants)))
    return "; ".join(steps)


def _with_their_variants(game: Game, played: Round) -> Iterator[tuple[Entry, frozenset[str]]]:
    variants: frozenset[str] = frozenset()
    figures = [
        entry.line for entry in game.entries if entry.round == played.number and isinstance(entry, Bids | Tricks)
    ]
    last_line = max(figures, default=0) if played.number < len(game.schedule) else 0
    for entry in game.entries:
        if isinstance(entry, Variants):
            variants = entry.variants
        elif (
            entry.round == played.number and isinstance(entry, Tricks if played.secret else Bids | Cloud | Tricks)
        ) or (isinstance(entry, Join | Leave) and entry.round == played.number + 1 and entry.line < last_line):
            yield entry, variants


def _step(entry: Entry) -> str:
    if isinstance(entry, Bids):
        return "bids " + listed(player for player, _bid in entry.figures)
    if isinstance(entry, Cloud):
        return f"cloud {entry.change:+} {entry.player}"
    return "tricks" if isinstance(entry, Tricks) else "move"


def in_the_stated_order(entries: Sequence[Entry], steps: Cell, next_moves: list[str]) -> list[Entry | str]:
    """Refused unless the steps have just the figures of the other columns, which someone may have changed.

    The moves that they name are taken out of `next_moves`.
    """
    bids = {player: bid for entry in entries if isinstance(entry, Bids) for player, bid in entry.figures}
    tricks = [entry for entry in entries if isinstance(entry, Tricks)]
    clouds = Counter[str]()
    ordered: list[Entry | str] = []
    mismatch = steps.fault("Cell {cell} no longer fits the figures of its round. Empty it.")
    for step in steps.text.split(";"):
        match step.strip().split(" ", 1):
            case "variants", names:
                ordered.append(Variants(read_variants(items(names))))
            case "bids", names if len(bids.keys() & items(names)) == len(items(names)):
                ordered.append(Bids(tuple((player, bids.pop(player)) for player in items(names))))
            case "cloud", rest if is_number(change := rest.partition(" ")[0]):
                ordered.append(cloud := Cloud(rest.partition(" ")[2], number(change)))
                clouds[cloud.player] += cloud.change
            case ["tricks"] if tricks:
                ordered.append(tricks.pop())
            case ["move"] if next_moves:
                ordered.append(next_moves.pop(0))
            case _:
                raise mismatch
    for entry in entries:
        if isinstance(entry, Cloud):
            clouds[entry.player] -= entry.change
    if bids or tricks or any(clouds.values()) or not isinstance(ordered[0], Variants):
        raise mismatch
    trumps, penalties = ([entry for entry in entries if isinstance(entry, kind)] for kind in (Trump, Adjust))
    return [ordered[0], *trumps, *ordered[1:], *penalties]
