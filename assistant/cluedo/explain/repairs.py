"""After a clash: the smallest changes to the journal that let the new entry stand."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, takewhile
from typing import Literal

from assistant.cluedo.explain.clashes import Clash, check_possible, fits
from assistant.cluedo.notation.kinds import write_entry
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Accusation, Entry, Hand, Leaves, Note, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import Budget, PastBudget
from assistant.cluedo.solve.counting import carry_out
from assistant.cluedo.solve.layers import plan_of
from assistant.cluedo.solve.search import position_of
from assistant.journal.refusal import Illegal, Refusal


@dataclass(frozen=True)
class Doubt:
    """One part of an entry that may be false, and the entry without that mistake (None: nothing is left)."""

    entry: Entry
    part: Literal["pass", "stuck", "someone", "shown", "card", "missing", "asker", "gets", "whole"]
    weakened: Entry | None = None
    player: str | None = None
    card: Card | None = None
    is_new: bool = False
    """The entry is the one that was refused, and is not in the journal yet."""


@dataclass(frozen=True)
class Repair:
    doubts: tuple[Doubt, ...]

    def applied(self, game: Game) -> Game:
        weakened = {doubt.entry.line: doubt.weakened for doubt in self.doubts}
        return game.with_entries(kept for entry in game.entries if (kept := weakened.get(entry.line, entry)))

    @property
    def edits(self) -> dict[int, str | None]:
        """New text for the journal's lines; None drops one."""
        return {d.entry.line: write_entry(d.weakened) if d.weakened else None for d in self.doubts if not d.is_new}

    @property
    def new_entry(self) -> Entry | None:
        """The refused entry, if the repair changes it."""
        return next((doubt.weakened for doubt in self.doubts if doubt.is_new), None)


def repairs(clash: Clash) -> list[Repair]:
    """For a clash of a new entry: every single doubt that removes it; failing that, the fewest lines to drop.

    The new entry's own parts are among them. Dropping it whole is not: that is the refusal itself.
    Those in which someone else asked come last, since there are many, and each is unlikely.
    """
    game, new = clash.game, clash.game.entries[-1]
    doubts = [replace(doubt, is_new=doubt.entry is new) for doubt in _suspects(clash)]
    ranked = _likeliest_first([doubt for doubt in doubts if doubt.weakened or not doubt.is_new], game)
    larger = _stuck_cards(clash)
    if not any(repair.edits for repair in ranked):
        with suppress(PastBudget):
            larger += ([] if ranked else _several_passes(game)) + _several_lines(clash)
    askers = [replace(doubt, is_new=doubt.entry is new) for doubt in _other_askers(clash, game)]
    return _someone_overlooked(game) + ranked + larger + _likeliest_first(askers, game)


def repairs_within(clash: Clash, whole: Game, written: Collection[int]) -> list[Repair]:
    """For a clash that a correction or a new set-up causes: each doubt that lets the `whole` game fit.

    Failing that, one repair with a doubt for each clash in turn. What was just `written` is never dropped.
    """

    def doubts(clash: Clash) -> list[Doubt]:
        return [d for d in _suspects(clash) if d.entry.line not in written or d.part in ("pass", "shown")]

    askers = [doubt for doubt in _other_askers(clash, whole) if doubt.entry.line not in written]
    if single := _likeliest_first(doubts(clash), whole) + _likeliest_first(askers, whole):
        return single
    repair = Repair(())
    while len(repair.doubts) < budgets.MOST_DROPPED and (best := _likeliest_first(doubts(clash), clash.game)):
        repair = Repair((*repair.doubts, *best[0].doubts))
        try:
            check_possible(repair.applied(whole))
        except Clash as later:
            clash = later
        except Refusal:
            break
        else:
            return [repair]
    return []


def _involved(clash: Clash) -> list[Entry]:
    """A doubt that removes the clash touches every clashing set, so one set names all the suspects."""
    game = clash.game
    if game.progress.shares:
        return list(game.entries)  # What is left of a line after a hand was shared out may rest on any other.
    return [entry for entry in game.entries if entry.line in (*clash.lines, game.entries[-1].line)]


def _suspects(clash: Clash) -> list[Doubt]:
    entries = _involved(clash)
    missing = [doubt for entry in entries if isinstance(entry, Hand) for doubt in _missing(entry, entries, clash.game)]
    missing += [doubt for entry in entries if isinstance(entry, Leaves) for doubt in _also_got(entry, clash.game)]
    return [*(doubt for entry in entries for doubt in _doubts(entry, clash.game)), *missing]


def _missing(hand: Hand, entries: list[Entry], game: Game) -> Iterator[Doubt]:
    """If the hand has room for another card: each that its owner is said to have, and that is not in it."""
    setup = game.setup
    if hand.owner not in setup.players or len(hand.cards) >= setup.size(hand.owner)[1]:
        return
    held = [f for entry in entries for f in game.stated(entry) if (f.owner, f.holds) == (hand.owner, "one")]
    for card in setup.deck.cards:
        if card not in hand.cards + setup.face_up and any(card in fact.cards for fact in held):
            yield Doubt(hand, "missing", replace(hand, cards=(*hand.cards, card)), hand.owner, card)


def _also_got(share: Leaves, game: Game) -> Iterator[Doubt]:
    """Each card that its taker is now said to have, if the hand that was shared out had room for it."""
    if not share.gets:
        return
    taker = share.gets.owner
    held = [fact for fact in game.stated(game.entries[-1]) if (fact.owner, fact.holds) == (taker, "one")]
    for card in dict.fromkeys(card for fact in held for card in fact.cards if card not in share.cards):
        with suppress(Illegal):
            game.upto(share.line - 1).progress.check(more := replace(share, gets=Hand(taker, (*share.cards, card))))
            yield Doubt(share, "missing", more, taker, card)


def _other_askers(clash: Clash, game: Game) -> Iterator[Doubt]:
    """Who asked decides who passed. If I saw another player's card, I did ask."""
    me = game.setup.me
    for turn in _involved(clash):
        if isinstance(turn, Suggestion) and not any(show.card and show.player != me for show in turn.shows):
            for player in game.setup.answering(turn.asker):
                with suppress(Illegal):
                    game.upto(turn.line - 1).progress.check(other := replace(turn, asker=player))
                    yield Doubt(turn, "asker", other, player)


def _likeliest_first(doubts: list[Doubt], game: Game) -> list[Repair]:
    """Those of the doubts that are enough on their own."""
    budget = Budget()
    found = [repair for doubt in doubts[-budgets.MOST_TRIED :] if _works(repair := Repair((doubt,)), game, budget)]
    # A hand that only lacks a card explains everything, and its other cards are then beyond doubt.
    short = {repair.doubts[0].entry for repair in found if repair.doubts[0].part == "missing"}
    found = [repair for repair in found if repair.doubts[0].entry not in short or repair.doubts[0].part == "missing"]
    weights = {repair: _weight(repair.doubts[0], game) for repair in found}
    # Each deal that a repair lets in is a way in which the mistake could have happened.
    deals = list(takewhile(bool, (_deals(repair.applied(game)) for repair in found[: budgets.MOST_WEIGHED])))
    if len(deals) == len(found):
        weights = {repair: weights[repair] * (ways or 0) for repair, ways in zip(found, deals, strict=True)}
    return sorted(found, key=lambda repair: (-weights[repair], -repair.doubts[0].entry.line))


def _doubts(entry: Entry, game: Game) -> Iterator[Doubt]:
    if isinstance(entry, Suggestion):
        for player in game.passed(entry):
            yield Doubt(entry, "pass", entry.skipping(player), player)
        for show in entry.shows:
            if show.card:
                yield Doubt(entry, "shown", entry.showing(show.player, None), show.player, show.card)
    elif isinstance(entry, Hand | Note) and len(entry.cards) > 1:
        verb = entry.verb if isinstance(entry, Note) else "has"
        for card in entry.cards if verb != "has one of" else ():
            rest = tuple(other for other in entry.cards if other != card)
            yield Doubt(entry, "card", Note(entry.owner, verb, rest, line=entry.line), entry.owner, card)
    if isinstance(entry, Leaves):  # Without the line, whoever left would be taken to have passed ever since.
        yield Doubt(entry, "gets", replace(entry, gets=None))
    elif not isinstance(entry, Hand):  # A hand is ticked again: without it, the game would lose most of what it knows.
        yield Doubt(entry, "whole")


def _works(repair: Repair, game: Game, budget: Budget) -> bool:
    try:
        return budget.left > 0 and fits(repair.applied(game), budget)
    except PastBudget:
        return False


def _weight(doubt: Doubt, game: Game) -> float:
    """How likely such a slip is beside a false pass, for each deal that it lets in.

    A line dropped whole lets in many deals, few of which would have led anyone to write that very line.
    """
    mine = game.setup.me is not None and game.setup.me == (doubt.player or getattr(doubt.entry, "owner", None))
    if doubt.part == "missing":
        return 1
    if isinstance(doubt.entry, Hand):
        return 1e-3
    return {"pass": 1, "shown": 0.3, "card": 0.2, "gets": 0.2, "asker": 0.1, "whole": 0.05}[doubt.part] * (
        0.3 if mine else 1
    )


def _deals(game: Game) -> int | None:
    """None where counting would keep the table waiting."""
    try:
        plan = plan_of(position_of(game.setup, game.facts))
        counted = carry_out(plan) if plan and plan.size <= budgets.LARGEST_PLAN else None
    except PastBudget:
        return None
    return counted.deals if counted else None


def _several_passes(game: Game) -> list[Repair]:
    """The fewest passes of the new entry that must go together."""
    new, budget = game.entries[-1], Budget()
    if not isinstance(new, Suggestion):
        return []
    passed = game.passed(new)
    for players in (players for size in range(2, len(passed) + 1) for players in combinations(passed, size)):
        weakened = new.skipping(*players)
        repair = Repair(tuple(Doubt(new, "pass", weakened, player, is_new=True) for player in players))
        if _works(repair, game, budget):
            return [repair]
    return []


def _someone_overlooked(game: Game) -> list[Repair]:
    """After a wrong accusation nobody knows whose answer was false, so every pass on its cards is taken back."""
    *earlier, new = game.entries
    if not isinstance(new, Accusation) or new.right:
        return []
    doubts = []
    for entry in earlier:
        if isinstance(entry, Suggestion) and set(entry.cards) & set(new.cards) and game.passed(entry):
            doubts.append(Doubt(entry, "someone", entry.skipping(*game.passed(entry))))
        elif isinstance(entry, Note) and entry.verb == "lacks" and set(entry.cards) & set(new.cards):
            rest = tuple(card for card in entry.cards if card not in new.cards)
            doubts.append(Doubt(entry, "someone", replace(entry, cards=rest) if rest else None))
    return [repair] if doubts and _works(repair := Repair(tuple(doubts)), game, Budget()) else []


def _stuck_cards(clash: Clash) -> list[Repair]:
    """A card that its player overlooked every time that they were asked, where no one of those times explains it."""
    game, budget = clash.game, Budget()
    involved = {entry.line for entry in _involved(clash)}
    denied = dict.fromkeys((each.owner, card) for each in game.passes for card in each.cards if each.line in involved)
    looks = [note for note in game.entries if isinstance(note, Note) and note.verb == "lacks"]
    # A look repeats a pass, so a smallest clash has only one of the two.
    denied |= dict.fromkeys((note.owner, card) for note in looks for card in note.cards if note.line in involved)
    tried = [Repair(tuple(_overlooking(player, card, game))) for player, card in list(denied)[-budgets.MOST_TRIED :]]
    repeated = [repair for repair in tried if repair.doubts[1:] and isinstance(repair.doubts[0].entry, Suggestion)]
    distinct = {tuple(doubt.weakened for doubt in repair.doubts): repair for repair in repeated}
    return [repair for repair in distinct.values() if _is_needed_whole(repair, game, budget)]


def _overlooking(player: str, card: Card, game: Game) -> Iterator[Doubt]:
    *earlier, new = game.entries
    for entry in game.entries:
        if isinstance(entry, Suggestion) and card in entry.cards and player in game.passed(entry):
            yield Doubt(entry, "stuck", entry.skipping(player), player, card, is_new=entry is new)
    for note in earlier:
        if isinstance(note, Note) and (note.owner, note.verb) == (player, "lacks") and card in note.cards:
            rest = tuple(other for other in note.cards if other != card)
            yield Doubt(note, "stuck", replace(note, cards=rest) if rest else None, player, card)


def _is_needed_whole(repair: Repair, game: Game, budget: Budget) -> bool:
    return _works(repair, game, budget) and not any(_works(Repair((each,)), game, budget) for each in repair.doubts)


def _several_lines(clash: Clash) -> list[Repair]:
    """Keep as many lines as will fit: once preferring the old ones, once the recent ones."""
    game, lines = clash.game, clash.earlier()
    options = []
    for pick in (max, min) if clash.lines else ():
        kept = list(lines.facts)
        dropped: list[int] = []
        while len(dropped) < budgets.MOST_DROPPED and lines.clash(kept):
            besides_hands = [line for line in lines.minimal(kept) if not isinstance(game.entry(line), Hand)]
            if not besides_hands:
                return []
            dropped.append(pick(besides_hands))
            kept.remove(dropped[-1])
        for line in dropped:
            if not lines.clash([*kept, line]):
                kept.append(line)
        options.append(Repair(tuple(Doubt(e, "whole") for e in game.entries if e.line in set(dropped) - set(kept))))
    return [
        repair
        for repair in sorted(dict.fromkeys(options), key=lambda r: len(r.doubts))
        if _works(repair, game, lines.budget)
    ]
