"""A game: its set-up, its entries, and the facts that they give."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.cluedo.rules.board import CORRIDOR, Place
from assistant.cluedo.rules.deck import ROOM, Card
from assistant.cluedo.rules.entries import (
    Accusation,
    Entry,
    Fact,
    Hand,
    Note,
    Reveal,
    Stands,
    Suggestion,
    Switch,
    facts_of,
)
from assistant.cluedo.rules.progress import Progress
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.rules.sharing import Sharing
from assistant.cluedo.rules.ways import WayToPlay


@dataclass(frozen=True, eq=False)
class Game:
    setup: Setup
    entries: tuple[Entry, ...] = ()

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        """All that is known of the hands as they were dealt."""
        if not self.progress.shares:
            return self._trusted
        return tuple(sorted(self.sharing.facts_of_the_deal(), key=lambda fact: fact.line))

    @cached_property
    def _trusted(self) -> tuple[Fact, ...]:
        stated = tuple(fact for entry in self.entries for fact in self.stated(entry))
        doubtful = set(self.doubtful_passes)
        return tuple(fact for fact in stated if fact not in doubtful) if doubtful else stated

    @cached_property
    def passes(self) -> list[Fact]:
        return [Fact(player, "none", turn.cards, turn.line) for turn in self._heard for player in self.passed(turn)]

    @property
    def missed_answers(self) -> list[Fact]:
        """Each as the pass that it may have been."""
        return [Fact(player, "none", turn.cards, turn.line) for turn in self._heard for player in turn.skipped]

    @property
    def _heard(self) -> list[Suggestion]:
        return [entry for entry in self.entries if isinstance(entry, Suggestion) and entry.cards]

    @property
    def doubtful_passes(self) -> list[Fact]:
        return [fact for fact in self.passes if fact.owner in self.setup.forgetful] if self.setup.forgetful else []

    @property
    def answers_are_facts(self) -> bool:
        """Will the grid learn all that the answers to my next question say?"""
        return not self.progress.shares and not set(self.at_the_table) & set(self.setup.forgetful) - {self.setup.me}

    @cached_property
    def sharing(self) -> Sharing:
        # A whole hand that is noted late may well be meant as it was dealt.
        hands = {entry.line for entry in self.entries if isinstance(entry, Hand)}
        denials = [fact for fact in self._trusted if fact.holds == "none" and fact.line not in hands]
        return Sharing(self.setup, self.progress.shares, self._trusted, denials)

    def stated(self, entry: Entry) -> list[Fact]:
        """Here and below, an entry that has no line yet comes at the end."""
        return list(facts_of(entry, self.setup, self.progress.away_at(entry.line)))

    def passed(self, turn: Suggestion) -> tuple[str, ...]:
        return turn.passed(self.setup, self.progress.away_at(turn.line))

    def answering(self, asker: str) -> tuple[str, ...]:
        """Who would answer now, in their order."""
        return tuple(player for player in self.setup.answering(asker) if player not in self.progress.away)

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.setup, self.entries)

    @property
    def over(self) -> bool:
        return self.progress.ended is not None

    @property
    def winner(self) -> str | None:
        return self.progress.winner

    @property
    def way(self) -> WayToPlay | None:
        """None if none was ever chosen."""
        return next((entry.way for entry in reversed(self.entries) if isinstance(entry, Switch)), self.setup.way)

    @property
    def assistant_called_at(self) -> int | None:
        """The line on which I gave up playing without it."""
        return next((entry.line for entry in self.entries if entry == Switch(WayToPlay.ASSISTANT)), None)

    @cached_property
    def my_hand(self) -> Hand | None:
        return next((e for e in self.entries if isinstance(e, Hand) and e.owner == self.setup.me), None)

    @property
    def my_cards_are_as_noted(self) -> bool:
        """My hand is noted, and nobody's cards have been shared out since."""
        return bool(self.my_hand) and not self.progress.shares

    def revealed_against_my_hand(self) -> Iterator[tuple[str, Card]]:
        """Each card that is revealed with someone else though I hold it, or with me though I do not."""
        if not (hand := self.my_hand):
            return
        for owner, reveal in self.progress.revealed.items():
            if owner == hand.owner:
                strays = [c for c in reveal.cards if c not in hand.cards and not self.sharing.may_have_got(owner, c)]
            else:
                strays = [c for c in reveal.cards if c in hand.cards and hand.owner not in self.sharing.givers(owner)]
            yield from ((owner, card) for card in strays)

    @property
    def still_in(self) -> tuple[str, ...]:
        return self.progress.still_in

    @property
    def at_the_table(self) -> tuple[str, ...]:
        return self.progress.at_the_table

    @property
    def next_player(self) -> str | None:
        """Whose turn it is, if nobody skips one."""
        return None if self.over else self.player_after(self.progress.last_to_play)

    def player_after(self, last: str | None) -> str:
        after = self.setup.players.index(last) + 1 if last else 0
        seats = self.setup.players[after:] + self.setup.players[:after]
        return next(player for player in seats if player in self.still_in)

    @property
    def i_have_asked(self) -> bool:
        """On the turn that may still be going on."""
        moves = [entry for entry in self.entries if isinstance(entry, Suggestion | Accusation)]
        return bool(moves) and isinstance(moves[-1], Suggestion) and moves[-1].asker == self.setup.me

    @property
    def is_my_turn(self) -> bool:
        return self.setup.me is not None and (self.i_have_asked or self.next_player == self.setup.me)

    @property
    def presumed_asker(self) -> str | None:
        """Who asks next, if that may go unsaid. On a board people skip turns, and a guess could note false passes."""
        return None if self.setup.board else self.next_player

    @property
    def my_place(self) -> Place:
        """By my last question, the last one that named my pawn, or my own word, whichever came last."""
        place = self._my_last_place[0]
        return place._replace(summoned=False) if self.may_have_moved else place

    @property
    def may_have_moved(self) -> bool:
        """Someone has asked twice since my pawn was placed, so I have had a turn on which I asked nothing."""
        askers = [entry.asker for entry in self._my_last_place[1] if isinstance(entry, Suggestion)]
        return len(askers) > len(set(askers))

    @cached_property
    def _my_last_place(self) -> tuple[Place, tuple[Entry, ...]]:
        """With the entries from the one that tells it."""
        me, pawn = self.setup.me, self.setup.pawn
        for index, entry in reversed(list(enumerate(self.entries))):
            match entry:
                case Stands(player, place) if player == me:
                    return place, self.entries[index:]
                case Suggestion(asker, cards) if asker == me or pawn in cards:
                    room = entry.by_category[ROOM]
                    return Place(room, summoned=asker != me) if room else CORRIDOR, self.entries[index:]
        return CORRIDOR, ()

    def upto(self, line: int) -> "Game":
        """The game as it stood after this line."""
        return self.with_entries(entry for entry in self.entries if entry.line <= line)

    def with_entries(self, entries: Iterable[Entry]) -> "Game":
        return replace(self, entries=tuple(entries))

    def with_reveals_known(self) -> "Game":
        """As if the cards that were revealed afterwards had been noted in play."""
        return self.with_entries(
            Note(e.owner, "has", e.cards, line=e.line) if isinstance(e, Reveal) else e for e in self.entries
        )

    def without(self, passes: Iterable[Fact]) -> "Game":
        """As if these answers had been missed."""
        entries = {entry.line: entry for entry in self.entries}
        for player, _none, _cards, line in passes:
            if isinstance(turn := entries[line], Suggestion):
                entries[line] = turn.skipping(player)
        return self.with_entries(entries.values())

    def turn_at(self, line: int) -> int:
        """How many turns have begun by this line. An accusation belongs to the turn of its player's own question."""
        return bisect_right(self._first_lines_of_turns, line)

    @cached_property
    def _first_lines_of_turns(self) -> list[int]:
        moves = [entry for entry in self.entries if isinstance(entry, Suggestion | Accusation)]
        return [move.line for before, move in zip([None, *moves], moves, strict=False) if not _ends_turn(move, before)]

    def entry(self, line: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.line == line), None)


def _ends_turn(move: Entry, before: Entry | None) -> bool:
    return isinstance(move, Accusation) and isinstance(before, Suggestion) and move.accuser == before.asker
