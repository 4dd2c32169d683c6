"""A game of Wizard in the list of saved games."""

from collections.abc import Sequence

from assistant.saved.remembered import Summary
from assistant.wizard.journal import replay
from assistant.wizard.records.outcomes import parts_of, write_parts
from assistant.wizard.words.game import outcome
from assistant.words.language import _


def summary(lines: Sequence[str]) -> Summary:
    game = replay(lines)
    return Summary(
        game.players,
        len(game.rounds) + 1,
        game.finished,
        game.winners,
        game.leading_total,
        str(game.date or ""),
        game.title,
        game.event,
        write_parts(parts_of(game)),
    )


def state(seen: Summary) -> str:
    return outcome(seen.winners, seen.points) if seen.over else _("Round {round}", round=seen.progress)
