"""From a journal's text to a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.cluedo.explain.clashes import check_possible
from assistant.cluedo.notation.header import is_set_up, read_setup
from assistant.cluedo.notation.kinds import Pen, read_entry, write_entry
from assistant.cluedo.notation.readers import Reader
from assistant.cluedo.notation.understanding import read_line
from assistant.cluedo.notation.version_1 import as_stored
from assistant.cluedo.rules.entries import as_all_saw_it
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.progress import Progress
from assistant.journal.lines import Line, body, meaningful, split_lines
from assistant.journal.refusal import Refusal, located
from assistant.journal.set_up import SetUpLine
from assistant.journal.snapshot import Format, Snapshot
from assistant.journal.stamp import Item


def load(text: str) -> Game:
    """The game that a journal describes. A Refusal names the first line that is unreadable or impossible."""
    return replay(split_lines(text))


def replay(lines: Sequence[str], *, check: bool = True) -> Game:
    """Without `check`, the entries must obey the rules, but no deal need fit them."""
    setup, texts = read_setup(body(lines, "cluedo"))
    return play_on(Game(setup), texts, check=check)


def play_on(game: Game, texts: Sequence[Line], *, check: bool = True) -> Game:
    progress, entries, fault = Progress(game.setup, game.entries), list(game.entries), None
    reader = Reader(replace(game.setup, deck=as_stored(game.setup.deck)))
    try:
        for number, text in texts:
            with located(line=number):
                entry = replace(read_entry(text, reader), line=number)
                progress.check(entry)
            progress.record(entry)
            entries.append(entry)
    except Refusal as refusal:
        fault = refusal
    game = Game(game.setup, tuple(entries))
    # A clash among the lines that could be read comes before the line that could not.
    if check:
        check_possible(game)
    if fault:
        raise fault
    return game


def spell(game: Game, text: str) -> str:
    line = read_line(text, game.setup)
    return line.text if isinstance(line, SetUpLine) else write_entry(line)


def items(game: Game) -> Iterator[Item]:
    """By seat. What the whole table saw of an entry is apart from what I alone did."""
    seats = {player: f"seat {seat}" for seat, player in enumerate(game.setup.players)}
    by_seat = Pen(lambda owner: seats.get(owner, owner))
    for entry in game.entries:
        if public := as_all_saw_it(entry):
            yield Item(entry.line, write_entry(public, by_seat))
        if public != entry:
            yield Item(entry.line, write_entry(entry, by_seat), is_private=True)


def without_my_cards(journal: Snapshot[Game]) -> Snapshot[Game]:
    """Only what the whole table knows: not the cards that I was shown either, nor my notes and comments."""
    lines = dict(journal.set_up_lines)
    lines |= {entry.line: write_entry(public) for entry in journal.game.entries if (public := as_all_saw_it(entry))}
    return journal.with_lines([meaningful(journal.lines)[0].text, *(lines[number] for number in sorted(lines))])


FORMAT: Format[Game] = Format(
    "cluedo",
    replay,
    set_up=lambda lines: Game(read_setup(body(lines, "cluedo"))[0]),
    play_on=play_on,
    is_set_up=lambda game, text: is_set_up(text, game.setup.players),
    spell=spell,
    items=items,
)
