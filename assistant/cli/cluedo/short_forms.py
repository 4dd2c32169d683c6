"""What may be typed at the prompt in place of a command with its options."""

from assistant.cluedo.play import CluedoPlay
from assistant.cluedo.rules.setup import Setup
from assistant.journal.names import is_among
from assistant.journal.typed import after_name
from assistant.language import typed_words

ROLL = typed_words("typed at the prompt", "roll")
REACH = typed_words("typed at the prompt", "reach")
READ = typed_words("typed at the prompt", "read")
ANSWERS = {
    "": typed_words("typed at the prompt", "has none"),
    "--has-one": typed_words("typed at the prompt", "has one"),
}


def command_for(line: str, play: CluedoPlay) -> str | None:
    if is_among(line, READ):
        return "sheet --read"
    return None if ":" in line else _about_my_move(line, play.game.setup) or _asked_again(line, play)


def _about_my_move(line: str, setup: Setup) -> str | None:
    """As in "roll 7", a bare "7", or "reach hall study"."""
    word, _space, rest = line.strip().partition(" ")
    if not setup.board or (setup.player_names.matching(word) and not word.isdecimal()):
        return None
    if is_among(word, REACH) and rest:
        return f'advise --room "{rest}"'
    roll = rest.strip() if is_among(word, ROLL) else line.strip()
    return f"advise --roll {roll}" if roll.isdecimal() else None


def _asked_again(line: str, play: CluedoPlay) -> str | None:
    """As in "Max has none"."""
    said = after_name(line, ANSWERS, lambda who: bool(play.game.setup.player_names.matching(who)))
    return f'confirm "{said.who}" {said.word}' if said and not said.rest and play.grounds() else None
