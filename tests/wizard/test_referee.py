import json
import random
from fractions import Fraction

import pytest

from assistant.wizard import load
from assistant.wizard.rules.card_names import read_card
from assistant.wizard.rules.referee import call, clairvoyance
from tests.support.games import import_sheet


@pytest.mark.parametrize(
    ("trick", "winner", "leads", "follow"),
    [
        ("red5 wizard blue13 --trump blue", 1, 1, "red"),
        ("r5 nain9 elfe13", 1, 1, "red"),
        ("r5 r9 v1 --trump vert", 2, 2, "red"),
        ("fou bouffon jester", 0, 0, None),
        ("jester b2 y13 b1", 1, 1, "blue"),
        ("jester magicien r4 wizard", 1, 1, None),
        ("fairy jester jester", 1, 1, None),
        ("fairy r2 b9", 1, 1, "red"),
        ("dragon r2 wizard", 0, 0, None),
        ("r2 dragon fée", 2, 2, "red"),
        ("bomb r2 r9", None, 2, "red"),
        ("r7 juggler-red r6", 1, 1, "red"),
        ("r8 jongleur-rouge b9", 0, 0, "red"),
        ("cloud-blue b9 r13", 0, 0, "blue"),
        ("b10 nuage-bleu r13", 0, 0, "blue"),
        ("r2 shapeshifter-wizard wizard", 1, 1, "red"),
        ("shapeshifter-jester jester y1", 2, 2, "yellow"),
        ("witch fairy bomb", None, 1, None),
        ("sorcière r2 b9", 1, 1, "red"),
        ("hexe jester b1", 2, 2, "blue"),
        ("r13 vampire-blue2 r1", 1, 1, "red"),
        ("vampire-wizard wizard r1", 0, 0, None),
        ("dragon vampire-fairy r1", 1, 1, None),
        ("KH AH 2H", 1, 1, "hearts"),
        ("10H JH 9H", 1, 1, "hearts"),
        ("AH 2S KH --trump spades", 1, 1, "hearts"),
        ("5H 2D 7H --trump carreau", 1, 1, "hearts"),
        ("AC 2H KC --trump H", 1, 1, "clubs"),
        ("Q♣ 'roi de trèfle' ace-of-diamonds", 1, 1, "clubs"),
        ("N rot5 gelb13 --trump grün", 1, 1, "red"),
        ("n blau2 Z", 2, 2, "blue"),
        ("b2 r5 g1 --trump N", 0, 0, "blue"),
        ("h5 d7 b6 --trump n", 1, 1, "blue"),
        ("r1 r2 r3 r4 r5 r6 r7 r8 r10 r9", 8, 8, "red"),
    ],
)
def test_tricks(run, trick, winner, leads, follow):
    assert run(f"wizard trick {trick} --json").json == {"winner": winner, "leads": leads, "follow": follow}
    assert f"Player {leads + 1} leads next" in run(f"wizard trick {trick}").out


@pytest.mark.parametrize(
    "trick",
    [
        *("r5 red5 b1", "w w w w w", "dragon dragon r1", "cloud-red cloud-blue r1", "r14 r1 r2", "juggler r1", "x"),
        *(
            "AH r5",
            "AH KH --trump red",
            "hearts1 AS",
            "werewolf r1",
            "loup-garou r1",
            "vampire r1",
            "vampire-red5 red5",
        ),
        *("vampire-red5 b1 --trump blue", "vampire-vampire-r1", "r1 r2 --trump Z"),
    ],
)
def test_impossible_tricks_are_refused(run, trick):
    assert run(f"wizard trick {trick}", 1).err


@pytest.mark.parametrize(
    ("trick", "playable"),
    [
        ("r5", ["red1", "wizard", "jester", "cloud"]),
        ("r5 wizard", ["red1", "wizard", "jester", "cloud"]),
        ("jester b5", ["blue2", "wizard", "jester", "cloud"]),
        ("y5", ["red1", "blue2", "wizard", "jester", "cloud"]),
        ("wizard r5", ["red1", "blue2", "wizard", "jester", "cloud"]),
    ],
)
def test_what_may_be_played(run, trick, playable):
    assert run(f"wizard trick {trick} --hand r1,b2,w,j,cloud --json").json["playable"] == playable


def test_other_peoples_tricks(run, cases):
    for case in json.loads((cases / "wizard" / "tricks.json").read_text()):
        ruling = run(["wizard", "trick", *case["cards"], "--trump", case["trump"] or "none", "--json"]).json
        assert (ruling["winner"], ruling["leads"]) == (case["winner"], case.get("next_leader", case["winner"]))


def plain_winner(cards, trump):
    if "wizard" in cards:
        return cards.index("wizard")
    numbered = [(card[0], int(card[1:]), place) for place, card in enumerate(cards) if card != "jester"]
    if not numbered:
        return 0
    colour = trump if any(card[0] == trump for card in numbered) else numbered[0][0]
    return max(card for card in numbered if card[0] == colour)[2]


def test_clairvoyance_matches_plain_enumeration():
    rng = random.Random(1)
    for _ in range(300):
        deck = [f"{colour}{rank}" for colour in "bgry" for rank in range(1, 14)] + ["wizard", "jester"] * 4
        rng.shuffle(deck)
        seen, turned = [deck.pop() for _ in range(rng.randint(2, 5))], deck.pop()
        me, trump = rng.randint(0, len(seen)), {"wizard": "r", "jester": None}.get(turned, turned[0])
        wins = [plain_winner([*seen[:me], card, *seen[me:]], trump) == me for card in deck]
        odds = clairvoyance(
            list(map(read_card, seen)), me + 1, read_card(turned), "red" if turned == "wizard" else None
        )
        assert odds.chance == Fraction(sum(wins), len(deck))
        assert odds.expected(0) == Fraction(sum(-10 if won else 20 for won in wins), len(deck))
        assert odds.expected(1) == Fraction(sum(30 if won else -10 for won in wins), len(deck))
        assert odds.bid == (odds.chance > Fraction(3, 7))


def test_a_turned_up_wizard_needs_the_dealers_colour(run):
    assert "--trump" in run("wizard clairvoyance r5 b7 --place 1 --turned-up wizard", 1).err
    assert "Bid 1." in run("wizard clairvoyance r5 b7 --place 1 --turned-up wizard --trump green").out


def test_clairvoyance_in_ordinary_suits_is_the_same_as_in_colours(run):
    in_colours = run("wizard clairvoyance r12 r4 b13 --place 2 --turned-up g1 --json").json
    assert run("wizard clairvoyance KH 5H AS --place 2 --turned-up 2C --json").json == in_colours


def test_the_referee_says_what_follows_a_special_card(run):
    assert "changes their bid" in run("wizard trick cloud-red r1 r2").out
    said = run("wizard trick cloud-red witch bomb").out
    assert "changes no bid" in said and "Player 2 swaps" in said


@pytest.mark.parametrize(
    ("typed", "trump"),
    [("hearts", "hearts"), ("AS", "spades"), ("cœur", "hearts"), ("rot", "red"), ("gelb7", "yellow"), ("N", "none")],
)
def test_a_trump_by_any_name_at_the_table_and_in_a_sheet(run, typed, trump):
    run("wizard new Ann Bob Cyd")
    run(f"wizard trump {typed}")
    assert run("wizard scores --json").json["current"]["trump"] == trump
    sheet = f"Runde,Trumpf,A bid,A tricks,B bid,B tricks\n1,{typed},1,1,0,0\n2,Z,0,0,2,2"
    assert [played.trump for played in import_sheet(sheet.encode()).game.rounds] == [trump, None]


@pytest.mark.parametrize(("letter", "colour"), [("N", "red"), ("H", "blue"), ("d", "red"), ("ge", "yellow")])
def test_a_journal_keeps_its_abbreviations(letter, colour):
    assert load(f"wizard 1\nplayers A, B, C\ntrump {letter}").current.trump == colour


def test_a_refusal_names_the_card_in_french(run):
    assert "as de cœur" in run("wizard trick AH AH --lang fr", 1).err


@pytest.mark.parametrize(("players", "cards", "is_complete"), [(4, 3, False), (4, 4, True), (None, 3, True)])
def test_a_trick_is_complete_once_everyone_has_played(players, cards, is_complete):
    trick = [read_card(f"red{number}") for number in range(1, cards + 1)]
    assert call(trick, [], "blue", players).is_complete == is_complete


def test_with_a_game_it_speaks_of_the_players_by_name(run):
    run("wizard new Ann Bob Cyd -g g")
    said = run("wizard trick red5 red9 blue2 -g g").flat
    assert "Bob (red 9) wins" in said and "Bob leads next." in said and "That is if Ann led." in said
    said = run("wizard trick red5 red9 blue2 --leader cyd -g g").flat
    assert "Ann (red 9) wins" in said and "That is if" not in said
    assert "Bob may play: red 1." in run("wizard trick red5 --hand r1,b2 -g g").flat
    run("wizard trick red5 --leader Ann", status=2)
