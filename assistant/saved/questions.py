"""What only a player can decide about copies of a game, in a player's words."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property
from typing import Any

from assistant.games import GAMES
from assistant.journal.copies import Copy
from assistant.journal.refusal import Stale
from assistant.journal.undo import digest
from assistant.saved import keeping
from assistant.saved.doubles import Doubles, scored_twice
from assistant.saved.keeping import Shelf, choosing, play_of
from assistant.saved.listing import Listed
from assistant.storage import bin
from assistant.storage.interface import DELETED, Storage
from assistant.words.language import _, ngettext

MOST_DIFFERENCES = 5


class Answer(Enum):
    KEEP = "keep"
    REPLACE = "replace"
    BOTH = "both"


class Question:
    """About a saved game and a copy that differs from it, which is in the bin or is saved too."""

    def __init__(self, storage: Storage, saved: Listed, other: Listed) -> None:
        self.storage, self.saved, self.other = storage, saved, other

    @property
    def key(self) -> str:
        """It changes with either copy, so that an answer is never taken for another difference."""
        return digest([repr((entry.name, entry.known)) for entry in (self.saved, self.other)])[:16]

    @property
    def is_a_double(self) -> bool:
        return not self.other.name.endswith(DELETED)

    @cached_property
    def _copies(self) -> tuple[Copy[Any], Copy[Any]]:
        play = play_of(self.saved.game)
        return play(self.storage, self.saved.name).copy, play(self.storage, self.other.name).copy

    @property
    def is_plain(self) -> bool:
        """Nothing would be lost with the other copy."""
        mine, other = self._copies
        return self.is_a_double and mine.follows(other)

    @property
    def asks(self) -> str:
        if self.is_plain:
            return _("This game is saved twice, and the second copy adds nothing to the first.")
        if self.is_a_double:
            return _("This game is saved twice, and counts once. Which copy is right?")
        return _("Two copies of this game differ. Which is right?")

    @property
    def until_answered(self) -> str:
        if self.is_a_double:
            return _("Until you choose, both stay, and the first one counts.")
        return _("Until you choose, yours stays, and the other copy is in the deleted games.")

    @property
    def sides(self) -> list[tuple[str, list[str]]]:
        """For each copy: what it is called, and then how it stands and what only it says."""
        mine, other = self._copies
        return [
            (self._first, [_standing(self.saved), *self._only_in(mine, other)]),
            (_("The other copy"), [_standing(self.other), *self._only_in(other, mine)]),
        ]

    @property
    def _first(self) -> str:
        return _("The copy that counts") if self.is_a_double else _("Your copy")

    def _only_in(self, copy: Copy[Any], other: Copy[Any]) -> list[str]:
        words = play_of(self.saved.game).in_words(copy.journal)
        others = set(play_of(self.saved.game).in_words(other.journal).values())
        said = [words[line] for line in copy.lines_not_in(other) if line in words and words[line] not in others]
        if len(said) <= MOST_DIFFERENCES:
            return said
        rest = len(said) - MOST_DIFFERENCES + 1
        return [*said[: MOST_DIFFERENCES - 1], ngettext("And {n} more entry.", "And {n} more entries.", rest)]

    @property
    def answers(self) -> dict[Answer, str]:
        return {
            Answer.KEEP: _("Keep the copy that counts") if self.is_a_double else _("Keep my copy"),
            Answer.REPLACE: _("Take the other copy"),
            Answer.BOTH: _("They are two games: keep both"),
        }

    def settle(self, answer: Answer) -> str:
        """Gives what was done. It is called under the lock."""
        storage, saved, binned = self.storage, self.saved, self.other.name
        if self.is_a_double:
            if storage.is_current(saved.game, binned):
                storage.choose(saved.game, saved.name)
            binned = bin.delete(storage, saved.game, binned)
        with choosing(storage, saved.game) as choices:
            choices.undecided.pop(binned, None)
            if answer is Answer.BOTH:
                keeping.keep_both(storage, saved, binned)
                return _("{game}: both are kept, and both count.", game=saved.told)
            if answer is Answer.KEEP:
                keeping.keep_the_saved(storage, saved, binned)
            else:
                keeping.take_the_other(storage, saved, binned)
            if self.is_a_double:
                return _("{game}: one copy counts, and the other is in the deleted games.", game=saved.told)
            if answer is Answer.KEEP:
                return _("{game}: yours stays, and the other copy is in the deleted games.", game=saved.told)
            return _("{game}: the other copy is taken, and yours is in the deleted games.", game=saved.told)


class DeletedElsewhere(Question):
    """A backup has this game as deleted."""

    def __init__(self, storage: Storage, saved: Listed) -> None:
        super().__init__(storage, saved, saved)

    @property
    def is_a_double(self) -> bool:
        return False

    @property
    def asks(self) -> str:
        return _("Whoever made the backup has deleted this game. Delete it here too?")

    @property
    def until_answered(self) -> str:
        return _("Until you choose, it stays.")

    @property
    def sides(self) -> list[tuple[str, list[str]]]:
        return [(_("Your copy"), [self.saved.state])]

    @property
    def answers(self) -> dict[Answer, str]:
        return {Answer.KEEP: _("Keep my copy"), Answer.REPLACE: _("Delete this game")}

    def settle(self, answer: Answer) -> str:
        with choosing(self.storage, self.saved.game) as choices:
            identity = self.saved.known.identity
            choices.deleted_elsewhere = [other for other in choices.deleted_elsewhere if other != identity]
            if answer is not Answer.REPLACE:
                choices.kept.append(identity)
                return _("{game}: it stays here, though it was deleted elsewhere.", game=self.saved.told)
            bin.delete(self.storage, self.saved.game, self.saved.name)
            return _("{game}: it is now in the deleted games here too.", game=self.saved.told)


class ScoredTwice(Question):
    """Two games that were started apart, and hold much the same."""

    @property
    def is_a_double(self) -> bool:
        return False

    @property
    def mark(self) -> str:
        return f"{self.saved.known.identity} {self.other.known.identity}"

    @property
    def asks(self) -> str:
        return _("Two games of this day are nearly the same. Did two people keep the score of one game?")

    @property
    def until_answered(self) -> str:
        return _("Until you choose, both count.")

    @property
    def _first(self) -> str:
        return _("One copy")

    @property
    def answers(self) -> dict[Answer, str]:
        return super().answers | {Answer.KEEP: _("Keep the first copy")}

    def settle(self, answer: Answer) -> str:
        if answer is Answer.BOTH:
            with choosing(self.storage, self.saved.game) as choices:
                choices.kept.append(self.mark)
            return _("{game}: both are kept, and both count.", game=self.saved.told)
        bin.delete(self.storage, self.saved.game, (self.other if answer is Answer.KEEP else self.saved).name)
        return _("{game}: one copy counts, and the other is in the deleted games.", game=self.saved.told)


def _standing(entry: Listed) -> str:
    return entry.state if entry.known.over else _("{title}: {summary}", title=_("In progress"), summary=entry.state)


def open_questions(storage: Storage) -> list[Question]:
    return [question for game in GAMES for question in questions_on(Shelf(storage, game))]


def questions_on(shelf: Shelf) -> Iterator[Question]:
    storage, saved = shelf.storage, {each.entry.name: each.entry for each in shelf.saved}
    own = set(storage.own_journals(shelf.game))
    for other in (each.entry for each in shelf.binned):
        if mine := saved.get(shelf.choices.undecided.get(other.name, "")):
            yield Question(storage, mine, other)
    for mine in saved.values():
        if mine.known.identity in shelf.choices.deleted_elsewhere and mine.name in own:
            yield DeletedElsewhere(storage, mine)
    for kept, spare in Doubles(storage, shelf.people, list(saved.values())).copies:
        if spare.name in own:
            yield Question(storage, kept, spare)
    twice = (ScoredTwice(storage, *pair) for pair in scored_twice([e for e in shelf.saved if e.entry.name in own]))
    yield from (question for question in twice if question.mark not in shelf.choices.kept)


def answer(storage: Storage, keys: Sequence[str], chosen: Answer) -> list[str]:
    """The questions with these keys, as they were asked. Gives what was done."""
    with storage.all_locked():
        asked = [question for question in open_questions(storage) if question.key in keys]
        if not asked:
            raise Stale
        # Of several copies of one game, only one can take its place.
        if chosen is Answer.REPLACE:
            asked = list({question.saved.name: question for question in asked}.values())
        return [question.settle(chosen) for question in asked]
