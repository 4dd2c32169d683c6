"""Typed entries, JSON rows and backups, damaged at random: what is accepted is sound, and a refusal changes nothing."""

import json

from hypothesis import given
from hypothesis import strategies as st

from assistant import cluedo, wizard
from assistant.cluedo.play import CluedoPlay
from assistant.saved.backup import back_up, restore
from assistant.saved.meeting import Fate
from assistant.saved.receipts import count
from assistant.season.people import read_people, stored_people
from assistant.storage.memory import Memory
from assistant.wizard.play import WizardPlay
from assistant.wizard.sheets.infer.importing import Given
from assistant.words.language import speaking
from tests.support.fuzzing import JOURNALS, ODD, examples, mangled, result_or_refusal
from tests.support.games import in_memory, read_file
from tests.support.sample_files import zipped

CASE = """cluedo 1
edition french
players Léo, Zoé, Jean Paul, Max
me Léo
hand Léo: scarlet, knife, kitchen, ballroom
"""
CLUEDO_IN_FRENCH = [
    *("Zoé a la corde", "Zoé n'a pas la corde ni le hall", "Jean Paul a une carte parmi corde, hall"),
    *("Léo propose violet corde hall : Zoé montre corde", "Max accuse violet corde hall : faux"),
    "Zoé propose moutarde clé anglaise salle à manger : Max n'a pas répondu, personne",
    *("pion violet", "plateau one-die", "distrait Max", "dans le hall", "convoqué au hall", "couloir"),
    *("Zoé voit que Max a la corde", "tout le monde voit que Max a le revolver", "Max part"),
    *("Max part : partagées, Léo reçoit corde", "titre Noël", "événement Coupe", "fin"),
]
PAD = "wizard 1\nplayers Ann, Léo, Jean Paul\nschedule 2, 2\nvariants cloud\nbids 1, 0, 1\n"
WIZARD_IN_FRENCH = [
    *("plis 1 0 1", "plis Ann 1, Léo 1, Jean Paul 0", "Ann annonce 1", "annonces 1 0 0", "atout rouge"),
    *("Ann nuage +1", "Jean Paul points -20", "Léa arrive après Ann avec -10", "Léo part", "Léo revient"),
    *("résultat Ann 340, Léo 180, Jean Paul 0", "variantes bombe", "titre Noël", "événement Coupe", "fin"),
]


def check_typing(play, load, lines):
    for line in lines:
        before = play.storage.read("game")
        outcome = result_or_refusal(play.add, line)
        if outcome is None:
            assert play.storage.read("game") == before
            continue
        with speaking("fr"):
            assert all(outcome.saved)
        assert load(play.storage.read("game").decode()).entries == play.game.entries


def evening_of(lines):
    """Some are left whole, so that the damaged ones meet a game in which things have happened."""
    return st.lists(st.sampled_from(lines) | mangled(lines), min_size=1, max_size=4)


@examples(200)
@given(evening_of(CLUEDO_IN_FRENCH))
def test_cluedo_entries_in_french(lines):
    check_typing(in_memory(CluedoPlay, CASE), cluedo.load, lines)


@examples(200)
@given(evening_of(WIZARD_IN_FRENCH))
def test_wizard_entries_in_french(lines):
    check_typing(in_memory(WizardPlay, PAD), wizard.load, lines)


def test_the_french_entries_are_sound_before_they_are_damaged():
    for line in CLUEDO_IN_FRENCH:
        assert in_memory(CluedoPlay, CASE).add(line).change.writes, line
    refused = [line for line in WIZARD_IN_FRENCH if not result_or_refusal(in_memory(WizardPlay, PAD).add, line)]
    assert [line.split()[-1] for line in refused] == ["1", "0", "revient", "0"]  # Not in this state of the game.


def check_games_of(text):
    contents = result_or_refusal(read_file, text.encode(errors="replace"), Given())
    for found in contents.games if contents else ():
        assert wizard.load("\n".join(found.lines)).totals == found.game.totals
    return contents


ROUNDS = [
    {"round": 1, "players": [{"name": "Zoé", "bid": 1, "tricks": 1}, {"name": "Bob", "bid": 1, "tricks": 0}]},
    {"round": 2, "players": [{"name": "Zoé", "bid": 0, "tricks": 0}, {"name": "Bob", "bid": 2, "tricks": 2}]},
]
ROWS = [{"round": each["round"], **player} for each in ROUNDS for player in each["players"]]
AS_JSON = [
    json.dumps({"games": [{"date": "2026-05-14", "rounds": ROUNDS}]}),
    json.dumps([list(ROWS[0]), *(list(row.values()) for row in ROWS)]),
    "\n".join(map(json.dumps, ROWS)),
    json.dumps([{"date": "2026-05-14", "Zoé": 50, "Bob": 30}]),
]
FINAL_SCORES = ["Date;Joueur;Score\n14/05/26;Zoé;50\n14/05/26;Bob;30", "Game,Zoé,Bob\n1,50,30\n2,10,20\n,60,50"]


def test_the_rows_are_sound_before_they_are_damaged():
    assert {check_games_of(text).games[0].game.totals for text in [*AS_JSON, *FINAL_SCORES]} == {(50, 30)}


@examples(400)
@given(mangled([*AS_JSON, *FINAL_SCORES]))
def test_damaged_json_and_final_scores(text):
    check_games_of(text)


KEYS = st.sampled_from(["round", "name", "bid", "tricks", "date", "game", "score", "players", "Zoé", "Bob", ""])
FIGURES = st.integers(-1, 3) | st.floats() | st.sampled_from([None, True, 10**30, "Zoé", "1/1", "\ud83d", *ODD])
VALUES = st.recursive(FIGURES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=6)


@examples(300)
@given(st.lists(st.tuples(st.integers(0, len(ROWS) - 1), KEYS, VALUES), min_size=1, max_size=3))
def test_json_rows_with_any_values(changes):
    rows = [dict(row) for row in ROWS]
    for index, key, value in changes:
        rows[index][key] = value
    if contents := check_games_of(json.dumps(rows)):
        assert all("\n".join(found.lines).encode() for found in contents.games)


PEOPLE = '{"people": {"Ann": ["Annie", "Anna"], "Zoé": ["Zo"]}, "different": [["Ann", "Anne"]]}'
PATHS = mangled(["games/club.wizard", "games/family.cluedo", "settings/fair-play", "old/games/club.wizard"])
CONTENTS = st.sampled_from([JOURNALS["club.wizard"], JOURNALS["family.cluedo"]]) | mangled([JOURNALS["result.wizard"]])


def journals_in(storage):
    return sorted(storage.read(name) for game in ("cluedo", "wizard") for name in storage.saved_games(game))


@examples(200)
@given(st.dictionaries(PATHS.filter(lambda path: path and "\0" not in path), CONTENTS, max_size=3), mangled([PEOPLE]))
def test_a_backup_of_any_files_restores_once_and_backs_up_again(files, people):
    storage, data = Memory(), zipped(files | {"players.json": people})
    storage.keep_note("players.json", b'{"people": {"Bob": ["Annie"]}, "different": []}')
    if restored := result_or_refusal(restore, storage, data):
        assert count(restored.arrivals, Fate.NEW) == len(journals_in(storage))
        assert not count(restore(storage, data).arrivals, Fate.NEW)
    assert set(journals_in(storage)) <= {text.encode() for text in files.values()}
    assert stored_people(storage).kept_name("Annie") == "Bob"
    restore(other := Memory(), back_up(storage).data)
    assert journals_in(other) == journals_in(storage)


@examples(200)
@given(mangled([PEOPLE]))
def test_merged_names(text):
    if people := result_or_refusal(read_people, text.encode()):
        assert read_people(people.to_bytes()) == people
