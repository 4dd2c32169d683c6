"""An entry as a player would type it, such as "Léo n'a pas la corde ni le hall", put into the journal's words."""

import re
from collections.abc import Callable
from functools import cache

from assistant.cluedo.notation.happenings import EVERYONE, write_happening
from assistant.cluedo.rules.board import CORRIDOR, Place
from assistant.cluedo.rules.deck import ROOM, SUSPECT, Deck
from assistant.cluedo.rules.entries import Stands
from assistant.cluedo.rules.setup import ENVELOPE, TABLE, Setup
from assistant.journal.lines import items, listed
from assistant.journal.names import fold, is_among
from assistant.journal.refusal import Ambiguous
from assistant.journal.typed import Phrases, Reading, after_keyword, after_name
from assistant.language import typed_words

# No card's name has more words.
LONGEST_RUN = 12
SHORTEST_PLACE = 3
PAWN_VERBS = ("is in", "is summoned")


@cache
def _verbs() -> Phrases:
    return {
        "suggests": typed_words("typed in a Cluedo entry", "suggests"),
        "accuses": typed_words("typed in a Cluedo entry", "accuses"),
        "has": typed_words("typed in a Cluedo entry", "has"),
        "lacks": typed_words("typed in a Cluedo entry", "lacks"),
        "has one of": typed_words("typed in a Cluedo entry", "has one of"),
        "sees": typed_words("typed in a Cluedo entry", "sees, sees that, see, see that"),
        "leaves": typed_words("typed in a Cluedo entry", "leaves, goes to bed"),
        "forgetful": typed_words("typed in a Cluedo entry", "is forgetful, forgets"),
        "returns": typed_words("typed in a Cluedo entry", "returns, is back"),
        "is in": typed_words("typed in a Cluedo entry", "is in"),
        "is summoned": typed_words("typed in a Cluedo entry", "is summoned to"),
    }


@cache
def _keywords() -> Phrases:
    return {
        "hand": typed_words("typed in a Cluedo entry", "hand"),
        "reveal": typed_words("typed in a Cluedo entry", "reveal"),
        "me": typed_words("typed in a Cluedo entry", "me"),
        "face-up": typed_words("typed in a Cluedo entry", "face-up"),
        "face-down": typed_words("typed in a Cluedo entry", "face-down"),
        "board": typed_words("typed in a Cluedo entry", "board"),
        "forgetful": typed_words("typed in a Cluedo entry", "forgetful"),
        "pawn": typed_words("typed in a Cluedo entry", "pawn, my pawn"),
        "is in": typed_words("typed in a Cluedo entry", "in, I am in"),
        "is summoned": typed_words("typed in a Cluedo entry", "summoned, summoned to"),
        "title": typed_words("typed in an entry", "title"),
        "event": typed_words("typed in an entry", "event"),
        "end": typed_words("typed in an entry", "end"),
    }


def is_an_entry(text: str, setup: Setup) -> bool:
    """Does it start like one? Its cards and answers may still be wrong."""
    return bool(_after_who(text, setup) or after_keyword(text, _keywords())) or _is_a_place_alone(text, setup)


def in_journal_words(text: str, setup: Setup) -> str:
    """Text that is no such entry stays as it is."""
    if said := _after_who(text, setup):
        return _said_of_someone(said, setup)
    match after_keyword(text, _keywords()):
        case _, "hand" | "reveal" as keyword, rest if ":" in rest:
            who, _colon, cards = rest.partition(":")
            return f"{keyword} {_owner(who.strip(), setup) or who}: {_cards(cards, setup.deck)}"
        case _, "face-up", rest:
            return f"face-up {_cards(rest, setup.deck)}"
        case _, keyword, rest if keyword in PAWN_VERBS:
            return _stands(setup.as_me(), keyword, rest, setup.deck)
        case _, keyword, rest:
            return f"{keyword} {rest}".strip()
    return _stands(setup.as_me(), "is in", text, setup.deck) if _is_a_place_alone(text, setup) else text


def _after_who(text: str, setup: Setup) -> Reading | None:
    spaced = text.replace(":", " :", 1)
    by_an_owner = after_name(spaced, _verbs(), lambda who: bool(_owner(who, setup)))
    return by_an_owner or after_name(spaced, {"sees": _verbs()["sees"]}, lambda who: bool(_viewers(who, setup)))


def _said_of_someone(said: Reading, setup: Setup) -> str:
    who, verb, rest = said
    cards, colon, outcome = (part.strip() for part in rest.partition(":"))
    if verb in PAWN_VERBS:
        return _stands(who, verb, rest, setup.deck)
    if verb == "forgetful" and not rest:
        return f"forgetful {who}"
    if verb == "sees":
        seen = in_journal_words(re.sub(r"(?i)^\w+['’](?=\w)", _unless_a_name(setup), rest), setup)
        return f"{_viewers(who, setup)} sees {seen}"
    if verb in ("leaves", "returns"):
        return f"{who} {verb} {cards}{colon} {_sharing(outcome, setup)}".strip()
    outcome = _verdict(outcome) if verb == "accuses" else _answers(outcome, setup)
    return f"{_owner(who, setup)} {verb} {_cards(cards, setup.deck)}{colon} {outcome}".strip()


def _unless_a_name(setup: Setup) -> Callable[[re.Match[str]], str]:
    """The elided "that" of "voit qu'Ann a la corde" goes, and the start of O'Neil stays."""
    return lambda start: start[0] if setup.player_names.matching(start[0]) else ""


def _viewers(who: str, setup: Setup) -> str | None:
    if setup.player_names.exactly(who):
        return who
    if is_among(who, typed_words("typed in a Cluedo entry", "everyone, everybody")):
        return EVERYONE
    small_words = typed_words("typed between cards", "the, and, or, nor")
    names = items(" ".join("," if is_among(word, small_words) else word for word in who.split()))
    return listed(names) if names and all(map(setup.player_names.matching, names)) else None


def _sharing(text: str, setup: Setup) -> str:
    """As in "partagées, Zoé reçoit la corde et le hall"."""
    how, _comma, rest = text.partition(",")
    if not is_among(how, typed_words("typed in a Cluedo entry", "shared, shared out")):
        return text
    gets = {"gets": typed_words("typed in a Cluedo entry", "gets, got")}
    if not (said := after_name(rest, gets, lambda who: bool(setup.player_names.matching(who)))):
        return f"shared, {rest}"
    is_nothing = is_among(said.rest, typed_words("typed in a Cluedo entry", "nothing, none"))
    return f"shared, {said.who} gets {'nothing' if is_nothing else _cards(said.rest, setup.deck)}"


def find_place(text: str, deck: Deck) -> Place:
    """A room, or a corridor."""
    if is_among(text, _corridors()) and not deck.names.exactly(text):
        return CORRIDOR
    return Place(deck.find_in(ROOM, text if deck.names.matching(text) else _cards(text, deck)))


def _on_the_way(text: str, deck: Deck) -> Place | None:
    """As in "3 to hall"."""
    said = after_name(text, {"to": typed_words("typed before a room", "to, steps to, from, steps from")}, _is_steps)
    return said and find_place(said.rest, deck)._replace(steps_left=int(said.who))


def _is_steps(text: str) -> bool:
    return bool(re.fullmatch("[1-9][0-9]?", text))


def _corridors() -> tuple[str, ...]:
    return typed_words("typed in a Cluedo entry", "corridor, a corridor, the corridor")


def _is_a_place_alone(text: str, setup: Setup) -> bool:
    """On a board, "hall" says where I am. A letter or two are more likely the start of a short turn."""
    if not setup.board or not setup.me or len(text) < SHORTEST_PLACE or setup.player_names.matching(text):
        return False
    if _on_the_way(text, setup.deck):
        return True
    return is_among(text, _corridors()) or [card.category for card in setup.deck.names.matching(text)] == [ROOM]


def _stands(who: str, verb: str, where: str, deck: Deck) -> str:
    if ":" in where:
        return f"{who} is in {where}"
    place = _on_the_way(where, deck) or find_place(where, deck)._replace(summoned=verb == "is summoned")
    return write_happening(Stands(who, place))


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
    return listed(name for part in items(text) for name in ([part] if deck.matching(part) else _names(part, deck)))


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
    # So may "Col. Plum" be, and "Rev Green" is Green, or the Revolver and Green.
    is_a_title = deck.is_a_title(first) and not deck.names.exactly(first)
    if (is_cut_short and deck.find(second).category == card.category) or (
        is_a_title and deck.find(second).category == SUSPECT
    ):
        raise Ambiguous(
            '"{text}" is not one card. If you mean two, put a comma between them.', text=" ".join((first, second))
        )
