"""Revealing the hands after a game, one after the other. Each starts from what the grid knows."""

from assistant.cluedo.explain.clashes import fits, within_budget
from assistant.cluedo.paper import Paper
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.entries import Reveal
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.findings import Findings, certainties
from assistant.web.answers import saved
from assistant.web.cluedo.entries import CluedoVisit, cards_in
from assistant.web.visit import Page, Reply


def reveal_page(visit: CluedoVisit) -> Page:
    game, known = visit.play.game, _known(visit.play)
    owners, cards = game.setup.owners, game.setup.deck.cards
    owner = next(iter(visit.form.picks("owner", owners) or _still_hidden(game)), owners[1])
    places = {card: known.owner(card) for card in cards}
    places |= {card: reveal.owner for reveal in game.progress.revealed.values() for card in reveal.cards}
    held = [card for card in cards if places[card] == owner and card not in game.setup.face_up]
    values = {"owner": owner, "held": held, "elsewhere": [card for card in cards if places[card] not in (None, owner)]}
    return Page("cluedo/reveal", values | {"address": f"reveal?owner={owners.index(owner)}"})


def save_reveal(visit: CluedoVisit) -> Reply:
    play, setup = visit.play, visit.play.game.setup
    entry = Reveal(visit.form.pick("owner", setup.owners), cards_in(visit.form, setup))
    earlier = play.game.progress.revealed.get(entry.owner)
    outcome = play.correct(earlier.line, entry) if earlier else play.enter(entry)
    waiting = _still_hidden(play.game)
    return saved(visit, outcome, f"reveal?owner={setup.owners.index(waiting[0])}" if waiting else "./")


def _known(play: CluedoPlay) -> Findings | Paper:
    """With the hands that are revealed so far, unless those show that an answer was false."""
    if play.analysis.holds_back:
        return Paper(play.game)
    with within_budget():
        return certainties(more if fits(more := play.game.with_reveals_known()) else play.game)


def _still_hidden(game: Game) -> list[str]:
    setup = game.setup
    others = [player for player in setup.players if player != setup.me or not game.my_hand]
    return [owner for owner in (*others, *([] if game.winner else [ENVELOPE])) if owner not in game.progress.revealed]
