"""The lobby's ways out and in: the backup, an evening's games, and whatever a player opens, scans or pastes."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from assistant.games import GAMES, title
from assistant.journal.refusal import Refusal, too_large
from assistant.saved import sending
from assistant.saved.backup import back_up
from assistant.saved.keeping import play_of
from assistant.saved.listing import listed
from assistant.saved.meeting import Fate
from assistant.saved.receipts import Received, take_up
from assistant.saved.receiving import LARGEST_FILE, games_in, receive_file, receive_text
from assistant.storage.interface import Storage
from assistant.storage.memory import Memory
from assistant.web.form import Form
from assistant.web.import_pages import Imports
from assistant.web.season_pages import SEASONS
from assistant.web.tournament_pages import address
from assistant.web.visit import File, Page, Reply, game_id
from assistant.words.language import _

LARGEST_UPLOAD = LARGEST_FILE
MOST_IN_SIGHT = 6
MOST_PREVIEWED = 10


def backup_file(storage: Storage) -> File:
    return File(f"{'-'.join(GAMES)}-{datetime.date.today()}.zip", "application/zip", back_up(storage).data)


def check_no_secrets(storage: Storage) -> None:
    for game in GAMES:
        for entry in listed(storage, game, storage.saved_games(game)):
            if not entry.known.over:
                play_of(game)(storage, entry.name).check_no_secrets()


def games_file(storage: Storage, form: Form) -> File:
    date, event = form.date("on"), form.text("event")
    data = sending.as_one_file(storage, sending.games_of(storage, date, event))
    return File(sending.file_name(date, event), "text/plain", data)


def link_page(storage: Storage, form: Form) -> Page:
    """What a link holds. Nothing is saved before a tap: the link may have opened outside the app that has the games."""
    code, shelf, postcards = form.whole("code"), Memory(), []
    for sent in games_in(code)[:MOST_PREVIEWED]:
        play = play_of(sent.game)(shelf, shelf.create_titled(sent.game, "", sent.data))
        postcards.append(_("Needs mending") if play.journal.fault else play.postcard().text())
        shelf.remove(play.name)
    return Page("link", {"code": code, "postcards": postcards})


VIEWS: dict[str, Callable[[Storage, Form], Page | File]] = {
    "games-file": games_file,
    "link": link_page,
    "scan": lambda storage, form: Page("scan", {"t": form.text("t")}),
    "paste": lambda storage, form: Page("paste", {"t": form.text("t")}),
}


def open_upload(storage: Storage, upload: bytes, form: Form, imports: Imports) -> Reply:
    """Text that was scanned or pasted, or else files. One that is refused keeps no other from being opened."""
    if len(upload) > LARGEST_UPLOAD:
        raise too_large(LARGEST_UPLOAD)
    if form.text("pasted"):
        pasted = receive_text(storage, upload.decode(errors="replace"))
        return reply_to(storage, [pasted], pasted.said)
    to_import = []
    files, opened, said, refusals = list(_files_in(upload, form)), [], list[str](), list[str]()
    for name, data in files:
        try:
            received = receive_file(storage, name, data)
        except Refusal as refusal:
            place = _("{file}, line {line}", file=name, line=refusal.line) if refusal.line else name
            refusals += [_("{title}: {summary}", title=place, summary=refusal)] if files[1:] else [place, str(refusal)]
            continue
        if not received:
            to_import.append((name, data))
            continue
        opened.append(received)
        first, *others = received.said
        said += [_("{title}: {summary}", title=name, summary=first) if files[1:] else first, *others]
    if to_import:
        return Reply([*refusals, *said], go=imports.open(to_import), keeps_this_page=True, in_sight=MOST_IN_SIGHT)
    if not opened:
        return Reply(refusals, refused=True)
    return replace(reply_to(storage, opened, [*refusals, *said], is_whole=not refusals), keeps_this_page=True)


def _files_in(upload: bytes, form: Form) -> Iterator[tuple[str, bytes]]:
    """They come one after the other, with the place at which each but the first starts."""
    starts = [0, *(int(start) for start in form.texts("start") if start.isdecimal() and len(start) < 10)]
    for name, start, end in zip(form.texts("name") or [""], starts, [*starts[1:], len(upload)], strict=False):
        yield name, upload[start:end]


def reply_to(storage: Storage, opened: Sequence[Received], said: Sequence[str], *, is_whole: bool = True) -> Reply:
    if any(received.in_question for received in opened):
        return Reply(said, go="copies", in_sight=MOST_IN_SIGHT)
    if tournament := next((received.tournament for received in opened if received.tournament), None):
        # Its page shows the warnings itself.
        return Reply(said, go=address(tournament), in_sight=MOST_IN_SIGHT, warns=not is_whole)
    if warnings := [line for received in opened for line in received.warnings]:
        return Reply([*warnings, *said], go="./", in_sight=MOST_IN_SIGHT, warns=True)
    if is_whole and not opened[1:] and (arrival := opened[0].game):
        take_up(storage, arrival)
        return Reply(said, go="deleted" if arrival.fate is Fate.DELETED else f"{game_id(arrival.name)}/")
    games = {arrival.game for received in opened for arrival in received.arrivals}
    links = [(_("{game} ranking", game=title(game)), view) for view, game in SEASONS.items() if game in games]
    return Reply(said, go="./", links=links, in_sight=MOST_IN_SIGHT, warns=not is_whole)
