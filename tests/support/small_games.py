"""Small random games, and a brute force that shares no logic with the product."""

import itertools
import random
from collections import Counter
from dataclasses import dataclass, field


@dataclass
class SmallGame:
    lines: list
    tests: dict
    """By line: does a deal agree with it?"""
    categories: list
    players: list
    all_deals: list
    everyone: bool
    right: bool
    _agreeing: dict = field(default_factory=dict)

    @property
    def text(self):
        return "\n".join(self.lines) + "\n"

    def deals(self, lines=None):
        """Those that agree with these lines, or with all."""
        if not (lines := tuple(self.tests if lines is None else lines)):
            return self.all_deals
        if lines not in self._agreeing:
            self._agreeing[lines] = list(filter(self.tests[lines[0]], self.deals(lines[1:])))
        return self._agreeing[lines]

    def solution(self, deal):
        return tuple(card for cards in self.categories for card in cards if deal[card] == "envelope")

    def answering(self, asker):
        seat, step = self.players.index(asker), -1 if self.right else 1
        return [self.players[(seat + step * n) % len(self.players)] for n in range(1, len(self.players))]


def small_game(seed, *, honest=True, entries=None):
    """Any mix of house rules and entries. A dishonest game takes each entry from a different deal."""
    rng = random.Random(seed)
    categories = [[f"{letter}{n}" for n in range(rng.choice([2, 3, 3]))] for letter in "swr"]
    cards = [card for category in categories for card in category]
    players = ["Ann", "Bob", "Cyd", "Dee"][: rng.randint(2, min(4, len(cards) - 3))]
    spare = len(cards) - 3 - len(players)
    face_up = rng.sample(cards, 1) if spare and rng.random() < 0.25 else []
    face_down = rng.randint(1, spare - len(face_up)) if spare > len(face_up) and rng.random() < 0.25 else 0
    each, extra = divmod(len(cards) - 3 - len(face_up) - face_down, len(players))
    splits = sorted(set(itertools.permutations([each + 1] * extra + [each] * (len(players) - extra))))
    lines = ["cluedo 1", f"players {', '.join(players)}", "me Ann"]
    lines += [f"{name} {', '.join(c)}" for name, c in zip(("suspects", "weapons", "rooms"), categories, strict=True)]
    if rng.random() < 0.5:
        splits = [rng.choice(splits)]
        lines.append(f"cards {', '.join(map(str, splits[0]))}")
    everyone, right = rng.random() < 0.3, rng.random() < 0.3
    lines += ["rules everyone-answers"] * everyone + ["rules answers-right"] * right
    lines += [f"face-up {card}" for card in face_up] + [f"face-down {face_down}"] * bool(face_down)

    deals = []
    for sizes in splits:
        slots = [p for p, size in zip(players, sizes, strict=True) for _ in range(size)] + ["table"] * face_down
        orders = sorted(set(itertools.permutations(slots)))
        for envelope in itertools.product(*([c for c in category if c not in face_up] for category in categories)):
            rest = [card for card in cards if card not in envelope and card not in face_up]
            fixed = dict.fromkeys(envelope, "envelope") | dict.fromkeys(face_up, "up")
            deals += [dict(zip(rest, order, strict=True), **fixed) for order in orders]
    game = SmallGame(lines, {}, categories, players, deals, everyone, right)
    truth, still_in = rng.choice(deals), list(players)
    for _ in range(rng.randint(0, 7) if entries is None else entries):
        line, test = _entry(game, truth if honest else rng.choice(deals), still_in, bool(face_down), rng)
        lines.append(line)
        game.tests[len(lines)] = test
    return game


def _entry(game, truth, still_in, table, rng):
    kind, triple = rng.random(), [rng.choice(cards) for cards in game.categories]
    if kind < 0.15 and len(still_in) > 1 and tuple(triple) != game.solution(truth):
        accuser = still_in.pop(rng.randrange(len(still_in)))
        return f"{accuser} accuses {', '.join(triple)}: wrong", lambda deal: game.solution(deal) != tuple(triple)
    if kind < 0.2:
        player = rng.choice(game.players)
        hand = {card for card in truth if truth[card] == player}
        return f"hand {player}: {', '.join(sorted(hand))}", lambda deal: {c for c in deal if deal[c] == player} == hand
    if kind < 0.45:
        owner = rng.choice([*game.players, "envelope", *["table"] * table])
        named = rng.sample(sorted(truth), rng.randint(1, 3))
        held = [truth[card] == owner for card in named]
        verb, check = ("has", all) if all(held) else ("has one of", any) if any(held) else ("lacks", None)
        line = f"{owner} {verb} {', '.join(named)}"
        if check:
            return line, lambda deal: check(deal[card] == owner for card in named)
        return line, lambda deal: all(deal[card] != owner for card in named)
    asker, answers, passed, showed = rng.choice(still_in), [], [], {}
    for player in game.answering(asker):
        held = [card for card in triple if truth[card] == player]
        if rng.random() < 0.15:
            answers.append(f"{player} skipped")
        elif not held:
            passed.append(player)
        else:
            seen = rng.choice(held) if rng.random() < 0.3 else ""
            showed[player] = [seen] if seen else triple
            answers.append(f"{player} shows {seen}")
            if not game.everyone:
                break

    def test(deal):
        shows = all(any(deal[card] == player for card in cards) for player, cards in showed.items())
        return shows and not any(deal[card] in passed for card in triple)

    return f"{asker} suggests {', '.join(triple)}: {', '.join(answers + ['nobody shows'] * (not showed))}", test


def tally(deals):
    counted = Counter(itertools.chain.from_iterable(deal.items() for deal in deals))
    return Counter({(card, "table" if owner == "up" else owner): n for (card, owner), n in counted.items()})
