"""The list of games, as players know them."""

import datetime
import re

from playwright.sync_api import expect

from assistant.storage.memory import Memory
from assistant.web.site import Request, Site

TODAY = datetime.date.today()


def lobby(*journals):
    """Its text, without the markup."""
    storage = Memory()
    for journal in journals:
        storage.create_titled(journal.split()[0], "stored-as-this", journal.encode())
    site = Site(storage, alone=True)
    return " ".join(re.sub("<[^>]*>", " ", site.respond(Request(site.host_path[1:])).body).split())


def test_tonights_game_comes_before_a_new_one_and_old_games_after():
    text = lobby(
        f"wizard 1\ndate {TODAY}\nplayers Ann, Bob, Cyd\n",
        "wizard 1\ndate 2019-05-07\nplayers Dee, Eli, Fay\n",
        f"wizard 1\ndate {TODAY}\nplayers Gus, Hal, Ivy\nresult 10, 20, 30\n",
    )
    parts = ["Ann, Bob, Cyd", "New Wizard game", "Dee, Eli, Fay", "Gus, Hal, Ivy"]
    assert sorted(parts, key=text.index) == parts


def test_a_game_has_its_event_and_a_date_in_words_and_no_file_name():
    text = lobby(
        f"wizard 1\ndate {TODAY - datetime.timedelta(days=1)}\nevent Club night\nplayers Ann, Bob, Cyd\n",
        "cluedo 1\ndate 2019-05-07\nedition classic\nplayers Dee, Eli, Fay\n",
    )
    assert "Club night" in text and "Yesterday" in text and "7 May 2019" in text
    assert "stored-as-this" not in text and "2019-05-07" not in text


def test_the_lobby_fills_in_even_where_nothing_can_be_remembered(served):
    served.games.mkdir()
    for number in range(45):
        (served.games / f"{number}.wizard").write_text(f"wizard 1\ntitle Game {number}\nplayers Ann, Bob, Cyd\n")
    (served.games.parent / "glances").write_text("a file, where the folder would be")
    page = served.open()
    expect(page.get_by_role("link", name="Show all 45")).to_be_visible()
    assert not page.locator("[data-awaits], header .back").count()
