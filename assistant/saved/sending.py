"""Several games as one file: a text with a code on each line, which every phone can share and every chat carry."""

import datetime
from collections.abc import Sequence

from assistant.games import GAMES
from assistant.journal.names import fold, tidy
from assistant.journal.refusal import Refusal, located
from assistant.saved.codes import MOST_CODES, code_of
from assistant.saved.doubles import Doubles
from assistant.saved.keeping import play_of
from assistant.saved.listing import Listed, listed
from assistant.saved.naming import safe_title
from assistant.season.people import people_or_none
from assistant.storage.interface import Storage
from assistant.words.language import ngettext


def games_of(storage: Storage, date: datetime.date | None = None, event: str = "") -> list[Listed]:
    """Of that day and of that event, as far as either is given; each once."""
    saved = [entry for game in GAMES for entry in listed(storage, game, storage.saved_games(game))]
    wanted = [e for e in saved if date in (None, e.date) and (not event or fold(tidy(event)) == fold(e.known.event))]
    return Doubles(storage, people_or_none(storage), wanted).counted


def file_name(date: datetime.date | None, event: str) -> str:
    return safe_title(" ".join(filter(None, [event, str(date or ""), "-".join(GAMES)]))) + ".txt"


def as_one_file(storage: Storage, games: Sequence[Listed]) -> bytes:
    """A game that is not over goes without the sender's cards, and without any secret bid."""
    if not games:
        raise Refusal("No game matches that.")
    if len(games) > MOST_CODES:
        raise Refusal("At most {count} games can be opened at once.", count=MOST_CODES)
    lines = [
        ngettext(
            "This file holds {n} game. Open it from the app's list of games.",
            "This file holds {n} games. Open it from the app's list of games.",
            len(games),
        )
    ]
    for entry in games:
        with located(file=entry.name):
            play = play_of(entry.game)(storage, entry.name)
            lines.append(code_of(play.to_send(with_my_cards=play.over).data))
    return "\n\n".join(lines).encode() + b"\n"
