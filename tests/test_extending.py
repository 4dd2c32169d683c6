"""A game, a kind of entry, a view, a variant, a house rule and a language, each added to a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages import Catalog

from tests.support.catalogue import SOURCE, compiled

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
from assistant.web.visit import game_id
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
    "snap/summary.py": """
from assistant.saved.remembered import Summary

summary = lambda lines: Summary(["Ann"], len(lines) - 1)
state = lambda seen: f"{seen.progress} snapped"
""",
    "cli/snap/commands.py": """
from assistant.cli.journal_commands import add_journal_commands
from assistant.cli.options import group
from assistant.snap.play import SnapPlay
from assistant.storage.files import Files

app = group("Snap")
add_journal_commands(app, SnapPlay)

@app.command()
def new():
    SnapPlay.create(Files(), ["snap 1"]).play.add("Ann snaps")
""",
    "web/snap/pages.py": """
from assistant.snap.play import SnapPlay
from assistant.web import journal_pages
from assistant.web.visit import Page, Pages

views = journal_pages.VIEWS | {"": lambda visit: Page("snap/pile", {})}
PAGES = Pages(SnapPlay, None, None, journal_pages.TABS, views, journal_pages.ACTIONS, {}, None, None)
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


PEEKS = """
@dataclass(frozen=True)
class Peek(_Written):
    cards: tuple[Card, ...]

Entry = Peek | """
PEEKS_RECORD = """
class Peeks(CluedoKind[Peek]):
    keywords = (Word("typed in a Cluedo entry", "peek"),)

    def read(self, said: Statement, reader: Reader) -> Peek:
        return Peek(reader.cards(said.rest))

    def write(self, entry: Peek, pen: Pen) -> str:
        return f"peek {pen.keys(entry.cards)}"

    def say(self, entry: Peek, game: Game) -> str:
        return f"A peek into the envelope: {labels(entry.cards)}."

class Ends("""
PEEKS_FACTS = """case Peek(cards):
            yield from (Fact(ENVELOPE, "one", (card,), line) for card in cards)
        case Stands() | """


def test_a_kind_of_entry_is_its_record_its_facts_and_its_form_and_mypy_names_them(python, assistant):
    change("cluedo/rules/entries.py", "\nEntry = ", PEEKS)
    only_our_code = ["--no-site-packages", "--ignore-missing-imports", "--config-file", ""]
    faults = python("-m", "mypy", *only_our_code, str(PACKAGE / "web/cluedo/pages.py"), status=1).splitlines()
    named = {Path(fault.partition(":")[0]) for fault in faults if '"Peek"' in fault or "Missing return" in fault}
    places = ("cluedo/notation/kinds.py", "cluedo/rules/entries.py", "web/cluedo/pages.py")
    assert named == {PACKAGE / place for place in places}

    change("cluedo/rules/entries.py", "case Stands() | ", PEEKS_FACTS)
    change("cluedo/notation/kinds.py", "\nclass Ends(", PEEKS_RECORD)
    change("cluedo/notation/kinds.py", "    Note,\n", "    Note,\n    Peek,\n")
    change("cluedo/notation/kinds.py", "case End():", "case Peek():\n            return Peeks()\n        case End():")
    assistant("cluedo new Ann Bob Cyd")
    assert "The envelope has Rope." in assistant("cluedo note peek rop")
    assert "peek rope" in assistant("cluedo log")
    assert "A peek into the envelope: Rope." in python("-c", SITE, "en", "cluedo/history")


ZEROS = """
from assistant.words.report import Report, Table

class Zeros(dict):
    def to_json(self):
        return self

VIEWS["zeros"] = View(
    "Bids of none",
    "Count the bids of 0.",
    lambda play: Zeros({p: sum(r.bids[s] == 0 for r in play.game.rounds) for s, p in enumerate(play.game.players)}),
    lambda zeros: Report("Zeros", [Table(["Who", "Often"], [[p, f"{n}×"] for p, n in zeros.items()])]),
    file_label="The zeros",
)
"""


def test_a_view_that_only_informs_is_one_record_for_every_front_end(python, assistant):
    write("wizard/views.py", (PACKAGE / "wizard/views.py").read_text(encoding="utf-8") + ZEROS)
    Path("g").write_text("wizard 1\nplayers Ann, Bob, Cyd\nbids 1, 0, 1\ntricks 1, 0, 0\n")
    assistant("games g")
    assert "Bob 1×" in " ".join(assistant("wizard zeros").split())
    assert assistant("wizard zeros --json --html zeros.html").startswith('{"Ann": 0, "Bob": 1, "Cyd": 0}')
    assert "1×" in Path("zeros.html").read_text(encoding="utf-8")
    assert 'href="zeros">Bids of none' in python("-c", SITE, "en", "wizard/more")
    assert all("Often" in python("-c", SITE, "en", view) for view in ("wizard/zeros", "wizard/zeros-file"))


def test_a_bidding_variant_is_one_class_in_one_file(python, assistant):
    no_zero = """
class NoZero(Variant):
    key, name, meaning = "no-zero", "No zero", "Everyone bids."

    def objection(self, bid):
        return Illegal("Nobody may bid 0.") if bid.tricks == 0 else None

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


def test_another_language_is_a_catalogue(python, assistant):
    italian = Catalog("it", fuzzy=False)
    italian.add("{player} bids next.", "{player} dichiara.")
    italian.add("Hidden bids", "Puntate nascoste")
    italian.add("English", "Italiano", context="this language's own name")
    italian.add(".", ",", context="decimal mark")
    italian.add("back", "indietro", context="typed at the prompt")
    (PACKAGE / "locale/it/LC_MESSAGES").mkdir(parents=True)
    (PACKAGE / "locale/it/LC_MESSAGES/assistant.mo").write_bytes(compiled(italian))
    assert "Ann dichiara." in assistant("wizard new Ann Bob Cyd --lang it")
    assert "7,4" in assistant("wizard clairvoyance red5 blue7 --place 2 --turned-up green3 --lang it")
    assert "Puntate nascoste" in python(
        "-m", "assistant", "wizard", "variants", "--on", "puntate nascoste", "--lang", "it"
    )
    assert "indietro" in python("-c", "from assistant.cli.prompt import BACK; print(BACK.spellings())")
    assert (
        'aria-label="IT – Italiano"' in python("-c", SITE, "fr", "/")
        and 'lang="it"' in python("-c", SITE, "it", "/")[:60]
    )
