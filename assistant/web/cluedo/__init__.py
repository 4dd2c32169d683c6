"""Cluedo on the page, and on paper."""

from collections.abc import Sequence

from assistant.cluedo.notation.kinds import numbered
from assistant.cluedo.rules.deck import Deck
from assistant.cluedo.rules.ways import WayToPlay
from assistant.cluedo.words import entries, game, grounds, review
from assistant.cluedo.words import tips as tip_words
from assistant.web.cluedo.replay import replay_of, staircase
from assistant.web.templating import offer_to_templates, render

offer_to_templates(
    cluedo=game,
    cluedo_entries=entries,
    cluedo_grounds=grounds,
    cluedo_review=review,
    cluedo_tips=tip_words,
    cluedo_ways=list(WayToPlay),
    cluedo_numbered=numbered,
    replay_of=replay_of,
    staircase=staircase,
)


def blank_grids(deck: Deck, players: Sequence[str], paper: str | None = None, *, codes: bool) -> str:
    """Without a paper size, the page fits both A4 and Letter. The cards' `codes` are for the prompt."""
    names = [*players, *[""] * (6 - len(players))]
    down = 2 if len(deck.cards) <= 30 else 1
    return render("cluedo/grids", deck=deck, names=names, paper=paper, codes=codes, down=down)
