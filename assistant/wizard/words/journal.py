"""A whole journal in words: its set-up and its entries."""

from assistant.figures import day
from assistant.journal.lines import first_word, meaningful
from assistant.journal.snapshot import Snapshot
from assistant.language import _
from assistant.telling import as_written
from assistant.wizard.rules.entries import Entry, Variants
from assistant.wizard.rules.game import Game
from assistant.wizard.words.game import said, variants


def in_words(journal: Snapshot[Game]) -> dict[int, str]:
    """From the first line at fault, the lines are as they are written. A round's heading says nothing."""
    if not (part := journal.sound_part):
        return as_written(journal)
    game, (_format, *lines) = part.game, meaningful(part.lines)
    entries = {entry.line: entry for entry in game.entries}
    read = {line: _entry(entries[line], game) if line in entries else _set_up_line(text, game) for line, text in lines}
    return {line: words for line, words in read.items() if words} | as_written(journal, first=len(part.lines) + 1)


def _entry(entry: Entry, game: Game) -> str:
    if isinstance(entry, Variants) and entry.round > 1:
        return _("From round {round} on. {variants}", round=entry.round, variants=variants(entry.variants))
    return said(entry, game)


def _set_up_line(text: str, game: Game) -> str:
    match first_word(text)[0]:
        case "title":
            return _("The game is called “{title}”.", title=game.title)
        case "event":
            return _("It is part of “{event}”.", event=game.event)
        case "date" if game.date:
            return _("Played on {date}.", date=day(game.date))
        case "dealer":
            return _("{player} deals first.", player=game.players[game.first_dealer])
        case "schedule":
            return _("Cards a round: {cards}.", cards=game.planned)
    return _("Clockwise: {players}.", players=game.founders)
