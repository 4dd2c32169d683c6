"""`assistant serve`: find this machine's addresses, open the socket, print the link, and run the site."""

import asyncio
import ipaddress
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import ifaddr
import segno
import uvicorn

from assistant.cli import qr_codes
from assistant.cli.output import console, say, warn
from assistant.journal.refusal import Refusal
from assistant.storage.files import Files
from assistant.web.links import revoke_all
from assistant.web.server import Server
from assistant.web.site import Site
from assistant.words.language import _

EVERY_INTERFACE = "0.0.0.0"


def serve(journal: Path | None, port: int, *, lan: bool, address: str | None, new_links: bool) -> None:
    files, lan = Files(), address != LOOPBACK and (lan or bool(address))
    if new_links:
        revoke_all(files)
        warn(_("Every earlier link has stopped working."))
    addresses = lan_addresses(address) if lan else [LOOPBACK]
    name = socket.gethostname().lower()
    hosts = {"localhost", LOOPBACK, *addresses, *([name, f"{name}.local"] if lan else [])}
    site = Site(files, str(journal.absolute()) if journal else None)
    import_module("numpy")  # Now, rather than while the table waits for the first advice.
    listener = _listen(EVERY_INTERFACE if lan else LOOPBACK, port)
    _say_links([f"http://{address}:{listener.getsockname()[1]}{site.host_path}" for address in addresses], lan=lan)
    if site.links.not_kept:
        warn(_("The links will end with this run, because {path} cannot be written.", path=site.links.not_kept.file))
    sys.stdout.flush()
    _run(Server(site, hosts), listener)


def _listen(interface: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((interface, port))
    except OSError as error:
        raise Refusal(
            "Cannot listen on port {port}: {reason}. Try --port 0.", port=port, reason=error.strerror
        ) from None
    # Accepted connections inherit this; without it each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _say_links(links: list[str], *, lan: bool) -> None:
    link, *others = links
    say(_("Your link. Whoever has it sees your cards:"))
    print(link)
    if lan:
        console().print(qr_codes.drawn(segno.make(link)), soft_wrap=True)
        if others:
            print(_("If a phone cannot open it, try one of these, or choose it with --address:"), *others, sep="\n")
        say(_("This is plain http: use it only on a home network that you trust."))
    else:
        say(_("Only this machine can open it. For phones, add --lan."))
    say(_("Ctrl-C stops the server; every entry is already saved."))


def _run(server: Server, listener: socket.socket) -> None:
    # Advice runs in a thread: short turns at the interpreter keep the other requests quick.
    sys.setswitchinterval(0.0005)
    config = uvicorn.Config(
        server.app,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        lifespan="off",
        timeout_graceful_shutdown=2,
    )
    # Windows's default loop closes the listening socket after one failed accept (CPython issue 93821).
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(uvicorn.Server(config).serve([listener]))


LOOPBACK = "127.0.0.1"
# Reserved for documentation, so only the default route leads there. Nothing is sent to it.
FAR_AWAY = "192.0.2.1"


def lan_addresses(chosen: str | None = None) -> list[str]:
    """This machine's private IPv4 addresses: the chosen one first, or else the likeliest home network."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    addresses = [address for address in map(ipaddress.IPv4Address, found) if not address.is_loopback]
    usable = [str(address) for address in addresses if not address.is_global and not address.is_link_local]
    if not usable:
        raise Refusal("This machine is on no home network. Connect it, or leave out --lan.")
    if chosen and chosen not in usable:
        raise Refusal(
            '"{address}" is none of this machine\'s addresses on a home network: {addresses}.',
            address=chosen[:80],
            addresses=usable,
        )
    first = chosen or default_route_address()
    # After that one: home routers favour 192.168.*, and containers 172.*.
    return sorted(usable, key=lambda a: (a != first, not a.startswith("192.168."), a.startswith("172.")))


def default_route_address() -> str | None:
    """Connecting a datagram socket sends nothing: the system only picks the address that it would send from."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((FAR_AWAY, 9))
        return str(probe.getsockname()[0])
    return None
