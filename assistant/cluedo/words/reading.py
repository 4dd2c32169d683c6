"""The reading of the table as sentences and rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from assistant.language import _

if TYPE_CHECKING:  # The reading needs numpy.
    from assistant.cluedo.reading.reading import Reading


def about_the_forgetful(reading: Reading) -> list[str]:
    forgetful = list(dict.fromkeys(fact.owner for fact in reading.findings.game.doubtful_passes))
    return [_("The estimate counts the passes of {players} as likely.", players=forgetful)] if forgetful else []
