"""Who is still playing, and the rules that say which entry may follow."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.cluedo.rules.answering import EveryoneAnswers
from assistant.cluedo.rules.entries import (
    Accusation,
    End,
    Entry,
    Hand,
    Note,
    Reveal,
    Suggestion,
)
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup
from assistant.journal.refusal import Illegal
from assistant.journal.remedies import ChangeSetUp, DropLine, EditLine, Remedy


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
