"""A game as a line of text: it arrives whole, or is refused with the cause; and nothing secret is in it."""

import base64
import random
import textwrap
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.journal.refusal import Refusal
from assistant.saved.codes import code_of, journals_in
from assistant.saved.receiving import receive_text
from assistant.storage.memory import Memory
from tests.support.fuzzing import examples
from tests.support.games import ROOT

SATURDAY, EVENING = ((ROOT / "examples" / name).read_bytes() for name in ("saturday.wizard", "evening.cluedo"))
CODE = code_of(SATURDAY)


def saved():
    return [path.read_bytes() for path in sorted(Path("home/games").glob("[!.]*"))]


def test_a_code_of_this_release_stays_readable():
    code = "CW1-PDNCXT5MJIWEUUJQKRIFAVWIJRITAMBUGI3DCNJTW6YEYTHCFLEETLCMFUVF"
    code += "NCGKH66FER6BFE7YTKZIWW4DJJ2EYHMEAR6BZCAAWABAPMI4K"
    assert journals_in(code) == ["wizard 1  # id 0123456789ab\nplayers Zoé, Bob\nresult 30, 20\n".encode()]


@pytest.mark.parametrize(
    "sent",
    [
        [CODE],
        [CODE.lower()],
        [f"https://games.example/app/#{CODE}."],
        [f"https://games.example/app/#/link?code={CODE}"],
        ["Here", "it", "is:", f'"{CODE}"', "Have", "fun"],
        textwrap.wrap(CODE, 70),
        ["\r\n> ".join(textwrap.wrap(f"Ann wrote: {CODE} Bye", 60))],
        ["\u200b".join(textwrap.wrap(CODE, 20))],
    ],
    ids=range(8),
)
def test_a_code_as_chats_mail_and_shells_pass_it_on(run, sent):
    run(["assistant", "receive", *sent])
    assert saved() == [SATURDAY]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (CODE[:-3], "cut short"),
        (CODE[:7], "cut short"),
        (CODE[:200] + CODE[201:], "damaged"),
        (CODE.replace("CW1", "CW2"), "later version"),
        ("https://games.example/app/", "no game in this text"),
        (code_of(b"wizard 1\n" + b"#" * 2**20), "limit of 1024 kB"),
        (" ".join([code_of(b"wizard 1\n" + b"#" * 1_000_000)] * 21), "limit of 20 MB"),
        (" ".join([code_of(b"wizard 1")] * 5001), "At most 5000"),
        (code_of(b"milk, eggs"), "not a journal"),
        (code_of(b"wizard 2"), "Update the program"),
        (f"{CODE} {CODE[:99]}", "cut short"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_code_is_refused_with_its_cause(run, sent, cause):
    assert cause in run(["assistant", "receive", sent], 1).err and not saved()


@examples(1000)
@given(st.integers(0, len(CODE)), st.integers(0, 9), st.text("AZ27-#=é \n", max_size=4) | st.text(max_size=3))
def test_a_spoiled_code_gives_its_own_game_or_a_refusal(at, lost, noise):
    with suppress(Refusal):
        assert journals_in(CODE[:at] + noise + CODE[at + lost :]) == [SATURDAY]


@examples(150)
@given(st.sampled_from([SATURDAY, EVENING]), st.integers(0, 900), st.integers(0, 30), st.binary(max_size=6))
def test_whatever_a_sound_code_holds_the_saved_game_is_not_lost(journal, at, lost, noise):
    storage = Memory()
    receive_text(storage, code_of(journal))
    with suppress(Refusal):
        receive_text(storage, code_of(journal[:at] + noise + journal[at + lost :]))
    names = [
        name for game in ("cluedo", "wizard") for end in ("", ".deleted") for name in storage.own_journals(game + end)
    ]
    assert any(storage.read(name).endswith(journal.partition(b"\n")[2]) for name in names)


def test_what_a_code_holds_stays_text(run):
    sent = code_of(b"wizard 1\ntitle ../../[red]up\nplayers \x1b[2JAnn, Bob\n")
    assert "\x1b" not in run(f"assistant receive {sent}").out + run("assistant games").out + run("wizard log").out
    assert [path.name for path in Path().rglob("*.wizard")] == ["wizard.wizard"]


def unpacked(code):
    letters = code.strip().removeprefix("CW1-")
    return zlib.decompress(base64.b32decode(letters + "=" * (-len(letters) % 8))).decode()


def test_secret_bids_do_not_travel(run):
    codes = set()
    for bid in (0, 1):
        Path("g").write_text("wizard 1  # id 0123456789ab\nplayers Ann, Bob\nvariants hidden-bids\n")
        run(f"wizard bid Ann {1 - bid} -g g")
        run(f"wizard edit 6 Ann bids {bid} -g g")
        codes.add((sent := run("wizard share --code -g g")).out)
    assert len(codes) == 1 and "Ann bids" not in unpacked(sent.out) and "bid again" in sent.err
    Path("g").write_text("wizard 1\nplayers Ann, Bob, Cyd\nvariants hidden-bids\nAnn bids 1\nBob leaves\n")
    assert "still secret" in run("wizard share --code -g g", 1).err


def test_cluedo_says_that_it_shows_my_hand_and_can_go_without(run):
    run("cluedo new Ann Bob Cyd --me Ann --hand scarlet,knife,rope,kitchen,hall,study")
    without = run("cluedo share --no-hand").out
    run("cluedo edit 6 hand Ann: scarlet, knife, rope, kitchen, hall, lounge")
    run("cluedo note Bob has pipe")
    assert run("cluedo share --no-hand").out == without, "not even by a fingerprint"
    run(["cluedo", "note", "Ann suggests plum, wrench, library: Bob shows wrench # Bob grinned"])
    whole, without = run("cluedo share --code"), run("cluedo share --code --no-hand")
    assert "sees your hand" in whole.err and "grinned" in unpacked(whole.out) and not without.err
    assert unpacked(without.out).endswith("me Ann\nAnn suggests plum, wrench, library: Bob shows\n")
    assert "a later copy" in run(f"assistant receive {without.out}").out
    run("cluedo end")
    assert not run("cluedo share --code").err


def test_an_evening_or_an_event_goes_as_one_file(run, monkeypatch):
    Path("old.wizard").write_bytes(SATURDAY)
    run("assistant receive old.wizard")
    run("wizard event Cup")
    run("wizard new Ann Bob --event Cup")
    run("cluedo new Ann Bob Cyd --me Ann --hand scarlet,knife,rope,kitchen,hall,study")
    assert "It holds 2 games" in run("assistant send evening.txt").out
    assert "It holds 2 games" in run("assistant send cup.txt --event cup").out
    assert "No game matches" in run("assistant send none.txt --on 2001-01-01", 1).err
    monkeypatch.setenv("ASSISTANT_HOME", "other")
    said = run("assistant receive evening.txt missing.txt cup.txt", 1)
    assert said.flat == "2 new games are saved. 1 new game is saved. 1 was already here." and "missing" in said.err
    assert "hand" not in run("cluedo log").out


def test_a_link_and_a_qr_code_in_a_terminal(run):
    Path("g").write_bytes(SATURDAY)
    assert run("wizard share --link https://games.example/app/#/ -g g").out == f"https://games.example/app/#{CODE}\n"
    assert len(set(map(len, run("wizard share --qr -g g").out.strip("\n").split("\n")))) == 1
    Path("g").write_bytes(SATURDAY + b"#" + random.Random(0).randbytes(2000).hex().encode())
    assert "too long for a QR code" in run("wizard share --qr -g g", 1).err
