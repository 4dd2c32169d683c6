import random

from assistant.journal.names import fold
from assistant.words.short_names import cut_to, initials


def test_initials_grow_only_for_those_who_share_one():
    names = ["Ann", "Bob", "Marie-Claire", "Marie", "Max", "Mia", "Émile", "Eva"]
    assert list(initials(names).values()) == ["A", "B", "C", "Me", "Mx", "Mi", "Ém", "Ev"]


def test_long_names_that_start_alike_go_by_what_differs():
    names = ["Bob", "Jean-Baptiste", "Jean-Bernard", "Alexandra", "Alexandre"]
    assert list(cut_to(6, names).values()) == ["Bob", "Bapti.", "Berna.", "Ale.ra", "Ale.re"]


def test_no_two_players_get_the_same():
    chance = random.Random(1)
    for _ in range(300):
        typed = ("".join(chance.choices("Aaéb", k=chance.randint(1, 8))) for _ in range(10))
        names = list({fold(name): name for name in typed}.values())
        for short in (initials(names), cut_to(4, names)):
            assert len({fold(each) for each in short.values()}) == len(names)
