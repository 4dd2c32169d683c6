"""Importing on a phone: the games are shown, a column is changed with a tap, and one tap takes it all back."""

import json
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.support.phones import go, open_file, press, settled
from tests.support.sample_files import as_csv, as_ods, as_xls

SEASON = [
    ["Date", "Zoé", "Bob", "Kitty"],
    ["07/05/26", 50, 80, 100],
    ["08/05/26", 30, 20, 10],
    ["09/05/26", "40*", 0, 10],
]


def test_an_import_is_looked_at_changed_saved_and_taken_back(site):
    page = site.open()
    open_file(page, "club.csv", as_csv(SEASON, ";", "cp1252"))
    page.get_by_role("button", name="The day comes first").tap()
    expect(page.locator(".imported li").first).to_contain_text("Kitty wins with 100 points")
    expect(page.locator(".bad")).to_contain_text("Cell B4")
    page.get_by_label("Kitty").select_option(label="Left out")
    expect(page.locator(".imported li").first).to_contain_text("2026-05-07 · Bob 80, Zoé 50 · Bob wins")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("2 games imported")
    expect(page.locator(".games li")).to_have_count(2)
    settled(page)
    press(page, "Take back the last import")
    expect(page.locator(".games li")).to_have_count(0)


def test_back_from_an_opened_file_leads_to_the_list_of_games(site):
    page = site.open()
    for name, data, shown in [("club.csv", as_csv(SEASON), ".warning"), ("g", b"wizard 1\nplayers A, B, C\n", "nav")]:
        open_file(page, name, data)
        page.wait_for_selector(shown)
        settled(page)
        page.go_back()
        expect(page.get_by_role("link", name="New Wizard game")).to_be_visible()
        settled(page)


def test_the_app_reads_older_workbooks_and_cancel_saves_nothing(app):
    page = app.open()
    for write in (as_xls, as_ods):
        open_file(page, "club", write([SEASON[0], ["2026-05-07", 50, 80, 100]]))
        expect(page.get_by_role("heading", name="1 game found")).to_be_visible()
        go(page, "Cancel")
        settled(page)
    expect(page.locator(".games li")).to_have_count(0)


def test_both_result_screens_link_to_bg_stats(served):
    for journal in (
        "wizard 1\nplayers Ann, Bob\nresult 0, 10\n",
        "cluedo 1\nedition classic\nplayers Ann, Bob\nend: Bob wins\n",
    ):
        link = served.open(journal).get_by_role("link", name="BG Stats").get_attribute("href")
        assert [player["winner"] for player in json.loads(unquote(link.partition("=")[2]))["players"]] == [False, True]
        served.path.unlink()
