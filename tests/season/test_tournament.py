"""A tournament through its commands, with the tables' phones as other data folders."""

import random
from contextlib import contextmanager
from itertools import count, pairwise
from pathlib import Path

import pytest

from assistant.journal.refusal import Refusal
from assistant.season.tournament.text import read_plan
from assistant.storage.files import Files
from tests.support.plain_scorer import NAMES
from tests.support.tournaments import plain_standings

EIGHT = " ".join(NAMES[:8])


@pytest.fixture
def cup(run):
    def cup(command, status=0):
        seed = " --seed 1" if command.startswith("new") and "--seed" not in command else ""
        return run(f"wizard tournament {command}{seed}", status)

    return cup


@pytest.fixture
def on_the_phone(monkeypatch, tmp_path):
    @contextmanager
    def on_the_phone(name):
        with monkeypatch.context() as patch:
            patch.setenv("ASSISTANT_HOME", str(tmp_path / name))
            yield

    return on_the_phone


def draw(cup, *more):
    return cup(" ".join(["draw --json", *more])).json["tables"]


def seats(cup):
    return [table["players"] for table in cup("tables --json").json["tables"]]


def standings(cup):
    rows = cup("standings --json").json["standings"]
    assert [row["place"] for row in rows] == sorted(row["place"] for row in rows)
    return {row["player"]: (row["place"], round(row["points"], 6), row["total"], row["games"]) for row in rows}


def hand_in_all(cup):
    """The first seat wins, and the higher table scores more."""
    for number, players in enumerate(seats(cup), 1):
        cup(f"result {number} " + " ".join(str(10 * number + 100 * (5 - seat)) for seat in range(len(players))))


@pytest.mark.parametrize(("players", "options"), [(6, ""), (7, "--swiss"), (11, ""), (14, "--swiss"), (21, "")])
def test_a_night_with_comings_and_goings_against_the_plain_standings(run, cup, players, options):
    rng, present, results = random.Random(players), [f"P{number:02}" for number in range(players)], []
    cup(f"new Cup {' '.join(present)} --seed 1 {options}")

    def play(table):
        totals = {player: (rng.choice([-20, 100, 110, 300]), rng.randint(3, 4)) for player in table["players"]}
        figures, exact = (" ".join(str(own[part]) for own in totals.values()) for part in (0, 1))
        run(f"wizard result {figures} --exact '{exact}' -g {table['journal']}")
        return totals

    for game in (1, 2, 3):
        tables = draw(cup)
        assert sorted(player for table in tables for player in table["players"]) == sorted(present)
        if options and game > 1:
            places = [[standings(cup)[player][0] for player in table["players"]] for table in tables]
            assert all(max(above) <= min(below) for above, below in pairwise(places))
        results += map(play, tables)
        if game == 1:
            cup(f"leave {present.pop()}")
            cup("join Late Later")
            present += ["Late", "Later"]
    before = plain_standings(results)
    assert standings(cup) == before
    [final] = draw(cup)
    others = [before[player][0] for player in present if player not in final["players"]]
    assert len(final["players"]) == 4 and max(before[player][0] for player in final["players"]) <= min(others)
    assert standings(cup) == before and not cup("standings --json").json["finished"]
    expected = plain_standings(results, play(final))
    assert standings(cup) == expected and cup("standings --json").json["finished"]
    assert "Every game of this tournament is drawn" in cup("draw", 1).err
    season = run("wizard stats --event cup --json").json
    assert season["standings"] == cup("standings --json").json["standings"] and season["games"] == len(results) + 1


def test_the_seed_decides_the_draw_and_a_draw_waits_for_the_tables(cup):
    drawn = []
    for seed in (1, 1, 2):
        cup(f"new Cup {EIGHT} --seed {seed} --games 2")
        drawn.append([table["players"] for table in draw(cup)])
    assert drawn[0] == drawn[1] != drawn[2]
    cup("result 2 10 20 30 40")
    assert "Game 1: table 1 is still out" in cup("draw", 1).err
    draw(cup, "--without-waiting")
    assert "still out" in cup("draw --without-waiting", 1).err
    assert [(each["stage"], each["table"]) for each in cup("standings --json").json["out"]] == [(1, 1), (2, 1), (2, 2)]


def test_other_points_hold_at_a_table_of_three_and_in_the_seasons_standings(run, cup):
    cup(f"new Cup {' '.join(NAMES[:7])} --games 1 --final 0 --points 4,3,2,1")
    draw(cup)
    hand_in_all(cup)
    points = sorted(row["points"] for row in run("wizard stats --event Cup --json").json["standings"])
    assert points == [1, 1, 2, 2.5, 3, 4, 4]
    cup("set --points-of-three 9,8,7")
    assert f"{seats(cup)[1][0]} wins the tournament." in cup("standings").out


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("Cup Ann Bob Cyd Dee Eve", "6 to 200 players, not 5"),
        ("Cup " + " ".join(f"P{number}" for number in range(201)), "not 201"),
        (f"Cup {EIGHT} ann", "given twice"),
        (f"Cup {EIGHT} Trump", "a word of the journal"),
        (f"' ' {EIGHT}", "a name"),
        (f"'Cup #1' {EIGHT}", "no #"),
        (f"Cup {EIGHT} --games 0", "1 to 10 games"),
        (f"Cup {EIGHT} --final 2", "3 to 6 players"),
        (f"Cup {EIGHT} --points 10,20", "the first place's first"),
        (f"Cup {EIGHT} --points-of-three 3,2", "three places"),
    ],
)
def test_a_set_up_that_cannot_be_is_refused_and_leaves_nothing(cup, options, why):
    assert why in cup(f"new {options}", 1).err and "No tournament" in cup("list").out


def test_a_pasted_list_gives_its_names(run, cup):
    run(["wizard", "tournament", "new", "Cup", "1. Ann, 2) Jean Paul;- Cyd", "Dee\tEve,", "Fay"])
    assert set(standings(cup)) == {"Ann", "Jean Paul", "Cyd", "Dee", "Eve", "Fay"}


def test_seats_change_by_hand_until_a_table_has_begun(run, cup):
    cup(f"new Cup {EIGHT}")
    (one, two), _joined = draw(cup), cup("join Late")
    first, second = one["players"], two["players"]
    cup(f"swap {first[0]} {second[-1]}")
    cup("seat Late 1")
    game = run(f"wizard scores --json -g {one['journal']}").json
    assert game["players"] == seats(cup)[0] == ["Late", second[-1], *first[1:]] and game["current"]["cards"] == 2
    assert run(f"wizard scores --json -g {two['journal']}").json["current"]["dealer"] == first[0]
    run(f"wizard undo -g {one['journal']}", 1)
    cup(f"seat {second[0]} 0")
    assert "would have 2" in cup(f"seat {second[1]} 1", 1).err
    run(f"wizard bid Late 1 -g {one['journal']}")
    for command in (f"swap Late {second[1]}", "take-back"):
        assert "has begun" in cup(command, 1).err
    run(f"wizard undo -g {one['journal']}")
    cup("take-back")
    assert not Files().saved_games("wizard") and [len(table["players"]) for table in draw(cup)] == [4, 5]


def test_a_table_takes_its_code_and_hands_in_a_result_that_it_corrects(run, cup, on_the_phone):
    cup(f"new Cup {EIGHT} --games 1")
    players = draw(cup)[0]["players"]
    code = cup("code 1").out.strip()
    with on_the_phone("table"):
        run(["assistant", "receive", code])
        run("wizard bids 1 0 0 0")
        early = run("wizard share --code").out.strip()
        run("wizard tricks 1 0 0 0")
        run("wizard end")
        result = run("wizard share --code").out.strip()
        assert "show them its code again" in run("wizard correct 1 --tricks 0,0,0,1").err
        corrected = run("wizard share --code").out.strip()
        assert "Only the tables that are saved here count" in run("wizard stats --event Cup").err
    assert "not over yet" in run(["assistant", "receive", early]).out
    said = run(["assistant", "receive", result]).flat
    assert f"the result is in. {players[0]} 30 (45), {players[1]} 20 (20)" in said and "table 2 is still out" in said
    assert len(Files().own_journals("wizard.deleted")) == 1  # The round in progress, and not the bare draw.
    assert "already have this result" in run(["assistant", "receive", result]).out
    cup("result 2 40 30 20 10")
    assert players[0] in draw(cup)[0]["players"]
    received = run(["assistant", "receive", corrected])
    assert "replaces the earlier one" in received.out and standings(cup)[players[0]][1:] == (15, -10, 1)
    assert "The final was already drawn from an earlier result of: Game 1, table 1." in received.err
    assert players[0] in received.err.partition("instead of")[2] and received.err.strip() in cup("standings").err
    assert "a later result, which stays" in run(["assistant", "receive", result]).out
    cup("take-back")
    assert players[0] not in draw(cup)[0]["players"] and not cup("standings").err


@pytest.mark.parametrize(("way", "is_told"), [("--swiss", True), ("--random", False)])
def test_a_correction_is_told_where_a_draw_went_by_it(run, cup, way, is_told):
    cup(f"new Cup {EIGHT} {way}")
    journal = draw(cup)[0]["journal"]
    hand_in_all(cup)
    draw(cup)
    cup(f"rename {seats(cup)[0][0]} Zoé")
    assert not cup("standings").err
    assert ("Game 2 was already drawn" in run(f"wizard result 0 10 20 30 -g {journal}").err) == is_told


def test_a_new_code_replaces_the_old_one_and_a_table_that_kept_the_old_one_is_named(run, cup, on_the_phone):
    cup(f"new Cup {EIGHT}")
    one, two = (table["players"] for table in draw(cup))
    for phone in ("quick", "slow"):
        code = cup("code 1").out.strip()
        with on_the_phone(phone):
            run(["assistant", "receive", code])
    cup("take-back")
    draw(cup)
    cup(f"swap {one[0]} {two[0]}")
    code = cup("code 1").out.strip()
    with on_the_phone("quick"):
        run(["assistant", "receive", code])
        assert run("wizard scores --json").json["players"] == [two[0], *one[1:]]
    with on_the_phone("slow"):
        run("wizard result 40 30 20 10")
        result = run("wizard share --code").out.strip()
    assert f"but its game has {', '.join(one[:-1])} and {one[-1]}" in run(["assistant", "receive", result]).err
    assert standings(cup)[one[0]][1] == 45
    assert f"another table's result has {one[0]} too" in cup("result 2 40 30 20 10").err
    assert standings(cup)[one[0]][1] == 0 and "tables 1 and 2 are still out" in cup("draw", 1).err
    run(f"wizard rename {one[0]} {two[0]} -g {cup('tables --json').json['tables'][0]['journal']}")
    assert standings(cup)[one[0]][1] == standings(cup)[two[0]][1] == 45 and not cup("standings").err


def test_the_code_of_a_draw_that_was_taken_back_is_not_the_finals(run, cup, on_the_phone):
    cup(f"new Cup {EIGHT} --games 2")
    draw(cup)
    hand_in_all(cup)
    draw(cup)
    code = cup("code 1").out.strip()
    for command in ("take-back", "set --games 1", "draw"):
        cup(command)
    with on_the_phone("table"):
        assert "Game 2, table 1 · Cup" in run(["assistant", "receive", code]).out
        run("wizard result 40 30 20 10")
        result = run("wizard share --code").out.strip()
    assert (
        "It is no table" in run(["assistant", "receive", result]).err and "final is still out" in cup("standings").out
    )


def test_what_is_unsettled_about_a_result_stays_in_sight(run, cup, on_the_phone):
    cup(f"new Cup {EIGHT}")
    draw(cup)
    code = cup("code 1").out.strip()
    with on_the_phone("table"):
        run(["assistant", "receive", code])
        run("wizard result 40 30 20 10")
        result = run("wizard share --code").out.strip()
    assert "which these rounds cannot give" in cup("result 1 3100 30 20 10").err
    run(["assistant", "receive", result])
    cup("result 2 40 40 20 10")
    assert "table 1: another result has come" in (said := cup("standings").err) and "table 2: level totals" in said
    run("assistant tidy --replace")
    cup("result 2 40 40 20 10 --exact '5 5 0 0'")
    assert not cup("standings").err


def test_a_game_that_ended_before_any_round_is_no_result_and_takes_totals(run, cup):
    cup(f"new Cup {EIGHT} --games 1")
    draw(cup)
    hand_in_all(cup)
    [final] = draw(cup)
    for command in ("bids 1 0 0 0", "end"):
        run(f"wizard {command} -g {final['journal']}")
    assert "The final is still out" in cup("standings").out and "Ended without a score" in cup("tables").flat
    assert f"{final['players'][3]} wins the tournament" in cup("result 1 10 20 30 40").out


def test_who_joins_a_table_in_mid_game_is_counted_and_named(run, cup):
    cup(f"new Cup {EIGHT}")
    one, two = draw(cup)
    cup("result 1 40 30 20 10")
    for command in ("join Zoé", f"join {one['players'][0]}", "bids 1 0 0 0 0 0", "tricks 1 0 0 0 0 0", "end"):
        run(f"wizard {command} -g {two['journal']}")
    found = cup("standings --json")
    assert not found.json["out"] and "Zoé is in no draw until" in found.err


def test_two_results_with_the_same_player_earn_no_points_anywhere(run, cup):
    cup(f"new Cup {EIGHT}")
    one, two = draw(cup)
    run(f"wizard rename {two['players'][0]} {one['players'][0]} -g {two['journal']}")
    for table in (one, two):
        run(f"wizard result 40 30 20 10 -g {table['journal']}")
    assert "does not count yet" in cup("standings").err
    assert "(45)" not in (stats := run("wizard stats --event Cup").flat) and f"{one['players'][0]} 40" in stats


def test_two_tournaments_of_one_name_have_no_common_final(run, cup):
    for final in (4, 0):
        cup(f"new Cup {EIGHT} --games 1 --final {final}")
        for _stage in range(2 if final else 1):
            draw(cup)
            hand_in_all(cup)
    assert "Every game" in cup("join Late", 1).err
    both = run("wizard stats --event Cup --json")
    assert "not the games of one tournament" in both.err and not any(row["final"] for row in both.json["standings"])


@pytest.mark.parametrize("who_corrects", ["table", "organiser"])
def test_a_name_that_is_corrected_during_a_game_keeps_its_points(run, cup, on_the_phone, who_corrects):
    cup(f"new Cup {EIGHT}")
    player, code = draw(cup)[0]["players"][0], cup("code 1").out.strip()
    with on_the_phone("table"):
        run(["assistant", "receive", code])
        if who_corrects == "table":
            run(f"wizard rename {player} Zoé")
        run("wizard result 40 30 20 10")
        result = run("wizard share --code").out.strip()
    if who_corrects == "organiser":
        cup(f"rename {player} Zoé")
    said = run(["assistant", "receive", result]).err
    assert (f"“Zoé” counts as {player}" in said) == (who_corrects == "table") and len(standings(cup)) == 8
    assert standings(cup)[player if who_corrects == "table" else "Zoé"][:2] == (1, 45)


def test_a_game_that_was_started_by_hand_counts_for_its_table_or_is_said_not_to(run, cup, on_the_phone):
    cup(f"new Cup {EIGHT}")
    players, codes = draw(cup)[1]["players"][::-1], []
    with on_the_phone("table"):
        run(f"wizard new {' '.join(players[:3])} Mistyped")
        for command in ("result 40 30 20 10", f"rename Mistyped {players[3]}"):
            run(f"wizard {command}")
            codes.append(run("wizard share --code").out.strip())
    assert "It is no table of “Cup”" in run(["assistant", "receive", codes[0]]).err
    assert "Game 1, table 2: the result is in" in run(["assistant", "receive", codes[1]]).out
    assert standings(cup)[players[0]][1] == 45 and len(Files().saved_games("wizard")) == 2
    assert run("wizard stats --event Cup --json").json["standings"][0]["player"] == players[0]


def test_a_game_that_was_started_by_hand_and_never_played_takes_no_tables_place(run, cup, on_the_phone):
    cup(f"new Cup {EIGHT}")
    drawn = draw(cup)
    with on_the_phone("table"):
        run(f"wizard new {' '.join(drawn[0]['players'])}")
        run("wizard end")
        code = run("wizard share --code").out.strip()
    assert "It is no table of “Cup”" in run(["assistant", "receive", code]).err
    assert cup("tables --json").json["tables"] == drawn


def test_a_deleted_game_leaves_its_table_out_until_it_has_totals(run, cup):
    cup(f"new Cup {EIGHT}")
    run(f"assistant games {draw(cup)[0]['journal']} --delete")
    assert "Its game is deleted" in cup("tables").flat
    hand_in_all(cup)
    assert not cup("standings --json").json["out"]


def test_it_goes_on_from_a_backup_and_no_older_one_sets_it_back(run, cup, on_the_phone):
    cup(f"new Cup {EIGHT}")
    draw(cup)
    run("assistant backup early.zip")
    hand_in_all(cup)
    draw(cup)
    run("assistant backup late.zip")
    here = standings(cup), seats(cup)
    with on_the_phone("spare"):
        assert "“Cup” is saved" in run("assistant restore early.zip").out
        assert "“Cup” is brought up to date" in run("assistant restore late.zip").out
        assert "already have the tournament" in run("assistant restore early.zip").out
        assert (standings(cup), seats(cup)) == here
        cup("join Spare")
        run("assistant backup other.zip")
    cup("join Here")
    for _time in range(2):
        assert "differs from yours" in run("assistant restore other.zip").out
    assert "Here" in standings(cup) and cup("list").out.count("Cup") == 2
    cup("list 2")
    assert "Spare" in standings(cup) and cup("list").out.count("Deleted") == 1


def test_a_deleted_tournament_stays_deleted_and_keeps_its_games(run, cup):
    cup(f"new Cup {EIGHT}")
    draw(cup)
    hand_in_all(cup)
    run("assistant backup b.zip")
    cup("list 1 --delete")
    assert "You have deleted the tournament" in run("assistant restore b.zip").out
    assert "no current tournament" in cup("standings", 1).err and run("wizard stats --json").json["games"] == 2
    cup("list 1")
    assert len(standings(cup)) == 8


class Killed(BaseException):
    pass


@pytest.mark.parametrize("command", ["draw", "swap Ann Bob", "take-back", "rename Ann Anna", "result 1 40 30 20 10"])
def test_killed_before_any_write_it_has_happened_or_can_be_repeated(run, cup, monkeypatch, on_the_phone, command):
    def prepared():
        cup(f"new Cup {EIGHT} --seed 4")
        if command != "draw":
            draw(cup)
        return Path(Files().current("tournament"))

    def state():
        tables = (draw(cup) if command == "take-back" else cup("tables --json").json["tables"]) or []
        games = [run(f"wizard scores --json -g {table['journal']}").json for table in tables]
        return seats(cup), games, standings(cup), len(Files().saved_games("wizard")), cup("standings").err

    prepared()
    cup(command)
    whole = state()
    for writes in count():
        with on_the_phone(f"killed-{writes}"):
            before, left = (path := prepared()).read_text(), iter(range(writes))
            with monkeypatch.context() as patch:
                for name in ("create", "replace", "remove", "keep_note"):
                    patch.setattr(Files, name, dying(getattr(Files, name), left))
                try:
                    cup(command)
                    break
                except Killed:
                    pass
            cup("standings")
            if path.read_text() == before:
                cup(command)
            assert state() == whole, writes
    assert writes > 1


def dying(write, left):
    def until_none_is_left(*arguments, **options):
        if next(left, None) is None:
            raise Killed
        return write(*arguments, **options)

    return until_none_is_left


def test_a_damaged_or_newer_tournament_is_named_and_stops_nothing_else(run, cup):
    cup(f"new Cup {EIGHT}")
    draw(cup)
    hand_in_all(cup)
    text = (path := Path(Files().current("tournament"))).read_text()
    path.write_text(text + "table 1: Ann, Bob, Nobody\n")
    assert f"Cup.tournament:{len(text.splitlines()) + 1}: Nobody is not in" in cup("standings", 1).err
    path.write_text(text.replace("tournament 1", "tournament 2"))
    assert "Update the program" in cup("draw", 1).err and "Needs mending" in cup("list").out
    assert len(run("wizard stats --event Cup --json").json["standings"]) == 8
    run("assistant backup b.zip")


def test_mangled_text_is_read_or_refused(cup):
    cup(f"new Cup {EIGHT} --games 1")
    draw(cup)
    hand_in_all(cup)
    for command in ("rename Ann Anna", "leave Bob", "draw", "take-back", "draw"):
        cup(command)
    lines = [*Path(Files().current("tournament")).read_text().splitlines(), "journal 1, 1, 0123456789ab"]
    rng, fates = random.Random(0), set()
    for _trial in range(1500):
        mangled, at = list(lines), rng.randrange(len(lines))
        words = mangled[at].split(" ")
        words[rng.randrange(len(words))] = rng.choice(["", "0", "-1", "99", ":", ",", *rng.choice(lines).split()])
        mangled[at : at + rng.randint(0, 2)] = rng.choice([[], [rng.choice(lines)], [" ".join(words)]])
        try:
            fates.add(bool(read_plan(mangled).identity))
        except Refusal as refusal:
            fates.add(not str(refusal))
    assert fates == {True, False}
