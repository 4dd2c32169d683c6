"""The reading of the table: an estimate that gains on the exact odds, and never touches them."""

from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

from assistant.cluedo import advise, deduce, load
from assistant.cluedo.reading.grids import CAREFUL, CASUAL, Grids, mask_of
from assistant.cluedo.reading.reading import WayToRead, read, threats
from assistant.cluedo.reading.reasons import manners
from assistant.cluedo.reading.styles import STRANGERS, STYLES, Conduct, Habits, Style
from assistant.cluedo.solve.search import Search, position_of
from assistant.cluedo.words.reading import reasons
from benchmarks import habits
from benchmarks.arena import Match, Table
from benchmarks.heroes import quick
from benchmarks.players import Logic, not_crossed_off
from benchmarks.reading import judge
from tests.support.games import BOARDLESS, EARLIER, RETURNS
from tests.support.small_games import small_game


def shift(text, name):
    """Of a card's odds of being in the envelope, from the exact ones to the reading; and the reasons."""
    findings = deduce(load(text))
    reading, card = read(findings), findings.game.setup.deck.find(name)
    return reading.envelope[card] - findings.odds("envelope", card), " ".join(reasons(reading))


@pytest.mark.parametrize("seed", range(6))
def test_a_rebuilt_grid_is_the_one_that_the_player_has(seed):
    table = Table(Match(3 + seed % 4, "mixed"), seed, Logic)
    table.play()
    for player in table.seats.values():
        game, lines = player.game, range(1, len(player.game.entries) + 1)
        rebuilt = Grids(game, player.name, table.holders()).suspected_after(lines)
        for line, suspected in zip(lines, rebuilt, strict=True):
            then = game.upto(line)
            assert suspected[CAREFUL][0] == Search(position_of(game.setup, then.facts)).start.may[0]
            on_paper = [card for cards in not_crossed_off(then, player.hand) for card in cards]
            assert suspected[CASUAL][0] == mask_of(on_paper, game.setup)


def test_the_chances_of_all_questions_add_up_to_one_in_every_style():
    table, totals = Table(Match(4, "logic"), 0, Logic), 0
    table.play()
    game = table.seats["Bob"].game.upto(9)
    suspects, weapons, rooms = game.setup.deck.categories
    grids = Grids(game, "Bob", table.holders())
    last = grids.questions.pop()
    before = Conduct(grids).likelihood(0.1)
    for cards in [(s, w, r) for s in suspects for w in weapons for r in rooms]:
        grids.questions.append(type(last)("Bob", cards, last.shows, line=last.line))
        totals += Conduct(grids).likelihood(0.1) / before / 324
        grids.questions.pop()
    assert totals == pytest.approx(np.ones((len(STYLES), 1)))


def test_a_card_that_someone_keeps_asking_for_is_likelier():
    change, said = shift(BOARDLESS + RETURNS, "pipe")
    assert change > 0.05 and "Bob has asked for Lead Pipe 3 times" in said


def test_a_card_that_was_dropped_after_an_answer_is_less_likely():
    kept = "Bob suggests green, pipe, hall: Cyd shows\nBob suggests green, wrench, hall: Cyd shows\n"
    change, said = shift(BOARDLESS + "Bob lacks green, pipe, hall, wrench\n" + kept, "pipe")
    assert change < -0.05 and "Bob stopped asking for Lead Pipe after an answer from Cyd" in said


def test_who_does_not_accuse_does_not_know():
    change, said = shift(BOARDLESS + "Bob lacks green, pipe\nBob suggests green, pipe, hall: nobody shows\n", "hall")
    assert change < -0.2 and "Bob has not accused" in said


def test_nobody_accuses_a_card_of_their_own():
    findings = deduce(load(BOARDLESS + "Bob accuses green, pipe, hall: wrong\n"))
    reading, place = read(findings), findings.game.setup.deck.place[findings.game.setup.deck.find("pipe")]
    with_bob = reading.deals.holders[place] == findings.game.setup.owners.index("Bob")
    assert with_bob.mean() > 0.2 and reading.weights @ with_bob < 0.03


@pytest.mark.parametrize(("held", "kind"), [("lacks", "avoids own"), ("has", "names own")])
def test_each_players_way_of_asking_is_learnt(held, kind):
    asked = ["green, pipe, hall", "green, pipe, study", "white, pipe, hall", "white, pipe, study"]
    answer = "nobody shows" if held == "has" else "Cyd skipped, Dee skipped, nobody shows"
    text = f"{BOARDLESS}Bob {held} green, white, pipe, hall, study\n"
    text += "Bob has plum, wrench, lounge\n" * (held == "lacks")
    reading = read(deduce(load(text + "".join(f"Bob suggests {cards}: {answer}\n" for cards in asked))))
    assert manners(reading) == [("Bob", kind, 0)]


def test_the_reading_is_sure_only_where_the_exact_odds_are():
    for seed in range(60):
        findings = deduce(load(small_game(seed, entries=4).text))
        reading = read(findings)
        for card, odds in reading.envelope.items():
            exact = findings.odds("envelope", card)
            assert odds == exact if exact in (0, 1) else 0 < odds < 1
        assert {cards for cards, _odds in reading.solutions} == {each.cards for each in findings.solutions}
        assert sum(odds for _cards, odds in reading.solutions) == pytest.approx(1) and reasons(reading)


def test_the_sheet_adds_the_reading_and_changes_nothing_else(run):
    Path("g").write_text(BOARDLESS + RETURNS)
    with_it = run("cluedo sheet -g g --read --json").json
    reading = with_it.pop("reading")
    assert with_it == run("cluedo sheet -g g --json").json
    assert reading["envelope"].keys() == with_it["cards"].keys() and "pipe" in reading["likeliest"][0]["cards"]
    said = run("cluedo sheet -g g --read").flat
    assert "Reading the table: an estimate" in said and "Bob has asked for Lead Pipe 3 times" in said
    assert "give little away" in run("cluedo sheet -g g --read --upto 7").flat


def test_the_prompt_reads_the_table_in_a_word(pipe):
    Path("g").write_text(BOARDLESS + RETURNS)
    assert "Bob has asked for Lead Pipe 3 times" in pipe("cluedo play -g g", ["read"]).flat


def test_the_reading_gains_on_players_who_deduce():
    assert fmean(each.bits for seed in range(12) for each in judge(Match(4, "logic"), seed)) > 0.7


def test_the_question_and_the_accusation_go_by_the_reading(run):
    assert "pipe" in [card.key for card in advise(load(BOARDLESS + RETURNS)).recommended.cards]
    game = Path(__file__).parents[2].joinpath("examples/evening.cluedo").read_text(encoding="utf-8")
    Path("g").write_text("".join(game.splitlines(keepends=True)[:22]))
    accuse = run("cluedo advise -g g --json").json["accuse"]
    assert accuse["now"] and accuse["odds"] < 0.6 and 0.9 < accuse["estimate"] < 1
    said = run("cluedo advise -g g").flat
    assert "at a risk" in said and "Its exact odds are 59%" in said and "certain" not in said


def test_a_regular_starts_from_their_earlier_games(run):
    def pipe_and_words():
        odds = run("cluedo sheet -g g --read --json").json["reading"]["envelope"]["pipe"]
        return odds, run("cluedo sheet -g g --read").flat

    Path("g").write_text(BOARDLESS + "date 2026-01-05\nBob suggests green, pipe, hall: Cyd shows\n")
    stranger, _said = pipe_and_words()
    Path("home/games").mkdir(parents=True)
    Path("home/games/broken.cluedo").write_text("cluedo 1\nnonsense")
    Path("home/games/later.cluedo").write_text(EARLIER.format(day=9, bob="Bob"))
    Path("home/games/other.cluedo").write_text(EARLIER.format(day=1, bob="Bobby"))
    assert pipe_and_words()[0] == stranger
    run("assistant players merge Bob Bobby")
    regular, said = pipe_and_words()
    assert regular < stranger - 0.03 and "Bob seems to name their own cards often. This counts 1 earlier game." in said
    Path("home/glances/cluedo-styles").write_text("damaged")
    assert pipe_and_words()[0] == regular


@pytest.mark.slow
def test_a_table_that_goes_after_the_cards_that_others_lack_is_a_greater_threat():
    def threat(kind, way):
        tables = (Table(Match(4, kind, quick(600)), seed) for seed in range(6))
        games = [table.seats[table.hero].game.upto(10) for table in tables if table.play()]
        return fmean(sum(threats(read(deduce(game), way=way)).values()) for game in games)

    blind, usual = (WayToRead(strangers, deals=2000) for strangers in (STRANGERS._replace(keen=0), STRANGERS))
    assert threat("plain", usual) > 1.3 * threat("plain", blind)
    assert threat("logic", usual) < 1.2 * threat("logic", blind)


def test_the_fit_finds_the_habits_of_players_whose_style_is_plain():
    loyal, bluffing = (
        Style(0.02, hides=False, returns=True, grid=CASUAL),
        Style(0.45, hides=True, returns=False, grid=CAREFUL),
    )
    players = [loyal] * 5 + [bluffing] * 3 + [STYLES[-1]] * 2
    fitted = habits.fit(np.array([[style == player for style in STYLES] for player in players], float), 0.02)
    expected = Habits((5 / 8, 0, 3 / 8, 0), at_random=0.2, hides=3 / 8, returns=5 / 8, careful=0.3, slip=0.02)
    assert np.hstack(fitted) == pytest.approx(np.hstack(expected)) and STRANGERS.shares().sum() == pytest.approx(1)
