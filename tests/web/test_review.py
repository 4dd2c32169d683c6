"""The reading of the table, and the review's replay, on the phone and in the single file."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.games import BOARDLESS, RETURNS
from tests.support.phones import go

WASTED = BOARDLESS + RETURNS + "Ann suggests scarlet, knife, kitchen: nobody shows\nend\n"


def test_the_reading_is_a_tap_away_from_the_grid(site):
    page = site.open(BOARDLESS + RETURNS)
    go(page, "Grid")
    expect(page.locator("main")).not_to_contain_text("Estimate")
    go(page, "Read the table")
    expect(page.locator("main")).to_contain_text("Bob has asked for Lead Pipe 3 times")
    expect(page.get_by_role("heading", level=1)).to_have_text("Reading the table: an estimate")


def replay(page, better):
    step = page.locator(".replay > section:visible")

    def tap(*labels):
        for label in labels:
            step.locator("label").get_by_text(label).or_(
                step.locator(".steer").get_by_text(label, exact=True)
            ).first.tap()

    expect(step).to_contain_text("Turn 4, your question Mistake")  # Without a turning point, it opens on the end.
    tap(*["Previous"] * 5)
    expect(step).to_contain_text("The cards are dealt.")
    tap("Next", "Next", "Previous")
    expect(step).to_contain_text("Turn 1: Bob suggests")
    tap("Next mistake")
    expect(step).to_contain_text("Turn 4: there was a better question.")
    verdict = step.locator(".verdict:visible")
    tap("Miss Scarlet", "Rope")
    expect(verdict).to_have_count(0)
    tap("Ballroom")
    expect(verdict).to_have_text("Mistake")
    tap(*better)
    expect(verdict).to_have_text("Excellent")
    expect(page.get_by_text("It was better to ask")).to_be_hidden()
    tap("Show the answer")
    expect(step).to_contain_text(f"It was better to ask for {', '.join(better)}.")


def better_question(run):
    Path("g").write_text(WASTED)
    said = run("cluedo review -g g").flat
    return re.search(r"It was better to ask for (.*?), (.*?), (.*?)\.", said).groups()


def test_the_replay_lets_me_try_a_mistake_again(site, run):
    page = site.open(WASTED)
    go(page, "More")
    go(page, "Review")
    replay(page, better_question(run))


def test_the_single_file_replays_without_a_script(phone, run):
    better = better_question(run)
    run("cluedo review -g g --html review.html")
    replay(phone(Path("review.html").resolve().as_uri(), java_script_enabled=False), better)
