"""The same games, with mistakes and repairs, give the same journal through every front end."""

from pathlib import Path

import pytest

from assistant.storage.memory import Memory
from assistant.web.site import Site
from benchmarks.server import client, serving
from tests.support import front_ends
from tests.support.games import unstamped

FOUR = ["Ann", "Bob", "Cyd", "Dee"]
THREE = FOUR[:3]
HAND = "scarlet, knife, rope, kitchen, ballroom"


def cluedo_with_mistakes_and_repairs(table):
    table.start(FOUR, "Ann", HAND)
    table.turn("Bob", "green pipe hall", "Dee")
    table.turn("Ann", "plum wrench study", "Cyd", "wrench")
    table.turn("Cyd", "plum wrench study", "Cyd", refused=True)
    table.note("Cyd", "has", "hall", repair=1)
    table.turn("Dee", "white pipe lounge", "Bob")
    table.tap("undo")
    table.tap("undo")
    table.tap("redo")
    table.turn("Bob", "white wrench library", "Dee", repair=1)
    table.correct(7, "Bob", "green pipe dining", "Dee")
    table.correct(8, "Ann", "scarlet knife kitchen", "Bob", refused=True)
    table.note("Bob", "lacks", "peacock")
    table.drop(11)
    table.accuse("Dee", "plum pipe study", "wrong")
    table.tap("end")
    return """
        players Ann, Bob, Cyd, Dee
        me Ann
        hand Ann: scarlet, knife, rope, kitchen, ballroom
        Bob suggests green, pipe, dining: Dee shows
        Ann suggests plum, wrench, study: Cyd shows wrench
        Cyd has hall
        Bob suggests white, wrench, library: Cyd skipped, Dee shows
        Dee accuses plum, pipe, study: wrong
        end
    """


def cluedo_where_i_show_my_only_card(table):
    table.start(FOUR, "Ann", HAND)
    table.turn("Dee", "plum rope hall", "Ann")
    table.turn("Dee", "scarlet rope hall", "Ann")
    return """
        Dee suggests plum, rope, hall: Ann shows rope
        Dee suggests scarlet, rope, hall: Ann shows
    """


def cluedo_for_two(table):
    table.start(["Ann", "Bob"], "Ann", f"{HAND}, hall, study")
    table.turn("Ann", "plum pipe lounge")
    return """
        face-down 4
        me Ann
        hand Ann: scarlet, knife, rope, kitchen, ballroom, hall, study
        Ann suggests plum, pipe, lounge: nobody shows
    """


def wizard_with_mistakes_and_corrections(table):
    table.start(THREE, "Cyd", "plus-minus-one")
    table.trump("red")
    table.bid("Ann", 0)
    table.tap("undo")
    table.bid("Ann", 1)
    table.bid("Bob", 0)
    table.bid("Cyd", 0, refused=True)
    table.bid("Cyd", 1)
    table.tricks({"Ann": 1, "Bob": 0, "Cyd": 0}, typed="1", tapped="Ann")
    table.turn_on("cloud")
    table.trump("none")
    for player in ("Bob", "Cyd", "Ann"):
        table.bid(player, 1)
    table.cloud("Bob", +1)
    table.tricks({"Ann": 0, "Bob": 2, "Cyd": 0}, typed="2", tapped="Ann Bob Cyd")
    table.adjust("Cyd", -20)
    table.correct(1, "Bob", 1)
    table.tap("end")
    return """
        variants plus-minus-one

        round 1
        trump red
        Ann bids 1
        Bob bids 1
        Cyd bids 1
        tricks Ann 1, Bob 0, Cyd 0
        variants plus-minus-one, cloud

        round 2
        trump none
        Bob bids 1
        Cyd bids 1
        Ann bids 1
        Bob cloud +1
        tricks Ann 0, Bob 2, Cyd 0
        Cyd adjust -20
        end
    """


def wizard_with_the_bomb(table):
    table.start(THREE, "Cyd", "bomb")
    table.trump("red")
    for player in THREE:
        table.bid(player, 0)
    table.tricks({"Ann": 0, "Bob": 1, "Cyd": 0}, typed="1 back 0 0 back back 0 1", tapped="Bob")
    table.trump("blue")
    for player in ("Bob", "Cyd", "Ann"):
        table.bid(player, 0)
    table.tricks({"Ann": 0, "Bob": 1, "Cyd": 0}, typed="1 0 0", tapped="Bob")
    return """
        tricks Ann 0, Bob 1, Cyd 0

        round 2
        trump blue
        Bob bids 0
        Cyd bids 0
        Ann bids 0
        tricks Ann 0, Bob 1, Cyd 0
    """


GAMES = [
    cluedo_with_mistakes_and_repairs,
    cluedo_where_i_show_my_only_card,
    cluedo_for_two,
    wizard_with_mistakes_and_corrections,
    wizard_with_the_bomb,
]


def take_journal():
    [path] = Path("home/games").glob("2*")
    text = path.read_text(encoding="utf-8")
    path.unlink()
    return unstamped(text)


@pytest.mark.slow
@pytest.mark.parametrize("play", GAMES)
def test_every_front_end_writes_the_same_journal(play, run, pipe):
    game = play.__name__.partition("_")[0]
    commands, prompt, page = (getattr(front_ends, game.title() + kind) for kind in ("Commands", "Prompt", "Page"))

    ending = play(commands(run))
    journal = take_journal()
    assert journal.endswith("".join(f"{line.strip()}\n" for line in ending.strip().splitlines()))

    play(typed := prompt())
    pipe(f"{game} play", typed.lines)
    assert take_journal() == journal

    with serving() as link, client(link) as host:
        play(page(host))
    assert take_journal() == journal

    play(page(front_ends.Direct(Site(memory := Memory()))))
    assert [unstamped(memory.read(name).decode()) for name in memory.saved_games(game)] == [journal]
