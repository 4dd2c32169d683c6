"""What the saved games tell of the people at this table."""

from collections.abc import Sequence
from contextlib import suppress

from assistant.cluedo.journal import load
from assistant.cluedo.reading.reading import Regulars
from assistant.cluedo.reading.regulars import regular, styles_shown
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.summary import details
from assistant.journal.encoding import decode_our_own
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal
from assistant.saved.remembered import digest_of, remember, remembered
from assistant.season.season import Played, Selected, Selection
from assistant.storage.interface import Storage

STYLES_NOTE = "cluedo-styles"
MOST_GAMES = 6
"""Of each player. They say enough, and each has to be solved once while the table waits."""
MOST_REMEMBERED = 200


def regulars_at(setup: Setup, storage: Storage, journal: str) -> Regulars:
    """From their latest games before this one in which their cards were revealed. No fault there stops this game."""
    try:
        season = Selected("cluedo", storage, Selection(), None)
    except Refusal:
        return {}
    earlier, styles = _before(journal, setup, season.played, storage), _Styles(storage)
    found = {}
    for player in set(setup.players) - {setup.me}:
        person = fold(season.roster.person(player))
        seats = [
            (played.journal, name)
            for played in earlier
            for name in details(played.summary).revealed
            if name in played.people and fold(played.people[name]) == person
        ]
        if games := [shown for game, name in seats[-MOST_GAMES:] if (shown := styles.of(game).get(name))]:
            found[player] = regular(games)
    styles.keep()
    return found


def _before(journal: str, setup: Setup, played: Sequence[Played], storage: Storage) -> Sequence[Played]:
    """A review must go by the same games as the advice did, whatever has been played since."""
    this = storage.identity(journal)
    place = next((index for index, each in enumerate(played) if storage.identity(each.journal) == this), None)
    if place is not None and played[place].date:
        return played[:place]
    others = [each for index, each in enumerate(played) if index != place]
    return [each for each in others if not (setup.date and each.date and each.date > setup.date)]


class _Styles:
    def __init__(self, storage: Storage) -> None:
        self.storage, self.known, self.has_grown = storage, remembered(storage, STYLES_NOTE), False

    def of(self, journal: str) -> dict[str, list[float]]:
        with suppress(Refusal):
            key = digest_of(data := self.storage.read(journal))
            if key not in self.known:
                self.known[key], self.has_grown = styles_shown(load(decode_our_own(data))), True
            return dict(self.known[key])
        return {}

    def keep(self) -> None:
        if self.has_grown:
            remember(self.storage, STYLES_NOTE, dict(list(self.known.items())[-MOST_REMEMBERED:]))
