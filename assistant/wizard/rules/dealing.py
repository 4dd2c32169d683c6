"""Dealing the next round to whoever is at the table by then, and what to warn that table of."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.journal.refusal import Illegal, Refusal
from assistant.wizard.rules.cards import DECK_SIZE
from assistant.wizard.rules.entries import Join, Leave
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.rules.seating import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    MOST_SEATS,
    PUBLISHED_TABLES,
    Schedule,
    still_dealt,
)
from assistant.wizard.rules.variants import rules_of


def dealt(game: Game) -> Game:
    """With the round after the complete ones. If that is there already and not under way, it is dealt afresh."""
    done, seating = len(game.rounds), game.seating
    if done == len(game.schedule) or (game.unfinished and game.unfinished.under_way):
        return game
    dealer = seating.next_seated(game.rounds[-1].dealer) if done else seating.first_seated_from(game.first_dealer)
    cards, seats = game.schedule[done], len(game.players)
    if game.unfinished:
        return replace(game, unfinished=replace(game.unfinished, cards=cards, dealer=dealer, seated=seating.seated))
    no_bids, zeros = (None,) * seats, (0,) * seats
    return replace(
        game, unfinished=Round(done + 1, cards, dealer, seating.seated, game.variants, no_bids, zeros, zeros)
    )


def replanned(game: Game, planned: Schedule) -> Game:
    return _fitted(replace(game, planned=planned))


def joined(game: Game, entry: Join) -> Game:
    player = entry.player
    if player not in game.players:
        game = _with_newcomer(game, player, entry.points)
    elif game.players.index(player) not in game.seating.away:
        raise Illegal("{player} is already at the table.", player=player)
    elif entry.points:
        raise Illegal(
            "{player} comes back with the same total. To change it, give a penalty or a bonus.", player=player
        )
    if entry.after == player:
        raise Illegal("Say after which other player {player} sits.", player=player)
    if len(game.seating.seated) == MOST_PLAYERS:
        raise Illegal("The table is full, with {most} players. If someone leaves, enter that first.", most=MOST_PLAYERS)
    if game.next_deal > len(game.schedule):
        raise Illegal("The last round has begun, so {player} has none to join.", player=player)
    after = game.players.index(entry.after) if entry.after else None
    game = _fitted(replace(game, seating=game.seating.joined_by(game.players.index(player), after)))
    if game.next_deal > len(game.schedule):
        raise Illegal(
            "The deck cannot deal any of the rounds that are left to {count} players. If someone leaves, enter that"
            " first.",
            count=len(game.seating.seated),
        )
    return game


def left(game: Game, entry: Leave) -> Game:
    if (seat := game.players.index(entry.player)) in game.seating.away:
        raise Illegal("{player} has already left the table.", player=entry.player)
    if len(game.seating.seated) == FEWEST_PLAYERS:
        raise Illegal("One player cannot play alone. If someone joins, enter that first; if not, end the game.")
    return _fitted(replace(game, seating=replace(game.seating, away=game.seating.away | {seat})))


def _with_newcomer(game: Game, player: str, points: int) -> Game:
    if len(game.players) == MOST_SEATS:
        raise Illegal("A game has at most {most} different players.", most=MOST_SEATS)
    *rounds, playing = (played.with_another_seat() for played in game.begun)
    playing = replace(playing, brought=(*playing.brought[:-1], points))
    return replace(game, players=(*game.players, player), rounds=tuple(rounds), unfinished=playing)


def _fitted(game: Game) -> Game:
    return dealt(replace(game, schedule=still_dealt(game.planned, game.deck_size, table_sizes(game))))


def table_sizes(game: Game) -> list[int]:
    """The number of players of each round under way or complete, and then of the next deal."""
    return [*(len(played.seated) for played in game.begun if played.under_way), len(game.seating.seated)]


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
