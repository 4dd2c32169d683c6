"""Games that several tests start from, and ways to put them where a test needs them."""

import re
from pathlib import Path

from assistant.storage.memory import Memory
from assistant.wizard.sheets.contents import read_tabs, tabs_of
from assistant.wizard.sheets.infer.importing import Given

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "version_1"

CLASSIC = """cluedo 1
edition classic
players Ann, Bob, Cyd, Dee
cards 5, 5, 4, 4
me Ann
hand Ann: scarlet, knife, rope, kitchen, ballroom
"""
BOARDLESS = CLASSIC + "board none\n"
RETURNS = """Bob suggests green, pipe, hall: Cyd shows
Bob suggests white, pipe, study: Dee shows
Bob suggests plum, pipe, lounge: Cyd shows
"""
EARLIER = """cluedo 1
date 2026-01-0{day}
edition classic
board none
players Ann, {bob}, Cyd, Dee
me Ann
hand Ann: scarlet, knife, rope, kitchen, ballroom
{bob} suggests mustard, candlestick, hall: Dee shows
{bob} suggests white, candlestick, lounge: Dee shows
{bob} suggests green, candlestick, dining: Cyd shows
{bob} suggests white, revolver, conservatory: Cyd shows
end
reveal {bob}: mustard, white, candlestick, conservatory, dining
"""
HANDS = """reveal Bob: mustard, white, candlestick, conservatory, dining
reveal Cyd: green, revolver, billiard, library
reveal Dee: peacock, wrench, lounge, hall
"""


def in_memory(kind, text):
    """A game to play on, which touches no file."""
    storage = Memory()
    storage.create("game", text.encode())
    return kind(storage, "game")


def read_file(data, given):
    contents = read_tabs(tabs_of(data), given)
    if why := contents.why_no_game:
        raise why
    return contents


def import_sheet(data, **given):
    return read_file(data, Given(**given)).only_game()


def save_result(name, result, set_up=""):
    players = ", ".join(part.rpartition(" ")[0] for part in result.split(", "))
    (path := Path(f"home/games/{name}.wizard")).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"wizard 1\n{set_up}\nplayers {players}\nresult {result}\n", encoding="utf-8")


def includes(actual, expected):
    """Later releases may add fields, and change none."""
    if isinstance(expected, dict):
        return all(key in actual and includes(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(includes, actual, expected))
    return actual == expected


def unstamped(journal):
    """Each new game has an identity of its own."""
    return re.sub(r"  # id \S+", "", journal)
