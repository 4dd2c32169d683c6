"""The parts of an entry from text: players, cards and places, as a file has them or as a player types them."""

import re
from contextlib import suppress

from assistant.cluedo.rules.board import CORRIDOR, Place
from assistant.cluedo.rules.deck import ROOM, SUSPECT, UNHEARD, Card, Deck, Triple
from assistant.cluedo.rules.setup import ENVELOPE, PILES, TABLE, Setup
from assistant.journal.lines import items
from assistant.journal.names import fold
from assistant.journal.refusal import Ambiguous, Refusal, Unreadable
from assistant.journal.statements import Statement, Word, statements

EVERYONE = Word("typed in a Cluedo entry", "everyone, everybody")
A_CORRIDOR = Word("typed in a Cluedo entry", "corridor, a corridor, the corridor")
STEPS_TO = Word("typed before a room", "to, steps to, from, steps from")
SMALL_WORDS = Word("typed between cards", "the, and, or, nor")
OR = Word("typed between cards", "or, nor")
A_PILE = {
    ENVELOPE: Word("typed in a Cluedo entry", "envelope, the envelope"),
    TABLE: Word("typed in a Cluedo entry", "table, the table"),
}
# No card's name has more words.
LONGEST_RUN = 12


class Reader:
    """Of a file: English words, and commas between the cards."""

    typed = False

    def __init__(self, setup: Setup) -> None:
        self.setup, self.deck, self.player = setup, setup.deck, setup.find_player

    def means(self, text: str, word: Word) -> bool:
        return word.fits(text, typed=self.typed)

    def is_someone(self, who: str) -> bool:
        """Could it be a player, a pile, or those who see a card?"""
        if self.setup.player_names.matching(who) or PILES.matching(self._owner_name(who)) or self._is_everyone(who):
            return True
        return bool(names := self._player_names(who)) and all(map(self.setup.player_names.matching, names))

    def by_someone(self, text: str, *verbs: Word) -> Statement | None:
        """With the longest name that somebody has, or else the shortest."""
        ways = statements(text, verbs, typed=self.typed)
        return next((said for said in ways[:-1] if self.is_someone(said.who)), ways[-1] if ways else None)

    def with_its_verb_last(self, said: Statement) -> Statement | None:
        """As German has it after "dass": the name, the cards, and then the verb."""
        words = said.who.split() if self.typed else []
        for length in range(len(words) - 1, 0, -1):
            if self.setup.player_names.matching(who := " ".join(words[:length])):
                return Statement(who, said.word, " ".join(words[length:]))
        return None

    def owner(self, text: str) -> str:
        return self.setup.find_owner(self._owner_name(text.strip()))

    def viewers(self, text: str) -> tuple[str, ...]:
        """Empty for everyone."""
        return () if self._is_everyone(text) else tuple(dict.fromkeys(map(self.player, self._player_names(text))))

    def cards(self, text: str) -> tuple[Card, ...]:
        """Of which each is held."""
        return self.any_cards(text)

    def any_cards(self, text: str) -> tuple[Card, ...]:
        if not (names := self._card_names(text)):
            raise Unreadable("Name at least one card.")
        return self.deck.find_all(names)

    def card(self, text: str) -> Card:
        return self.deck.find(self._one_name(text))

    def triple(self, text: str) -> Triple:
        return self.deck.triple(self._card_names(text))

    def heard(self, text: str) -> tuple[Card, ...]:
        """The cards of a question. A deck of one's own may have a card that is called "?"."""
        if UNHEARD not in re.split(r"[\s,;]+", text) or self.deck.names.matching(UNHEARD):
            return self.triple(text)
        names = [name for part in text.split(UNHEARD) for name in self._card_names(part.strip(" ,;"))]
        return self.deck.heard(self.deck.split(names), text.count(UNHEARD))

    def place(self, text: str) -> Place:
        """A room, a corridor, or as in "3 to hall"."""
        if self.means(text, A_CORRIDOR) and not self.deck.names.exactly(text):
            return CORRIDOR
        return self.on_the_way(text) or Place(self.deck.find_in(ROOM, self._one_name(text)))

    def on_the_way(self, text: str) -> Place | None:
        for steps, _to, room in statements(text, (STEPS_TO,), typed=self.typed):
            if re.fullmatch("[1-9][0-9]?", steps) and not self.deck.names.exactly(text):
                return Place(self.deck.find_in(ROOM, self._one_name(room)), int(steps))
        return None

    def _is_everyone(self, who: str) -> bool:
        return self.means(who, EVERYONE) and not self.setup.player_names.exactly(who)

    def _owner_name(self, text: str) -> str:
        if self.setup.player_names.exactly(text):
            return text
        return next((pile for pile, word in A_PILE.items() if self.means(text, word)), text)

    def _one_name(self, text: str) -> str:
        return ", ".join(self._card_names(text))

    def _player_names(self, text: str) -> list[str]:
        return items(text)

    def _card_names(self, text: str) -> list[str]:
        return items(text)


class TypedReader(Reader):
    """Of what a player types, such as "Léo n'a pas la corde ni le hall": any language, and commas may be left out."""

    typed = True

    def _owner_name(self, text: str) -> str:
        """The elided "that" of "voit qu'Ann a la corde" goes, and the start of O'Neil stays."""
        name = super()._owner_name(text)
        return name if self.setup.player_names.matching(name) else re.sub(r"^\w+['’](?=\w)", "", name)

    def cards(self, text: str) -> tuple[Card, ...]:
        """To take "rope or hall" for both would make two false certainties."""
        cards = self.any_cards(text)
        in_their_names = {fold(word) for card in cards for name in card.all_names for word in name.split()}
        if any(OR.fits(word) and fold(word) not in in_their_names for word in re.split(r"[\s,;]+", text)):
            raise Ambiguous('If it is only one of these cards, write it as "Bob has one of rope, hall".')
        return cards

    def triple(self, text: str) -> Triple:
        """That there must be one of each kind settles what a list alone would not, as in "rev green hall"."""
        with suppress(Refusal):
            return self.deck.triple(items(text))
        return super().triple(text)

    def _player_names(self, text: str) -> list[str]:
        if all(map(self.setup.player_names.exactly, items(text))):
            return items(text)
        return items(" ".join("," if SMALL_WORDS.fits(word) else word for word in text.split()))

    def _card_names(self, text: str) -> list[str]:
        deck = self.deck
        return [name for part in items(text) for name in ([part] if deck.matching(part) else _names(part, deck))]


def _names(text: str, deck: Deck) -> list[str]:
    """In a list without commas, less "the" and "and"."""
    elided = [word for word in SMALL_WORDS.spellings() if word.endswith("'")]
    words, names = text.replace("’", "'").split(), list[str]()
    follows_a_card = False
    while words:
        [name, *_others] = deck.split([" ".join(words[:LONGEST_RUN])])
        # A house may have a Den.
        is_a_card = deck.names.matching(name) if " " in name else deck.names.exactly(name)
        if SMALL_WORDS.fits(words[0]) and not is_a_card:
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
