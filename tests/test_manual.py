"""The examples of the README, the docs and examples/ all run."""

import doctest
import re
import shlex
import shutil

import pytest

from assistant import cluedo, wizard
from tests.support.catalogue import read
from tests.support.games import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(kind):
    found = [(page, re.findall(f"(?s)```{kind}\n(.*?)```", page.read_text(encoding="utf-8"))) for page in PAGES]
    return [pytest.param(block, id=f"{page.stem}-{n}") for page, own in found for n, block in enumerate(own)]


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_what_the_manual_shows(run, block):
    shutil.copytree(ROOT / "examples", "examples")
    for example in re.split(r"(?m)^\$ ", block)[1:]:
        command, *shown = example.splitlines()
        result = run(shlex.split(command, comments=True), status=int(command.endswith("# refused")))
        printed = iter(line.rstrip() for line in (result.out + result.err).splitlines())
        assert all(line in printed for line in shown if line != "..."), result.out + result.err


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_examples(block):
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "manual", None, 0))
    assert results.attempted and not results.failed


@pytest.mark.parametrize("block", blocks("text"))
def test_file_examples_are_read(run, block, tmp_path):
    (tmp_path / "file").write_text(block, encoding="utf-8")
    commands = {"cluedo": "cluedo sheet -g file", "wizard": "wizard scores -g file", "suspects": "cluedo editions file"}
    commands["tournament"] = "wizard tournament tables -g file"
    assert run(commands[block.split()[0]]).out


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.is_file() and (not anchor or anchor in anchors_of(target)), (page, path, anchor)


@pytest.mark.parametrize("name", ["first-cluedo", "first-wizard"])
def test_a_first_evening_names_only_buttons_that_exist(name):
    text = " ".join((ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8").split())
    labels = {re.sub("Cluedo|Wizard", "{game}", label) for label in re.findall(r"\*\*(.+?)\*\*", text)}
    assert labels and labels <= {message.id for message in read("fr")}


def test_the_example_games():
    def text(name):
        return (ROOT / "examples" / name).read_text(encoding="utf-8")

    evening = cluedo.review(cluedo.load(text("evening.cluedo")))
    assert [card.key for card in evening.final.solution] == ["white", "candlestick", "lounge"]
    assert (evening.solved_at, evening.hindsight.false_answers) == (24, [])
    assert cluedo.load(text("playing-cards.cluedo")).winner == "Zoé"
    assert wizard.load(text("saturday.wizard")).totals == (340, 180, 300, 300)
