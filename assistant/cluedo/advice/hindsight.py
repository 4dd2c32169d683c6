"""What the hands revealed after a game tell: who answered falsely, what that did, and who else was close."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from assistant.cluedo.explain.clashes import fits
from assistant.cluedo.explain.grounds import beliefs
from assistant.cluedo.explain.lines import Lines, is_true
from assistant.cluedo.reading.grids import CAREFUL, seen_by, solutions_among
from assistant.cluedo.reading.regulars import grids_after_the_game
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Accusation, Entry, Fact, Hand, Leaves, Note, Returns, Reveal, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve import budgets
from assistant.cluedo.solve.budgets import Budget, PastBudget
from assistant.cluedo.solve.model import Deal, bits
from assistant.cluedo.solve.search import Search, find_deal, position_of


class CouldHaveKnown(NamedTuple):
    """Lines; None for "not in this game". The two differ where I did not see what was shown to the player."""

    player: str
    earliest: int | None
    latest: int | None
    exact: bool = True
    """False: there were too many possibilities to try, and the lines are outer bounds."""


def is_beyond_doubt(entry: Entry) -> bool:
    return isinstance(entry, Hand | Leaves | Returns) or (isinstance(entry, Accusation) and entry.right)


class Hindsight:
    def __init__(self, game: Game) -> None:
        self.game, self.budget, setup = game, Budget(), game.setup
        self.truth: list[Fact] = []
        self.deal = find_deal(setup, []) or {}
        """One deal that fits the truth."""
        # A reveal names cards that were held. Whether they are the whole hand follows from the sizes, or is not known.
        shown = [Note(e.owner, "has", e.cards, line=e.line) for e in game.entries if isinstance(e, Reveal)]
        seen = game.with_entries([*filter(is_beyond_doubt, game.entries), *shown]).facts
        self.contradicted: list[int] = []
        """Lines that cannot all be true, where no single answer is to blame."""
        self._believe(seen)
        envelope = Search(position_of(setup, self.truth)).possible([0])[0][0]
        self.solution = tuple(setup.deck.cards[card] for card in bits(envelope)) if envelope.bit_count() == 3 else None
        """If the cards seen settle it, whatever anyone answered."""
        turns = [entry for entry in game.entries if isinstance(entry, Suggestion)]
        self.false_answers = [fact for turn in turns for fact in game.stated(turn) if self._is_false(fact)]
        self.missed = [fact for fact in game.missed_answers if not setup.everyone_answers and self._is_false(fact)]
        """Skipped players who held a card. A repair turns a false pass into one of these."""
        # After a share-out, more is inferred from a pass than it states.
        honest = game.without(fact for fact in self.false_answers if fact.holds == "none")
        self._believe(fact for fact in honest.facts if fact not in self.false_answers)

    def surely_held(self, owner: str, card: Card, line: int) -> bool:
        """On that line: as dealt, or from a hand that had been shared out by then."""
        return not self._deal_with(Fact(owner, "none", (card,))) or self._had_got(owner, card, line)

    def _had_got(self, owner: str, card: Card, line: int) -> bool:
        """A hand only grows. So they had it if they were given it before, or had it later and none can have come."""
        sharing, revealed = self.game.sharing, self.game.progress.revealed.get(owner)
        earlier, later = sharing.givers(owner, line), sharing.givers(owner)[len(sharing.givers(owner, line)) :]
        given = [share.entry for share in sharing.shares if card in share.entry.cards]
        if any(entry.player in earlier and entry.gets and entry.gets.owner == owner for entry in given):
            return True
        had_it_later = (revealed and card in revealed.cards) or any(entry.player == owner for entry in given)
        return bool(earlier and had_it_later and not self._may_have_passed_on(later, card))

    def _may_have_passed_on(self, givers: Sequence[str], card: Card) -> bool:
        """They may have been dealt it, or have got it from an earlier share-out."""
        sources = {source for giver in givers for source in (giver, *self.game.sharing.givers(giver))}
        return any(self._deal_with(Fact(source, "one", (card,))) for source in sources)

    def _is_false(self, answer: Fact) -> bool:
        """A card that was shown, or passed on, may have been dealt to someone who shared it out."""
        if answer.holds == "none":
            return not self._deal_with(answer) or any(self._had_got(answer.owner, c, answer.line) for c in answer.cards)
        givers = self.game.sharing.givers(answer.owner, answer.line)
        return not any(self._deal_with(answer._replace(owner=owner)) for owner in (answer.owner, *givers))

    def _deal_with(self, fact: Fact) -> Deal | None:
        return self.deal if is_true(fact, self.deal) else find_deal(self.game.setup, [*self.truth, fact], self.budget)

    def _believe(self, facts: Iterable[Fact]) -> None:
        """Add each fact to the truth, unless it contradicts those before it."""
        for fact in facts:
            if deal := self._deal_with(fact):
                self.deal = deal
                self.truth.append(fact)
            elif not self.contradicted:
                lines = Lines(self.game.setup, self.truth, [fact])
                self.contradicted = sorted({fact.line, *lines.minimal(list(lines.facts))})

    def opponents(self) -> list[CouldHaveKnown]:
        """For each opponent whose whole hand is known after the reveals, unless cards were shared out unseen."""
        setup = self.game.setup
        if not self.game.progress.revealed or self.game.progress.shares:
            return []
        may, _ = Search(position_of(setup, self.truth)).possible()
        found = []
        for seat, player in enumerate(setup.players, 1):
            others = 0
            for cards in may[:seat] + may[seat + 1 :]:
                others |= cards
            if player != setup.me and not may[seat] & others:
                hand = tuple(card for index, card in enumerate(setup.deck.cards) if may[seat] >> index & 1)
                found.append(_Replay(self, player, hand).when())
        return found


@dataclass(frozen=True)
class _World:
    """One choice of the cards that were shown unseen, and two deals that keep the player in doubt."""

    shown: frozenset[Fact]
    doubts: tuple[Deal, ...] = ()


class _Replay:
    """The game through one opponent's eyes, without the answers that turned out false."""

    def __init__(self, hindsight: Hindsight, player: str, hand: tuple[Card, ...]) -> None:
        self.setup, self.player, self.truth = hindsight.game.setup, player, hindsight.truth
        self.view = seen_by(player, hindsight.game)
        self.known = self.view.stated(Hand(player, hand))
        self.true_deal, self.budget = hindsight.deal, Budget()
        self.searches = 0

    def when(self) -> CouldHaveKnown:
        worlds, earliest, exact = [_World(frozenset())], None, True
        for entry in self.view.entries:
            if isinstance(entry, Accusation) and entry.right:
                break
            new = [fact for fact in self.view.stated(entry) if is_true(fact, self.true_deal)]
            self.known += new
            asked = isinstance(entry, Suggestion) and entry.asker == self.player
            unseen = [fact for fact in new if asked and fact.holds == "one" and len(fact.cards) > 1]
            try:
                open_worlds = worlds
                for fact in unseen if exact else ():
                    open_worlds = self._branched(open_worlds, fact)
                worlds = [still for world in open_worlds if (still := self._in_doubt(world, new, counted=exact))]
            except PastBudget:
                # From here on, follow a player who saw none of those cards: nobody can have known later.
                self.budget = Budget() if exact else self.budget
                exact, earliest, open_worlds = False, earliest or entry.line, [_World(frozenset())]
                worlds = [still for world in open_worlds if (still := self._in_doubt(world, new, counted=False))]
            if len(worlds) < len(open_worlds):
                earliest = earliest or entry.line
            if not worlds:
                return CouldHaveKnown(self.player, earliest, entry.line, exact)
        return CouldHaveKnown(self.player, earliest, None, exact)

    def _deal(self, facts: Sequence[Fact], *, counted: bool = True) -> Deal | None:
        self.searches += 1
        if counted and self.searches > budgets.MOST_SEARCHES:
            raise PastBudget
        return find_deal(self.setup, facts, self.budget)

    def _branched(self, worlds: list[_World], show: Fact) -> list[_World]:
        options = [Fact(show.owner, "one", (card,)) for card in show.cards]
        options = [option for option in options if self._deal([*self.truth, option])]
        sure = not any(self._deal([*self.truth, option._replace(holds="none")]) for option in options)
        branches = {world.shown | {option}: world.doubts for world in worlds for option in options}
        return [
            _World(shown, doubts) for shown, doubts in branches.items() if sure or self._deal([*self.truth, *shown])
        ]

    def _in_doubt(self, world: _World, new: Sequence[Fact], *, counted: bool) -> _World | None:
        fitting = [deal for deal in world.doubts if all(is_true(fact, deal) for fact in (*new, *world.shown))]
        if len(fitting) == 2:
            return world
        facts = [*self.known, *world.shown]
        first = fitting[0] if fitting else self._deal(facts, counted=counted)
        if not first:
            return None
        solution = tuple(card for card in self.setup.deck.cards if first[card.key] == ENVELOPE)
        second = self._deal([*facts, Fact(ENVELOPE, "not all", solution)], counted=counted)
        return _World(world.shown, (first, second)) if second else None


class Rival(NamedTuple):
    player: str
    solutions: int
    """That they had left at the end, had they deduced all they could: the median over the deals that fit."""


class Harm(NamedTuple):
    kind: Literal["cost", "misled", "none"]
    """It "cost" a player the game who then accused the very card, or it "misled" me by ruling out the solution."""
    answer: Fact
    victim: str | None = None


def rivals(game: Game) -> list[Rival]:
    """The opponents who did not win, the closest first. Some deal must fit the game."""
    end = _last_line_of_play(game)
    others = [player for player in game.upto(end).still_in if player not in (game.setup.me, game.winner)]
    found = []
    for player, grids in grids_after_the_game(game, others).items():
        [suspected] = grids.suspected_after([end])
        left = solutions_among(suspected[CAREFUL], game.setup)[grids.view_of_deal]
        found.append(Rival(player, int(np.median(left))))
    return sorted(found, key=lambda rival: rival.solutions)


def harm(hindsight: Hindsight) -> Harm | None:
    """None if no answer is known to be false."""
    game = hindsight.game
    passes = [fact for fact in (*hindsight.false_answers, *hindsight.missed) if fact.holds == "none"]
    wrong = [entry for entry in game.entries if isinstance(entry, Accusation) and not entry.right]
    for accusation in sorted(wrong, key=lambda entry: entry.accuser != game.setup.me):
        for fact in passes:
            hidden = [card for card in fact.cards if hindsight.surely_held(fact.owner, card, fact.line)]
            if fact.line < accusation.line and set(hidden) & set(accusation.cards):
                return Harm("cost", fact, accusation.accuser)
    if not hindsight.false_answers:
        return None
    if not hindsight.solution or not _hides(game, hindsight.solution):
        return Harm("none", hindsight.false_answers[0])
    return _misleading(game, hindsight.false_answers, hindsight.solution)


def _misleading(game: Game, false_answers: Sequence[Fact], solution: tuple[Card, ...]) -> Harm | None:
    """A pass that hid the solution by itself comes first. None if it was hidden even without the false passes."""
    passes = [fact for fact in false_answers if fact.holds == "none"]
    if _hides(game.without(passes), solution):
        return next((Harm("misled", fact) for fact in false_answers if fact not in passes), None)
    alone = (fact for fact in passes if _hides(game.without(set(passes) - {fact}), solution))
    return Harm("misled", next(alone, passes[0]))


def _hides(game: Game, solution: tuple[Card, ...]) -> bool:
    end = _last_line_of_play(game)
    truth = Note(ENVELOPE, "has", solution, line=end + 1)
    believed = [belief.game for belief in beliefs(game.upto(end))] or [game.upto(end)]
    return not any(fits(each.with_entries([*each.entries, truth])) for each in believed)


def _last_line_of_play(game: Game) -> int:
    """The one before a winning accusation, which tells everyone the solution."""
    winning = [entry.line for entry in game.entries if isinstance(entry, Accusation) and entry.right]
    return winning[0] - 1 if winning else max((entry.line for entry in game.entries), default=0)
