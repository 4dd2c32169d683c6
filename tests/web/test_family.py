"""The board, a forgetful player, someone who leaves and a deck of one's own, on the phone."""

from playwright.sync_api import expect

from tests.phones import ask, choose, go, press, seat, settled
from tests.small_games import CLASSIC


def test_advice_follows_my_pawn_and_the_roll(site):
    page = site.open(CLASSIC + "pawn green\nBob suggests green, pipe, hall: Cyd shows\n")
    go(page, "Advice")
    main = page.locator("main")
    expect(main).to_contain_text("You are summoned to the Hall.")
    press(page, "Library")
    expect(main).to_contain_text("You are in the Library.")
    press(page, "Ballroom")
    expect(main).to_contain_text("You are in the Ballroom.")
    press(page, "3")
    expect(main).to_contain_text("This roll reaches no room.")
    press(page, "Note that I am on my way")
    expect(main).to_contain_text("from the")
    assert site.journal().count("Ann is in") == 1 and "Ann is in a corridor: " in site.journal()
    press(page, "In a corridor")
    expect(main).to_contain_text("You are in a corridor.")
    choose(page, "Which rooms can you reach?", "Study")
    press(page, "Choose among these")
    expect(main).to_contain_text("Go to the Study.")


def test_asking_again_is_one_tap_and_a_false_pass_offers_forgetful(site):
    page = site.open(CLASSIC)
    ask(page, "Ann", "Professor Plum", "Revolver", "Hall", "Nobody")
    press(page, "Save")
    question = "Ask {} again: none of Professor Plum, Revolver, Hall?"
    page.get_by_role("group", name=question.format("Bob")).get_by_role("button", name="Has none").tap()
    expect(page.get_by_text(question.format("Bob"))).to_have_count(0)
    settled(page)
    page.get_by_role("group", name=question.format("Cyd")).get_by_role("button", name="Has one").tap()
    expect(page.locator("#notice")).to_contain_text("No longer certain")
    go(page, "Mark Cyd as forgetful")
    press(page, "Mark Cyd as forgetful")
    expect(page.locator("#notice")).to_contain_text("May forget to show a card: Cyd.")
    assert site.journal().endswith(
        "forgetful Cyd\nhand Ann: scarlet, knife, rope, kitchen, ballroom\n"
        "Ann suggests plum, revolver, hall: Cyd skipped, nobody shows\n"
        "Bob lacks plum, revolver, hall\nCyd has one of plum, revolver, hall\n"
    )


def test_a_card_is_seen_and_someone_leaves_and_both_are_corrected(site):
    page, notice = (page := site.open(CLASSIC)), page.locator("#notice")
    go(page, "A card was seen")
    choose(page, "Whose card it is", "Cyd")
    choose(page, "Which card", "Hall")
    choose(page, "Who saw it", "Bob")
    press(page, "Save")
    expect(notice).to_contain_text("Bob sees that Cyd has Hall.")
    go(page, "Someone forgets or leaves")
    choose(page, "Who leaves", "Dee")
    choose(page, "What becomes of their cards", "They are shared out unseen")
    choose(page, "All the cards that you got", "Study")
    press(page, "Save")
    expect(notice).to_contain_text("The odds are now rough")
    expect(page.get_by_role("group", name="Who asks").get_by_label("Dee")).to_be_disabled()
    assert site.journal().endswith("Bob sees Cyd has hall\nDee leaves: shared, Ann gets study\n")
    go(page, "History")
    go(page, "Dee leaves, and their cards are shared out unseen. Ann gets Study.")
    choose(page, "All the cards that you got", "No card")
    press(page, "Save")
    expect(notice).to_contain_text("Ann gets none.")
    go(page, "Bob sees that Cyd has Hall.")
    choose(page, "Who saw it", "Everyone")
    press(page, "Save")
    expect(notice).to_contain_text("Everyone sees")
    assert site.journal().endswith("everyone sees Cyd has hall\nDee leaves: shared, Ann gets nothing\n")


def test_a_deck_of_ones_own_is_typed_and_a_slip_in_it_corrected(site):
    page = site.open()
    site.show(page.url + "new-cluedo")
    page.get_by_label("Edition").select_option(label="Our own cards")
    for category, names in {
        "Suspects": "Papy\nThe Cta",
        "Weapons": "Fork, Pan,",
        "Rooms": "Attic\n\nShed\nYard",
    }.items():
        page.get_by_role("textbox", name=category).fill(names)
    seat(page, "Ann", "Bob", "Max", "Dee")
    page.get_by_label("Me: Player 1", exact=True).tap()
    page.get_by_text("House rules").tap()
    choose(page, "Who may forget to show a card", "Max")
    press(page, "Start")
    choose(page, "My pawn", "The Cta")
    choose(page, "My cards", "The Cta")
    press(page, "Save")
    ask(page, "Bob", "The Cta", "Pan", "Shed", "Ann")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("Ann shows The Cta.")
    site.show(page.url + "set-up")
    page.get_by_role("textbox", name="Suspects").fill("Papy\nThe Cat")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("The Cat")
    assert "cta" not in site.journal().lower() and "pawn the-cat\n" in site.journal()
    assert "forgetful Max\n" in site.journal() and site.journal().endswith("pan, shed: Ann shows the-cat\n")
