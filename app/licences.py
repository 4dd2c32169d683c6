"""The notices of everything that the app carries and we did not write."""

import json
from importlib.metadata import distributions
from pathlib import Path

from app.card_icons import CREDIT
from app.fetch import NODE_MODULES

PYODIDE = """\
Pyodide {version}, unchanged, under the Mozilla Public License 2.0. Copyright the Pyodide contributors and Mozilla.
Its source is at https://github.com/pyodide/pyodide/tree/{version}"""

PYTHON = """\
Python {version}, which is part of Pyodide, without some of its standard modules.
Copyright (c) 2001 Python Software Foundation. All Rights Reserved.
Copyright (c) 2000 BeOpen.com. Copyright (c) 1995-2001 Corporation for National Research Initiatives.
Copyright (c) 1991-1995 Stichting Mathematisch Centrum, Amsterdam.
The notices of the software that Python incorporates are at https://docs.python.org/3/license.html"""

EMSCRIPTEN = """\
The runtime of Emscripten, which is part of Pyodide, and its C library musl, both under the MIT License.
Copyright the Emscripten authors. Copyright Rich Felker and the musl contributors."""


def notices(libraries: Path) -> str:
    python = json.loads((NODE_MODULES / "pyodide" / "pyodide-lock.json").read_bytes())["info"]["python"]
    # Pyodide's package on npm holds no licence file, so its texts are the standard ones.
    sections = [
        [PYODIDE.format(version=_version("pyodide")), _standard_text("MPL-2.0")],
        [PYTHON.format(version=python), _standard_text("Python-2.0.1")],
        [EMSCRIPTEN, _standard_text("MIT")],
        [f"qr {_version('qr')}", (NODE_MODULES / "qr" / "LICENSE-MIT").read_text(encoding="utf-8")],
        [CREDIT, _standard_text("CC-BY-3.0")],
    ]
    for library in sorted(distributions(path=[str(libraries)]), key=lambda library: library.name.lower()):
        files = [file for file in library.files or () if _is_a_notice(file.parts)]
        assert files, f"{library.name} has no licence file"
        sections.append([f"{library.name} {library.version}", *(file.read_text() for file in files)])
    return f"\n\n{'=' * 80}\n\n".join(["This app includes the following software.", *map("\n\n".join, sections)])


def _version(package: str) -> str:
    return str(json.loads((NODE_MODULES / package / "package.json").read_bytes())["version"])


def _is_a_notice(parts: tuple[str, ...]) -> bool:
    return parts[0].endswith(".dist-info") and parts[1].lower().startswith(("licen", "copying", "authors"))


def _standard_text(licence: str) -> str:
    return str(
        json.loads((NODE_MODULES / "spdx-license-list" / "licenses" / f"{licence}.json").read_bytes())["licenseText"]
    )
