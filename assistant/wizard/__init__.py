"""Wizard: from a journal's text to the scorepad, and the referee. See docs/api.md."""

from assistant.journal.refusal import Refusal
from assistant.wizard.journal import load
from assistant.wizard.rules.card_names import read_card
from assistant.wizard.rules.referee import judge

__all__ = ["Refusal", "judge", "load", "read_card"]
