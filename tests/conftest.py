import gc
import io
import json
import os
import shlex
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from assistant.cli.main import main
from tests.support.games import ROOT

pytest_plugins = ["tests.support.hosts"]


settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# As the commands do: the solvers make many lasting objects.
gc.set_threshold(100_000)
# Or each of the programs that the tests start would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test has its own folder, its own data folder, and a plain English terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ASSISTANT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def flat(self):
        """The output, whatever its wrapping."""
        return " ".join(self.out.split())


@pytest.fixture
def run(capsys):
    """Run a command line, and check its exit status."""

    def run(command, status=0):
        words = shlex.split(command) if isinstance(command, str) else [str(word) for word in command]
        result = Result(main(words[1:], words[0]), *capsys.readouterr())
        assert result.status == status, result
        return result

    return run


@pytest.fixture
def pipe(run, monkeypatch):
    """Run a prompt on these typed lines."""

    def pipe(command, lines):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        return run(command)

    return pipe


@pytest.fixture
def cases():
    folder = ROOT.parent / "shared" / "cases"
    if not folder.is_dir():
        pytest.skip("the folder of other people's games, ../shared/cases, is absent")
    return folder
