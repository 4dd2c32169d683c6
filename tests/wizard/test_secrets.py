"""Two games that differ only in a secret bid answer everything alike, until the bids are due."""

import io
import json
import re
import shutil
import zipfile
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from assistant.cli.main import main
from assistant.storage.files import Files
from assistant.storage.memory import Memory
from assistant.web.links import SECRET_BYTES, SECRET_NOTE, Role
from assistant.web.site import Request, Site
from assistant.wizard import Refusal, load
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.due import allowed_bids
from tests.support.games import in_memory

START = """wizard 1
players Ann, Bob, Cyd
schedule 2, 3, 3
variants {variant}, cloud
bids 1, 0, 1
tricks 1, 0, 1
round 2
Bob bids {bid}
"""
VARIANTS = st.sampled_from(["hidden-bids", "secret-prediction"])
TWO_BIDS = st.lists(st.integers(0, 3), min_size=2, max_size=2, unique=True)
COMMANDS = [
    *("log", "scores", "scores --json", "review", "review --json", "stats --json", "share", "undo", "redo", "end"),
    *(f"correct 2 --bids Bob:{bid}" for bid in range(5)),
    *(f"edit 8 Bob bids {bid}" for bid in range(4)),
    *("join Dee", "leave Bob", "rename Bob Rob", "rename Ann Ann"),
    *("bid Bob 1", "bid Cyd 2", "bid Ann 0", "tricks 1 1 1", "trump red", "adjust Bob -10"),
    *("note Bob cloud -1", "note Bob cloud +1", "note variants none", "correct 1 --bids Ann:0"),
    *(f"edit 3 schedule 2, {cards}" for cards in range(1, 5)),
    *("edit 3 schedule 2, 1 --force", "edit 4 variants bomb", "edit 4 variants plus-minus-one"),
    *("variants --off hidden-bids --off secret-prediction", "variants --on unchecked", "variants --off unchecked"),
    *("variants --off secret-prediction --on hidden-bids", "variants --off hidden-bids --on canadian --from 1"),
    *(f"drop {line}" for line in range(3, 10)),
]


def is_due(text):
    playing = load(text).begun[1]
    return playing.complete or (not playing.waiting and "hidden-bids" in playing.variants)


@pytest.mark.slow
@settings(max_examples=120)
@given(VARIANTS, TWO_BIDS, st.lists(st.sampled_from(COMMANDS), min_size=3, max_size=8))
def test_the_commands_answer_alike(capsys, variant, bids, commands):
    def answers(bid):
        shutil.rmtree("home", ignore_errors=True)
        Path("g").write_text(START.format(variant=variant, bid=bid))
        for command in commands:
            answer = main([*command.split(), "-g", "g"], "wizard"), capsys.readouterr()
            if is_due(Path("g").read_text()):
                return
            yield command, answer

    assert list(answers(bids[0])) == list(answers(bids[1]))


ACTIONS = [
    *("undo", "redo", "end", "trump?trump=0", "tricks?tricks-0=1&tricks-1=1&tricks-2=1", "adjust?seat=1&points=10"),
    *(f"correct?round=1&bid-1={bid}" for bid in range(5)),
    *(f"edit?line=8&text=Bob+bids+{bid}" for bid in range(4)),
    *(f"bid?seat={seat}&bid=1" for seat in range(3)),
    *("join?name=Dee", "leave?seat=1", "rename?seat=0&name=Amy"),
    *("cloud?seat=1&change=-1", "correct?round=1&cloud=1&change=-1", "correct?round=0&bid-0=0"),
    *(f"set-up?name-0=Ann&name-1=Rob&name-2=Cyd&custom=2,{cards}" for cards in range(1, 5)),
    *("variants?variant=cloud", "variants?variant=hidden-bids&variant=canadian&since=1", "variants?line=4"),
    *(f"drop?line={line}" for line in range(3, 10)),
    *(f"{player}:bid?round=2&bid={bid}" for player in ("Ann", "Bob") for bid in range(4)),
]
VIEWS = [
    *("", "pad", "history", "more", "share", "review", "end", "set-up", "variants", "correct?round=1", "edit?line=8"),
    *("players", "referee", "review-file", "sheet-file", "../", "board:", "Ann:", "Bob:"),
]
# These are the journal itself, so they are refused during the game and whole after its end.
COPIES = ["game-file", "../backup"]


class Table:
    """A site on which Bob has bid from his own phone. Every other request comes from the host's, with any link."""

    def __init__(self, variant, bid):
        self.storage = Memory()
        self.storage.keep_note(SECRET_NOTE, bytes(SECRET_BYTES))
        self.storage.create("g.wizard", START.format(variant=variant, bid=bid).split("Bob bids")[0].encode())
        self.site = Site(self.storage, "g.wizard")
        self.ask(f"Bob:bid?round=2&bid={bid}", posted=True, device="Bob's")

    def ask(self, address, *, posted=False, device="the host's"):
        guest, name, fields = re.fullmatch(r"(?:(\w+):)?([^?]*)\??(.*)", address).groups()
        role = Role("board", "wizard", "g.wizard") if guest == "board" else Role("seat", "wizard", "g.wizard", guest)
        path = f"{self.site.links.token(role)}/" if guest else self.site.host_path[1:]
        if posted:
            version = re.search('data-version="([^"]*)"', self.ask("history").body)[1]
            fields = urlencode([*parse_qsl(fields), ("version", version)])
        return self.site.respond(Request(re.sub(r"\w+/\.\./", "", path + name), fields, posted, device=device))

    def answers(self, actions):
        seen = set()
        for action in actions:
            reply = self.ask(action, posted=True)
            if is_due(text := self.storage.read("g.wizard").decode()):
                return
            yield action, reply
            if json.loads(reply.body)["refused"] and text in seen:
                continue
            seen.add(text)
            for view in VIEWS if load(text).finished else VIEWS + COPIES:
                yield view, without_the_time(self.ask(view))


def without_the_time(response):
    """A workbook and a backup are archives, which say when they were made."""
    if not isinstance(response.body, bytes) or not zipfile.is_zipfile(file := io.BytesIO(response.body)):
        return response
    archive = zipfile.ZipFile(file)
    return {name: archive.read(name) for name in archive.namelist() if name != "docProps/core.xml"}


@pytest.mark.slow
@settings(max_examples=40)
@example("hidden-bids", [1, 2], ["Bob:bid?round=2&bid=2", "undo"])
@given(VARIANTS, TWO_BIDS, st.lists(st.sampled_from(ACTIONS), min_size=2, max_size=5))
def test_the_page_answers_alike(variant, bids, actions):
    for one, other in zip(*(Table(variant, bid).answers(actions) for bid in bids), strict=True):
        assert one == other


@pytest.mark.parametrize(
    "line", ["varaints hidden-bids", "ariants secret-prediction", "variants hiden-bids", "hidden-bids", "vraiants hid"]
)
def test_a_mistyped_line_of_variants_still_hides_the_bids(run, line):
    Path("g").write_text(f"wizard 1\nplayers Ann, Bob, Cyd\nschedule 9\n{line}\nAnn bids 7\n")
    assert "Ann bids ?" in run("wizard log -g g").out


def test_a_faulty_journal_without_secrets_shows_its_bids(run):
    Path("g").write_text("wizard 1\nplayers Ann, Bob, Cyd\nschedule 9\nvaraints bomb\nAnn bids 7\n")
    assert "Ann bids 7" in run("wizard log -g g").out


def test_the_tricks_show_no_bid_while_someone_has_yet_to_bid(run):
    Path("g").write_text(START.format(variant="secret-prediction", bid=3))
    run("wizard tricks 1 1 1 -g g")
    assert run("wizard scores --json -g g").json["current"]["bids"] == [None] * 3


def test_turning_secrecy_off_in_mid_round_takes_a_second_word(run):
    Path("g").write_text(START.format(variant="hidden-bids", bid=3))
    assert "--force" in run("wizard variants --off hidden-bids -g g", 1).err
    assert "Bids: Bob 3." in run("wizard variants --off hidden-bids --force -g g").out


def test_a_cloud_below_zero_is_told_once_the_bids_are_shown(run):
    Path("g").write_text(START.format(variant="secret-prediction", bid=0) + "bids Ann 1, Cyd 1\n")
    assert not run("wizard note Bob cloud -1 -g g").err
    assert "below 0, so it counts as 0" in run("wizard tricks 1 1 1 -g g").err
    assert run("wizard scores --json -g g").json["rounds"][1]["points"] == [30, -10, 30]


PREDICTED = "wizard 1\nplayers Ann, Bob, Cyd\nschedule 5, 5\nvariants secret-prediction, cloud\nAnn bids 1\n"


@pytest.mark.parametrize("lines", ["Bob bids 0\nCyd bids 0", "tricks 5, 0, 0", "Ann cloud +1"])
@pytest.mark.parametrize("player", ["Ann", "Cyd"])
def test_a_seat_can_neither_change_nor_make_a_bid_once_the_play_has_begun(lines, player):
    play = in_memory(WizardPlay, PREDICTED + lines)
    assert allowed_bids(play.game, play.seat_of(player), by_its_player=True) == {}
    with pytest.raises(Refusal, match="The bidding is closed"):
        play.bid_from_seat(player, 1, 5, "phone")


@pytest.mark.parametrize("command", ["correct 1 --bids 'Ann 5'", "correct 1 --bids 'Ann 1'", "edit 5 Ann annonce 5"])
def test_the_scorers_correction_of_a_locked_bid_shows_to_everyone(run, command):
    told = "Round 1: after the bidding, the scorer corrected the secret bid of Ann."
    Path("g").write_text(PREDICTED)
    assert told not in run(f"wizard {command} -g g").err
    run("wizard bids Bob 0 Cyd 0 -g g")
    assert told in run(f"wizard {command} -g g").err and "Ann bids ? corrected" in run("wizard log -g g").out
    site = Site(Files(), "g")
    guests = [
        f"{site.links.token(role)}/" for role in (Role("board", "wizard", "g"), Role("seat", "wizard", "g", "Bob"))
    ]
    assert all(told in site.respond(Request(guest)).body for guest in guests)
    run("wizard tricks 5 0 0 -g g")
    assert all(told in site.respond(Request(guest)).body for guest in guests)
    corrected = run("wizard correct 1 --bids 'Bob 1' -g g")
    assert "Corrected by the scorer." in corrected.out and told.replace("Ann", "Bob or Cyd") in corrected.err
