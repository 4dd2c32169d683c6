"""What each entry does to the pad, and when it is refused."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar, assert_never

from assistant.journal.lines import Line
from assistant.journal.refusal import EditLine, Illegal, Refusal, located
from assistant.wizard.rules import dealing
from assistant.wizard.rules.dealing import table_notes
from assistant.wizard.rules.entries import (
    Adjust,
    Bids,
    Cloud,
    End,
    Entry,
    Heading,
    Join,
    Leave,
    Result,
    Tricks,
    Trump,
    Variants,
)
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.score import points
from assistant.wizard.rules.seating import standard_schedule
from assistant.wizard.rules.variants import Bomb, CloudCard, TurnOn, Witch, own_schedule, rules_of

T = TypeVar("T")


class Barred(Illegal):
    """A variant forbids this player's bid, which is in this entry."""

    def __init__(self, objection: Refusal, round: int, player: str, entry: Bids) -> None:
        super().__init__(objection.message, **objection.values)
        self.round, self.player, self.entry = round, player, entry


def played(start: Game, lines: Iterable[Line], read: Callable[[str, Game], Entry]) -> Game:
    """The game after these lines, each read for the table as it is by then. A refusal names the first at fault."""
    scorer = Scorer(start)
    for number, text in lines:
        with located(line=number):
            scorer.write(read(text, scorer.game), number)
    return replace(scorer.game, entries=tuple(scorer.entries), doubts=tuple(scorer.doubts))


def round_for_a_penalty(game: Game, player: str) -> Round:
    """The player's latest round that has a bid. Before their first, it is the round in progress."""
    return next((r for r in reversed(game.with_a_bid) if game.players.index(player) in r.seated), game.begun[-1])


def takes_a_result(entries: Iterable[Entry]) -> bool:
    return all(isinstance(entry, Heading | Trump | Variants) for entry in entries)


def not_playing(player: str, number: int) -> Illegal:
    return Illegal("{player} is not at the table in round {round}.", player=player, round=number)


class Scorer:
    def __init__(self, game: Game) -> None:
        self.game = dealing.dealt(game)
        self.entries = list(game.entries)
        self.doubts = list(game.doubts)
        self.line = 0

    def write(self, entry: Entry, line: int) -> None:
        self.line = line
        match entry:
            case Join() | Leave():
                self._move(entry)
                return
            case Heading(number):
                changed = self._current()
                if number != changed.number:
                    raise Illegal(
                        "Expected round {expected}, and found round {number}. A round ends with its bids and tricks.",
                        expected=changed.number,
                        number=number,
                    )
            case Trump(colour):
                changed = self._trump(colour)
            case Bids():
                changed = self._bid(entry)
            case Tricks():
                changed = self._count_tricks(entry)
            case Cloud():
                changed = self._cloud(entry)
            case Adjust():
                changed = self._adjust(entry)
            case Variants(variants):
                changed = self._change_variants(variants)
            case Result():
                changed = self._state_the_result(entry)
            case End():
                if self.game.ended:
                    self._current()
                changed = self.game.unfinished or self.game.rounds[-1]
                self.game = replace(self.game, ended=True)
            case _:
                assert_never(entry)
        self.entries.append(replace(entry, line=line, round=changed.number))
        self._keep(changed)

    def _keep(self, changed: Round) -> None:
        rounds = self.game.rounds
        if changed.number <= len(rounds):
            self.game = replace(self.game, rounds=_with(rounds, changed.number - 1, changed))
        elif changed.complete:
            self.game = dealing.dealt(replace(self.game, rounds=(*rounds, changed), unfinished=None))
        else:
            self.game = replace(self.game, unfinished=changed)

    def _move(self, entry: Join | Leave) -> None:
        self._current()
        number = self.game.next_deal
        self.game = dealing.joined(self.game, entry) if isinstance(entry, Join) else dealing.left(self.game, entry)
        self._note_the_table()
        self.entries.append(replace(entry, line=self.line, round=number))

    def _note_the_table(self) -> None:
        """A note that still holds keeps its line, so that it is not told as news again."""
        number, notes = self.game.next_deal, self.game.table_notes
        lines = {str(note): note.line for about, note in notes if about == number}
        fresh = table_notes(self.game)
        for note in fresh:
            note.line = lines.get(str(note), self.line)
        earlier = [(about, note) for about, note in notes if about != number]
        self.game = replace(self.game, table_notes=(*earlier, *((number, note) for note in fresh)))

    def _current(self) -> Round:
        if not self.game.current:
            raise Illegal("The game is over. Correct it, or start a new one.").remedied_by(EditLine())
        return self.game.current

    def _seat_in(self, playing: Round, player: str) -> int:
        if (seat := self.game.players.index(player)) not in playing.seated:
            raise not_playing(player, playing.number)
        return seat

    def _state_the_result(self, entry: Result) -> Round:
        playing, totals = self._current(), dict(entry.figures)
        if not takes_a_result(self.entries):
            raise Illegal("Final scores alone are for a game in which nothing has been entered. This one has begun.")
        if missing := [player for player in self.game.players if player not in totals]:
            raise Illegal("Give everyone's total. Missing: {players}.", players=missing)
        for player in (player for player, total in entry.figures if total % 10):
            self._warn(
                Illegal("{player} has {total}, and totals usually go in tens.", player=player, total=totals[player])
            )
        best = sum(points(cards, cards) for cards in self.game.schedule)
        for player in (player for player, total in entry.figures if self.game.plan_is_stated and abs(total) > best):
            self._warn(
                Illegal("{player} has {total}, which these rounds cannot give.", player=player, total=totals[player])
            )
        self.game = replace(self.game, result=tuple(totals[player] for player in self.game.players), ended=True)
        if entry.exact:
            self._state_the_exact_bids(dict(entry.exact))
        return playing

    def _state_the_exact_bids(self, exact: Mapping[str, int]) -> None:
        if min(exact.values()) < 0:
            raise Illegal("Nobody has fewer than 0 exact bids.")
        if missing := [other for player in exact for other in self.game.level_with(player) if other not in exact]:
            raise Illegal("Give the exact bids of all who are level. Missing: {players}.", players=sorted(set(missing)))
        self.game = replace(self.game, exact_in_the_result=exact)

    def _adjust(self, entry: Adjust) -> Round:
        if self.game.result:
            raise Illegal("Only the final scores of this game are known. Correct those.").remedied_by(EditLine())
        playing = self._current() if entry.before_bids else round_for_a_penalty(self.game, entry.player)
        seat = self._seat_in(playing, entry.player)
        return replace(playing, adjust=_with(playing.adjust, seat, playing.adjust[seat] + entry.points))

    def _trump(self, colour: str) -> Round:
        playing = self._current()
        if playing.fixed_trump not in (None, colour):
            self._warn(Illegal("The variant that is being played gives this round another trump."))
        elif self.game.given_trump(playing) not in (None, colour):
            self._warn(Illegal("All 60 cards are dealt, so there is a trump only if the deck has special cards."))
        return replace(playing, trump=colour)

    def _change_variants(self, variants: frozenset[str]) -> Round:
        switched = rules_of(variants ^ self.game.variants)
        if self.game.finished and switched and all(rule.breaks_ties for rule in switched):
            self.game = replace(self.game, variants=variants)
            return self.game.begun[-1]
        game = replace(self.game, variants=variants, unfinished=replace(self._current(), variants=variants))
        if not game.plan_is_stated and game.next_deal == 1:
            founders = len(game.founders)
            game = dealing.replanned(game, own_schedule(variants, founders) or standard_schedule(founders))
        elif not game.plan_is_stated and any(rule.sets_the_rounds for rule in switched):
            self._warn(Illegal("The bidding has begun, so the game keeps its rounds. Only the trumps change."))
        if not game.schedule:
            raise Illegal("The deck cannot deal these rounds to the players who are at the table now.")
        self.game = game
        self._note_the_table()
        playing = self._current()
        for note in filter(None, (rule.note(playing.variants) for rule in playing.rules)):
            self._warn(note)
        return playing

    def _bid(self, entry: Bids) -> Round:
        playing, bids = self._current(), dict[int, int]()
        for player, bid in entry.figures:
            seat = self._seat_in(playing, player)
            if playing.announced[seat] is not None:
                earlier = [e.line for e in self.entries if isinstance(e, Bids) and player in dict(e.figures)]
                raise Illegal(
                    "{player} has already bid in round {round}.", player=player, round=playing.number
                ).remedied_by(EditLine(earlier[-1]))
            if not 0 <= bid <= playing.cards:
                refusal = Illegal(
                    "Expected a bid from 0 to {cards} for {player}, and found {bid}.",
                    cards=playing.cards,
                    player=player,
                    bid="?" if playing.secret else bid,
                )
                self._doubt(refusal, certain=bid < 0)
            bids[seat] = bid
        playing = playing.with_bids(bids)
        # Of several bids in one entry, the last to be spoken is the first to be blamed.
        last_first = list(reversed(bids))
        for seat in sorted(last_first, key=lambda seat: seat != playing.dealer) if playing.rules else ():
            if objection := self.game.objection(playing, seat):
                if entry.remark == "as played":
                    self._warn(Illegal("{why} The bid was played, and so it stands.", why=objection))
                else:
                    self._doubt(Barred(objection, playing.number, self.game.players[seat], entry))
                break
        return playing

    def _count_tricks(self, entry: Tricks) -> Round:
        playing, players, won = self._current(), self.game.players, dict(entry.figures)
        if playing.waiting and (playing.tricks or not playing.tricks_may_come_first):
            raise Illegal(
                "Round {round} still needs the bids of: {players}.",
                round=playing.number,
                players=[players[seat] for seat in playing.waiting],
            )
        for player in won:
            self._seat_in(playing, player)
        if missing := [player for player in self.game.seated if player not in won]:
            if (total := sum(won.values())) in playing.trick_totals:
                raise Illegal("Give everyone's tricks. Missing: {players}.", players=missing)
            raise Illegal(
                "The tricks must add up to {cards}, and these add up to {total}. Missing: {players}.",
                cards=playing.cards,
                total=total,
                players=missing,
            )
        for player, tricks in entry.figures:
            if not 0 <= tricks <= playing.cards:
                refusal = Illegal(
                    "Expected 0 to {cards} tricks for {player}, and found {tricks}.",
                    cards=playing.cards,
                    player=player,
                    tricks=tricks,
                )
                self._doubt(refusal, certain=tricks < 0)
        self._check_sum(playing, sum(won.values()))
        guessed = frozenset(map(players.index, entry.guessed))
        return self._checked_cloud(replace(playing, tricks=tuple(map(won.get, players)), guessed=guessed))

    def _check_sum(self, playing: Round, total: int) -> None:
        allowed, cards = playing.trick_totals, playing.cards
        if total in allowed:
            return
        if total == cards - Bomb.lost_tricks:
            self._doubt(
                Illegal(
                    "The tricks must add up to {cards}, and these add up to {total}. If the Bomb took one,"
                    " turn that variant on.",
                    cards=cards,
                    total=total,
                ).remedied_by(TurnOn(Bomb.key, playing.number))
            )
        else:
            expected = f"{allowed[0]}–{cards}" if len(allowed) > 1 else cards
            refusal = Illegal(
                "The tricks must add up to {cards}, and these add up to {total}.", cards=expected, total=total
            )
            if total in replace(playing, variants=playing.variants | {Witch.key}).trick_totals:
                refusal.remedied_by(TurnOn(Witch.key, playing.number))
            self._doubt(refusal)

    def _cloud(self, entry: Cloud) -> Round:
        if not self.game.with_a_bid:
            raise Illegal("The Cloud is played after the bidding. Enter the bids first.")
        playing = self.game.with_a_bid[-1]
        seat = self._seat_in(playing, entry.player)
        if CloudCard.key not in playing.variants | self.game.variants:
            raise Illegal("The Cloud is not in this game.").remedied_by(TurnOn(CloudCard.key, playing.number))
        if entry.change not in (1, -1):
            raise Illegal("The Cloud changes a bid by +1 or -1, not by {change}.", change=entry.change)
        if len(playing.clouds) >= playing.plays_of_a_card:
            again = [TurnOn(Witch.key, playing.number)] if playing.plays_of_a_card == 1 else []
            raise Illegal("The Cloud has already changed a bid in round {round}.", round=playing.number).remedied_by(
                *again
            )
        bid = playing.own_bid(seat)
        if bid is None or (playing.waiting and not playing.tricks_may_come_first):
            raise Illegal("The Cloud is played after the bidding. Enter the bids first.")
        if bid + entry.change < 0 and playing.secret:
            # A refusal would tell the bid. This waits until the bids are shown.
            self._warn(Illegal("The Cloud cannot take {player}'s bid below 0, so it counts as 0.", player=entry.player))
        elif bid + entry.change < 0:
            raise Illegal("The Cloud cannot take a bid below 0.")
        return self._checked_cloud(replace(playing, clouds=(*playing.clouds, (seat, entry.change))))

    def _checked_cloud(self, playing: Round) -> Round:
        for seat, _change in playing.clouds if playing.tricks else ():
            if not playing.tricks[seat]:
                player = self.game.players[seat]
                self._doubt(Illegal("{player} has the Cloud's trick, and so at least one trick.", player=player))
        return playing

    def _doubt(self, refusal: Refusal, *, certain: bool = False) -> None:
        """Refuse a figure; in an `unchecked` game, only warn."""
        if certain or not any(rule.only_warns for rule in rules_of(self.game.variants)):
            raise refusal
        self._warn(refusal)

    def _warn(self, refusal: Refusal) -> None:
        refusal.line = self.line
        self.doubts.append(refusal)


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])
