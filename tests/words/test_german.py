"""What a German player types, and how dates and numbers read."""

import datetime
import re
from pathlib import Path

import pytest

from assistant.cluedo import load
from assistant.cluedo.journal import spell
from assistant.journal.refusal import Refusal
from assistant.wizard.notation.header import chosen_schedule
from assistant.wizard.rules.card_names import read_card, read_typed_trump
from assistant.words import figures
from assistant.words.language import speaking
from tests.support.catalogue import read

TABLE = "cluedo 1\nedition german\nplayers Ann, Bob, Cyd, Dee\nme Ann\n"


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Bob verdächtigt Bloom, Seil, Halle: Dee zeigt", "Bob suggests plum, rope, hall: Dee shows"),
        (
            "Ann fragt nach Gatow Dolch Küche: Bob zeigt den Dolch",
            "Ann suggests mustard, knife, kitchen: Bob shows knife",
        ),
        ("Bob vermutet Weiß, Seil, Salon: keiner zeigt", "Bob suggests white, rope, lounge: nobody shows"),
        ("Bob verdächtigt Bloom mit dem Seil in der Halle: Dee zeigt", "Bob suggests plum, rope, hall: Dee shows"),
        ("Bob hat eine Pistole", "Bob has revolver"),
        ("Bob hat eine der Karten Seil oder Halle", "Bob has one of rope, hall"),
        ("Bob hat das Seil", "Bob has rope"),
        ("Bob hat das Seil nicht", "Bob lacks rope"),
        ("Bob hat keinen Dolch", "Bob lacks knife"),
        ("Bob hat weder Seil noch Halle", "Bob lacks rope, hall"),
        ("Bob hat entweder Seil oder Halle", "Bob has one of rope, hall"),
        ("Bob klagt Oberst von Gatow, Seil, Salon an: falsch", "Bob accuses mustard, rope, lounge: wrong"),
        ("Ann wird in die Küche gerufen", "Ann is in kitchen: summoned"),
        ("Ann ist im Flur: 3 bis Halle", "Ann is in a corridor: 3 to hall"),
        ("Dee geht: verteilt, Ann bekommt nichts", "Dee leaves: shared, Ann gets nothing"),
        ("Cyd sieht, dass Dee das Seil hat", "Cyd sees Dee has rope"),
        ("Ann und Bob sehen dass Dee Seil und Halle hat", "Ann, Bob sees Dee has rope, hall"),
        ("ich habe Bloom und Seil", "Ann has plum, rope"),
    ],
)
def test_cluedo_is_typed_in_german(typed, line):
    assert spell(load(TABLE), typed) == line


@pytest.mark.parametrize(
    "typed",
    ["Bob hat nicht das Seil nicht", "Bob hat Seil nicht Halle", "Bob hat nicht", "Cyd sieht, dass Dee Seil nicht hat"],
)
def test_a_stray_nicht_is_refused(typed):
    with pytest.raises(Refusal):
        spell(load(TABLE), typed)


@pytest.mark.parametrize(
    "typed", ["Bob hat Seil oder Halle", "Bob has rope or hall", "Bob a rope ou hall", "Cyd sees Bob has rope, or hall"]
)
def test_one_card_or_another_is_never_taken_for_both(typed):
    with pytest.raises(Refusal, match="only one of these"):
        spell(load(TABLE), typed)


def test_a_card_whose_name_is_a_german_article_is_not_dropped():
    game = load("cluedo 1\nsuspects Hook, Smee\nweapons Plank, Saw\nrooms Den, Deck\nplayers Ann, Bob")
    assert spell(game, "Bob has plank den") == "Bob has plank, den"


def test_the_examples_of_the_messages_can_be_typed():
    [message] = [
        each for each in read("de") if str(each.id).startswith('Cannot read "{text}". Entries look like "Bob sug')
    ]
    examples = re.findall("„(Bob.*?)“", message.string)
    assert [spell(load(TABLE), each).split()[1] for each in examples] == ["suggests", "has", "lacks", "accuses"]


def test_wizard_is_typed_in_german(run):
    run("wizard new Ann Bob Cyd -g g")
    for typed in ("Trumpf rot", "Ann sagt 1 an", "Bob sagt 0", "Cyd sagt 0 an", "Stiche 1 0 0", "Bob Punkte -20"):
        run(["wizard", "note", typed, "-g", "g"])
    assert "trump red" in Path("g").read_text("utf-8")
    assert (
        "Ann 30, 2. Cyd 20, 3. Bob 0" in run("wizard end -g g --lang de").out + run("wizard scores -g g --lang de").out
    )


def test_rohr_may_be_either_weapon_and_a_stored_line_keeps_its_meaning():
    with pytest.raises(Refusal, match=r"Heizungsrohr.*Rohrzange"):
        spell(load(TABLE), "Bob hat Rohr")
    assert spell(load(TABLE), "Bob hat roh") == "Bob has wrench"
    assert [card.key for card in load(TABLE + "Bob has Rohr\n").entries[0].cards] == ["wrench"]


def test_g_is_green_in_english_and_may_be_gelb_in_german():
    assert read_card("g5").colour == read_typed_trump("g") == "green"
    with speaking("de"):
        assert read_card("ge5").colour == "yellow" and read_card("Kreuz-B") == read_card("JC")
        for reader, text in ((read_card, "g5"), (read_card, "wolke-g"), (read_typed_trump, "G")):
            with pytest.raises(Refusal, match=r"gelb.*grün"):
                reader(text)


def test_the_tournaments_rounds_have_their_german_name():
    assert chosen_schedule("Turnier", 4) == chosen_schedule("tournament", 4)


def test_dates_and_numbers():
    day = datetime.date(2026, 3, 1)
    with speaking("de"):
        written = figures.day(day), figures.day_in_words(day), figures.whole(110880), figures.decimal(2.5)
    assert written == ("01.03.2026", "1. März 2026", "110.880", "2,5")


@pytest.mark.parametrize(("code", "heading"), [("de", "Runde;Spieler;Ansage;Stiche"), ("fr", "round;player;bid")])
def test_an_export_has_the_languages_headings_and_reads_back(run, code, heading):
    Path("g").write_text(
        "wizard 1\ntitle Cup\nevent Club\ndate 2026-05-07\nplayers Ann, Bob, Cyd\nvariants cloud\nbids 1, 0, 1\n"
        "Ann cloud +1\ntricks 1, 0, 0\nBob adjust -20\nDee joins\nbids 1, 0, 0, 1\ntricks 1, 1, 0, 0\nend\n"
    )
    run(f"wizard export out.csv -g g --lang {code}")
    run("wizard import out.csv -g copy")
    run("wizard export again.csv -g copy --lang " + code)
    first, again = (Path(name).read_text("utf-8-sig").splitlines() for name in ("out.csv", "again.csv"))
    assert first[0].startswith(heading) and all(new.startswith(old) for old, new in zip(first, again, strict=True))


@pytest.mark.parametrize(
    ("code", "ending"), [("en", "Seil and Halle"), ("fr", "Seil et Halle"), ("de", "Seil und Halle")]
)
def test_a_list_in_a_sentence_has_its_and(run, code, ending):
    Path("g").write_text(TABLE, encoding="utf-8")
    assert f"Dolch, {ending}" in run(f"cluedo note Bob has knife, rope, hall -g g --lang {code}").out
