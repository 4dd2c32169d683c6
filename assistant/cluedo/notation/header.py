"""The set-up lines of a journal: what they say of the table."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.cluedo.notation.grammar import ENTRY_WORDS, readings, starts_with_player
from assistant.cluedo.rules.answering import check_rules, read_rules
from assistant.cluedo.rules.board import board_for, find_board
from assistant.cluedo.rules.deck import CATEGORIES, SUSPECT, Deck, custom_deck, find_edition
from assistant.cluedo.rules.setup import Setup, check_deal, check_seats, check_sizes
from assistant.journal.lines import Line, date, first_word, given_twice, items, listed, number, numbers, players_line
from assistant.journal.names import check_names
from assistant.journal.refusal import Illegal, Unreadable, located
from assistant.journal.set_up import LABELS, names_a_player, read_label

ONCE = ("date", "edition", *CATEGORIES, "players", "cards", "me", "face-down")
REPEATABLE = ("rules", "face-up", "alias")
NEWER_ONCE = (*LABELS, "board", "pawn")
NEWER = (*NEWER_ONCE, "forgetful")
"""These keywords came after the first release and reserve no name: a player called Pawn still plays."""
RESERVED = (*ONCE, *REPEATABLE, *ENTRY_WORDS, "cluedo")


def is_set_up(text: str, players: Sequence[str]) -> bool:
    keyword = first_word(text)[0]
    if keyword in NEWER:
        return not names_a_player(readings(text), players)
    return keyword in ONCE + REPEATABLE and not starts_with_player(text, players)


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
    for keyword in (*NEWER, "date", "me", "rules", "face-up", "face-down", "cards"):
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
        if keyword in (*ONCE, *NEWER_ONCE) and keyword in stated:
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
            deck = deck.with_alias(deck.find(key.strip()), items(names))
    return deck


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
        case "pawn":
            return replace(setup, stated_pawn=setup.deck.find_in(SUSPECT, text))
        case "rules":
            check_rules(rules := setup.rules | read_rules(text))
            return replace(setup, rules=rules)
        case "face-up":
            cards = setup.face_up + setup.deck.find_all(items(text) or [""])
            return replace(setup, face_up=tuple(dict.fromkeys(cards)))
        case "face-down":
            if number(text) < 0:
                raise Illegal("The number of face-down cards cannot be negative.")
            return replace(setup, face_down=number(text))
    check_sizes(setup, numbers(text))
    return replace(setup, cards=numbers(text))


def spell_set_up(text: str, setup: Setup) -> str:
    """A typed set-up line, with its keyword in lower case and its cards by key."""
    keyword, rest = first_word(text)
    match keyword:
        case "me":
            rest = setup.find_player(rest)
        case "board":
            rest = find_board(rest)
        case "forgetful":
            rest = listed(map(setup.find_player, items(rest) or [""]))
        case "pawn":
            rest = setup.deck.find_in(SUSPECT, rest).key
        case "edition":
            rest = str(find_edition(rest).edition)
        case "rules":
            rest = listed(sorted(read_rules(rest)))
        case "face-up":
            rest = listed(card.key for card in setup.deck.find_all(items(rest)))
        case "alias" if ":" in rest:
            card, _, names = rest.partition(":")
            rest = f"{setup.deck.find(card.strip()).key}: {listed(items(names))}"
    return f"{keyword} {rest}"
