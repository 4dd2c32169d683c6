"""How a stored `wizard 1` journal names its variants and its schedule. Nothing else knows that this has changed."""

from assistant.journal.names import fold
from assistant.wizard.rules.seating import TOURNAMENTS

STORED_TOURNAMENT = TOURNAMENTS[4]
"""In a journal, "schedule tournament" means these rounds, whatever the table."""

_SHORT_FOR = {
    **dict.fromkeys(("a", "an", "ann", "h"), "hidden-bids"),
    **dict.fromkeys(("l", "ma"), "free-first-round"),
    **dict.fromkeys(("o", "on", "one"), "plus-minus-one"),
    "co": "unchecked",
}
"""The starts of names that several variants share today, and what a line that was written by hand meant by them."""


def as_stored(variant: str) -> str:
    return _SHORT_FOR.get(fold(variant), variant)
