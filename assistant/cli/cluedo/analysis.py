"""Views of advice and of a review."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table

from assistant.cli.output import add_row, table, text
from assistant.cluedo.advice.adviser import Advice
from assistant.cluedo.advice.hypotheses import Hypothesis
from assistant.cluedo.advice.reviews import Review
from assistant.cluedo.reading.reading import Reading
from assistant.cluedo.rules.reach import Reach
from assistant.cluedo.words import advice as advice_words
from assistant.cluedo.words import reading as reading_words
from assistant.cluedo.words import review as review_words
from assistant.cluedo.words.entries import labels, numbered
from assistant.figures import decimal, percent
from assistant.language import _


def advice(given: Advice, reach: Reach, *, details: bool = False) -> list[RenderableType]:
    """The answer comes last, where a short screen still shows it."""
    verdict, *estimate = advice_words.accusation(given)
    if given.findings.solved:
        return [text(verdict, "bold green")]
    listings = dict([*([advice_words.most_informative(given)] if details else []), advice_words.listing(given)])
    parts = list[RenderableType]()
    for title, hypotheses in listings.items():
        parts += [_hypotheses(title, hypotheses, given, details), ""] if hypotheses else []
    if given.route:
        parts.append(text(" ".join([advice_words.my_place(given), *advice_words.about_the_way(given, reach)])))
        parts += [text(f"  {line}", "dim") for line in advice_words.by_roll(given.route)]
    parts.append(text(" ".join(advice_words.recommendation(given)), "bold"))
    if given.route and (move := given.route.walk):
        way = {"steps": move.steps, "room": given.findings.game.setup.deck.code(move.room)}
        parts.append(text(_('At the prompt, "{steps} to {room}" notes that you are on your way.', **way), "dim"))
    parts += [" ".join(advice_words.about_the_question(given))] if given.recommended else []
    return [*parts, text(verdict, "bold"), *estimate]


def _hypotheses(title: str, hypotheses: Sequence[Hypothesis], given: Advice, details: bool) -> Table:
    listing = table(title, _("Solutions left"), *([_("Bits"), _("Settles")] if details else []))
    for hypothesis in hypotheses:
        more = [decimal(hypothesis.bits, 2), percent(hypothesis.solves)] if details else []
        add_row(listing, labels(hypothesis.cards), advice_words.solutions_left(hypothesis, given.findings), *more)
    return listing


def reading(read: Reading) -> list[RenderableType]:
    if read.findings.solved:
        return []
    solutions = table(_("Likeliest"), _("Estimate"), _("Exact"))
    for row in reading_words.likeliest(read):
        add_row(solutions, *row)
    cards = [
        _("{category}: {cards}", category=name, cards=[f"{row.name} {row.estimate}" for row in rows])
        for name, rows in reading_words.open_cards(read).items()
    ]
    return [
        "",
        text(reading_words.title(), "bold magenta"),
        text(reading_words.caution(), "dim"),
        *(text(line, "dim") for line in reading_words.manners(read)),
        *reading_words.reasons(read),
        *(text(line, "magenta") for line in cards),
        solutions,
    ]


def review(looked: Review, *, details: bool = False) -> list[RenderableType]:
    """It opens with the story. With `details`, every turn comes before it, so that the story stays on the screen."""
    outcome, *story = review_words.story(looked)
    parts: list[RenderableType] = [_turns(looked), ""] if details else []
    parts += [text(outcome, "bold"), *story, *(text(line, "dim") for line in review_words.hindsight(looked))]
    if accuracy := review_words.accuracy(looked):
        parts += ["", text(accuracy, "bold").append_text(text(" " + review_words.luck(looked), "not bold"))]
    for choice in looked.choices:
        named = {"choice": review_words.kind_of(choice, looked.game), "verdict": review_words.verdict(choice.verdict)}
        said = _("{choice}: {verdict}.", **named) + " " + review_words.what_was_better(choice)
        parts.append(text(said.strip(), "yellow" if choice.is_a_slip else "green"))
    hint = _("--details lists every turn. --html FILE writes a replay, in which you can try a mistake again.")
    return [*parts, text(hint, "dim")] if looked.turns and not details else parts


def _turns(looked: Review) -> Table:
    turns = table("", _("Solutions"), _("Deals"), _("Bits"))
    for column in turns.columns[1:]:
        column.no_wrap = True
    for turn in looked.turns:
        told = text(numbered(turn.entry, looked.game))
        for line in review_words.became_certain(turn):
            told.append_text(text(f"\n→ {line}", "green"))
        deals, solutions, bits = review_words.figures(turn)
        add_row(turns, told, solutions, deals, bits)
    return turns
