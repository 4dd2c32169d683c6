"""What a release promises: its journals open, and its JSON and Python API keep working."""

import hashlib
import json
import pkgutil
from pathlib import Path

import pytest

from assistant import cluedo, wizard
from assistant.cluedo.rules.deck import EDITIONS, edition
from tests.support.games import CLASSIC, RELEASED, includes


def test_the_released_journals_are_never_edited():
    data = b"".join(path.read_bytes() for path in sorted(RELEASED.iterdir()))
    assert hashlib.sha256(data).hexdigest() == "8b9b003843b9bffc6c0195ae6c4cc34a7bdada2506ec81c6cfcc6bcab640de0b"


@pytest.mark.parametrize("name", ["every-entry.cluedo", "own-cards.cluedo", "every-entry.wizard"])
def test_version_1_journals_open_whole(run, name):
    command = ["cluedo", "sheet"] if name.endswith("cluedo") else ["wizard", "scores"]
    expected = json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))
    assert includes(run([*command, "--json", "-g", RELEASED / name]).json, expected)


def test_card_keys_never_change():
    keys = " ".join(card.key for key in sorted(set(EDITIONS[:9]) - {"2023"}) for card in edition(key).cards)
    assert hashlib.sha256(keys.encode()).hexdigest()[:16] == "900225407d59ee96"
    assert edition("2023").cards == edition("classic").cards


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("cluedo sheet", "deals solution.suspect likeliest.cards likeliest.odds cards.plum.players.Ann"),
        ("cluedo why rope", "card owner holds lines steps"),
        ("cluedo advise", "suggestions.cards suggestions.bits suggestions.solves recommended.cards recommended.bits"),
        ("cluedo advise", "recommended.solves accuse.cards accuse.odds accuse.now accuse.threat"),
        ("cluedo answer Bob plum rope hall", "card reason"),
        ("cluedo review", "solved_at hypotheses_after set_aside false_answers.line false_answers.player"),
        ("cluedo review", "turns.line turns.deals turns.solutions turns.bits turns.certain turns.expected"),
        ("cluedo review", "turns.best.cards turns.best.bits opponents.player opponents.earliest opponents.latest"),
        ("wizard scores", "current.round current.cards current.dealer current.bids current.forbidden_bid"),
        ("wizard review", "players totals finished winners rounds.points lead_changes forms.Ann.exact_streak"),
        ("wizard trick r1 r2 --hand r3", "winner leads follow playable"),
        ("wizard clairvoyance r1 r2 --place 1 --turned-up b1", "chance winning unseen expected bid"),
        ("wizard stats", "games unreadable head_to_head records.best_round.value players.Ann.by_cards.1.exact"),
    ],
)
def test_json_fields(run, command, fields):
    games = Path("home/games")
    games.mkdir(parents=True)
    turn = "Ann suggests green, pipe, hall: Dee shows\nreveal Cyd: green, revolver, billiard, library\n"
    (games / "a.cluedo").write_text(CLASSIC + turn)
    (games / "a.wizard").write_text("wizard 1\nplayers Ann, Bob, Cyd\nbids 1, 0, 0\ntricks 1, 0, 0\n")
    answer = run(f"{command} --json").json
    for field in fields.split():
        value = answer
        for key in field.split("."):
            value = value[0] if isinstance(value, list) else value
            assert key in value, field
            value = value[key]


def test_no_module_takes_the_name_of_a_public_function():
    """Importing such a module would put it in the function's place."""
    for package in (cluedo, wizard):
        assert not {module.name for module in pkgutil.iter_modules(package.__path__)} & set(package.__all__)


def test_the_python_api():
    assert set(cluedo.__all__) >= {"Clash", "Refusal", "advise", "deduce", "load", "prove", "review"}
    assert set(wizard.__all__) >= {"Refusal", "judge", "load", "read_card"}
    game = cluedo.load(text=CLASSIC + "Ann suggests plum, pipe, hall: nobody shows\n")
    plum, findings = game.setup.deck.find("plum"), cluedo.deduce(game=game)
    assert (game.setup.players, game.setup.me, game.over, game.winner) == (
        ("Ann", "Bob", "Cyd", "Dee"),
        "Ann",
        False,
        None,
    )
    assert (plum.key, str(plum), len(game.setup.deck.cards)) == ("plum", "Professor Plum", 21)
    assert (findings.owner(card=plum), findings.odds(owner="Bob", card=plum), findings.solved) == ("envelope", 0, True)
    assert findings.holds(owner="envelope", card=plum) and findings.solution == findings.solutions[0].cards
    assert (findings.deals, findings.solutions[0].deals, findings.solutions[0].odds) == (90090, 90090, 1)
    assert not cluedo.deduce(game.upto(line=6)).solved and findings.to_json()["deals"] == 90090
    proof = cluedo.prove(game=game, owner="envelope", card=plum)
    assert (proof.claim.holds, proof.lines) == (True, (6, 7))
    advice = cluedo.advise(game=game, rooms=[game.setup.deck.find("hall")])
    assert advice.accuse_now and (advice.recommended.bits, advice.suggestions[0].solves) == (0, 1)
    assert advice.recommended.cards[2].key == "hall" and advice.to_json()["accuse"]["now"]
    assert cluedo.review(game=game).solved_at == cluedo.review(game).to_json()["solved_at"] == 7
    with pytest.raises(cluedo.Clash) as clash:
        cluedo.load(CLASSIC + "Bob has rope")
    assert isinstance(clash.value, cluedo.Refusal) and (clash.value.line, clash.value.lines) == (7, [6])

    pad = wizard.load(
        text="wizard 1\nplayers A, B, C\nvariants plus-minus-one\nbids 1,1,0\ntricks 1,0,0\nbids B 1, C 0"
    )
    assert (pad.players, pad.totals, pad.finished, pad.winners, pad.forbidden_bid) == (
        tuple("ABC"),
        (30, -10, 20),
        False,
        (),
        1,
    )
    first = pad.rounds[0]
    assert (first.number, first.cards, first.bids, first.tricks, first.points) == (
        1,
        1,
        (1, 1, 0),
        (1, 0, 0),
        (30, -10, 20),
    )
    assert pad.current.number == pad.to_json()["current"]["round"] == 2
    ruling = wizard.judge(trick=[wizard.read_card(text=card) for card in ("r5", "b2", "r9")], trump="blue")
    assert (ruling.winner, ruling.leads, ruling.follow) == (1, 1, "red")


@pytest.mark.parametrize(
    ("edition", "written", "key"),
    [("classic", "pi", "pipe"), ("master-detective", "poi", "poison"), ("master-detective", "dr", "drawing-room")],
)
def test_a_stored_line_keeps_the_card_that_it_meant(edition, written, key):
    game = cluedo.load(f"cluedo 1\nedition {edition}\nplayers Ann, Bob, Cyd\nBob has {written}")
    assert [card.key for card in game.entries[0].cards] == [key]


@pytest.mark.parametrize(("written", "key"), [("ma", "free-first-round"), ("one", "plus-minus-one")])
def test_a_stored_line_keeps_the_variant_that_it_meant(run, written, key):
    assert wizard.load(f"wizard 1\nplayers Ann, Bob, Cyd\nvariants {written}").to_json()["variants"] == [key]
    assert "could be" in run(f"wizard new Ann Bob Cyd --variant {written}", 1).err


def test_typing_what_has_become_ambiguous_is_refused_with_both_names(run):
    run("cluedo new Ann Bob Cyd")
    refusal = run("cluedo note Bob has pi", 1).err
    assert "Lead Pipe" in refusal and "Revolver" in refusal
