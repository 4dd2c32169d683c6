"""No tap waits for the site: turns and bids go on, and are saved in their order, or shown as not saved."""

import pytest
from playwright.sync_api import expect

from tests.support.games import BOARDLESS, CLASSIC
from tests.support.phones import ask, choose, go, option, press, settled

PAD = "wizard 1\nplayers Ann, Bob, Cyd\nschedule 2, 2\n"
# Python hears nothing until `wake()`, as while it starts.
ASLEEP = """const { postMessage } = Worker.prototype, held = [];
Worker.prototype.postMessage = function (message) { held.push(() => postMessage.call(this, message)); };
window.wake = () => { Worker.prototype.postMessage = postMessage; held.forEach((post) => post()); };"""


@pytest.fixture
def asleep(site):
    """Open a game whose site does not answer, and give its page and what wakes the site."""

    def asleep(journal):
        settled(page := site.open(journal))
        if page.workers:
            page.evaluate(f"() => {{ {ASLEEP} }}")
            return page, lambda: (page.evaluate("wake()"), settled(page))
        page.context.set_offline(True)
        return page, lambda: (page.context.set_offline(False), settled(page))

    return asleep


def test_a_round_is_bid_on_the_kept_screen_before_python_is_up(app):
    page = app.install(PAD)
    page.context.add_init_script(f"if (location.host) {{ {ASLEEP} }}")
    page = app.reopen()
    for key in ("red", "2", "0"):
        press(page, key)
    page = app.reopen()
    expect(page.get_by_role("button", name="red")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".bid b")).to_have_text(["2", "0", "?"])
    expect(page.get_by_role("heading", name="Cyd's bid")).to_be_visible()
    press(page, "1")
    assert app.journal() == PAD
    page.evaluate("wake()")
    expect(page.get_by_role("button", name="Score round 1")).to_be_visible()
    assert app.journal() == PAD + "\nround 1\ntrump red\nAnn bids 2\nBob bids 0\nCyd bids 1\n"


def test_turns_go_on_and_one_that_is_half_tapped_outlasts_the_reply(site, asleep):
    page, wake = asleep(BOARDLESS)
    ask(page, "Cyd", "Mr. Green", "Wrench", "Hall", "Dee")
    ask(page, None, "Mrs. White", "Wrench", "Study", "Bob")
    ask(page, None, "Mrs. White", "Lead Pipe", "Study", "Cyd")
    expect(page.locator("#saving")).to_contain_text("Cyd · Mr. Green · Wrench · Hall · Dee")
    assert site.journal() == BOARDLESS
    wake()
    option(page, "Lead Pipe").tap()
    settled(page)
    assert site.journal().splitlines()[-3:] == [
        "Cyd suggests green, wrench, hall: Dee shows",
        "Dee suggests white, wrench, study: Bob shows",
        "Ann suggests white, pipe, study: Cyd shows pipe",
    ]


def test_after_a_refused_turn_the_later_ones_are_shown_as_not_saved(site, asleep):
    page, wake = asleep(before := CLASSIC + "Dee lacks green, wrench, hall\n")
    ask(page, "Cyd", "Mr. Green", "Wrench", "Hall", "Dee")
    ask(page, "Dee", "Mrs. White", "Wrench", "Study", "Bob")
    wake()
    expect(page.locator("#not-saved .card")).to_contain_text(["Cyd · Mr. Green", "Dee · Mrs. White"])
    assert site.journal() == before


def test_a_refusal_outlasts_a_look_at_another_tab(app):
    settled(page := app.open(CLASSIC + "Dee lacks green, wrench, hall\n"))
    page.evaluate(f"() => {{ {ASLEEP} }}")
    ask(page, "Cyd", "Mr. Green", "Wrench", "Hall", "Dee")
    page.get_by_role("link", name="Grid").tap()
    page.evaluate("wake()")
    expect(page.get_by_role("link", name="Grid")).to_have_attribute("aria-current", "page")
    expect(page.locator("#not-saved")).to_contain_text("Cyd · Mr. Green")


def test_a_refusal_leaves_the_next_turn_as_it_is_tapped(site, asleep):
    page, wake = asleep(CLASSIC + "Dee lacks green, wrench, hall\n")
    ask(page, "Cyd", "Mr. Green", "Wrench", "Hall", "Dee")
    ask(page, "Dee", "Mrs. White", "Lead Pipe", None)
    page.evaluate("""void new MutationObserver(() => {
      window.tookTaps ??= !document.querySelector(".shield.of-the-screen");
    }).observe(document.querySelector("#notice"), { childList: true })""")
    wake()
    assert page.evaluate("window.tookTaps") is False
    expect(page.locator("#not-saved")).to_contain_text("Cyd · Mr. Green")
    expect(page.locator("#notice button").first).to_have_text("Close")
    expect(page.locator("#turn :checked + span")).to_contain_text(["Dee", "White", "Pipe"])


@pytest.mark.parametrize("has_gone_on", [False, True])
def test_a_refusal_takes_no_tap_until_the_finger_has_rested(app, has_gone_on):
    """The taps of the next turn would land on its repairs, or close it unread."""
    settled(page := app.open(before := CLASSIC + "Dee lacks green, wrench, hall\n"))
    page.evaluate(f"() => {{ {ASLEEP} }}")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    ask(page, "Cyd", "Mr. Green", "Wrench", "Hall", "Dee")
    if has_gone_on:
        choose(page, "Suspects", "Mrs. White")
        page.clock.run_for(100)
    page.evaluate("wake()")
    settled(page)
    repair = page.locator("#notice .bad button:not(.close)").first
    for target in (repair, page.locator("#notice .close"), option(page, "Study"), repair):
        box = target.bounding_box()
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        page.clock.run_for(500)
        expect(repair).to_be_visible()
    assert app.journal() == before
    page.clock.resume()
    repair.tap()
    expect(page.locator("#notice .bad")).to_have_count(0)
    assert app.journal().endswith("Cyd suggests green, wrench, hall: Dee shows\n")


def test_no_screen_is_kept_from_before_the_last_entry(app):
    settled(page := app.open(PAD))
    page.evaluate(f"() => {{ {ASLEEP} }}")
    press(page, "2")
    page.get_by_role("link", name="Games").tap()
    page.evaluate("wake()")
    expect(page.get_by_role("heading", name="What shall we play?")).to_be_visible()
    assert "Ann&#39;s bid" not in page.evaluate("JSON.stringify(localStorage)")


def tap_blindly(page, keys, apart):
    """Where each key lies now, whatever is there by the time of its tap. The clock moves only between the taps."""
    boxes = [key.bounding_box() for key in keys]
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    for number, box in enumerate(boxes):
        page.touchscreen.tap(box["x"] + 10 + 8 * number, box["y"] + 10)
        page.clock.run_for(apart)
    page.clock.resume()
    settled(page)


def keys(page, *names):
    return [page.get_by_role("button", name=name, exact=True) for name in names]


@pytest.mark.parametrize(
    ("taps", "apart", "bids"),
    [("202", 100, "202"), ("221", 500, "221"), ("221", 200, "2")],
    ids=["another key between", "the same bid again", "perhaps a double tap"],
)
def test_quick_bids_never_go_to_the_wrong_players(site, taps, apart, bids):
    settled(page := site.open(PAD))
    tap_blindly(page, keys(page, "red", *taps), apart)
    saved = "".join(f"{player} bids {bid}\n" for player, bid in zip(("Ann", "Bob", "Cyd"), bids, strict=False))
    assert site.journal().endswith(f"trump red\n{saved}")


def test_after_a_double_tap_and_a_rest_the_next_player_bids(site):
    settled(page := site.open(PAD))
    tap_blindly(page, keys(page, "red", "2", "2"), 100)
    press(page, "0")
    settled(page)
    assert site.journal().endswith("trump red\nAnn bids 2\nBob bids 0\n")


def test_the_focus_stays_where_the_keyboard_has_gone_since_the_last_bid(site):
    settled(page := site.open(PAD + "Ann bids 0\nBob bids 0\n"))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.get_by_role("button", name="0", exact=True).press("Enter")
    (stepper := page.get_by_role("button", name="Bob, one trick more")).focus()
    page.clock.run_for(1000)
    page.clock.resume()
    expect(stepper).to_be_focused()


def test_bids_that_are_tapped_while_a_round_is_scored_do_not_shift(site):
    """The first comes while the screen still waits. The second must not take its place."""
    settled(page := site.open(PAD.replace("2, 2", "2, 20") + "bids 2 0 0\n"))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.get_by_role("button", name="Score round 1").tap()
    page.clock.run_for(250)
    for bid in "10":
        box = page.locator(f'#bidding button[value="{bid}"]').bounding_box()
        page.touchscreen.tap(box["x"] + 10, box["y"] + 5)
        page.clock.run_for(250)
    page.clock.resume()
    settled(page)
    expect(page.locator(".bid b")).to_have_text(["?", "?", "?"])


@pytest.mark.parametrize("apart", [100, 600])
def test_a_double_tap_on_the_answer_does_not_answer_the_next_turn(site, apart):
    settled(page := site.open(BOARDLESS))
    ask(page, "Bob", "Mr. Green", "Wrench", "Hall")
    tap_blindly(page, [option(page.get_by_role("group", name="Who shows a card"), "Dee")] * 2, apart)
    assert site.journal().endswith("Dee shows\n") and not page.locator("[name=answer]:checked").count()


def test_a_large_deck_stays_where_it_is_scrolled_when_the_reply_comes(site, asleep):
    page, wake = asleep("cluedo 1\nedition master-detective\nplayers Ann, Bob, Cyd\n")
    page.set_viewport_size({"width": 320, "height": 568})
    ask(page, "Cyd", "Mr. Green", "Wrench", "Kitchen", "Nobody")
    ask(page, "Ann", "Mr. Green", "Wrench", "Studio")
    before = option(page, "Studio").bounding_box()
    wake()
    assert option(page, "Studio").bounding_box() == before and page.locator(".deck").evaluate("d => d.scrollTop")


def test_a_forbidden_bid_that_was_tapped_ahead_is_not_saved(site, asleep):
    page, wake = asleep(PAD + "variants plus-minus-one\n")
    for bid in "101":
        press(page, bid)
    wake()
    expect(page.locator("#not-saved")).to_contain_text("Cyd's bid · 1")
    expect(page.get_by_role("button", name="1", exact=True)).to_be_disabled()
    assert site.journal().endswith("Ann bids 1\nBob bids 0\n")


def test_a_secret_bid_that_is_on_its_way_stays_secret_and_the_next_player_keeps_the_keys(app):
    settled(page := app.open(PAD + "variants hidden-bids\n"))
    page.evaluate(f"() => {{ {ASLEEP} }}")
    for key in ("I am Ann", "2", "I am Bob"):
        press(page, key)
    expect(page.locator(".bid b")).to_have_text(["✓", "?", "?"])
    expect(page.locator("#saving")).to_have_text("Saving… Round 1 · Ann's bid")
    page.evaluate("wake()")
    settled(page)
    press(page, "1")
    settled(page)
    assert app.journal().endswith("Ann bids 2\nBob bids 1\n")


def test_undo_waits_for_what_is_on_its_way(site, asleep):
    page, wake = asleep(PAD)
    press(page, "2")
    expect(page.locator("header form")).to_have_attribute("inert", "")
    wake()
    go(page, "Pad")
    assert site.journal().endswith("Ann bids 2\n")


def test_undo_also_waits_for_the_screen_that_has_the_last_entry(served):
    page = served.open(PAD + "Ann bids 1\n")
    page.route("**/?since=*", lambda route: route.abort())
    press(page, "2")
    settled(page)
    expect(page.locator("header form")).to_have_attribute("inert", "")
    page.unroute_all(behavior="wait")
    expect(page.locator("header form:not([inert])")).to_contain_text("Bob's bid")


@pytest.mark.parametrize("fails", [False, True], ids=["thinks for ever", "cannot start"])
def test_no_entry_waits_for_the_python_that_advises(app, fails):
    news = "{ failed: 'broken' }" if fails else "new Promise(() => {})"
    page = app.install()
    worker = f"{{ started: Promise.resolve({news}), postMessage() {{}}, terminate() {{}} }}"
    page.evaluate(f"() => {{ window.newWorker = () => ({worker}); }}")
    app.put(CLASSIC)
    choose(page, "Who asks", "Ann")
    expect(page.locator(".ringed")).to_have_count(3 if fails else 0)
    ask(page, "Bob", "Mr. Green", "Wrench", "Hall", "Dee")
    settled(page)
    assert app.journal().endswith("hall: Dee shows\n")
