"""The site over HTTP: the checks that a network calls for, and nothing of any game."""

import asyncio
import secrets
import threading
from collections.abc import Collection
from contextlib import nullcontext

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from assistant.web import site

LARGEST_REQUEST = 16 * 1024
SECONDS_TO_SEND = 10
SECONDS_TO_SEND_A_FILE = 120
# By it a secret bid shows only in the browser that made it. It need last no longer than a game.
DEVICE_COOKIE = "device"
DEVICE_SECONDS = 7 * 24 * 3600

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:;"
    " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # Not "no-referrer", with which browsers would send "Origin: null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Server:
    """`app` is the ASGI application. It answers only to these names of the machine."""

    def __init__(self, served: site.Site, hosts: Collection[str]) -> None:
        self.site, self.hosts = served, hosts
        self.app = Starlette(routes=[Route("/{path:path}", self._serve, methods=["GET", "POST"])])
        self._acting = threading.Lock()

    async def _serve(self, request: Request) -> Response:
        accepted = request.headers.get("accept-language", "").split(",")
        language = self.site.language_for(request.cookies.get("lang"), accepted)
        device = request.cookies.get(DEVICE_COOKIE) or secrets.token_hex(16)
        try:
            _check_source(request, self.hosts)
            asked = await self._read(request, language, device)
            answer = await run_in_threadpool(self._respond, asked)
        except HTTPException as error:
            answer = site.turned_away(error.status_code, language)
        response = Response(answer.body, answer.status, {**HEADERS, **answer.headers}, answer.kind)
        if request.method == "POST":
            # Lax, since a seat's link is opened from a camera or a chat.
            response.set_cookie(DEVICE_COOKIE, device, max_age=DEVICE_SECONDS, httponly=True, samesite="lax")
        return response

    async def _read(self, request: Request, language: str, device: str) -> site.Request:
        path, posted = request.path_params["path"], request.method == "POST"
        fields, upload = request.scope["query_string"], b""
        if posted and (most := self.site.largest_upload(path)):
            upload = await _read_body(request, most, SECONDS_TO_SEND_A_FILE)
        elif posted:
            fields = await _read_body(request, LARGEST_REQUEST, SECONDS_TO_SEND)
        origin = f"http://{request.headers['host']}"
        return site.Request(path, fields.decode("latin-1"), posted, language, origin, upload, device)

    def _respond(self, request: site.Request) -> site.Response:
        """Views run side by side, so that advice keeps nobody waiting; actions one at a time."""
        with self._acting if request.posted else nullcontext():
            return self.site.respond(request)


def _check_source(request: Request, hosts: Collection[str]) -> None:
    """Refuse a name that is not ours (DNS rebinding), and a change asked for by another site."""
    host = request.headers.get("host", "").lower()
    name, _, port = host.partition(":")
    if name not in hosts or (port and not port.isdecimal()):
        raise HTTPException(400)
    unstated = f"http://{host}" if request.method in ("GET", "HEAD") else ""
    if request.headers.get("origin", unstated).lower() != f"http://{host}":
        raise HTTPException(403)


async def _read_body(request: Request, most: int, seconds: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise HTTPException(413)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408) from None
    return bytes(body)
