"""Names that may be one person's. They are only ever suggested."""

import re
from difflib import SequenceMatcher

from assistant.journal.names import fold

# As difflib measures it: "Marie" is 0.8 like "Maria", and "Max" 0.67 like "Mia".
ALIKE = 0.75
_PET_ENDING = re.compile(r"(ie|y|i|o|ou|ette|chen)$")


def look_alike(one: str, other: str) -> bool:
    """As Ann and Annie do; or Jean Paul and JP, Bob and Bob D, Kathy and Cathie."""
    if re.findall(r"\d+", one) != re.findall(r"\d+", other) and all(re.search(r"\d", name) for name in (one, other)):
        return False  # Player 1 and Player 2.
    short, long = sorted((_as_it_sounds(one), _as_it_sounds(other)), key=len)
    stem = _PET_ENDING.sub("", short)
    return (
        (len(short) > 1 and long.replace(" ", "").startswith(short.replace(" ", "")))
        or (len(stem) > 2 and long.startswith(stem))
        or (len(short) > 2 and long.endswith(short))
        or _initials(one) == fold(other).replace(" ", "")
        or _initials(other) == fold(one).replace(" ", "")
        or sorted(short) == sorted(long)
        or _is_a_slip_of(short, long)
    )


def _as_it_sounds(name: str) -> str:
    plain = fold(name).replace("ph", "f").replace("h", "").replace("y", "i").replace("k", "c")
    return re.sub(r"(.)\1+", r"\1", plain) or name


def _initials(name: str) -> str | None:
    words = fold(name).split()
    return "".join(word[0] for word in words) if len(words) > 1 else None


def _is_a_slip_of(short: str, long: str) -> bool:
    return short[0] == long[0] and SequenceMatcher(None, short, long).ratio() >= ALIKE
