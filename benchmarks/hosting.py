"""A static host for the built app, under a sub-path, for the benchmarks and the tests. Loopback only."""

import mimetypes
import shutil
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BUILT = Path(__file__).parent.parent / "build" / "app"
SUB_PATH = "/some/where/"
HEADLESS_SHELL = "chromium-headless-shell"
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", HEADLESS_SHELL)
    return next(filter(None, map(shutil.which, names)), None)


def files_in(folder: Path) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Host:
    """`files` may be replaced at any time. `sends` gives what of a file goes out before the connection breaks."""

    def __init__(self, files: dict[str, bytes], *, cached: bool = False) -> None:
        self.files, self.asked, self.cached = files, list[str](), cached
        self.sends: Callable[[str, bytes], bytes] = lambda name, data: data
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self._server.handle_error = lambda request, address: None  # Browsers hang up whenever they like.
        self.link = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self) -> None:
        """From now on there is no network."""
        self._server.shutdown()
        self._server.server_close()

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                name = self.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html"
                host.asked.append(name)
                if (data := host.files.get(name)) is None:
                    self.send_error(404)
                    return
                self.send_response(200)
                self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
                self.send_header("Content-Length", str(len(data)))
                if host.cached:
                    self.send_header("Cache-Control", "max-age=86400")
                self.end_headers()
                self.wfile.write(host.sends(name, data))

            def log_message(self, *arguments: object) -> None:
                pass

        return Handler
