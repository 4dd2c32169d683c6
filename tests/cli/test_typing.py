"""Entries typed as a player would put them. The file stays English."""

from pathlib import Path

import pytest

from assistant import cluedo, wizard
from assistant.cluedo.play import CluedoPlay
from assistant.journal.refusal import Refusal
from assistant.wizard.play import WizardPlay
from tests.support.games import in_memory

CLUEDO = "cluedo 1\nedition modern\nplayers Léo, Zoé, Anne Marie, Finn\n"
WIZARD = "wizard 1\nplayers Ann, Léo, Jean Luc\nvariants cloud\nround 1\n"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Léo a corde", "Léo has rope"),
        ("leo a la corde et le garage", "Léo has rope, garage"),
        ("Anne Marie a corde, garage", "Anne Marie has rope, garage"),
        ("Zoé n’a pas de corde ni l'entrée", "Zoé lacks rope, courtyard"),
        ("Zoé a une carte parmi corde salle de bains", "Zoé has one of rope, bathroom"),
        ("l'enveloppe a violet", "envelope has plum"),
        ("Léo has rope garage", "Léo has rope, garage"),
        ("Léo propose violet corde garage : Zoé montre la corde", "Léo suggests plum, rope, garage: Zoé shows rope"),
        ("Léo suggère violet, corde, garage: personne", "Léo suggests plum, rope, garage: nobody shows"),
        (
            "Léo demande violet corde garage : Zoé n'a pas répondu, Finn montre une carte",
            "Léo suggests plum, rope, garage: Zoé skipped, Finn shows",
        ),
        ("Zoé accuse violet corde garage : faux", "Zoé accuses plum, rope, garage: wrong"),
        ("main de Léo : violet corde garage cuisine", "hand Léo: plum, rope, garage, kitchen"),
        ("moi Zoé", "me Zoé"),
        ("fin", "end"),
        ("fin: violet corde garage l", "Finn suggests plum, rope, garage: Léo shows"),
    ],
)
def test_cluedo(pipe, typed, written):
    Path("g").write_text(CLUEDO, encoding="utf-8")
    pipe("cluedo play -g g", [typed])
    assert Path("g").read_text(encoding="utf-8") == f"{CLUEDO}{written}\n"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (["Ann annonce 1"], ["Ann bids 1"]),
        (["atout rouge", "jean annonce 0"], ["trump red", "Jean Luc bids 0"]),
        (["annonces 1 0 0", "plis : 1, 0, 0"], ["bids Ann 1, Léo 0, Jean Luc 0", "tricks Ann 1, Léo 0, Jean Luc 0"]),
        (["annonces 1 0 0", "Léo nuage +1", "Ann points -20", "fin"], ["Léo cloud +1", "Ann adjust -20", "end"]),
    ],
)
def test_wizard(pipe, typed, written):
    Path("g").write_text(WIZARD, encoding="utf-8")
    pipe("wizard play -g g", typed)
    play = in_memory(WizardPlay, WIZARD)
    for line in typed:
        play.add(line)
    assert Path("g").read_text(encoding="utf-8").splitlines() == play.journal.lines
    assert play.journal.lines[-len(written) :] == written


@pytest.mark.parametrize(
    ("typed", "cause"), [("Bob has dining hall", "put a comma"), ("Bob a la bougie", '"bougie" is none of')]
)
def test_an_unclear_card_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        in_memory(CluedoPlay, "cluedo 1\nedition classic\nplayers Ann, Bob, Cyd\n").add(typed)


def test_a_file_is_read_in_english_alone():
    for load, text in ((cluedo.load, CLUEDO + "Léo a corde"), (wizard.load, WIZARD + "Ann annonce 1")):
        with pytest.raises(Refusal, match="Cannot read"):
            load(text)
