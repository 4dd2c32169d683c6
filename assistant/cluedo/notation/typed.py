"""An entry as a player would type it, such as "Léo n'a pas la corde ni le hall", put into the journal's words."""

import re
from functools import cache

from assistant.cluedo.rules.deck import Deck
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup
from assistant.journal.lines import items, listed
from assistant.journal.names import fold, is_among
from assistant.journal.refusal import Ambiguous
from assistant.journal.typed import Phrases, after_keyword, after_name
from assistant.language import typed_words

# No card's name has more words.
LONGEST_RUN = 12


@cache
def _verbs() -> Phrases:
    return {
        "suggests": typed_words("typed in a Cluedo entry", "suggests"),
        "accuses": typed_words("typed in a Cluedo entry", "accuses"),
        "has": typed_words("typed in a Cluedo entry", "has"),
        "lacks": typed_words("typed in a Cluedo entry", "lacks"),
        "has one of": typed_words("typed in a Cluedo entry", "has one of"),
    }


@cache
def _keywords() -> Phrases:
    return {
        "hand": typed_words("typed in a Cluedo entry", "hand"),
        "reveal": typed_words("typed in a Cluedo entry", "reveal"),
        "me": typed_words("typed in a Cluedo entry", "me"),
        "face-up": typed_words("typed in a Cluedo entry", "face-up"),
        "face-down": typed_words("typed in a Cluedo entry", "face-down"),
        "title": typed_words("typed in an entry", "title"),
        "event": typed_words("typed in an entry", "event"),
        "end": typed_words("typed in an entry", "end"),
    }


def is_an_entry(text: str, setup: Setup) -> bool:
    """Does it start like one? Its cards and answers may still be wrong."""
    if ":" in text and setup.player_names.matching(text.partition(":")[0]):
        return False  # A short turn, though its asker's code may be a word such as "fin".
    return bool(after_name(text, _verbs(), lambda who: bool(_owner(who, setup))) or after_keyword(text, _keywords()))


def in_journal_words(text: str, setup: Setup) -> str:
    """Text that is no such entry stays as it is."""
    if said := after_name(text, _verbs(), lambda who: bool(_owner(who, setup))):
        cards, colon, outcome = said.rest.partition(":")
        outcome = _verdict(outcome) if said.word == "accuses" else _answers(outcome, setup)
        return f"{_owner(said.who, setup)} {said.word} {_cards(cards, setup.deck)}{colon} {outcome}".strip()
    match after_keyword(text, _keywords()):
        case _, "hand" | "reveal" as keyword, rest if ":" in rest:
            who, _colon, cards = rest.partition(":")
            return f"{keyword} {_owner(who.strip(), setup) or who}: {_cards(cards, setup.deck)}"
        case _, "face-up", rest:
            return f"face-up {_cards(rest, setup.deck)}"
        case _, keyword, rest:
            return f"{keyword} {rest}".strip()
    return text


def _owner(who: str, setup: Setup) -> str | None:
    if setup.player_names.exactly(who):
        return who
    if is_among(who, typed_words("typed in a Cluedo entry", "envelope, the envelope")):
        return ENVELOPE
    if is_among(who, typed_words("typed in a Cluedo entry", "table, the table")):
        return TABLE
    return who if setup.player_names.matching(who) else None


def _verdict(text: str) -> str:
    if is_among(text, typed_words("typed in a short turn", "right")):
        return "right"
    return "wrong" if is_among(text, typed_words("typed in a short turn", "wrong")) else text.strip()


def _answers(text: str, setup: Setup) -> str:
    verbs = {
        "shows": typed_words("typed in a Cluedo entry", "shows, shows a card"),
        "skipped": typed_words("typed in a Cluedo entry", "skipped"),
    }

    def answer(part: str) -> str:
        if said := after_name(part, verbs, lambda who: bool(setup.player_names.matching(who))):
            return f"{said.who} {said.word} {_cards(said.rest, setup.deck)}"
        return (
            "nobody shows" if is_among(part, typed_words("typed in a Cluedo entry", "nobody, nobody shows")) else part
        )

    return listed(map(answer, items(text)))


def _cards(text: str, deck: Deck) -> str:
    """With commas between them, and without "the" or "and"."""
    return listed(
        name for part in items(text) for name in ([part] if deck.names.matching(part) else _names(part, deck))
    )


def _names(text: str, deck: Deck) -> list[str]:
    small_words = typed_words("typed between cards", "the, and, or, nor")
    elided = [word for word in small_words if word.endswith("'")]
    words, names = text.replace("’", "'").split(), list[str]()
    follows_a_card = False
    while words:
        [name, *_others] = deck.split([" ".join(words[:LONGEST_RUN])])
        if is_among(words[0], small_words) and not (" " in name and deck.names.matching(name)):
            words, follows_a_card = words[1:], False
        elif not deck.names.matching(name) and (start := re.match("(?i)" + "|".join(elided), name)) and start[0]:
            words[0], follows_a_card = words[0][start.end() :], False
        else:
            if follows_a_card:
                _check_apart(names[-1], name, deck)
            names.append(name)
            words, follows_a_card = words[len(name.split()) :], True
    return names


def _check_apart(first: str, second: str, deck: Deck) -> None:
    """A name such as "dining hall" is a slip for one room, and must not be noted as two."""
    card = deck.find(first)
    is_cut_short = any(fold(name).startswith(f"{fold(first)} ") for name in card.all_names)
    if is_cut_short and deck.find(second).category == card.category:
        raise Ambiguous(
            '"{text}" is not one card. If you mean two, put a comma between them.', text=" ".join((first, second))
        )
