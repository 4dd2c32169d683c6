"""A turn in a few keys: `b: plu rop hal d` is asker, three cards, refuter.

Each word is understood by its place, so players may be called by their pawns.
"""

from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from assistant.cluedo.notation.kinds import RIGHT, WRONG
from assistant.cluedo.rules.deck import SUSPECT, UNHEARD, Card, Deck
from assistant.cluedo.rules.entries import Accusation, Show, Suggestion
from assistant.cluedo.rules.game import Game
from assistant.cluedo.rules.setup import Setup
from assistant.journal.names import Names, fold
from assistant.journal.refusal import Ambiguous, Illegal, Unreadable
from assistant.journal.statements import Word
from assistant.words.language import N_

NOBODY = Word("typed in a short turn", "nobody")
WHO_SHOWED = N_('Add who showed a card, or "-" for nobody.')


def _verdict(word: str) -> bool | None:
    """Was the accusation right? None if the word is no verdict."""
    return True if RIGHT.fits(word) else False if WRONG.fits(word) else None


def player_code(setup: Setup, player: str) -> str:
    """The fewest letters that find the player; failing that, the seat's number."""
    starts = [word[:length] for length in range(1, 61) for word in fold(player).split()]
    usable = (start for start in starts if start.isalnum() and _verdict(start) is None)
    return next(
        (start for start in usable if setup.player_names.matching(start) == [player]),
        f"@{setup.players.index(player) + 1}",
    )


def find_player(setup: Setup, word: str) -> str:
    seats = {f"@{seat}": player for seat, player in enumerate(setup.players, 1)}
    return seats.get(word) or setup.find_player(word)


def read_question(text: str, game: Game) -> tuple[str, list[str], list[str]]:
    """The asker, up to three card names, and the words after them."""
    who, colon, rest = text.partition(":")
    if colon:
        asker = find_player(game.setup, who.strip())
    elif game.presumed_asker:
        asker, rest = game.presumed_asker, text
    elif not all(map(game.setup.deck.matching, text.split()[:1])):
        raise Unreadable('"{text}" is not understood. Type "help" for what can be entered.', text=text[:60])
    else:
        raise Unreadable(
            'Start with who asks, as in "{code}: …". On a board people skip turns, so it is never guessed.',
            code=player_code(game.setup, game.next_player or game.setup.players[0]),
        )
    words, names = rest.replace(",", " ").split(), list[str]()
    while words and len(names) < 3:
        names.append(_take_card(words, game.setup))
    return asker, names, words


def _take_card(words: list[str], setup: Setup) -> str:
    """Like `_take_name`, but "prof plum" and "ball room" are one card too."""
    if UNHEARD in words[:2]:
        return words.pop(0)
    pair, deck = " ".join(words[:2]), setup.deck
    # "Col. Plum" is no card, and is refused as one name rather than taken for two suspects.
    categories = [{card.category for card in deck.names.matching(word)} for word in words[:2]]
    is_titled = deck.is_a_title(words[0]) and categories == [{SUSPECT}, {SUSPECT}]
    if len(words) > 1 and not setup.player_names.matching(words[1]) and (is_titled or deck.spelled_otherwise(pair)):
        del words[:2]
        return pair
    return _take_name(words, setup.deck.names)


def _take_name(words: list[str], *known: Names[Any]) -> str:
    """Remove the first word, or the first few if together they are a whole name."""
    runs = (n for n in (5, 4, 3, 2) if "-" not in words[:n])
    length = next((n for n in runs if any(names.exactly(" ".join(words[:n])) for names in known)), 1)
    name, words[:length] = " ".join(words[:length]), []
    return name


def candidates(deck: Deck, name: str) -> list[Card]:
    coded = [card for card in deck.cards if deck.code(card) == fold(name)]
    return coded or deck.matching(name) or [deck.find(name)]


def read_cards(deck: Deck, names: list[str]) -> tuple[Card, ...]:
    """A start that fits several cards will do, if only one of them completes the question."""
    heard = [name for name in names if name != UNHEARD or deck.names.matching(name)]
    ways = {
        tuple(sorted(cards, key=lambda card: card.category))
        for cards in product(*(candidates(deck, name) for name in heard))
        if len({card.category for card in cards}) == len(cards)
    }
    return deck.heard([card.key for card in ways.pop()] if len(ways) == 1 else heard, len(names) - len(heard))


class Unanswered(NamedTuple):
    """A short turn as far as it is typed."""

    asker: str
    names: list[str]
    """Of up to three cards."""

    def refusal(self, deck: Deck) -> Unreadable:
        """What it lacks to be saved. A fault in its cards is raised instead."""
        read_cards(deck, self.names)
        return Unreadable(WHO_SHOWED)


def read_turn(text: str, game: Game) -> Suggestion | Accusation | Unanswered:
    setup = game.setup
    asker, names, words = read_question(text, game)
    if not words:
        return Unanswered(asker, names)
    cards = read_cards(setup.deck, names)
    if len(words) == 1 and (right := _verdict(words[0])) is not None and not setup.player_names.exactly(words[0]):
        return Accusation(asker, setup.deck.triple([card.key for card in cards]), right)
    return _with_answers(Suggestion(asker, cards), words, setup)


def read_whole_turn(text: str, game: Game) -> Suggestion | Accusation:
    if isinstance(turn := read_turn(text, game), Unanswered):
        raise turn.refusal(game.setup.deck)
    return turn


def _with_answers(turn: Suggestion, words: list[str], setup: Setup) -> Suggestion:
    asked = Names({card: (*card.all_names, setup.deck.code(card)) for card in turn.may_have_named(setup.deck)})
    shows: list[Show] = []
    skipped = []
    nobody = False
    while words:
        word = _take_name(words, asked, setup.player_names)
        if (word == "-" or NOBODY.fits(word)) and not setup.player_names.exactly(word):
            nobody = True
            continue
        name, equals, card = word.partition("=")
        could_be_card = bool(shows) and not shows[-1].card and not equals
        if word == "?":
            raise Unreadable('Put the "?" after the name of a player whose answer you missed.')
        if word.startswith("?") or word.endswith("?"):
            skipped.append(find_player(setup, word.strip("?")))
        elif could_be_card and (not setup.everyone_answers or asked.matching(word)):
            if setup.everyone_answers and setup.player_names.matching(word):
                # A short start means the player, unless it is the card's own code or name.
                if not asked.exactly(word):
                    shows.append(Show(find_player(setup, word)))
                    continue
                raise Ambiguous('"{text}" is both a player and a card. Write a shown card as name=card.', text=word)
            shows[-1] = Show(shows[-1].player, asked.find(word))
        else:
            shows.append(Show(find_player(setup, name), asked.find(card) if equals else None))
    if not shows and not nobody:
        raise Unreadable(WHO_SHOWED)
    if shows and nobody:
        raise Illegal("Either somebody showed a card or nobody did, not both.")
    return replace(turn, shows=tuple(shows), skipped=tuple(skipped)).filled_in()
