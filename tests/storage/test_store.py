"""Nothing is lost: files as people save them, undo, other writers, crashes and a full disk."""

import codecs
import errno
import os
import sys
import tempfile
import unicodedata
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from assistant.cluedo.play import CluedoPlay
from assistant.journal.changes import Draft
from assistant.journal.refusal import Refusal, Stale
from assistant.storage.files import Files
from tests.support.games import CLASSIC
from tests.support.writers import writer

JOURNALS = {
    "cluedo": "cluedo 1\nedition french\nplayers Zoé, Jean Paul, Cyd  # à table\nme Zoé\n"
    "Zoé suggests Mlle Rose, Clé anglaise, Véranda: Cyd shows\nJean Paul has one of corde, bureau\n",
    "wizard": "wizard 1\nplayers Zoé, Jean Paul, Cyd  # à table\nvariants prédiction secrète\nround 1\n"
    "bids Zoé 1, Jean Paul 0, Cyd 0\ntricks 1, 0, 0\n",
}
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16, no mark": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "french spaces": lambda text: (
        text.replace(":", "\u202f:").replace(",", "\u00a0;").replace("n P", "n\u00a0P").encode()
    ),
    "tabs and blanks": lambda text: ("\n" + text.replace(" ", " \t").replace("\n", "  \n\n ")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "capitals": lambda text: "".join(n if "players" in n else n.upper() for n in text.splitlines(True)).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("game", JOURNALS)
def test_a_journal_as_people_save_it_reads_and_grows_the_same(run, game, form):
    clean, saved = Path("clean"), Path("my games/ce soir.txt")
    saved.parent.mkdir()
    clean.write_bytes(JOURNALS[game].encode())
    saved.write_bytes(data := FORMS[form](JOURNALS[game]))
    view, entry = {"cluedo": ("sheet", "zoe has hall"), "wizard": ("scores", "zoe adjust 5")}[game]
    assert run([game, view, "--json", "-g", saved]).json == run([game, view, "--json", "-g", clean]).json
    assert saved.read_bytes() == data
    for path in (clean, saved):
        run([game, "note", entry, "-g", path])
    assert run([game, view, "--json", "-g", saved]).json == run([game, view, "--json", "-g", clean]).json
    assert "à" in unicodedata.normalize("NFC", saved.read_text(encoding="utf-8"))
    assert (saved.read_bytes().count(b"\r\n") > 0) == (form == "crlf")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\0\0\x81\xff\0", "not text"),
        (b"{\\rtf1 cluedo 1", "not a journal"),
        (b"wizard 1\nplayers A, B, C\n", "wizard journal"),
        (b"cluedo 2\n", "cluedo 2"),
        (b"cluedo 1\n\x1b[32mplayers A, B, C\n", "g:2: An entry is one line of text, without control"),
        (CLASSIC.replace("Bob", "B\0b").encode(), "not text"),
        (b"cluedo 1\nplayers A, B, C\n", "edition classic"),
        (CLASSIC.encode() + b"#" * 1024 * 1024, "larger than the limit"),
        (b"cluedo 1\nedition master\nplayers A,B,C,D,E,F,G,H,I,J,K", "2 to 10 players"),
        (
            b"cluedo 1\nplayers A,B\nsuspects s\nweapons w\nrooms " + ",".join(map(str, range(39))).encode(),
            "at most 40",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_and_left_alone(run, data, cause):
    Path("g").write_bytes(data)
    for command in ("sheet", "note end"):
        assert cause in run(f"cluedo {command} -g g", 1).err
    assert Path("g").read_bytes() == data


def test_a_faulty_journal_is_listed_and_mended_a_line_at_a_time(run):
    Path("g").write_text(CLASSIC.replace("classic", "clasique") + "Bob has rope  # sure?\nBob hass plum\n")
    assert "  8  Bob hass plum" in run("cluedo log -g g").out
    assert "g:7" in run("cluedo edit 2 'edition classic' -g g").err
    run("cluedo edit 8 'Bob haas plum' -g g", 1)
    assert "g:8" in run("cluedo drop 7 -g g").err
    run("cluedo edit 8 'bob has prof' -g g")
    assert Path("g").read_text() == CLASSIC + "# sure?\nBob has plum\n"
    assert "would no longer fit: You are Ann." in run("cluedo edit 3 'players Al, Bob, Cyd, Dee' -g g", 1).err
    assert "no line 99" in run("cluedo drop 99 -g g", 1).err


def test_an_edit_by_hand_clears_the_history_and_the_data_folder_is_dispensable(run):
    Path("g").write_text(CLASSIC)
    run("cluedo note 'Bob has plum' -g g")
    Path("g").write_text(Path("g").read_text() + "Bob has hall\n")
    assert "nothing to undo" in run("cluedo undo -g g", 1).err
    next(Path("home/history").iterdir()).write_text('{"done": 3')
    run("cluedo note 'Cyd has pipe' -g g")
    run("cluedo undo -g g")
    assert Path("g").read_text() == CLASSIC + "Bob has plum\nBob has hall\n"


def test_games_are_listed_picked_and_never_overwritten(run):
    assert "no current game" in run("cluedo sheet", 1).err
    run("cluedo new Ann Bob Cyd")
    run("cluedo new Dee Eli Fay")
    assert "Dee" in run("cluedo sheet").out and "Ann, Bob, Cyd" in run("assistant games").out
    run("assistant games 1")
    assert "Ann" in run("cluedo sheet").out
    Path("g").write_text(CLASSIC)
    assert "exists already" in run("cluedo new A B C -g g", 1).err and Path("g").read_text() == CLASSIC
    run("assistant games g")
    assert run("cluedo log").out.endswith("ballroom\n")


class Editing(RuleBasedStateMachine):
    """The store against a list of lists. Bob cannot both have and lack a card."""

    entries = st.builds(
        "Bob {} {}".format, st.sampled_from(["has", "lacks"]), st.sampled_from(["plum", "pipe", "hall"])
    )

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "g"
        self.path.write_text(CLASSIC)
        self.play = CluedoPlay(Files(), str(self.path))
        self.states, self.at = [[]], 0

    def teardown(self):
        self.folder.cleanup()

    def attempt(self, change, lines):
        if lines is None or any(line.replace("has", "lacks") in lines for line in lines if "has" in line):
            with pytest.raises(Refusal):
                change()
            return
        change()
        if lines != self.states[self.at]:
            self.states, self.at = [*self.states[: self.at + 1], lines], self.at + 1

    @rule(entry=entries)
    def add(self, entry):
        self.attempt(lambda: self.play.add(entry.upper()), [*self.states[self.at], entry])

    @rule(index=st.integers(0, 4), entry=st.none() | entries)
    def edit_or_drop(self, index, entry):
        lines = self.states[self.at]
        after = [*lines[:index], *filter(None, [entry]), *lines[index + 1 :]] if index < len(lines) else None
        self.attempt(lambda: self.play.edit(7 + index, entry) if entry else self.play.drop(7 + index), after)

    @rule(step=st.sampled_from([-1, 1]))
    def undo_or_redo(self, step):
        move = self.play.undo if step < 0 else self.play.redo
        if 0 <= self.at + step < len(self.states):
            move()
            self.at += step
        else:
            self.attempt(move, None)

    @invariant()
    def the_file_is_the_model(self):
        assert self.path.read_text() == CLASSIC + "".join(f"{line}\n" for line in self.states[self.at])


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=25, stateful_step_count=30)


def test_a_dozen_writers_at_once_lose_nothing():
    Path("g").write_text(CLASSIC)
    assert [process.wait() for process in [writer(name, 4) for name in range(12)]] == [0] * 12
    written = Path("g").read_text().splitlines()[6:]
    assert sorted(written) == sorted(f"Bob lacks rope  # {name} {n}" for name in range(12) for n in range(4))


@pytest.mark.slow
def test_a_writer_that_dies_at_any_point_leaves_a_whole_file_its_history_and_no_lock():
    path, outcomes = Path("g"), set()
    for step in range(1, 600, 3):
        path.write_text(CLASSIC)
        play = CluedoPlay(Files(), "g")
        play.add("Bob has plum")
        status = writer("dying", 1, step).wait()
        text = path.read_text()
        outcomes.add((status, text.replace("Bob has plum\n", "")))
        for _ in text.splitlines()[6:]:
            play.undo()
        assert path.read_text() == CLASSIC
        if not status:
            break
    saved = CLASSIC + "Bob lacks rope  # dying 0\n"
    assert outcomes == {(9, CLASSIC), (9, saved), (0, saved)}


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS), ("open", errno.EACCES)])
def test_a_full_disk_or_a_read_only_folder_is_a_refusal(run, monkeypatch, call, code):
    Path("g").write_text(CLASSIC)

    def fail(*arguments, **options):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        refusal = run("cluedo note 'Bob has plum' -g g", 1)
    assert os.strerror(code) in refusal.err and not refusal.out
    assert Path("g").read_text() == CLASSIC and not list(Path().glob(".*.tmp"))
    run("cluedo note 'Bob has plum' -g g")


def test_an_entry_is_kept_even_if_its_history_cannot_be(run):
    Path("home").write_text("not a folder")
    Path("g").write_text(CLASSIC)
    run("cluedo note 'Bob has plum' -g g")
    assert Path("g").read_text().endswith("Bob has plum\n")


def test_an_editor_that_saves_during_a_change_wins():
    Path("g").write_text(CLASSIC)
    play = CluedoPlay(Files(), "g")
    with pytest.raises(Stale):
        play.change(lambda journal: Path("g").write_text(CLASSIC + "Bob has hall\n") and Draft(entries=["end"]))
    assert Path("g").read_text() == CLASSIC + "Bob has hall\n"


@pytest.mark.skipif(sys.platform == "win32", reason="modes and links are POSIX")
def test_a_write_keeps_the_mode_and_the_link(run):
    real = Path("real")
    real.write_text(CLASSIC)
    real.chmod(0o600)
    Path("g").symlink_to(real)
    run("cluedo note 'Bob has plum' -g g")
    assert Path("g").is_symlink() and real.stat().st_mode & 0o777 == 0o600 and "plum" in real.read_text()
    real.chmod(0o444)
    assert "read-only" in run("cluedo undo -g g", 1).err


@pytest.mark.parametrize("game", ["cluedo", "wizard"])
def test_a_missing_line_can_be_added_and_nothing_else(run, game):
    Path("g").write_text({"cluedo": "cluedo 1\nedition classic\n", "wizard": "wizard 1\n"}[game])
    run(f"{game} note end -g g", 1)
    run(f"{game} note 'players Ann, Ann' -g g", 1)
    run(f"{game} note 'players Ann, Bob, Cyd' -g g")
    run(f"{game} note end -g g")


@pytest.mark.parametrize(
    "path", ["~nobody-at-all/g", "x" * 5000, "missing/g", "."], ids=["tilde", "long", "folder", "dot"]
)
def test_a_bad_path_is_a_refusal(run, path):
    run("wizard new Ann Bob Cyd")
    for command in (
        "cluedo sheet -g",
        "cluedo new A B C -g",
        "cluedo new A B C --edition",
        "cluedo grid",
        "wizard export",
        "wizard import",
        "wizard stats",
        "assistant games",
    ):
        if (command, path) != ("wizard stats", "."):
            assert run([*command.split(), path], 1).err


def test_an_impossible_hand_makes_no_file(run):
    refusal = run("cluedo new Ann Bob Cyd --me Ann --hand sca,mus,whi,gre,pea,plu -g g", 1).err
    assert "the set-up alone" in refusal and not Path("g").exists()
