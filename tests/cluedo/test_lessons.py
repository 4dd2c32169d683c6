"""A review says why a choice was poor. Each cause is held against every deal that fitted the position."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from assistant.cluedo import load, review
from assistant.cluedo.rules.entries import Hand, Leaves, Reveal, Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.drawing import draw
from benchmarks.simulation import deal, random_game, seat
from tests.support.games import CLASSIC

BOARDLESS = CLASSIC + "board none\n"
SEEN = "Ann suggests plum, pipe, study: Bob shows plum\n"


@cache
def poor_choices():
    found = []
    for seed in range(6):
        setup = replace(seat(3 + seed % 2), stated_board="none")
        game = Game(setup, tuple(random_game(setup, 28, random.Random(seed))[1]))
        found += [(game, choice) for choice in review(game).choices if choice.cause and choice.kind == "question"]
    return found


def owners_in_the_deals(game):
    """By card. Where deals are too many to list, 20,000 of them."""
    holders = draw(game, 20_000).holders
    return {
        card: {game.setup.owners[o] for o in set(row)} for card, row in zip(game.setup.deck.cards, holders, strict=True)
    }


def test_every_stated_cause_is_true_of_its_position():
    kinds = Counter()
    for game, choice in poor_choices():
        owners, (kind, card, player, other, _odds) = owners_in_the_deals(game.upto(choice.line - 1)), choice.cause
        others, kinds[kind] = game.setup.answering("Ann"), kinds[kind] + 1
        assert card in set(choice.cards) - set(choice.better) or kind == "untested"
        assert kind not in ("unfocused", "narrow", "long shot") or other in choice.better
        if kind in ("neighbour", "placed"):
            assert owners[card] == {player} and player in others and (player == "Bob") == (kind == "neighbour")
        elif kind in ("solved", "ruled out"):
            assert "envelope" not in owners[card] and owners[card] & set(others)
            assert kind == "ruled out" or (owners[other] == {"envelope"} and other.category == card.category)
        elif kind == "untested":
            assert not any(owners[asked] & set(others) for asked in choice.cards)
        elif kind == "narrow":
            assert not owners[card] & set(others) and {"envelope"} < owners[other]
        elif kind == "unfocused":
            assert not owners[other] & set(others) and len(owners[card]) > 1
        else:
            assert kind == "long shot" and 0 < 2 * choice.estimates[card] <= choice.estimates[other] < 1
        changed = [cards for cards in choice.scores if len(set(cards) - set(choice.cards)) == 1 and card not in cards]
        assert max(choice.scores[cards] for cards in changed) >= choice.score + 0.05
    assert kinds.keys() >= {"neighbour", "placed", "solved", "unfocused", "narrow", "long shot"}, kinds


@pytest.mark.parametrize(
    ("turns", "kind", "why", "habit"),
    [
        (SEEN * 2, "neighbour", "Bob, who answers first, had Professor Plum", "Name no card that the next player"),
        (SEEN.replace("Bob", "Cyd") * 2, "placed", "You already knew that Cyd had Professor Plum.", "who has one"),
        ("Ann suggests scarlet, knife, kitchen: nobody shows\n", "untested", "nobody could show any", "at least one"),
        (
            "Ann suggests plum, knife, kitchen: nobody shows\nAnn suggests green, pipe, study: Bob shows green\n",
            "solved",
            "Your grid already had Professor Plum in the envelope, so Mr. Green could not be there.",
            "Once you know a card of the envelope",
        ),
        (
            "".join(f"Bob suggests scarlet, knife, study: Ann shows {card}\n" for card in ("scarlet", "knife")),
            "fresh card",
            "Bob had already seen Miss Scarlet, and Knife told them something new.",
            "the card that they have seen",
        ),
        (
            "Ann suggests plum, pipe, study: nobody shows\nBob suggests green, pipe, study: Cyd shows\n",
            "waited",
            "You had the solution",
            "accuse on that very turn",
        ),
        ("envelope lacks plum\n" + SEEN, "ruled out", "and someone could show it", "Name only cards that could be"),
        ("Ann accuses plum, pipe, study: wrong\n", "hasty", "Its chance was about <1%", "how likely"),
        (SEEN + "Ann accuses plum, pipe, study: wrong\n", "misaccused", "Professor Plum was not in", "your grid"),
    ],
)
def test_the_review_says_why_and_ends_on_one_habit(run, turns, kind, why, habit):
    Path("g").write_text(BOARDLESS + turns + "end\n" * ("accuses" not in turns))
    looked, said = run("cluedo review -g g --json").json, run("cluedo review -g g").flat
    assert looked["habit"] == kind and kind in [each["cause"] and each["cause"]["kind"] for each in looked["choices"]]
    assert why in said and habit in said.partition("One habit to take away")[2]


def test_a_players_page_follows_the_habit(run):
    (games := Path("home/games")).mkdir(parents=True)
    for day, turns in enumerate([SEEN * 3, SEEN * 2], 1):
        (games / f"{day}.cluedo").write_text(f"{BOARDLESS}date 2026-05-0{day}\n{turns}end\n")
    assert "is known to have. It slipped once in the latest game." in run("cluedo stats --player Ann").flat
    best = ", ".join(review(load(BOARDLESS + SEEN)).choices[0].advised[part].key for part in range(3))
    (games / "3.cluedo").write_text(f"{BOARDLESS}date 2026-05-03\nAnn suggests {best}: Bob shows\nend\n")
    assert "Kept in the latest game." in run("cluedo stats --player Ann").flat
    found = run("cluedo stats --player Ann --json").json
    assert [game["causes"].count(found["habit"]) for game in found["accuracy"]] == [2, 1, 0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_after_a_share_out_every_false_pass_is_named_once_the_hands_are_revealed(seed):
    rng, setup = random.Random(seed), replace(seat(4), stated_board="none")
    hands = {owner: list(cards) for owner, cards in deal(setup, rng).items()}
    entries, shared = [Hand("Ann", tuple(hands["Ann"]))], hands.pop("Dee")
    for taker, card in zip(["Ann", "Bob", "Cyd", "Bob"], shared, strict=True):
        hands[taker].append(card)
    entries.append(Leaves("Dee", shared=True, gets=Hand("Ann", (shared[0],))))
    false = []
    for line in range(3, 9):
        cards = [rng.choice(category) for category in setup.deck.categories]
        wanted = rng.choice(shared[1:])
        cards[wanted.category] = wanted
        holders = [player for player in ("Bob", "Cyd") if set(cards) & set(hands[player])]
        false += [(line, holders.pop(0))] if line % 2 else []
        shows = [Show(player, next(card for card in cards if card in hands[player])) for player in holders[:1]]
        entries.append(Suggestion("Ann", tuple(cards), tuple(shows)))
    entries += [Reveal(player, tuple(hands[player])) for player in ("Bob", "Cyd")]
    game = Game(setup, tuple(replace(entry, line=line) for line, entry in enumerate(entries, 1)))
    seen = review(game).hindsight
    assert [(fact.line, fact.owner) for fact in seen.false_answers] == false and not seen.contradicted


def test_a_card_that_was_handed_on_shows_a_false_pass_and_one_that_i_got_cannot_be_shown(run):
    turns = "Dee leaves: shared, Ann gets pipe\nAnn suggests mustard, pipe, kitchen: nobody shows\n"
    Path("g").write_text(f"{BOARDLESS}{turns}Cyd leaves: shared, Ann gets mustard\nend\n")
    said = run("cluedo review -g g").flat
    assert "Turn 1: Cyd passed while holding Colonel Mustard." in said and "These cannot all be true" not in said
    [choice] = review(load(BOARDLESS + turns.replace("mustard", "scarlet"))).choices
    assert choice.cause.kind == "untested"


def test_a_pass_before_the_share_out_that_brought_the_card_is_not_false():
    turns = (
        "Ann suggests plum, knife, kitchen: Dee shows plum\nDee leaves: shared, Ann gets nothing\nreveal Bob: plum\n"
    )
    text = "cluedo 1\nedition classic\nplayers Ann, Bob, Cyd, Dee\nme Ann\nhand Ann: scarlet, knife, kitchen, rope\n"
    assert not review(load(text + turns)).hindsight.false_answers


def test_of_two_false_passes_the_story_blames_the_one_that_hid_the_solution(run):
    turns = "Ann suggests green, knife, hall: Cyd shows hall\nAnn suggests plum, knife, kitchen: nobody shows\nend\n"
    reveals = "reveal Bob: green\nreveal Dee: plum\nreveal envelope: white, pipe, study\n"
    Path("g").write_text(BOARDLESS + turns + reveals)
    assert "A false answer on turn 2 led you astray" in run("cluedo review -g g").flat
