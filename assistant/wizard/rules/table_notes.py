"""What to warn of when a table sits down, or changes."""

from collections.abc import Iterator

from assistant.journal.refusal import Illegal, Refusal
from assistant.wizard.rules.cards import DECK_SIZE
from assistant.wizard.rules.dealing import table_sizes
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.schedules import still_dealt
from assistant.wizard.rules.seating import PUBLISHED_TABLES
from assistant.wizard.rules.variants import rules_of


def table_notes(game: Game) -> list[Refusal]:
    """Of the next deal, after all who have joined and left for it. Two who change places cause none."""
    *before, count = table_sizes(game)
    if game.next_deal > len(game.schedule) or before[-1:] == [count]:
        return []
    return [
        *_of_the_size(game, count),
        *_misfits(game, count),
        *_of_the_rounds(game, before or [len(game.founders)], count),
    ]


def _misfits(game: Game, count: int) -> list[Refusal]:
    cards = game.schedule[game.next_deal - 1]
    return [misfit for rule in rules_of(game.variants) if (misfit := rule.misfit(count, cards))]


def _of_the_size(game: Game, count: int) -> Iterator[Refusal]:
    if count not in PUBLISHED_TABLES:
        yield Illegal("A table of {count} is a house rule: the published game is for 3 to 6.", count=count)
    if game.next_deal == 1 and (needed := max(game.schedule) * count) > DECK_SIZE:
        yield Illegal("This schedule needs {needed} cards; a standard deck has 60.", needed=needed)


def _of_the_rounds(game: Game, before: list[int], count: int) -> Iterator[Refusal]:
    if (had := still_dealt(game.planned, game.deck_size, before)) != game.schedule:
        yield Illegal(
            "The deck is too small to deal every round to {count} players, so the game has {now} rounds instead of"
            " {had}.",
            count=count,
            now=len(game.schedule),
            had=len(had),
        )
