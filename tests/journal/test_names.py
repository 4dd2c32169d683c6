"""Correcting a name, and playing again, in both games."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from assistant import cluedo, wizard
from tests.support.phones import choose, go, press

WIZARD = """wizard 1
players Ann, Bbo, Cyd
dealer Bbo
schedule tournament
variants cloud
bids 1, 0, 0  # a slow start
Bb cloud +1
tricks 0, 1, 0
Dea joins after Bbo with -10
Bbo leaves
D bids 1
"""
CLUEDO = """cluedo 1
edition classic
players Plum, Rope, Cyd
face-up study, library, dining
rules answers-right
alias rope: string
me Plum
hand Plum: green, knife, wrench, hall, lounge
Rope suggests plum, rope, hall: Plum shows hall
Plum suggests plum, string, kitchen: Rope shows rope  # at last
Cyd lacks plum
"""


def current(game):
    return Path(
        "home/games", max(Path("home/games").glob(f"*.{game}"), key=lambda path: len(path.name)).name
    ).read_text()


def test_a_wizard_player_is_renamed_in_every_line(run):
    Path("g").write_text(WIZARD)
    assert run("wizard rename bb Bob -g g").out == "Bbo is now called Bob, in every entry.\n"
    run("wizard rename Dea Dee -g g")
    text = Path("g").read_text()
    expected = str(wizard.load(WIZARD).to_json()).replace("Bbo", "Bob").replace("Dea", "Dee")
    assert str(wizard.load(text).to_json()) == expected and "# a slow start" in text and "Dee joins after Bob" in text
    run("wizard undo -g g")
    run("wizard undo -g g")
    assert Path("g").read_text() == WIZARD


def test_a_player_called_after_a_card_leaves_the_card_alone(run):
    Path("g").write_text(CLUEDO)
    run("cluedo rename Plum Ann -g g")
    run("cluedo rename Rope Hall -g g")
    lines = Path("g").read_text().splitlines()
    assert lines[-3:] == [
        "Hall suggests plum, rope, hall: Ann shows hall",
        "Ann suggests plum, rope, kitchen: Hall shows rope  # at last",
        "Cyd lacks plum",
    ]
    assert {"me Ann", "alias rope: string", "hand Ann: green, knife, wrench, hall, lounge"} < set(lines)
    assert cluedo.deduce(cluedo.load("\n".join(lines))).deals == cluedo.deduce(cluedo.load(CLUEDO)).deals
    run("cluedo undo -g g")
    run("cluedo undo -g g")
    assert Path("g").read_text() == CLUEDO


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("wizard rename Ann dea", "given twice"),
        ("wizard rename Dea cyd", "given twice"),
        ("wizard rename Zed Zoé", "none of"),
        ("wizard rename Ann tricks", "word of the journal"),
        ("wizard rename Dea 'Title Two'", "word of the journal"),
        ("wizard rename Ann 'A, B'", "cannot be a name"),
        ("cluedo rename Cyd plum", "given twice"),
        ("cluedo rename Cyd envelope", "word of the journal"),
        ("cluedo rename Cyd ''", "empty"),
    ],
)
def test_a_name_that_cannot_be_is_refused(run, command, cause):
    Path("g").write_text(text := WIZARD if command.startswith("wizard") else CLUEDO)
    assert cause in run(f"{command} -g g", 1).err and Path("g").read_text() == text


def test_a_wizard_rematch_keeps_the_table_and_moves_the_deal_on(run):
    run("wizard new Ann Bob Cyd Dee --dealer Ann --variant canadian --schedule tournament")
    run("wizard bids 1 0 0 0")
    run("wizard tricks 1 0 0 0")
    run("wizard leave Bob")
    assert "Cyd deals 2 cards" in run("wizard new --again").out
    game = wizard.load(current("wizard"))
    assert (game.players, game.variants, game.totals) == (("Ann", "Cyd", "Dee"), {"canadian"}, (0, 0, 0))
    assert "Round 1 of 1: Dee deals 5 cards" in run("wizard new --again --schedule 5").out
    assert "Round 1 of 1: Eve deals 5 cards" in run("wizard new --again Bob Eve").out


def test_a_cluedo_rematch_keeps_all_but_the_deal(run):
    Path("home/games").mkdir(parents=True)
    Path("home/games/a.cluedo").write_text(CLUEDO)
    assert "had cards face up" in run("cluedo new --again --hand 'plum, string, hall, study, knife, green'").err
    assert current("cluedo").splitlines()[2:] == [
        *("edition classic", "alias rope: string", "players Plum, Rope, Cyd", "rules answers-right", "me Plum"),
        "hand Plum: plum, rope, hall, study, knife, green",
    ]


@pytest.mark.parametrize("game", ["cluedo", "wizard"])
def test_a_new_game_needs_players_or_a_game_before_it(run, game):
    assert "--again" in run(f"{game} new", 2).err
    assert "no current game" in run(f"{game} new --again", 1).err


def test_a_rematch_at_the_cluedo_prompt_asks_only_for_the_deal(run, pipe):
    run("cluedo new Ann Bob Cyd --me Bob --rule answers-right")
    pipe("cluedo play", ["end", "revanche", "back", "plum, rope, hall, study, knife, green"])
    assert current("cluedo").endswith("rules answers-right\nme Bob\nhand Bob: plum, rope, hall, study, knife, green\n")


def test_players_join_leave_and_are_renamed_on_the_page(site):
    page = site.open("wizard 1\nplayers Ann, Bbo, Cyd\nvariants hidden-bids\nbids 1 0 0\ntricks 1 0 0\n")
    players = page.url + "players"
    go(page, "More")
    go(page, "Someone joins or leaves, or a name is wrong")
    page.get_by_role("textbox", name="Name", exact=True).fill("Dee")
    page.get_by_role("combobox", name="Seat").select_option(label="After Ann")
    page.get_by_role("textbox", name="Total to start from").fill("-10")
    press(page, "Seat this player")
    expect(page.locator(".hands .who")).to_have_text(["Anndeals", "Deeplays first", "Bbo", "Cyd"])
    site.show(players)
    press(page, "Leaves: Ann")
    expect(page.locator(".hands > li")).to_have_count(3)
    expect(page.locator("[data-news]")).to_contain_text("Bbo and Cyd share the lead.")
    go(page, "Board")
    expect(page.get_by_role("list", name="Standings").locator("li").first).to_have_text("1 Ann(away) 30+30")
    site.show(players)
    choose(page, "Who", "Bbo")
    page.get_by_role("textbox", name="The right name").fill("Bob")
    press(page, "Rename")
    expect(page.locator("#notice")).to_contain_text("Bbo is now called Bob")
    press(page, "Comes back: Ann")
    expect(page.locator("header")).to_contain_text("Ann deals")
    go(page, "History")
    go(page, "From round 2, Dee plays, seated after Ann. The total starts at -10.")
    page.get_by_role("textbox", name="Total to start from").fill("20")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("starts at 20")
    assert site.journal().endswith("Bob 0, Cyd 0\nDee joins after Ann with 20\nAnn leaves\nAnn joins\n")


def test_a_rematch_on_the_page(site):
    page = site.open(WIZARD + "variants hidden-bids\nend\n")
    press(page, "Play again")
    expect(page.locator("#notice")).to_contain_text("A new game has started")
    expect(page.locator("main")).to_contain_text("Dea deals; Cyd plays first.")
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 1 of 10")


def test_a_cluedo_rematch_on_the_page_asks_for_my_cards(site):
    page = site.open("cluedo 1\nedition classic\nplayers Ann, Bob, Cyd\nme Bob\nend\n")
    press(page, "Play again")
    expect(
        page.get_by_role("group", name="My cards").get_by_label("Miss Scarlet").locator("visible=true")
    ).to_be_in_viewport()
    choose(page, "My cards", "Professor Plum", "Rope", "Hall", "Study", "Lounge", "Kitchen")
    press(page, "Save")
    expect(page.get_by_role("group", name="Who asks")).to_be_visible()
    go(page, "History")
    expect(page.locator(".list")).to_contain_text("Rope")
