"""The adviser against simulated players, with or without a board.  python -m benchmarks.arena --help"""

import argparse
import json
import math
import random
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, pairwise, product
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from assistant.cluedo.advice.adviser import Strategy
from assistant.cluedo.explain.grounds import grounds
from assistant.cluedo.rules.board import NO_BOARD, Place
from assistant.cluedo.rules.deck import ROOM, SUSPECT, Triple
from assistant.cluedo.rules.entries import Accusation, Entry, Note, Show, Stands, Suggestion
from assistant.cluedo.rules.setup import ENVELOPE
from assistant.cluedo.solve.tables import Array
from benchmarks.heroes import PLAIN, Adviser, Plain, Walker, quick
from benchmarks.opponents import MIXED, OPPONENTS, SIMPLE
from benchmarks.players import Logic, Player
from benchmarks.simulation import deal, seat

MOST_TURNS = 400
TUNING_SEEDS = 1_000_000
"""Constants are fitted on the seeds from here on, and figures are reported on those from 0."""

FORGETS = 0.1
STEPS_FROM_THE_START = 8
"""Each pawn starts so far from a room that is drawn at random."""

HEROES = {"adviser": Adviser, "walker": Walker, "plain": Plain}
MOST_TURNS_COUNTED = 12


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
    stated: float | None = None
    """The estimate with which the hero accused at a risk."""


def opponent(kind: str, rng: random.Random) -> type[Player]:
    return OPPONENTS[rng.choice(list(SIMPLE)) if kind == MIXED else kind]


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
        for player in self.seats.values():
            player.strategy = (
                quick(match.strategy.reading.deals, PLAIN) if isinstance(player, Plain) else match.strategy
            )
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
            if not (accused := self.turn(player)):
                continue
            is_right, is_hero = accused == self.hands[ENVELOPE], player.name == self.hero
            self.winner = player.name if is_right else None
            if is_right or is_hero:
                return Outcome(is_hero and is_right, not is_right, player.stated if is_hero else None)
            self._announce(Accusation(player.name, accused, right=False))
        return Outcome()

    def holders(self) -> Array:
        """The true deal, as one column of `Deals`."""
        owner_of = {card: self.setup.owners.index(owner) for owner, hand in self.hands.items() for card in hand}
        return np.array([[owner_of[card]] for card in self.setup.deck.cards], np.int8)

    def turn(self, player: Player) -> Triple | None:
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


def turns_to_certainty(match: Match, seed: int) -> int:
    """The hero's own, at a table where nobody else accuses. They vary far less than wins."""
    table = Table(match, seed)
    hero = table.seats[table.hero]
    for player in table.seats.values():
        player.accusation = lambda has_asked: None
    turns = 0
    for player in cycle(table.seats.values()):
        turns += player is hero
        table.turn(player)
        if player is hero and (turns == MOST_TURNS_COUNTED or Logic.accusation(hero, has_asked=True)):
            break
    return turns


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    z = 1.96
    centre, spread = wins + z * z / 2, z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)


def share(times: int, games: int) -> str:
    low, high = wilson(times, games)
    return f"{times}/{games} = {times / games:.1%} (95%: {low:.1%} to {high:.1%})"


def lead(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """On the same deals, with its 95% interval."""
    differences = [one - other for one, other in zip(ours, theirs, strict=True)]
    return f"{fmean(differences):+.3f} ± {1.96 * stdev(differences) / math.sqrt(len(differences)):.3f}"


def risks(outcomes: Sequence[Outcome]) -> str:
    """Is an accusation at a risk right as often as it says?"""
    bands = []
    for low, high in pairwise((0, 0.4, 0.7, 1)):
        if taken := [outcome for outcome in outcomes if outcome.stated and low < outcome.stated <= high]:
            stated = fmean(outcome.stated or 0 for outcome in taken)
            bands.append(f"stated {stated:.0%}, right {share(sum(outcome.won for outcome in taken), len(taken))}")
    return "; ".join(bands)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--players", type=int, nargs="+", default=[4])
    parser.add_argument("--against", choices=[*OPPONENTS, MIXED], nargs="+", default=[*OPPONENTS, MIXED])
    parser.add_argument(
        "--hero", choices=HEROES, nargs="+", default=["adviser"], help="the first is compared with each"
    )
    parser.add_argument("--board", choices=(NO_BOARD, "classic", "one-die"), default=NO_BOARD)
    parser.add_argument("--forgetful", action="store_true", help="seat a player who forgets")
    parser.add_argument("--turns", action="store_true", help="count the turns to certainty instead of the wins")
    parser.add_argument("--seed", type=int, default=0, help=f"the first game's seed; tune from {TUNING_SEEDS} on")
    parser.add_argument("--deals", type=int, help="for every adviser to weigh, if fewer than usual")
    parser.add_argument("--strategy", type=json.loads, default={}, help='other weights, as in {"solves": 0}')
    options = parser.parse_args()
    seeds, strategy = (
        range(options.seed, options.seed + options.games),
        quick(options.deals, Strategy(**options.strategy)),
    )
    of_the_first: list[Outcome] = []
    with ProcessPoolExecutor() as pool:
        for players, opponents in product(options.players, options.against):
            figures = []
            for hero in options.hero:
                match = Match(players, opponents, strategy, hero, options.board, options.forgetful)
                games = list(
                    pool.map(partial(turns_to_certainty if options.turns else play, match), seeds, chunksize=10)
                )
                figures.append(games if options.turns else [outcome.won for outcome in games])
                told = f"{fmean(games):.2f} turns" if options.turns else _told(games)
                compared = f"; {options.hero[0]} {lead(figures[0], figures[-1])}" if figures[1:] else ""
                print(f"{hero}, {players} players, against {opponents}: {told}{compared}", flush=True)
                of_the_first += games if not figures[1:] and not options.turns else []
    print(risks(of_the_first))


def _told(outcomes: Sequence[Outcome]) -> str:
    wins, wrong = sum(each.won for each in outcomes), sum(each.accused_wrongly for each in outcomes)
    return f"won {share(wins, len(outcomes))}; accused wrongly {wrong / len(outcomes):.1%}"


if __name__ == "__main__":
    main()
