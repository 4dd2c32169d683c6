"""House rules on who answers a question. Each is one class here, with its words and its effect."""

from collections.abc import Collection

from assistant.journal.lines import items
from assistant.journal.names import Names
from assistant.journal.refusal import Illegal
from assistant.words.language import N_, _


class AnsweringRule:
    """The standard game. A house rule overrides what it changes."""

    key: str
    """As journals have it; it never changes."""
    meaning: str

    everyone_shows: bool | None = None
    """Do the answers go on after a card is shown? None leaves that to the edition."""

    def order(self, others: tuple[str, ...]) -> tuple[str, ...]:
        """Who is asked, and in which order, given the other players from the asker's left."""
        return others


class EveryoneAnswers(AnsweringRule):
    key = "everyone-answers"
    meaning = N_("Everyone who can shows a card")
    everyone_shows = True


class FirstAnswers(AnsweringRule):
    key = "first-answers"
    meaning = N_("Only the first player who can shows a card")
    everyone_shows = False


class AnswersRight(AnsweringRule):
    key = "answers-right"
    meaning = N_("Answers go to the right")

    def order(self, others: tuple[str, ...]) -> tuple[str, ...]:
        return others[::-1]


RULES: dict[str, AnsweringRule] = {kind.key: kind() for kind in (EveryoneAnswers, FirstAnswers, AnswersRight)}


def read_rules(text: str) -> frozenset[str]:
    return frozenset(map(Names.of(tuple(RULES)).find, items(text) or [""]))


def rules_of(keys: Collection[str]) -> list[AnsweringRule]:
    return [rule for key, rule in RULES.items() if key in keys]


def check_rules(keys: Collection[str]) -> None:
    by_answer = {rule.everyone_shows: rule.meaning for rule in rules_of(keys)}
    if True in by_answer and False in by_answer:
        raise Illegal('"{one}" and "{other}" exclude each other.', one=_(by_answer[True]), other=_(by_answer[False]))
