"""A whole journal in words: its set-up and its entries."""

from contextlib import suppress

from assistant.cluedo.journal import replay
from assistant.cluedo.notation.kinds import numbered
from assistant.cluedo.notation.version_1 import as_stored
from assistant.cluedo.rules.answering import read_rules
from assistant.cluedo.rules.deck import CATEGORIES
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.cluedo.words import game as words
from assistant.cluedo.words.entries import labels
from assistant.journal.lines import first_word, items, meaningful
from assistant.journal.refusal import Refusal
from assistant.journal.snapshot import Snapshot
from assistant.outcome import as_written, label_in_words
from assistant.words.language import _, ngettext


def in_words(journal: Snapshot[Game]) -> dict[int, str]:
    """From the first line that cannot be read, the lines are as they are written."""
    game, read = _readable_part(journal)
    unread = as_written(journal, first=read + 1)
    if not game:
        return unread
    said = {entry.line: numbered(entry, game) for entry in game.entries}
    _format, *lines = meaningful(journal.lines[:read])
    return {number: said.get(number) or _set_up_line(text, game.setup) for number, text in lines} | unread


def _readable_part(journal: Snapshot[Game]) -> tuple[Game | None, int]:
    """The game, and how many lines went into it. A journal that no deal fits can still be read."""
    with suppress(Refusal):
        return replay(journal.lines, check=False) if journal.fault else journal.game, len(journal.lines)
    part = journal.sound_part
    return (part.game, len(part.lines)) if part else (None, 0)


def _set_up_line(text: str, setup: Setup) -> str:
    match first_word(text):
        case "title" | "event" | "date" as keyword, rest:
            return label_in_words(keyword, rest)
        case "edition", _rest:
            return f"{words.edition_line(str(setup.deck.edition))}."
        case keyword, rest if keyword in CATEGORIES:
            return _("{category}: {cards}.", category=words.category_names()[CATEGORIES.index(keyword)], cards=rest)
        case "players", _rest:
            return _("Clockwise: {players}.", players=setup.players)
        case "cards", _rest:
            sizes = [f"{player} {words.size(setup.size(player))}" for player in setup.players]
            return _("Cards in hand: {sizes}.", sizes=sizes)
        case "me", _rest:
            return _("You are {player}.", player=setup.me)
        case "forgetful", rest:
            return words.forgetful_line([setup.find_player(name) for name in items(rest)])
        case "way", _rest if setup.way:
            return words.way_line(setup.way)
        case "board", _rest:
            return f"{words.board_line(setup.stated_board)}."
        case "pawn", _rest if setup.pawn:
            return words.pawn_line(setup.pawn)
        case "face-down", _rest:
            return ngettext("{n} card lies face down.", "{n} cards lie face down.", setup.face_down)
        case "face-up", rest:
            return _("Face up: {cards}.", cards=labels(as_stored(setup.deck).find_all(items(rest))))
        case "rules", rest:
            return " ".join(f"{words.rule_line(rule)}." for rule in sorted(read_rules(rest)))
    card, _colon, names = first_word(text)[1].partition(":")
    return _("{card} is also called: {names}.", card=as_stored(setup.deck).find(card.strip()), names=items(names))
