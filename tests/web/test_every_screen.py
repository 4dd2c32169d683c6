"""Every screen at 320 pixels: it fits, and a keyboard and a screen reader can use it."""

import re
from urllib.parse import urljoin

import pytest

from app.fetch import NODE_MODULES
from assistant.saved.codes import code_of
from benchmarks.server import client
from tests.support.phones import settled
from tests.support.tournaments import screens_of_a_tournament

LONG_NAMES = ["Marie-Madeleine de la Tour", "<b>Bob</b>", "Wolfeschlegelsteinhausen", "李", "O'Neil", "Guillaume"]
TABLES = {
    "cluedo": f"cluedo 1\nedition french\nplayers {', '.join(LONG_NAMES)}\nme 李\nhand 李: rose, corde, hall\n"
    "Marie suggests olive, matraque, bureau: Wolf shows\n",
    "family": f"cluedo 1\nedition orchid\nplayers {', '.join(LONG_NAMES)}\nme 李\nforgetful Wolf\n"
    "hand 李: rose, corde, hall\nGuillaume, O'Neil sees Marie has bureau\nGuillaume leaves: shared, 李 gets nothing\n"
    "O'Neil lacks olive, matraque, ballroom\nO'Neil leaves\n李 suggests olive, matraque, ballroom: nobody shows\n",
    "check": f"cluedo 1\nedition classic\nplayers {', '.join(LONG_NAMES)}\nme 李\nhand 李: scarlet, rope, hall\n"
    "李 suggests mustard, candlestick, conservatory: nobody shows\n",
    "fair": f"cluedo 1\nedition german\nplayers {', '.join(LONG_NAMES)}\nway fair-play\n"
    "Marie suggests plum, ?, hall: Wolf shows\n",
    "plain": f"cluedo 1\nedition secrets\nplayers {', '.join(LONG_NAMES)}\nway plain-sheet\nme 李\n李 has hall\n"
    "pencil rope: yes\npencil plum: maybe\npencil spa, Wolf: no\n",
    "faces": f"cluedo 1\nedition playing-cards\nplayers {', '.join(LONG_NAMES)}\nWolf has heart-7\n",
    "four": "cluedo 1\nedition classic\nplayers Guillaume, Bob, Cyd, Dee\nBob has rope\nCyd has plum\nend\n",
    "ten": f"cluedo 1\nedition master-detective\nplayers {', '.join(LONG_NAMES)}, G, H, I, J\nG has rope\n",
    "wizard": f"wizard 1\nplayers {', '.join(LONG_NAMES)}\nschedule 10, 10\nvariants hidden-bids, cloud\n"
    "bids 1 2 3 4 0 0\nMarie cloud +1\ntricks 1 2 3 0 4 0\n",
    "club": f"wizard 1\nplayers {', '.join(LONG_NAMES)}, G, H, I, J\nschedule 1, 6, 6\nvariants cloud, witch\n"
    "bids 1 0 0 0 0 0 0 0 0 0\ntricks 1 0 0 0 0 0 0 0 0 0\nWolf adjust -100\nG leaves\nK joins after H with -120\n",
    "tricks": f"wizard 1\nplayers {', '.join(LONG_NAMES)}\nschedule 9, 10\nvariants cloud, bomb, witch\n"
    "bids 1 2 3 3 0 0\ntricks 1 2 2 4 0 0\ntrump yellow\nbids 1 2 3 4 0 1\nWolf cloud -1\n",
    "season": f"wizard 1\ndate 2026-05-07\nevent Championnat régional\nplayers {', '.join(LONG_NAMES)}\nschedule 10\n"
    "bids 1 2 3 4 0 0\ntricks 1 2 3 0 4 0\n",
    "result": f"wizard 1\nplayers {', '.join(LONG_NAMES)}\nresult 340, -1200, 0, 10, 10, 20\n",
    "solved": f"cluedo 1\nedition classic\nplayers {', '.join(LONG_NAMES)}\nWolf accuses plum, rope, hall: right\n",
}
WHOLE_GAME = ["history", "more", "review", "set-up", "about", "end", "send", "help", "rules"]
VIEWS = {
    "season": [
        "",
        "board",
        "more",
        "../",
        "../stats-wizard",
        "../stats-wizard?player=Wolf",
        "../players",
        "../new-wizard",
    ],
    "tricks": ["", "bid?seat=2&round=2", "news", "board", "needs"],
    "result": ["", "board", "pad", "review", "result", "edit?line=3", "../stats-wizard?from=2030-01-01"],
    "solved": ["", "more", "reveal", "../stats-cluedo", "../stats-cluedo?player=Wolf"],
    "cluedo": ["", "grid", "advice", "read", "why?card=olive&owner=2", "edit?line=5", "edit?line=6", *WHOLE_GAME],
    "family": [
        *("", "grid", "advice", "note", "accuse", "way", "seen", "players", "leave"),
        *("edit?line=7", "edit?line=8", "history"),
    ],
    "check": ["", "grid", "advice", "check"],
    "fair": ["", "grid", "way", "advice"],
    "plain": ["", "grid", "history"],
    "faces": ["", "grid", "set-up"],
    "four": ["", "grid", "advice", "read", "edit?line=6", "review"],
    "ten": ["", "grid", "set-up"],
    "wizard": [
        *("", "bid?seat=0&round=2", "news", "this-round", "cloud", "board", "needs"),
        *("pad", "share", "correct?round=0", "edit?line=4", "edit?line=6", "variants", *WHOLE_GAME),
        *("../", "../deleted", "../paste", "../copies", "../new-wizard", "../new-cluedo", "../help"),
    ],
    "club": [
        *("", "board", "pad", "review", "more", "players", "set-up", "edit?line=9", "correct?round=0"),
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
    // The whole grid and the table show every card at once. test_table.py holds the table's sizes on usual phones.
    // Ten rows of 44 pixels would leave Wizard's round no room for its keys.
    const usual = control.closest(".hands:has(> :nth-child(7))") ? 32 : 43.9;
    const least = control.closest(".grid, .news") ? 16 : control.closest(".keys") ? 24 : usual;
    if (box.width && Math.min(box.width, box.height) < least) faults.push(`too small: ${control.outerHTML}`);
  }
  for (const row of document.querySelectorAll("tr")) {
    const tops = [...row.querySelectorAll("td:not(.first)")].map((cell) => cell.getBoundingClientRect().top);
    if (new Set(tops).size > 1) faults.push(`wraps: ${row.textContent}`);
  }
  for (const tiles of document.querySelectorAll(".deck .tiles")) {
    const widths = [...tiles.querySelectorAll(".tile > span")].map((tile) => tile.offsetWidth);
    if (Math.max(...widths) - Math.min(...widths) > 1) faults.push(`uneven: ${widths}`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    const mayBreak = parent.closest(".address, .reader-only");
    // A longer word may be too long for the whole screen.
    for (const word of mayBreak ? [] : data.matchAll(/(?<!\\p{L})\\p{L}{2,20}(?!\\p{L})/gu)) {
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


LOOKS = [("en-GB", "light"), ("fr-FR", "dark"), ("de-DE", "light")]


def faults_of(site, link, views):
    page, faults = site.page, []
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {(NODE_MODULES / 'axe-core/axe.min.js').read_text(encoding='utf-8')}\n}}")
    for view in views:
        site.show(link + view)
        faults += [f"{view}: {fault}" for fault in (page.evaluate(AXE) + page.evaluate(FAULTS))[:5]]
    return "\n".join(faults)


@pytest.mark.parametrize(("locale", "scheme"), LOOKS)
@pytest.mark.parametrize("table", TABLES)
def test_every_screen_fits_and_passes_axe(served, built_app, table, locale, scheme):
    page = served.open(TABLES[table], locale=locale, color_scheme=scheme)
    link = page.url
    assert page.locator("html").get_attribute("lang") == locale[:2]
    if table == "solved":  # Its first screen names only the winner.
        served.show(link + "../stats-cluedo")
    assert table == "four" or all(name in page.locator("main").text_content() for name in LONG_NAMES)
    assert not faults_of(served, link, VIEWS[table])


@pytest.mark.parametrize(("locale", "scheme"), LOOKS)
def test_the_screens_for_copies_and_imports_fit_and_pass_axe(served, built_app, locale, scheme):
    game = TABLES["season"].replace("wizard 1", "wizard 1  # id 0123456789ab")
    served.open(game, locale=locale, color_scheme=scheme)
    served.run(["assistant", "receive", code := code_of(game.replace("bids 1", "bids 2").encode())])
    for name in ("a", "b"):
        (served.games / f"{name}.wizard").write_text(game, encoding="utf-8")
    with client(served.link) as host:
        sheet = f"Date,{','.join(LONG_NAMES)},Notes\n2026-05-07,10,20,30,40,50,70,x\n2026-05-14,1*,20,30,40,90,60,y"
        preview = host.post("open", params={"name": "club.csv"}, content=sheet).json()["go"]
    assert not faults_of(served, served.link, [preview, "copies", "", "deleted", "stats-wizard", f"link?code={code}"])


@pytest.mark.parametrize(("locale", "scheme"), LOOKS)
def test_a_tournaments_screens_fit_and_pass_axe(served, built_app, locale, scheme):
    served.open(TABLES["season"], locale=locale, color_scheme=scheme)
    assert not faults_of(served, served.link, screens_of_a_tournament(served.run, [*LONG_NAMES, *"ABCDEFG"]))


FROM_THE_WORKER = """async (address) => {
  const { fetchFromWorker } = await import(new URL("connection.js", document.querySelector("[rel=icon]").href));
  return (await fetchFromWorker(new URL(address))).text();
}"""
# The app has no guests, is installed, and passes one phone round for secret bids.
APPS_OWN = {
    "season": ["board", "more", "../"],
    "wizard": ["", "board", "share", "more", "send", "../", "../scan"],
    "club": ["board", "more"],
    "tricks": ["board"],
    "result": ["board"],
    "solved": ["more"],
    "cluedo": ["more", "send"],
}


def comparable(html):
    """Without the ids of the game and of its version, and without the server's banner for a lost connection."""
    body = re.sub('(?s)<p id="offline".*?</p>\n', "", html.partition("<body")[2])
    return re.sub(r"\b([0-9a-f]{32}|[0-9a-f]{12})\b", "", body)


@pytest.mark.parametrize("table", TABLES)
def test_the_app_has_the_same_screens_and_its_own_fit_and_pass_axe(app, served, table):
    page = app.open(TABLES[table])
    own, route = APPS_OWN.get(table, []), page.url.partition("#")[2]
    with client(served.put(TABLES[table])) as server:
        served.run(["assistant", "games", served.path])  # As a game that is opened becomes the current one.
        for locale, scheme in LOOKS:
            page.evaluate("(code) => { document.documentElement.lang = code; }", locale[:2])
            for view in (view for view in VIEWS[table] if view not in own):
                in_the_app = page.evaluate(FROM_THE_WORKER, urljoin(f"https://site.invalid{route}", view))
                from_the_server = server.get(urljoin(str(server.base_url), view), headers={"Accept-Language": locale})
                assert comparable(in_the_app) == comparable(from_the_server.text), view
            page.emulate_media(color_scheme=scheme)
            assert not faults_of(app, f"{app.link}#{route}", own)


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
    page.get_by_role("button", name="Score round 1").wait_for()
    settled(page)
    tab_to("[aria-label='Bob, one trick more']")
    page.keyboard.press("Enter")
    tab_to(".primary")
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Round 2").wait_for()
    assert site.journal().endswith("tricks Ann 0, Bob 1, Cyd 0\n")
