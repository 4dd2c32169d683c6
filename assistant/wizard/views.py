"""The views of a game of Wizard that only inform."""

from typing import Any

from assistant.wizard.play import WizardPlay
from assistant.wizard.records.review import review
from assistant.wizard.rules.prospects import prospects
from assistant.wizard.words import prospects as prospect_words
from assistant.wizard.words.review import report
from assistant.words.language import N_
from assistant.words.report import View

VIEWS: dict[str, View[WizardPlay, Any]] = {
    "review": View(
        N_("Review"), N_("Look back over the game."), lambda play: review(play.game), report, N_("The review, to read")
    ),
    "needs": View(
        N_("What do I need?"),
        N_("Say who can still win, and what each needs."),
        lambda play: prospects(play.game),
        prospect_words.report,
    ),
}
