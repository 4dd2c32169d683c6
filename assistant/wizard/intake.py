"""A spreadsheet's games on their way in, each with what it is known by."""

from collections import Counter
from collections.abc import Sequence

from assistant.journal.encoding import encode
from assistant.journal.names import fold
from assistant.journal.stamp import Stamp, with_stamp
from assistant.saved import arrivals
from assistant.saved.arrivals import Arrival
from assistant.saved.meeting import Arriving
from assistant.storage.interface import Storage
from assistant.wizard.sheets.infer.importing import Imported
from assistant.wizard.summary import IMPORTED, scores_of


def take_in(storage: Storage, games: Sequence[Imported], file_title: str) -> list[Arrival]:
    """One game is stored under the name of the file, and several under their dates.

    Every phone that imports the sheet gives a game the same identity, and two games with one result get two.
    """
    times, together = Counter[tuple[str, str]](), []
    for found in games:
        game, scores = found.game, scores_of(found.game)
        times[known_by := (scores, "" if game.date else fold(game.event))] += 1
        written, _space, exported = found.identity.partition(" ")
        stamp = Stamp.read(written) if Stamp.read(written).identity else Stamp.named_after(*known_by, times[known_by])
        lines = with_stamp([found.lines[0], IMPORTED + scores, *found.lines[1:]], stamp)
        title = str(game.date or f"{file_title} {found.tab}") if games[1:] else file_title
        together.append(Arriving("wizard", title, encode(lines), file_title, exported))
    return list(arrivals.take_in(storage, together))


def as_a_file_of_its_own(found: Imported) -> list[str]:
    """It is not a new game, so its copies are to be known by what they hold."""
    return with_stamp(found.lines, Stamp.read(found.identity.partition(" ")[0]).or_that_of(found.lines))
