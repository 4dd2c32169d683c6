"""The questions that set up a game of Wizard at the prompt."""

from dataclasses import replace
from typing import Any

from assistant.cli.output import say
from assistant.cli.prompt import BACK, Prompt, always
from assistant.journal.lines import names_in
from assistant.journal.names import is_among
from assistant.journal.refusal import Refusal
from assistant.language import _, typed_words
from assistant.wizard.notation.header import TOURNAMENT
from assistant.wizard.opening import NewGame
from assistant.wizard.rules.variants import NAMES, VARIANTS
from assistant.wizard.words import game as words

CHOICES = ("players", "dealer", "variants", "schedule")
"""Fields of NewGame, in the order in which they are asked for."""
STANDARD = typed_words("typed at the prompt", "standard")


def ask_for_a_game(prompt: Prompt) -> NewGame:
    answered = [NewGame(())]  # The game after each answer.
    while len(answered) <= len(CHOICES):
        choice, chosen = CHOICES[len(answered) - 1], answered[-1]
        answer = _ask(prompt, choice, chosen)
        if is_among(answer, BACK):
            answered = answered[:-1] or answered
            continue
        try:
            (tried := replace(chosen, **{choice: _read(choice, answer)})).lines(None)
            answered.append(tried)
        except Refusal as refusal:
            prompt.refuse(refusal)
    return answered[-1]


def _ask(prompt: Prompt, choice: str, chosen: NewGame) -> str:
    if choice == "players":
        return prompt.ask_for_players("wizard")
    if choice == "dealer":
        return prompt.ask(_("First dealer [{player}]: ", player=chosen.players[-1]))
    if choice == "variants":
        say(_("Variants: {variants}.", variants=[words.variant_name(key) for key in VARIANTS]))
        meanings = {key: words.variant_line(key) for key in VARIANTS}
        return prompt.ask(_("Variants, with commas [none]: "), choices=always(meanings))
    say(_('The schedule is the cards of each round, as in "1-10" or "1, 3, 5"; or "tournament".'))
    question = _("Schedule [the usual {rounds} rounds]: ", rounds=len(chosen.usual_schedule()))
    return prompt.ask(question, choices=always({TOURNAMENT: ""}))


def _read(choice: str, answer: str) -> Any:
    if choice == "variants" and NAMES.matching(answer):
        return [answer]
    if choice in ("players", "variants"):
        return names_in(answer)
    return None if not answer or (choice == "schedule" and is_among(answer, STANDARD)) else answer
