"""Who may import whom: data flows one way, and only a game's own folders know of it."""

import ast
import re
import subprocess
import sys
from fnmatch import fnmatch
from graphlib import TopologicalSorter

import pytest

from assistant.games import GAMES
from tests.support.catalogue import SOURCE

BASE = "games words.* journal.*"
CORE = f"{BASE} storage.interface storage.store storage.bin storage.late_stamps play outcome saved.* season.*"

# For a module, the first pattern that matches says what it may import. GAME is the game that the module belongs to.
MAY_IMPORT = {
    "games": "",
    "words.language": "",
    "journal.*": "games words.language journal.*",
    "words.*": BASE,
    "storage.*": f"{BASE} storage.*",
    "outcome": BASE,
    "play": CORE,
    "saved.imports": f"{CORE} storage.memory",
    "saved.*": CORE,
    "season.*": CORE,
    "GAME.rules.*": f"{BASE} GAME.rules.*",
    "GAME.notation.*": f"{BASE} GAME.rules.* GAME.notation.* GAME.words.entries wizard.words.game",
    "GAME.solve.*": f"{BASE} GAME.rules.* GAME.solve.*",
    "GAME.explain.*": f"{BASE} GAME.rules.* GAME.notation.kinds GAME.solve.* GAME.explain.* GAME.words.entries",
    "GAME.words.entries": f"{BASE} GAME.rules.*",
    "wizard.words.game": f"{BASE} GAME.rules.*",
    "GAME.reading.*": f"{BASE} GAME.rules.* GAME.solve.* GAME.explain.* GAME.reading.*",
    "GAME.advice.*": f"{BASE} GAME.rules.* GAME.solve.* GAME.explain.* GAME.reading.* GAME.advice.*",
    "GAME.records.*": f"{BASE} GAME.rules.* GAME.records.*",
    "GAME.sheets.*": f"{BASE} GAME.rules.* GAME.notation.* GAME.journal GAME.opening GAME.sheets.*",
    "GAME.*": f"{CORE} GAME.*",
    "web.phone": f"{CORE} storage.memory web.site",
    "web.transfers": f"{CORE} storage.memory web.*",
    "web.trials": f"{CORE} storage.memory",
    "web.links": f"{CORE} storage.memory",
    "web.GAME.*": f"{CORE} web.* GAME.*",
    "web.*": f"{CORE} web.*",
    "cli.*": f"{CORE} storage.files storage.disk cli.* web.* GAME.*",
    "__main__": "cli.main",
}
ONLY_IN = {
    "starlette": "web.server",
    "uvicorn": "cli.serve",
    "socket": "cli.serve",
    "threading": "web.server",
    "typer": "cli.*",
    "rich": "cli.*",
    "prompt_toolkit": "cli.prompt",
    "jinja2": "web.templating",
    "filelock": "storage.disk",
    "openskill": "wizard.records.ratings",
    "constraint": "cluedo.solve.*",
    "numpy": "cluedo.solve.* cluedo.reading.* cluedo.advice.*",
    "assistant.storage.store": "play",
}


def name_of(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts)


MODULES = {name_of(path): ast.parse(path.read_text(encoding="utf-8")) for path in SOURCE.rglob("*.py")}


def imported(node):
    """Inside functions too, and what is imported for types alone."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            whole = f"{node.module}.{alias.name}"
            yield whole if whole.removeprefix("assistant.") in MODULES else node.module
    else:
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


def ours(module):
    return {name.removeprefix("assistant.") for name in imported(MODULES[module]) if name.startswith("assistant.")}


def by_name(module):
    """What it may import with `import_module`, for any game."""
    calls = (node for node in ast.walk(MODULES[module]) if isinstance(node, ast.Call))
    named = "".join(ast.unparse(call) for call in calls if getattr(call.func, "id", "") == "import_module")
    patterns = re.findall(r"assistant\.([\w.{}]+)", named)
    return {re.sub("{.*}", game, pattern) for pattern in patterns for game in GAMES}


def game_of(module):
    return next((part for part in module.split(".")[:2] if part in GAMES), None)


def matches(module, patterns, game=None):
    return any(fnmatch(module, pattern.replace("GAME", game or "-")) for pattern in patterns.split())


def test_each_layer_imports_only_what_lies_below_it():
    for module in MODULES.keys() - {"__init__"}:
        game = game_of(module)
        allowed = next(allowed for pattern, allowed in MAY_IMPORT.items() if matches(module, pattern, game))
        for other in ours(module):
            assert matches(other, allowed, game) and game_of(other) in (None, game), f"{module} imports {other}"


def test_each_library_stays_in_its_place():
    for module, tree in MODULES.items():
        for name in imported(tree):
            place = ONLY_IN.get(name) or ONLY_IN.get(name.partition(".")[0]) or "*"
            assert matches(module, place), f"{module} imports {name}"


def test_there_is_no_import_cycle_not_even_for_types_or_by_name():
    def file_of(name):
        return name if name in MODULES else f"{name}.__init__"

    graph = {module: set(map(file_of, ours(module) | by_name(module))) for module in MODULES}
    assert "wizard.season" in graph["season.seasons"] and "cluedo.advice.adviser" in graph["cluedo.words.advice"]
    assert set(TopologicalSorter(graph).static_order()) == MODULES.keys()


@pytest.mark.parametrize("module", ["web.phone", "web.cluedo.pages", "web.wizard.pages", "cluedo.play", "wizard.play"])
def test_the_site_and_the_plays_load_without_a_server_or_numpy(module):
    heavy = "{'starlette', 'numpy', 'typer', 'openpyxl', 'openskill', 'filelock'}"
    check = f"import sys, assistant.{module}; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_no_test_imports_from_another():
    for path in (SOURCE.parent / "tests").rglob("*.py"):
        names = imported(ast.parse(path.read_text(encoding="utf-8")))
        assert all(name.startswith("tests.support") for name in names if name.startswith("tests")), path
