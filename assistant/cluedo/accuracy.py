"""My accuracy in finished games. Each takes a whole review, so it is remembered."""

from collections.abc import Sequence
from contextlib import suppress

from assistant.cluedo.play import CluedoPlay
from assistant.journal.refusal import Refusal
from assistant.remembering import digest_of, remember, remembered
from assistant.storage.interface import Storage

NOTE = "glances/cluedo-accuracy"
MOST_REMEMBERED = 1000


def accuracies(storage: Storage, journals: Sequence[str], most_reviews: int) -> dict[str, float | None]:
    """None for a game without a real choice. Past so many new reviews, the first journals are left out."""
    known, found, reviews = remembered(storage, NOTE), {}, 0
    for journal in reversed(journals):
        with suppress(Refusal):
            key = digest_of(storage.read(journal))
            if key not in known and reviews < most_reviews:
                known[key], reviews = _accuracy(storage, journal), reviews + 1
            if key in known:
                found[journal] = known[key]
    if reviews:
        remember(storage, NOTE, dict(list(known.items())[-MOST_REMEMBERED:]))
    return found


def _accuracy(storage: Storage, journal: str) -> float | None:
    try:
        return CluedoPlay(storage, journal).review().accuracy
    except Refusal:
        return None
