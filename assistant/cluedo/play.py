"""Playing Cluedo: the one door for the commands, the prompt and the page."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from assistant.cluedo.analysis import Analysis
from assistant.cluedo.corrections import owning_up, ways_out
from assistant.cluedo.explain.clashes import Clash
from assistant.cluedo.explain.repairs import Repair
from assistant.cluedo.journal import FORMAT, without_my_cards
from assistant.cluedo.notation.kinds import write_entry
from assistant.cluedo.notation.shorthand import read_whole_turn
from assistant.cluedo.notation.understanding import Looked, is_a_short_turn, read_line
from assistant.cluedo.notation.version_1 import FAIR_PLAY_SETTING
from assistant.cluedo.opening import NewGame, with_forgetful, with_name, with_set_up
from assistant.cluedo.outcome import CluedoOutcome
from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.check import Look
from assistant.cluedo.rules.deck import Card, find_edition
from assistant.cluedo.rules.entries import (
    End,
    Entry,
    Hand,
    Leaves,
    Note,
    Pencil,
    Stands,
    Suggestion,
    Switch,
    as_all_saw_it,
)
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.ways import WayToPlay
from assistant.cluedo.solve.findings import certainties
from assistant.cluedo.words import game as words
from assistant.cluedo.words.journal import in_words
from assistant.journal.changes import Breaks, Change, Draft, Rewrite
from assistant.journal.copies import Copy
from assistant.journal.lines import with_comment, without_comment
from assistant.journal.refusal import EditLine, Illegal, Refusal, Way
from assistant.journal.set_up import restated
from assistant.journal.snapshot import Snapshot
from assistant.outcome import Outcome
from assistant.play import At, Drafter, Opening, Play, Started, WaysOut
from assistant.saved.play_logs import Logged
from assistant.storage.interface import Storage
from assistant.words.language import N_, _
from assistant.words.report import Postcard


@dataclass(frozen=True)
class TickAgain(EditLine):
    """Give this owner's whole hand anew."""

    owner: str = ""


@dataclass(frozen=True)
class SaveAnyway(Way):
    label: str

    def words(self) -> str:
        return _(self.label)


@dataclass(frozen=True)
class Proposal(Way):
    """A repair as it is put to the player."""

    repair: Repair
    game: Game
    """With the change that was refused."""
    before: Game | None
    """None while deductions are held back."""

    def words(self) -> str:
        after = self.repair.applied(self.game)
        taken_back = certainties(self.before).news_since(certainties(after)) if self.before else []
        return "\n".join([words.repair(self.repair, self.game), *words.taken_back(taken_back, self.game.setup)])


class CluedoPlay(Play[Game]):
    format = FORMAT
    settings = (FAIR_PLAY_SETTING,)
    in_words = staticmethod(in_words)

    @classmethod
    def start(cls, storage: Storage, opening: Opening, name: str | None = None) -> Started[Self]:
        """The assistant goes without saying, unless the setting for fair play would then hold."""
        if isinstance(opening, NewGame) and opening.way == WayToPlay.ASSISTANT and not storage.is_on(FAIR_PLAY_SETTING):
            opening = replace(opening, way=None)
        return super().start(storage, opening, name)

    @property
    def analysis(self) -> Analysis:
        return self._analysis_of(self.journal)

    def _analysis_of(self, journal: Snapshot[Game]) -> Analysis:
        is_fair = self.at is At.PHONE and self.storage.is_on(FAIR_PLAY_SETTING)
        return Analysis(journal, self.storage, WayToPlay.FAIR_PLAY if is_fair else WayToPlay.ASSISTANT)

    def _outcome(self, change: Change[Game]) -> CluedoOutcome:
        return CluedoOutcome(change, self._analysis_of(change.after))

    @property
    def over(self) -> bool:
        return not self.journal.fault and self.game.over

    # Entering

    def enter(self, entry: Entry, *, typed: str = "", offer: int | None = None) -> Outcome[Game]:
        """It keeps the comment of the line that was `typed`."""
        return self.add(with_comment(write_entry(self.analysis.with_my_card(entry)), like=typed), offer=offer)

    def edit(self, line: int, text: str, *, force: bool = False, offer: int | None = None) -> Outcome[Game]:
        """The new line may also be a short turn."""
        if not self.journal.fault and is_a_short_turn(short := without_comment(text), self.game.setup):
            turn = read_whole_turn(short, self.analysis.before(line))
            text = with_comment(write_entry(self.analysis.with_my_card(turn, line)), like=text)
        return super().edit(line, text, force=force, offer=offer)

    def correct(self, line: int, entry: Entry, *, offer: int | None = None) -> Outcome[Game]:
        return self.edit(line, write_entry(self.analysis.with_my_card(entry, line)), offer=offer)

    def stand(self, place: Place) -> Outcome[Game]:
        """Correct where my pawn is. A second thought takes the place of the first."""
        game = self.game
        entry = Stands(game.setup.as_me(), place)
        if game.entries and isinstance(last := game.entries[-1], Stands) and last.player == entry.player:
            return self.correct(last.line, entry)
        return self.enter(entry)

    def pencil(self, marks: Sequence[Pencil]) -> Outcome[Game]:
        """A second thought takes the place of the first, as it does under a rubber."""
        last, cells = next(reversed(self.game.entries), None), [(mark.owner, mark.card) for mark in marks]
        rubbed_out = {last.line: None} if isinstance(last, Pencil) and (last.owner, last.card) in cells else {}
        return self.change(lambda journal: Draft(rubbed_out, entries=[*map(write_entry, marks)]))

    def switch(self, way: WayToPlay) -> Outcome[Game]:
        """Before anything has happened, it is only the choice at the start. Later the journal keeps it for good."""
        if way == self.analysis.way:
            return self.change(lambda journal: Draft())
        if all(isinstance(entry, Hand) for entry in self.game.entries):
            return self.change(lambda journal: restated(journal.lines, journal.set_up_lines, {"way": [f"way {way}"]}))
        outcome = self.enter(Switch(way))
        self._store.forget_the_history()  # Or a look at the deductions could be undone without a trace.
        return outcome

    def leave(self, entry: Leaves, laid_open: Sequence[Card] = (), *, offer: int | None = None) -> Outcome[Game]:
        """With the player's whole hand, if it is laid open."""
        entries: list[Entry] = [entry, Hand(entry.player, tuple(laid_open))] if laid_open else [entry]
        return self.change(lambda journal: Draft(entries=[*map(write_entry, entries)]), offer=offer)

    def set_up(
        self, chosen: NewGame, date: datetime.date | None, names: Mapping[str, str], *, offer: int | None = None
    ) -> Outcome[Game]:
        """Change the whole set-up, and my hand, but not the way to play. `names` are the players' from now on."""
        chosen = replace(chosen, way=self.analysis.as_written.setup.way)
        return self.change(lambda journal: with_set_up(journal, chosen, date, names), offer=offer)

    def set_forgetful(self, player: str, *, on: bool, offer: int | None = None) -> Outcome[Game]:
        setup = self.game.setup
        players = [other for other in setup.players if (on if other == player else other in setup.forgetful)]
        return self.change(lambda journal: with_forgetful(journal, players), offer=offer)

    def confirm(self, looks: Sequence[Look], *, offer: int | None = None) -> Outcome[Game]:
        """They have looked again, and hold none of those cards."""
        notes = [Note(player, "lacks", cards) for player, cards in looks]
        return self.change(lambda journal: Draft(entries=[*map(write_entry, notes)]), offer=offer)

    def own_up(self, look: Look, *, offer: int | None = None) -> Outcome[Game]:
        """The player has looked again, and holds one of those cards after all."""
        return self.change(lambda journal: owning_up(look, journal.game), offer=offer)

    def answer_the_check(self, looked: Looked, *, offer: int | None = None) -> Outcome[Game]:
        look = self.analysis.look_of(looked.player)
        return self.own_up(look, offer=offer) if looked.has_one else self.confirm([look], offer=offer)

    def find_player(self, typed: str) -> str:
        return self.analysis.as_written.setup.find_player(typed)

    def rename(self, player: str, name: str) -> Outcome[Game]:
        return self.change(lambda journal: with_name(journal, player, name))

    def postcard(self) -> Postcard:
        game = self.analysis.as_written
        return Postcard(*self._dated_title(game.setup.date, game.setup.event), (), words.postcard_lines(game))

    def to_send(self, *, with_my_cards: bool = True) -> Copy[Game]:
        return self.copy if with_my_cards else Copy(without_my_cards(self.journal), self.copy.stamp.in_public())

    def with_my_secrets(self, other: Snapshot[Game]) -> Snapshot[Game]:
        sent = list(without_my_cards(self.journal).lines)
        if not self.has_my_cards or list(other.lines[: len(sent)]) != sent or not other.lines[len(sent) :]:
            return other
        whole = other.with_lines([*self.journal.lines, *other.lines[len(sent) :]])
        return other if whole.fault or other.game.my_hand else whole

    def before_sending(self) -> list[str]:
        shows_my_hand = _("The game is not over, and whoever gets it sees your hand and all that you know.")
        return [shows_my_hand] if self.has_my_cards and not self.over else []

    @property
    def has_my_cards(self) -> bool:
        return not self.journal.fault and any(as_all_saw_it(entry) != entry for entry in self.game.entries)

    @staticmethod
    def of_a_logged_play(logged: Logged) -> tuple[list[str], list[str]]:
        if len(winners := [seat.player for seat in logged.seats if seat.has_won]) != 1:
            return [], [_("It does not name one winner.")]
        chosen = NewGame([seat.player for seat in logged.seats], find_edition("classic"))
        return [*chosen.lines(logged.date), write_entry(End(winners[0]))], []

    def _places_and_points(self) -> tuple[Mapping[str, int], Mapping[str, int]]:
        return {player: 1 if player == self.game.winner else 2 for player in self.game.setup.players}, {}

    def rematch(self) -> NewGame:
        return NewGame.after(self.journal)

    # Repairing

    def _vetted(self, draft: Drafter[Game], *, force: bool) -> Drafter[Game]:
        def vetted(journal: Snapshot[Game]) -> Draft | Rewrite:
            wanted = draft(journal)
            if not journal.fault and (doubt := _doubt_about(wanted, journal.game)):
                raise doubt
            return wanted

        return vetted if self.at.is_attended else draft

    def _ways_out(self, refusal: Refusal, draft: Drafter[Game]) -> WaysOut:
        if anyway := [remedy for remedy in refusal.remedies if isinstance(remedy, SaveAnyway)]:
            return [(anyway[0], draft(self.journal))]
        clash = refusal.fault if isinstance(refusal, Breaks) else refusal
        if not isinstance(clash, Clash):
            return []
        hands = [hand for hand in clash.game.entries if isinstance(hand, Hand) and hand.line in clash.lines]
        refusal.remedied_by(*(TickAgain(hand.line, hand.owner) for hand in hands if self.game.entry(hand.line) == hand))
        before = None if self.analysis.holds_back else self.game
        ways = ways_out(clash, draft(self.journal), self.journal)
        return [(Proposal(repair, game, before), change) for repair, game, change in ways]


PLAY = CluedoPlay


def _doubt_about(draft: Draft | Rewrite, game: Game) -> Refusal | None:
    """A new entry that the rules allow, and that is far more often a slip."""
    typed = filter(None, map(without_comment, draft.entries)) if isinstance(draft, Draft) else ()
    for entry in (read_line(text, game.setup) for text in typed):
        if isinstance(entry, Suggestion) and game.entries[-1:] == (entry,):
            again = SaveAnyway(N_("Save it a second time"))
            return Illegal("That is the same as the last turn, which is already saved.").remedied_by(again)
        if isinstance(entry, Leaves) and entry.leaves_my_share_unsaid(game.setup.me, game.at_the_table):
            without = SaveAnyway(N_("Save it without my cards"))
            return Illegal("Say which of the shared cards you got, or that you got none.").remedied_by(without)
    return None
