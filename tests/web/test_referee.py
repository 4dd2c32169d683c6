"""The referee and the Clairvoyance odds, by tapping cards."""

from playwright.sync_api import expect

from tests.support.phones import choose, go, open_over, press, settled

START = "wizard 1\nplayers Ann, Bob, Cyd\n"


def tap(page, *buttons):
    """Each of them brings a new page."""
    for name in buttons:
        page.evaluate("window.leaving = document.body")
        press(page, name)
        page.wait_for_function("() => document.body !== window.leaving")
        settled(page)


def ask_the_referee(page, question="Who takes the trick?"):
    open_over(page, "More for this round")
    go(page, question)


def verdict(page):
    return page.locator("main [role=status]")


def test_a_trick_is_judged_with_the_rounds_trump(site):
    page = site.open(START + "trump green\n")
    ask_the_referee(page)
    choose(page, "Ann's card", "red")
    tap(page, "red 5")
    expect(page.get_by_role("button", name="red 5")).to_be_disabled()
    tap(page, "What may Bob play?", "red 1", "jester")
    choose(page, "hand", "green")
    tap(page, "green 2")
    expect(verdict(page)).to_contain_text("Bob may play: red 1, jester.")
    tap(page, "Go on with the trick", "green 2", "wizard")
    expect(verdict(page)).to_contain_text("Cyd (wizard) wins")
    expect(page.get_by_role("button", name="jester")).to_have_count(0)
    tap(page, "Take a card back", "jester")
    expect(verdict(page)).to_contain_text("Bob (green 2) wins: it is the highest trump.")
    tap(page, "none")
    expect(verdict(page)).to_contain_text("Ann (red 5) wins")
    tap(page, "Cyd")
    expect(verdict(page)).to_contain_text("Cyd (red 5) wins")
    go(page, "The next trick")
    expect(page.get_by_role("group", name="Cyd's card")).to_be_visible()
    assert site.journal() == START + "trump green\n"


def test_ordinary_suits_and_special_cards(site):
    page = site.open(START)
    open_over(page, "More for this round")
    press(page, "spades")
    expect(page.get_by_role("button", name="spades")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("button", name="blue")).to_have_count(0)
    ask_the_referee(page)
    tap(page, "ace of hearts")
    page.get_by_text("Special cards").tap()
    page.get_by_label("The Vampire").tap()
    choose(page, "Bob's card", "spades")
    tap(page, "2 of spades")
    page.get_by_text("Special cards").tap()
    tap(page, "Cloud (hearts)")
    expect(verdict(page)).to_contain_text("Bob (Vampire (2 of spades)) wins: it is the highest trump.")


def test_no_verdict_comes_before_the_trump_is_known(site):
    page = site.open(START)
    ask_the_referee(page)
    tap(page, "blue 1", "blue 2", "blue 3")
    expect(verdict(page).locator("p")).to_have_text(
        ["Tap the trump first.", "Played: Ann blue 1, Bob blue 2, Cyd blue 3."]
    )


def test_the_clairvoyance_odds_are_those_of_the_command(site, run):
    page = site.open(START + "variants clairvoyance\n")
    ask_the_referee(page, "The odds of my unseen card")
    tap(page, "Bob", "wizard", "green")
    choose(page, "Ann's card", "red")
    tap(page, "red 9", "Take a card back", "red 5")
    choose(page, "Cyd's card", "blue")
    tap(page, "blue 7")
    said = run("wizard clairvoyance red5 blue7 --place 2 --turned-up wizard --trump green").out.splitlines()
    expect(verdict(page).locator("p")).to_have_text(said)


def test_a_first_trump_of_the_wrong_deck_can_be_put_right(site):
    page = site.open(START + "trump hearts\n")
    for other_deck, trump in (("are blue, green", "red"), ("have ordinary suits", "clubs")):
        open_over(page, "More for this round")
        expect(page.locator("#over")).to_contain_text(f"Our cards {other_deck}")
        press(page, trump)
        expect(page.get_by_role("button", name=trump)).to_have_attribute("aria-pressed", "true")
