"""Bring each language's catalogue up to date with the source, and compile it: `make messages`.

`python -m tests.support.catalogue it` starts a new one.
"""

import io
import sys
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

SOURCE = Path(__file__).parents[2] / "assistant"

SENTENCES = {"ngettext": (1, 2)} | dict.fromkeys(
    ["_", "N_", "Refusal", "Unreadable", "Ambiguous", "Unsure", "Illegal", "Taken", "fault"]
)
WITH_CONTEXT = dict.fromkeys(["convention", "Word"], ((1, "c"), 2))


def messages():
    catalog = Catalog()
    methods, options = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")], {"**.html": {"silent": "false"}}
    for _, _, message, _, context in extract.extract_from_dir(SOURCE, methods, options, SENTENCES | WITH_CONTEXT):
        catalog.add(message, context=context)
    return catalog


def languages():
    return sorted(path.name for path in (SOURCE / "locale").iterdir())


def po_file(code):
    return SOURCE / "locale" / code / "LC_MESSAGES" / "assistant.po"


def read(code):
    with po_file(code).open("rb") as file:
        return pofile.read_po(file, code)


def compiled(catalog):
    data = io.BytesIO()
    mofile.write_mo(data, catalog)
    return data.getvalue()


def update(code):
    path = po_file(code)
    catalog = read(code) if path.exists() else Catalog(code, project="cluedo-wizard-assistant", fuzzy=False)
    catalog.update(messages(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=120, no_location=True, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(code)))
    left = sum(not all(message.string if message.pluralizable else [message.string]) for message in catalog)
    print(f"{code}: {left} left to translate")


if __name__ == "__main__":
    for code in sys.argv[1:] or languages():
        update(code)
