"""A game of Wizard, and what came of a change to it, in words."""

from collections.abc import Callable, Sequence
from functools import cached_property

from assistant.journal.changes import Change
from assistant.journal.lines import first_word, meaningful
from assistant.journal.snapshot import Snapshot
from assistant.outcome import Outcome, as_written, label_in_words
from assistant.wizard.notation.kinds import said
from assistant.wizard.rules.entries import Bids, Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.words import game as words
from assistant.wizard.words.pad import exhibit
from assistant.wizard.words.prospects import near_the_end
from assistant.words.language import _
from assistant.words.report import Lead, Note, Part

LATEST_ROUNDS = 4


class WizardOutcome(Outcome[Game]):
    def __init__(
        self,
        change: Change[Game],
        records_broken: Callable[[], list[str]],
        for_the_organiser: Callable[[Change[Game]], list[str]],
    ) -> None:
        super().__init__(change, in_words)
        self._records_broken, self._for_the_organiser = records_broken, for_the_organiser

    def _new_entries(self) -> list[str]:
        """With the bids that they bring into the open."""
        before, after = self.before.game, self.after.game
        new = [entry for entry in after.entries if entry.line >= self._first_new_line]
        if before.secret_bids and not after.secret_bids and before.unfinished:
            opened = after.begun[before.unfinished.number - 1]
            shown = _("Round {round}, bids: {bids}.", round=opened.number, bids=words.bids(after, opened))
            return [*filter(None, (said(entry, after) for entry in new if not isinstance(entry, Bids))), shown]
        moves = _after_a_move(before, after) if any(isinstance(entry, Join | Leave) for entry in new) else []
        return [*filter(None, (said(entry, after) for entry in new)), *moves]

    @cached_property
    def warnings(self) -> Sequence[str]:
        known = [] if self.before.fault else words.warnings(self.before.game)
        now = [] if self.after.fault else words.warnings(self.after.game)
        return [*(line for line in now if line not in known), *self._for_the_organiser(self.change)]

    @cached_property
    def next(self) -> Sequence[Part]:
        if self.after.fault:
            return ()
        game, parts = self.after.game, list[Part]()
        if changes_the_pad := self.is_sound and _on_the_pad(self.before.game) != _on_the_pad(game):
            parts += [exhibit(game, last=None if game.finished else LATEST_ROUNDS), ""]
        if self.is_sound and len(game.rounds) > len(self.before.game.rounds):
            parts += words.gains(game)
        if changes_the_pad or not self.change.added:
            parts.append(words.standings(game))
        has_ended = self.is_sound and game.finished and not self.before.game.finished
        if not (has_ended and game.ended and self.change.added):  # The entry of an end already names the winner.
            parts += situation(game)
        return [*parts, *map(Lead, self._records_broken() if has_ended or game.result else ())]


def _on_the_pad(game: Game) -> object:
    return game.totals, len(game.rounds), game.finished


def situation(game: Game) -> list[Part]:
    """With the order of the numbers, whenever everyone's are due."""
    are_all_due = game.current and not (game.current.has_a_bid and game.current.waiting)
    order = Note(_("Numbers without names are for: {players}.", players=game.seated))
    return [*words.situation(game), *near_the_end(game), *([order] if are_all_due else [])]


def _after_a_move(before: Game, game: Game) -> list[str]:
    """Who now sits where, and why that may not hold yet."""
    if not game.current or game.next_deal > len(game.schedule):
        return []
    told = [_("Clockwise: {players}.", players=game.names(game.seating.seated))]
    if before.current and before.current.dealer != game.current.dealer:
        was, now = game.names([before.current.dealer, game.current.dealer])
        told.append(_("The deal goes to {player}, instead of {other}.", player=now, other=was))
    if game.next_deal == 1 and len(game.seated) != len(game.founders):
        sizes = {"was": len(game.founders), "now": len(game.seated)}
        told.append(_("The rounds were planned for {was} players. To plan them for {now}, start a new game.", **sizes))
    if game.current.under_way:
        told.append(
            _(
                "Round {round} has begun, and keeps its players. To deal it again instead, remove its bids.",
                round=game.current.number,
            )
        )
    return told


def in_words(journal: Snapshot[Game]) -> dict[int, str]:
    """From the first line at fault, the lines are as they are written. A round's heading says nothing."""
    if not (part := journal.sound_part):
        return as_written(journal)
    game, (_format, *lines) = part.game, meaningful(part.lines)
    entries = {entry.line: entry for entry in game.entries}
    read = {line: said(entries[line], game) if line in entries else _set_up_line(text, game) for line, text in lines}
    return {line: words for line, words in read.items() if words} | as_written(journal, first=len(part.lines) + 1)


def _set_up_line(text: str, game: Game) -> str:
    match first_word(text)[0]:
        case "title" | "event" | "date":
            return label_in_words(*first_word(text))
        case "dealer":
            return _("{player} deals first.", player=game.players[game.first_dealer])
        case "schedule":
            return _("Cards a round: {cards}.", cards=game.planned)
    return _("Clockwise: {players}.", players=game.founders)
