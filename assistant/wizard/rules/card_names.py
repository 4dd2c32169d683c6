"""Cards and trumps from their names, in English, French and German."""

import re
from collections.abc import Sequence

from assistant.journal.names import Names, fold
from assistant.journal.refusal import Ambiguous, Illegal, Unreadable
from assistant.wizard.rules.cards import COLOURS, NAMED_COLOUR_RANKS, NO_TRUMP, SUITS, Card, ranks_of
from assistant.words.language import language

_NO_TRUMP_NAMES = (
    *("none", "no", "aucun", "sans", "-", "jester", "fou", "bouffon"),
    *("no trump", "sans atout", "kein", "keine", "keiner", "kein trumpf", "narr"),
)
_COLOURS = Names(
    {
        "blue": ("blue", "b", "h", "bleu", "bleue", "blau", "human", "humans", "humain", "humains", "menschen"),
        "green": ("green", "g", "v", "vert", "verte", "grün", "gruen", "elf", "elves", "elfe", "elfes", "elfen"),
        "red": ("red", "r", "d", "rouge", "rot", "dwarf", "dwarves", "nain", "nains", "zwerge"),
        "yellow": ("yellow", "y", "j", "jaune", "gelb", "giant", "giants", "géant", "géants", "riesen"),
        "hearts": ("hearts", "coeurs", "herz", "♥", "♡"),
        "diamonds": ("diamonds", "carreaux", "karo", "♦", "♢"),
        "clubs": ("clubs", "c", "trèfles", "kreuz", "♣", "♧"),
        "spades": ("spades", "piques", "pik", "♠", "♤"),
    }
)
_KINDS = Names(
    {
        "wizard": ("wizard", "w", "magicien", "magicienne", "mage", "sorcier", "zauberer", "z"),
        "jester": ("jester", "j", "fool", "fou", "bouffon", "narr"),
        "dragon": ("dragon", "drache"),
        "fairy": ("fairy", "fée"),
        "bomb": ("bomb", "bombe"),
        "juggler": ("juggler", "jongleur"),
        "cloud": ("cloud", "nuage", "wolke"),
        "shapeshifter": ("shapeshifter", "métamorphe", "changelin", "gestaltwandler"),
        "werewolf": ("werewolf", "loup", "werwolf"),
        "witch": ("witch", "sorcière", "hexe"),
        "vampire": ("vampire",),
    }
)
_RANK_NAMES = {
    10: ("t",),
    11: ("j", "jack", "v", "valet", "b", "bube"),
    12: ("q", "queen", "d", "dame"),
    13: ("k", "king", "r", "roi", "konig"),
    14: ("a", "ace", "as", "ass"),
}
_RANKS = {name: rank for rank, names in _RANK_NAMES.items() for name in names}
# These two letters are also the humans and the dwarves.
_SUITS_TOO = {"h": "hearts", "d": "diamonds"}
# On a German jester. As a trump, the small letter is the start of "nain".
_NARR = "N"
# As in "vampire queen of hearts".
_MOST_WORDS = 4


def read_trump(text: str) -> str:
    """A colour, or NO_TRUMP; as a journal has it."""
    if fold(text) in _NO_TRUMP_NAMES:
        return NO_TRUMP
    if is_a_wizard(text):
        raise Illegal("A wizard is turned up, so the dealer picks a colour. Say which.")
    if not _COLOURS.matching(text):
        raise Unreadable(
            '"{text}" is no trump. Give blue, green, red, yellow, a suit such as hearts, or none.', text=text[:80]
        )
    return _COLOURS.find(text)


def is_a_wizard(text: str) -> bool:
    return _KINDS.exactly(text) == ["wizard"]


def read_typed_trump(text: str) -> str:
    """A player may also give the card that is turned up, such as AH, rot 5 or N."""
    if text.strip() == _NARR:
        return NO_TRUMP
    _check_the_letter(text)
    card = None if _COLOURS.matching(text) else _numbered(_words(text), text)
    return card.colour if card and card.colour else read_trump(text)


def read_card(text: str, *, played: bool = True) -> Card:
    """A card such as `red5`, `nain5`, `AH`, `wizard`, `juggler-red`, `shapeshifter-jester` or `vampire-red5`.

    A card still in hand need not say what it will be played as.
    """
    _check_the_letter(text)
    words = ["jester"] if fold(text) == "n" else _words(text)
    if card := _numbered(words, text) or _special(words, played=played):
        return card
    raise Unreadable(
        'Cannot read the card "{text}". Write red5, r5, AH, wizard, jester, dragon, fairy, bomb, witch, juggler-red,'
        " cloud-blue, shapeshifter-wizard, or vampire-red5 if the red 5 is turned up.",
        text=text[:80],
    )


def of_one_deck(cards: Sequence[Card], trump: str | None) -> tuple[list[Card], str | None]:
    """The cards and the trump, which is as it was typed, all in colours or all in ordinary suits."""
    colour = read_typed_trump(trump) if trump else None
    if colour not in SUITS and not any(card.face.colour in SUITS for card in cards):
        return list(cards), colour
    cards, colour = [card.in_ordinary_suits() for card in cards], _SUITS_TOO.get(fold(trump or ""), colour)
    if colour in COLOURS or any(card.face.colour in COLOURS for card in cards):
        raise Illegal("These are of two different decks. Name them all by colour, or all by suit.")
    return cards, colour


def _check_the_letter(text: str) -> None:
    """In English "g" is green, but a German player may mean gelb."""
    if language() == "de" and "g" in _words(text):
        raise Ambiguous('"{text}" could be: {names}. Type more of the name.', text=text, names=["gelb", "grün"])


def _words(text: str) -> list[str]:
    """Ranks and names apart: "red5", "AH" and "queen of hearts" each give two, and "loup-garou" one."""
    plain = re.sub("^([akqjt])([hdcs])$", r"\1 \2", fold(text)).replace("loup garou", "loup")
    words = re.findall(r"[0-9]+|[♥♡♦♢♣♧♠♤]|[^\s0-9:=♥♡♦♢♣♧♠♤]+", plain)
    return [words[0], words[2]] if len(words) == 3 and words[1] in ("of", "de") else words


def _numbered(words: Sequence[str], text: str) -> Card | None:
    """The rank may come before its colour or after it."""
    if len(words) != 2:
        return None
    for rank, name in (words, words[::-1]):
        if re.fullmatch("[0-9]{1,4}", rank) and not name.isdecimal():
            colour = _COLOURS.find(name)
            if int(rank) not in ranks_of(colour):
                raise Illegal(
                    '"{text}" does not exist: colours go from 1 to 13, and ordinary suits from 2 to the ace.', text=text
                )
            return Card("number", colour, int(rank), or_suit=_SUITS_TOO.get(name) if int(rank) > 1 else None)
        if rank in _RANKS and (suit := _suit(name)):
            return Card("number", suit, _RANKS[rank])
    return None


def _suit(name: str) -> str | None:
    found = [colour for colour in _COLOURS.matching(name) if colour in SUITS]
    return found[0] if len(found) == 1 else _SUITS_TOO.get(name)


def _special(words: Sequence[str], *, played: bool) -> Card | None:
    if not 1 <= len(words) <= _MOST_WORDS or not _KINDS.matching(words[0]):
        return None
    kind, declared = _KINDS.find(words[0]), " ".join(words[1:])
    if not declared:
        return None if played and kind in (*NAMED_COLOUR_RANKS, "shapeshifter", "vampire") else Card(kind)
    if kind in NAMED_COLOUR_RANKS and _COLOURS.matching(declared):
        return Card(kind, _COLOURS.find(declared), NAMED_COLOUR_RANKS[kind], or_suit=_SUITS_TOO.get(declared))
    if kind == "shapeshifter" and (shape := read_card(declared)).kind in ("wizard", "jester"):
        return Card(kind, plays_as=shape)
    if kind == "vampire" and "vampire" not in _KINDS.matching(words[1]):
        return Card(kind, plays_as=read_card(declared))
    return None
