"""`make app`: write the app to build/app/."""

import shutil
import tempfile
from pathlib import Path

from app.fetch import HERE, fetch_libraries, fetch_node_modules, program, run
from app.layout import PYODIDE, Files, packed, site_files
from app.licences import notices
from app.sources import gather_sources, trim_the_standard_library
from assistant.web.templating import STATIC

BUILD = HERE.parent / "build"


def make_parts() -> tuple[Files, Files]:
    """The large files, packed; and the files that keep their address."""
    libraries, node = BUILD / "app-libraries", program("node")
    fetch_node_modules()
    fetch_libraries(libraries)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        gather_sources(libraries, work / "sources")
        for part in ("made", "icons"):
            (work / part).mkdir()
        run([node, "prepare.js", work])
        imported = {path.partition(".zip/")[2] for path in (work / "imported.txt").read_text("utf-8").splitlines()}
        trim_the_standard_library(PYODIDE / "python_stdlib.zip", work / "made" / "python_stdlib.zip", imported)
        run([node, "icons.js", STATIC / "icon.svg", work / "icons"])
        large = _read([*(work / "made").iterdir(), PYODIDE / "pyodide.asm.wasm"])
        large["pyodide.asm.js"] = (PYODIDE / "pyodide.asm.mjs").read_bytes()
        fixed = _read([*(work / "icons").iterdir(), HERE / "manifest.webmanifest"])
    # With a byte-order mark, since a host may not say how a text file is encoded.
    return packed(large), fixed | {"licences.txt": notices(libraries).encode("utf-8-sig")}


def _read(paths: list[Path]) -> Files:
    return {path.name: path.read_bytes() for path in sorted(paths)}


def main() -> None:
    files, folder = site_files(*make_parts()), BUILD / "app"
    shutil.rmtree(folder, ignore_errors=True)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    print(f"Wrote {folder}: {sum(map(len, files.values())) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
