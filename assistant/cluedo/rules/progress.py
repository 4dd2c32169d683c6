"""Who is still playing, and the rules that say which entry may follow."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from assistant.cluedo.rules.answering import EveryoneAnswers
from assistant.cluedo.rules.entries import (
    Accusation,
    End,
    Entry,
    Hand,
    Leaves,
    Note,
    Returns,
    Reveal,
    Sighting,
    Suggestion,
)
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup
from assistant.cluedo.rules.sharing import Share
from assistant.journal.refusal import ChangeSetUp, DropLine, EditLine, Illegal, Remedy


@dataclass(frozen=True)
class NoteInstead(Remedy):
    """Note that the owner has these cards, without calling them a whole hand."""

    owner: str


@dataclass(frozen=True)
class NoteReturn(Remedy):
    """Note first that the player is back."""

    player: str


class Progress:
    """Who is out or away, and whether the game has ended, kept up entry by entry."""

    def __init__(self, setup: Setup, entries: Iterable[Entry]) -> None:
        self.setup = setup
        self.out: dict[str, int] = {}
        self.away: dict[str, Leaves] = {}
        self.shares: list[Share] = []
        self._absences: dict[str, list[range]] = {}
        """The lines of those that have ended, by player."""
        self.revealed: dict[str, Reveal] = {}
        self.ended: int | None = None
        self.winner: str | None = None
        self.last_to_play: str | None = None
        for entry in entries:
            self.record(entry)

    @property
    def at_the_table(self) -> tuple[str, ...]:
        return tuple(player for player in self.setup.players if player not in self.away)

    @property
    def still_in(self) -> tuple[str, ...]:
        return tuple(player for player in self.at_the_table if player not in self.out)

    def away_at(self, line: int) -> list[str]:
        """Line 0 is now."""
        for_good = [player for player, left in self.away.items() if not line or left.line < line]
        return for_good + [player for player, absences in self._absences.items() if _is_within(line, absences)]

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
            case End(winner) if winner:
                self.winner = winner
            case Reveal(owner):
                self.revealed[owner] = entry
            case Leaves(player, shared):
                self.away[player] = entry
                self.shares += [Share(entry, self.at_the_table)] if shared else []
            case Returns(player) if player in self.away:
                self._absences.setdefault(player, []).append(range(self.away.pop(player).line, entry.line))
        if self.ended is None and (isinstance(entry, End) or self.winner or not self.still_in):
            self.ended = entry.line

    def check(self, entry: Entry) -> None:
        """Refuse an entry that the rules forbid now. Whether a deal fits it is another question."""
        if self.ended is not None and not isinstance(entry, Reveal) and entry != End():
            raise Illegal(
                "The game is over, so only hands can still be revealed. To play on, take back its end."
            ).remedied_by(DropLine(self.ended))
        for player in _taking_part(entry):
            if left := self.away.get(player):
                raise Illegal("{player} has left the table.", player=player).remedied_by(
                    EditLine(left.line) if left.shared else NoteReturn(player)
                )
        match entry:
            case Suggestion(player) | Accusation(player) if player in self.out:
                raise Illegal("{player} has accused wrongly, and may only answer now.", player=player).remedied_by(
                    EditLine(self.out[player])
                )
            case Suggestion():
                _check_answers(entry, self.setup)
            case Hand():
                _check_hand(entry, self.setup, self._most_cards(entry.owner))
            case Leaves():
                self._check_leaving(entry)
            case Returns():
                self._check_return(entry)
            case Sighting(viewers, owner) if owner in viewers:
                raise Illegal("{player} knows their own cards. Say who else saw it.", player=owner)
            case Sighting(_, owner, cards):
                self.check(Note(owner, "has", cards))
            case Reveal():
                self._check_reveal(entry)
            case Note(owner, verb, cards) if owner == TABLE and verb != "lacks":
                face_up = [card for card in cards if card in self.setup.face_up]
                if face_up and (verb == "has" or len(face_up) == len(cards)):
                    raise Illegal("{card} lies face up, and the table stands for the face-down cards.", card=face_up[0])

    def _most_cards(self, owner: str) -> int:
        """A player's hand grows with each that is shared out."""
        others = [share.entry.player for share in self.shares] if owner in self.setup.players else []
        return sum(self.setup.size(holder)[1] for holder in {owner, *others})

    def _check_leaving(self, entry: Leaves) -> None:
        if len(self.at_the_table) <= 2:
            raise Illegal("Only one player would be left. End the game instead.")
        if not entry.gets:
            return
        if entry.gets.owner == entry.player:
            raise Illegal("{player} leaves, and so gets no cards.", player=entry.player)
        if len(entry.cards) > (most := self._most_cards(entry.player)):
            raise Illegal("{player} has at most {most} cards to give.", player=entry.player, most=most)

    def _check_return(self, entry: Returns) -> None:
        if not (left := self.away.get(entry.player)):
            raise Illegal("{player} has not left the table.", player=entry.player)
        if left.shared:
            raise Illegal(
                "The cards of {player} were shared out, so there is no way back.", player=entry.player
            ).remedied_by(EditLine(left.line))

    def _check_reveal(self, entry: Reveal) -> None:
        if entry.owner == ENVELOPE:
            self.setup.deck.triple([card.key for card in entry.cards])
        if len(entry.cards) > (most := self._most_cards(entry.owner)):
            _check_hand(entry, self.setup, most)
        for earlier in self.revealed.values():
            if earlier.owner == entry.owner or set(earlier.cards) & set(entry.cards):
                raise Illegal("This hand, or one of these cards, is already revealed.").remedied_by(
                    EditLine(earlier.line)
                )


def _is_within(line: int, absences: list[range]) -> bool:
    begun = bisect_right(absences, line, key=lambda lines: lines.start)
    return begun > 0 and line in absences[begun - 1]


def _taking_part(entry: Entry) -> list[str]:
    """The players who must be at the table for it."""
    match entry:
        case Suggestion(asker, _, shows):
            return [asker, *(show.player for show in shows)]
        case Leaves(player, _, gets):
            return [player, *([gets.owner] if gets else [])]
        case Accusation(player):
            return [player]
    return []


def _check_hand(entry: Hand | Reveal, setup: Setup, most: int) -> None:
    least, most = (setup.face_down,) * 2 if entry.owner == TABLE else (setup.size(entry.owner)[0], most)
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
