"""A Cluedo review as a report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from assistant.cluedo.notation.kinds import numbered
from assistant.cluedo.rules.entries import Accusation, Fact, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import Findings
from assistant.cluedo.words import game as words
from assistant.cluedo.words import lessons
from assistant.cluedo.words.advice import purpose
from assistant.cluedo.words.entries import after, all_of, any_of, labels, names_of_entries
from assistant.cluedo.words.game import about_the_way
from assistant.words.figures import decimal, percent, whole
from assistant.words.language import _, ngettext, together
from assistant.words.report import Exhibit, Lead, Note, Part, Report, Section, Table, players_and_date

if TYPE_CHECKING:  # These need numpy.
    from assistant.cluedo.advice.hindsight import CouldHaveKnown, Hindsight
    from assistant.cluedo.advice.reviews import Review, Turn
    from assistant.cluedo.advice.verdicts import Choice, Verdict


# In bits, over a whole game. Half a bit leaves 1.4 times as many solutions, or as few.
USUAL_LUCK = 0.5
FEWER = 0.8
"""A turn that leaves more than this share of the solutions taught by their odds."""
CLOSE = 12
"""Solutions left. With more, a player is still a few questions away."""


def report(review: Review) -> Report:
    (outcome, *rest), setup = story(review), review.game.setup
    sections = [
        Section(_("Replay"), [Exhibit("cluedo/replay.steps", review)]),
        Section("", _choices(review)),
        Section(_("With hindsight"), hindsight(review)),
        Section("", [Exhibit("cluedo/review.odds", review)]),
        Section(_("One habit to take away"), _habit(review)),
    ]
    about = players_and_date(setup.players, setup.date)
    return Report(
        _("Cluedo review"),
        [Lead(outcome), *rest, *about_the_way(review.game)],
        sections,
        about,
        lambda: [_turns(review)],
    )


def story(review: Review) -> list[str]:
    """The first line is how it ended."""
    looking_back = [] if review.is_in_play else [*_turning_point(review), *_when_solved(review), *_rivals(review)]
    lines = [_outcome(review), *looking_back, *_harm(review)]
    if review.set_aside:
        entries = names_of_entries(review.set_aside, review.game)
        lines.append(_("The entries cannot all be true. Set aside, in whole or part: {entries}.", entries=entries))
    return lines


def _outcome(review: Review) -> str:
    final, truth = review.final, review.hindsight.solution
    if (truth or (final.solved and not final.check)) and not review.game.winner:
        return _("The solution is {cards}.", cards=labels(truth or filter(None, final.solution)))
    return words.verdict(final)


def _turning_point(review: Review) -> list[str]:
    turn = review.turning_point
    if not turn or not isinstance(turn.entry, Suggestion):
        return []
    before, left = len(turn.before.solutions), len(turn.findings.solutions)
    values = {"turn": review.game.turn_at(turn.entry.line), "player": turn.entry.asker, "before": before, "left": left}
    if turn.entry.asker == review.game.setup.me:
        said = _("The turning point was your question on turn {turn}.", **values)
    else:
        said = _("The turning point was the question of {player} on turn {turn}.", **values)
    return [
        said + " " + _("It left {left} of {before} solutions.", **values)
        if left <= FEWER * before
        else said + " " + _("It shifted the odds most.")
    ]


def _when_solved(review: Review) -> list[str]:
    game, truth, deduced = review.game, review.hindsight.solution, [card for card in review.final.solution if card]
    if truth and not set(deduced) <= set(truth):
        return [_("An entry was wrong, which led to {cards}.", cards=labels(deduced))]
    if not review.solved_at:
        return [_("More than one solution was left to the end.")] if review.turns else []
    if isinstance(entry := game.entry(review.solved_at), Accusation) and entry.right:
        return [_("More than one solution was left until the winning accusation.")]
    lines = [_("One solution was left {after}.", after=after(review.solved_at, game))]
    if more := review.hypotheses_after:
        lines.append(ngettext("You asked {n} more question.", "You asked {n} more questions.", more))
    if review.first_chance:
        lines.append(_("You could first have accused on turn {turn}.", turn=game.turn_at(review.first_chance.line)))
    elif game.over and game.setup.me in game.upto(review.solved_at).still_in:
        lines.append(_("Your turn did not come again."))
    return [" ".join(lines)]


def _rivals(review: Review) -> list[str]:
    if not review.rivals or not review.turns:
        return []
    close = {rival.player for rival in review.rivals}
    if sure := [known.player for known in review.opponents if known.latest and known.player in close]:
        said = ngettext(
            "{players} had seen enough to solve it.",
            "{players} had each seen enough to solve it.",
            len(sure),
            players=together(sure),
        )
        return [said]
    player, left = review.rivals[0]
    if left > CLOSE:
        return [_("Nobody else seems to have been close.")]
    if left == 1:
        return [_("{player} had probably seen enough to solve it.", player=player)]
    return [_("{player} was close, with about {left} solutions left.", player=player, left=left)]


def _harm(review: Review) -> list[str]:
    if not (harm := review.harm):
        return []
    values = {"player": harm.answer.owner, "turn": review.game.turn_at(harm.answer.line), "victim": harm.victim}
    if harm.kind == "cost" and harm.victim == review.game.setup.me:
        return [
            _("The false pass of {player} on turn {turn} hid a card that you accused, and cost you the game.", **values)
        ]
    if harm.kind == "cost":
        return [_("The false pass of {player} on turn {turn} may have cost {victim} the game.", **values)]
    if review.game.setup.me and review.game.winner == review.game.setup.me:
        return [_("There was a false answer on turn {turn}, and you won all the same.", **values)]
    if harm.kind == "misled":
        return [_("A false answer on turn {turn} led you astray, and may have cost you the game.", **values)]
    if review.hindsight.solution:
        return [_("There was a false answer on turn {turn}, but it never ruled out the solution.", **values)]
    return [_("There was a false answer on turn {turn}. Reveal the envelope to see what it cost.", **values)]


def _choices(review: Review) -> list[Part]:
    method = _("It judges your choices by what you knew, whatever the answers were.") + " " + luck(review)
    lines = [
        _("{choice}: {verdict}.", choice=kind_of(choice, review.game), verdict=verdict(choice.verdict))
        + "".join(f" {line}" for line in lesson(choice))
        for choice in review.choices
    ]
    accuracy: list[Part] = [Lead(_("Your accuracy: {share}.", share=percent(review.accuracy))), Note(method)]
    listed = [Exhibit("cluedo/review.choices", review, lines)] if lines else []
    return [*(accuracy if review.accuracy is not None else ()), *listed]


def lesson(choice: Choice) -> list[str]:
    """Why it was poor, and what was better."""
    return list(filter(None, [lessons.why(choice), what_was_better(choice)]))


def _habit(review: Review) -> list[Part]:
    if not review.habit:
        return [] if review.accuracy is None else [_("None this time: no choice of yours had a plain fault.")]
    lines = [choice.line for choice in review.choices if choice.cause and choice.cause.kind == review.habit]
    turns = [str(turn) for turn in dict.fromkeys(map(review.game.turn_at, lines))]
    where = ngettext(
        "It would have helped on turn {turns}.",
        "It would have helped on turns {turns}.",
        len(turns),
        turns=together(turns),
    )
    return [Lead(lessons.habit(review.habit)), where]


def luck(review: Review) -> str:
    if review.luck is None:
        return ""
    if abs(review.luck) < USUAL_LUCK:
        return _("Luck: the answers taught you about as much as was to be expected.")
    if review.luck > 0:
        return _("Luck: the answers taught you more than was to be expected.")
    return _("Luck: the answers taught you less than was to be expected.")


def verdict(given: Verdict) -> str:
    return {"best": _("Excellent"), "good": _("Good"), "weak": _("Could be better"), "mistake": _("Mistake")}[given]


def kind_of(choice: Choice, game: Game) -> str:
    turn = game.turn_at(choice.line)
    return {
        "question": _("Turn {turn}, your question", turn=turn),
        "accusation": _("Turn {turn}, your accusation", turn=turn),
        "delay": _("Turn {turn}, not accusing", turn=turn),
        "show": _("Turn {turn}, the card you showed", turn=turn),
    }[choice.kind]


def what_was_better(choice: Choice) -> str:
    if choice.verdict == "best":
        return ""
    if not choice.better:
        return _("It was better to wait.")
    cards = labels(choice.better)
    if choice.kind == "question":
        return _("It was better to ask for {cards}.", cards=cards)
    if choice.kind == "show":
        return _("It was better to show {cards}.", cards=cards)
    return _("It was better to accuse {cards}.", cards=cards)


def why_it_was_better(choice: Choice, before: Findings) -> str:
    """For a question: what each card of the better one was there for, by the reading's estimates."""
    if choice.kind != "question" or not choice.better:
        return ""
    return purpose(choice.better, before, lambda card: _("estimate: {odds}", odds=percent(choice.estimates[card])))


def hindsight(review: Review) -> list[str]:
    seen, game = review.hindsight, review.game
    faults = [_false_answer(fact, seen) for fact in seen.false_answers] + [_missed(fact, game) for fact in seen.missed]
    if seen.contradicted:
        faults.append(_("These cannot all be true: {entries}.", entries=names_of_entries(seen.contradicted, game)))
    if seen.contradicted and game.progress.shares:
        faults.append(_("A hand was shared out, so the card in question may then have been with whoever left."))
    if seen.false_answers or seen.contradicted:
        faults.append(_("Deductions made after a false answer may be wrong."))
    if not game.progress.revealed:
        return [*faults, _("To check everyone's answers, reveal their hands after the game.")]
    opponents = [_could_have_known(known, game) for known in review.opponents]
    return [*(faults or [_("The revealed cards contradict no answer.")]), *opponents]


def _missed(fact: Fact, game: Game) -> str:
    values = {"turn": game.turn_at(fact.line), "player": fact.owner, "cards": any_of(fact.cards)}
    return _("Turn {turn}: {player} gave no answer, and held one of {cards}.", **values)


def _false_answer(fact: Fact, seen: Hindsight) -> str:
    values = {"turn": seen.game.turn_at(fact.line), "player": fact.owner, "cards": any_of(fact.cards)}
    if fact.holds == "none":
        if held := [card for card in fact.cards if seen.surely_held(fact.owner, card, fact.line)]:
            return _("Turn {turn}: {player} passed while holding {cards}.", **values | {"cards": all_of(held)})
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


def _turns(review: Review) -> Table:
    rows = [
        [
            "\n→ ".join([numbered(turn.entry, review.game), *became_certain(turn)]),
            str(len(turn.findings.solutions) or "?"),
            "?" if turn.findings.deals is None else whole(turn.findings.deals),
            "?" if turn.bits is None else decimal(turn.bits, 2),
        ]
        for turn in review.turns
    ]
    return Table(["", _("Solutions"), _("Deals"), _("Bits")], rows)


def became_certain(turn: Turn) -> list[str]:
    return words.marks([cell for cell in turn.news if cell.holds], turn.findings.game.setup)
