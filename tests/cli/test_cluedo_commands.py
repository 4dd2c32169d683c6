import json
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from assistant.cluedo.journal import load
from assistant.cluedo.rules.deck import EDITIONS, edition
from assistant.journal.refusal import Ambiguous, Refusal, Unreadable
from assistant.words.figures import percent
from assistant.words.language import speaking
from tests.support.games import CLASSIC


@pytest.fixture
def game():
    path = Path("g.cluedo")
    path.write_text(CLASSIC)
    return path


def test_a_game_from_new_to_the_accusation(run):
    run('cluedo new Ann Bob Cyd --me Ann --hand "scarlet, mustard, knife, rope, kitchen, ballroom"')
    assert run("cluedo sheet --json").json["deals"] == 4 * 4 * 7 * 924
    said = run("cluedo suggest ann HALL spanner Plum --refuter c --shown wre").out
    assert "Ann suggests Professor Plum, Wrench, Hall. Bob passes. Cyd shows Wrench." in said
    assert "Cyd has Wrench." in said and "Scarlet" not in said
    assert "was right: Professor Plum, Lead Pipe, Study." in run("cluedo suggest Ann plum lead pipe study --nobody").out
    assert run("cluedo sheet --json").json["solution"] == {"suspect": "plum", "weapon": "pipe", "room": "study"}
    assert run("cluedo sheet --json --upto 6").json["deals"] == 103488
    run("cluedo accuse Bob plum pipe hall --wrong")
    assert "may only answer" in run("cluedo suggest Bob plum pipe hall --refuter Cyd", 1).err
    assert "may only answer" in run("cluedo accuse Bob plum pipe study --right", 1).err
    run("cluedo suggest Ann green pipe study --refuter Bob")
    run("cluedo accuse Ann plum pipe study --right")
    assert "Ann won" in run("cluedo sheet").out
    assert "The game is over" in run('cluedo note "Bob has green"', 1).err
    run('cluedo note "reveal envelope: plum, pipe, study"')


def test_hand_sizes_are_not_guessed(run):
    run("cluedo new Ann Bob Cyd Dee -g open")
    run("cluedo new Ann Bob Cyd Dee --cards 5,5,4,4 -g known")
    assert run("cluedo sheet --json -g open").json["deals"] == 6 * run("cluedo sheet --json -g known").json["deals"]


def test_a_clash_quotes_its_lines_and_changes_nothing(run, game):
    run("cluedo note 'Bob has plum' -g g.cluedo")
    run("cluedo suggest Bob green pipe hall --refuter Dee -g g.cluedo")
    before = game.read_bytes()
    refusal = run("cluedo note 'Cyd has hall' -g g.cluedo", 1).err
    assert refusal.startswith("g.cluedo:9: That can't be right: on turn 1, Cyd did not have Hall.")
    assert 'In "log", that is line 8.' in refusal and "Plum" not in refusal
    assert game.read_bytes() == before


def test_a_clash_with_my_hand_names_the_cards_that_i_hold(run):
    Path("g").write_text(
        "cluedo 1\nedition classic\nplayers Ann, Bob, Cyd\nme Ann\nhand Ann: scarlet, plum, knife, rope, hall, study\n"
    )
    refusal = run("cluedo suggest Bob scarlet knife hall --refuter Cyd -g g", 1).err
    reason = refusal.partition('In "log"')[0]
    assert "Ann has Miss Scarlet" in reason and "Wrench" not in reason


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bob suggests green, pipe, hall", "Say who showed"),
        ("Bob suggests green, plum, hall: Cyd shows", "one suspect, one weapon"),
        ("Bob suggests green, pipe, hall: Bob shows", "cannot also answer"),
        ("Bob suggests green, pipe, hall: Cyd shows plum", "must be one of"),
        ("Bob suggests green, pipe, hall: Cyd shows, Dee shows", "everyone-answers"),
        ("Bob suggests green, pipe, hall: Dee skipped, Cyd shows", "was not asked"),
        ("Bob suggests green, pipe, hall: Cyd shows, nobody shows", "not both"),
        ("Bob accuses green, pipe, hall", ": right"),
        ("Zed has plum", "Ann, Bob, Cyd, Dee"),
        ("Bob has p", "Mrs. Peacock, Professor Plum, Revolver, Lead Pipe"),
        ("Bob has one of", "at least one card"),
        ("hand Bob: plum", "Expected 5 cards"),
        ("table has plum", "face-down"),
        ("cards 5, 5, 4, 4", "already given on line 4"),
        ("face-down 2", "add up to 16"),
        ("what now", "Cannot read"),
    ],
)
def test_bad_entries_name_their_cause(run, game, line, cause):
    assert cause in run(["cluedo", "note", line, "-g", game], 1).err
    assert game.read_text() == CLASSIC


@pytest.mark.parametrize(
    "command",
    [
        "suggest Bob green pipe hall",
        "suggest Bob green pipe hall --nobody --refuter Cyd",
        "suggest Bob green pipe hall --nobody --shown pipe",
        "accuse Bob green pipe hall",
        "sheet --lang xx",
    ],
)
def test_wrong_usage_is_status_2(run, game, command):
    assert run(f"cluedo {command} -g g.cluedo", 2).err


@pytest.mark.parametrize("names", ["Ann ann Cyd", "Zoé Zoe Cyd", "Ann nobody Cyd", "Ann shows Cyd", "A,B C D", "A"])
def test_names_that_a_journal_cannot_hold_are_refused(run, names):
    run(f"cluedo new {names} -g g", 1)
    assert not Path("g").exists()


@pytest.mark.parametrize(
    "name",
    ["Jean Paul", "Miss Scarlet", "李", "Ann has fun", "Hand Solo", "Cards Shark", "Will Shows", "Me Too", "Tab"],
)
def test_any_other_name_works_in_every_entry(run, name):
    run(["cluedo", "new", name, "Ann", "Cyd", "--me", name, "--hand", "plum, green, rope, pipe, hall, study"])
    run(["cluedo", "suggest", "Cyd", "plum", "knife", "lounge", "--refuter", name, "--shown", "plum"])
    run(["cluedo", "suggest", name, "white", "knife", "lounge", "--refuter", "Cyd", "--skipped", "Ann"])
    run(["cluedo", "note", f"{name} has one of rope, knife"])
    run(["cluedo", "accuse", name, "white", "knife", "lounge", "--wrong"])
    assert run("cluedo sheet --json").json["cards"]["plum"]["owner"] == name


@pytest.mark.parametrize("name", ["♥Dame", "♥️ dame", "dame de coeur", "Queen of Hearts", "QH", "Mlle Rose", "rose"])
def test_a_playing_card_has_many_names(name):
    assert edition("playing-cards").find(name).key == "heart-queen"


def test_an_exact_name_beats_a_prefix():
    deck = edition("playing-cards")
    assert [deck.find(n).key for n in ("couteau", "salon", "mout", "ENTREE")] == [
        *("spade-ace", "heart-2", "heart-king", "heart-ace")
    ]
    with pytest.raises(Ambiguous, match="Salon, Salle à manger, Salle de jeux, Salle de bain"):
        deck.find("sal")
    with pytest.raises(Unreadable):
        deck.find("zebra")
    assert load("cluedo 1\nedition classic\nplayers Anna, Ann, Bob\nme ann").setup.me == "Ann"


@pytest.mark.parametrize("key", EDITIONS)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_name_and_code_finds_its_card(key, language):
    deck = edition(key)
    with speaking(language):
        for card in deck.cards:
            assert len(deck.code(card)) <= 3
            for name in (*card.all_names, deck.code(card)):
                if name == "Rohr":  # Two weapons have it, so that it is asked about.
                    assert [each.name_in("de") for each in deck.matching(name)] == ["Heizungsrohr", "Rohrzange"]
                else:
                    assert deck.find(name) == card


def test_editions_have_the_published_cards(cases):
    published = json.loads((cases.parent / "editions.json").read_text(encoding="utf-8"))
    for key, sources in {
        "classic": ["us_classic", "uk_classic", "2023"],
        "orchid": ["2016"],
        "french": ["french_classic"],
        "german": ["german_classic"],
        "modern": ["modern_house_english", "french_modern"],
        "secrets": ["2008_discover_the_secrets"],
        "master-detective": ["master_detective"],
    }.items():
        for source in sources:
            for cards, names in zip(edition(key).categories, published[source].values(), strict=True):
                assert {edition(key).find(name) for name in names} == set(cards)


def test_translations_of_classic_share_its_keys():
    assert edition("french").cards == edition("german").cards == edition("classic").cards


def test_master_detective_lets_everyone_answer_unless_told_not_to(run):
    run("cluedo new A B C D --me A --edition master-detective")
    assert "C passes" in run("cluedo suggest A peach poison gazebo --refuter B:peach --refuter D").out
    run("cluedo new A B C D --edition master-detective --rule first-answers")
    run("cluedo suggest A peach poison gazebo --refuter B --refuter D", 1)


@pytest.mark.parametrize(
    "text",
    [
        "# ours\nsuspects Tante Zoé, Papy\nweapons Fork, Frying Pan\nrooms Attic, Shed\nalias shed: hut",
        '{"suspects": ["Tante Zoé", "Papy"], "weapons": ["Fork", "Frying Pan"], "rooms": ["Attic", "Shed"]}',
    ],
)
def test_a_journal_needs_no_edition_file_afterwards(run, text):
    Path("ours.txt").write_text(text, encoding="utf-8")
    run("cluedo new Ann Bob Cyd --edition ours.txt")
    Path("ours.txt").unlink()
    run("cluedo note 'Bob has zoe'")
    assert run("cluedo sheet --json").json["cards"]["tante-zoé"]["owner"] == "Bob"


def test_cards_on_the_table_have_their_own_column(run):
    run("cluedo new Ann Bob --face-down 4 --face-up rope,hall")
    run("cluedo note 'table has plum'")
    cards = run("cluedo sheet --json").json["cards"]
    assert cards["rope"]["owner"] == cards["plum"]["owner"] == "table" and 0 < cards["green"]["table"] < 1
    assert "lies face up" in run("cluedo note 'table has rope'", 1).err


@pytest.mark.parametrize("key", EDITIONS)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_sheet_fits_80_columns(run, key, language):
    run(f"cluedo new Alexandrine Alexandria 李小龍先生です Marie-Madeleine Eli Fay --edition {key} --face-down 1")
    run(["cluedo", "note", f"Eli has one of {', '.join(card.key for card in edition(key).cards[:9])}"])
    sheet = run(f"cluedo sheet --lang {language}")
    assert max(map(cell_len, sheet.out.splitlines())) <= 80 and "\x1b" not in sheet.out
    assert "Alexandrine" in sheet.out and "Alexandria" in sheet.out
    with speaking(language):
        assert all(str(card) in sheet.out for card in edition(key).cards)


def test_uncertain_odds_never_round_to_certain():
    assert [percent(odds) for odds in (1e-9, 0.004, 0.011, 0.5, 0.9949, 0.9999)] == [
        *("<1%", "<1%", "1%", "50%", ">99%", ">99%")
    ]


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(Refusal, match="cluedo 2"):
        load("cluedo 2\nanything")


@pytest.mark.parametrize("name", ["Miss White", "Colonel Plum", "dining hall", "lead rope"])
def test_a_wrong_name_is_never_read_as_two_cards(run, game, name):
    assert re.search("is none of|is not one card", run(["cluedo", "note", f"Bob has {name}", "-g", game], 1).err)


def test_a_wrong_title_is_refused_in_a_hand_typed_without_commas(run):
    assert '"Miss White"' in run("cluedo new Ann Bob Cyd Dee --me Ann --hand 'Miss White rope pipe hall'", 1).err


@pytest.mark.parametrize(("command", "figures"), [("sheet", "deals fit"), ("advise", "Bits"), ("review", "Bits")])
def test_bits_and_deals_are_details(run, game, command, figures):
    run("cluedo suggest Ann green pipe hall --refuter Dee --shown hall -g g.cluedo")
    plain = run(f"cluedo {command} -g g.cluedo").out.lower()
    assert (
        ("accuracy" if command == "review" else "solutions") in plain and "bits" not in plain and "deals" not in plain
    )
    assert figures in run(f"cluedo {command} --details -g g.cluedo").out


def test_an_undo_says_what_is_no_longer_certain(run, game):
    run("cluedo suggest Ann green pipe hall --refuter Bob --shown hall -g g.cluedo")
    assert "No longer certain: Bob has Hall." in run("cluedo undo -g g.cluedo").out
