"""Simulated players who follow the assistant."""

from dataclasses import replace

from assistant.cluedo.advice.adviser import Advice, Strategy, advise_with
from assistant.cluedo.advice.showing import which_to_show
from assistant.cluedo.reading.reading import WayToRead, read
from assistant.cluedo.reading.styles import STRANGERS
from assistant.cluedo.rules.board import Place
from assistant.cluedo.rules.deck import Card, Triple
from assistant.cluedo.rules.reach import Reach
from assistant.cluedo.solve.findings import deduce
from benchmarks.players import Logic, Player

NO_RISK_BELOW = 0.12
USUAL = Strategy()
PLAIN = Strategy(room_doubt=0, reading=WayToRead(STRANGERS._replace(keen=0), trust=1))
PLAINS_MARGIN = 0.05


def quick(deals: int | None, strategy: Strategy = USUAL) -> Strategy:
    return replace(strategy, reading=strategy.reading._replace(deals=deals))


class Adviser(Logic):
    """Does what `advise` and `answer` say."""

    strategy = Strategy()

    def move(self, roll: int) -> Place:
        """It chooses between the dice and a sure room before it sees the roll."""
        self.advice = advise_with(self.strategy, self.game)
        move = self.advice.route.move
        if move.how == "roll":
            [move] = [move for rolls, move in self.advice.route.by_roll if roll in rolls]
            return Place(move.room, max(0, self.game.setup.board.steps_from(self.game.my_place)[move.room] - roll))
        return Place(move.room)

    def ask(self, room: Card | None = None) -> Triple:
        return (self.advice.by_room[room] if room else advise_with(self.strategy, self.game).recommended).cards

    def accusation(self, *, has_asked: bool) -> Triple | None:
        findings = deduce(self.game)
        if findings.solved:
            return findings.solutions[0].cards
        # Weighing every question is slow, and at lower odds the advice is to wait.
        if has_asked and read(findings, way=self.strategy.reading).solutions[0].odds > NO_RISK_BELOW:
            return self.at_a_risk(advise_with(self.strategy, self.game))
        return None

    def at_a_risk(self, advice: Advice) -> Triple | None:
        self.stated = advice.guess.odds if advice.accuse_now else None
        return advice.guess.cards if advice.accuse_now else None

    def show(self, asker: str, cards: Triple) -> Card:
        held = [card for card in cards if card in self.hand]
        return (which_to_show(self.game, asker, cards).card if len(held) > 1 else None) or held[0]


class Plain(Adviser):
    """It expects no keen player, trusts its reading fully, and accuses once that looks a little better than waiting."""

    def at_a_risk(self, advice: Advice) -> Triple | None:
        prospects = advice.prospects
        return advice.guess.cards if prospects.now > prospects.by_waiting(self.strategy) + PLAINS_MARGIN else None


class Walker(Adviser):
    """Walks like the simple players. It asks and accuses as advised, so it differs in nothing but where it goes."""

    move = Player.move

    def ask(self, room: Card | None = None) -> Triple:
        return advise_with(self.strategy, self.game, Reach([room] if room else [])).recommended.cards
