"""`assistant backup` and `assistant restore`: everything comes back, and nothing is replaced."""

import errno
import os
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.journal.refusal import Refusal
from assistant.saved.backup import restore
from assistant.storage.files import Files
from assistant.storage.memory import Memory
from tests.support.fuzzing import examples
from tests.support.games import CLASSIC
from tests.support.sample_files import zipped

PAD = "wizard 1\nplayers Zoé, Bob, Cyd\n"


def saved():
    return {path.name: path.read_bytes() for path in Path("home/games").glob("[!.]*")}


def test_everything_comes_back_once(run):
    for command in ("wizard new Ann Bob Cyd", "wizard new Ann Bob Cyd", "cluedo new Ann Bob Cyd", "wizard bid Ann 1"):
        run(command)
    Path("home/games/faulty.cluedo").write_bytes("cludeo 1\r\nplayers Zoé".encode("cp1252"))
    Path("elsewhere.txt").write_text(CLASSIC)
    run("assistant games elsewhere.txt")
    Files().switch("fair-play", on=True)
    Files().keep_note("links/secret", b"x" * 32)
    games = saved() | {"elsewhere.cluedo": CLASSIC.encode()}
    assert "5 games" in run("assistant backup all.zip").out
    assert set(zipfile.ZipFile("all.zip").namelist()) == {"settings/fair-play", *(f"games/{name}" for name in games)}

    shutil.rmtree("home")
    assert run("assistant restore all.zip").flat == "5 games restored."
    assert saved() == games and Files().is_on("fair-play")
    assert run("assistant restore all.zip").flat == "0 games restored. 5 were already here." and saved() == games


def test_a_different_game_of_the_same_name_is_kept_and_stays_current(run):
    Path("home/games").mkdir(parents=True)
    Path("home/games/a.wizard").write_text(ours := "wizard 1\nplayers Dee, Eli, Fay\n")
    Path("all.zip").write_bytes(zipped({"games/a.wizard": PAD, "games/b.wizard": ours.replace("\n", "\r\n")}))
    for _ in range(2):
        said = run("assistant restore all.zip").flat
        assert saved() == {"a.wizard": ours.encode(), "a-2.wizard": PAD.encode()}
    assert "2 were already here" in said and run("wizard scores --json").json["players"][0] == "Dee"


def test_nothing_but_games_and_settings_is_taken(run, tmp_path):
    strays = ["../up.wizard", "games/../../up.wizard", f"{tmp_path}/absolute.wizard", "games\\..\\..\\up.wizard"]
    strays += ["links/secret", "current/wizard", "history/x.json", "settings/other", "games/notes.txt"]
    files = dict.fromkeys(strays, PAD) | {"games/junk.wizard": "junk", "games/big.wizard": PAD + "#" * 2**20}
    files |= {"__MACOSX/._a.wizard": PAD, "unzipped again/games/a:b?.wizard": PAD, "games/NUL.cluedo": CLASSIC}
    Path("all.zip").write_bytes(zipped(files))
    assert "Left out, as neither a game nor a setting: ../up.wizard" in run("assistant restore all.zip").flat
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {"all.zip", "home/.all-games.lock", "home/games/a-b-.wizard", "home/games/_NUL.cluedo"}


WHOLE = zipped({"games/a.wizard": PAD, "games/b.cluedo": CLASSIC})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no zip file"),
        (WHOLE[:-30], "damaged"),
        (WHOLE[:130] + bytes(8) + WHOLE[138:], "damaged"),
        (zipped({"games/a.wizard": PAD}, zipfile.ZIP_BZIP2), "can be read"),
        (zipped({"photo.jpg": "x"}), "holds no game"),
        (zipped({"games/a.wizard": "#" * 51 * 2**20}), "at most"),
        (zipped(dict.fromkeys(map(str, range(20_001)), "")), "at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_backup_is_refused_whole(run, data, cause):
    Path("all.zip").write_bytes(data)
    assert cause in run("assistant restore all.zip", 1).err and not saved()


def test_a_disk_that_fills_up_half_way_is_said_and_can_be_made_good(run, monkeypatch):
    Path("all.zip").write_bytes(WHOLE)
    sync = os.fsync

    def full_after_one_game(file):
        if saved():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        sync(file)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_after_one_game)
        assert "Only part" in run("assistant restore all.zip", 1).err
    assert run("assistant restore all.zip").flat == "1 game restored. 1 was already here."


def test_a_backup_never_replaces_a_game(run):
    Path("g").write_text(PAD, encoding="utf-8")
    assert "holds a game" in run("assistant backup g", 1).err


@examples(500)
@given(st.integers(0, len(WHOLE)), st.binary(min_size=1, max_size=4))
def test_a_damaged_backup_gives_its_own_games_or_a_refusal(at, noise):
    storage = Memory()
    with suppress(Refusal):
        restore(storage, WHOLE[:at] + noise + WHOLE[at + len(noise) :])
    games = {storage.read(name).decode() for game in ("cluedo", "wizard") for name in storage.saved_games(game)}
    assert games <= {PAD, CLASSIC}
