"""Several phones play, correct, rename, delete and exchange, in any order."""

import random
from contextlib import suppress
from itertools import permutations

import pytest

from assistant.journal.copies import Copy
from assistant.journal.encoding import encode
from assistant.journal.refusal import Refusal
from assistant.saved import keeping
from assistant.saved.backup import back_up, restore
from assistant.saved.codes import code_of
from assistant.saved.questions import Answer, DeletedElsewhere, answer, open_questions
from assistant.saved.receiving import receive_text
from assistant.season.season import Selection
from assistant.storage import bin
from assistant.storage.memory import Memory
from assistant.wizard.notation.corrections import Correction
from assistant.wizard.opening import NewGame
from assistant.wizard.play import WizardPlay
from assistant.wizard.season import WizardSeason
from tests.support.fuzzing import FUZZ

PLAYERS = ["Ann", "Bob", "Cyd"]


class Club:
    """It keeps its own account of each game, by the name of its event, which nothing here changes."""

    def __init__(self, seed):
        self.rng, self.phones = random.Random(seed), [Memory() for _phone in range(3)]
        self.started, self.deleted = set(), set()
        self.entered, self.given_up = set(), set()

    def plays(self, phone):
        return [WizardPlay(phone, name) for name in phone.saved_games("wizard")]

    def said_by(self, journal):
        return {(journal.game.event, item) for item in journal.items}

    def start(self, phone):
        self.started.add(event := f"Game {len(self.started)}")
        chosen = NewGame(PLAYERS, schedule="1, 1, 1", event=event)
        self.entered |= self.said_by(WizardPlay.start(phone, chosen).play.journal)

    def inherit(self):
        """Each phone has it from a release that gave no identity."""
        self.started.add("Old")
        lines = [*NewGame(PLAYERS, schedule="1, 1, 1, 1", event="Old").lines(None), *["bids 0 0 0", "tricks 1 0 0"] * 2]
        for phone in self.phones:
            phone.create("old.wizard", encode(lines))

    def change(self, play):
        rng, game, before = self.rng, play.game, self.said_by(play.journal)
        changes = [
            lambda: play.correct(rng.randint(1, 3), Correction(bids={rng.choice(game.players): rng.randint(0, 1)})),
            lambda: play.rename(rng.choice(game.players), rng.choice([*PLAYERS, "Dee", "Eli"])),
            lambda: play.set_title(rng.choice(["", "Final", "Late"])),
            play.undo,
            play.redo,
            *[lambda: play.add(f"bids {rng.randint(0, 1)} {rng.randint(0, 1)} 0")] * 4,
            *[lambda: play.score({rng.choice(game.players): 1})] * 6,
        ]
        with suppress(Refusal):
            rng.choice(changes)()
        self.entered |= self.said_by(play.journal) - before
        self.given_up |= before - self.said_by(play.journal)

    def delete(self, play):
        self.deleted.add(play.game.event)
        keeping.delete(play.storage, "wizard", play.name)

    def answer_all(self, phone):
        while questions := open_questions(phone):
            asked = questions[0]
            chosen = self.rng.choice([Answer.KEEP, Answer.REPLACE])
            if isinstance(asked, DeletedElsewhere):
                chosen = Answer.REPLACE
            else:
                mine, other = (self.said_by(self.read(phone, each.name)) for each in (asked.saved, asked.other))
                self.given_up |= other - mine if chosen is Answer.KEEP else mine - other
            answer(phone, [asked.key], chosen)

    def read(self, phone, name):
        return Copy.read(WizardPlay.format, phone.read(name)).journal

    def step(self):
        rng, (phone, other) = self.rng, self.rng.sample(self.phones, 2)
        what = rng.choices(
            ["start", "change", "code", "backup", "answer", "delete", "empty"], [2, 40, 8, 3, 3, 0.7, 0.3]
        )[0]
        if what == "start" or not (plays := self.plays(phone)):
            self.start(phone)
        elif what == "change":
            self.change(rng.choice(plays))
        elif what == "code":
            receive_text(other, code_of(rng.choice(plays).to_send().data))
        elif what == "backup":
            restore(other, back_up(phone).data)
        elif what == "answer":
            self.answer_all(phone)
        elif what == "delete":
            self.delete(rng.choice(plays))
        else:
            self.given_up |= {
                said for name in bin.deleted(phone, "wizard") for said in self.said_by(self.read(phone, name))
            }
            keeping.empty_the_bin(phone, "wizard")

    def all_exchange(self):
        for sender, receiver in [*permutations(self.phones, 2)] * 3:
            restore(receiver, back_up(sender).data)
            self.answer_all(receiver)


def ranking(phone):
    rows = WizardSeason(phone, Selection()).league.ranking
    return sorted(({**row.to_json(), "rating": None} for row in rows), key=lambda row: row["player"])


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 40, 10))
def test_all_come_to_the_same_games_and_nothing_is_gone_without_a_choice(first):
    for seed in range(first * FUZZ, (first + 10) * FUZZ):
        club = Club(seed)
        club.inherit()
        for _step in range(120):
            club.step()
        club.all_exchange()

        held = [
            sorted((play.game.event, sorted(play.journal.items)) for play in club.plays(phone)) for phone in club.phones
        ]
        assert held[0] == held[1] == held[2], seed
        assert [event for event, _items in held[0]] == sorted(club.started - club.deleted), seed
        assert ranking(club.phones[0]) == ranking(club.phones[1]) == ranking(club.phones[2]), seed
        there = {said for play in club.plays(club.phones[0]) for said in club.said_by(play.journal)}
        assert {said for said in club.entered - club.given_up if said[0] not in club.deleted} <= there, seed
