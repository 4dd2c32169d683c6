"""Entries from text, and back."""

import re
from collections.abc import Sequence
from functools import lru_cache

from assistant.journal.lines import around, first_word, is_number, items, listed, number, numbers
from assistant.journal.names import Names, is_among
from assistant.journal.refusal import Illegal, Unreadable
from assistant.language import typed_words
from assistant.wizard.rules.card_names import read_trump
from assistant.wizard.rules.entries import Adjust, Bids, Cloud, End, Entry, Figures, Heading, Tricks, Trump, Variants
from assistant.wizard.rules.variants import in_order, read_variants

VERBS = ("bids", "bid", "cloud", "adjust")
ENTRY_WORDS = ("bids", "cloud", "adjust", "round", "trump", "tricks", "variants", "end")


@lru_cache(maxsize=8)
def names_of(players: tuple[str, ...]) -> Names[str]:
    return Names({player: [player] for player in players})


def said_by_player(text: str, players: tuple[str, ...]) -> tuple[str, str, str] | None:
    """The reading "Bob bids 2" with a player's whole name, which may start like a keyword."""
    return next((r for r in around(text, VERBS) if is_number(r[2]) and names_of(players).exactly(r[0])), None)


def read_entry(text: str, players: tuple[str, ...]) -> Entry:
    reading = said_by_player(text, players)
    match ("", "") if reading else first_word(text):
        case "end", "":
            return End()
        case "round", rest:
            return Heading(number(rest))
        case "trump", rest:
            return Trump(read_trump(rest))
        case "variants", rest:
            return Variants(read_variants(items(rest)))
        case "bids", rest:
            return Bids(read_figures(rest, players))
        case "tricks", rest:
            return Tricks(read_figures(rest, players))
    if not (reading := reading or next(around(text, VERBS), None)):
        raise Unreadable(
            'Cannot read "{text}". Entries look like "Bob bids 2", "bids 1, 0, 2", "tricks 1, 0, 2", "trump red",'
            ' "Bob cloud -1" or "Bob adjust -20".',
            text=text[:80],
        )
    player, verb, amount = names_of(players).find(reading[0]), reading[1], number(reading[2])
    if verb == "cloud":
        return Cloud(player, amount)
    return Adjust(player, amount) if verb == "adjust" else Bids(((player, amount),))


def read_figures(text: str, players: tuple[str, ...]) -> Figures:
    """Names with their numbers, or bare numbers in the order of the players."""
    parts = [re.sub(" ?: ?", " ", part).split() for part in items(text)]
    words = [word for part in parts for word in part]
    if all(map(is_number, words)) and (len(words) == len(players) or not _numbers_are_names(words, players)):
        figures = numbers(text)
        # "bids 1 2, 2 0" gives two bids to players who are called 1 and 2.
        if len(figures) == len(players) and not (len(parts) > 1 and all(len(part) == 2 for part in parts)):
            return tuple(zip(players, figures, strict=True))
        if not _numbers_are_names(words, players):
            raise Illegal(
                "Expected {expected} numbers, for {players}, and found {count}. Or give names with the numbers.",
                expected=len(players),
                players=players,
                count=len(figures),
            )
    named = [pair for part in parts for pair in _pairs(part, names_of(players))]
    seen = [player for player, _ in named]
    for player in seen:
        if seen.count(player) > 1:
            raise Illegal("{player} is named twice.", player=player)
    return tuple(named)


def read_clouds(text: str, players: tuple[str, ...]) -> list[Cloud]:
    """Who took the Cloud, with the change to their bid; empty for nobody."""
    if is_among(text, typed_words("typed in a short turn", "nobody")):
        return []
    return [_read_cloud(part, players) for part in items(text)]


def _read_cloud(text: str, players: tuple[str, ...]) -> Cloud:
    player, _space, change = text.rpartition(" ")
    if not player:
        raise Unreadable('Give the player and the change, as in "Bob +1".')
    return Cloud(names_of(players).find(player), number(change))


def _numbers_are_names(words: Sequence[str], players: tuple[str, ...]) -> bool:
    return len(words) > 1 and any(names_of(players).exactly(" ".join(words[:n])) for n in range(1, 4))


def _pairs(words: Sequence[str], names: Names[str]) -> list[tuple[str, int]]:
    pairs: list[tuple[str, int]] = []
    while words or not pairs:
        ends = [end for end in range(1, min(len(words), 40)) if is_number(words[end])]
        if not ends:
            raise Unreadable('Expected a name and a number, and found "{text}".', text=" ".join(words)[:80])
        # A name may hold a number itself: "Player 2 1".
        end = next((end for end in reversed(ends) if names.exactly(" ".join(words[:end]))), ends[0])
        pairs.append((names.find(" ".join(words[:end])), number(words[end])))
        words = words[end + 1 :]
    return pairs


def write_entry(entry: Entry, *, secret: bool = False) -> str:
    match entry:
        case Heading(number):
            return f"round {number}"
        case Trump(colour):
            return f"trump {colour}"
        case Bids([(player, bid)]):
            return f"{player} bids {'?' if secret else bid}"
        case Bids(figures):
            return "bids " + listed(f"{player} {'?' if secret else bid}" for player, bid in figures)
        case Tricks(figures):
            return "tricks " + listed(f"{player} {tricks}" for player, tricks in figures)
        case Cloud(player, change):
            return f"{player} cloud {change:+}"
        case Adjust(player, points):
            return f"{player} adjust {points:+}"
        case Variants(variants):
            return f"variants {listed(in_order(variants)) or 'none'}"
    return "end"
