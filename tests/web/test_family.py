"""The board, a forgetful player, someone who leaves and a deck of one's own, on the phone."""

from playwright.sync_api import expect

from tests.support.games import CLASSIC
from tests.support.phones import ask, choose, go, last_entry, press, seat, settled


def test_advice_follows_my_pawn_and_the_roll(site):
    page = site.open(CLASSIC + "pawn green\nBob suggests green, pipe, hall: Cyd shows\n")
    tip, over = page.locator("#tip"), page.get_by_role("dialog")

    def move_my_pawn(was, now):
        choose(page, "Who asks", "Ann")
        tip.get_by_text("Why?").tap()
        over.locator("summary", has_text=was).tap()
        press(page, now)
        expect(over).to_be_hidden()
        settled(page)

    move_my_pawn("You are summoned to the Hall.", "Ballroom")
    expect(last_entry(page)).to_contain_text("The pawn of Ann is in the Ballroom.")
    choose(page, "Who asks", "Ann")
    press(page, "3")
    expect(tip).to_contain_text("Walk towards the")
    press(page, "I walk, and ask nothing")
    expect(last_entry(page)).to_contain_text("from the")
    assert site.journal().count("Ann is in") == 1 and "Ann is in a corridor: " in site.journal()
    move_my_pawn("You are", "In a corridor")
    choose(page, "Who asks", "Ann")
    expect(tip).to_contain_text("or tap the room that you reach")
    choose(page, "Rooms", "Study")
    expect(page.locator(".ringed").last).to_contain_text("Study")


SOLVED = CLASSIC + "Ann suggests plum, revolver, hall: nobody shows\n"


def test_the_check_waits_for_my_turn_and_one_tap_skips_it(site):
    page = site.open(journal := SOLVED + "Bob suggests green, pipe, study: Cyd shows\n")
    expect(page.locator(".news")).to_contain_text("On your turn, check it before you accuse.")
    expect(page.locator("#bar")).to_be_empty()
    choose(page, "Who asks", "Ann")
    press(page, "Accuse at once")
    expect(page.locator("#tip")).to_contain_text("Has anyone got Plum, Revolver or Hall?")
    press(page, "Skip the check")
    press(page, "I accuse: wrong")
    page.get_by_role("button", name="Dee forgot to show a card on turn 1").tap()
    expect(page.locator("#notice")).to_contain_text("Ann now only answers.")
    repaired = journal.replace("nobody", "Dee skipped, nobody")
    assert site.journal() == repaired + "Ann accuses plum, revolver, hall: wrong\n"


def test_a_card_that_turns_up_at_the_check_offers_forgetful(site):
    page = site.open(SOLVED)
    page.get_by_role("link", name="Someone has one").tap()
    press(page, "Cyd has one")
    expect(page.locator("#notice")).to_contain_text("No longer certain")
    go(page, "Mark Cyd as forgetful")
    press(page, "Mark Cyd as forgetful")
    expect(page.locator("#notice")).to_contain_text("May forget to show a card: Cyd.")
    assert site.journal().endswith(
        "forgetful Cyd\nhand Ann: scarlet, knife, rope, kitchen, ballroom\n"
        "Ann suggests plum, revolver, hall: Cyd skipped, nobody shows\nCyd has one of plum, revolver, hall\n"
    )


def test_a_card_is_seen_and_someone_leaves_and_both_are_corrected(site):
    page, notice = (page := site.open(CLASSIC)), page.locator("#notice")
    go(page, "More")
    go(page, "A card was seen")
    choose(page, "Whose card it is", "Cyd")
    choose(page, "Which card", "Hall")
    choose(page, "Who saw it", "Bob")
    press(page, "Save")
    expect(notice).to_contain_text("Bob sees that Cyd has Hall.")
    go(page, "More")
    go(page, "Someone forgets or leaves")
    go(page, "Someone leaves")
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
    page.get_by_text("House rules", exact=True).tap()
    choose(page, "Who may forget to show a card", "Max")
    press(page, "Start")
    choose(page, "My pawn", "The Cta")
    choose(page, "My cards", "The Cta")
    press(page, "Save")
    ask(page, "Bob", "The Cta", "Pan", "Shed", "Ann")
    expect(page.locator("#notice")).to_contain_text("Ann shows The Cta.")
    site.show(page.url + "set-up")
    page.get_by_role("textbox", name="Suspects").fill("Papy\nThe Cat")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("The Cat")
    assert "cta" not in site.journal().lower() and "pawn the-cat\n" in site.journal()
    assert "forgetful Max\n" in site.journal() and site.journal().endswith("pan, shed: Ann shows the-cat\n")
