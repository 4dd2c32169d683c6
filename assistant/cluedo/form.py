"""How well a player has chosen from game to game: their accuracy, and the habit that their reviews ask for."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from assistant.cluedo.analysis import Analysis
from assistant.cluedo.journal import FORMAT
from assistant.cluedo.words import lessons
from assistant.journal.encoding import decode_our_own
from assistant.journal.lines import split_lines
from assistant.journal.refusal import Refusal
from assistant.journal.snapshot import Snapshot
from assistant.saved.remembered import digest_of, remember, remembered
from assistant.season.season import Played
from assistant.storage.interface import Storage
from assistant.words.figures import percent
from assistant.words.language import _, ngettext
from assistant.words.report import Lead, Note, Part, Section, Table, over_time

NOTE = "cluedo-accuracy"
MOST_REMEMBERED = 1000


class Reviewed(NamedTuple):
    """What is remembered of a review."""

    accuracy: float | None = None
    """None for a game without a real choice."""
    habit: str | None = None
    causes: Sequence[str] = ()
    """One for each poor choice that has any."""


class Form:
    def __init__(self, storage: Storage, games: Sequence[Played], most_reviews: int) -> None:
        """The `games` are those that one player logged as their own. Past so many new reviews, the first ones wait."""
        found = _reviewed(storage, [game.journal for game in games], most_reviews)
        self.games = [(game, own) for game in games if (own := found.get(game.journal)) and own.accuracy is not None]
        self.waiting = len(games) - len(found)

    @property
    def habit(self) -> str | None:
        """That of the latest review to name one."""
        return next((own.habit for _game, own in reversed(self.games) if own.habit), None)

    def sections(self, player: str) -> list[Section]:
        return [*self._of_the_habit(), Section(_("Accuracy"), self._accuracy(player))]

    def _of_the_habit(self) -> list[Section]:
        if not self.habit:
            return []
        lapses = [Counter(own.causes)[self.habit] for _game, own in self.games]
        clean = next(games for games, times in enumerate(reversed(lapses)) if times)
        kept = ngettext("Kept in the latest game.", "Kept in the latest {n} games running.", clean)
        missed = ngettext("It slipped once in the latest game.", "It slipped {n} times in the latest game.", lapses[-1])
        return [Section(_("One habit to take away"), [Lead(lessons.habit(self.habit)), kept if clean else missed])]

    def _accuracy(self, player: str) -> list[Part]:
        parts, shares = list[Part](), [own.accuracy or 0 for _game, own in self.games]
        if self.games:
            mean = percent(fmean(shares))
            parts.append(
                ngettext("{share} in the latest game.", "{share} over the latest {n} games.", len(shares), share=mean)
            )
            if shares[1:]:
                line = [(number, 100 * share) for number, share in enumerate(shares, 1)]
                parts.append(over_time(_("Accuracy"), {player: line}, [game.date for game, _own in self.games]))
            parts.append(self._table())
        if self.waiting:
            more = ngettext(
                "{n} more game will be reviewed when you open this page again.",
                "{n} more games will be reviewed as you open this page again.",
                self.waiting,
            )
            parts.append(Note(more))
        return parts

    def _table(self) -> Table:
        habits = [self.habit] if self.habit else []
        return Table(
            [_("Game"), _("Accuracy"), *(_("Slips") for _habit in habits)],
            [
                [game.link, percent(own.accuracy), *(str(own.causes.count(habit)) for habit in habits)]
                for game, own in reversed(self.games)
            ],
        )


def _reviewed(storage: Storage, journals: Sequence[str], most_reviews: int) -> dict[str, Reviewed]:
    known, found, reviews = remembered(storage, NOTE), {}, 0
    for journal in reversed(journals):
        with suppress(Refusal):
            key = digest_of(storage.read(journal))
            if key not in known and reviews < most_reviews:
                known[key], reviews = _review(storage, journal), reviews + 1
            if key in known:
                found[journal] = Reviewed(*known[key])
    if reviews:
        remember(storage, NOTE, dict(list(known.items())[-MOST_REMEMBERED:]))
    return found


def _review(storage: Storage, name: str) -> Reviewed:
    with suppress(Refusal):
        review = Analysis(Snapshot(name, FORMAT, split_lines(decode_our_own(storage.read(name)))), storage).review()
        return Reviewed(review.accuracy, review.habit, [each.cause.kind for each in review.choices if each.cause])
    return Reviewed()
