"""Playing Wizard: the one door for the commands, the prompt and the page."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from assistant.journal.changes import Change, Draft, Rewrite
from assistant.journal.copies import Copy
from assistant.journal.names import Names
from assistant.journal.refusal import Illegal, Refusal, Stale, Way
from assistant.journal.set_up import EVENT, TITLE, label_lines, renamings, restated
from assistant.journal.snapshot import Snapshot
from assistant.outcome import Outcome
from assistant.play import Drafter, Play, Undoable, WaysOut
from assistant.saved.play_logs import Logged
from assistant.saved.remembered import A_TABLE
from assistant.storage.interface import Storage
from assistant.wizard.journal import FORMAT
from assistant.wizard.notation.corrections import Correction, corrected, into_round, with_variants, without_last_answer
from assistant.wizard.notation.figures import RESERVED, name_of_a_joiner
from assistant.wizard.notation.header import TOURNAMENT
from assistant.wizard.notation.kinds import write_entry
from assistant.wizard.opening import NewGame, with_name, with_result, with_set_up
from assistant.wizard.outcome import WizardOutcome, in_words
from assistant.wizard.remarks import with_bids_standing, with_corrections_marked
from assistant.wizard.rules.due import check_the_bombs, with_blanks_filled
from assistant.wizard.rules.entries import Adjust, Bids, Cloud, Entry, Join, Result, Tricks, Trump
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.scorer import not_playing, takes_a_result
from assistant.wizard.rules.variants import TieBreak, TurnOn, find_variant, keep_secrets, rules_of
from assistant.wizard.secrecy import ShowBids, check_secrecy, shows_early, without_secret_bids
from assistant.wizard.summary import scores_of
from assistant.wizard.words import game as words
from assistant.words.language import _
from assistant.words.report import Postcard


class WizardPlay(Play[Game]):
    format = FORMAT
    in_words = staticmethod(in_words)
    reserved_names = RESERVED

    @property
    def over(self) -> bool:
        return not self.journal.fault and self.game.finished

    @property
    def has_begun(self) -> bool:
        return bool(self.journal.fault) or not self.takes_a_result

    @property
    def is_a_table(self) -> bool:
        """Of a tournament."""
        return A_TABLE in self.journal.lines

    def marks(self) -> dict[int, str]:
        """The same bid may stand in many rounds."""
        rounds = {} if self.journal.fault else {entry.line: entry.round for entry in self.game.entries}
        return {line: f"{rounds.get(line, 0)}-{mark}" for line, mark in super().marks().items()}

    def find_player(self, typed: str) -> str:
        return Names.of(self.game.players).find(typed)

    def in_the_order_of_a_trick(self, leader: str | None) -> tuple[str, ...]:
        """Without a leader, of the round's first trick."""
        playing = self.game.begun[-1]
        players = self.game.names(playing.order)
        if (first := self.find_player(leader) if leader else players[0]) not in players:
            raise not_playing(first, playing.number)
        return (*players[players.index(first) :], *players[: players.index(first)])

    def enter(self, entry: Entry, number: int | None = None, *, offer: int | None = None) -> Outcome[Game]:
        """With the `number` of a round, the entry goes to that round or to none."""

        def draft(journal: Snapshot[Game]) -> Draft:
            playing = journal.game.current if number else None
            if number and isinstance(entry, Cloud | Adjust):
                return into_round(journal.game, number, entry)
            if not number or (playing and playing.number == number):
                return Draft(entries=[write_entry(entry)])
            if isinstance(entry, Trump):
                return corrected(journal.game, number, Correction(trump=entry.colour))
            raise Illegal("Round {round} is not being played any more.", round=number)

        return self.change(draft, offer=offer)

    def bid(self, player: str, bid: int, number: int | None = None) -> Outcome[Game]:
        return self.enter(Bids(((player, bid),)), number)

    def score(
        self, won: Mapping[str, int], number: int | None = None, *, bombs: int | None = None, offer: int | None = None
    ) -> Outcome[Game]:
        """Enter the round's tricks. Players may be left out who took none. `bombs` took the rest, if that is stated."""
        if bombs is not None and (playing := self.game.current) and number in (None, playing.number):
            check_the_bombs(playing, sum(won.values()), bombs)
        return self.enter(Tricks(tuple(with_blanks_filled(self.game, won).items())), number, offer=offer)

    def tricks_to_start_from(self) -> Sequence[int | None]:
        """By seat: those of a score that was just undone, or else the bids as far as they are open."""
        playing, redo = self.game.begun[-1], self.redoable()
        undone = redo.change.after.game.begun[playing.number - 1 :] if redo and not redo.change.after.fault else ()
        if undone and undone[0].tricks and undone[0].seated == playing.seated:
            return undone[0].tricks
        return [None if bid is None else min(bid, playing.cards) for bid in playing.bids]

    @classmethod
    def last_choices(cls, storage: Storage) -> NewGame:
        """The variants and the rounds of the game that was last played here. Checks are never left off by default."""
        if name := storage.chosen(cls.format.game):
            with suppress(Refusal):
                game = cls(storage, name).game
                variants = [rule.key for rule in rules_of(game.variants) if not rule.only_warns]
                return NewGame((), variants=variants, schedule=NewGame.of(game).schedule)
        return NewGame(())

    @property
    def takes_a_result(self) -> bool:
        """Has so little been entered that the final scores may stand for the whole game?"""
        return takes_a_result(self.game.entries) or self.game.ended_unplayed

    def state_result(
        self, totals: Mapping[str, int], date: datetime.date | None, exact: Mapping[str, int] = {}
    ) -> Outcome[Game]:
        """Enter or correct the final scores, which is often done on a later day. Without any, they are removed."""
        if not totals:
            if not (stated := [entry.line for entry in self.game.entries if isinstance(entry, Result)]):
                raise Illegal("Give everyone's total. Missing: {players}.", players=self.game.players)
            return self.drop(stated[0])
        result = Result(tuple(totals.items()), tuple(exact.items()))
        return self.change(lambda journal: with_result(journal, result, date))

    def joining(self, player: str, after: str | None = None, points: int = 0) -> Join:
        """The entry for names as they were typed."""
        return Join(name_of_a_joiner(player, self.game.players), self.find_player(after) if after else None, points)

    @property
    def bids_from_seats(self) -> bool:
        """May each player bid from a device of their own?"""
        return keep_secrets(self.game.variants)

    def now_called(self, player: str, table: Sequence[str]) -> str | None:
        """Someone of the `table`, as it once was. Whoever has joined since is another person, even of that name.

        If names have both changed and moved, one that stands at another seat may have been given to someone else.
        """
        if player not in table:
            return player
        now = self.game.players[: max(len(table), len(self.game.founders))]
        names_have_changed = not (set(table) <= set(now) or set(now) <= set(table))
        if names_have_changed and player in now and now.index(player) != table.index(player):
            return None
        return renamings(table, now).get(player)

    def seat_of(self, player: str | None) -> int:
        if player not in self.game.players:
            raise Refusal("This seat is no longer in the game. Ask the scorer for a new link.")
        return self.game.players.index(player)

    def bid_from_seat(self, player: str, number: int, bid: int, device: str) -> Outcome[Game]:
        """Seats bid at the same time, so only the round with this number must be fresh, not the whole journal.

        A seat may change its bid until the play begins.
        """

        def draft(journal: Snapshot[Game]) -> Draft:
            playing = journal.game.current
            if not playing or playing.number != number:
                raise Stale
            if not self.bids_from_seats:
                raise Illegal("Bids are spoken aloud in this round. Tell the scorer.")
            if playing.play_has_begun:
                raise Illegal("The bidding is closed. Only the scorer can enter or correct your bid now.")
            if playing.announced[self.seat_of(player)] is not None:
                return corrected(journal.game, number, Correction(bids={player: bid}))
            return Draft(entries=[write_entry(Bids(((player, bid),)))])

        return self.change(draft, by=device)

    def bid_known_to(self, player: str, device: str) -> int | None:
        """This round's bid, as it was spoken. A secret one is known only to the device that wrote its very line.

        That is told by the history, never by the figure: comparing figures would confirm a guess.
        """
        if self.journal.fault or not (playing := self.game.current) or player not in self.game.players:
            return None
        lines = [entry.line for entry in self.game.secret_bids if player in dict(entry.figures)]
        if lines and not ((step := self._store.history.writer_of(lines[0])) and step.by == device):
            return None
        return playing.announced[self.seat_of(player)]

    def scorers_last_step(self) -> Undoable[Game] | None:
        """The last change that no seat made, as long as only seats have bid since."""
        for later, step in enumerate(self.undoable()):
            if step.later != later:
                break
            if not step.change.splice.by:
                return step
        return None

    def correct(self, number: int, new: Correction, *, force: bool = False, offer: int | None = None) -> Outcome[Game]:
        """Change some figures of the round with this number."""
        return self.change(lambda journal: corrected(journal.game, number, new), force=force, offer=offer)

    def set_up(self, chosen: NewGame, date: datetime.date | None, names: Mapping[str, str]) -> Outcome[Game]:
        """Change the whole set-up. `names` are the players' names from now on."""
        return self.change(lambda journal: with_set_up(journal, chosen, date, names))

    def rename(self, player: str, name: str) -> Outcome[Game]:
        return self.change(lambda journal: with_name(journal, player, name))

    @staticmethod
    def of_a_logged_play(logged: Logged) -> tuple[list[str], list[str]]:
        scored = tuple((seat.player, points) for seat in logged.seats if (points := seat.points) is not None)
        if not any(points for _player, points in scored):
            return [], [_("It has no scores.")]
        if missing := [seat.player for seat in logged.seats if seat.points is None]:
            raise Illegal("It has no score for {players}.", players=missing)
        lines = [*NewGame([player for player, _points in scored]).lines(logged.date), write_entry(Result(scored))]
        winners, named = FORMAT.replay(lines).winners, [seat.player for seat in logged.seats if seat.has_won]
        differs = _(
            "The log names {named} as the winner. Here the points decide: {winners}.", named=named, winners=winners
        )
        return lines, [differs] if named and set(named) != set(winners) else []

    @staticmethod
    def of_a_table(players: Sequence[str], event: str, title: str) -> list[str]:
        chosen = NewGame(players, variants=[TieBreak.key], schedule=TOURNAMENT, event=event)
        first, *others = chosen.lines(datetime.date.today())
        return [first, A_TABLE, *label_lines(TITLE, title), *others]

    def count_for_a_table(self, event: str, title: str) -> None:
        labels = {EVENT: label_lines(EVENT, event), TITLE: label_lines(TITLE, title)}
        self.change(lambda journal: Rewrite([*restated(journal.lines, journal.set_up_lines, labels).lines, A_TABLE]))
        if not self.game.breaks_ties:
            self.change_variants([TieBreak.key], [])

    def tournament_here(self) -> str | None:
        """The name in the storage of the tournament whose table this is. A table's own phone has none."""
        from assistant.season.tournament.saved import table_of

        return found[0] if self.is_a_table and (found := table_of(self.storage, self.name)) else None

    def _for_the_organiser(self, change: Change[Game]) -> list[str]:
        """When the result of a tournament's table has changed."""
        before, after = (
            None if each.fault or not each.game.finished else each.game for each in (change.before, change.after)
        )
        if not self.is_a_table or (before and before.standings) == (after and after.standings):
            return []
        from assistant.season.tournament.saved import table_of
        from assistant.season.tournament.words import doubts

        if found := table_of(self.storage, self.name):
            _name, night, table = found
            return doubts(night, table)
        return [_("If the organiser has this result already, show them its code again.")] if before and after else []

    def _places_and_points(self) -> tuple[Mapping[str, int], Mapping[str, int]]:
        standings = self.game.standings
        return {player: place for place, player, _total in standings}, {
            player: total for _place, player, total in standings
        }

    def rematch(self) -> NewGame:
        return NewGame.after(self.game)

    def take_back(self) -> Outcome[Game]:
        """Remove the last answer, whenever and wherever it was given."""
        return self.change(lambda journal: without_last_answer(journal.game))

    def change_variants(
        self,
        on: Iterable[str],
        off: Iterable[str],
        since: int | None = None,
        *,
        force: bool = False,
        offer: int | None = None,
    ) -> Outcome[Game]:
        added, removed = frozenset(map(find_variant, on)), frozenset(map(find_variant, off))
        return self.change(lambda journal: with_variants(journal.game, added, removed, since), force=force, offer=offer)

    def records_broken(self) -> list[str]:
        """To announce once the game is over."""
        if not self.over:
            return []
        from assistant.wizard.season import records_broken  # Not at the table, where every command starts afresh.

        try:
            return records_broken(self.storage, self.name)
        except Refusal:
            return []  # What is wrong with the list of players is for the rankings to say, not for this table.

    def postcard(self) -> Postcard:
        return words.postcard(self.game, self._dated_title(self.game.date, self.game.event), self.records_broken())

    def to_send(self, *, with_my_cards: bool = True) -> Copy[Game]:
        return replace(self.copy, journal=without_secret_bids(self.journal))

    def with_my_secrets(self, other: Snapshot[Game]) -> Snapshot[Game]:
        mine, theirs = self.game.unfinished, other.game.current
        if not mine or not theirs or theirs.number != mine.number or theirs.has_a_bid or not theirs.secret:
            return other
        whole = other.with_lines(
            [*other.lines, *(self.journal.lines[entry.line - 1] for entry in self.game.secret_bids)]
        )
        return other if whole.fault else whole

    @property
    def identity_of_an_export(self) -> str:
        """By it the sheet is known again, and so is a change that is made in it. Empty while it lacks bids."""
        stamp = self.copy.stamp
        return f"{stamp} {scores_of(self.game)}" if stamp.identity and not self.game.secret_bids else ""

    def before_sending(self) -> list[str]:
        if self.journal.fault or not self.game.secret_bids:
            return []
        return [_("Bids that are still secret are not sent. Those players bid again on the other phone.")]

    def _outcome(self, change: Change[Game]) -> WizardOutcome:
        return WizardOutcome(change, self.records_broken, self._for_the_organiser)

    def _vetted(self, draft: Drafter[Game], *, force: bool) -> Drafter[Game]:
        def vetted(journal: Snapshot[Game]) -> Draft | Rewrite:
            check_secrecy(draft, journal, force=force)
            return with_bids_standing(with_corrections_marked(draft(journal), journal), journal)

        return vetted

    def _tells_a_secret(self, change: Change[Game]) -> bool:
        return not change.before.fault and shows_early(change.before.game, change.after.game)

    def _ways_out(self, refusal: Refusal, draft: Drafter[Game]) -> WaysOut:
        ways: list[tuple[Way, Draft | Rewrite]] = []
        for remedy in refusal.remedies:
            if isinstance(remedy, ShowBids):
                ways.append((remedy, draft(self.journal)))
            elif isinstance(remedy, TurnOn) and isinstance(refused := draft(self.journal), Draft):
                turned_on = with_variants(self.game, frozenset([remedy.variant]), frozenset(), remedy.round)
                ways.append((remedy, turned_on.and_then(refused)))
        return ways


PLAY = WizardPlay
