"""How many cards each round has."""

from collections.abc import Sequence

from assistant.journal.refusal import Illegal
from assistant.wizard.rules.cards import DECK_SIZE

Schedule = tuple[int, ...]

TOURNAMENTS: dict[int, Schedule] = {
    3: (2, 4, 6, 8, 10, 12, 14, 16, 18, 20),
    4: (1, 3, 5, 7, 9, 11, 12, 13, 14, 15),
    5: (2, 4, 5, 6, 7, 8, 9, 10, 11, 12),
    6: (1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
}
"""By the number of players."""


def standard_schedule(players: int) -> Schedule:
    return tuple(range(1, DECK_SIZE // players + 1))


def tournament_schedule(players: int) -> Schedule:
    if players not in TOURNAMENTS:
        raise Illegal(
            "A tournament is for 3 to 6 players, not {count}. Give the cards of each round instead.", count=players
        )
    return TOURNAMENTS[players]


def still_dealt(planned: Schedule, deck: int, tables: Sequence[int]) -> Schedule:
    """The planned rounds, less those that the deck cannot deal. What was dropped for a larger table stays dropped.

    `tables` are the numbers of players round by round, and the last of them holds from there on. With 60 cards, the
    rounds 1 to 20 and tables of 3, 4, 3 give the rounds 1 to 15.
    """
    dealt: list[int] = []
    for cards in planned:
        if cards * max(tables[: len(dealt) + 1]) <= deck:
            dealt.append(cards)
    return tuple(dealt)
