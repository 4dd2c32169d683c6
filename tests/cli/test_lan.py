"""What `serve --lan` prints. The interfaces are made up and nothing is served; the socket is opened on loopback."""

import asyncio
import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pyte
import pytest
import segno

from assistant.cli import serve

VIRTUAL_BOX, WI_FI = "192.168.56.1", "10.0.0.7"


@pytest.fixture
def loops(monkeypatch):
    """The event loops that the server would have run in."""
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", ("::1", 0, 0), VIRTUAL_BOX, WI_FI)]
    used = []

    async def pretend_to_serve(self, sockets):
        sockets[0].close()
        used.append(asyncio.get_running_loop())

    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(serve, "default_route_address", lambda: WI_FI)
    monkeypatch.setattr(serve, "EVERY_INTERFACE", "127.0.0.1")
    monkeypatch.setattr(serve.sys, "setswitchinterval", lambda seconds: None)
    monkeypatch.setattr(serve.uvicorn.Server, "serve", pretend_to_serve)
    return used


def hosts(said):
    return [urlsplit(line).hostname for line in said.out.splitlines() if line.startswith("http")]


def test_the_default_route_comes_first_unless_another_address_is_chosen(run, loops, monkeypatch):
    said = run("assistant serve --lan --port 0")
    assert re.fullmatch(r"http://10\.0\.0\.7:\d+/[0-9a-f]{32}/", said.out.splitlines()[1])
    assert hosts(said) == [WI_FI, VIRTUAL_BOX, "172.17.0.1"] and "█" in said.out and "plain http" in said.out
    assert hosts(run("assistant serve --address 172.17.0.1 --port 0"))[0] == "172.17.0.1"
    assert WI_FI in run("assistant serve --address 192.168.9.9 --port 0", 1).err
    assert hosts(run("assistant serve --port 0")) == ["127.0.0.1"]
    monkeypatch.setattr(serve, "default_route_address", lambda: None)
    assert hosts(run("assistant serve --lan --port 0"))[0] == VIRTUAL_BOX


def test_the_system_is_asked_for_the_route(monkeypatch):
    monkeypatch.setattr(serve, "FAR_AWAY", "127.0.0.1")
    assert serve.default_route_address() == "127.0.0.1"


def test_the_server_does_not_run_in_the_systems_default_loop(run, loops, monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("the default loop"))
    run("assistant serve --port 0")
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_the_qr_code_brings_its_own_colours(run, loops, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    said, screen = run("assistant serve --lan --port 0").out, pyte.Screen(80, 50)
    pyte.Stream(screen).feed(said.replace("\n", "\r\n"))
    code = list(segno.make(said.splitlines()[1]).matrix_iter(border=2))
    for y, row in enumerate(code):
        for x, dark in enumerate(row):
            cell = screen.buffer[2 + y // 2][x]
            colour = cell.fg if cell.data in ("█", "▄" if y % 2 else "▀") else cell.bg
            assert colour == ("000000" if dark else "ffffff")
