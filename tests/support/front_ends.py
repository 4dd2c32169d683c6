"""The same moves at a table, made through the commands, the prompt and the page.

A move that should be refused says `refused=True`. `repair` is the number of the repair to pick, from 1.
"""

import json
import re
from types import SimpleNamespace
from urllib.parse import urlencode

from assistant.cluedo.rules.deck import edition
from assistant.web.site import Request

CLASSIC = edition("classic")
TRUMPS = ["blue", "green", "red", "yellow", "none"]


class CluedoCommands:
    def __init__(self, run):
        self.run = run

    def command(self, words, *, repair=None, refused=False):
        if repair:
            self.run(f"cluedo {words}", 1)
        self.run(f"cluedo {words}" + (f" --repair {repair}" if repair else ""), int(refused))

    def start(self, players, me, hand):
        face_down = "--face-down 4" if len(players) == 2 else ""
        self.command(f"new {' '.join(players)} --me {me} --hand '{hand}' {face_down}")

    def turn(self, asker, cards, refuter=None, shown=None, **outcome):
        answer = f"--refuter {refuter}" if refuter else "--nobody"
        self.command(f"suggest {asker} {cards} {answer}" + (f" --shown {shown}" if shown else ""), **outcome)

    def accuse(self, accuser, cards, verdict):
        self.command(f"accuse {accuser} {cards} --{verdict}")

    def note(self, owner, verb, card, **outcome):
        self.command(f"note {owner} {verb} {card}", **outcome)

    def correct(self, line, asker, cards, refuter, **outcome):
        self.command(f"edit {line} '{asker} suggests {cards}: {refuter} shows'", **outcome)

    def drop(self, line):
        self.command(f"drop {line}")

    def tap(self, name):
        self.command(name)


class WizardCommands:
    def __init__(self, run):
        self.run = run

    def command(self, words, *, refused=False):
        self.run(f"wizard {words}", int(refused))

    def start(self, players, dealer, variants):
        self.command(f"new {' '.join(players)} --dealer {dealer} --variant '{variants}'")

    def trump(self, colour):
        self.command(f"trump {colour}")

    def bid(self, player, bid, **outcome):
        self.command(f"bid {player} {bid}", **outcome)

    def tricks(self, won, typed, tapped):
        self.command("tricks " + " ".join(f"{player} {tricks}" for player, tricks in won.items()))

    def cloud(self, player, change):
        self.command(f"note {player} cloud {change:+}")

    def adjust(self, player, points):
        self.command(f"adjust {player} {points}")

    def turn_on(self, variant):
        self.command(f"variants --on {variant}")

    def correct(self, number, player, bid):
        self.command(f'correct {number} --bids "{player} {bid}"')

    def tap(self, name):
        self.command(name)


class CluedoPrompt:
    """Collects the lines to type."""

    def __init__(self):
        self.lines = []

    def type(self, line, *, repair=None, refused=False):
        self.lines += [line, *([str(repair)] if repair else [])]

    def start(self, players, me, hand):
        face_down = [""] if len(players) == 2 else []
        face_up_and_sizes = ["", ""] if len(players) in (4, 5) else []
        self.lines += ["", " ".join(players), me, *face_down, hand, *face_up_and_sizes]

    def turn(self, asker, cards, refuter=None, shown=None, **outcome):
        self.type(f"{asker}: {cards} {refuter or '-'} {shown or ''}", **outcome)

    def accuse(self, accuser, cards, verdict):
        self.type(f"{accuser}: {cards} {verdict}")

    def note(self, owner, verb, card, **outcome):
        self.type(f"{owner} {verb} {card}", **outcome)

    def correct(self, line, asker, cards, refuter, **outcome):
        self.type(f"edit {line} {asker}: {cards} {refuter}", **outcome)

    def drop(self, line):
        self.type(f"drop {line}")

    def tap(self, name):
        self.type(name)


class WizardPrompt(WizardCommands):
    """Collects the lines to type. What the prompt does not ask for is a command."""

    def __init__(self):
        self.lines = []

    def command(self, words, *, refused=False):
        self.lines.append(words)

    def start(self, players, dealer, variants):
        self.lines += [" ".join(players), dealer, variants, ""]

    def trump(self, colour):
        self.lines.append(colour)

    def bid(self, player, bid, **outcome):
        self.lines.append(str(bid))

    def tricks(self, won, typed, tapped):
        self.lines += typed.split()

    def cloud(self, player, change):
        self.lines.append(f"{player} {change:+}")


class Page:
    """Posts what the page's forms would. `host` is a client at the lobby's address."""

    def __init__(self, host):
        self.host, self.game, self.players = host, "", []

    def post(self, action, *, repair=None, refused=False, **fields):
        if self.game:
            fields["version"] = re.search('data-version="([^"]*)"', self.host.get(f"{self.game}history").text)[1]
        reply = self.host.post(self.game + action, data=fields).json()
        if repair:
            assert reply["refused"] and len(reply["repairs"]) >= repair, reply
            reply = self.host.post(self.game + action, data=fields | {"repair": repair - 1}).json()
        assert reply["refused"] == refused, reply
        return reply

    def sit_down(self, action, players, chosen, **fields):
        self.players = players
        names = {f"name-{seat}": player for seat, player in enumerate(players)}
        self.game = self.post(action, chosen=players.index(chosen), **names, **fields)["go"]

    def tap(self, name):
        self.post(name)


def places(cards):
    return [CLASSIC.cards.index(CLASSIC.find(card)) for card in cards.replace(",", " ").split()]


class CluedoPage(Page):
    def start(self, players, me, hand):
        self.sit_down("new-cluedo", players, me, edition=0, **{"hand-classic": places(hand)})

    def question(self, asker, cards):
        suspect, weapon, room = places(cards)
        return {"asker": self.players.index(asker), "suspects": suspect, "weapons": weapon - 6, "rooms": room - 12}

    def turn(self, asker, cards, refuter=None, shown=None, **fields):
        answer = self.players.index(refuter) if refuter else "nobody"
        seen = {f"shown-{answer}": cards.split().index(shown)} if shown else {}
        self.post("turn", **self.question(asker, cards), answer=answer, **seen, **fields)

    def accuse(self, accuser, cards, verdict):
        self.post("turn", **self.question(accuser, cards), answer=verdict)

    def note(self, owner, verb, card, **outcome):
        kind = ["has", "lacks"].index(verb)
        self.post("note", owner=1 + self.players.index(owner), kind=kind, card=places(card), **outcome)

    def correct(self, line, asker, cards, refuter, **outcome):
        self.turn(asker, cards, refuter, line=line, **outcome)

    def drop(self, line):
        self.post("drop", line=line)


class WizardPage(Page):
    def start(self, players, dealer, variants):
        self.variants = variants.split(", ")
        self.sit_down("new-wizard", players, dealer, variant=self.variants)

    def trump(self, colour):
        self.post("trump", trump=TRUMPS.index(colour))

    def bid(self, player, bid, **outcome):
        self.post("bid", seat=self.players.index(player), bid=bid, **outcome)

    def tricks(self, won, typed, tapped):
        cards = int(re.search(r'data-cards="(\d+)"', self.host.get(self.game).text)[1])
        fields = {f"tricks-{self.players.index(player)}": won[player] for player in tapped.split()}
        self.post("tricks", bomb=list(range(cards - sum(won.values()))), **fields)

    def cloud(self, player, change):
        self.post("cloud", seat=self.players.index(player), change=change)

    def adjust(self, player, points):
        self.post("adjust", seat=self.players.index(player), points=points)

    def turn_on(self, variant):
        self.variants.append(variant)
        self.post("variants", variant=self.variants)

    def correct(self, number, player, bid):
        self.post("correct", round=number - 1, **{f"bid-{self.players.index(player)}": bid})


class Direct:
    """Asks a site without a server, as `host` does a server."""

    def __init__(self, site):
        self.site = site

    def get(self, path):
        return SimpleNamespace(text=self.site.respond(Request(self.site.host_path[1:] + path)).body)

    def post(self, path, data):
        answer = self.site.respond(Request(self.site.host_path[1:] + path, urlencode(data, doseq=True), posted=True))
        return SimpleNamespace(json=lambda: json.loads(answer.body))
