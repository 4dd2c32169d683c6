"""Files and memory keep games alike."""

import os
from pathlib import Path

import pytest

from assistant.journal.refusal import Refusal, Taken
from assistant.storage import bin
from assistant.storage.files import Files
from assistant.storage.memory import Browser, Memory

DAY = "2026-12-24"


@pytest.fixture(params=[Files, Memory])
def storage(request):
    return request.param()


def test_new_games_get_the_days_next_name(storage):
    names = [storage.create_titled("wizard", DAY, f"wizard 1 # {n}".encode()) for n in range(2)]
    assert [storage.title(name) for name in names] == ["2026-12-24", "2026-12-24-2"]
    assert sorted(storage.saved_games("wizard")) == sorted(names) and storage.saved_games("cluedo") == []
    with pytest.raises(Taken):
        storage.create(names[0], b"other")
    assert storage.read(names[0]) == b"wizard 1 # 0" and storage.game_of(names[0]) == "wizard"
    with pytest.raises(Refusal, match="no such"):
        storage.read(storage.own_name("missing.wizard"))


def test_the_current_game_is_the_chosen_one_and_none_once_that_is_gone(storage):
    assert storage.current("wizard") is None
    first = storage.create_titled("wizard", DAY, b"")
    assert storage.is_current("wizard", first)
    storage.choose("wizard", first)
    second = storage.create_titled("wizard", DAY, b"")
    assert storage.is_current("wizard", first) and not storage.is_current("wizard", second)
    storage.choose("wizard", storage.own_name("gone.wizard"))
    assert storage.current("wizard") is None


def test_settings(storage):
    for on in (False, True, True, False):
        storage.switch("fair-play", on=on)
        assert storage.is_on("fair-play") == on


@pytest.mark.skipif(os.name == "nt", reason="links are POSIX")
def test_a_file_with_several_names_is_one_game():
    files = Files()
    name = files.create_titled("wizard", DAY, b"")
    Path("home/games/later.wizard").symlink_to(name)
    files.choose("wizard", "home/games/../games/2026-12-24.wizard")
    assert files.saved_games("wizard") == [name]


@pytest.mark.parametrize("kind", [Files, Memory, Browser])
def test_a_deleted_game_keeps_its_name_and_comes_back_whole(kind):
    storage = kind()
    name = storage.create_titled("wizard", "today", b"first")
    binned = bin.delete(storage, "wizard", name)
    assert storage.saved_games("wizard") == [] and bin.deleted(storage, "wizard") == [binned]
    assert storage.create_titled("wizard", "today", b"second") != name
    assert bin.bring_back(storage, "wizard", binned) == name and storage.read(name) == b"first"

    bin.delete(storage, "wizard", name)
    storage.create(name, b"copied in by hand")
    bin.delete(storage, "wizard", name)
    assert sorted(map(storage.read, bin.deleted(storage, "wizard"))) == [b"copied in by hand", b"first"]
    assert bin.empty(storage, "wizard") == 2 and len(storage.saved_games("wizard")) == 1


def test_the_command_names_finds_deletes_and_brings_back(run):
    run("wizard new Ann Bob Cyd")
    run("wizard new Dee Eli Zoé")
    run("assistant games 2 --name Noël")
    found = run("assistant games --search 'noel zoe'").out
    assert "2  " in found and "Noël: Dee" in found and "Ann" not in found
    run("assistant games 2 --delete")
    assert "Noël" not in run("assistant games").out and "Noël" in run("assistant games --deleted").out
    run("assistant games --deleted 1")
    assert "Zoé" in run("wizard scores").out
    run("wizard new Ann Bob Cyd -g own.wizard")
    assert "left where it is" in run("assistant games own.wizard --delete", 1).err
