"""A player and three cards, as commands take them."""

from collections.abc import Sequence
from typing import Annotated

import typer

from assistant.cluedo.rules.deck import Triple
from assistant.cluedo.rules.setup import Setup
from assistant.journal.lines import items
from assistant.language import _

Player = Annotated[str, typer.Argument(help=_("Who speaks."))]
ThreeCards = Annotated[list[str], typer.Argument(help=_("A suspect, a weapon and a room, in any order."))]


def triple(setup: Setup, cards: Sequence[str]) -> Triple:
    """Three arguments are three cards; otherwise names with spaces were typed without quotes."""
    return setup.deck.triple(cards if len(cards) == 3 else items(" ".join(cards)))
