"""The set-up lines of a journal: what they say of the table."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.journal.lines import (
    Line,
    date,
    first_word,
    given_twice,
    items,
    numbers,
    players_line,
)
from assistant.journal.names import check_names, fold
from assistant.journal.refusal import Illegal, located
from assistant.journal.set_up import TITLE, is_title, read_title
from assistant.wizard.notation.grammar import ENTRY_WORDS, VERBS, names_of, said_by_player
from assistant.wizard.rules.cards import DECK_SIZE
from assistant.wizard.rules.game import Game, standard_schedule

SET_UP = ("date", "players", "dealer", "schedule")
RESERVED = (*SET_UP, *ENTRY_WORDS, "wizard")
TOURNAMENT = (1, 3, 5, 7, 9, 11, 12, 13, 14, 15)
MOST_ROUNDS = 500
MOST_CARDS = 60


def read_players(names: Sequence[str]) -> tuple[str, ...]:
    if not 3 <= len(names) <= 6:
        raise Illegal("Wizard is for 3 to 6 players, not {count}.", count=len(names))
    return check_names(names, RESERVED)


def read_schedule(text: str) -> tuple[int, ...]:
    """Cards a round: a list, in which 1-10 is a run; or "tournament"."""
    if fold(text) in ("tournament", "tournoi"):
        return TOURNAMENT
    schedule: list[int] = []
    for part in items(text):
        if run := re.fullmatch(r"([0-9]{1,2}) ?(?:-|–|\.\.) ?([0-9]{1,2})", part):
            first, last = int(run[1]), int(run[2])
            schedule += range(first, last + 1) if first <= last else range(first, last - 1, -1)
        else:
            schedule += numbers(part) or [0]
    if not 1 <= len(schedule) <= MOST_ROUNDS or not all(1 <= cards <= MOST_CARDS for cards in schedule):
        raise Illegal(
            "A schedule has 1 to {rounds} rounds of 1 to {cards} cards each.", rounds=MOST_ROUNDS, cards=MOST_CARDS
        )
    return tuple(schedule)


def is_set_up(text: str, players: tuple[str, ...]) -> bool:
    return (first_word(text)[0] in SET_UP and not said_by_player(text, players)) or is_title(text, players, VERBS)


def read_setup(lines: Sequence[Line]) -> tuple[Game, list[Line]]:
    seats = players_line(lines)
    with located(line=seats.number):
        players = read_players(items(first_word(seats.text)[1]))
    game = Game(players, len(players) - 1, standard_schedule(len(players)))
    stated: dict[str, int] = {}
    rest = []
    for line in lines:
        if not is_set_up(line.text, players):
            rest.append(line)
            continue
        keyword, text = first_word(line.text)
        with located(line=line.number):
            if stated.setdefault(keyword, line.number) != line.number:
                raise given_twice(keyword, stated[keyword])
            if keyword == "date":
                game = replace(game, date=date(text))
            elif keyword == TITLE:
                game = replace(game, title=read_title(text))
            elif keyword == "dealer":
                game = replace(game, first_dealer=players.index(names_of(players).find(text)))
            elif keyword == "schedule":
                game = replace(game, schedule=read_schedule(text))
    if (needed := max(game.schedule) * len(players)) > DECK_SIZE:
        warning = Illegal("This schedule needs {needed} cards; a standard deck has 60.", needed=needed)
        warning.line = stated["schedule"]
        game = replace(game, warnings=(warning,))
    return game, rest
