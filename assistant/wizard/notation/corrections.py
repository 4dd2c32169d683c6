"""Changes to what is already on the pad, as drafts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from assistant.journal.changes import Draft
from assistant.journal.refusal import Illegal, Refusal
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.rules.entries import (
    Adjust,
    Bids,
    Cloud,
    Entry,
    Figures,
    Heading,
    Join,
    Leave,
    Tricks,
    Trump,
    Variants,
)
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.scorer import not_playing
from assistant.wizard.rules.variants import read_variants


@dataclass(frozen=True)
class Correction:
    """New figures for one round, by player. Whatever is left out stays as it is."""

    bids: Mapping[str, int] = field(default_factory=dict)
    """As they were spoken, before the Cloud."""
    tricks: Mapping[str, int] = field(default_factory=dict)
    trump: str | None = None
    """Empty: no trump is noted any more."""
    clouds: Sequence[Cloud] | None = None
    """Empty if nobody took it."""
    adjust: Mapping[str, int] = field(default_factory=dict)
    """A player's penalties and bonuses of the round, all together."""


def corrected(game: Game, number: int, new: Correction) -> Draft:
    written = [entry for entry in game.entries if entry.round == number]
    draft = _with_figures(game, number, Bids, new.bids).and_then(_with_figures(game, number, Tricks, new.tricks))
    if new.trump is not None:
        trumps = [entry for entry in written if isinstance(entry, Trump)]
        draft = draft.and_then(_in_place_of(trumps, [Trump(new.trump)] if new.trump else [], game, number))
    if new.clouds is not None:
        clouds = [entry for entry in written if isinstance(entry, Cloud)]
        draft = draft.and_then(_in_place_of(clouds, new.clouds, game, number))
    for player, points in new.adjust.items():
        given = [entry for entry in written if isinstance(entry, Adjust) and entry.player == player]
        if points != sum(entry.points for entry in given):
            total = replace(given[-1], points=points) if given else Adjust(player, points)
            draft = draft.and_then(_in_place_of(given, [total] if points else [], game, number))
    return draft


def _with_figures(game: Game, number: int, kind: type[Bids | Tricks], figures: Mapping[str, int]) -> Draft:
    entries = [entry for entry in game.entries if entry.round == number and isinstance(entry, kind)]
    if missing := set(figures) - {player for entry in entries for player, _ in entry.figures}:
        raise Illegal(
            "Round {round} has no such figure to correct for: {players}.", round=number, players=sorted(missing)
        )
    # A secret bid is written even over itself.
    is_secret = kind is Bids and any(played.secret for played in game.begun if played.number == number)
    edits = {}
    for entry in entries:
        new = tuple((player, figures.get(player, old)) for player, old in entry.figures)
        if new != entry.figures or (is_secret and figures.keys() & dict(new)):
            edits[entry.line] = write_entry(
                _still_guessed(entry, new) if isinstance(entry, Tricks) else replace(entry, figures=new)
            )
    return Draft(edits)


def _still_guessed(old: Tricks, new: Figures) -> Tricks:
    """Whoever corrects a figure knows it."""
    return Tricks(new, frozenset(player for player, tricks in set(old.figures) & set(new) if player in old.guessed))


def _in_place_of(old: Sequence[Entry], new: Sequence[Entry], game: Game, number: int) -> Draft:
    """The new entries take the last of the old ones' lines, and any more get lines of their own."""
    lines = [entry.line for entry in old]
    draft = Draft(dict.fromkeys(lines) | dict(zip(lines[-len(new) :], map(write_entry, new), strict=False)))
    for entry in new[len(old) :]:
        draft = draft.and_then(into_round(game, number, entry))
    return draft


def into_round(game: Game, number: int, entry: Entry) -> Draft:
    """A trump, a Cloud or a penalty, written where it counts for that round."""
    played = [e for e in game.entries if e.round == number and isinstance(e, Bids | Tricks)]
    has_a_bid = any(isinstance(earlier, Bids) for earlier in played)
    is_current = bool(game.current and game.current.number == number)
    if isinstance(entry, Trump) and is_current and not played:
        return Draft(entries=[write_entry(entry)])
    if isinstance(entry, Adjust) and is_current and not has_a_bid:
        return Draft(entries=[write_entry(replace(entry, before_bids=number > 1))])
    if not has_a_bid:
        raise Illegal("Nobody has bid in round {round} yet.", round=number)
    if isinstance(entry, Cloud | Adjust):
        if entry.player not in game.names(game.begun[number - 1].seated):
            raise not_playing(entry.player, number)
        if game.with_a_bid[-1].number == number:
            return Draft(entries=[write_entry(entry)])
    place = played[0].line if isinstance(entry, Trump) else played[-1].line + 1
    return Draft(inserts={place: [write_entry(entry)]})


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
    if not on and not off:
        return Draft()
    in_their_rounds = [entry for entry in game.entries if not isinstance(entry, Join | Leave)]
    later = [entry for entry in in_their_rounds if since is not None and entry.round >= since]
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
