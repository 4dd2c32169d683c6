"""A game of Wizard in the list of saved games."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from assistant.journal.lines import with_day_for_month
from assistant.journal.names import fold
from assistant.journal.undo import digest
from assistant.saved.remembered import A_TABLE, Summary, imported_in, log_in, write_moves
from assistant.wizard.journal import replay
from assistant.wizard.records.outcomes import parts_of, write_parts
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.rounds import Round
from assistant.wizard.words.game import outcome
from assistant.words.language import _


def summary(lines: Sequence[str]) -> Summary:
    return summary_of_a_game(replay(lines), imported_in(lines))._replace(log=log_in(lines), is_a_table=A_TABLE in lines)


def summary_of_a_game(game: Game, imported: str = "") -> Summary:
    parts = parts_of(game)
    places = {part.player: part.place for part in parts}
    return Summary(
        game.players,
        len(game.rounds) + 1,
        game.finished,
        game.winners,
        game.leading_total,
        str(game.date or ""),
        game.title,
        game.event,
        write_parts(parts),
        moves=write_moves((played.number, _figures(played, game)) for played in game.rounds),
        totals=game.totals,
        places=[places.get(player, 0) for player in game.players] if game.finished else (),
        has_an_open_tie=bool(game.waiting_for_a_tie_break),
        scores=scores_of(game),
        imported=imported,
        is_as_imported=bool(imported)
        and any(scores_of(replace(game, date=day)) == imported for day in _readings(game.date)),
    )


def _readings(date: datetime.date | None) -> list[datetime.date | None]:
    """What its date may have been when it was imported, before a mended sheet put that right."""
    return [date, None, with_day_for_month(date)] if date else [None]


def _figures(played: Round, game: Game) -> list[str]:
    """Not the tricks, which a paper pad leaves open."""
    return [f"{played.bids[seat]} {played.points[seat]}" * (seat in played.seated) for seat in range(len(game.players))]


def scores_of(game: Game) -> str:
    """Stored journals have this digest, so it must stay as it is."""
    totals = sorted(zip(map(fold, game.players), game.totals, strict=True))
    rounds = [
        sorted((fold(game.players[seat]), f"{played.bids[seat]} {played.points[seat]}") for seat in played.seated)
        for played in game.begun
        if played.under_way
    ]
    return digest([repr((str(game.date), game.finished, totals, rounds))])[:16]


def state(seen: Summary) -> str:
    return outcome(seen.winners, seen.points) if seen.over else _("Round {round}", round=seen.progress)
