"""Each game's play, and the faults that came from front ends having their own copies of it."""

import errno
import os
from pathlib import Path

import pytest

from assistant.cluedo import journal as cluedo_journal
from assistant.cluedo.play import CluedoPlay
from assistant.journal.refusal import Refusal, Stale
from assistant.play import offers
from assistant.wizard import journal as wizard_journal
from assistant.wizard import summary as wizard_summary
from assistant.wizard.notation.corrections import Correction
from assistant.wizard.play import WizardPlay
from assistant.wizard.rules.variants import TurnOn
from tests.support.games import CLASSIC, in_memory

WIZARD = "wizard 1\nplayers Ann, Bob, Cyd\n"
LEFT = (
    "cluedo 1\nedition classic\nplayers Ann, Bob, Cyd, Dee\nDee has hall\nBob suggests green, pipe, hall: Cyd shows\n"
)


def refusal_of(action):
    with pytest.raises(Refusal) as caught:
        action()
    return caught.value


@pytest.mark.parametrize(
    ("repair", "entries"),
    [
        (1, ["Dee has hall", "Bob suggests green, pipe, hall: Dee skipped, Cyd shows"]),
        (2, ["Dee has hall"]),
        (3, ["Bob suggests green, pipe, hall: Cyd shows"]),
    ],
)
def test_a_repair_for_a_house_rule_does_what_it_says_and_saves_the_rule(run, pipe, repair, entries):
    path, expected = Path("g"), [*entries, "rules answers-right  # late"]
    path.write_text(LEFT)
    said = pipe("cluedo play -g g", ["rules answers-right # late", str(repair)]).err
    assert "1. Dee forgot to show" in said and "2. Remove this: Turn 1" in said and "3. Remove this: Dee has" in said
    assert path.read_text().splitlines()[3:] == expected
    run("cluedo undo -g g")
    assert path.read_text() == LEFT
    run(f"cluedo note 'rules answers-right # late' --repair {repair} -g g")
    assert path.read_text().splitlines()[3:] == expected


def test_a_house_rule_gets_no_repair_that_leaves_a_later_clash():
    play = in_memory(CluedoPlay, LEFT + "Ann has plum\nBob suggests plum, rope, study: Cyd shows\n")
    [offer] = offers(refusal_of(lambda: play.add("rules answers-right")))
    assert len(offer.what.repair.doubts) == 2 and play.take(offer).after.game.setup.rules == {"answers-right"}


@pytest.mark.parametrize("typed", ["Cyd has hall # seen", "Bob suggests green, rope, hall: Dee shows # seen"])
def test_every_repair_keeps_the_new_entrys_comment(typed):
    text = CLASSIC + "Cyd has green\nAnn suggests plum, pipe, hall: Dee shows\n"
    offered = offers(refusal_of(lambda: in_memory(CluedoPlay, text).add(typed)))
    assert offered
    for offer in offered:
        assert in_memory(CluedoPlay, text).take(offer).after.lines[-1].endswith("  # seen")


def test_an_offer_is_only_for_the_journal_that_it_was_made_for():
    play = in_memory(CluedoPlay, CLASSIC + "Bob lacks plum\n")
    [offer] = offers(refusal_of(lambda: play.add("Bob has plum")))
    play.add("Cyd has hall")
    assert isinstance(refusal_of(lambda: play.take(offer)), Stale)


def test_the_command_notes_my_only_card_so_that_i_can_show_it_again(run):
    Path("g").write_text(CLASSIC)
    run("cluedo suggest Dee plum rope hall --refuter Ann -g g")
    assert run("cluedo answer Dee scarlet rope kitchen -g g --json").json == {"card": "rope", "reason": "seen"}


def test_new_says_that_two_usually_play_with_four_cards_face_down(run):
    assert "--face-down 4" in run("cluedo new Ann Bob -g two").err and "face-down" not in Path("two").read_text()
    assert not run("cluedo new Ann Bob --face-down 0").err and not run("cluedo new Ann Bob Cyd").err


@pytest.mark.parametrize(
    ("variants", "won", "tricks"),
    [
        ("none", {"Bob": 3}, (0, 3, 0)),
        ("none", {"Ann": 1, "Cyd": 1}, None),
        ("none", {"Bob": 2}, None),
        ("bomb", {"Bob": 3}, (0, 3, 0)),
        ("bomb", {"Bob": 2}, (0, 2, 0)),
        ("bomb", {"Ann": 1, "Cyd": 0}, None),
        ("unchecked", {"Ann": 1, "Cyd": 0}, None),
    ],
)
def test_a_blank_means_no_trick_where_the_round_adds_up_that_way(variants, won, tricks):
    play = in_memory(WizardPlay, f"{WIZARD}schedule 3\nvariants {variants}\nbids 0, 0, 0\n")
    if tricks:
        assert play.score(won).after.game.rounds[0].tricks == tricks
    else:
        assert "Missing" in str(refusal_of(lambda: play.score(won)))


@pytest.mark.parametrize(("typed", "asked_again"), [(["1"], "Ann"), (["0", "1"], "Bob"), (["0", "0", "0"], "Cyd")])
def test_back_returns_to_the_last_player_who_was_asked(pipe, typed, asked_again):
    Path("g").write_text(f"{WIZARD}variants bomb\nbids 0, 0, 0\n")
    assert pipe("wizard play -g g", [*typed, "back"]).out.splitlines()[-1] == f"Tricks of {asked_again}:"


def test_back_goes_on_past_a_command_and_never_restores_an_answer(pipe):
    Path("g").write_text(WIZARD)
    pipe("wizard play -g g", ["trump red", "1", "back", "back"])
    game = wizard_journal.load(Path("g").read_text())
    assert (game.current.trump, game.current.bids) == (None, (None, None, None))


def test_the_bomb_is_offered_from_the_round_that_needs_it():
    play = in_memory(WizardPlay, f"{WIZARD}bids 0, 0, 0\ntricks 1, 0, 0\nbids 0, 0, 0\n")
    [offer] = offers(refusal_of(lambda: play.score({"Ann": 1, "Bob": 0, "Cyd": 0})))
    assert offer.what == TurnOn("bomb", 2)
    assert [sorted(played.variants) for played in play.take(offer).after.game.rounds] == [[], ["bomb"]]
    game = play.correct(1, Correction(tricks={"Ann": 0}), offer=1).after.game
    assert [(played.tricks, *played.variants) for played in game.rounds] == [((0, 0, 0), "bomb"), ((1, 0, 0), "bomb")]


@pytest.mark.parametrize(
    ("module", "text", "command"),
    [
        (cluedo_journal, CLASSIC + "Bob has plum\n" * 20, "cluedo suggest Dee plum rope hall --refuter Ann"),
        (cluedo_journal, CLASSIC + "Bob has plum\n" * 20, "cluedo note Cyd has hall"),
        (wizard_journal, WIZARD + "bids 0, 0, 0\n" + "Bob adjust 1\n" * 20, "wizard adjust Ann 5"),
    ],
)
def test_an_entry_replays_the_journal_once(run, monkeypatch, module, text, command):
    read, lines_read = module.read_entry, []
    monkeypatch.setattr(module, "read_entry", lambda line, table: lines_read.append(line) or read(line, table))
    Path("g").write_text(text)
    run(f"{command} -g g")
    assert lines_read.count(text.splitlines()[-1]) == 20


def test_a_game_chosen_by_a_roundabout_path_counts_once(run):
    run("wizard new Ann Bob Cyd")
    run("wizard bids 0 0 0")
    run("wizard tricks 1 0 0")
    [path] = Path("home/games").glob("*.wizard")
    run(f"assistant games home/games/../games/{path.name}")
    assert run("wizard stats --json").json["games"] == 1
    assert run(f"wizard stats {path} home/current/../games --json").json["games"] == 1
    assert run("assistant games").out.count(path.name) == 1


def test_a_new_game_that_cannot_become_current_is_saved_and_says_so(run, monkeypatch):
    run("wizard new Ann Bob Cyd")
    opened = Path.open

    def refuse_current(path, mode="r", *arguments, **options):
        if path.parent.name == "current" and "r" not in mode:
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        return opened(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", refuse_current)
    said = run("wizard new Dee Eli Fay")
    assert "Started" in said.out and "not the current game" in said.err and "Nothing was changed" not in said.err
    assert len(list(Path("home/games").glob("*.wizard"))) == 2


def test_with_no_place_for_a_choice_the_newest_game_is_current(run):
    Path("home").mkdir()
    Path("home/current").write_text("not a folder")
    assert not run("wizard new Ann Bob Cyd").err
    run("wizard bids 0 0 0")


@pytest.mark.parametrize("junk", [b"junk", b"\xff\xfe\0", b"/" + b"x" * 5000, b"/", b"/a\x01b", b"[" * 5000])
def test_junk_for_the_current_game_blocks_nothing(run, junk):
    run("wizard new Ann Bob Cyd")
    Path("home/current/wizard").write_bytes(junk)
    for command in ("wizard bids 0 0 0", "wizard scores", "wizard stats", "assistant games"):
        run(command)


@pytest.mark.parametrize("junk", ["[" * 100_000, '{"a":' * 100_000, "[]", '{"seal": 1, "done": [[]], "undone": 2}'])
def test_a_damaged_history_only_costs_the_undo(run, junk):
    run("wizard new Ann Bob Cyd")
    run("wizard bid Ann 0")
    next(Path("home/history").iterdir()).write_text(junk)
    assert "nothing to undo" in run("wizard undo", 1).err
    run("wizard bid Bob 0")
    run("wizard undo")


def test_a_history_written_by_the_first_release_still_undoes(run):
    Path("g").write_text(WIZARD)
    run("wizard bid Ann 0 -g g")
    seal = "f902e2439205d3f22c83127c08f5f903e0c5e81e5d4338be757da7d26688a5b3"
    released = f'{{"seal": "{seal}", "done": [[2, [], ["", "round 1", "Ann bids 0"]]], "undone": []}}'
    next(Path("home/history").iterdir()).write_text(released)
    run("wizard undo -g g")
    assert Path("g").read_text() == WIZARD


def test_listing_solves_nothing_and_reads_only_changed_games_again(run, monkeypatch):
    for command in ("cluedo new Ann Bob Cyd", "wizard new Dee Eli Fay", "wizard new Gus Hal Ivy"):
        run(command)
    read = []
    monkeypatch.setattr(cluedo_journal, "check_possible", lambda game: pytest.fail("solved"))
    monkeypatch.setattr(wizard_summary, "replay", lambda lines: read.append(lines[2]) or wizard_journal.replay(lines))
    first = run("assistant games").out
    assert "Ann, Bob, Cyd – 0 turns" in first and "Gus, Hal, Ivy – Round 1" in first and len(read) == 2
    assert run("assistant games").out == first and len(read) == 2
    run("wizard end")
    assert "Gus, Hal, Ivy – La partie" in run("assistant games --lang fr").out and read[2:] == ["players Gus, Hal, Ivy"]
    Path("home/glances/wizard").write_text("[" * 5000)
    assert "Dee, Eli, Fay – Round 1" in run("assistant games").out


def test_an_undo_that_names_its_entry_leaves_the_later_ones():
    play = in_memory(WizardPlay, start := "wizard 1\nplayers Ann, Bob, Cyd\nround 1\n")
    play.add("trump red")
    [trump] = play.undoable()
    play.bid("Ann", 1)
    play.undo(trump.key)
    assert play.journal.lines[3:] == ["Ann bids 1"] and "no longer" in str(refusal_of(lambda: play.undo(trump.key)))
    play.redo()
    assert play.journal.lines[3:] == ["trump red", "Ann bids 1"]
    play.undo(), play.undo()
    assert play.journal.lines == start.splitlines()
