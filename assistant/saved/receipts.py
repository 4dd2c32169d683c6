"""What came of the games that arrived, as sentences."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from assistant.games import title
from assistant.journal.refusal import Refusal
from assistant.saved.arrivals import Arrival
from assistant.saved.doubles import logged_twice
from assistant.saved.imports import Batch, Found
from assistant.saved.keeping import play_of
from assistant.saved.listing import Listed, listed, listed_afresh
from assistant.saved.meeting import Fate
from assistant.season.people import people_or_none
from assistant.storage.interface import Storage
from assistant.words.figures import day
from assistant.words.language import _, ngettext

MOST_NAMED = 5


class Received(NamedTuple):
    said: Sequence[str]
    arrivals: Sequence[Arrival] = ()
    game: Arrival | None = None
    """If one game was sent, alone."""
    deleted_elsewhere: Sequence[str] = ()
    """The names of the saved games that its sender has deleted."""
    refused: Sequence[Refusal] = ()
    """Of games that could not be read, where others could."""
    tournament: str = ""
    """The name of the one that they are results of."""
    warnings: Sequence[str] = ()

    @property
    def in_question(self) -> set[str]:
        """The names of the saved games about which something is to be chosen."""
        return {*self.deleted_elsewhere, *(each.name for each in self.arrivals if each.fate is Fate.UNDECIDED)}


def of_games(storage: Storage, arrivals: Sequence[Arrival]) -> Received:
    if len(arrivals) == 1:
        return Received(of_one(storage, arrivals[0]), arrivals, arrivals[0])
    new = ngettext("{n} new game is saved.", "{n} new games are saved.", count(arrivals, Fate.NEW))
    return Received([new, *of_the_others(storage, arrivals)], arrivals)


def count(arrivals: Sequence[Arrival], *fates: Fate) -> int:
    return sum(each.fate in fates for each in arrivals)


def of_one(storage: Storage, arrival: Arrival) -> list[str]:
    sentences = {
        Fate.NEW: _("The game is saved with the others."),
        Fate.KNOWN: _("You already have this game."),
        Fate.COMPLETED: _("You already have this game. It got its date, name or event from this copy."),
        Fate.OLDER: _("You already have a later copy of this game, which stays."),
        Fate.REPLACED: _("Your game is brought up to date. The earlier copy is in the deleted games."),
        Fate.UNDECIDED: _("You have this game too, and both copies have changed."),
        Fate.DELETED: _("You have deleted this game, so it stays in the deleted games."),
    }
    if (
        arrival.fate is Fate.REPLACED
        and (now := listed_afresh(storage, arrival.game, [arrival.name])[0].state) != arrival.was
    ):
        return [sentences[arrival.fate], _("Now: {entry}", entry=now), _("Before: {entry}", entry=arrival.was)]
    return [sentences[arrival.fate], *(_as_another_log(storage, arrival) if arrival.fate is Fate.NEW else ())]


def _as_another_log(storage: Storage, arrival: Arrival) -> list[str]:
    saved = listed(storage, arrival.game, storage.saved_games(arrival.game))
    is_one = arrival.name in logged_twice(storage, people_or_none(storage), saved)
    return [_("You have another player's notes of this game too. Both are kept, and it counts once.")] * is_one


def of_the_others(storage: Storage, arrivals: Sequence[Arrival]) -> list[str]:
    """Of those that are not new."""
    n = Counter(each.fate for each in arrivals)
    known, replaced = n[Fate.KNOWN] + n[Fate.COMPLETED], [each for each in arrivals if each.fate is Fate.REPLACED]
    lines = [
        (known, ngettext("{n} was already here.", "{n} were already here.", known)),
        (
            n[Fate.COMPLETED],
            ngettext(
                "{n} saved game got its date or event from this file.",
                "{n} saved games got their date or event from this file.",
                n[Fate.COMPLETED],
            ),
        ),
        (
            n[Fate.OLDER],
            ngettext(
                "{n} is older than yours, and is skipped.", "{n} are older than yours, and are skipped.", n[Fate.OLDER]
            ),
        ),
        (
            len(replaced),
            ngettext(
                "{n} is brought up to date, and its earlier copy is in the deleted games: {games}.",
                "{n} are brought up to date, and their earlier copies are in the deleted games: {games}.",
                len(replaced),
                games=_first_few(storage, replaced),
            ),
        ),
        (n[Fate.UNDECIDED], ngettext("{n} differs from yours.", "{n} differ from yours.", n[Fate.UNDECIDED])),
        (
            n[Fate.DELETED],
            ngettext("{n} that you deleted stays deleted.", "{n} that you deleted stay deleted.", n[Fate.DELETED]),
        ),
    ]
    return [line for games, line in lines if games]


def _first_few(storage: Storage, arrivals: Sequence[Arrival]) -> str:
    named = [listed_afresh(storage, each.game, [each.name])[0].told for each in arrivals[:MOST_NAMED]]
    return " · ".join(named + ["…"] * (len(arrivals) > MOST_NAMED))


def take_up(storage: Storage, arrival: Arrival) -> bool:
    """Make it the current game, unless another is in progress here. True if it is current now."""
    if arrival.fate is Fate.DELETED:
        return False
    if (current := storage.current(arrival.game)) and not storage.is_current(arrival.game, arrival.name):
        with suppress(Refusal):
            if not play_of(arrival.game)(storage, current).over:
                return False
    with suppress(Refusal):
        storage.choose(arrival.game, arrival.name)
    return storage.is_current(arrival.game, arrival.name)


def of_an_import(
    storage: Storage, batches: Sequence[Batch], arrivals: Sequence[Sequence[Arrival]], *, was_shown: bool
) -> Received:
    """The counts. Unless all was shown before, then what was not read, what is doubtful, and each new game in short."""
    every = [
        (found, arrival)
        for batch, own in zip(batches, arrivals, strict=True)
        for found, arrival in zip(batch.games, own, strict=True)
    ]
    taken, refused = [arrival for _found, arrival in every], [refusal for batch in batches for refusal in batch.refused]
    remarks = [remark for batch in batches for remark in batch.remarks]
    if len(every) == 1 and not refused:
        [(found, arrival)] = every
        return Received(
            [*(found.remarks or [in_short(found)]), *remarks] if arrival.fate is Fate.NEW else of_one(storage, arrival),
            taken,
            arrival,
        )
    new = [found for found, arrival in every if arrival.fate in (Fate.NEW, Fate.REPLACED)]
    said = [
        ngettext("{n} game imported.", "{n} games imported.", count(taken, Fate.NEW)),
        *of_the_others(storage, taken),
    ]
    if was_shown:
        return Received(said, taken, refused=refused)
    if undated := sum(not found.seen.date for found in new):
        said.append(ngettext("{n} has no date.", "{n} have no date.", undated))
    doubts = [_("{title}: {summary}", title=found.place, summary=line) for found in new for line in found.remarks]
    said += [*remarks, *doubts, *map(in_short, new)]
    return Received(said, taken, refused=refused)


def in_short(found: Found) -> str:
    """Its date, its players with their points, and who won."""
    seen = found.seen
    best_first = sorted(zip(seen.players, seen.totals or [0] * len(seen.players), strict=True), key=lambda own: -own[1])
    players = [f"{player} {total}" if not set(seen.totals) <= {0, 1} else player for player, total in best_first]
    entry = Listed(found.game, "", seen, "")
    when = day(entry.date) if entry.date else _("No date")
    return " · ".join([f"{title(found.game)}, {when}" if found.is_logged else when, ", ".join(players), entry.state])


def not_imported(count: int) -> str:
    return ngettext(
        "{n} game could not be read. Mend it and import the file again: no game is added twice.",
        "{n} games could not be read. Mend them and import the file again: no game is added twice.",
        count,
    )


def what_would_happen(fate: Fate) -> str:
    """Nothing is said of a new game."""
    return {
        Fate.NEW: "",
        Fate.REPLACED: _("It brings a saved game up to date."),
        Fate.UNDECIDED: _("It differs from a saved game. You will be asked."),
        Fate.DELETED: _("You have deleted it, and it stays deleted."),
    }.get(fate, _("You already have this game."))
