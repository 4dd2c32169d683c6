"""The set-up lines of a journal: what they say of the table."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.journal.lines import Line, date, first_word, given_twice, items, numbers, players_line
from assistant.journal.names import Names, check_names, fold
from assistant.journal.refusal import Illegal, located
from assistant.journal.set_up import EVENT, LABELS, TITLE, read_label
from assistant.journal.statements import statements
from assistant.wizard.notation.figures import RESERVED, SET_UP
from assistant.wizard.notation.kinds import GRAMMAR
from assistant.wizard.notation.version_1 import STORED_TOURNAMENT
from assistant.wizard.rules.dealing import table_notes
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.seating import Schedule, check_table_size, tournament_schedule
from assistant.wizard.rules.variants import NAMES, own_schedule

TOURNAMENT = "tournament"
MOST_ROUNDS = 500
MOST_CARDS = 60
_JOINS_UNDER_A_KEYWORD = re.compile(rf"(?i)({'|'.join(LABELS)}) joins\b")


def read_players(names: Sequence[str]) -> tuple[str, ...]:
    check_table_size(len(names))
    return check_names(names, RESERVED)


def is_tournament(text: str) -> bool:
    return fold(text) in (TOURNAMENT, "tournoi", "turnier")


def chosen_schedule(text: str, players: int) -> Schedule:
    """As it is chosen for a table, where a name stands for the schedule of that table's size."""
    if is_tournament(text):
        return tournament_schedule(players)
    return own_schedule(NAMES.exactly(text), players) or read_schedule(text)


def read_schedule(text: str) -> Schedule:
    """Cards a round, as a journal has them: a list, in which 1-10 is a run."""
    if is_tournament(text):
        return STORED_TOURNAMENT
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
    """Not if a player speaks in it. A label's keyword may be a name, and so may the start of one."""
    if (keyword := first_word(text)[0]) not in SET_UP + LABELS:
        return False
    names, ways = Names.of(players), statements(text, GRAMMAR.verbs, typed=False)
    if keyword in LABELS:
        return not _JOINS_UNDER_A_KEYWORD.match(text) and not any(names.matching(said.who) for said in ways)
    return not any(names.exactly(said.who) for said in ways)


def read_setup(lines: Sequence[Line]) -> tuple[Game, list[Line]]:
    seats = players_line(lines)
    with located(line=seats.number):
        players = read_players(items(first_word(seats.text)[1]))
    game = Game.of(players)
    stated: dict[str, int] = {}
    rest = []
    everyone = (*players, *(found[1] for line in lines if (found := _JOINS_UNDER_A_KEYWORD.match(line.text))))
    for line in lines:
        if not is_set_up(line.text, everyone):
            rest.append(line)
            continue
        keyword, text = first_word(line.text)
        with located(line=line.number):
            if stated.setdefault(keyword, line.number) != line.number:
                raise given_twice(keyword, stated[keyword])
            if keyword == "date":
                game = replace(game, date=date(text))
            elif keyword == TITLE:
                game = replace(game, title=read_label(text))
            elif keyword == EVENT:
                game = replace(game, event=read_label(text))
            elif keyword == "dealer":
                game = replace(game, first_dealer=players.index(Names.of(players).find(text)))
            elif keyword == "schedule":
                schedule = read_schedule(text)
                game = replace(game, planned=schedule, schedule=schedule, plan_is_stated=True)
    notes = tuple(table_notes(game))
    for note in notes:
        note.line = stated["schedule" if "needed" in note.values else "players"]
    return replace(game, table_notes=tuple((1, note) for note in notes)), rest
