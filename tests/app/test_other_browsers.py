"""The app in Firefox and WebKit, where they are installed. other_browsers.html plays, and reports what it saw."""

import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import unquote

import pytest

from benchmarks.hosting import Host

PLAYER = Path(__file__).with_name("other_browsers.html")
PATIENCE_SECONDS = 300


def firefox(profile):
    if not (found := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("no Firefox on the PATH; install it, as with: apt install firefox-esr")
    # Without names to look up, it can reach only the test's own host.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);')
    return [found, "--headless", "--no-remote", "--profile", str(profile)]


def webkit(profile):
    if not (found := list(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))) or not shutil.which("xvfb-run"):
        pytest.skip("no WebKit with a virtual screen; install them, as with: apt install webkit2gtk-driver xvfb xauth")
    return ["xvfb-run", "--auto-servernum", str(found[0])]


def reports_of(host):
    parts = [name.split("/") for name in host.asked if name.startswith("report/")]
    return {what: " ".join(unquote(text).split()) for _, what, text in parts}


def wait_for_the_end(host):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while "end" not in reports_of(host):
        assert time.monotonic() < deadline, host.asked
        time.sleep(0.05)


@pytest.mark.skipif(os.name != "posix", reason="the browser is ended by its process group")
@pytest.mark.parametrize("browser_command", [firefox, webkit])
def test_both_games_are_played_once_the_host_has_no_file_left(browser_command, built_app, run, tmp_path):
    (profile := tmp_path / "profile").mkdir()
    command = browser_command(profile)
    run("wizard new Dee Eve Fay")
    run("wizard bids 1 0 0")
    run("wizard tricks 1 0 0")
    run("wizard export sheet.xlsx")
    own_files = {"play.html": PLAYER.read_bytes(), "sheet.xlsx": Path("sheet.xlsx").read_bytes()}
    host = Host(built_app | own_files)

    def sends(name, data):
        if name == "installed":
            host.files = own_files
        return data

    host.files["installed"], host.sends = b"", sends
    environment = {"PATH": os.environ["PATH"], "HOME": str(profile), "LANG": "C.UTF-8"}
    with subprocess.Popen([*command, host.link + "play.html"], env=environment, start_new_session=True) as browser:
        try:
            wait_for_the_end(host)
        finally:
            os.killpg(browser.pid, signal.SIGTERM)
            host.stop()

    seen = reports_of(host)
    assert not seen["end"], seen["end"]
    assert host.files == own_files
    assert re.search("Ann 20 .*Bob 20 .*Zoé [-−]10", seen["wizard"])
    assert "Ask: " in seen["advice"]
    assert "Solved, if every answer was right: Professor Plum, Lead Pipe, Study" in seen["cluedo"]
    assert "Dee 30" in seen["sheet"]
    assert seen["picture"] == "1140 true"
