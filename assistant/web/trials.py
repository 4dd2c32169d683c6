"""Games to try things out in. Each is alone in a memory of its own, so no list, ranking or backup can hold it."""

from assistant.storage.memory import Memory
from assistant.words.language import N_

KEPT_OUT = frozenset({"send", "game-file", "sheet-file", "hand-in", "share", "about", "name", "delete", "again"})
"""The views and actions by which a trial would become a game, here or elsewhere."""
ONLY_A_TRIAL = N_("This game is only for trying things out. Start one of your own for that.")


def name_of(game: str) -> str:
    return f"trial.{game}"


class Trial(Memory):
    def __init__(self, game: str, journal: str) -> None:
        super().__init__()
        self.create(name_of(game), journal.encode())
