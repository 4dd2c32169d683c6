"""Asking in a terminal which copy of a game is right."""

import sys
from collections.abc import Collection

import typer

from assistant.cli.output import say
from assistant.saved.questions import Answer, Question, answer, open_questions
from assistant.storage.interface import Storage
from assistant.words.language import _


def answer_given(*, replace: bool, keep: bool) -> Answer | None:
    if replace and keep:
        raise typer.BadParameter(_("Give only one of --replace and --keep."))
    return Answer.REPLACE if replace else Answer.KEEP if keep else None


def settle(storage: Storage, about: Collection[str] | None, given: Answer | None) -> int:
    """The open questions on these saved games, or on all. Gives how many there were."""
    if about is not None and not about:
        return 0
    questions = [each for each in open_questions(storage) if about is None or each.saved.name in about]
    if given and questions:
        say(*answer(storage, [question.key for question in questions], given))
    elif sys.stdin.isatty():
        for question in questions:
            _ask(storage, question)
    elif questions:
        for question in questions:
            _show(question)
            say(question.until_answered)
        say("", _('To choose, run "assistant tidy", with --keep or --replace if nobody is there to ask.'))
    return len(questions)


def _show(question: Question) -> None:
    say("")
    say(question.saved.told, style="bold")
    say(question.asks)
    for heading, (state, *entries) in question.sides:
        say("  " + _("{title}: {summary}", title=heading, summary=state), *(f"    {entry}" for entry in entries))


def _ask(storage: Storage, asked: Question) -> None:
    """As it stands now: an earlier answer may have settled it, or changed the saved game."""
    if not (question := next((each for each in open_questions(storage) if each.other.name == asked.other.name), None)):
        return
    _show(question)
    answers = {str(number): each for number, each in enumerate(question.answers, 1)}
    say(*(f"  {number}. {question.answers[each]}" for number, each in answers.items()))
    while (typed := typer.prompt(_("A number, or Enter to choose later"), "", show_default=False).strip()) not in (
        *answers,
        "",
    ):
        say(_("Type one of: {numbers}.", numbers=list(answers)))
    say(*(answer(storage, [question.key], answers[typed]) if typed else [question.until_answered]))
