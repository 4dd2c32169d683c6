"""The ways out of a clash, each as one change that also saves what was refused."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from assistant.cluedo.explain.clashes import Clash
from assistant.cluedo.explain.repairs import Repair, repairs, repairs_within
from assistant.cluedo.journal import FORMAT, replay, spell
from assistant.cluedo.notation.kinds import write_entry
from assistant.cluedo.rules.check import Look, passes_behind
from assistant.cluedo.rules.entries import Entry, Hand, Leaves, Note
from assistant.cluedo.rules.game import Game
from assistant.journal.changes import Change, Draft, Rewrite, proposed
from assistant.journal.lines import with_comment, without_comment
from assistant.journal.refusal import Refusal
from assistant.journal.snapshot import Snapshot

Way = tuple[Repair, Game, Draft | Rewrite]
"""A repair, the game that it repairs, and the whole change."""


def ways_out(clash: Clash, refused: Draft | Rewrite, journal: Snapshot[Game]) -> Iterator[Way]:
    match refused:
        case Draft(entries=[typed]) if not FORMAT.is_set_up(journal.game, spell(journal.game, without_comment(typed))):
            return _for_a_new_entry(clash, typed, refused.edits)
    return _for_a_correction(clash, proposed(refused, journal), journal)


def _for_a_new_entry(clash: Clash, typed: str, edits: Mapping[int, str | None]) -> Iterator[Way]:
    for repair in repairs(clash):
        entry = with_comment(write_entry(repair.new_entry), like=typed) if repair.new_entry else typed
        yield repair, clash.game, Draft({**edits, **repair.edits}, entries=[entry])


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


def owning_up(look: Look, game: Game) -> Draft:
    """The player holds one of the cards, and whatever said otherwise is taken back."""
    player, cards = look
    doubted = game.without(passes_behind(player, cards, game))
    edits = {
        was.line: write_entry(now) if now else None
        for was, turn in zip(game.entries, doubted.entries, strict=True)
        if (now := _allowing_for(look, turn, game)) != was
    }
    return Draft(edits, entries=[write_entry(Note(player, "has one of" if cards[1:] else "has", cards))])


def _allowing_for(look: Look, entry: Entry, game: Game) -> Entry | None:
    """An earlier look, or a whole hand, that no longer denies these cards. None if nothing is left of it."""
    match entry:
        case Note(look.player, "lacks", denied):
            rest = tuple(card for card in denied if card not in look.cards)
            return replace(entry, cards=rest) if rest else None
        case Hand(look.player, held) if look.cards[1:]:
            return Note(look.player, "has", held)
        case Hand(look.player, held) if not _is_full(entry, game):
            return replace(entry, cards=(*held, *look.cards))
        case Leaves(gets=Hand(look.player, got)) if not look.cards[1:] and entry == game.progress.shares[-1].entry:
            if game.my_hand and _is_full(game.my_hand, game):
                return replace(entry, gets=Hand(look.player, (*got, *look.cards)))
    return entry


def _is_full(hand: Hand, game: Game) -> bool:
    return len(hand.cards) >= game.setup.size(hand.owner)[1]
