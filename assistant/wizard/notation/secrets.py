"""Secret bids in a journal that cannot be read, where nobody can tell which are due."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from assistant.journal.lines import first_word, meaningful
from assistant.journal.names import fold
from assistant.wizard.rules.variants import NAMES, VARIANTS, keep_secrets

_NO_BID = r"(?i)(wizard|date|schedule|round|tricks)[-\d ,;:]*|tricks (?!.*\bbid).*"
_TELLING_WORDS = {
    word
    for variant in VARIANTS.values()
    if variant.keeps_secrets
    for name in (variant.key, *variant.aliases)
    for word in (fold(name).replace(" ", ""), *fold(name).split())
    if word != "bids" and not word.startswith("annonce")
}
# How alike a mistyped word must be, as difflib measures it: "scrt" is 0.8 like "secret".
_ALIKE = 0.75


def may_hold_secrets(lines: Sequence[str]) -> bool:
    """Does any line seem to name a variant with secret bids, however it is mistyped?"""
    words = {word for line in meaningful(lines) if first_word(line.text)[0] != "players" for word in _words(line.text)}
    of_variants = {word for line in meaningful(lines) if _is_like_variants(line.text) for word in _words(line.text)}
    return any(keep_secrets(NAMES.matching(word)) for word in of_variants) or any(
        get_close_matches(word, _TELLING_WORDS, cutoff=_ALIKE) for word in words
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", fold(text))


def _is_like_variants(text: str) -> bool:
    keyword = first_word(text)[0]
    return keyword.startswith("var") or bool(get_close_matches(keyword, ["variants"], cutoff=_ALIKE))


def without_figures(text: str) -> str:
    return re.sub(r"\d+", "?", text)


def without_possible_bids(line: str) -> str:
    return line if all(re.fullmatch(_NO_BID, text) for _number, text in meaningful([line])) else without_figures(line)
