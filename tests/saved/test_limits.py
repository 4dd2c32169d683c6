"""Past a stated limit comes a refusal that names it. Within it, a file of an awkward shape is still read."""

import json
from pathlib import Path

import pytest

from assistant import cluedo
from assistant.saved.backup import restore
from assistant.season.people import People, stored_people
from assistant.storage.memory import Memory
from assistant.wizard.sheets import tables
from tests.support.games import CLASSIC
from tests.support.sample_files import zipped

PAD = "wizard 1\nplayers Zoé, Bob, Cyd\n"

HEADINGS = "Round,Player,Bid,Tricks\n"
ROW = {"round": 1, "player": "Ann", "bid": 0, "tricks": 0}


def nested(levels):
    rows = [ROW, ROW | {"player": "Bob", "tricks": 1}]
    for _level in range(levels - 1):
        rows = [{"inner": rows}]
    return json.dumps(rows)


def rounds(count):
    return HEADINGS + "".join(f"{number},Ann,0,1\n{number},Bob,0,0\n" for number in range(1, count + 1))


PAST_A_LIMIT = {
    "at most 10 deep": nested(11),
    "200 columns": json.dumps({f"k{key}": 1 for key in range(50_000)} | {"rows": [{}] * 300_000}),
    "1000000 cells": json.dumps({f"k{key}": 1 for key in range(190)} | {"rows": [{}] * 400_000}),
    "10000000 characters": json.dumps({"remark": "x" * 400_000, "rows": [ROW] * 20_000}),
    "more than 131072 characters": HEADINGS + f'1,"{"x" * 140_000}",0,0',
    "s:1002: A game has at most 500 rounds": rounds(501),
    "at most 30 different players": HEADINGS + "".join(f"1,P{seat},0,0\n" for seat in range(3000)),
    "at most 10000 games": "Date,Ann,Bob\n" + "2020-01-13,10,20\n" * 10_001,
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_a_sheet_past_a_limit_is_refused_by_it(run, message):
    Path("s").write_text(PAST_A_LIMIT[message])
    assert message in " ".join(run("wizard import s --into out", 1).err.split())
    assert not list(Path().glob("out/*"))


def test_a_sheet_at_a_limit_is_read(run, monkeypatch):
    Path("deep").write_text(nested(10))
    assert "Ann 20, 2. Bob -10" in run("wizard import deep").out
    Path("long").write_text(rounds(500))
    assert "Read 500 rounds" in run(["wizard", "import", "long", "--schedule", ",".join("1" * 500)]).out
    monkeypatch.setattr(tables, "MOST_GAMES", 3)
    Path("many").write_text("Date,Ann,Bob\n" + "2020-01-13,10,20\n" * 3)
    run("wizard import many --into out")
    assert len(list(Path("out").glob("*.wizard"))) == 3


def test_games_of_one_title_try_each_name_once(monkeypatch):
    storage, tried = Memory(), []
    monkeypatch.setattr(storage, "own_name", lambda name: tried.append(name) or name)
    restore(storage, zipped({f"{number}/g.wizard": f"{PAD}# {number}" for number in range(50)}))
    assert len(tried) == len(set(tried)) == len(storage.saved_games("wizard")) == 50


def test_thousands_of_merged_names_are_restored_beside_those_here():
    storage = Memory()
    storage.keep_note("players.json", People({"P1": ["Q2"]}, [["P1", "P0"]]).to_bytes())
    many = People({f"P{n}": [f"Q{n}"] for n in range(10_000)}, [[f"P{n}", f"P{n + 1}"] for n in range(10_000)])
    restore(storage, zipped({"players.json": many.to_bytes()}))
    people = stored_people(storage)
    assert [people.names_of(name) for name in ("Q1", "P2", "q9999")] == [["P1", "Q2", "Q1"], ["P2"], ["P9999", "Q9999"]]
    assert len(people.different) == 10_000 and people.are_different("p7", "P6")


def test_each_of_many_absences_excuses_only_its_own_turns():
    turn = "Ann suggests plum, pipe, hall: nobody shows\n"
    game = cluedo.load(CLASSIC + f"Bob leaves\n{turn}Bob returns\n{turn}" * 300)
    passed = [game.passed(entry) for entry in game.entries if hasattr(entry, "asker")]
    assert passed == [("Cyd", "Dee"), ("Bob", "Cyd", "Dee")] * 300
