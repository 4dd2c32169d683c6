"""Everything as one zip: "games/NAME.GAME" for each journal, "games/NAME.tournament" for each tournament, an empty
"settings/NAME" for each setting in use, "players.json" if any names are merged, and "deleted.json" with the identities
of the games that were deleted.
"""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import PurePosixPath
from typing import NamedTuple

from assistant.games import GAMES
from assistant.journal.encoding import decode_our_own
from assistant.journal.lines import LARGEST_JOURNAL, first_word, split_lines, without_comment
from assistant.journal.refusal import Refusal, Unreadable
from assistant.saved.arrivals import Arrival, take_in
from assistant.saved.keeping import Shelf, choosing, is_among, play_of
from assistant.saved.meeting import Arriving, Fate
from assistant.saved.naming import safe_title
from assistant.saved.receipts import Received, count, of_the_others
from assistant.season.people import PEOPLE_FILE, People, people_or_none, read_people, store_people
from assistant.season.tournament.arrivals import take_in_a_tournament
from assistant.season.tournament.text import KIND
from assistant.storage.interface import DELETED, Storage, file_names
from assistant.words.language import _, ngettext

# A phone holds all of it in memory. A game takes a kilobyte or two, so these leave room for a lifetime of them.
LARGEST_BACKUP = 20 * 1024 * 1024
LARGEST_UNPACKED = 50 * 1024 * 1024
MOST_FILES = 20_000
MOST_NAMED = 10
DELETED_FILE = "deleted.json"


class Backup(NamedTuple):
    data: bytes
    games: int


def back_up(storage: Storage) -> Backup:
    """The oldest game comes first, so that restoring keeps their order."""
    journals: dict[str, bytes] = {}
    for kind in (*GAMES, KIND):
        for name in storage.saved_games(kind):
            title = safe_title(storage.title(name)) or kind
            paths = (f"games/{file_name}" for file_name in file_names(kind, title))
            journals[next(path for path in paths if path not in journals)] = _data_of(storage, kind, name)
    files = journals | {f"settings/{setting}": b"" for setting in _settings() if storage.is_on(setting)}
    if people := storage.note(PEOPLE_FILE):
        files[PEOPLE_FILE] = people
    if deleted := {game: identities for game in GAMES if (identities := _deleted_identities(storage, game))}:
        files[DELETED_FILE] = json.dumps(deleted).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    # A backup that could not be restored would be worse than a refusal.
    _check_limits(packed.getvalue(), len(files), sum(map(len, files.values())))
    return Backup(packed.getvalue(), sum(not path.endswith(KIND) for path in journals))


def _data_of(storage: Storage, kind: str, name: str) -> bytes:
    try:
        return storage.read(name) if kind == KIND else play_of(kind)(storage, name).data
    except Refusal:
        return storage.read(name)


def _deleted_identities(storage: Storage, game: str) -> list[str]:
    has_any = storage.own_journals(game + DELETED) or storage.note(storage.choices_note(game))
    return Shelf(storage, game).marks_of_the_deleted if has_any else []


@dataclass
class _Contents:
    journals: list[Arriving] = field(default_factory=list)
    tournaments: list[tuple[str, bytes]] = field(default_factory=list)
    """Each with the title of its file."""
    settings: list[str] = field(default_factory=list)
    people: People | None = None
    deleted: Mapping[str, Sequence[str]] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    """Files that are neither a game nor a setting."""


def restore(storage: Storage, data: bytes) -> Received:
    """Take in its games and its merged names. Only a phone without any game takes its settings: it is a new one."""
    contents, arrivals = _contents(data), list[Arrival]()
    is_a_new_phone = not any(storage.saved_games(game) for game in GAMES)
    before = people_or_none(storage)
    try:
        if contents.people:
            with storage.all_locked():
                store_people(storage, people_or_none(storage).with_those_of(contents.people))
        for arrival in take_in(storage, contents.journals):
            arrivals.append(arrival)
        tournaments = [take_in_a_tournament(storage, *each) for each in contents.tournaments]
        for setting in contents.settings if is_a_new_phone else ():
            storage.switch(setting, on=True)
        deleted = _note_deletions(storage, contents.deleted, as_my_own=is_a_new_phone)
    except Refusal as refusal:
        if not count(arrivals, Fate.NEW, Fate.REPLACED):
            raise
        raise Refusal(
            "Only part of the backup is restored, because {path} cannot be written. Restoring again doubles nothing.",
            path=refusal.file,
        ) from None
    said = [ngettext("{n} game restored.", "{n} games restored.", count(arrivals, Fate.NEW))]
    said += [*of_the_others(storage, arrivals), *tournaments]
    if deleted:
        said.append(
            ngettext(
                "Whoever made it has deleted {n} game that you have.",
                "Whoever made it has deleted {n} games that you have.",
                len(deleted),
            )
        )
    if people_or_none(storage).other_names != before.other_names:
        said.append(_("Players' merged names are restored too."))
    if contents.left_out:
        said.append(_("Left out, as neither a game nor a setting: {files}.", files=_first_few(contents.left_out)))
    return Received(said, arrivals, deleted_elsewhere=deleted)


def _contents(data: bytes) -> _Contents:
    contents = _Contents()
    for path, content in list(_files_in(data)):
        if path.parent.name == "settings" and path.name in _settings():
            contents.settings.append(path.name)
        elif path.name == PEOPLE_FILE and (people := _people_in(content)):
            contents.people = people
        elif path.name == DELETED_FILE and (deleted := _deleted_in(content)):
            contents.deleted = deleted
        elif path.suffix[1:] == KIND and _is_a_journal(content, KIND):
            contents.tournaments.append((path.stem, content))
        elif path.suffix[1:] in GAMES and _is_a_journal(content, path.suffix[1:]):
            contents.journals.append(Arriving(path.suffix[1:], path.stem, content))
        else:
            contents.left_out.append(str(path))
    if contents.left_out and contents == _Contents(left_out=contents.left_out):
        raise Unreadable("This zip file holds no game, so it is not a backup.")
    return contents


def _note_deletions(storage: Storage, deleted: Mapping[str, Sequence[str]], *, as_my_own: bool) -> list[str]:
    """Someone else's deletes nothing here. Gives the names of the saved games about which there is now a question."""
    names: list[str] = []
    for game, identities in deleted.items():
        with storage.all_locked(), choosing(storage, game) as choices:
            if as_my_own:
                choices.gone = sorted({*choices.gone, *identities})
                continue
            marks, shelf = set(identities), Shelf(storage, game)
            meant = (each for each in shelf.saved if is_among(each, marks) and each.seen.identity not in choices.kept)
            saved = {each.entry.name: each.seen.identity for each in meant}
            choices.deleted_elsewhere = sorted({*choices.deleted_elsewhere, *saved.values()})
            names += saved
    return names


def _deleted_in(content: bytes) -> dict[str, list[str]]:
    with suppress(Refusal, ValueError, TypeError, AttributeError, RecursionError):
        stored = json.loads(decode_our_own(content))
        return {game: [each for each in stored[game] if isinstance(each, str)] for game in GAMES if stored.get(game)}
    return {}


def _people_in(content: bytes) -> People | None:
    try:
        return read_people(content)
    except Refusal:
        return None


def _settings() -> list[str]:
    return [setting for game in GAMES for setting in play_of(game).settings]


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
        lines = split_lines(decode_our_own(content))
    except Refusal:
        return False
    entries = filter(None, map(without_comment, lines))
    first = next(entries, "")
    names_the_game = re.fullmatch(rf"(?i){game} \d+", first)
    return bool(names_the_game) or any(first_word(entry)[0] == "players" for entry in chain([first], entries))


def _first_few(names: list[str]) -> list[str]:
    return [name[:80] for name in names[:MOST_NAMED]] + ["…"] * (len(names) > MOST_NAMED)
