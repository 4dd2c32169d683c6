"""The lobby's files: the backup, and whatever a player opens, be it a journal, a spreadsheet or a backup."""

import datetime
import io
import re
import zipfile
from contextlib import suppress

from assistant.games import GAMES
from assistant.journal.encoding import decode
from assistant.journal.lines import LARGEST_JOURNAL, game_named, meaningful, split_lines
from assistant.journal.refusal import Refusal, too_large
from assistant.saved.arrivals import Arrivals
from assistant.saved.backup import LARGEST_BACKUP, back_up, restore
from assistant.saved.listing import listed
from assistant.storage.interface import Storage
from assistant.web.form import Form
from assistant.web.lobby import pages_of
from assistant.web.visit import File, Reply, game_id
from assistant.words.language import _

LARGEST_UPLOAD = LARGEST_BACKUP
_ENDINGS = re.compile(rf"(?i)(\.({'|'.join(GAMES)}|txt|csv|tsv|xlsx|json))+$")
_WEB_PAGE = re.compile(rb"(?i)\s*<(!doctype html|html)")
_PICTURE_OR_PDF = re.compile(rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0\0\0.ftyp|%PDF-")


def backup_file(storage: Storage) -> File:
    return File(f"{'-'.join(GAMES)}-{datetime.date.today()}.zip", "application/zip", back_up(storage).data)


def check_no_secrets(storage: Storage) -> None:
    for game in GAMES:
        for entry in listed(storage, game, storage.saved_games(game)):
            if not entry.known.over:
                pages_of(game).play(storage, entry.name).check_no_secrets()


def open_file(storage: Storage, data: bytes, form: Form) -> Reply:
    """What a file is goes by its content, since chats and mail change names."""
    name = form.text("name")
    if len(data) > LARGEST_UPLOAD:
        raise too_large(LARGEST_UPLOAD)
    if name.lower().endswith(".zip") or _is_a_backup(data):
        return Reply(restore(storage, data).told())
    try:
        if not (game := _game_of(data, name)):
            _check_could_be_a_sheet(data)
            open_sheet = next(filter(None, (pages_of(game).open_sheet for game in GAMES)))
            return open_sheet(storage, data, _ENDINGS.sub("", name), form)
    except Refusal as refusal:
        place = _("{file}, line {line}", file=name, line=refusal.line) if refusal.line else name
        return Reply([place, str(refusal)], refused=True)
    arrival = Arrivals(storage, [game]).take(game, _ENDINGS.sub("", name), data)
    said = _("The game is saved with the others.") if arrival.is_new else _("You already have this game.")
    return Reply([said], go=f"{game_id(arrival.name)}/")


def _is_a_backup(data: bytes) -> bool:
    """A workbook is a zip too, and lists the kinds of its parts."""
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return not {"[Content_Types].xml", "mimetype"} & set(archive.namelist())
    return False


def _game_of(data: bytes, name: str) -> str | None:
    """None if it is no journal, and is not named as one."""
    try:
        if len(data) > LARGEST_JOURNAL:
            raise too_large(LARGEST_JOURNAL)
        return game_named(meaningful(split_lines(decode(data))))
    except Refusal:
        if any(name.lower().removesuffix(".txt").endswith(f".{game}") for game in GAMES):
            raise
        return None


def _check_could_be_a_sheet(data: bytes) -> None:
    """What is likely to be picked by mistake is named, since advice on headings or encodings would mislead."""
    if _WEB_PAGE.match(data):
        raise Refusal("This is a page to read, such as a review. Open it in a browser, or ask for the game itself.")
    if _PICTURE_OR_PDF.match(data):
        raise Refusal("This is a picture or a PDF. Only a game, a spreadsheet or a backup can be opened here.")
