"""Views of advice and of a review."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table

from assistant.cli.output import add_row, table, text
from assistant.cluedo.advice.adviser import Advice, Hypothesis
from assistant.cluedo.advice.reviews import Review
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words import review as review_words
from assistant.cluedo.words.entries import labels, said
from assistant.figures import decimal, percent
from assistant.language import _


def advice(given: Advice) -> list[RenderableType]:
    verdict, *estimate = advice_words.accusation(given)
    if given.findings.solved:
        return [text(verdict, "bold green")]
    parts: list[RenderableType] = [
        text(advice_words.recommendation(given), "bold"),
        advice_words.reason(given.recommended, given.findings),
        "",
        _hypotheses(_("The most informative"), given.suggestions[:5]),
    ]
    if rooms := advice_words.best_by_room(given):
        parts += ["", _hypotheses(_("The best in each room"), rooms)]
    return [*parts, "", text(verdict, "bold"), *estimate]


def _hypotheses(title: str, hypotheses: Sequence[Hypothesis]) -> Table:
    listing = table(title, _("Bits"), _("Settles"))
    for hypothesis in hypotheses:
        add_row(listing, labels(hypothesis.cards), decimal(hypothesis.bits, 2), percent(hypothesis.solves))
    return listing


def review(looked: Review) -> list[RenderableType]:
    turns = table(_("Line"), "", _("Deals"), _("Solutions"), _("Bits"), left=2)
    for column in (turns.columns[0], *turns.columns[2:]):
        column.no_wrap = True
    for turn in looked.turns:
        told = text(said(turn.entry, looked.game.setup))
        for line in review_words.became_certain(turn):
            told.append_text(text(f"\n→ {line}", "green"))
        if comparison := review_words.comparison(turn):
            told.append_text(text(f"\n{comparison}", "cyan"))
        add_row(turns, turn.entry.line, told, *review_words.figures(turn))
    return [turns, "", *(text(line, "bold") for line in review_words.summary(looked)), *review_words.hindsight(looked)]
