"""The questions that set up a game of Wizard at the prompt."""

from functools import partial
from typing import Any

from assistant.cli.output import say
from assistant.cli.prompt import Asked, Chosen, Prompt, always
from assistant.journal.lines import names_in
from assistant.journal.statements import Word
from assistant.wizard.notation.header import TOURNAMENT
from assistant.wizard.opening import NewGame
from assistant.wizard.rules.variants import NAMES, VARIANTS
from assistant.wizard.words import game as words
from assistant.words.language import _

CHOICES = ("players", "dealer", "variants", "schedule")
"""Fields of NewGame, in the order in which they are asked for."""
STANDARD = Word("typed at the prompt", "standard")


def ask_for_a_game(prompt: Prompt) -> NewGame:
    def ask(chosen: Chosen) -> Asked | None:
        choice = next((choice for choice in CHOICES if choice not in chosen), None)
        return (choice, _ask(prompt, choice, chosen), partial(_read, choice)) if choice else None

    return NewGame(**prompt.fill_in(ask, lambda chosen: NewGame(**chosen).lines(None)))


def _ask(prompt: Prompt, choice: str, chosen: Chosen) -> str:
    if choice == "players":
        return prompt.ask_for_players("wizard")
    if choice == "dealer":
        return prompt.ask(_("First dealer [{player}]: ", player=chosen["players"][-1]))
    if choice == "variants":
        say(_("Variants: {variants}.", variants=[words.variant_name(key) for key in VARIANTS]))
        meanings = {key: words.variant_line(key) for key in VARIANTS}
        return prompt.ask(_("Variants, with commas [none]: "), choices=always(meanings))
    say(_('The schedule is the cards of each round, as in "1-10" or "1, 3, 5"; or "tournament".'))
    question = _("Schedule [the usual {rounds} rounds]: ", rounds=len(NewGame(**chosen).usual_schedule()))
    return prompt.ask(question, choices=always({TOURNAMENT: ""}))


def _read(choice: str, answer: str) -> Any:
    if choice == "variants" and NAMES.matching(answer):
        return [answer]
    if choice in ("players", "variants"):
        return names_in(answer)
    return None if not answer or (choice == "schedule" and STANDARD.fits(answer)) else answer
