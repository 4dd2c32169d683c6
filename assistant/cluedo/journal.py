"""From a journal's text to a game."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.cluedo.clashes import check_possible
from assistant.cluedo.entries import Entry
from assistant.cluedo.game import Game, Progress
from assistant.cluedo.grammar import read_entry, write_entry
from assistant.cluedo.header import is_set_up, read_setup, spell_set_up
from assistant.table.journal import Format, body, split_lines
from assistant.table.refusal import Refusal, located


def load(text: str) -> Game:
    """The game that a journal describes. A Refusal names the first line that is unreadable or impossible."""
    return replay(split_lines(text))


def replay(lines: Sequence[str], *, check: bool = True) -> Game:
    """Without `check`, the entries must obey the rules, but no deal need fit them."""
    setup, texts = read_setup(body(lines, "cluedo"))
    progress, entries, fault = Progress(setup), list[Entry](), None
    try:
        for number, text in texts:
            with located(line=number):
                entry = replace(read_entry(text, setup), line=number)
                progress.check(entry)
            progress.record(entry)
            entries.append(entry)
    except Refusal as refusal:
        fault = refusal
    game = Game(setup, tuple(entries), dict(texts))
    if check:
        check_possible(game)
    if fault:
        raise fault
    return game


def spell(lines: Sequence[str], text: str) -> str:
    setup, _ = read_setup(body(lines, "cluedo"))
    return spell_set_up(text, setup) if is_set_up(text, setup.players) else write_entry(read_entry(text, setup))


FORMAT = Format("cluedo", replay, spell)
