"""From a journal's text to a game."""

from collections.abc import Sequence
from contextlib import suppress

from assistant.journal.lines import (
    Line,
    body,
    first_word,
    listed,
    split_lines,
)
from assistant.journal.refusal import Refusal, Unreadable
from assistant.journal.snapshot import Format, Snapshot
from assistant.wizard.notation.grammar import names_of, read_entry, write_entry
from assistant.wizard.notation.header import is_set_up, read_schedule, read_setup
from assistant.wizard.notation.secrets import may_hold_secrets, without_figures, without_possible_bids
from assistant.wizard.notation.typed import in_journal_words
from assistant.wizard.rules.entries import Bids, Heading, Tricks, Trump
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.scorer import played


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
    """What reads as a line of the journal is that line. Anything else may be an entry as a player would put it."""
    with suppress(Unreadable):
        return _spelled(text, game)
    return _spelled(in_journal_words(text, game.players), game)


def _spelled(text: str, game: Game) -> str:
    if not is_set_up(text, game.players):
        return write_entry(read_entry(text, game))
    keyword, rest = first_word(text)
    if keyword == "dealer":
        rest = names_of(game.founders).find(rest)
    return f"{keyword} {listed(read_schedule(rest)) if keyword == 'schedule' else rest}"


def heading(game: Game, text: str) -> list[str]:
    """A blank line and "round N" before a round's first entry."""
    if not text or not game.current or is_set_up(text, game.players):
        return []
    of_a_round, number = Heading | Trump | Bids | Tricks, game.current.number
    if any(isinstance(entry, of_a_round) and entry.round == number for entry in game.entries):
        return []
    return ["", f"round {number}"] if isinstance(read_entry(text, game), Trump | Bids | Tricks) else []


def secret_bids(game: Game) -> list[Bids]:
    playing = game.unfinished
    if not playing or not playing.secret:
        return []
    return [entry for entry in game.entries if isinstance(entry, Bids) and entry.round == playing.number]


def public(journal: Snapshot[Game]) -> list[str]:
    """The lines, with "?" for each bid that is still secret."""
    shown, part = list(journal.lines), journal.sound_part
    for entry in secret_bids(part.game) if part else ():
        shown[entry.line - 1] = write_entry(entry, secret=True)
    if journal.fault and may_hold_secrets(journal.lines):
        sound = len(part.lines) if part else 0
        shown[sound:] = map(without_possible_bids, shown[sound:])
    return shown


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
)
