"""The views of a game of Cluedo that only inform."""

from typing import Any

from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.words import reading, review
from assistant.words.language import N_
from assistant.words.report import View

VIEWS: dict[str, View[CluedoPlay, Any]] = {
    "review": View(
        N_("Review"),
        N_("Look back over the game, turn by turn."),
        lambda play: play.analysis.review(),
        review.report,
        file_label=N_("The review, to read"),
        has_details=True,
    ),
    "read": View(
        N_("Read the table"),
        N_("Estimate the envelope from what the others ask."),
        lambda play: play.analysis.reading(),
        reading.report,
    ),
}
