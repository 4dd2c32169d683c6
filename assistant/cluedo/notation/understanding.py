"""What typed text means: an entry, a line of the set-up, or a request. It is asked for the preview and for Enter."""

from typing import NamedTuple

from assistant.cluedo.notation.header import is_set_up, spell_set_up
from assistant.cluedo.notation.kinds import GRAMMAR, read_entry
from assistant.cluedo.notation.readers import A_CORRIDOR, TypedReader
from assistant.cluedo.notation.shorthand import Unanswered, read_turn
from assistant.cluedo.rules.deck import ROOM
from assistant.cluedo.rules.entries import Entry, Note, Stands
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.reach import Reach
from assistant.cluedo.rules.setup import Setup
from assistant.journal.lines import first_word, items, number
from assistant.journal.set_up import LABEL_WORDS, SetUpLine
from assistant.journal.statements import Word, statements

SET_UP = (
    Word("typed in a Cluedo entry", "me"),
    Word("typed in a Cluedo entry", "face-up"),
    Word("typed in a Cluedo entry", "face-down"),
    Word("typed in a Cluedo entry", "board"),
    Word("typed in a Cluedo entry", "forgetful"),
    Word("typed in a Cluedo entry", "pawn, my pawn"),
    *LABEL_WORDS,
)
FORGETS = Word("typed in a Cluedo entry", "is forgetful, forgets")
I_HAVE = Word("typed in a Cluedo entry", "I have")
ROLL, REACH = Word("typed at the prompt", "roll"), Word("typed at the prompt", "reach")
HAS_ONE, HAS_NONE = Word("typed at the prompt", "has one"), Word("typed at the prompt", "has none")
SKIP = Word("typed at the prompt", "skip")
# A letter or two are more likely the start of a short turn.
SHORTEST_PLACE = 3


class Looked(NamedTuple):
    """A player's answer to the check."""

    player: str
    has_one: bool


class SkipTheCheck(NamedTuple):
    pass


Request = Reach | Looked | SkipTheCheck
"""A `Reach` asks for advice."""


def understand(text: str, game: Game) -> Entry | SetUpLine | Unanswered | Request:
    """The text is without its comment."""
    if is_a_short_turn(text, game.setup):
        return read_turn(text, game)
    request = _request(text, game.setup)
    return read_line(text, game.setup) if request is None else request


def is_a_short_turn(text: str, setup: Setup) -> bool:
    """An asker's code comes before everything, since it may be a word such as "fin" or "pawn"."""
    if ":" in text and setup.player_names.matching(text.partition(":")[0]):
        return True
    reader = TypedReader(setup)
    in_full = GRAMMAR.ways_to_read(text, typed=False) or _is_an_entry(text, reader) or _set_up(text, setup)
    is_mine = statements(text, keywords=(I_HAVE,)) or _is_a_place_alone(text, reader)
    return bool(text) and not in_full and not is_mine and _request(text, setup) is None


def read_line(text: str, setup: Setup) -> Entry | SetUpLine:
    """Any line of a journal, as a player would put it."""
    reader = TypedReader(setup)
    if stated := _set_up(text, setup):
        return SetUpLine(spell_set_up(*stated, reader))
    if _is_a_place_alone(text, reader):
        return Stands(setup.as_me(), reader.place(text))
    for said in () if _is_an_entry(text, reader) else statements(text, keywords=(I_HAVE,)):
        return Note(setup.as_me(), "has", reader.cards(said.rest))
    return read_entry(text, reader) if text else SetUpLine("")


def is_by_a_player(text: str, setup: Setup) -> bool:
    """Does it start with a whole name, and then a colon or a verb? It is then no command, whatever the name."""
    names = [said.who for said in GRAMMAR.ways_to_read(text)] + ([text.partition(":")[0]] if ":" in text else [])
    return any(map(setup.player_names.exactly, names))


def _is_an_entry(text: str, reader: TypedReader) -> bool:
    """Does it start like one? Its cards and answers may still be wrong."""
    return any(not said.who or reader.is_someone(said.who) for said in GRAMMAR.ways_to_read(text))


def _set_up(text: str, setup: Setup) -> tuple[str, str] | None:
    """The keyword and the rest."""
    if is_set_up(text, setup.players):
        return first_word(text)
    if any(setup.player_names.matching(said.who) for said in GRAMMAR.ways_to_read(text)):
        return None
    for said in statements(text, (FORGETS,)):
        if setup.player_names.matching(said.who) and not said.rest:
            return "forgetful", said.who
    return next(((said.word.written, said.rest) for said in statements(text, keywords=SET_UP)), None)


def _is_a_place_alone(text: str, reader: TypedReader) -> bool:
    """On a board, "hall" says where I am."""
    setup = reader.setup
    if not setup.board or not setup.me or len(text) < SHORTEST_PLACE or setup.player_names.matching(text):
        return False
    is_a_room = [card.category for card in setup.deck.names.matching(text)] == [ROOM]
    return is_a_room or A_CORRIDOR.fits(text) or bool(reader.on_the_way(text))


def _request(text: str, setup: Setup) -> Request | None:
    if SKIP.fits(text):
        return SkipTheCheck()
    for who, answer, rest in statements(text, (HAS_ONE, HAS_NONE)):
        if setup.player_names.matching(who) and not rest:
            return Looked(setup.find_player(who), answer == HAS_ONE)
    return _about_my_move(text, setup) if setup.board and ":" not in text else None


def _about_my_move(text: str, setup: Setup) -> Reach | None:
    """As in "roll 7", a bare "7", or "reach hall study"."""
    word, _space, rest = text.partition(" ")
    if setup.player_names.matching(word) and not word.isdecimal():
        return None
    if REACH.fits(word) and rest:
        return Reach([setup.deck.find_in(ROOM, name) for name in setup.deck.split(items(rest))])
    roll = rest if ROLL.fits(word) else text
    return Reach(roll=number(roll)) if roll.isdecimal() else None
