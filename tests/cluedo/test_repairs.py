import re
from pathlib import Path

from assistant.cluedo.explain.repairs import repairs
from benchmarks.mistakes import is_culprit, planted
from tests.support.games import CLASSIC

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


FOUR_TICKED = "cluedo 1\nedition classic\nplayers Ann, Bob, Cyd, Dee\nme Ann\nhand Ann: scarlet, knife, rope, kitchen\n"


def listed(refusal):
    return re.findall(r"(?m)^ +\d+\. (.*)", refusal)


def test_a_card_that_was_not_ticked_can_be_added_to_the_hand(run):
    Path("g").write_text(FOUR_TICKED)
    show = "cluedo suggest Dee plum pipe hall --refuter Ann --shown hall -g g"
    refusal = run(show, 1).err
    assert listed(refusal) == ["Ann also holds Hall: add it to the hand"] and '"edit 5"' in refusal
    run(f"{show} --repair 1")
    assert "hand Ann: scarlet, knife, rope, kitchen, hall\nDee suggests" in Path("g").read_text()


def test_someone_else_may_have_asked(run):
    Path("g").write_text(FALSE_PASS)
    number = 1 + listed(run("cluedo note 'Cyd has hall' -g g", 1).err).index("It was Cyd who asked on turn 1")
    run(f"cluedo note 'Cyd has hall' -g g --repair {number}")
    assert "Cyd suggests green, pipe, hall: Dee shows  # doubtful\n" in Path("g").read_text()


def test_a_repair_says_which_certainties_it_takes_back(run):
    Path("g").write_text(CLASSIC + "Ann suggests plum, rope, kitchen: nobody shows\n")
    refusal = run("cluedo note 'Bob has plum' -g g", 1).err
    assert "on turn 1\n       No longer certain: The envelope has Professor Plum." in refusal


def test_an_edit_that_clashes_gets_repairs(run, pipe):
    Path("g").write_text(FALSE_PASS)
    assert listed(run("cluedo edit 8 'Cyd has hall' -g g", 1).err)[0] == "Cyd forgot to show a card on turn 1"
    run("cluedo edit 8 'Cyd has hall' -g g --repair 1")
    repaired = Path("g").read_text()
    assert repaired.endswith("hall: Cyd skipped, Dee shows  # doubtful\nCyd has hall\n")
    run("cluedo undo -g g")
    assert Path("g").read_text() == FALSE_PASS
    pipe("cluedo play -g g", ["edit 8 Cyd has hall", "1"])
    assert Path("g").read_text() == repaired


def test_a_hand_can_be_corrected_past_several_cards_that_were_filled_in(run):
    Path("g").write_text(FOUR_TICKED)
    for _twice in range(2):
        run("cluedo suggest Dee plum rope hall --refuter Ann -g g")
    run("cluedo edit 5 'hand Ann: scarlet, knife, hall, kitchen' -g g --repair 1")
    assert Path("g").read_text().endswith("hall, kitchen\n" + "Dee suggests plum, rope, hall: Ann shows\n" * 2)


def test_several_turns_to_remove_are_named_by_their_numbers(run):
    turns = [f"Bob suggests plum, rope, {room}: Cyd shows plum" for room in ("kitchen", "ballroom")]
    Path("g").write_text(CLASSIC + "\n".join(turns))
    assert "Remove turns 1 and 2" in run("cluedo note 'Dee has plum' -g g", 1).err


def test_a_hand_is_never_offered_for_removal(run):
    Path("g").write_text(CLASSIC)
    offers = run("cluedo note 'Bob has rope' -g g", 1).err
    assert "Rope was noted by mistake" in offers and "Remove this: Ann has" not in offers
