"""The season on a phone: bringing in old games, merging names, the rankings, and what is sent to the group."""

import struct

from playwright.sync_api import expect

from tests.support.phones import downloaded, go, open_file, press, seat, settled, unfold

EVENINGS = b"Date,Ann,Annie,Bob,Cyd\n07/05/26,300,,200,100\n08/05/26,,250,50,100\n"


def with_two_evenings(site):
    page = site.open()
    open_file(page, "club.csv", EVENINGS)
    press(page, "The day comes first: day 7 of month 5")
    press(page, "Save")
    expect(page.get_by_text("2 games imported.")).to_be_visible()
    settled(page)
    return page


def test_old_games_are_ranked_and_a_nickname_is_merged_and_split(site):
    page = with_two_evenings(site)
    go(page, "Wizard ranking")
    expect(page.get_by_text("2 finished games, from 2026-05-07 to 2026-05-08", exact=True)).to_be_visible()
    go(page, "Are Ann and Annie the same person? ›")
    press(page, "Yes: Ann")
    go(page, "Wizard (2)")
    expect(page.get_by_role("row", name="Wins 2 (100%)")).to_be_visible()
    expect(page.get_by_role("img", name="Rating over time")).to_be_visible()
    go(page, "‹ All players")
    page.get_by_text("Choose dates or an event").tap()
    page.get_by_label("First day").fill("2026-05-08")
    press(page, "Show")
    expect(page.get_by_text("1 finished game, on 2026-05-08", exact=True)).to_be_visible()
    go(page, "Games")
    go(page, "Players")
    press(page, "Split")
    expect(page.get_by_role("heading", name="Annie", exact=True)).to_be_visible()


def test_the_season_is_sent_as_a_picture_and_as_files(site):
    page = with_two_evenings(site)
    go(page, "Wizard ranking")
    page.get_by_text("Send it to the group").tap()
    name, photo = downloaded(page, "As a picture")
    assert name.endswith(".png") and photo.startswith(b"\x89PNG") and struct.unpack(">I", photo[16:20]) == (1140,)
    assert b"Head to head" in downloaded(page, "All of it, as a page to read")[1]
    assert downloaded(page, "All of it, as a workbook")[1].startswith(b"PK")
    assert b"Rank,Player,Rating" in downloaded(page, "The table, as CSV")[1]
    assert "1. Ann" in page.get_by_role("button", name="Copy").get_attribute("data-copies")


def test_final_scores_are_entered_and_corrected_and_a_record_is_announced(site):
    page = with_two_evenings(site)
    go(page, "New Wizard game")
    press(page, "+ Bob")
    expect(page.get_by_role("textbox", name="Player 1", exact=True)).to_have_value("Bob")
    seat(page, "Bob", "Cyd")
    unfold(page, "Event")
    page.get_by_role("textbox", name="Season").fill("Cup")
    press(page, "Start")
    go(page, "More")
    go(page, "Enter only the final scores")
    page.get_by_role("textbox", name="Bob").fill("410")
    page.get_by_label("Played on").last.fill("2026-06-01")
    press(page, "Save")
    expect(page.get_by_text("Missing: Cyd")).to_be_visible()
    page.get_by_role("textbox", name="Cyd").fill("400")
    press(page, "Save")
    expect(page.get_by_text("New record! Highest total: Bob, with 410. It was 300, by Ann.")).to_be_visible()
    go(page, "Pad")
    go(page, "Correct the final scores")
    page.get_by_role("textbox", name="Bob").fill("140")
    press(page, "Save")
    expect(page.get_by_text("Cyd wins with 400 points.")).to_be_visible()
    go(page, "Round")
    go(page, "Ranking")
    expect(page.get_by_role("heading", name="Wizard · Cup")).to_be_visible()


def test_a_result_is_sent_as_a_picture_whatever_the_names(site):
    page = site.open("wizard 1\ntitle A & B\nplayers <b>, O'Neil, 李\nschedule 1\nbids 1 0 0\ntricks 1 0 0\n")
    with page.expect_download() as download:
        press(page, "Save the picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    go(page, "More")
    assert downloaded(page, "As a picture")[1].startswith(b"\x89PNG")
