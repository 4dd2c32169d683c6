import ast
import os
import re
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

from assistant.words.language import _, speaking
from tests.support.catalogue import SENTENCES, SOURCE, compiled, languages, messages, po_file, read
from tests.support.games import CLASSIC, unstamped


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("code", languages())
def test_every_message_is_translated_with_the_same_fields(code):
    catalog = read(code)
    assert {(m.context, m.id) for m in messages()} == {(m.context, m.id) for m in catalog}, "run: make messages"
    for message in filter(lambda message: message.id, catalog):
        pairs = zip(message.id, message.string, strict=True) if message.pluralizable else [(message.id, message.string)]
        for english, translated in pairs:
            assert translated and not message.fuzzy and fields(translated) == fields(english), english
    assert po_file(code).with_suffix(".mo").read_bytes() == compiled(catalog), "run: make messages"


def test_no_french_line_can_start_with_its_punctuation():
    """Words to type, which have a context, and samples of short turns keep their plain spaces."""
    for message in filter(lambda message: message.id and not message.context, read("fr")):
        for text in message.string if message.pluralizable else [message.string]:
            assert re.match(r"\w: ", text) or not re.search(r"« |\S [:;?!»](\s|$)", text), text


def test_no_message_hides_from_the_catalogue():
    """Extraction misses calls inside f-strings, and sentences that are printed without `_`."""
    known = {message.id[0] if message.pluralizable else message.id for message in read("fr")}
    for path in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
                helps = [keyword.value for keyword in call.keywords if keyword.arg == "help"]
                spoken = call.args if name in ("say", "warn", "show", "print", "BadParameter", "add_note") else []
                assert not any(isinstance(text, ast.Constant) and text.value for text in [*helps, *spoken]), path
                if name in SENTENCES and isinstance(call.args[0], ast.Constant):
                    assert call.args[0].value in known, path


def test_only_the_terminal_names_a_command_or_a_flag():
    """Elsewhere a refusal carries remedies, since a phone has neither."""
    commands = re.compile(r'--[a-z]|"(log|edit|drop|undo|(assistant|cluedo|wizard) [a-z]+)\b')
    for path in SOURCE.rglob("*.py"):
        if "cli" not in path.relative_to(SOURCE).parts:
            for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(call, ast.Call) and call.args and isinstance(text := call.args[0], ast.Constant):
                    assert not commands.search(str(text.value)), path


def test_journals_and_json_do_not_depend_on_the_language(run):
    for code in ("en", "de", "fr"):
        run(f"cluedo --lang {code} new Ann Bob Cyd --me Ann --edition modern -g {code}")
        said = run(f"cluedo suggest Ann violet corde entrée --refuter Cyd --shown rope -g {code} --lang={code}").out
    assert "Bob passe. Cyd montre Corde." in said
    assert len({unstamped(Path(code).read_text("utf-8")) for code in ("en", "de", "fr")}) == 1
    for command in ("sheet", "advise", "review", "why rope"):
        assert run(f"cluedo {command} --json -g en").json == run(f"cluedo {command} --json -g en --lang fr").json


def started(arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))}
    command = [sys.executable, "-m", "assistant", *arguments.split()]
    return subprocess.run(command, env=environment | variables, capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("variables", "french"),
    [({"LANG": "fr_FR.UTF-8"}, True), ({"LANGUAGE": "it:fr"}, True), ({"LANG": "fr_FR", "LC_ALL": "en_GB"}, False)],
)
def test_the_locale_chooses_the_language_of_the_help_too(variables, french):
    assert (b"Noter une accusation" in started("cluedo --help", **variables)) == french


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_plain_terminal_gets_plain_letters(encoding):
    Path("g").write_text("cluedo 1\nedition playing-cards\nplayers Zoé, 李, Cyd\nCyd has QH\n", encoding="utf-8")
    sheet = started("cluedo sheet -g g --lang fr", PYTHONIOENCODING=encoding).decode(encoding)
    assert "HDame Mlle Rose" in sheet and " Y" in sheet
    assert "\\u674e" in started("cluedo sheet -g g --json", PYTHONIOENCODING=encoding).decode("ascii")


@pytest.mark.parametrize("name", ["[red]", "<b>", "=1+1", "O'Neil", "李", "[/x]", "{n}", "\\", "%s"])
def test_names_come_out_unchanged(run, name):
    Path("c").write_text(CLASSIC.replace("Bob", name), encoding="utf-8")
    run(["wizard", "new", name, "Ann", "Cyd"])
    for command in (
        ["cluedo", "suggest", name, "plum", "pipe", "hall", "--refuter", "Cyd", "-g", "c"],
        *(["cluedo", view, "-g", "c"] for view in ("sheet", "log")),
        ["cluedo", "review", "--details", "-g", "c"],
        ["cluedo", "why", "rope", "--owner", name, "-g", "c"],
        *(f"wizard {line}" for line in ("bids 1 0 0", "tricks 1 0 0", "scores", "review", "stats", "share")),
        "assistant games",
    ):
        assert name in run(command).out
    assert name in run(["wizard", "bid", name, "9"], 1).err


def test_control_codes_in_a_file_never_reach_the_terminal(run):
    Path("g").write_text(CLASSIC + "# \x1b[2J\nBob has \x1b]0;x\x07\n")
    result = run("cluedo log -g g")
    assert "\x1b" not in result.out + result.err and "\x07" not in result.out + result.err


@pytest.mark.parametrize(("player", "french"), [("Bob", "de Bob"), ("Ann", "d'Ann"), ("élodie", "d'élodie")])
def test_french_elides_before_a_vowel(player, french):
    with speaking("fr"):
        assert _("{player}'s bid", player=player) == f"Annonce {french}"
