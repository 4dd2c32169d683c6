"""The three ways to play: how much the assistant does for its player."""

from enum import StrEnum

from assistant.journal.names import Names
from assistant.journal.statements import Word


class WayToPlay(StrEnum):
    ASSISTANT = "assistant"
    FAIR_PLAY = "fair-play"
    """It keeps my notes, and deduces nothing until the game is over."""
    PLAIN_SHEET = "plain-sheet"
    """No turns: I make the marks myself."""


_WORDS = {
    WayToPlay.ASSISTANT: Word("typed for a way to play", "assistant, the assistant"),
    WayToPlay.FAIR_PLAY: Word("typed for a way to play", "fair-play"),
    WayToPlay.PLAIN_SHEET: Word("typed for a way to play", "plain-sheet"),
}


def find_way(text: str) -> WayToPlay:
    return Names({way: word.spellings() for way, word in _WORDS.items()}).find(text)
