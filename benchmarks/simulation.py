"""Seeded games of Cluedo with a known deal, for the benchmarks and the tests."""

import datetime
import random
from collections import Counter
from dataclasses import replace

from assistant.cluedo.notation.kinds import write_entry
from assistant.cluedo.opening import NewGame
from assistant.cluedo.rules.deck import Card, Triple, edition
from assistant.cluedo.rules.entries import Entry, Hand, Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup

NAMES = ("Ann", "Bob", "Cyd", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jon")

Hands = dict[str, tuple[Card, ...]]


def seat(players: int, deck: str = "classic", *, me: str | None = "Ann", rules: tuple[str, ...] = ()) -> Setup:
    """A table at which the first players get the extra cards, and everyone knows it."""
    setup = Setup(edition(deck), NAMES[:players], me, rules=frozenset(rules))
    each, extra = divmod(setup.dealt, players)
    return replace(setup, cards=tuple(each + (index < extra) for index in range(players)))


def deal(setup: Setup, rng: random.Random) -> Hands:
    hidden = [[card for card in cards if card not in setup.face_up] for cards in setup.deck.categories]
    hands: Hands = {ENVELOPE: tuple(rng.choice(cards) for cards in hidden)}
    rest = [card for cards in hidden for card in cards if card not in hands[ENVELOPE]]
    rng.shuffle(rest)
    each, extra = divmod(setup.dealt, len(setup.players))
    lucky = rng.sample(setup.players, extra)
    for player, size in zip(setup.players, setup.cards or [each + (p in lucky) for p in setup.players], strict=True):
        hands[player], rest = tuple(rest[:size]), rest[size:]
    if TABLE in setup.owners:
        hands[TABLE] = (*rest, *setup.face_up)
    return hands


def ask(setup: Setup, hands: Hands, asker: str, cards: Triple, rng: random.Random) -> Suggestion:
    """The hypothesis with its true answers, and every shown card."""
    held = {player: [card for card in cards if card in hands[player]] for player in setup.answering(asker)}
    shows = tuple(Show(player, rng.choice(own)) for player, own in held.items() if own)
    return Suggestion(asker, cards, shows if setup.everyone_answers else shows[:1])


def seen_by(player: str | None, turn: Suggestion) -> Suggestion:
    shows = tuple(show if player in (turn.asker, show.player) else Show(show.player) for show in turn.shows)
    return replace(turn, shows=shows)


def random_game(setup: Setup, turns: int, rng: random.Random) -> tuple[Hands, list[Entry]]:
    """A deal, and the entries that `me` would log while everyone in turn asks at random."""
    hands = deal(setup, rng)
    entries: list[Entry] = [Hand(setup.me, hands[setup.me])] if setup.me else []
    for turn in range(turns):
        suspect, weapon, room = (rng.choice(cards) for cards in setup.deck.categories)
        asker = setup.players[turn % len(setup.players)]
        entries.append(seen_by(setup.me, ask(setup, hands, asker, (suspect, weapon, room), rng)))
    return hands, [replace(entry, line=line) for line, entry in enumerate(entries, 10)]


def journal(game: Game) -> str:
    setup = game.setup
    table = NewGame(setup.players, setup.deck, me=setup.me, cards=setup.cards or (), rules=sorted(setup.rules))
    lines = table.lines(datetime.date(2026, 1, 1))
    return "".join(f"{line}\n" for line in [*lines, *map(write_entry, game.entries)])


def wizard_journal(rounds: list[int], rng: random.Random) -> str:
    """A game of four with random bids and tricks."""
    lines = ["wizard 1", f"players {', '.join(rng.sample(NAMES, 4))}", f"schedule {', '.join(map(str, rounds))}"]
    for cards in rounds:
        won = Counter(rng.randrange(4) for _ in range(cards))
        lines.append("bids " + ", ".join(str(rng.randint(0, cards // 2)) for _ in range(4)))
        lines.append("tricks " + ", ".join(str(won[seat]) for seat in range(4)))
    return "".join(f"{line}\n" for line in lines)
