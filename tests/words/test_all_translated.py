"""In French and in German, no screen, notice or command has an English word."""

import json
import re
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import urlencode, urljoin

import pytest

from assistant.cli.main import main
from assistant.cluedo.rules.deck import EDITIONS, edition
from assistant.season.tournament.organiser import Organiser
from assistant.storage.memory import Memory
from assistant.web.lobby import pages_of
from assistant.web.site import Request, Site
from assistant.web.visit import game_id
from tests.support.catalogue import languages, read

pytestmark = pytest.mark.parametrize("code", languages())

CLUEDO = """cluedo 1
title Noël
date 2026-12-24
edition playing-cards
players Zoé, Léo, Guillaume
face-down 3
rules answers-right
me Zoé
hand Zoé: heart-queen, heart-king, spade-5, spade-6, heart-2
Léo suggests heart-jack, spade-2, heart-3: Zoé skipped, Guillaume shows
Zoé suggests heart-jack, spade-3, heart-4: Guillaume shows spade-3
Léo lacks heart-5
Léo has one of spade-4, heart-6
Guillaume accuses spade-king, spade-4, heart-5: wrong
"""
FAMILY = """cluedo 1
edition orchid
players Zoé, Léo, Guillaume, Mamie
me Zoé
pawn plum
hand Zoé: scarlet, knife, candlestick, kitchen
Léo suggests plum, pipe, library: Guillaume shows
"""
WIZARD = """wizard 1
players Zoé, Léo, Guillaume
dealer Léo
schedule 2, 2, 2
variants cloud, unchecked
trump red
bids 1, 0, 3
Léo cloud +1
tricks 1, 1, 0
Zoé adjust -20
variants hidden-bids
Zoé bids 1
"""


@cache
def english_words(code):
    """Those of the English messages and of the journal that no message of that language uses."""

    def words_of(texts):
        return {word.lower() for text in texts for word in re.findall(r"[^\W\d]{3,}", re.sub(r"{\w+}", "", text))}

    def texts(part):
        return [part] if isinstance(part, str) else list(part)

    messages = [message for message in read(code) if message.id and message.context != "the headings of an export"]
    english = words_of(text for message in messages for text in texts(message.id))
    # A sentence that quotes something is a terminal's, and may name a command.
    own = words_of(text for m in messages for text in texts(m.string) if not re.search("[«„]|--", text))
    # An English box has English cards.
    own |= words_of(card.name_in(code) for key in EDITIONS for card in edition(key).cards)
    return english - own | {"heart", "spade", "suggests", "lacks", "shows", "bids", "tricks", "end", "variants"}


def visible(html):
    labels = re.findall(
        r'(?:aria-label|placeholder|data-(?:about|correction|done|more|saving|news|close|asker|seen|mine))="([^"]*)"',
        html,
    )
    html = re.sub(r'<button[^>]* lang="..".*?</button>|<a [^>]*data-leaves.*?</a>', "", html)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *(label for label in labels if "English" not in label)]))


class Walk:
    """All that a browser in that language is told, by following every link from the lobby."""

    def __init__(self, game, journal, code):
        self.site, self.code = Site(storage := Memory()), code
        storage.create(name := f"partie.{game}", journal.encode())
        self.game, self.told = f"{self.site.host_path}{game_id(name)}/", {}
        self.journal, self.proofs = lambda: storage.changed_at(name) and storage.read(name), set()

    def get(self, address):
        path, _mark, query = address.partition("?")
        return self.site.respond(Request(path[1:], query, language=self.code)).body

    def follow(self, *addresses):
        """A proof is read once for each state of the game."""
        waiting, seen = list(addresses), {address for address, state in self.proofs if state == self.journal()}
        while waiting:
            if (address := waiting.pop()) not in seen:
                seen.add(address)
                self.told[address, len(self.told)] = visible(html := self.get(address))
                waiting += [urljoin(address, unescape(link)) for link in re.findall(r'<a [^>]*href="([^"]*)"', html)]
        self.proofs |= {(address, self.journal()) for address in seen if "why?" in address}

    def post(self, action, *, refused=False, **fields):
        version = re.search(
            'data-version="([^"]*)"', self.get(self.game + "history" * (self.game != self.site.host_path))
        )[1]
        posted = urlencode(fields | {"version": version}, doseq=True)
        reply = json.loads(self.site.respond(Request((self.game + action)[1:], posted, True, self.code)).body)
        assert reply["refused"] == refused, reply
        self.told[action, len(self.told)] = " ".join([*reply["said"], *reply["repairs"], *dict(reply["links"])])


def play_cluedo(walk):
    walk.post("note", owner=2, kind=0, card=4, refused=True)
    walk.post("turn", asker=1, suspects=4, weapons=0, rooms=0, answer="nobody", refused=True)
    walk.post("turn", asker=1, suspects=4, weapons=0, rooms=0, answer="nobody", repair=0)
    walk.post("turn", asker=2, suspects=0, weapons=0, rooms=0, answer="nobody", refused=True)
    walk.post("note", line=9, owner=1, kind=3, card=0, refused=True)
    walk.post("note", line=12, owner=2, kind=1, card=[3, 4])
    walk.post("drop", line=8)
    walk.follow(walk.game + "advice")


def play_with_the_family(walk):
    walk.follow(*(walk.game + view for view in ("tips", "tips?asker=0", "tips?asker=1&suspects=0&weapons=0&rooms=0")))
    walk.post("place", room=3, steps=4)
    walk.follow(walk.game + "tips?asker=0")
    walk.post("seen", owner=2, card=9, viewer=[0, 2])
    walk.post("seen", owner=2, card=9, viewer=1, refused=True)
    walk.post("leave", player=3, cards="aside")
    walk.post("turn", asker=3, suspects=4, weapons=2, rooms=7, answer="nobody", refused=True)
    walk.post("return", player=3)
    walk.post("leave", player=3, cards="shared", refused=True)
    walk.post("leave", player=3, cards="shared", got="none")
    walk.post("turn", asker=0, suspects=4, weapons=2, rooms=7, answer="nobody")
    walk.follow(*(walk.game + view for view in ("", "grid", "advice")))
    walk.post("forgetful", player=2, on="yes")
    walk.follow(*(walk.game + view for view in ("", "advice", "players", "tips", "check")))
    walk.post(
        "confirm", check=re.search('name="check" value="([^"]*)"', walk.get(walk.game + "check"))[1], **{"has-one": 1}
    )
    for way in (1, 2):
        walk.post("way", way=way)
        walk.post("pencil", mark="3 0 maybe" if way == 1 else "3 0 blank")
        walk.follow(walk.game)
    walk.post("way", way=0)
    walk.post("pencil", mark="3 0 yes")  # The switch cannot be undone.


def play_wizard(walk):
    walk.post("variants", had="hidden-bids", refused=True)
    walk.post("variants", had="hidden-bids", variant=["hidden-bids", "canadian"], refused=True)
    walk.post("correct", round=1, **{"bid-0": 1})
    walk.post("correct", round=0, trump=0, cloud="nobody", **{"adjust-0": 10, "bid-0": 4})
    walk.post("drop", line=5, refused=True)
    walk.post("join", name="Zoé", refused=True)
    walk.post("join", name="Inès", after=0, points=-10)
    walk.post("leave", seat=1)
    walk.post("rename", seat=3, name="Iris")
    cards = "card=cloud-red&card=vampire-red5&card=witch"
    walk.follow(walk.game + f"referee?trump=red&{cards}", walk.game + "clairvoyance?me=0&card=AH&card=KH&card=2S")
    for seat in (1, 2):
        walk.post("bid", seat=seat, bid=0)
    walk.post("tricks", **{"tricks-0": 1, "tricks-1": 0, "tricks-2": 0}, refused=True)
    walk.post("tricks", **{"tricks-0": 1, "tricks-1": 0, "tricks-2": 0}, repair=0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "journal", "play"),
    [("cluedo", CLUEDO, play_cluedo), ("cluedo", FAMILY, play_with_the_family), ("wizard", WIZARD, play_wizard)],
)
def test_every_screen_and_notice_is_translated(game, journal, play, code):
    walk = Walk(game, journal, code)
    views = [view for view in pages_of(game).views if not view.endswith("-file")]
    walk.follow(walk.site.host_path, *(walk.game + view for view in views))
    play(walk)
    for action in ("undo", "redo", "end", "undo"):
        walk.post(action)
        walk.follow(walk.game + "history")
    walk.post("end")
    walk.follow(walk.site.host_path)
    walk.post("delete")
    walk.follow(walk.site.host_path)
    check_all_is_translated(walk)


@pytest.mark.slow
def test_a_tournament_is_translated(code):
    walk = Walk("wizard", WIZARD, code)
    walk.game = walk.site.host_path
    options = {"name": "Coupe", "games": 1, "final": 3, "points": "4, 3, 2, 1", "draw": "swiss", "seed": 1}
    walk.post("new-tournament", players="Zoé, Léo", **options, refused=True)
    walk.post("new-tournament", players="Zoé, Léo, Inès, Iris, Luc, Paul, Rémi", **options)
    [name] = walk.site.storage.saved_games("tournament")
    own = {"t": game_id(name)}
    for action, fields in {"join": {"players": "Noé"}, "draw": {}, "swap": {"one": "Zoé", "other": "Léo"}}.items():
        walk.follow(f"{walk.game}tournament?t={own['t']}")
        walk.post(f"tournament-{action}", **own, **fields)
    walk.post("tournament-leave", **own, player="Luc")
    walk.post("tournament-draw", **own, refused=True)
    for _stage in range(2):
        for table in (organiser := Organiser(walk.site.storage, name)).night.out:
            organiser.game_at(table).state_result(dict.fromkeys(table.players, 10), None)
        walk.post("tournament-draw", **own, refused=organiser.plan.has_its_final)
        walk.follow(f"{walk.game}tournament?t={own['t']}")
    walk.post("tournament-delete", **own)
    walk.follow(walk.game)
    check_all_is_translated(walk)


def check_all_is_translated(walk):
    english = english_words(walk.code)
    found = {word: place for place, text in walk.told.items() for word in re.findall(r"[^\W\d]+", text.lower())}
    assert len(walk.told) > 50 and {word: found[word] for word in english & found.keys()} == {}
    assert not {"ligne", "zeile", "bit", "bits"} & found.keys()


@pytest.mark.parametrize(
    "command",
    [
        *(
            "cluedo why spade-3",
            "cluedo sheet --read",
            "cluedo advise",
            "cluedo review",
            "cluedo drop 10",
            "cluedo end",
        ),
        *("cluedo note Léo a heart-queen", "cluedo edit 12 Léo a heart-7", "wizard scores", "wizard review"),
        *("wizard drop 10", "wizard correct 1 --bids Léo:1", "wizard end", "wizard variants --on bomb"),
        *("wizard share", "cluedo share", "wizard event Noël", "wizard result 1 2 3"),
    ],
)
def test_the_commands_quote_no_journal_text(capsys, command, code):
    game, *arguments = command.split()
    Path("g").write_text({"cluedo": CLUEDO, "wizard": WIZARD}[game], encoding="utf-8")
    main([*arguments, "-g", "g", "--lang", code], game)
    main(["undo", "-g", "g", "--lang", code], game)
    said = re.sub("«.*?»|„.*?“|--\\w+", "", " ".join(capsys.readouterr()), flags=re.DOTALL)
    assert not english_words(code) & set(re.findall(r"[^\W\d]+", said.lower()))
