"""What `make` does before it installs anything."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.games import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")

AS_PYTHON_3_9 = f"""#!{sys.executable}
import sys
sys.version_info = (3, 9, 6)
exec(sys.argv[2]) if sys.argv[1] == "-c" else print("Python 3.9.6")
"""


@pytest.fixture(autouse=True)
def checkout(isolated):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, name)


def old_python(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(AS_PYTHON_3_9)
    path.chmod(0o755)
    return path.resolve()


def make(target, python):
    return subprocess.run(["make", target, f"PYTHON={python}"], capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("target", ["demo", "test"])
def test_an_old_python_is_refused_before_anything_is_made(target):
    made = make(target, old_python(Path("old/python3")))
    assert made.returncode and not Path(".venv").exists()
    assert all(words in made.stdout for words in ("3.11 or later", "Python 3.9.6", "python.org/downloads"))


@pytest.mark.slow
def test_an_environment_that_an_old_python_left_is_replaced_and_a_sound_one_is_kept():
    old_python(Path(".venv/bin/python"))
    assert make("environment", sys.executable).returncode == 0
    assert Path(".venv/bin/python").resolve() == Path(sys.executable).resolve()
    Path(".venv/mine").touch()
    assert make("environment", old_python(Path("old/python3"))).returncode == 0
    assert Path(".venv/mine").exists()


@pytest.mark.slow
def test_an_environment_without_pip_is_completed():
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", ".venv"], check=True)
    Path(".venv/mine").touch()
    assert make("environment", sys.executable).returncode == 0
    assert Path(".venv/mine").exists() and Path(".venv/bin/pip").exists()
