"""Damaged input for the parsers' tests. It is seeded; FUZZ=20 in the environment makes twenty times as much."""

import os
import re
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st

from assistant.journal.refusal import Refusal
from assistant.words.language import speaking

FOLDERS = [Path(__file__).parents[1] / name for name in ("version_1", "kept/journals")]
JOURNALS = {
    path.name: path.read_text(encoding="utf-8")
    for folder in FOLDERS
    for path in sorted(folder.iterdir())
    if path.suffix != ".json"
}
ODD = [
    "",
    " ",
    ",",
    ":",
    ";",
    "#",
    "\n",
    "-",
    "?",
    "=",
    "0",
    "-1",
    "99999",
    "9" * 5000,
    "²",
    "٣",
    "\0",
    '"',
    "@9",
    "Total",
]


FUZZ = int(os.environ.get("FUZZ", "1"))


def examples(count):
    return settings(max_examples=count * FUZZ)


def journals_of(game):
    return [text for name, text in JOURNALS.items() if name.endswith(game)]


@st.composite
def mangled(draw, texts):
    """One of the texts, with a few of its words replaced by others of them, or by something odd."""
    words = re.findall(r"\w+|\W", draw(st.sampled_from(texts)))
    for _ in range(draw(st.integers(1, 3))):
        words[draw(st.integers(0, len(words) - 1))] = draw(
            st.sampled_from(words) | st.sampled_from(ODD) | st.text(max_size=3)
        )
    return "".join(words)


def result_or_refusal(read, *arguments):
    try:
        return read(*arguments)
    except Refusal as refusal:
        with speaking("fr"):
            assert str(refusal)
        return None
