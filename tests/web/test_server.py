"""The access rules and the guarantees of the server, over real connections on loopback."""

import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.storage.memory import Memory
from assistant.web.cluedo import pages as cluedo_pages
from assistant.web.site import Site
from assistant.web.wizard import pages as wizard_pages
from benchmarks.server import client, guest_links, serving, version
from tests.support.front_ends import Direct
from tests.support.games import CLASSIC
from tests.support.writers import writer

SECRET = "wizard 1\nplayers Ann, Bob, Cyd\nvariants secret-prediction\nschedule 9, 9\n"
TURN = {"asker": 1, "suspects": 3, "weapons": 4, "rooms": 7, "answer": 3}


@pytest.fixture
def host_of():
    with ExitStack() as stack:

        def start(journal):
            Path("g").write_text(journal, encoding="utf-8")
            return stack.enter_context(client(stack.enter_context(serving("-g", "g"))))

        yield start


def post(host, action, **fields):
    return host.post(action, data={"version": version(host.get("history").text), **fields})


def test_requests_from_elsewhere_are_turned_away(host_of):
    host = host_of(CLASSIC)
    fields = {"version": version(host.get("").text), **TURN}
    assert "default-src 'none'" in host.get("").headers["content-security-policy"]
    assert host.get("", headers={"Host": "elsewhere.invalid"}).status_code == 400
    for origin in ("http://elsewhere.invalid", "null", "http://127.0.0.1:1"):
        assert host.post("turn", data=fields, headers={"Origin": origin}).status_code == 403
    unsigned = host.build_request("POST", "turn", data=fields)
    del unsigned.headers["Origin"]
    assert host.send(unsigned).status_code == 403
    assert host.post("turn", data=fields | {"x": "x" * 20_000}).status_code == 413
    assert host.post("turn", content=(b"x" * 1000 for _ in range(20))).status_code == 413
    _, token, game, _ = host.base_url.path.split("/")
    for path in ("/", f"/{'0' * 32}/{game}/", f"/{token}/g/", f"/{token}/..%2Fg/", "/static/..%2Fapp.py", "/static/g"):
        assert host.get(host.base_url.copy_with(raw_path=path.encode())).status_code == 404
    assert Path("g").read_text() == CLASSIC


def test_a_retry_makes_one_entry_and_a_stale_edit_none(host_of, run):
    host = host_of(CLASSIC)
    seen = version(host.get("").text)
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: host.post("turn", data={"version": seen, "id": "1", **TURN}), range(6)))
    assert {reply.status_code for reply in replies} == {200}
    assert host.post("turn", data={"version": seen, "id": "2", **TURN}).status_code == 409
    assert Path("g").read_text() == CLASSIC + "Bob suggests green, pipe, hall: Dee shows\n"
    seen = version(host.get("edit?line=7").text)
    run("cluedo note 'Bob has plum' -g g")
    assert "changed meanwhile" in host.post("drop", data={"version": seen, "line": 7}).json()["said"][0]


def test_the_page_and_the_commands_write_together(host_of):
    host, acknowledged = host_of(CLASSIC), 0
    writers = [writer(name, 5) for name in range(4)]
    while acknowledged < 5 or any(process.poll() is None for process in writers):
        acknowledged += post(host, "turn", **TURN | {"rooms": acknowledged % 2}).status_code == 200
    text = Path("g").read_text()
    assert [process.returncode for process in writers] == [0] * 4
    assert (text.count("suggests"), text.count("lacks")) == (acknowledged, 20)


def test_guests_have_one_role_and_see_no_secret(host_of):
    host = host_of(SECRET)
    board, ann, bob, _cyd = map(client, guest_links(host))
    for guest in (board, ann):
        assert {
            guest.get(view).status_code
            for view in ("history", "share", "new-cluedo", host.base_url.path.split("/")[2] + "/")
        } == {404}
        assert {guest.post(action).status_code for action in ("undo", "tricks", "edit", "new-wizard")} == {404}
    assert board.post("bid", data={"round": 1, "bid": 1}).status_code == 404
    assert ann.post("bid", data={"round": 2, "bid": 1}).status_code == 409

    def everything_others_see(bid):
        Path("g").write_text(SECRET)
        assert ann.post("bid", data={"round": 1, "bid": bid, "seat": 1}).status_code == 200
        assert f"Ann bids {bid}" in Path("g").read_text() and f"your bid is {bid}" in ann.get("").text
        views = ["", "pad", "history", "edit?line=7", "correct?round=0", "review", "more", "../"]
        pages = [
            board.get(""),
            bob.get(""),
            *map(host.get, views),
            post(host, "bid", seat=0, bid=0),
            post(host, "undo"),
        ]
        return [re.sub("[0-9a-f]{32}", "", page.text) for page in pages]

    assert everything_others_see(3) == everything_others_see(8)


def test_fair_play_keeps_every_deduction_for_the_review(host_of):
    host = host_of(CLASSIC)
    post(host, "way", way=1)
    said = post(host, "turn", asker=0, suspects=5, weapons=4, rooms=8, answer="nobody").json()["said"]
    assert len(said) == 1 and "envelope" not in said[0]
    for view in ("", "grid", "reveal?owner=0", "tips", "tips?asker=0", "tips?asker=1&suspects=0&weapons=0&rooms=0"):
        assert not re.search(
            "Solved|%|✓|solution|found|<section|checked>", host.get(view).text.partition("<body")[2]
        ), view
    for view in ("advice", "check", "why?card=plum&owner=0", "read", "review"):
        assert "wait until the game is over" in host.get(view).text
    post(host, "end")
    assert "One solution was left after turn 1" in host.get("review").text


def test_a_journal_that_clashes_is_reviewed_on_the_page_too(host_of):
    host = host_of(CLASSIC + "Bob suggests green, pipe, hall: Dee shows\nCyd has hall\n")
    assert 'href="review"' in host.get("more").text and "Set aside" in host.get("review").text


def test_the_page_offers_the_bomb_as_a_button(host_of):
    host = host_of("wizard 1\nplayers Ann, Bob, Cyd\nbids 0, 0, 0\n")
    none_taken = {f"tricks-{seat}": 0 for seat in range(3)}
    assert post(host, "tricks", **none_taken).json()["repairs"] == ["Turn on “Bomb” from round 1"]
    assert "tricks: Ann 0" in post(host, "tricks", repair=0, **none_taken).json()["said"][0]
    assert Path("g").read_text().splitlines()[2:] == ["variants bomb", "bids 0, 0, 0", "tricks Ann 0, Bob 0, Cyd 0"]


def test_a_faulty_journal_is_mended_on_the_page(host_of):
    host = host_of(CLASSIC + "Bob has rope\n")
    assert "needs mending" in host.get("grid").text
    assert post(host, "edit", line=7, text="Bob has plum").status_code == 200
    assert "not certain yet" in host.get("grid").text


@pytest.mark.parametrize(
    ("journal", "pages"), [(CLASSIC, cluedo_pages), (SECRET + "bids 1, 2, 3\n", wizard_pages)], ids=["cluedo", "wizard"]
)
def test_any_request_gets_an_answer_or_a_refusal(host_of, journal, pages):
    host = host_of(journal)
    names = [
        *TURN,
        "line",
        "text",
        "card",
        "owner",
        "kind",
        "seat",
        "bid",
        "round",
        "trump",
        "change",
        "points",
        "variant",
    ]
    names += [
        "tricks-0",
        "tricks-1",
        "tricks-2",
        "bid-0",
        "shown-3",
        "skipped",
        "repair",
        "name-0",
        "edition",
        "chosen",
    ]
    values = st.sampled_from([*"0112237", "-1", "9" * 30, "nobody", "wrong", "plum", "²", "\n"]) | st.text(max_size=5)

    @settings(max_examples=150)
    @given(
        st.sampled_from(sorted({*pages.PAGES.views, *pages.PAGES.actions, "../new-cluedo", "../new-wizard"})),
        st.fixed_dictionaries({}, optional=dict.fromkeys(names, values)),
    )
    def check(name, fields):
        Path("g").write_text(journal)
        assert host.get(name, params=fields).status_code in (200, 404)
        assert post(host, name, **fields).status_code in (200, 404, 409)

    check()


def test_links_and_replies_outlive_the_server_until_they_are_revoked():
    Path("g").write_text(SECRET)
    bid = {"id": "1", "round": 1, "bid": 3}
    with serving("-g", "g") as link, client(link) as host:
        links = [link, *guest_links(host)]
        assert client(links[2]).post("bid", data=bid).status_code == 200
    assert Path("home/links/secret").stat().st_mode & 0o077 == 0 or os.name == "nt"
    stored = b"".join(path.name.encode() + path.read_bytes() for path in Path("home").rglob("*") if path.is_file())
    assert not any(link.split("/")[3].encode() in stored for link in links)

    with serving("-g", "g") as again:
        links = [urljoin(again, urlsplit(link).path) for link in links]
        assert again == links[0] and [client(link).get("").status_code for link in links] == [200] * 5
        assert client(links[2]).post("bid", data=bid).status_code == 200
        assert Path("g").read_text().count("Ann bids 3") == 1
        with serving("--new-links") as new:
            assert client(new).get("").status_code == 200
            assert [client(link).get("").status_code for link in links] == [404] * 5


def test_links_work_for_one_run_where_nothing_can_be_kept():
    Path("home").write_text("not a folder")
    Path("g").write_text(SECRET)
    with serving("-g", "g") as link, client(link) as host:
        assert [client(guest).get("").status_code for guest in guest_links(host)] == [200] * 4


def test_a_taken_port_is_a_refusal(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port 0" in run(f"assistant serve --port {taken.getsockname()[1]}", 1).err


@pytest.mark.parametrize(
    ("action", "whole"),
    [
        ("turn", TURN),
        ("turn", TURN | {"accusation": "yes", "answer": "wrong"}),
        ("note", {"owner": 2, "kind": 0, "card": 5}),
        ("seen", {"owner": 2, "card": 5, "viewer": 2}),
        ("leave", {"player": 3, "cards": "open", "open": [1, 2, 3, 4]}),
        ("reveal", {"card": 5, "owner": 2}),
    ],
)
def test_a_form_that_lacks_something_says_what_and_quotes_no_journal(action, whole):
    filled_in_by_the_page = {"accusation", *(["owner"] if action == "reveal" else [])}
    for lacking in [*whole.keys() - filled_in_by_the_page, None]:
        (storage := Memory()).create("g.cluedo", CLASSIC.encode())
        host = Direct(Site(storage, "g.cluedo"))
        reply = post(host, action, **{name: value for name, value in whole.items() if name != lacking}).json()
        assert reply["refused"] == bool(lacking)
        assert not lacking or re.fullmatch(r'(Tap|Say) [^":]+', reply["said"][0]), reply
