"""The static site, from what the build has made.

    index.html, service-worker.js, the manifest, the icons, licences.txt    always at these addresses
    RELEASE/      the scripts and the styles, in a folder named after their content
    runtime/      the large files, packed, each named after its content, so that an update keeps those that it can

No address but the first few ever changes its content, so no cache on the way can mix two releases.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

import deflate
from jinja2 import Template

from app.fetch import HERE, NODE_MODULES
from assistant.web.phone import MESSAGES
from assistant.web.templating import STATIC
from assistant.web.transfers import LARGEST_UPLOAD
from assistant.words.language import LANGUAGES, _, speaking

PYODIDE = NODE_MODULES / "pyodide"
QR = NODE_MODULES / "qr"
SHELL = HERE / "shell"
KINDS = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
LICENCES = "licences.txt"
"""It is there twice, and the copy that a phone keeps travels packed."""
NEEDED_TO_START = ("pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "snapshot", "memory", "site")
"""Of the large files. The others are fetched once Python runs."""

Files = dict[str, bytes]
"""By their path in the site."""


def packed(large: Files) -> Files:
    """As gzip, which browsers unpack. The standard library's is 2% larger."""
    return {name: bytes(deflate.gzip_compress(data, compresslevel=10)) for name, data in large.items()}


def site_files(runtime: Files, fixed: Files) -> Files:
    """`runtime` has the packed large files by name, and `fixed` those that keep their address."""
    # Not ".gz", which some hosts would unpack on the way.
    paths = {name: f"runtime/{Path(name).stem}-{_digest(data)[:12]}.bin" for name, data in runtime.items()}
    large = {name: _described(paths[name], runtime[name], name) | {"packed": True} for name in runtime}
    scripts = _scripts() | fixed | {"runtime.js": _runtime_module(large)}
    release = _digest(b"".join(name.encode() + data for name, data in sorted(scripts.items())))[:12]
    small = {f"{release}/{name}": data for name, data in (scripts | packed({LICENCES: fixed[LICENCES]})).items()}
    index = _index(release, json.loads(fixed["manifest.webmanifest"]))
    listed = [_described(path, data, path) | {"packed": path.endswith(LICENCES)} for path, data in small.items()]
    listed += large.values()
    worker = _service_worker({"index": index, "folder": release, "fixed": list(fixed), "files": listed})
    first_files = {"index.html": index.encode(), "service-worker.js": worker.encode()}
    return first_files | fixed | small | {paths[name]: data for name, data in runtime.items()}


def _scripts() -> Files:
    ours = [path for path in (*STATIC.iterdir(), *SHELL.iterdir()) if path.name not in ("app.js", "service-worker.js")]
    # As ".js", since some hosts do not know that ".mjs" is a script.
    theirs = {"pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes()}
    theirs["qr.js"] = (QR / "index.js").read_bytes()
    theirs["qr-decode.js"] = (QR / "decode.js").read_bytes().replace(b"'./index.js'", b"'./qr.js'")
    return {path.name: path.read_bytes() for path in ours if path.suffix in KINDS} | theirs


def _runtime_module(large: dict[str, dict[str, Any]]) -> bytes:
    lock = {"info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    runtime = {"files": large, "neededToStart": NEEDED_TO_START, "lock": lock, "largestUpload": LARGEST_UPLOAD}
    return f"export const RUNTIME = {json.dumps(runtime)};\n".encode()


def _index(release: str, manifest: dict[str, Any]) -> str:
    messages = {}
    for code in LANGUAGES:
        with speaking(code):
            messages[code] = {key: _(message) for key, message in MESSAGES.items()}
    template = Template((HERE / "index.html").read_text(encoding="utf-8"), autoescape=True)
    return str(template.render(release=release, manifest=manifest, messages=messages))


def _service_worker(release: dict[str, Any]) -> str:
    """As one plain script, since older Firefoxes run no module as a service worker."""
    downloads, worker = ((SHELL / name).read_text(encoding="utf-8") for name in ("downloads.js", "service-worker.js"))
    return "\n".join([f"const RELEASE = {json.dumps(release)};", downloads.replace("\nexport ", "\n"), worker])


def _described(path: str, data: bytes, name: str) -> dict[str, Any]:
    kind = KINDS.get(Path(name).suffix, "application/octet-stream")
    return {"path": path, "size": len(data), "sha256": _digest(data), "type": kind}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
