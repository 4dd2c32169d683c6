"""What a finger does on the page, and what a test waits for."""

import re
from pathlib import Path

from playwright.sync_api import expect

# As in the page's scripts. The tests move the page's clock on by these, rather than wait.
DOUBLE_TAP_MS, RETRY_MS = 400, 1000

COUNT_TAPS = """() => {
  window.taps = 0;
  window.countsTaps ??= !document.addEventListener("pointerdown", () => window.taps++, true);
}"""

expect.set_options(timeout=30_000)


def settled(page):
    """Python has answered, and its view is on screen."""
    page.wait_for_selector("html:not(.busy, .sending) main:not([inert])")


def bids_next(page, player):
    """By the site's own word: the page moves on to the next player before a bid is saved."""
    heading = page.get_by_role("heading", name=f"{player}'s bid")
    expect(heading).to_be_visible()
    settled(page)
    expect(heading).to_be_visible()


def arrived(page):
    page.wait_for_function("() => document.body !== window.leaving")
    settled(page)


def installed(page):
    settled(page)
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")


def open_file(page, name, data, label="Open a game or a spreadsheet"):
    field = page.get_by_label(label) if label else page.locator("[type=file]").first
    page.wait_for_selector("main:not([inert])")  # Unlike a finger, Playwright would reach an inert field.
    field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def option(within, label):
    """A radio button or a checkbox. A card's name is followed by what is known of it."""
    name = re.compile(f"^{re.escape(label)}(,|$)")
    return within.get_by_role("radio", name=name).or_(within.get_by_role("checkbox", name=name))


def choose(page, group, *labels):
    for label in labels:
        option(page.get_by_role("group", name=group), label).tap()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()
    page.clock.run_for(DOUBLE_TAP_MS)


def go(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.tap()
    # A form that was sent just before may have navigated first, and this link's view is then still on its way.
    page.wait_for_selector("html:not(.busy)")


def ask(page, asker, suspect, weapon, room, refuter=None, shown=None):
    """At the table, the last tap saves the turn. Without an asker, it is the one who is already chosen."""
    groups = ("Who asks", "Suspects", "Weapons", "Rooms")
    for group, label in zip(groups, (asker, suspect, weapon, room), strict=True):
        choose(page, group, *filter(None, [label]))
    if refuter:
        answer(page, refuter, shown)


def answer(page, refuter, shown=None):
    choose(page, "Who shows a card", refuter)
    if shown:
        option(page, shown).tap()
    page.clock.run_for(DOUBLE_TAP_MS)


def answer_and_lose_the_reply(page, refuter):
    """The turn reaches the server, and its reply never comes back."""
    page.route("**/turn", lambda route: (route.fetch(), route.abort()))
    answer(page, refuter)
    expect(page.get_by_role("alert")).to_contain_text("No connection")


def last_entry(page):
    """The table reads it back."""
    return page.locator("[data-news]")


def correct_the_last_entry(page):
    """The line of news first opens the reply that it stands for, if there is one."""
    last_entry(page).tap()
    if (link := page.get_by_role("link", name="Correct the last entry", exact=True)).is_visible():
        link.tap()
    page.wait_for_selector("[data-correction]")


def tricks_of(page, player):
    return (
        page.locator(".stepper").filter(has=page.get_by_role("button", name=f"{player}, one trick more")).locator("b")
    )


def count_tricks(page, **tricks):
    """A tap for each trick over or under what the screen starts from."""
    for player, won in tricks.items():
        shown = int(tricks_of(page, player).text_content() or 0)
        for _trick in range(abs(won - shown)):
            page.get_by_role("button", name=f"{player}, one trick {'more' if won > shown else 'fewer'}").tap()


def score(page, **tricks):
    count_tricks(page, **tricks)
    page.get_by_role("button", name=re.compile("^Score")).tap()
    page.clock.run_for(DOUBLE_TAP_MS)


def unfold(page, *folds):
    for fold in folds:
        page.locator("summary", has_text=re.compile(f"^{fold}")).tap()


def open_over(page, name):
    """A link that opens over the screen."""
    page.get_by_role("link", name=name).tap()
    page.wait_for_selector("html:not(.busy) #over[open] h1")


def seat(page, *players):
    for number, name in enumerate(players, 1):
        page.get_by_role("textbox", name=f"Player {number}", exact=True).fill(name)


def downloaded(page, what):
    with page.expect_download() as download:
        press(page, f"Download: {what}")
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()
