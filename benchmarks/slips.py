"""How often does a slip that nobody notices end in a wrong accusation?  python -m benchmarks.slips --help

I log a game of four through the real play, with nobody marked as forgetful, and take the steps that it shows. The
others never accuse and I take no risk, so that every game ends with my accusing the one solution that is left.
"""

import argparse
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from assistant.cluedo.advice.adviser import advise_with
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.board import NO_BOARD
from assistant.cluedo.rules.deck import Triple
from assistant.cluedo.rules.entries import Hand, Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.journal.refusal import Refusal
from assistant.play import offers
from assistant.storage.memory import Memory
from benchmarks.arena import MOST_TURNS, share
from benchmarks.heroes import quick
from benchmarks.players import Paper
from benchmarks.simulation import ask, deal, journal, seat, seen_by

SLIPS = ("overlooked", "mis-tapped", "answerer", "stuck")
RATE = 1 / 20
STRATEGY = quick(2000)


class Ending(NamedTuple):
    unchecked_is_wrong: bool
    """The solution that was left when I could first have accused."""
    is_wrong: bool


class Evening:
    def __init__(self, slip: str, seed: int) -> None:
        self.slip, self.rng = slip, random.Random(seed)
        self.setup = replace(seat(4), stated_board=NO_BOARD)
        self.me, self.hands = self.setup.as_me(), deal(self.setup, self.rng)
        self.others = {
            name: Paper(replace(self.setup, me=name), self.hands[name], self.rng)
            for name in self.setup.answering(self.me)
        }
        self.stuck = self.rng.choice(self.hands[self.rng.choice(list(self.others))]) if slip == "stuck" else None
        opening = journal(Game(self.setup, (Hand(self.me, self.hands[self.me]),)))
        self.play = CluedoPlay.create(Memory(), [*opening.splitlines(), f"board {NO_BOARD}"], "game").play

    def ending(self) -> Ending:
        left = []
        for asker in islice(cycle(self.setup.players), MOST_TURNS):
            if asker != self.me:
                self._ask(asker, self._question_of(self.others[asker]))
                continue
            left += self._solution()
            self._ask(asker, advise_with(STRATEGY, self.play.game).recommended.cards)
            left += self._solution()
            while (found := self.play.analysis.grounds()) and found.check:
                self._check()
            if accused := self._solution():
                return Ending(left[0] != self.hands[ENVELOPE], accused != [self.hands[ENVELOPE]])
        raise AssertionError("the game never came to one solution")

    def _solution(self) -> list[Triple]:
        return found.solutions if (found := self.play.analysis.grounds()) else []

    def _question_of(self, player: Paper) -> Triple:
        """Someone who does not accuse would otherwise ask the same for ever."""
        if player.accusation(has_asked=False):
            return tuple(map(self.rng.choice, self.setup.deck.categories))
        return player.ask()

    def _ask(self, asker: str, cards: Triple) -> None:
        slips = self.rng.random() < RATE
        in_sight = {name: [card for card in hand if card != self.stuck] for name, hand in self.hands.items()}
        turn = ask(self.setup, in_sight, asker, cards, self.rng)
        if slips and self.slip == "overlooked" and turn.shows and turn.shows[0].player != self.me:
            turn = ask(self.setup, in_sight | {turn.shows[0].player: ()}, asker, cards, self.rng)
        for listener in self.others.values():
            listener.log(turn)
        seen = seen_by(self.me, turn)
        if slips and (tapped := self._mis_entered(seen)) != seen:
            try:
                self.play.enter(tapped)
                return
            except Refusal:
                pass  # The refusal says to look at what was just tapped, and I do.
        self._with_the_first_repair(partial(self.play.enter, seen))

    def _mis_entered(self, turn: Suggestion) -> Suggestion:
        if self.slip == "mis-tapped":
            right = self.rng.choice(turn.cards)
            wrong = self.rng.choice([card for card in self.setup.deck.categories[right.category] if card != right])
            shows = tuple(show._replace(card=wrong) if show.card == right else show for show in turn.shows)
            return replace(turn, cards=tuple(wrong if card == right else card for card in turn.cards), shows=shows)
        if self.slip == "answerer" and turn.shows:
            [(right, card)] = turn.shows
            wrong = self.rng.choice([name for name in self.setup.answering(turn.asker) if name != right])
            return replace(turn, shows=(Show(wrong, card),))
        return turn

    def _check(self) -> None:
        """Everyone looks, and slips as often as on a turn. Whoever finds a card does not say which."""
        for look in map(self.play.analysis.look_of, self.setup.players):
            if (found := set(look.cards) & set(self.hands[look.player])) and self.rng.random() >= RATE:
                self.stuck = None if self.stuck in found else self.stuck
                self._with_the_first_repair(partial(self.play.own_up, look))
                return
        self.play.confirm(self.play.analysis.check())

    def _with_the_first_repair(self, change: Callable[[], object]) -> None:
        try:
            change()
        except Refusal as refusal:
            self.play.take(offers(refusal)[0])


def ending(slip: str, seed: int) -> Ending:
    return Evening(slip, seed).ending()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--slip", choices=SLIPS, nargs="+", default=SLIPS)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for slip in options.slip:
            unchecked, wrong = map(sum, zip(*pool.map(partial(ending, slip), range(options.games)), strict=True))
            print(f"{slip}: wrong without the check {share(unchecked, options.games)}", flush=True)
            print(f"{slip}: wrong after it {share(wrong, options.games)}", flush=True)


if __name__ == "__main__":
    main()
