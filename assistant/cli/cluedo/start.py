"""The questions that set up a game at the prompt."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from assistant.cli.cluedo.editions import open_edition
from assistant.cli.cluedo.views import misleading_names
from assistant.cli.output import say, warn
from assistant.cli.prompt import BACK, Prompt, always
from assistant.cluedo.opening import NewGame, usual_face_down
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.deck import EDITIONS, usual_edition
from assistant.cluedo.rules.game import Game
from assistant.cluedo.words import game as words
from assistant.cluedo.words.entries import label
from assistant.journal.lines import items, names_in, number, numbers
from assistant.journal.names import is_among
from assistant.journal.refusal import Refusal
from assistant.language import _

OF_THE_DEAL = ("hand", "face_up", "cards")


class Question(NamedTuple):
    text: str
    read: Callable[[str], Any]
    choices: Mapping[str, str] = {}


def ask_for_a_game(prompt: Prompt) -> NewGame:
    say(_('A new game; "back" returns to the question before. Editions: {editions}.', editions=EDITIONS))
    return _completed(prompt, {})


def ask_for_the_deal(prompt: Prompt, rematch: NewGame) -> NewGame:
    return _completed(prompt, {choice: value for choice, value in vars(rematch).items() if choice not in OF_THE_DEAL})


def _completed(prompt: Prompt, settled: dict[str, Any]) -> NewGame:
    chosen = dict(settled)  # By field of NewGame, in the order of the answers.
    while choice := _next_choice(chosen):
        question = _question(choice, chosen)
        if choice == "hand":
            say(", ".join(f"{code} {name}" for code, name in question.choices.items()), style="dim")
        if choice == "players":
            answer = prompt.ask_for_players("cluedo")
        else:
            answer = prompt.ask(question.text, choices=always(question.choices))
        if is_among(answer, BACK):
            chosen = dict(list(chosen.items())[:-1]) | settled
            continue
        try:
            tried = chosen | {choice: question.read(answer)}
            if "players" in tried:
                NewGame(**tried).setup()
            chosen = tried
        except Refusal as refusal:
            prompt.refuse(refusal)
    return NewGame(**chosen)


def say_set_up(game: Game) -> None:
    say(*words.opening(game), _('For a house rule, type "rules" and one of: {rules}.', rules=list(RULES)))
    warn(*misleading_names(game.setup.deck))
    if game.setup.me and game.setup.board and not game.setup.pawn:
        say(_('So that a summons to a room is followed, type "pawn" and the suspect whom you play.'))
    if game.setup.me and not game.entries:
        warn(_('Add them as "hand {player}: …".', player=game.setup.me))


def _next_choice(chosen: dict[str, Any]) -> str | None:
    choices = NewGame(**chosen).worth_asking() if "players" in chosen else ["deck", "players"]
    return next((choice for choice in choices if choice not in chosen), None)


def _question(choice: str, chosen: dict[str, Any]) -> Question:
    if choice == "deck":
        editions = {key: words.edition_line(key) for key in EDITIONS}
        text = _("Edition [{edition}]: ", edition=usual_edition())
        return Question(text, lambda answer: open_edition(answer or usual_edition()), editions)
    if choice == "players":
        return Question(_("Players, clockwise: "), names_in)
    setup = NewGame(**chosen).setup()
    cards = {setup.deck.code(card): label(card) for card in setup.deck.cards}
    face_down = _("Cards face down [{count}]: ", count=usual_face_down(setup.players))
    return {
        "me": Question(_("Which one are you? [onlooker]: "), lambda answer: answer or None),
        "face_down": Question(face_down, lambda answer: number(answer) if answer else None),
        "hand": Question(_("Your cards: "), items, cards),
        "face_up": Question(_("Cards left face up [none]: "), lambda answer: setup.deck.split(items(answer)), cards),
        "cards": Question(_("Hand sizes of {players} [unknown]: ", players=setup.players), numbers),
    }[choice]
