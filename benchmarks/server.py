"""The real server, started as a user starts it, for the benchmarks and the tests. Loopback only."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import httpx


@contextmanager
def serving(*options: str, environment: Mapping[str, str] = {}) -> Iterator[str]:
    """The host's link."""
    command = [sys.executable, "-m", "assistant", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ | environment) as server:
        try:
            yield next(line.strip() for line in server.stdout if line.startswith("http://"))
        finally:
            server.terminate()


def client(link: str) -> httpx.Client:
    origin = re.match("http://[^/]+", link)[0]
    return httpx.Client(base_url=link, headers={"Origin": origin}, trust_env=False, timeout=60)


def version(page: str) -> str:
    return re.search('data-version="([^"]*)"', page)[1]


def guest_links(host: httpx.Client) -> list[str]:
    """The scoreboard's, then each seat's."""
    return re.findall('href="(http://[^"]+)"', host.get("share").text)
