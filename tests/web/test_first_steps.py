"""A first minute without the manual: trial games, hints, help and the rules."""

import json
import re
from html import unescape
from urllib.parse import urlencode

import pytest

from assistant.storage.memory import Memory
from assistant.web import phone as app_site
from assistant.web.help_pages import OF_THE_LOBBY
from assistant.web.lobby import pages_of
from assistant.web.site import Request, Site
from assistant.web.trials import KEPT_OUT, name_of
from assistant.web.visit import game_id
from assistant.words.language import LANGUAGES

GAMES = ("cluedo", "wizard")
WIZARD = "wizard 1\nplayers Ann, Bob, Cyd\n"
CLUEDO = "cluedo 1\nedition classic\nplayers Ann, Bob, Cyd\n"
APP = "https://example.org/games/"


class Phone:
    def __init__(self, language="en", **journals):
        self.storage, self.language = Memory(), language
        for name, text in journals.items():
            self.storage.create(f"{name}.{text.split()[0]}", text.encode())
        self.site = Site(self.storage, alone=True)

    def ask(self, path, fields, posted=False):
        return self.site.respond(Request(self.site.host_path[1:] + path, urlencode(fields), posted, self.language, APP))

    def get(self, path, **fields):
        return unescape(self.ask(path, fields).body)

    def post(self, path, **fields):
        version = re.search('data-version="([^"]*)"', self.get(path.rpartition("/")[0] + "/" * ("/" in path)))[1]
        return json.loads(self.ask(path, fields | {"version": version}, posted=True).body)

    def trial(self, game):
        return self.post("try", game=GAMES.index(game))["go"]


def test_a_trial_is_offered_until_there_is_a_game_of_its_kind():
    assert re.findall("Try (\\w+) first<", Phone().get("")) == ["Cluedo", "Wizard"]
    assert re.findall("Try (\\w+) first<", Phone(g=WIZARD).get("")) == ["Cluedo"]


def test_a_trial_outlasts_the_reading_again_of_the_stored_games():
    app, table = app_site.Phone(), game_id(name_of("wizard")) + "/"

    def ask(path, fields="", posted=False):
        return app.respond({"path": path, "fields": fields, "posted": posted, "language": "en"})["response"]["body"]

    ask(table + "end", "version=" + re.search('data-version="([^"]*)"', ask(table))[1], posted=True)
    app.load([])
    assert "wins with" in ask(table)


def test_a_finished_trial_is_in_no_list_or_ranking_and_starts_afresh():
    phone = Phone()
    trial = phone.trial("wizard")
    assert not phone.post(trial + "end")["refused"] and "wins with" in phone.get(trial)
    assert phone.storage.saved_games("wizard") == []
    assert "Cleo" not in phone.get("") + phone.get("stats-wizard") + phone.get("players") + phone.get("new-wizard")
    assert "Round 4 of 6" in phone.get(phone.trial("wizard"))


@pytest.mark.parametrize("game", GAMES)
def test_a_trial_cannot_leave_as_a_game(game):
    phone, pages = Phone(), pages_of(game)
    phone.post((trial := phone.trial(game)) + "end")
    for view in KEPT_OUT & pages.views.keys():
        assert "only for trying" in phone.get(trial + view)
    assert all(phone.post(trial + action)["refused"] for action in KEPT_OUT & pages.actions.keys())
    assert not any("bgstats" in phone.get(trial + view) for view in ("", "more"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_cluedo_trial_has_the_cards_of_the_language_and_opens_again_after_a_restart(language):
    trial = Phone(language).trial("cluedo")
    assert {"en": "Peacock", "fr": "Pervenche", "de": "Porz"}[language] in Phone(language).get(trial)


@pytest.mark.parametrize(
    ("journal", "hint"),
    [
        (WIZARD, "Tap each bid below"),
        (WIZARD + "bids 1 0 0\n", "set the tricks with"),
        (WIZARD + "bids 1 0 0\ntricks 1 0 0\n", "A slip?"),
        (CLUEDO, "When someone asks"),
        (CLUEDO + "Ann suggests plum, rope, hall: Bob shows\n", "A slip?"),
    ],
)
def test_only_the_first_game_gets_hints(journal, hint):
    table = f"{game_id(f'g.{journal.split()[0]}')}/"
    assert hint in Phone(g=journal).get(table) and hint not in Phone(g=journal, earlier=journal).get(table)


def test_fair_play_gets_no_hint_about_odds_that_it_does_not_show():
    turns, table = (
        "Ann suggests plum, rope, hall: Bob shows\nBob suggests plum, pipe, hall: Cyd shows\n",
        game_id("g.cluedo"),
    )
    assert "% is the chance" in Phone(g=CLUEDO + turns).get(table + "/")
    assert "% is the chance" not in Phone(g=CLUEDO + "way fair-play\n" + turns).get(table + "/")


@pytest.mark.parametrize("journal", [CLUEDO, WIZARD])
def test_each_screen_with_help_links_to_its_own(journal):
    phone, game = Phone(g=journal), journal.split()[0]
    table = f"{game_id(f'g.{game}')}/"
    for start, helps in ((table, pages_of(game).help), ("", OF_THE_LOBBY)):
        for view, lines in helps.items():
            assert f'href="help?on={view}"' in phone.get(start + view) or view == "tournament"
            assert lines[0] in phone.get(start + "help", on=view)
        assert helps[""][0] not in phone.get(start + "help", on="deleted")


def test_the_rules_have_those_of_this_table(run):
    phone = Phone(w=WIZARD + "variants bomb\n", c=CLUEDO + "rules answers-right\nboard none\n")
    wizard, cluedo = (phone.get(f"{game_id(name)}/rules") for name in ("w.wizard", "c.cluedo"))
    assert re.search(r"At this table</h2>\s*<p>Bomb: ", wizard) and "The Dragon beats" in wizard
    assert "Answers go to the right" in cluedo and "secret passage" not in cluedo and "♥" in cluedo
    assert "At this table" not in phone.get("rules-wizard") + run("wizard rules").out
    run("cluedo new Ann Bob Cyd --edition master-detective")
    assert "Everyone who can shows a card." in run("cluedo rules").out


def test_the_apps_own_address_is_shared_and_a_servers_never():
    assert f'data-copies="{APP}"' in Phone().get("share-app")
    served = Site(Memory())
    assert served.respond(Request(served.host_path[1:] + "share-app", origin="http://192.0.2.1")).status == 404
