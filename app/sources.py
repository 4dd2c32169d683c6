"""Which Python files go into which pack. The site's is unpacked at the start, and the others when first needed."""

import shutil
from collections.abc import Collection
from fnmatch import fnmatch
from pathlib import Path
from zipfile import ZipFile

PACKAGE = Path(__file__).parent.parent / "assistant"

PACKS = {
    "site": ["jinja2", "markupsafe", "constraint", "openskill", "defusedxml"],
    "numpy": ["numpy"],
    "openpyxl": ["openpyxl", "et_xmlfile"],
    **{library: [library] for library in ("chardet", "segno", "xlrd")},
}
KINDS_KEPT = (
    "*.py",
    "*-emscripten.so",
    "chardet/*.bin",
    "assistant/*.html",
    "assistant/*.json",
    "assistant/*.mo",
    "assistant/*/base.css",
)
LEFT_OUT = (
    *("assistant/__main__.py", "assistant/cli/*", "assistant/web/server.py"),
    *("assistant/storage/files.py", "assistant/storage/disk.py"),
    *("numpy/*tests/*", "numpy/*_tests.*", "numpy/_core/_simd.*", "numpy/conftest.py", "numpy/testing/*"),
    *("segno/cli.py", "chardet/cli.py", "chardet/evaluation.py"),
    *("numpy/f2py/*", "numpy/fft/*", "numpy/polynomial/*", "numpy/_pyinstaller/*", "numpy/random/_examples/*"),
)
# Of the standard library: tools for programmers, and for what a browser cannot do.
NEVER_ON_A_PHONE = (
    *("_pyrepl", "bdb", "cProfile", "doctest", "pdb", "pickletools", "profile", "pstats", "pydoc", "trace", "unittest"),
    *("ftplib", "imaplib", "mailbox", "poplib", "smtplib", "socketserver", "wsgiref", "xmlrpc"),
    *("_pydatetime", "_pyio", "configparser", "dbm", "optparse", "plistlib", "sqlite3", "tarfile", "wave"),
    *("email", "http", "multiprocessing", "tomllib", "zoneinfo"),
)
# Of some hundred, those that a zip, a sheet or an old workbook may be in.
ENCODINGS_KEPT = ("utf*", "ascii*", "latin_1*", "charmap*", "*escape*", "cp125*", "cp437*", "cp850*", "mac_roman*")


def trim_the_standard_library(whole: Path, trimmed: Path, in_the_snapshot: Collection[str]) -> None:
    """A module that is in the snapshot is never read again, except that defusedxml imports ElementTree anew."""
    needless = set(in_the_snapshot) - {"xml/etree/ElementTree.py"}
    with ZipFile(whole) as source, ZipFile(trimmed, "w") as target:
        for member in source.infolist():
            is_wanted = member.filename.partition("/")[0].removesuffix(".py") not in NEVER_ON_A_PHONE
            if member.filename.startswith("encodings/") and not member.is_dir():
                is_wanted = any(fnmatch(member.filename, f"encodings/{name}") for name in ENCODINGS_KEPT)
            if is_wanted and member.filename not in needless:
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
