"""Everything as one zip: "games/NAME.GAME" for each journal, an empty "settings/NAME" for each setting in use, and
"players.json" if any names are merged.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from itertools import chain
from pathlib import PurePosixPath
from typing import NamedTuple

from assistant.games import GAMES
from assistant.journal.encoding import decode
from assistant.journal.lines import LARGEST_JOURNAL, first_word, split_lines, without_comment
from assistant.journal.refusal import Refusal, Unreadable
from assistant.saved.arrivals import Arrivals, safe_title
from assistant.season.people import PEOPLE_FILE, People, read_people, store_people
from assistant.storage.interface import Storage, file_names
from assistant.words.language import _, ngettext

# A phone holds all of it in memory. A game takes a kilobyte or two, so these leave room for a lifetime of them.
LARGEST_BACKUP = 20 * 1024 * 1024
LARGEST_UNPACKED = 50 * 1024 * 1024
MOST_FILES = 20_000
MOST_NAMED = 10


class Backup(NamedTuple):
    data: bytes
    games: int


def back_up(storage: Storage) -> Backup:
    """The oldest game comes first, so that restoring keeps their order."""
    journals: dict[str, bytes] = {}
    for game in GAMES:
        for name in storage.saved_games(game):
            title = safe_title(storage.title(name)) or game
            paths = (f"games/{file_name}" for file_name in file_names(game, title))
            journals[next(path for path in paths if path not in journals)] = storage.read(name)
    files = journals | {f"settings/{setting}": b"" for setting in _settings() if storage.is_on(setting)}
    if people := storage.note(PEOPLE_FILE):
        files[PEOPLE_FILE] = people
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    # A backup that could not be restored would be worse than a refusal.
    _check_limits(packed.getvalue(), len(files), sum(map(len, files.values())))
    return Backup(packed.getvalue(), len(journals))


@dataclass
class Restored:
    added: int = 0
    already_here: int = 0
    renamed: list[str] = field(default_factory=list)
    """The new titles of games whose own was taken by a different game."""
    settings: list[str] = field(default_factory=list)
    people: People | None = None
    left_out: list[str] = field(default_factory=list)
    """Files that are neither a game nor a setting."""

    def told(self) -> list[str]:
        lines = [ngettext("{n} game restored.", "{n} games restored.", self.added)]
        if self.already_here:
            lines.append(ngettext("{n} was already here.", "{n} were already here.", self.already_here))
        if self.people and self.people.other_names:
            lines.append(_("Players' merged names are restored too."))
        if self.renamed:
            lines.append(_("Saved beside a different game of the same name: {games}.", games=_first_few(self.renamed)))
        if self.left_out:
            lines.append(_("Left out, as neither a game nor a setting: {files}.", files=_first_few(self.left_out)))
        return lines


def restore(storage: Storage, data: bytes) -> Restored:
    """Add the backup's games to those in the storage. Those that are there already are skipped."""
    restored, journals = Restored(), []
    for path, content in list(_files_in(data)):
        if path.parent.name == "settings" and path.name in _settings():
            restored.settings.append(path.name)
        elif path.name == PEOPLE_FILE and (people := _people_in(content)):
            restored.people = people
        elif path.suffix[1:] in GAMES and _is_a_journal(content, path.suffix[1:]):
            journals.append((path, content))
        else:
            restored.left_out.append(str(path))
    if restored.left_out and not journals and not restored.settings and not restored.people:
        raise Unreadable("This zip file holds no game, so it is not a backup.")
    try:
        for game in GAMES:
            storage.keep_current(game)
        _add(storage, journals, restored)
        for setting in restored.settings:
            storage.switch(setting, on=True)
        if restored.people:
            here = _people_in(storage.note(PEOPLE_FILE) or b"") or People()
            store_people(storage, here.with_those_of(restored.people))
    except Refusal as refusal:
        if not restored.added:
            raise
        raise Refusal(
            "Only part of the backup is restored, because {path} cannot be written. Restoring again doubles nothing.",
            path=refusal.file,
        ) from None
    return restored


def _add(storage: Storage, journals: list[tuple[PurePosixPath, bytes]], restored: Restored) -> None:
    arrivals = Arrivals(storage, GAMES)
    for path, content in journals:
        arrival = arrivals.take(path.suffix[1:], path.stem, content)
        restored.added += arrival.is_new
        restored.already_here += not arrival.is_new
        if arrival.is_new and storage.title(arrival.name) != safe_title(path.stem):
            restored.renamed.append(storage.title(arrival.name))


def _people_in(content: bytes) -> People | None:
    try:
        return read_people(content)
    except Refusal:
        return None


def _settings() -> list[str]:
    return [setting for game in GAMES for setting in import_module(f"assistant.{game}.play").PLAY.settings]


def _files_in(data: bytes) -> Iterator[tuple[PurePosixPath, bytes]]:
    """A file that could be no journal, by its size or its place, comes without its content."""
    _check_limits(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
            _check_limits(data, len(members), sum(member.file_size for member in members))
            for member in members:
                path = PurePosixPath(member.filename.replace("\\", "/"))
                if "__MACOSX" in path.parts or path.name.startswith("."):
                    continue  # What systems add to a folder that is zipped by hand.
                escapes = path.is_absolute() or ".." in path.parts
                yield path, b"" if escapes or member.file_size > LARGEST_JOURNAL else _read(archive, member)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
        raise Unreadable(
            "This is not a backup that can be read: it is no zip file, or is damaged, or has a password."
        ) from None


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # With the other methods, zipfile unpacks without a bound before it compares the sizes.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as file:
        return file.read(LARGEST_JOURNAL + 1)


def _check_limits(packed: bytes, files: int = 0, unpacked: int = 0) -> None:
    if len(packed) > LARGEST_BACKUP or files > MOST_FILES or unpacked > LARGEST_UNPACKED:
        raise Refusal(
            "A backup holds at most {files} files, of {packed} MB as a zip and {unpacked} MB unpacked.",
            files=MOST_FILES,
            packed=LARGEST_BACKUP // 2**20,
            unpacked=LARGEST_UNPACKED // 2**20,
        )


def _is_a_journal(content: bytes, game: str) -> bool:
    """Even a faulty one, or one of a newer format: a backup gives back what it was given."""
    try:
        lines = split_lines(decode(content))
    except Refusal:
        return False
    entries = filter(None, map(without_comment, lines))
    first = next(entries, "")
    names_the_game = re.fullmatch(rf"(?i){game} \d+", first)
    return bool(names_the_game) or any(first_word(entry)[0] == "players" for entry in chain([first], entries))


def _first_few(names: list[str]) -> list[str]:
    return [name[:80] for name in names[:MOST_NAMED]] + ["…"] * (len(names) > MOST_NAMED)
