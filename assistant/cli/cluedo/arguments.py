"""Players, cards and editions, as the commands and the prompt take them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from assistant.cluedo.notation.header import LARGEST_EDITION, read_edition
from assistant.cluedo.notation.readers import Reader
from assistant.cluedo.rules.deck import EDITIONS, UNHEARD, Card, Deck, Triple, find_edition
from assistant.cluedo.rules.setup import Setup
from assistant.journal.encoding import decode
from assistant.journal.lines import items
from assistant.journal.refusal import located
from assistant.storage.disk import read_bytes
from assistant.words.language import _

Player = Annotated[str, typer.Argument(help=_("Who speaks."))]
ThreeCards = Annotated[list[str], typer.Argument(help=_("A suspect, a weapon and a room, in any order."))]


def triple(setup: Setup, cards: Sequence[str]) -> Triple:
    """Three arguments are three cards; otherwise names with spaces were typed without quotes."""
    return setup.deck.triple(cards if len(cards) == 3 else items(" ".join(cards)))


def heard(setup: Setup, cards: Sequence[str]) -> tuple[Card, ...]:
    """Like `triple`, with "?" for a card that was not caught."""
    text = ", ".join(cards) if len(cards) == 3 else " ".join(cards)
    return Reader(setup).heard(text) if UNHEARD in text else triple(setup, cards)


def open_edition(name: str) -> Deck:
    """An edition by its name, or from a file."""
    path = Path(name)
    if name in EDITIONS or not (path.suffix or len(path.parts) > 1 or path.is_file()):
        return find_edition(name)
    with located(file=path):
        return read_edition(decode(read_bytes(path, LARGEST_EDITION)))
