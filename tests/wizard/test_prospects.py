"""Who can still win and what each needs, against playing every possible end on the real pad."""

import random
from dataclasses import asdict
from itertools import combinations_with_replacement, product
from pathlib import Path

import pytest

from assistant.journal.refusal import Refusal
from assistant.wizard import load
from assistant.wizard.rules.entries import Bids, Cloud, Tricks
from assistant.wizard.rules.prospects import prospects
from assistant.wizard.rules.scorer import Scorer

VARIANTS = ["none", "plus-minus-one", "canadian", "plus-minus-one, free-first-round", "bomb", "cloud"]
VARIANTS += ["cloud, bomb, plus-minus-one", "cloud, bomb, witch", "tie-break", "tie-break, canadian"]
# Ann 60, Bob 40 and Cyd -60, with one round of three cards to go.
LAST_ROUND = "wizard 1\nplayers Ann, Bob, Cyd\nschedule 6, 3\nbids 4 2 6\ntricks 4 2 0\n"


def after(game, entries):
    scorer = Scorer(game)
    try:
        for entry in entries:
            scorer.write(entry, 99)
    except Refusal:
        return []
    return [scorer.game]


def ends_of(game):
    """The pad itself says which bids, Clouds and tricks it takes."""
    if not (playing := game.current):
        return [game]
    numbers, players, waiting = range(playing.cards + 1), game.seated, game.names(playing.waiting)
    each_cloud = [Cloud(player, change) for player in players for change in (1, -1) if "cloud" in game.variants]
    clouds = [taken for times in range(3) for taken in combinations_with_replacement(each_cloud, times)]
    tricks = [won for won in product(numbers, repeat=len(players)) if sum(won) <= playing.cards]
    games = [game]
    for player in waiting:
        games = [new for old in games for bid in numbers for new in after(old, [Bids(((player, bid),))])]
    games = [new for old in games for taken in clouds for new in after(old, taken)]
    games = [
        new for old in games for won in tricks for new in after(old, [Tricks(tuple(zip(players, won, strict=True)))])
    ]
    return [end for scored in games for end in ends_of(scored)]


def need_by_brute_force(game, ends, player):
    seat = game.players.index(player)
    wins = [end for end in ends if player in end.winners]
    made = [end for end in ends if end.rounds[-1].is_exact(seat)]
    bids = sorted({end.rounds[-1].announced[seat] for end in made if player in end.winners})
    spoilt = {end.rounds[-1].announced[seat] for end in made if end.winners != (player,)}
    lost = {end.rounds[-1].announced[seat] for end in made if player not in end.winners}
    ways = [end.rounds[-1].results for end in wins if not bids or end.rounds[-1].is_exact(seat)]
    rivals = [other for other in game.current.seated if other != seat]
    least = {game.players[rival]: min(abs(way[rival][0] - way[rival][1]) for way in ways) for rival in rivals}
    return {
        "bids": bids,
        "sure_bids": [bid for bid in bids if bid not in spoilt],
        "safe_bids": [bid for bid in bids if bid not in lost],
        "can_miss": any(not end.rounds[-1].is_exact(seat) for end in wins),
        "must_miss": {rival: tricks for rival, tricks in least.items() if tricks},
        "can_only_share": all(end.winners != (player,) for end in wins),
    }


def position(rng, variants, schedule):
    """Penalties set the totals. Some have bid, and someone may have left. A tie-break gets a round to go by."""
    players = ["Ann", "Bob", "Cyd"][: rng.choice([2, 3, 3])]
    earlier, planned = [], schedule
    if "tie-break" in variants:
        bids, taker = [rng.randint(0, 1) for _player in players], rng.choice(players)
        earlier = [f"bids {' '.join(map(str, bids))}", "tricks " + " ".join(str(int(p == taker)) for p in players)]
        planned = f"1, {schedule}"
    lines = [f"wizard 1\nplayers {', '.join(players)}\ndealer {rng.choice(players)}\nschedule {planned}"]
    lines += [
        *earlier,
        f"variants {variants}",
        *(f"{player} adjust {10 * rng.randint(1, 6 + 2 * len(schedule))}" for player in players),
    ]
    playing = load("\n".join(lines)).current
    for seat in playing.order[: rng.randint(0, len(players))]:
        barred = load("\n".join(lines)).forbidden_bids(seat)
        lines.append(f"{players[seat]} bids {rng.choice([n for n in range(playing.cards + 1) if n not in barred])}")
    return load("\n".join([*lines, *(["Cyd leaves"] if len(players) == 3 and rng.random() < 0.2 else [])]))


@pytest.mark.slow
@pytest.mark.parametrize("variants", VARIANTS)
def test_the_last_round_against_brute_force(variants):
    rng, needs_seen = random.Random(variants), 0
    for _position in range(30 if "cloud" in variants else 100):
        game = position(rng, variants, str(rng.randint(1, 2 if "cloud" in variants else 3)))
        ends, found = ends_of(game), prospects(game)
        assert set(found.can_win) == {winner for end in ends for winner in end.winners}
        assert set(found.needs) == set(found.can_win if found.can_win[1:] else ())
        for player, need in found.needs.items():
            assert asdict(need) == need_by_brute_force(game, ends, player)
            needs_seen += 1
    assert needs_seen > 10


@pytest.mark.parametrize("variants", [*VARIANTS[:5], "tie-break"])
def test_who_can_win_with_two_rounds_left_against_brute_force(variants):
    rng, are_all_in = random.Random(variants), set()
    for _position in range(12):
        game = position(rng, variants, rng.choice(["1, 1", "2, 1"]))
        can_win = set(prospects(game).can_win)
        assert can_win == {winner for end in ends_of(game) for winner in end.winners}
        are_all_in.add(can_win == set(game.names(game.seating.seated)))
    assert are_all_in == {True, False}


@pytest.mark.parametrize("variant", ["hidden-bids", "secret-prediction"])
def test_it_tells_nothing_of_a_secret_bid(variant):
    start = LAST_ROUND + f"variants {variant}\n"
    told = [prospects(load(start + f"Bob bids {bid}\n")).to_json() for bid in range(4)]
    assert told == [prospects(load(start)).to_json()] * 4


def test_in_words(run):
    Path("g").write_text(LAST_ROUND)
    assert run("wizard needs -g g").flat.startswith(
        "Only Ann and Bob can still win. Ann need only make a bid of 1–3 to win."
    )
    assert "Bob need only make the bid to win." in run("wizard bid Bob 3 -g g").flat
    said = run("wizard bids Cyd 0 Ann 0 -g g").flat
    assert "Ann should make the bid. Bob and Cyd must then miss." in said
    assert run("wizard needs --json -g g").json["can_win"] == ["Ann", "Bob"]
    said = run("wizard tricks 0 3 0 -g g").flat
    assert "Round 2: Bob +50, Ann +20, Cyd +20. Bob moved up." in said
    assert "Bob wins with 90 points." in run("wizard needs -g g").flat


def test_the_prompt_tells_the_gains_and_the_needs(pipe):
    Path("g").write_text("wizard 1\nplayers Ann, Bob, Cyd\nschedule 6, 3\n")
    said = pipe("wizard play -g g", ["4 2 6", "4 2 0", "", "3", "0"]).flat
    assert "Round 1: Ann +60, Bob +40, Cyd -60." in said
    before_the_bids, _, later = said.partition("Bid of Bob")
    assert "Only Ann and Bob can still win." in before_the_bids
    assert "Bid of Cyd (0-3): Ann need only make a bid of 1–3 to win." in later


def test_a_sure_share_and_the_size_of_a_rivals_miss_are_told(run):
    start = "wizard 1\nplayers Ann, Bob, Cyd\nschedule 3\nAnn adjust {}\nCyd adjust -90\nbids 1 2 0\n"
    Path("g").write_text(start.format(10))
    assert "Bob need only make the bid to win or share the win." in run("wizard needs -g g").flat
    Path("g").write_text(start.format(40).replace("1 2 0", "1 0 0"))
    assert "Bob must make the bid. Ann must then miss by 2 or more." in run("wizard needs -g g").flat
