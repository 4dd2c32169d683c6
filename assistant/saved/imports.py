"""Games that were found in other programs' files: looking at them first, saving them, and taking all that back."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from assistant.games import GAMES
from assistant.journal.encoding import encode
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal, Unreadable
from assistant.journal.stamp import Stamp, with_stamp
from assistant.saved.arrivals import Arrival, take_in
from assistant.saved.keeping import play_of
from assistant.saved.listing import summary_of
from assistant.saved.meeting import Arriving
from assistant.saved.play_logs import Logged
from assistant.saved.remembered import FROM_A_LOG, IMPORTED, Summary
from assistant.storage.interface import DELETED, LAST_IMPORT, Storage
from assistant.storage.memory import Rehearsal
from assistant.words.figures import day
from assistant.words.language import _, ngettext


class Found(NamedTuple):
    game: str
    lines: Sequence[str]
    seen: Summary
    place: str = ""
    """Where it is in its file, in words."""
    remarks: Sequence[str] = ()
    """What is worth a look."""
    tab: str = ""
    identity: str = ""
    """If its file has one for it: a stamp, and perhaps the digest of the scores that were exported."""
    is_logged: bool = False
    """It is from a log, which has plays of both games."""


@dataclass
class Batch:
    """All that one file holds."""

    file: str
    games: list[Found] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    log: str = ""
    """The program that wrote it, if it is a log of plays."""

    @property
    def title(self) -> str:
        return PurePath(self.file).stem

    def arriving(self) -> Iterator[Arriving]:
        """One game is stored under the name of the file, and several under their dates.

        Every phone that imports the file gives a game the same identity, and two games with one result get two.
        """
        times = Counter[tuple[str, str]]()
        for found in self.games:
            seen, (written, _space, exported) = found.seen, found.identity.partition(" ")
            times[known_by := (seen.scores, "" if seen.date else fold(seen.event))] += 1
            stamp = (
                Stamp.read(written) if Stamp.read(written).identity else Stamp.named_after(*known_by, times[known_by])
            )
            source = IMPORTED + seen.scores + (FROM_A_LOG + self.log if self.log else "")
            lines = with_stamp([found.lines[0], source, *found.lines[1:]], stamp)
            title = (seen.date or f"{self.title} {found.tab}") if self.games[1:] else self.title
            yield Arriving(found.game, title, encode(lines), self.title, exported)


def batch_of_a_log(file: str, plays: Sequence[Logged]) -> Batch:
    batch = Batch(file, log=plays[0].program if plays else "")
    for logged in sorted(plays, key=lambda play: str(play.date)):
        if not logged.game:
            continue
        place = f"{logged.name}, {day(logged.date)}" if logged.date else logged.name
        try:
            lines, said = ([], [_(logged.why_not)]) if logged.why_not else play_of(logged.game).of_a_logged_play(logged)
            if lines:
                seen, identity = summary_of(logged.game, encode(lines)), Stamp.named_after(logged.identity).identity
                if logged.times > 1:
                    said.append(
                        _("It is logged as {times} plays with one result, and counts once.", times=logged.times)
                    )
                batch.games.append(Found(logged.game, lines, seen, place, said, identity=identity, is_logged=True))
            else:
                batch.remarks.append(_("{play} is left out. {why}", play=place, why=" ".join(said)))
        except Refusal as refusal:
            batch.refused.append(Unreadable("{title}: {summary}", title=place, summary=refusal))
    if others := Counter(logged.name for logged in plays if not logged.game):
        names = [name[:60] for name, _plays in others.most_common(3)] + ["…"] * (len(others) > 3)
        said_of_them = ngettext(
            "{n} play of another game is left out: {games}.",
            "{n} plays of other games are left out: {games}.",
            others.total(),
            games=names,
        )
        batch.remarks.append(said_of_them)
    if not batch.games and not batch.refused:
        batch.refused.append(Unreadable("This log has no result of Wizard or Cluedo."))
    return batch


def try_out(storage: Storage, batches: Sequence[Batch]) -> list[list[Arrival]]:
    """What would become of each game. Nothing is saved."""
    return _take_in(Rehearsal(storage, [game + ending for game in GAMES for ending in ("", DELETED)]), batches)


def _take_in(storage: Storage, batches: Sequence[Batch]) -> list[list[Arrival]]:
    return [_in_order(storage, list(batch.arriving())) for batch in batches]


def _in_order(storage: Storage, together: Sequence[Arriving]) -> list[Arrival]:
    """In the order in which they were given."""
    arrivals = list(take_in(storage, together))
    by_game = {game: iter([arrival for arrival in arrivals if arrival.game == game]) for game in GAMES}
    return [next(by_game[each.game]) for each in together]


def save(storage: Storage, batches: Sequence[Batch]) -> list[list[Arrival]]:
    """It notes how each journal was that it has changed, so that all can be taken back at once."""
    before, current = _journals(storage), {game: storage.current(game) for game in GAMES}
    try:
        return _take_in(storage, batches)
    finally:
        changed = {name: data for name, data in _journals(storage).items() if before.get(name) != data}
        steps = {
            name: [before[name].hex() if name in before else None, _digest(data)] for name, data in changed.items()
        }
        if steps:
            storage.try_to_keep_note(LAST_IMPORT, json.dumps({"steps": steps, "current": current}).encode())


def _journals(storage: Storage) -> dict[str, bytes]:
    found = {}
    for name in (
        name for game in GAMES for name in (*storage.saved_games(game), *storage.own_journals(game + DELETED))
    ):
        with suppress(Refusal):
            found[name] = storage.read(name)
    return found


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class LastImport:
    def __init__(self, storage: Storage) -> None:
        self._storage, self._current = storage, dict[str, str | None]()
        self._steps: dict[str, tuple[bytes | None, str]] = {}
        with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads(storage.note(LAST_IMPORT) or b"")
            self._current = dict(stored["current"])
            self._steps = {name: (was and bytes.fromhex(was), now) for name, (was, now) in stored["steps"].items()}

    def _is_untouched(self, name: str) -> bool:
        return self._storage.changed_at(name) is not None and _digest(self._storage.read(name)) == self._steps[name][1]

    @property
    def can_be_undone(self) -> bool:
        return any(map(self._is_untouched, self._steps))

    def is_the_last_change_to(self, game: str) -> bool:
        """Nothing has been saved since in the current game."""
        if not self._steps:
            return False
        current = self._storage.current(game)
        written = max(self._storage.changed_at(name) or 0 for name in self._steps)
        is_of_it = current in self._steps and self._is_untouched(current or "")
        is_older = current not in self._steps and (not current or (self._storage.changed_at(current) or 0) < written)
        is_of_this_game = not self._steps.keys().isdisjoint(self._storage.saved_games(game))
        return is_of_this_game and (is_of_it or is_older) and self.can_be_undone

    def forget(self) -> None:
        """After an import that cannot be taken back, "the last import" must not reach the one before."""
        self._storage.keep_note(LAST_IMPORT, None)

    def undo(self) -> list[str]:
        """A game that has been changed since stays. The others are still in the files, so they go for good."""
        storage = self._storage
        with storage.all_locked():
            if not (names := list(filter(self._is_untouched, self._steps))):
                raise Refusal("There is no import to take back.")
            for name in names:
                if (was := self._steps[name][0]) is None:
                    storage.remove(name)
                else:
                    storage.replace(name, was)
            for game, current in self._current.items():
                if storage.chosen(game) in names:
                    storage.keep_note(f"current/{game}", os.fsencode(current) if current else None)
            self.forget()
        games = sum(not name.endswith(DELETED) for name in names)
        stay = sum(storage.changed_at(name) is not None for name in self._steps.keys() - names)
        said = [ngettext("The import of {n} game is taken back.", "The import of {n} games is taken back.", games)]
        return said + [
            ngettext("{n} has been changed since, and stays.", "{n} have been changed since, and stay.", stay)
        ] * bool(stay)
