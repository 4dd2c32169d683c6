"""`assistant receive`, `restore`, `send` and `tidy`: games from elsewhere, and the copies that they bring."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.common import write_output
from assistant.cli.options import Keep, Replace, day_typed
from assistant.cli.output import refuse, say, warn
from assistant.games import GAMES
from assistant.journal.refusal import Refusal, located
from assistant.storage.disk import read_bytes
from assistant.storage.files import Files
from assistant.storage.interface import DELETED
from assistant.words.language import _, ngettext

if TYPE_CHECKING:
    from assistant.saved.receipts import Received

# No file has a longer name.
LONGEST_NAME = 255


def receive(
    sent: Annotated[list[str], typer.Argument(metavar="CODE|LINK|FILE...", help=_("With -, what is piped in."))],
    replace: Replace = False,
    keep: Keep = False,
) -> None:
    from assistant.cli.questions import answer_given, settle
    from assistant.saved.receipts import take_up

    files, given, has_failed = Files(), answer_given(replace=replace, keep=keep), False
    to_import: list[tuple[str, bytes]] = []
    for each in _rejoined(sent):
        try:
            received = _received(files, each, to_import)
        except Refusal as refusal:
            refuse(refusal)
            has_failed = True
            continue
        if received:
            say(*received.said)
            warn(*received.warnings)
            settle(files, received.in_question, given)
        if received and (arrival := received.game):
            _say_where(arrival.game, arrival.name, is_current=take_up(files, arrival))
    if to_import:
        importing = next(name for game in GAMES if find_spec(name := f"assistant.cli.{game}.importing"))
        has_failed |= not import_module(importing).import_as_they_are(to_import, given)
    if has_failed:
        raise typer.Exit(1)


def _rejoined(sent: Sequence[str]) -> list[str]:
    """A shell takes a pasted message apart into its words."""
    from assistant.saved.codes import holds_a_code

    words = [each for each in sent if each != "-" and not os.path.lexists(each)]
    if not holds_a_code(" ".join(words)) or all(map(holds_a_code, words)):
        return list(sent)
    return [" ".join(words), *(each for each in sent if each not in words)]


def _received(files: Files, sent: str, to_import: list[tuple[str, bytes]]) -> "Received | None":
    """The files of other programs are put aside, since some belong together."""
    from assistant.saved.codes import holds_a_code
    from assistant.saved.receiving import LARGEST_FILE, receive_file, receive_text

    is_text = holds_a_code(sent) or "://" in sent or len(Path(sent).name) > LONGEST_NAME
    if is_text and not os.path.lexists(sent):
        return receive_text(files, sent)
    with located(file=sent):
        data = sys.stdin.buffer.read(LARGEST_FILE + 1) if sent == "-" else read_bytes(Path(sent), LARGEST_FILE)
        title = "" if sent == "-" else Path(sent).name
        if not (received := receive_file(files, title, data)):
            to_import.append((sent, data))
        return received


def _say_where(game: str, name: str, *, is_current: bool) -> None:
    if is_current:
        say(_("The current {game} game is {path}", game=game, path=name))
    elif name.endswith(DELETED):
        say(_('Bring one back with "assistant games --deleted N".'))
    else:
        say(name, _('Your game in progress stays the current one. Pick another with "assistant games".'))


def restore(
    file: Annotated[Path, typer.Argument(readable=False, help=_("The zip file."))],
    replace: Replace = False,
    keep: Keep = False,
) -> None:
    from assistant.cli.questions import answer_given, settle
    from assistant.saved.backup import LARGEST_BACKUP, restore

    files, given = Files(), answer_given(replace=replace, keep=keep)
    with located(file=file):
        received = restore(files, read_bytes(file, LARGEST_BACKUP))
    say(*received.said)
    settle(files, received.in_question, given)


def send(
    file: Annotated[Path, typer.Argument(help=_("The text file to write."))],
    on: Annotated[str | None, typer.Option(metavar="DATE", help=_("The evening; by default the latest."))] = None,
    event: Annotated[str, typer.Option(metavar="NAME", help=_("Only the games of this event."))] = "",
) -> None:
    from assistant.saved.sending import as_one_file, games_of

    files, date = Files(), day_typed(on)
    if not date and not event:
        date = max((entry.date for entry in games_of(files) if entry.date), default=None)
    games = games_of(files, date, event)
    write_output(file, as_one_file(files, games))
    say(ngettext("It holds {n} game:", "It holds {n} games:", len(games)))
    say(*(f"  {entry.told}: {entry.state}" for entry in games))


def tidy(replace: Replace = False, keep: Keep = False) -> None:
    from assistant.cli.questions import answer_given, settle

    if not settle(Files(), None, answer_given(replace=replace, keep=keep)):
        say(_("No game is saved twice, and nothing is left to choose."))
