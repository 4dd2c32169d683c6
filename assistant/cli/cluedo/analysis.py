"""Views of advice and of a review."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table

from assistant.cli.output import add_row, table, text
from assistant.cluedo.advice.adviser import Advice, Hypothesis
from assistant.cluedo.advice.reviews import Review
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words import review as review_words
from assistant.cluedo.words.entries import labels, numbered
from assistant.figures import decimal, percent
from assistant.language import _


def advice(given: Advice, *, details: bool = False) -> list[RenderableType]:
    """The answer comes last, where a short screen still shows it."""
    verdict, *estimate = advice_words.accusation(given)
    if given.findings.solved:
        return [text(verdict, "bold green")]
    rooms, parts = advice_words.best_by_room(given), list[RenderableType]()
    if details or not rooms:
        parts += [_hypotheses(_("The most informative"), given.suggestions[:5], given, details), ""]
    if rooms:
        parts += [_hypotheses(_("The best in each room"), rooms, given, details), ""]
    return [
        *parts,
        text(advice_words.recommendation(given), "bold"),
        " ".join(tell(given.recommended, given.findings) for tell in (advice_words.worth, advice_words.reason)),
        text(verdict, "bold"),
        *estimate,
    ]


def _hypotheses(title: str, hypotheses: Sequence[Hypothesis], given: Advice, details: bool) -> Table:
    listing = table(title, _("Solutions left"), *([_("Bits"), _("Settles")] if details else []))
    for hypothesis in hypotheses:
        more = [decimal(hypothesis.bits, 2), percent(hypothesis.solves)] if details else []
        add_row(listing, labels(hypothesis.cards), advice_words.solutions_left(hypothesis, given.findings), *more)
    return listing


def review(looked: Review, *, details: bool = False) -> list[RenderableType]:
    turns = table("", _("Solutions"), *([_("Deals"), _("Bits")] if details else []))
    for column in turns.columns[1:]:
        column.no_wrap = True
    for turn in looked.turns:
        told = text(numbered(turn.entry, looked.game))
        for line in review_words.became_certain(turn):
            told.append_text(text(f"\n→ {line}", "green"))
        if comparison := review_words.comparison(turn):
            told.append_text(text(f"\n{comparison}", "cyan"))
        deals, solutions, bits = review_words.figures(turn)
        add_row(turns, told, solutions, *([deals, bits] if details else []))
    return [turns, "", *(text(line, "bold") for line in review_words.summary(looked)), *review_words.hindsight(looked)]
