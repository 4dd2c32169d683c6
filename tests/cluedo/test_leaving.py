"""Someone leaves, a card is seen outside a hypothesis, and hands are revealed in part."""

import random
from pathlib import Path

import pytest

from assistant import cluedo
from assistant.cluedo import advise, deduce, load, prove, review
from assistant.cluedo.journal import spell
from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.words.proofs import told
from assistant.journal.refusal import Refusal
from assistant.play import At, offered
from tests.support.games import CLASSIC, in_memory

CATEGORIES = [[f"{letter}{n}" for n in range(4)] for letter in "swr"]


def family_game(seed, turns):
    """A journal and its true deal. The hands are real lists here, and cards really change hands."""
    rng, players = random.Random(seed), ["Ann", "Bob", "Cyd", "Dee", "Eli"][: 3 + seed % 3]
    envelope = [rng.choice(cards) for cards in CATEGORIES]
    rest = [card for cards in CATEGORIES for card in cards if card not in envelope]
    rng.shuffle(rest)
    hands = dict(zip(rng.sample(players, len(players)), (rest[n :: len(players)] for n in range(5)), strict=False))
    dealt = {card: owner for owner, cards in [*hands.items(), ("envelope", envelope)] for card in cards}
    everyone = rng.random() < 0.2
    lines = ["cluedo 1", f"players {', '.join(players)}", "me Ann", *["rules everyone-answers"] * everyone]
    lines += [f"{name} {', '.join(c)}" for name, c in zip(("suspects", "weapons", "rooms"), CATEGORIES, strict=True)]
    lines.append(f"hand Ann: {', '.join(hands['Ann'])}")
    present, aside = list(players), []
    for _ in range(turns):
        luck, player = rng.random(), rng.choice(present[1:])
        if luck < 0.15 and len(present) > 2:
            present.remove(player)
            if rng.random() < 0.25:
                aside.append(player)
                lines.append(f"{player} leaves")
                continue
            given = {card: rng.choice(present) for card in hands[player]}
            for card, taker in given.items():
                hands[taker].append(card)
            mine = ", ".join(card for card in given if given[card] == "Ann") or "nothing"
            lines.append(f"{player} leaves: shared" + f", Ann gets {mine}" * (rng.random() < 0.7))
        elif luck < 0.25 and aside:
            present = [name for name in players if name in present or name == aside[-1]]
            lines.append(f"{aside.pop()} returns")
        elif luck < 0.3:
            lines.append(f"{rng.choice(['everyone sees ', ''])}{player} has {rng.choice(hands[player])}")
        elif luck < 0.33:
            lines.append(f"hand {player}: {', '.join(hands[player])}")
        else:
            asker, asked, answers = rng.choice(present), [rng.choice(cards) for cards in CATEGORIES], []
            seat = present.index(asker)
            for other in present[seat + 1 :] + present[:seat]:
                if (held := [card for card in asked if card in hands[other]]) and (everyone or not answers):
                    answers.append(f"{other} shows {rng.choice(held) if 'Ann' in (asker, other) else ''}")
            lines.append(f"{asker} suggests {', '.join(asked)}: {', '.join(answers) or 'nobody shows'}")
    return lines, dealt, hands, present


def test_no_mark_is_ever_false_however_the_cards_were_shared_out():
    shared = solved = 0
    for seed in range(400):
        lines, dealt, hands, present = family_game(seed, turns=5 + seed % 40)
        findings = deduce(game := load("\n".join(lines)))
        for card in game.setup.deck.cards:
            assert dealt[card.key] in findings.possible[card], seed
            for player in present:
                assert findings.holds_now(player, card) in (None, card.key in hands[player]), seed
        shared += bool(game.progress.shares)
        solved += bool(game.progress.shares) and findings.solved
    assert shared > 250 and solved > shared / 2


def test_advice_proofs_and_the_review_go_on_after_cards_were_shared_out():
    for seed in range(0, 60, 3):
        lines, _dealt, hands, present = family_game(seed + 1, turns=14)
        game = load("\n".join(lines))
        findings, advice = deduce(game), advise(game)
        assert 0 <= advice.threat < 1 and (findings.solved or not game.progress.shares or advice.recommended.solves < 1)
        for card in filter(findings.owner, game.setup.deck.cards):
            assert told(prove(game, findings.owner(card), card), game)
        reveals = [f"reveal {player}: {', '.join(hands[player])}" for player in present]
        looked = review(game := load("\n".join([*lines, *reveals]))).to_json()
        assert not looked["false_answers"] and not looked["contradicted"] and not [*game.revealed_against_my_hand()]


def marks(*lines):
    findings = deduce(game := load(CLASSIC + "\n".join(lines)))
    return {card.key: findings.possible[card] for card in game.setup.deck.cards}


def test_someone_who_has_left_does_not_pass_until_they_are_back():
    turn = "Ann suggests plum, pipe, hall: nobody shows"
    assert marks("Cyd leaves", turn)["plum"] == ("envelope", "Cyd")
    assert marks(turn, "Cyd leaves")["plum"] == marks("Cyd leaves", "Cyd returns", turn)["plum"] == ("envelope",)
    assert marks("Cyd leaves", turn, "Cyd returns")["plum"] == ("envelope", "Cyd")
    assert load(CLASSIC + "Bob leaves\nAnn suggests plum, pipe, hall: Cyd shows").next_player == "Cyd"


def test_what_still_follows_from_an_answer_after_sharing():
    shown, unrefuted = "Ann suggests plum, pipe, hall: Bob shows hall", "Ann suggests plum, pipe, hall: nobody shows"
    assert marks("Cyd leaves: shared", shown)["hall"] == ("Bob", "Cyd")
    assert marks("Cyd lacks hall", "Cyd leaves: shared", shown)["hall"] == ("Bob",)
    assert marks("Cyd leaves: shared", unrefuted)["plum"] == ("envelope", "Cyd")
    assert marks("Cyd leaves: shared, Ann gets nothing", unrefuted)["plum"] == ("envelope",)
    assert marks("Cyd leaves: shared, Ann gets plum", unrefuted)["plum"] == ("Cyd",)


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("Cyd leaves|Cyd suggests plum, pipe, hall: Bob shows", "has left the table"),
        ("Cyd leaves|Bob suggests plum, pipe, hall: Cyd shows", "has left the table"),
        ("Cyd leaves|Cyd leaves", "has left the table"),
        ("Cyd leaves: shared|Cyd returns", "no way back"),
        ("Cyd returns", "has not left"),
        ("Cyd leaves|Dee leaves|Bob leaves", "one player would be left"),
        ("Cyd leaves: sharde", "Dee leaves: shared"),
        ("Cyd leaves: shared, Ann gets rope", "can't be right"),
        ("Cyd sees Cyd has hall", "their own cards"),
        ("Cyd sees hall", "Ann sees Bob has rope"),
    ],
)
def test_what_cannot_have_happened_is_refused(lines, why):
    with pytest.raises(Refusal, match=why):
        load(CLASSIC + lines.replace("|", "\n"))


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("cy LEAVES : Shared", "Cyd leaves: shared"),
        ("Cyd part", "Cyd leaves"),
        ("Cyd part : partagées, Ann reçoit plum et le hall", "Cyd leaves: shared, Ann gets plum, hall"),
        ("Cyd part : partagées, Ann ne reçoit rien", "Cyd leaves: shared, Ann gets nothing"),
        ("Cyd goes to bed: shared, a got nothing", "Cyd leaves: shared, Ann gets nothing"),
        ("Cyd revient", "Cyd returns"),
        ("b sees c has hall", "Bob sees Cyd has hall"),
        ("Bob and Dee see that Cyd has the hall", "Bob, Dee sees Cyd has hall"),
        ("tout le monde voit qu'Ann a rope", "everyone sees Ann has rope"),
    ],
)
def test_they_can_be_typed_as_a_player_would(typed, line):
    assert spell(load(CLASSIC), typed) == line


def test_the_verbs_reserve_no_name():
    game = load(
        "cluedo 1\nedition classic\nplayers Leaves, Ann, Ann Sees Bob, Everyone\n"
        "Leaves has rope\nAnn Sees Bob has hall\nEveryone sees Ann has plum\nLeaves leaves\n"
    )
    assert [(fact.owner, fact.cards[0].key) for fact in game.facts] == [
        ("Leaves", "rope"),
        ("Ann Sees Bob", "hall"),
        ("Ann", "plum"),
    ]
    assert game.entries[2].viewers == ("Everyone",) and "Leaves" not in game.still_in


def test_answer_knows_who_saw_my_card_and_what_i_got(run):
    Path("g").write_text(CLASSIC + "Dee sees Ann has rope\n")
    assert run("cluedo answer Dee scarlet rope kitchen -g g --json").json == {"card": "rope", "reason": "seen"}
    assert run("cluedo answer Bob scarlet rope kitchen -g g --json").json["reason"] != "seen"
    run("cluedo note -g g everyone sees Ann has scarlet")
    assert run("cluedo answer Bob scarlet rope kitchen -g g --json").json == {"card": "scarlet", "reason": "seen"}
    assert "The odds are now rough" in run("cluedo leave Cyd --shared -g g").err
    assert "cards that you got" in run("cluedo answer Bob plum rope hall -g g", 1).err
    run("cluedo suggest Bob plum rope hall --refuter Ann -g g")
    assert Path("g").read_text().endswith("Ann shows\n")
    run("cluedo undo -g g")
    run("cluedo undo -g g")
    run("cluedo leave Cyd --got hall -g g")
    assert run("cluedo answer Bob plum pipe hall -g g --json").json == {"card": "hall", "reason": "only"}
    assert "The odds are now rough" in run("cluedo sheet -g g").flat


def test_cards_laid_open_are_noted_with_the_leaving(run):
    Path("g").write_text(CLASSIC)
    assert "Cyd leaves" in run("cluedo leave Cyd --open 'plum pipe hall study' -g g").out
    assert Path("g").read_text() == CLASSIC + "Cyd leaves\nhand Cyd: plum, pipe, hall, study\n"
    assert "Cyd returns" in run("cluedo suggest Cyd plum pipe hall --nobody -g g", 1).err


UNEVEN = CLASSIC.replace("cards 5, 5, 4, 4\n", "").replace(", ballroom", "")


def test_a_reveal_is_a_whole_hand_only_if_it_must_be():
    game = UNEVEN + "Ann suggests green, wrench, library: Bob shows wrench\nreveal Bob: plum, white, pipe, study\n"
    assert review(load(game)).to_json()["false_answers"] == []
    others = "reveal Cyd: mustard, revolver, hall, lounge, dining\n"
    others += "reveal Dee: peacock, candlestick, ballroom, billiard, conservatory\n"
    assert review(load(game + others)).to_json()["false_answers"] == [{"line": 6, "player": "Bob"}]


def test_the_partial_reveal_of_the_faults_folder(run, cases):
    assert run(["cluedo", "review", "--json", "-g", cases / "faults/partial-reveal.cluedo"]).json["false_answers"] == []


def test_a_reveal_against_my_own_hand_is_saved_with_a_warning(run):
    Path("g").write_text(CLASSIC)
    assert "Rope is revealed with Bob, but is in your own hand" in run("cluedo note -g g 'reveal Bob: rope, hall'").err
    assert "Plum is not among the cards" in (said := run("cluedo note -g g 'reveal Ann: plum'").err)
    assert "Rope" not in said and "Check this" not in run("cluedo edit -g g 7 'reveal Bob: hall'").err


def test_sharing_asks_for_my_part_and_says_who_was_dealt_it(run):
    Path("g").write_text(CLASSIC)
    assert "The cards that you got are not noted." in run("cluedo leave Dee --shared -g g").err
    Path("g").write_text(CLASSIC)
    said = run("cluedo leave Dee --got hall -g g").flat
    assert "Dee was dealt Hall." in said and "not noted" not in said
    Path("g").write_text(CLASSIC)
    assert run("cluedo leave Dee --open 'plum green hall study' -g g").flat.count("Dee has") == 1


@pytest.mark.parametrize("at", [At.PROMPT, At.PHONE])
def test_whoever_is_there_to_answer_is_asked_for_their_shared_cards(at):
    play = CluedoPlay(in_memory(CluedoPlay, CLASSIC).storage, "game", at)
    with pytest.raises(cluedo.Refusal, match="which of the shared cards you got") as refusal:
        play.add("Dee leaves: shared")
    assert offered(refusal.value) == ["Save it without my cards"] and not play.game.progress.shares
    assert "not noted" in play.add("Dee leaves: shared", offer=1).warnings[-1] and play.game.progress.shares
