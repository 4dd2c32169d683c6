"""A game counts once, however often and in whatever state it comes, and the copy that loses is never gone."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from assistant.saved.keeping import empty_the_bin
from assistant.storage.files import Files
from tests.support.sample_files import as_csv

UNFINISHED = """wizard 1
date 2026-05-07
players Ann, Bob, Cyd
schedule 1, 2, 3
bids 1, 0, 0
tricks 1, 0, 0
bids 1, 1, 1
tricks 1, 1, 0
"""
BOB_WINS = UNFINISHED + "bids 1, 1, 0\ntricks 2, 1, 0\n"
ANN_WINS = UNFINISHED + "bids 2, 1, 0\ntricks 2, 1, 0\n"
PAD = [["Date", "Round", "Player", "Bid", "Tricks"]] + [
    ["2026-05-07", number, player, bid, won]
    for number, (bids, tricks) in enumerate([("100", "100"), ("111", "110"), ("110", "210")], 1)
    for player, bid, won in zip(("Ann", "Bob", "Cyd"), bids, tricks, strict=True)
]


class Phone:
    def __init__(self, name, run, monkeypatch):
        self.home, self._run, self._patch = Path(name).absolute(), run, monkeypatch

    def __call__(self, *commands, status=0):
        self._patch.setenv("ASSISTANT_HOME", str(self.home))
        return [self._run(command, status) for command in commands][-1]

    def code(self, game="wizard", options=""):
        return self(f"{game} share --code {options}").out.strip()

    def gets(self, sent, options=""):
        """A code, or a journal's text."""
        if "\n" in sent:
            Path("sent").write_text(sent, encoding="utf-8")
            sent = "sent"
        return self(f"assistant receive {sent} {options}").flat

    def restores_from(self, other, options=""):
        other("assistant backup all.zip")
        return self(f"assistant restore all.zip {options}").flat

    def imports(self, rows, options="", name="club.csv"):
        Path(name).write_bytes(as_csv(rows))
        return self(f"wizard import {name} {options}").flat

    def holds(self, **journals):
        """As an earlier release left them."""
        (self.home / "games").mkdir(parents=True, exist_ok=True)
        for name, text in journals.items():
            (self.home / "games" / f"{name}.{text.split()[0]}").write_text(text, encoding="utf-8")

    def wins(self, game="wizard"):
        return {row["player"]: row["wins"] for row in self(f"{game} stats --json").json["ranking"] if row["wins"]}

    def files(self, ending="wizard"):
        return sorted(self.home.glob(f"games/*.{ending}"))

    def plays_two_rounds(self):
        self("wizard new Ann Bob Cyd --schedule 1,2,3")
        self("wizard bids 1 0 0", "wizard tricks 1 0 0", "wizard bids 1 1 1", "wizard tricks 1 1 0")

    def finishes(self, winner):
        self(f"wizard bids {2 if winner == 'Ann' else 1} 1 0", "wizard tricks 2 1 0")


@pytest.fixture
def phones(run, monkeypatch):
    return [Phone(name, run, monkeypatch) for name in ("mine", "yours", "third")]


@pytest.fixture
def mine(phones):
    return phones[0]


@pytest.fixture
def yours(phones):
    return phones[1]


@pytest.mark.parametrize(
    "change",
    [
        ["assistant games 1 --name Final"],
        ["wizard rename Cyd Cindy", "wizard event Cup", "wizard event League"],
        ["wizard edit 2 date 2020-01-01"],
        ["wizard undo", "wizard tricks 2 0 1", "wizard undo", "wizard tricks 2 1 0", "wizard adjust Cyd -10"],
    ],
)
def test_a_backup_from_before_a_change_doubles_nothing_and_undoes_nothing(mine, change):
    mine.plays_two_rounds()
    mine.finishes("Bob")
    mine("assistant backup old.zip", *change)
    [changed] = [path.read_bytes() for path in mine.files()]
    assert "1 is older than yours" in mine("assistant restore old.zip --replace").flat
    assert [path.read_bytes() for path in mine.files()] == [changed] and mine.wins() == {"Bob": 1}


def test_a_game_is_handed_over_corrected_and_sent_back(mine, yours):
    mine.plays_two_rounds()
    yours.gets(early := mine.code())
    yours.finishes("Bob")
    assert "brought up to date" in mine.gets(yours.code()) and mine.wins() == {"Bob": 1}
    yours("wizard undo", "wizard undo")
    assert "brought up to date" in mine.gets(yours.code()) and mine.wins() == {}
    yours.finishes("Ann")
    assert "brought up to date" in mine.gets(yours.files()[0].read_text()) and mine.wins() == {"Ann": 1}
    assert "a later copy" in mine.gets(early) and "already have this game" in yours.gets(mine.code())
    assert len(mine.files()) == 1 and len(mine.files("wizard.deleted")) == 3


def test_undo_and_redo_give_back_the_very_file(mine):
    mine.plays_two_rounds()
    [path], states = mine.files(), []
    for command in ("wizard edit 8 bids 0 0 0", "wizard edit 8 bids 1 0 0", "wizard bid Ann 1", "wizard rename Ann Al"):
        states.append(path.read_bytes())
        mine(command)
    last = path.read_bytes()
    assert [mine("wizard undo") and path.read_bytes() for _state in states] == states[::-1]
    assert [mine("wizard redo") and path.read_bytes() for _state in states] == [*states[1:], last]
    assert "# id" in last.decode() and "# id" not in mine("wizard log").out


@pytest.mark.parametrize(("flag", "winner"), [("", "Bob"), ("--keep", "Bob"), ("--replace", "Ann")])
def test_where_both_have_changed_the_loser_can_come_back(mine, yours, flag, winner):
    mine.plays_two_rounds()
    yours.gets(mine.code())
    mine.finishes("Bob")
    yours.finishes("Ann")
    said = mine.gets(yours.code(), flag)
    assert "is in the deleted games" in said and mine.wins() == {winner: 1}
    mine.gets(yours.code())
    assert len(mine.files("wizard.deleted")) == 1
    if flag:
        yours.gets(mine.code())
        assert yours.wins() == {winner: 1}, "the choice travels"
    else:
        assert "Your copy: Bob wins with 80 points. Round 3, bids: Ann 1," in said and "Round 2" not in said
    mine("assistant games --deleted 1")
    yours.gets(mine.code())
    assert mine.wins() == yours.wins() == {({"Ann", "Bob"} - {winner}).pop(): 1}
    mine("assistant games --deleted 1 --both")
    yours.restores_from(mine)
    assert mine.wins() == yours.wins() == {"Ann": 1, "Bob": 1}


@pytest.mark.parametrize(
    ("typed", "wins"), [(["9", "2"], {"Ann": 1}), (["3"], {"Ann": 1, "Bob": 1}), ([""], {"Bob": 1})]
)
def test_a_terminal_asks(mine, monkeypatch, typed, wins):
    mine.gets(BOB_WINS)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda *asked, **how: typed.pop(0))
    assert "3. They are two games" in mine.gets(ANN_WINS) and mine.wins() == wins and not typed


def test_games_from_before_identities_are_known_by_what_they_hold(mine, yours):
    mine.gets(UNFINISHED)
    assert "brought up to date" in mine.gets(BOB_WINS) and "both copies have changed" in mine.gets(ANN_WINS)
    assert mine.wins() == {"Bob": 1}
    assert "saved with the others" in mine.gets(BOB_WINS.replace("05-07", "05-08"))
    assert "saved with the others" in mine.gets(BOB_WINS.replace("Cyd", "Dee"))

    yours.holds(old=BOB_WINS)
    yours("wizard rename Ann Annie", "wizard rename Bob Rob", "wizard edit 2 date 2020-01-01")
    assert "a later copy" in yours.gets(BOB_WINS) and yours.wins() == {"Rob": 1}


def test_the_shared_game_at_three_moments(mine, cases):
    sent = (cases / "reports" / f"sent-{moment}.wizard" for moment in ("unfinished", "finished", "corrected"))
    said = mine(["assistant", "receive", *sent]).flat
    assert "brought up to date" in said and "Which is right?" in said and mine.wins() == {"Bob": 1}
    for season in ("spring", "autumn"):
        mine(["wizard", "import", cases / "reports" / f"undated-{season}.csv", "--event", season])
    assert len(mine.files()) == 1 + 4


def test_two_real_games_with_one_result_stay_two(mine, yours):
    for _game in range(2):
        mine.plays_two_rounds()
        mine.finishes("Bob")
    mine.imports(twins := [["Date", "Ann", "Bob"], ["2026-05-07", 50, 0], ["2026-05-07", 50, 0]])
    mine("assistant games 1 --name First")
    yours.imports(twins[:2])
    for _time in range(2):
        yours.restores_from(mine)
        mine.restores_from(yours)
    assert mine.wins() == yours.wins() == {"Bob": 2, "Ann": 2}


def test_a_journal_that_served_as_the_form_for_another_day_is_another_game(mine):
    mine.plays_two_rounds()
    mine.finishes("Bob")
    first_line = mine.files()[0].read_text().splitlines()[0]
    rounds = "bids 0 0 0\ntricks 0 0 1\nbids 2 0 0\ntricks 2 0 0\n"
    mine.gets(f"{first_line}\ndate 2020-01-01\nplayers Ann, Bob, Cyd\nschedule 1, 2\n{rounds}")
    assert mine.wins() == {"Ann": 1, "Bob": 1}


@pytest.mark.parametrize("for_good", [False, True])
def test_a_deleted_game_does_not_return_by_itself(phones, for_good):
    mine, yours, new_phone = phones
    mine.plays_two_rounds()
    mine.imports(PAD)
    yours.restores_from(mine)
    yours(f"assistant games {yours.files()[0]}")
    yours.finishes("Ann")
    mine("assistant games 1 --delete", "assistant games 1 --delete")
    if for_good:
        empty_the_bin(Files(), "wizard")
    new_phone.restores_from(mine)
    for phone in (mine, new_phone):
        assert "2 that you deleted stay deleted" in phone.restores_from(yours, "--replace")
        assert "You have deleted this game" in phone.imports(PAD) and not phone.files()
    assert "Ann wins" in mine("assistant games --deleted").out


def test_someone_elses_deletion_is_asked_about(mine, yours):
    mine.gets(BOB_WINS)
    yours.gets(BOB_WINS)
    yours("assistant games 1 --delete")
    assert "Delete it here too?" in mine.restores_from(yours) and mine.wins() == {"Bob": 1}
    mine("assistant tidy --replace")
    assert not mine.files()
    mine("assistant games --deleted 1")
    assert mine.restores_from(yours, "--replace") == "0 games restored." and mine.wins() == {"Bob": 1}


FINAL_SCORES = [["Date", "Cyd", "Ann", "Bob"], ["2026-05-07", 30, 50, 80]]


@pytest.mark.parametrize("sheet", [PAD, FINAL_SCORES])
@pytest.mark.parametrize("first_line", ["wizard 1", "wizard 1  # id 0123456789ab"])
def test_a_sheet_and_a_journal_are_one_game_in_either_order(mine, yours, sheet, first_line):
    journal = BOB_WINS.replace("wizard 1", first_line).replace("bids 1, 0, 0", "trump red\nbids 1, 0, 0")
    mine.imports(sheet, "--event Cup")
    mine.gets(journal)
    yours.gets(journal)
    yours.imports(sheet, "--event Cup")
    assert "1 was already here" in mine.restores_from(yours)
    for phone in (mine, yours):
        [text] = [path.read_text() for path in phone.files()]
        assert "trump red" in text and "event Cup" in text


def test_a_changed_score_updates_its_game_unless_that_was_corrected_too(mine, yours):
    def season(ann):
        return [["Date", "Ann", "Bob", "Cyd"], ["2026-05-07", ann, 80, 30], ["2026-05-07", 10, 20, 90]]

    mine.imports(season(50))
    yours.imports(season(50), "--event Cup")
    assert "0 games restored" in mine.restores_from(yours)
    for ann in (150, 160):
        assert "1 is brought up to date" in mine.imports(season(ann), name=f"club-{ann}.csv")
    assert "Which is right?" in mine.imports(season(50)) and "brought up to date" in yours.restores_from(mine)
    assert mine.wins() == yours.wins() == {"Ann": 1, "Cyd": 1} and "event Cup" in mine.files()[1].read_text()
    mine(f"wizard edit 7 result 70, 80, 30 -g {mine.files()[1]}")
    assert "1 is older" in mine.imports(season(160)) and "Which is right?" in mine.imports(season(170))


def test_a_mended_name_or_date_updates_its_game(mine):
    rows = [["Date", "Ann", "Bob", "Cyd"], ["2026-05-07", 50, 80, 30], ["2026-05-14", 10, 20, 130]]
    mine.imports(rows)
    rows[0][3] = "Cindy"
    assert "2 are brought up to date" in mine.imports(rows)
    rows[2][0] = "2026-05-15"
    mine.imports(rows)
    assert mine.wins() == {"Bob": 1, "Cindy": 1} and "date 2026-05-15" in mine.files()[1].read_text()


def test_what_did_not_travel_is_still_there_when_the_game_comes_back(mine, yours):
    mine("wizard new Ann Bob Cyd --variant secret-prediction", "wizard bids 1 0 0")
    yours.gets(mine.code())
    yours("wizard event Cup")
    mine.gets(yours.code())
    assert "Ann 30" in mine("wizard tricks 1 0 0").flat

    mine("cluedo new Ann Bob Cyd --me Ann --hand scarlet,knife,rope,kitchen,hall,study")
    mine("cluedo note Ann suggests plum, wrench, library: Bob shows wrench")
    yours.gets(mine.code("cluedo", "--no-hand"))
    yours("cluedo note Bob accuses plum, pipe, lounge: right")
    assert (
        "Now: Bob won. Before: 1 turn" in mine.gets(yours.code("cluedo")) and "shows wrench" in mine("cluedo log").out
    )


@pytest.mark.parametrize(("flag", "wins"), [("--keep", {}), ("--replace", {"Bob": 1})])
def test_a_name_and_an_event_outlast_the_choice(mine, yours, flag, wins):
    mine.plays_two_rounds()
    yours.gets(mine.code())
    mine("assistant games 1 --name Final")
    yours("wizard event Cup")
    yours.finishes("Bob")
    mine.gets(yours.code(), flag)
    assert mine.wins() == wins and "Cup · Final" in mine("wizard share").out


def test_one_game_with_two_scorers_is_asked_about(mine, yours):
    for phone in (mine, yours):
        phone("wizard new Ann Bob --schedule 1,1,1,1", *["wizard bids 1 0", "wizard tricks 1 0"] * 4)
    mine.restores_from(yours, "--replace")
    assert "Did two people" in mine("assistant tidy").flat and mine.wins() == {"Ann": 2}
    mine("assistant tidy --keep")
    mine.restores_from(yours)
    yours.restores_from(mine, "--replace")
    assert mine.wins() == yours.wins() == {"Ann": 1}


def test_a_journal_from_before_identities_keeps_its_lines_when_it_gets_one(mine, yours):
    mine.holds(old=BOB_WINS)
    yours.holds(old=BOB_WINS)
    mine("wizard edit 9 bids 2, 1, 0")
    assert mine.files()[0].read_text() == ANN_WINS.replace("bids 2, 1, 0", "bids Ann 2, Bob 1, Cyd 0")
    assert "brought up to date" in yours.gets(mine.code()) and yours.wins() == {"Ann": 1}


def test_two_games_that_were_told_apart_arrive_as_two(mine, yours):
    mine.holds(old=ANN_WINS)
    yours.holds(old=BOB_WINS)
    yours.gets(ANN_WINS)
    yours("assistant games --deleted 1 --both")
    assert "Which" not in mine.restores_from(yours) and mine.wins() == {"Ann": 1, "Bob": 1}


def test_an_older_game_is_known_after_a_rename_and_its_deletion_after_it_grew(phones):
    mine, yours, third = phones
    mine.gets(UNFINISHED)
    mine.gets(BOB_WINS)
    yours.holds(old=ANN_WINS)
    yours("wizard rename Bob Rob")
    assert "Which is right?" in mine.restores_from(yours) and mine.wins() == {"Bob": 1}
    third.holds(old=BOB_WINS)
    third("assistant games 1 --delete")
    assert "Delete it here too?" in mine.restores_from(third)


def test_a_sheet_does_not_take_back_a_date_that_i_corrected(mine):
    mine.imports(FINAL_SCORES)
    mine("wizard edit 3 date 2026-07-05")
    assert "already have" in mine.imports(FINAL_SCORES) and "date 2026-07-05" in mine("wizard log").out


def test_an_export_keeps_its_identity_through_any_change(mine, yours):
    mine.plays_two_rounds()
    mine.finishes("Bob")
    yours.gets(mine.code())
    mine("wizard rename Ann Al", "wizard rename Bob Rob", "wizard edit 2 date 2020-01-01", "wizard export out.csv")
    assert "brought up to date" in yours("wizard import out.csv").flat and yours.wins() == {"Rob": 1}
    assert "already have" in mine("wizard import out.csv").flat
    Path("out.csv").write_text(Path("out.csv").read_text().replace("3,Al,1,", "3,Al,2,"))
    assert "brought up to date" in mine("wizard import out.csv").flat and mine.wins() == {"Al": 1}


def plays_cluedo(phone, players, me, hand, turns):
    phone(f"cluedo new {players} --me {me} --hand {hand}")
    phone(*(f"cluedo note {turn}" for turn in turns), "cluedo note Ann accuses plum, pipe, study: right")


def test_two_players_journals_of_one_game_are_one_win(phones):
    mine, yours, third = phones
    turns = ["Ann suggests green, rope, hall: Bob shows", "Bob suggests white, knife, lounge: Cyd shows"]
    plays_cluedo(mine, "Ann Bob Cyd", "Ann", "scarlet,peacock,wrench,revolver,kitchen,dining", turns)
    plays_cluedo(yours, "Bob Cyd Ann", "Bob", "green,mustard,rope,ballroom,library,billiard", turns[1:])
    own = mine.files("cluedo")[0].read_bytes()
    assert "it counts once" in mine.gets(yours.code("cluedo"), "--replace")
    third.gets(yours.code("cluedo", "--no-hand"))
    third.restores_from(mine)
    yours.restores_from(mine)
    assert [phone.wins("cluedo") for phone in phones] == [{"Ann": 1}] * 3
    assert own in [path.read_bytes() for path in mine.files("cluedo")] and len(mine.files("cluedo")) == 2
    assert "nothing is left to choose" in mine("assistant tidy").flat
    assert all(mine(f"cluedo stats --player {name} --json").json["games"] == 1 for name in ("Ann", "Bob"))

    plays_cluedo(mine, "Ann Bob Cyd", "Ann", "scarlet,peacock,wrench,revolver,kitchen,dining", turns)
    assert mine.wins("cluedo") == {"Ann": 2}


def test_doubles_of_earlier_releases_count_once_and_are_tidied(mine):
    twin = "wizard 1\n# imported 0123456789abcdef\ndate 2026-05-07\nplayers Dee, Eli\nresult 50, 0\n"
    named = BOB_WINS.replace("players", "title Final\nplayers")
    mine.holds(a=UNFINISHED, b=BOB_WINS, c=named, d=ANN_WINS, twin=twin, other_twin=twin)
    assert "3 spare copies" in mine("wizard stats").err and "assistant tidy" in mine("assistant games").out
    assert mine.wins() == {"Bob": 1, "Dee": 2} and "Ann 1" in mine("assistant players").flat.replace(" 0 ", " ")
    assert "Round 3, bids: Ann 2" in mine("assistant tidy").flat and len(mine.files()) == 6
    mine("assistant backup before.zip", "assistant tidy --keep")
    assert "Which" not in mine("assistant restore before.zip").flat
    assert [path.stem for path in mine.files()] == ["c", "other_twin", "twin"] and mine.wins() == {"Bob": 1, "Dee": 2}


def test_someone_elses_backup_leaves_my_settings_names_and_game_alone(mine, yours):
    mine.holds(a=BOB_WINS, b=BOB_WINS.replace("Ann", "Annie").replace("05-07", "05-14"))
    mine("assistant players merge Ann Annie")
    assert "a.wizard" in mine("assistant games --search annie").out
    yours.restores_from(mine)
    yours("assistant players merge Bob Rob", "wizard new Dee Eli Fay")
    Files().switch("fair-play", on=True)
    mine("assistant players split Annie", "wizard new Ann Bob")
    mine.restores_from(yours)
    assert not Files().is_on("fair-play") and mine("wizard scores --json").json["players"] == ["Ann", "Bob"]
    assert "a.wizard" not in mine("assistant games --search annie").out
    assert "a.wizard" in mine("assistant games --search rob").out
    yours("wizard new Gus Hal")
    assert "stays the current one" in mine.gets(yours.code())


def test_two_restores_at_once(mine, yours):
    yours.holds(**{f"g{day}": BOB_WINS.replace("2026", str(1950 + day)) for day in range(50)})
    yours("assistant backup all.zip")
    mine("assistant games")
    restores = [subprocess.Popen([sys.executable, "-m", "assistant", "restore", "all.zip"]) for _each in range(2)]
    assert [restore.wait() for restore in restores] == [0, 0] and len(mine.files()) == 50


def test_a_copy_of_the_file_in_a_folder_counts_once(mine):
    mine.plays_two_rounds()
    mine.finishes("Bob")
    shutil.copytree(mine.home / "games", "club")
    mine("wizard undo", "wizard undo")
    mine.finishes("Ann")
    stats = mine(f"wizard stats club {mine.files()[0]} --json")
    assert stats.json["games"] == 1 and stats.json["ranking"][0]["player"] == "Ann" and "Not counted: club" in stats.err
