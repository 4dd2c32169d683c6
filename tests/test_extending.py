"""A third game, a new variant, a new house rule and a third language, each added to a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages import Catalog

from tests.catalogue import SOURCE, compiled

PACKAGE = Path("copy/assistant")


@pytest.fixture
def python():
    """Run the copy, and give all that it printed."""
    shutil.copytree(SOURCE, PACKAGE)

    def python(*arguments, status=0):
        environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent.resolve()), "PYTHONUTF8": "1"}
        done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done
        return done.stdout + done.stderr

    return python


@pytest.fixture
def assistant(python):
    return lambda command, status=0: python("-m", "assistant", *command.split(), status=status)


def write(name, text):
    (PACKAGE / name).parent.mkdir(parents=True, exist_ok=True)
    (PACKAGE / name).write_text(text, encoding="utf-8")


def change(name, old, new):
    text = (PACKAGE / name).read_text(encoding="utf-8")
    assert text.count(old) == 1
    write(name, text.replace(old, new))


SITE = """
import sys
from assistant.storage.files import Files
from assistant.web.places import game_id
from assistant.web.site import Request, Site

site = Site(files := Files())
for path in sys.argv[2:]:
    game, _, view = path.partition("/")
    place = f"{game_id(files.current(game))}/" if game else ""
    print(site.respond(Request(site.host_path[1:] + place + view, language=site.language_for(sys.argv[1], []))).body)
"""
SNAP = {
    "snap/play.py": """
from assistant.journal.lines import body
from assistant.journal.snapshot import Format
from assistant.play import Play

class SnapPlay(Play):
    format = Format(
        "snap",
        replay=lambda lines: [line.text for line in body(lines, "snap")],
        set_up=lambda lines: [],
        play_on=lambda game, lines: [*game, *(line.text for line in lines)],
        is_set_up=lambda game, text: False,
        spell=lambda game, text: text,
    )

PLAY = SnapPlay
""",
    "snap/glance.py": """
from assistant.listing import Glance

glance = lambda lines: Glance(["Ann"], len(lines) - 1)
state = lambda seen: f"{seen.progress} snapped"
""",
    "cli/snap/commands.py": """
from assistant.cli.journal_commands import add_journal_commands
from assistant.cli.options import group
from assistant.snap.play import SnapPlay
from assistant.storage.files import Files

app = group("Snap")
add_journal_commands(app, SnapPlay, lambda play, change: None)

@app.command()
def new():
    SnapPlay.create(Files(), ["snap 1"]).play.add("Ann snaps")
""",
    "web/snap/pages.py": """
from assistant.snap.play import SnapPlay
from assistant.web import journal_pages
from assistant.web.visit import Page, Pages

views = journal_pages.VIEWS | {"": lambda visit: Page("snap/pile", {})}
PAGES = Pages(SnapPlay, None, None, journal_pages.TABS, views, journal_pages.ACTIONS)
""",
    "web/snap/templates/pile.html": """
{% extends "page.html" %}{% block main %}Pile of {{ game | length }}{% endblock %}
""",
}


def test_a_third_game_touches_the_list_and_its_own_folders(python, assistant):
    change("games.py", '"wizard")', '"wizard", "snap")')
    for name, text in SNAP.items():
        write(name, text)
    assistant("snap new")
    assert "2  Ann snaps" in assistant("snap log") and "Ann – 1 snapped" in assistant("games")
    pages = python("-c", SITE, "en", "/", "snap/", "snap/history")
    assert all(words in pages for words in ("New Snap game", "1 snapped", "Pile of 1", "Ann snaps"))
    assert "Ann snaps" in assistant("snap undo") and "1 game" in assistant("backup all.zip")


def test_a_bidding_variant_is_one_class_in_one_file(python, assistant):
    no_zero = """
class NoZero(Variant):
    key, name, meaning = "no-zero", "No zero", "Everyone bids."

    def objection(self, game, playing, seat):
        return Illegal("Nobody may bid 0.") if playing.announced[seat] == 0 else None

_IN_ORDER = (NoZero,"""
    change("wizard/rules/variants.py", "_IN_ORDER = (", no_zero)
    assert "Everyone bids." in assistant("wizard variants")
    assert "Ann bids next, and may not bid 0" in assistant("wizard new Ann Bob Cyd --variant no-zero")
    assert "Nobody may bid 0." in assistant("wizard bids 1 0 1", 1)
    pages = python("-c", SITE, "en", "wizard/", "/new-wizard")
    assert 'value="0" disabled' in pages and "No zero" in pages


def test_an_answering_rule_is_one_class_in_one_file(python, assistant):
    neighbour_last = """
class NeighbourLast(AnsweringRule):
    key, meaning = "neighbour-last", "The left neighbour answers last"

    def order(self, others):
        return others[1:] + others[:1]

RULES: dict[str, AnsweringRule] = {kind.key: kind() for kind in (NeighbourLast, """
    change(
        "cluedo/rules/answering.py", "RULES: dict[str, AnsweringRule] = {kind.key: kind() for kind in (", neighbour_last
    )
    assert "answers last." in assistant("cluedo new Ann Bob Cyd Dee --rule neighbour-last")
    assert "Cyd and Dee pass. Bob shows" in assistant("cluedo suggest Ann plum rope hall --refuter Bob")
    assert "answers last" in python("-c", SITE, "en", "/new-cluedo")


def test_a_third_language_is_a_catalogue(python, assistant):
    german = Catalog("de", fuzzy=False)
    german.add("{player} bids next.", "{player} sagt an.")
    german.add("Hidden bids", "Verdeckter Tipp")
    german.add("English", "Deutsch", context="this language's own name")
    german.add(".", ",", context="decimal mark")
    german.add("back", "zurück", context="typed at the prompt")
    (PACKAGE / "locale/de/LC_MESSAGES").mkdir(parents=True)
    (PACKAGE / "locale/de/LC_MESSAGES/assistant.mo").write_bytes(compiled(german))
    assert "Ann sagt an." in assistant("wizard new Ann Bob Cyd --lang de")
    assert "7,4" in assistant("wizard clairvoyance red5 blue7 --place 2 --turned-up green3 --lang de")
    assert "Verdeckter Tipp" in python(
        "-m", "assistant", "wizard", "variants", "--on", "verdeckter tipp", "--lang", "de"
    )
    assert "zurück" in python("-c", "from assistant.cli.prompt import BACK; print(BACK)")
    assert (
        'aria-label="DE – Deutsch"' in python("-c", SITE, "fr", "/")
        and 'lang="de"' in python("-c", SITE, "de", "/")[:60]
    )
