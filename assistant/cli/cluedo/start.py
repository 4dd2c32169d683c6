"""The questions that set up a game at the prompt."""

from collections.abc import Callable
from functools import partial
from typing import Any

from assistant.cli.cluedo.arguments import open_edition
from assistant.cli.cluedo.views import misleading_names
from assistant.cli.output import say, warn
from assistant.cli.prompt import Asked, Chosen, Prompt, always
from assistant.cluedo.notation.header import read_sizes
from assistant.cluedo.notation.readers import TypedReader
from assistant.cluedo.opening import NewGame, usual_face_down
from assistant.cluedo.rules.answering import RULES
from assistant.cluedo.rules.deck import EDITIONS, usual_edition
from assistant.cluedo.rules.game import Game
from assistant.cluedo.solve.findings import keys
from assistant.cluedo.words import game as words
from assistant.cluedo.words.entries import label
from assistant.journal.lines import items, names_in, number
from assistant.words.language import _

OF_THE_DEAL = ("hand", "face_up", "cards")


def ask_for_a_game(prompt: Prompt) -> NewGame:
    say(_('A new game; "back" returns to the question before.'))
    return _completed(prompt, {})


def ask_for_the_deal(prompt: Prompt, rematch: NewGame) -> NewGame:
    return _completed(prompt, {choice: value for choice, value in vars(rematch).items() if choice not in OF_THE_DEAL})


def _completed(prompt: Prompt, settled: Chosen) -> NewGame:
    def check(chosen: Chosen) -> object:
        return "players" in chosen and NewGame(**chosen).setup()

    return NewGame(**prompt.fill_in(partial(_ask, prompt), check, **settled))


def say_set_up(game: Game) -> None:
    say(*words.opening(game), _('For a house rule, type "rules" and one of: {rules}.', rules=list(RULES)))
    if not game.setup.way:
        say(_('To play without the assistant, type "way fair-play" or "way plain-sheet".'))
    warn(*misleading_names(game.setup.deck))
    if game.setup.me and game.setup.board and not game.setup.pawn:
        say(_('So that a summons to a room is followed, type "pawn" and the suspect whom you play.'))
    if game.setup.me and not game.entries:
        warn(_('Add them as "hand {player}: …".', player=game.setup.me))


def _ask_for_the_box(prompt: Prompt) -> str:
    """An edition's key, or whatever else was typed, such as a file."""
    numbered = {str(number): key for number, key in enumerate(EDITIONS, 1)}
    say(_("Which box have you got?"), *(f"{number}. {words.edition_line(key)}" for number, key in numbered.items()))
    editions = always({key: words.edition_line(key) for key in EDITIONS})
    answer = prompt.ask(_("Edition [{edition}]: ", edition=EDITIONS.index(usual_edition()) + 1), choices=editions)
    return numbered.get(answer.strip(), answer) or usual_edition()


def _ask(prompt: Prompt, chosen: Chosen) -> Asked | None:
    if "deck" not in chosen:
        return "deck", _ask_for_the_box(prompt), open_edition
    if "players" not in chosen:
        return "players", prompt.ask_for_players("cluedo"), names_in
    if not (choice := next((choice for choice in NewGame(**chosen).worth_asking() if choice not in chosen), None)):
        return None
    setup = NewGame(**chosen).setup()
    cards = {setup.deck.code(card): label(card) for card in setup.deck.cards if choice in ("hand", "face_up")}
    face_down = _("Cards face down [{count}]: ", count=usual_face_down(setup.players))
    questions: dict[str, tuple[str, Callable[[str], Any]]] = {
        "me": (_("Which one are you? [onlooker]: "), lambda answer: answer or None),
        "face_down": (face_down, lambda answer: number(answer) if answer else None),
        "hand": (_("Your cards: "), items),
        "face_up": (
            _("Cards left face up [none]: "),
            lambda answer: keys(TypedReader(setup).cards(answer) if answer else ()),
        ),
        "cards": (_("Hand sizes of {players} [unknown]: ", players=setup.players), read_sizes),
    }
    question, read = questions[choice]
    if choice == "hand":
        say(", ".join(f"{code} {name}" for code, name in cards.items()), style="dim")
    return choice, prompt.ask(question, choices=always(cards)), read
