"""Opening what someone has sent. What it is goes by its content, since chats and mail change names."""

import io
import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress

from assistant.games import GAMES
from assistant.journal.encoding import decode_our_own
from assistant.journal.lines import LARGEST_JOURNAL, game_named, meaningful, split_lines
from assistant.journal.refusal import Refusal, too_large
from assistant.saved.arrivals import Arrival, take_in
from assistant.saved.backup import LARGEST_BACKUP, restore
from assistant.saved.codes import holds_a_code, journals_in
from assistant.saved.listing import listed_afresh
from assistant.saved.meeting import Arriving, Fate
from assistant.saved.receipts import Received, of_games
from assistant.season.tournament.arrivals import handed_in, not_a_table, take_in_a_tournament
from assistant.season.tournament.text import KIND, is_a_tournament
from assistant.storage.interface import Storage
from assistant.words.language import _

LARGEST_FILE = LARGEST_BACKUP
_ENDINGS = re.compile(rf"(?i)(\.({'|'.join(GAMES)}|txt|csv|tsv|xlsx|json))+$")
_WEB_PAGE = re.compile(rb"(?i)\s*<(!doctype html|html)")
_PICTURE_OR_PDF = re.compile(rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0\0\0.ftyp|%PDF-")


def receive_text(storage: Storage, text: str) -> Received:
    """A code, a link, or a message with any number of them."""
    if is_a_tournament(split_lines(text)):
        return Received([take_in_a_tournament(storage, "", text.encode(errors="replace"))])
    return _receive_games(storage, games_in(text))


def _receive_games(storage: Storage, games: Sequence[Arriving]) -> Received:
    arrivals = list(take_in(storage, games))
    received = of_games(storage, arrivals)
    if not (results := handed_in(storage, arrivals)):
        return _alone(storage, received, received.game) if received.game else received
    said = [*(received.said if arrivals[1:] else ()), *results.said]
    return Received(said, arrivals, tournament=results.tournament, warnings=results.doubts)


def _alone(storage: Storage, received: Received, game: Arrival) -> Received:
    """A scorer is told which table's code it was."""
    seen = listed_afresh(storage, game.game, [game.name])[0].known
    table = [" · ".join(filter(None, [seen.title, seen.event]))] if seen.is_a_table else []
    said = [_("Your game is brought up to date.")] if table and game.fate is Fate.REPLACED else received.said
    return received._replace(said=[*table, *said], warnings=not_a_table(storage, game))


def games_in(text: str) -> list[Arriving]:
    if not holds_a_code(text) and _game_of(data := text.encode(errors="replace"), ""):
        return [Arriving(_named_in(data), "", data)]  # A journal itself, pasted.
    return [Arriving(_named_in(data), "", data) for data in journals_in(text)]


def receive_file(storage: Storage, name: str, data: bytes) -> Received | None:
    """None for a file of another program, which is to be imported."""
    if len(data) > LARGEST_FILE:
        raise too_large(LARGEST_FILE)
    if name.lower().endswith(".zip") or _is_a_backup(data):
        return restore(storage, data)
    title = _ENDINGS.sub("", name)
    if game := _game_of(data, name):
        return _receive_games(storage, [Arriving(game, title, data)])
    if is_a_tournament(split_lines(text := _text_of(data))):
        return Received([take_in_a_tournament(storage, title.removesuffix(f".{KIND}"), data)])
    if holds_a_code(text):
        return receive_text(storage, text)
    _check_could_be_a_sheet(data)
    return None


def _is_a_backup(data: bytes) -> bool:
    """A workbook is a zip too, and lists the kinds of its parts."""
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return not any(
            name in ("[Content_Types].xml", "mimetype") or name.endswith(".iwa") for name in archive.namelist()
        )
    return False


def _named_in(journal: bytes) -> str:
    if len(journal) > LARGEST_JOURNAL:
        raise too_large(LARGEST_JOURNAL)
    return game_named(meaningful(split_lines(decode_our_own(journal))))


def _game_of(data: bytes, name: str) -> str | None:
    """None if it is no journal, and is not named as one."""
    try:
        return _named_in(data)
    except Refusal:
        if any(name.lower().removesuffix(".txt").endswith(f".{game}") for game in GAMES):
            raise
        return None


def _text_of(data: bytes) -> str:
    with suppress(Refusal):
        return decode_our_own(data)
    return ""


def _check_could_be_a_sheet(data: bytes) -> None:
    """What is likely to be picked by mistake is named, since advice on headings or encodings would mislead."""
    if _WEB_PAGE.match(data):
        raise Refusal("This is a page to read, such as a review. Open it in a browser, or ask for the game itself.")
    if _PICTURE_OR_PDF.match(data):
        raise Refusal("This is a picture or a PDF. Only a game, a spreadsheet or a backup can be opened here.")
