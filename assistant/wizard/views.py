"""The views of a game of Wizard that only inform."""

from typing import Any

from assistant.journal.refusal import Refusal
from assistant.wizard.play import WizardPlay
from assistant.wizard.records.review import review
from assistant.wizard.rules.prospects import prospects
from assistant.wizard.words import prospects as prospect_words
from assistant.wizard.words.review import SeasonedReview, report
from assistant.words.language import N_
from assistant.words.report import View


def _review(play: WizardPlay) -> SeasonedReview:
    from assistant.wizard.season import habits_at  # Not at the table, where every command starts afresh.

    found = review(play.game)
    try:
        return SeasonedReview(found, habits_at(play.storage, play.name))
    except Refusal:
        return SeasonedReview(found, {})  # What is wrong with the list of players is for the rankings to say.


VIEWS: dict[str, View[WizardPlay, Any]] = {
    "review": View(N_("Review"), N_("Look back over the game."), _review, report, N_("The review, to read")),
    "needs": View(
        N_("What do I need?"),
        N_("Say who can still win, and what each needs."),
        lambda play: prospects(play.game),
        prospect_words.report,
    ),
}
