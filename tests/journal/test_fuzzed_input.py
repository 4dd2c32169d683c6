"""Entries, sheets, notes and backups, damaged at random: what is accepted is sound, and a refusal changes nothing."""

import io
import json
import zipfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from assistant import cluedo, wizard
from assistant.cluedo.play import CluedoPlay
from assistant.saved.backup import back_up, restore
from assistant.saved.imports import LastImport
from assistant.saved.meeting import Fate
from assistant.saved.questions import open_questions
from assistant.saved.receipts import count
from assistant.season.people import read_people, stored_people
from assistant.storage.memory import Memory
from assistant.wizard.play import WizardPlay
from assistant.wizard.sheets.infer.importing import Given
from assistant.words.language import speaking
from tests.support.fuzzing import JOURNALS, ODD, examples, mangled, result_or_refusal
from tests.support.games import in_memory, read_file
from tests.support.sample_files import LAYOUTS, as_ods, as_xls, as_xlsx, zipped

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


CLUEDO_IN_GERMAN = [
    *("Zoé hat rope nicht", "Zoé hat entweder rope oder hall", "Max klagt plum, rope, hall an: falsch"),
    *("Zoé verdächtigt plum ? hall: Max zeigt", "Zoé sieht, dass Jean Paul das rope hat", "Léo wird in hall gerufen"),
]
WIZARD_IN_GERMAN = ["Stiche 1 0 1", "Trumpf rot 5", "Ann sagt 1 an", "Léa kommt nach Ann mit -10", "Varianten keine"]


@examples(100)
@given(evening_of(CLUEDO_IN_GERMAN), evening_of(WIZARD_IN_GERMAN))
def test_entries_in_german(of_cluedo, of_wizard):
    with speaking("de"):
        check_typing(in_memory(CluedoPlay, CASE), cluedo.load, of_cluedo)
        check_typing(in_memory(WizardPlay, PAD), wizard.load, of_wizard)


def test_the_entries_are_sound_before_they_are_damaged():
    for line in (*CLUEDO_IN_FRENCH, *CLUEDO_IN_GERMAN):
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


WORKBOOKS = [as_xlsx(LAYOUTS["wide"]), as_xls(LAYOUTS["wide"]), as_ods(LAYOUTS["wide"])]


@st.composite
def damaged_workbooks(draw):
    """A zip's own checksums would catch most damage, so it is done to one of the parts inside."""
    data = draw(st.sampled_from(WORKBOOKS))
    if not zipfile.is_zipfile(io.BytesIO(data)):
        at = draw(st.integers(0, len(data)))
        return data[:at] + (noise := draw(st.binary(min_size=1, max_size=4))) + data[at + len(noise) :]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {
            name: archive.read(name) for name in archive.namelist() if not name.startswith(("xl/theme", "docProps"))
        }
    name = draw(st.sampled_from(sorted(parts)))
    return zipped(parts | {name: draw(mangled([parts[name].decode()])).encode(errors="replace")})


@examples(150)
@given(damaged_workbooks())
def test_damaged_workbooks(data):
    contents = result_or_refusal(read_file, data, Given())
    for found in contents.games if contents else ():
        assert wizard.load("\n".join(found.lines)).totals == found.game.totals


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


DATA = Path(__file__).parents[1] / "kept_3" / "data"
NOTES = {
    key: (DATA / key).read_text(encoding="utf-8").replace("/data/games/", "")
    for key in ("stamps.json", "choices/cluedo.json", "last-import.json")
}


@examples(150)
@given(
    st.fixed_dictionaries(
        {key: st.just(text) | mangled([text]) | VALUES.map(json.dumps) for key, text in NOTES.items()}
    )
)
def test_a_damaged_note_costs_no_game(notes):
    storage = Memory()
    for path in sorted((DATA / "games").iterdir()):
        storage.create(path.name, path.read_bytes())
    before = journals_in(storage)
    for key, text in notes.items():
        storage.keep_note(key, text.encode(errors="replace"))
    assert back_up(storage).games == len(before)
    assert all(question.sides for question in open_questions(storage))
    result_or_refusal(LastImport(storage).undo)
    assert set(before) - set(journals_in(storage)) <= {(DATA / "games" / "club.wizard").read_bytes()}
