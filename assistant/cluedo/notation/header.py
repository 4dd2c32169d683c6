"""The set-up lines of a journal, and a user's own edition, which is some of them or three JSON lists."""

import json
from collections.abc import Sequence
from dataclasses import replace

from assistant.cluedo.notation.kinds import GRAMMAR
from assistant.cluedo.notation.readers import Reader
from assistant.cluedo.notation.version_1 import as_stored
from assistant.cluedo.rules.answering import EveryoneAnswers, check_rules, read_rules
from assistant.cluedo.rules.board import board_for, find_board
from assistant.cluedo.rules.deck import CATEGORIES, SUSPECT, Card, Deck, custom_deck, find_edition
from assistant.cluedo.rules.setup import Setup, check_deal, check_seats, check_sizes
from assistant.cluedo.rules.ways import find_way
from assistant.journal.lines import (
    Line,
    date,
    first_word,
    given_twice,
    items,
    listed,
    meaningful,
    number,
    players_line,
    split_lines,
)
from assistant.journal.names import Names, check_name, check_names
from assistant.journal.refusal import Choose, Illegal, Unreadable, located
from assistant.journal.set_up import LABELS, read_label
from assistant.journal.statements import statements

REPEATABLE = ("rules", "face-up", "alias", "forgetful")
KEYWORDS = ("date", "edition", *CATEGORIES, "players", "cards", "me", "face-down", "rules", "face-up", "alias")
ALSO_NAMES = (*LABELS, "board", "pawn", "forgetful", "way")
"""The keywords that a player may be called by."""
_OF_ENTRIES = ("suggests", "accuses", "has", "lacks", "has one of", "hand", "reveal", "end")
RESERVED = (*KEYWORDS, *_OF_ENTRIES, "shows", "skipped", "right", "wrong", "cluedo")
_AS_WRITTEN = tuple(verb._replace(english=verb.written) for verb in GRAMMAR.verbs)


def is_set_up(text: str, players: tuple[str, ...]) -> bool:
    """Not if a player speaks in it. Where the keyword may be a name, so may the start of one."""
    if (keyword := first_word(text)[0]) not in KEYWORDS + ALSO_NAMES:
        return False
    names = Names.of(players)
    find = names.matching if keyword in ALSO_NAMES else names.exactly
    return not any(find(said.who) for said in statements(text, _AS_WRITTEN, typed=False))


def read_setup(lines: Sequence[Line]) -> tuple[Setup, list[Line]]:
    """The set-up, wherever its lines stand, and the lines that are entries."""
    seats = players_line(lines)
    with located(line=seats.number):
        players = check_names(items(first_word(seats.text)[1]), RESERVED)
    header = [line for line in lines if line is seats or is_set_up(line.text, players)]
    stated = by_keyword(header)
    setup = Setup(read_deck(stated), players)
    with located(line=seats.number):
        check_seats(setup.deck, players)
        check_deal(setup)
    # Hand sizes come last: they depend on the cards that lie on the table.
    for keyword in (*ALSO_NAMES, "date", "me", "rules", "face-up", "face-down", "cards"):
        for line in stated.get(keyword, ()):
            with located(line=line.number):
                setup = _with(setup, keyword, line.text)
                check_deal(setup)
    taken = {line.number for line in header}
    return setup, [line for line in lines if line.number not in taken]


def by_keyword(lines: Sequence[Line]) -> dict[str, list[Line]]:
    stated: dict[str, list[Line]] = {}
    for line in lines:
        keyword, rest = first_word(line.text)
        if keyword not in REPEATABLE and keyword in stated:
            with located(line=line.number):
                raise given_twice(keyword, stated[keyword][0].number)
        stated.setdefault(keyword, []).append(Line(line.number, rest))
    return stated


def read_deck(stated: dict[str, list[Line]]) -> Deck:
    custom = [stated[category][0] for category in CATEGORIES if category in stated]
    if "edition" in stated and not custom:
        with located(line=stated["edition"][0].number):
            deck = find_edition(stated["edition"][0].text)
    elif "edition" not in stated and len(custom) == 3:
        for line in custom:
            with located(line=line.number):
                check_names(items(line.text) or [""])
        with located(line=max(custom).number):
            deck = custom_deck([items(line.text) for line in custom])
    else:
        with located(line=custom[0].number if custom else 1):
            raise Unreadable(
                'The cards are given either by a line such as "edition classic",'
                ' or by three lines: "suspects …", "weapons …" and "rooms …".'
            )
    for line in stated.get("alias", ()):
        with located(line=line.number):
            key, _, names = line.text.partition(":")
            if not items(names):
                raise Unreadable('Write an alias as "alias rope: cord, string".')
            deck = _with_aliases(deck, as_stored(deck).find(key.strip()), items(names))
    return deck


def _with_aliases(deck: Deck, card: Card, names: Sequence[str]) -> Deck:
    named = deck.with_aliases(card, names)
    for name in names:
        check_name(name)
        if others := [other for other in as_stored(named).names.exactly(name) if other != card]:
            raise Illegal('"{name}" is already a name of {card}.', name=name, card=others[0])
    return named


def _with(setup: Setup, keyword: str, text: str) -> Setup:
    match keyword:
        case "title":
            return replace(setup, title=read_label(text))
        case "event":
            return replace(setup, event=read_label(text))
        case "date":
            return replace(setup, date=date(text))
        case "me":
            return replace(setup, me=setup.find_player(text))
        case "board":
            board_for(key := find_board(text), setup.deck)
            return replace(setup, stated_board=key)
        case "forgetful":
            named = {*setup.forgetful, *map(setup.find_player, items(text) or [""])}
            return replace(setup, forgetful=tuple(player for player in setup.players if player in named))
        case "way":
            return replace(setup, way=find_way(text))
        case "pawn":
            return replace(setup, stated_pawn=as_stored(setup.deck).find_in(SUSPECT, text))
        case "rules":
            check_rules(rules := setup.rules | read_rules(text))
            return replace(setup, rules=rules)
        case "face-up":
            cards = setup.face_up + as_stored(setup.deck).find_all(items(text) or [""])
            return replace(setup, face_up=tuple(dict.fromkeys(cards)))
        case "face-down":
            if number(text) < 0:
                raise Illegal("The number of face-down cards cannot be negative.")
            return replace(setup, face_down=number(text))
    check_sizes(setup, sizes := read_sizes(text))
    return replace(setup, cards=sizes)


def read_sizes(text: str) -> tuple[int | None, ...]:
    """With "?" for a hand that nobody counted."""
    return tuple(None if word == "?" else number(word) for part in items(text) for word in part.split() or [""])


def spell_set_up(keyword: str, rest: str, reader: Reader) -> str:
    """A typed set-up line, with its cards by key."""
    setup = reader.setup
    match keyword:
        case "me":
            rest = setup.find_player(rest)
        case "board":
            rest = find_board(rest)
        case "forgetful":
            rest = listed(map(setup.find_player, items(rest) or [""]))
        case "way":
            rest = find_way(rest)
        case "pawn":
            rest = setup.deck.find_in(SUSPECT, rest).key
        case "edition":
            rest = str(find_edition(rest).edition)
        case "rules":
            rest = listed(sorted(read_rules(rest)))
        case "face-up":
            rest = listed(card.key for card in reader.cards(rest))
        case "alias" if ":" in rest:
            card, _, names = rest.partition(":")
            rest = f"{setup.deck.find(card.strip()).key}: {listed(items(names))}"
    return f"{keyword} {rest}"


LARGEST_EDITION = 64 * 1024


def read_edition(text: str) -> Deck:
    if text.lstrip().startswith("{"):
        return _from_json(text)
    stated = by_keyword(meaningful(split_lines(text)))
    for keyword, lines in stated.items():
        if keyword not in (*CATEGORIES, "alias", "rules"):
            with located(line=lines[0].number):
                raise Unreadable('An edition has only the lines "suspects", "weapons", "rooms", "alias" and "rules".')
    deck = read_deck(stated)
    for line in stated.get("rules", ()):
        with located(line=line.number):
            if read_rules(line.text) != {EveryoneAnswers.key}:
                raise Unreadable(
                    'The only rule of an edition is "everyone-answers". The others are chosen for each game.'
                ).remedied_by(Choose("rule"))
        deck = replace(deck, everyone_answers=True)
    return deck


def _from_json(text: str) -> Deck:
    try:
        data = json.loads(text.replace("\u00a0", " "))
    except (ValueError, RecursionError) as error:
        with located(line=getattr(error, "lineno", None)):
            raise Unreadable("This is not valid JSON. Look for a missing or extra comma, quote or bracket.") from None
    lists = [{key.lower(): value for key, value in data.items()}.get(category) for category in CATEGORIES]
    names = [part for part in lists if isinstance(part, list) and all(isinstance(name, str) for name in part)]
    if len(names) < 3:
        raise Unreadable('An edition in JSON needs three lists of names: "suspects", "weapons" and "rooms".')
    return custom_deck(names)
