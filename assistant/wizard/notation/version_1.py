"""How a stored `wizard 1` journal names its variants. Nothing else knows that there were once fewer."""

from assistant.journal.names import fold

_SHORT_FOR = {
    **dict.fromkeys(("a", "an", "ann", "h"), "hidden-bids"),
    **dict.fromkeys(("l", "ma"), "free-first-round"),
    **dict.fromkeys(("o", "on", "one"), "plus-minus-one"),
    "co": "unchecked",
}
"""The starts of names that several variants share today, and what a line that was written by hand meant by them."""


def as_stored(variant: str) -> str:
    return _SHORT_FOR.get(fold(variant), variant)
