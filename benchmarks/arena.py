"""The adviser against simple players, with or without a board.  python -m benchmarks.arena --help"""

import argparse
import json
import math
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, product
from typing import NamedTuple

import numpy as np

from assistant.cluedo.advice.adviser import Strategy
from assistant.cluedo.explain.grounds import grounds
from assistant.cluedo.rules.board import NO_BOARD, Place
from assistant.cluedo.rules.deck import ROOM, SUSPECT, Triple
from assistant.cluedo.rules.entries import Accusation, Entry, Note, Show, Stands, Suggestion
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.tables import Array
from benchmarks.heroes import Adviser, Walker
from benchmarks.players import MIXED, OPPONENTS, Player
from benchmarks.simulation import deal, seat

MOST_TURNS = 400
TUNING_SEEDS = 1_000_000
"""Constants are fitted on the seeds from here on, and figures are reported on those from 0."""

FORGETS = 0.1
STEPS_FROM_THE_START = 8
"""Each pawn starts so far from a room that is drawn at random."""

HEROES = {"adviser": Adviser, "walker": Walker}


class Match(NamedTuple):
    players: int = 4
    opponents: str = "logic"
    strategy: Strategy = Strategy()
    hero: str = "adviser"
    board: str = NO_BOARD
    forgetful: bool = False
    """One opponent forgets to show a card one time in ten. The hero has marked them, and checks before accusing."""


class Outcome(NamedTuple):
    won: bool = False
    accused_wrongly: bool = False


def opponent(kind: str, rng: random.Random) -> type[Player]:
    return OPPONENTS[rng.choice(list(OPPONENTS)) if kind == MIXED else kind]


class Table:
    """One game. The hero's seat goes round with the seed."""

    def __init__(self, match: Match, seed: int, hero: type[Player] | None = None) -> None:
        self.setup = setup = replace(seat(match.players), stated_board=match.board)
        self.hands, self.hero = deal(setup, random.Random(seed)), setup.players[seed % match.players]
        self.dice = random.Random(f"{seed} dice")
        kinds = {name: opponent(match.opponents, random.Random(f"{seed} {name} kind")) for name in setup.players}
        kinds[self.hero] = hero or HEROES[match.hero]
        self.winner: str | None = None
        self.seats = {
            name: kinds[name](
                replace(setup, me=name, stated_pawn=pawn), self.hands[name], random.Random(f"{seed} {name}")
            )
            for name, pawn in zip(setup.players, setup.deck.categories[SUSPECT], strict=False)
        }
        self.seats[self.hero].strategy = match.strategy
        self.match, self.child = match, self.dice.choice(setup.answering(self.hero)) if match.forgetful else None
        for player in self.seats.values():
            player.suspected = self.child
        if match.forgetful:
            self.seats[self.hero].mark_as_forgetful(self.child)
        for player in self.seats.values() if setup.board else ():
            start = Place(self.dice.choice(setup.deck.categories[ROOM]), STEPS_FROM_THE_START)
            player.log(Stands(player.name, start))

    def play(self, before_a_turn: Callable[[Player], None] = lambda _player: None) -> Outcome:
        for player in islice(cycle(self.seats.values()), MOST_TURNS):
            if player.name not in player.game.still_in:
                continue
            before_a_turn(player)
            if not (accused := self._turn(player)):
                continue
            is_right, is_hero = accused == self.hands[ENVELOPE], player.name == self.hero
            self.winner = player.name if is_right else None
            if is_right or is_hero:
                return Outcome(is_hero and is_right, not is_right)
            self._announce(Accusation(player.name, accused, right=False))
        return Outcome()

    def holders(self) -> Array:
        """The true deal, as one column of `Deals`."""
        owner_of = {card: self.setup.owners.index(owner) for owner, hand in self.hands.items() for card in hand}
        return np.array([[owner_of[card]] for card in self.setup.deck.cards], np.int8)

    def _turn(self, player: Player) -> Triple | None:
        """Gives the accusation that ends it, if any."""
        if accused := player.accusation(has_asked=False):
            return accused
        place = None
        if board := self.setup.board:
            place = player.move(sum(self.dice.randint(1, 6) for _ in range(board.dice)))
        if place and place.steps_left:
            player.log(Stands(player.name, place))
        else:
            cards = player.ask(place and place.room)
            self._announce(Suggestion(player.name, cards, self._shown(player.name, cards)))
        if player.name == self.hero and self.match.forgetful:
            self._ask_again(player)
        return player.accusation(has_asked=True)

    def _ask_again(self, player: Player) -> None:
        """Who is asked again looks properly, and the whole table hears it."""
        found = grounds(player.game)
        for name, cards in [look for look in found.check if look.player == self.child] if found else ():
            self._announce(Note(name, "has one of" if set(cards) & set(self.hands[name]) else "lacks", cards))

    def _shown(self, asker: str, cards: Triple) -> tuple[Show, ...]:
        for name in self.setup.answering(asker):
            if set(cards) & set(self.hands[name]) and not (name == self.child and self.dice.random() < FORGETS):
                return (Show(name, self.seats[name].show(asker, cards)),)
        return ()

    def _announce(self, entry: Entry) -> None:
        for listener in self.seats.values():
            listener.log(entry)


def play(match: Match, seed: int) -> Outcome:
    return Table(match, seed).play()


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    z = 1.96
    centre, spread = wins + z * z / 2, z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)


def share(times: int, games: int) -> str:
    low, high = wilson(times, games)
    return f"{times}/{games} = {times / games:.1%} (95%: {low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--players", type=int, nargs="+", default=[4])
    parser.add_argument("--against", choices=[*OPPONENTS, MIXED], nargs="+", default=[*OPPONENTS, MIXED])
    parser.add_argument("--hero", choices=HEROES, nargs="+", default=["adviser"])
    parser.add_argument("--board", choices=(NO_BOARD, "classic", "one-die"), default=NO_BOARD)
    parser.add_argument("--forgetful", action="store_true", help="seat a player who forgets")
    parser.add_argument("--seed", type=int, default=0, help=f"the first game's seed; tune from {TUNING_SEEDS} on")
    parser.add_argument("--strategy", type=json.loads, default={}, help='other weights, as in {"solves": 0}')
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor() as pool:
        for players, opponents, hero in product(options.players, options.against, options.hero):
            match = Match(players, opponents, Strategy(**options.strategy), hero, options.board, options.forgetful)
            wins, wrong = map(sum, zip(*pool.map(partial(play, match), seeds, chunksize=10), strict=True))
            print(
                f"{hero}, {players} players, against {opponents}: won {share(wins, len(seeds))};"
                f" accused wrongly {share(wrong, len(seeds))}",
                flush=True,
            )


if __name__ == "__main__":
    main()
