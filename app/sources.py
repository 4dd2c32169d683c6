"""Which Python files go into which pack. The site's is unpacked at the start, and the others when first needed."""

import shutil
from fnmatch import fnmatch
from pathlib import Path
from zipfile import ZipFile

PACKAGE = Path(__file__).parent.parent / "assistant"

PACKS = {
    "site": ["jinja2", "markupsafe", "constraint", "openskill"],
    "numpy": ["numpy"],
    "openpyxl": ["openpyxl", "et_xmlfile", "defusedxml"],
    "segno": ["segno"],
}
KINDS_KEPT = (
    "*.py",
    "*-emscripten.so",
    "assistant/*.html",
    "assistant/*.json",
    "assistant/*.mo",
    "assistant/*/base.css",
)
LEFT_OUT = (
    *("assistant/__main__.py", "assistant/cli/*", "assistant/web/server.py"),
    *("assistant/storage/files.py", "assistant/storage/disk.py"),
    *("numpy/*tests/*", "numpy/*_tests.*", "numpy/_core/_simd.*", "numpy/conftest.py", "numpy/testing/*"),
    "segno/cli.py",
    *("numpy/f2py/*", "numpy/fft/*", "numpy/polynomial/*", "numpy/_pyinstaller/*", "numpy/random/_examples/*"),
)
# Of the standard library: tools for programmers, and for what a browser cannot do.
NEVER_ON_A_PHONE = (
    *("_pyrepl", "bdb", "cProfile", "doctest", "pdb", "pickletools", "profile", "pstats", "pydoc", "trace", "unittest"),
    *("ftplib", "imaplib", "mailbox", "poplib", "smtplib", "socketserver", "wsgiref", "xmlrpc"),
    *("_pydatetime", "_pyio", "configparser", "dbm", "optparse", "plistlib", "sqlite3", "tarfile", "wave"),
)


def trim_the_standard_library(whole: Path, trimmed: Path) -> None:
    with ZipFile(whole) as source, ZipFile(trimmed, "w") as target:
        for member in source.infolist():
            if member.filename.partition("/")[0].removesuffix(".py") not in NEVER_ON_A_PHONE:
                target.writestr(member, source.read(member), compresslevel=9)


def gather_sources(libraries: Path, folder: Path) -> None:
    """Into a folder for each pack."""
    _copy(PACKAGE, folder / "site")
    for pack, packages in PACKS.items():
        for package in packages:
            _copy(libraries / package, folder / pack)


def _copy(package: Path, folder: Path) -> None:
    for path in package.rglob("*"):
        name = path.relative_to(package.parent).as_posix()
        if any(fnmatch(name, kind) for kind in KINDS_KEPT) and not any(fnmatch(name, part) for part in LEFT_OUT):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
