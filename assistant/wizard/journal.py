"""From a journal's text to a game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from assistant.journal.lines import Line, body, first_word, meaningful, split_lines
from assistant.journal.names import fold
from assistant.journal.refusal import Refusal, Unreadable
from assistant.journal.set_up import SetUpLine
from assistant.journal.snapshot import Format, Snapshot
from assistant.journal.stamp import Item
from assistant.wizard.notation.header import is_set_up, read_setup
from assistant.wizard.notation.kinds import AS_IT_IS, Pen, read_entry, write_entry
from assistant.wizard.notation.understanding import read_line
from assistant.wizard.rules.entries import Bids, Heading, Join, Tricks, Trump
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.scorer import played
from assistant.wizard.rules.variants import NAMES, VARIANTS, keep_secrets


def load(text: str) -> Game:
    """The game that a journal describes. A Refusal names the first line that is unreadable or illegal."""
    return replay(split_lines(text))


def replay(lines: Sequence[str]) -> Game:
    start, rest = read_setup(body(lines, "wizard"))
    try:
        return play_on(start, rest)
    except Unreadable as refusal:
        if "text" in refusal.values and may_hold_secrets(lines):
            refusal.values["text"] = without_figures(str(refusal.values["text"]))
        raise


def play_on(game: Game, lines: Sequence[Line]) -> Game:
    return played(game, lines, read_entry)


def before_line(lines: Sequence[str], number: int) -> Game:
    """The game when this line is reached, or when an earlier one is found at fault."""
    start, rest = read_setup(body(lines, "wizard"))
    try:
        return play_on(start, [line for line in rest if line.number < number])
    except Refusal as fault:
        return play_on(start, [line for line in rest if line.number < (fault.line or 0)])


def spell(game: Game, text: str) -> str:
    line = read_line(text, game)
    return line.text if isinstance(line, SetUpLine) else write_entry(line)


def heading(game: Game, text: str) -> list[str]:
    """A blank line and "round N" before a round's first entry."""
    if not text or not game.current or is_set_up(text, game.players):
        return []
    of_a_round, number = Heading | Trump | Bids | Tricks, game.current.number
    if any(isinstance(entry, of_a_round) and entry.round == number for entry in game.entries):
        return []
    return ["", f"round {number}"] if isinstance(read_entry(text, game), Trump | Bids | Tricks) else []


def public(journal: Snapshot[Game]) -> list[str]:
    """The lines, with "?" for each bid that is still secret."""
    shown, part = list(journal.lines), journal.sound_part
    for entry in part.game.secret_bids if part else ():
        shown[entry.line - 1] = write_entry(entry, Pen(bid=lambda bid: "?"))
    if journal.fault and may_hold_secrets(journal.lines):
        sound = len(part.lines) if part else 0
        shown[sound:] = map(without_possible_bids, shown[sound:])
    return shown


def items(game: Game) -> Iterator[Item]:
    """By seat and by round, and one for each bid, however the bids are spread over lines."""
    seats = {player: f"seat {seat}" for seat, player in enumerate(game.players)}
    by_seat = Pen(lambda player: seats.get(player, player))
    secret = {entry.line for entry in game.secret_bids}
    for entry in game.entries:
        if isinstance(entry, Bids | Tricks):
            said = [] if entry.line in secret else [replace(entry, figures=(figure,)) for figure in entry.figures]
            yield from (Item(entry.line, f"{entry.round} {write_entry(each, by_seat)}") for each in said)
        elif not isinstance(entry, Heading):
            yield Item(
                entry.line, f"{entry.round} {write_entry(entry, AS_IT_IS if isinstance(entry, Join) else by_seat)}"
            )


FORMAT: Format[Game] = Format(
    "wizard",
    replay,
    set_up=lambda lines: read_setup(body(lines, "wizard"))[0],
    play_on=play_on,
    is_set_up=lambda game, text: is_set_up(text, game.players),
    spell=spell,
    before_line=before_line,
    heading=heading,
    public=public,
    items=items,
)


_NO_BID = r"(?i)(wizard|date|schedule|round|tricks)[-\d ,;:]*|tricks (?!.*\bbid).*"
_TELLING_WORDS = {
    word
    for variant in VARIANTS.values()
    if variant.keeps_secrets
    for name in (variant.key, *variant.aliases)
    for word in (fold(name).replace(" ", ""), *fold(name).split())
    if word != "bids" and not word.startswith("annonce")
}
# How alike a mistyped word must be, as difflib measures it: "scrt" is 0.8 like "secret".
_ALIKE = 0.75


def may_hold_secrets(lines: Sequence[str]) -> bool:
    """Does any line seem to name a variant with secret bids, however it is mistyped?"""
    words = {word for line in meaningful(lines) if first_word(line.text)[0] != "players" for word in _words(line.text)}
    of_variants = {word for line in meaningful(lines) if _is_like_variants(line.text) for word in _words(line.text)}
    return any(keep_secrets(NAMES.matching(word)) for word in of_variants) or any(
        get_close_matches(word, _TELLING_WORDS, cutoff=_ALIKE) for word in words
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", fold(text))


def _is_like_variants(text: str) -> bool:
    keyword = first_word(text)[0]
    return keyword.startswith("var") or bool(get_close_matches(keyword, ["variants"], cutoff=_ALIKE))


def without_figures(text: str) -> str:
    return re.sub(r"\d+", "?", text)


def without_possible_bids(line: str) -> str:
    return line if all(re.fullmatch(_NO_BID, text) for _number, text in meaningful([line])) else without_figures(line)
