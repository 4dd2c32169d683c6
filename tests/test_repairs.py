from pathlib import Path

from assistant.cluedo.explain.repairs import repairs
from benchmarks.mistakes import is_culprit, planted
from tests.small_games import CLASSIC

FALSE_PASS = CLASSIC + "Bob suggests green, pipe, hall: Dee shows  # doubtful\nBob has plum\n"


def test_a_repair_keeps_the_new_entry_and_is_one_undo(run):
    path = Path("g")
    path.write_text(FALSE_PASS)
    assert "1. Cyd forgot to show a card on turn 1" in run("cluedo note 'Cyd has hall' -g g", 1).err
    run("cluedo note 'Cyd has hall' -g g --repair 9", 1)
    run("cluedo note 'Cyd has hall' -g g --repair 1")
    assert path.read_text().splitlines()[6:] == [
        *("Bob suggests green, pipe, hall: Cyd skipped, Dee shows  # doubtful", "Bob has plum", "Cyd has hall")
    ]
    run("cluedo undo -g g")
    assert path.read_text() == FALSE_PASS


def test_two_lines_go_where_one_is_not_enough(run):
    Path("g").write_text(CLASSIC + "Bob lacks plum\nBob lacks plum, hall\n")
    assert (
        "Bob does not have Professor Plum. + Remove this: Bob has none" in run("cluedo note 'Bob has plum' -g g", 1).err
    )
    run("cluedo note 'Bob has plum' -g g --repair 1")
    assert Path("g").read_text() == CLASSIC + "Bob has plum\n"


def test_the_true_culprit_is_always_among_the_repairs():
    caught = [found for seed in range(60) for kind in ("pass", "card") if (found := planted(kind, 3 + seed % 4, seed))]
    assert len(caught) > 50
    for clash, line, player in caught:
        assert any(is_culprit(repair, line, player) for repair in repairs(clash)) or (line == clash.line and not player)


def test_several_passes_of_the_new_entry_can_go_together(run):
    Path("g").write_text(CLASSIC + "Cyd has pipe\n")
    run("cluedo suggest Bob scarlet pipe dining --nobody -g g --repair 1")
    assert Path("g").read_text().endswith("dining: Cyd skipped, Ann skipped, nobody shows\n")


def test_a_clash_names_cards_whose_keys_say_nothing(run):
    run("cluedo new Ann Bob Cyd --edition playing-cards")
    run("cluedo note 'Bob has rose'")
    assert "Bob had ♥Q Mlle Rose" in run("cluedo note 'Cyd has rose'", 1).err
