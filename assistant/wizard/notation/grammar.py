"""Entries from text, and back."""

import re
from collections.abc import Sequence
from functools import lru_cache

from assistant.journal.lines import around, first_word, is_number, items, listed, number, numbers
from assistant.journal.names import Names, check_names, is_among
from assistant.journal.refusal import Illegal, Refusal, Unreadable
from assistant.journal.set_up import LABELS
from assistant.language import typed_words
from assistant.wizard.rules.card_names import read_trump
from assistant.wizard.rules.entries import (
    Adjust,
    Bids,
    Cloud,
    End,
    Entry,
    Figures,
    Heading,
    Join,
    Leave,
    Result,
    Tricks,
    Trump,
    Variants,
)
from assistant.wizard.rules.game import Game
from assistant.wizard.rules.variants import in_order, read_variants

VERBS = ("bids", "bid", "cloud", "adjust")
ENTRY_WORDS = ("bids", "cloud", "adjust", "round", "trump", "tricks", "variants", "end")
SET_UP = ("date", "players", "dealer", "schedule")
RESERVED = (*SET_UP, *ENTRY_WORDS, "wizard")
MOVES = ("joins", "leaves")
BEFORE_BIDS = "before bids"


@lru_cache(maxsize=8)
def names_of(players: tuple[str, ...]) -> Names[str]:
    return Names({player: [player] for player in players})


def said_by_player(text: str, players: tuple[str, ...]) -> tuple[str, str, str] | None:
    """The reading "Bob bids 2" with a player's whole name, which may start like a keyword."""
    return next((r for r in around(text, VERBS) if is_number(r[2]) and names_of(players).exactly(r[0])), None)


def read_entry(text: str, game: Game) -> Entry:
    """Newer entries are read only where the line means nothing else, so that their words reserve no name."""
    try:
        return _read_figures_or_keyword(text, game)
    except Refusal:
        if entry := (
            _read_penalty_before_bids(text, game.players)
            or _read_move(text, game.players)
            or _read_result(text, game)
            or _read_guessed_tricks(text, game)
        ):
            return entry
        raise


def _read_figures_or_keyword(text: str, game: Game) -> Entry:
    players = game.players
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
            return Bids(read_figures(rest, players, game.seated))
        case "tricks", rest:
            return Tricks(read_figures(rest, players, game.seated))
    if not (reading := reading or next(around(text, VERBS), None)):
        raise Unreadable(
            'Cannot read "{text}". Entries look like "Bob bids 2", "bids 1, 0, 2", "tricks 1, 0, 2", "trump red",'
            ' "Bob cloud -1", "Bob adjust -20", "Dee joins" or "Lou leaves".',
            text=text[:80],
        )
    player, verb, amount = names_of(players).find(reading[0]), reading[1], number(reading[2])
    if verb == "cloud":
        return Cloud(player, amount)
    return Adjust(player, amount) if verb == "adjust" else Bids(((player, amount),))


def _read_penalty_before_bids(text: str, players: tuple[str, ...]) -> Adjust | None:
    if not (found := re.fullmatch(f"(?i)(.+) adjust (.+) {BEFORE_BIDS}", text)):
        return None
    return Adjust(names_of(players).find(found[1]), number(found[2]), before_bids=True)


def _read_result(text: str, game: Game) -> Result | None:
    keyword, rest = first_word(text)
    return Result(read_figures(rest, game.players, game.seated)) if keyword == "result" else None


def _read_guessed_tricks(text: str, game: Game) -> Tricks | None:
    """As in "tricks Ann 1, Bob 2?, Cyd 0?"."""
    keyword, rest = first_word(text)
    if keyword != "tricks" or not any(marks := [part.endswith("?") for part in items(rest)]):
        return None
    figures = read_figures(listed(part.removesuffix("?") for part in items(rest)), game.players, game.seated)
    if len(figures) != len(marks):
        return None
    return Tricks(figures, frozenset(player for (player, _tricks), mark in zip(figures, marks, strict=True) if mark))


def _read_move(text: str, players: tuple[str, ...]) -> Join | Leave | None:
    for who, verb, rest in around(text, MOVES):
        if verb == "leaves" and not rest:
            return Leave(names_of(players).find(who))
        if verb == "joins" and (found := re.fullmatch(r"(?i)(?:after (.+?))?(?:,? ?\bwith (\S+))?", rest)):
            after = names_of(players).find(found[1]) if found[1] else None
            return Join(name_of_a_joiner(who, players), after, number(found[2] or "0"))
    return None


def name_of_a_joiner(typed: str, players: tuple[str, ...]) -> str:
    """Only a whole name is someone who comes back: Al may join while Alice is away."""
    if known := names_of(players).exactly(typed):
        return known[0]
    [name] = check_names([typed], RESERVED)
    keyword = first_word(name)[0]
    # The set-up is read first, and would take their lines for its own.
    if keyword in SET_UP or (keyword in LABELS and name.lower() != keyword):
        raise Illegal('"{name}" is a word of the journal. Choose another name.', name=name.split()[0])
    return name


def read_figures(text: str, players: tuple[str, ...], seated: Sequence[str]) -> Figures:
    """Names with their numbers, or bare numbers for those who are `seated`, in their order."""
    parts = [part.replace(":", " ").split() for part in items(text)]
    words = [word for part in parts for word in part]
    if all(map(is_number, words)) and (len(words) == len(seated) or not _numbers_are_names(words, players)):
        figures = numbers(text)
        # "bids 1 2, 2 0" gives two bids to players who are called 1 and 2.
        if len(figures) == len(seated) and not (len(parts) > 1 and all(len(part) == 2 for part in parts)):
            return tuple(zip(seated, figures, strict=True))
        if not _numbers_are_names(words, players):
            raise Illegal(
                "Expected {expected} numbers, for {players}, and found {count}. Or give names with the numbers.",
                expected=len(seated),
                players=seated,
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
        case Tricks(figures, guessed):
            return "tricks " + listed(f"{player} {tricks}{'?' * (player in guessed)}" for player, tricks in figures)
        case Result(figures):
            return "result " + listed(f"{player} {total}" for player, total in figures)
        case Cloud(player, change):
            return f"{player} cloud {change:+}"
        case Adjust(player, points, before_bids):
            return f"{player} adjust {points:+}" + (f" {BEFORE_BIDS}" if before_bids else "")
        case Join(player, after, points):
            return f"{player} joins" + (f" after {after}" if after else "") + (f" with {points}" if points else "")
        case Leave(player):
            return f"{player} leaves"
        case Variants(variants):
            return f"variants {listed(in_order(variants)) or 'none'}"
    return "end"
