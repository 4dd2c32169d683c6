"""The prompts, in a real pseudo-terminal and through a pipe."""

import os
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from assistant.cli.cluedo.prompt import Session
from assistant.cluedo.analysis import Analysis
from assistant.cluedo.journal import load
from assistant.cluedo.notation.shorthand import player_code, read_whole_turn
from assistant.cluedo.notation.understanding import understand
from assistant.cluedo.play import CluedoPlay
from assistant.journal.refusal import Refusal
from assistant.wizard.journal import load as load_wizard
from assistant.words.language import speaking
from tests.support.games import CLASSIC, in_memory


class Terminal:
    def __init__(self, arguments, columns=100, rows=45):
        import pexpect
        import pyte

        self.screen = pyte.Screen(columns, rows)
        self.stream, self.pexpect = pyte.ByteStream(self.screen), pexpect
        environment = os.environ | {"TERM": "xterm", "COLUMNS": str(columns), "LINES": str(rows), "PYTHONUTF8": "1"}
        self.child = pexpect.spawn(
            sys.executable, ["-m", "assistant", *arguments.split()], env=environment, dimensions=(rows, columns)
        )
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).strip()

    def type(self, keys, then):
        """Send keys, and wait until the screen shows something."""
        self.child.send(keys)
        deadline = time.monotonic() + 60
        while then not in self.text:
            assert time.monotonic() < deadline, self.text
            try:
                self.stream.feed(self.child.read_nonblocking(65536, 0.05))
            except self.pexpect.TIMEOUT:
                continue

    def leave(self, key):
        self.child.send(key)
        self.child.expect(self.pexpect.EOF, timeout=60)
        self.child.close()
        assert self.child.exitstatus == 0


@pytest.fixture
def terminal():
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminal of this kind")
    opened = []
    yield lambda *arguments: opened.append(Terminal(*arguments)) or opened[-1]
    for each in opened:
        each.child.close(force=True)


def entries(path="g"):
    return Path(path).read_text(encoding="utf-8").splitlines()


def test_the_marks_stand_in_for_odds_that_take_long(monkeypatch, capsys):
    import pyte

    may_end, findings, marks = threading.Event(), Analysis.findings, Analysis.marks
    monkeypatch.setattr(Analysis, "findings", lambda self: may_end.wait(60) and findings(self))
    monkeypatch.setattr(Analysis, "marks", lambda self: may_end.set() or marks(self))
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)
    Session(prompt := SimpleNamespace(live=True), in_memory(CluedoPlay, CLASSIC), None)
    prompt.redraw()
    written = capsys.readouterr().out
    meanwhile, _waiting, _later = written.partition("Working out the odds…")
    pyte.Stream(screen := pyte.Screen(80, 24)).feed(written.replace("\n", "\r\n"))
    at_last = "\n".join(screen.display)
    assert "✓" in meanwhile and "%" not in meanwhile
    assert "%" in at_last and at_last.count("Suspects") == 1 and "Working" not in at_last


def test_cluedo_in_a_terminal(terminal):
    screen = terminal("cluedo play -g g")
    screen.type("", "Edition [1]:")
    screen.type("\r", "Players, clockwise:")
    screen.type("Ann Bob Cyd Dee\r", "Which one are you?")
    screen.type("b\r", "Your cards:")
    screen.type("back\ra\rsca kni rop\r", "Expected 4–5 cards")
    screen.type("sca kni rop kit bal\r", "face up")
    screen.type("\r", "Hand sizes")
    screen.type("5 5 4 4\r", "who-asks: card card card")
    screen.type("d: plu pip din d", "Dee asked, and cannot also answer.")
    screen.type("\x15", "who-asks: card card card")
    assert "Ask: " in screen.text
    screen.type("b: gre pip hal d", "Bob suggests Mr. Green, Lead Pipe, Hall. Cyd passes. Dee shows a card.")
    screen.type("\x0f", "Hidden")
    assert screen.text == "Hidden. Press Enter to come back."
    screen.type("\r", "> b: gre pip hal d")
    screen.type("\r", "Cyd has none of")
    assert entries()[-1] == "Bob suggests green, pipe, hall: Dee shows"
    screen.type("d: sca rop conserv\t", "> d: sca rop con\n")
    screen.type("", "Should it reach you – Show")
    screen.type("\x15Cyd has hall\r", "1. Cyd forgot to show a card on turn 1")
    screen.type("1\r", "Answer missed: Cyd.")
    screen.type("undo\r", "Now: Turn 1: Bob suggests Mr. Green, Lead Pipe, Hall. Cyd passes.")
    screen.type("why rope\r", "By the cards that were dealt")
    screen.type("\x1b[A\x1b[A", "Take back the last entry")
    screen.type("\x03", "who-asks: card card card")
    screen.leave("\x03")
    assert entries()[-1] == "Bob suggests green, pipe, hall: Dee shows"

    again = terminal("cluedo play -g g")
    again.type("", "who-asks: card card card")
    Path("g").write_text(Path("g").read_text() + "Bob has plum  # from an editor\n")
    again.type("c: whi wre stu -\r", "Turn 2: Cyd suggests")
    again.type("", "who-asks: card card card")
    again.leave("\x04")
    assert entries()[-2:] == ["Bob has plum  # from an editor", "Cyd suggests white, wrench, study: nobody shows"]


@pytest.mark.slow
@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize(("edition", "players"), [("classic", 4), ("french", 6), ("master-detective", 10)])
def test_the_grid_and_the_advice_fit_80_by_24(terminal, run, edition, players, code):
    names = ["Ann", "Bob", "Cyd", "Dee", "Guillaume", "Gustave", "Hal", "Ivy", "Jo", "Kim"][:players]
    run(["cluedo", "new", *names, "--me", "Cyd", "--edition", edition, "-g", "g"])
    deck = load(Path("g").read_text(encoding="utf-8")).setup.deck
    screen = terminal(f"cluedo play -g g --lang {code}", 80, 24)
    screen.type("", "a Ann, b Bob")
    asked = " ".join(cards[-1].key for cards in deck.categories)
    screen.type(f"b: {asked} a\r", "Turn 1" if code == "en" else "Tour 1")
    screen.type("why", "Say why" if code == "en" else "pourquoi")
    with speaking(code):
        assert "Suspects" in screen.text and all(f"{deck.code(card):<3} " in screen.text for card in deck.cards)
    if edition != "master-detective":
        screen.type("\x15advise\r", "for the envelope." if code == "en" else "l'enveloppe.")
        screen.type("why", "Say why" if code == "en" else "pourquoi")
        assert ("Ask: " if code == "en" else "Demandez") in screen.text.rpartition("──")[2]


def test_wizard_in_a_terminal_keeps_secret_bids_off_the_screen(terminal):
    Path("g").write_text("wizard 1\nplayers Ann, Bob, Cyd\nvariants hidden-bids\nschedule 9\n")
    screen = terminal("wizard play -g g")
    screen.type("", "Trump")
    screen.type("r\r", "Pass the keyboard to Ann")
    screen.type("7\r", "Pass the keyboard to Bob")
    screen.type("\x1b[A4\r", "Pass the keyboard to Cyd")
    assert "7" not in screen.text and "4" not in screen.text
    screen.type("0\r", "Tricks of Ann")
    assert "Ann 7, Bob 4, Cyd 0" in screen.text
    screen.type("7\r2\r", "rematch.\n>")
    assert "Ann wins with 90" in screen.text
    screen.leave("\x04")
    assert entries()[-1] == "tricks Ann 7, Bob 2, Cyd 0"


def test_cluedo_through_a_pipe(pipe):
    Path("g").write_text(CLASSIC)
    typed = ["plu rop hal d", "b: plu rop hal a", "help", "edit 7 c: plu rop hal a", "nonsense: x", "sheet --json"]
    result = pipe("cluedo play -g g", [*typed, 'note "Bob has plum', "d: whi pip stu wrong  # rash", "quit", "end"])
    assert "never guessed" in result.err and '"deals"' in result.out
    assert entries()[6:] == [
        "Cyd suggests plum, rope, hall: Ann shows rope",
        "Dee accuses white, pipe, study: wrong  # rash",
    ]


def test_the_event_is_said_once(pipe):
    Path("g").write_text(CLASSIC)
    assert pipe("cluedo play -g g", ["event Cup"]).out.count("Cup”") == 1


def test_dining_hall_does_not_put_two_cards_face_up(pipe):
    pipe("cluedo play -g g", ["1", "Ann, Bob, Cyd, Dee", "", "dining hall", "dining, study", ""])
    assert "face-up dining, study" in entries()


def test_wizard_through_a_pipe_with_back(pipe):
    start = ["Ann, Bob, Cyd", "", "plus-minus-one", ""]
    first = ["", "0", "back", "1", "0", "0", "1", "0", "back", "1"]
    result = pipe("wizard play -g g", [*start, *first, "back", "0", "1", "blue", "2", "scores"])
    assert "Bid of Cyd (0-1, not 0)" in result.out and "may not bid 0" in result.err
    game = load_wizard(Path("g").read_text())
    assert (game.rounds[0].bids, game.rounds[0].tricks) == ((1, 0, 1), (0, 1, 0))
    assert (game.current.trump, game.current.bids) == ("blue", (None, 2, None))


def test_with_the_bomb_and_the_cloud_the_prompt_asks_more(pipe):
    Path("g").write_text("wizard 1\nplayers Ann, Bob, Cyd\nvariants bomb, cloud\nschedule 3\n")
    pipe("wizard play -g g", ["", "1", "0", "0", "bob +1", "1", "1", "0"])
    assert load_wizard(Path("g").read_text()).totals == (30, 30, 20)


PAWNS = "cluedo 1\nedition classic\nplayers Scarlet, Plum, Peacock, Green\n"
BOARDLESS = (
    "cluedo 1\nedition playing-cards\nplayers Ann, Bob, Cyd\n"
    "Ann accuses QH, AS, AH: wrong\nCyd suggests QH, AS, 2H: Ann shows\n"
)


@pytest.mark.parametrize(
    ("journal", "typed", "entry"),
    [
        (CLASSIC, "a: hal plu rev d re", "Ann suggests plum, revolver, hall: Dee shows revolver"),
        (CLASSIC, "b:mr green lead pipe dining room -", "Bob suggests green, pipe, dining: nobody shows"),
        (CLASSIC, "b: plu rop hal c? a", "Bob suggests plum, rope, hall: Cyd skipped, Ann shows rope"),
        (CLASSIC, "a: mus pip stu b lead pipe", "Ann suggests mustard, pipe, study: Bob shows pipe"),
        (BOARDLESS, "5c 3p roi coeur personne", "Bob suggests heart-king, spade-3, heart-5: nobody shows"),
        (CLASSIC, "b: sca rop hal a", "Bob suggests scarlet, rope, hall: Ann shows"),
        (PAWNS, "plum: plum rope hall green plum", "Plum suggests plum, rope, hall: Green shows plum"),
        (
            PAWNS + "rules everyone",
            "s: plu rop hal pl g=rop",
            "Scarlet suggests plum, rope, hall: Plum shows, Green shows rope",
        ),
        (
            CLASSIC + "rules everyone",
            "a: plu pip hal b pip d",
            "Ann suggests plum, pipe, hall: Bob shows pipe, Dee shows",
        ),
        (BOARDLESS, "ros cou sdb c", "Bob suggests heart-queen, spade-ace, heart-8: Cyd shows"),
    ],
)
def test_short_turns(journal, typed, entry):
    play = in_memory(CluedoPlay, journal)
    assert play.enter(understand(typed, play.game)).after.lines[-1] == entry


@pytest.mark.parametrize(
    ("journal", "typed", "cause"),
    [
        (CLASSIC, "b: plu rop hal", "who showed"),
        (CLASSIC, "b: p rop hal d", "could be"),
        (CLASSIC, "b: plu rop hal d -", "not both"),
        (PAWNS + "rules everyone", "s: plu rop hal g plum", "both a player and a card"),
    ],
)
def test_unclear_short_turns_are_refused(journal, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_whole_turn(typed, load(journal))


def test_every_player_has_a_code_that_finds_them():
    game = load("cluedo 1\nedition classic\nplayers Jean Paul, Paul Jean, Jean, Anna, Ann, 李\n")
    for player in game.setup.players:
        assert read_whole_turn(f"{player_code(game.setup, player)}: plu rop hal -", game).asker == player


def test_back_after_a_command_takes_back_that_command(pipe):
    Path("g").write_text(text := "wizard 1\nplayers Ann, Bob, Cyd\nbids 0, 0, 0\ntricks 1, 0, 0\nBob bids 1\n")
    pipe("wizard play -g g", ["correct 1 --tricks 0,1,0", "back"])
    assert Path("g").read_text() == text


@pytest.mark.parametrize(
    ("game", "journal"),
    [("wizard", "wizard 1\nplayers Ann, Bob, Cyd\n"), ("cluedo", CLASSIC)],
    ids=["wizard", "cluedo"],
)
def test_a_terminal_asks_before_it_ends_the_game(terminal, game, journal):
    Path("g").write_text(journal)
    screen = terminal(f"{game} play -g g --lang fr")
    screen.type("", "Ctrl-D")
    screen.type("fin\r", "(oui ou non)")
    screen.type("non\r", "La partie continue.")
    assert "end" not in entries()
    screen.type("fin\roui\r", "La partie s'est arrêtée" if game == "wizard" else "La partie est finie")
    assert entries()[-1] == "end"


def test_a_command_at_the_cluedo_prompt_says_its_outcome_once_under_the_new_grid(pipe):
    Path("g").write_text(CLASSIC)
    said = pipe("cluedo play -g g", ["b: plu pip hal d", "edit 7 b: plu pip lou d"]).flat
    assert said.count("Now: Turn 1") == 1 and said.index("Now: Turn 1") > said.rindex("Rooms")
    assert "Now:" not in pipe("cluedo play -g g", ["rename Bob Rob"]).flat


def test_a_suspect_with_the_title_of_another_is_refused_by_that_name(pipe):
    Path("g").write_text(CLASSIC)
    assert '"Col. Plum"' in pipe("cluedo play -g g", ["b: Col. Plum can lib d"]).err
