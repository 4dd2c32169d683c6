"""Wizard with players who come and go, scored the plain way. It shares nothing with the program."""

import random

NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou"]


class PlainGame:
    """A random game: the journal's `lines`, and what the pad should say of it."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.circle = NAMES[: rng.randint(2, 7)]
        self.totals, self.away, self.rounds = dict.fromkeys(self.circle, 0), set(), []
        most = 60 // len(self.circle)
        self.to_come = [rng.choice([1, 2, 3, most // 2, most]) for _ in range(rng.randint(2, 7))]
        self.even_bids_are_forbidden = rng.random() < 0.5
        self.last_dealer, self.first_dealer = None, rng.choice(self.circle)
        self.lines = ["wizard 1", f"players {', '.join(self.circle)}", f"dealer {self.first_dealer}"]
        self.lines.append(f"schedule {', '.join(map(str, self.to_come))}")
        self.lines += ["variants plus-minus-one"] if self.even_bids_are_forbidden else []
        self.forbidden = {}
        """The dealer's forbidden bid, by the number of lines before that bid."""
        while self.to_come:
            self._come_and_go()
            self._play()

    @property
    def seated(self):
        return [player for player in self.circle if player not in self.away]

    def _come_and_go(self):
        rng = self.random
        while self.to_come and rng.random() < 0.35:
            outside = [name for name in NAMES if name not in self.seated]
            has_room = len(self.seated) < 10 and min(self.to_come) * (len(self.seated) + 1) <= 60
            if has_room and rng.random() < 0.55:
                self._join(rng.choice(outside[:3]))
            elif len(self.seated) > 2:
                self.away.add(player := rng.choice(self.seated))
                self.lines.append(f"{player} leaves")

    def _join(self, player):
        line = f"{player} joins"
        after = self.random.choice([None, self.random.choice(self.seated)])
        if after:
            self.circle = [other for other in self.circle if other != player]
            self.circle.insert(self.circle.index(after) + 1, player)
            line += f" after {after}"
        elif player not in self.circle:
            self.circle.append(player)
        if player not in self.totals:
            self.totals[player] = self.random.choice([0, -10, 40])
            line += f" with {self.totals[player]}" if self.totals[player] else ""
        self.away.discard(player)
        self.lines.append(line)

    def _play(self):
        rng, seated = self.random, self.seated
        cards, *self.to_come = (cards for cards in self.to_come if cards * len(seated) <= 60)
        start = self.circle.index(self.last_dealer) + 1 if self.last_dealer else self.circle.index(self.first_dealer)
        self.last_dealer = dealer = next(player for player in (self.circle * 2)[start:] if player in seated)
        order = (seated * 2)[seated.index(dealer) + 1 :][: len(seated)]
        bids = {}
        for player in order:
            left = cards - sum(bids.values())
            forbidden = left if self.even_bids_are_forbidden and player == dealer and left >= 0 else None
            self.forbidden[len(self.lines)] = player, forbidden
            bids[player] = rng.choice([bid for bid in range(min(cards, 3) + 1) if bid != forbidden])
            self.lines.append(f"{player} bids {bids[player]}")
            if player == order[0]:
                self._come_and_go()  # In mid-round, so for the next one.
        takers = rng.choices(seated, k=cards)
        tricks = {player: takers.count(player) for player in seated}
        self.lines.append("tricks " + " ".join(map(str, tricks.values())))
        points = {p: 20 + 10 * bids[p] if bids[p] == tricks[p] else -10 * abs(bids[p] - tricks[p]) for p in seated}
        if rng.random() < 0.2:
            points[order[0]] -= 20
            self.lines.append(f"{order[0]} adjust -20")
        for player in seated:
            self.totals[player] += points[player]
        self.rounds.append({"cards": cards, "dealer": dealer, "bids": bids, "tricks": tricks, "points": points})

    @property
    def ranking(self):
        stayed = self.rounds[-1]["bids"]
        return sorted(self.totals, key=lambda player: (player not in stayed, -self.totals[player]))

    def text(self, upto=None):
        return "\n".join(self.lines[:upto]) + "\n"
