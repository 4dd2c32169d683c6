"""Every screen at 320 pixels: it fits, a keyboard and a screen reader can use it, and in French it is all French."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import urlencode, urljoin

import pytest

from app.fetch import NODE_MODULES
from assistant.cli.main import main
from assistant.cluedo.rules.deck import EDITIONS, edition
from assistant.storage.memory import Memory
from assistant.web.places import game_id, pages_of
from assistant.web.site import Request, Site
from tests.catalogue import read
from tests.phones import settled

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
LONG_NAMES = ["Marie-Madeleine de la Tour", "<b>Bob</b>", "Wolfeschlegelsteinhausen", "李", "O'Neil", "Guillaume"]
TABLES = {
    "cluedo": f"cluedo 1\nedition french\nplayers {', '.join(LONG_NAMES)}\nme 李\nhand 李: rose, corde, hall\n"
    "Marie suggests olive, matraque, bureau: Wolf shows\n",
    "family": f"cluedo 1\nedition orchid\nplayers {', '.join(LONG_NAMES)}\nme 李\nforgetful Wolf\n"
    "hand 李: rose, corde, hall\nGuillaume, O'Neil sees Marie has bureau\nGuillaume leaves: shared, 李 gets nothing\n"
    "O'Neil lacks olive, matraque, ballroom\nO'Neil leaves\n李 suggests olive, matraque, ballroom: nobody shows\n",
    "four": "cluedo 1\nedition classic\nplayers Guillaume, Bob, Cyd, Dee\nBob has rope\nCyd has plum\nend\n",
    "ten": f"cluedo 1\nedition master-detective\nplayers {', '.join(LONG_NAMES)}, G, H, I, J\nG has rope\n",
    "wizard": f"wizard 1\nplayers {', '.join(LONG_NAMES)}\nschedule 10, 10\nvariants hidden-bids, cloud\n"
    "bids 1 2 3 4 0 0\nMarie cloud +1\ntricks 1 2 3 0 4 0\n",
    "club": f"wizard 1\nplayers {', '.join(LONG_NAMES)}, G, H, I, J\nschedule 1, 6, 6\nvariants cloud, witch\n"
    "bids 1 0 0 0 0 0 0 0 0 0\ntricks 1 0 0 0 0 0 0 0 0 0\nWolf adjust -100\nG leaves\nK joins after H with -120\n",
    "season": f"wizard 1\ndate 2026-05-07\nevent Championnat régional\nplayers {', '.join(LONG_NAMES)}\nschedule 10\n"
    "bids 1 2 3 4 0 0\ntricks 1 2 3 0 4 0\n",
    "result": f"wizard 1\nplayers {', '.join(LONG_NAMES)}\nresult 340, -1200, 0, 10, 10, 20\n",
    "solved": f"cluedo 1\nedition classic\nplayers {', '.join(LONG_NAMES)}\nWolf accuses plum, rope, hall: right\n",
}
WHOLE_GAME = ["history", "more", "review", "set-up", "about", "end"]
VIEWS = {
    "season": ["", "share", "../", "../stats-wizard", "../stats-wizard?player=Wolf", "../players", "../new-wizard"],
    "result": ["", "pad", "review", "result", "edit?line=3", "../stats-wizard?from=2030-01-01"],
    "solved": ["", "more", "../stats-cluedo", "../stats-cluedo?player=Wolf"],
    "cluedo": ["", "grid", "advice", "reading", "why?card=olive&owner=2", "edit?line=5", "edit?line=6", *WHOLE_GAME],
    "family": ["", "grid", "advice", "advice?roll=2", "seen", "players", "edit?line=7", "edit?line=8", "history"],
    "four": ["", "grid", "advice", "reading", "edit?line=6", "review"],
    "ten": ["", "grid", "set-up"],
    "wizard": [
        *("", "pad", "share", "correct?round=0", "edit?line=4", "edit?line=6", "variants", *WHOLE_GAME),
        *("../", "../deleted", "../new-wizard", "../new-cluedo"),
    ],
    "club": [
        *("", "pad", "review", "more", "players", "set-up", "edit?line=9", "correct?round=0"),
        *("referee?card=red5&trump=red", "referee?suits=yes&for=hand&held=AH", "clairvoyance", "clairvoyance?me=1"),
    ],
}

FAULTS = """() => {
  const faults = [];
  for (const details of document.querySelectorAll("details")) details.open = true;
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  const controls = [...document.querySelectorAll("a, button, input:not([type=hidden]), select, textarea, summary")];
  // What is out of sight is tapped through its labels.
  for (const control of controls.flatMap((one) => (one.matches(".reader-only") ? [...one.labels] : one))) {
    const box = control.getBoundingClientRect();
    const narrowest = control.closest(".grid") && innerWidth < 360 ? 24 : 43.9;
    if (box.width && (box.width < narrowest || box.height < 43.9)) faults.push(`too small: ${control.outerHTML}`);
  }
  for (const row of document.querySelectorAll("tr")) {
    const tops = [...row.querySelectorAll("td:not(.first)")].map((cell) => cell.getBoundingClientRect().top);
    if (new Set(tops).size > 1) faults.push(`wraps: ${row.textContent}`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    // A longer word may be too long for the whole screen.
    for (const word of parent.closest(".address") ? [] : data.matchAll(/(?<!\\p{L})\\p{L}{2,20}(?!\\p{L})/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => box.top));
      const cell = parent.closest(".chip, button, nav a, tbody th")?.getBoundingClientRect();
      if (lines.size > 1 && !parent.closest(".upright")) faults.push(`broken: ${word[0]}`);
      if (cell && range.getBoundingClientRect().right > cell.right + 0.5) faults.push(`sticks out: ${word[0]}`);
    }
  }
  return faults;
}"""
AXE = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}"""


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "light"), ("fr-FR", "dark")])
@pytest.mark.parametrize("table", TABLES)
def test_every_screen_fits_and_passes_axe(site, built_app, table, locale, scheme):
    page = site.open(TABLES[table], locale=locale, color_scheme=scheme)
    link, axe = page.url, (NODE_MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8")
    assert page.locator("html").get_attribute("lang") == locale[:2]
    if table == "solved":  # Its first screen names only the winner.
        site.show(link + "../stats-cluedo")
    assert table == "four" or all(name in page.locator("main").text_content() for name in LONG_NAMES)
    page.evaluate(f"() => {{ {axe}\n}}")
    faults = []
    for view in VIEWS[table]:
        site.show(link + view)
        faults += [f"{view}: {fault}" for fault in (page.evaluate(AXE) + page.evaluate(FAULTS))[:5]]
    assert not faults, "\n".join(faults)


def test_on_a_usual_phone_six_players_cells_are_as_wide_as_a_finger(site):
    page = site.open(TABLES["cluedo"])
    page.set_viewport_size({"width": 360, "height": 740})
    site.show(page.url + "grid")
    assert page.evaluate(FAULTS) == []


def test_the_names_stay_in_sight_down_the_pad(site):
    rounds = "".join(f"bids 0, 0, 0\ntricks {cards}, 0, 0\n" for cards in range(1, 20))
    page = site.open("wizard 1\nplayers Ann, Bob, Cyd\n" + rounds)
    site.show(page.url + "pad")
    page.get_by_role("link", name="Correct round 20").scroll_into_view_if_needed()
    assert 40 < page.get_by_role("columnheader", name="Ann").bounding_box()["y"] < 60


def test_a_round_is_played_with_the_keyboard_alone(site):
    page = site.open("wizard 1\nplayers Ann, Bob, Cyd\n")

    def tab_to(selector):
        for _press in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"the keyboard never reaches {selector}")

    for player in ("Ann", "Bob", "Cyd"):
        page.get_by_role("heading", name=f"{player}'s bid").wait_for()
        settled(page)
        tab_to("[name=bid][value='0']")
        page.keyboard.press("Enter")
    page.get_by_role("heading", name="Tricks").wait_for()
    settled(page)
    tab_to("[name=tricks-1]")
    page.keyboard.press("ArrowRight")
    tab_to(".primary")
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Round 2").wait_for()
    assert site.journal().endswith("tricks Ann 0, Bob 1, Cyd 0\n")


def english_words():
    """Those of the English messages and of the journal that no French message uses."""

    def words_of(texts):
        return {word.lower() for text in texts for word in re.findall(r"[^\W\d]{3,}", re.sub(r"{\w+}", "", text))}

    def texts(part):
        return [part] if isinstance(part, str) else list(part)

    messages = [message for message in read("fr") if message.id]
    english = words_of(text for message in messages for text in texts(message.id))
    # A sentence that quotes something is a terminal's, and may name a command.
    french = words_of(text for m in messages for text in texts(m.string) if "«" not in text and "--" not in text)
    # An English box has English cards.
    french |= words_of(card.name_in("fr") for key in EDITIONS for card in edition(key).cards)
    return english - french | {"heart", "spade", "suggests", "lacks", "shows", "bids", "tricks", "end", "variants"}


def visible(html):
    labels = re.findall(r'(?:aria-label|placeholder|data-(?:about|correction|done|more|saving))="([^"]*)"', html)
    html = re.sub(r'<button[^>]* lang="en".*?</button>|<a [^>]*data-leaves.*?</a>', "", html)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *(label for label in labels if "English" not in label)]))


class Walk:
    """All that a French browser is told, by following every link from the lobby."""

    def __init__(self, game, journal):
        self.site = Site(storage := Memory())
        storage.create(name := f"partie.{game}", journal.encode())
        self.game, self.told = f"{self.site.host_path}{game_id(name)}/", {}

    def get(self, address):
        path, _mark, query = address.partition("?")
        return self.site.respond(Request(path[1:], query, language="fr")).body

    def follow(self, *addresses):
        waiting, seen = list(addresses), set()
        while waiting:
            if (address := waiting.pop()) not in seen:
                seen.add(address)
                self.told[address, len(self.told)] = visible(html := self.get(address))
                waiting += [urljoin(address, unescape(link)) for link in re.findall(r'<a [^>]*href="([^"]*)"', html)]

    def post(self, action, *, refused=False, **fields):
        version = re.search('data-version="([^"]*)"', self.get(self.game + "history"))[1]
        posted = urlencode(fields | {"version": version}, doseq=True)
        reply = json.loads(self.site.respond(Request((self.game + action)[1:], posted, True, "fr")).body)
        assert reply["refused"] == refused, reply
        self.told[action, len(self.told)] = " ".join([*reply["said"], *reply["repairs"], *dict(reply["links"])])


def cluedo_in_french(walk):
    walk.post("note", owner=2, kind=0, card=4, refused=True)
    walk.post("turn", asker=1, suspects=4, weapons=0, rooms=0, answer="nobody", refused=True)
    walk.post("turn", asker=1, suspects=4, weapons=0, rooms=0, answer="nobody", repair=0)
    walk.post("turn", asker=2, suspects=0, weapons=0, rooms=0, answer="nobody", refused=True)
    walk.post("note", line=9, owner=1, kind=3, card=0, refused=True)
    walk.post("note", line=12, owner=2, kind=1, card=[3, 4])
    walk.post("drop", line=8)
    walk.follow(walk.game + "advice")


def family_in_french(walk):
    walk.follow(*(walk.game + view for view in ("advice?roll=2", "advice?roll=9", "advice?reach=3", "advice?roll=13")))
    walk.post("place", room=3, steps=4)
    walk.follow(walk.game + "advice?roll=9")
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
    walk.follow(*(walk.game + view for view in ("", "advice", "players")))
    walk.post("confirm", player=1, card=["peacock", "revolver", "hall"], has="yes")


def wizard_in_french(walk):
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


@pytest.mark.parametrize(
    ("game", "journal", "play"),
    [("cluedo", CLUEDO, cluedo_in_french), ("cluedo", FAMILY, family_in_french), ("wizard", WIZARD, wizard_in_french)],
)
def test_every_screen_and_notice_is_french(game, journal, play):
    walk = Walk(game, journal)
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
    english = english_words()
    found = {word: place for place, text in walk.told.items() for word in re.findall(r"[^\W\d]+", text.lower())}
    assert len(walk.told) > 50 and {word: found[word] for word in english & found.keys()} == {}
    assert not {"ligne", "bit", "bits"} & found.keys()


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
def test_the_commands_quote_no_journal_text_in_french(capsys, command):
    game, *arguments = command.split()
    Path("g").write_text({"cluedo": CLUEDO, "wizard": WIZARD}[game], encoding="utf-8")
    main([*arguments, "-g", "g", "--lang", "fr"], game)
    main(["undo", "-g", "g", "--lang", "fr"], game)
    said = re.sub("«.*?»|--\\w+", "", " ".join(capsys.readouterr()), flags=re.DOTALL)
    assert not english_words() & set(re.findall(r"[^\W\d]+", said.lower()))
