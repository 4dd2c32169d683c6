"""A game: its set-up and its entries, and the rules that say which entry may follow."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.cluedo.rules.answering import EveryoneAnswers
from assistant.cluedo.rules.board import CORRIDOR, Place
from assistant.cluedo.rules.entries import (
    Accusation,
    End,
    Entry,
    Fact,
    Hand,
    Note,
    Reveal,
    Stands,
    Suggestion,
    facts_of,
)
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup
from assistant.journal.refusal import Illegal
from assistant.journal.remedies import ChangeSetUp, DropLine, EditLine, Remedy


@dataclass(frozen=True, eq=False)
class Game:
    setup: Setup
    entries: tuple[Entry, ...] = ()

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(fact for entry in self.entries for fact in facts_of(entry, self.setup))

    @cached_property
    def progress(self) -> "Progress":
        return Progress(self.setup, self.entries)

    @property
    def over(self) -> bool:
        return self.progress.ended is not None

    @property
    def winner(self) -> str | None:
        return self.progress.winner

    @property
    def my_hand(self) -> Hand | None:
        return next((e for e in self.entries if isinstance(e, Hand) and e.owner == self.setup.me), None)

    @property
    def still_in(self) -> tuple[str, ...]:
        return tuple(player for player in self.setup.players if player not in self.progress.out)

    @property
    def next_player(self) -> str | None:
        """Whose turn it is, if nobody skips one."""
        last = self.progress.last_to_play
        after = self.setup.players.index(last) + 1 if last else 0
        seats = self.setup.players[after:] + self.setup.players[:after]
        return None if self.over else next(player for player in seats if player in self.still_in)

    @property
    def presumed_asker(self) -> str | None:
        """Who asks next, if that may go unsaid. On a board people skip turns, and a guess could note false passes."""
        return None if self.setup.board else self.next_player

    @property
    def my_place(self) -> Place:
        """By my last question, the last one that named my pawn, or my own word, whichever came last."""
        me, pawn = self.setup.me, self.setup.pawn
        for entry in reversed(self.entries):
            match entry:
                case Stands(player, place) if player == me:
                    return place
                case Suggestion(asker, (suspect, _weapon, room)) if asker == me or suspect == pawn:
                    return Place(room, summoned=asker != me)
        return CORRIDOR

    def upto(self, line: int) -> "Game":
        """The game as it stood after this line."""
        return self.with_entries(entry for entry in self.entries if entry.line <= line)

    def with_entries(self, entries: Iterable[Entry]) -> "Game":
        return replace(self, entries=tuple(entries))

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


@dataclass(frozen=True)
class NoteInstead(Remedy):
    """Note that the owner has these cards, without calling them a whole hand."""

    owner: str


class Progress:
    """Who is out and whether the game has ended, kept up entry by entry."""

    def __init__(self, setup: Setup, entries: Iterable[Entry]) -> None:
        self.setup = setup
        self.out: dict[str, int] = {}
        self.revealed: dict[str, Reveal] = {}
        self.ended: int | None = None
        self.winner: str | None = None
        self.last_to_play: str | None = None
        for entry in entries:
            self.record(entry)

    def record(self, entry: Entry) -> None:
        match entry:
            case Suggestion(asker):
                self.last_to_play = asker
            case Accusation(accuser, _, right):
                self.last_to_play = accuser
                if right:
                    self.winner = accuser
                else:
                    self.out[accuser] = entry.line
            case Reveal(owner):
                self.revealed[owner] = entry
        if self.ended is None and (isinstance(entry, End) or self.winner or len(self.out) == len(self.setup.players)):
            self.ended = entry.line

    def check(self, entry: Entry) -> None:
        """Refuse an entry that the rules forbid now. Whether a deal fits it is another question."""
        if self.ended is not None and not isinstance(entry, Reveal | End):
            raise Illegal(
                "The game is over, so only hands can still be revealed. To play on, take back its end."
            ).remedied_by(DropLine(self.ended))
        match entry:
            case Suggestion(player) | Accusation(player) if player in self.out:
                raise Illegal("{player} has accused wrongly, and may only answer now.", player=player).remedied_by(
                    EditLine(self.out[player])
                )
            case Suggestion():
                _check_answers(entry, self.setup)
            case Hand():
                _check_hand(entry, self.setup)
            case Reveal():
                self._check_reveal(entry)
            case Note(owner, verb, cards) if owner == TABLE and verb != "lacks":
                face_up = [card for card in cards if card in self.setup.face_up]
                if face_up and (verb == "has" or len(face_up) == len(cards)):
                    raise Illegal("{card} lies face up, and the table stands for the face-down cards.", card=face_up[0])

    def _check_reveal(self, entry: Reveal) -> None:
        if entry.owner == ENVELOPE:
            self.setup.deck.triple([card.key for card in entry.cards])
        if len(entry.cards) > self.setup.size(entry.owner)[1]:
            _check_hand(entry, self.setup)
        for earlier in self.revealed.values():
            if earlier.owner == entry.owner or set(earlier.cards) & set(entry.cards):
                raise Illegal("This hand, or one of these cards, is already revealed.").remedied_by(
                    EditLine(earlier.line)
                )


def _check_hand(entry: Hand | Reveal, setup: Setup) -> None:
    least, most = (setup.face_down,) * 2 if entry.owner == TABLE else setup.size(entry.owner)
    if face_up := [card for card in entry.cards if card in setup.face_up]:
        raise Illegal("{card} lies face up, so it is in no hand.", card=face_up[0])
    if not least <= len(entry.cards) <= most:
        raise Illegal(
            "Expected {expected} cards for {owner}, and found {count}.",
            expected="–".join(map(str, sorted({least, most}))),
            owner=entry.owner,
            count=len(entry.cards),
        ).remedied_by(NoteInstead(entry.owner))


def _check_answers(turn: Suggestion, setup: Setup) -> None:
    answered = [*turn.skipped, *(show.player for show in turn.shows)]
    if turn.asker in answered:
        raise Illegal("{player} asked, and cannot also answer.", player=turn.asker)
    for player in answered:
        if answered.count(player) > 1:
            raise Illegal("{player} answers twice.", player=player)
    for show in turn.shows:
        if show.card and show.card not in turn.cards:
            raise Illegal("The card shown must be one of {cards}, not {card}.", cards=turn.cards, card=show.card)
    if setup.everyone_answers or not turn.shows:
        return
    if len(turn.shows) > 1:
        raise Illegal("In this game, only the first player who can shows a card.").remedied_by(
            ChangeSetUp(f"rules {EveryoneAnswers.key}")
        )
    order = setup.answering(turn.asker)
    for player in turn.skipped:
        if order.index(player) > order.index(turn.shows[0].player):
            raise Illegal(
                "{player} answers after {refuter}, and so was not asked. No answer of theirs was missed.",
                player=player,
                refuter=turn.shows[0].player,
            )
