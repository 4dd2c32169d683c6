"""The list of games, as players know them."""

import datetime
import re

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
