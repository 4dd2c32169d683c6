"""A Cluedo review as sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from assistant.cluedo.rules.entries import Accusation, Fact
from assistant.cluedo.rules.game import Game
from assistant.cluedo.words import game as words
from assistant.cluedo.words.entries import after, labels, names_of_entries
from assistant.figures import decimal, percent, whole
from assistant.language import _, ngettext

if TYPE_CHECKING:  # These need numpy.
    from assistant.cluedo.advice.hindsight import CouldHaveKnown
    from assistant.cluedo.advice.reviews import Review, Turn


# In bits, over a whole game. Half a bit leaves 1.4 times as many solutions, or as few.
USUAL_LUCK = 0.5
# In bits. Closer than this, two questions differ by no more than the draws on which they are weighed.
AS_GOOD = 0.03


def summary(review: Review) -> list[str]:
    final, truth = review.final, review.hindsight.solution
    deduced = tuple(card for card in final.solution if card)
    lines = [words.verdict(final)]
    if (truth or final.solved) and not review.game.winner:
        lines = [_("The solution is {cards}.", cards=labels(truth or deduced))]
    if truth and not set(deduced) <= set(truth):
        lines.append(_("An entry was wrong, which led to {cards}.", cards=labels(deduced)))
    elif not review.solved_at:
        lines.append(_("The envelope was never certain."))
    elif isinstance(entry := review.game.entry(review.solved_at), Accusation) and entry.right:
        lines.append(_("The envelope was not certain before the winning accusation."))
    else:
        lines.append(_("The envelope was certain {after}.", after=after(review.solved_at, review.game)))
        if review.hypotheses_after:
            lines.append(
                ngettext("You made {n} more hypothesis.", "You made {n} more hypotheses.", review.hypotheses_after)
            )
    lines += _skill_and_luck(review)
    if review.set_aside:
        entries = names_of_entries(review.set_aside, review.game)
        lines.append(_("The entries cannot all be true. Set aside, in whole or part: {entries}.", entries=entries))
    return lines


def _skill_and_luck(review: Review) -> list[str]:
    judged = [(turn.mine.bits, turn.best.bits, turn.bits or 0) for turn in review.turns if turn.mine and turn.best]
    if not judged:
        return []
    mine, best, gained = map(sum, zip(*judged, strict=True))
    skill = _("Skill: your questions were worth {share} of the best ones.", share=percent(mine / best if best else 1))
    if abs(gained - mine) < USUAL_LUCK:
        return [skill, _("Luck: the answers taught you about as much as was to be expected.")]
    if gained > mine:
        return [skill, _("Luck: the answers taught you more than was to be expected.")]
    return [skill, _("Luck: the answers taught you less than was to be expected.")]


def hindsight(review: Review) -> list[str]:
    seen, game = review.hindsight, review.game
    faults = [_false_answer(fact, game) for fact in seen.false_answers] + [_missed(fact, game) for fact in seen.missed]
    if seen.contradicted:
        faults.append(_("These cannot all be true: {entries}.", entries=names_of_entries(seen.contradicted, game)))
    if seen.false_answers or seen.contradicted:
        faults.append(_("Deductions made after a false answer may be wrong."))
    if not game.progress.revealed:
        return [*faults, _("To check everyone's answers, reveal their hands after the game.")]
    opponents = [_could_have_known(known, game) for known in review.opponents]
    return [*(faults or [_("The revealed cards contradict no answer.")]), *opponents]


def _missed(fact: Fact, game: Game) -> str:
    values = {"turn": game.turn_at(fact.line), "player": fact.owner, "cards": labels(fact.cards)}
    return _("Turn {turn}: {player} gave no answer, and held one of {cards}.", **values)


def _false_answer(fact: Fact, game: Game) -> str:
    values = {"turn": game.turn_at(fact.line), "player": fact.owner, "cards": labels(fact.cards)}
    if fact.holds == "none":
        return _("Turn {turn}: {player} passed while holding one of {cards}.", **values)
    return ngettext(
        "Turn {turn}: {player} is said to have shown {cards}, and did not have it.",
        "Turn {turn}: {player} is said to have shown a card, and had none of {cards}.",
        len(fact.cards),
        **values,
    )


def _could_have_known(known: CouldHaveKnown, game: Game) -> str:
    if known.earliest is None:
        return _("{player} had not seen enough to be sure of the solution.", player=known.player)
    earliest, latest = after(known.earliest, game), known.latest and after(known.latest, game)
    values = {"player": known.player, "earliest": earliest, "latest": latest}
    if earliest == latest:
        return _("{player} could have been sure {earliest}.", **values)
    if latest is None:
        return _("{player} could have been sure {earliest} at the earliest, and perhaps never.", **values)
    return _("{player} could have been sure {earliest} at the earliest, and {latest} at the latest.", **values)


def figures(turn: Turn) -> tuple[str, str, str]:
    """Deals, solutions and bits."""
    deals, bits = turn.findings.deals, turn.bits
    return (
        "?" if deals is None else whole(deals),
        str(len(turn.findings.solutions) or "?"),
        "?" if bits is None else decimal(bits, 2),
    )


def became_certain(turn: Turn) -> list[str]:
    return words.marks([cell for cell in turn.news if cell.holds], turn.findings.game.setup)


def comparison(turn: Turn) -> str:
    if not turn.mine or not turn.best:
        return ""
    if turn.best.bits - turn.mine.bits < AS_GOOD:
        return _("Your question was as good as the best.")
    share = percent(turn.mine.bits / turn.best.bits)
    return _("Your question was worth {share} of the best one: {cards}.", share=share, cards=labels(turn.best.cards))
