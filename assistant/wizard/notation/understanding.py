"""What typed text means: a line of the journal, or the answer to the question that is being asked."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from assistant.journal.lines import first_word, is_number, listed, number
from assistant.journal.names import Names, fold
from assistant.journal.refusal import Refusal, Unreadable
from assistant.journal.set_up import LABEL_WORDS, LABELS, SetUpLine
from assistant.journal.statements import Word, statements
from assistant.wizard.notation.figures import read_clouds, read_figures
from assistant.wizard.notation.header import chosen_schedule, is_set_up
from assistant.wizard.notation.kinds import GRAMMAR, Joinings, Leavings, read_entry
from assistant.wizard.rules.card_names import read_typed_trump
from assistant.wizard.rules.due import Question
from assistant.wizard.rules.entries import Bids, Entry, Figures, Tricks, Trump
from assistant.wizard.rules.game import Game

SET_UP = (Word("typed first, in Wizard", "dealer"), *LABEL_WORDS)


class Answer(NamedTuple):
    """With neither entries nor tricks, the question is passed over."""

    entries: Sequence[Entry] = ()
    tricks: int | None = None
    """Of the one player who was asked."""


def understand(text: str, game: Game, question: Question | None) -> Entry | SetUpLine | Answer:
    """The text is without its comment. Once the game is over there is no question."""
    if _is_a_line(text, game):
        return read_line(text, game)
    return _answer(text, game, question) if question else Answer()


def read_line(text: str, game: Game) -> Entry | SetUpLine:
    """Any line of a journal, as a player would put it."""
    if not (stated := _set_up(text, game)):
        return read_entry(text, game, typed=True)
    keyword, rest = stated
    if keyword == "dealer":
        rest = Names.of(game.founders).find(rest)
    if keyword == "schedule":
        rest = listed(chosen_schedule(rest, len(game.founders)))
    return SetUpLine(f"{keyword} {rest}")


def _is_a_line(text: str, game: Game) -> bool:
    """Does it start like one? Its figures may still be wrong."""
    if _is_figures_by_name(text, game):
        return False
    ways, moves = GRAMMAR.ways_to_read(text), (*Joinings.verbs, *Leavings.verbs)
    known = any(not who or word in moves or Names.of(game.players).matching(who) for who, word, _rest in ways)
    return known or bool(_set_up(text, game))


def is_by_a_player(text: str, game: Game) -> bool:
    """It is then no command, whatever the player is called."""
    ways = GRAMMAR.ways_to_read(text)
    return any(Names.of(game.players).matching(said.who) for said in ways) or _is_figures_by_name(text, game)


def _is_figures_by_name(text: str, game: Game) -> bool:
    """As in "Result 1, Bob 0", where a player is called Result."""
    with suppress(Refusal):
        [(first, _figure), *_others] = read_figures(text, game.players, game.seated)
        return fold(text).startswith(f"{fold(first)} ")
    return False


def _set_up(text: str, game: Game) -> tuple[str, str] | None:
    """The keyword and the rest."""
    if is_set_up(text, game.players):
        return first_word(text)
    found = [] if is_by_a_player(text, game) or first_word(text)[0] in LABELS else statements(text, keywords=SET_UP)
    return next(((said.word.written, said.rest) for said in found if said.rest), None)


def _answer(text: str, game: Game, question: Question) -> Answer:
    if figures := _all_at_once(text, game, question):
        return Answer([Tricks(figures) if question.about in ("cloud", "tricks") else Bids(figures)])
    match question.about:
        case "trump":
            return Answer([Trump(read_typed_trump(text))] if text else [])
        case "cloud":
            return Answer(read_clouds(text, game.players))
        case "bid" if is_number(text):
            return Answer([Bids(((question.player, number(text)),))])
        case "bid":
            raise Unreadable("A bid is a whole number.")
        case "tricks":
            return Answer(tricks=number(text))


def _all_at_once(text: str, game: Game, question: Question) -> Figures:
    """Empty unless the line has more than one number."""
    if not question.all_at_once or len(re.findall(r"\d+", text)) < 2:
        return ()
    if question.about == "cloud" and not all(map(is_number, re.split("[ ,;]+", text))):
        return ()  # Two players may have taken it.
    return read_figures(text, game.players, question.all_at_once)
