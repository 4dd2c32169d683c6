"""Playing Cluedo: the one door for the commands, the prompt and the page."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from assistant.cluedo.deductions import Deductions, Question
from assistant.cluedo.explain.clashes import Clash
from assistant.cluedo.explain.grounds import Check
from assistant.cluedo.explain.repairs import Proposal
from assistant.cluedo.journal import FORMAT, spell
from assistant.cluedo.mending import caught_forgetting, ways_out
from assistant.cluedo.notation import shorthand
from assistant.cluedo.notation.grammar import read_entry, write_entry
from assistant.cluedo.opening import NewGame, with_forgetful, with_name, with_set_up
from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import Card
from assistant.cluedo.rules.entries import Entry, Hand, Leaves, Note, Show, Stands, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import certainties
from assistant.cluedo.solve.news import News, news_between
from assistant.cluedo.words import game as words
from assistant.cluedo.words.journal import in_words
from assistant.journal.changes import Breaks, Change, Draft, Rewrite
from assistant.journal.lines import with_comment, without_comment
from assistant.journal.refusal import Illegal, Refusal
from assistant.journal.remedies import EditLine, Remedy
from assistant.journal.snapshot import Snapshot
from assistant.language import _
from assistant.play import Drafter, WaysOut
from assistant.season.report import Postcard

if TYPE_CHECKING:
    from assistant.cluedo.advice.showing import Answer

FAIR_PLAY = "fair-play"


class Preview(NamedTuple):
    """How something not yet saved is understood."""

    entry: Entry | Question
    to_show: "Answer | None"
    """The card to show, while I may still have to choose one."""
    game: Game
    """As it stands before it."""


@dataclass(frozen=True)
class TickAgain(EditLine):
    """Give this owner's whole hand anew."""

    owner: str = ""


@dataclass(frozen=True)
class SaveAgain(Remedy):
    """The same turn did happen twice running."""


class CluedoPlay(Deductions):
    format = FORMAT
    settings = (FAIR_PLAY,)
    in_words = staticmethod(in_words)
    asks_before_repeating = False
    """For a front end where someone is there to answer. A turn that is entered twice is far more often a slip."""

    @property
    def over(self) -> bool:
        return not self.journal.fault and self.game.over

    # Entering

    def enter(self, entry: Entry, *, offer: int | None = None) -> Change[Game]:
        return self.add(write_entry(self._with_my_card(entry)), offer=offer)

    def correct(self, line: int, entry: Entry, *, offer: int | None = None) -> Change[Game]:
        return self.edit(line, write_entry(self._with_my_card(entry, line)), offer=offer)

    def stand(self, place: Place) -> Change[Game]:
        """Correct where my pawn is. A second thought takes the place of the first."""
        game = self.game
        entry = Stands(game.setup.as_me(), place)
        if game.entries and isinstance(last := game.entries[-1], Stands) and last.player == entry.player:
            return self.correct(last.line, entry)
        return self.enter(entry)

    def leave(self, entry: Leaves, laid_open: Sequence[Card] = (), *, offer: int | None = None) -> Change[Game]:
        """With the player's whole hand, if it is laid open."""
        hand = [Hand(entry.player, tuple(laid_open))] if laid_open else []
        return self.change(lambda journal: Draft(entries=[*map(write_entry, [entry, *hand])]), offer=offer)

    def set_up(
        self, chosen: NewGame, date: datetime.date | None, names: Mapping[str, str], *, offer: int | None = None
    ) -> Change[Game]:
        """Change the whole set-up, and my hand. `names` are the players' names from now on."""
        return self.change(lambda journal: with_set_up(journal, chosen, date, names), offer=offer)

    def set_forgetful(self, player: str, *, on: bool, offer: int | None = None) -> Change[Game]:
        setup = self.game.setup
        players = [other for other in setup.players if (on if other == player else other in setup.forgetful)]
        return self.change(lambda journal: with_forgetful(journal, players), offer=offer)

    def confirm(self, checks: Sequence[Check]) -> Change[Game]:
        """They have looked again, and hold none of those cards."""
        notes = [Note(check.player, "lacks", check.cards) for check in checks]
        return self.change(lambda journal: Draft(entries=[*map(write_entry, notes)]))

    def retract(self, check: Check) -> Change[Game]:
        """The player has looked again, and holds one after all."""
        weakened = self.game.without(check.passes)
        edits = {entry.line: write_entry(entry) for entry in weakened.entries if entry != self.game.entry(entry.line)}
        note = Note(check.player, "has one of" if len(check.cards) > 1 else "has", check.cards)
        return self.change(lambda journal: Draft(edits, entries=[write_entry(note)]))

    def find_player(self, typed: str) -> str:
        return self.as_written.setup.find_player(typed)

    def rename(self, player: str, name: str) -> Change[Game]:
        return self.change(lambda journal: with_name(journal, player, name))

    def postcard(self) -> Postcard:
        game = self.as_written
        return Postcard(*self._dated_title(game.setup.date, game.setup.event), (), words.postcard_lines(game))

    def rematch(self) -> NewGame:
        return NewGame.after(self.journal)

    def read_typed(self, typed: str) -> Entry:
        """A short turn, or an entry as the journal has it."""
        text, game = without_comment(typed), self.game
        if shorthand.is_short(text, game.setup):
            return shorthand.read_turn(text, game)
        return read_entry(spell(game, text), game.setup)

    def spelled_out(self, typed: str, line: int | None = None) -> str:
        """A short turn as a line of the journal, for the end or in place of `line`. Other text stays as it is."""
        text, game = without_comment(typed), self._before(line)
        if not shorthand.is_short(text, game.setup):
            return typed
        return with_comment(write_entry(self._with_my_card(shorthand.read_turn(text, game), line)), like=typed)

    def preview(self, entry: Entry | Question, line: int | None = None) -> Preview:
        """Refused if the rules forbid the entry at the end, or in place of `line`. Nothing is saved."""
        if isinstance(entry, Question):
            return Preview(entry, self._card_to_show(entry), self.as_written)
        entry, game = self._with_my_card(entry, line), self._before(line)
        game.progress.check(entry)
        if isinstance(entry, Suggestion) and (game.setup.me, None) in entry.shows:
            return Preview(entry, self._card_to_show(Question(entry.asker, entry.cards)), game)
        return Preview(entry, None, game)

    def as_advised(self, seen: Preview) -> Preview:
        """With the advised card as the one that I show."""
        turn, me = seen.entry, self.as_written.setup.me
        if not (me and seen.to_show and isinstance(turn, Suggestion)):
            return seen
        return seen._replace(entry=turn.showing(me, seen.to_show.card))

    def news(self, change: Change[Game]) -> News | None:
        """What the new entry teaches beyond the lines before it; for another change, beyond the game as it was."""
        if change.before.fault or change.after.fault or self.holds_back:
            return None
        game, last = change.after.game, len(change.after.lines)
        overall = news_between(change.before.game, game)
        if change.added and isinstance(hand := game.entry(last), Hand):
            # The entry itself gives that whole column.
            overall = overall._replace(marks=[cell for cell in overall.marks if cell.owner != hand.owner])
        if not (change.added and game.entry(last) and any(change.mending().difference())):
            return overall
        return news_between(game.upto(last - 1), game)._replace(taken_back=overall.taken_back)

    def added(self, change: Change[Game]) -> list[str]:
        """The new entries, in words."""
        said, last = self.in_words(change.after), len(change.after.lines)
        return [said.get(line, "") for line in range(last - max(change.added, 1) + 1, last + 1)]

    def warnings(self, change: Change[Game]) -> list[str]:
        """About what was saved, and looks wrong all the same."""
        if change.before.fault or change.after.fault:
            return []
        earlier = words.about_reveals(change.before.game)
        reveals = [line for line in words.about_reveals(change.after.game) if line not in earlier]
        return reveals + words.about_sharing(change.before.game, change.after.game)

    def _before(self, line: int | None) -> Game:
        return self.as_written.upto(line - 1) if line else self.game

    def _with_my_card(self, entry: Entry, line: int | None = None) -> Entry:
        """If I showed a card and can hold only one of the three, that is the one."""
        me = self.as_written.setup.me
        if not me or self.journal.fault or not isinstance(entry, Suggestion) or Show(me) not in entry.shows:
            return entry
        known = certainties(self._before(line))
        mine = [card for card in entry.cards if known.holds_now(me, card) is not False]
        if len(mine) != 1:
            return entry
        return entry.showing(me, mine[0])

    # Repairing

    def offered(self, refusal: Refusal) -> list[str]:
        return [_("Save it a second time")] if SaveAgain() in refusal.remedies else words.repairs(refusal)

    def _vetted(self, draft: Drafter[Game], *, force: bool) -> Drafter[Game]:
        def vetted(journal: Snapshot[Game]) -> Draft | Rewrite:
            if _repeats_the_last_turn(wanted := draft(journal), journal):
                raise Illegal("That is the same as the last turn, which is already saved.").remedied_by(SaveAgain())
            return wanted

        return vetted if self.asks_before_repeating else draft

    def who_forgot(self, change: Change[Game]) -> list[str]:
        """Those whom to offer to mark as forgetful after this change."""
        return (
            []
            if change.before.fault or change.after.fault
            else caught_forgetting(change.before.game, change.after.game)
        )

    def _ways_out(self, refusal: Refusal, draft: Drafter[Game]) -> WaysOut:
        if SaveAgain() in refusal.remedies:
            return [(SaveAgain(), draft(self.journal))]
        clash = refusal.fault if isinstance(refusal, Breaks) else refusal
        if not isinstance(clash, Clash):
            return []
        hands = [hand for hand in clash.game.entries if isinstance(hand, Hand) and hand.line in clash.lines]
        refusal.remedied_by(*(TickAgain(hand.line, hand.owner) for hand in hands if self.game.entry(hand.line) == hand))
        before = None if self.holds_back else self.game
        ways = ways_out(clash, draft(self.journal), self.journal)
        return [(Proposal(repair, game, before), change) for repair, game, change in ways]


PLAY = CluedoPlay


class FairCluedoPlay(CluedoPlay):
    """Heeds the fair play setting, with which deductions wait until the game is over."""

    @property
    def fair(self) -> bool:
        return self.storage.is_on(FAIR_PLAY)

    def set_fair(self, *, on: bool) -> None:
        self.storage.switch(FAIR_PLAY, on=on)

    @property
    def holds_back(self) -> bool:
        return self.fair and not self.as_written.over

    @property
    def version(self) -> str:
        return f"{super().version} {self.fair}"


def _repeats_the_last_turn(draft: Draft | Rewrite, journal: Snapshot[Game]) -> bool:
    if journal.fault or not isinstance(draft, Draft) or not journal.game.entries:
        return False
    last, typed = journal.game.entries[-1], filter(None, map(without_comment, draft.entries))
    return isinstance(last, Suggestion) and any(spell(journal.game, text) == write_entry(last) for text in typed)
